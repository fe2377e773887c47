"""Predictions and fixes: reads the routers that a walk needs, and walks again until it needs no more."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar, cast

from wansleuth.diagnosis.finding import Attempt, Diagnosis, Finding
from wansleuth.facts.fix import Fix, NoCommands
from wansleuth.facts.prediction import Prediction
from wansleuth.investigation.investigator import Investigator
from wansleuth.investigation.router_reads import RouterReads, Window
from wansleuth.network.inventory import Edge, Inventory, network
from wansleuth.network.spans import addresses, only, spans
from wansleuth.network.trace import Scope
from wansleuth.policy.edit import NoFix
from wansleuth.policy.fates import FIXABLE, Block, BlockKind, Doubt
from wansleuth.policy.fix import Proposal, propose
from wansleuth.policy.packets import Packets, requests, usual_protocol
from wansleuth.policy.routers import Fabric, Router
from wansleuth.policy.verdict import Unanswerable, Verdict, predict, traffic_of
from wansleuth.vmanage.errors import ManagerError

T = TypeVar("T")

SHARED_SECONDS = 3
# A running config comes from the router itself, which takes some seconds.
READ_SECONDS = 15
_MOST_ROUTERS = 12
_MEDIA_PORTS = 16384, 32767


class Predictor:
    """One for each process: get it with `services.shared(Predictor)`."""

    def __init__(self, investigator: Investigator) -> None:
        self._locator = investigator.locator
        self.reads = RouterReads(investigator.manager)

    async def predict(self, scope: Scope, *, fresh: bool = False, seconds: float = READ_SECONDS) -> Prediction:
        """Never raises for a failed read. Unless `fresh`, it may use what was read for others a moment ago."""
        if scope.port and not scope.protocol:
            scope = replace(scope, protocol=usual_protocol(scope.port))
        if not (scope.destination or scope.servers or scope.toward):
            return Prediction(scope, Verdict("unknown", doubts=(Doubt("no_destination"),)))
        began, window = time.time(), Window.of(0 if fresh else SHARED_SECONDS, seconds)
        try:
            verdict, _ = await self._settled(scope, window, lambda fabric: predict(scope, fabric))
        except ManagerError as error:
            verdict = Verdict("unknown", doubts=(Doubt("inventory_unread", detail=str(error)),))
        return Prediction(scope, verdict, began)

    async def fix(self, fault: Diagnosis | Prediction) -> Fix | NoCommands:
        """From the configuration as it is now. Raises ManagerError only if there is no inventory."""
        if isinstance(fault, Prediction):
            block = next((block for block in fault.blocks if block.kind in FIXABLE), None)
            if block is None:
                return NoCommands("not_a_policy", fault.blocks[0].device) if fault.blocks else NoCommands("no_fault")
            if fault.by_port:
                return NoCommands("needs_port", block.device)
            return await self._fix(fault.scope, block, None, ())
        causes = [*fault.causes, *fault.untried]
        cause = next((one for one in causes if one.kind in FIXABLE and one.variant not in ("implicit", "sig")), None)
        if cause is None:
            return NoCommands("not_a_policy", causes[0].device, cause=causes[0]) if causes else NoCommands("no_fault")
        if fault.scope is None:
            return NoCommands("rule_unknown", cause.device, cause=cause)
        attempts = _attempts(fault, cause)
        # Where too many hosts failed to name each, what was asked about is the narrowest that serves them all.
        widened = len(attempts) > Attempt.MOST and bool(fault.scope.port and fault.scope.destination)
        culprit = Block(cast(BlockKind, cause.kind), cause.system_ip, cause.device, cause.direction)
        culprit = replace(culprit, policy=cause.policy, sequence=cause.sequence)
        found = await self._fix(fault.scope, culprit, cause, () if widened else attempts[: Attempt.MOST])
        partial = len(attempts) > Attempt.MOST and not widened
        return replace(found, others=len(causes) - 1, partial=partial) if isinstance(found, Fix) else found

    async def _fix(
        self, scope: Scope, culprit: Block, cause: Finding | None, attempts: tuple[Attempt, ...]
    ) -> Fix | NoCommands:
        proven = bool(cause and cause.proven)
        scope = replace(scope, protocol=scope.protocol or (usual_protocol(scope.port) if scope.port else None))

        def proposal(fabric: Fabric) -> Proposal | NoFix:
            try:
                traffic = [_packets(one, scope) for one in attempts] or [traffic_of(scope, fabric)]
                return propose(fabric, scope.site, traffic, culprit, proven=proven)
            except Unanswerable:
                return NoFix("rule_unknown")
            except NoFix as refusal:
                return refusal

        found, routers = await self._settled(scope, Window.of(0, READ_SECONDS), proposal, culprit.system_ip)
        if isinstance(found, NoFix):
            return NoCommands(found.problem, culprit.device, found.detail, cause)
        return Fix(found, proven, routers[culprit.system_ip].management)

    async def _settled(
        self, scope: Scope, window: Window, work: Callable[[Fabric], T], *also: str
    ) -> tuple[T, dict[str, Router]]:
        inventory = await self._locator.inventory()
        routers: dict[str, Router] = {}
        asked_omp: set[str] = set()
        wanted, doubted = _likely(scope, inventory, also), list[Router]()
        while True:
            reads = [self._read(edge, scope.vpn, window) for edge in wanted[: _MOST_ROUTERS - len(routers)]]
            reads += [self.reads.with_omp(router, window) for router in doubted]
            routers |= {router.edge.system_ip: router for router in await asyncio.gather(*reads)}
            fabric = Fabric(inventory, routers, scope.vpn)
            found = await asyncio.to_thread(work, fabric)
            wanted = list(fabric.missed.values()) if len(routers) < _MOST_ROUTERS else []
            doubted = [routers[system_ip] for system_ip in fabric.unrouted - asked_omp]
            asked_omp |= fabric.unrouted
            if not (wanted or doubted):
                return found, routers

    async def _read(self, edge: Edge, vpn: str, window: Window) -> Router:
        router = await self.reads.router(edge, window)
        return (
            router
            if any(route.vpn == vpn for route in router.table or ())
            else await self.reads.with_omp(router, window)
        )


def _likely(scope: Scope, inventory: Inventory, routers: tuple[str, ...]) -> list[Edge]:
    """Reading both ends at once saves a round. Only routes can tell of a hub between them."""
    servers = scope.servers or ([scope.destination] if scope.destination else [])
    far = [port.system_ip for server in servers[:4] for port in inventory.connected(server, scope.vpn)]
    sites = dict.fromkeys([scope.site, *map(inventory.site_of, (*routers, *far)), scope.toward])
    return [edge for site in sites for edge in inventory.sites.get(site or "", [])]


def _attempts(diagnosis: Diagnosis, cause: Finding) -> tuple[Attempt, ...]:
    """A diagnosis that an earlier release stored has only its witness."""
    witness = diagnosis.witness if cause in diagnosis.causes[:1] else None
    attempts = cause.attempts or ((Attempt.of(witness),) if witness else ())
    return tuple(
        one for one in attempts if all(network(host) and "." in host for host in (one.source, one.destination))
    )


def _packets(attempt: Attempt, scope: Scope) -> Packets:
    packets = requests(addresses([attempt.source]), addresses([attempt.destination]), attempt.protocol, attempt.port)
    if attempt.source_port:
        packets = replace(packets, source_ports=spans([*packets.source_ports, *only(attempt.source_port)]))
    # The next call will have another port.
    media = attempt.protocol == "udp" and _MEDIA_PORTS[0] <= (attempt.port or 0) <= _MEDIA_PORTS[1] and not scope.port
    return replace(packets, destination_ports=(_MEDIA_PORTS,)) if media else packets
