"""Random fabrics and packets."""

import copy
from ipaddress import IPv4Address, IPv4Network
from random import Random

from wansleuth.lab.fabric import Traffic
from wansleuth.lab.scenario import Scenario

VPN, LAN = 10, "GigabitEthernet5"
PORTS = (21, 22, 23, 53, 80, 123, 443, 445, 1023, 1024, 3389, 8080)
SUBNETS = {1: "10.1.4.0/24", 2: "10.2.4.0/24", 3: "10.3.5.0/24"}
ROUTED, INTERNET = "10.2.8.0/22", "203.0.113.0/24"
OTHER_VPN, OTHER_LAN, POOL = 30, "GigabitEthernet6", "10.1.6.0/24"
OTHER_SUBNETS = {1: "10.1.30.0/24", 2: "10.2.30.0/24"}


def random_traffic(dice, *, features=False):
    destination = dice.choice((SUBNETS[2], SUBNETS[2], ROUTED, SUBNETS[3], INTERNET))
    if features and dice.random() < 0.3:
        destination = dice.choice(list(OTHER_SUBNETS.values()))
    ends = {"source": _host(dice, SUBNETS[1]), "destination": _host(dice, destination)}
    return Traffic(
        vpn=VPN,
        **ends,
        port=dice.choice((*PORTS, 500) if features else PORTS),
        protocol=dice.choice(("tcp", "tcp", "udp")),
    )


def _host(dice, prefix):
    return IPv4Network(prefix)[dice.choice((10, 11, 64, 65, 130, 201))]


def random_fabric(seed, *, unsupported=False, features=False):
    """A branch, a data centre that may have a pair, and a third site that may be their hub."""
    dice = Random(seed)
    edges = {}
    for site, subnet in SUBNETS.items():
        edge = _edge(dice, site, unsupported)
        for number in (1, 2) if site < 3 and dice.random() < 0.2 else (1,):
            # Now and then a pair has drifted apart.
            edge = _edge(dice, site, unsupported) if number == 2 and dice.random() < 0.1 else edge
            lan = {**edge["lans"][LAN], "vpn": VPN, "address": f"{IPv4Network(subnet)[number]}/24"}
            edges[f"R{site}-{number}"] = {**edge, "system_ip": f"10.255.{site}.{number}", "lans": {LAN: lan}}
    if dice.random() < 0.3:
        edges = {name: edge | ({} if name == "R3-1" else {"hub": "R3-1"}) for name, edge in edges.items()}
    policies = {
        f"DATA_{site}": {
            **_policy(dice, ("accept", "drop", "drop"), "accept", "data", unsupported),
            "sites": [site, 9],
            "vpns": [dice.choice((VPN, VPN, 20))],
            "vpn_list": f"VPNS_{site}",
            "direction": dice.choice(("service", "tunnel", "all")),
        }
        for site in SUBNETS
        if dice.random() < 0.3
    }
    document = {"edges": edges, "data_policies": policies}
    if features:
        _add_features(dice, document)
    return Scenario.model_validate(document)


def _edge(dice, site, unsupported):
    lan, acls = {"advertised": dice.random() > 0.02}, {}
    for side in ("in", "out"):
        if dice.random() < 0.45:
            classic = dice.random() < 0.5
            policy = _policy(dice, ("accept", "drop"), "accept", "ios" if classic else "sdwan", unsupported)
            lan[f"acl_{side}"] = f"ACL_{side}"
            acls[f"ACL_{side}"] = {**policy, "classic": classic, "object_groups": classic and dice.random() < 0.5}
    routes = {
        1: [{"prefix": "0.0.0.0/0", "via": "internet"}] * (dice.random() < 0.8),
        2: [{"prefix": ROUTED, "via": "10.2.4.254", "advertised": True}],
    }.get(site, []) + [{"prefix": "10.2.4.64/26", "via": "discard"}] * (dice.random() < 0.05)
    edge = {"site": site, "lans": {LAN: lan}, "acls": acls, "routes": [{"vpn": VPN, **route} for route in routes]}
    if dice.random() < 0.3:
        actions = ("inspect", "inspect", "inspect", "drop", "drop", *("pass",) * (dice.random() < 0.15))
        firewall = {"name": "FW", "vpns": [VPN if dice.random() < 0.9 else 20], "outside": dice.random() < 0.8}
        edge["firewall"] = firewall | _policy(dice, actions, "inspect", "firewall", unsupported)
        edge["firewall"]["object_groups"] = dice.random() < 0.5
        if dice.random() < 0.25:
            lan["zone"] = "USERS"
            edge["firewall"]["pairs"] = {
                f"ZP_{source}_{destination}": {
                    "name": f"PM_{source}_{destination}",
                    "source": source,
                    "destination": destination,
                    **_policy(dice, actions, "inspect", "firewall", unsupported),
                }
                for source, destination in (("USERS", "INSIDE"), ("INSIDE", "USERS"), ("USERS", "OUTSIDE"))
                if dice.random() < 0.8
            }
    return edge


def _policy(dice, actions, lets_through, dialect, unsupported):
    numbers = dice.sample(dice.choice((range(1, 8), range(1, 200, 10), range(10, 200, 10))), dice.randrange(6))
    sequences = {number: {**_match(dice, dialect, unsupported), "action": dice.choice(actions)} for number in numbers}
    return {"sequences": sequences, "default": lets_through if dice.random() < 0.85 else "drop"}


