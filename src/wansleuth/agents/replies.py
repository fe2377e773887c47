"""Replies that code writes by itself: questions, troubles, and answers from the conversation's memory."""

import math
from dataclasses import replace

from wansleuth.agents.memory import prelude
from wansleuth.agents.state import Pending, Step
from wansleuth.agents.visit import Visit
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.investigation.locator import Location, Unsettled
from wansleuth.investigation.slots import CannotTrace
from wansleuth.reader.reading import Problem
from wansleuth.report.answer import answer, reasoning
from wansleuth.report.handover import handover, moment
from wansleuth.report.reply import Button, Line, Reply
from wansleuth.report.wording import Words
from wansleuth.runbooks.library import Library, Passage
from wansleuth.vmanage.errors import ManagerError

_MOST_CHOICES = 8
_SET_PHRASES = {
    "greeting": "greeting",
    "thanks": "thanks",
    "change_request": "read_only",
    "stop": "stop.nothing",
    "yes": "nothing_pending",
    "no": "approval.refused",
}


def trouble(error: ManagerError | CannotTrace, words: Words) -> Reply:
    if isinstance(error, CannotTrace):
        return Reply(words(f"trouble.{error.reason}", subject=error.subject, detail=error.detail))
    return Reply(words(f"trouble.{error.trouble}", detail=error.detail, minutes=math.ceil(error.wait / 60) or None))


def question(visit: Visit, about: Unsettled | Problem) -> Reply:
    """Asks, and keeps the message waiting for the answer."""
    turn, words, reading = visit.turn, visit.words, visit.turn.reading
    if isinstance(about, Problem):
        turn.question = words(f"ask.{about.field}", subject=about.text)
        asked = Reply(turn.question)
        visit.thread.pending = Pending(turn.text, reading, "vpn" if about.field == "vpn" else None, about, (), asked)
        return asked
    if about.problem == "no_site" and reading.site_choices:
        about = Unsettled("which_site", choices=tuple((site, "") for site in reading.site_choices))
    elif about.problem == "no_site" and reading.unknown_site:
        about = replace(about, problem="unknown_site", subject=reading.unknown_site)
    of_vpn = about.problem.endswith("vpn") or len({vpn for _, vpn in about.choices}) > 1
    turn.question, choices = words(f"ask.{about.problem}", subject=about.subject), about.choices[:_MOST_CHOICES]
    listed = places(visit, choices) + ("; …" if about.choices[_MOST_CHOICES:] else "")
    asked = Reply(turn.question, (Line(words("ask.choices"), listed),) if listed else ())
    visit.thread.pending = Pending(turn.text, reading, "vpn" if of_vpn else "site", None, choices, asked)
    return asked


def ask_again(visit: Visit) -> Reply | None:
    """The question that is still open, for a message that does not answer it."""
    asked = visit.thread.pending.question if visit.thread.pending else None
    visit.turn.question = asked.headline if asked else visit.turn.question
    return asked


def places(visit: Visit, locations: tuple[Location, ...] | list[Location]) -> str:
    name = visit.desk.sites.name
    return "; ".join(visit.words("ask.place", site=site, name=name(site), vpn=vpn) for site, vpn in locations)


def help_reply(words: Words) -> Reply:
    return Reply(
        words("help.title"), tuple(Line("", words(f"help.{part}")) for part in ("ask", "follow", "verify", "look"))
    )


def from_memory(visit: Visit) -> Reply | None:
    """The reply to a message that needs neither the network nor a model, if this is one."""
    intent, thread, words = visit.turn.reading.intent, visit.thread, visit.words
    if intent == "yes" and thread.approval:
        return Reply(thread.approval.question, (Line("", words("approval.say_so")),))
    if intent == "why" and thread.approval:
        return Reply(words("approval.why"), (Line("", thread.approval.question),))
    if intent == "yes" and (asked := ask_again(visit)):
        return asked
    if intent == "stop" and thread.pending:
        return Reply(words("approval.refused"))
    if intent in _SET_PHRASES:
        return Reply(words(_SET_PHRASES[intent]))
    if intent == "help":
        return help_reply(words)
    if intent == "explain" and thread.steps:
        return explanation(thread.steps, words)
    if intent not in ("shorter", "why", "write_up", "news", "explain"):
        return None
    background = visit.turn.background
    if visit.turn.watching and (intent == "news" or thread.case is None):
        return Reply(words("watch.running"), background)
    if thread.case is None:
        return Reply(words("no_case"), background)
    visit.turn.recalled = True
    if intent == "write_up":
        return handover(thread.case, prelude(thread, thread.case), background, words)
    if intent in ("why", "explain"):
        return reasoning(thread.case, words)
    short = replace(answer(thread.case, words), lines=())
    if intent == "shorter":
        return short
    return replace(short, lines=(*background, Line("", words("news.title", when=moment(thread.case.read_at)))))


def explanation(steps: list[Step], words: Words) -> Reply:
    calls, tokens = sum(step.action == "model" for step in steps), sum(step.tokens for step in steps)
    lines = (
        Line(
            step.agent,
            words(
                "explain.step",
                action=step.action,
                seconds=step.seconds or None,
                tokens=step.tokens or None,
                guard=step.guard,
            ),
        )
        for step in steps
    )
    seconds = f"{sum(step.seconds for step in steps):.1f}"
    return Reply(words("explain.title", calls=calls, tokens=tokens, seconds=seconds), tuple(lines))


def runbooks_for(diagnosis: Diagnosis, library: Library, language: str) -> list[Passage]:
    if cause := next(iter(diagnosis.causes), None):
        names = filter(None, [cause.device, cause.policy])
        return library.for_finding(cause.kind, names, cause.facts.get("cause"), language, limit=1)
    return [] if diagnosis.asked else library.for_finding("empty_trace", language=language, limit=1)


def citation(passage: Passage) -> str:
    return " › ".join(filter(None, [passage.file, passage.heading]))


def finished(reply: Reply, diagnosis: Diagnosis, passages: list[Passage], words: Words) -> Reply:
    """A diagnosis with its runbook and its buttons. A team's runbook is quoted, because the answer cannot know it."""
    cited = [quoted(one, words) if one.team else Line(words("label.runbook"), citation(one)) for one in passages]
    token = str(diagnosis.trace.id) if diagnosis.trace else ""
    buttons = Button(words("button.details"), "details", token), Button(words("button.recheck"), "recheck", token)
    return replace(reply, lines=(*reply.lines, *cited), buttons=buttons)


def quoted(passage: Passage, words: Words) -> Line:
    text = passage.text if len(passage.text) <= 240 else f"{passage.text[:240].rpartition(' ')[0]} …"
    return Line(words("label.runbook"), f"{citation(passage)}: {text}")
