"""Predictions and fixes: reads the routers that a walk needs, and walks again until it needs no more."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fix import Fix, NoCommands
from wansleuth.facts.prediction import Prediction
from wansleuth.investigation.complaints import Complaint, complaint_of
from wansleuth.investigation.investigator import Investigator
from wansleuth.investigation.policy_copies import PolicyCopies
from wansleuth.investigation.router_reads import ReadLimits, RouterReads
from wansleuth.network.edge_policy import EdgePolicy
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.network.trace import Scope
from wansleuth.policy.edit import NoFix
from wansleuth.policy.fabric import Fabric
from wansleuth.policy.fates import Doubt
from wansleuth.policy.fix import Proposal, propose
from wansleuth.policy.lines import Lines
from wansleuth.policy.packets import with_usual_protocol
from wansleuth.policy.routers import Router
from wansleuth.policy.verdict import Verdict, predict
from wansleuth.vmanage.config_edit import with_lines
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.running_config import parse_config

T = TypeVar("T")

SHARED_SECONDS = 3
# A running config comes from the router itself, which takes some seconds.
READ_SECONDS = 15
MOST_ROUTERS = 12


class Predictor:
    """One for each process: get it with `services.shared(Predictor)`."""

    def __init__(self, investigator: Investigator) -> None:
        self._locator = investigator.locator
        self.reads, self.copies = RouterReads(investigator.manager), PolicyCopies(investigator.notes)

    async def predict(self, scope: Scope, *, fresh: bool = False, seconds: float = READ_SECONDS) -> Prediction:
        """Never raises for a failed read. Unless `fresh`, it may use what was read for others a moment ago."""
        scope = with_usual_protocol(scope)
        if not (scope.destination or scope.servers or scope.toward):
            return Prediction(scope, Verdict("unknown", doubts=(Doubt("no_destination"),)))
        began, limits = time.time(), ReadLimits.of(0 if fresh else SHARED_SECONDS, seconds)
        try:
            verdict, _ = await self.settled(scope, limits, lambda fabric: predict(scope, fabric))
        except ManagerError as error:
            verdict = Verdict("unknown", doubts=(Doubt("inventory_unread", detail=str(error)),))
        return Prediction(scope, verdict, began)

    async def fix(self, fault: Diagnosis | Prediction) -> Fix | NoCommands:
        """From the configuration as it is now. Raises ManagerError only if there is no inventory."""
        complaint = complaint_of(fault)
        if isinstance(complaint, NoCommands):
            return complaint
        if complaint.culprit.policy and complaint.culprit.variant and not complaint.culprit.fixable:
            return NoCommands("no_drop_rule", complaint.culprit.device, then=(complaint.culprit,))
        if not complaint.culprit.fixable:
            return NoCommands("not_a_policy", complaint.culprit.device, cause=complaint.cause, others=complaint.others)
        culprit, limits = complaint.culprit, ReadLimits.of(0, READ_SECONDS)
        found, fabric = await self.settled(complaint.scope, limits, _proposer(complaint), culprit.system_ip)
        if isinstance(found, NoFix):
            return NoCommands(found.problem, culprit.device, found.detail, complaint.cause, found.then)
        management = fabric.routers[culprit.system_ip].management
        return Fix(found, complaint.proven, management, len(complaint.others), complaint.partial)

    async def settled(
        self, scope: Scope, limits: ReadLimits, work: Callable[[Fabric], T], *also: str
    ) -> tuple[T, Fabric]:
        """The work's result on all the routers that it turns out to need, and on those named `also`."""
        inventory = await self._locator.inventory()
        routers: dict[str, Router] = {}
        asked_omp: set[str] = set()
        wanted, doubted = likely_routers(scope, inventory, also), list[Router]()
        while True:
            reads = [self.reads.router(edge, limits) for edge in wanted[: MOST_ROUTERS - len(routers)]]
            reads += [self.reads.with_omp(router, limits) for router in doubted]
            routers |= {router.edge.system_ip: router for router in await asyncio.gather(*reads)}
            fabric = Fabric(inventory, routers)
            found = await asyncio.to_thread(work, fabric)
            wanted = list(fabric.needs.missed.values()) if len(routers) < MOST_ROUTERS else []
            doubted = [routers[system_ip] for system_ip in fabric.needs.unrouted - asked_omp]
            asked_omp |= fabric.needs.unrouted
            if not (wanted or doubted):
                await self.copies.keep(routers.values())
                return found, fabric


def reread(text: str, lines: Lines) -> EdgePolicy:
    return parse_config(with_lines(text, lines))


def _proposer(complaint: Complaint) -> Callable[[Fabric], Proposal | NoFix]:
    def proposal(fabric: Fabric) -> Proposal | NoFix:
        try:
            return propose(fabric, complaint.failing(fabric), reread)
        except NoFix as refusal:
            return refusal

    return proposal


def likely_routers(scope: Scope, inventory: Inventory, routers: tuple[str, ...]) -> list[Edge]:
    """Reading both ends at once saves a round. Only routes can tell of a hub between them."""
    servers = scope.servers or ([scope.destination] if scope.destination else [])
    far = [port.system_ip for server in servers[:4] for port in inventory.connected(server, scope.vpn)]
    sites = dict.fromkeys([scope.site, *map(inventory.site_of, (*routers, *far)), scope.toward])
    return [edge for site in sites for edge in inventory.sites.get(site or "", [])]
