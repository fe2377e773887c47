"""With no model, a message gets the answer to its own question, or is told what went unanswered."""

import pytest

from tests.agents.scripts import PORTO, filters, kinds
from tests.stage import tells_the_reference
from wansleuth.agents.assistant import Message
from wansleuth.agents.context import Asker
from wansleuth.lab.paste import pasted
from wansleuth.report.reply import Line

COMPLAINT = "SSH from Lisbon to 172.16.100.11 fails"
QUESTIONS = {
    "policies": ["which policy applies at Lisbon", "Don't trace, just read the policy", "¿qué políticas hay en Porto?"],
    "prediction": [
        "is port 22 allowed from Lisbon to the DC?",
        "policy 172.16.10.11 to 172.16.100.11 tcp/22",
        "SSH from Porto to the DC fails, but don't trace it",
        "¿está permitido SSH de Porto a 172.16.100.11?",
        "¿está permitido el puerto 22 de Porto a Munich?",
        "Audit question: can hosts in Porto talk to 172.16.100.11 on TCP 443, going by the config?",
        "same question for Lisbon",
        "Security wants to know whether 172.16.20.11 is permitted to use 172.16.100.11 port 22",
        "could one of our ACLs be the reason? 172.16.20.11 to 172.16.100.11, 8443",
        "For the review: does our configuration permit 172.16.20.11 to reach 172.16.100.11 on tcp 3200?",
        "Sin lanzar ninguna traza: ¿alguna ACL corta de 172.16.20.11 a 172.16.100.11 en el 8080?",
    ],
    "site_status": [
        *("cpu on the DC router", "how are the circuits?", "what's the jitter", "is Porto ok?", "status 20"),
        *("how much loss does Porto have?", "any alarms at Lisbon?", "estado de Porto", "what's wrong with Porto?"),
        *(
            "¿sabes si Porto ha perdido algún circuito?",
            "hang on, is Porto down?",
            "me dicen que Porto tiene una línea caída, ¿es verdad?",
        ),
    ],
    "fabric_status": ["which sites have trouble?", "anything down?", "status", "¿hay algo caído?", "any outages?"],
    "history": [
        *("Porto was slow yesterday at 3pm", "history 10 last 2 hours", "what happened at Lisbon last night?"),
        *("SSH from Lisbon failed yesterday 15:00", "¿qué pasó ayer en Porto?"),
        "when did that start? look at the past couple of hours",
    ],
    "top_applications": ["top Lisbon", "who is eating the bandwidth at Porto?"],
    "changes": ["what changed at site 10"],
    "remark": [
        "no jargon",
        "fail them over to LTE",
        "order a new circuit for Porto",
        "how many users does Lisbon have?",
        "open a case for Porto",
    ],
}


@pytest.mark.parametrize("kind", QUESTIONS)
async def test_a_question_starts_no_trace_and_leaves_the_finding(stage, kind):
    lab = await stage.lab("reference", PORTO)
    await stage.ask(COMPLAINT)
    for text in QUESTIONS[kind]:
        told = await stage.ask(text)
        assert (kinds(told), len(lab.traces)) == ([kind], 1), text
        assert kind != "remark" or (told["unanswered"] == [text] and '"status SITE"' in told["reply"])
    assert tells_the_reference((await stage.ask("write it up"))["reply"])


async def test_a_name_an_application_or_a_time_is_never_dropped_in_silence(stage):
    await stage.lab("healthy", PORTO)
    left_out = {
        "SSH from Lisbon to sap.example.com fails": "sap.example.com",
        "https://wiki.example.com/start does not load in Lisbon": "wiki.example.com",
        "SAP is down in Lisbon": "SAP",
        "Lisbon can't reach Payroll": "Payroll",
        "SSH from Lisbon to fileserver01 hangs": "fileserver01",
        "Teams va lento en Lisboa": "Teams",
        "is Zoom ok at Lisbon?": "Zoom",
        "was port 22 allowed from Lisbon to the DC yesterday?": "yesterday",
        "show the routes at Lisbon last night": "last night",
        "SSH from Lisbon to 172.16.100.11 failed yesterday at 3pm": "172.16.100.11",
        "Lisbon can't reach 172.16.100.11. Later on, Porto's busiest apps.": "busiest apps",
        "172.16.10.11 can't reach 172.16.100.11. When you have time, the busiest apps at Porto.": "busiest apps",
        "status Lisbon, and who is on call tonight?": "who is on call",
    }
    for text, part in left_out.items():
        told = await stage.ask(text, conversation=text)
        assert part in " ".join([*told["unanswered"], told["question"] or ""]), text
        assert told["verdict"] != "healthy" and "🟢" not in told["reply"], text


