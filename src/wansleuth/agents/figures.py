"""Finds true figures that a model's text has put to the wrong site, or given as a loss when they are none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wansleuth.agents.check import measures, rounded
from wansleuth.agents.context import TurnContext
from wansleuth.facts.fact import Record
from wansleuth.facts.mentions import Mentions
from wansleuth.facts.trace import TraceResult
from wansleuth.names.spelling import fold
from wansleuth.report.facts.wording import digest

_CLAUSE_END = re.compile(r"[;:\n()]|[.,](?![0-9])| (?:and|but|while|y|pero) ")
_OF_LOSS = re.compile(r"\b(?:loss|los(?:es?|ing|t)|perdidas?|pierde)\b")


@dataclass(frozen=True)
class Figure:
    spellings: set[str]
    unit: str
    sites: set[str]
    is_a_loss: bool


def misplaced(context: TurnContext, text: str) -> Iterator[str]:
    """Only a clause that names one site, and holds a figure that the facts have, can be judged."""
    memory = context.memory()
    traces = [Record.of(TraceResult(one), "", "", 0) for one in (memory.subject, memory.latest) if one]
    clauses = [(clause, list(measures(fold(clause)))) for clause in _CLAUSE_END.split(text)]
    if not any(said for _, said in clauses):
        return
    known = [
        one for record in (*context.turn.records, *context.thread.records, *traces) for one in _of(context, record)
    ]
    for clause, said in clauses:
        sites = _sites_in(context, clause) if said else set()
        for number, unit in said:
            alike = [one for one in known if number in one.spellings and unit == one.unit]
            here = [one for one in alike if len(sites) != 1 or sites <= one.sites]
            as_a_loss = unit == "%" and len(said) == 1 and _OF_LOSS.search(fold(clause))
            if alike and number not in ("0", "100") and not any(one.is_a_loss or not as_a_loss for one in here):
                yield clause.strip()


def _of(context: TurnContext, record: Record) -> Iterator[Figure]:
    """A figure is of the sites that its line names, and of those that its whole fact is about."""
    mentions = Mentions.of(record)
    lines = digest(record.fact, context.words).splitlines()
    whole = {mentions.own_site} if mentions.own_site else set()
    if hasattr(record.fact, "diagnosis"):
        whole |= _sites_in(context, " ".join(lines))
    for line in (line for line in lines if any(measures(fold(line)))):
        sites = whole | _sites_in(context, line)
        for clause in _CLAUSE_END.split(fold(line)):
            # A trace's percentages are all of packets that did not arrive.
            is_a_loss = bool(_OF_LOSS.search(clause)) or hasattr(record.fact, "diagnosis")
            yield from (Figure(rounded(number), unit, sites, is_a_loss) for number, unit in measures(clause))


def _sites_in(context: TurnContext, text: str) -> set[str]:
    return {site for one in context.spotter.entities(text) if one.kind == "site" for site in one.sites}
