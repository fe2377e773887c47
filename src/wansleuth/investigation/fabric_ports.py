"""Reads the fabric's ports from the Manager's own records: full links, errors, and SIG tunnels that are down."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wansleuth.investigation.circuit_colors import read_colors
from wansleuth.investigation.reads import Reads, some
from wansleuth.investigation.records import Records
from wansleuth.network.alarm import Alarm
from wansleuth.network.history import Load, Window
from wansleuth.status import load, ports
from wansleuth.status.problem import Gap, Problem
from wansleuth.status.routers import Routers
from wansleuth.vmanage import statistics

_MOST_SUSPECTS = 200


@dataclass(frozen=True)
class FabricPorts:
    """`failures` says of the ports that were looked at closely whether each is down."""

    problems: list[Problem]
    full: list[Load]
    colors: dict[load.Port, str]
    failures: dict[load.Port, bool]


async def read_fabric_ports(
    records: Records, reads: Reads, routers: Routers, alarms: Sequence[Alarm], recent: Window
) -> FabricPorts:
    """One read has each WAN port's peak. A second has the detail of the routers that may have a full or dead port."""
    peaks, sig_tunnels = await asyncio.gather(
        reads.rows("load", statistics.transport_samples(records.manager, recent, None, "max"), needed=True),
        records.sig_tunnels(reads, routers.inventory, None),
    )
    reached = {edge for edge in routers.edges() if routers[edge].reachable}
    if peaks and (silent := reached - {one.load.edge for one in peaks}):
        reads.note([Gap("load", "partial", some(sorted(routers[edge].name for edge in silent)))])
    peaks = [one for one in peaks if one.load.edge in reached]
    busy = [edge for (edge, _), (peak, *_) in load.wan_loads(peaks, routers).items() if load.may_be_full(peak, routers)]
    maybe_down = {(one.system_ip or "", one.interface) for one in alarms if one.interface and one.system_ip in reached}
    # The Manager's own copy of the ports' states may be old, so it too only tells where to look.
    stored = (one for edge in reached for one in routers.inventory.interfaces_of(edge).values())
    maybe_down |= {(one.edge, one.name) for one in stored if one.failed and one.role != "overlay"}
    suspects = list(dict.fromkeys([*busy, *sorted(edge for edge, _ in maybe_down)]))
    if len(suspects) > _MOST_SUSPECTS:
        reads.note([Gap("load", "truncated")])
    read = suspects[:_MOST_SUSPECTS]
    detail = (
        await reads.rows("load", statistics.port_samples(records.manager, read, recent), needed=True) if read else []
    )
    states = ports.port_states((), detail, routers)
    down = ports.down_ports((one for port, one in states.items() if port in maybe_down), sig_tunnels, routers)
    erring = [replace(one, since=None, until=None) for one in ports.erring_ports(peaks, routers)]
    troubled = list(dict.fromkeys([*busy, *(one.system_ip or "" for one in (*down, *erring))]))[:_MOST_SUSPECTS]
    colors = (await read_colors(records, reads.apart(), routers, recent, troubled)).of_port if troubled else {}
    present = load.present(load.wan_loads(detail, routers), (), recent.until)
    full = filter(load.is_full, (load.rated(one, routers, colors.get(one.port)) for one in present))
    return FabricPorts([*down, *erring], list(full), colors, ports.failures(states))
