"""What starts a trace, and what the Manager says about one."""

from collections.abc import Sequence
from typing import Any

from wansleuth.network.inventory import Edge, network
from wansleuth.network.trace import Scope, Trace, TraceEdge
from wansleuth.vmanage import wire
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.wire import Json

_PROTOCOLS = {"tcp": "6", "udp": "17"}
# The first edge release that knows each option. An edge refuses the whole trace for one that it does not.
_OPTIONS = {"art-vis": (17, 6), "app-vis": (17, 6), "dia-vis": (17, 6), "qos-mon": (17, 9)}
_FILTERS_AND_SAMPLING = (17, 6)
# Routers take this for milliseconds between flows, and 60000 without it. The REST unit is unknown, and should it be
# seconds, this is still no fewer flows than that default.
_SAMPLING_INTERVAL = "50"


def start_body(name: str, scope: Scope, edges: Sequence[Edge], minutes: int, *, sampled: bool, plain: bool) -> Json:
    """`plain` leaves out the options, for edges that refused one."""
    oldest = min((edge for edge in edges if edge.release), key=lambda edge: edge.release or (), default=None)
    body: Json = {
        "source-site": scope.site,
        "vpn-id": scope.vpn,
        "duration": str(minutes),
        "trace-name": name,
        "src-pfx": scope.source,
        "dst-pfx": scope.destination,
        "dst-port": scope.port and str(scope.port),
        "protocol": _PROTOCOLS.get(scope.protocol or ""),
        "source-site-version": oldest and oldest.version,
        "device-list": [_device(edge) for edge in edges],
        "local-drop-rate-threshold": 5,
        "wan-drop-rate-threshold": 5,
        "sampling": "true" if sampled else None,
        "spl-intvl": _SAMPLING_INTERVAL if sampled else None,
    }
    release = oldest.release if oldest and oldest.release else max(_OPTIONS.values())
    if release < _FILTERS_AND_SAMPLING:
        body |= dict.fromkeys(("src-pfx", "dst-pfx", "sampling", "spl-intvl"))
    if not plain:
        body |= {key: "true" for key, since in _OPTIONS.items() if release >= since}
    return {key: value for key, value in body.items() if value}


def _device(edge: Edge) -> Json:
    return {
        "local-system-ip": edge.system_ip,
        "deviceId": edge.device_id or edge.system_ip,
        "uuid": edge.uuid,
        "version": edge.version,
    }


def read_start(reply: Any, name: str, scope: Scope, *, sampled: bool) -> Trace:
    """A refusal arrives as HTTP 200 too."""
    data = wire.record(reply)
    state, message = wire.text(data.get("state")).lower(), wire.complaint(data)
    if "datastream" in f"{state} {message}".lower().replace(" ", "") and "trace-id" not in data:
        raise ManagerError("data_stream_off", message)
    id, entry_time = wire.integer(data.get("trace-id")), wire.integer(data.get("entry_time"))
    if not id or not entry_time:
        raise ManagerError("refused" if message or state else "malformed", message or state or "it gave no trace id")
    edges = tuple(map(_edge, wire.records(data.get("traces"))))
    return Trace(id, entry_time, name, state or "starting", scope, sampled, message, edges)


def read_history(reply: Any) -> list[Trace]:
    """Newest first."""
    if wire.listed(reply) is None:
        raise ManagerError("malformed", "the reply holds no list of traces")
    return sorted(filter(None, map(read_trace, wire.rows(reply))), key=lambda trace: -trace.entry_time)


def read_trace(row: Json) -> Trace | None:
    id, entry_time = wire.integer(row.get("trace-id")), wire.integer(row.get("entry_time"))
    if id is None or entry_time is None:
        return None
    data = wire.record(row.get("data"))
    summary = wire.record(data.get("summary"))
    return Trace(
        id=id,
        entry_time=entry_time,
        name=wire.text(summary.get("trace-name")),
        state=wire.text(summary.get("state")).lower(),
        scope=_scope(summary),
        sampled=bool(wire.flag(summary.get("sampling"))),
        message=wire.text(summary.get("message")),
        edges=tuple(map(_edge, wire.records(data.get("devices")))),
    )


def _edge(row: Json) -> TraceEdge:
    state = wire.text(row.get("state") or row.get("status")).lower()
    source = row.get("device-type") != "notsrc"
    return TraceEdge(wire.text(row.get("device-ip")), "fail" in state, wire.text(row.get("message")), source)


def _scope(summary: Json) -> Scope | None:
    site = wire.identifier(summary.get("source-site"))
    # `vpn-id` is "0" when the VPNs are in `vpn-list`.
    vpns = [wire.identifier(vpn) for vpn in wire.items(summary.get("vpn-list")) or [summary.get("vpn-id")]]
    given = wire.text(summary.get("protocol")).lower()
    protocol = next((name for name, number in _PROTOCOLS.items() if given in (name, number)), None)
    source, destination = _prefix(summary, "src-pfx"), _prefix(summary, "dst-pfx")
    port = wire.integer(summary.get("dst-port")) or None
    return Scope(site, ", ".join(filter(None, vpns)), source, destination, port, protocol) if site else None


def _prefix(summary: Json, key: str) -> str | None:
    prefix, length = wire.text(summary.get(key)), wire.integer(summary.get(f"{key}-len"))
    found = network(prefix if "/" in prefix or length is None else f"{prefix}/{length}")
    return str(found) if found else None
