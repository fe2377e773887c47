"""A thread ends on the true state, though webhooks are lost, clocks step and alarms come by the thousand."""

import random

import pytest

from tests.rig import correlated
from tests.service.fabric_alarms import Fabric, run_at_random
from wansleuth.service.alarms.check import LANE
from wansleuth.service.alarms.grouping import Overview
from wansleuth.service.alarms.outage import Label
from wansleuth.service.alarms.site import Site
from wansleuth.service.alarms.timeline import Arrival
from wansleuth.service.alarms.usual_rate import UsualRate
from wansleuth.store.inbox import Item
from wansleuth.vmanage.alarms import read_alarm
from wansleuth.webex.errors import WebexError


# In each of these but the first, webhooks are lost or overtaken just as the clock steps.
@pytest.mark.parametrize("seed", [0, 94, 109, 113, 185])
async def test_random_flaps_with_lost_webhooks_and_clock_steps_end_on_the_true_state(room, seed):
    fabric = await run_at_random(room, random.Random(seed), 30)
    assert room.roots and fabric.untrue_sites() == []


@pytest.mark.parametrize("pause", [3, 100])
@pytest.mark.parametrize("before_the_step", [1, 2, 3])
async def test_webhooks_alone_tell_the_truth_when_the_clock_steps_back(room, before_the_step, pause):
    fabric = Fabric(room)
    for number in range(before_the_step + 3):
        fabric.lead = -3600 if number >= before_the_step else 0
        await room.send(fabric.flip(1, "gold"), then=(1, pause))
        assert fabric.untrue_sites() == []


async def test_a_hub_forgets_none_of_a_thousand_open_alarms(room):
    def port(number, state):
        values = {"site-id": "100", "system-ip": "10.0.0.1", "if-name": f"Gi1.{number}", "new-state": state}
        return {"uuid": f"{state}{number}", "type": "interface-state-change", "values": [values]}

    await room.send(*(port(number, "down") for number in range(1000)))
    await room.send(*(port(number, "up") for number in range(1, 1000)))
    assert room.last_word().startswith("🚨 Still down at site 100: Gi1.0 ")
    await room.send(port(0, "up"))
    assert room.last_word().startswith("✅")


async def test_a_first_start_tells_nothing_old_and_the_list_alone_tells_what_is_new(room):
    fabric = Fabric(room)
    fabric.flip(1, "gold")
    fabric.flip(2, "gold")
    await room.wait(5)
    await room.catch_up.run()
    await room.wait(60)
    fabric.flip(1, "gold")
    fabric.flip(3, "gold")
    room.rows.append(correlated("BFD_TLOC_Down", 4, "gold", room.now) | {"severity": "Minor"})
    for _ in range(2):
        await room.catch_up.run()
        await room.wait(1, 60)
    assert len(room.posts) == 1 and "site 3" in room.last_word()
    fabric.flip(3, "gold", closes_row=False)
    await room.catch_up.run()
    await room.wait(1, 3)
    assert len(room.posts) == 2 and room.last_word().startswith("✅")


async def test_what_a_night_without_the_service_missed_is_made_good_and_is_no_outage(room):
    fabric = Fabric(room)
    await room.catch_up.run()
    await room.send(fabric.flip(1, "gold"))
    for site in (1, 2, 2, 3, 4, 5, 6, 7, 8):
        room.clock.now += 1800
        fabric.flip(site, "gold")
    await room.catch_up.run()
    await room.wait(1, 3)
    assert fabric.untrue_sites() == [] and len(room.roots) == 7
    assert "This began at" in room.roots[1].text and "site 3" in room.roots[1].text


async def test_an_all_clear_that_may_have_arrived_is_put_right_when_the_fault_is_back(room):
    fabric, post = Fabric(room), room.post

    async def stored_but_unanswered(*message):
        await post(*message)
        raise WebexError("no answer", 504, temporary=True, may_have_acted=True)

    await room.send(fabric.flip(1, "gold"))
    room.post = stored_but_unanswered
    await room.send(fabric.flip(1, "gold"))
    room.post = post
    [unconfirmed] = await room.sent.unconfirmed()
    await room.sent.confirm(unconfirmed.key, room.posts[-1].id)
    await room.send(fabric.flip(1, "gold"), then=(1, 10))
    assert len(room.posts) == 2 and fabric.untrue_sites() == []


def outages_of(fabric_sites, beginnings):
    """`beginnings` has a time and a site for each alarm."""
    overview, sites, outages = Overview(usual=UsualRate(fabric_sites)), {}, {}
    for at, number in beginnings:
        key, arrival = str(number), Arrival(read_alarm(correlated("BFD_TLOC_Down", number, "mpls", at)))
        sites[key] = Site()
        overview.lone[key] = sites[key].add(arrival, f"{key} {at}", at, ()).id, at
        overview.group(sites, outages, Label, at)
    return [[site for site in sites.values() if site.incidents[0].outage == id] for id in outages]


def flaps(sites, since, seconds, a_day=1):
    dice, count = random.Random(since), round(a_day * sites * seconds / 86400)
    return sorted((since + dice.uniform(0, seconds), dice.randrange(sites)) for _ in range(count))


@pytest.mark.parametrize("sites", [200, 2000, 10_000])
def test_a_day_of_random_flaps_is_no_outage(sites):
    assert outages_of(sites, flaps(sites, 1e9, 86400)) == []


def test_an_outage_among_random_flaps_is_one_and_stops_taking_in_sites():
    burst = [(1e9 + 3600 + number / 20, 20_000 + number) for number in range(1000)]
    [members] = outages_of(10_000, sorted(flaps(10_000, 1e9, 3 * 3600) + burst))
    assert 1000 <= len(members) < 1080


def test_a_fabric_that_flaps_far_more_than_guessed_soon_counts_as_usual():
    outages = outages_of(2000, flaps(2000, 1e9, 12 * 3600, a_day=8))
    assert all(site.incidents[0].began_at < 1e9 + 2 * 3600 for members in outages for site in members)


def test_on_a_quiet_fabric_few_sites_are_an_outage():
    quiet = [(1e9 + hour * 3600, hour) for hour in range(24)]
    assert len(outages_of(2000, quiet + [(1e9 + 90_000 + site, site) for site in range(100, 110)])) == 1


async def test_a_mute_holds_back_threads_and_outages_and_only_what_is_still_down_is_told_after_it(room):
    fabric, room.muted = Fabric(room), dict.fromkeys(map(str, range(1, 8)))
    await room.send(*(fabric.flip(site, "gold") for site in range(1, 8)), fabric.flip(1, "silver"))
    await room.send(*(fabric.flip(site, "gold") for site in range(1, 8)))
    assert room.posts == room.checks == []
    await room.inbox.store_all(LANE, [Item(site, {"unmuted": site}, room.now) for site in room.muted])
    room.muted = {}
    await room.wait(1, 3)
    assert len(room.posts) == 1 and fabric.untrue_sites() == []


@pytest.mark.parametrize("flips_before", [1, 2], ids=["a thread that is open", "a thread that is clear"])
async def test_a_fault_that_came_and_went_unheard_is_named_in_the_sites_thread(room, flips_before):
    fabric = Fabric(room)
    await room.catch_up.run()
    for _ in range(flips_before):
        await room.send(fabric.flip(1, "gold"))
    for _ in range(2):
        fabric.flip(1, "lte")
        room.clock.now += 10
    await room.catch_up.run()
    await room.wait(1, 3, 3)
    assert sum("which is over: BFD sessions on lte" in post.text for post in room.posts) == 1
    assert len(room.roots) == 1 and fabric.untrue_sites() == []
