from dataclasses import replace

from wansleuth.facts.remark import Remark
from wansleuth.toolkit import schedules
from wansleuth.toolkit.arguments import Site
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool


@tool("Tracer", changes_state=True)
async def unmute(context: ToolContext, site: Site) -> Remark:
    """End a site's mute now."""
    if not schedules.has_service(context):
        return schedules.NEEDS_SERVICE
    id, store = await context.site(site), schedules.store_of(context)
    name = await schedules.site_name(context, id) or id
    mute = await store.get(f"mute {id}")
    if mute is None:
        return Remark("mute.none", name)
    if mute.due_at > context.now:
        await store.put(replace(mute, due_at=context.now, ended_by=context.asking.name))
    return Remark("mute.lifted", name)
