import asyncio

from pydantic import SecretStr

from tests.rig import correlated, until
from tests.stage import sample, tells_the_reference
from wansleuth.lab.webex_rooms import webex_id

LOGIN = ("manager", "an-alarm-password")


async def serving_alarms(stage, **settings):
    room = webex_id("ROOM", "alerts")
    webex = await stage.serve(
        webex_alert_room_id=room, vmanage_webhook_user=LOGIN[0], vmanage_webhook_pass=SecretStr(LOGIN[1]), **settings
    )
    webex.room_id("alerts")
    return webex


async def notify(stage, alarm, auth=LOGIN):
    return (await stage.http.post(f"{stage.address}/webhooks/vmanage", json=alarm, auth=auth)).status_code


def alarm(uuid, type="bfd-state-change", router="10.255.0.10", **rest):
    return {"uuid": uuid, "type": type, "message": f"{type} happened", "devices": [{"system-ip": router}], **rest}


async def test_200_alarms_for_one_site_are_one_short_thread(stage):
    lab = await stage.lab()
    webex = await serving_alarms(stage)
    kinds = ["bfd-state-change", "sla-change", "interface-state-change", "cpu-usage", "omp-state-change"]
    storm = [alarm(f"a{number}", kinds[number % 5], active=number % 7 != 6) for number in range(200)]
    for start in range(0, 200, 25):
        statuses = await asyncio.gather(*(notify(stage, one) for one in storm[start : start + 25] + storm[:1]))
        assert set(statuses) == {200}
    await webex.wait_for(lambda post: "172 raised, 28 cleared" in post.markdown, 90)
    impact = await webex.wait_for(lambda post: post.card)
    root, *rest = webex.posts
    assert root.parent_id is None and {post.parent_id for post in rest} == {root.id}
    assert len(webex.posts) <= 6 and [trace.stopped_by_request for trace in lab.traces] == [True]
    assert tells_the_reference(impact.markdown) and "tunnels up" in impact.markdown
    await stage.send(webex.say("why?", room="alerts", parent_id=root.id))
    await webex.wait_for(lambda post: post is not impact and "DROP_REPORT" in post.markdown)


async def test_alarms_need_the_right_credentials_and_are_off_unless_set_up(stage):
    await stage.lab()
    await stage.serve()
    assert await notify(stage, alarm("a")) == 404
    await stage.service.aclose()
    webex = await serving_alarms(stage)
    assert [await notify(stage, alarm("a"), auth) for auth in (None, ("manager", "wrong"), ("ñ", "ñ"))] == [401] * 3
    assert [await notify(stage, body) for body in ([], {"type": "x"})] == [400] * 2
    assert not webex.posts


async def test_the_recorded_alarms_are_handled(stage):
    branch = {"site": 6, "system_ip": "1.1.1.6", "lans": {"GigabitEthernet4": {"vpn": 10, "address": "10.6.0.1/24"}}}
    lab = await stage.lab("healthy", {"edges": {"BR2-CSR1000v": branch}}, wansleuth_capture_seconds=0.2)
    webex = await serving_alarms(stage)
    for name in ("raised", "cleared", "interface"):
        assert await notify(stage, sample(f"webhook-alarm-{name}")) == 200
    await until(lambda: len(webex.posts) == 4)
    raised, port = sorted(
        (post for post in webex.posts if not post.parent_id), key=lambda post: "site" in post.markdown
    )
    cleared, impact = (next(post for post in webex.posts if post.parent_id == root.id) for root in (raised, port))
    assert "vBond state changed" in raised.markdown and "Cleared" in cleared.markdown and cleared.parent_id == raised.id
    assert "site 6" in port.markdown and "GigabitEthernet4 down" in port.markdown and port.parent_id is None
    assert "no matching traffic" in impact.markdown and impact.parent_id == port.id
    assert [trace.body["source-site"] for trace in lab.traces] == ["6"]


async def test_alarm_traces_respect_approval_the_hourly_cap_and_the_last_slot(stage):
    lab = await stage.lab("healthy", {"spare_sites": 2}, wansleuth_capture_seconds=0.1)
    webex = await serving_alarms(stage, wansleuth_confirm_sites=("100",), wansleuth_alarm_traces_per_hour=1)
    lab.start_foreign_trace(10, 10)
    spare = alarm("c", router="unknown", values=[{"site-id": "10000", "vpn-id": "10"}])
    for number, one in enumerate([alarm("a", router="10.255.0.100"), alarm("b"), spare], 1):
        await notify(stage, one)
        await until(lambda number=number: len(webex.posts) == 2 * number)
    for post, reason in zip(
        webex.posts[1::2], ["a person's approval", "No trace slot", "spare the network"], strict=True
    ):
        assert reason in post.markdown
    assert len(lab.traces) == 1


async def test_a_real_bfd_alarm_gets_its_line_at_once_though_the_manager_hangs(stage):
    lab = await stage.lab()
    lab.hang()
    webex = await serving_alarms(stage)
    await notify(stage, correlated("BFD_TLOC_Down", 10, "mpls"))
    line = await webex.wait_for(lambda post: True, 10)
    assert "site 10" in line.markdown and "mpls" in line.markdown
    lab.recover()


async def test_an_outage_is_one_thread_with_checks_and_follow_ups(stage):
    lab = await stage.lab()
    webex = await serving_alarms(stage)
    await notify(stage, correlated("BFD_TLOC_Down", 10, "mpls"))
    await asyncio.gather(*(notify(stage, correlated("BFD_TLOC_Down", site, "mpls")) for site in range(200, 229)))
    root = await webex.wait_for(lambda post: "30 still down" in post.markdown)
    await webex.wait_for(lambda post: post.parent_id == root.id and tells_the_reference(post.markdown))
    assert "color mpls, at 30 of 30" in root.markdown and len(lab.traces) == 1
    await until(lambda: sum("one of them" in post.markdown for post in webex.posts) == 2)
    thread = {"room": "alerts", "parent_id": root.id}
    assert "DROP_REPORT" in (await stage.say("why?", **thread)).markdown
    assert "30 still down" in (await stage.say("write it up", **thread)).markdown


async def test_an_alarm_thread_knows_its_site_and_its_write_up_names_the_alarm(stage):
    lab = await stage.lab()
    webex = await serving_alarms(stage)
    await notify(stage, alarm("a", "cpu-usage"))
    root = await webex.wait_for(lambda post: "cpu-usage" in post.markdown)
    await notify(stage, alarm("b", "cpu-usage"))
    await webex.wait_for(lambda post: "2 raised" in post.markdown)
    thread = {"room": "alerts", "parent_id": root.id}
    assert "BFD sessions are up" in (await stage.say("check the tunnels", **thread)).markdown
    answer = (await stage.say("trace it", **thread)).markdown
    assert tells_the_reference(answer) and "cannot see" not in answer and len(lab.traces) == 1
    assert "cpu-usage happened" in (await stage.say("write it up", **thread)).markdown