async def test_both_halves_of_a_message_are_answered(stage):
    lab = await stage.lab("reference", PORTO)
    await stage.ask(COMPLAINT)
    halves = {
        "give me the commands": {"fix"},
        "give me the fix and a handover note": {"fix", "write_up"},
        "Two things: is Lisbon healthy, and what happened at Porto yesterday?": {"site_status", "history"},
        "check on Porto and bounce its mpls interface": {"site_status", "remark"},
        "qué aplicaciones consumen más en Porto y si hay sedes con problemas": {"top_applications", "fabric_status"},
    }
    for text, wanted in halves.items():
        assert (set(kinds(await stage.ask(text))), len(lab.traces)) == (wanted, 1), text
    assert tells_the_reference((await stage.ask("recap the original issue for me"))["reply"])


@pytest.mark.parametrize("text", ["what do they have in common?", "write it up", "who should know?"])
async def test_a_follow_up_in_an_outages_thread_is_given_its_summary(stage, text):
    await stage.lab()
    message = Message("1", text, background=(Line("Outage", "159 sites lost mpls"),))
    outcome = await (await stage.open()).answer(message, Asker("oncall@example.com", "outage"))
    assert "159 sites lost mpls" in outcome.json()["reply"]


async def test_the_address_with_a_port_is_the_server(stage):
    lab = await stage.lab()
    await stage.ask("Monitoring on 172.16.10.11 shows its check of 172.16.100.11:22 failing")
    assert filters(lab.traces[0]) == ("10", "172.16.10.11/32", "172.16.100.11/32", "22")


@pytest.mark.parametrize("text", ["amplía esa línea", "y ahora enséñame lo que más circula por Porto"])
async def test_a_message_that_is_not_understood_does_not_repeat_the_last_look_up(stage, text):
    await stage.lab("reference", PORTO)
    await stage.ask("tunnels at Lisbon")
    assert (await stage.ask(text))["unanswered"] == [text]


async def test_now_after_the_past_is_a_status(stage):
    await stage.lab()
    await stage.ask("Lisbon was slow yesterday at 3pm")
    assert kinds(await stage.ask("is it fine now?")) == ["site_status"]


async def test_a_fault_on_other_traffic_is_not_laid_on_the_application(stage):
    await stage.lab()
    assert "recognized no failing flow as Teams" in (await stage.ask("Teams is slow at Lisbon"))["reply"].split("\n")[0]


async def test_an_application_that_the_router_recognized_can_be_healthy(stage):
    await stage.lab("healthy", {"traffic": {"main": {"app": "ms-teams", "port": 443}}})
    told = await stage.ask("Teams is slow in Lisbon")
    assert (told["verdict"], told["unanswered"]) == ("healthy", [])


@pytest.mark.parametrize(
    "aside", ["compare with Porto", "and from Porto?", "compara con Porto", "what about port 443?"]
)
async def test_the_open_fault_stays_the_subject_after_a_comparison_or_a_side_question(stage, aside):
    lab = await stage.lab("reference", PORTO, wansleuth_capture_seconds=0.2)
    await stage.ask(COMPLAINT)
    assert (await stage.ask(aside))["verdict"] != "fault"
    assert (await stage.ask("write it up"))["verdict"] == "fault"
    assert (await stage.ask("fix"))["fix"]["device"] == "Munich_DC100-1"
    assert (await stage.ask("check again"))["reply"].startswith("🔴 Unchanged")
    assert filters(lab.traces[2]) == filters(lab.traces[0])


async def test_a_comparison_shows_both_sites_and_a_new_complaint_becomes_the_subject(stage):
    await stage.lab("reference", PORTO)
    await stage.ask(COMPLAINT)
    reply = (await stage.ask("compare with Porto"))["reply"]
    assert reply.startswith("🟢 From site 20") and tells_the_reference(reply) and "one of the two sites only" in reply
    await stage.ask("different problem: SSH from Porto to the DC is slow")
    assert (await stage.ask("check again"))["trace"]["site"] == "20"


async def test_a_green_status_says_that_the_traced_fault_is_still_open(stage):
    await stage.lab()
    await stage.ask(COMPLAINT)
    assert tells_the_reference((await stage.ask("is Lisbon ok?"))["reply"])


async def test_the_circuit_asked_about_is_the_one_shown(stage):
    await stage.lab("healthy", {"links": {"cut": {"sender": "Lisbon_10-1", "color": "mpls", "loss": 20}}})
    for text in (
        "is the internet link at Lisbon ok?",
        "is biz-internet up in Lisbon?",
        "¿está bien el enlace de internet?",
    ):
        [status] = (await stage.ask(text))["facts"]
        assert [circuit["color"] for circuit in status["circuits"]] == ["biz-internet"], text


async def test_a_runbook_says_that_it_is_no_finding(stage):
    await stage.lab()
    assert (await stage.ask("what causes jitter?"))["reply"].startswith("In general, and not as a finding")
    assert (await stage.ask("what's the jitter", "another"))["question"] == "Which site do you mean?"


