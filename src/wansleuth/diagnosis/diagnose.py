"""Evidence to diagnosis: run every rule, merge what they found, and tell causes from symptoms."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from wansleuth.diagnosis import fate
from wansleuth.diagnosis.compare import signature, signatures
from wansleuth.diagnosis.finding import BEYOND_THE_EDGE, BLOCKS, Attempt, Diagnosis, Finding, Kind, Verdict
from wansleuth.diagnosis.rules import acl, central_policy, counters, far_end, links, routing, security, steering
from wansleuth.diagnosis.sampling import Lender, asked_about
from wansleuth.diagnosis.traced import Traced, traced
from wansleuth.network.evidence import Evidence, Gap
from wansleuth.network.flow import Flow, FlowKey

FLOW_RULES: tuple[Callable[[Traced], Iterable[Finding]], ...] = (
    acl.acl_drops,
    acl.unseen_acl_drops,
    central_policy.policy_drops,
    security.firewall_drops,
    security.security_blocks,
    routing.dead_tunnels,
    routing.missing_routes,
    routing.strays,
    routing.dead_colors,
    routing.loops,
    counters.queue_drops,
    counters.oversized_packets,
    counters.unresolved_next_hops,
    counters.other_drops,
    steering.sla,
    far_end.no_reply,
    far_end.resets,
    far_end.slow_far_side,
)
LINK_RULES: tuple[Callable[[Sequence[Traced]], Iterable[Finding]], ...] = (links.wan_loss, links.high_latency)

# A finding is a symptom on each flow that also has a finding of one of these kinds.
_EXPLAINED_BY: dict[Kind, set[Kind]] = {
    "no_reply": {"acl_drop", "security_block", "no_route", "tunnel_down"},
    "connection_reset": {"acl_drop", "firewall_drop", "firewall_state_drop", "security_block"},
    "sla_violation": {"wan_loss", "high_latency", "qos_drop", "sla_strict_drop", "ipsec_drop"},
    "high_latency": {"qos_drop"},
    "wan_loss": {"ipsec_drop", "tunnel_down"},
    "no_route": {"tunnel_down"},
    "sla_strict_drop": {"tunnel_down"},
}
_POOR_LINK = ("wan_loss", "high_latency")
_MOST_FLOWS_NAMED = 100
_MOST_FINDINGS = 20


def diagnose(evidence: Evidence) -> Diagnosis:
    lender = Lender(evidence)
    asked: list[Traced] = []
    others: list[Traced] = []
    for flow in evidence.flows:
        if not fate.traceroute(flow):
            (asked if asked_about(flow, evidence) else others).append(traced(flow, evidence, lender.snapshots(flow)))
    found = _findings(asked)
    explained = {key for finding in found if finding.role != "note" for key in finding.flows}
    aside = [replace(finding, role="note", aside=True) for finding in _findings(others) if finding.role == "cause"]
    by_key = {one.flow.key: one.flow for one in asked}
    findings = [_kept(finding, by_key) for finding in (found + aside)[:_MOST_FINDINGS]]
    causes = [finding for finding in findings if finding.role == "cause"]
    worked = [one for one in asked if one.worked and one.flow.key not in explained]
    gaps = (*evidence.gaps, *_blind_spots(evidence, asked, explained, any_worked=bool(worked)))
    verdict: Verdict = "inconclusive"
    if causes:
        verdict = "fault" if any(cause.fatal for cause in causes) else "degraded"
    elif worked and not any(gap.blinds for gap in gaps):
        verdict = "healthy"
    tried = set[int]().union(*(signatures(one.flow) for one in asked if one.worked or one.flow.key in explained))
    return Diagnosis(
        verdict=verdict,
        findings=tuple(findings),
        gaps=tuple(dict.fromkeys(gaps)),
        seen=len(evidence.flows),
        asked=len(asked),
        worked=len(worked),
        tried=tuple(sorted(tried)),
        witness=_witness(asked, causes, verdict),
        trace=evidence.trace,
        scope=evidence.scope,
        read_at=evidence.read_at,
    )


def _kept(finding: Finding, flows: dict[FlowKey, Flow]) -> Finding:
    """A finding is stored with its conversation, so its size must not grow with the trace's."""
    signed = (signature(flows[key], finding) for key in finding.flows if finding.role == "cause")
    distinct = tuple(dict.fromkeys(signed))[:_MOST_FLOWS_NAMED]
    blocked = finding.flows if finding.role == "cause" and finding.kind in BLOCKS else ()
    attempts = tuple(dict.fromkeys(Attempt.of(flows[key]) for key in blocked))[: Attempt.MOST + 1]
    return replace(finding, flows=finding.flows[:_MOST_FLOWS_NAMED], signatures=distinct, attempts=attempts)


def _witness(asked: list[Traced], causes: list[Finding], verdict: Verdict) -> Flow | None:
    if causes:
        return next(one.flow for one in asked if one.flow.key == causes[0].flows[0])
    # Where the answer is in doubt, the flow to look at is one that did not work.
    telling = [one.flow for one in asked if one.worked == (verdict == "healthy")] or [one.flow for one in asked]
    return max(telling, key=lambda flow: flow.packets("upstream"), default=None)


