import asyncio
from dataclasses import replace

from wansleuth.diagnosis.finding import Diagnosis, Finding
from wansleuth.facts.policies import Policies
from wansleuth.facts.prediction import Prediction
from wansleuth.investigation.predictor import READ_SECONDS, Predictor
from wansleuth.investigation.router_reads import ReadLimits
from wansleuth.network.inventory import Edge
from wansleuth.network.policy import Policy, is_named
from wansleuth.policy.fates import Block
from wansleuth.policy.listing import Place, bound, shown
from wansleuth.toolkit.arguments import (
    Site,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.open_fault import open_fault
from wansleuth.toolkit.tool import tool
from wansleuth.vmanage.policies import definitions

_MOST_ROUTERS = 4
_MOST_POLICIES = 10
_MOST_RULES = 24


@tool("Tracer", "Reviewer")
async def read_policy(context: ToolContext, site: Site | None = None) -> Policies:
    """The ACLs, firewall and central policies bound at a site. With no site, the one at fault."""
    inventory, fault = await context.inventory(), open_fault(context.memory)
    culprit = _culprit(fault) if fault else None
    guilty = inventory.edge(culprit.system_ip) if culprit and site is None else None
    id = guilty.site if guilty else await context.site(site)
    edges = sorted(inventory.sites[id], key=lambda edge: edge.name.lower() != (site or "").lower())
    listing, found = await _read(context, id, [guilty] if guilty else edges[:_MOST_ROUTERS])
    name, sequence = (culprit.policy, culprit.sequence) if culprit else (None, None)
    if guilty and culprit and name:
        named = [(place, policy) for place, policy in found if is_named(name, policy.name)]
        if not named and culprit.kind not in ("acl_drop", "firewall_drop"):
            named = [(Place(), policy) for policy in await definitions(context.investigator.manager, [name])]
        if named:
            named.sort(key=lambda one: one[0].interface != culprit.interface)
            found = list({policy.name: (place, policy) for place, policy in reversed(named)}.values())
            listing = replace(listing, at_fault=name, sequence=sequence, unread=())
    kept = found[:_MOST_POLICIES]
    policies = tuple(
        shown(place, policy, _MOST_RULES // max(len(kept), 2), sequence if is_named(name or "", policy.name) else None)
        for place, policy in kept
    )
    return replace(listing, policies=policies, left_out=len(found) - len(kept))


def _culprit(fault: Diagnosis | Prediction) -> Finding | Block:
    drops: tuple[Finding | Block, ...] = (
        (*fault.blocks, *fault.verdict.possible) if isinstance(fault, Prediction) else (*fault.causes, *fault.untried)
    )
    return next((drop for drop in drops if drop.policy), drops[0])


async def _read(context: ToolContext, site: str, edges: list[Edge]) -> tuple[Policies, list[tuple[Place, Policy]]]:
    reads, limits = context.services.shared(Predictor).reads, ReadLimits.of(0, READ_SECONDS)
    routers = await asyncio.gather(*(reads.router(edge, limits, listing=True) for edge in edges))
    # The routers of a site have the same centralized policy.
    found = {(place, policy.name, policy.kind): (place, policy) for one in routers for place, policy in bound(one)}
    unread = tuple(dict.fromkeys(gap for router in routers for gap in (*router.config_gaps, *router.central_gaps)))
    return Policies(site, tuple(edge.name for edge in edges), (), unread=unread), list(found.values())
