"""From a status or a history to what a write-up says of it. Pure."""

from collections.abc import Iterable
from dataclasses import replace

from wansleuth.facts.fact import Fact
from wansleuth.facts.history import History
from wansleuth.facts.incidents import outside_name
from wansleuth.facts.status import Attribution, FabricStatus, SiteGlance, SiteStatus
from wansleuth.facts.write_up import CircuitFault, Effect, Incident, Nature, Symptom
from wansleuth.status.problem import Kind, Problem, worst_first

Survey = SiteStatus | FabricStatus | History

_SYMPTOMS: dict[Kind, Symptom] = {
    "circuit_down": "down",
    "tunnels_down": "down",
    "loss": "loss",
    "latency": "latency",
    "jitter": "jitter",
    "flaps": "flaps",
}
_MEANINGS: dict[Kind, tuple[Effect, Nature]] = {
    "site_down": ("out_of_contact", "site_down"),
    "circuit_down": ("exposed", "line_down"),
    "tunnels_down": ("exposed", "line_down"),
    "sig_down": ("exposed", "sig"),
    "port_errors": ("suffers", "equipment"),
    "half_duplex": ("suffers", "equipment"),
    "link_full": ("suffers", "busy"),
    **dict.fromkeys(("loss", "latency", "jitter", "flaps"), ("suffers", "poor_line")),
}
_THE_CIRCUITS = ("circuit", "carrier")


def troubles(fact: Fact) -> list[Problem]:
    """What a fact says is or was wrong, worst first. Most facts say nothing of it."""
    if isinstance(fact, Attribution | SiteGlance):
        return [fact.problem] if fact.problem and fact.problem.trouble else []
    return worst_first(one for one in fact.problems if one.trouble) if isinstance(fact, Survey) else []


def of_survey(fact: Survey | Attribution | SiteGlance, seen_at: float) -> Incident:
    site = "" if isinstance(fact, FabricStatus) else fact.site_name or fact.site or ""
    incident = Incident("history" if isinstance(fact, History) else "status", "unknown", site=site, seen_at=seen_at)
    worst = next(iter(troubles(fact)), None)
    if worst is None:
        since, until = (fact.since, fact.until) if isinstance(fact, History) else (None, None)
        sound = not isinstance(fact, Attribution) and fact.state == "healthy"
        return replace(incident, effect="none" if sound else "unknown", since=since, until=until)
    effect, nature = _MEANINGS.get(worst.kind, ("exposed", "equipment"))
    if worst.side == "own_load" or (worst.side == "router" and nature == "poor_line"):
        nature = "busy" if worst.side == "own_load" else "equipment"
    own_site = worst.site_name or worst.site or site
    if worst.cut_off:
        effect, nature = "cut_off", "hub_down"
    return replace(
        incident,
        effect=effect,
        nature=nature,
        down_site=worst.peer_site or (own_site if worst.cut_off and worst.side != "peer" else ""),
        hit=worst.cut_off_sites or worst.dependant_sites,
        hit_count=worst.cut_off or worst.dependants,
        hub_lost=worst.kind == "site_down",
        over=worst.until is not None and (isinstance(fact, History) or worst.kind == "reboot"),
        site=own_site,
        site_count=worst.site_count,
        since=worst.since,
        until=worst.until,
        later=worst.later,
    )


def surveyed_circuits(problems: Iterable[Problem]) -> list[CircuitFault]:
    """Those that a carrier may be behind. A peer's trouble is for that peer's carrier, and a full link is ours."""
    return [
        CircuitFault(
            _SYMPTOMS[one.kind],
            one.site_name or one.site or "",
            outside_name(one.device),
            one.color or "",
            one.interface or "",
            tuple(filter(None, map(outside_name, one.peers))),
            one.peer_count,
            located=one.side in _THE_CIRCUITS and one.confidence != "possible",
            sites=one.sites,
            site_count=one.site_count,
            loss=one.loss,
            latency_ms=one.latency_ms,
            jitter_ms=one.jitter_ms,
            flaps=one.count if one.kind == "flaps" else None,
            load=one.percent,
            since=one.since,
            earlier=one.earlier,
            until=one.until,
            later=one.later,
            carrier=one.carrier,
            circuit_id=one.circuit_id,
        )
        for one in problems
        if one.kind in _SYMPTOMS and one.color and one.side in (*_THE_CIRCUITS, "path")
    ]


def behind(traced: CircuitFault, problems: Iterable[Problem]) -> Problem | None:
    """What the routers' probes say of a path on which a trace saw trouble: at which end, and under what load."""
    ends = (traced.device, *traced.peers)
    colors = (traced.color, traced.peer_color)
    current = (one for one in problems if one.until is None and one.side != "peer")
    return next((one for one in current if one.device in ends and one.color in colors), None)


def placed(traced: CircuitFault, problem: Problem | None) -> CircuitFault:
    """The trace's figures, on the circuit that the probes point to."""
    if problem is None:
        return traced
    traced = replace(traced, probed_since=problem.since, load=problem.percent)
    if problem.side not in _THE_CIRCUITS or problem.confidence == "possible":
        return traced
    site, color = problem.site_name or problem.site or "", problem.color or ""
    far = next((one for one in (traced.color, traced.peer_color) if one != color), "")
    where = replace(
        traced, site=site, device=outside_name(problem.device), color=color, interface=problem.interface or ""
    )
    return replace(where, peer_color=far, located=True)
