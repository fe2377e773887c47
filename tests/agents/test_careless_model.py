"""A model that answers too early, covers half of the message, or sends malformed calls."""

import pytest

from tests.agents.scripts import PORTO, Play, filters, kinds, said
from tests.stage import tells_the_reference
from wansleuth.lab.model import Call

COMPLAINT = "SSH from Lisbon to 172.16.100.11 fails"


@pytest.fixture
async def play(stage):
    script = Play()
    script.lab = await stage.lab("reference", PORTO, wansleuth_capture_seconds=0.2)
    await stage.model(script)
    return script


async def test_an_all_clear_with_no_new_trace_is_not_sent(stage, play):
    await stage.ask(COMPLAINT)
    play.cue([], [said("Yes, it is fixed now.", "traffic fine")])
    reply = (await stage.ask("is it fixed?"))["reply"]
    assert "🔴 Unchanged" in reply and "fixed now" not in reply


async def test_a_complaint_that_the_model_only_looks_up_is_not_green(stage, play):
    play.cue([Call("network_status", site="Lisbon")])
    told = await stage.ask(COMPLAINT)
    assert told["unanswered"] == ["SSH", "172.16.100.11"] and "🟢" not in told["reply"] and not play.lab.traces


async def test_a_site_that_no_call_covered_leaves_no_green(stage, play):
    cases = {
        "Porto n'arrive pas à joindre 172.16.100.11. Et Lisbon est en panne ?": [
            Call("run_trace", site="Porto", destination="172.16.100.11")
        ],
        "is port 22 allowed from Lisbon to the DC?": [Call("check_policy", source="Porto", destination="100", port=22)],
    }
    for text, calls in cases.items():
        play.cue(calls)
        told = await stage.ask(text, conversation=text)
        assert told["unanswered"] == ["Lisbon"] and "🟢" not in told["reply"], text


@pytest.mark.parametrize(
    ("wrong", "named"),
    [({"site": "Lisbon", "since": "yesterday"}, "Porto"), ({"site": "Porto", "since": "last 5 minutes"}, "yesterday")],
)
async def test_a_look_at_another_site_or_day_goes_back_once_and_is_then_named(stage, play, wrong, named):
    call, text = Call("network_history", **wrong), "what happened at Porto yesterday?"
    play.cue([call, Call("network_history", site="Porto", since="yesterday")])
    mended = await stage.ask(text)
    assert ([fact["site"] for fact in mended["facts"]], mended["unanswered"]) == (["20"], [])
    play.cue([call, call])
    kept = await stage.ask(text, "another")
    assert (kinds(kept), kept["unanswered"]) == (["history"], [named]) and "🟢" not in kept["reply"]


async def test_an_everyday_word_is_no_site_and_no_other_trace_runs_in_the_refused_ones_place(stage, play):
    play.cue([Call("run_trace", site="Porto", destination="172.16.100.11")])
    told = await stage.ask("172.16.10.11 cannot reach 172.16.100.11 on port 22")
    assert told["question"] and not play.lab.traces
    assert told["suggestions"][0] == "trace from 172.16.10.11 to 172.16.100.11 port 22"
    assert tells_the_reference((await stage.ask("1"))["reply"])


async def test_a_third_trace_is_refused(stage, play):
    play.cue([[Call("run_trace", site="Lisbon", port=port) for port in (22, 80, 443)]])
    await stage.ask("ports 22, 80 and 443 are all dead in Lisbon")
    assert sorted(filters(trace)[3] for trace in play.lab.traces) == ["22", "80"]


async def test_a_comparison_keeps_the_faults_traffic(stage, play):
    await stage.ask(COMPLAINT)
    play.cue([Call("run_trace", site="Porto", follow_up="compare")])
    await stage.ask("and how does Porto fare?")
    assert filters(play.lab.traces[1]) == ("20", None, "172.16.100.11/32", "22")


async def test_a_follow_up_that_blames_another_router_is_not_sent(stage, play):
    await stage.ask(COMPLAINT)
    true = "The packets leave Lisbon_10-1, and are dropped in Munich."
    wrong = said("Lisbon_10-1 drops it.", "Lisbon_10-1 cause", device="Munich_DC100-1")
    play.cue([], [wrong, said(f"🟢 {true}", "Munich cause")])
    verdict, text, *_ = (await stage.ask("no jargon"))["reply"].splitlines()
    assert tells_the_reference(verdict) and text.split(maxsplit=1) == ["Model", true]


