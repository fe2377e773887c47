"""An outage: many sites' incidents in one thread, with what its summary needs of each."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from wansleuth.network.alarm import Alarm
from wansleuth.report.outage import Summary
from wansleuth.service.alarms.incident import Incident
from wansleuth.service.alarms.site import Site
from wansleuth.service.alarms.thread import GATHER_SECONDS, Thread

_MOST_CHECKS = 2


@dataclass(frozen=True)
class Label:
    """What the inventory says of a site."""

    name: str
    hub: bool = False


@dataclass
class Member:
    """A site in an outage. `colors`, `peers` and `kinds` are those of all its alarms, open or not."""

    name: str
    down: bool = False
    cut_off: bool = False
    hub: bool = False
    controllers: set[str] = field(default_factory=set)
    colors: set[str] = field(default_factory=set)
    peers: set[str] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, incidents: Iterable[Incident], label: Label) -> "Member":
        member = cls(label.name, hub=label.hub)
        for incident in incidents:
            open = incident.open
            member.down |= bool(open)
            member.cut_off |= any((alarm.plane, alarm.kind) == ("bfd", "site") for alarm in open)
            for alarm in incident.alarms:
                if alarm.controller:
                    member.controllers.add(alarm.device or alarm.system_ip or "")
                if alarm.color:
                    member.colors.add(alarm.color)
                if alarm.peer:
                    member.peers.add(alarm.peer)
                member.kinds.add(f"{alarm.plane.upper()} {alarm.kind}".strip())
        return member


@dataclass
class Outage:
    """`samples` has an alarm of each site that is to be checked, of which the first `checks` have been started.

    `changes` are the audit log's, each with its time. `ended` is whether the thread says that all are back.
    """

    id: str
    began_at: float
    members: dict[str, Member] = field(default_factory=dict)
    thread: Thread = field(default_factory=Thread)
    samples: list[Alarm] = field(default_factory=list)
    checks: int = 0
    changes: list[tuple[float, str]] = field(default_factory=list)
    ended: bool = False

    @property
    def over(self) -> bool:
        return not any(member.down for member in self.members.values())

    def due_at(self) -> float | None:
        thread = self.thread
        if thread.root is None:
            return self.began_at + GATHER_SECONDS
        if thread.sending or (self.ended and not self.over) or (len(self.samples) > self.checks and not self.over):
            return 0
        return thread.update_at if thread.stale_since else None

    def fits(self, member: Member) -> bool:
        """Whether a site that alarms now is a straggler of this outage, and no lone site beside it."""
        if self.ended and member.down:
            return False
        if member.hub or member.controllers:
            return True
        others = self.members.values()
        return any(member.colors & other.colors if member.colors else member.kinds & other.kinds for other in others)

    def update(self, key: str, site: Site, label: Label, now: float) -> None:
        incidents = [incident for incident in site.incidents if incident.outage == self.id]
        member = Member.of(incidents, label)
        if member != self.members.get(key):
            self.members[key] = member
            self.thread.change(now)
        faults = [alarm for incident in incidents for alarm in incident.open if alarm.site and not alarm.controller]
        if faults and all(sample.site != faults[0].site for sample in self.samples):
            self._offer(max(faults, key=lambda alarm: alarm.data_plane), hub=member.hub)

    def _offer(self, fault: Alarm, *, hub: bool) -> None:
        """A hub goes before other sites whose checks have not started. Control fails first, and gets one check only."""
        if hub or fault.data_plane or not self.samples:
            self.samples.insert(self.checks if hub else len(self.samples), fault)
            del self.samples[_MOST_CHECKS:]

    def summary(self) -> Summary:
        # The controllers' own site is none of the sites that are out.
        sites = [member for member in self.members.values() if not member.controllers]

        def shared(values: Callable[[Member], set[str]], least: float) -> list[tuple[str, int]]:
            counts = Counter(value for member in sites for value in sorted(values(member)))
            return [(value, count) for value, count in counts.most_common(3) if count >= least]

        most = max(2, len(sites) / 2)
        return Summary(
            began_at=self.began_at,
            as_of=self.thread.changed_at,
            down=[member.name for member in sites if member.down],
            back=[member.name for member in sites if not member.down],
            cut_off=sum(member.cut_off for member in sites),
            kinds=shared(lambda member: member.kinds, 1),
            colors=shared(lambda member: member.colors, most),
            peers=shared(lambda member: member.peers, most),
            hubs=[(member.name, member.down) for member in sites if member.hub],
            controllers=[(name, one.down) for one in self.members.values() for name in sorted(one.controllers)],
            changes=self.changes,
        )
