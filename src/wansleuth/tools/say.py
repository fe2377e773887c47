from wansleuth.facts.remark import Remark
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool


@tool("Reviewer", offered=False)
async def say(context: ToolContext, phrase: str, subject: str = "") -> Remark:
    """A set phrase, for the rules. A model has words of its own."""
    return Remark(phrase, subject, background=context.memory.background if phrase == "puzzled" else ())
