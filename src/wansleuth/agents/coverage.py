"""Which parts of a message no call acted on. Green covers only what was examined, so with any of them there is none."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wansleuth.agents.context import TurnContext
from wansleuth.agents.reading import LOOK_UPS, REQUESTS, Reading
from wansleuth.agents.state import Call, Turn
from wansleuth.diagnosis.finding import Verdict
from wansleuth.facts.fact import Record
from wansleuth.facts.obstacles import Question
from wansleuth.facts.trace import TraceResult
from wansleuth.names.hosts import split_name
from wansleuth.names.sites import Sites
from wansleuth.network.inventory import network
from wansleuth.toolkit.tool import all_tools

_PLACES = ("site", "source", "destination", "toward", "other", "address", "name")
_FURTHER_QUESTION = re.compile(r"(?<=[.!?]\s)[^.!?]{1,200}\?")


def note_unanswered(context: TurnContext) -> None:
    turn = context.turn
    looking = [tool.name for tool in all_tools().values() if tool.offered and "Tracer" in tool.agents]
    calls = [call for call in turn.calls if call.name in looking and not call.refused]
    parts = [part for reading in (turn.reading, *turn.reading.also) for part in _left_out(context, reading, calls)]
    sites = [*([] if turn.sent_back else turn.untraced), *_asked_beside(context, calls)]
    parts += [context.words("ask.place", site=site) for site in sites]
    if all(call.by_rules for call in calls):
        parts += [part for part in turn.reading.skipped if _sites_in(context, part)]
    # A question will be answered by the next message, which then acts on all of this one.
    turn.unanswered = list(dict.fromkeys(parts)) if calls and not turn.facts(Question) else []
    for fact in turn.facts(TraceResult):
        scope = fact.diagnosis.scope
        turn.unanswered += [scope.application] if scope and scope.application and fact.unmatched else []
    _withhold_green(turn)


def _withhold_green(turn: Turn) -> None:
    """A trace that found nothing wrong is healthy only while nothing is unanswered."""
    for at, record in enumerate(turn.records):
        if isinstance(fact := record.fact, TraceResult) and (fact.partial or fact.diagnosis.verdict == "healthy"):
            verdict: Verdict = "inconclusive" if turn.unanswered else "healthy"
            judged = replace(fact, diagnosis=replace(fact.diagnosis, verdict=verdict), partial=bool(turn.unanswered))
            turn.records[at] = Record.of(judged, record.id, record.tool, record.at)


def _asked_beside(context: TurnContext, calls: list[Call]) -> list[str]:
    """The sites of a further question, in any language, that none of a model's calls was about."""
    fabric, questions = context.team.services.fabric, _FURTHER_QUESTION.findall(context.turn.text)
    places = [[str(call.arguments[key]) for key in _PLACES if key in call.arguments] for call in calls]
    if all(call.by_rules for call in calls) or not all(places):
        return []
    given = [place for one in places for place in one]
    seen = {site for place in given for site in fabric.sites.match(place)}
    seen |= {
        fabric.inventory.site_of(port.system_ip) or "" for one in given for port in fabric.inventory.connected(one)
    }
    return [min(sites) for sites in _sites_in(context, " ".join(questions)) if seen.isdisjoint(sites)]


def _sites_in(context: TurnContext, text: str) -> list[Sites]:
    return list(filter(None, map(context.team.services.fabric.sites.named, re.findall(r"[^\W\d][\w-]+", text))))


def _left_out(context: TurnContext, reading: Reading, calls: list[Call]) -> Iterator[str]:
    given = [(key, str(value).lower()) for call in calls for key, value in call.arguments.items()]
    keys, values, tools = (
        {key for key, _ in given},
        " ".join(value for _, value in given),
        {call.name for call in calls},
    )
    addresses = [end for end in (reading.source, reading.destination) if end and network(end)]
    by_address = any(network(value) for key, value in given if key in _PLACES and not value.isdecimal())
    unused = [
        name for name in reading.names if split_name(name)[0].lower() not in values and name.lower() not in values
    ]
    # A name beside its own address needs no look-up.
    yield from unused[1:] if reading.destination in addresses and by_address else unused
    if reading.intent not in (*REQUESTS, *LOOK_UPS) and not reading.foreign:
        return
    if reading.application and not (
        {"application", "destination"} & keys or {"top_applications", "resolve_name"} & tools
    ):
        yield reading.application
    if reading.period and reading.period.past and not {"since", "until"} & keys:
        yield reading.period.text
    if not by_address:
        yield from (address.removesuffix("/32") for address in addresses)
    if reading.port and not {"run_trace", "check_policy", "read_trace", "open_flow", "resolve_name"} & tools:
        yield f"{reading.protocol}/{reading.port}" if reading.protocol else f"port {reading.port}"
    sites = context.team.services.fabric.sites
    looked_at = {site for key, value in given if key in _PLACES for site in sites.match(value)}
    of_traffic = reading.intent not in LOOK_UPS or reading.intent == "policy"
    far_end = reading.destination_site if reading.intent == "history" and reading.site else None
    asked_of = [
        *(site for site in reading.sites if (site in reading.site_choices if of_traffic else site != far_end)),
        *([reading.site] if of_traffic else []),
    ]
    from_an_address = any(network(value) for key, value in given if key == "source")
    if not (from_an_address if of_traffic else by_address) and all(
        {"site", "source"} & call.arguments.keys() for call in calls
    ):
        yield from (context.words("ask.place", site=site) for site in asked_of if site and site not in looked_at)
