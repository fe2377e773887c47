"""A flow's drops, from its hop counters and its packet detail together, each counted once."""

from dataclasses import dataclass, replace

from wansleuth.diagnosis.causes import BY_FEATURE, Meaning, meaning
from wansleuth.diagnosis.finding import Kind
from wansleuth.network.flow import DIRECTIONS, Direction, DropCount, End, Flow
from wansleuth.network.packet import Feature, Snapshot

_UNKNOWN: Meaning = ("other_drop", "")
_FORWARDING_ACTIONS = ("accept", "fwd", "allow", "permit", "pass", "set", "none")


@dataclass(frozen=True, slots=True)
class Drop:
    """`packets` and `rate` come from counters and `snapshot` from packet detail. Either source may be silent."""

    router: End
    direction: Direction
    cause: str
    kind: Kind
    variant: str
    packets: int | None = None
    rate: float | None = None
    snapshot: Snapshot | None = None

    @property
    def decider(self) -> Feature | None:
        return _decider(self.snapshot) if self.snapshot else None

    @property
    def evidence(self) -> str:
        counted = [
            self.cause or "",
            f"×{self.packets}" if self.packets else "",
            f"({self.rate:g}%)" if self.rate else "",
        ]
        features = [feature.name for feature in (self.decider, self.snapshot and self.snapshot.drop_report) if feature]
        return ", ".join(filter(None, [" → ".join(features), " ".join(filter(None, counted))]))


def drops_of(flow: Flow, snapshots: tuple[Snapshot, ...]) -> list[Drop]:
    drops = [drop for direction in DIRECTIONS for drop in _counted(flow, direction)]
    for snapshot in snapshots:
        if snapshot.drop_report or _says_drop(_decider(snapshot)):
            _add_reported(drops, flow, snapshot)
    return drops


def _counted(flow: Flow, direction: Direction) -> list[Drop]:
    # One drop shows on the row that enters a router and on the row that leaves it.
    rows: dict[str, list[End]] = {}
    for hop in flow.hops(direction):
        for end in hop.ends:
            if end.drops or end.drop_rate:
                rows.setdefault(end.system_ip, []).append(end)
    drops = []
    for ends in rows.values():
        rate = max(end.drop_rate or 0 for end in ends) or None
        ordered = sorted((count for end in ends for count in end.drops), key=lambda count: count.packets or 0)
        counts = {(count.cause, count.code): count for count in ordered}.values() or [DropCount("", None, None)]
        total = sum(count.packets or 0 for count in counts)
        for count in counts:
            share = round(rate * count.packets / total, 2) if rate and count.packets else rate
            cause = count.cause or ("" if count.code is None else f"cause {count.code}")
            found = meaning(count.cause, count.code) or _UNKNOWN
            drops.append(Drop(ends[-1], direction, cause, *found, count.packets, share))
    return drops


def _add_reported(drops: list[Drop], flow: Flow, snapshot: Snapshot) -> None:
    fields = snapshot.drop_report.fields if snapshot.drop_report else {}
    cause = next((value for key, value in fields.items() if "cause" in key or "reason" in key), "")
    cause = cause or next((word for value in fields.values() for word in value.split() if meaning(word)), "")
    kind, variant = _meaning(cause, _decider(snapshot))
    here = [drop for drop in drops if snapshot.on(drop.router) and snapshot.direction in (None, drop.direction)]
    same = [drop for drop in here if drop.kind == kind or drop.cause == cause]
    same = same or [drop for drop in here if not (cause and drop.cause)]
    if not same:
        routers = flow.routers("upstream") + flow.routers("downstream")
        unlisted = End(snapshot.system_ip or snapshot.device, snapshot.device or snapshot.system_ip or "")
        router = next(filter(snapshot.on, routers), unlisted)
        drops.append(Drop(router, snapshot.direction or "upstream", cause, kind, variant, snapshot=snapshot))
    elif not same[0].snapshot:
        drop = replace(same[0], snapshot=snapshot, cause=same[0].cause or cause)
        # The counter's cause stands, unless the detail says better.
        better = kind != "other_drop" and (cause or drop.kind == "other_drop")
        drops[drops.index(same[0])] = replace(drop, kind=kind, variant=variant) if better else drop


def _decider(snapshot: Snapshot) -> Feature | None:
    """The feature before DROP_REPORT, or the last one if the report is missing."""
    report = snapshot.drop_report
    place = snapshot.features.index(report) if report else len(snapshot.features)
    return snapshot.features[place - 1] if place else None


def _says_drop(feature: Feature | None) -> bool:
    return feature is not None and "drop" in feature.get("action").lower()


def _meaning(cause: str, decider: Feature | None) -> Meaning:
    """A feature that only marks or forwards is innocent, and a cause that we do not know keeps its own name."""
    by_name = meaning(cause)
    by_feature = next((found for words, found in BY_FEATURE if decider and decider.named(*words)), None)
    if decider is None or by_feature is None:
        return by_name or _UNKNOWN
    if by_name:
        # The cause of a real ACL drop has never been seen, so an ACL's own word wins over it.
        confessed = by_feature[0] == "acl_drop" and (by_name[0] == "acl_drop" or _says_drop(decider))
        return by_feature if confessed and by_name[1] != "implicit" else by_name
    vague = not cause or "interfacepolicy" in cause.lower().replace("-", "")
    forwards = decider.get("action").lower().startswith(_FORWARDING_ACTIONS)
    return by_feature if _says_drop(decider) or (vague and not forwards) else _UNKNOWN
