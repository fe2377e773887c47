"""With no model, a free message is run under "Read as", gets suggestions, or is declined."""

import re
from datetime import datetime, timedelta
from random import Random

import pytest

from tests.agents.scripts import PORTO, filters, kinds
from tests.stage import tells_the_reference
from wansleuth.agents.assistant import Message
from wansleuth.agents.context import Asker
from wansleuth.commands.catalog import all_commands
from wansleuth.commands.nearest import read_freely
from wansleuth.conversation.state import Call, Pending, Thread
from wansleuth.evaluation.cases import generate
from wansleuth.evaluation.cases_questions import COMPLAINTS
from wansleuth.facts.obstacles import Place, Question
from wansleuth.investigation.locator import Request
from wansleuth.lab.paste import pasted
from wansleuth.lab.scenario import load_scenario, scenario_names
from wansleuth.report.reply import Line

COMPLAINT = "SSH from Lisbon to 172.16.100.11 fails"


def plan(spotter, text):
    return read_freely(text, spotter.entities(text), Thread(), spotter, may_run=True).plan


def traces(plan):
    return [call.arguments for call in plan.calls if call.name == "run_trace"]


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (
            "10.1.1.5:8443 has stopped answering for 10.2.2.2",
            {"source": "10.2.2.2", "destination": "10.1.1.5", "port": "8443"},
        ),
        ("the DC is unreachable from Porto every 5 minutes", {"site": "Porto", "destination": "DC"}),
        ("SAP keeps hanging for the guys in Lisbon", {"site": "Lisbon", "destination": "SAP"}),
        ("SSH and RDP both time out from Porto to 10.1.1.5", {"site": "Porto", "destination": "10.1.1.5"}),
        (
            "INC0099887 | P3\nSite: Porto\nDestination: 10.1.1.5\nPort: 443/tcp\nThe page does not load",
            {"site": "Porto", "destination": "10.1.1.5", "port": "443", "protocol": "tcp"},
        ),
    ],
)
def test_a_complaint_that_names_both_ends_is_traced(spotter, text, arguments):
    assert traces(plan(spotter, text)) == [arguments]


@pytest.mark.parametrize(
    "name", [one for one in scenario_names() if not load_scenario(one).question.startswith("baseline")]
)
def test_the_complaint_of_each_shipped_scenario_is_one_trace_of_its_traffic(spotter, name):
    question = load_scenario(name).question
    (call,) = plan(spotter, question).calls
    arguments = call.arguments
    assert call.name == "run_trace"
    assert f"from {arguments['source']} to {arguments['destination']}" in question


@pytest.mark.parametrize(
    "text",
    [
        "Porto has no internet but SAP works fine",
        "everything but SAP is broken in Porto",
        "apart from SAP nothing works in Porto",
        "SAP is fine in Porto, it's the rest that is dead",
        "HTTPS to the DC works from Porto, but not from Lisbon",
        "Porto can't reach SAP, but do not start a trace yet",
        "write up the Porto to SAP issue for my manager",
        "10.1.1.5 10.2.2.2 broken",
    ],
)
def test_no_trace_runs_on_what_works_what_is_forbidden_or_ends_in_doubt(spotter, text):
    found = plan(spotter, text)
    assert traces(found) == [] and (found.suggestions or found.read_as)


def test_what_changes_anything_is_only_offered(spotter):
    found = plan(spotter, "ok you can stop it all now thanks")
    assert "stop" in found.suggestions and [call.name for call in found.calls] == ["say"]


async def test_a_guess_is_named_in_the_first_line_and_can_be_sent_as_it_is(stage):
    await stage.lab("reference", PORTO)
    told = await stage.ask("so was Porto having a rough time yesterday at 15:00 or not")
    assert told["reply"].splitlines()[0] == f"Read as: {told['read_as']}" == "Read as: history Porto yesterday at 15:00"
    again = await stage.ask(told["read_as"], "another")
    assert again["read_as"] is None and again["facts"][0]["since"] == told["facts"][0]["since"]


async def test_a_vague_complaint_shows_the_sites_status_without_green_and_then_asks(stage):
    lab = await stage.lab("reference", PORTO)
    told = await stage.ask("everything is terribly slow in Lisbon")
    assert kinds(told) == ["site_status", "question"] and "🟢" not in told["reply"] and not lab.traces
    assert [(button.action, button.token) for button in stage.outcome.reply.buttons] == [("command", "trace Lisbon")]
    assert tells_the_reference((await stage.ask("172.16.100.11"))["reply"])
    await stage.ask("everything is terribly slow in Porto")
    await stage.ask("1")
    assert list(map(filters, lab.traces)) == [("10", None, "172.16.100.11/32", None), ("20", None, None, None)]


