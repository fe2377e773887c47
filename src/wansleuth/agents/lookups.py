"""The tools that look at the network without a trace. A model reads what a person would be shown."""

import re
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from wansleuth.agents import replies
from wansleuth.agents.visit import Visit
from wansleuth.investigation.investigator import Investigator
from wansleuth.investigation.locator import Unsettled
from wansleuth.network.inventory import Edge, network, within
from wansleuth.network.overlay import TunnelQuality
from wansleuth.network.policy import Sequence
from wansleuth.policy.notation import condition_text
from wansleuth.report.handover import moment
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words
from wansleuth.vmanage import policies
from wansleuth.vmanage.errors import ManagerError

Arguments = dict[str, Any]

_MOST_ROWS = 10
_MOST_EDGES = 2
# With no subject of its own, the question is about the thread's fault.
_THE_RUNBOOK = re.compile(
    r"(?i)(\W*(what|does|do|is|there|an?|the|our|show|me|says?|for|about|on|it|this|that|qu[eé]|dice|el|hay|para|esto)\b)*"
    r"\W*runbooks?(\W+(says?|for|about|on|it|this|that|para|sobre|esto|eso))*\W*"
)


async def list_sites(visit: Visit, arguments: Arguments) -> Reply:
    inventory = await visit.desk.investigator.locator.inventory()
    shown = list(inventory.sites)[: 2 * _MOST_ROWS]
    lines = (Line("", replies.places(visit, [(site, ", ".join(inventory.vpns_at(site)))])) for site in shown)
    cut = len(shown) if len(shown) < len(inventory.sites) else None
    return Reply(visit.words("lookup.sites", count=len(inventory.sites), shown=cut), tuple(lines))


async def locate_address(visit: Visit, arguments: Arguments) -> Reply:
    address = _address(visit, arguments) or str(arguments.get("address", "?"))
    found = await visit.desk.investigator.locator.locate(address)
    key = "lookup.located" if found else "lookup.not_located"
    return Reply(visit.words(key, address=address, places=replies.places(visit, found[:_MOST_ROWS])))


async def check_tunnels(visit: Visit, arguments: Arguments) -> Reply:
    edges = await _edges(visit, arguments)
    return (
        await tunnels(visit.desk.investigator, edges, visit.words)
        if edges
        else replies.question(visit, Unsettled("no_site"))
    )


async def tunnels(investigator: Investigator, edges: list[Edge], words: Words) -> Reply:
    inventory = await investigator.locator.inventory()
    lines = []
    for edge in edges[:_MOST_EDGES]:
        sessions = await investigator.manager.bfd(edge.system_ip)
        quality: tuple[TunnelQuality, ...] = ()
        with suppress(ManagerError):
            quality = await investigator.manager.quality(edge.system_ip)
        measured = {(tunnel.peer, tunnel.local_color, tunnel.remote_color): tunnel for tunnel in quality}
        lines.append(
            Line("", words("lookup.tunnels", device=edge.name, up=sum(one.up for one in sessions), count=len(sessions)))
        )
        rows = [(one, measured.get((one.peer, one.local_color, one.remote_color))) for one in sessions]
        for session, tunnel in sorted(rows, key=lambda row: (row[0].up, -((row[1] and row[1].loss) or 0)))[:_MOST_ROWS]:
            colors = " → ".join(dict.fromkeys(filter(None, [session.local_color, session.remote_color])))
            figures = {"loss": tunnel.loss, "latency": tunnel.latency_ms} if tunnel and session.up else {}
            shown = {key: f"{value:g}" for key, value in figures.items() if value is not None}
            lines.append(
                Line(inventory.name_of(session.peer), words("lookup.tunnel", colors=colors, up=session.up, **shown))
            )
    return Reply(lines[0].text, tuple(lines[1:]))


