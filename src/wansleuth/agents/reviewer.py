"""The Reviewer: checks the Tracer's report, answers its questions, and writes the reply."""

import re
from dataclasses import replace

from wansleuth.agents import replies
from wansleuth.agents.model import ToolCall
from wansleuth.agents.plan import is_about, reviewer_task, tracer_task
from wansleuth.agents.prose import objection
from wansleuth.agents.tools import REVIEWER_TOOLS, call_tool, digest, exchange, new_call
from wansleuth.agents.visit import Visit
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.report.answer import answer
from wansleuth.report.reply import Line, Reply

_MOST_CALLS = 3
_LONGEST_PASSAGE = 500
_WORDS_OF_A_TERM = 3
_ADVICE = ("confirm", "fix", "next")
_ASKS_HOW = re.compile(r"(?i)\W*(how|what|when|c[oó]mo|qu[eé]|cu[aá]ndo)\b(?!.*\b(it|this|that|lo|esto|eso|fix)\b)")


async def review(visit: Visit) -> None:
    turn = visit.turn
    turn.sent_back = False
    if tracer_task(turn, visit.thread) and not turn.tracer_done:
        # The Tracer has yet to work. If it asked something, the conversation may hold the answer.
        if turn.tracer_question and (said := await _consult(visit)):
            turn.notes.append(f"Reviewer: {said[:300]}")
        return
    if turn.diagnosed and turn.draft and visit.thread.case:
        reply = await _on_diagnosis(visit, turn.draft, visit.thread.case)
    elif turn.draft:
        reply = turn.draft
        if turn.question and turn.route.count("Tracer") == 1 and visit.thread.history:
            await _consult(visit, f"The Tracer asks: {turn.question}")
    else:
        reply = replies.from_memory(visit) or await _on_question(visit)
    turn.reply = _with_remarks(visit, reply)


async def _on_diagnosis(visit: Visit, draft: Reply, diagnosis: Diagnosis) -> Reply:
    words, passages = visit.words, replies.runbooks_for(diagnosis, visit.desk.library, visit.thread.language)
    runbooks = [f"Runbook {replies.citation(passage)}: {passage.text[:_LONGEST_PASSAGE]}" for passage in passages]
    report = _report(draft, diagnosis, visit)
    prose = await _consult(visit, report, *runbooks)
    if prose and prose.rstrip(".") not in report and _allowed(visit, prose, report, runbooks, diagnosis):
        draft = replace(draft, lines=(*draft.lines, Line(words("label.review"), prose)))
    return replies.finished(draft, diagnosis, passages, words)


async def _on_question(visit: Visit) -> Reply:
    turn, words, case = visit.turn, visit.words, visit.thread.case
    task = reviewer_task(turn, visit.thread)
    found = (await call_tool(visit, REVIEWER_TOOLS, ToolCall(task or "search_runbooks"))).reply
    if task in ("list_changes", "read_policy"):
        return found
    cited = found if found.lines else None
    sources = [f"Runbook: {digest(cited)}"] if cited else []
    # A remark that merely shares words with a runbook is about the thread's trace too.
    remark = task is None and len(turn.text.split()) > _WORDS_OF_A_TERM
    if case and (task or cited) and (remark or is_about(case, turn.text)):
        return await _on_the_case(visit, case, cited, sources)
    prose = await _consult(visit, *sources, *turn.notes)
    if turn.tracer_question and not cited:
        turn.sent_back = turn.sent_back or bool(prose and "?" not in prose)
        prose = prose if prose and "?" in prose else turn.tracer_question
    # With no runbook to rest on, a model may only ask.
    if prose and (cited or prose.endswith("?")) and _allowed(visit, prose, "", sources, None):
        turn.question = None if cited else prose
        return replace(cited, lines=(Line(words("label.review"), prose), *cited.lines)) if cited else Reply(prose)
    return found if cited or task else replies.ask_again(visit) or Reply(words("puzzled"))


async def _on_the_case(visit: Visit, case: Diagnosis, cited: Reply | None, sources: list[str]) -> Reply:
    """A runbook speaks of faults in general, and by itself would read as a finding about this one."""
    words, whole = visit.words, answer(case, visit.words)
    wanted = [words(f"label.{label}") for label in ("evidence", *_ADVICE)]
    lines = [line for line in whole.lines if line.label in wanted]
    report = _report(whole, case, visit)
    prose = await _consult(visit, report, *sources)
    if prose and _allowed(visit, prose, report, sources, case):
        lines.insert(0, Line(words("label.review"), prose))
    if team := [one for one in visit.desk.library.search(visit.turn.text, visit.thread.language) if one.team]:
        lines.insert(0, replies.quoted(team[0], words))
    elif cited and _ASKS_HOW.match(visit.turn.text):
        lines += [Line(words("label.general"), cited.headline), cited.lines[0]]
    visit.turn.recalled = True
    return replace(whole, lines=tuple(lines))


async def _consult(visit: Visit, *sections: str) -> str | None:
    """The model's prose, once it has used the tools that it wants to."""
    turn, made = visit.turn, list[ToolCall]()
    messages = visit.briefing(*(sections or turn.notes))
    schemas = [tool.schema() for tool in REVIEWER_TOOLS]
    while answer := await visit.consult(messages, tools=schemas):
        call = new_call(visit, REVIEWER_TOOLS, answer.calls, made)
        if call is None or len(made) == _MOST_CALLS:
            return None if answer.calls else answer.text.replace("**", "") or None
        made.append(call)
        result = await call_tool(visit, REVIEWER_TOOLS, call)
        if turn.sent_back:
            break
        turn.looked_up.append(result.digest)
        messages += exchange(call, result, len(made))
    return None


def _report(draft: Reply, diagnosis: Diagnosis, visit: Visit) -> str:
    # Who made a change is for the room to know, not for a model.
    lines = tuple(line for line in draft.lines if line.label != visit.words("label.changed"))
    return f"Report (verdict: {diagnosis.verdict}):\n{digest(replace(draft, lines=lines))}"


def _allowed(visit: Visit, prose: str, report: str, given: list[str], diagnosis: Diagnosis | None) -> bool:
    turn = visit.turn
    sources = "\n".join([turn.text, *(text for _, text in visit.thread.history), *given, *turn.looked_up])
    edges = visit.desk.sites.inventory.edges.values()
    devices = {name.lower(): edge.site for edge in edges for name in (edge.site_name, edge.name) if name}
    labels = tuple(visit.words(f"label.{label}") for label in _ADVICE)
    advice = "\n".join(line for line in report.splitlines() if line.startswith(labels))
    reason = objection(prose, report, advice, sources, diagnosis, devices)
    visit.note("prose", guard=reason or "", proposed={"text": prose[:500]})
    return reason is None


def _with_remarks(visit: Visit, reply: Reply) -> Reply:
    turn, words = visit.turn, visit.words
    remarks = [words("ping")] if turn.reading.ping else []
    lost = turn.unseen_thread and not visit.thread.history and (turn.question or not turn.tracer_done)
    if lost and turn.reading.intent not in ("greeting", "thanks", "help", "question"):
        remarks.append(words("unseen_thread"))
    footer = " · ".join(filter(None, [reply.footer, words("by_rules") if turn.by_rules else ""]))
    return replace(
        reply, lines=(*reply.lines, *(Line(words("label.note"), remark) for remark in remarks)), footer=footer
    )
