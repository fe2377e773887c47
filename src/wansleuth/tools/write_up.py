from contextlib import suppress
from dataclasses import replace

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.fact import Record
from wansleuth.facts.incidents import of_diagnosis, of_prediction, site_name, traced_circuits, unreached_sites
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.remark import Remark
from wansleuth.facts.status import Attribution, SiteGlance, SiteStatus
from wansleuth.facts.status_incidents import Survey, behind, of_survey, placed, surveyed_circuits, troubles
from wansleuth.facts.write_up import Audience, CircuitFault, WriteUp
from wansleuth.network.health import fits
from wansleuth.network.inventory import Inventory
from wansleuth.toolkit.arguments import Color, Site
from wansleuth.toolkit.context import Memory, ToolContext
from wansleuth.toolkit.open_fault import open_fault
from wansleuth.toolkit.tool import tool
from wansleuth.vmanage.errors import ManagerError

_MOST_CIRCUITS = 3
_MOST_RECORDS = 3


@tool("Reviewer")
async def write_up(
    context: ToolContext, audience: Audience = "handover", site: Site | None = None, color: Color | None = None
) -> WriteUp | Remark:
    """The thread's fault, as a text to send to this audience."""
    memory = _about(context.memory, await context.site(site)) if site else context.memory
    inventory = context.services.fabric.inventory
    if audience != "handover":
        # It only gives sites their names, so a write-up does not fail for want of it.
        with suppress(ManagerError):
            inventory = await context.inventory()
    records = _findings(memory)
    faults = [record for record in records if _shows_a_fault(record)]
    traced = _of_trace(audience, memory.subject, memory.before, faults, inventory) if memory.subject else None
    # The open fault stays the subject, but a carrier can only be written to about a circuit.
    circuit = next((record for record in faults if _shows_a_circuit(record, traced)), None)
    if audience == "carrier" and circuit and not (traced and (traced.circuits or traced.incident.nature == "busy")):
        found = _of_record(audience, circuit, records, memory, inventory)
    elif record := next((one for one in (faults if traced else faults or records) if _outranks(one, traced)), None):
        found = _of_record(audience, record, records, memory, inventory)
    elif traced:
        found = traced
    else:
        return Remark(
            "news.of_the_thread" if memory.background else "write_up.no_subject", background=memory.background
        )
    found = replace(found, ticket=_ticket_for(found, memory, inventory), background=memory.background)
    if audience == "handover" and not site:
        others = (one for one in memory.open_faults if one not in (found.diagnosis, found.before))
        found = replace(found, other_faults=tuple(others))
    circuits = [_with_contract(one, inventory) for one in found.circuits]
    if audience != "carrier":
        return replace(found, circuits=tuple(circuits[:_MOST_CIRCUITS]))
    return _for_one_carrier(found, circuits, color)


def _ticket_for(found: WriteUp, memory: Memory, inventory: Inventory) -> str | None:
    """A ticket that was named for other sites is not put on this fault."""
    incident = found.incident
    about = {incident.site, incident.down_site, *incident.hit, *(one.site for one in found.circuits)} - {""}
    named_for = {site_name(site, inventory) for site in memory.ticket_sites}
    return None if about and named_for and about.isdisjoint(named_for) else memory.ticket


def _for_one_carrier(found: WriteUp, circuits: list[CircuitFault], color: str | None) -> WriteUp:
    """One carrier is never told of another's circuit. Where the team's file names none, a color stands for it."""
    carriers = [one.carrier or one.color for one in circuits]
    chosen = next((one.carrier or one.color for one in circuits if fits(one.color, color, one.carrier)), None)
    own = [one for one, carrier in zip(circuits, carriers, strict=True) if carrier == chosen]
    others = tuple(dict.fromkeys(carrier for carrier in carriers if carrier != chosen))
    return replace(found, circuits=tuple(own[:_MOST_CIRCUITS]), other_carriers=others)


def _about(memory: Memory, site: str) -> Memory:
    """Without the faults of other sites, if the thread has something about this one."""
    memory = memory.about(site)
    sites = [getattr(record.fact, "site", None) for record in memory.records]
    is_traced = memory.subject and memory.subject.scope and memory.subject.scope.site == site
    if not is_traced and site not in sites:
        return memory
    records = tuple(record for record, own in zip(memory.records, sites, strict=True) if own in (None, site))
    return (
        replace(memory, records=records) if is_traced else replace(memory, records=records, subject=None, before=None)
    )


def _with_contract(circuit: CircuitFault, inventory: Inventory) -> CircuitFault:
    """A trace names a router and a color, and the team's file the circuit behind them."""
    edge = next((ip for ip, one in inventory.edges.items() if one.name == circuit.device), "")
    contract = inventory.circuits.of(edge, circuit.color)
    return replace(circuit, carrier=contract.carrier, circuit_id=contract.circuit_id) if contract.site else circuit


