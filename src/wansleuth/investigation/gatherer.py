"""Reads a trace, then whatever else would sharpen its diagnosis. A failed read becomes a gap."""

import asyncio
import time
from collections.abc import Coroutine, Iterator
from dataclasses import replace
from typing import TypeVar

from wansleuth.diagnosis.diagnose import diagnose
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.diagnosis.sampling import sample
from wansleuth.network.evidence import Evidence, Gap, Missing
from wansleuth.network.flow import Flow, merged
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.network.overlay import Change
from wansleuth.network.policy import is_shortened
from wansleuth.network.trace import Scope, Trace
from wansleuth.vmanage import policies
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError

T = TypeVar("T")
Read = tuple[Missing, str]

_OPTIONAL_SECONDS = 20
# For one whole trace, however often it is read.
_MOST_DETAILS = 64
_MOST_LOOKUPS = 16
_MANY_FLOWS = 200
_RECENT_SECONDS = 1800


class Gatherer:
    """Serves one trace. What it has read about a finished flow or a router, it does not read again.

    A `past` trace ran before now, so the network may have been changed since.
    """

    def __init__(
        self, manager: Manager, trace: Trace, scope: Scope | None, inventory: Inventory, *, past: bool = False
    ) -> None:
        self._manager, self.trace, self._past = manager, trace, past
        self._later: list[Change] = []
        self._blamed: set[str] = set()
        self.evidence = Evidence((), trace, scope, inventory=inventory)
        self._finished: list[Flow] | None = None
        self._count: int | None = None
        self._gaps: dict[Read, Gap] = {}
        self._unsupported: set[Read] = set()
        self._looked_up: set[Read] = set()
        self._flows_read, self._details_read, self._settled = 0, 0, False

    async def has_news(self) -> bool:
        """Whether more flows have finished: the cheapest question there is."""
        count = await self._optional(("flows", "count"), self._manager.flow_count(self.trace), gap=False)
        self._count = self._count if count is None else count
        return bool(count) and count != len(self._finished or ())

    async def diagnosis(self, *gaps: Gap, final: bool = False) -> Diagnosis:
        """Raises only if the finished flows have never been read."""
        await self._read_flows(final)
        await self._open_flows()
        if final and self.evidence.flows:
            events = await self._optional(("readout", ""), self._manager.events(self.trace))
            self.evidence = replace(self.evidence, events=events or frozenset())
        while True:
            known = (*gaps, *self._trace_gaps(), *self._gaps.values())
            evidence = self.evidence = replace(self.evidence, trace=self.trace, read_at=time.time(), gaps=known)
            many = len(evidence.flows) > _MANY_FLOWS
            diagnosis = await asyncio.to_thread(diagnose, evidence) if many else diagnose(evidence)
            wanted = [read for read in dict.fromkeys(self._reads_for(diagnosis, final)) if read not in self._looked_up]
            wanted = wanted[: max(0, _MOST_LOOKUPS - len(self._looked_up))]
            if not wanted:
                self._settled = diagnosis.settled
                return diagnosis
            self._looked_up.update(wanted)
            self._blamed = {finding.policy for finding in diagnosis.findings if finding.policy}
            await asyncio.gather(*map(self._look_up, wanted))

    def _reads_for(self, diagnosis: Diagnosis, final: bool) -> Iterator[Read]:
        yield from _wanted(diagnosis, final)
        if self._past and self.evidence.policies:
            # A config that was changed after the trace may tell of another rule than the one that dropped.
            yield "changes", ""

    async def _read_flows(self, final: bool) -> None:
        # Active flows first: one that ends between the two reads is then in the second.
        active = await self._optional(("active_flows", ""), self._manager.active_flows(self.trace))
        # A flow may be reported again with more in it, which matters unless a fault is proven already.
        if (final and not self._settled) or self._count is None or self._count != len(self._finished or ()):
            try:
                self._finished = await self._manager.flows(self.trace)
                self._gaps.pop(("flows", ""), None)
            except ManagerError as error:
                if self._finished is None:
                    raise
                self._gaps["flows", ""] = Gap("flows", reason=str(error))
        # A stopped trace may list its live calls nowhere, so those seen earlier are kept.
        earlier = [flow for flow in self.evidence.flows if not flow.finished]
        flows = merged(self._finished or [], list(merged(active or [], earlier)))
        self._flows_read = len(flows)
        ours = (flow for flow in flows if not (flow.finished and flow.started and flow.started < self.trace.since))
        self.evidence = replace(self.evidence, flows=tuple(ours))

    async def _open_flows(self) -> None:
        unopened = [
            flow for flow in sample(self.evidence) if flow.key not in self.evidence.details or not flow.finished
        ]
        unopened = unopened[: _MOST_DETAILS - self._details_read]
        # The first goes alone, to find out whether this release has packet detail at all.
        for batch in (unopened[:1], unopened[1:]):
            if ("packet_detail", "") not in self._unsupported:
                self._details_read += len(batch)
                await asyncio.gather(*map(self._open, batch))

    async def _open(self, flow: Flow) -> None:
        read: Read = "packet_detail", ""
        snapshots = await self._optional(read, self._manager.detail(self.trace, flow))
        if snapshots:
            self.evidence.details[flow.key] = snapshots
        elif snapshots is not None:
            self._gaps[read] = Gap("packet_detail")
        if self.evidence.details:
            self._unsupported.discard(read)

    async def _look_up(self, read: Read) -> None:
        what, router = read
        manager, evidence = self._manager, self.evidence
        if what == "config":
            edge = evidence.inventory.edge(router) or Edge(router, router, "")
            if (policy := await self._optional(read, policies.edge_policy(manager, edge))) is not None:
                evidence.policies[router] = policy
        elif what == "bfd":
            # No session at all is evidence too, so a read that failed must leave no entry.
            if (sessions := await self._optional(read, manager.bfd(router))) is not None:
                evidence.bfd[router] = sessions
        elif what == "routes":
            evidence.routes[router] = await self._optional(read, manager.omp_routes(router)) or ()
        elif what == "quality":
            evidence.quality[router] = await self._optional(read, manager.quality(router)) or ()
        elif what == "definitions":
            names = {policy.name for flow in evidence.flows for policy in flow.policies} | self._blamed
            definitions = await self._optional(read, policies.definitions(manager, names)) if names else ()
            self.evidence = replace(self.evidence, definitions=definitions or ())
        else:
            changes = await self._optional(read, manager.changes()) or ()
            self._later = [change for change in changes if change.at * 1000 > self.trace.entry_time]

    async def _optional(self, read: Read, call: Coroutine[None, None, T], *, gap: bool = True) -> T | None:
        if read in self._unsupported:
            call.close()
            return None
        try:
            async with asyncio.timeout(_OPTIONAL_SECONDS):
                result = await call
        except (ManagerError, TimeoutError) as error:
            if isinstance(error, ManagerError) and error.unsupported and not error.temporary:
                self._unsupported.add(read)
            if gap:
                subject = self.evidence.inventory.name_of(read[1])
                self._gaps[read] = Gap(read[0], subject, str(error) or "no answer in time")
            return None
        self._gaps.pop(read, None)
        return result

    def _trace_gaps(self) -> Iterator[Gap]:
        name_of, trace = self.evidence.inventory.name_of, self.trace
        if trace.failed or "exception" in trace.state:
            yield Gap("trace_failed", reason=trace.message or trace.state)
        yield from (Gap("edge_failed", name_of(edge.system_ip), edge.message) for edge in trace.edges if edge.failed)
        for router in self.evidence.policies:
            if any(change.touches(router, name_of(router)) for change in self._later):
                yield Gap("config_changed", name_of(router))
            elif self._past and time.time() - trace.entry_time / 1000 > _RECENT_SECONDS:
                yield Gap("config_later")
        if trace.sampled:
            yield Gap("sampled")
        if (self._count or 0) > self._flows_read:
            yield Gap("partial", f"{self._flows_read}/{self._count}")


