"""All that was read of one router, and what could not be."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from wansleuth.network.edge_policy import Applied, Binding, ConfigText, ControlRule, EdgePolicy, Management, NextHop
from wansleuth.network.inventory import Edge
from wansleuth.network.policy import Policy, PolicyKind, Side
from wansleuth.network.spans import Spans, common, holds
from wansleuth.policy.fates import Doubt

Read = Literal["config", "routes", "central_policy", "policy_group"]


@dataclass(frozen=True)
class Router:
    """`table` is its routing table and `omp` the OMP routes that it can use, each None unless read.

    With `toward`, the table has OMP routes only to those addresses and to the router's LANs. `applied` may hold
    policies for regions that the router is not in. `unread` says why a read failed. With `topology_group`, a topology
    group may decide its routes. It is `without_breakout` if one of its ways to the internet is taken to be down.
    """

    edge: Edge
    config: EdgePolicy = field(default_factory=EdgePolicy)
    table: tuple[NextHop, ...] | None = None
    omp: tuple[NextHop, ...] | None = None
    applied: tuple[Applied, ...] = ()
    control: tuple[ControlRule, ...] = ()
    management: Management | None = None
    unread: dict[Read, str] = field(default_factory=dict)
    source: ConfigText = field(default_factory=ConfigText)
    toward: Spans | None = None
    topology_group: bool = False
    without_breakout: bool = False

    def acls(self, interface: str | None, side: Side) -> Iterator[tuple[Binding, Policy]]:
        """A list that is bound but not defined filters nothing."""
        for binding in self.config.bindings:
            bound = (binding.interface, binding.side, binding.ipv6) == (interface, side, False)
            if bound and (acl := self.config.acl(binding)) and not acl.ipv6:
                yield binding, acl

    def undefined_acls(self, interface: str, side: Side) -> list[str]:
        bound = (one for one in self.config.bindings if (one.interface, one.side, one.ipv6) == (interface, side, False))
        return [binding.acl for binding in bound if self.config.acl(binding) is None]

    @cached_property
    def indexes(self) -> dict[str, Any]:
        """Its indexed routes by VPN. They are kept here so that they go when the router does."""
        return {}

    @cached_property
    def in_force(self) -> tuple[Applied, ...]:
        regions = self.config.regions or ()
        return tuple(one for one in self.applied if not one.regions or common(one.regions, regions))

    def central(self, kind: PolicyKind, vpn: str, origin: str | None = None) -> list[Applied]:
        """The policies of one kind for a VPN's traffic from the LAN (`service`) or from a `tunnel`."""
        fitting = (one for one in self.in_force if one.policy.kind == kind and holds(one.vpns, vpn))
        return [one for one in fitting if origin is None or one.direction in (origin, "all")]

    @cached_property
    def config_gaps(self) -> tuple[Doubt, ...]:
        if "config" in self.unread:
            return (Doubt("config_unread", self.edge.name, detail=self.unread["config"]),)
        return () if self.edge.ios_xe else (Doubt("not_ios_xe", self.edge.name),)

    @cached_property
    def central_gaps(self) -> tuple[Doubt, ...]:
        """Why the controllers may have given it rules that were not read."""
        gaps = []
        if "central_policy" in self.unread:
            gaps.append(Doubt("central_policy_unread", detail=self.unread["central_policy"]))
        if "policy_group" in self.unread:
            group = self.management.policy_group if self.management else ""
            gaps.append(Doubt("policy_group", self.edge.name, group, detail=self.unread["policy_group"]))
        if self.config.regions is None and not self.config_gaps:
            by_region = (one.policy.name for one in self.applied if one.regions)
            gaps += [Doubt("region_unknown", self.edge.name, name) for name in dict.fromkeys(by_region)]
        return tuple(gaps)
