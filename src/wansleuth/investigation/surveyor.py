"""Answers about the network that need no traffic. One surveyor serves the whole process, so that askers share reads."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.history import History, TopApplications
from wansleuth.facts.hosts import HostCheck, Sighting
from wansleuth.facts.interfaces import InterfaceList
from wansleuth.facts.neighbors import Neighbors
from wansleuth.facts.ranking import CircuitRanking
from wansleuth.facts.routers import RouterList
from wansleuth.facts.status import Attribution, Comparison, FabricStatus, SiteGlance, SiteStatus
from wansleuth.investigation.circuit_ranking import rank
from wansleuth.investigation.fabric_survey import FabricSurvey, survey_fabric
from wansleuth.investigation.history import fabric_history, site_history
from wansleuth.investigation.host_survey import find_host
from wansleuth.investigation.interface_survey import survey_interfaces
from wansleuth.investigation.investigator import Investigator
from wansleuth.investigation.neighbor_survey import survey_neighbors, survey_newcomers
from wansleuth.investigation.reads import Reads
from wansleuth.investigation.records import Records, shareable_seconds
from wansleuth.investigation.router_survey import survey_routers
from wansleuth.investigation.shared_reads import SharedReads
from wansleuth.investigation.site_survey import SiteSurvey, survey_site
from wansleuth.network.health import fits
from wansleuth.network.history import Window
from wansleuth.status.compare import Difference, circuit_differences, own_and_shared
from wansleuth.status.problem import Problem, worst_first
from wansleuth.status.ranking import By
from wansleuth.status.router_rows import ReleaseFilter, Sort
from wansleuth.status.routers import Routers

_MOST_ROWS, _MOST_PLACES = 5, 2
_UNANSWERED = ("no_reply", "next_hop_unresolved")
_OLDEST_GLANCE = 20


class Surveyor:
    """Each call raises ManagerError only if the Manager answers nothing. `read_seconds` is the limit of each read."""

    read_seconds: float = 6

    def __init__(self, investigator: Investigator) -> None:
        self.records = Records(investigator.manager, investigator.called_hub)
        self._locator = investigator.locator
        self._shared = SharedReads()

    def reads(self, *, whole_fabric: bool = False) -> Reads:
        return Reads(self.read_seconds * (2 if whole_fabric else 1))

    async def fabric(self, color: str | None = None) -> FabricStatus:
        return (await self._whole()).status(color)

    async def fabric_problems(self) -> list[Problem]:
        """Every site's own, before those that many share are made one."""
        return (await self._whole()).problems

    async def site(self, site: str, color: str | None = None) -> SiteStatus:
        return (await self._site(site)).status(color)

    async def glance(self, site: str, *, fresh: bool = False) -> SiteGlance:
        """In a large fabric a site has thousands of tunnels, so a crowd's complaints share one look at it."""
        age = 0 if fresh else min(3 * shareable_seconds(await self._locator.inventory()), _OLDEST_GLANCE)
        return await self._shared.get(("glance", site), partial(self._glance, site), age)

    async def _glance(self, site: str) -> SiteGlance:
        status = await self.site(site)
        up, tunnels = sum(one.up for one in status.circuits), sum(one.tunnels for one in status.circuits)
        # Another site's trouble is no news about this one.
        own = next((one for one in status.problems if not one.elsewhere), None)
        return SiteGlance(site, status.site_name, status.state, up, tunnels, own)

    async def attribution(self, site: str, color: str | None = None) -> Attribution:
        """Whose fault the worst trouble of the site's circuits is, or that of the circuits of one color."""
        status = await self.site(site, color)
        about = (one for one in status.problems if one.side and (not one.color or fits(one.color, color, one.carrier)))
        found = Attribution(site, status.site_name, color, circuits=status.circuits, gaps=status.gaps)
        if problem := next(about, None):
            applications = status.applications if problem.side == "own_load" else ()
            found = replace(found, color=problem.color or color, problem=problem, applications=applications)
            return replace(found, side=problem.side, confidence=problem.confidence)
        return found

    async def compare(self, site: str, other: str) -> Comparison:
        here, there = await asyncio.gather(self._site(site), self._site(other))
        only_here, shared = own_and_shared(here.problems, there.problems)
        differences = list(circuit_differences(here.circuits, there.circuits))
        first, second = (", ".join(sorted({one.release for one in side.routers} - {""})) for side in (here, there))
        differences += [Difference("release", None, first, second)] if first and second and first != second else []
        return Comparison(
            *(site, here.site_name, here.status().state, other, there.site_name, there.status().state),
            only_here=tuple(only_here[:_MOST_ROWS]),
            shared=tuple(shared[:_MOST_ROWS]),
            only_there=tuple(own_and_shared(there.problems, here.problems)[0][:_MOST_ROWS]),
            differences=tuple(differences[: 2 * _MOST_ROWS]),
            gaps=tuple(dict.fromkeys((*here.gaps, *there.gaps))),
        )

    async def compare_with_the_rest(self, site: str) -> Comparison:
        here, whole = await asyncio.gather(self._site(site), self._whole())
        rest = whole.status(without=site)
        only_here, shared = own_and_shared(here.problems, [one for one in whole.problems if one.site != site])
        return Comparison(
            *(site, here.site_name, here.status().state, None, "", rest.state),
            only_here=tuple(only_here[:_MOST_ROWS]),
            shared=tuple(shared[:_MOST_ROWS]),
            only_there=tuple(one for one in worst_first(rest.problems) if one.trouble)[:_MOST_ROWS],
            other_sites=rest.sites,
            other_troubled=rest.troubled,
            gaps=tuple(dict.fromkeys((*here.gaps, *whole.gaps))),
        )

    async def history(self, site: str | None, window: Window, color: str | None = None) -> History:
        inventory = await self._locator.inventory()
        if site is None:
            return await fabric_history(self.records, self.reads(whole_fabric=True), inventory, window, color)
        return await site_history(self.records, self.reads(), inventory, site, window, color)

    async def routers(
        self, site: str | None = None, release: ReleaseFilter | None = None, sort: Sort | None = None
    ) -> RouterList:
        inventory = await self._locator.inventory()
        read = partial(survey_routers, self.records, self.reads(whole_fabric=site is None), inventory, site)
        age = 0 if site else shareable_seconds(inventory)
        return (await self._shared.get(("routers", site), read, age)).listed(release, sort)

    async def interfaces(self, site: str, name: str | None = None) -> InterfaceList:
        return await survey_interfaces(self.records, self.reads(), await self._locator.inventory(), site, name)

    async def neighbors(self, site: str) -> Neighbors:
        return await survey_neighbors(self.records, self.reads(), await self._locator.inventory(), site)

    async def newcomers(self, name: str) -> Neighbors | None:
        return await survey_newcomers(self.records, self.reads(), await self._locator.inventory(), name)

    async def host(self, address: str, places: Sequence[tuple[str, str]]) -> tuple[Sighting, ...]:
        """What the routers know of a host, at each of the first sites and VPNs that have its address."""
        inventory = await self._locator.inventory()
        reads = (find_host(self.records, self.reads(), inventory, address, *place) for place in places[:_MOST_PLACES])
        return tuple(filter(None, await asyncio.gather(*reads)))

    async def silent_server(self, diagnosis: Diagnosis) -> HostCheck | None:
        """After a trace in which the server never answered, what the routers of its LAN know of it."""
        cause, flow = next((one for one in diagnosis.causes if one.kind in _UNANSWERED), None), diagnosis.witness
        site = (await self._locator.inventory()).site_of(cause.system_ip) if cause else None
        sightings = await self.host(flow.destination, [(site, flow.vpn or "")]) if site and flow else ()
        return HostCheck(flow.destination, sightings) if flow and sightings else None

    async def rank(self, by: By, site: str | None, window: Window, color: str | None = None) -> CircuitRanking:
        inventory = await self._locator.inventory()
        return await rank(self.records, self.reads(whole_fabric=True), inventory, by, site, color, window)

    async def top_applications(self, site: str, window: Window) -> TopApplications:
        routers, reads = Routers(await self._locator.inventory()), self.reads()
        applications, talkers = await asyncio.gather(
            reads.get("apps", self.records.applications(routers.edges(site), window, insist=True)),
            reads.get("talkers", self.records.talkers(routers.edges(site), window)),
        )
        reads.require_an_answer()
        found = applications or (), talkers or (), reads.gaps
        return TopApplications(site, routers.site_name(site), window.since, window.until, *found)

    async def _whole(self) -> FabricSurvey:
        return await self._shared.get("fabric", self._survey_fabric, shareable_seconds(await self._locator.inventory()))

    async def _survey_fabric(self) -> FabricSurvey:
        return await survey_fabric(self.records, self.reads(whole_fabric=True), await self._locator.inventory())

    async def _site(self, site: str) -> SiteSurvey:
        """Those who ask while a site is being read share that read, or the next."""

        async def read() -> SiteSurvey:
            return await survey_site(self.records, self.reads(), await self._locator.inventory(), site)

        return await self._shared.get(("site", site), read)
