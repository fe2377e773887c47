"""Corrections, changes of mind and changes of topic."""

import asyncio
import json

import pytest
from starlette.responses import Response

from tests.agents.scripts import PORTO, Play, said
from tests.rig import good_model, until
from tests.stage import tells_the_reference
from wansleuth.lab.model import Call

SHARE = "trace site 10 vpn 10 to 172.16.20.11 port 445"
FILTERS = ("source-site", "src-pfx", "dst-pfx", "dst-port")


def last_filters(lab):
    return tuple(lab.traces[-1].body.get(key) for key in FILTERS)


@pytest.mark.parametrize(
    ("first", "then", "filters"),
    [
        (SHARE, "sorry, wrong server, it's 172.16.100.12", ("10", None, "172.16.100.12/32", "445")),
        (SHARE, "me equivoqué de servidor, es 172.16.100.12", ("10", None, "172.16.100.12/32", "445")),
        (SHARE, "sorry, I meant 172.16.20.12", ("10", None, "172.16.20.12/32", "445")),
        (SHARE, "what about from 172.16.100.5?", ("100", "172.16.100.5/32", "172.16.20.11/32", "445")),
        (SHARE, "what about the rest of the traffic?", ("10", None, None, None)),
        (SHARE, "only this port, not all traffic", ("10", None, "172.16.20.11/32", "445")),
        (SHARE, "any port", ("10", None, "172.16.20.11/32", None)),
        (SHARE, "it's site 100, not site 10", ("100", None, "172.16.20.11/32", "445")),
        (SHARE, "no, el puerto es el 3389 y el servidor 172.16.20.12", ("10", None, "172.16.20.12/32", "3389")),
        ("ssh from site 10 to the jump host fails", "it's 172.16.100.11", ("10", None, "172.16.100.11/32", "22")),
        ("ssh from site 10 to the jump host fails", "it's 172.16.10.11", ("10", "172.16.10.11/32", None, "22")),
        ("172.16.10.11 can't ssh in VPN 40", "sorry, VPN 10", ("10", "172.16.10.11/32", None, "22")),
        ("ssh to 172.16.100.11 fails", "the first one", ("10", None, "172.16.100.11/32", "22")),
        ("trace site 10 vpn 10 to 172.16.100.300", "172.16.100.11", ("10", None, "172.16.100.11/32", None)),
        ("trace site 10 vpn 10 port 99999", "it's 443", ("10", None, None, "443")),
        ("trace site 10 vpn 10 port 22 for 5000 minutes", "1", ("10", None, None, "22")),
    ],
)
async def test_the_next_message_changes_what_it_means_to(stage, first, then, filters):
    lab = await stage.lab("hub-transit", wansleuth_capture_seconds=0.1)
    await stage.ask(first)
    await stage.ask(then)
    assert last_filters(lab) == filters


async def test_a_trace_after_a_look_up_is_a_trace(stage):
    lab = await stage.lab("hub-transit", wansleuth_capture_seconds=0.1)
    for text in (SHARE, "where is 172.16.20.11?", "run the same trace to 172.16.20.12"):
        await stage.ask(text)
    assert last_filters(lab) == ("10", None, "172.16.20.12/32", "445")


async def test_trying_again_repeats_the_request_that_failed(stage):
    lab = await stage.lab("hub-transit", wansleuth_capture_seconds=0.1)
    await stage.ask(SHARE)
    lab.apply({"data_stream": False})
    await stage.ask("trace site 20 vpn 10 port 22")
    lab.apply({"data_stream": True})
    await stage.ask("try again")
    assert last_filters(lab) == ("20", None, None, "22")


async def test_a_second_attempt_does_not_turn_the_request_round_again(stage):
    lab = await stage.lab("hub-transit", wansleuth_capture_seconds=0.1)

    def script(request):
        if "attempt failed" in json.dumps(request.messages):
            lab.overrides.clear()
        return Call("run_trace", follow_up="reverse") if request.agent == "Tracer" else good_model(request)

    await stage.model(script)
    await stage.ask("trace 172.16.10.11 to 172.16.20.11 tcp/22")
    lab.overrides["traceFinFlowWithQuery"] = Response(status_code=500)
    assert (await stage.ask("and how about the way back?"))["route"][:2] == ["Tracer", "Tracer"]
    await stage.ask("check again")
    assert last_filters(lab) == ("20", "172.16.20.11/32", "172.16.10.11/32", "22")


async def test_a_stopped_request_can_be_corrected_but_its_approval_is_used_up(stage):
    lab = await stage.lab("no-traffic", wansleuth_confirm_sites=("10",), wansleuth_capture_seconds=60)
    await stage.ask(SHARE)
    approved = asyncio.create_task(stage.ask("yes"))
    await until(lambda: lab.traces)
    approved.cancel()
    await asyncio.gather(approved, return_exceptions=True)
    assert "Nothing here is waiting" in (await stage.ask("yes"))["reply"]
    assert "172.16.20.11/32, port 22" in (await stage.ask("I meant port 22"))["question"]
    assert len(lab.traces) == 1


@pytest.mark.parametrize("between", [["cancel", "yes"], ["no", "yes"], ["list sites", "ok"]])
async def test_no_trace_starts_on_a_withdrawn_request_or_a_nod_to_something_else(stage, between):
    lab = await stage.lab(wansleuth_confirm_sites=("10",))
    for text in [None, *between]:
        await stage.ask(text)
    assert not lab.traces


async def test_a_request_can_be_changed_while_it_waits_for_approval(stage):
    lab = await stage.lab()
    await stage.ask("trace site 10 vpn 10 for 30 minutes")
    assert "30 minutes at Lisbon (site 10), VPN 10, port 22" in (await stage.ask("actually port 22"))["question"]
    assert tells_the_reference((await stage.ask("only for 10 minutes"))["reply"])
    assert last_filters(lab) == ("10", None, None, "22")