def _wanted(diagnosis: Diagnosis, final: bool) -> Iterator[Read]:
    witness = diagnosis.witness
    path = [router.system_ip for router in witness.routers("upstream")] if witness else []
    findings = [finding for finding in diagnosis.findings if finding.role != "note"]
    for finding in findings:
        if finding.kind in ("acl_drop", "other_drop", "no_reply") and (
            finding.kind != "no_reply" or not finding.proven
        ):
            yield "config", finding.system_ip
        if finding.kind == "firewall_drop" and not (finding.sequence and finding.facts.get("zone_pair")):
            yield "config", finding.system_ip
        if finding.kind in ("no_route", "tunnel_down"):
            yield from (("bfd", finding.system_ip), ("routes", finding.system_ip))
        named = finding.proven and finding.policy and not is_shortened(finding.policy)
        if finding.kind in ("data_policy_drop", "sla_strict_drop") and not named:
            yield "definitions", ""
        if finding.kind == "sla_strict_drop":
            yield from (("quality", finding.system_ip), ("bfd", finding.system_ip))
        if finding.kind == "wan_loss" and finding.fatal:
            yield "bfd", finding.system_ip
    # Where nothing shows that the traffic arrived, an ACL anywhere on its way may have dropped it unseen.
    silent = witness is not None and not witness.downstream and not any(finding.proven for finding in findings)
    if silent or any(gap.what == "path_ends" for gap in diagnosis.gaps):
        yield from (("config", router) for router in path)
    if final and path and not diagnosis.settled:
        yield "bfd", path[0]