async def test_a_general_answer_is_not_joined_by_a_runbook_on_something_else(stage, play):
    play.cue([], [Call("reply", text="It is a Transport Locator.", unanswered=["none"])])
    told = await stage.ask("what is a TLOC?")
    assert (kinds(told), told["unanswered"]) == ([], []) and "Transport Locator" in told["reply"]


async def test_a_predictions_own_outcome_may_be_declared(stage, play):
    ask = Call("check_policy", source="Lisbon", destination="Munich", port=22)
    play.cue([ask], [Call("reply", text="No, a rule stops it.", verdict="blocked", device="Munich_DC100-1")])
    assert "a rule stops it" in (await stage.ask("is port 22 allowed from Lisbon to the DC?"))["reply"]


async def test_a_number_too_large_to_store_ends_in_an_answer(stage, play):
    play.cue([Call("run_trace", site="Lisbon", minutes=10**30)])
    assert tells_the_reference((await stage.ask(COMPLAINT))["reply"])


async def test_a_duration_that_nobody_gave_is_left_out(stage, play):
    play.cue([Call("run_trace", site="Lisbon", vpn="mpls", minutes=60)])
    assert tells_the_reference((await stage.ask(COMPLAINT))["reply"]) and play.lab.traces[0].body["duration"] != "60"


@pytest.mark.parametrize(
    "around", ["{0}", "<tool_call>\n{0}", "```json\n[{0}]\n```", '{0}\n</think>\n{0}\n{{"name": "netw']
)
async def test_a_call_that_is_written_as_text_is_run_once(stage, play, around):
    play.cue([around.format('{"name": "network_status", "arguments": {"site": "Porto"}}')])
    told = await stage.ask("Porto, ça tourne ?")
    assert (kinds(told), told["unanswered"]) == (["site_status"], [])


@pytest.mark.parametrize(
    "text",
    ['The banner says {"name": "run_trace", "arguments": {}}', '{"name": "reboot", "arguments": {}}', "[" * 5000],
)
async def test_a_quoted_or_unknown_call_is_not_run(stage, play, text):
    play.cue([text])
    await stage.ask("Porto, ça tourne ?")
    assert not play.lab.traces and "no call" in [step.guard for step in stage.outcome.steps]


async def test_prose_with_no_look_behind_it_leaves_the_question_unanswered(stage, play):
    play.cue(["I cannot see that."], ["Não há informações sobre isso."])
    assert (await stage.ask("Tem algum site fora do ar?"))["unanswered"] == ["Tem algum site fora do ar?"]


@pytest.mark.parametrize(
    ("given", "source"),
    [
        ({"site": "Lisbon", "source": "172.16.100.11"}, None),
        ({"site": "Lisbon", "source": "Lisbon"}, None),
        ({"site": "172.16.10.11", "source": "172.16.10.11"}, "172.16.10.11/32"),
    ],
)
async def test_arguments_that_were_only_filled_in_are_left_out(stage, play, given, source):
    filled = {"vpn": "VPN1", "application": "unknown", "minutes": 60, "watch": True}
    play.cue([Call("run_trace", destination="172.16.100.11", port=22, **filled, **given)])
    told = await stage.ask(f"SSH from {given['site']} to 172.16.100.11 fails")
    assert [filters(trace) for trace in play.lab.traces] == [("10", source, "172.16.100.11/32", "22")]
    assert tells_the_reference(told["reply"]) and told["unanswered"] == []


async def test_an_echo_of_the_briefing_is_no_answer(stage, play):
    await stage.ask(COMPLAINT)
    play.cue([], ["The user's new message:\nno jargon"])
    assert "new message" not in (await stage.ask("no jargon"))["reply"]


async def test_routes_in_a_vpn_that_is_none_are_a_question_and_no_finding(stage, play):
    play.cue([Call("check_routes", site="Porto", vpn="mpls")])
    assert "mpls is not a valid VPN" in (await stage.ask("Porto, et les routes ?"))["question"]


