"""Centralized policies as the Manager's policy builder stores them, and who manages each edge."""

import json
from collections.abc import Mapping
from uuid import NAMESPACE_URL, uuid5

from wansleuth.lab.fabric import Edge
from wansleuth.lab.rules import PROTOCOL_NUMBERS, AppRoutePolicy, AppRouteRule, DataPolicy, DataRule, Match
from wansleuth.lab.scenario import Scenario
from wansleuth.lab.topology import Topology
from wansleuth.lab.wire.envelope import Json


def lookup(scenario: Scenario, path: str) -> list[Json] | Json | None:
    """Answer a path under `template/policy/` with rows, with one object, or with None if there is no such thing."""
    definitions = {
        "definition/data": [_data(name, policy) for name, policy in scenario.data_policies.items()],
        "definition/approute": [_app_route(name, policy) for name, policy in scenario.app_route_policies.items()],
        # The lab's ACLs are written in each edge's CLI, so the builder knows none of them.
        "definition/acl": [],
        "definition/control": [_exports(scenario)] if scenario.exports else [],
    }
    path = path.rstrip("/")
    if path == "vsmart":
        return _activated(scenario)
    if path in definitions:
        return [{key: found[key] for key in ("name", "type", "definitionId")} for found in definitions[path]]
    collections = definitions | _lists(scenario)
    if path in collections:
        return collections[path]
    collection, _, wanted = path.rpartition("/")
    items = collections.get(collection, [])
    return next((item for item in items if wanted in (item.get("definitionId"), item.get("listId"))), None)


def managed(topology: Topology, query: Mapping[str, str]) -> list[Json]:
    """Who writes each edge's config. As on 20.18, an edge in a configuration group reports the mode `cli`."""
    wanted = query.get("deviceIP")
    names = topology.edges if wanted is None else filter(None, [topology.by_system_ip.get(wanted)])
    return [
        {
            "uuid": topology.uuid(name),
            "host-name": name,
            "system-ip": str(edge.system_ip),
            "configOperationMode": "vmanage" if edge.template else "cli",
            "managed-by": _managed_by(topology.scenario, name, edge),
            "configStatusMessage": "In Sync",
            **({"template": edge.template, "managed-by": f"Template {edge.template}"} if edge.template else {}),
        }
        for name, edge in ((name, topology.edges[name]) for name in names)
    ]


def _managed_by(scenario: Scenario, name: str, edge: Edge) -> str:
    """A router in a policy group is in a configuration group too. Only later releases name both here."""
    group = scenario.group_of(name)
    if not (edge.config_group or group):
        return "Unmanaged"
    both = f", Policy-Group {group}" if group and scenario.release == "20.18" else ""
    return f"Config-Group {edge.config_group or group}{both}"


def object_id(kind: str, name: str) -> str:
    return str(uuid5(NAMESPACE_URL, f"{kind}/{name}"))


def _policies(scenario: Scenario) -> list[tuple[str, str, DataPolicy | AppRoutePolicy]]:
    return [
        *(("data", name, policy) for name, policy in scenario.data_policies.items()),
        *(("appRoute", name, policy) for name, policy in scenario.app_route_policies.items()),
    ]


def _activated(scenario: Scenario) -> list[Json]:
    assembly = []
    for kind, name, policy in _policies(scenario):
        entry: Json = {"vpnLists": [object_id("vpn", policy.vpn_list)]}
        if policy.sites:
            entry["siteLists"] = [object_id("site", f"{name}_SITES")]
        if policy.regions:
            entry["regionIds"] = list(map(str, policy.regions))
        if isinstance(policy, DataPolicy):
            entry["direction"] = policy.direction
        entries = [entry] if policy.sites or policy.regions else []
        assembly.append({"definitionId": object_id(kind, name), "type": kind, "entries": entries})
    if scenario.exports:
        everywhere = {"direction": "in", "siteLists": [object_id("site", "ALL_SITES")]}
        assembly.append({"definitionId": object_id("control", "EXPORTS"), "type": "control", "entries": [everywhere]})
    policy_row = {"policyName": "FABRIC_POLICY", "policyId": object_id("vsmart", ""), "policyType": "feature"}
    definition = json.dumps({"assembly": assembly})
    return [{**policy_row, "isPolicyActivated": True, "policyDefinition": definition}] if assembly else []


def _lists(scenario: Scenario) -> dict[str, list[Json]]:
    lists: dict[str, dict[str, list[Json]]] = {"site": {}, "vpn": {}, "dataprefix": {}, "app": {}, "sla": {}}
    for _, name, policy in _policies(scenario):
        lists["site"][f"{name}_SITES"] = [{"siteId": str(site)} for site in policy.sites]
        lists["vpn"][policy.vpn_list] = [{"vpn": str(vpn)} for vpn in policy.vpns]
        for rule in policy.sequences.values():
            if app := getattr(rule, "app", None):
                lists["app"][app] = [{"app": app}]
            for title, prefixes in rule.prefix_lists().items():
                lists["dataprefix"][title] = [{"ipPrefix": str(prefix)} for prefix in prefixes]
    for export in scenario.exports:
        lists["site"]["ALL_SITES"] = [{"siteId": "1-4294967295"}]
        lists["vpn"] |= {f"VPN_{vpn}": [{"vpn": str(vpn)}] for vpn in (export.from_vpn, export.to_vpn)}
    for name, sla in scenario.sla_classes.items():
        lists["sla"][name] = [{key: str(value) for key, value in sla.model_dump().items()}]
    return {
        f"list/{kind}": [
            {"listId": object_id(kind, name), "name": name, "type": kind, "entries": entries}
            for name, entries in named.items()
        ]
        for kind, named in lists.items()
    }


