"""The zone firewall, and the inspection engine (UTD)."""

import re
from collections.abc import Iterator

from wansleuth.diagnosis.finding import Finding
from wansleuth.diagnosis.traced import Traced, sequence_name
from wansleuth.network.policy import DEFAULT

_STATE_REASON = re.compile(r"initiator|sequence number|window|invalid (tcp|ack|flags)", re.IGNORECASE)
_RULE_NUMBER = re.compile(r"-seq-(.+?)-cm_?$")


def firewall_drops(traced: Traced) -> Iterator[Finding]:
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
            numbered = _RULE_NUMBER.search(rule)
            sequence = DEFAULT if rule == "class-default" else numbered[1] if numbered else sequence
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
