from dataclasses import replace

from wansleuth.facts.fact import Fact
from wansleuth.facts.flow import FlowDetail
from wansleuth.facts.remark import Remark
from wansleuth.network.packet import Feature
from wansleuth.toolkit.arguments import (
    Unlisted,
)
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.diagnoses import diagnosis_of
from wansleuth.toolkit.tool import tool
from wansleuth.vmanage.errors import ManagerError

_MOST_FLOWS = 20
_MOST_SNAPSHOTS = 32


@tool("Tracer", "Reviewer")
async def open_flow(context: ToolContext, flow_id: int | None = None, trace_id: Unlisted[int | None] = None) -> Fact:
    """A flow of the last trace, hop by hop."""
    investigator, diagnosis = context.investigator, await diagnosis_of(context, trace_id)
    if diagnosis is None or diagnosis.trace is None:
        return Remark("no_case")
    flows = [diagnosis.witness] if diagnosis.witness else []
    flows += await investigator.flows(diagnosis.trace) if diagnosis.seen > len(flows) else ()
    flow = next((one for one in flows if flow_id in (None, one.id)), None)
    others = sorted({one.id for one in flows} - {flow.id if flow else None})
    found = FlowDetail(diagnosis, flow_id, flow, tuple(others[:_MOST_FLOWS]), len(others) > _MOST_FLOWS)
    if flow is None:
        return found
    try:
        snapshots = (await investigator.manager.detail(diagnosis.trace, flow))[:_MOST_SNAPSHOTS]
    except ManagerError as error:
        return replace(found, no_detail=str(error))
    named = (replace(one, features=tuple(Feature(feature.name) for feature in one.features)) for one in snapshots)
    return replace(found, snapshots=tuple(named))
