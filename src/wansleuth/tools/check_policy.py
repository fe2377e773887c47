from dataclasses import replace

from wansleuth.facts.prediction import Prediction
from wansleuth.investigation.locator import Request, Unsettled
from wansleuth.investigation.predictor import Predictor
from wansleuth.toolkit.arguments import (
    Client,
    Port,
    Protocol,
    Server,
    Site,
    Vpn,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool

_MOST_SOURCES = 3


@tool("Tracer")
async def check_policy(
    context: ToolContext,
    source: Client,
    destination: Server,
    port: Port | None = None,
    protocol: Protocol | None = None,
    site: Site | None = None,
    vpn: Vpn | None = None,
) -> list[Prediction]:
    """Whether configuration and routes allow some traffic. Starts no trace. Each end is an address, name or site."""
    near, far = await context.end(source), await context.end(destination)
    for end, text in ((near, source), (far, destination)):
        if not (end.site or end.prefixes):
            raise context.unclear("no_address", text)
    at = near.site or (await context.site(site) if site else None)
    single = far.prefixes[0] if len(far.prefixes) == 1 else None
    protocol_meant = protocol or far.protocol
    port = None if protocol_meant == "icmp" else port or far.port
    locator, predictions = context.investigator.locator, []
    for prefix in near.prefixes[:_MOST_SOURCES] or (None,):
        # A model often names the far site here, so an address that is known goes before it.
        homes = [home for home, _ in await locator.locate(prefix, vpn)] if prefix and at else []
        start = None if homes and at not in homes else at
        scope = await locator.scope(Request(start, vpn, prefix, single, port, protocol_meant, far.site))
        if isinstance(scope, Unsettled):
            raise context.unclear(scope.problem, scope.subject, scope.choices)
        scope = replace(scope, toward=far.site, name=far.name, servers=() if single else far.prefixes)
        predictions.append(await context.services.shared(Predictor).predict(scope, fresh=True))
    return predictions