def _match(dice, dialect, unsupported):
    match, ios = {}, dialect in ("ios", "firewall")
    for end in ("source", "destination"):
        if ios and dice.random() < 0.15:
            address = IPv4Address(_host(dice, dice.choice(list(SUBNETS.values()))))
            match[f"{end}_wildcard"] = f"{address} {dice.choice(('0.255.0.255', '0.3.255.254', '0.0.0.192'))}"
        elif dice.random() < 0.55:
            subnets = [dice.choice((*SUBNETS.values(), ROUTED, INTERNET)) for _ in range(dice.choice((1, 1, 2, 4)))]
            match[end] = [
                str(IPv4Network((_host(dice, one), dice.choice((32, 26, 24, 16, 8))), False)) for one in subnets
            ]
            if not ios and dice.random() < 0.3:
                match[f"{end}_list"] = f"LIST_{dice.randrange(10**9)}"
    if dice.random() < 0.7:
        ports = [str(port) for port in PORTS] + ["0-1023", "20-23", "8000-8999", "1024-65535"]
        match[dice.choice(("destination_port", "destination_port", "source_port"))] = dice.sample(
            ports, dice.randint(1, 3)
        )
    if dice.random() < 0.6:
        match["protocol"] = dice.choice(("tcp", "tcp", "udp"))
        match["established"] = dialect == "ios" and match["protocol"] == "tcp" and dice.random() < 0.25
    if unsupported and dice.random() < 0.4:
        match |= {"app": "unknown"} if dialect == "data" else {"dscp": dice.choice((0, 46))}
    return match


def _add_features(dice, document):
    """What real fabrics use beyond plain filters: other VPNs, policy groups, regions, services, NAT and SIG."""
    edges, policies = document["edges"], document["data_policies"]
    leaks = dice.sample([(VPN, OTHER_VPN), (OTHER_VPN, VPN)], dice.choice((0, 1, 2, 2, 2)))
    exports = dice.sample([(VPN, OTHER_VPN), (OTHER_VPN, VPN)], dice.choice((0, 1, 2, 2, 2)))
    document["exports"] = [{"from_vpn": one, "to_vpn": other} for one, other in exports]
    for name, edge in edges.items():
        edge = edges[name] = copy.deepcopy(edge)
        edge |= {"region": edge["site"], "nat": dice.random() < 0.85, "service_chains": {"SC1": {"blocked_ports": 23}}}
        edge["colors"] = ["biz-internet"] if dice.random() < 0.15 else ["mpls", "biz-internet"]
        if subnet := OTHER_SUBNETS.get(edge["site"]):
            edge["lans"][OTHER_LAN] = {"vpn": OTHER_VPN, "address": f"{IPv4Network(subnet)[int(name[-1])]}/24"}
        if edge["site"] == 1:
            edge["leaks"] = [{"from_vpn": one, "to_vpn": other} for one, other in leaks]
            if dice.random() < 0.4:
                edge["nat_pools"] = {1: {"vpn": VPN, "prefix": POOL, "advertised": dice.random() < 0.9}}
            if edge["routes"] and dice.random() < 0.1:
                edge["routes"][0]["via"] = "sig"
        _add_treatments(dice, edge)
    if dice.random() < 0.5:
        policies.setdefault("DATA_1", {"sites": [1], "vpns": [VPN], "sequences": {}})
    for name, policy in list(policies.items()):
        site = policy["sites"][0]
        for number in dice.sample(range(203, 260, 7), dice.randrange(3)):
            policy["sequences"][number] = _match(dice, "data", False) | dice.choice(_STEERING)
        if (choice := dice.random()) < 0.5:
            members = [edge for edge in edges if edges[edge]["site"] == site]
            rules = {key: value for key, value in policies.pop(name).items() if key not in ("sites", "vpn_list")}
            document.setdefault("policy_groups", {})[f"GROUP_{site}"] = {"edges": members, **rules}
        elif choice < 0.7:
            policy |= {"sites": [], "regions": [site]}


_STEERING = (
    *({"action": "nat"}, {"action": "nat", "fallback": True}, {"action": "sig"}),
    *({"nat_pool": 1}, {"nat_pool": 1}, {"service_chain": "SC1"}, {"only_color": "mpls"}),
)


def _add_treatments(dice, edge):
    for acl in edge["acls"].values():
        for rule in acl["sequences"].values():
            if not acl["classic"] and rule["action"] == "accept" and dice.random() < 0.5:
                rule |= dice.choice(({"service_chain": "SC1"}, {"set_dscp": 46}))
    if firewall := edge.get("firewall"):
        firewall["zone_pair"] = dice.random() < 0.8
        for rule in firewall["sequences"].values():
            rule["profile"] = "GUARD" if rule["action"] == "inspect" and dice.random() < 0.6 else None
        firewall["zones"] = {"CARDS": [OTHER_VPN]} if dice.random() < 0.8 else {}
        if firewall["zones"] and dice.random() < 0.7:
            policy = _policy(dice, ("inspect", "drop"), "inspect", "firewall", False)
            pair = {"name": "PM_CARDS", "source": "INSIDE", "destination": "CARDS", **policy}
            firewall["pairs"] = firewall.get("pairs", {}) | {"ZP_CARDS": pair}
