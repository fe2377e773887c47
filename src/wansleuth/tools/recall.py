from typing import Literal

from wansleuth.facts.remark import Remark
from wansleuth.facts.steps import Steps
from wansleuth.facts.trace import EarlierTrace, View
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import Found, tool


@tool("Reviewer", offered=False)
async def recall(context: ToolContext, view: View | Literal["steps"]) -> Found:
    """Say again what the conversation has found. A model is told that anyway."""
    memory = context.memory
    if view == "why" and memory.approval:
        return Remark("approval.why", memory.approval.question)
    if view == "steps" and memory.steps:
        return Steps(memory.steps)
    diagnosis = memory.subject if view in ("news", "advice", "verdict") else memory.latest
    if memory.watching and (view == "news" or diagnosis is None):
        return Remark("watch.running", background=memory.background)
    if memory.facts and (diagnosis is None or (memory.looked_up_last and view in ("why", "shorter", "steps"))):
        # Our question still stands, so the look-up has not settled the matter.
        return [memory.facts[0], memory.question] if memory.question else memory.facts[0]
    if diagnosis is None:
        return Remark("news.of_the_thread" if memory.background else "no_case", background=memory.background)
    return EarlierTrace(diagnosis, "why" if view == "steps" else view, memory.background)
