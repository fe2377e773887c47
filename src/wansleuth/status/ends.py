"""A tunnel has two ends, and each measures it by itself. It is as bad as the worse of them says."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from wansleuth.network.health import Tunnel
from wansleuth.network.history import Sample
from wansleuth.status.tunnels import fastest, symptoms

_FIGURES = ("loss", "latency_ms", "jitter_ms")


def worse(own: Tunnel, far: Tunnel) -> Tunnel:
    """`far` has been turned round, so that both have the same near end."""
    if not (own.up and far.up):
        return far if own.up else own
    higher: dict[str, Any] = {
        name: value for name in _FIGURES if (value := getattr(far, name) or 0) > (getattr(own, name) or 0)
    }
    return replace(own, **higher) if higher else own


def both_ends(own: Iterable[Sample], far: Iterable[Sample]) -> list[Sample]:
    found = {(sample.window, sample.tunnel.near, sample.tunnel.far): sample for sample in own}
    for sample in far:
        key = sample.window, sample.tunnel.near, sample.tunnel.far
        found[key] = replace(sample, tunnel=worse(found[key].tunnel, sample.tunnel)) if key in found else sample
    return list(found.values())


def with_far_figures(own: Sequence[Tunnel], far: Iterable[Tunnel]) -> list[Tunnel]:
    """Live tunnels, with the far ends' figures where those are worse. One with no peer stands for its whole circuit."""
    measured = {(one.near, one.far if one.peer else None): one for one in far if one.up}
    theirs = (measured.get((one.near, one.far)) or measured.get((one.near, None)) for one in own)
    return [worse(one, other) if other else one for one, other in zip(own, theirs, strict=True)]


def disputing_peers(own: Sequence[Tunnel], far: Iterable[Tunnel]) -> list[str]:
    """The peers that see trouble on a tunnel where this end sees none, the lossiest first."""
    best = fastest(own)
    pairs = zip(own, with_far_figures(own, far), strict=True)
    worsened = ((one, both) for one, both in pairs if both is not one)
    disputed = [both for one, both in worsened if set(symptoms(both, best)) - set(symptoms(one, best))]
    return list(dict.fromkeys(one.peer for one in sorted(disputed, key=lambda one: -(one.loss or 0))))
