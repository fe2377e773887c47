"""The fabric as a whole: its controllers, and what many sites have in common."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from wansleuth.network.alarm import Alarm
from wansleuth.status.now import alarm_problem
from wansleuth.status.problem import MOST_NAMES, Problem
from wansleuth.status.routers import Routers

_MANY_SITES = 3
_TOGETHER_SECONDS = 900


def controller_problems(routers: Routers, alarms: Iterable[Alarm]) -> Iterator[Problem]:
    """A controller that is down is trouble. One that is short of memory or disk leaves the sites sound.

    So does the alarm of a device that has been removed, which nothing will ever clear.
    """
    listed = any(device.controller for device in routers.health.values())
    lost = {edge for edge, device in routers.health.items() if device.controller and not device.reachable}
    for system_ip in sorted(lost):
        yield Problem("controller_down", device=routers[system_ip].name, system_ip=system_ip)
    for alarm in alarms:
        if not routers.concerned(alarm) and alarm.system_ip not in lost:
            unlisted = listed and bool(alarm.system_ip) and alarm.system_ip not in routers.health
            harmless = unlisted or alarm.kind.endswith("-usage")
            yield replace(alarm_problem(alarm, routers), elsewhere=harmless, unlisted=unlisted)


def grouped(problems: Iterable[Problem]) -> list[Problem]:
    """The same problem at many sites, begun and ended at about the same time, as one."""
    alike: dict[tuple[object, ...], list[Problem]] = defaultdict(list)
    found = []
    for one in problems:
        if one.site and one.trouble and one.side != "path":
            goes_on = one.until is None or one.later
            alike[one.kind, one.color, one.carrier, one.alarm, one.side == "own_load", goes_on].append(one)
        else:
            found.append(one)
    begun = (group for same in alike.values() for group in _together(same, lambda one: one.since or 0))
    for group in (group for same in begun for group in _together(same, lambda one: one.until or 0)):
        found += [_shared(group)] if len({one.site for one in group}) >= _MANY_SITES else group
    return found


def _together(problems: Sequence[Problem], time_of: Callable[[Problem], float]) -> Iterator[list[Problem]]:
    group: list[Problem] = []
    for one in sorted(problems, key=time_of):
        if group and time_of(one) - time_of(group[-1]) > _TOGETHER_SECONDS:
            yield group
            group = []
        group.append(one)
    yield group


def _shared(group: list[Problem]) -> Problem:
    """The figures are those of the worst."""
    names = {one.site: one.site_name or one.site or "" for one in group}
    ends = [one.until for one in group]
    worst = max(group, key=lambda one: (one.loss or 0, one.latency_ms or 0, one.percent or 0))
    carriers = worst.color and worst.side and worst.side != "own_load"
    ids = [one.circuit_id for one in group if one.circuit_id]
    widest = max(group, key=lambda one: (one.cut_off, one.dependants))
    cut_off = tuple(dict.fromkeys(site for one in (widest, *group) for site in one.cut_off_sites))
    return replace(
        worst,
        site=None,
        device=None,
        system_ip=None,
        interface=None,
        site_name="",
        peers=(),
        peer_count=0,
        side="carrier" if carriers else None,
        confidence="likely" if carriers else None,
        since=min(group, key=lambda one: one.since or 0).since,
        until=None if None in ends else max(filter(None, ends)),
        sites=tuple(names.values())[:MOST_NAMES],
        site_count=len(names),
        circuit_id=", ".join(ids[:MOST_NAMES]) + (", …" if len(ids) > MOST_NAMES else ""),
        dependants=widest.dependants,
        dependant_sites=widest.dependant_sites,
        cut_off=max(widest.cut_off, len(cut_off)),
        cut_off_sites=cut_off[:MOST_NAMES],
    )
