"""One finding in words: what it says, what shows it, how to confirm it and how to fix it."""

import re
from dataclasses import asdict

from wansleuth.diagnosis.finding import Diagnosis, Finding
from wansleuth.network.evidence import Gap
from wansleuth.network.policy import DEFAULT
from wansleuth.network.trace import Scope
from wansleuth.policy.notation import some
from wansleuth.report.wording import Words, fill

_DROPS = "show platform hardware qfp active statistics drop"
_LOAD = "show platform hardware qfp active datapath utilization summary"
_FIREWALL_DROPS = "show platform hardware qfp active feature firewall drop"
# Read-only commands, by kind or by kind.variant.
_COMMANDS = {
    "acl_drop": "show sdwan policy access-list-counters",
    "acl_drop.classic": "show ip access-lists[ {policy}]",
    "acl_drop.implicit": "show sdwan running-config sdwan",
    "data_policy_drop": "show sdwan policy from-vsmart",
    "sla_strict_drop": "show sdwan tunnel sla",
    "firewall_drop": "show policy-map type inspect zone-pair",
    "firewall_drop.zone": "show zone-pair security",
    "firewall_state_drop": "show sdwan zonebfwdp sessions",
    "firewall_state_drop.capacity": _FIREWALL_DROPS,
    "security_block": "show utd engine standard logging events",
    "no_route": "[show ip route vrf {vpn}[ {host}]|show sdwan omp routes]",
    "no_route.breakout": "show sdwan policy from-vsmart",
    "tunnel_down": "show sdwan bfd sessions",
    "routing_loop": "[show ip route vrf {vpn}[ {host}]|show sdwan omp routes]",
    "next_hop_unresolved": "[show ip arp vrf {vpn}|show adjacency]",
    "nat_failure": "show ip nat statistics",
    "nat_failure.redirect": "show sdwan policy from-vsmart",
    "mtu_drop": "show sdwan tunnel statistics",
    "qos_drop": "show policy-map interface[ {interface}]",
    "qos_drop.licence": "show platform hardware throughput level",
    "ipsec_drop": "show platform hardware qfp active feature ipsec datapath drops all",
    "ipsec_drop.overload": _LOAD,
    "other_drop": _DROPS,
    "wan_loss": "show sdwan app-route stats",
    "wan_loss.all_colors": _LOAD,
    "sla_violation": "show sdwan tunnel sla",
    "high_latency": "show sdwan app-route stats",
    "path_moved": "show sdwan app-route stats",
    "connection_reset": _FIREWALL_DROPS,
    "no_reply": "[show ip arp vrf {vpn}|show adjacency]",
    "no_reply.internet": "show ip nat translations",
}
# People paste the command into a router, so a name goes into it only if it is one plain word.
_ONE_WORD = re.compile(r"[\w./:-]{1,80}", re.ASCII)


class Claims:
    def __init__(self, diagnosis: Diagnosis, words: Words) -> None:
        self._diagnosis, self._words = diagnosis, words

    def says(self, finding: Finding) -> str:
        claim = self._part(finding, "says")
        claim = claim if finding.proven else self._words("part.likely", claim=claim)
        return self._words("part.aside", claim=claim) if finding.aside else claim

    def evidence(self, finding: Finding) -> str:
        reference = self.reference(finding.flows[0][1])
        quoted = f"{finding.evidence} ({reference})." if finding.evidence else f"({reference})"
        return f"{quoted} {self._part(finding, 'shows').strip()}".strip()

    def reference(self, flow_id: int) -> str:
        trace = self._diagnosis.trace
        return self._words("part.reference", trace=trace.id if trace else None, flow=flow_id if flow_id >= 0 else "?")

    def fix(self, finding: Finding) -> str:
        return self._part(finding, "fix")

    def command(self, finding: Finding) -> str:
        template = _COMMANDS.get(f"{finding.kind}.{finding.variant}") or _COMMANDS[finding.kind]
        return fill(
            template, {key: fact for key, fact in self._facts(finding).items() if _ONE_WORD.fullmatch(str(fact))}
        )

    def _part(self, finding: Finding, part: str) -> str:
        keys = f"{finding.kind}.{finding.variant}.{part}", f"{finding.kind}.{part}"
        return self._words.first(*keys, facts=self._facts(finding))

    def _facts(self, finding: Finding) -> dict[str, object]:
        words, default, side = self._words, finding.sequence == DEFAULT, finding.facts.get("side")
        rule = words("part.default" if default else "part.sequence", sequence=finding.sequence)
        return {
            **finding.facts,
            "device": finding.device,
            "interface": finding.interface,
            "policy": finding.policy,
            "color": finding.color,
            "sequence": None if default else finding.sequence,
            "default": default,
            "rule": rule if finding.sequence else None,
            "side": words(f"part.{side}") if side else None,
            "traffic": words(f"part.{finding.direction}"),
            "downstream": finding.direction == "downstream",
            "fatal": finding.fatal,
            "mpls_label": finding.facts.get("cause", "").lower().startswith("mpls"),
        }


def scope_text(scope: Scope, words: Words) -> str:
    shown = {
        "protocol": scope.protocol and scope.protocol.upper(),
        "destination": some(scope.servers, most=3) or scope.destination,
        "site_name": words.site_name(scope.site),
        "toward_name": scope.toward and words.site_name(scope.toward),
    }
    return words("part.scope", **asdict(scope) | shown)


def gap_text(gap: Gap, words: Words, *, reasons: bool = True) -> str:
    return words(f"gap.{gap.what}", subject=gap.subject, reason=gap.reason if reasons or gap.blinds else None)
