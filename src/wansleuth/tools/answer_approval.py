import asyncio
from dataclasses import replace

from wansleuth.facts.approval import HeldCall
from wansleuth.facts.remark import Remark
from wansleuth.facts.trace import Order
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.failures import findings_of
from wansleuth.toolkit.tool import Found, tool, tool_named
from wansleuth.toolkit.tracing import carry_out


@tool("Tracer", offered=False, changes_state=True)
async def answer_approval(context: ToolContext, approved: bool, token: str = "", only_ok: bool = False) -> Found:
    """A person's yes runs what was shown, and nothing else. No model can give it."""
    waiting = context.memory.approval
    if waiting is None or token not in ("", waiting.token):
        return Remark("approval.expired")
    if not approved:
        return Remark("approval.refused")
    if context.now > waiting.expires:
        return Remark("approval.expired")
    if only_ok and not context.memory.just_asked_for_approval:
        # After other talk, a mere "ok" may be meant for that.
        return Remark("approval.say_so", waiting.question)
    found = await asyncio.gather(*(findings_of(_run(context, one)) for one in (waiting.order, *waiting.further)))
    return [fact for facts in found for fact in facts]


async def _run(context: ToolContext, order: Order | HeldCall) -> Found:
    if isinstance(order, Order):
        return await carry_out(context, order)
    allowed, held = replace(context, asking=replace(context.asking, approved=True)), tool_named(order.tool)
    return await held(allowed, **dict(held.arguments(**order.arguments)))
