"""Reads a site's interfaces from its routers, and their last day's errors, drops and flaps from the Manager."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence

from wansleuth.facts.interfaces import InterfaceList
from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Records
from wansleuth.network.history import LONGEST_LAG, Window
from wansleuth.network.inventory import Inventory
from wansleuth.status import interface_rows, ports
from wansleuth.status.load import Port
from wansleuth.status.problem import Gap, State
from wansleuth.vmanage import logs, statistics

_WINDOW_SECONDS = 86400


async def survey_interfaces(
    records: Records, reads: Reads, inventory: Inventory, site: str, name: str | None
) -> InterfaceList:
    now = time.time()
    window = Window(now - _WINDOW_SECONDS, now)
    routers = await records.routers(reads.apart(), inventory, site)
    edges, asked = routers.edges(site), records.to_ask(reads, routers, site, "ports")
    listed, tunnels, samples, sig_tunnels, flaps = await asyncio.gather(
        asyncio.gather(*(records.interfaces(reads, edge, routers[edge].name) for edge in asked)),
        asyncio.gather(*(records.quality(reads.apart(), edge) for edge in asked)),
        reads.rows("load", statistics.port_samples(records.manager, edges, window), needed=True),
        records.sig_tunnels(reads, inventory, site),
        _flaps(records, reads, edges, window),
    )
    reads.require_an_answer()
    fresh = [one for one in samples if one.load.window.until >= now - 2 * LONGEST_LAG]
    if samples:
        reads.note(Gap("load", "stale", routers[edge].name) for edge in set(asked) - {one.load.edge for one in fresh})
    # What the statistics last had of a router that is out of reach would pass for its present state.
    states = ports.port_states(
        (one for own in listed for one in own), (one for one in fresh if routers[one.load.edge].reachable), routers
    )
    colors: dict[Port, str] = {}
    for own, live in zip(listed, tunnels, strict=True):
        colors |= ports.port_colors(own, {tunnel.color for tunnel in live.tunnels}, live.sources)
    every = interface_rows.interface_rows(
        interface_rows.with_sig_tunnels(states, sig_tunnels), samples, flaps, colors, routers
    )
    wanted = interface_rows.named(every, name) if name else every
    rows = wanted or every
    return InterfaceList(
        site=site,
        site_name=routers.site_name(site),
        state=_state(rows, known=bool(wanted) and not reads.gaps),
        since=window.since,
        count=len(rows),
        up=sum(row.state == "up" for row in rows),
        troubled=sum(bool(row.troubles) for row in rows),
        name=name,
        unmatched=bool(name and every and not wanted),
        rows=tuple(rows),
        gaps=reads.gaps,
    )


async def _flaps(records: Records, reads: Reads, edges: Sequence[str], window: Window) -> Counter[Port] | None:
    """How often each port went down. Its own counter runs from the last reboot, so events and alarms must tell."""
    own = reads.apart()
    events, alarms = await asyncio.gather(
        own.rows("events", logs.port_drops(records.manager, window, edges)),
        own.rows("alarms", logs.alarms(records.manager, window, edges), about=edges),
    )
    reads.note(own.gaps)
    if {gap.read for gap in own.gaps} >= {"events", "alarms"}:
        return None
    downs = (one for one in alarms if one.kind == "interface-state-change" and one.state == "down")
    return Counter(events) | Counter(
        (one.system_ip or "", one.interface or "") for one in downs if window.overlaps(one.at, one.at)
    )


def _state(rows: Sequence[interface_rows.InterfaceRow], *, known: bool) -> State:
    if any(row.state == "down" and row.role == "wan" for row in rows):
        return "fault"
    if any(row.troubles for row in rows):
        return "degraded"
    return "healthy" if known else "inconclusive"
