"""The present state of devices, tunnels and interfaces."""

from dataclasses import replace
from typing import Any

from wansleuth.bulk import in_bulk
from wansleuth.network.health import Health, Tunnel
from wansleuth.network.interface import Interface, SigTunnel
from wansleuth.network.overlay import BfdSession, TunnelQuality
from wansleuth.vmanage import wire
from wansleuth.vmanage.client import Manager, listing
from wansleuth.vmanage.devices import CONTROLLERS, OUT_OF_REACH, read_bfd, read_quality
from wansleuth.vmanage.interfaces import read_interfaces, read_sig_tunnels
from wansleuth.vmanage.listing import Listing, Shape, cut_short
from wansleuth.vmanage.query import FULL_PAGE, moment, stored_state
from wansleuth.vmanage.wire import Json

_MOST_PAGES = 10
_COUNTS = ("bfd_sessions", "bfd_sessions_up", "total_tloc_num", "up_tloc_num")
_CONTROL_COUNTS = ("control_connections", "control_connections_up")
_DEVICE = Shape(texts=("local_system_ip|system_ip",), words={"reachability": ("reachable", *OUT_OF_REACH)})
_REACHABLE_EDGE = Shape(
    numbers=("cpu_load", "memory_utilization", *_COUNTS, *_CONTROL_COUNTS),
    words={"health": ("green", "yellow", "red", "good", "fair", "poor")},
    optional=(*_COUNTS, *_CONTROL_COUNTS),
)
_SESSION_STATES = ("up", "down", "init")
_SESSION = Shape(texts=("system-ip", "local-color", "color"), words={"state": _SESSION_STATES}, optional=("color",))
_INTERVAL_FIELDS = ("total-packets", "loss", "average-latency", "average-jitter", "index")
_TUNNEL_ENDS = ("remote-system-ip", "local-color")
_INTERVAL = Shape(texts=_TUNNEL_ENDS, numbers=_INTERVAL_FIELDS)
_MEANS_ONLY = Shape(
    texts=_TUNNEL_ENDS,
    numbers=("mean-loss", "mean-latency", "mean-jitter", *_INTERVAL_FIELDS),
    optional=_INTERVAL_FIELDS,
)


async def health(manager: Manager, site: str | None = None) -> Listing[Health]:
    # The specification has the first spelling, and a client that worked the second.
    params: dict[str, str | int] = {"pageSize": FULL_PAGE, "page_size": FULL_PAGE}
    params |= {"site-id": site} if site else {}
    found: dict[str, Health] = {}
    rows: list[Json] = []
    complete = False
    for page in range(1, _MOST_PAGES + 1):
        reply = await manager.session.get("/health/devices", params | ({"page": page} if page > 1 else {}))
        known, listed = len(found), manager.clock.corrected(_devices(reply))
        found |= {device.system_ip: device for device in read_health(listed)}
        rows += listed
        complete = len(rows) >= (wire.integer(wire.record(reply).get("total_devices")) or 0)
        if complete or len(found) == known:
            break
    edges = (row for row in rows if not (device := _health(row)).controller and device.reachable)
    # With a site's filter, the total may still be the fabric's.
    return Listing(list(found.values()), complete or bool(site), _DEVICE.doubts(rows) + _REACHABLE_EDGE.doubts(edges))


async def reachability(manager: Manager, site: str | None = None) -> list[Health]:
    """What the device list knows of the same: no CPU, memory or circuits."""
    reply = listing(await manager.session.get("/device", {"site-id": site} if site else None))
    return read_health(manager.clock.corrected(wire.rows(reply)))


def _devices(reply: Any) -> list[Json]:
    devices = wire.record(reply).get("devices")
    return wire.records(devices) if isinstance(devices, list) else wire.rows(listing(reply))


def read_health(rows: list[Json]) -> list[Health]:
    devices = (_health({key.replace("-", "_"): value for key, value in row.items()}) for row in rows)
    return [device for device in devices if device.system_ip]


