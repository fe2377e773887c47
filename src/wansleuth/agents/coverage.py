"""Which of a message's entities no call looked at. Green covers only what was examined, so they withhold it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC

from wansleuth.agents.context import TurnContext
from wansleuth.conversation.reply import withhold_green
from wansleuth.conversation.state import Call
from wansleuth.facts.fact import Record
from wansleuth.facts.mentions import Mentions
from wansleuth.facts.obstacles import Question
from wansleuth.facts.trace import TraceResult
from wansleuth.names.entities import Spotter
from wansleuth.names.entity import Entity
from wansleuth.names.hosts import split_name
from wansleuth.names.times import TimeError, read_window
from wansleuth.network.history import Window
from wansleuth.network.inventory import network, within
from wansleuth.toolkit.arguments import PLACES
from wansleuth.toolkit.tool import tool_named

_ASKED_ABOUT = ("address", "name", "application", "site", "port", "time")
_SHORTEST_OVERLAP = 0.5
_ABOUT_NOW = 3600


def note_what_is_left(context: TurnContext) -> None:
    """A complaint often mentions a site, a name or a time in passing. Beside a fault, those are only noted."""
    turn = context.turn
    calls = [call for call in turn.calls if not call.refused and tool_named(call.name).looks]
    # A question will be answered by the next message, which then acts on all of this one.
    applies = calls and turn.reader != "command" and not turn.facts(Question)
    left = _left_out(context, calls) if applies else []
    has_a_fault = any(fact.diagnosis.causes for fact in turn.facts(TraceResult))
    in_passing = [one for one in left if has_a_fault and one.kind != "address"]
    turn.not_looked_at = list(dict.fromkeys(one.text for one in in_passing if one.kind != "time"))
    unmatched = [fact.diagnosis.scope for fact in turn.facts(TraceResult) if fact.unmatched]
    turn.unanswered = []
    for part in (*turn.not_understood, *(one.text for one in left if one not in in_passing)):
        turn.leave_unanswered(part)
    for application in (scope.application for scope in unmatched if scope and scope.application):
        turn.leave_unanswered(application)
    withhold_green(turn)


def sites_of(spotter: Spotter, call: Call) -> set[str]:
    """Those that its arguments name, or at which their addresses lie."""
    covers = tool_named(call.name).covers
    places = (str(value) for name, value in call.arguments.items() if covers.get(name) in PLACES)
    return {site for place in places for site in spotter.sites_at(place)}


def misses(context: TurnContext, call: Call, time: Entity) -> bool:
    """Whether the call's window is about another time than the message's. A call with no window misses any."""
    tool, window = tool_named(call.name), _window(context, call)
    if window is None or time.window is None:
        return not tool.covering("since")
    start, end = time.window
    # With no window of its own, a call covers the time only if its default does.
    is_its_own = any(name in call.arguments for name in (*tool.covering("since"), *tool.covering("until")))
    needed = min(end - start, window.seconds) if is_its_own else end - start
    return min(end, window.until) - max(start, window.since) < needed * _SHORTEST_OVERLAP


def ends_in_the_past(context: TurnContext, call: Call) -> bool:
    window = _window(context, call)
    return window is not None and window.until < context.turn.at - _ABOUT_NOW


def _window(context: TurnContext, call: Call) -> Window | None:
    """None if the tool has none, or cannot read it and will say so itself."""
    tool, now = tool_named(call.name), context.spotter.now
    since, until = (
        next((str(call.arguments[name]) for name in tool.covering(end) if call.arguments.get(name)), None)
        for end in ("since", "until")
    )
    with suppress(TimeError):
        return read_window(since, until, now, now.tzinfo or UTC) if tool.covering("since") else None
    return None


def _left_out(context: TurnContext, calls: list[Call]) -> list[Entity]:
    """One that the last answer was about counts as corrected, as in "I meant Oslo, not Bergen"."""
    asked = [one for one in context.turn.entities if one.kind in _ASKED_ABOUT and not one.onset]
    asked = [one for one in asked if one.sites or one.kind != "site"]
    if any(fact.before for fact in context.turn.facts(TraceResult)) or any(
        tool_named(one.name).changes_state for one in context.turn.calls
    ):
        # A second look is about now, whenever the change was made, and an order's time lies ahead.
        asked = [one for one in asked if one.kind != "time"]
    records = [record for record in context.turn.records if record.shown]
    left = [one for one in asked if not _is_covered(context, one, calls, records)]
    served = {one.kind for one in asked if one not in left}
    last = [context.thread.last_call] if context.thread.last_call else []
    return [
        one for one in left if not (one.kind in served and (one.kind == "port" or _is_covered(context, one, last, ())))
    ]


def _is_covered(context: TurnContext, entity: Entity, calls: list[Call], records: Sequence[Record]) -> bool:
    if entity.kind == "time":
        return not all(misses(context, call, entity) for call in calls)
    mentions = [Mentions.of(record) for record in records]
    values = {str(value).lower() for call in calls for value in call.arguments.values()}
    values |= {value for one in mentions for value in one.values}
    if entity.kind == "port":
        has_no_filter = (tool_named(call.name).covering("port") for call in calls if "port" not in call.arguments)
        return entity.value in values or any(has_no_filter)
    if entity.kind == "site":
        sites = {site for call in calls for site in sites_of(context.spotter, call)}.union(
            *(one.sites for one in mentions)
        )
        edges = (edge for site in entity.sites for edge in context.services.fabric.inventory.sites.get(site, ()))
        of_the_fabric = any(_is_of_the_fabric(call) for call in calls)
        return of_the_fabric or not sites.isdisjoint(entity.sites) or any(edge.system_ip in values for edge in edges)
    addresses = [entity.value] if network(entity.value) else context.services.resolver.listed_addresses(entity.value)
    prefixes = [value for value in values if "." in value or ":" in value]
    if any(within(address, prefix) and not prefix.endswith("/0") for address in addresses for prefix in prefixes):
        return True
    if entity.kind == "address":
        # A look at a client's whole site holds the client too.
        whole = (call for call in calls if "source" not in call.arguments and "site" in call.arguments)
        return any(set(entity.sites) & set(context.spotter.sites_at(str(call.arguments["site"]))) for call in whole)
    # A name beside its own address needs no look-up.
    name = split_name(entity.value)[0].lower()
    has_an_address = any(network(str(call.arguments.get("destination"))) for call in calls) and not addresses
    return has_an_address or any(name in value for value in values)


def _is_of_the_fabric(call: Call) -> bool:
    tool = tool_named(call.name)
    places = [name for name, subject in tool.covers.items() if subject in PLACES]
    return bool(places) and not tool.loads_router and call.arguments.keys().isdisjoint(places)
