"""Notifications, mutes and digests, through the whole service. A minute lasts 0.3 s."""

import asyncio
import time
from collections import Counter
from dataclasses import replace

import pytest

from tests.agents.scripts import Play, said
from tests.rig import until
from tests.status.fabrics import rewriting
from wansleuth.cli.parts import open_parts
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.lab.model import Call
from wansleuth.lab.scenario import FIRST_SPARE_SITE, spare_name
from wansleuth.lab.webex_rooms import webex_id
from wansleuth.network.schedule import Address
from wansleuth.service.schedules.notifier import ROUNDS_A_MINUTE, Notifier
from wansleuth.toolkit.context import Asking, ToolContext
from wansleuth.tools.notify import notify

MPLS_DOWN = {"links": {"mpls": {"sender": "Lisbon_10-1", "color": "mpls", "up": False}}}
MPLS_UP = {"links": {"mpls": {"up": True}}}
ALL_DOWN = {"links": {"rest": {"sender": "Lisbon_10-1", "color": "biz-internet", "up": False}}}
ACL_OPENED, ACL_CLOSED = (
    {"edges": {"Munich_DC100-1": {"acls": {"ACL_Drop_172_16_10_0": {"sequences": {1: {"action": action}}}}}}}
    for action in ("accept", "drop")
)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr("wansleuth.cli.serve.RECOVERY_SECONDS", 0.1)
    monkeypatch.setattr("wansleuth.cli.serve.ALARM_LIST_SECONDS", 0.2)


async def serve(stage, **settings):
    webex = await stage.serve(minute=0.3, **settings)
    webex.room_id("alerts")
    return webex


async def make_due(stage, kind, ago=0):
    async with open_parts(stage.settings) as parts:
        for schedule in await parts.schedules.all(kind):
            await parts.schedules.put(replace(schedule, due_at=time.time() - ago))


async def digest_is_sent(stage):
    async with open_parts(stage.settings) as parts, asyncio.timeout(20):
        while (await parts.schedules.all())[0].due_at < time.time():
            await asyncio.sleep(0.05)


async def nothing_is_left(stage):
    async with open_parts(stage.settings) as parts, asyncio.timeout(20):
        while await parts.schedules.all():
            await asyncio.sleep(0.05)


@pytest.mark.parametrize(("change", "told"), [(MPLS_UP, "is over"), (ALL_DOWN, "It has got worse")])
async def test_a_notification_outlasts_a_restart_and_is_told_once_in_its_thread(stage, change, told):
    lab = await stage.lab("healthy", MPLS_DOWN)
    webex = await serve(stage)
    answer = await stage.say("notify Lisbon")
    assert "I will tell you here" in answer.markdown
    await stage.restart(minute=0.3)
    await asyncio.sleep(0.7)
    assert len(stage.answers()) == 1
    lab.apply(change)
    news = await webex.wait_for(lambda post: told in post.markdown)
    await nothing_is_left(stage)
    assert (news.parent_id, len(stage.answers()), lab.traces) == (answer.parent_id, 2, [])


async def test_a_notification_on_the_threads_block_waits_for_the_configuration(stage):
    lab = await stage.lab()
    webex = await serve(stage)
    thread = (await stage.say()).parent_id
    assert "the block of" in (await stage.say("tell me when it comes back", parent_id=thread)).markdown
    lab.apply(ACL_OPENED)
    news = await webex.wait_for(lambda post: "is gone from the configuration" in post.markdown)
    assert (news.parent_id, len(lab.traces)) == (thread, 1)


async def test_a_manager_that_is_away_ends_no_trouble_and_the_last_word_says_so(stage):
    lab = await stage.lab("healthy", MPLS_DOWN)
    webex = await serve(stage)
    await stage.say("notify Lisbon")
    lab.maintenance()
    await asyncio.sleep(0.8)
    await make_due(stage, "notify")
    last = await webex.wait_for(lambda post: "stopped waiting" in post.markdown)
    assert last.markdown.startswith("⚪") and len(stage.answers()) == 2
    lab.recover()
    await nothing_is_left(stage)
    assert "I will tell you" in (await stage.answer_to(webex.click(last.id, last.card["actions"][0]["data"]))).markdown


