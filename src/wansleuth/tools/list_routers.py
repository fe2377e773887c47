from wansleuth.facts.routers import RouterList
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.status.router_rows import ReleaseFilter, Sort
from wansleuth.toolkit.arguments import Site, Unlisted
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_or_fabric
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def list_routers(
    context: ToolContext,
    site: Site | None = None,
    release: str | None = None,
    sort: Sort | None = None,
    operator: Unlisted[str] = "",
) -> RouterList:
    """Routers' models, serials, releases, certificates, reboots, config sync. release: 17.12, !17.12 or <17.12."""
    wanted = ReleaseFilter.of(operator + release) if release else None
    if release and wanted is None:
        raise context.unclear("release", release)
    return await context.services.shared(Surveyor).routers(await site_or_fabric(context, site), wanted, sort)
