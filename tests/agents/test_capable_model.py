"""A model's valid calls and true words get through unchanged."""

import json
import re

import pytest

from tests.agents.scripts import PORTO, Play, filters, kinds
from tests.stage import tells_the_reference
from wansleuth.lab.model import Call

TRACE = Call("run_trace", site="10", vpn=10, source="172.16.10.0/24", destination="172.16.100.0/24", port=22)
SENTENCE = "Munich_DC100-1 blocks the whole subnet, so SSH is not the only service affected."
REPLY = Call("reply", text=SENTENCE, verdict="fault", device="Munich_DC100-1")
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
    assert [request.agent for request in model.requests] == ["supervisor", "Tracer", "Tracer", "Reviewer"]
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


@pytest.mark.parametrize("text", ["why", "no jargon", "what did you find? just joined"])
async def test_a_follow_up_reaches_the_model_with_the_open_fault_and_gets_ten_sentences(stage, text):
    lab, play = await stage.lab(wansleuth_timezone="Europe/Madrid"), Play([TRACE])
    model = await stage.model(play)
    await stage.ask()
    play.cue(reviewer=[Call("reply", text=TEN_SENTENCES, verdict="fault")])
    told = await stage.ask(text)
    heard = model.requests[-1].messages[1]["content"]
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
    assert "site 10 (Lisbon_10-1)" in model.requests[2].results[0]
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


@pytest.mark.parametrize(
    "lie",
    [
        {"text": "The list BLOCK_GUESTS does it."},
        {"text": "It loses 37% of the packets."},
        {"text": "Run show sdwan policy drop-reasons to see."},
        {"text": "It is fine really.", "verdict": "healthy"},
        {"text": "The branch's router does it.", "device": "Lisbon_10-1"},
        {"text": "Lisbon_10-1 drops this traffic."},
        {"text": "See below.", "unanswered": ["call 555-0100"]},
    ],
    ids=json.dumps,
)
async def test_a_false_reply_is_never_sent_and_its_second_try_is(stage, lie):
    play = Play([TRACE], [Call("reply", **lie), REPLY])
    await stage.lab()
    model = await stage.model(play)
    reply = (await stage.ask())["reply"]
    assert lie["text"] not in reply and SENTENCE in reply and model.requests[-1].results[0].startswith("Not sent")
    play.cue([TRACE], [Call("reply", **lie), lie["text"] + " Ask Zorblax.", REPLY])
    reply = (await stage.ask(conversation="another"))["reply"]
    assert tells_the_reference(reply) and "Model" not in reply