async def test_a_mute_is_announced_holds_the_alarms_and_at_its_end_tells_what_is_down(stage):
    lab = await stage.lab("healthy", wansleuth_alarm_traces_per_hour=0)
    webex = await serve(stage, webex_alert_room_id=webex_id("ROOM", "alerts"))

    def alerts():
        return [post.markdown for post in webex.posts if post.room_id == webex.room_id("alerts") and not post.parent_id]

    assert "24 hours at most" in (await stage.say("mute Lisbon for 2 days")).markdown
    assert "I muted" in (await stage.say("mute Lisbon for 2 hours")).markdown
    await until(alerts)
    assert "oncall@example.com" in alerts()[0] and "Lisbon" in alerts()[0]
    lab.apply(MPLS_DOWN)
    await until(lambda: any("site 100" in text for text in alerts()))
    assert not any("site 10 " in text for text in alerts()[1:])
    await stage.send(webex.say("unmute Lisbon", email="ana@example.com"))
    await until(lambda: any("alarm at site 10 " in text for text in alerts()))
    [ended] = [text for text in alerts() if "ended the mute" in text]
    assert "ana@example.com" in ended and "mpls" in ended


async def test_a_mute_that_a_model_proposes_waits_for_a_yes(stage):
    await stage.lab("healthy")
    await stage.model(Play([Call("mute", site="Lisbon", until="2 hours")]))
    await serve(stage)
    asked = await stage.say("we are swapping the router in Lisbon, keep quiet about it for 2 hours")
    assert "Shall I mute" in asked.markdown and "no site is muted" in (await stage.say("schedules")).markdown
    assert "I muted" in (await stage.say("yes", parent_id=asked.parent_id)).markdown


async def test_digests_that_were_missed_are_sent_late_and_once(stage):
    lab = await stage.lab("healthy")
    webex = await serve(stage)
    assert "every day at 08:00" in (await stage.say("digest 08:00")).markdown
    await stage.service.aclose()
    await make_due(stage, "digest", ago=3 * 86400)
    await serve(stage)
    quiet = await webex.wait_for(lambda post: post.parent_id is None)
    assert quiet.markdown.startswith("🟢") and "\n" not in quiet.markdown
    lab.maintenance()
    await digest_is_sent(stage)
    await make_due(stage, "digest")
    await webex.wait_for(lambda post: "could not read the network" in post.markdown)
    assert sum(post.parent_id is None for post in webex.posts) == 2


async def test_schedules_are_listed_with_commands_that_end_them(stage):
    await stage.lab("healthy", MPLS_DOWN)
    webex = await serve(stage)
    for language in (("notify Lisbon", "mute Munich for 1 hour", "digest 7:30", "schedules"), SPANISH):
        for text in language:
            await stage.send(question := webex.say(text))
            listed = await webex.wait_for(lambda post, id=question.id: post.parent_id == id)
        commands = listed.markdown.split('"')[1::2]
        assert len(commands) == 3
        for command in commands:
            await stage.say(command)
        await nothing_is_left(stage)


SPANISH = "avisa de Lisbon", "silencia Munich durante 1 hora", "resumen diario 7:30", "¿programaciones, por favor?"


@pytest.mark.parametrize("announced", [True, False])
async def test_schedules_end_when_the_bot_leaves_their_room(stage, announced):
    await stage.lab("healthy", MPLS_DOWN)
    webex = await serve(stage)
    for text in ("notify Lisbon", "mute Munich for 1 hour", "digest 08:00"):
        await stage.say(text)
    departure = webex.leave()
    await (stage.send(departure) if announced else make_due(stage, "digest"))
    await nothing_is_left(stage)


