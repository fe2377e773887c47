"""Random policies and packets, and the product's predictor reading a lab directly, with no server between them."""

import json
import re
from ipaddress import IPv4Address, IPv4Network
from random import Random
from types import SimpleNamespace

from wansleuth.investigation.locator import Locator
from wansleuth.investigation.predictor import Predictor
from wansleuth.lab.fabric import Traffic
from wansleuth.lab.fabric_api import answer_fabric
from wansleuth.lab.paste import pasted
from wansleuth.lab.policy_api import PolicyApi
from wansleuth.lab.scenario import Scenario
from wansleuth.lab.topology import Topology
from wansleuth.lab.walk import FIRST_CLIENT_PORT, walk
from wansleuth.lab.wire.running_config import running_config
from wansleuth.network.trace import Scope
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError

VPN, LAN = 10, "GigabitEthernet5"
PORTS = (21, 22, 23, 53, 80, 123, 443, 445, 1023, 1024, 3389, 8080)
SUBNETS = {1: "10.1.4.0/24", 2: "10.2.4.0/24", 3: "10.3.5.0/24"}
ROUTED, INTERNET = "10.2.8.0/22", "203.0.113.0/24"
KINDS = {
    **dict.fromkeys(("SdwanAclDrop", "Ipv4Acl"), "acl_drop"),
    **dict.fromkeys(("FirewallPolicy", "FirewallInvalidZone"), "firewall_drop"),
    **dict.fromkeys(("Ipv4NoRoute", "Ipv4Null0"), "no_route"),
    "SdwanDataPolicyDrop": "data_policy_drop",
}


class DirectSession:
    """Paths that hold a word of `broken` fail."""

    def __init__(self, scenario):
        self.topology, self.broken, self.calls = Topology(scenario), (), []
        self.policies = PolicyApi(self.topology, 0)

    def use(self, scenario, change=None):
        self.topology = Topology(scenario)
        self.policies.use(self.topology, change or {}, 0)

    async def get(self, path, params=None):
        self.calls.append(path)
        query = {key: str(value) for key, value in (params or {}).items()}
        asked = 0, "GET", path[1:].replace("%2F", "/"), query
        reply = self.policies.answer(*asked, {}) or answer_fabric(self.topology, *asked)
        if reply is None or reply.status_code != 200 or any(word in path for word in self.broken):
            raise ManagerError("missing", "HTTP 404", status=404)
        return json.loads(reply.body) if reply.media_type == "application/json" else reply.body.decode()


def predictor_of(scenario, session=None):
    manager = Manager(session or DirectSession(scenario))
    return Predictor(SimpleNamespace(manager=manager, locator=Locator(manager)))


def scope_of(scenario, traffic):
    first = traffic.edge or Topology(scenario).gateway(traffic.vpn, traffic.source)
    ends = str(traffic.source), str(traffic.destination)
    return Scope(str(scenario.edges[first].site), str(traffic.vpn), *ends, traffic.port, traffic.protocol)


def fate(topology, traffic):
    """What the lab's forwarding does: None, or the drop's cause, router and direction."""
    for direction, visits in walk(topology, traffic).legs():
        for visit in visits:
            if visit.blocked:
                return visit.drops[-1].cause, visit.edge, direction
    return None


def contradiction(prediction, actual):
    """A block must also be the lab's, unless the prediction says that the lab's router may drop the packet first."""
    if prediction.outcome == "unknown":
        return False
    if prediction.outcome == "allowed" or actual is None:
        return (prediction.outcome == "allowed") != (actual is None)
    named = (KINDS.get(actual[0]), *actual[1:]) in {(one.kind, one.device, one.direction) for one in prediction.blocks}
    return not (named or any(doubt.device == actual[1] for doubt in prediction.verdict.doubts))


def with_lines(scenario, fix, *, undo=False):
    """Centralized policy has no commands, so the lab gets the values that a person would enter."""
    lines = (fix.rollback or fix.proposal.undo) if undo else (fix.commands or fix.proposal.lines)
    return pasted(scenario, fix.device, lines)


def policy_of(scenario):
    topology = Topology(scenario)
    return [running_config(topology, name) for name in scenario.edges], scenario.data_policies


def opened_by(opens, traffic):
    """Whether a fix's `opens`, read as text, covers the traffic or its answers."""
    request = traffic.source, FIRST_CLIENT_PORT, traffic.destination, traffic.port
    for text in opens.split("; "):
        protocol, near, far = re.fullmatch(r"(\S+) (.+) → (.+?)(?: established)?", text).groups()
        for source, source_port, destination, port in (request, request[2:] + request[:2]):
            if (
                traffic.protocol.upper() in protocol
                and _holds(near, source, source_port)
                and _holds(far, destination, port)
            ):
                return True
    return False


def _holds(end, address, port):
    hosts, _, ports = end.partition(":")
    ranges = [(one.split("-")[0], one.split("-")[-1]) for one in hosts.strip("[]").split(", ")]
    there = any(IPv4Network(low)[0] <= address <= IPv4Network(high)[-1] for low, high in ranges)
    return there and any(
        int(one.split("-")[0]) <= port <= int(one.split("-")[-1]) for one in (ports or "0-65535").split(",")
    )


def random_traffic(dice):
    destination = dice.choice((SUBNETS[2], SUBNETS[2], ROUTED, SUBNETS[3], INTERNET))
    ends = {"source": _host(dice, SUBNETS[1]), "destination": _host(dice, destination)}
    return Traffic(vpn=VPN, **ends, port=dice.choice(PORTS), protocol=dice.choice(("tcp", "tcp", "udp")))


def _host(dice, prefix):
    return IPv4Network(prefix)[dice.choice((10, 11, 64, 65, 130, 201))]


def random_fabric(seed, *, unsupported=False):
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
    return Scenario.model_validate({"edges": edges, "data_policies": policies})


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


async def compare_predictions(seeds, packets, *, unsupported=False):
    """Each pair's prediction, the lab's fate for it, and what would reproduce it."""
    for seed in seeds:
        scenario, dice = random_fabric(seed, unsupported=unsupported), Random(seed)
        predictor, topology = predictor_of(scenario), Topology(scenario)
        for traffic in (random_traffic(dice) for _ in range(packets)):
            yield await predictor.predict(scope_of(scenario, traffic)), fate(topology, traffic), (seed, traffic)


def side_effects(before, after, fix, others):
    """The traffic that passes, or stops at another router, since the fix, though `opens` does not cover it."""
    old, new, opens = Topology(before), Topology(after), fix.contract()["opens"]
    changed = (one for one in others if (fate(old, one) or ())[1:] != (fate(new, one) or ())[1:])
    return [one for one in changed if not opened_by(opens, one)]