def _findings(memory: Memory) -> list[Record]:
    """The thread's statuses and histories, newest first, and its prediction unless a trace has overruled that."""
    prediction = open_fault(memory) if memory.subject else memory.last(Prediction)
    pairs = ((record, record.fact) for record in memory.records)
    return [
        record for record, fact in pairs if fact == prediction or isinstance(fact, Survey | Attribution | SiteGlance)
    ]


def _shows_a_fault(record: Record) -> bool:
    fact = record.fact
    return fact.outcome == "blocked" if isinstance(fact, Prediction) else bool(troubles(fact))


def _shows_a_circuit(record: Record, traced: WriteUp | None) -> bool:
    """Dead tunnels to a site that is down say nothing of the circuits at their other end."""
    explained = traced is not None and traced.incident.nature == "site_down"
    return any(one.located or not explained for one in surveyed_circuits(troubles(record.fact)))


def _outranks(record: Record, traced: WriteUp | None) -> bool:
    """A trace gives way once it shows no fault, and one that was fixed gives way only to what was asked later."""
    if traced is None or traced.diagnosis is None:
        return True
    if traced.diagnosis.causes or traced.diagnosis.untried:
        return False
    if traced.diagnosis.verdict == "inconclusive":
        return True
    return record.shown and record.at > (traced.diagnosis.read_at or 0)


def _of_trace(
    audience: Audience, diagnosis: Diagnosis, before: Diagnosis | None, faults: list[Record], inventory: Inventory
) -> WriteUp:
    incident = of_diagnosis(diagnosis, before, inventory)
    faulty = before if before and incident.over else diagnosis
    if incident.nature in ("line_down", "no_path") and (site := _site_down(faulty, faults, inventory)):
        incident = replace(incident, nature="site_down", sure=False, down_site=site_name(site, inventory))
        return WriteUp(audience, incident, None, (), diagnosis, before, _distinct(faults))
    problems = [problem for record in faults for problem in troubles(record.fact)]
    seen = traced_circuits(faulty, inventory)
    pairs = [(circuit, behind(circuit, problems)) for circuit in seen]
    circuits = tuple(placed(one, problem) for one, problem in pairs if not (problem and problem.side == "own_load"))
    if incident.nature == "poor_line" and pairs:
        # A trace proves the loss, and not whose it is.
        incident = replace(incident, nature="poor_line" if circuits else "busy", sure=False)
    return WriteUp(audience, incident, None, circuits, diagnosis, before, _distinct(faults))


def _site_down(diagnosis: Diagnosis, faults: list[Record], inventory: Inventory) -> str | None:
    """The site that the trace did not reach, if a look since then found that it was wholly down at the time."""
    at = diagnosis.read_at or 0
    problems = (problem for record in faults if record.at >= at for problem in troubles(record.fact))
    down = {one.site for one in problems if one.kind == "site_down" and (one.since or 0) <= at <= (one.until or at)}
    return next((site for site in unreached_sites(diagnosis, inventory) if site in down), None)


def _of_record(
    audience: Audience, record: Record, records: list[Record], memory: Memory, inventory: Inventory
) -> WriteUp:
    fact, others = record.fact, [other for other in records if other is not record]
    if isinstance(fact, Prediction):
        incident = of_prediction(fact, inventory)
    else:
        assert isinstance(fact, Survey | Attribution | SiteGlance)
        incident = of_survey(fact, record.at)
    cleared = next((other for other in others if _clears(other, record)), None)
    if cleared:
        incident = replace(incident, over=True, seen_at=cleared.at)
    related = _distinct([record, *([cleared] if cleared else []), *filter(_shows_a_fault, others)])
    circuits = tuple(surveyed_circuits(troubles(fact)))
    return WriteUp(audience, incident, None, circuits, memory.subject, None, related)


def _distinct(records: list[Record]) -> tuple[Record, ...]:
    """The first that tells of each fault."""
    first: dict[object, Record] = {}
    for record in records:
        worst = next(iter(troubles(record.fact)), None)
        first.setdefault((worst.kind, worst.device, worst.color) if worst else record.kind, record)
    return tuple(first.values())[:_MOST_RECORDS]


def _clears(later: Record, record: Record) -> bool:
    status, worst = later.fact, next(iter(troubles(record.fact)), None)
    if not (worst and worst.until is None and isinstance(status, SiteStatus) and later.at > record.at):
        return False
    return status.site == worst.site and status.state == "healthy" and status.color in (None, worst.color)
