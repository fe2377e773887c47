"""An incident: alarms of one site that came close together. It has a thread, or is a part of an outage."""

from dataclasses import dataclass, field
from typing import Literal

from wansleuth.network.alarm import Alarm, decisive
from wansleuth.service.alarms.thread import GATHER_SECONDS, Thread

# A new fault belongs to the site's last incident until that has been quiet for this long.
QUIET_SECONDS = 600
# Later changes are edits. With a message that follows the check, that makes six.
_MOST_POSTS = 5
# No open alarm is forgotten.
_MOST_CLOSED = 200
_MOST_MISSED = 5
# The first message's count is brought up to date only at these, as its edits are limited.
_COUNTS_SHOWN = (2, 3, 4, 5, 10, 25, 50, 200, 1000)


@dataclass
class Incident:
    """`alarms` has those that decide what is open. `told` has the subjects that the thread's last word calls open,
    and is None when that word says nothing of them. `count` is a count of raised and cleared that is yet to be shown.
    The thread of a `late` one began long after its first alarm. A `held` one waits for its site's mute to end.
    `missed` has the faults from the Manager's list that the thread is yet to name, each with its time.
    """

    id: str
    first: Alarm
    began_at: float
    last_at: float = 0
    alarms: list[Alarm] = field(default_factory=list)
    raised: int = 0
    cleared: int = 0
    count: tuple[int, int] | None = None
    thread: Thread = field(default_factory=Thread)
    told: list[str] | None = None
    check: Literal["none", "running", "done"] = "none"
    outage: str | None = None
    referred: bool = False
    late: bool = False
    held: bool = False
    missed: list[tuple[float, Alarm]] = field(default_factory=list)

    @property
    def open(self) -> list[Alarm]:
        return list({alarm.subject: alarm for alarm in self.alarms if alarm.open}.values())

    @property
    def is_open(self) -> bool:
        return any(alarm.open for alarm in self.alarms)

    @property
    def subjects(self) -> list[str]:
        return sorted(alarm.subject for alarm in self.open)

    @property
    def to_check(self) -> Alarm | None:
        faults = (alarm for alarm in self.open if alarm.data_plane and alarm.site)
        return next(faults, None) if self.check == "none" else None

    @property
    def has_room(self) -> bool:
        """Whether a change may have a message of its own."""
        reserved = 1 if self.check == "running" else 0
        return self.thread.posts + reserved < _MOST_POSTS

    def related(self, alarm: Alarm) -> list[Alarm]:
        """The alarms that this one may end, or be ended by."""
        subject, uuid, clears = alarm.subject, alarm.uuid, set(alarm.clears)
        return [one for one in self.alarms if one.subject == subject or one.uuid in clears or uuid in one.clears]

    def add(self, alarm: Alarm, now: float, *, counted: bool = True) -> None:
        before = self.related(alarm)
        after, replaced = decisive([*before, alarm]), set(map(id, before))
        self.alarms = [one for one in self.alarms if id(one) not in replaced] + after
        if not alarm.open:
            forgotten = set(map(id, [one for one in self.alarms if not one.open][:-_MOST_CLOSED]))
            self.alarms = [one for one in self.alarms if id(one) not in forgotten]
        self.last_at = max(self.last_at, now)
        if {one.subject for one in before if one.open} != {one.subject for one in after if one.open}:
            self.thread.change(now)
        if counted:
            self._count(alarm)

    def _count(self, alarm: Alarm) -> None:
        if alarm.open:
            self.raised += 1
        else:
            self.cleared += 1
        if self.raised + self.cleared in _COUNTS_SHOWN:
            self.count = self.raised, self.cleared

    def note_missed(self, fault: Alarm, at: float) -> None:
        """It may be over by the time that the state is told, and must be named all the same."""
        if fault is not self.first:
            self.missed = [*self.missed, (at, fault)][-_MOST_MISSED:]

    def state_due_at(self) -> float | None:
        """When the state is to be told. Bad news after an all-clear is told at once, and an all-clear once it holds."""
        subjects, thread = self.subjects, self.thread
        if thread.sending:
            return 0
        if subjects == self.told and not self.missed:
            return None
        if not self.told or thread.live is None:
            return 0
        return thread.update_at if subjects else thread.settled_at

    def due_at(self) -> float | None:
        """When there is next something to post or to start."""
        if self.held:
            return None
        if self.outage:
            return 0 if self.thread.root and not self.referred else None
        if self.thread.root is None:
            return self.began_at + GATHER_SECONDS
        return 0 if self.count or self.to_check else self.state_due_at()
