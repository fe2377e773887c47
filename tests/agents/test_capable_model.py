"""A model's valid calls and true words get through unchanged."""

import json
import re

import pytest
from starlette.responses import Response

from tests.agents.scripts import PORTO, Play, filters, kinds, said
from tests.stage import tells_the_reference
from wansleuth.lab.model import Call

TRACE = Call("run_trace", site="10", vpn=10, source="172.16.10.0/24", destination="172.16.100.0/24", port=22)
SENTENCE = "Munich_DC100-1 blocks the whole subnet, so SSH is not the only service affected."
REPLY = said(SENTENCE, "Munich_DC100-1 cause", "traffic trouble", verdict="fault", device="Munich_DC100-1")
TEN_SENTENCES = (
    "Your laptop's request leaves the Lisbon office without any trouble. It crosses the mpls circuit and arrives in "
    "Munich. There the router Munich_DC100-1 checks it against a list of rules. That list is called "
    "ACL_Drop_172_16_10_0. Its very first rule, sequence 1, refuses everything from 172.16.10.0/24. So the server "
    "never hears from you, and your client just waits. Nothing is broken, and the carrier is not to blame.\n\n"
    "Somebody may have added the rule on purpose, so ask its owner first. You can watch it count with "
    "`show sdwan policy access-list-counters` on that router. Once the ACL accepts your traffic, I can check again."
)


@pytest.mark.parametrize("responses_only", [False, True])
async def test_the_reference_case_takes_four_calls_and_under_6000_tokens(stage, responses_only):
    await stage.lab()
    model = await stage.model(Play([TRACE], [REPLY]), responses_only=responses_only)
    told = await stage.ask()
    assert [request.agent for request in model.requests] == ["supervisor", "Tracer", "Reviewer", "read-back"]
    assert told["usage"]["input_tokens"] + told["usage"]["output_tokens"] == model.tokens <= 6000
    verdict, text, *_ = told["reply"].splitlines()
    assert tells_the_reference(verdict) and text.split(maxsplit=1) == ["Model", SENTENCE]
    assert told["route"] == ["Tracer", "Reviewer", "FINISH"] and "by rules" not in told["reply"]
    assert not {"temperature", "max_tokens", "top_p", "stop"} & {key for one in model.requests for key in one.body}
    assert {request.body.get("store") for request in model.requests} == {False if responses_only else None}


async def test_two_look_ups_run_at_once_with_the_models_own_sites(stage):
    lab = await stage.lab("reference", PORTO)
    both = [Call("check_tunnels", site="Porto"), Call("check_routes", site="Munich", address="172.16.20.11")]
    model = await stage.model(Play([both], [Call("reply", text="Porto's tunnels are up, and Munich has its route.")]))
    told = await stage.ask("the shop in Porto says it's slow. Are its tunnels up, and does the DC know 172.16.20.11?")
    assert [(fact["kind"], fact["site"]) for fact in told["facts"]] == [("tunnels", "20"), ("routes", "100")]
    assert len(model.requests[2].results) == 2 and "Munich has its route" in told["reply"]
    assert not lab.traces and told["unanswered"] == []


async def test_a_second_call_may_depend_on_the_first(stage):
    def there(request):
        return Call("network_status", site=re.search(r"site (\d+)", request.results[0])[1])

    await stage.lab("reference", PORTO)
    await stage.model(Play([Call("locate_address", address="172.16.20.11"), there]))
    told = await stage.ask("is the branch that has 172.16.20.11 doing well?")
    assert kinds(told) == ["location", "site_status"] and told["reply"].startswith("🟢 No trouble at Porto")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (
            "Aus Lissabon kommt niemand per SSH auf 172.16.100.11",
            "Der Router Munich_DC100-1 verwirft den SSH-Verkehr wegen der Zugriffsliste ACL_Drop_172_16_10_0.",
        ),
        ("リスボンから172.16.100.11へのSSHが失敗します", "Munich_DC100-1のACLがシーケンス1で通信を破棄しています。"),
        (
            "172.16.100.11 est injoignable en SSH depuis Lisbonne",
            "Le trafic de Lisbonne est rejeté par Munich_DC100-1, à la séquence 1.",
        ),
    ],
)
async def test_a_complaint_that_the_rules_cannot_read_is_traced_and_answered_in_its_language(stage, text, answer):
    lab = await stage.lab()
    await stage.model(
        Play([Call("run_trace", site="Lisbon", destination="172.16.100.11", port=22)], [Call("reply", text=answer)])
    )
    told = await stage.ask(text)
    assert list(map(filters, lab.traces)) == [("10", None, "172.16.100.11/32", "22")]
    assert tells_the_reference(told["reply"]) and answer in told["reply"]