def _health(row: Json) -> Health:
    system_ip = wire.text(row.get("local_system_ip") or row.get("system_ip") or row.get("deviceId"))
    contact = wire.text(row.get("reachability")).lower()
    red = wire.text(row.get("health")).lower() in ("red", "poor")
    return Health(
        system_ip=system_ip,
        name=wire.text(row.get("name") or row.get("host_name")) or system_ip,
        site=wire.identifier(row.get("site_id")),
        site_name=wire.text(row.get("site_name")),
        controller=any(wire.text(row.get(key)).lower() in CONTROLLERS for key in ("personality", "device_type")),
        reachable=contact not in OUT_OF_REACH,
        release=wire.text(row.get("software_version") or row.get("version")),
        booted_at=moment(row.get("uptime_date")),
        cpu=wire.number(row.get("cpu_load")),
        memory=wire.number(row.get("memory_utilization")),
        control_up=wire.integer(row.get("control_connections_up", row.get("controlConnections"))),
        control=wire.integer(row.get("control_connections")),
        vsmarts_up=wire.integer(row.get("vsmart_control_connections")),
        vsmarts=wire.integer(row.get("expected_vsmart_connections")),
        sessions_up=wire.integer(row.get("bfd_sessions_up")),
        sessions=wire.integer(row.get("bfd_sessions")),
        circuits_up=wire.integer(row.get("up_tloc_num")),
        circuits=wire.integer(row.get("total_tloc_num")),
        complaint=(wire.text(row.get("reason")) or "red") if red else "",
        refused=contact == "auth-failed",
    )


async def stored_sessions(manager: Manager, most_pages: int = 1) -> Listing[Tunnel]:
    """The Manager's own copy of every router's BFD sessions."""
    found = await stored_state(manager, "BFDSessions", most_pages)
    tunnels = [
        Tunnel(
            edge=manager.system_ip(wire.text(row["vdevice-name"])),
            color=wire.color(row.get("local-color")) or "",
            peer=wire.text(row.get("system-ip")),
            peer_color=wire.color(row.get("color")) or "",
            up=wire.text(row["state"]).lower() == "up",
        )
        for row in _of_known_state(found.rows)
        if wire.text(row.get("vdevice-name"))
    ]
    shape = replace(_SESSION, texts=("vdevice-name", *_SESSION.texts))
    return Listing(tunnels, found.complete, shape.doubts(found.rows))


async def stored_sources(manager: Manager, most_pages: int) -> Listing[tuple[str, str, str]]:
    """From the same copy, each circuit's router, color and address."""
    found = await stored_state(manager, "BFDSessions", most_pages)
    circuits = {
        (manager.system_ip(wire.text(row.get("vdevice-name"))), color, wire.text(row.get("src-ip")))
        for row in found.rows
        if (color := wire.color(row.get("local-color")))
    }
    return Listing(sorted(circuits), found.complete)


async def sessions(manager: Manager, system_ip: str) -> Listing[BfdSession]:
    reply = await manager.live("bfd/sessions", system_ip)
    return await in_bulk(wire.count(reply), _sessions, reply)


def _sessions(reply: object) -> Listing[BfdSession]:
    rows = wire.rows(reply)
    return Listing(list(read_bfd(_of_known_state(rows))), not cut_short(reply), _SESSION.doubts(rows))


def _of_known_state(sessions: list[Json]) -> list[Json]:
    return [row for row in sessions if wire.text(row.get("state")).lower() in _SESSION_STATES]


async def quality(manager: Manager, system_ip: str) -> Listing[TunnelQuality]:
    reply = await manager.live("app-route/statistics", system_ip)
    return await in_bulk(wire.count(reply), _quality, reply)


def _quality(reply: object) -> Listing[TunnelQuality]:
    rows = wire.rows(reply)
    has_intervals = any("loss" in row or "total-packets" in row for row in rows)
    shape = _INTERVAL if has_intervals else _MEANS_ONLY
    return Listing(list(read_quality(rows)), not cut_short(reply), shape.doubts(rows))


async def interfaces(manager: Manager, system_ip: str) -> Listing[Interface]:
    found = read_interfaces(await manager.live("interface", system_ip))
    return replace(found, rows=[replace(one, edge=system_ip) for one in found.rows])


async def sig_tunnels(manager: Manager) -> Listing[SigTunnel]:
    """Those of every router, from the Manager's own records."""
    found = read_sig_tunnels(listing(await manager.session.get("/device/sig/getSigTunnelList", {"lastNHours": 1})))
    return replace(found, rows=[replace(one, edge=manager.system_ip(one.edge)) for one in found.rows])
