from wansleuth.facts.fact import Fact
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool


@tool("Tracer", offered=False)
async def ask_user(
    context: ToolContext, problem: str, subject: str = "", choices: tuple[tuple[str, str], ...] = ()
) -> Fact:
    """Ask about a value that the rules cannot put into a call."""
    raise context.unclear(problem, subject, choices)
