from collections.abc import Iterator
from dataclasses import replace

from wansleuth.diagnosis.finding import BLOCKS, Diagnosis
from wansleuth.facts.trace import EarlierTrace, TraceList, TraceResult, WatchStarted
from wansleuth.report.answer import advice, answer, before_and_after, reasoning, side_by_side
from wansleuth.report.claims import scope_text
from wansleuth.report.facts.prediction import disagreement
from wansleuth.report.facts.runbooks import citation, quoted
from wansleuth.report.facts.wording import illustration, wording
from wansleuth.report.path import route_map
from wansleuth.report.reply import Button, Line, Reply
from wansleuth.report.route_map import RouteMap
from wansleuth.report.wording import Words


@wording.register
def trace(fact: TraceResult, words: Words) -> Reply:
    """A team's runbook is quoted, because the answer cannot know what it says."""
    if fact.partial:
        traced = answer(replace(fact.diagnosis, verdict="healthy"), words)
        reply = replace(traced, headline=words("partial", claim=traced.headline), tone="inconclusive")
    elif fact.beside:
        reply = side_by_side(fact.beside, fact.diagnosis, words)
    else:
        reply = before_and_after(fact.before, fact.diagnosis, words) if fact.before else answer(fact.diagnosis, words)
    if fact.unmatched and fact.diagnosis.causes and (scope := fact.diagnosis.scope):
        reply = replace(reply, headline=words("unmatched", application=scope.application, claim=reply.headline))
    cited = [quoted(one, words) if one.team else Line(words("label.runbook"), citation(one)) for one in fact.runbooks]
    cited += [Line(words("label.note"), disagreement(fact.disputed, words))] if fact.disputed else []
    cited += [Line(words("label.note"), words("aside"))] if fact.aside else []
    return replace(reply, lines=(*reply.lines, *cited), buttons=tuple(_buttons(fact.diagnosis, words)))


@illustration.register
def path(fact: TraceResult, words: Words) -> RouteMap | None:
    return route_map(fact.diagnosis, words)


@wording.register
def earlier_trace(fact: EarlierTrace, words: Words) -> Reply:
    diagnosis = fact.diagnosis
    if fact.view in ("why", "advice"):
        return reasoning(diagnosis, words) if fact.view == "why" else advice(diagnosis, words)
    news = [Line(*row) for row in fact.background] + [Line("", words("news.title", when=words.time(diagnosis.read_at)))]
    return replace(answer(diagnosis, words), lines=tuple(news) if fact.view == "news" else ())


@wording.register
def watch(fact: WatchStarted, words: Words) -> Reply:
    return Reply(words("watch.started", minutes=fact.order.minutes, scope=scope_text(fact.order.scope, words)))


@wording.register
def trace_list(fact: TraceList, words: Words) -> Reply:
    lines = []
    for one in fact.traces:
        parts = one.name, one.state, words.time(one.started), scope_text(one.scope, words) if one.scope else ""
        lines.append(Line(str(one.id), " · ".join(filter(None, parts))))
    return Reply(words("lookup.traces" if lines else "lookup.no_traces"), tuple(lines))


def _buttons(diagnosis: Diagnosis, words: Words) -> Iterator[Button]:
    token = str(diagnosis.trace.id) if diagnosis.trace else ""
    yield Button(words("button.details"), "details", token)
    yield Button(words("button.recheck"), "recheck", token)
    if any(cause.kind in BLOCKS and cause.kind != "security_block" for cause in diagnosis.causes):
        yield Button(words("button.fix"), "fix", token)
    yield Button(words("button.write_up"), "write_up", token)
