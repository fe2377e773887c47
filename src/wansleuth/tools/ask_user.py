from wansleuth.facts.fact import Fact
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool


@tool("Tracer", offered=False)
async def ask_user(context: ToolContext, problem: str, subject: str = "") -> Fact:
    """Ask for a value that a command lacks."""
    await context.inventory()
    raise context.unclear(problem, subject)
