"""The IOS half of an edge's policy: access lists, object groups and the zone firewall."""

import zlib
from collections.abc import Iterator
from ipaddress import IPv4Network
from itertools import product

from wansleuth.lab.rules import Acl, AclRule, Firewall, Match, PolicyMap

# IOS prints these ports by name.
NAMED_PORTS = {
    "tcp": {"21": "ftp", "23": "telnet", "25": "smtp", "53": "domain", "80": "www", "135": "msrpc", "179": "bgp"},
    "udp": {"53": "domain", "69": "tftp", "123": "ntp", "161": "snmp", "514": "syslog"},
}


def single_entries(acl: Acl) -> dict[int, AclRule]:
    """An entry holds one value of each kind, unless it uses object groups, so a rule may take several numbers."""
    entries, last = {}, 0
    for number, rule in sorted(acl.sequences.items()):
        for single in _singles(rule, acl.object_groups):
            last = max(number, last + 1)
            entries[last] = rule.model_copy(update=single)
    return entries


def _singles(rule: Match, grouped: bool) -> Iterator[dict[str, object]]:
    if grouped:
        yield {}
        return
    keys = ("source", "source_port", "destination", "destination_port")
    values = ([[value] for value in getattr(rule, key)] or [[]] for key in keys)
    for protocol, *chosen in product(_protocols(rule) or [""], *values):
        yield {"protocol": protocol or None, **dict(zip(keys, chosen, strict=True))}


def _protocols(rule: Match) -> list[str]:
    return [rule.protocol] if rule.protocol else ["tcp", "udp"] if rule.source_port or rule.destination_port else []


def entry(rule: Match, groups: dict[str, list[str]]) -> str:
    """Several values of a kind become an object group, which is added to `groups`."""
    protocols = _protocols(rule)
    services = list(product(protocols, rule.source_port or [""], rule.destination_port or [""]))
    source, destination = (
        _end(rule.source, rule.source_wildcard, groups),
        _end(rule.destination, rule.destination_wildcard, groups),
    )
    if len(services) > 1:
        members = [
            _words(name, near and f"source {_ports(name, near)}", _ports(name, far)) for name, near, far in services
        ]
        words = [_group("service", members, groups), source, destination]
    else:
        name, near, far = services[0] if services else ("ip", "", "")
        words = [name, source, _ports(name, near), destination, _ports(name, far)]
    return _words(*words, "established" * rule.established, "" if rule.dscp is None else f"dscp {rule.dscp}")


def _words(*words: str) -> str:
    return " ".join(filter(None, words))


def _end(prefixes: list[IPv4Network], wildcard: str | None, groups: dict[str, list[str]]) -> str:
    if len(prefixes) > 1:
        return _group("network", [_prefix(prefix, str(prefix.netmask)) for prefix in prefixes], groups)
    return wildcard or next((_prefix(prefix, str(prefix.hostmask)) for prefix in prefixes), "any")


def _prefix(prefix: IPv4Network, mask: str) -> str:
    return f"host {prefix.network_address}" if prefix.prefixlen == 32 else f"{prefix.network_address} {mask}"


def _ports(protocol: str, text: str) -> str:
    low, _, high = text.partition("-")
    if high:
        return (
            f"gt {int(low) - 1}" if high == "65535" else f"lt {int(high) + 1}" if low == "0" else f"range {low} {high}"
        )
    return text and f"eq {NAMED_PORTS[protocol].get(text, text)}"


def _group(kind: str, members: list[str], groups: dict[str, list[str]]) -> str:
    """A group is named after its members. Past the second they go into a nested one."""
    if len(members) > 2:
        members = [*members[:2], _group(kind, members[2:], groups).replace("object-group", "group-object")]
    name = f"OG-{zlib.crc32(' '.join(members).encode()):08x}"
    groups[f"object-group {kind} {name}"] = members
    return f"object-group {name}"


def _defined(groups: dict[str, list[str]]) -> Iterator[str]:
    for title, members in groups.items():
        yield from (title, *(f" {member}" for member in members), "!")


def verb(rule: AclRule) -> str:
    return "deny" if rule.action == "drop" else "permit"


def classic_acl(name: str, acl: Acl) -> list[str]:
    entries, groups = single_entries(acl), dict[str, list[str]]()
    lines = [f" {number} {verb(rule)} {entry(rule, groups)}" for number, rule in entries.items()]
    last = f" {max(entries, default=0) + 1000} {'permit' if acl.default == 'accept' else 'deny'} ip any any"
    # An empty list would permit everything.
    ending = [last] if acl.default == "accept" or not lines else []
    return [*_defined(groups), f"ip access-list extended {name}", *lines, *ending]


def zone_firewall(firewall: Firewall, lan_zones: set[str]) -> Iterator[str]:
    policies = (firewall, *firewall.pairs.values())
    profiles = {rule.profile for policy in policies for rule in policy.sequences.values() if rule.profile}
    for profile in sorted(profiles):
        yield from (f"parameter-map type inspect {profile}-pmap_", f" utd-policy {profile}", "!")
    for policy in policies:
        yield from _policy_map(policy, firewall.object_groups)
    for zone, vpns in {"INSIDE": firewall.vpns, **firewall.zones}.items():
        yield from (f"zone security {zone}", *(f" vpn {vpn}" for vpn in vpns), "!")
    yield from ("zone security OUTSIDE", " vpn 0", "!") if firewall.outside else ()
    yield from (line for zone in sorted(lan_zones - firewall.zones.keys()) for line in (f"zone security {zone}", "!"))
    for (source, destination), (name, policy) in firewall.zone_pairs().items():
        yield f"zone-pair security {name} source {source} destination {destination}"
        yield from (f" service-policy type inspect {policy.name}", "!")


def _policy_map(policy: PolicyMap, grouped: bool) -> Iterator[str]:
    rules = [(policy.class_name(number), policy.sequences[number]) for number in policy.numbers()]
    for title, rule in rules:
        acl, groups = "acl".join(title.rsplit("cm", 1)), dict[str, list[str]]()
        singles = [one.model_copy(update=single) for one in (rule, *rule.also) for single in _singles(one, grouped)]
        lines = [f" {number} permit {entry(single, groups)}" for number, single in enumerate(singles, 11)]
        yield from (*_defined(groups), f"ip access-list extended {acl}", *lines, "!")
        yield from (f"class-map type inspect match-all {title}", f" match access-group name {acl}", "!")
    yield f"policy-map type inspect {policy.name}"
    for title, rule in rules:
        profile = f" {rule.profile}-pmap_" if rule.profile and rule.action == "inspect" else ""
        yield from (f" class type inspect {title}", f"  {rule.action}{profile}", " !")
    yield from (" class class-default", f"  {policy.default}", " !", "!")
