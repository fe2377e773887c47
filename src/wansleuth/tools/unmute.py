from dataclasses import replace

from wansleuth.facts.remark import Remark
from wansleuth.toolkit import schedules
from wansleuth.toolkit.arguments import Site, Unlisted
from wansleuth.toolkit.context import NeedsApproval, ToolContext
from wansleuth.toolkit.tool import tool


@tool("Tracer", changes_state=True)
async def unmute(context: ToolContext, site: Site | None = None, every: Unlisted[bool] = False) -> Remark:
    """End a site's mute now."""
    if not schedules.has_service(context):
        return schedules.NEEDS_SERVICE
    id, store = None if every else await context.site(site), schedules.store_of(context)
    mutes = [one for one in await store.all("mute") if id in (None, one.site)]
    if not mutes:
        return Remark("mute.none", await schedules.site_name(context, id) or id) if id else Remark("mute.none_at_all")
    if not context.asking.is_a_persons_word:
        raise NeedsApproval("mute.confirm_end", name=schedules.sites_of(mutes))
    for mute in (one for one in mutes if one.due_at > context.now):
        await store.put(replace(mute, due_at=context.now, ended_by=context.asking.name))
    return Remark("mute.lifted", schedules.sites_of(mutes))
