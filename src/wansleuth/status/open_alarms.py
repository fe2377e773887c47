"""Which of the alarms that nothing has ended still tell of a fault. An old one does only if the live data agrees."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Health, Tunnel
from wansleuth.status.load import Port
from wansleuth.status.problem import Gap
from wansleuth.status.routers import Routers

# The Manager's other records may trail an alarm, so they outweigh it only after this long.
_CONTRADICTED_AFTER = 3 * 3600
OLD_AFTER = 86400
# The Manager raises its first CPU and memory alarms at this percentage.
_USAGE_NOTICE = 60
_ABOUT_CONTROL = re.compile(r"control|omp|vbond|vsmart|vmanage")
# These report a moment, or a person's choice, and often get no recovery. What came of them shows in the live data.
_PASSING = re.compile(
    r"dhcp|admin-state|nat-update|sla|app.?route|bfd-between|reboot|restart|rollback|software|upgrade|activation"
    r"|utd|zbfw|password|app-list|(id|ip|name)-change"
)


@dataclass
class AlarmReview:
    """The live data speaks against the `outdated` alarms, and says nothing of the `unconfirmed` ones."""

    current: list[Alarm] = field(default_factory=list)
    outdated: list[Alarm] = field(default_factory=list)
    unconfirmed: list[Alarm] = field(default_factory=list)


def review(
    alarms: Sequence[Alarm], routers: Routers, tunnels: Sequence[Tunnel], ports: Mapping[Port, bool], now: float
) -> AlarmReview:
    """`ports` says of each port whose state is known whether it has failed."""
    live, found = _LiveData(routers, tunnels, ports, alarms), AlarmReview()
    for alarm in alarms:
        age = now - (alarm.at or now)
        agrees = None if age < OLD_AFTER and _is_hidden(alarm, routers) else live.agrees(alarm)
        if agrees or age < (OLD_AFTER if agrees is None else _CONTRADICTED_AFTER):
            found.current.append(alarm)
        elif agrees is False or _PASSING.search(alarm.kind.replace("_", "-")):
            found.outdated.append(alarm)
        else:
            found.unconfirmed.append(alarm)
    return found


def _is_hidden(alarm: Alarm, routers: Routers) -> bool:
    """Whether it is about one circuit of a router that has since gone out of reach, and so cannot say."""
    return bool(alarm.color) and any(not routers[edge].reachable for edge in routers.concerned(alarm))


def unconfirmed_gaps(alarms: Iterable[Alarm], routers: Routers, site: str | None) -> list[Gap]:
    edges = set(routers.edges(site))
    return [
        Gap("old_alarm", "unconfirmed", routers[edge].name, alarm.at, alarm.name or alarm.type)
        for alarm in alarms
        for edge in routers.concerned(alarm)[:1]
        if edge in edges
    ]


class _LiveData:
    def __init__(
        self, routers: Routers, tunnels: Iterable[Tunnel], ports: Mapping[Port, bool], alarms: Iterable[Alarm]
    ) -> None:
        self._routers, self._ports = routers, ports
        self._routers_with_ports = {edge for edge, _ in ports}
        self._is_up: dict[str, dict[str, bool]] = defaultdict(dict)
        for tunnel in tunnels:
            colors = self._is_up[tunnel.edge]
            colors[tunnel.color] = tunnel.up or colors.get(tunnel.color, False)
        self._alarmed: dict[str | None, dict[str, None]] = defaultdict(dict)
        for alarm in sorted(alarms, key=lambda alarm: -(alarm.at or 0)):
            if alarm.plane and alarm.color:
                self._alarmed[alarm.system_ip][alarm.color] = None

    def agrees(self, alarm: Alarm) -> bool | None:
        """None where nothing that was read bears on the alarm."""
        edges = self._routers.concerned(alarm)
        if not edges:
            # A sound validator lacks some of its connections, so only being out of reach counts against a controller.
            controller = self._routers.health.get(alarm.system_ip or "")
            return None if controller is None or alarm.kind.endswith("-usage") else not controller.reachable
        verdicts = [self._agrees_at(alarm, self._routers[edge]) for edge in edges]
        return False if False in verdicts else None if None in verdicts else True

    def _agrees_at(self, alarm: Alarm, device: Health) -> bool | None:
        about_control = alarm.plane in ("control", "omp") or bool(_ABOUT_CONTROL.match(alarm.kind))
        if not device.reachable:
            return bool(alarm.plane or about_control) and not alarm.color
        if about_control:
            counts = [count for count in (device.control_down, device.circuits_down) if count is not None]
            return self._is_lacking(device, alarm.color, max(counts)) if counts else None
        if alarm.plane:
            return self._lacks_sessions(device, alarm.color)
        if alarm.kind == "interface-state-change":
            # A port that its router no longer has is not down.
            gone = False if device.system_ip in self._routers_with_ports else None
            return self._ports.get((device.system_ip, alarm.interface or ""), gone)
        percent = {"cpu-usage": device.cpu, "memory-usage": device.memory}.get(alarm.kind)
        return None if percent is None else percent >= _USAGE_NOTICE

    def _lacks_sessions(self, device: Health, color: str | None) -> bool | None:
        is_up = self._is_up[device.system_ip]
        if color in is_up or (is_up and not color):
            return not (is_up[color] if color else any(is_up.values()))
        if device.sessions_up is None or device.sessions_down is None:
            return None
        if not color:
            return not device.sessions_up
        # A dead peer costs every router a session or two. A dead circuit costs this one its share.
        dead = device.sessions_down * (device.circuits or 2) // device.sessions if device.sessions else 1
        return self._is_lacking(device, color, max(dead, device.circuits_down or 0))

    def _is_lacking(self, device: Health, color: str | None, lacking: int) -> bool:
        """Where a router lacks some circuits, they are those seen to be down, and then those of its newest alarms."""
        dead = [color for color, up in self._is_up[device.system_ip].items() if not up]
        return (
            color in list(dict.fromkeys([*dead, *self._alarmed[device.system_ip]]))[:lacking] if color else lacking > 0
        )
