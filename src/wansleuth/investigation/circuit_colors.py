"""Finds each router's colors, and which port carries which, from the Manager's own records."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Records
from wansleuth.network.history import Window
from wansleuth.status.load import Port
from wansleuth.status.ports import port_colors
from wansleuth.status.routers import Routers
from wansleuth.vmanage import health, statistics
from wansleuth.vmanage.query import FULL_PAGE

_MOST_PAGES = 3


@dataclass(frozen=True)
class CircuitColors:
    """`unplaced` are the routers that have a color whose port is not known."""

    of_edge: dict[str, set[str]]
    of_port: dict[Port, str]
    unplaced: set[str]


async def read_colors(
    records: Records, reads: Reads, routers: Routers, window: Window, edges: Sequence[str] = ()
) -> CircuitColors:
    """Of these edges, or with none of all. A port is known by its tunnels' address, or else by its description."""
    circuits = await reads.rows("statistics", statistics.circuit_sources(records.manager, edges, window), needed=True)
    found = _colors(circuits, routers)
    unplaced = any(edge in found.unplaced for edge, _, source in circuits if not source)
    if unplaced and sum(routers[edge].sessions or 0 for edge in routers.edges()) <= _MOST_PAGES * FULL_PAGE:
        stored = await reads.apart().rows("sessions", health.stored_sources(records.manager, _MOST_PAGES))
        return _colors([*circuits, *(one for one in stored if one[0] in found.of_edge)], routers)
    return found


def _colors(circuits: Sequence[tuple[str, str, str]], routers: Routers) -> CircuitColors:
    of_edge: dict[str, set[str]] = defaultdict(set)
    sources: dict[str, dict[str, str]] = defaultdict(dict)
    for edge, color, source in circuits:
        of_edge[edge].add(color)
        sources[edge][source] = color
    of_port = {
        port: color
        for edge, colors in of_edge.items()
        for port, color in port_colors(routers.inventory.interfaces_of(edge).values(), colors, sources[edge]).items()
    }
    placed = {(edge, color) for (edge, _), color in of_port.items()}
    return CircuitColors(dict(of_edge), of_port, {edge for edge, color, _ in circuits if (edge, color) not in placed})
