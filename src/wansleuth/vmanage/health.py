"""The present state of devices, tunnels and WAN ports."""

import re
import time
from collections.abc import Mapping
from typing import Any

from wansleuth.network.health import Health, Tunnel
from wansleuth.network.history import Load, Window
from wansleuth.vmanage import wire
from wansleuth.vmanage.client import Manager, listing
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.query import FULL_PAGE, moment
from wansleuth.vmanage.wire import Json

_CONTROLLERS = frozenset({"vmanage", "vsmart", "vbond"})
_MOST_PAGES = 10
_NO_CIRCUIT = re.compile(r"tunnel|loopback|sdwan|vmanage|system|nvi|null", re.IGNORECASE)


async def health(manager: Manager, site: str | None = None) -> tuple[list[Health], bool]:
    """The devices, and whether they are all that the Manager has."""
    # The specification has the first spelling, and a client that worked the second.
    params: dict[str, str | int] = {"pageSize": FULL_PAGE, "page_size": FULL_PAGE}
    params |= {"site-id": site} if site else {}
    found: dict[str, Health] = {}
    rows = 0
    for page in range(1, _MOST_PAGES + 1):
        reply = await manager.session.get("/health/devices", params | ({"page": page} if page > 1 else {}))
        known, listed = len(found), _devices(reply)
        found |= {device.system_ip: device for device in read_health(listed)}
        rows += len(listed)
        if rows >= (wire.integer(wire.record(reply).get("total_devices")) or 0):
            return list(found.values()), True
        if len(found) == known:
            break
    # With a site's filter, the total may still be the fabric's.
    return list(found.values()), site is not None


async def reachability(manager: Manager, site: str | None = None) -> list[Health]:
    """What the device list knows of the same: no CPU, memory or circuits."""
    return read_health(wire.rows(listing(await manager.session.get("/device", {"site-id": site} if site else None))))


def _devices(reply: Any) -> list[Json]:
    devices = wire.record(reply).get("devices")
    return wire.records(devices) if isinstance(devices, list) else wire.rows(listing(reply))


def read_health(rows: list[Json]) -> list[Health]:
    devices = (_health({key.replace("-", "_"): value for key, value in row.items()}) for row in rows)
    return [device for device in devices if device.system_ip]


def _health(row: Json) -> Health:
    system_ip = wire.text(row.get("system_ip") or row.get("deviceId"))
    red = wire.text(row.get("health")).lower() in ("red", "poor")
    return Health(
        system_ip=system_ip,
        name=wire.text(row.get("name") or row.get("host_name")) or system_ip,
        site=wire.identifier(row.get("site_id")),
        site_name=wire.text(row.get("site_name")),
        controller=any(wire.text(row.get(key)).lower() in _CONTROLLERS for key in ("personality", "device_type")),
        reachable=wire.text(row.get("reachability")).lower() != "unreachable",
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
    )


async def stored_sessions(manager: Manager) -> list[Tunnel]:
    """The Manager's own copy of every router's BFD sessions, if they fit one page."""
    reply = listing(await manager.session.get("/data/device/state/BFDSessions", {"count": FULL_PAGE}))
    if wire.flag(wire.record(wire.record(reply).get("pageInfo")).get("moreEntries")):
        raise ManagerError("too_large")
    return [
        Tunnel(
            edge=wire.text(row.get("vdevice-name")),
            color=wire.color(row.get("local-color")) or "",
            peer=wire.text(row.get("system-ip")),
            peer_color=wire.color(row.get("color")) or "",
            up=wire.text(row["state"]).lower() == "up",
        )
        for row in wire.rows(reply)
        if wire.text(row.get("state")) and wire.text(row.get("vdevice-name"))
    ]


async def control_connections(manager: Manager, system_ip: str) -> tuple[int, int]:
    """How many are up, and how many there are. Those to the validator come and go by design."""
    rows = wire.rows(await manager.live("control/connections", system_ip))
    up = sum(wire.text(row.get("state")).lower() == "up" for row in rows)
    passing = (row for row in rows if wire.text(row.get("peer-type")).lower() == "vbond")
    return up, len(rows) - sum(wire.text(row.get("state")).lower() != "up" for row in passing)


async def wan_ports(manager: Manager, system_ip: str, sources: Mapping[str, str]) -> list[tuple[Load, str]]:
    """Each port's load now, with its color where that shows. `sources` has the color of each tunnel's own address."""
    now, found = Window(time.time(), time.time()), []
    for row in wire.rows(await manager.live("interface", system_ip)):
        name, address = wire.text(row.get("ifname")), wire.text(row.get("ip-address")).partition("/")[0]
        if is_wan_port(name, row.get("vpn-id")):
            words = re.findall(r"[\w-]+", wire.text(row.get("description")).lower())
            color = sources.get(address) or next((word for word in words if word in sources.values()), "")
            figures = [wire.number(row.get(key)) for key in ("bw-up-util", "bw-down-util", "tx-kbps", "rx-kbps")]
            percent, kbps = (max(filter(None, pair), default=None) for pair in (figures[:2], figures[2:]))
            found.append((Load(now, system_ip, name, percent, kbps), color))
    return found


def is_wan_port(name: str, vpn: object) -> bool:
    return bool(name) and not wire.integer(vpn) and not _NO_CIRCUIT.match(name)