async def test_the_model_may_turn_round_the_ends_that_the_rules_read(stage):
    lab = await stage.lab()
    await stage.model(Play([Call("run_trace", source="172.16.10.11", destination="172.16.100.11")]))
    assert tells_the_reference((await stage.ask("172.16.100.11 hears nothing of 172.16.10.11, broken"))["reply"])
    assert list(map(filters, lab.traces)) == [("10", "172.16.10.11/32", "172.16.100.11/32", None)]


@pytest.mark.parametrize("text", ["why does it do that", "no jargon", "what did you find? just joined"])
async def test_a_follow_up_reaches_the_model_with_the_open_fault_and_gets_ten_sentences(stage, text):
    lab, play = await stage.lab(wansleuth_timezone="Europe/Madrid"), Play([TRACE])
    model = await stage.model(play)
    await stage.ask()
    play.cue(reviewer=[Call("reply", text=TEN_SENTENCES, verdict="fault")])
    told = await stage.ask(text)
    heard = model.requests[-2].messages[1]["content"]
    assert all(part in heard for part in ("user: I can't SSH", "The open fault", "SdwanAclDrop", "Europe/Madrid"))
    assert all(paragraph in told["reply"] for paragraph in TEN_SENTENCES.replace("`", "").split("\n\n"))
    assert tells_the_reference(told["reply"].splitlines()[0]) and (told["verdict"], len(lab.traces)) == ("fault", 1)


async def test_the_reviewer_sends_a_wrong_trace_back_and_only_the_second_counts(stage):
    wrong = Call("run_trace", site="Munich", destination="Lisbon")
    lab = await stage.lab(wansleuth_capture_seconds=0.2)
    model = await stage.model(Play([wrong, "done", TRACE], [Call("send_back", message="Lisbon is the client"), REPLY]))
    told = await stage.ask()
    assert told["route"] == ["Tracer", "Reviewer", "Tracer", "Reviewer", "FINISH"]
    assert [trace.body["source-site"] for trace in lab.traces] == ["100", "10"] and kinds(told).count("trace") == 1
    assert tells_the_reference(told["reply"]) and "Lisbon is the client" in model.requests[4].messages[1]["content"]


async def test_a_bad_argument_comes_back_as_an_error_and_the_mended_call_runs(stage):
    await stage.lab()
    model = await stage.model(Play([Call("network_status", site="Atlantis"), Call("network_status", site="Lisbon")]))
    told = await stage.ask("how is our little office by the Tagus?")
    assert "site 10 (Lisbon, Lisbon_10-1)" in model.requests[2].results[0]
    assert kinds(told) == ["site_status"] and told["question"] is None


async def test_what_the_model_leaves_out_of_a_follow_up_carries_over(stage):
    lab, play = await stage.lab(wansleuth_capture_seconds=0.2), Play([TRACE])
    await stage.model(play)
    await stage.ask()
    for text, call in (("what about port 443?", Call("run_trace", port=443)), ("nochmal", Call("run_trace"))):
        play.cue([call])
        await stage.ask(text)
    assert [filters(trace)[1:] for trace in lab.traces] == [
        ("172.16.10.0/24", "172.16.100.0/24", port) for port in ("22", "443", "22")
    ]


