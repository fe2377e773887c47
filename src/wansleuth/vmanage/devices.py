"""The inventory, and the overlay's state, as types."""

import re
from itertools import groupby
from typing import Any

from wansleuth.network.inventory import Edge, Inventory, Port, network
from wansleuth.network.overlay import BfdSession, Change, Route, TunnelQuality
from wansleuth.vmanage import wire
from wansleuth.vmanage.interfaces import read_interfaces
from wansleuth.vmanage.wire import Json

_RELEASE = re.compile(r"(\d{1,3})\.(\d{1,3})")
CONTROLLERS = frozenset({"vmanage", "vsmart", "vbond"})
OUT_OF_REACH = ("unreachable", "auth-failed")
_TRANSPORT_VPNS = frozenset({0, 512})
_FIRST_RESERVED_VPN = 65528
_MEANS = ("mean-loss", "mean-latency", "mean-jitter")
# An interval has about 650 probes, so a few lost ones reach 1%. Below this, the interval before must agree.
_SURE_LOSS = 2
_ABOUT_CONFIG = re.compile(r"polic|template|config|acl|access.list|deploy|push|attach", re.IGNORECASE)
_ABOUT_US = re.compile(r"nwpi|log(ged)? ?(in|out)|authenticat|session", re.IGNORECASE)


def read_inventory(preload: Any, devices: Any, interfaces: list[Json], *, partial: bool = False) -> Inventory:
    """`preload` knows the device families, `devices` reachability and site names, `interfaces` the masks."""
    known = wire.record(preload)
    families = {
        wire.text(row.get("name")): wire.text(row.get("deviceClass")) for row in wire.records(known.get("models"))
    }
    merged: dict[str, Json] = {}
    for row in wire.records(known.get("devices")) + wire.rows(devices):
        merged.setdefault(wire.text(row.get("deviceId") or row.get("system-ip")) or _system_ip(row), {}).update(
            {key: value for key, value in row.items() if wire.text(value)}
        )
    edges = filter(None, (_edge(row, families) for row in merged.values()))
    found = filter(None, map(_port, wire.records(known.get("interfaces")) + interfaces))
    ports = {(port.system_ip, port.name, port.address): port for port in found}
    return Inventory(edges, ports.values(), read_interfaces(interfaces).rows, partial=partial)


def read_reachability(reply: Any) -> dict[str, bool]:
    return {_system_ip(row): _reachable(row) for row in wire.rows(reply)}


def read_ports(reply: Any) -> list[Port]:
    return list(filter(None, map(_port, wire.rows(reply))))


def _system_ip(row: Json) -> str:
    """On a multi-tenant Manager only the first is the configured address, by which peers and statistics name it."""
    return wire.text(row.get("local-system-ip") or row.get("system-ip") or row.get("deviceId"))


def _reachable(row: Json) -> bool:
    return wire.text(row.get("reachability")).lower() not in OUT_OF_REACH


def _edge(row: Json, families: dict[str, str]) -> Edge | None:
    system_ip, site = _system_ip(row), wire.identifier(row.get("site-id"))
    roles = {wire.text(row.get(key)).lower() for key in ("personality", "device-type")}
    if not system_ip or not site or roles & CONTROLLERS:
        return None
    version = wire.text(row.get("version"))
    release = _RELEASE.match(version)
    device_id = wire.text(row.get("deviceId") or row.get("system-ip"))
    return Edge(
        name=wire.text(row.get("host-name")) or system_ip,
        system_ip=system_ip,
        site=site,
        site_name=wire.text(row.get("site-name")),
        uuid=wire.text(row.get("uuid")),
        version=version,
        release=(int(release[1]), int(release[2])) if release else None,
        reachable=_reachable(row),
        # IOS XE edges have the personality "vedge" too.
        ios_xe=families.get(wire.text(row.get("device-model"))) != "viptela-router",
        device_id="" if device_id == system_ip else device_id,
    )


def service_vpn(value: Any) -> str | None:
    vpn = wire.integer(value)
    return None if vpn is None or vpn in _TRANSPORT_VPNS or vpn >= _FIRST_RESERVED_VPN else str(vpn)


def _port(row: Json) -> Port | None:
    vpn = service_vpn(row.get("vpn-id"))
    address, _, length = wire.text(row.get("ip-address")).partition("/")
    if vpn is None or address == "0.0.0.0" or not network(address):
        return None
    mask = length or wire.text(row.get("ipv4-subnet-mask"))
    subnet = network(f"{address}/{mask}") if mask else None
    prefix = str(subnet) if subnet and subnet.prefixlen else None
    return Port(wire.text(row.get("vdevice-name")), wire.text(row.get("ifname")), vpn, address, prefix)


