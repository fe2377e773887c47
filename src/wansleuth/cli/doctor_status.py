"""`wansleuth doctor`'s checks of the reads that need no trace: their rights, and whether we understand them."""

import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from wansleuth.cli.doctor_check import Check, State
from wansleuth.network.history import LONGEST_LAG, Window
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.vmanage import config_history, control, health, logs, policy_groups, registry, statistics
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.listing import Doubt, Listing
from wansleuth.vmanage.neighbors import arp_table, neighbors

_STATUS, _DEVICES = "Status reads", "Device reads"
_MONITORING = "Device Monitoring"
_COLLECTION = "Check that it is collected, under Administration > Settings > Statistics."
_MOST_WORDS = 8
_CLOCK_TOLERANCE = 60
# A state is a plain word. Anything with a digit, a dot or a space could be an address, a name or a message.
_STATE_WORD = re.compile(r"[A-Za-z][A-Za-z_-]*")


@dataclass(frozen=True)
class _Read:
    """The account needs the read right on `feature`. `if_empty` is the advice where no rows are a bad sign."""

    what: str
    feature: str
    read: Callable[[], Awaitable[Listing[Any]]]
    if_empty: str = ""


def _status_reads(manager: Manager, edge: Edge) -> tuple[_Read, ...]:
    own, edges, recent = edge.system_ip, [edge.system_ip], Window(time.time() - 2 * LONGEST_LAG, time.time())
    routers_own = "Check the router's own page in the Manager."

    async def applications() -> Listing[str]:
        return Listing(list(await statistics.usage(manager, edges, recent, "family")))

    return (
        _Read(
            "device health", _MONITORING, lambda: health.health(manager), "Check that the account may see the sites."
        ),
        _Read("alarms", "Alarms", lambda: logs.active_alarms(manager)),
        # Every role may read the events.
        _Read("events", "the default role's features", lambda: logs.events(manager, recent, edges)),
        _Read("audit log", "Audit Log", lambda: logs.changes(manager, recent)),
        _Read("BFD sessions", "Routing", lambda: health.sessions(manager, own), routers_own),
        _Read("stored BFD sessions", _MONITORING, lambda: health.stored_sessions(manager)),
        _Read("live tunnel figures", "Policy", lambda: health.quality(manager, own), routers_own),
        _Read("interfaces", _MONITORING, lambda: health.interfaces(manager, own), routers_own),
        _Read("control connections", _MONITORING, lambda: neighbors(manager, own, "control"), routers_own),
        _Read("SIG tunnels", "Policy, System or Security", lambda: health.sig_tunnels(manager)),
        _Read("tunnel history", _MONITORING, lambda: statistics.tunnel_samples(manager, edges, recent, 1), _COLLECTION),
        _Read(
            "peers' tunnel history",
            _MONITORING,
            lambda: statistics.far_end_samples(manager, edges, recent, 1),
            _COLLECTION,
        ),
        _Read("interface history", _MONITORING, lambda: statistics.port_samples(manager, edges, recent), _COLLECTION),
        _Read(
            "interface peaks",
            _MONITORING,
            lambda: statistics.transport_samples(manager, recent, None, "max", edges),
            _COLLECTION,
        ),
        _Read(
            "application history",
            _MONITORING,
            applications,
            "To see top applications, turn on app-visibility in the edges' localized policy.",
        ),
    )


