"""Finds why a router has lost its control connections or never had any, also where it cannot be asked."""

import asyncio
import time
from collections.abc import Awaitable, Iterable

from wansleuth.facts.neighbors import LostControl
from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Records
from wansleuth.investigation.shared_reads import SharedReads
from wansleuth.network.device import Registration
from wansleuth.network.history import Window
from wansleuth.network.neighbor import ControlFailure
from wansleuth.status.routers import Routers
from wansleuth.vmanage import control, registry

# A router that is turned away tries again and again, so older evidence is of another fault.
_RECENT_SECONDS = 86400
_MOST_CONTROLLERS, _MOST_NEWCOMERS = 3, 4


class ControlSurvey:
    """For one answer. Its routers share each read."""

    def __init__(self, records: Records, reads: Reads, routers: Routers) -> None:
        self._manager, self._reads, self._routers = records.manager, reads, routers
        self._recent = Window(time.time() - _RECENT_SECONDS, time.time())
        self._shared = SharedReads()

    async def waiting(self, name: str) -> list[Registration]:
        """The routers that are allowed in but have never joined, by their site's id, their name or their chassis."""
        inventory = self._routers.inventory
        joined = {edge.uuid for edge in inventory.edges.values()} | {edge.name for edge in inventory.edges.values()}
        wanted = name.casefold().removeprefix("site ")
        found = [
            one
            for one in await self._registrations()
            if wanted in (one.site, one.name.casefold(), one.chassis.casefold())
            and not (inventory.edge(one.system_ip) or joined & {one.chassis, one.name} - {""})
        ]
        return found[:_MOST_NEWCOMERS]

    async def of_edge(self, edge: str, missing: int | None) -> LostControl:
        device, listed = self._routers[edge], self._routers.inventory.edges[edge]
        if device.reachable:
            read = control.ended_connections(self._manager, edge)
            own = await self._reads.rows("control_history", read, device.name)
            return LostControl(device.name, missing, failure=self._most_telling(own))
        own_row = (one for one in await self._registrations() if edge == one.system_ip or listed.uuid == one.chassis)
        registered = next(own_row, Registration(listed.uuid))
        failure, heard = await self._from_controllers(edge, listed.uuid, registered)
        return LostControl(device.name, failure=failure, unheard=heard and not (failure or device.refused))

    async def of_newcomer(self, one: Registration) -> LostControl:
        (failure, heard), steps = await asyncio.gather(
            self._from_controllers(one.system_ip, one.chassis, one),
            self._reads.rows("bring_up", control.failed_steps(self._manager, one.chassis), one.name),
        )
        unheard = heard and not failure
        return LostControl(one.name or one.chassis, joined=False, failure=failure, unheard=unheard, steps=tuple(steps))

    async def _from_controllers(
        self, edge: str, chassis: str, registered: Registration
    ) -> tuple[ControlFailure | None, bool]:
        """The best evidence, and whether the controllers' events could be read."""
        if registered.certificate_until and registered.certificate_until < self._recent.until:
            return ControlFailure("expired", "", registered.certificate_until), True
        (rejections, heard), ended = await asyncio.gather(
            self._shared.get("rejections", self._rejections, 60),
            self._shared.get("ended", self._ended_at_controllers, 60),
        )
        own = [one for one in (*rejections, *ended) if {one.system_ip, one.chassis} & {edge, chassis} - {""}]
        if not own and registered.certificate_state.lower() in ("invalid", "staging"):
            return ControlFailure("not_listed", registered.certificate_state), heard
        return self._most_telling(own), heard

    def _most_telling(self, failures: Iterable[ControlFailure]) -> ControlFailure | None:
        """A router that is turned away also times out, so a refusal says more than a lost path. Then the newest."""
        recent = (one for one in failures if one.at is None or one.at >= self._recent.since)
        return max(recent, key=lambda one: (one.cause not in ("no_path", "other"), one.at or 0), default=None)

    def _registrations(self) -> Awaitable[list[Registration]]:
        def read() -> Awaitable[list[Registration]]:
            return self._reads.apart().rows("certificates", registry.edge_registrations(self._manager))

        return self._shared.get("registrations", read, 60)

    async def _rejections(self) -> tuple[list[ControlFailure], bool]:
        own = self._reads.apart()
        found = await own.rows("rejections", control.rejections(self._manager, self._recent))
        self._reads.note(own.gaps)
        return found, not own.gaps

    async def _ended_at_controllers(self) -> list[ControlFailure]:
        """They only add to the events, so they leave no gap."""
        controllers = [ip for ip, one in self._routers.health.items() if one.controller and one.reachable]
        reads = (control.ended_connections(self._manager, ip) for ip in controllers[:_MOST_CONTROLLERS])
        histories = await asyncio.gather(*(self._reads.apart().rows("control_history", read) for read in reads))
        return [one for history in histories for one in history]
