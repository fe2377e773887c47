"""Policy groups, and the feature profiles that hold their traffic policies, lists and VPN names."""

from typing import Any

from wansleuth.lab.rules import PROTOCOL_NUMBERS, DataRule, Match, PolicyGroup
from wansleuth.lab.topology import Topology
from wansleuth.lab.wire.definitions import object_id
from wansleuth.lab.wire.envelope import Json

PROFILES = "feature-profile/sdwan"
OBJECTS, SERVICE = object_id("profile", "objects"), object_id("profile", "service")


def lookup(topology: Topology, path: str) -> list[Json] | Json | None:
    """Answer a path under `v1/`, or give None if there is no such thing."""
    groups = topology.scenario.policy_groups
    replies: dict[str, list[Json] | Json] = {
        "policy-group": [_group(topology, name, group) for name, group in groups.items()],
        "topology-group": [],
        f"{PROFILES}/service": [{"profileId": SERVICE, "profileName": "LANS", "profileType": "service"}],
        f"{PROFILES}/service/{SERVICE}/lan/vpn": {"data": _vpns(groups)},
        f"{PROFILES}/policy-object/{OBJECTS}/data-prefix": {"data": _prefix_lists(groups)},
    }
    for name, group in groups.items():
        profile, parcel = f"{PROFILES}/application-priority/{object_id('priority', name)}", _traffic_policy(name, group)
        # The profile lists its parcels without their values.
        replies[profile] = {"associatedProfileParcels": [parcel | {"payload": {"name": name}}]}
        replies[f"{profile}/traffic-policy/{parcel['parcelId']}"] = parcel
    return replies.get(path.rstrip("/"))


def _group(topology: Topology, name: str, group: PolicyGroup) -> Json:
    profiles = [{"id": OBJECTS, "name": "Default_Policy_Object_Profile", "type": "policy-object"}]
    if group.vpns:
        profiles.append({"id": object_id("priority", name), "name": name, "type": "application-priority"})
    if group.ngfw:
        profiles.append({"id": object_id("security", name), "name": f"{name}_NGFW", "type": "embedded-security"})
    counts = {"numberOfDevices": len(group.edges), "numberOfDevicesUpToDate": len(group.edges)}
    members = [topology.uuid(edge) for edge in group.edges]
    return {"id": object_id("group", name), "name": name, "devices": members, "profiles": profiles, **counts}


def _global(value: Any) -> Json:
    return {"optionType": "global", "value": value}


def _parcel(kind: str, name: str, data: Json) -> Json:
    return {"parcelId": object_id(kind, name), "parcelType": kind, "payload": {"name": name, "data": data}}


def _vpns(groups: dict[str, PolicyGroup]) -> list[Json]:
    vpns = sorted({vpn for group in groups.values() for vpn in group.vpns})
    return [_parcel("lan/vpn", f"Segment_{vpn}", {"vpnId": _global(vpn)}) for vpn in vpns]


def lists_of(rule: Match) -> dict[str, tuple[str, list[Any]]]:
    """By end. A rule takes one prefix as a value, and several only as a list."""
    ends = {"source": (rule.source_list, rule.source), "destination": (rule.destination_list, rule.destination)}
    return {
        end: (name or "_".join(map(str, prefixes)), prefixes)
        for end, (name, prefixes) in ends.items()
        if name or len(prefixes) > 1
    }


def _prefix_lists(groups: dict[str, PolicyGroup]) -> list[Json]:
    rules = (rule for group in groups.values() for rule in group.sequences.values())
    lists = dict(listed for rule in rules for listed in lists_of(rule).values())
    return [_parcel("data-prefix", name, {"entries": list(map(_entry, prefixes))}) for name, prefixes in lists.items()]


def _entry(prefix: Any) -> Json:
    return {"ipv4Address": _global(str(prefix.network_address)), "ipv4PrefixLength": _global(prefix.prefixlen)}


def _traffic_policy(name: str, group: PolicyGroup) -> Json:
    target = {"vpn": _global([f"Segment_{vpn}" for vpn in group.vpns]), "direction": _global(group.direction)}
    sequences = [
        {
            "sequenceId": _global(number),
            "sequenceName": _global(f"Rule{number}"),
            "sequenceIpType": _global("ipv4"),
            "baseAction": _global("drop" if rule.action == "drop" else "accept"),
            "match": {"entries": _match(rule)},
            "actions": _actions(rule),
        }
        for number, rule in sorted(group.sequences.items())
    ]
    data = {"dataDefaultAction": _global(group.default), "target": target, "sequences": sequences}
    return _parcel("traffic-policy", name, data)


def _match(rule: DataRule) -> list[Json]:
    lists = lists_of(rule)
    values = {
        "sourceIp": str(rule.source[0]) if rule.source and "source" not in lists else None,
        "destinationIp": str(rule.destination[0]) if rule.destination and "destination" not in lists else None,
        "sourcePort": rule.source_port or None,
        "destinationPort": rule.destination_port or None,
        "protocol": [str(PROTOCOL_NUMBERS[rule.protocol])] if rule.protocol else None,
        "dscp": rule.dscp,
    }
    references = {f"{end}DataPrefixList": object_id("data-prefix", name) for end, (name, _) in lists.items()}
    references |= {"appList": object_id("app-list", rule.app)} if rule.app else {}
    entries = [{key: _global(value)} for key, value in values.items() if value is not None]
    return entries + [{key: {"refId": _global(id)}} for key, id in references.items()]


def _actions(rule: DataRule) -> list[Json]:
    actions: list[Json] = []
    if rule.action == "nat":
        actions.append({"nat": {"useVpn": _global(True), "fallback": _global(rule.fallback)}})
    if rule.action == "sig":
        actions.append({"sig": _global(True)})
    if rule.nat_pool:
        actions.append({"natPool": _global(rule.nat_pool)})
    if rule.service_chain:
        chain = {"type": _global(rule.service_chain), "local": _global(True), "restrict": _global(True)}
        actions.append({"set": [{"serviceChain": chain}]})
    if rule.only_color:
        actions.append({"set": [{"localTlocList": {"color": _global([rule.only_color]), "restrict": _global(True)}}]})
    return actions
