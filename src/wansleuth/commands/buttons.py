"""The buttons of a card, each of which is a command."""

from typing import Literal

from wansleuth.conversation.state import Call

Press = Literal["more_detail", "recheck", "fix", "write_up", "yes", "no", "stop"]


def pressed(button: Press, token: str) -> Call:
    """An approval's token is its own, and any other card's is the id of its trace."""
    calls = {
        "more_detail": Call("open_flow", {"trace_id": token}),
        "recheck": Call("run_trace", {"follow_up": "again"}),
        "fix": Call("propose_fix"),
        "write_up": Call("write_up"),
        "yes": Call("answer_approval", {"approved": True, "token": token}),
        "no": Call("answer_approval", {"approved": False, "token": token}),
        "stop": Call("stop"),
    }
    return calls[button]
