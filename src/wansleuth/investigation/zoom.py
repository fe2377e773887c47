"""Reads the episodes of a long window again in ten-minute steps, so that they start and end as in a short one."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Records
from wansleuth.network.health import Tunnel
from wansleuth.network.history import PERIOD, Load, Sample, Window
from wansleuth.status import load
from wansleuth.status.episodes import since_last_sample
from wansleuth.status.problem import Problem, worst_first
from wansleuth.status.routers import Routers
from wansleuth.status.sharpen import Witnesses, of_tunnel, sharpened
from wansleuth.status.tunnels import fastest
from wansleuth.vmanage import statistics

_MOST_READS, _MOST_PORTS = 8, 2


async def sharpen_episodes(
    records: Records, reads: Reads, episodes: list[Problem], samples: Sequence[Sample], window: Window, routers: Routers
) -> list[Problem]:
    """The worst episodes come first. Those that are not reached, or cannot be read, stay `approximate`."""
    if not any(one.approximate for one in episodes):
        return episodes
    best = fastest(sample.tunnel for sample in samples)
    witnesses = await asyncio.to_thread(Witnesses, samples, best, routers)
    batches: dict[tuple[Window, bool], dict[Problem, Tunnel]] = defaultdict(dict)
    for one in worst_first(one for one in episodes if one.approximate):
        if witness := witnesses.of(one):
            span = Window(max(one.since or 0, window.since), min(one.until or window.until, window.until))
            batch = batches[span, bool(witness.peer)]
            if 3 * (len(batch) + 1) * span.seconds / PERIOD <= statistics.MOST_BUCKETS:
                batch[one] = witness
    live = [sample for sample in samples if sample.live]
    sharp: dict[Problem, list[Problem]] = {}

    async def read_again(span: Window, batch: dict[Problem, Tunnel]) -> None:
        fine = await reads.apart().rows("statistics", statistics.samples_of(records.manager, set(batch.values()), span))
        for problem, witness in batch.items():
            if own := of_tunnel(witness, fine):
                if span.until == window.until:
                    own += since_last_sample(own, (one.tunnel for one in of_tunnel(witness, live)), window)
                sharp[problem] = sharpened(problem, own, best)

    await asyncio.gather(*(read_again(span, batch) for (span, _), batch in list(batches.items())[:_MOST_READS]))
    return [each for one in episodes for each in sharp.get(one, [one])]


async def sharpen_loads(
    records: Records, reads: Reads, ports: dict[load.Port, list[Load]], window: Window, routers: Routers
) -> dict[load.Port, list[Load]]:
    """The ports' loads, with those of the links that were full at some time in ten-minute steps."""
    coarse = [
        port
        for port, loads in ports.items()
        if any(one.window.seconds > PERIOD and load.may_be_full(one, routers) for one in loads)
    ]
    again = (statistics.samples_of_ports(records.manager, [port], window) for port in coarse[:_MOST_PORTS])
    fine = await asyncio.gather(*(reads.apart().rows("load", read) for read in again))
    return ports | load.wan_loads((sample for samples in fine for sample in samples), routers)