def _device_reads(manager: Manager, edge: Edge) -> tuple[_Read, ...]:
    own, listed = edge.system_ip, "Check that the Manager's own pages show it."

    async def versions() -> Listing[Any]:
        return Listing(await config_history.versions(manager, edge))

    async def groups() -> Listing[Any]:
        return Listing([await policy_groups.group_listing(manager.session.get, edge)])

    return (
        _Read("edges' certificate list", "Certificates", lambda: registry.edge_registrations(manager), listed),
        _Read(
            "controllers' certificate list", "Certificates", lambda: registry.controller_registrations(manager), listed
        ),
        _Read("count of reboots and crashes", _MONITORING, lambda: registry.restarts(manager), listed),
        _Read("reboot history", _MONITORING, lambda: registry.reboots(manager, own)),
        _Read("ARP table", "Interface", lambda: arp_table(manager, own), listed),
        _Read("VRRP groups", "Interface", lambda: neighbors(manager, own, "vrrp")),
        _Read("BGP neighbors", "Routing", lambda: neighbors(manager, own, "bgp")),
        _Read("OSPF neighbors", "Routing", lambda: neighbors(manager, own, "ospf")),
        _Read("control history", "System or Security", lambda: control.ended_connections(manager, own)),
        _Read("bring-up checks", "Tools", lambda: control.failed_steps(manager, edge.uuid)),
        _Read("config history", "Template Configuration", versions),
        _Read("policy groups", "Policy Group", groups),
    )


async def check_status_reads(manager: Manager, edge: Edge, inventory: Inventory) -> AsyncIterator[Check]:
    any_answered, assumptions = False, []
    names = {name.lower() for one in inventory.edges.values() for name in (one.name, one.site_name)}
    for subject, reads in ((_STATUS, _status_reads(manager, edge)), (_DEVICES, _device_reads(manager, edge))):
        answered = []
        for one in reads:
            try:
                found = await one.read()
            except ManagerError as error:
                yield _unread(subject, one, error)
                continue
            if one.if_empty and not found.rows and not found.doubts:
                yield Check("warning", subject, f"The {one.what} has nothing recent on {edge.name}. {one.if_empty}")
            else:
                answered.append(one.what)
            assumptions += [_not_understood(one.what, found.doubts, names)] if found.doubts else []
        if answered:
            any_answered = True
            yield Check("ok", subject, f"Tried on {edge.name}: {', '.join(answered)}.")
    for text in assumptions:
        yield Check("warning", "Assumptions", f"{text} Please report this line, which holds no names or addresses.")
    if any_answered and not assumptions:
        yield Check("ok", "Assumptions", "The rows that came have every field that is needed, and no unknown state.")
    yield _clock(manager.clock.lead)


def _unread(subject: str, read: _Read, error: ManagerError) -> Check:
    if error.trouble == "forbidden":
        fix = f"Give its user group read on {read.feature}."
        # Only the one question that needs it is worse for the lack of a device read.
        state: State = "FAILED" if subject == _STATUS else "warning"
        return Check(state, "Rights", f"The account may not read the {read.what} ({error}). {fix}")
    fix = "Answers will do without, and say so. Check that the Manager's own pages show it."
    return Check("warning", subject, f"The {read.what} cannot be read ({error}). {fix}")


def _not_understood(what: str, doubts: Iterable[Doubt], names: Collection[str]) -> str:
    missing: dict[str, None] = {}
    words: dict[str, None] = {}
    for doubt in doubts:
        if doubt.word:
            plain = _STATE_WORD.fullmatch(doubt.word) and doubt.word.lower() not in names
            words[f"{doubt.field} = {doubt.word if plain else '(withheld)'}"] = None
        else:
            missing[doubt.field] = None
    parts = [f"Missing fields: {', '.join(missing)}."] if missing else []
    parts += [f"Unknown words: {', '.join(list(words)[:_MOST_WORDS])}."] if words else []
    return f"In the {what}: {' '.join(parts)}"


def _clock(lead: float | None) -> Check:
    if lead is None:
        return Check("skipped", "Clock", "The Manager's replies do not say what time it has.")
    if abs(lead) < _CLOCK_TOLERANCE:
        return Check("ok", "Clock", "The Manager's clock agrees with this machine's to within a minute.")
    difference = f"{round(abs(lead) / 60)} min {'ahead of' if lead > 0 else 'behind'}"
    fix = "Times are corrected for up to a day. Check NTP on both."
    return Check("warning", "Clock", f"The Manager's clock is {difference} this machine's. {fix}")
