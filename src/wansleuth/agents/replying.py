"""The Reviewer's own two tools: `reply`, whose text is checked before anyone sees it, and `send_back`."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from wansleuth.agents.briefing import EARLIER_TRACE
from wansleuth.agents.check import made_up
from wansleuth.agents.claims import TRAFFIC, Claim, Evidence, read_back
from wansleuth.agents.context import TurnContext
from wansleuth.agents.figures import misplaced
from wansleuth.agents.known_values import KnownValues
from wansleuth.facts.fact import Record
from wansleuth.facts.obstacles import Question
from wansleuth.facts.trace import EarlierTrace, TraceResult
from wansleuth.report.facts.wording import digest
from wansleuth.report.reply import MARKS
from wansleuth.toolkit.arguments import Arguments, function_schema

_LONGEST_TEXT = 3500
_MOST_NAMED = 6
_MOST_UNANSWERED = 5
_NOTHING = ("", "-", "none", "nothing", "null", "n/a")
# The colored marks are the verdict's alone.
_DECORATION = re.compile(
    rf"\*\*|`|^#+ |[✅{''.join(MARKS.values())}] ?|\s*[\[(]f[0-9]+(?:, ?f[0-9]+)*[\])]", re.MULTILINE
)
_FINE, _TROUBLE = ("healthy", "allowed"), ("fault", "degraded", "blocked")

Texts = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


class _Reply(Arguments):
    text: Annotated[str, Field(min_length=1, max_length=_LONGEST_TEXT)]
    cites: Annotated[Texts | None, Field(description="Ids of the facts to show, such as f1")] = None
    verdict: Annotated[str | None, Field(description="The trace's")] = None
    device: Annotated[str | None, Field(description="The router at fault")] = None
    unanswered: Annotated[Texts | None, Field(description="What was asked and not answered")] = None


class _SendBack(Arguments):
    message: str = ""


class Objection(Exception):
    def __init__(self, guard: str, reason: str) -> None:
        super().__init__(reason)
        self.guard = guard


REPLY = function_schema("reply", "Answer the user.", _Reply)
SEND_BACK = function_schema("send_back", "Have the Tracer look at the network, or at something else.", _SendBack)


async def take_reply(context: TurnContext, arguments: dict[str, Any]) -> str | None:
    """Keeps the text if it passes the check. If not, returns the reason, for the model."""
    turn, proposed = context.turn, {"text": str(arguments.get("text"))[:500]}
    try:
        reply = _parsed(arguments)
        left = [part for part in reply.unanswered or () if part.strip(" .").lower() not in _NOTHING][:_MOST_UNANSWERED]
        _check_the_values(context, "\n".join([reply.text, *left]))
        claims = await _checked_claims(context, reply)
    except Objection as objection:
        context.note("prose", guard=objection.guard, proposed=proposed)
        # Writing it again would not bring a read-back.
        turn.rejections += 2 if objection.guard == "no read-back" else 1
        return f"Not sent. {objection} Correct that, and call `reply` again."
    context.note("prose", proposed=proposed)
    turn.answer = _DECORATION.sub("", reply.text).strip()
    ids = [*(record.id for record in turn.records), EARLIER_TRACE]
    cites = [id for cited in reply.cites or () for id in re.findall(r"f[0-9]+", cited.lower()) if id in ids]
    turn.cites = cites or None
    for part in left:
        turn.leave_unanswered(part)
    _recall_the_verdict(context, reply, claims)
    return None


def take_send_back(context: TurnContext, arguments: dict[str, Any]) -> str | None:
    turn = context.turn
    if turn.route.count("Tracer") > 1:
        return "The Tracer cannot run again for this message. Call `reply`."
    turn.sent_back, turn.answer = True, ""
    turn.notes.append(f"Reviewer: {str(arguments.get('message', ''))[:300]}")
    context.note("send_back")
    return None


def _parsed(arguments: dict[str, Any]) -> _Reply:
    try:
        return _Reply(**arguments)
    except ValidationError as error:
        raise Objection("not a reply", f"{error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}.") from None


def _check_the_values(context: TurnContext, text: str) -> None:
    turn, words = context.turn, context.words
    asked = [digest(question, words) for question in turn.facts(Question)]
    known = KnownValues.of(context, *asked, words.time(turn.at))
    of_a_network = bool(context.thread.case) or any(
        not one.fact.SUPPORTING for one in (*turn.records, *context.thread.records)
    )
    if invented := made_up(text, known, context.services.fabric.sites, of_a_network=of_a_network):
        listed = ", ".join(one[:60] for one in invented[:_MOST_NAMED])
        raise Objection("not in the facts", f"These stand in no fact, message or runbook: {listed}.")
    if wrong := next(misplaced(context, text), None):
        raise Objection("misplaced figure", f'The facts have this figure for another site or measure: "{wrong[:100]}".')


async def _checked_claims(context: TurnContext, reply: _Reply) -> list[Claim]:
    """What the reply declares is checked first, since that costs no call."""
    evidence, verdict = Evidence.of(context), (reply.verdict or "").lower()
    traced = [fact.diagnosis.verdict for fact in context.turn.facts(TraceResult)]
    if verdict and traced and not any(verdict == one or {verdict, one} <= set(_TROUBLE) for one in traced):
        raise Objection("wrong verdict", f"The verdict is {' or '.join(traced)}.")
    if verdict in (*_FINE, *_TROUBLE):
        _hold(evidence, Claim(subject=TRAFFIC, state="fine" if verdict in _FINE else "trouble"), "wrong verdict")
    if reply.device and not _is_a_causes_router(context, reply.device):
        _hold(evidence, Claim(subject=reply.device, state="cause"), "wrong router")
    read = await read_back(context, reply.text)
    if read is None:
        raise Objection("no read-back", "It could not be checked.")
    if read.removes_control:
        raise Objection("removes a control", "It advises removing a security control. Advise the narrowest change.")
    if read.acts and not evidence.shows_an_order:
        raise Objection("nothing was set", "No call has muted or scheduled anything, or set a notification.")
    for claim in read.claims:
        _hold(evidence, claim, "false claim")
    return read.claims


def _is_a_causes_router(context: TurnContext, device: str) -> bool:
    """Where the server is at fault, the diagnosis still names the last router, and a reply may declare it."""
    memory = context.memory()
    causes = (cause for one in (memory.subject, memory.latest) if one for cause in one.causes)
    return any(cause.device.lower() == device.lower() for cause in causes)


def _hold(evidence: Evidence, claim: Claim, guard: str) -> None:
    if reason := evidence.objection(claim):
        raise Objection(guard, reason)


def _recall_the_verdict(context: TurnContext, reply: _Reply, claims: list[Claim]) -> None:
    """Code's verdict line stands before a text about an earlier trace."""
    turn, diagnosis = context.turn, context.memory().subject
    if diagnosis is None or not all(record.fact.SUPPORTING for record in turn.records):
        return
    names = [name.lower() for cause in diagnosis.causes for name in (cause.device, cause.policy) if name]
    names_it = any(name in f"{reply.text} {reply.device}".lower() for name in names)
    speaks_of_it = reply.verdict == diagnosis.verdict or ((reply.verdict or claims) and not context.thread.looked_up)
    if names_it or speaks_of_it or EARLIER_TRACE in (turn.cites or ()):
        turn.records.insert(0, Record.of(EarlierTrace(diagnosis, "shorter"), EARLIER_TRACE, "recall", turn.at))
