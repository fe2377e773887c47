"""A router's BGP, OSPF and VRRP neighbors and its ARP table. No row of the first three was recorded on IOS XE."""

import re
from dataclasses import dataclass

from wansleuth.network.neighbor import ArpEntry, Neighbor, NeighborProtocol
from wansleuth.vmanage import wire
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.listing import Doubt, Listing, Shape, cut_short
from wansleuth.vmanage.query import stored_state
from wansleuth.vmanage.wire import Json


@dataclass(frozen=True)
class _Table:
    """Each field has its names on IOS XE and on vEdge. IOS XE puts a prefix before a state, as in `fsm-established`."""

    path: str
    peer: tuple[str, ...]
    state: tuple[str, ...]
    detail: tuple[str, ...]
    up: str
    down: str


_TABLES: dict[NeighborProtocol, _Table] = {
    "bgp": _Table(
        "bgp/neighbors",
        peer=("peer-addr", "neighbor-id"),
        state=("state",),
        detail=("as",),
        up="established",
        down="idle|connect|active|open-?sent|open-?confirm|down",
    ),
    "ospf": _Table(
        "ospf/neighbor",
        peer=("neighbor-id", "router-id"),
        state=("neighbor-state", "state"),
        detail=("area-id",),
        up="full|(two|2)-?way",
        down="down|attempt|init|ex-?start|exchange(-start)?|loading",
    ),
    "vrrp": _Table(
        "vrrp",
        peer=("group-id",),
        state=("vrrp-state",),
        detail=("virtual-ip",),
        up="master|primary|backup",
        down="init|down",
    ),
    "control": _Table(
        "control/connections",
        peer=("peer-host-name", "system-ip", "peer-type"),
        state=("state",),
        detail=("peer-type",),
        up="up",
        down="down|connect|trying|challenge(_resp|_ack)?|tear_down",
    ),
}
_ARP = Shape(texts=("hardware|mac", "interface|if-name", "vpn-id"), optional=("hardware|mac",))


async def neighbors(manager: Manager, system_ip: str, protocol: NeighborProtocol) -> Listing[Neighbor]:
    return read_neighbors(await manager.live(_TABLES[protocol].path, system_ip), protocol)


async def stored_bgp_down(manager: Manager, *, ios_xe: bool) -> set[str]:
    """The routers of which the Manager's own copy has a BGP neighbor as down. The copy may be old, or empty."""
    found = await stored_state(manager, "CEdgeBGPNeighbor" if ios_xe else "BGPNeighbor", most_pages=1)
    table = _TABLES["bgp"]
    down = (row for row in found.rows if _says(_first(row, *table.state), table.down))
    return {manager.system_ip(wire.text(row.get("vdevice-name"))) for row in down}


def read_neighbors(reply: object, protocol: NeighborProtocol) -> Listing[Neighbor]:
    table, found, doubts = _TABLES[protocol], [], []
    for row in wire.rows(reply):
        peer, state = _first(row, *table.peer), _first(row, *table.state)
        # OSPF also lists its interfaces that have no neighbor.
        if not peer and protocol == "ospf" and not _is_known(state, table):
            continue
        up = None if not _is_known(state, table) else _says(state, table.up)
        doubts += [] if peer else [Doubt(table.peer[0])]
        doubts += [Doubt(table.state[-1], state)] if up is None else []
        interface = _first(row, "local-color", "if-name", "name", "interface")
        vpn = wire.identifier(row.get("vpn-id"))
        found.append(Neighbor(protocol, peer, up, state, vpn, interface, _first(row, *table.detail)))
    # Connections to the validator come and go by design.
    lasting = [one for one in dict.fromkeys(found) if one.up or one.detail != "vbond"]
    return Listing(lasting, not cut_short(reply), tuple(dict.fromkeys(doubts)))


def _is_known(state: str, table: _Table) -> bool:
    return _says(state, f"{table.up}|{table.down}")


def _says(state: str, words: str) -> bool:
    """OSPF may add the neighbor's role, as in `FULL/DR`."""
    return bool(re.search(rf"(?:^|(?<!not)(?<!non)[-_ ])(?:{words})(?:/|$)", state.lower()))


def _first(row: Json, *keys: str) -> str:
    return next(filter(None, (wire.text(row.get(key)) for key in keys)), "")


async def arp_table(manager: Manager, system_ip: str) -> Listing[ArpEntry]:
    return read_arp(await manager.live("arp", system_ip))


def read_arp(reply: object) -> Listing[ArpEntry]:
    """A VPN with no entries has a row without an address. An entry that is incomplete has no MAC address."""
    rows = [row for row in wire.rows(reply) if _first(row, "address", "ip")]
    entries = [
        ArpEntry(
            address=_first(row, "address", "ip"),
            mac=mac.lower(),
            interface=_first(row, "interface", "if-name"),
            vpn=wire.identifier(row.get("vpn-id")),
            own=_first(row, "mode").endswith("-interface"),
        )
        for row in rows
        if (mac := _first(row, "hardware", "mac")).strip("0:.")
        and "incomplete" not in f"{mac} {row.get('mode')}".lower()
    ]
    # A table in which no row has these fields has another shape than we know.
    doubts = _ARP.doubts(rows) if entries else (Doubt("hardware"),) if wire.rows(reply) else ()
    return Listing(entries, not cut_short(reply), doubts)
