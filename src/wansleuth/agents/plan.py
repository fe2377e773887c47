"""What the rules would do with a message: the fallback for every choice that a model is offered."""

import re

from wansleuth.agents.state import Thread, Turn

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


def tracer_task(turn: Turn, thread: Thread) -> str | None:
    if turn.reading.intent in ("yes", "no", "stop") and (thread.approval or turn.token):
        # After other talk, a mere "ok" is more likely a nod to that.
        just_asked = thread.approval and thread.approval.question == thread.history[-1][1]
        return DECISION if turn.token or just_asked or not _NOD.fullmatch(turn.text) else None
    return _TRACER_TOOLS.get(turn.reading.intent)


def reviewer_task(turn: Turn) -> str | None:
    return _REVIEWER_TOOLS.get(turn.reading.intent)


def open_to_models(turn: Turn) -> bool:
    """The reader may have missed a request here, so a model may start a trace if the user named the place."""
    return turn.reading.intent in ("unknown", "question", "news", "changes", *_TRACER_TOOLS)
