"""Cuts a config down to the lines that may be shown and stored. Every secret ends here.

Of any other line only the keyword stays, so that what was not understood can still be named. The parsers read what is
left, and so whatever they need must be listed here.
"""

import re
import zlib

from wansleuth.vmanage.config_tree import HIDDEN, Node
from wansleuth.vmanage.sdwan_sequences import ACTION_KEYWORDS, MATCH_KEYWORDS

# From the top level down: a pattern for a whole line, and the patterns for the lines below it.
_Shown = dict[str, "_Shown"]

_SDWAN_ACTION: _Shown = {rf"({'|'.join(ACTION_KEYWORDS)})( .*)?": {}}
_SDWAN_ACTION |= dict.fromkeys(_SDWAN_ACTION, _SDWAN_ACTION)
_SEQUENCE: _Shown = {
    r"match( .*)?": {rf"({'|'.join(MATCH_KEYWORDS)})( .*)?": {}},
    r"action( .*)?": _SDWAN_ACTION,
    r"(description|sequence-name|seq-name) .*": {},
}
_INTERFACE = (
    r"(no )?shutdown|description .*|(ip )?vrf forwarding \S+|(no )?ip address( [\d.]+ [\d.]+( secondary)?| dhcp.*)?"
    r"|ip access-group .*|ip nat \w+|ip policy route-map \S+|ip verify .*|ip helper-address .*|ip unnumbered \S+"
    r"|zone-member security \S+|service-policy .*|(ip )?mtu \d+|ip tcp adjust-mss \d+|encapsulation dot1[qQ] .*"
    r"|(speed|duplex|bandwidth) \w+|tunnel (mode|source|destination|vrf) .*|ip ospf (\d+ area|cost|network) \S+"
    r"|switchport( (mode|access|trunk) .*)?|(vrrp|standby) \d+ (address-family|ip|priority) \S+"
)
_PROTOCOL: _Shown = {
    r"(no )?(network|redistribute|aggregate-address|default-information|distance|passive-interface|distribute-list"
    r"|router-id|summary-address|maximum-paths|table-map)( .*)?": {},
    r"(no )?neighbor \S+ (remote-as|activate|shutdown|route-map|prefix-list|default-originate)( .*)?": {},
}
_QOS_CLASS = r"(drop|set|police|priority|bandwidth|shape|service-policy|conform-action|exceed-action)( .*)?"
_SHOWN: _Shown = {
    r"hostname \S+": {},
    # One recorded config has these level with `system`.
    r"(site-id|system-ip|region|secondary-region|role) \S+": {r"secondary-region \S+": {}},
    r"system": {r"(site-id|system-ip|region|secondary-region|role) \S+": {r"secondary-region \S+": {}}},
    r"sdwan": {
        r"interface \S+": {
            r"(ipv6 )?access-list .*": {},
            r"tloc-extension \S+": {},
            r"tunnel-interface": {r"(ipv6 )?access-list .*|(color|encapsulation|group|(no )?allow-service) .*": {}},
        },
        r"service(-chain)? .*": {r"ipv4 address .*": {}},
        r"omp": {r"(no )?shutdown": {}, r"address-family .*": {r"(no )?advertise .*": {}}},
    },
    r"policy": {
        r"(ipv6 )?access-list .*": {r"sequence \d+": _SEQUENCE, r"default-action \w+": {}},
        r"lists": {r"data(-ipv6)?-prefix-list .*": {r"ip(v6)?-prefix .*": {}}},
    },
    r"interface \S+( [a-z-]+)?": {_INTERFACE: {r"(address|priority) .*": {}}},
    r"vrf definition \S+": {r"address-family \w+": {r"route-replicate .*": {}}},
    r"ip (nat |sdwan )?route .*": {},
    r"ip nat (pool|inside|outside|settings) .*": {},
    r"ip (prefix-list|port-map) .*": {},
    r"router (ospfv?3?|bgp|eigrp|rip|omp)( .*)?": _PROTOCOL | {r"address-family .*": _PROTOCOL},
    r"route-map .*": {r"(match|set|continue)( .*)?": {}},
    r"ip access-list (standard|extended) .*": {r"(\d+ )?(permit|deny|evaluate) .*": {}},
    r"access-list \d+ (permit|deny|dynamic|evaluate) .*": {},
    r"object-group (network|service) \S+": {
        r"(host|range|any|group-object|ip|tcp|udp|tcp-udp|icmp|gre|esp|ahp|igmp|ospf|eigrp|pim|sctp)( .*)?|[\d./ ]+": {}
    },
    r"class-map .*": {r"match (not )?(access-group|class-map|protocol|dscp|ip dscp|qos-group|any)( .*)?": {}},
    r"policy-map type inspect .*": {r"class .*": {r"(inspect|pass|drop|log|service-policy)( .*)?": {}}},
    r"policy-map \S+": {r"class \S+": {_QOS_CLASS: {_QOS_CLASS: {}}}},
    r"utd engine standard( multi-tenancy)?": {r"policy \S+": {r"vrf [\w, -]+": {}}},
    r"parameter-map type umbrella global": {r"vrf \S+": {}},
    r"cts role-based enforcement": {},
    r"zone security \S+": {r"vpn [\d, -]+": {}},
    r"zone-pair security .*": {r"service-policy type inspect .*": {}},
}
# People write passwords into descriptions, and into the names of routes.
_TELLS_A_SECRET = re.compile(r"passw|pwd|secret|psk|token|community|contrase|clave|\b(key|pass|pw|pin)\b|\$\d\$", re.I)
_PROSE = re.compile(r"(^| )(description|name) .*")
# A stored text that other patterns cut may lack lines that the parsers need now.
SHOWN_LINES_DIGEST = zlib.crc32(repr(_SHOWN).encode())


def shown_lines(root: Node) -> Node:
    return Node("", _cut(root, _SHOWN))


def is_hidden(line: str) -> bool:
    return line.endswith(HIDDEN)


def _cut(parent: Node, patterns: _Shown) -> list[Node]:
    kept = []
    for node in parent.children:
        below = next((below for pattern, below in patterns.items() if re.fullmatch(pattern, node.line)), None)
        if below is None:
            kept.append(Node(_keyword_only(node), [], hash((node.line, *node.body()))))
        else:
            kept.append(Node(_without_secret_prose(node.line), _cut(node, below)))
    return kept


def _keyword_only(node: Node) -> str:
    """An ACL's entry keeps its number, which is its place."""
    number = node.words[0] if node.words[0].isdecimal() and node.keyword != HIDDEN else ""
    return " ".join(filter(None, (number, node.keyword.removesuffix(HIDDEN), HIDDEN)))


def _without_secret_prose(line: str) -> str:
    prose = _PROSE.search(line) if line.startswith(("description ", "ip route ", "ip prefix-list ")) else None
    if prose and _TELLS_A_SECRET.search(prose[0]):
        return f"{line[: prose.end(2)]} {HIDDEN}"
    return line
