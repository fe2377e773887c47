from wansleuth.facts.remark import Remark
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import Found, tool
from wansleuth.toolkit.tracing import carry_out


@tool("Tracer", offered=False)
async def answer_approval(context: ToolContext, approved: bool, token: str = "") -> Found:
    """A person's yes runs the order that was shown, and nothing else. No model can give it."""
    waiting = context.memory.approval
    if waiting is None or token not in ("", waiting.token):
        return Remark("approval.expired")
    if not approved:
        return Remark("approval.refused")
    return Remark("approval.expired") if context.now > waiting.expires else await carry_out(context, waiting.order)
