from wansleuth.facts.config_changes import ChangeSearch, Undo
from wansleuth.facts.fix import Fix, NoCommands
from wansleuth.facts.status_incidents import Survey, troubles
from wansleuth.investigation.change_finder import ChangeFinder
from wansleuth.investigation.predictor import Predictor
from wansleuth.toolkit.arguments import Site
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.open_fault import fault_in_question, open_fault
from wansleuth.toolkit.tool import tool


@tool("Reviewer")
async def propose_fix(
    context: ToolContext, site: Site | None = None
) -> list[Fix | NoCommands | Undo] | Fix | NoCommands:
    """The exact, checked config change for the open fault or that site's, with rollback. Applies nothing."""
    memory = context.memory.about(await context.site(site)) if site else context.memory
    fault = open_fault(memory) if memory is not context.memory else fault_in_question(memory)
    if fault:
        predictor, search = context.services.shared(Predictor), memory.last(ChangeSearch)
        fix = await predictor.fix(fault)
        undo = search and await ChangeFinder(context.investigator, predictor).undo(fault, search)
        if not undo:
            return fix
        return [fix, undo] if isinstance(fix, Fix) else [undo]
    latest = next((fact for fact in context.memory.facts if isinstance(fact, Survey)), None)
    device = next((one.device for one in troubles(latest) if one.until is None), None) if latest else None
    return NoCommands("not_a_policy", device) if device else NoCommands("no_fault")
