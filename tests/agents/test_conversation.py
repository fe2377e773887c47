import pytest

from tests.agents.scripts import PORTO, Play, said
from tests.rig import good_model
from tests.stage import tells_the_reference
from wansleuth.lab.model import Call

FIX = {"edges": {"Munich_DC100-1": {"acls": {"ACL_Drop_172_16_10_0": {"sequences": {1: {"action": "accept"}}}}}}}
WEB = {"vpn": 10, "source": "172.16.10.11", "destination": "172.16.100.11", "port": 443}


@pytest.fixture(params=["rules", "model"])
async def talk(stage, request):
    if request.param == "model":
        await stage.model(good_model)
    return stage


async def test_follow_ups_build_on_the_trace_without_a_new_one(talk):
    lab = await talk.lab()
    await talk.ask()
    expected = {
        "show flow 2": ["Flow 2", "out GigabitEthernet2", "mpls", "SDWAN ACL OUT → DROP_REPORT", "Other flows: 1, 3"],
        "show flow 99": ["no flow 99"],
        "more detail": ["Flow 1", "decided by", "loss 0%"],
        "why?": ["This is proven", "DROP_REPORT"],
        "shorter": ["sequence 1"],
        "any news?": ["Nothing new since", "UTC"],
        "write it up": ["Handover", "When", "UTC", "Scope", "Path", "Evidence", "Ruled out", "No loss on", "Unknown"],
        "how did you get that?": ["run_trace", "route → FINISH"],
        "tunnels at site 10": ["2 of 2 BFD sessions are up"],
        "what changed?": ["audit log"],
        "list traces": ["704", "wansleuth-"],
        "read trace 704": ["sequence 1"],
        "read trace 5": ["no trace 5"],
        "list sites": ["Munich (site 100), VPN 10"],
        "show routes at site 10 to 172.16.100.11": ["172.16.100.0/24", "from Munich_DC100-1"],
    }
    for text, parts in expected.items():
        reply = (await talk.ask(text))["reply"]
        assert [part for part in parts if part not in reply] == [], text
    assert len(lab.traces) == 1


async def test_another_port_reuses_the_trace_only_if_it_holds_that_traffic(stage):
    lab = await stage.lab("data-policy-drop", {"traffic": {"web": WEB}})
    assert (await stage.ask("trace site 10 vpn 10 to 172.16.100.11"))["verdict"] == "fault"
    assert ((await stage.ask("what about port 443?"))["verdict"], len(lab.traces)) == ("healthy", 1)
    assert (await stage.ask("SSH from 172.16.10.11 to 172.16.100.11 fails", "other"))["verdict"] == "fault"
    assert ((await stage.ask("what about port 443?", "other"))["verdict"], len(lab.traces)) == ("healthy", 3)


async def test_the_other_direction_is_traced_from_the_far_end(stage):
    lab = await stage.lab(wansleuth_capture_seconds=0.3)
    await stage.ask("SSH from 172.16.10.11 to 172.16.100.11 fails")
    assert (await stage.ask("and the other way round?"))["trace"]["site"] == "100"
    there, back = (trace.body for trace in lab.traces)
    assert (back["src-pfx"], back["dst-pfx"]) == (there["dst-pfx"], there["src-pfx"])


@pytest.mark.parametrize(
    ("change", "start"),
    [
        (FIX, "🟢 Fixed"),
        ({}, "🔴 Unchanged"),
        (FIX | {"hosts": {"172.16.100.11": {"closed_ports": 22}}}, "🔴 Changed"),
        ({"traffic": {"main": None}}, "⚪ No traffic seen"),
    ],
)
async def test_checking_again_shows_before_and_after(talk, change, start):
    lab = await talk.lab(wansleuth_capture_seconds=0.4)
    await talk.ask()
    lab.apply(change)
    assert (await talk.ask("check again"))["reply"].startswith(start)
    assert lab.traces[1].body | {"trace-name": ""} == lab.traces[0].body | {"trace-name": ""}


async def test_a_look_that_saw_nothing_keeps_the_fault_as_the_baseline(stage):
    lab = await stage.lab(wansleuth_capture_seconds=0.3)
    await stage.ask()
    lab.apply({"traffic": {"main": None}})
    await stage.ask("retest")
    lab.apply(FIX | {"traffic": {"main": WEB | {"port": 22}}})
    assert (await stage.ask("retest"))["reply"].startswith("🟢 Fixed")


