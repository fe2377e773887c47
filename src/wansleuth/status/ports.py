"""What is wrong with ports: those that are down, those that count errors, and SIG tunnels."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from wansleuth.network.health import fits
from wansleuth.network.history import PERIOD, PortSample
from wansleuth.network.interface import Interface, SigTunnel, role_of
from wansleuth.status.load import Port
from wansleuth.status.problem import Kind, Problem
from wansleuth.status.routers import Routers

# A stray error now and then harms nobody. This many within two hours point at a cable, an optic or the duplex.
MANY_ERRORS = 100


def port_states(live: Iterable[Interface], samples: Iterable[PortSample], routers: Routers) -> dict[Port, Interface]:
    """Each port as its router lists it now. One that it did not list is as its latest statistics have it."""
    found: dict[Port, Interface] = {}
    for sample in sorted(samples, key=lambda sample: sample.load.window.since):
        edge, name = sample.load.edge, sample.load.interface
        if sample.up is not None:
            known = routers.inventory.interfaces_of(edge).get(name) or Interface(edge, name, sample.vpn)
            found[edge, name] = replace(known, enabled=sample.enabled, up=sample.up, state="")
    return found | {(one.edge, one.name): one for one in live}


def failures(ports: Mapping[Port, Interface]) -> dict[Port, bool]:
    """Whether each port whose state is known is down without having been shut down."""
    return {port: not one.up and one.enabled is not False for port, one in ports.items() if one.up is not None}


def down_ports(ports: Iterable[Interface], sig_tunnels: Iterable[SigTunnel], routers: Routers) -> list[Problem]:
    """An overlay tunnel's interface only follows its circuit, and that of a standby circuit is down by design."""
    found = {}
    for port in (port for port in ports if port.failed and port.role != "overlay"):
        kind: Kind = "sig_down" if port.role == "sig" else "port_down"
        found[port.edge, port.name] = routers.problem(kind, port.edge, interface=port.name, detail=port.description)
    told = {one.system_ip for one in found.values() if one.kind == "sig_down"}
    for tunnel in (tunnel for tunnel in sig_tunnels if tunnel.up is False):
        if (tunnel.edge, tunnel.name) not in found and (tunnel.name or tunnel.edge not in told):
            problem = routers.problem("sig_down", tunnel.edge, interface=tunnel.name or None, detail=tunnel.provider)
            found[tunnel.edge, tunnel.name] = problem
    return list(found.values())


def half_duplex_ports(ports: Iterable[Interface], routers: Routers) -> list[Problem]:
    half = (one for one in ports if one.up and one.duplex == "half" and one.role in ("wan", "lan"))
    return [routers.problem("half_duplex", one.edge, interface=one.name) for one in half]


def down_port_episodes(samples: Iterable[PortSample], told: Sequence[Problem], routers: Routers) -> list[Problem]:
    """The times for which the statistics have a port as down, unless an entry in `told` is about that port."""
    alarmed = {(one.system_ip, one.interface) for one in told}
    found: dict[Port, list[Problem]] = defaultdict(list)
    for sample in sorted((one for one in samples if one.up is False), key=lambda one: one.load.window.since):
        port, window = (sample.load.edge, sample.load.interface), sample.load.window
        for problem in (
            down_ports(port_states((), [sample], routers).values(), (), routers) if port not in alarmed else ()
        ):
            if (runs := found[port]) and window.since - (runs[-1].until or 0) <= PERIOD:
                runs[-1] = replace(runs[-1], until=window.until)
            else:
                runs.append(replace(problem, since=window.since, until=window.until))
    return [one for runs in found.values() for one in runs]


def erring_ports(samples: Iterable[PortSample], routers: Routers) -> Iterator[Problem]:
    """One problem for each port, from its first sample with errors to its last."""
    erring: dict[Port, list[PortSample]] = defaultdict(list)
    for sample in (sample for sample in samples if sample.enabled and (sample.rx_errors or sample.tx_errors)):
        if role_of(sample.load.interface, sample.vpn) in ("wan", "lan"):
            erring[sample.load.edge, sample.load.interface].append(sample)
    for (edge, name), own in erring.items():
        received, sent = sum(one.rx_errors for one in own), sum(one.tx_errors for one in own)
        if received + sent >= MANY_ERRORS:
            yield routers.problem(
                "port_errors",
                edge,
                interface=name,
                rx_errors=received,
                tx_errors=sent,
                since=min(one.load.window.since for one in own),
                until=max(one.load.window.until for one in own),
            )


def with_ports(problems: Sequence[Problem], ports: Iterable[Problem], colors: Mapping[Port, str]) -> list[Problem]:
    """A circuit that is down because its port is, is one problem."""
    found = list(problems)
    dead = {(one.system_ip, one.color): index for index, one in enumerate(found) if one.kind == "circuit_down"}
    for port in ports:
        color = colors.get((port.system_ip or "", port.interface or ""))
        if color and port.kind == "port_down" and (port.system_ip, color) in dead:
            index = dead[port.system_ip, color]
            found[index] = replace(found[index], interface=port.interface)
        else:
            found.append(replace(port, color=color))
    return found


def port_colors(
    interfaces: Iterable[Interface], colors: Collection[str], sources: Mapping[str, str]
) -> dict[Port, str]:
    """Which of one router's ports carries which of its `colors`. `sources` has the color of each tunnel's address."""
    ports = [one for one in interfaces if one.role == "wan" and one.in_use]
    found = {(one.edge, one.name): sources[one.address] for one in ports if one.address and one.address in sources}
    for port in (port for port in ports if (port.edge, port.name) not in found):
        free = [color for color in colors if color not in found.values()]
        words = re.findall(r"[\w-]+", port.description.lower())
        named = [color for color in free if color in words] or [c for c in free if any(_names(w, c) for w in words)]
        if len(named) == 1:
            found[port.edge, port.name] = named[0]
    if len(ports) == len(colors) == 1:
        return {(ports[0].edge, ports[0].name): next(iter(colors))}
    return found


def _names(word: str, color: str) -> bool:
    # The words that `fits` skips, such as "circuit", fit every color.
    return fits(color, word) and not fits("none", word)