def _match(rule: Match) -> Json:
    values = {
        "sourceIp": "" if rule.source_list else " ".join(map(str, rule.source)),
        "destinationIp": "" if rule.destination_list else " ".join(map(str, rule.destination)),
        "sourcePort": " ".join(rule.source_port),
        "destinationPort": " ".join(rule.destination_port),
        "protocol": str(PROTOCOL_NUMBERS[rule.protocol]) if rule.protocol else "",
        "dscp": "" if rule.dscp is None else str(rule.dscp),
    }
    lists = {"sourceDataPrefixList": rule.source_list, "destinationDataPrefixList": rule.destination_list}
    entries = [{"field": field, "value": value} for field, value in values.items() if value]
    entries += (
        [{"field": "appList", "ref": object_id("app", rule.app)}] if isinstance(rule, DataRule) and rule.app else []
    )
    return {
        "entries": entries
        + [{"field": field, "ref": object_id("dataprefix", name)} for field, name in lists.items() if name]
    }


def _sequence(kind: str, number: int, rule: Match, actions: list[Json]) -> Json:
    names = {"sequenceId": number, "sequenceName": "Custom", "sequenceType": kind, "sequenceIpType": "ipv4"}
    return {**names, "match": _match(rule), "actions": actions}


def _data(name: str, policy: DataPolicy) -> Json:
    sequences = [
        _sequence("data", number, rule, _data_actions(rule))
        | {"baseAction": "drop" if rule.action == "drop" else "accept"}
        for number, rule in sorted(policy.sequences.items())
    ]
    identity = {"name": name, "type": "data", "definitionId": object_id("data", name)}
    return {**identity, "sequences": sequences, "defaultAction": {"type": policy.default}}


def _data_actions(rule: DataRule) -> list[Json]:
    actions: list[Json] = []
    if rule.action == "nat":
        fallback = [{"field": "fallback", "value": ""}] if rule.fallback else []
        actions.append({"type": "nat", "parameter": [{"field": "useVpn", "value": "0"}, *fallback]})
    if rule.action == "sig":
        actions.append({"type": "sig", "parameter": ""})
    if rule.nat_pool:
        actions.append({"type": "nat", "parameter": {"field": "pool", "value": str(rule.nat_pool)}})
    if rule.service_chain:
        chain = {"type": rule.service_chain, "local": "", "restrict": ""}
        actions.append({"type": "set", "parameter": [{"field": "serviceChain", "value": chain}]})
    if rule.only_color:
        tlocs = {"color": rule.only_color, "encap": "ipsec", "restrict": ""}
        actions.append({"type": "set", "parameter": [{"field": "localTlocList", "value": tlocs}]})
    return actions


def _exports(scenario: Scenario) -> Json:
    sequences = [
        {
            "sequenceId": 1 + 10 * place,
            "sequenceType": "route",
            "baseAction": "accept",
            "match": {"entries": [{"field": "vpnList", "ref": object_id("vpn", f"VPN_{export.from_vpn}")}]},
            "actions": [
                {"type": "exportTo", "parameter": {"field": "vpnList", "ref": object_id("vpn", f"VPN_{export.to_vpn}")}}
            ],
        }
        for place, export in enumerate(scenario.exports)
    ]
    identity = {"name": "EXPORTS", "type": "control", "definitionId": object_id("control", "EXPORTS")}
    return {**identity, "sequences": sequences, "defaultAction": {"type": "accept"}}


def _app_route(name: str, policy: AppRoutePolicy) -> Json:
    sequences = [
        _sequence("appRoute", number, rule, _sla_actions(rule)) for number, rule in sorted(policy.sequences.items())
    ]
    return {"name": name, "type": "appRoute", "definitionId": object_id("appRoute", name), "sequences": sequences}


def _sla_actions(rule: AppRouteRule) -> list[Json]:
    parameters = [{"field": "name", "ref": object_id("sla", rule.sla)}]
    if rule.preferred_color:
        parameters.append({"field": "preferredColor", "value": rule.preferred_color})
    if rule.otherwise != "any":
        parameters.append({"field": "strict" if rule.otherwise == "strict" else "fallbackToBestPath"})
    backup = [{"type": "backupSlaPreferredColor", "parameter": rule.backup_color}] if rule.backup_color else []
    return [{"type": "slaClass", "parameter": parameters}, *backup]
