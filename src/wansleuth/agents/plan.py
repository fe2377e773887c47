"""What the rules would do with a message: the fallback for every choice that a model is offered."""

import re

from wansleuth.agents.state import Thread, Turn
from wansleuth.diagnosis.finding import Diagnosis

_TRACER_TOOLS = {
    "trace": "run_trace",
    "recheck": "run_trace",
    "watch": "run_trace",
    "list_sites": "list_sites",
    "locate": "locate_address",
    "list_traces": "list_traces",
    "read_trace": "read_trace",
    "show_flow": "open_flow",
    "more_detail": "open_flow",
    "tunnels": "check_tunnels",
    "routes": "check_routes",
}
_REVIEWER_TOOLS = {"changes": "list_changes", "question": "search_runbooks"}
DECISION = "approval"
_NOD = re.compile(r"(?i)\W*(ok|okay|k|vale|fine|right|alright|sure|bien|👍)\W*")
_SHOW_THE_POLICY = re.compile(
    r"(?i)\W*(please |can (you|i) )?(show|see|read|list|what('?s| is| does)|mu[eé]stra\w*"
    r"|ens[eé][ñn]ame|ver|qu[eé] dice)"
    r"( (me|in|the|that|this|whole|la|esa|esta))* (acl|access.list|policy|rule|seq\w*|pol[ií]tica|regla|secuencia)"
    r"( \d+)?( (say|match|look like|please))?\W*"
)
_ASKS_THE_RUNBOOKS = re.compile(
    r"(?i)\bmean|signific|explain|explica|runbook|tell me about|h[aá]blame de"
    r"|(caus\w+|fix|provoca\w*|arregl\w+|solucion\w+) (an? |una? |(?-i:[A-Z][a-z]+[A-Z\d]))"
    r"|(what('?s| is| are)|qu[eé] (es|son)) (?!(the |el |la )?(fix|caus|solu|next|prob|latenc|loss|p[eé]rdida|path))"
)
_REFERS_BACK = re.compile(
    r"(?i)\b(it|this|that|they|here|us|our|fix\w*|caus\w*|affect\w*|else|next|now|sure|fault|problem|should (i|we)"
    r"|the (acl|policy|server|network|firewall|carrier|path|latency|loss|block|traffic)"
    r"|lo|esto|eso|arregl\w*|soluci\w*|afect\w*|ahora|segur[oa]|culpa|problema|hago|hacemos"
    r"|(el|la) (acl|pol[ií]tica|servidor|red|firewall|operador|latencia|p[eé]rdida|bloqueo|tr[aá]fico))\b"
)


def tracer_task(turn: Turn, thread: Thread) -> str | None:
    if turn.reading.intent in ("yes", "no", "stop") and (thread.approval or turn.token):
        # After other talk, a mere "ok" is more likely a nod to that.
        just_asked = thread.approval and thread.approval.question == thread.history[-1][1]
        return DECISION if turn.token or just_asked or not _NOD.fullmatch(turn.text) else None
    return _TRACER_TOOLS.get(turn.reading.intent)


def reviewer_task(turn: Turn, thread: Thread) -> str | None:
    if thread.case and turn.reading.intent in ("question", "unknown") and _SHOW_THE_POLICY.fullmatch(turn.text):
        return "read_policy"
    return _REVIEWER_TOOLS.get(turn.reading.intent)


def is_about(case: Diagnosis, question: str) -> bool:
    """Whether a question is about the thread's trace, and not one for the runbooks."""
    names = (name for cause in case.causes for name in (cause.device, cause.policy) if name)
    refers = _REFERS_BACK.search(question) or any(name.lower() in question.lower() for name in names)
    return bool(refers) and not _ASKS_THE_RUNBOOKS.search(question)


def open_to_models(turn: Turn) -> bool:
    """The reader may have missed a request here, so a model may start a trace if the user named the place."""
    return turn.reading.intent in ("unknown", "question", "news", "changes", *_TRACER_TOOLS)