@pytest.mark.parametrize("text", ["order a new circuit for Porto", "please remove that ACL", "qwzx vlorp"])
async def test_what_cannot_be_served_is_declined_with_no_list_and_no_runbook(stage, text):
    lab = await stage.lab("reference", PORTO)
    told = await stage.ask(text)
    assert (kinds(told), told["unanswered"], lab.traces) == (["remark"], [text], [])
    assert "history" not in told["reply"].replace(" ".join(told["suggestions"]), "") and "Runbook" not in told["reply"]


async def test_what_a_guess_leaves_out_withholds_green(stage):
    await stage.lab("healthy", PORTO)
    left_out = {
        "SSH from Lisbon to sap.example.com fails": "sap.example.com",
        "SAP is down in Lisbon": "SAP",
        "SSH from Lisbon to fileserver01 hangs": "fileserver01",
        "is Zoom ok at Lisbon?": "Zoom",
        "was port 22 allowed from Lisbon to the DC yesterday?": "yesterday",
        "is Lisbon ok? And who is on call tonight?": "who is on call",
    }
    for text, part in left_out.items():
        told = await stage.ask(text, conversation=text)
        assert part in " ".join([*told["unanswered"], told["question"] or ""]), text
        assert told["verdict"] != "healthy" and "🟢" not in told["reply"], text


async def test_a_few_words_answer_our_question_and_until_then_nothing_is_green(stage):
    lab = await stage.lab("reference", PORTO)
    await stage.ask("everything is terribly slow in Porto")
    assert "🟢" not in (await stage.ask("so is it the network or not?"))["reply"]
    await stage.ask("SSH to 172.16.100.11 fails", "another")
    await stage.ask("oh sorry, those folks sit in Lisbon", "another")
    assert list(map(filters, lab.traces)) == [("10", None, "172.16.100.11/32", "22")]


async def test_two_tickets_get_two_traces(stage):
    lab = await stage.lab("reference", PORTO)
    told = await stage.ask(f"SSH from Porto to 172.16.100.11 hangs. Also, {COMPLAINT}.")
    assert sorted(trace.site for trace in lab.traces) == [10, 20] and told["verdict"] == "fault"


@pytest.mark.parametrize("text", ["what do they have in common?", "write it up", "who should know?"])
async def test_a_follow_up_in_an_outages_thread_is_given_its_summary(stage, text):
    await stage.lab()
    message = Message("1", text, background=(Line("Outage", "159 sites lost mpls"),))
    outcome = await (await stage.open()).answer(message, Asker("oncall@example.com", "outage"))
    assert "159 sites lost mpls" in outcome.json()["reply"]


async def test_a_fault_on_other_traffic_is_not_laid_on_the_application(stage):
    await stage.lab()
    assert "recognized no failing flow as Teams" in (await stage.ask("Teams is slow at Lisbon"))["reply"]


@pytest.mark.parametrize("aside", ["compare with Porto", "and from Porto?", "what about port 443?"])
async def test_the_open_fault_stays_the_subject_after_a_comparison_or_a_side_question(stage, aside):
    lab = await stage.lab("reference", PORTO, wansleuth_capture_seconds=0.2)
    await stage.ask(COMPLAINT)
    assert (await stage.ask(aside))["verdict"] != "fault"
    assert (await stage.ask("write it up"))["verdict"] == "fault"
    assert (await stage.ask("fix"))["fix"]["device"] == "Munich_DC100-1"
    assert (await stage.ask("check again"))["reply"].startswith("🔴 Unchanged")
    assert filters(lab.traces[2]) == filters(lab.traces[0])


async def test_a_green_status_says_that_the_traced_fault_is_still_open(stage):
    await stage.lab()
    await stage.ask(COMPLAINT)
    assert tells_the_reference((await stage.ask("is Lisbon ok?"))["reply"])


@pytest.mark.parametrize(("answer", "traced"), [("Porto", ("20", "172.16.20.11/32")), ("10", ("10", None))])
async def test_a_source_at_another_site_than_the_one_named_is_a_question(stage, answer, traced):
    lab = await stage.lab("reference", PORTO)
    assert "not at the site that you named" in (await stage.ask("trace site 10 from 172.16.20.11"))["question"]
    await stage.ask(answer)
    assert [filters(trace)[:2] for trace in lab.traces] == [traced]


