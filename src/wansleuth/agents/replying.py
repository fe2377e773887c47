"""The Reviewer's own two tools: `reply`, whose text is checked before anyone sees it, and `send_back`."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from wansleuth.agents.check import ungrounded
from wansleuth.agents.context import TurnContext
from wansleuth.agents.grounds import Grounds, grounds_of
from wansleuth.agents.reading import FOLLOW_UPS
from wansleuth.diagnosis.finding import Diagnosis, Finding
from wansleuth.facts.fact import Record
from wansleuth.facts.obstacles import Question
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.trace import EarlierTrace
from wansleuth.names.spelling import fold
from wansleuth.report.facts.wording import digest, worded
from wansleuth.report.reply import MARKS
from wansleuth.toolkit.arguments import Arguments, function_schema

_LONGEST_TEXT = 3500
_MOST_NAMED = 6
_MOST_UNANSWERED = 5
_NOTHING = ("", "-", "none", "nothing", "null", "n/a")
# The colored marks are the verdict's alone.
_DECORATION = re.compile(rf"\*\*|`|^#+ |[✅{''.join(MARKS.values())}] ?", re.MULTILINE)


class _Reply(Arguments):
    text: Annotated[str, Field(min_length=1, max_length=_LONGEST_TEXT)]
    verdict: Annotated[str | None, Field(description="The trace's")] = None
    device: Annotated[str | None, Field(description="The router at fault")] = None
    unanswered: Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)] = []  # noqa: RUF012


class _SendBack(Arguments):
    message: str = ""


REPLY = function_schema("reply", "Answer the user.", _Reply)
SEND_BACK = function_schema("send_back", "Have the Tracer look again, or at something else.", _SendBack)


def take_reply(context: TurnContext, arguments: dict[str, Any], *, declared: bool = True) -> str | None:
    """Keeps the text if it passes the check. If not, returns the reason, for the model."""
    turn = context.turn
    try:
        reply = _Reply(**arguments)
    except ValidationError as error:
        guard, reason = "not a reply", f"{error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}."
    else:
        guard, reason = _objection(context, reply) or ("", "")
    context.note("prose", guard=guard, proposed={"text": str(arguments.get("text"))[:500]})
    if guard:
        turn.rejections += 1
        return f"Not sent. {reason} Correct that, and call `reply` again."
    turn.answer, turn.declared = _DECORATION.sub("", reply.text).strip(), declared
    left = (part for part in reply.unanswered[:_MOST_UNANSWERED] if part.strip(" .").lower() not in _NOTHING)
    turn.unanswered += [part[:200] for part in left if part not in turn.unanswered]
    _recall_the_verdict(context, reply)
    return None


def take_send_back(context: TurnContext, arguments: dict[str, Any]) -> str | None:
    turn = context.turn
    if turn.route.count("Tracer") > 1:
        return "The Tracer cannot run again for this message. Call `reply`."
    turn.sent_back, turn.answer = True, ""
    turn.notes.append(f"Reviewer: {str(arguments.get('message', ''))[:300]}")
    context.note("send_back")
    return None


def _objection(context: TurnContext, reply: _Reply) -> tuple[str, str] | None:
    """The guard's name, and the reason."""
    turn, fabric = context.turn, context.team.services.fabric
    asked = [digest(question, context.words) for question in turn.facts(Question)]
    given = [
        grounds_of(context).text,
        *asked,
        context.words.time(turn.at, "%Y-%m-%d %H:%M %Z %B"),
        str(context.words.zone),
    ]
    grounds = Grounds("\n".join(given))
    if invented := ungrounded(
        "\n".join([reply.text, *reply.unanswered]), grounds, fabric.sites, general=turn.reading.defines
    ):
        listed = ", ".join(one[:60] for one in invented[:_MOST_NAMED])
        return "not in the facts", f"These stand in no fact, message or runbook: {listed}."
    return _wrong_declaration(context, reply)


