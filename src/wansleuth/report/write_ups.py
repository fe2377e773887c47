"""Write-ups for people outside the network team. They are for pasting, so a remark to the sender is in the footer."""

from collections.abc import Iterator
from dataclasses import asdict

from wansleuth.diagnosis import fate
from wansleuth.diagnosis.finding import BEYOND_THE_EDGE, Diagnosis
from wansleuth.facts.write_up import CircuitFault, Incident, WriteUp
from wansleuth.network.flow import Flow, Hop
from wansleuth.report.answer import footer, headline
from wansleuth.report.problems import site_names
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words

_TO_THE_SECOND = "%Y-%m-%d %H:%M:%S %Z"


def in_plain_words(fact: WriteUp, words: Words) -> Reply:
    """For a manager or a user: no router, address or rule is named."""
    incident = fact.incident
    ended = "later" if incident.later else "over"
    state = ended if incident.over else incident.effect if incident.effect in ("none", "unknown") else "open"
    times = {name: words.time(getattr(incident, name)) for name in ("since", "until", "seen_at")}
    keys = [f"write_up.{fact.audience}.{key}" for key in (incident.nature if state == "open" else state, state)]
    lines = (
        Line(words("write_up.label.cause"), _cause(incident, words)),
        Line(
            words("label.when"),
            words(f"write_up.when.{incident.basis}", over=incident.over, later=incident.later, **times),
        ),
        Line(
            words("label.next"),
            words.first(*keys, facts={"sure": incident.sure, "site": _site(incident.down_site, words)}),
        ),
    )
    title = words(f"write_up.{fact.audience}.title", ticket=fact.ticket, impact=_impact(incident, words))
    return Reply(title, tuple(line for line in lines if line.text))


def for_the_carrier(fact: WriteUp, words: Words) -> Reply:
    others = [words("write_up.carrier.other", carrier=carrier) for carrier in fact.other_carriers]
    if others and not fact.circuits:
        return Reply(words("write_up.carrier.not_theirs"), footer=" ".join(others))
    if not fact.circuits:
        cause = _cause(fact.incident, words)
        nature = fact.incident.nature or fact.incident.effect
        advice = words.first(f"write_up.carrier.instead.{nature}", "write_up.carrier.instead.other", facts={})
        lines = Line(words("write_up.label.cause"), cause), Line(words("label.next"), advice)
        return Reply(words("write_up.carrier.nothing", ticket=fact.ticket), tuple(line for line in lines if line.text))
    first = fact.circuits[0]
    title = words("write_up.carrier.title", ticket=fact.ticket, **_circuit_values(first, words))
    rows = [line for circuit in fact.circuits for line in _circuit(circuit, fact.incident, words) if line.text]
    ask = words(
        "write_up.carrier.ask",
        over=all(_is_over(one, fact.incident) for one in fact.circuits),
        down=first.symptom == "down",
    )
    remark = words(
        "write_up.carrier.footer",
        located=first.located,
        down=any(one.symptom == "down" and not _is_over(one, fact.incident) for one in fact.circuits),
        has_id=all(one.circuit_id for one in fact.circuits),
    )
    return Reply(title, (*rows, Line(words("write_up.label.request"), ask)), footer=" ".join((remark, *others)).strip())


def for_the_server_team(fact: WriteUp, words: Words) -> Reply:
    diagnosis, flow = fact.diagnosis, fact.diagnosis.witness if fact.diagnosis else None
    if diagnosis is None or flow is None or fact.incident.basis != "trace":
        title = words("write_up.server.title", ticket=fact.ticket, says=words("write_up.server.untraced.says"))
        seen = f"{_impact(fact.incident, words)} {_cause(fact.incident, words)}"
        lines = (
            Line(words("write_up.label.network"), seen),
            Line(words("label.next"), words("write_up.server.untraced.ask")),
        )
        return Reply(title, lines)
    arrival, router = _arrival(diagnosis, flow), fate.last_edge(flow)
    way = flow.exit(router.system_ip, "upstream") if router else None
    values = {
        "client": flow.source,
        "server": flow.destination,
        "name": fact.incident.service,
        "protocol": flow.protocol.upper(),
        "port": flow.port,
        "source_port": flow.source_port,
        "router": router and router.name,
        "interface": router and ((way and way.interface) or router.lan_interface),
        "sent": _packets(flow.upstream[-1:], words),
        "back": _packets(flow.downstream[:1], words),
        "asked": diagnosis.asked if diagnosis.asked > 1 else None,
        "worked": diagnosis.worked or None,
    }
    rows = [
        Line(words("write_up.label.traffic"), words("write_up.server.traffic", **values)),
        Line(words("label.when"), when_traced(diagnosis, words)),
        Line(words("write_up.label.your_lan"), words(f"write_up.server.{arrival}.shows", **values)),
        Line(words("write_up.label.network"), headline(diagnosis, words)),
        Line(words("label.next"), words(f"write_up.server.{arrival}.ask", **values)),
    ]
    title = words("write_up.server.title", ticket=fact.ticket, says=words(f"write_up.server.{arrival}.says", **values))
    return Reply(title, tuple(rows), footer=footer(diagnosis, words))