async def test_a_predicted_block_is_the_open_fault_and_is_confirmed_on_the_wire(stage):
    lab = await stage.lab()
    await stage.ask("is port 22 allowed from Lisbon to Munich?")
    assert "ACL_Drop_172_16_10_0" in (await stage.ask("show the policy"))["reply"]
    fix = (await stage.ask("fix"))["fix"]
    lab.apply(pasted(lab.scenario, fix["device"], fix["commands"]))
    assert (await stage.ask("check again"))["verdict"] == "healthy"


async def test_that_time_is_the_one_last_named(stage):
    await stage.lab("reference", PORTO)
    (first,) = (await stage.ask("Lisbon was slow yesterday at 3pm"))["facts"]
    await stage.ask("status Lisbon")
    (second,) = (await stage.ask("any problems in Porto at that time?"))["facts"]
    assert (second["site"], second["since"], second["until"]) == ("20", first["since"], first["until"])


def test_no_mix_of_wordings_values_and_conversations_raises(spotter):
    dice, examples = Random(1), [line for command in all_commands() for line in command.examples.splitlines()]
    values = {
        "SITE": ["Lisbon", "the DC", "site 99", "10"],
        "ADDRESS": ["10.1.1.1", "10.300.1.1", "::1"],
        "NAME": ["SAP", "https://x.example.com:99999/"],
        "PORT": ["port 0", "ssh", "ping"],
        "TIME": ["yesterday", "tomorrow at 5", "15:00 IST"],
        "LENGTH": ["for 2 hours", "until 18:00", "for 999999999 days"],
    }
    calls = [Call("run_trace", {"site": "10"}), Call("check_policy", {"port": 22}), Call("mute", {"until": "tonight"})]
    for _ in range(250):
        wording = dice.choice([" ", ", ", ". ", " but "]).join(dice.sample(examples, 2))
        text = re.sub("|".join(values), lambda kind: dice.choice(values[kind[0]]), wording)
        question = Question(dice.choice(["no_site", "port", "source_elsewhere"]), "22", (Place("20"),))
        pending = dice.choice([None, Pending("", dice.choice(calls), question)])
        thread = Thread(request=Request("10"), site="10", calls=[dice.choice(calls)], pending=pending)
        assert read_freely(text, spotter.entities(text), thread, spotter, may_run=True).plan.calls, text


@pytest.mark.parametrize(
    ("text", "site"),
    [
        ("how often has this one dropped?", "20"),
        ("any certs expiring there?", "20"),
        ("are there certs expiring?", None),
    ],
)
def test_a_message_that_points_back_is_about_the_last_site(spotter, text, site):
    (call,) = read_freely(text, spotter.entities(text), Thread(site="20"), spotter, may_run=True).plan.calls
    assert call.arguments.get("site") == site


def test_each_generated_complaint_that_names_two_addresses_is_traced(spotter):
    questions = [case.scenario.question for case in generate(7, 150) if case.asked.source]
    assert len(questions) > 50
    assert [one for one in questions if len(traces(plan(spotter, one))) != 1] == []


def test_an_hour_keeps_its_half_of_the_day(spotter):
    assert "digest 8 pm" in plan(spotter, "send us a summary every day at 8 pm").suggestions


@pytest.mark.parametrize(
    ("first", "calls", "unanswered"),
    [
        ("Write it up for my manager.", ["write_up", "run_trace"], []),
        ("Order a new circuit.", ["say", "run_trace"], ["Order a new circuit."]),
        *((heading, ["run_trace"], []) for heading in ("New incident:", "Help!", "Users are complaining.")),
    ],
)
def test_a_request_before_a_complaint_is_served_or_named_and_a_heading_is_not(spotter, first, calls, unanswered):
    text = f"{first} Porto can't reach 10.1.1.5"
    reading = read_freely(text, spotter.entities(text), Thread(), spotter, may_run=True)
    assert ([call.name for call in reading.plan.calls], reading.unanswered) == (calls, unanswered)


def test_a_history_that_takes_the_conversations_site_offers_the_whole_fabrics(spotter):
    text = "what happened overnight?"
    found = read_freely(text, spotter.entities(text), Thread(site="20"), spotter, may_run=True).plan
    assert (found.calls[0].arguments["site"], found.suggestions) == ("20", ["history overnight"])


async def test_a_command_is_answered_in_its_own_language(stage):
    await stage.lab("reference", PORTO)
    for text, language in (("estado Porto", "es"), ("routers", "es"), ("notify Porto", "en"), ("routers", "en")):
        await stage.ask(text)
        assert stage.outcome.language == language, text