def _wrong_declaration(context: TurnContext, reply: _Reply) -> tuple[str, str] | None:
    own, earlier = _own_diagnosis(context), _earlier_diagnosis(context)
    tones = [] if own else _tones(context)
    # Beside a look-up, a fault of the thread still stands, but an earlier all-clear says nothing.
    diagnosis = own or (earlier if earlier and (earlier.causes or not tones) else None)
    outcomes = [fact.outcome for record in _look_ups(context) if isinstance(fact := record.fact, Prediction)]
    verdicts = [*([diagnosis.verdict] if diagnosis else []), *tones, *outcomes]
    if reply.verdict and reply.verdict.lower() not in verdicts:
        return (
            "wrong verdict",
            f"The verdict is {' or '.join(dict.fromkeys(verdicts))}."
            if verdicts
            else "There is no verdict: leave it out.",
        )
    return _wrong_router(context, reply, diagnosis.causes if diagnosis else [], traced=bool(own and own.asked))


def _wrong_router(
    context: TurnContext, reply: _Reply, causes: list[Finding], *, traced: bool
) -> tuple[str, str] | None:
    fabric, at_fault = context.team.services.fabric, [cause.device for cause in causes]
    faulty_sites = {fabric.inventory.site_of(cause.system_ip) for cause in causes}
    looked_up = "" if traced else " ".join(digest(record.fact, context.words) for record in _look_ups(context))

    def is_their_site(name: str) -> bool:
        return name.isalpha() and not faulty_sites.isdisjoint(fabric.sites.match(name) if len(name) > 3 else ())

    known = (*map(fold, at_fault), *Grounds(looked_up).tokens)
    if reply.device and fold(reply.device) not in known and not is_their_site(reply.device):
        return "wrong router", f"The router at fault is {at_fault[0]}." if at_fault else "No router is at fault."
    names = re.findall(r"[\w.-]*\w", reply.text)
    routers = [name for name in names if not name.isalpha() and fabric.sites.named(name)]
    named = any(one.lower() in reply.text.lower() for one in at_fault) or any(
        map(is_their_site, filter(str.istitle, names))
    )
    if at_fault and routers and not (named or looked_up):
        return "wrong router", f"The text names {routers[0]}, but the router at fault is {at_fault[0]}."
    return None


def _own_diagnosis(context: TurnContext) -> Diagnosis | None:
    held = (getattr(record.fact, "diagnosis", None) for record in reversed(context.turn.records))
    return next(filter(None, held), None)


def _earlier_diagnosis(context: TurnContext) -> Diagnosis | None:
    memory = context.memory()
    return memory.latest if context.turn.reading.intent in ("why", "shorter") else memory.subject


def _look_ups(context: TurnContext) -> list[Record]:
    """This turn's, or with none the last turn's."""
    records = context.turn.records or (context.thread.records[:1] if context.thread.lookup else [])
    return [record for record in records if record.shown and not getattr(record.fact, "diagnosis", None)]


def _tones(context: TurnContext) -> list[str]:
    """A look-up has no verdict of its own, so its mark stands for one. Trouble may be called by either name."""
    tones = {worded(record.fact, context.words).tone for record in _look_ups(context)}
    if tones & {"fault", "degraded"}:
        return ["fault", "degraded"]
    if tones == {"healthy"} and context.turn.unanswered:
        return ["inconclusive"]
    return sorted((str(tone) for tone in tones if tone), reverse=True)[:1]


def _recall_the_verdict(context: TurnContext, reply: _Reply) -> None:
    """Code's verdict line stands before a text about an earlier trace."""
    turn, diagnosis = context.turn, _earlier_diagnosis(context)
    if diagnosis is None or not all(record.fact.SUPPORTING for record in turn.records):
        return
    names = [name.lower() for cause in diagnosis.causes for name in (cause.device, cause.policy) if name]
    said = f"{reply.text} {reply.device}".lower()
    reading = turn.reading
    follows_up = reading.intent in ("unknown", "question") and not (reading.defines or reply.unanswered)
    about_it = ((reply.verdict or follows_up) and not _tones(context)) or any(name in said for name in names)
    # For a follow-up that they know, the rules recall more than the verdict.
    if about_it and (context.thread.lookup or turn.reading.intent not in FOLLOW_UPS):
        turn.records.insert(0, Record.of(EarlierTrace(diagnosis, "shorter"), "f0", "recall", turn.at))
