"""The alarms of one site, and which of its incidents each belongs to."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from wansleuth.network.alarm import Alarm, decisive
from wansleuth.service.alarms.incident import QUIET_SECONDS, Incident
from wansleuth.service.alarms.timeline import Arrival, Sighting, placed

_KEPT_INCIDENTS = 8
_HISTORY_SECONDS = 86400


@dataclass
class Site:
    """Incidents are oldest first, and `history` is by subject. A device whose site is unknown stands for a site."""

    incidents: list[Incident] = field(default_factory=list)
    history: dict[str, list[Sighting]] = field(default_factory=dict)

    @property
    def open(self) -> list[Alarm]:
        return list({alarm.subject: alarm for incident in self.incidents for alarm in incident.open}.values())

    def incident(self, id: str) -> Incident | None:
        return next((incident for incident in self.incidents if incident.id == id), None)

    def add(self, arrival: Arrival, id: str, now: float, running_outages: Collection[str]) -> Incident | None:
        """Returns the incident if the alarm began one, under that `id`, or ended its calm."""
        given = arrival.alarm
        # The Manager closes a fault by changing its row.
        is_closed_fault = not (given.active or given.recovery)
        if is_closed_fault and (self._close(given, now, counted=not arrival.listed) or arrival.listed):
            return None
        if arrival.listed and any(one.uuid == given.uuid for one in self.open):
            return None
        alarm = given if is_closed_fault else self._placed(arrival, now)
        if alarm is None:
            return None
        related = [one for incident in self.incidents for one in incident.related(alarm)]
        is_news = alarm.open and any(one is alarm for one in decisive([*related, alarm]))
        # The list also has the recoveries of faults that are older than the bot, of which nobody was told.
        if not is_news and (self.incidents or arrival.listed):
            for incident in self._holders(alarm) or ([] if arrival.listed else self.incidents[-1:]):
                incident.add(alarm, now)
            return None
        last = self.incidents[-1] if self.incidents else None
        if last is None or now - last.last_at >= QUIET_SECONDS or (last.outage and last.outage not in running_outages):
            self._forget_old(now)
            self.incidents.append(last := Incident(id, alarm, now))
        was_calm = not last.is_open
        last.add(alarm, now)
        if arrival.listed:
            last.note_missed(alarm, now)
        return last if was_calm and alarm.open else None

    def hold(self) -> None:
        for incident in self.incidents:
            if incident.due_at() is not None:
                incident.held = True

    def release(self) -> None:
        """After a mute, what came and went is not told, and a new thread begins with an alarm that is still open."""
        for incident in [one for one in self.incidents if one.held]:
            incident.held, incident.missed = False, []
            if incident.thread.root is None and incident.is_open:
                incident.first = incident.open[0]
            elif incident.thread.root is None:
                self.incidents.remove(incident)

    def _placed(self, arrival: Arrival, now: float) -> Alarm | None:
        subject = arrival.alarm.subject
        known = [(one, incident) for incident in self.incidents for one in incident.alarms if one.subject == subject]
        if subject not in self.history:
            self.history[subject] = [
                Sighting(one.uuid, one.at or 0, one.open, incident.last_at, one.open) for one, incident in known[-1:]
            ]
        return placed(arrival, now, self.history[subject], [one for one, _ in known])

    def _close(self, row: Alarm, now: float, *, counted: bool) -> bool:
        """Ends the fault of that row and no other, and returns whether it was open."""
        found = [(one, held) for held in self.incidents for one in held.alarms if one.uuid == row.uuid and one.open]
        for fault, incident in found:
            closed = replace(fault, active=False, cleared_at=row.cleared_at or now)
            # An older thread may hold an earlier fault of the same subject, whose recovery was lost.
            for holder in self._holders(closed) if fault.plane and incident is found[-1][1] else [incident]:
                holder.add(closed, now, counted=counted)
        return bool(found)

    def _holders(self, alarm: Alarm) -> list[Incident]:
        """However late a recovery comes, it belongs to the threads of the faults that it ends."""
        related = [(incident, found) for incident in self.incidents if (found := incident.related(alarm))]
        waiting = [incident for incident, found in related if any(one.open for one in found)]
        return waiting or [incident for incident, _ in related[-1:]]

    def _forget_old(self, now: float) -> None:
        """An incident stays while it has something to tell, or an open alarm that no newer one has too."""
        self.history = {key: past for key, past in self.history.items() if now - past[-1].seen < _HISTORY_SECONDS}
        for old in self.incidents[:-_KEPT_INCIDENTS]:
            newer = {subject for one in self.incidents if one.began_at > old.began_at for subject in one.subjects}
            if old.due_at() is None and not (old.held and old.thread.root) and newer.issuperset(old.subjects):
                self.incidents.remove(old)
