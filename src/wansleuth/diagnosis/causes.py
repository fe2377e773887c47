"""What each drop cause means."""

import re
from functools import lru_cache

from wansleuth.diagnosis.finding import Kind

Meaning = tuple[Kind, str]

# Few display names have been seen on a real Manager, so each is matched loosely. The first match wins.
_BY_NAME: tuple[tuple[str, Kind, str], ...] = (
    ("implicitacl", "acl_drop", "implicit"),
    ("sdwanacl", "acl_drop", ""),
    ("^ipv[46](in|out)?(put)?acl", "acl_drop", "classic"),
    ("sdwandatapolicy|^datapolicy", "data_policy_drop", ""),
    ("approute", "sla_strict_drop", ""),
    ("(firewall|zbfw).*(invalidzone|nozone)", "firewall_drop", "zone"),
    ("(firewall|zbfw).*(nonsession|nonewsession|backpressure)", "firewall_state_drop", "capacity"),
    ("(firewall|zbfw).*(notinitiator|notfrominit|l4)", "firewall_state_drop", ""),
    ("(firewall|zbfw)policy", "firewall_drop", ""),
    ("^utd", "security_block", ""),
    ("noroute", "no_route", ""),
    ("null0", "no_route", "discard"),
    ("noadj", "next_hop_unresolved", ""),
    ("ttlexceed|ttlexpir", "routing_loop", ""),
    ("tunnellkup|tunnellookup|sdwanbfd|tlocext", "tunnel_down", "lookup"),
    ("fragreq|fragerr|reasstimeout", "mtu_drop", ""),
    ("ipsectail", "ipsec_drop", "overload"),
    ("ipsec", "ipsec_drop", ""),
    ("perflic", "qos_drop", "licence"),
    ("qospolic", "qos_drop", "policer"),
    ("taildrop|^tail$|wred", "qos_drop", ""),
    ("^nat(in2out|out2in)", "nat_failure", ""),
)

# Ids differ between Cisco's own lists, so only these are trusted, and only for a name that is not recognised.
_BY_CODE = {
    8: "Ipv4Acl", 19: "Ipv4NoRoute", 20: "QosPolicing", 23: "TailDrop", 24: "Wred", 33: "Ipv6NoRoute",
    188: "FirewallL4", 479: "SdwanImplicitAcl", 480: "SdwanAcl", 481: "SdwanBfd", 482: "SdwanAppRoute",
    483: "SdwanDataPolicy", 485: "SdwanTunnelLkup",
}  # fmt: skip
# These come from the router's data model alone, and are used only where there is no name at all.
_BY_BARE_CODE = {
    49: "FirewallNonsession", 50: "FirewallInvalidZone", 51: "FirewallBackpressure", 52: "FirewallL4Insp",
    53: "IpFragErr", 56: "IpsecInput", 58: "IpsecInvalidSa", 59: "IpsecTailDrop", 62: "IpTtlExceeded", 69: "NatIn2out",
    70: "NatOut2in", 83: "ReassTimeout", 94: "Ipv4NoAdj", 95: "Ipv4Null0", 98: "MplsFragReq", 134: "IpsecOutput",
    187: "FirewallPolicy", 190: "FirewallNoNewSession", 191: "FirewallNotInitiator", 192: "FirewallNotFromInit",
}  # fmt: skip

# For a DROP_REPORT that names no cause: the words in the name of the feature before it.
BY_FEATURE: tuple[tuple[tuple[str, ...], Meaning], ...] = (
    (("IMPLICIT", "ACL"), ("acl_drop", "implicit")),
    (("SDWAN", "ACL"), ("acl_drop", "")),
    (("ACL",), ("acl_drop", "classic")),
    (("DATA", "POLICY"), ("data_policy_drop", "")),
    (("APP", "ROUTE"), ("data_policy_drop", "")),
    (("ZBFW",), ("firewall_drop", "")),
    (("UTD",), ("security_block", "")),
)


@lru_cache(maxsize=1024)
def meaning(cause: str, code: int | None = None) -> Meaning | None:
    name = re.sub(r"^drop|[^a-z0-9]", "", cause.lower())
    found = next(((kind, variant) for pattern, kind, variant in _BY_NAME if re.search(pattern, name)), None)
    known_as = (_BY_CODE if cause else _BY_CODE | _BY_BARE_CODE).get(code or 0)
    return found or (meaning(known_as) if known_as else None)
