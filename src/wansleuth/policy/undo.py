"""What else changes when a router gets some of its earlier rules back."""

from collections.abc import Iterator
from dataclasses import dataclass

from wansleuth.network.policy import DEFAULT, Policy, Sequence
from wansleuth.network.spans import prefixes
from wansleuth.policy.listing import bound
from wansleuth.policy.notation import condition_text
from wansleuth.policy.routers import Router

_MOST_NAMED = 8


@dataclass(frozen=True)
class Effects:
    """Each is at most what is named: a rule's whole match, `*` after a policy for all that it drops, or a prefix."""

    opens: tuple[str, ...]
    closes: tuple[str, ...]
    reroutes: tuple[str, ...]


def effects(now: Router, undone: Router) -> Effects | None:
    """None if there is too much to name."""
    opens, closes = (tuple(dict.fromkeys(_opened(*pair))) for pair in ((now, undone), (undone, now)))
    routes = set(now.config.routes) ^ set(undone.config.routes)
    reroutes = tuple(sorted({str(prefix) for route in routes for prefix in prefixes(route.extent)}))
    zoned = [(one.config.zones, [interface.zone for interface in one.config.interfaces]) for one in (now, undone)]
    paired = [{(pair.source, pair.destination) for pair in one.config.zone_pairs} for one in (now, undone)]
    if zoned[0] != zoned[1] or paired[0] != paired[1] or max(map(len, (opens, closes, reroutes))) > _MOST_NAMED:
        return None
    return Effects(opens, closes, reroutes)


def _opened(old: Router, new: Router) -> Iterator[str]:
    """A drop that goes, or an accept that comes, opens no more than it matches."""
    before, after = ({(place, policy.kind, policy.name): policy for place, policy in bound(one)} for one in (old, new))
    for key, policy in before.items():
        if key not in after or not after[key].sequences:
            yield from (_match(policy, rule) for rule in policy.sequences if rule.drops)
        elif policy != after[key]:
            rules = [
                [(one.number, one.condition, one.effect) for one in each.sequences] for each in (policy, after[key])
            ]
            gone = (one for one, rule in zip(policy.sequences, rules[0], strict=True) if rule not in rules[1])
            come = (one for one, rule in zip(after[key].sequences, rules[1], strict=True) if rule not in rules[0])
            yield from (_match(policy, rule) for rule in gone if rule.drops)
            yield from (_match(policy, rule) for rule in come if not rule.drops)


def _match(policy: Policy, rule: Sequence) -> str:
    return f"{policy.name} *" if rule.number == DEFAULT else condition_text(rule.condition)
