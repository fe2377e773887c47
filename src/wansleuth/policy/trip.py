"""Packets on their way through the fabric, and all that has happened to them."""

from dataclasses import dataclass, replace
from typing import Any, Self

from wansleuth.network.flow import Direction
from wansleuth.network.policy import DEFAULT, Policy, Sequence
from wansleuth.network.spans import Spans
from wansleuth.policy.fates import Block, BlockKind, Doubt, Reason, Stop
from wansleuth.policy.notation import condition_text
from wansleuth.policy.packets import HIGH_PORTS, Packets
from wansleuth.policy.routers import Router


@dataclass(frozen=True, slots=True)
class Translated:
    """The router that gave the requests a pool's addresses, and what they had before."""

    system_ip: str
    sources: Spans
    source_ports: Spans


@dataclass(frozen=True, slots=True)
class Trip:
    """`path` has the request's routers, and `inspected` those whose firewall holds a session. `passed` has the rules
    of those that hold none.

    `came_from` is the VPN that they were sent in, if the last tunnel took them into another. Once `diverted`, they may
    have gone another way than the walk follows. Once `altered`, anything may have been done to them.
    """

    packets: Packets
    vpn: str
    path: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    assumed: tuple[Doubt, ...] = ()
    suspects: tuple[Stop, ...] = ()
    inspected: frozenset[str] = frozenset()
    passed: tuple[Stop, ...] = ()
    came_from: str = ""
    translated: Translated | None = None
    standby: bool = False
    diverted: bool = False
    altered: bool = False
    internet: bool = False

    @property
    def direction(self) -> Direction:
        return "downstream" if self.packets.reply else "upstream"

    @property
    def requests(self) -> Packets:
        """As the client sends them."""
        packets = self.packets.turned() if self.packets.reply else self.packets
        if self.translated is None:
            return packets
        return replace(packets, sources=self.translated.sources, source_ports=self.translated.source_ports)

    def only(self, packets: Packets) -> Self:
        return self if packets == self.packets else replace(self, packets=packets)

    def doubting(self, reason: Reason, router: Router, **about: str) -> Self:
        """Something may drop them here. If it does not, they go on as walked."""
        return replace(self, doubts=(*self.doubts, Doubt(reason, router.edge.name, **about)))

    def maybe_diverted(self, reason: Reason, router: Router, **about: str) -> Self:
        return replace(self.doubting(reason, router, **about), diverted=True)

    def maybe_altered(self, reason: Reason, router: Router, **about: str) -> Self:
        return replace(self.doubting(reason, router, **about), altered=True)

    def not_understanding(self, keywords: tuple[str, ...], router: Router, place: str, sequence: str = "") -> Self:
        if not keywords:
            return self
        return self.maybe_altered(
            "not_understood", router, policy=place, sequence=sequence, detail=", ".join(keywords[:4])
        )

    def assuming(self, reason: Reason, router: Router, **about: str) -> Self:
        return replace(self, assumed=(*self.assumed, Doubt(reason, router.edge.name, **about)))

    def suspecting(self, *stops: Stop) -> Self:
        return replace(self, suspects=(*self.suspects, *stops))

    def from_pool(self, pool: Spans, router: Router) -> Self:
        translated = Translated(router.edge.system_ip, self.packets.sources, self.packets.source_ports)
        return replace(
            self, packets=replace(self.packets, sources=pool, source_ports=HIGH_PORTS), translated=translated
        )

    def translated_back(self, router: Router) -> Self:
        """Replies get the client's address again on the router that took it away."""
        if self.packets.reply and self.translated and self.translated.system_ip == router.edge.system_ip:
            return replace(self, packets=self.requests.turned(), translated=None)
        return self

    def stop(
        self, router: Router, kind: BlockKind, policy: Policy | None = None, rule: Sequence | None = None, **about: Any
    ) -> Stop:
        block = Block(kind, router.edge.system_ip, router.edge.name, self.direction, **about)
        if policy and rule:
            shown = "" if rule.number == DEFAULT else condition_text(rule.condition)
            block = replace(block, policy=policy.name, sequence=rule.number, rule=shown)
        passed = next((one for one in self.passed if one.block.system_ip == block.system_ip), None)
        if kind == "firewall_drop" and self.packets.reply and passed:
            block = replace(block, passed_by=f"{passed.block.policy} {passed.block.sequence}")
            return Stop(block, policy, self.packets, self.translated is not None, passed)
        block = replace(block, vpn=self.vpn) if kind == "no_route" else block
        return Stop(block, policy, self.packets, self.translated is not None)
