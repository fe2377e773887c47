"""The Manager's reads, and its two writes, in the network's types."""

import asyncio
import copy
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any

from wansleuth.bulk import in_bulk
from wansleuth.network.flow import Flow
from wansleuth.network.inventory import Edge, Inventory, Port
from wansleuth.network.overlay import BfdSession, Change, Route, TunnelQuality
from wansleuth.network.packet import Snapshot
from wansleuth.network.trace import Scope, Trace
from wansleuth.vmanage import devices, traces, wire
from wansleuth.vmanage.clock import ManagerClock
from wansleuth.vmanage.detail import read_detail
from wansleuth.vmanage.errors import ManagerError, before
from wansleuth.vmanage.flows import read_events, read_flows
from wansleuth.vmanage.session import Calls, Session

Recorder = Callable[[str, str, Any], None]

_NWPI = "/stream/device/nwpi"
_MOST_PAGES = 40
_PAGE_SECONDS = 15


class Manager:
    """`recorder` is given the name, subject and reply of each read that a diagnosis rests on.

    The other read modules of this package call the Manager through `session` and `live`.
    """

    def __init__(self, session: Calls, recorder: Recorder | None = None) -> None:
        self.session = session
        self.record: Recorder = recorder or (lambda read, subject, reply: None)
        self.clock = session.clock if isinstance(session, Session) else ManagerClock()
        # A multi-tenant Manager's own address for each edge, and the way back.
        self._device_ids: dict[str, str] = {}
        self._system_ips: dict[str, str] = {}

    def recording(self, recorder: Recorder) -> "Manager":
        twin = copy.copy(self)
        twin.record = recorder
        return twin

    def through(self, session: Calls) -> "Manager":
        twin = copy.copy(self)
        twin.session = session
        return twin

    async def release(self) -> str:
        # The rest of this reply holds the XSRF token.
        server = wire.record(wire.record(await self.session.get("/client/server")).get("data"))
        return wire.text(server.get("platformVersion"))

    async def can_trace(self) -> bool | None:
        """Whether the account's groups may write Device Monitoring. None when the Manager does not say."""
        server = wire.record(wire.record(await self.session.get("/client/server")).get("data"))
        roles = {wire.text(role) for role in wire.items(server.get("roles"))}
        if "netadmin" in roles:
            return True
        # Cisco's built-in read-only groups. A team's own groups could hold any right.
        return False if roles and roles <= {"basic", "operator"} else None

    async def acts_as_provider(self) -> bool:
        """Whether this is a provider's view of a multi-tenant Manager, which shows no tenant's routers."""
        server = wire.record(wire.record(await self.session.get("/client/server")).get("data"))
        return wire.text(server.get("viewMode") or server.get("userMode")).lower() == "provider"

    async def data_stream(self) -> bool | None:
        found = wire.rows(await self.session.get("/settings/configuration/vmanagedatastream"))
        if not found:
            return None
        return wire.flag(found[0].get("enable")) if found[0] else False

    async def inventory(self) -> Inventory:
        """Three bulk reads, of which either of the first two is enough, however the others fail."""
        failures: list[ManagerError] = []

        async def attempt(read: Awaitable[Any]) -> Any:
            try:
                return await read
            except ManagerError as error:
                failures.append(error)
                return None

        interfaces: list[wire.Json] = []
        reads = self.session.get(f"{_NWPI}/preloadinfo"), self.session.get("/device"), self._add_interfaces(interfaces)
        preload, listed, _ = await asyncio.gather(*map(attempt, reads))
        partial = any(not error.unsupported for error in failures)
        rows = wire.count(listed) + len(interfaces)
        inventory = await in_bulk(rows, devices.read_inventory, preload, listed, interfaces, partial=partial)
        if not inventory.edges:
            telling = (error for error in failures if not error.unsupported or error.trouble == "malformed")
            raise next(telling, ManagerError("forbidden", "it lists no edge routers to this account"))
        for edge in inventory.edges.values():
            if edge.device_id:
                self._device_ids[edge.system_ip], self._system_ips[edge.device_id] = edge.device_id, edge.system_ip
        return inventory

    async def _add_interfaces(self, found: list[wire.Json]) -> None:
        """The pages before one that fails are kept."""
        params: dict[str, str | int] = {"count": 1000}
        for _ in range(_MOST_PAGES):
            reply = await before(_PAGE_SECONDS, self.session.get("/data/device/state/CEdgeInterface", params))
            found += wire.rows(reply)
            page = wire.record(wire.record(reply).get("pageInfo"))
            end = wire.text(page.get("endId"))
            if not wire.flag(page.get("moreEntries")) or end in ("", params.get("startId")):
                break
            # Only 48 pages may be read in a minute.
            params = {"count": 5000, "startId": end}

    def device_id(self, system_ip: str) -> str:
        """What a call takes as the router's `deviceId`. On a multi-tenant Manager it may not be the system IP."""
        return self._device_ids.get(system_ip, system_ip)

    def system_ip(self, address: str) -> str:
        """The configured address of the router that a record names by either of its two."""
        return self._system_ips.get(address, address)

    def addresses(self, system_ips: Iterable[str]) -> list[str]:
        """Every address by which a record may name these routers."""
        return list(dict.fromkeys(address for one in system_ips for address in (one, self.device_id(one))))

    async def reachability(self, site: str) -> dict[str, bool]:
        return devices.read_reachability(await self.session.get("/device", {"site-id": site}))

    async def ports(self, system_ip: str) -> list[Port]:
        return devices.read_ports(await self.live("interface", system_ip))

    async def local_routes(self, system_ip: str) -> tuple[Route, ...]:
        return devices.read_local_routes(await self.live("ip/ipRoutes", system_ip))

    async def traces(self) -> list[Trace]:
        return traces.read_history(await self.session.get(f"{_NWPI}/traceHistory"))

    async def start(
        self, name: str, scope: Scope, edges: Sequence[Edge], minutes: int, *, sampled: bool, plain: bool
    ) -> Trace:
        body = traces.start_body(name, scope, edges, minutes, sampled=sampled, plain=plain)
        reply = await self.session.post(f"{_NWPI}/trace/start", body, repeatable=False)
        return traces.read_start(reply, name, scope, sampled="sampling" in body)

    async def stop(self, trace: Trace) -> None:
        await self.session.post(f"{_NWPI}/trace/stop/{trace.id}")

    async def flow_count(self, trace: Trace) -> int:
        count = wire.integer(wire.record(await self._of(trace, "traceFinFlowCount")).get("total_flow_count"))
        if count is None:
            raise ManagerError("malformed", "the reply holds no count")
        return count

    async def flows(self, trace: Trace) -> list[Flow]:
        reply = await self._of(trace, "traceFinFlowWithQuery")
        self.record("flows", "", reply)
        # Thousands of flows take long enough to hold up a webhook's acknowledgement.
        return await in_bulk(wire.count(reply), read_flows, reply)

    async def active_flows(self, trace: Trace) -> list[Flow]:
        reply = await if_supported(self._of(trace, "activeFlowWithQuery"))
        if wire.listed(reply) is None:
            reply = listing(await self._of(trace, "concurrentData"))
        self.record("active_flows", "", reply)
        return read_flows(reply, finished=False)

    async def events(self, trace: Trace) -> frozenset[str]:
        params = {"trace_id": trace.id, "entry_time": trace.entry_time}
        reply = listing(await self.session.get(f"{_NWPI}/eventReadoutByTraces", params))
        self.record("readout", "", reply)
        return read_events(reply)

    async def detail(self, trace: Trace, flow: Flow) -> tuple[Snapshot, ...]:
        # Each source edge has a trace id of its own, and packet detail goes by that one.
        own = {"traceId": flow.device_trace_id or trace.id, "flowId": flow.id}
        reply = await if_supported(self._of(trace, "flowDetail", own))
        if wire.listed(reply) is None:
            reply = listing(await self._of(trace, "packetFeatures", own))
        elif not read_detail(reply):
            # A list without packets may still hold the events that tell their directions.
            reply = wire.rows(reply) + wire.rows(await if_supported(self._of(trace, "packetFeatures", own)))
        self.record("packet_detail", f"{flow.device_trace_id} {flow.id}", reply)
        return read_detail(reply)

    async def bfd(self, system_ip: str) -> tuple[BfdSession, ...]:
        return devices.read_bfd(await self.live("bfd/sessions", system_ip, "bfd"))

    async def omp_routes(self, system_ip: str) -> tuple[Route, ...]:
        return devices.read_omp_routes(await self.live("omp/routes/received", system_ip, "routes"))

    async def quality(self, system_ip: str) -> tuple[TunnelQuality, ...]:
        return devices.read_quality(await self.live("app-route/statistics", system_ip, "quality"))

    async def changes(self, hours: int = 24) -> tuple[Change, ...]:
        rule = {"field": "entry_time", "type": "date", "operator": "last_n_hours", "value": [str(hours)]}
        reply = listing(await self.session.post("/auditlog", {"query": {"condition": "AND", "rules": [rule]}}))
        return devices.read_changes(self.clock.corrected(wire.rows(reply)))

    async def live(self, path: str, system_ip: str, read: str | None = None) -> Any:
        """A realtime read, which the Manager passes on to the router. It is recorded if `read` names it."""
        reply = listing(await self.session.get(f"/device/{path}", {"deviceId": self.device_id(system_ip)}))
        if read:
            self.record(read, system_ip, reply)
        return reply

    async def _of(self, trace: Trace, read: str, params: dict[str, int] | None = None) -> Any:
        named = {"traceId": trace.id, "timestamp": trace.entry_time}
        return await self.session.get(f"{_NWPI}/{read}", named | (params or {}))


async def if_supported(read: Awaitable[Any]) -> Any:
    """None for a read that this Manager, or this account, does not have."""
    try:
        return await read
    except ManagerError as error:
        if error.unsupported:
            return None
        raise


def listing(reply: Any) -> Any:
    if wire.listed(reply) is None:
        raise ManagerError("malformed", "the reply holds no list")
    return reply