async def test_a_dropped_question_leaves_nothing_behind(stage):
    await stage.lab()
    await stage.ask("RDP to 172.16.100.50 is broken")
    await stage.ask("never mind")
    assert tells_the_reference((await stage.ask("trace site 10 vpn 10"))["reply"])


async def test_the_answer_to_a_look_ups_question_completes_the_look_up(stage):
    lab = await stage.lab()
    assert (await stage.ask("show the tunnels"))["question"]
    assert "Lisbon_10-1: 2 of 2" in (await stage.ask("10"))["reply"]
    assert "called Madrid" in (await stage.ask("tunnels at Madrid"))["reply"]
    assert "Munich_DC100-1: 2 of 2" in (await stage.ask("Munich"))["reply"]
    assert not lab.traces


@pytest.mark.parametrize("text", ["is it the firewall?", "the server team says it's the network", "what should I do?"])
async def test_a_question_about_the_answer_gets_the_answer_and_not_a_runbook(stage, text):
    lab = await stage.lab()
    await stage.ask()
    reply = (await stage.ask(text))["reply"]
    assert tells_the_reference(reply.splitlines()[1]) and "ahead of sequence 1" in reply
    assert "In general" not in reply and len(lab.traces) == 1


@pytest.mark.parametrize("text", ["lol", "brb getting coffee", "don't trace anything yet, site 10 has issues"])
async def test_chatter_starts_no_trace(stage, text):
    lab = await stage.lab()
    await stage.ask()
    await stage.ask(text)
    assert len(lab.traces) == 1


async def test_an_old_trace_is_not_judged_by_a_config_that_came_later(stage):
    lab = await stage.lab()
    await stage.ask()
    later = {"lans": {"GigabitEthernet2": {"acl_out": "NEW_ACL"}}, "acls": {"NEW_ACL": {"default": "drop"}}}
    lab.apply({"edges": {"Munich_DC100-1": later}})
    reply = (await stage.ask("read trace 704", "another"))["reply"]
    assert "NEW_ACL" not in reply and "has changed since this trace" in reply and "Changed" not in reply


async def test_a_look_at_an_older_trace_leaves_the_latest_as_the_subject(stage):
    lab = await stage.lab()
    await stage.ask()
    lab.apply({"edges": {"Munich_DC100-1": {"lans": {"GigabitEthernet2": {"acl_out": None}}}}})
    await stage.ask("check again")
    assert "DROP_REPORT" in (await stage.ask("show flow 1 of trace 704"))["reply"]
    assert (await stage.ask("write it up"))["verdict"] == "healthy"


@pytest.mark.parametrize(
    ("first", "then", "said"),
    [
        ("tunnels at Lisbon", "and Munich?", "Munich_DC100-1: 2 of 2 BFD sessions"),
        ("where is 172.16.10.11?", "and 172.16.100.11?", "172.16.100.11: at Munich (site 100)"),
        ("ssh to 172.16.100.11 fails", "yes", "Which site"),
        ("trace site 10 for 30 minutes", "why do you need approval?", "over 15 minutes"),
    ],
)
async def test_the_next_message_stays_on_the_subject_and_starts_no_trace(stage, first, then, said):
    lab = await stage.lab()
    await stage.ask(first)
    assert said in (await stage.ask(then))["reply"]
    assert not lab.traces


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("is there a runbook for TailDrop?", "qos_drop.md"),
        ("tell me about FirewallPolicy drops", "firewall_drop.md"),
        ("what does the runbook say?", "CHG-7781"),
        ("runbook ACL_Drop_172_16_10_0", "CHG-7781"),
        ("how do I configure BGP on a Juniper?", "No runbook"),
        ("show me the ACL", "172.16.10.0/24 → 172.16.100.0/24"),
        ("who changed it?", "(by maria)"),
        ("what can cause MplsFragReq?", "mtu_drop.md"),
        ("how do I fix it?", "config-transaction"),
    ],
)
async def test_a_thread_with_a_trace_still_answers_other_questions(stage, tmp_path, question, said):
    (tmp_path / "blocks.md").write_text("# ACL_Drop_172_16_10_0\nThis block is deliberate: see CHG-7781.")
    audit = [{"message": "Template pushed", "edge": "Munich_DC100-1", "user": "maria"}]
    await stage.lab("reference", {"audit": audit}, wansleuth_runbooks_dir=tmp_path)
    await stage.ask()
    assert said in (await stage.ask(question))["reply"]


async def test_an_earlier_fault_is_handed_over_and_borne_out_until_a_trace_clears_it(stage):
    def dropping(action):
        rule = {"source": ["172.16.20.0/24"], "action": action}
        return {"edges": {"Munich_DC100-1": {"acls": {"ACL_Drop_172_16_10_0": {"sequences": {2: rule}}}}}}

    lab = await stage.lab("reference", PORTO)
    lab.apply(dropping("drop"))
    await stage.model(Play(reviewer=[said("Porto has not been retested.", "Porto trouble")]))
    for site in ("Porto", "Lisbon"):
        await stage.ask(f"trace {site} to 172.16.100.11")
    assert "Porto (site 20)" in (await stage.ask("write it up"))["reply"]
    assert "not been retested" in (await stage.ask("so the rest is fine?"))["reply"]
    lab.apply(dropping("accept"))
    for site in ("Porto", "Lisbon"):
        await stage.ask(f"check {site} again")
    assert "Porto" not in (await stage.ask("write it up"))["reply"]
