"""Which flows were asked about, and which of them are worth opening."""

from collections.abc import Hashable, Iterable
from itertools import chain, islice, zip_longest

from wansleuth.diagnosis import fate
from wansleuth.diagnosis.rules.far_end import refused
from wansleuth.network.evidence import Evidence
from wansleuth.network.flow import Flow
from wansleuth.network.packet import Snapshot

_MOST_SUSPECTS = 12
# Good flows are opened too: under fallback, a missed SLA shows nowhere else.
_MOST_GOOD = 4


def asked_about(flow: Flow, evidence: Evidence) -> bool:
    scope, inventory = evidence.scope, evidence.inventory
    if fate.traceroute(flow) or (scope and not scope.covers(flow)):
        return False
    if scope is None or scope.toward is None or scope.destination:
        return True
    if ports := inventory.connected(flow.destination, flow.vpn):
        return scope.toward in {inventory.site_of(port.system_ip) for port in ports}
    # A flow that never arrived anywhere may have been bound for that site.
    last = fate.last_edge(flow)
    return last is None or inventory.site_of(last.system_ip) in (scope.toward, None)


def sample(evidence: Evidence) -> list[Flow]:
    """One flow of each group of like flows. Each kind of trouble gets its turn before any gets a second."""
    asked = [flow for flow in evidence.flows if flow.id >= 0 and asked_about(flow, evidence)]
    suspects = [flow for flow in asked if _suspect(flow)]
    good = [flow for flow in asked if not _suspect(flow)]
    return [*islice(_in_turn(suspects), _MOST_SUSPECTS), *islice(_in_turn(good), _MOST_GOOD)]


class Lender:
    """Lends the packet detail of an opened flow to the flows that are like it."""

    def __init__(self, evidence: Evidence) -> None:
        self._details = evidence.details
        opened = [flow for flow in evidence.flows if flow.key in self._details]
        self._by_group = {_group(flow): self._details[flow.key] for flow in opened}
        # Where counters name a drop, the same drop has the same story, whatever the destination.
        self._by_trouble = {_trouble(flow): self._details[flow.key] for flow in opened if _causes(flow)}

    def snapshots(self, flow: Flow) -> tuple[Snapshot, ...]:
        if flow.key in self._details or not self._details:
            return self._details.get(flow.key, ())
        return self._by_group.get(_group(flow)) or self._by_trouble.get(_trouble(flow), ())


def _suspect(flow: Flow) -> bool:
    flagged = any(map(flow.flagged, ("sla_violated", "sla_violated_bfd", "urlf_blocking", "path_changed")))
    dropped = any((end.drop_rate or 0) >= 5 for hop in flow.upstream + flow.downstream for end in hop.ends)
    return flagged or dropped or refused(flow) or not fate.worked(flow)


def _in_turn(flows: list[Flow]) -> Iterable[Flow]:
    troubles: dict[Hashable, dict[Hashable, Flow]] = {}
    for flow in flows:
        troubles.setdefault(_trouble(flow), {}).setdefault(_group(flow), flow)
    return filter(None, chain.from_iterable(zip_longest(*(groups.values() for groups in troubles.values()))))


def _causes(flow: Flow) -> frozenset[tuple[str, str]]:
    ends = (end for hop in flow.upstream + flow.downstream for end in hop.ends)
    return frozenset((end.system_ip, drop.cause) for end in ends for drop in end.drops)


def _trouble(flow: Flow) -> Hashable:
    path = tuple((end.system_ip, end.color) for hop in flow.upstream + flow.downstream for end in hop.ends)
    return path, _causes(flow), fate.worked(flow), flow.policies


def _group(flow: Flow) -> Hashable:
    # The source counts for a failing flow: an ACL may drop one client and let its neighbor through.
    source = None if fate.worked(flow) else flow.source
    return _trouble(flow), source, flow.destination, flow.protocol, flow.port