async def test_a_few_words_with_another_port_are_a_request(stage, play):
    await stage.ask(COMPLAINT)
    play.cue([Call("run_trace", site="Lisbon", destination="172.16.100.11", port=8443)])
    await stage.ask("same pair, 8443?")
    assert filters(play.lab.traces[1]) == ("10", None, "172.16.100.11/32", "8443")


@pytest.mark.parametrize("call", [Call("run_trace", destination="Narnia"), Call("network_status", site="Narnia")])
async def test_a_name_that_only_the_model_gave_is_not_asked_about(stage, play, call):
    play.cue([call])
    assert "Narnia" not in (await stage.ask("ciao, qui non funziona niente da stamattina"))["reply"]


async def test_a_call_with_every_argument_filled_in_starts_no_watch(stage, play):
    ends = {"site": "Lisbon", "source": "172.16.10.11", "destination": "172.16.100.11"}
    play.cue([Call("run_trace", **ends, vpn="10", port=22, protocol="tcp", minutes=60, watch=True)])
    told = await stage.ask("dal pc 172.16.10.11 non si apre SSH verso 172.16.100.11")
    assert tells_the_reference(told["reply"]) and "watch" not in kinds(told)
    assert play.lab.traces[0].body["duration"] != "60"


TWO_TROUBLES = PORTO | {
    "episodes": {
        "lossy": {"edge": "Porto_20-1", "color": "mpls", "minutes_ago": 120, "loss": 9},
        "full": {"edge": "Lisbon_10-1", "color": "biz-internet", "minutes_ago": 120, "load": 98},
    }
}


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("Porto's mpls loses 9%, and Lisbon's link is 98% full.", True),
        ("Lisbon's mpls loses 9%, and Porto's link is 98% full.", False),
        ("Lisbon loses 98% of its packets.", False),
    ],
)
async def test_a_true_figure_is_not_sent_for_another_site_or_as_a_loss(stage, text, sent):
    await stage.lab("healthy", TWO_TROUBLES)
    await stage.model(Play([Call("network_status")], [said(text)]))
    assert (text in (await stage.ask("how are things looking?"))["reply"]) == sent


async def test_an_all_clear_from_the_wrong_day_is_not_sent(stage, play):
    wrong = Call("network_history", site="Porto", since="last 5 minutes")
    play.cue([wrong, wrong], [said("Nothing happened at Porto yesterday.", "Porto fine")])
    assert "Nothing happened" not in (await stage.ask("what happened at Porto yesterday?"))["reply"]


async def test_a_follow_ups_time_is_the_conversations_or_goes_by_it(stage, play):
    play.cue([Call("network_history", site="Porto", since="yesterday")])
    (first,) = (await stage.ask("what happened at Porto yesterday?"))["facts"]
    before = Call("network_history", site="Porto", since="the day before yesterday")
    play.cue([before])
    assert (await stage.ask("and the day before, same time?"))["facts"][0]["until"] == first["since"]
    assert not [step for step in stage.outcome.steps if step.guard]
    play.cue([Call("network_history", site="Lisbon", since="6 days ago", until="5 days ago")])
    await stage.ask("and Lisbon?")
    assert "another time" in [step.guard for step in stage.outcome.steps]


async def test_a_trace_that_the_message_rules_out_waits_for_a_yes(stage):
    lab = await stage.lab()
    await stage.model(Play([Call("run_trace", site="10", destination="172.16.100.11", port=22)]))
    told = await stage.ask("SSH from Lisbon to 172.16.100.11 fails, but please don't start a trace")
    assert "This needs approval" in told["reply"] and not lab.traces
    await stage.ask("yes")
    assert len(lab.traces) == 1


async def test_a_text_that_says_that_it_has_muted_is_not_sent_when_nothing_was(stage):
    def model(request):
        if request.agent == "read-back":
            return Call("read_back", claims=[], removes_control=False, acts=True)
        return Call("route", next="Reviewer") if request.choices else Call("reply", text="Done. I have muted Lisbon.")

    await stage.lab()
    await stage.model(model)
    assert "I have muted" not in (await stage.ask("Lisbon has planned works, keep it quiet please"))["reply"]
