"""What several tools do with a diagnosis: make a fact of it, or find the one that is meant."""

from dataclasses import replace

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.trace import TraceResult
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.runbooks import RunbookSearch


def trace_result(
    diagnosis: Diagnosis, runbooks: RunbookSearch, before: Diagnosis | None = None, beside: Diagnosis | None = None
) -> TraceResult:
    # The signatures of thousands of flows have served their purpose by now.
    return TraceResult(replace(diagnosis, tried=()), before, beside, runbooks.on(diagnosis))


async def diagnosis_of(context: ToolContext, trace_id: int | None) -> Diagnosis | None:
    """The conversation's last diagnosis, or that of the trace named, which may be older or somebody else's."""
    memory, investigator = context.memory, context.investigator
    if trace_id is None:
        return memory.latest
    return memory.of_trace(trace_id) or replace(await investigator.read(await investigator.find(trace_id)), tried=())
