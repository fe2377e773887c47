"""Reads a site's BGP, OSPF and VRRP neighbors and its control connections."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

from wansleuth.facts.neighbors import LostControl, NeighborRow, Neighbors
from wansleuth.investigation.control_survey import ControlSurvey
from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Records
from wansleuth.network.inventory import Inventory
from wansleuth.network.neighbor import ROUTING, Neighbor
from wansleuth.status.now import alarm_problem
from wansleuth.status.open_alarms import OLD_AFTER
from wansleuth.status.problem import Gap, Problem, State
from wansleuth.status.routers import Routers
from wansleuth.vmanage import control
from wansleuth.vmanage.neighbors import neighbors

_MOST_ALARMS = 4


async def survey_neighbors(records: Records, reads: Reads, inventory: Inventory, site: str) -> Neighbors:
    routers, alarms = await asyncio.gather(
        records.routers(reads, inventory, site), records.open_alarms(reads, inventory, site)
    )
    asked = records.to_ask(reads, routers, site, "neighbors")
    causes = ControlSurvey(records, reads, routers)
    lists, waiting = await asyncio.gather(
        asyncio.gather(*(_of_router(records, reads, routers, edge) for edge in asked)), causes.waiting(site)
    )
    reads.require_an_answer()
    by_edge = dict(zip(asked, lists, strict=True))
    rows = _contested(
        [NeighborRow(**asdict(one), device=routers[edge].name) for edge in asked for one in by_edge[edge]]
    )
    rows.sort(key=lambda row: (not row.trouble, row.up is not None, row.protocol == "control"))
    missing = {edge: _missing(routers, edge, by_edge.get(edge, [])) for edge in routers.edges(site)}
    lost = await asyncio.gather(
        *(causes.of_edge(edge, count) for edge, count in missing.items() if count != 0),
        *map(causes.of_newcomer, waiting),
    )
    about = [one for one in alarms if one.system_ip in missing and re.match("bgp|ospf|vrrp", one.kind)]
    told = [alarm_problem(one, routers) for one in about if _still_holds(one.at, one.kind, rows)]
    unread = {gap.read for gap in reads.gaps}
    return Neighbors(
        site=site,
        site_name=routers.site_name(site),
        state=_state(rows, lost, told, reads.gaps),
        count=len(rows),
        up=sum(bool(row.up) for row in rows),
        rows=tuple(rows),
        lost=tuple(lost),
        alarms=tuple(told[:_MOST_ALARMS]),
        unused=tuple(
            one for one in ROUTING if asked and one not in unread and all(row.protocol != one for row in rows)
        ),
        gaps=reads.gaps,
    )


async def survey_newcomers(records: Records, reads: Reads, inventory: Inventory, name: str) -> Neighbors | None:
    """Of routers that have never joined, which the inventory does not have. None if none has this name or site."""
    causes = ControlSurvey(records, reads, await records.routers(reads.apart(), inventory, None))
    waiting = await causes.waiting(name)
    if not waiting:
        return None
    lost = await asyncio.gather(*map(causes.of_newcomer, waiting))
    return Neighbors(waiting[0].site or None, "", "fault", lost=tuple(lost), gaps=reads.gaps)


async def _of_router(records: Records, reads: Reads, routers: Routers, edge: str) -> list[Neighbor]:
    name, live = routers[edge].name, reads.apart()
    connections, *routing = await asyncio.gather(
        live.rows("control", neighbors(records.manager, edge, "control"), name, needed=True),
        *(reads.rows(one, neighbors(records.manager, edge, one), name) for one in ROUTING),
    )
    reads.note(live.gaps)
    if not connections and (chassis := routers.inventory.edges[edge].uuid):
        connections = await reads.apart().rows("control", control.checked_connections(records.manager, chassis))
    return [*connections, *(one for found in routing for one in found)]


def _missing(routers: Routers, edge: str, listed: Sequence[Neighbor]) -> int | None:
    """A connection that has failed for good leaves the router's list, so the Manager's counts tell too. None is all."""
    device, connections = routers[edge], [one for one in listed if one.protocol == "control"]
    if not device.reachable:
        return None
    return max(sum(one.up is False for one in connections), device.control_down or 0)


def _contested(rows: list[NeighborRow]) -> list[NeighborRow]:
    def group(row: NeighborRow) -> tuple[str, ...] | None:
        is_master = row.protocol == "vrrp" and re.search("master|primary", row.state.lower())
        return (row.vpn, row.peer, row.detail or row.interface) if is_master else None

    masters = Counter(key for key, _ in {(group(row), row.device) for row in rows} if key)
    return [replace(row, contested=True) if masters[group(row) or ()] > 1 else row for row in rows]


def _still_holds(raised_at: float | None, kind: str, rows: Sequence[NeighborRow]) -> bool:
    """An old alarm stands unless its protocol has neighbors now. Those that are down have rows of their own."""
    is_recent = time.time() - (raised_at or time.time()) < OLD_AFTER
    return is_recent or not any(kind.startswith(row.protocol) for row in rows)


def _state(
    rows: Sequence[NeighborRow], lost: Sequence[LostControl], alarms: Sequence[Problem], gaps: Sequence[Gap]
) -> State:
    if any(one.missing is None and one.joined for one in lost):
        return "fault"
    if lost or alarms or any(row.trouble for row in rows):
        return "degraded"
    return "inconclusive" if gaps else "healthy"
