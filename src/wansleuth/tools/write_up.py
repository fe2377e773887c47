from contextlib import suppress

from wansleuth.facts.incidents import of_diagnosis, traced_circuits
from wansleuth.facts.remark import Remark
from wansleuth.facts.write_up import Audience, WriteUp
from wansleuth.tools.context import ToolContext
from wansleuth.tools.tool import tool
from wansleuth.vmanage.errors import ManagerError

_MOST_CIRCUITS = 3


@tool("Reviewer")
async def write_up(context: ToolContext, audience: Audience = "handover") -> WriteUp | Remark:
    """The thread's fault, as a text to send to this audience."""
    memory, inventory = context.memory, context.services.fabric.inventory
    diagnosis = memory.subject
    if diagnosis is None:
        return Remark("no_case")
    if audience != "handover":
        # It only gives sites their names, so a write-up does not fail for want of it.
        with suppress(ManagerError):
            inventory = await context.inventory()
    incident = of_diagnosis(diagnosis, memory.before, inventory)
    faulty = memory.before if memory.before and incident.over else diagnosis
    circuits = tuple(traced_circuits(faulty, inventory))[:_MOST_CIRCUITS]
    return WriteUp(audience, incident, memory.ticket, circuits, diagnosis, memory.before, (), memory.background)
