"""What the model is told, and what asking it costs."""

import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from wansleuth.agents.context import TurnContext
from wansleuth.agents.model import ModelFailure, was_cut
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fact import Fact, Record
from wansleuth.facts.schedules import Scheduled, ScheduleList
from wansleuth.facts.trace import TraceResult
from wansleuth.report.facts.wording import digest, shortened
from wansleuth.toolkit.traffic import is_open

NEW_MESSAGE = "The user's new message:"
# The id by which a reply cites the conversation's earlier trace.
EARLIER_TRACE = "f0"
_LONGEST_EARLIER_FACT = 900
_EARLIER_FACTS = 2
_LONGEST_FACTS = 9000
_MOST_SITES = 6


async def consult(
    context: TurnContext, messages: Sequence[AnyMessage], most_tokens: int, *, may_refuse: bool = False, **options: Any
) -> AIMessage | None:
    """None when there is no model, or it failed. With `may_refuse`, a rejected request is an empty answer."""
    model, turn, began = context.model, context.turn, time.monotonic()
    if model is None:
        return None
    turn.spent.model_calls += 1
    try:
        message = await model.ask(messages, most_tokens, **options)
    except ModelFailure as failure:
        context.note("model", seconds=time.monotonic() - began, guard=str(failure))
        turn.model_failed = not (may_refuse and failure.rejected)
        return None if turn.model_failed else AIMessage("")
    usage = message.usage_metadata
    read, written = (usage["input_tokens"], usage["output_tokens"]) if usage else (0, 0)
    turn.spent.input_tokens += read
    turn.spent.output_tokens += written
    turn.spent.model_seconds += (seconds := time.monotonic() - began)
    context.note("model", seconds=seconds, tokens=read + written, guard="cut off" if was_cut(message) else "")
    return message


def briefing(context: TurnContext, *, with_facts: bool = True) -> HumanMessage:
    """The time comes last, since all before it may be cached."""
    turn, zone = context.turn, context.words.zone
    earlier = "\n".join(f"{role}: {text}" for role, text in context.thread.history)
    sections = [f"Earlier in this conversation:\n{earlier}" if earlier else ""]
    sections += known(context) if with_facts else []
    sections.append((f"{NEW_MESSAGE}\n" if any(sections) else "") + turn.text)
    if with_facts:
        named = turn.named_sites
        found = "\n".join(record_digest(context, record) for record in turn.records if record.shown)
        left_out = "; ".join([*turn.unanswered, *turn.not_looked_at])
        sections.append(f"Its sites: {sites_text(context, named)}" if named else "")
        sections.append(f"Facts found:\n{shortened(found, _LONGEST_FACTS)}" if found else "")
        sections.append(f"The message also names these, which no call looked at: {left_out}" if left_out else "")
    sections += turn.notes
    if with_facts:
        sections.append(f"Now: {datetime.fromtimestamp(turn.at, zone):%A %Y-%m-%dT%H:%M%z} ({zone})")
    return HumanMessage("\n\n".join(filter(None, sections)))


def sites_text(context: TurnContext, sites: Sequence[str], most: int = _MOST_SITES) -> str:
    """Each id with its site's name and its routers'."""
    listed = context.services.fabric.inventory.sites
    names = {
        site: dict.fromkeys(filter(None, [edges[0].site_name, *(edge.name for edge in edges[:4])]))
        for site in list(dict.fromkeys(sites))[:most]
        if (edges := listed.get(site))
    }
    return "; ".join(f"site {site} ({', '.join(own)})" for site, own in names.items())


def known(context: TurnContext) -> Iterator[str]:
    """What earlier turns found, unless this turn's trace has outdated it."""
    thread = context.thread
    if thread.case and all(fact.aside for fact in context.turn.facts(TraceResult)):
        title = "The open fault" if is_open(thread.case, thread.earlier) else "The last trace"
        yield f"[{EARLIER_TRACE}] {title} {_of_diagnosis(context, thread.case, thread.earlier)}"
    if thread.aside:
        yield f"A side question's trace {_of_diagnosis(context, thread.aside, None)}"
    # A schedule may since have been ended, from any thread.
    lasting = [one for one in thread.records if one.shown and not isinstance(one.fact, Scheduled | ScheduleList)]
    for record in lasting[:_EARLIER_FACTS]:
        told = digest(record.fact, context.words, _LONGEST_EARLIER_FACT)
        yield f"Looked up at {context.words.time(record.at)}:\n{told}"
    yield from (f"{line.label}: {shortened(line.text, _LONGEST_EARLIER_FACT)}" for line in context.turn.background)
    if thread.approval:
        yield f"Waiting for a person to type yes or no, which you cannot do for them: {thread.approval.question}"


def record_digest(context: TurnContext, record: Record) -> str:
    return f"[{record.id}] {_verdict(record.fact)}{digest(record.fact, context.words)}"


def _of_diagnosis(context: TurnContext, diagnosis: Diagnosis, before: Diagnosis | None) -> str:
    fact = TraceResult(diagnosis, before)
    return f"of {context.words.time(diagnosis.read_at)} {_verdict(fact)}\n{digest(fact, context.words)}"


def _verdict(fact: Fact) -> str:
    return f"(verdict: {fact.diagnosis.verdict}) " if isinstance(fact, TraceResult) else ""