async def check_routes(visit: Visit, arguments: Arguments) -> Reply:
    words, manager, edges = visit.words, visit.desk.investigator.manager, await _edges(visit, arguments)
    if not edges:
        return replies.question(visit, Unsettled("no_site"))
    address, vpn, router = _address(visit, arguments), visit.turn.reading.vpn, edges[0]
    routes = list(await manager.omp_routes(router.system_ip))
    with suppress(ManagerError):
        routes += await manager.local_routes(router.system_ip)
    routes = [route for route in routes if vpn in (None, route.vpn) and (not address or within(address, route.prefix))]
    name_of = visit.desk.sites.inventory.name_of
    lines = (
        Line(route.prefix, words("lookup.route", **asdict(route), origin=name_of(route.originator)))
        for route in routes[:_MOST_ROWS]
    )
    return Reply(words("lookup.routes", device=router.name, count=len(routes), address=address, vpn=vpn), tuple(lines))


async def read_policy(visit: Visit, arguments: Arguments) -> Reply:
    """The definition of the centralized policy at fault, or else the ACLs bound on the router at fault."""
    manager, case, words = visit.desk.investigator.manager, visit.thread.case, visit.words
    cause = next(iter(case.causes), None) if case else None
    at_fault = visit.desk.sites.inventory.edges.get(cause.system_ip) if cause else None
    router, named = at_fault or next(iter(await _edges(visit, {})), None), cause and cause.policy
    if router is None:
        return Reply(words("no_case"))
    if named and (definitions := await policies.definitions(manager, [named])):
        lines = [Line(one.number, _sequence(one)) for one in definitions[0].sequences]
        return Reply(definitions[0].name, tuple(lines[: 2 * _MOST_ROWS]))
    policy, lines = await policies.edge_policy(manager, router), []
    for binding in sorted(policy.bindings, key=lambda binding: binding.acl != named):
        acl = policy.acl(binding)
        lines.append(Line(binding.acl, f"{words(f'part.{binding.side}')} {binding.interface}"))
        lines += [Line(sequence.number, _sequence(sequence)) for sequence in (acl.sequences if acl else ())]
    return Reply(words("lookup.policy", device=router.name, count=len(policy.bindings)), tuple(lines[: 2 * _MOST_ROWS]))


async def list_changes(visit: Visit, arguments: Arguments) -> Reply:
    changes = await visit.desk.investigator.manager.changes()
    # Who made a change is for the room to know, and not for a model that looks the changes up by itself.
    for_the_room = visit.turn.reading.intent == "changes"
    lines = (
        Line(moment(one.at), visit.words("lookup.change", message=one.message, user=for_the_room and one.user))
        for one in changes[:_MOST_ROWS]
    )
    return Reply(visit.words("lookup.changes" if changes else "lookup.no_changes"), tuple(lines))


async def search_runbooks(visit: Visit, arguments: Arguments) -> Reply:
    library, thread, query = visit.desk.library, visit.thread, str(arguments.get("query") or visit.turn.text)
    if thread.case and _THE_RUNBOOK.fullmatch(query):
        found = replies.runbooks_for(thread.case, library, thread.language)
    else:
        found = library.search(query, thread.language)
    if not found:
        return Reply(visit.words("no_runbook"))
    return Reply(
        found[0].text, tuple(Line(visit.words("label.runbook"), replies.citation(passage)) for passage in found)
    )


async def _edges(visit: Visit, arguments: Arguments) -> list[Edge]:
    """Of the site that the user named, else the model's, else the one last traced. A router named comes first."""
    inventory, reading, last = (
        await visit.desk.investigator.locator.inventory(),
        visit.turn.reading,
        visit.thread.request,
    )
    if not reading.site and (reading.unknown_site or reading.site_choices):
        return []
    named = visit.desk.sites.places.match(str(arguments.get("site") or ""))
    site = reading.site or (named[0] if len(named) == 1 else None) or (last and last.site) or reading.destination_site
    edges = inventory.sites.get(site or "", [])
    if edges and visit.thread.pending and visit.thread.pending.reading.intent == reading.intent:
        visit.thread.pending = None
    return sorted(edges, key=lambda edge: (edge.name.lower() not in visit.turn.text.lower(), not edge.reachable))


def _address(visit: Visit, arguments: Arguments) -> str | None:
    given = str(arguments.get("address") or "")
    address = given if "." in given and network(given) else visit.turn.reading.destination or visit.turn.reading.source
    return address.removesuffix("/32") if address else None


def _sequence(sequence: Sequence) -> str:
    return f"{sequence.action} {condition_text(sequence.condition)}"
