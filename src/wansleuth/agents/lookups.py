"""The read-only tools. Each returns what a person would be shown, and a model reads the same."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from wansleuth.agents import replies
from wansleuth.agents.run_trace import remember
from wansleuth.agents.visit import Visit
from wansleuth.investigation.investigator import Investigator
from wansleuth.network.inventory import Edge, network, within
from wansleuth.network.overlay import TunnelQuality
from wansleuth.network.policy import AclSequence
from wansleuth.report.answer import answer, footer
from wansleuth.report.claims import scope_text
from wansleuth.report.handover import moment
from wansleuth.report.hop_by_hop import hop_by_hop
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words
from wansleuth.vmanage.errors import ManagerError

Arguments = dict[str, Any]

_MOST_ROWS = 10
_MOST_EDGES = 2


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


async def list_traces(visit: Visit, arguments: Arguments) -> Reply:
    words, traces = visit.words, await visit.desk.investigator.slots.history.get(0)
    lines = []
    for trace in traces[:_MOST_ROWS]:
        parts = [
            trace.name,
            trace.state,
            moment(trace.entry_time / 1000),
            scope_text(trace.scope, words) if trace.scope else "",
        ]
        lines.append(Line(str(trace.id), " · ".join(filter(None, parts))))
    return Reply(words("lookup.traces" if traces else "lookup.no_traces"), tuple(lines))


async def read_trace(visit: Visit, arguments: Arguments) -> Reply:
    investigator, trace_id = visit.desk.investigator, visit.turn.reading.trace_id or _number(arguments.get("trace_id"))
    if trace_id is None:
        return await list_traces(visit, arguments)
    diagnosis = await investigator.read(await investigator.find(trace_id))
    remember(visit, diagnosis)
    return answer(diagnosis, visit.words)


async def turn_to_named_trace(visit: Visit) -> None:
    """A message, or an older card's button, may be about another trace than the conversation's last."""
    named, case = visit.turn.reading.trace_id, visit.thread.case
    if named and not (case and case.trace and case.trace.id == named):
        await read_trace(visit, {})
        visit.turn.diagnosed = False


async def open_flow(visit: Visit, arguments: Arguments) -> Reply:
    words, reading, investigator = visit.words, visit.turn.reading, visit.desk.investigator
    await turn_to_named_trace(visit)
    case = visit.thread.case
    if case is None or case.trace is None:
        return Reply(words("no_case"))
    wanted = reading.flow_id if reading.flow_id is not None else _number(arguments.get("flow_id"))
    witness, others = case.witness, list[int]()
    flow = witness if witness and wanted in (None, witness.id) else None
    if flow is None or case.seen > 1:
        flows = await investigator.flows(case.trace)
        flow = flow or next((one for one in flows if wanted in (None, one.id)), None)
        others = sorted({one.id for one in flows if flow is None or one.id != flow.id})
    listed = ", ".join(map(str, others[: 2 * _MOST_ROWS])) + (", …" if others[2 * _MOST_ROWS :] else "")
    if flow is None:
        return Reply(
            words(
                "lookup.no_flows" if wanted is None else "lookup.no_flow",
                trace=case.trace.id,
                flow=wanted,
                flows=listed,
            )
        )
    try:
        view = hop_by_hop(flow, await investigator.manager.detail(case.trace, flow), words)
    except ManagerError as error:
        view = hop_by_hop(flow, (), words)
        view = replace(
            view, lines=(*view.lines, Line(words("label.gaps"), words("gap.packet_detail", reason=str(error))))
        )
    lines = (*view.lines, *([Line("", words("flow.others", flows=listed))] if listed else []))
    visit.turn.recalled = True
    return replace(view, lines=lines, footer=footer(case, words))


async def check_tunnels(visit: Visit, arguments: Arguments) -> Reply:
    edges = await _edges(visit, arguments)
    return await tunnels(visit.desk.investigator, edges, visit.words) if edges else replies.question(visit, "no_site")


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
        return replies.question(visit, "no_site")
    address, vpn, name_of = _address(visit, arguments), visit.turn.reading.vpn, visit.desk.sites.inventory.name_of
    rows = [
        (
            route.vpn,
            route.prefix,
            words(
                "lookup.route", vpn=route.vpn, origin=name_of(route.originator), color=route.color, usable=route.usable
            ),
        )
        for route in await manager.omp_routes(edges[0].system_ip)
    ]
    with suppress(ManagerError):
        local = [route for route in await manager.ip_routes(edges[0].system_ip) if "omp" not in route[2]]
        rows += [
            (own, prefix, words("lookup.route", vpn=own, origin=source, usable=True)) for own, prefix, source in local
        ]
    lines = [
        Line(prefix, text)
        for own, prefix, text in rows
        if vpn in (None, own) and (not address or within(address, prefix))
    ]
    title = words("lookup.routes", device=edges[0].name, count=len(lines), address=address, vpn=vpn)
    return Reply(title, tuple(lines[:_MOST_ROWS]))


async def read_policy(visit: Visit, arguments: Arguments) -> Reply:
    """The ACLs bound on the router at fault, and the definition of the centralized policy at fault."""
    manager, case, words = visit.desk.investigator.manager, visit.thread.case, visit.words
    cause = next(iter(case.causes), None) if case else None
    edges = (
        [visit.desk.sites.inventory.edges[cause.system_ip]]
        if cause and cause.system_ip in visit.desk.sites.inventory.edges
        else await _edges(visit, {})
    )
    if not edges:
        return Reply(words("no_case"))
    if (
        cause
        and cause.policy
        and cause.kind != "acl_drop"
        and (definitions := await manager.definitions([cause.policy]))
    ):
        actions = definitions[0].actions.items()
        return Reply(
            definitions[0].name, tuple(Line(number, " ".join(action)) for number, action in actions)[: 2 * _MOST_ROWS]
        )
    policy, lines = await manager.policy(edges[0]), []
    for binding in sorted(policy.bindings, key=lambda binding: not cause or binding.acl != cause.policy):
        acl = policy.acl(binding)
        lines.append(Line(binding.acl, f"{words(f'part.{binding.side}')} {binding.interface}"))
        lines += [Line(sequence.number, _sequence(sequence)) for sequence in (acl.sequences if acl else ())]
    return Reply(
        words("lookup.policy", device=edges[0].name, count=len(policy.bindings)), tuple(lines[: 2 * _MOST_ROWS])
    )


async def list_changes(visit: Visit, arguments: Arguments) -> Reply:
    changes = await visit.desk.investigator.manager.changes()
    lines = (Line(moment(change.at), change.message) for change in changes[:_MOST_ROWS])
    return Reply(visit.words("lookup.changes" if changes else "lookup.no_changes"), tuple(lines))


async def search_runbooks(visit: Visit, arguments: Arguments) -> Reply:
    found = visit.desk.library.search(str(arguments.get("query") or visit.turn.text), visit.thread.language)
    if not found:
        return Reply(visit.words("no_runbook"))
    return Reply(
        found[0].text, tuple(Line(visit.words("label.runbook"), replies.citation(passage)) for passage in found)
    )


async def _edges(visit: Visit, arguments: Arguments) -> list[Edge]:
    """Of the site that the user named, else the model's, else the one last traced. A router named comes first."""
    inventory, reading, case = await visit.desk.investigator.locator.inventory(), visit.turn.reading, visit.thread.case
    named = visit.desk.sites.places.match(str(arguments.get("site") or ""))
    site = reading.site or (named[0] if len(named) == 1 else None) or (case.scope.site if case and case.scope else None)
    edges = inventory.sites.get(site or reading.destination_site or "", [])
    return sorted(edges, key=lambda edge: (edge.name.lower() not in visit.turn.text.lower(), not edge.reachable))


def _address(visit: Visit, arguments: Arguments) -> str | None:
    given = str(arguments.get("address") or "")
    address = given if "." in given and network(given) else visit.turn.reading.destination or visit.turn.reading.source
    return address.removesuffix("/32") if address else None


def _number(value: object) -> int | None:
    return int(str(value)) if str(value).isdecimal() and len(str(value)) < 12 else None


def _sequence(sequence: AclSequence) -> str:
    ports = [f"port {low}" + (f"-{high}" if high != low else "") for low, high in sequence.destination_ports[:4]]
    ends = f"{' '.join(sequence.sources[:4]) or '*'} → {' '.join(sequence.destinations[:4]) or '*'}"
    return " ".join(["drop" if sequence.drops else "accept", ends, *ports, *sequence.opaque[:2]])