def _findings(flows: list[Traced]) -> list[Finding]:
    # Opened flows go first, so that a finding's witness is one whose detail was really read.
    flows = sorted(flows, key=lambda one: not one.opened)
    found = [finding for one in flows for rule in FLOW_RULES for finding in rule(one)]
    found += [finding for link_rule in LINK_RULES for finding in link_rule(flows)]
    merged = _merged(_with_roles(found))
    order = {"cause": 0, "symptom": 1, "note": 2}
    return sorted(
        merged,
        key=lambda one: (order[one.role], not one.fatal, one.kind in BEYOND_THE_EDGE, not one.proven, -one.count),
    )


def _with_roles(found: list[Finding]) -> Iterator[Finding]:
    kinds: dict[FlowKey, set[Kind]] = {}
    for finding in found:
        for key in finding.flows if finding.role == "cause" else ():
            kinds.setdefault(key, set()).add(finding.kind)
    # A bad link makes a router miss its SLA, also for a flow too small to have lost a packet itself.
    poor_links = {(one.system_ip, one.direction) for one in found if one.kind in _POOR_LINK and one.role == "cause"}
    for finding in found:
        deeper = _EXPLAINED_BY.get(finding.kind, set()) if finding.role == "cause" else set()
        if finding.variant == "unnamed" or (finding.kind == "other_drop" and "ACL" in finding.evidence):
            deeper = {"acl_drop", "security_block", "qos_drop"}
        covered = sum(bool(deeper & kinds[key]) for key in finding.flows) if deeper else 0
        by_link = finding.kind == "sla_violation" and (finding.system_ip, finding.direction) in poor_links
        yield replace(finding, role="symptom") if by_link or 2 * covered > len(finding.flows) else finding


def _merged(found: Iterable[Finding]) -> list[Finding]:
    """Findings that name the same culprit become one, and so does one that names less of it than another."""
    groups: dict[tuple[object, ...], list[tuple[Finding, dict[FlowKey, None]]]] = {}
    for one in sorted(found, key=lambda one: (one.role != "cause", not one.proven, not one.sequence, not one.policy)):
        peers = groups.setdefault((one.kind, one.system_ip, one.direction, one.role == "note"), [])
        place = next((place for place, (kept, _) in enumerate(peers) if _names_no_more(one, kept)), None)
        if place is None:
            peers.append((one, dict.fromkeys(one.flows)))
            continue
        kept, flows = peers[place]
        flows.update(dict.fromkeys(one.flows))
        if one.fatal and not kept.fatal:
            peers[place] = replace(kept, fatal=True), flows
    return [replace(one, flows=tuple(flows), count=len(flows)) for peers in groups.values() for one, flows in peers]


def _names_no_more(one: Finding, kept: Finding) -> bool:
    def names(finding: Finding) -> tuple[str | None, ...]:
        own = finding.facts.get("cause") if finding.kind == "other_drop" else finding.facts.get("peer")
        return finding.policy, finding.sequence, finding.interface, finding.color, own

    return all(own in (None, other) for own, other in zip(names(one), names(kept), strict=True))


def _blind_spots(
    evidence: Evidence, asked: list[Traced], explained: set[FlowKey], *, any_worked: bool
) -> Iterator[Gap]:
    unreadable = Counter(field for one in asked for field in one.flow.unreadable)
    if unreadable:
        count = sum(bool(one.flow.unreadable) for one in asked)
        yield Gap("unreadable", str(count), ", ".join(field for field, _ in unreadable.most_common(3)))
    raised = {flag for flag in evidence.events if not any(flow.flagged(flag) for flow in evidence.flows)}
    if raised and evidence.flows:
        yield Gap("unexplained", reason=", ".join(sorted(raised)))
    # A stream that nobody answers may be a one-way call. Only beside answered flows is it taken as it seems.
    if any_worked and not explained and all(fate.one_way(one.flow) and not one.flow.downstream for one in asked):
        yield from () if all(fate.telemetry(one.flow) for one in asked) else [Gap("one_way")]
    for one in asked:
        flow = one.flow
        if flow.key in explained:
            continue
        if one.worked:
            # Flags that no counter backs up, not even with a stray drop.
            ends = [end for hop in flow.upstream + flow.downstream for end in hop.ends]
            losses = [hop.loss for hop in flow.upstream + flow.downstream]
            backing = {"big_drop": any(end.drop_rate or end.drops for end in ends), "big_wan_drop": any(losses)}
            yield from (Gap("unexplained", reason=flag) for flag in backing if flow.flagged(flag) and not backing[flag])
        elif fate.too_young(flow):
            yield from () if any_worked else [Gap("undecided")]
        elif one.last_edge and not (fate.expects_answer(flow) or flow.downstream):
            yield Gap("one_way")
        elif not flow.unreadable:
            routers = flow.routers("downstream") or flow.routers("upstream")
            yield Gap("path_ends", one.name(routers[-1]) if routers else "")
