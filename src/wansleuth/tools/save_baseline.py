import re
from datetime import datetime

from wansleuth.facts.baselines import BaselineSaved
from wansleuth.investigation.baselines import BaselineStore, take
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.toolkit.context import NeedsApproval, ToolContext
from wansleuth.toolkit.sweeps import MOST_ROUTERS_UNASKED, named_services, new_sweep
from wansleuth.toolkit.tool import tool

_NAME = re.compile(r"\w[\w .:/#-]{0,59}")


@tool("Tracer", changes_state=True)
async def save_baseline(context: ToolContext, name: str | None = None) -> BaselineSaved:
    """Save the network's state under a name, before a change."""
    name = name or f"{datetime.fromtimestamp(context.now, context.zone):%Y%m%d-%H%M}"
    if not _NAME.fullmatch(name):
        raise context.unclear("baseline_name")
    store, asking = BaselineStore(context.investigator.notes), context.asking
    existing = await store.get(name)
    if existing and asking.key and existing.request == asking.key:
        return existing.summary(replaced=asking.approved)
    if existing and not asking.approved:
        routers = len((await context.inventory()).edges)
        count = routers if routers > MOST_ROUTERS_UNASKED else ""
        minutes = round((context.now - existing.at) / 60)
        raise NeedsApproval("baseline.overwrite", name=existing.name, minutes=minutes, count=count)
    services, _ = await named_services(context, None)
    baseline, _ = await take(name, await new_sweep(context, services), context.services.shared(Surveyor).records)
    if not await store.put(baseline, overwrite=existing is not None):
        raise context.unclear("baseline_taken", name)
    return baseline.summary(replaced=existing is not None)
