from wansleuth.facts.status import Comparison
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.toolkit.arguments import (
    Site,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_in_question, site_or_fabric
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def compare_sites(context: ToolContext, site: Site | None = None, other: Site | None = None) -> Comparison:
    """A site's status beside another's, or beside all others. Not about particular traffic."""
    surveyor = context.services.shared(Surveyor)
    first, second = await site_in_question(context, site), await site_or_fabric(context, other)
    return await (
        surveyor.compare(first, second) if second and second != first else surveyor.compare_with_the_rest(first)
    )