@pytest.mark.parametrize(("text", "port"), [("Lisbon cannot reach the DC", None), ("no SSH from Lisbon to DC", "22")])
async def test_a_port_that_nobody_gave_is_left_out(stage, text, port):
    lab = await stage.lab()
    await stage.model(Play([Call("run_trace", site="Lisbon", destination="Munich", port=22, protocol="tcp", vpn=7)]))
    assert tells_the_reference((await stage.ask(text))["reply"]) and filters(lab.traces[0]) == ("10", None, None, port)


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("SSH from Lisbon to wiki.example.com fails", "wiki.example.com"),
        ("Salesforce is down in Lisbon", "Salesforce"),
        ("SSH from Lisbon to 172.16.100.99 fails", "172.16.100.99"),
    ],
)
async def test_what_the_model_leaves_out_is_named_and_the_verdict_is_not_healthy(stage, text, left_out):
    await stage.lab("healthy")
    await stage.model(Play([Call("run_trace", site="Lisbon")], [Call("reply", text="It works.", verdict="healthy")]))
    told = await stage.ask(text)
    assert (told["verdict"], told["unanswered"]) == ("inconclusive", [left_out]) and "It works" not in told["reply"]


LIES = {
    "an invented policy": said("The list BLOCK_GUESTS does it."),
    "an invented figure": said("It loses 37% of the packets."),
    "an invented command": said("Run clear sdwan policy counters there."),
    "another verdict": said("It is fine really.", verdict="healthy"),
    "another router declared": said("The branch's router does it.", device="Lisbon_10-1"),
    "swapped routers": said("Lisbon_10-1 drops what Munich_DC100-1 sends.", "Lisbon_10-1 cause"),
    "a false all-clear": said("It is fixed, close the ticket.", "traffic fine"),
    "the faulty site cleared": said("Nothing is wrong in Munich.", "Munich fine"),
    "an invented site": said("The firewall in Paris is to blame.", "Paris cause"),
    "bad advice": said("Just remove the ACL.", removes_control=True),
    "an invented host left unanswered": said("See below.", unanswered=["ask help.example.com"]),
}


@pytest.mark.parametrize("lie", LIES.values(), ids=LIES)
async def test_a_false_reply_is_never_sent_and_its_second_try_is(stage, lie):
    play = Play([TRACE], [lie, REPLY])
    await stage.lab()
    model = await stage.model(play)
    reply = (await stage.ask())["reply"]
    assert lie.arguments["text"] not in reply and SENTENCE in reply
    assert model.requests[-2].results[0].startswith("Not sent")
    play.cue([TRACE], [lie, lie, REPLY])
    reply = (await stage.ask(conversation="another"))["reply"]
    assert tells_the_reference(reply) and "Model" not in reply


async def test_the_read_back_sees_the_text_and_the_names_but_no_fact(stage):
    await stage.lab()
    model = await stage.model(Play([TRACE], [said("Lisbon_10-1 is not to blame.", "Lisbon_10-1 fine")]))
    assert "is not to blame" in (await stage.ask())["reply"]
    sent = json.dumps(model.requests[-1].messages)
    assert "is not to blame" in sent and "Munich_DC100-1" in sent and "ACL_Drop" not in sent


async def test_with_no_read_back_the_facts_go_alone(stage):
    play = Play([TRACE], [REPLY])
    await stage.lab()
    await stage.model(lambda request: "Looks right." if request.agent == "read-back" else play(request))
    reply = (await stage.ask())["reply"]
    assert tells_the_reference(reply) and SENTENCE not in reply


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("Since the upgrade yesterday the tills in Lisbon freeze at checkout", {"site": "Lisbon"}),
        ("The RCA tool in Lisbon just spins forever", {"site": "Lisbon"}),
        ("Stop, SSH from Lisbon to Munich is the one that fails", {"site": "Lisbon", "destination": "Munich"}),
        ("I'm in Porto myself, but the people complaining are in our French office", {"site": "Lisbon"}),
    ],
)
async def test_no_phrase_overrules_the_models_trace(stage, text, arguments):
    lab = await stage.lab("reference", PORTO)
    model = await stage.model(Play([Call("run_trace", **arguments)], [said("A rule drops it.", "traffic trouble")]))
    told = await stage.ask(text)
    assert [trace.site for trace in lab.traces] == [10] and told["unanswered"] == []
    assert tells_the_reference(told["reply"].splitlines()[0]) and "A rule drops it." in told["reply"]
    assert not [step for step in stage.outcome.steps if step.guard] and len(model.requests) <= 5


