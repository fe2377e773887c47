"""The zone firewall, and the inspection engine (UTD)."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wansleuth.diagnosis.finding import Finding
from wansleuth.diagnosis.traced import Traced, sequence_name
from wansleuth.network.flow import End
from wansleuth.network.policy import rule_number
from wansleuth.policy.matching import candidates
from wansleuth.policy.notation import condition_text

_STATE_REASON = re.compile(r"initiator|sequence number|window|invalid (tcp|ack|flags)", re.IGNORECASE)


def firewall_drops(traced: Traced) -> Iterator[Finding]:
    for finding in _drops(traced):
        yield _with_rule(traced, finding) if finding.kind == "firewall_drop" and not finding.variant else finding


def _with_rule(traced: Traced, finding: Finding) -> Finding:
    """Without packet detail, the config tells the zone pair and the rule, if only one can have dropped the flow."""
    config, packet = traced.config(End(finding.system_ip, finding.device)), traced.packet(finding.direction)
    if config is None or packet is None:
        return finding
    zone, told = config.zones.get(traced.flow.vpn or ""), finding.facts.get("zone_pair")
    pairs = [pair for pair in config.zone_pairs if (pair.name == told if told else zone in (None, pair.source))]
    inventory, destination = traced.evidence.inventory, traced.flow.destination
    # A leaked route leads into another VPN, and so into that VPN's zone.
    leaked = [port for port in inventory.connected(destination) if port.system_ip == finding.system_ip]
    if not told and (ports := inventory.connected(destination, traced.flow.vpn) or leaked):
        there = [pair for pair in pairs if pair.destination == config.zones.get(ports[0].vpn)]
        pairs = there if ports is leaked else there or pairs
    dropping = [
        (pair.name, pair.policy.name, rule)
        for pair in pairs
        if pair.policy and finding.policy in (None, pair.policy.name)
        for rule in candidates(pair.policy, packet)
        if rule.drops and (not finding.proven or finding.sequence in (None, rule.number))
    ]
    if len({(policy, rule.number) for _, policy, rule in dropping}) != 1:
        return finding
    pair, policy, rule = dropping[0]
    facts = {"zone_pair": "" if dropping[1:] else pair, "match": condition_text(rule.condition) if rule.name else ""}
    return replace(finding, policy=policy, sequence=rule.number, facts=finding.facts | facts)


def _drops(traced: Traced) -> Iterator[Finding]:
    for drop in traced.dropped("firewall_drop") + traced.dropped("firewall_state_drop"):
        feature = drop.snapshot.last("ZBFW") if drop.snapshot else None
        reason = feature.get("reason") if feature else ""
        evidence = ", ".join(filter(None, [drop.evidence, reason]))
        if drop.kind == "firewall_state_drop" or _STATE_REASON.search(reason):
            other_way = traced.flow.routers("downstream" if drop.direction == "upstream" else "upstream")
            bypassed = other_way and drop.router.system_ip not in {router.system_ip for router in other_way}
            asymmetric = not drop.variant and (bypassed or traced.flow.flagged("asymmetry_detected"))
            variant = "asymmetric" if asymmetric else drop.variant
            yield traced.report(drop, kind="firewall_state_drop", variant=variant, evidence=evidence)
        elif feature:
            name, sequence = traced.policy(feature, "zbfw")
            rule = feature.get("class-map name")
            sequence = rule_number(rule) if rule and (rule_number(rule) != rule or not sequence) else sequence
            variant = "zone" if "zone" in reason.lower() else drop.variant
            name, sequence = (None, None) if variant == "zone" else (name, sequence)
            facts = {"zone_pair": feature.get("zone-pair name")}
            yield traced.report(drop, policy=name, sequence=sequence, variant=variant, evidence=evidence, facts=facts)
        else:
            # A flow's policy keys list every firewall that it met, not the one that dropped it.
            matches = [match for match in traced.flow.policies if match.kind == "zbfw" and drop.variant != "zone"]
            names = {match.name for match in matches}
            rules = {sequence_name(match.sequence) for match in matches if match.sequence}
            name = names.pop() if len(names) == 1 else None
            sequence = rules.pop() if name and len(rules) == 1 else None
            yield traced.report(drop, policy=name, sequence=sequence, proven=name is None)


def security_blocks(traced: Traced) -> Iterator[Finding]:
    flow = traced.flow
    profiles = {match.name for match in flow.policies if match.kind.startswith("utd")}
    profile = profiles.pop() if len(profiles) == 1 else None
    drops = traced.dropped("security_block")
    for drop in drops:
        name, _ = traced.policy(drop.snapshot.last("UTD") if drop.snapshot else None, "utd_inspection")
        yield traced.report(drop, policy=name or profile)
    # An alert on a flow that ran its course only detected something.
    cut = flow.flagged("tcp_flow_reset") and flow.packets("downstream") < 10
    alerted = flow.flagged("security_alert") and (cut or not traced.worked) and not traced.drops
    if drops or not (flow.flagged("urlf_blocking") or alerted):
        return
    flag = "urlf_blocking" if flow.flagged("urlf_blocking") else "security_alert"
    hops = [hop for wanted in (flag, "utd_diverted") for hop in flow.upstream + flow.downstream if wanted in hop.flags]
    router = next((hop.local for hop in [*hops, *flow.upstream] if hop.local), None)
    if router:
        yield traced.finding("security_block", router, "upstream", flag, fatal=True, proven=False, policy=profile)
