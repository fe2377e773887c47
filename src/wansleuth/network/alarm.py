"""The Manager's alarms, and which of them are still open."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

_DIRECTION = re.compile(r"[_-](down|up)$")
# Control, BFD and OMP alarms share these type names.
_CORRELATED = frozenset({"tloc", "node", "site"})
_PLANE = re.compile(r"(?<![a-z])(bfd|control|omp)(?![a-z])")
_DATA_PLANE = re.compile(r"(?<![a-z])(bfd|sla|interface|tunnel|app.?route)(?![a-z])")
_CONTROL_PLANE = re.compile(r"control|omp|vbond|vsmart|vmanage")
_CONTROLLER = re.compile(r"(control|omp)_(vsmart|vbond|vmanage)_(down|up)")
_HOUSEKEEPING = re.compile(
    r"(cert|certificate|chain)-(un)?installed|csr-generated|file-uploaded|entry-(added|removed)"
    r"|rootca-sync|pseudo-commit|site-id-change"
)
_GOOD_STATES = frozenset({"up", "usage-healthy"})


@dataclass(frozen=True)
class Alarm:
    """One row or notification: a fault, or the recovery from one. Stored, so a new field needs a default.

    `name` is the Manager's `rule_name_display`, and `title` its message. `at` is when it happened, and `cleared_at`
    when the Manager closed this very row. `clears` has the uuids that a recovery names, which most do not. `part`
    tells apart what else a device has several of, such as file systems. A `suppressed` alarm is covered by a wider one.
    """

    uuid: str
    type: str
    title: str
    severity: str
    active: bool
    system_ip: str | None = None
    device: str | None = None
    site: str | None = None
    vpn: str | None = None
    interface: str | None = None
    state: str | None = None
    clears: tuple[str, ...] = ()
    color: str | None = None
    peer: str | None = None
    name: str = ""
    component: str = ""
    at: float | None = None
    cleared_at: float | None = None
    part: str | None = None
    suppressed: bool = False

    @cached_property
    def kind(self) -> str:
        """The type without its direction: `tloc`, `node`, `site`, `cpu-usage`."""
        return _DIRECTION.sub("", self.type.lower())

    @cached_property
    def plane(self) -> str:
        """`bfd`, `control` or `omp` for an alarm about a TLOC, a node or a site. Otherwise empty."""
        found = self.kind in _CORRELATED and _PLANE.search(f"{self.name} {self.component} {self.title}".lower())
        return found[1] if found else ""

    @cached_property
    def recovery(self) -> bool:
        """Whether this reports that something came back. A fault that is over is `active: false` too."""
        if direction := _DIRECTION.search(self.type.lower()):
            return direction[1] == "up"
        if self.state in _GOOD_STATES or self.state == "down":
            return self.state != "down"
        return not self.active and self.cleared_at is None

    @property
    def open(self) -> bool:
        """By this row alone. `still_open` also weighs the others."""
        return self.active and not self.recovery

    @cached_property
    def subject(self) -> str:
        """What the alarm is about. A fault and its recovery have the same subject."""
        place = self.site if self.kind == "site" else self.system_ip or self.device
        parts = self.plane, self.kind, place or self.site or self.system_ip, self.color, self.peer, self.interface
        return "|".join(part or "" for part in (*parts, self.part))

    @cached_property
    def housekeeping(self) -> bool:
        """A record of routine work. Such rows stay active for good, some of them as Critical."""
        return bool(_HOUSEKEEPING.search(self.type.lower().replace("_", "-")))

    @cached_property
    def data_plane(self) -> bool:
        """Whether it is about the tunnels or ports that carry users' traffic."""
        if self.kind in _CORRELATED:
            return self.plane == "bfd"
        named = f"{self.type} {self.name}".lower()
        return bool(_DATA_PLANE.search(named)) and not _CONTROL_PLANE.match(named)

    @property
    def controller(self) -> bool:
        """Whether the device that is down or back is a controller."""
        return bool(_CONTROLLER.fullmatch(self.name.lower()))


def still_open(alarms: Iterable[Alarm]) -> list[Alarm]:
    """The faults that nothing among these alarms has ended, one for each subject, oldest first.

    The alarms' own times decide, so they may come in any order. Where those are equal, the later in the list wins.
    """
    return list({alarm.subject: alarm for alarm in decisive(alarms) if alarm.open}.values())


def decisive(alarms: Iterable[Alarm]) -> list[Alarm]:
    """Those of the alarms that can still bear on what is open, whichever come later. Oldest first."""
    # The Manager closes a fault by changing its row, so of one uuid's rows the closed one is the newer.
    rows: dict[tuple[str, str], Alarm] = {}
    for alarm in alarms:
        if not alarm.housekeeping and rows.get(key := (alarm.uuid, alarm.subject), alarm).open >= alarm.open:
            rows[key] = alarm
    named = {uuid for alarm in rows.values() for uuid in alarm.clears}
    kept: dict[str, list[Alarm]] = {}
    for alarm in sorted(rows.values(), key=lambda alarm: alarm.at or 0):
        if not (alarm.open and alarm.uuid in named):
            if _about_an_unnamed_tunnel(alarm):
                kept.setdefault(alarm.subject, []).append(alarm)
            else:
                kept[alarm.subject] = [alarm]
    return sorted((alarm for same in kept.values() for alarm in same), key=lambda alarm: alarm.at or 0)


def _about_an_unnamed_tunnel(alarm: Alarm) -> bool:
    """Such alarms may each be about another tunnel, so only uuids pair them, where a recovery names any."""
    named = alarm.plane or alarm.color or alarm.peer or alarm.interface
    return alarm.data_plane and not named and (alarm.open or bool(alarm.clears))
