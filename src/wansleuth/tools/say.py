from wansleuth.facts.remark import Remark
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import Found, tool


@tool("Reviewer", offered=False)
async def say(context: ToolContext, phrase: str) -> Found:
    """A set phrase. A model has words of its own."""
    memory = context.memory
    if phrase == "nothing_pending" and memory.approval:
        return Remark("approval.say_so", memory.approval.question)
    if phrase == "nothing_pending" and memory.question:
        return memory.question
    return Remark(phrase, background=memory.background if phrase in ("unsure", "cannot") else ())
