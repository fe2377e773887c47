"""Folds the Manager's alarms into incidents, and decides which of them are worth a message."""

import re
from dataclasses import dataclass, replace

from wansleuth.network.overlay import Alarm

# Alarms about one site are one incident until it has been quiet for this long.
QUIET_SECONDS = 600
_MOST_MESSAGES = 6
# The rest are kept for the result of the check, and for alarms that clear.
_MOST_RAISED = 3
_DATA_PLANE = re.compile(r"(?<![a-z])(bfd|sla|interface|tunnel|app.?route)(?![a-z])")
_CONTROL_PLANE = re.compile(r"control|omp|vbond|vsmart|vmanage")


@dataclass(frozen=True)
class Incident:
    """`told` has the topic of each line in the thread, and `root` the id of its first message."""

    id: str
    first: Alarm
    last_at: float = 0
    root: str | None = None
    told: tuple[str, ...] = ()
    alarms: int = 0
    cleared: int = 0
    checked: bool = False


def touches_traffic(alarm: Alarm) -> bool:
    kind = alarm.type.lower()
    return alarm.active and alarm.state != "up" and bool(_DATA_PLANE.search(kind)) and not _CONTROL_PLANE.match(kind)


def with_alarm(incident: Incident, alarm: Alarm, at: float) -> Incident:
    """The alarm deserves a line if `told` grows, and a check if `checked` turns true."""
    topic = f"{'raised' if alarm.active else 'cleared'} {alarm.type} {alarm.system_ip} {alarm.interface}"
    raised = sum(told.startswith("raised") for told in incident.told)
    # One message is the check's.
    room = len(incident.told) < _MOST_MESSAGES - 1 and (not alarm.active or raised < _MOST_RAISED)
    return replace(
        incident,
        last_at=at,
        told=(*incident.told, topic)
        if room and topic not in incident.told[-1 if not alarm.active else 0 :]
        else incident.told,
        alarms=incident.alarms + alarm.active,
        cleared=incident.cleared + (not alarm.active),
        checked=incident.checked or (touches_traffic(alarm) and alarm.site is not None),
    )