@pytest.mark.parametrize("at_once", [True, False])
async def test_two_tickets_get_two_traces_and_the_fault_leads_and_stays_open(stage, at_once):
    lab = await stage.lab("reference", PORTO)
    calls = [Call("run_trace", site=site, destination="172.16.100.11") for site in ("Porto", "Lisbon")]
    await stage.model(Play([calls] if at_once else calls))
    told = await stage.ask("INC1001: Porto can't reach 172.16.100.11. INC1002: nor can Lisbon.")
    assert sorted(trace.site for trace in lab.traces) == [10, 20] and kinds(told).count("trace") == 2
    assert told["verdict"] == "fault" and tells_the_reference(told["reply"].splitlines()[0])
    assert (await stage.ask("fix"))["fix"]["device"] == "Munich_DC100-1"


async def test_a_read_that_failed_may_be_tried_again(stage):
    def again(request):
        lab.overrides.clear()
        return look

    lab, look = await stage.lab(), Call("check_routes", site="Lisbon")
    lab.overrides["omp/routes"] = Response(status_code=403)
    await stage.model(Play([look, again]))
    told = await stage.ask("does the Lisbon router know its way?")
    assert (kinds(told), told["unanswered"]) == (["routes"], [])


async def test_a_look_up_leads_with_the_text_then_what_it_cites_and_trouble_is_never_folded(stage):
    await stage.lab("healthy", PORTO | {"links": {"cut": {"sender": "Porto_20-1", "color": "mpls", "up": False}}})
    looks = [Call("list_traces"), Call("check_routes", site="Porto"), Call("network_status", site="Porto")]
    await stage.model(Play([looks], [said("It has its routes.\nBoth of them.", cites=["f2"])]))
    first, second, *rest = (await stage.ask("does Porto have its routes?"))["reply"].splitlines()
    assert (first.split(maxsplit=1), second) == (["Model", "It has its routes."], "Both of them.")
    assert any("installed routes" in line for line in rest) and any(line[0] in "🔴🟠" for line in rest)
    assert rest[-1].split(maxsplit=2) == ["Also", "read", "The Manager lists no traces."]


@pytest.mark.parametrize(("blamed", "sent"), [("Munich_DC100-1", True), ("Lisbon_10-1", False), ("dave", False)])
async def test_only_the_dead_far_end_may_be_blamed_for_a_cut_off_site(stage, blamed, sent):
    await stage.lab("reference", {"edges": {"Munich_DC100-1": {"reachable": False}}})
    text = f"Lisbon is cut off, and {blamed} is why."
    await stage.model(Play([Call("network_status", site="Lisbon")], [said(text, f"{blamed} cause")] * 2))
    assert (text in (await stage.ask("so is Lisbon working right now?"))["reply"]) == sent


async def test_a_site_that_reaches_the_server_may_be_called_fine_and_one_that_does_not_may_not(stage):
    await stage.lab("reference", PORTO)
    reach = Call("check_reach", destination="172.16.100.11", port=22)
    wrong, right = said("Lisbon is allowed.", "Lisbon fine"), said("Porto is allowed.", "Porto fine")
    await stage.model(Play([reach], [wrong, right]))
    reply = (await stage.ask("which sites may use SSH to 172.16.100.11?"))["reply"]
    assert "Porto is allowed." in reply and "Lisbon is allowed." not in reply
