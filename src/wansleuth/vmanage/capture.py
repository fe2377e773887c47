"""The replies behind one diagnosis as a file, and the evidence that such a file gives back."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from wansleuth.network.evidence import Evidence, Gap
from wansleuth.network.flow import Flow, merged
from wansleuth.network.inventory import Edge, Inventory, Port
from wansleuth.network.overlay import Change
from wansleuth.network.trace import Scope, Trace
from wansleuth.vmanage import devices, wire
from wansleuth.vmanage.central_policy import read_definition
from wansleuth.vmanage.config_tree import config_tree
from wansleuth.vmanage.detail import read_detail
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.flows import read_events, read_flows, unwrapped
from wansleuth.vmanage.running_config import read_config

FORMAT = "wansleuth-capture"
VERSION = 1
_NEXT_STEP = "Give the Manager's traceFinFlowWithQuery reply, or a file from `wansleuth capture`."


class NotATrace(Exception):
    """The message says what is wrong with the file, and what to do."""


@dataclass(frozen=True)
class Capture:
    """`replies` is keyed by the read and then by its subject: a router, a flow, or nothing."""

    replies: dict[str, dict[str, Any]]
    trace: Trace | None = None
    scope: Scope | None = None
    read_at: float | None = None
    edges: tuple[Edge, ...] = ()
    ports: tuple[Port, ...] = ()
    changes: tuple[Change, ...] = ()
    gaps: tuple[Gap, ...] = ()

    def dump(self) -> wire.Json:
        return {"format": FORMAT, "version": VERSION, **TypeAdapter(Capture).dump_python(self, mode="json")}

    def evidence(self) -> Evidence:
        def each(read: str) -> list[tuple[str, Any]]:
            return list(self.replies.get(read, {}).items())

        finished = [flow for _, reply in each("flows") for flow in read_flows(reply)]
        active = [flow for _, reply in each("active_flows") for flow in read_flows(reply, finished=False)]
        flows = merged(finished, active)
        keys = {f"{flow.device_trace_id} {flow.id}": flow.key for flow in flows}
        details = {keys[name]: read_detail(reply) for name, reply in each("packet_detail") if name in keys}
        return Evidence(
            flows=flows,
            trace=self.trace,
            scope=self.scope,
            read_at=self.read_at,
            inventory=Inventory(self.edges, self.ports),
            events=frozenset(event for _, reply in each("readout") for event in read_events(reply)),
            details={key: snapshots for key, snapshots in details.items() if snapshots},
            policies={router: read_config(config_tree(str(sections))) for router, sections in each("config")},
            bfd={router: devices.read_bfd(reply) for router, reply in each("bfd")},
            routes={router: devices.read_omp_routes(reply) for router, reply in each("routes")},
            quality={router: devices.read_quality(reply) for router, reply in each("quality")},
            definitions=tuple(
                read_definition(reply, "app_route" if kind.startswith("app_route") else "data_policy")
                for kind, reply in each("definitions")
            ),
            gaps=self.gaps,
        )


def capture_of(evidence: Evidence, replies: dict[str, dict[str, Any]]) -> Capture:
    """Of the inventory, only what the diagnosis touches."""
    inventory = evidence.inventory
    routers = {end.system_ip for flow in evidence.flows for hop in flow.upstream + flow.downstream for end in hop.ends}
    routers |= {port.system_ip for flow in evidence.flows for port in _hosts(flow, inventory)}
    routers |= {session.peer for sessions in evidence.bfd.values() for session in sessions if not session.up}
    sites = {inventory.site_of(router) for router in routers} | {evidence.scope.site if evidence.scope else None}
    edges = tuple(replace(edge, uuid="") for edge in inventory.edges.values() if edge.site in sites)
    ports = tuple(port for edge in edges for port in inventory.ports_of(edge.system_ip))
    return Capture(replies, evidence.trace, evidence.scope, evidence.read_at, edges, ports, (), evidence.gaps)


def _hosts(flow: Flow, inventory: Inventory) -> list[Port]:
    return inventory.connected(flow.source, flow.vpn) + inventory.connected(flow.destination, flow.vpn)


def read_file(content: bytes) -> Evidence:
    """A capture or a saved reply, in any encoding that JSON allows, or in Latin-1."""
    try:
        data = wire.loads(content)
    except ValueError as error:
        cut = content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \r\n\t`json")[:1] in (b"{", b"[")
        problem = f"is cut short or damaged ({error}). Save it again." if cut else f"is not JSON. {_NEXT_STEP}"
        raise NotATrace(problem) from None
    try:
        return (_capture(data) if wire.record(data).get("format") == FORMAT else _saved_reply(data)).evidence()
    except (ValidationError, ManagerError):
        raise NotATrace("is a damaged capture. Run `wansleuth capture` again.") from None


def _capture(data: wire.Json) -> Capture:
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        raise NotATrace(f"is a capture of version {version}; this wansleuth reads up to {VERSION}. Upgrade wansleuth.")
    if version != VERSION or "flows" not in wire.record(data.get("replies")):
        raise ManagerError("malformed")
    return TypeAdapter(Capture).validate_python(data)


def _saved_reply(data: Any) -> Capture:
    found = wire.listed(data)
    if found is None or (found and not any({"flow_id", "upstream_hop_list"} & unwrapped(row).keys() for row in found)):
        raise NotATrace(f"is not an NWPI trace: it holds no flows. {_NEXT_STEP}")
    first = wire.record(found[0]) if found else {}
    id = wire.integer(first.get("trace-id"))
    trace = Trace(id, wire.integer(first.get("entry_time")) or 0) if id is not None else None
    return Capture({"flows": {"": data}}, trace, gaps=(Gap("offline"),))