@pytest.mark.parametrize("text", ["is any BGP session down right now?", "¿tenemos algún vecino BGP caído?"])
def test_a_question_about_routing_neighbors_is_not_answered_with_the_fabrics_status(spotter, text):
    assert "network_status" not in [call.name for call in plan(spotter, text).calls]


@pytest.mark.parametrize("lead", [text for texts in COMPLAINTS.values() for text in texts])
def test_words_that_only_tell_of_the_trouble_are_not_left_unanswered(spotter, lead):
    text = f"{lead.rstrip('.')}. 10.1.1.5 can't reach 10.2.2.2".lstrip(". ")
    assert read_freely(text, spotter.entities(text), Thread(), spotter, may_run=True).unanswered == []


@pytest.mark.parametrize("lead_in", ["show me the", "Can you give me the", "what is the", "I need the", "check the"])
@pytest.mark.parametrize(
    ("words", "command"),
    [("status of Porto", "status Porto"), ("history for Porto", "history Porto"), ("routers", "routers")],
)
def test_a_look_that_is_asked_for_politely_is_run(spotter, lead_in, words, command):
    assert plan(spotter, f"{lead_in} {words}?").read_as == [command]


@pytest.mark.parametrize("text", ["can you mute Porto for 2 hours", "what is the baseline", "check the unmute Porto"])
def test_a_polite_opening_makes_no_order_of_a_free_message(spotter, text):
    assert {call.name for call in plan(spotter, text).calls}.isdisjoint({"mute", "unmute", "save_baseline"})


@pytest.mark.parametrize(
    ("text", "tools"),
    [
        (f"{COMPLAINT}, who changed something today?", ["run_trace", "list_changes"]),
        (f"{COMPLAINT}, list the routers", ["run_trace", "list_routers"]),
        (f"how is Porto, {COMPLAINT}", ["network_status", "run_trace"]),
        (f"{COMPLAINT}, can you check?", ["run_trace"]),
        (f"{COMPLAINT}, since this morning", ["run_trace"]),
    ],
)
def test_a_comma_parts_two_requests_for_different_tools(spotter, text, tools):
    assert [call.name for call in plan(spotter, text).calls] == tools


def test_a_question_beside_a_vague_complaint_is_run_or_offered(spotter):
    found = plan(spotter, "Lisbon is slow, which circuits are the busiest?")
    assert "circuits by load" in found.read_as + found.suggestions


async def test_a_site_is_shared_and_a_courtesy_asks_for_nothing(stage):
    await stage.lab("reference", PORTO)
    for text, read_as in (
        ("Show tunnels and neighbors at Porto", ": tunnels at Porto; neighbors Porto"),
        ("¿Me podrías mostrar las interfaces de Porto, por favor?", ": interfaces Porto"),
    ):
        assert (await stage.ask(text, text))["reply"].splitlines()[0].endswith(read_as)


async def test_a_look_that_is_repeated_for_another_site_is_read_back_with_that_site(stage):
    await stage.lab("reference", PORTO)
    for first, then, read_as in (
        ("status Munich", "and Porto?", "status Porto"),
        ("history Munich today", "same for Porto, and is Lisbon healthy?", "history Porto today; status Lisbon"),
    ):
        await stage.ask(first)
        assert read_as in (await stage.ask(then))["reply"].splitlines()[0]


@pytest.mark.parametrize(
    ("between", "then", "hours_into_that_day"),
    [
        (None, "and at 3pm?", (14, 16)),
        (None, "what happened around 09:30?", (8.5, 10.5)),
        (None, "was Porto down between 10:00 and 11:00?", (10, 11)),
        (None, "¿y a las 15:00?", (14, 16)),
        (None, "and yesterday at 3pm?", None),
        (None, "what happened at Lisbon at 3pm?", None),
        (None, "history Porto 15:00", None),
        ("status Porto", "what happened at 3pm?", None),
    ],
)
async def test_a_time_of_day_keeps_to_the_day_of_the_look_that_it_follows(stage, between, then, hours_into_that_day):
    await stage.lab("reference", PORTO)

    async def window(text):
        (fact,) = (one for one in (await stage.ask(text))["facts"] if one["kind"] == "history")
        return [datetime.fromisoformat(fact[end]) for end in ("since", "until")]

    midnight, _ = await window("history Porto the day before yesterday")
    if between:
        await stage.ask(between)
    hours = tuple((at - midnight) / timedelta(hours=1) for at in await window(then))
    assert hours == hours_into_that_day if hours_into_that_day else hours[0] > 24
