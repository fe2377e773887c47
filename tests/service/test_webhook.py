"""Whole conversations through the signed webhook."""

import asyncio
import json

import pytest
from starlette.responses import Response

from tests.rig import good_model, is_answer, until
from tests.stage import QUESTION, tells_the_reference
from wansleuth.cli.records import audit_lines
from wansleuth.service.intake import Policy


def button(card, action):
    return next(one["data"] for one in card.card["actions"] if one["data"]["action"] == action)


@pytest.mark.parametrize("with_model", [False, True])
async def test_a_mention_is_answered_in_its_thread_with_progress_a_card_and_a_picture(stage, with_model):
    lab = await stage.lab()
    model = with_model and await stage.model(good_model)
    webex = await stage.serve()
    question = webex.say(QUESTION)
    answer = await stage.answer_to(question)
    await until(lambda: len(webex.posts) == 3 and webex.posts[0].edits)
    progress, card, picture = webex.posts
    assert card is answer and tells_the_reference(card.markdown) and card.card["version"] == "1.3"
    assert picture.file.startswith(b"\x89PNG") and "The trace is over" in progress.markdown
    assert {post.parent_id for post in webex.posts} == {question.id}
    assert [trace.stopped_by_request for trace in lab.traces] == [True]
    assert not model or [request.agent for request in model.requests] == [
        "supervisor",
        "Tracer",
        "Reviewer",
        "read-back",
    ]
    [record] = await asyncio.to_thread(audit, stage)
    assert (record["requested_by"], record["trace_id"]) == ("oncall@example.com", lab.traces[0].id)
    metrics = (await stage.http.get(f"{stage.address}/metrics")).text
    assert 'wansleuth_verdicts_total{verdict="fault"} 1' in metrics
    assert [(await stage.http.get(f"{stage.address}/{probe}")).status_code for probe in ("healthz", "readyz")] == [
        200,
        200,
    ]


def audit(stage):
    return list(map(json.loads, asyncio.run(audit_lines(stage.settings, 10))))


async def test_a_direct_chat_is_one_conversation_and_runs_in_order(stage):
    await stage.lab()
    webex = await stage.serve()
    for text in ["SSH fails", "site 10", "show flow 2", "thanks"]:
        await stage.send(webex.say(text, direct=True))
    await until(lambda: len(stage.answers()) == 4)
    for post, part in zip(stage.answers(), ["Which site", "sequence 1", "Flow 2", "welcome"], strict=True):
        assert part in post.markdown and post.parent_id is None


async def test_two_threads_run_side_by_side_and_their_buttons_stay_in_them(stage):
    lab = await stage.lab("reference", wansleuth_capture_seconds=60)
    webex = await stage.serve()
    slow, quick = webex.say("trace site 10 vpn 10 port 9999"), webex.say(QUESTION)
    await stage.send(slow)
    card = await stage.answer_to(quick)
    details = await stage.answer_to(webex.click(card.id, button(card, "details")))
    again = await stage.answer_to(webex.click(card.id, button(card, "recheck")))
    assert "Flow 1" in details.markdown and "Unchanged" in again.markdown
    assert {post.parent_id for post in stage.answers()} == {quick.id}

    stopped = await stage.say("stop", parent_id=slow.id)
    await until(lambda: not any(trace.running for trace in lab.traces))
    assert (stopped.markdown[:7], stopped.parent_id) == ("Stopped", slow.id)
    assert "no trace in this conversation" in (await stage.say("why?", parent_id=slow.id)).markdown
    assert "Nothing is running" in (await stage.say("stop", parent_id=quick.id)).markdown


async def test_stop_at_the_top_of_a_room_ends_only_that_persons_requests(stage):
    lab = await stage.lab("no-traffic", wansleuth_capture_seconds=60)
    webex = await stage.serve()
    for port, email in ((1, "ana@example.com"), (2, "bo@example.com")):
        await stage.send(webex.say(f"trace site 10 vpn 10 port {port}", email=email))
    await until(lambda: len(lab.traces) == 2)
    await stage.say("stop", email="bo@example.com")
    await until(lambda: not all(trace.running for trace in lab.traces))
    assert [trace.body["dst-port"] for trace in lab.traces if trace.running] == ["1"]
    await stage.say("stop", email="ana@example.com")


async def test_approval_is_refused_ignored_from_a_stranger_and_given_after_a_restart(stage):
    lab = await stage.lab(wansleuth_confirm_sites=("10",))
    webex = await stage.serve()
    first = await stage.say()
    assert "started nothing" in (await stage.answer_to(webex.click(first.id, button(first, "refuse")))).markdown
    card = await stage.say(QUESTION, parent_id=first.parent_id)
    for refused in (
        webex.click(card.id, button(card, "approve"), email="eve@example.com.evil.org"),
        webex.say("yes", parent_id=card.parent_id, email="eve@evil-example.com"),
        webex.click(first.id, button(first, "approve")),
        webex.click(card.id, {"action": "approve"}),
    ):
        await stage.answer_to(refused)
    assert not lab.traces
    await stage.restart()
    answer = await stage.answer_to(webex.click(card.id, button(card, "approve"), email="Lead@Example.COM"))
    assert tells_the_reference(answer.markdown) and answer.parent_id == first.parent_id


