from dataclasses import replace

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fact import Fact
from wansleuth.facts.status import FabricStatus
from wansleuth.facts.status_incidents import troubles
from wansleuth.facts.write_up import WriteUp
from wansleuth.report import problems as say
from wansleuth.report.answer import footer, headline
from wansleuth.report.facts.wording import worded, wording
from wansleuth.report.handover import handover
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words
from wansleuth.report.write_ups import for_the_carrier, for_the_server_team, in_plain_words
from wansleuth.status.problem import MOST_NAMES


@wording.register
def write_up(fact: WriteUp, words: Words) -> Reply:
    match fact.audience:
        case "carrier":
            return for_the_carrier(fact, words)
        case "server_team":
            return for_the_server_team(fact, words)
        case "manager" | "user":
            return in_plain_words(fact, words)
    return _handover(fact, words)


def _handover(fact: WriteUp, words: Words) -> Reply:
    """What the fault rests on comes first, and whatever else the thread read after it."""
    background = [Line(label, text) for label, text in fact.background]
    ticket = [Line(words("write_up.label.ticket"), fact.ticket)] if fact.ticket else []
    others = [record.fact for record in fact.records]
    if fact.diagnosis and fact.incident.basis == "trace":
        main = handover(fact.diagnosis, fact.before, background, words)
    else:
        # A fault that a later status found gone has no end of its own, and that status is the next record.
        before = worded(others.pop(0), words) if fact.incident.over and fact.incident.until is None else None
        main = _untraced(fact, worded(others.pop(0), words), before, background, words)
    also = [*(_in_short(one, words) for one in fact.other_faults), *(_gist(one, words) for one in others)]
    return replace(main, lines=(*ticket, *main.lines, *(Line(words("label.also"), text) for text in also)))


def _in_short(diagnosis: Diagnosis, words: Words) -> str:
    return f"{words.time(diagnosis.read_at)}: {headline(diagnosis, words)} ({footer(diagnosis, words)})"


def _gist(fact: Fact, words: Words) -> str:
    """The headline of the fabric's status only counts its troubles."""
    counted = troubles(fact)[:MOST_NAMES] if isinstance(fact, FabricStatus) else []
    return " ".join([worded(fact, words).headline, *(say.where_and_what(one, words) for one in counted)])


def _untraced(fact: WriteUp, now: Reply, before: Reply | None, background: list[Line], words: Words) -> Reply:
    seen_at, diagnosis = words.time(fact.incident.seen_at), fact.diagnosis
    lines = [Line(words("label.when"), words("write_up.handover.read", at=seen_at))] if seen_at else []
    lines += background
    lines += [Line(words("label.before"), before.headline)] if before else []
    lines += now.lines
    if diagnosis:
        lines.append(Line(words("label.also"), _in_short(diagnosis, words)))
    else:
        lines.append(Line(words("label.unknown"), words("write_up.handover.untraced")))
    return Reply(words("write_up.handover.title", claim=now.headline), tuple(lines), now.tone, now.footer)
