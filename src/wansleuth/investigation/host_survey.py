"""Asks the routers of a host's own LAN, and no others, whether they have heard from it."""

import asyncio
from collections.abc import Sequence

from wansleuth.facts.hosts import Presence, Sighting
from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Records
from wansleuth.network.inventory import Inventory, Port, network
from wansleuth.status.problem import Gap
from wansleuth.vmanage.neighbors import arp_table

_MOST_ROUTERS = 2
_MOST_TELLING: tuple[Presence, ...] = ("router", "seen", "silent", "port_down", "unknown")


async def find_host(
    records: Records, reads: Reads, inventory: Inventory, address: str, site: str, vpn: str
) -> Sighting | None:
    """None for a prefix, and for a host behind another router, which no edge would have in its ARP table."""
    prefix = network(address)
    if prefix is None or prefix.version != 4 or prefix.num_addresses > 1:
        return None
    host = str(prefix.network_address)
    ports: Sequence[Port] = [
        port for port in inventory.connected(host, vpn) if inventory.site_of(port.system_ip) == site
    ]
    ports = ports or await _connected_live(records, reads, inventory, host, site, vpn)
    found = await asyncio.gather(
        *(_at(records, reads.apart(), inventory, host, port) for port in ports[:_MOST_ROUTERS])
    )
    return min(found, key=lambda one: _MOST_TELLING.index(one.presence), default=None)


async def _connected_live(
    records: Records, reads: Reads, inventory: Inventory, host: str, site: str, vpn: str
) -> Sequence[Port]:
    """Where the Manager gave a LAN's address without its mask."""
    edges = inventory.sites.get(site, [])
    unmasked = [edge for edge in edges if any(not port.prefix for port in inventory.ports_of(edge.system_ip))]
    lists = await asyncio.gather(*(records.interfaces(reads, edge.system_ip, "") for edge in unmasked[:_MOST_ROUTERS]))
    ports = [Port(one.edge, one.name, one.vpn, one.address, one.prefix) for own in lists for one in own if one.address]
    return Inventory(edges, ports).connected(host, vpn)


async def _at(records: Records, reads: Reads, inventory: Inventory, host: str, port: Port) -> Sighting:
    edge = inventory.edges[port.system_ip]
    if not edge.reachable:
        return Sighting(edge.name, port.name, port.vpn, "unknown", gaps=(Gap("arp", "unreachable", edge.name),))
    entries = await reads.rows("arp", arp_table(records.manager, edge.system_ip), edge.name, needed=True)
    own = (one for one in entries if one.address == host and (one.vpn == port.vpn or one.interface == port.name))
    if entry := next(own, None):
        return Sighting(edge.name, entry.interface or port.name, port.vpn, "router" if entry.own else "seen", entry.mac)
    # A router always has its own addresses, so an empty table is one that was not read.
    presence: Presence = "unknown" if reads.gaps else "silent"
    listed = await records.interfaces(reads, edge.system_ip, edge.name)
    if any(one.name == port.name and one.up is False for one in listed):
        presence = "port_down"
    return Sighting(edge.name, port.name, port.vpn, presence, gaps=reads.gaps)
