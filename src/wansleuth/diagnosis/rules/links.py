"""Loss and delay between two routers. These rules pool all flows, because one small flow says little of a link."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import median
from typing import Any

from wansleuth.diagnosis.finding import Finding, Kind
from wansleuth.diagnosis.traced import Traced
from wansleuth.network.flow import DIRECTIONS, Direction, End, Hop

# In percent. Calls suffer from 1%, well under the 5% at which the Manager raises an event.
_LOSSY = 1
_HEAVY = 5
# One way, the limit for a good call in ITU-T G.114.
SLOW_MS = 150


@dataclass
class _Link:
    sender: End
    receiver: End
    direction: Direction
    crossings: list[tuple[Traced, Hop]] = field(default_factory=list)

    def finding(self, kind: Kind, witnesses: list[tuple[Traced, Hop]], evidence: str, **rest: Any) -> Finding:
        first = witnesses[0][0]
        rest["facts"] |= {"peer": first.name(self.receiver)}
        finding = first.finding(kind, self.sender, self.direction, evidence, color=self.sender.color, **rest)
        return replace(finding, flows=tuple(dict.fromkeys(traced.flow.key for traced, _ in witnesses)))


def _links(flows: Sequence[Traced]) -> list[_Link]:
    links: dict[tuple[str, str, str | None, Direction], _Link] = {}
    for traced in flows:
        for direction in DIRECTIONS:
            for hop in traced.flow.hops(direction):
                if hop.local and hop.remote:
                    key = hop.local.system_ip, hop.remote.system_ip, hop.color, direction
                    if key not in links:
                        links[key] = _Link(hop.local, hop.remote, direction)
                    links[key].crossings.append((traced, hop))
    return list(links.values())


def wan_loss(flows: Sequence[Traced]) -> Iterator[Finding]:
    found = [finding for link in _links(flows) if (finding := _loss(link))]
    for finding in found:
        colors = {
            other.color
            for other in found
            if (other.system_ip, other.direction) == (finding.system_ip, finding.direction)
        }
        # Two carriers seldom fail together.
        yield replace(finding, variant="all_colors", proven=False) if len(colors) > 1 else finding


def _loss(link: _Link) -> Finding | None:
    def sent(hop: Hop) -> int:
        return hop.packets or 100

    def lost(hop: Hop) -> float:
        return (hop.loss or 0) * sent(hop) / 100

    measured = [(traced, hop) for traced, hop in link.crossings if hop.loss is not None]
    lossy = sorted((pair for pair in measured if pair[1].loss), key=lambda pair: -lost(pair[1]))
    dead = [(traced, hop) for traced, hop in lossy if not traced.worked and (hop.loss or 0) > 50]
    heavy = dead or [(traced, hop) for traced, hop in lossy if (hop.loss or 0) >= _HEAVY and lost(hop) > 2.5]
    for pool in (measured, heavy):
        packets, missing = sum(sent(hop) for _, hop in pool), sum(lost(hop) for _, hop in pool)
        if pool and 100 * missing >= _LOSSY * packets and (missing > 1.5 or dead):
            rate = f"{100 * missing / packets:.3g}"
            facts = {"rate": rate, "packets": str(packets)}
            witnesses = lossy if pool is measured else heavy
            evidence = f"wan_drop_rate {rate}%"
            return link.finding("wan_loss", witnesses, evidence, proven=missing > 2.5, fatal=bool(dead), facts=facts)
    return None


def high_latency(flows: Sequence[Traced]) -> Iterator[Finding]:
    reported = set()
    for link in sorted(_links(flows), key=lambda link: link.direction != "upstream"):
        timed = [(traced, hop) for traced, hop in link.crossings if hop.latency_ms is not None]
        typical = median(hop.latency_ms or 0 for _, hop in timed) if timed else 0
        # A long way is long in both directions, and is one finding.
        ends = frozenset({(link.sender.system_ip, link.sender.color), (link.receiver.system_ip, link.receiver.color)})
        if typical >= SLOW_MS and ends not in reported:
            reported.add(ends)
            slow = [pair for pair in timed if (pair[1].latency_ms or 0) >= SLOW_MS]
            yield link.finding("high_latency", slow, f"latency {typical:.0f} ms", facts={"latency": f"{typical:.0f}"})
