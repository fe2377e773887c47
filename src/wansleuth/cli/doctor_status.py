"""`wansleuth doctor`'s checks of the reads behind status and history, and of the rights that they need."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass

from wansleuth.cli.doctor_check import Check
from wansleuth.network.history import LONGEST_LAG, Window
from wansleuth.network.inventory import Edge
from wansleuth.vmanage import health, logs, statistics
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError

_SUBJECT = "Status reads"
_COLLECTION = "Check that it is collected, under Administration > Settings > Statistics."


@dataclass(frozen=True)
class _Read:
    """The account needs the read right on `feature`. `if_empty` is the advice where no rows are a bad sign."""

    what: str
    feature: str
    read: Callable[[], Awaitable[object]]
    if_empty: str = ""


def _reads(manager: Manager, edge: Edge) -> tuple[_Read, ...]:
    edges, recent = [edge.system_ip], Window(time.time() - 2 * LONGEST_LAG, time.time())
    monitoring = "Device Monitoring"

    async def devices() -> object:
        return (await health.health(manager, edge.site))[0]

    return (
        _Read("device health", monitoring, devices, "Check that the account may see this site."),
        _Read("alarms", "Alarms", lambda: logs.active_alarms(manager)),
        _Read("events", "Events", lambda: logs.events(manager, recent, edges)),
        _Read("control connections", "Routing", lambda: health.control_connections(manager, edge.system_ip)),
        _Read("tunnel history", monitoring, lambda: statistics.tunnel_samples(manager, edges, recent, 1), _COLLECTION),
        _Read("interface history", monitoring, lambda: statistics.loads(manager, edges, recent), _COLLECTION),
        _Read(
            "application history",
            monitoring,
            lambda: statistics.usage(manager, edges, recent, "family"),
            "To see top applications, turn on app-visibility in the edges' localized policy.",
        ),
    )


async def check_status_reads(manager: Manager, edge: Edge) -> AsyncIterator[Check]:
    answered = []
    for one in _reads(manager, edge):
        try:
            found = await one.read()
        except ManagerError as error:
            if error.trouble == "forbidden":
                fix = f"Give its user group read on {one.feature}."
                yield Check("FAILED", "Rights", f"The account may not read the {one.what} ({error}). {fix}")
            else:
                fix = "Status and history will do without, and say so. Check that the Manager's own pages show it."
                yield Check("warning", _SUBJECT, f"The {one.what} cannot be read ({error}). {fix}")
            continue
        if one.if_empty and not found:
            yield Check("warning", _SUBJECT, f"The {one.what} has nothing recent on {edge.name}. {one.if_empty}")
        else:
            answered.append(one.what)
    if answered:
        yield Check("ok", _SUBJECT, f"Tried on {edge.name}: {', '.join(answered)}.")
