"""Tells when many sites' incidents are one outage."""

from collections.abc import Callable
from dataclasses import dataclass, field

from wansleuth.service.alarms.incident import QUIET_SECONDS, Incident
from wansleuth.service.alarms.outage import Label, Member, Outage
from wansleuth.service.alarms.site import Site
from wansleuth.service.alarms.usual_rate import UsualRate

# An unusual number of sites within so many seconds is a burst.
TOGETHER_SECONDS = 120
# An outage takes in sites for no longer than this.
_INTAKE_SECONDS = 1800
_MOST_JOINS_KEPT = 1000


@dataclass
class Overview:
    """What concerns all sites. `lone` has each site that began to alarm lately by itself, with its incident and when.

    `latest` is the newest outage with its beginning, `joins` has when sites lately joined it, and `burst_at` is the
    last time that they came in a burst. `due` and `outages_due` say when each next has something to post. `folded` has
    the last batch's ids, in case it comes again.
    """

    lone: dict[str, tuple[str, float]] = field(default_factory=dict)
    usual: UsualRate = field(default_factory=UsualRate)
    latest: tuple[str, float] | None = None
    joins: list[float] = field(default_factory=list)
    burst_at: float = 0
    due: dict[str, float] = field(default_factory=dict)
    outages_due: dict[str, float] = field(default_factory=dict)
    folded: list[str] = field(default_factory=list)

    def due_at(self) -> float | None:
        return min([*self.due.values(), *self.outages_due.values()], default=None)

    def taking_in(self, now: float) -> str | None:
        """The outage that sites may still join."""
        return self.latest[0] if self.latest and now - self.latest[1] < _INTAKE_SECONDS else None

    def may_group(self, more: int, now: float) -> bool:
        """Whether `group` may need the lone sites, once that many more have alarmed."""
        return bool(self.taking_in(now)) or len(self.lone) + more >= self.usual.unusual_count(TOGETHER_SECONDS)

    def group(
        self, sites: dict[str, Site], outages: dict[str, Outage], label: Callable[[str], Label], now: float
    ) -> None:
        """Puts lone incidents into an outage, where there is one. A new one is added to `outages`."""
        self._forget_lone(now)
        lone = self._still_lone(sites)
        needed = self.usual.unusual_count(TOGETHER_SECONDS)
        latest = outages.get(self.taking_in(now) or "")
        joining = []
        if latest and abs(now - self.burst_at) < TOGETHER_SECONDS:
            joining = [key for key in lone if latest.fits(Member.of([lone[key]], label(key)))]
        if len(lone) - len(joining) >= needed:
            joining = list(lone)
            if latest is None or now - max(latest.thread.changed_at, self.burst_at) >= QUIET_SECONDS:
                latest = self._begin(lone[joining[0]])
                outages[latest.id] = latest
        if not (latest and joining):
            return
        for key in joining:
            lone[key].outage = latest.id
            del self.lone[key]
        self.usual.learn_from_burst(len(joining), now, TOGETHER_SECONDS)
        recent = [at for at in self.joins if now - at < TOGETHER_SECONDS]
        self.joins = [*recent, *[now] * len(joining)][-_MOST_JOINS_KEPT:]
        # Stragglers alone do not keep an outage open to more, or on a large fabric it would never close.
        if len(self.joins) >= needed:
            self.burst_at = now

    def _forget_lone(self, now: float) -> None:
        for key, (_, at) in list(self.lone.items()):
            if now - at >= TOGETHER_SECONDS:
                self.usual.learn(at)
                del self.lone[key]

    def _still_lone(self, sites: dict[str, Site]) -> dict[str, Incident]:
        """One whose thread has already ended on an all-clear is left in peace."""
        found = {key: sites[key].incident(id) for key, (id, _) in self.lone.items() if key in sites}
        return {key: one for key, one in found.items() if one and (one.is_open or one.told != [])}

    def _begin(self, first: Incident) -> Outage:
        began_at = min(at for _, at in self.lone.values())
        outage = Outage(f"{first.id}-{int(began_at)}", began_at)
        self.latest, self.joins = (outage.id, began_at), []
        return outage
