from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from wansleuth.facts.fact import Fact
from wansleuth.facts.trace import Order
from wansleuth.investigation.locator import Request
from wansleuth.network.inventory import within
from wansleuth.network.trace import Scope
from wansleuth.toolkit.approval import approval_needed
from wansleuth.toolkit.arguments import Application, Client, Minutes, Port, Protocol, Server, Site, Unlisted, Vpn
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.follow_ups import FollowUp
from wansleuth.toolkit.tool import Found, tool
from wansleuth.toolkit.tracing import carry_out, placed
from wansleuth.toolkit.traffic import scope_of

_MINUTES_WITHOUT_APPROVAL = 15
_USUAL_WATCH_MINUTES = 15
_MOST_MINUTES = 1440
_REUSE_SECONDS = 900
_FOLLOW_UP = "Of the last traffic: again retests, changed alters it by these values, compare tries it from `site`"


@tool("Tracer", loads_router=True)
async def run_trace(
    context: ToolContext,
    site: Annotated[Site | None, Field(description="Where the affected users are")] = None,
    vpn: Vpn | None = None,
    source: Annotated[Client | None, Field(description="The client's IP or prefix")] = None,
    destination: Annotated[Server | None, Field(description="The server's IP, name, URL or site")] = None,
    port: Port | None = None,
    protocol: Protocol | None = None,
    application: Annotated[Application | None, Field(description="If no server is known")] = None,
    minutes: Annotated[Minutes | None, Field(description="How long to listen, if asked")] = None,
    watch: Annotated[bool, Field(description="Keep watching, if asked")] = False,
    follow_up: Annotated[FollowUp | None, Field(description=_FOLLOW_UP)] = None,
    widen: Unlisted[Literal["ports", "traffic"] | None] = None,
) -> Found:
    """Trace live traffic, to find why it fails or is slow now. One call for each complaint."""
    if (minutes or 0) > _MOST_MINUTES:
        raise context.unclear("minutes", str(minutes))
    # NWPI sees no ICMP, so for a ping it traces whatever else the two ends exchange.
    traced = None if protocol == "icmp" else protocol
    scope = await scope_of(context, Request(site, vpn, source, destination, port, traced, application=application))
    order = Order(scope, minutes or (_USUAL_WATCH_MINUTES if watch else None), watch)
    if follow_up == "changed" and not widen and (reused := await _from_the_last_trace(context, order)):
        return reused
    is_long = (order.minutes or 0) > _MINUTES_WITHOUT_APPROVAL
    if is_long or scope.site in context.services.confirm_sites or context.asking.forbids_traces:
        return approval_needed(context, order)
    return await carry_out(context, order, follow_up)


async def _from_the_last_trace(context: ToolContext, order: Order) -> Fact | None:
    """A narrower question needs no new trace, if the last one holds that traffic."""
    last = context.memory.latest
    if not (last and last.trace and last.trace.scope) or order.minutes:
        return None
    if order.scope == last.scope or context.now - (last.read_at or 0) > _REUSE_SECONDS:
        return None
    if not _is_narrower(order.scope, last.trace.scope):
        return None
    diagnosis = await context.investigator.read(replace(last.trace, state="stopped"), order.scope)
    return await placed(context, diagnosis, "changed") if diagnosis.asked else None


def _is_narrower(new: Scope, old: Scope) -> bool:
    prefixes = ((old.source, new.source), (old.destination, new.destination))
    inside = all(outer is None or within(inner or "", outer) for outer, inner in prefixes)
    return inside and (old.site, old.vpn) == (new.site, new.vpn) and old.port in (None, new.port)