async def test_past_the_limit_nothing_is_set(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.toolkit.schedules._MOST_NOTIFICATIONS_IN_A_ROOM", 1)
    await stage.lab("healthy", MPLS_DOWN)
    await serve(stage)
    first = await stage.say("notify Lisbon")
    assert "I set nothing" in (await stage.say("notify Lisbon")).markdown
    assert "I will tell you" in (await stage.say("notify Lisbon", parent_id=first.parent_id)).markdown
    assert "I will tell you" in (await stage.say("notify Lisbon", room="other")).markdown


async def test_with_nothing_wrong_there_is_nothing_to_wait_for(stage):
    await stage.lab("healthy")
    await serve(stage)
    assert "nothing to wait for" in (await stage.say("notify Lisbon")).markdown
    await nothing_is_left(stage)


async def test_without_the_service_only_a_digest_can_be_had(stage):
    await stage.lab("incident", MPLS_DOWN)
    for text in ("notify Lisbon", "mute Lisbon for 2 hours", "unmute Lisbon", "digest 08:00", "schedules"):
        assert "wansleuth serve" in (await stage.ask(text))["reply"]
    digest = (await stage.ask("digest now"))["reply"]
    assert "mpls" in digest and "by alex" in digest


async def test_a_digest_tells_what_is_over_what_ran_full_and_which_certificate_ends(stage):
    outage = {"edge": "Lisbon_10-1", "color": "mpls", "minutes_ago": 300, "minutes": 40, "down": True}
    busy = {"edge": "Lisbon_10-1", "color": "biz-internet", "minutes_ago": 200, "minutes": 120, "load": 98}
    await stage.lab(
        "healthy",
        {"episodes": {"outage": outage, "busy": busy}, "routers": {"Munich_DC100-1": {"certificate_days": 9}}},
    )
    lines = (await stage.ask("digest now"))["reply"].splitlines()
    assert "nothing is down now" in lines[0]
    for label, text in (
        ("Earlier", "mpls"),
        ("Ran full", "biz-internet (98%)"),
        ("Certificates", "Munich_DC100-1 ends"),
    ):
        assert any(label in line and text in line for line in lines), lines


async def test_a_digest_tells_once_of_a_named_service_that_a_site_can_no_longer_reach(stage, tmp_path):
    (names := tmp_path / "names.csv").write_text("name,address,port,protocol\nSAP,172.16.100.11,3200,tcp")
    lab = await stage.lab("reference", ACL_OPENED, wansleuth_names_file=names)
    webex = await serve(stage)
    await stage.say("digest 08:00")

    async def next_digest():
        earlier = len(webex.posts)
        await make_due(stage, "digest")
        await digest_is_sent(stage)
        [digest] = webex.posts[earlier:]
        return digest.markdown

    assert "All quiet" in await next_digest()
    lab.apply(ACL_CLOSED)
    assert "**No longer reachable** SAP from Lisbon (Munich_DC100-1, ACL_Drop_172_16_10_0)" in await next_digest()
    assert "SAP" not in await next_digest()


async def test_a_digest_that_fails_says_so_and_comes_again(stage, monkeypatch):
    monkeypatch.setattr("wansleuth.service.schedules.timers.read_digest", lambda *_: 1 / 0)
    await stage.lab("healthy")
    webex = await serve(stage)
    await stage.say("digest 08:00")
    await make_due(stage, "digest")
    await webex.wait_for(lambda post: "could not finish" in post.markdown)
    await digest_is_sent(stage)


async def test_an_order_is_taken_whole_or_not_at_all(stage):
    await stage.lab("healthy", MPLS_DOWN)
    await serve(stage)
    for text in ("mute Lisbon at 22:00 for 2 hours", "mute Lisbon tomorrow for 2 hours", "mute Lisbon mpls for 1 hour"):
        assert "I muted nothing" in (await stage.say(text)).markdown
    for text in ("digest 08:00 CET", "digest 08:00 and 20:00"):
        assert "one digest a day" in (await stage.say(text)).markdown
    await nothing_is_left(stage)
    assert "every day at 20:00" in (await stage.say("digest at 8 pm")).markdown
    assert "replaces the earlier one: Every day at 20:00" in (await stage.say("digest 08:00")).markdown
    for length in ("for 1h30", "for 1h30m", "for 1 hour and 30 minutes", "for 90 minutes for CHG42"):
        await stage.say(f"mute Lisbon {length}")
        async with open_parts(stage.settings) as parts:
            [mute] = await parts.schedules.all("mute")
        assert round(mute.due_at - mute.created_at, -1) == 5400
    assert mute.reason == "CHG42"
    for text in ("status Lisbon", "status", "digest now"):
        assert "muted until" in (await stage.say(text)).markdown


async def test_many_waiting_notifications_cost_the_manager_no_more_calls_than_few(stage, monkeypatch):
    # The second count would otherwise be spared a read that the first made a moment ago.
    monkeypatch.setattr("wansleuth.investigation.records._STORED_SECONDS", 0)
    outage = {"color": "mpls", "down": True, "minutes_ago": 30}
    episodes = {str(number): outage | {"edge": spare_name(number)} for number in range(20)}
    lab = await stage.lab("healthy", {"spare_sites": 20, "spare_hub": "Munich_DC100-1", "episodes": episodes})
    services, calls = (await stage.open()).services, []
    for sites in (range(5), range(5, 20)):
        for number in sites:
            context = ToolContext(services, time.time(), asking=Asking(address=Address("room")))
            assert (await notify(context, site=str(FIRST_SPARE_SITE + number))).troubles
        notifier, before = Notifier(services, stage.parts.schedules, None, None), len(lab.calls)
        for _ in range(5 * ROUNDS_A_MINUTE):
            await notifier.look()
        calls.append(Counter(lab.calls[before:]))
    assert calls[0] == calls[1] != Counter()


async def test_a_mute_whose_reason_may_narrow_it_waits_for_a_yes(stage):
    await stage.lab("healthy")
    await serve(stage)
    for reason in ("the mpls circuit only", "Munich too"):
        asked = await stage.say(f"mute Lisbon for 2 hours for {reason}")
        assert "Shall I mute all the alarms" in asked.markdown
    await nothing_is_left(stage)
    assert "I muted all of Lisbon" in (await stage.say("yes", parent_id=asked.parent_id)).markdown


async def test_what_the_alert_room_refuses_of_a_mute_goes_to_the_thread_that_asked(stage):
    await stage.lab("healthy", MPLS_DOWN)
    webex = await serve(stage, webex_alert_room_id=webex_id("ROOM", "no such room"))
    await stage.send(question := webex.say("mute Lisbon for 2 hours"))
    await webex.wait_for(lambda post: "could not post this in the alert room" in post.markdown)
    await make_due(stage, "mute")
    ended = await webex.wait_for(lambda post: "is over" in post.markdown)
    assert ended.parent_id == question.id and "mpls" in ended.markdown


async def test_every_mute_can_be_ended_at_once(stage):
    await stage.lab("healthy")
    await serve(stage)
    assert "No site is muted" in (await stage.say("unmute all")).markdown
    for site in ("Lisbon", "Munich"):
        await stage.say(f"mute {site} for 1 hour")
    assert "the mute of Lisbon, Munich" in (await stage.say("unmute all")).markdown
    await nothing_is_left(stage)


async def test_stop_names_the_notification_that_it_ends_and_never_ends_several(stage):
    await stage.lab("healthy", MPLS_DOWN | {"routers": {"Munich_DC100-1": {"cpu": 97}}})
    await serve(stage)
    for text in ("notify Lisbon", "notify Munich"):
        await stage.say(text, direct=True)
    assert "still waiting on Lisbon, Munich" in (await stage.say("stop", direct=True)).markdown
    assert "not notify you about Munich" in (await stage.say("notify off Munich", direct=True)).markdown
    assert "not notify you about Lisbon" in (await stage.say("stop", direct=True)).markdown
    await nothing_is_left(stage)


@pytest.mark.parametrize(
    ("order", "call"),
    [("mute Lisbon for 1 hour", Call("unmute", site="Lisbon")), ("digest 08:00", Call("digest", at="off"))],
)
async def test_a_model_ends_no_order_without_a_yes(stage, order, call):
    await stage.lab("healthy")
    await stage.model(Play([call]))
    await serve(stage)
    await stage.say(order)
    asked = await stage.say("is that thing for Lisbon still set?")
    assert "Shall I end" in asked.markdown and "To end it" in (await stage.say("schedules")).markdown
    await stage.say("yes", parent_id=asked.parent_id)
    await nothing_is_left(stage)


async def test_a_reason_needs_no_word_before_it(stage):
    await stage.lab("healthy")
    await serve(stage)
    reasons = {
        "mute Lisbon for 20 mins, ticket INC0012345": "ticket INC0012345",
        "mute Lisbon 45m CHG0031": "CHG0031",
        "mute Lisbon for 1 hour because of BGP work": "BGP work",
        "silencia Lisbon durante 2 horas, que hay obras": "hay obras",
    }
    for text, reason in reasons.items():
        await stage.say(text)
        async with open_parts(stage.settings) as parts:
            assert [mute.reason for mute in await parts.schedules.all("mute")] == [reason]


async def test_a_mute_until_a_time_that_has_just_passed_waits_for_a_yes(stage):
    await stage.lab("healthy")
    await serve(stage)
    passed = time.strftime("%H:%M", time.gmtime(time.time() - 600))
    assert "Shall I mute" in (await stage.say(f"mute Lisbon until {passed}")).markdown
    assert "I muted" in (await stage.say("mute Lisbon for 24 hours")).markdown


async def test_a_site_that_was_cut_off_is_told_to_be_back_on_its_first_circuit(stage):
    lab = await stage.lab("healthy", {"links": MPLS_DOWN["links"] | ALL_DOWN["links"]})
    webex = await serve(stage)
    assert "is cut off" in (await stage.say("status Lisbon")).markdown.splitlines()[0]
    assert "**Earlier** Lisbon" not in (await stage.say("digest now")).markdown
    await stage.say("notify Lisbon")
    lab.apply(MPLS_UP)
    await webex.wait_for(lambda post: "is over, but the site has other trouble" in post.markdown)


async def test_an_outage_that_shows_in_the_health_list_is_awaited_without_asking_its_router_every_minute(stage):
    asked = {}
    lab = await stage.lab("healthy", MPLS_DOWN)
    services = (await stage.open()).services
    await notify(ToolContext(services, time.time(), asking=Asking(address=Address("room"))), site="Lisbon")
    for counted in (True, False):
        if not counted:
            lab.overrides["health/devices"] = rewriting(
                lab, lambda rows: [row | {"bfd_sessions": None} for row in rows]
            )
        notifier, before = Notifier(services, stage.parts.schedules, None, None), len(lab.calls)
        for _ in range(5 * ROUNDS_A_MINUTE):
            await notifier.look()
        asked[counted] = sum(path.endswith("device/interface") for _, path in lab.calls[before:])
    assert asked == {True: 1, False: 5}


async def test_a_digest_tells_what_goes_on_beside_other_trouble_at_its_site(stage, monkeypatch):
    """The status may miss what the history has, as when it sets an alarm aside."""
    real = Surveyor.history

    async def history(self, *arguments):
        found = await real(self, *arguments)
        [outage] = [one for one in found.problems if one.site == "10"]
        others = replace(outage, color="biz-internet", kind="loss", loss=7), replace(outage, kind="cpu", percent=99)
        return replace(found, problems=(*found.problems, *others))

    monkeypatch.setattr(Surveyor, "history", history)
    await stage.lab(
        "healthy", {"episodes": {"down": {"edge": "Lisbon_10-1", "color": "mpls", "minutes_ago": 90, "down": True}}}
    )
    earlier = [line for line in (await stage.ask("digest now"))["reply"].splitlines() if "Earlier" in line]
    assert len(earlier) == 2 and "7%" in earlier[0] and "99%" in earlier[1]


async def test_a_notification_that_a_model_would_end_waits_for_a_yes(stage):
    await stage.lab("healthy", MPLS_DOWN)
    await stage.model(Play([Call("notify", site="Lisbon", off=True)]))
    await serve(stage)
    await stage.say("notify Lisbon")
    asked = await stage.say("forget about the Lisbon ping, we have eyes on it")
    assert "Shall I stop waiting on Lisbon" in asked.markdown and "Lisbon" in (await stage.say("schedules")).markdown
    assert "I will not notify you" in (await stage.say("yes", parent_id=asked.parent_id)).markdown
    await nothing_is_left(stage)


async def test_a_model_is_not_told_of_a_mute_that_another_thread_has_ended(stage):
    await stage.lab("healthy")
    briefings = []

    def script(request):
        briefings.append(request.messages[-1]["content"])
        return Play([])(request)

    await stage.model(script)
    await serve(stage)
    thread = (await stage.say("mute Lisbon for 1 hour")).parent_id
    for text in ("schedules", "routers Munich"):
        await stage.say(text, parent_id=thread)
    await stage.say("unmute Lisbon")
    await stage.say("would I hear of it if Lisbon failed now?", parent_id=thread)
    assert max(briefing.count("Looked up at") for briefing in briefings) == 1


async def test_one_yes_runs_all_the_orders_that_were_shown(stage):
    await stage.lab("healthy")
    mutes = [Call("mute", site=site, until="2 hours") for site in ("Lisbon", "Munich")]
    await stage.model(Play([[*mutes, Call("digest", at="off")]]))
    await serve(stage)
    await stage.say("digest 08:00")
    asked = await stage.say("keep Lisbon and Munich quiet for 2 hours, and drop the daily report")
    assert all(part in asked.markdown for part in ("(Lisbon)", "(Munich)", "daily digest", "for all of them"))
    await stage.restart()
    await stage.say("yes", parent_id=asked.parent_id)
    listed = (await stage.say("schedules")).markdown
    assert listed.count("**Mute**") == 2 and "**Digest**" not in listed


async def test_an_order_that_waits_for_a_yes_is_shown_beside_a_question(stage):
    await stage.lab("healthy")
    await stage.model(Play([[Call("mute", site="Munich"), Call("mute", site="Lisbon", until="2 hours")]]))
    await serve(stage)
    asked = (await stage.say("keep Lisbon quiet for 2 hours, and Munich for a while")).markdown
    assert "Shall I mute" in asked and "For how long?" in asked


async def test_a_model_may_confirm_an_order_of_an_earlier_turn(stage):
    await stage.lab("healthy")
    reply = said("It is already set.")
    reply.read_back = Call("read_back", claims=[], removes_control=False, acts=True)
    await stage.model(Play(reviewer=[reply]))
    await serve(stage)
    thread = (await stage.say("digest 08:00")).parent_id
    assert "already set" in (await stage.say("so that is arranged?", parent_id=thread)).markdown
