"""The features that act on packets although no interface and no policy names them."""

from collections.abc import Iterator

from wansleuth.network.edge_policy import Feature
from wansleuth.vmanage.config_tree import Node

_EVERY_VPN = "all"


def read_features(root: Node) -> Iterator[Feature]:
    for policy in (one for engine in root.under("utd engine standard") for one in engine.under("policy")):
        yield from (Feature("inspection", policy.words[-1], vpn) for vpn in _vpns(policy))
    for umbrella in root.under("parameter-map type umbrella"):
        yield from (Feature("dns_redirect", "Umbrella", vpn) for vpn in _vpns(umbrella))
    # Which security group a host is in is not in the config.
    for line in root.under("cts role-based enforcement"):
        yield Feature("unknown", line.line)


def _vpns(block: Node) -> list[str | None]:
    names = [name for line in block.under("vrf") for name in line.line.replace(",", " ").split()[1:]]
    return [None] if not names or _EVERY_VPN in names else list(names)
