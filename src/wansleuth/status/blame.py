"""Which end of a bad tunnel is at fault.

A circuit that is bad to nearly all its peers is at fault, unless each of them has a better claim: it has failed by
its own evidence, or it is bad to more sites. So a hub's circuit takes the blame from the spokes that know only it,
and a branch's leaves its peers alone.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Circuit, Tunnel
from wansleuth.status.routers import Routers

_NEARLY_ALL = 0.75


@dataclass
class Evidence:
    """What is known of circuits apart from their tunnels. An empty color stands for all of a router's.

    A `failed` circuit has lost the controllers too, which no peer can cause. A `silent` one has no tunnel left.
    """

    failed: set[Circuit] = field(default_factory=set)
    silent: set[Circuit] = field(default_factory=set)

    @classmethod
    def of(cls, alarms: Iterable[Alarm], routers: Routers) -> "Evidence":
        found = cls()
        for alarm in (alarm for alarm in alarms if alarm.plane in ("bfd", "control")):
            circuits = {(edge, alarm.color or "") for edge in routers.concerned(alarm)}
            (found.silent if alarm.plane == "bfd" else found.failed).update(circuits)
        return found

    def has_failed(self, circuit: Circuit) -> bool:
        return circuit in self.failed or (circuit[0], "") in self.failed

    def is_silent(self, circuit: Circuit) -> bool:
        return circuit in self.silent or (circuit[0], "") in self.silent


@dataclass
class Blame:
    """`bad` has each circuit's bad tunnels by their far end. The `whole` ones are bad to nearly all their peers."""

    bad: dict[Circuit, dict[Circuit, Tunnel]]
    whole: set[Circuit]
    culprits: set[Circuit]
    reporting: set[str]
    peers: dict[Circuit, set[Circuit]]

    def tied(self, circuit: Circuit) -> bool:
        """Whether its only peers are as guilty as it is, and have no other peers themselves."""
        return all(far in self.culprits and len(self.bad[far]) == 1 for far in self.bad[circuit])


def blame(tunnels: Iterable[Tunnel], is_bad: Callable[[Tunnel], bool], evidence: Evidence, routers: Routers) -> Blame:
    """A tunnel is bad if either of its ends says so."""
    ends: dict[Circuit, set[Circuit]] = defaultdict(set)
    bad: dict[Circuit, dict[Circuit, Tunnel]] = defaultdict(dict)
    reporting = set()
    for tunnel in tunnels:
        reporting.add(tunnel.edge)
        for near, far in ((tunnel.near, tunnel.far), (tunnel.far, tunnel.near))[: 2 if tunnel.peer else 1]:
            ends[near].add(far)
            if is_bad(tunnel) and (near == tunnel.near or far not in bad[near]):
                bad[near][far] = tunnel
    reach = {circuit: len({routers.site_of(far[0]) for far in fars}) for circuit, fars in bad.items()}

    def is_whole(circuit: Circuit) -> bool:
        seen = circuit[0] in reporting or reach[circuit] > 1 or evidence.is_silent(circuit)
        share = len(bad[circuit]) / len(ends[circuit])
        return share >= _NEARLY_ALL and (seen or evidence.has_failed(circuit))

    claims = {circuit: (evidence.has_failed(circuit), reach[circuit]) for circuit in bad if is_whole(circuit)}
    culprits = {
        circuit
        for circuit, claim in claims.items()
        if claim[0] or any(claims.get(far, (False, 0)) <= claim for far in bad[circuit])
    }
    _spare_unseen_spokes(bad, culprits, evidence, routers)
    return Blame(dict(bad), set(claims), culprits, reporting, dict(ends))


def _spare_unseen_spokes(
    bad: dict[Circuit, dict[Circuit, Tunnel]], culprits: set[Circuit], evidence: Evidence, routers: Routers
) -> None:
    """Where a circuit's peers are not known, a hub shows by having many times as many sessions."""
    hubs: dict[str, Circuit] = {}
    dead = (circuit for circuit in evidence.failed if not circuit[1])
    for circuit in sorted([*culprits, *dead], key=lambda circuit: (routers[circuit[0]].sessions or 0, circuit)):
        hubs[circuit[1]] = circuit
    for circuit in [circuit for circuit in culprits if not evidence.has_failed(circuit)]:
        own, unseen = routers[circuit[0]].sessions, ("", circuit[1])
        hub = max(filter(None, map(hubs.get, (circuit[1], ""))), key=lambda hub: routers[hub[0]].sessions or 0)
        if own and unseen in bad[circuit] and (routers[hub[0]].sessions or 0) > 2 * own:
            culprits.remove(circuit)
            far, tunnel = (hub[0], circuit[1]), bad[circuit].pop(unseen)
            bad[circuit][far] = bad[far][circuit] = tunnel
            culprits.add(far)
