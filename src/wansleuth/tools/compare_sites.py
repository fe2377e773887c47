from wansleuth.facts.status import Comparison
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.tools.context import ToolContext
from wansleuth.tools.scope import site_in_question, site_or_fabric
from wansleuth.tools.tool import tool


@tool("Tracer")
async def compare_sites(context: ToolContext, site: str | None = None, other: str | None = None) -> Comparison:
    """A site's status beside another's, or beside all others."""
    surveyor = context.services.shared(Surveyor)
    first, second = await site_in_question(context, site), await site_or_fabric(context, other)
    return await (
        surveyor.compare(first, second) if second and second != first else surveyor.compare_with_the_rest(first)
    )
