"""From the Manager's logs to a timeline: outages, other alarms, flaps, reboots and changes. Each is told once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Circuit
from wansleuth.network.history import PERIOD, Drop, Reboot, Sample, Window
from wansleuth.network.overlay import Change
from wansleuth.status.cut_off import cutting_off, serves
from wansleuth.status.now import alarm_problem, strains
from wansleuth.status.open_alarms import OLD_AFTER
from wansleuth.status.problem import DOWN, OUTAGES, Kind, Problem
from wansleuth.status.routers import Routers

# The alarms of one outage come within seconds of each other, and a router is back this soon after a reboot.
_SAME_OUTAGE, _SAME_REBOOT = 180, 1200
_WIDTHS = {"site": 0, "node": 1, "tloc": 2}
_KINDS: dict[str, Kind] = {"site": "site_down", "node": "router_down", "tloc": "circuit_down"}
_NAME = re.compile(r"[\w-]+(?:\.[\w-]+)*")

Peers = Mapping[Circuit, set[str]]


def faults_in(alarms: Iterable[Alarm], window: Window) -> list[Alarm]:
    """The faults that held at some time in the window. `cleared_at` is their end, wherever the log tells it."""
    rows = {alarm.uuid: alarm for alarm in sorted(alarms, key=lambda alarm: not alarm.open) if not alarm.housekeeping}
    found: list[Alarm] = []
    pending: dict[str, list[int]] = defaultdict(list)
    for alarm in sorted(rows.values(), key=lambda alarm: alarm.at or 0):
        if alarm.recovery:
            for index in pending.pop(alarm.subject, []):
                found[index] = replace(found[index], cleared_at=alarm.at)
        else:
            # A fault that is raised again much later had ended, although the log does not say when.
            while (own := pending[alarm.subject]) and (alarm.at or 0) - (found[own[0]].at or 0) > OLD_AFTER:
                index = own.pop(0)
                found[index] = replace(found[index], cleared_at=found[index].at)
            # One that is marked as cleared, but not when, gets its end from its recovery.
            has_end = alarm.cleared_at not in (None, alarm.at)
            pending[alarm.subject] += [] if has_end else [len(found)]
            found.append(alarm if alarm.active or alarm.cleared_at else replace(alarm, cleared_at=alarm.at))
    return [alarm for alarm in found if window.overlaps(alarm.at, alarm.cleared_at) and "reboot" not in alarm.kind]


def peers_of(samples: Iterable[Sample]) -> Peers:
    found: dict[Circuit, set[str]] = defaultdict(set)
    for tunnel in (sample.tunnel for sample in samples if sample.tunnel.peer):
        found[tunnel.near].add(tunnel.peer)
        found[tunnel.edge, ""].add(tunnel.peer)
        found[tunnel.peer, ""].add(tunnel.edge)
    return dict(found)


def alarm_entries(faults: Sequence[Alarm], peers: Peers, routers: Routers, site: str | None) -> list[Problem]:
    """One outage raises alarms for each TLOC, node and site, of BFD and of control. The widest stands for them."""
    by_site: dict[str, list[Alarm]] = defaultdict(list)
    for alarm in faults:
        if edges := routers.concerned(alarm):
            by_site[routers.site_of(edges[0])].append(alarm)
    # By the time of their start, the circuits that lost the controllers, which no peer can cause.
    failed: dict[int, list[Circuit]] = defaultdict(list)
    for alarm in (alarm for alarm in faults if alarm.plane == "control"):
        failed[_slot(alarm)] += [(edge, alarm.color or "") for edge in routers.concerned(alarm)]
    found: list[Problem] = []
    cut_off: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    for own_site, alarms in by_site.items():
        entries = [_entry(alarm, routers) for alarm in alarms if not alarm.plane]
        for widest, *rest in _outages(alarm for alarm in alarms if alarm.plane):
            nearby = (circuit for step in (-1, 0, 1) for circuit in failed.get(_slot(widest) + step, ()))
            planes = {alarm.plane for alarm in (widest, *rest)}
            hubs = _failed_hubs(widest, nearby, peers, routers) if "bfd" in planes and "control" not in planes else []
            if not hubs:
                entries.append(_outage(widest, planes, routers))
            elif site is not None:
                entries.append(_outage_of_hubs(widest, hubs, routers))
            for hub in (hub for hub in hubs if widest.kind == "site" and serves(hub, own_site, routers)):
                cut_off[routers.site_of(hub), _slot(widest)][own_site] = None
        found += entries if site in (None, own_site) else []
    return [_with_cut_off(entry, cut_off, routers) for entry in found]


def _outage(alarm: Alarm, planes: set[str], routers: Routers) -> Problem:
    """A router that lost only its controllers may have gone on forwarding, so that stays an alarm."""
    entry, lost_control = _entry(alarm, routers), bool(alarm.color) and "control" in planes
    if "bfd" not in planes and not lost_control:
        return entry
    outage = replace(entry, kind=_KINDS[alarm.kind], side="circuit" if alarm.color else "router")
    return replace(outage, confidence="likely") if lost_control else outage


def _outage_of_hubs(alarm: Alarm, hubs: list[str], routers: Routers) -> Problem:
    sites = {routers.site_of(hub) for hub in hubs}
    entry = replace(
        _entry(alarm, routers),
        kind="tunnels_down",
        side="peer",
        confidence="likely",
        peers=tuple(routers[hub].name for hub in hubs[:2]),
        peer_count=len(hubs),
        peer_site=routers.label(sites.pop()) if len(sites) == 1 else "",
    )
    return cutting_off(entry, [entry.site or ""], routers) if alarm.kind == "site" else entry


def _with_cut_off(entry: Problem, cut_off: Mapping[tuple[str, int], dict[str, None]], routers: Routers) -> Problem:
    if entry.kind not in OUTAGES:
        return entry
    slot = int((entry.since or 0) // _SAME_OUTAGE)
    sites = [site for step in (-1, 0, 1) for site in cut_off.get((entry.site or "", slot + step), ())]
    return cutting_off(entry, list(dict.fromkeys(sites)), routers) if sites else entry


def _slot(alarm: Alarm) -> int:
    return int((alarm.at or 0) // _SAME_OUTAGE)


def _entry(alarm: Alarm, routers: Routers) -> Problem:
    return replace(alarm_problem(alarm, routers), until=alarm.cleared_at)


def _outages(alarms: Iterable[Alarm]) -> list[list[Alarm]]:
    groups: list[list[Alarm]] = []
    by_slot: dict[int, list[list[Alarm]]] = defaultdict(list)
    for alarm in sorted(alarms, key=lambda alarm: (_WIDTHS[alarm.kind], alarm.plane != "bfd")):
        nearby = (group for step in (-1, 0, 1) for group in by_slot[_slot(alarm) + step])
        if group := next((group for group in nearby if _covers(group[0], alarm)), None):
            group.append(alarm)
        else:
            groups.append([alarm])
            by_slot[_slot(alarm)].append(groups[-1])
    return groups


def _covers(wide: Alarm, alarm: Alarm) -> bool:
    ends = (one.cleared_at or float("inf") for one in (wide, alarm))
    outlasts = next(ends) + _SAME_OUTAGE < next(ends)
    return wide.system_ip in (None, alarm.system_ip) and wide.color in (None, alarm.color) and not outlasts


def _failed_hubs(alarm: Alarm, failed: Iterable[Circuit], peers: Peers, routers: Routers) -> list[str]:
    """The peers that took these tunnels down with them, if they were the only ones."""
    edge = routers.concerned(alarm)[0]
    others = sorted({other for other, color in failed if color in ("", alarm.color or color) and other != edge})
    if known := peers.get((edge, alarm.color or "")):
        return sorted(known) if known.issubset(others) else []
    own = routers[edge].sessions
    return [other for other in others if own and (routers[other].sessions or 0) > 2 * own]


def reboot_entries(
    events: Iterable[Reboot], alarms: Iterable[Alarm], edges: Sequence[str], window: Window, routers: Routers
) -> list[Problem]:
    """An event, an alarm and the uptime may each tell of the same reboot."""
    told = [Reboot(one.at, one.system_ip or "") for one in alarms if one.at and "reboot" in one.kind]
    told += [Reboot(at, edge) for edge in edges if (at := routers[edge].booted_at)]
    found: dict[str, list[Reboot]] = {edge: [] for edge in edges}
    for one in sorted([*events, *told], key=lambda one: one.at):
        if one.edge in found and window.overlaps(one.at, one.at):
            if found[one.edge] and one.at - found[one.edge][-1].at <= _SAME_REBOOT:
                found[one.edge][-1] = replace(found[one.edge][-1], reason=found[one.edge][-1].reason or one.reason)
            else:
                found[one.edge].append(one)
    return [
        routers.problem("reboot", one.edge, side="router", since=one.at, until=one.at, detail=one.reason)
        for reboots in found.values()
        for one in reboots
    ]


def strain_entries(faults: Iterable[Alarm], routers: Routers, site: str | None) -> list[Problem]:
    """The routers that are short of CPU or memory now, where no open alarm says so. When that began is not known."""
    alarmed = {(one.system_ip, one.kind.partition("-")[0]) for one in faults if not one.cleared_at}
    reached = (routers[edge] for edge in routers.edges(site) if routers[edge].reachable)
    return [one for device in reached for one in strains(routers, device) if (one.system_ip, one.kind) not in alarmed]


def flap_entries(
    drops: Iterable[Drop], told: Sequence[Problem], peers: Peers, routers: Routers, site: str | None
) -> Iterator[Problem]:
    """The drops that no outage in `told` accounts for, by circuit. Those to one peer of several are that peer's."""
    outages: dict[str | None, list[Problem]] = defaultdict(list)
    for one in (one for one in told if one.kind in (*DOWN, "reboot")):
        for edge in [one.system_ip] if one.system_ip and one.kind != "site_down" else routers.edges(one.site):
            outages[edge].append(one)
    by_circuit: dict[Circuit, list[Drop]] = defaultdict(list)
    for drop in drops:
        ends = (drop.tunnel.near, drop.tunnel.far)
        if not any(_holds(one, color, drop.at) for edge, color in ends for one in outages[edge]):
            by_circuit[drop.tunnel.near].append(drop)
    fars = {circuit: Counter(drop.tunnel.far for drop in own) for circuit, own in by_circuit.items()}
    for circuit, own in sorted(by_circuit.items()):
        counts, times = fars[circuit], [drop.at for drop in own]
        names = [peer for peer, _ in counts]
        one_site = len({routers.site_of(peer) for peer in names}) == 1
        if site is None and all((len(fars.get(far, ())), far) > (len(counts), circuit) for far in counts):
            continue
        if site in (None, routers.site_of(circuit[0])):
            theirs = one_site and bool(peers.get(circuit, set()) - set(names))
            side = "path" if one_site and site is None else "peer" if theirs else "circuit"
            values = {"side": side, "since": min(times), "until": max(times), "count": max(counts.values())}
            sure = "possible" if one_site else "likely"
            yield routers.problem("flaps", circuit[0], names, color=circuit[1] or None, confidence=sure, **values)


