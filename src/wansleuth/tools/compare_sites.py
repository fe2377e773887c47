from wansleuth.facts.reach import Reach
from wansleuth.facts.status import Comparison
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.toolkit.arguments import (
    Site,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_in_question, site_or_fabric
from wansleuth.toolkit.sweeps import reach_of_the_open_fault
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def compare_sites(
    context: ToolContext, site: Site | None = None, other: Site | None = None
) -> Comparison | Reach:
    """A site's status beside another's, or beside all others. Not about particular traffic."""
    surveyor = context.services.shared(Surveyor)
    first, second = await site_in_question(context, site), await site_or_fabric(context, other)
    if second and second != first:
        return await surveyor.compare(first, second)
    return await reach_of_the_open_fault(context, first) or await surveyor.compare_with_the_rest(first)