def when_traced(diagnosis: Diagnosis, words: Words) -> str:
    started = diagnosis.trace.entry_time / 1000 if diagnosis.trace else None
    started_at, read_at = (words.time(at, _TO_THE_SECOND) for at in (started, diagnosis.read_at))
    return words("write_up.traced", started=started_at, read=read_at)


def _arrival(diagnosis: Diagnosis, flow: Flow) -> str:
    """What became of the traffic at the server's LAN, as a key under `write_up.server`."""
    cause = next(iter(diagnosis.causes), None)
    if cause is None:
        return "carried" if diagnosis.verdict == "healthy" and fate.answered(flow) else "unclear"
    if cause.kind in BEYOND_THE_EDGE:
        return "internet" if cause.variant == "internet" else cause.kind
    if not cause.fatal or cause.kind == "mtu_drop":
        return "impaired"
    if cause.direction == "downstream":
        return "replies_lost"
    if cause.kind == "next_hop_unresolved":
        return "no_arp"
    return "stopped" if not flow.downstream else "impaired"


def _packets(hops: tuple[Hop, ...], words: Words) -> str:
    count = hops[0].packets if hops else None
    return words("write_up.server.packets", count=count, one=count == 1) if count else ""


def _impact(incident: Incident, words: Words) -> str:
    target = words("write_up.target", service=incident.service, far_site=_site(incident.far_site, words))
    place = words("write_up.place", sites=incident.site_count or None, site=_site(incident.site, words))
    traffic = incident.basis in ("trace", "prediction")
    names = site_names(incident.hit, incident.hit_count, words)
    hit = words("write_up.several", count=incident.hit_count > 2 and incident.hit_count, names=names)
    told = words(
        f"write_up.effect.{incident.effect}",
        place=place,
        target=target,
        traffic=traffic,
        over=incident.over,
        predicted=incident.basis == "prediction",
        later=incident.later,
        hit=hit,
        hub_lost=incident.hub_lost,
    )
    if incident.hit and incident.effect != "cut_off":
        return f"{told} {words('write_up.also_hit', hit=hit, over=incident.over)}"
    return told


def _cause(incident: Incident, words: Words) -> str:
    if incident.nature is None:
        return ""
    cause = words(f"write_up.nature.{incident.nature}", site=_site(incident.down_site, words))
    told = words("write_up.cause", cause=cause, sure=incident.sure)
    if incident.down_site and incident.nature not in ("site_down", "hub_down"):
        return f"{told} {words('write_up.at_fault', site=_site(incident.down_site, words), over=incident.over)}"
    return told


def _site(name: str, words: Words) -> str:
    return words("write_up.site", id=name) if name.isdecimal() else name


def _circuit_values(circuit: CircuitFault, words: Words) -> dict[str, object]:
    values = {
        key: f"{round(value, 2):g}" if isinstance(value, float) else value for key, value in asdict(circuit).items()
    }
    return values | {
        "symptom": words(f"write_up.carrier.symptom.{circuit.symptom}"),
        "down": circuit.symptom == "down",
        "site": _site(circuit.site, words),
        "site_count": circuit.site_count or None,
        "peers": ", ".join(circuit.peers)
        + (", …" if circuit.peers and circuit.peer_count > len(circuit.peers) else ""),
        "sender": circuit.one_way and circuit.one_way[0],
        "receiver": circuit.one_way and circuit.one_way[1],
        "sites": ", ".join(_site(one, words) for one in circuit.sites)
        + (", …" if circuit.site_count > len(circuit.sites) > 0 else ""),
        "several": circuit.peer_count if circuit.peer_count > 1 else None,
        "since": words.time(circuit.since, _TO_THE_SECOND),
        "probed_since": words.time(circuit.probed_since),
        "until": words.time(circuit.until, _TO_THE_SECOND),
    }


def _is_over(circuit: CircuitFault, incident: Incident) -> bool:
    return bool(circuit.until and not circuit.later and not circuit.traced) or (
        incident.over and incident.basis != "history"
    )


def _circuit(circuit: CircuitFault, incident: Incident, words: Words) -> Iterator[Line]:
    values = _circuit_values(circuit, words) | {
        "over": _is_over(circuit, incident),
        "at_worst": incident.basis == "history" and circuit.symptom in ("loss", "latency", "jitter"),
        "seen_at": words.time(incident.seen_at),
    }
    for key in ("circuit", "direction", "times", "measured"):
        yield Line(words(f"write_up.label.{key}"), words(f"write_up.carrier.{key}", **values))
