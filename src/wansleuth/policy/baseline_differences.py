"""How routers and alarms differ from a baseline. What could not be read on either side is a gap, and never the same."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from wansleuth.network.baseline import CircuitState, OpenAlarm, RouterState

Kind = Literal[
    "unreachable",
    "gone",
    "lan_lost",
    "control_lost",
    "tunnels_down",
    "neighbor_down",
    "loss",
    "latency",
    "jitter",
    "alarm",
    "reachable",
    "added",
    "release",
    "lan_gained",
    "control_gained",
    "tunnels_up",
    "neighbor_up",
    "better",
    "alarm_cleared",
]
Unread = Literal["health", "control", "tunnels", "figures", "neighbors", "lans", "config", "central", "alarms"]

# The worst first. The other kinds are changes that do no harm.
WORSE: tuple[Kind, ...] = (
    *("unreachable", "gone", "lan_lost", "control_lost", "tunnels_down", "neighbor_down"),
    *("loss", "latency", "jitter", "alarm"),
)
# A smaller move is noise: a point of loss, 20 ms of latency, 10 ms of jitter.
_NOTABLE: tuple[tuple[Kind, float], ...] = (("loss", 1), ("latency", 20), ("jitter", 10))
_MOST_NAMES = 4


@dataclass(frozen=True)
class Difference:
    """`devices` are the first of `count` routers that differ alike. `subject` is a color, a neighbor or an alarm."""

    kind: Kind
    devices: tuple[str, ...]
    subject: str = ""
    peers: str = ""
    was: str = ""
    now: str = ""
    count: int = 1


@dataclass(frozen=True)
class NotCompared:
    what: Unread
    devices: tuple[str, ...] = ()
    count: int = 0


def router_differences(before: Mapping[str, RouterState], after: Mapping[str, RouterState]) -> Iterator[Difference]:
    """Both are by system IP. Tunnels to a router that came or went are told with that router, and not by each peer."""
    both = [(before[system_ip], after[system_ip]) for system_ip in before if system_ip in after]
    gone = [before[system_ip].name for system_ip in before if system_ip not in after]
    added = [after[system_ip].name for system_ip in after if system_ip not in before]
    lost = {*gone, *(new.name for old, new in both if old.reachable and new.reachable is False)}
    back = {*added, *(new.name for old, new in both if old.reachable is False and new.reachable)}
    yield from (Difference("gone", (name,)) for name in gone)
    yield from (Difference("added", (name,)) for name in added)
    for old, new in both:
        if new.name in lost or new.name in back:
            yield Difference("unreachable" if new.name in lost else "reachable", (new.name,))
        else:
            yield from _state(old, new, lost, back)
        if old.release and new.release and old.release != new.release:
            yield Difference("release", (new.name,), was=old.release, now=new.release)


def _state(old: RouterState, new: RouterState, lost: set[str], back: set[str]) -> Iterator[Difference]:
    about = Difference("gone", (new.name,))
    if old.control is not None and new.control is not None and old.control != new.control:
        kind: Kind = "control_lost" if new.control < old.control else "control_gained"
        yield replace(about, kind=kind, was=str(old.control), now=str(new.control))
    if old.circuits is not None and new.circuits is not None:
        for color in dict.fromkeys([*old.circuits, *new.circuits]):
            circuits = old.circuits.get(color, CircuitState()), new.circuits.get(color, CircuitState())
            yield from _tunnels(replace(about, subject=color), *circuits, lost, back)
            yield from _figures(replace(about, subject=color), *circuits)
    if old.lans is not None and new.lans is not None:
        for lan in sorted({*old.lans} ^ {*new.lans}):
            yield replace(about, kind="lan_gained" if lan in new.lans else "lan_lost", subject=lan)
    if old.neighbors is not None and new.neighbors is not None:
        for neighbor in dict.fromkeys([*old.neighbors, *new.neighbors]):
            was_up, is_up = old.neighbors.get(neighbor, False), new.neighbors.get(neighbor, False)
            if was_up != is_up:
                yield replace(about, kind="neighbor_up" if is_up else "neighbor_down", subject=neighbor)


def _tunnels(
    about: Difference, old: CircuitState, new: CircuitState, lost: set[str], back: set[str]
) -> Iterator[Difference]:
    """A router may list a dead tunnel as down, or no longer list it."""
    had, has = ({peer for peer in one.figures if peer} for one in (old, new))
    vanished = had - has if has or not new.up else set()
    fallen = sorted(({*new.down} - {*old.down} | vanished) - lost - back)
    risen = sorted(({*old.down} - {*new.down} | (has - had if had else set())) - {*new.down} - back - lost)
    if fallen or new.up < old.up - len(lost):
        yield replace(about, kind="tunnels_down", peers=_some(fallen))
    if (risen and new.up) or new.up > old.up + len(back):
        yield replace(about, kind="tunnels_up", peers=_some(risen))


def _figures(about: Difference, old: CircuitState, new: CircuitState) -> Iterator[Difference]:
    """For each figure, the tunnel on which it moved most."""
    for place, (kind, notable) in enumerate(_NOTABLE):
        pairs = (
            (peer, old.figures[peer][place], new.figures[peer][place]) for peer in old.figures if peer in new.figures
        )
        moves = [(now - was, peer, was, now) for peer, was, now in pairs if was is not None and now is not None]
        if moves and (worst := max(moves))[0] > notable:
            yield replace(about, kind=kind, peers=worst[1], was=f"{worst[2]:.3g}", now=f"{worst[3]:.3g}")
        elif moves and min(moves)[0] < -notable:
            yield replace(about, kind="better")


def alarm_differences(before: Iterable[OpenAlarm], after: Iterable[OpenAlarm], told: set[str]) -> Iterator[Difference]:
    """Alarms about the routers that are `told` of as lost or back would only say that again."""
    old, new = set(before), set(after)
    for alarm in sorted(one for one in old ^ new if not told.issuperset(one.device.split(", "))):
        subject = f"{alarm.name} {alarm.subject}".strip()
        yield Difference("alarm" if alarm in new else "alarm_cleared", (alarm.device,), subject)


def merged(differences: Iterable[Difference]) -> list[Difference]:
    """One for all the routers that differ alike, the worst first."""
    found: dict[Difference, dict[str, None]] = {}
    for difference in differences:
        found.setdefault(replace(difference, devices=()), {}).update(dict.fromkeys(difference.devices))
    joined = (replace(one, devices=tuple(devices)[:_MOST_NAMES], count=len(devices)) for one, devices in found.items())
    return sorted(joined, key=lambda one: WORSE.index(one.kind) if one.kind in WORSE else len(WORSE))


def not_read(*sides: Mapping[str, RouterState]) -> list[NotCompared]:
    """A router that is unreachable on some side is named once, under `health`."""
    found: dict[Unread, dict[str, None]] = {}
    for state in (state for side in sides for state in side.values()):
        values: dict[Unread, object] = {"health": state.reachable or None}
        if state.reachable is not False:
            values |= {"control": state.control, "tunnels": state.circuits, "figures": state.measured or None}
            values |= {
                "neighbors": state.neighbors,
                "lans": state.lans,
                "config": state.config,
                "central": state.central,
            }
        for what in (what for what, value in values.items() if value is None):
            found.setdefault(what, {})[state.name] = None
    return [NotCompared(what, tuple(names)[:_MOST_NAMES], len(names)) for what, names in found.items()]


def _some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMES]) + (f" +{len(names[_MOST_NAMES:])}" if names[_MOST_NAMES:] else "")
