"""What the alert room is told, with the real store and a clock that is moved by hand."""

import json
import random

import pytest

from tests.rig import correlated
from tests.stage import SAMPLES, sample
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.service.alarms.check import LANE
from wansleuth.store.inbox import Item
from wansleuth.vmanage.alarms import read_alarm


def case(name):
    path = SAMPLES.parent / "cases" / f"alarm-{name}.json"
    if not path.exists():
        pytest.skip("the cases are not beside the checkout")
    return json.loads(path.read_text())["data"]


def tloc(way, site=42, color="gold", at=None):
    return correlated(f"BFD_TLOC_{way}", site, color, at)


@pytest.mark.parametrize("pauses", [(), (1, 3)], ids=["in one batch", "one by one"])
@pytest.mark.parametrize(
    ("name", "last_word", "checks"),
    [
        ("transport-down", "🚨 Major alarm at site 42 on shop-42: Transport has no tunnels left (gold)", 1),
        ("one-of-two-back", "silver", 1),
        ("down-again", "🚨 Major alarm at site 42", 1),
        ("late-clear", "✅ Cleared at site 42: Site has tunnels again", None),
    ],
)
async def test_a_thread_ends_on_the_true_state(room, pauses, name, last_word, checks):
    for row in case(name):
        await room.send(row, then=pauses and (*pauses, 3600 * (name == "late-clear")))
    await room.wait(1, 3)
    assert len(room.roots) == 1 and last_word in room.last_word() and checks in (None, len(room.checks))
    assert ("Cleared" in room.last_word()) == (name == "late-clear")


async def test_each_recorded_alarm_alone_is_told_as_it_is_and_bfd_faults_get_their_check(room):
    for row in sample("alarms-by-type")["data"]:
        alarm, posts, checks = read_alarm(row), len(room.posts), len(room.checks)
        await room.forget()
        await room.send(row | {"active": not alarm.recovery})
        marks = [post.text[0] for post in room.posts[posts:]]
        assert marks == ([] if alarm.housekeeping else ["✅" if alarm.recovery else "🚨"]), alarm.name
        assert len(room.checks) - checks == (alarm.name.startswith("BFD") and alarm.name.endswith("Down"))


async def test_a_recorded_flap_in_any_order_and_with_recoveries_missing_ends_on_the_true_state(room):
    rows = [row for row in sample("alarms-by-type")["data"] if row["site_id"] == "1"]
    downs = [row | {"active": True, "cleared_time": 0, "cleared_by": ""} for row in rows if row["cleared_by"]]
    for seed in range(12):
        dice = random.Random(seed)
        ups = [row for row in rows if not row["cleared_by"] and (seed % 2 or dice.random() < 0.7)]
        await room.forget()
        for row in dice.sample(downs + ups, len(downs + ups)):
            await room.send(row | {"uuid": f"{seed} {row['uuid']}"}, then=dice.choice([(), (1,), (1, 3)]))
        await room.wait(1, 3)
        assert room.last_word().startswith("✅" if len(ups) == len(downs) else "🚨")


async def test_control_that_is_back_does_not_clear_bfd(room):
    await room.send(tloc("Down"), correlated("Control_TLOC_Down", 42, "gold"))
    await room.send(correlated("Control_TLOC_Up", 42, "gold"))
    assert room.last_word().startswith("🚨 Still down at site 42: BFD sessions on gold")


async def test_a_link_that_keeps_flapping_is_never_shown_as_up_while_it_is_down_and_soon_costs_no_posts(room):
    for flap in range(60):
        await room.send(tloc("Down", at=room.now), then=(1,))
        assert room.last_word().startswith("🚨")
        await room.send(tloc("Up", at=room.now), then=(1, 10))
        assert flap > 15 or room.last_word().startswith("✅")
        assert flap > 5 or len(room.posts) <= 6
    await room.wait(300)
    assert room.last_word().startswith("✅") and len(room.roots) == 1 and len(room.posts) <= 12