@pytest.mark.parametrize(
    ("email", "allowed"),
    [
        ("Ana@Corp.com", True),
        ("x@team.org", True),
        ("hana@corp.com", False),
        ("x@sub.team.org", False),
        ("x@team.org.evil.com", False),
        ("x@evil.com@team.org", False),
        ("x@\u212aey.org", False),
        ("@team.org", False),
        ("", False),
    ],
)
def test_the_allow_list_matches_whole_addresses_and_whole_domains(email, allowed):
    assert Policy({"ana@corp.com", "@team.org", "@key.org"}, 1).allows(email) is allowed


async def test_past_each_limit_comes_a_clear_refusal(stage):
    lab = await stage.lab()
    webex = await stage.serve(wansleuth_requests_per_minute=2)
    assert "too long" in (await stage.say(QUESTION * 100)).markdown
    assert "Hello" in (await stage.say("hi")).markdown
    assert "more than 2 requests" in (await stage.say()).markdown
    route = f"{stage.address}/webhooks/webex"
    assert (await stage.http.post(route, content=b"x" * 300_000)).status_code == 413
    assert (await stage.http.post(route, content=webex.say(QUESTION).body)).status_code == 401
    assert not lab.traces


async def test_the_bot_greets_a_room_it_joins_and_revives_its_webhooks(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.cli.serve.WEBHOOK_CHECK_SECONDS", 0.1)
    await stage.lab()
    webex = await stage.serve(webex_webhook_url="https://bot.example.com/")
    await stage.send(webex.join(email="someone@example.com"))
    assert "Hello" in (await stage.answer_to(webex.join())).markdown and len(webex.posts) == 1
    await until(lambda: len(webex.webhooks) == 3)
    webex.disable_webhooks()
    await until(lambda: {hook["status"] for hook in webex.webhooks} == {"active"})
    assert {hook["targetUrl"] for hook in webex.webhooks} == {"https://bot.example.com/webhooks/webex"}


async def test_an_answer_waits_for_webex_to_come_back(stage):
    await stage.lab()
    webex = await stage.serve()
    outage = iter([Response(status_code=503)] * 2)
    webex.overrides["POST /v1/messages"] = lambda: next(outage, None)
    assert "Hello" in (await stage.say("hi")).markdown


async def test_a_turn_that_fails_for_good_says_so_and_the_thread_goes_on(stage, monkeypatch):
    await stage.lab()
    await stage.serve()
    with monkeypatch.context() as broken:
        broken.setattr("wansleuth.agents.context.write_reply", lambda context: 1 / 0)
        failed = await stage.say("hi")
    assert "could not finish" in failed.markdown
    assert tells_the_reference((await stage.say(parent_id=failed.parent_id)).markdown)


async def test_the_bots_own_message_causes_no_fetch_and_no_post(stage):
    await stage.lab()
    webex = await stage.serve()
    await stage.say("hi")
    own = webex.say("hi", email="wansleuth@webex.bot")
    assert (await stage.send(own)).json() == {"status": "ignored"}
    assert not any(own.id in call for call in webex.calls)


async def test_in_a_thread_it_cannot_see_the_bot_says_so_and_asks(stage):
    await stage.lab()
    webex = await stage.serve()
    root = webex.say("SSH from Lisbon is broken", mention=False)
    answer = await stage.say("can you look into this?", parent_id=root.id)
    assert "cannot see the earlier messages" in answer.markdown and answer.parent_id == root.id


async def test_a_message_runs_once_across_deliveries_and_restarts(stage):
    lab = await stage.lab()
    webex = await stage.serve()
    question = webex.say(QUESTION)
    await asyncio.gather(*(stage.send(question) for _ in range(10)))
    await webex.wait_for(is_answer)
    await stage.restart()
    await stage.send(question)
    await stage.say("thanks", parent_id=question.id)
    assert (len(stage.answers()), len(lab.traces)) == (2, 1)


async def test_an_unknown_button_and_a_message_without_text_get_a_brief_answer(stage):
    await stage.lab()
    webex = await stage.serve()
    card = await stage.say()
    for inputs in ({}, {"action": None}, {"action": ["details"]}, {"action": "reboot"}):
        assert "do not know that button" in (await stage.answer_to(webex.click(card.id, inputs))).markdown
    file = webex.say("", direct=True)
    webex.messages[file.id] |= {"files": ["https://webex.example/file"]}
    del webex.messages[file.id]["text"]
    assert "only text" in (await stage.answer_to(file)).markdown


async def test_only_the_bare_command_gets_the_help(stage):
    await stage.lab()
    await stage.serve()
    assert "Describe the problem" in (await stage.say("help")).markdown
    assert "Which site" in (await stage.say("help me find the outage")).markdown


async def test_flows_that_arrive_after_the_answer_correct_it_in_its_thread(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.investigation.pace.Pace.late", 1.5)
    dns = {"vpn": 10, "source": "172.16.10.11", "destination": "172.16.100.53", "protocol": "udp", "port": 53}
    lab = await stage.lab("data-policy-drop", {"traffic": {"dns": dns}})
    webex, all_flows = await stage.serve(), []

    def hold_back_all_but_dns(request):
        if lab.traces and not all_flows:
            all_flows.extend(lab.traces[0].batches)
            lab.traces[0].batches = [batch for batch in all_flows if batch.journey.traffic.port == 53]

    lab.overrides["/dataservice"] = hold_back_all_but_dns
    first = await stage.say("trace site 10 vpn 10")
    lab.traces[0].batches = all_flows
    late = await webex.wait_for(lambda post: "reached the Manager late" in post.markdown, 10)
    assert (first.markdown[0], late.markdown[0], late.parent_id) == ("🟢", "🔴", first.parent_id)
    assert (await stage.say("shorter", parent_id=first.parent_id)).markdown.startswith("🔴")
