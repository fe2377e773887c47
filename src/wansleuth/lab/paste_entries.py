"""The match conditions of pasted lines, as the fields of a scenario's rule. Each raises for what it does not know."""

from collections.abc import Mapping
from ipaddress import IPv4Network
from typing import Any

from wansleuth.lab.rules import PROTOCOL_NUMBERS

_PROTOCOLS = {str(number): name for name, number in PROTOCOL_NUMBERS.items()}


def parse_entry(text: str) -> dict[str, Any]:
    """`permit tcp host 10.1.1.1 10.9.0.0 0.0.255.255 eq 22`"""
    verb, protocol, *words = text.split()
    rule: dict[str, Any] = {"action": {"permit": "accept", "deny": "drop"}[verb]}
    rule["protocol"] = {"ip": None, "tcp": "tcp", "udp": "udp"}[protocol]
    for end in ("source", "destination"):
        if (first := words.pop(0)) != "any":
            rule[end] = [str(IPv4Network(words.pop(0) if first == "host" else f"{first}/{words.pop(0)}"))]
        if words[:1] in (["eq"], ["gt"], ["range"]):
            operator, low = words.pop(0), int(words.pop(0))
            ports = (
                str(low) if operator == "eq" else f"{low + 1}-65535" if operator == "gt" else f"{low}-{words.pop(0)}"
            )
            rule[f"{end}_port"] = [ports]
    if words not in ([], ["established"]):
        raise ValueError(text)
    return rule | {"established": bool(words)}


def match_line(key: str, values: list[str], prefix_lists: Mapping[str, list[str]]) -> dict[str, Any]:
    """A line under an SD-WAN sequence's `match`."""
    end, _, what = key.partition("-")
    if key == "protocol":
        [number] = values
        return {key: _PROTOCOLS[number]}
    if key in ("dscp", "app-list"):
        return {"dscp": int(values[0])} if key == "dscp" else {"app": values[0]}
    if what == "data-prefix-list":
        [name] = values
        # Prefixes that a scenario gave no name are listed under their own text.
        return {end: prefix_lists[name], f"{end}_list": None if name == "_".join(prefix_lists[name]) else name}
    return {{"ip": end, "port": f"{end}_port"}[what]: values}


def action_line(key: str, values: list[str]) -> dict[str, Any]:
    """A line under an SD-WAN sequence's `action`."""
    if key in ("local-tloc-list", "encap", "restrict"):
        return {}
    if key == "sig":
        return {"action": "sig"}
    if (key, values[0]) == ("nat", "pool"):
        return {"nat_pool": int(values[1])}
    if (key, values[0]) == ("nat", "use-vpn"):
        return {"action": "nat"}
    if (key, values[0]) == ("nat", "fallback"):
        return {"fallback": True}
    if key == "dscp":
        return {"set_dscp": int(values[0])}
    return {{"service-chain": "service_chain", "color": "only_color"}[key]: values[0]}
