"""The alarms of one site, folded into incidents. Each incident is a thread, or a part of an outage."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from wansleuth.network.alarm import Alarm, decisive, still_open
from wansleuth.service.alarms.thread import GATHER_SECONDS, Thread

# A new fault belongs to the site's last incident until that has been quiet for this long.
QUIET_SECONDS = 600
# Later changes are edits. With a message that follows the check, that makes six.
_MOST_POSTS = 5
_MOST_ALARMS = 200
_MOST_INCIDENTS = 8
# The first message's count is brought up to date only at these, as its edits are limited.
_COUNTS_SHOWN = (2, 3, 4, 5, 10, 25, 50, 200, 1000)


@dataclass
class Incident:
    """`alarms` has those that decide what is open. `told` has the subjects that the thread's last word calls open,
    and is None when that word says nothing of them. `count` is a count of raised and cleared that is yet to be shown.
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

    @property
    def open(self) -> list[Alarm]:
        return still_open(self.alarms)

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
        return self.thread.posts + (self.check == "running") < _MOST_POSTS

    def add(self, alarm: Alarm, now: float) -> None:
        before = self.subjects
        alarms = decisive([*self.alarms, alarm])
        # What is open outlasts the memory of what is closed.
        spare = [one for one in alarms if not one.open][: max(0, len(alarms) - _MOST_ALARMS)]
        self.alarms, self.last_at = [one for one in alarms if one not in spare][-_MOST_ALARMS:], now
        self.raised, self.cleared = self.raised + alarm.open, self.cleared + (not alarm.open)
        if self.raised + self.cleared in _COUNTS_SHOWN:
            self.count = self.raised, self.cleared
        if self.subjects != before:
            self.thread.change(now)

    def state_due_at(self) -> float | None:
        """When the state is to be told. Bad news after an all-clear is told at once, and an all-clear once it holds."""
        subjects, thread = self.subjects, self.thread
        if subjects == self.told:
            return None
        if not self.told or thread.live is None:
            return 0
        return thread.update_at if subjects else thread.settled_at

    def due_at(self) -> float | None:
        """When there is next something to post or to start."""
        if self.outage:
            return 0 if self.thread.root and not self.referred else None
        if self.thread.root is None:
            return self.began_at + GATHER_SECONDS
        return 0 if self.count or self.to_check else self.state_due_at()


@dataclass
class Site:
    """Oldest first. A device whose site is unknown stands for a site of its own."""

    incidents: list[Incident] = field(default_factory=list)

    def incident(self, id: str) -> Incident | None:
        return next((incident for incident in self.incidents if incident.id == id), None)

    def add(self, alarm: Alarm, id: str, now: float, ended_outages: Collection[str]) -> Incident | None:
        """Returns the incident if the alarm began one, under that `id`, or ended its calm."""
        known = [one for incident in self.incidents for one in incident.alarms]
        is_news = any(one is alarm for one in decisive([*known, alarm])) and alarm.open
        if self.incidents and not is_news:
            for incident in self._holders(alarm):
                incident.add(alarm, now)
            return None
        last = self.incidents[-1] if self.incidents else None
        if last is None or now - last.last_at >= QUIET_SECONDS or last.outage in ended_outages:
            last = Incident(id, alarm, now)
            self._append(last)
        was_calm = not last.open
        last.add(alarm, now)
        return last if was_calm else None

    def _holders(self, alarm: Alarm) -> list[Incident]:
        """However late a recovery comes, it belongs to the threads of the faults that it ends."""

        def about(alarms: list[Alarm]) -> bool:
            return any(one.subject == alarm.subject or one.uuid in alarm.clears for one in alarms)

        waiting = [incident for incident in self.incidents if about(incident.open)]
        return (
            waiting or [incident for incident in self.incidents if about(incident.alarms)][-1:] or self.incidents[-1:]
        )

    def _append(self, incident: Incident) -> None:
        if len(self.incidents) >= _MOST_INCIDENTS:
            self.incidents.remove(min(self.incidents, key=lambda old: bool(old.open)))
        self.incidents.append(incident)
