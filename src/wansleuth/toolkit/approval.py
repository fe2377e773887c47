"""Asks for a person's yes."""

import hashlib

from wansleuth.facts.approval import ApprovalNeeded, HeldCall
from wansleuth.facts.trace import Order
from wansleuth.toolkit.context import ToolContext


def approval_needed(context: ToolContext, order: Order | HeldCall) -> ApprovalNeeded:
    """The token ties a card's buttons to this request, and is the same when the turn is resumed."""
    token = hashlib.sha256(f"approval {context.asking.key}".encode()).hexdigest()[:16]
    seconds = context.services.approval_seconds
    return ApprovalNeeded(order, token, context.now + seconds, max(1, round(seconds / 60)))