def _holds(outage: Problem, color: str, at: float) -> bool:
    return outage.color in (None, color) and Window(at, at).overlaps(outage.since, outage.until, PERIOD)


def change_entries(changes: Iterable[Change], routers: Routers, site: str | None) -> list[Problem]:
    """A site's are those to its routers, and those to no router in particular, such as a central policy's."""
    known, found = routers.inventory.edges, []
    names = {edge.name: edge.system_ip for edge in known.values()}
    for change in changes:
        named = (names[word] for word in _NAME.findall(change.message) if word in names)
        edges = [*([change.device] if change.device in known else []), *named]
        own = [edge for edge in edges if site in (None, routers.site_of(edge))]
        if own or not edges:
            entry = routers.problem("change", own[0]) if own else Problem("change")
            found.append(replace(entry, since=change.at, until=change.at, detail=change.message, user=change.user))
    return found


def without_repeats(episodes: Iterable[Problem], outages: Sequence[Problem]) -> list[Problem]:
    """An alarm times an outage better than the statistics do."""
    by_site: dict[str | None, list[Problem]] = defaultdict(list)
    for outage in (outage for outage in outages if outage.kind in (*DOWN, "reboot")):
        by_site[outage.site].append(outage)

    def told(one: Problem) -> bool:
        window = Window(one.since or 0, one.until or float("inf"))
        return one.kind in DOWN and any(
            outage.color in (None, one.color)
            and (outage.kind == "site_down" or outage.system_ip in (None, one.system_ip))
            and window.overlaps(outage.since, outage.until, PERIOD)
            for outage in by_site[one.site]
        )

    return [one for one in episodes if not told(one)]
