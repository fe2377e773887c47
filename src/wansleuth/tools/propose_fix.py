from wansleuth.facts.fix import Fix, NoCommands
from wansleuth.facts.status_incidents import Survey, troubles
from wansleuth.investigation.predictor import Predictor
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.open_fault import open_fault
from wansleuth.toolkit.tool import tool


@tool("Reviewer")
async def propose_fix(context: ToolContext) -> Fix | NoCommands:
    """The exact, checked config change for the open fault, with rollback. Applies nothing."""
    if fault := open_fault(context.memory):
        return await context.services.shared(Predictor).fix(fault)
    latest = next((fact for fact in context.memory.facts if isinstance(fact, Survey)), None)
    device = next((one.device for one in troubles(latest) if one.until is None), None) if latest else None
    return NoCommands("not_a_policy", device) if device else NoCommands("no_fault")
