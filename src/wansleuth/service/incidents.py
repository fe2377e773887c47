"""Folds the Manager's alarms into incidents, and decides which of them are worth a message."""

import re
from dataclasses import dataclass, field, replace

from wansleuth.network.alarm import Alarm

# Alarms about one site are one incident until it has been quiet for this long.
QUIET_SECONDS = 600
# With the result of the check, that makes six messages.
_MOST_LINES = 5
_MOST_TOPICS = 2
_MOST_OPEN = 200
_DATA_PLANE = re.compile(r"(?<![a-z])(bfd|sla|interface|tunnel|app.?route)(?![a-z])")
_CONTROL_PLANE = re.compile(r"control|omp|vbond|vsmart|vmanage")


@dataclass(frozen=True)
class Incident:
    """`told` has each line's topic and whether it was raised, and `root` the id of the thread's first message.

    `open` has the topic and the tunnel of each alarm that is not cleared, by its uuid.
    """

    id: str
    first: Alarm
    last_at: float = 0
    root: str | None = None
    told: tuple[tuple[str, bool], ...] = ()
    alarms: int = 0
    cleared: int = 0
    checked: bool = False
    began_at: float = 0
    open: dict[str, tuple[str, str]] = field(default_factory=dict)

    @property
    def total(self) -> int:
        return self.alarms + self.cleared


def touches_traffic(alarm: Alarm) -> bool:
    kind = alarm.type.lower()
    return alarm.active and alarm.state != "up" and bool(_DATA_PLANE.search(kind)) and not _CONTROL_PLANE.match(kind)


def with_alarm(incident: Incident, alarm: Alarm, at: float) -> Incident:
    """The alarm deserves a line if `told` grows, and a check if `checked` turns true."""
    checks = not incident.checked and touches_traffic(alarm) and alarm.site is not None
    topic = f"{alarm.type} {alarm.system_ip} {alarm.interface}"
    line, open = (topic, alarm.active), _open_after(alarm, topic, incident.open)
    # One tunnel that is back must not read as the end of the trouble while another is down.
    settles = alarm.active or all(other != topic for other, _ in open.values())
    return replace(
        incident,
        last_at=at,
        told=(*incident.told, line) if settles and _is_news(line, incident.told, checks) else incident.told,
        began_at=incident.began_at or at,
        open=open,
        alarms=incident.alarms + alarm.active,
        cleared=incident.cleared + (not alarm.active),
        checked=incident.checked or checks,
    )


def _open_after(alarm: Alarm, topic: str, open: dict[str, tuple[str, str]]) -> dict[str, tuple[str, str]]:
    about = topic, " ".join(filter(None, [alarm.color, alarm.peer]))
    if alarm.active and alarm.state != "up":
        return open | {alarm.uuid: about} if len(open) < _MOST_OPEN else open
    named, of_a_tunnel = {alarm.uuid, *alarm.clears}, _DATA_PLANE.search(alarm.type.lower()) and not alarm.interface

    def is_cleared(uuid: str, other: tuple[str, str]) -> bool:
        # Alarms of one type may be about different tunnels. Then the tunnel's name tells, or else the uuids.
        if of_a_tunnel and (about[1] or alarm.clears):
            return uuid in named or (bool(about[1]) and other == about)
        return uuid in named or other[0] == topic

    return {uuid: other for uuid, other in open.items() if not is_cleared(uuid, other)}


def _is_news(line: tuple[str, bool], told: tuple[tuple[str, bool], ...], checks: bool) -> bool:
    (topic, active), states = line, dict(told)
    if states.get(topic) == active:
        return False
    if not active:
        # The thread must never end on "cleared" while the alarm is back, so a line is kept for that.
        return len(told) + 2 <= _MOST_LINES
    return len(told) < _MOST_LINES and (topic in states or checks or len(states) < _MOST_TOPICS)
