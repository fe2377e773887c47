"""The smallest part of a change that ends a drop when it is taken back. It is checked as any fix is."""

from dataclasses import replace

from wansleuth.facts.config_changes import Undo, is_central
from wansleuth.policy.fabric import Fabric
from wansleuth.policy.fix import FailingTraffic, other_places
from wansleuth.policy.lines import is_inert
from wansleuth.policy.listing import bound
from wansleuth.policy.routers import Router
from wansleuth.policy.undo import effects
from wansleuth.policy.verdict import conclude
from wansleuth.policy.versions import trial, with_config
from wansleuth.vmanage.applied_text import read_applied
from wansleuth.vmanage.config_edit import with_lines
from wansleuth.vmanage.config_undo import Piece, pieces, undo_lines
from wansleuth.vmanage.running_config import parse_config

_MOST_PIECES = 30


def changed_router(router: Router, text: str, *, central: bool) -> Router:
    """The router under another text of its centralized policy, or of its config."""
    return replace(router, applied=read_applied(text)) if central else with_config(router, parse_config(text))


def undo_of(fabric: Fabric, failing: FailingTraffic, before: str, after: str, current: str) -> Undo | None:
    """From the texts before and after the change, and today's. None if no safe lines end the drop."""
    culprit, central = failing.culprit, is_central(failing.culprit)
    router = fabric.routers[culprit.system_ip]

    def undone(chosen: list[Piece]) -> Router:
        return changed_router(router, with_lines(current, undo_lines(chosen)), central=central)

    def ends_the_drop(chosen: list[Piece]) -> bool:
        return trial(fabric.with_routers({culprit.system_ip: undone(chosen)}), failing) == "passes"

    chosen = pieces(before, after, current)
    if len(chosen) > _MOST_PIECES or not ends_the_drop(chosen):
        return None
    for piece in list(chosen):
        if ends_the_drop(rest := [one for one in chosen if one is not piece]):
            chosen = rest
    lines, redo = undo_lines(chosen), undo_lines([piece.turned for piece in chosen])
    changed = undone(chosen)
    # Both sides are read from text, so that only the pieces make a difference.
    found = effects(changed_router(router, current, central=central), changed)
    edited = {
        piece.path[0].split()[-1] for piece in chosen if piece.path and piece.path[0].startswith("ip access-list")
    }
    shares_a_list = any(piece.path[:1] and piece.path[0].startswith("object-group") for piece in chosen)
    if (
        found is None
        or shares_a_list
        or edited & router.source.list_uses.keys()
        or not all(map(is_inert, lines + redo))
    ):
        return None
    snapshot = fabric.with_routers({culprit.system_ip: changed})
    policy = next((one for _, one in bound(router) if one.name == culprit.policy), None)
    group = next((one.group for one in router.applied if one.policy is policy), "")
    shared = other_places(router, policy, culprit) if policy else ""
    after_undo = conclude(failing.fates(snapshot), snapshot)
    return Undo(culprit, lines, redo, found, after_undo, shared, router.management, group)
