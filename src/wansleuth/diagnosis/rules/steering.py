"""Application-aware routing: a missed SLA, and traffic that left its preferred path."""

from collections.abc import Iterator

from wansleuth.diagnosis.finding import Finding
from wansleuth.diagnosis.traced import Traced, sequence_name
from wansleuth.network.flow import DIRECTIONS, Direction, End, Hop
from wansleuth.network.packet import Feature
from wansleuth.network.policy import DEFAULT

_NO_SLA = "__all_tunnels__"


def sla(traced: Traced) -> Iterator[Finding]:
    flow = traced.flow
    links = [(direction, hop) for direction in DIRECTIONS for hop in flow.hops(direction) if hop.local and hop.remote]
    found = [
        finding for direction, hop in links if hop.local and (finding := _steered(traced, hop.local, direction, hop))
    ]
    yield from found
    if found or not links or not (first := links[0][1].local):
        return
    direction, hop = links[0]
    moved = flow.flagged("path_changed")
    if "sla_violated" in flow.flags or ("sla_violated_bfd" in flow.flags and not moved):
        flagged = {"proven": False, "color": hop.color, "facts": _figures(traced, hop), **_matched(traced)}
        yield traced.finding("sla_violation", first, direction, "SLA_VIOLATION", **flagged)
    elif flow.flagged("policy_bypassed"):
        yield traced.finding("path_moved", first, direction, "POLICY_BYPASS", role="note", variant="bypassed")
    elif moved:
        late = flow.flagged("fif_dpi_not_classified") and flow.flagged("dpi_policy_used")
        variant = "late_dpi" if late else "changed"
        yield traced.finding(
            "path_moved", first, direction, "PATH_CHANGE", role="note", variant=variant, color=hop.color
        )


def _steered(traced: Traced, router: End, direction: Direction, hop: Hop) -> Finding | None:
    feature = _decision(traced, router, direction)
    name, sequence = traced.policy(feature, "app_route")
    named = {"policy": name, "sequence": sequence} if feature else _matched(traced)
    reason = feature.get("tunnel match reason").upper() if feature else ""
    required, actual = (feature.get(key).partition(" (")[0] if feature else "" for key in ("req sla", "act sla"))
    preferred = feature.get("preferred color").partition("(")[0].lower().split() if feature else []
    facts = {**_figures(traced, hop), "sla": required}
    # Under fallback the router shows the required class as met, although no tunnel meets it.
    fell_back = feature and feature.get("fallback to best path").lower() == "yes" and "AND_PREF" not in reason
    if required not in ("", _NO_SLA) and (actual == _NO_SLA or fell_back):
        evidence = "Fallback to best Path: yes" if fell_back else reason or f"Act SLA: {_NO_SLA}"
        missed = {"variant": "no_tunnel", "color": hop.color, "facts": facts, **named}
        return traced.finding("sla_violation", router, direction, evidence, **missed)
    preferred = [color for color in preferred if color not in ("none", "undetermined")]
    moved = bool(preferred) and hop.color not in preferred
    # BFD's verdict may be about the tunnel that the flow has left.
    left = moved or traced.flow.flagged("path_changed")
    if "sla_violated" in hop.flags or ("sla_violated_bfd" in hop.flags and not left):
        return traced.finding(
            "sla_violation", router, direction, "SLA_VIOLATION", color=hop.color, facts=facts, **named
        )
    if moved:
        facts["preferred"] = ", ".join(preferred)
        return traced.finding(
            "path_moved", router, direction, reason, role="note", color=hop.color, facts=facts, **named
        )
    return None


def _decision(traced: Traced, router: End, direction: Direction) -> Feature | None:
    """Snapshots of one hop can disagree. Policy on applications is settled only once DPI is done."""
    snapshots = sorted(traced.at(router, direction), key=lambda snapshot: "DPI_DONE" in snapshot.event)
    return next(filter(None, (snapshot.last("APP", "ROUTE") for snapshot in reversed(snapshots))), None)


def _matched(traced: Traced) -> dict[str, str | None]:
    steering = (match for match in traced.flow.policies if match.kind == "app_route")
    matches = {
        (match.name, match.sequence) for match in steering if sequence_name(match.sequence) not in (None, DEFAULT)
    }
    return dict(zip(("policy", "sequence"), matches.pop(), strict=True)) if len(matches) == 1 else {}


def _figures(traced: Traced, hop: Hop) -> dict[str, str]:
    measured = {"rate": hop.loss, "latency": hop.latency_ms, "jitter": hop.jitter_ms}
    figures = {
        key: f"{round(value, 2 if key == 'rate' else 0):g}" for key, value in measured.items() if value is not None
    }
    return figures | ({"peer": traced.name(hop.remote)} if hop.remote else {})
