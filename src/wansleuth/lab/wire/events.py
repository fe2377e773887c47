"""The events that a fabric's past has left in the Manager."""

from collections.abc import Iterator
from math import inf

from wansleuth.lab.past import Past, Period
from wansleuth.lab.topology import Topology
from wansleuth.lab.wire.envelope import Json
from wansleuth.lab.wire.inventory import CONTROLLERS
from wansleuth.lab.wire.neighbors import rejections

PEERS_WITH_EVENTS = 50


def events(past: Past) -> list[Json]:
    """Newest first."""
    rows = [*(row for period in past.periods for row in _events_of(past, period)), *_births(past), *_port_flaps(past)]
    for moment, details in rejections(past):
        rows.append(_row("vbond", CONTROLLERS["vbond"], "vbond-reject-vedge-connection", moment, details))
    return sorted(rows, key=lambda row: -row["entry_time"])


def _births(past: Past) -> Iterator[Json]:
    """A session that is set up anew logs `down` first, and `up` a moment later."""
    topology = past.topology
    for number, name in enumerate(topology.scenario.edges):
        moment = past.began - (25 + number % 9 * 70) * 60
        for tunnel in past.at(moment).tunnels(name, topology.peers(name)[:1]):
            for at, state in ((moment, "down"), (moment + 0.03, "up")) if tunnel.up else ():
                yield _bfd_event(topology, name, tunnel.receiver, tunnel.color, at, state, "na")


def _port_flaps(past: Past) -> Iterator[Json]:
    for name, router in past.topology.scenario.routers.items():
        for port, count in router.port_flaps.items():
            for moment in (past.began - 300 * number for number in range(1, count + 1)):
                for at, state in ((moment, "down"), (moment + 4, "up")):
                    yield _event(
                        past.topology, name, "interface-state-change", at, {"if-name": port, "new-state": state}
                    )


def _bfd_event(topology: Topology, near: str, far: str, color: str, moment: float, state: str, reason: str) -> Json:
    details = dict.fromkeys(("local-color", "remote-color"), color)
    details |= {"remote-system-ip": str(topology.edges[far].system_ip), "new-state": state}
    return _event(topology, near, "bfd-state-change", moment, details | {"deleted": "false", "flap-reason": reason})


def _events_of(past: Past, period: Period) -> Iterator[Json]:
    topology, link, flaps = past.topology, period.link, period.episode.flaps
    changes = [] if link.up else [(period.start, "down"), (period.end, "up")]
    for number in range(flaps):
        moment = period.start + (min(period.end, past.began) - period.start) * number / flaps
        changes += [(moment, "down"), (moment + 8, "up")]
    if period.episode.reboot:
        yield _event(
            topology, link.sender, "system-reboot-issued", period.start, {"reboot-reason": "Initiated by user"}
        )
    if not changes:
        return
    peers = [link.receiver] if link.receiver else topology.peers(link.sender)[:PEERS_WITH_EVENTS]
    for tunnel in past.at(period.start).tunnels(link.sender, peers):
        for moment, state in changes if link.color in (None, tunnel.color) else ():
            for near, far in ((tunnel.sender, tunnel.receiver), (tunnel.receiver, tunnel.sender)):
                if moment < inf:
                    reason = "timeout" if state == "down" else "na"
                    yield _bfd_event(topology, near, far, tunnel.color, moment, state, reason)


def _event(topology: Topology, name: str, kind: str, moment: float, details: Json) -> Json:
    return _row(name, str(topology.edges[name].system_ip), kind, moment, details)


def _row(name: str, system_ip: str, kind: str, moment: float, details: Json) -> Json:
    return {
        "entry_time": int(moment * 1000),
        "eventname": kind,
        "component": "BFD" if kind.startswith("bfd") else "System",
        "severity_level": "major",
        "system_ip": system_ip,
        "host_name": name,
        "details": "; ".join(f"{key}={value}" for key, value in {"host-name": name, **details}.items()),
    }