async def test_a_check_that_lands_after_the_all_clear_is_not_the_last_word(room):
    await room.send(tloc("Down", at=1))
    await room.send(tloc("Up", at=2))
    [job] = room.checks
    await room.post("room", "I checked the site.", job.root)
    await room.inbox.store(LANE, Item("r", {"report": {"site": "42", "incident": job.incident, "posts": 1}}, room.now))
    await room.wait(1)
    assert room.last_word().startswith("✅")


async def test_a_fault_after_a_quiet_spell_has_a_new_thread_and_a_recovery_finds_the_old_one(room):
    await room.send(tloc("Down", at=1), then=(1, 700))
    await room.send(tloc("Down", color="lte", at=2))
    await room.send(tloc("Up", at=3))
    assert [room.last_word(root)[0] for root in room.roots] == ["✅", "🚨"]


async def test_a_recovery_finds_a_fault_that_came_while_the_routers_site_was_unknown(room):
    port = sample("webhook-alarm-interface")
    await room.send(port)
    room.inventory = Inventory([Edge("branch", "1.1.1.6", "6")])
    values = [port["values"][0] | {"new-state": "up"}]
    await room.send(port | {"uuid": "up", "active": False, "values": values, "entry_time": port["entry_time"] + 1})
    assert len(room.roots) == 1 and room.last_word().startswith("✅ Cleared at site 6")


async def test_what_webex_did_not_take_is_told_later_as_it_is_by_then(room):
    room.away = True
    await room.send(tloc("Down", at=1))
    await room.send(tloc("Up", at=2))
    room.away = False
    await room.wait(5)
    assert [post.text[0] for post in room.posts] == ["🚨", "✅"]


async def test_a_batch_that_a_crash_repeats_counts_once(room, monkeypatch):
    with monkeypatch.context() as crashing, pytest.raises(ZeroDivisionError):
        crashing.setattr(room.inbox, "done", lambda items: 1 / 0)
        await room.send(tloc("Down"), tloc("Down", color="lte"))
    await room.wait(1)
    assert "The first 2 notifications" in room.roots[0].text


async def test_an_outage_is_one_summary_that_says_what_is_shared_and_who_is_back(room):
    room.inventory = Inventory([Edge("hub-1", "10.255.0.100", "100")])
    await room.send(tloc("Down", 1, "mpls"))
    for start in range(2, 160, 40):
        await room.send(*(tloc("Down", site, "mpls") for site in range(start, min(start + 40, 160))), then=(1,))
    await room.send(correlated("Control_Vsmart_Down", 900) | {"type": "node_down"}, tloc("Down", 500, "lte"))
    early, summary, lone = room.roots
    assert "part of a wider outage" in room.last_word(early) and "site 500" in lone.text
    for part in ("159 still down, 0 back", "color mpls, at 159 of 159", "hub site 100 (hub-1)", "edge-900 is down"):
        assert part in summary.text
    assert sum(job.root == summary.id for job in room.checks) == 2

    await room.send(*(tloc("Up", site, "mpls", room.now) for site in range(1, 159)))
    assert "1 still down, 158 back" in summary.text and "**Still down** 159 (edge-159)" in summary.text
    await room.send(tloc("Up", 159, "mpls", room.now), correlated("Control_Vsmart_Up", 900) | {"type": "node_up"})
    assert "all 159 sites are back" in summary.text and room.last_word(summary).startswith("✅")
    assert len(room.posts) == 5

    await room.send(tloc("Down", 7, "mpls", room.now + 1))
    assert "site 7" in room.roots[3].text


async def test_a_summary_stays_true_when_its_edits_are_used_up(room):
    await room.send(*(tloc("Down", site, at=1) for site in range(30)))
    for site in range(29):
        await room.send(tloc("Up", site, at=2))
        live = next(post for post in reversed(room.posts) if "still down" in post.text)
        assert f"{29 - site} still down" in live.text
    assert len(room.posts) == 3 and sum("still down" in post.text for post in room.posts) == 1


async def test_sites_that_alarm_far_apart_keep_their_own_threads(room):
    for site in range(8):
        await room.send(tloc("Down", site), then=(1, 60))
    assert len(room.roots) == 8