async def test_other_traffic_that_works_is_not_a_fix(stage):
    lab = await stage.lab("data-policy-drop", {"traffic": {"web": WEB}})
    await stage.ask("trace site 10 vpn 10")
    lab.apply({"traffic": {"main": None}})
    assert "was not tried again" in (await stage.ask("check again"))["reply"]


async def test_spanish_is_answered_in_spanish(stage):
    await stage.lab()
    reply = (await stage.ask("No puedo conectar por SSH desde el sitio 10 a 172.16.100.11"))["reply"]
    assert "descarta este tráfico: ACL ACL_Drop_172_16_10_0, secuencia 1, de salida en GigabitEthernet2" in reply
    assert "Flujo 2" in (await stage.ask("muestra el flujo 2"))["reply"]


async def test_a_term_is_explained_from_the_runbooks_or_declined(stage):
    await stage.lab()
    assert "mtu_drop.md" in (await stage.ask("What does MplsFragReq mean?"))["reply"]
    told = await stage.ask("What does FooBarDrop mean?")
    assert "No runbook" in told["reply"] and told["unanswered"]


async def test_a_term_that_no_runbook_has_goes_to_the_model(stage):
    await stage.lab()
    await stage.model(Play([], [said("It is a made-up drop cause.")]))
    assert (await stage.ask("What does MplsFragReq mean?"))["usage"]["model_calls"] == 0
    assert "made-up drop cause" in (await stage.ask("What does FooBarDrop mean?"))["reply"]


async def test_a_teams_runbook_that_names_the_policy_is_quoted(stage, tmp_path):
    (tmp_path / "dc.TXT").write_text("# Server ACL\nACL_Drop_172_16_10_0 belongs to the security team: page them.")
    await stage.lab(wansleuth_runbooks_dir=tmp_path)
    assert "dc.TXT › Server ACL: ACL_Drop_172_16_10_0 belongs to the security team" in (await stage.ask())["reply"]


async def test_conversations_never_see_each_others_state(stage):
    await stage.lab()
    assert tells_the_reference((await stage.ask(conversation="a"))["reply"])
    assert "no trace in this conversation" in (await stage.ask("why?", "b"))["reply"]
    assert (await stage.ask("check again", "b"))["question"]


async def test_the_same_message_again_repeats_the_answer_and_nothing_else(stage):
    lab = await stage.lab()
    assert await stage.ask(id="same") == await stage.ask(id="same")
    assert len(lab.traces) == 1


@pytest.mark.parametrize(("minutes", "asks"), [(15, False), (16, True)])
async def test_only_a_trace_over_fifteen_minutes_needs_approval(talk, minutes, asks):
    lab = await talk.lab()
    told = await talk.ask(f"trace site 10 vpn 10 for {minutes} minutes")
    assert (bool(told["question"]), len(lab.traces)) == (asks, 0 if asks else 1)


async def test_a_yes_runs_what_was_shown_even_after_other_talk_and_only_once(talk):
    lab = await talk.lab(wansleuth_confirm_sites=("10",))
    assert "to 172.16.100.0/24" in (await talk.ask())["question"]
    await talk.ask("What does TailDrop mean?")
    told = await talk.ask("yes")
    assert tells_the_reference(told["reply"]) and told["route"] == ["Tracer", "Reviewer", "FINISH"]
    await talk.ask("yes")
    assert [trace.body["dst-pfx"] for trace in lab.traces] == ["172.16.100.0/24"]


async def test_an_approval_expires(stage):
    lab = await stage.lab(wansleuth_confirm_sites=("10",), wansleuth_approval_minutes=1e-9)
    await stage.ask()
    assert "expired" in (await stage.ask("yes"))["reply"] and not lab.traces


async def test_of_two_traces_that_need_a_yes_the_second_is_named_as_not_answered(stage):
    lab = await stage.lab("reference", PORTO, wansleuth_confirm_sites=("10", "20"))
    await stage.model(
        Play([[Call("run_trace", site=site, destination="172.16.100.11") for site in ("Lisbon", "Porto")]])
    )
    told = await stage.ask("Lisbon and Porto cannot reach 172.16.100.11")
    assert "Lisbon" in told["question"] and any("Porto" in part for part in told["unanswered"])
    await stage.ask("yes")
    assert len(lab.traces) == 1
