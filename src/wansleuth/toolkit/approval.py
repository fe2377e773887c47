"""Asks for a person's yes."""

import hashlib
import re

from wansleuth.facts.approval import ApprovalNeeded, HeldCall
from wansleuth.facts.trace import Order
from wansleuth.names.spelling import fold
from wansleuth.toolkit.context import ToolContext

_FORBIDS_A_TRACE = re.compile(
    r"\b(?:don'?t|do not|not|no|never|without|sin|ninguna)\b(?: \w+){0,3}"
    r" (?:trac(?:e|es|ing)|tra[zc]a?\w*|anything live)\b"
)


def forbids_a_trace(text: str) -> bool:
    """Whether it may say so. No trace then starts without a person's yes, whoever reads the message."""
    return bool(_FORBIDS_A_TRACE.search(fold(text).replace("’", "'")))


def approval_needed(context: ToolContext, order: Order | HeldCall) -> ApprovalNeeded:
    """The token ties a card's buttons to this request, and is the same when the turn is resumed."""
    token = hashlib.sha256(f"approval {context.asking.key}".encode()).hexdigest()[:16]
    seconds = context.services.approval_seconds
    return ApprovalNeeded(order, token, context.now + seconds, max(1, round(seconds / 60)))
