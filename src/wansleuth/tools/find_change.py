from wansleuth.facts.config_changes import ChangeSearch
from wansleuth.investigation.change_finder import ChangeFinder
from wansleuth.investigation.predictor import Predictor
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.open_fault import fault_in_question
from wansleuth.toolkit.tool import tool


@tool("Tracer", "Reviewer")
async def find_change(context: ToolContext) -> ChangeSearch:
    """Which config change began the open fault: its lines, time and author. Only after a call that found the fault."""
    if fault := fault_in_question(context.memory):
        return await ChangeFinder(context.investigator, context.services.shared(Predictor)).search(fault)
    return ChangeSearch("no_fault")
