"""Traffic in its three forms: a tool's arguments, the request that they make, and the scope that is traced."""

from dataclasses import asdict, fields, replace
from typing import Any

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.investigation.locator import Request
from wansleuth.names.services import SERVICES
from wansleuth.names.sites import SiteIndex
from wansleuth.network.inventory import network
from wansleuth.network.trace import Scope
from wansleuth.toolkit.context import End, ToolContext

# In a direct chat, yesterday's site says nothing about today's problem.
CONTEXT_SECONDS = 3600


def arguments_of(request: Request) -> dict[str, Any]:
    """Beside a server's address, its site adds nothing."""
    values = asdict(request) | {"destination": request.destination or request.toward, "toward": None, "minutes": None}
    return {key: value for key, value in values.items() if value}


def request_in(arguments: dict[str, Any], sites: SiteIndex) -> Request:
    """With sites as ids, and addresses as prefixes. A site's name that fits none, or several, is left out."""
    request = Request(**{field.name: arguments.get(field.name) for field in fields(Request)})

    def one(name: str | None) -> str | None:
        found = sites.match(name) if name and not network(name) else ()
        return found[0] if len(found) == 1 else None

    def end(text: str | None) -> str | None:
        return None if text is None or one(text) else str(network(text) or text)

    site, toward = one(request.site) or one(request.source), one(request.destination)
    port = int(str(request.port)) if str(request.port).isdecimal() else None
    return replace(
        request,
        port=port,
        minutes=None,
        site=site,
        toward=toward,
        source=end(request.source),
        destination=end(request.destination),
    )


def request_of(scope: Scope) -> Request:
    # Somebody else's trace may span several VPNs.
    vpn, server = scope.vpn if scope.vpn.isdecimal() else None, scope.name or scope.destination
    return Request(
        scope.site, vpn, scope.source, server, scope.port, scope.protocol, scope.toward, None, scope.application
    )


def same_traffic(one: Scope | None, other: Scope | None) -> bool:
    """Beside a server's address, its site and its name add nothing."""
    if one is None or other is None:
        return False
    first, second = (replace(scope, toward=None, name=None) if scope.destination else scope for scope in (one, other))
    return first == second or (bool(one.name) and request_of(one) == request_of(other))


def is_open(diagnosis: Diagnosis | None, before: Diagnosis | None) -> bool:
    """A fault is open until its traffic has been seen to work."""
    if diagnosis is None or diagnosis.verdict == "healthy":
        return False
    return bool(diagnosis.causes or diagnosis.untried or (before and before.causes))


async def scope_of(context: ToolContext, asked: Request) -> Scope:
    """`asked` has its places as they were given. Raises Unclear, with the one question that would settle them."""
    locator, client = context.investigator.locator, await context.end(asked.source) if asked.source else End()
    server, application = await _server(context, asked)
    site = await context.site(asked.site) if asked.site else client.site
    source = client.prefixes[0] if len(client.prefixes) == 1 else None
    named = SERVICES.get((application or "").lower(), (None, None))
    port, vpn = asked.port or server.port or named[0], asked.vpn and asked.vpn.rpartition(" ")[2]
    protocol = asked.protocol or (server.protocol or named[1] if port == (server.port or named[0]) else None)
    first = next(iter(client.prefixes), None)
    if site and source:
        await _check_that_it_is_there(context, source, site)
    settled = await locator.scope(
        Request(site, vpn, source if site else first, next(iter(server.prefixes), None), toward=server.site)
    )
    if not isinstance(settled, Scope):
        raise context.unclear(settled.problem, settled.subject, settled.choices)
    several = len(server.prefixes) > 1
    return replace(
        settled,
        source=source,
        destination=None if several else settled.destination,
        servers=server.prefixes if several else (),
        name=server.name if server.prefixes else None,
        port=port,
        protocol=protocol if protocol in ("tcp", "udp") else None,
        application=None if named[0] else application,
    )


async def _server(context: ToolContext, asked: Request) -> tuple[End, str | None]:
    """The far end, and the application to match if that has no address."""
    listed = asked.application if asked.application and context.services.resolver.lists(asked.application) else None
    server = await context.end(name) if (name := asked.destination or listed) else End()
    return server, None if server.prefixes else server.name or asked.application


async def _check_that_it_is_there(context: ToolContext, source: str, site: str) -> None:
    """A trace sees only the flows that start at its own site, so a client elsewhere would leave it empty."""
    prefix, inventory = network(source), await context.inventory()
    ports = [port for edge in inventory.sites[site] for port in inventory.ports_of(edge.system_ip)]
    if prefix and any(
        lan.overlaps(prefix)
        for port in ports
        if (lan := network(port.prefix or port.address)) and lan.version == prefix.version
    ):
        return
    places = await context.investigator.locator.locate(source)
    if places and site not in dict(places):
        raise context.unclear("source_elsewhere", source.removesuffix("/32"), [(places[0][0], ""), (site, "")])