@pytest.mark.parametrize(
    "texts",
    [
        ["sap is down for everybody!! 172.16.100.11", "Lisbon"],
        ["the server is dead, 172.16.100.11", "10"],
        ["Lisbon is having trouble, 172.16.100.11"],
        ["SSH from Lisbon to sap.example.com fails", "172.16.100.11"],
    ],
)
async def test_a_lone_address_of_a_server_is_not_taken_for_the_client(stage, texts):
    lab = await stage.lab()
    for text in texts:
        await stage.ask(text)
    assert [filters(trace)[:3] for trace in lab.traces] == [("10", None, "172.16.100.11/32")]


@pytest.mark.parametrize(("answer", "traced"), [("Porto", ("20", "172.16.20.11/32")), ("10", ("10", None))])
async def test_a_source_at_another_site_than_the_one_named_is_a_question(stage, answer, traced):
    lab = await stage.lab("reference", PORTO)
    for text in ("trace site 10 from 172.16.20.11", "172.16.20.11 at Lisbon can't reach 172.16.100.11"):
        assert "not at the site that you named" in (await stage.ask(text))["question"] and not lab.traces
    await stage.ask(answer)
    assert filters(lab.traces[0])[:2] == traced


async def test_other_languages_are_answered_in_english(stage):
    lab = await stage.lab()
    await stage.ask("hola")
    for text in (
        "Lisbon n'arrive pas à joindre 172.16.100.11 en SSH",
        "O SSH de Lisboa para 172.16.100.11 não funciona",
    ):
        assert tells_the_reference((await stage.ask(text))["reply"]), text
    for text in ("Quel est l'état de Lisbon ?", "Qual é a política em Lisboa?", "Wie geht es Lisbon?", "里斯本还好吗"):
        told = await stage.ask(text)
        assert "only English and Spanish" in told["reply"] and told["unanswered"] == [text], text
    assert len(lab.traces) == 2


async def test_two_questions_in_one_message_are_both_answered(stage):
    await stage.lab("reference", PORTO)
    told = await stage.ask(f"{COMPLAINT}. Is anything else down? And what changed at Porto?")
    assert {"trace", "fabric_status", "changes"} <= set(kinds(told)) and tells_the_reference(told["reply"])
    assert kinds(await stage.ask("status Porto and show the routes at Lisbon")) == ["site_status", "routes"]


async def test_a_look_up_is_repeated_with_what_the_next_message_changes(stage):
    lab = await stage.lab("reference", PORTO)
    assert (await stage.ask("policy 172.16.10.11 to 172.16.100.11 tcp/22"))["prediction"]["outcome"] == "blocked"
    assert (await stage.ask("what about from Porto?"))["prediction"]["outcome"] == "allowed"
    await stage.ask("is Porto ok?")
    assert [(fact["kind"], fact["site"]) for fact in (await stage.ask("and yesterday?"))["facts"]] == [
        ("history", "20")
    ]
    assert not lab.traces


async def test_every_command_that_help_lists_is_understood(stage):
    await stage.lab("reference", PORTO, wansleuth_capture_seconds=0.05)
    for word in ("help", "ayuda"):
        commands = (await stage.ask(word, word))["reply"].replace("10.1.1.5", "172.16.100.11").split('"')[1::2]
        assert len(commands) > 20
        for command in commands:
            reply = (await stage.ask(command.replace("10.2.2.2", "172.16.10.11"), word))["reply"]
            assert "did not understand" not in reply and "No lo he entendido" not in reply, command


async def test_a_predicted_block_is_the_open_fault_and_is_confirmed_on_the_wire(stage):
    lab = await stage.lab()
    await stage.ask("is port 22 allowed from Lisbon to Munich?")
    assert "ACL_Drop_172_16_10_0" in (await stage.ask("show the policy"))["reply"]
    fix = (await stage.ask("fix"))["fix"]
    lab.apply(pasted(lab.scenario, fix["device"], fix["commands"]))
    assert (await stage.ask("check again"))["verdict"] == "healthy"


async def test_what_leans_on_a_message_that_was_not_served_is_not_put_to_the_one_before(stage):
    lab = await stage.lab("reference", PORTO)
    await stage.ask("trace Porto to 172.16.100.11 tcp/22")
    correction = "sry wrong port, 3200"
    assert (await stage.ask(correction))["unanswered"] == [correction]
    written = await stage.ask("write it up")
    assert (written["unanswered"], written["verdict"]) == ([correction], "inconclusive")
    assert (await stage.ask("retest"))["unanswered"] == [correction, "retest"] and len(lab.traces) == 1
    assert (await stage.ask("check again"))["verdict"] == "healthy"


async def test_that_time_is_the_one_last_named(stage):
    await stage.lab("reference", PORTO)
    (first,) = (await stage.ask("Lisbon was slow yesterday at 3pm"))["facts"]
    await stage.ask("is it fine now?")
    (second,) = (await stage.ask("any problems in Porto at that time?"))["facts"]
    assert (second["site"], second["since"], second["until"]) == ("20", first["since"], first["until"])