def read_bfd(reply: Any) -> tuple[BfdSession, ...]:
    return tuple(
        BfdSession(
            peer=wire.text(row.get("system-ip")),
            site=wire.identifier(row.get("site-id")) or None,
            local_color=wire.color(row.get("local-color")),
            remote_color=wire.color(row.get("color")),
            up=wire.text(row["state"]).lower() == "up",
            source=wire.text(row.get("src-ip")) or None,
        )
        for row in wire.rows(reply)
        if wire.text(row.get("state"))
    )


def read_quality(reply: Any) -> tuple[TunnelQuality, ...]:
    """The Manager lists a tunnel once for each polling interval, with the same means."""
    tunnels: dict[tuple[str, str | None, str | None], list[Json]] = {}
    for (peer, local, remote), rows in groupby(wire.rows(reply), _tunnel_of):
        tunnels.setdefault((wire.text(peer), wire.color(local), wire.color(remote)), []).extend(rows)
    return tuple(_quality(*tunnel, rows) for tunnel, rows in tunnels.items())


def _tunnel_of(row: Json) -> tuple[object, object, object]:
    return row.get("remote-system-ip"), row.get("local-color"), row.get("remote-color")


def _quality(peer: str, local: str | None, remote: str | None, rows: list[Json]) -> TunnelQuality:
    # Until a probe has been counted the means are zeros, which do not say "no loss".
    unmeasured = all(wire.number(row.get(key)) == 0 for row in rows for key in ("total-packets", *_MEANS[:2]))
    loss, latency, jitter = (None if unmeasured else wire.number(rows[-1].get(key)) for key in _MEANS)
    source = wire.text(rows[-1].get("src-ip")) or None
    return TunnelQuality(peer, local, remote, loss, latency, jitter, source, _latest(rows))


def _latest(rows: list[Json]) -> tuple[float, float | None, float | None] | None:
    """Index 0 is the newest interval. Its `loss` is a count of probes."""
    filled = (
        (100 * lost / probes, row)
        for row in sorted(rows, key=lambda row: wire.integer(row.get("index")) or 0)
        if (probes := wire.number(row.get("total-packets"))) and (lost := wire.number(row.get("loss"))) is not None
    )
    if not (first := next(filled, None)):
        return None
    loss, newest = first
    if 0 < loss < _SURE_LOSS and (second := next(filled, None)):
        loss = min(loss, (loss + second[0]) / 2)
    return round(loss, 1), wire.number(newest.get("average-latency")), wire.number(newest.get("average-jitter"))


def read_omp_routes(reply: Any) -> tuple[Route, ...]:
    return tuple(_omp_route(row) for row in wire.rows(reply) if network(wire.text(row.get("prefix"))))


def _omp_route(row: Json) -> Route:
    """`I` is installed, and `Red` is the router's own prefix. A bare `R` was received and resolved, but lost."""
    status = set(wire.text(row.get("status")).replace(",", " ").split())
    return Route(
        vpn=wire.identifier(row.get("vpn-id")),
        prefix=wire.text(row.get("prefix")),
        originator=wire.text(row.get("originator")),
        site=wire.identifier(row.get("site-id")) or None,
        color=wire.color(row.get("color")),
        usable=status.isdisjoint({"Inv", "U", "Rej"}),
        installed=not status or not status.isdisjoint({"I", "Red"}),
    )


def read_local_routes(reply: Any) -> tuple[Route, ...]:
    """The routes in service VPNs that OMP did not bring. Their originator is the protocol that did."""
    return tuple(
        Route(vpn, wire.text(row.get("route-destination-prefix")), source)
        for row in wire.rows(reply)
        if (vpn := service_vpn(row.get("routing-instance-name")))
        and "omp" not in (source := wire.text(row.get("route-source-protocol")))
    )


def read_changes(reply: Any) -> tuple[Change, ...]:
    """Newest first."""
    changes = []
    for row in wire.rows(reply):
        message, at = wire.text(row.get("logmessage")), wire.number(row.get("entry_time"))
        area = f"{wire.text(row.get('logmodule'))} {wire.text(row.get('logfeature'))}"
        # A template or a policy may be called anything, even "AAA-authentication".
        routine = _ABOUT_US.search(area) or (not _ABOUT_CONFIG.search(area) and _ABOUT_US.search(message))
        if at and _ABOUT_CONFIG.search(f"{area} {message}") and not routine and "nwpi" not in message.lower():
            device = wire.text(row.get("logdeviceid")) or None
            changes.append(Change(at / 1000, wire.text(row.get("loguser")), message, device))
    return tuple(sorted(changes, key=lambda change: -change.at))
