"""A site's interfaces with what is wrong with each, trouble first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from wansleuth.network.health import fits
from wansleuth.network.history import PortSample
from wansleuth.network.interface import Interface, Role, SigTunnel
from wansleuth.network.inventory import full_interface
from wansleuth.status.load import Port
from wansleuth.status.ports import MANY_ERRORS
from wansleuth.status.routers import Routers

PortState = Literal["up", "down", "unused", "shut", "unknown"]
PortTrouble = Literal["down", "errors", "flaps", "half_duplex"]

_MANY_FLAPS = 3
_ROLES: tuple[Role, ...] = ("wan", "sig", "lan", "management", "overlay")
_KINDS = {"sig": "sig", "sse": "sig", "zscaler": "sig", "umbrella": "sig", "wan": "wan", "lan": "lan"}


@dataclass(frozen=True)
class InterfaceRow:
    """The counts are of the list's window, and None where they could not be read. `word` is a state new to us."""

    device: str
    name: str
    role: Role
    state: PortState
    word: str = ""
    description: str = ""
    vpn: str = ""
    address: str = ""
    subnet: str = ""
    color: str = ""
    carrier: str = ""
    speed_mbps: float | None = None
    duplex: str = ""
    rx_errors: int | None = None
    tx_errors: int | None = None
    drops: int | None = None
    flaps: int | None = None
    last_error_at: float | None = None
    troubles: tuple[PortTrouble, ...] = ()


def with_sig_tunnels(ports: Mapping[Port, Interface], tunnels: Iterable[SigTunnel]) -> list[Interface]:
    """A SIG tunnel's interface may be up while its provider is not, so the Manager's list has the last word."""
    found = dict(ports)
    for number, tunnel in enumerate(tunnels, 1):
        name = tunnel.name or f"SIG {number}"
        port = found.get((tunnel.edge, name), Interface(tunnel.edge, name, sig=True))
        told = port.description or " ".join(filter(None, (tunnel.provider, tunnel.pair_role)))
        if port.up and not tunnel.up:
            port = replace(port, up=tunnel.up, state=tunnel.state)
        found[tunnel.edge, name] = replace(port, description=told, sig=True)
    return list(found.values())


def interface_rows(
    ports: Iterable[Interface],
    samples: Iterable[PortSample],
    flaps: Counter[Port] | None,
    colors: Mapping[Port, str],
    routers: Routers,
) -> list[InterfaceRow]:
    by_port: dict[Port, list[PortSample]] = defaultdict(list)
    for sample in samples:
        by_port[sample.load.edge, sample.load.interface].append(sample)
    rows = []
    for port in ports:
        key, color = (port.edge, port.name), colors.get((port.edge, port.name), "")
        row = InterfaceRow(
            device=routers[port.edge].name,
            name=port.name,
            role=port.role,
            state=_state(port),
            word=port.state if port.up is None else "",
            description=port.description,
            vpn=port.vpn,
            address=port.address or "",
            subnet=port.prefix or "",
            color=color,
            carrier=routers.inventory.circuits.of(port.edge, color).carrier,
            speed_mbps=port.speed_mbps if port.role not in ("sig", "overlay") and port.up else None,
            duplex=port.duplex if port.up else "",
            flaps=None if flaps is None else flaps[key],
        )
        row = _counted(row, by_port[key])
        rows.append(replace(row, troubles=tuple(_troubles(row))))
    return sorted(rows, key=_order)


def _state(port: Interface) -> PortState:
    if port.enabled is False:
        return "shut"
    if port.up is None:
        return "unknown"
    return "up" if port.up else "down" if port.in_use else "unused"


def _counted(row: InterfaceRow, samples: Sequence[PortSample]) -> InterfaceRow:
    if not samples:
        return row
    return replace(
        row,
        rx_errors=sum(one.rx_errors for one in samples),
        tx_errors=sum(one.tx_errors for one in samples),
        drops=sum(one.drops for one in samples),
        last_error_at=max((one.load.window.since for one in samples if one.rx_errors or one.tx_errors), default=None),
    )


def _troubles(row: InterfaceRow) -> Iterator[PortTrouble]:
    if row.state == "down":
        yield "down"
    if row.state != "shut" and (row.rx_errors or 0) + (row.tx_errors or 0) >= MANY_ERRORS:
        yield "errors"
    if (row.flaps or 0) >= _MANY_FLAPS:
        yield "flaps"
    if row.duplex == "half":
        yield "half_duplex"


def _order(row: InterfaceRow) -> tuple[object, ...]:
    idle = row.state in ("unused", "shut")
    errors = (row.rx_errors or 0) + (row.tx_errors or 0)
    return row.state != "down", not row.troubles, row.state != "unknown", idle, _ROLES.index(row.role), -errors


def named(rows: Sequence[InterfaceRow], name: str) -> list[InterfaceRow]:
    """Those that someone means by a port's name, a kind such as `sig`, a color, a carrier or their description."""
    wanted = full_interface(name.strip()).casefold()
    if exact := [row for row in rows if row.name.casefold() == wanted]:
        return exact + [row for row in rows if row.name.casefold().startswith(f"{wanted}.")]
    if role := _KINDS.get(wanted.partition(" ")[0]):
        return [row for row in rows if row.role == role]
    return [
        row
        for row in rows
        if (row.color and fits(row.color, name, row.carrier))
        or wanted in row.description.casefold()
        or (wanted.isalpha() and row.name.casefold().startswith(wanted))
    ]
