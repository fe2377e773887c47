"""What a conversation keeps of its turns and its diagnoses."""

from dataclasses import replace

from wansleuth.agents.requests import CONTEXT_SECONDS, request_of, scope_request
from wansleuth.agents.state import Thread, Turn
from wansleuth.diagnosis.compare import in_light_of
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.network.trace import Scope
from wansleuth.reader.reading import REQUESTS

_MESSAGES_KEPT = 8
_LONGEST_KEPT = 300
_FAULTS_KEPT = 4
# After one of these, "how did you get that?" is still about the answer before it.
_FOLLOW_UPS = ("show_flow", "more_detail", "shorter", "why", "news", "write_up", "explain", "thanks")
_LOOKUPS = ("tunnels", "routes", "locate")


def file_away(turn: Turn, thread: Thread, now: float) -> None:
    """Closes the last turn's account. A turn that was stopped or failed has left no mark of its own."""
    reply, intent = turn.reply or turn.draft, turn.reading.intent
    thread.history += [("user", turn.text[:_LONGEST_KEPT])]
    thread.history += [("assistant", reply.headline[:_LONGEST_KEPT])] if reply else []
    del thread.history[:-_MESSAGES_KEPT]
    thread.lookup = intent if intent in _LOOKUPS else None
    if turn.diagnosed or not (thread.steps and intent in _FOLLOW_UPS):
        thread.steps = turn.steps
    if reply is None and intent in REQUESTS:
        thread.request, thread.requested_at = request_of(turn, thread), turn.at
    declined = intent in ("no", "stop") and not turn.token
    if declined and thread.pending:
        thread.request = scope_request(thread.case.scope) if thread.case and thread.case.scope else None
    if reply is None or declined:
        thread.pending = thread.approval = None
    if now - turn.at > CONTEXT_SECONDS:
        thread.pending = thread.lookup = None


def remember(thread: Thread, diagnosis: Diagnosis, earlier: Diagnosis | None = None) -> None:
    diagnosis = replace(diagnosis, tried=())
    thread.case, thread.earlier = diagnosis, earlier
    if diagnosis.scope:
        thread.request, thread.requested_at = scope_request(diagnosis.scope), diagnosis.read_at or 0
    if diagnosis.causes:
        others = (fault for fault in thread.faults if fault.scope != diagnosis.scope)
        thread.faults = [diagnosis, *others][:_FAULTS_KEPT]


def hear(thread: Thread, news: Diagnosis) -> None:
    """What a watch or an alarm found. A clean round is not posted, so it must not change the subject."""
    case = thread.case
    if case and (news.read_at or 0) <= (case.read_at or 0):
        return
    if case and case.scope == news.scope:
        remember(thread, in_light_of(case, news), case if case.causes else thread.earlier)
    elif case is None or news.causes:
        remember(thread, news)


def baseline(turn: Turn, thread: Thread, scope: Scope) -> Diagnosis | None:
    """What a new trace is compared with: the last one of the same traffic that came to a conclusion."""
    known = filter(None, (thread.case, thread.earlier, *thread.faults))
    found = next((one for one in known if one.scope == scope and one.verdict != "inconclusive"), None)
    meant = found and (turn.reading.intent == "recheck" or turn.at - (found.read_at or 0) < CONTEXT_SECONDS)
    return found if meant else None


def prelude(thread: Thread, case: Diagnosis) -> Diagnosis | None:
    """What a write-up puts before the case. However often a fix was checked, that is the fault."""
    faults = (fault for fault in thread.faults if fault.scope == case.scope and thread.earlier and not case.causes)
    return next(faults, thread.earlier)
