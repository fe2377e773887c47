from wansleuth.facts.baselines import BaselineComparison, BaselineSaved
from wansleuth.investigation.baselines import BaselineStore, compare
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.sweeps import new_sweep, site_names
from wansleuth.toolkit.tool import tool

_MOST_NAMES = 5


@tool("Tracer")
async def compare_baseline(context: ToolContext, name: str | None = None) -> BaselineComparison:
    """Did a change break anything? Compares with a saved baseline, by default the latest."""
    store = BaselineStore(context.investigator.notes)
    in_thread = (one.name for one in context.memory.facts if isinstance(one, BaselineSaved | BaselineComparison))
    names = await store.names()
    wanted = name or next(in_thread, None) or next(iter(names), "")
    if (before := await store.get(wanted)) is None:
        kept = [one for one in names[:_MOST_NAMES] if await store.get(one)]
        raise context.unclear("baseline_unknown" if kept else "baseline_none", ", ".join(kept))
    sweep = await new_sweep(context, (one.service for one in before.reach))
    return await compare(before, sweep, context.services.shared(Surveyor).records, site_names(sweep.inventory))
