from wansleuth.facts.fix import Fix, NoCommands
from wansleuth.investigation.predictor import Predictor
from wansleuth.tools.context import ToolContext
from wansleuth.tools.open_fault import open_fault
from wansleuth.tools.tool import tool


@tool("Reviewer")
async def propose_fix(context: ToolContext) -> Fix | NoCommands:
    """The exact, checked config change for the open fault, with rollback. Applies nothing."""
    fault = open_fault(context.memory)
    return await context.services.shared(Predictor).fix(fault) if fault else NoCommands("no_fault")
