"""Trials of reach and of the search for a change on generated fabrics. Tests run a few seeds, and benchmarks many."""

import time
from collections import Counter
from ipaddress import IPv4Network
from random import Random

from tests.policy import fabrics, rig
from wansleuth.facts.reach import Reach
from wansleuth.investigation.change_finder import ChangeFinder
from wansleuth.investigation.predictor import Predictor
from wansleuth.investigation.sweep import Sweep
from wansleuth.lab.fabric import Traffic
from wansleuth.lab.scenario import load_scenario
from wansleuth.lab.topology import Topology
from wansleuth.lab.walk import walk
from wansleuth.network.trace import Scope
from wansleuth.policy.reach import Service
from wansleuth.policy.removal import Removal

BRANCH, DC, LAN = "Lisbon_10-1", "Munich_DC100-1", "GigabitEthernet2"
# The hosts that generated rules may name.
HOSTS = 10, 11, 64, 65, 130, 201
SSH = Scope("10", "10", "172.16.10.11", "172.16.100.11", 22, "tcp")


async def tell_nobody(progress):
    pass


async def swept(investigator, services, removal=None, progress=tell_nobody, key=""):
    sweep = Sweep(investigator, await investigator.locator.inventory(), tuple(services), progress, key, removal)
    return Reach(sweep.by_service(await sweep.run()))


async def reach_trial(seed):
    """Counts the rows of one fabric, as it is and without a router or a circuit, and those that are wrong."""
    dice = Random(seed)
    scenario = fabrics.random_fabric(seed, features=seed % 2 == 1)
    name = dice.choice(list(scenario.edges))
    scenario = scenario.changed(dice.choice(({}, {}, {"edges": {name: {"reachable": False}}}, _cut(name, None))))
    flows = [fabrics.random_traffic(dice, features=True) for _ in range(4)]
    services = [
        Service(f"S{n}", "10", (f"{one.destination}/32",), one.port, one.protocol) for n, one in enumerate(flows)
    ]
    by_name = {service.name: (service, flow) for service, flow in zip(services, flows, strict=True)}
    investigator, counts = rig.investigator_of(rig.DirectSession(scenario)), Counter()
    for row in (await swept(investigator, services)).rows():
        service, flow = by_name[row["destination"]]
        single = (await Predictor(investigator).predict(service.scope(row["site"]))).contract()
        same = all(row[key] == single[key] for key in ("outcome", "device", "policy", "sequence"))
        counts.update({"rows": 1, "differ from policy": not same, "contradicted": _contradicts(scenario, row, flow)})
    name = dice.choice([name for name, edge in scenario.edges.items() if edge.reachable])
    system_ip, color = str(scenario.edges[name].system_ip), dice.choice(("", *scenario.edges[name].colors))
    sessions = {system_ip: await investigator.manager.bfd(system_ip)} if color else {}
    removed = scenario.changed(_cut(name, color, "removed") if color else {"edges": {name: {"reachable": False}}})
    for row in (await swept(investigator, services, Removal(frozenset([system_ip]), color, sessions))).rows():
        wrong = _contradicts(removed, row, by_name[row["destination"]][1])
        lost = (row["was"], row["outcome"]) == ("allowed", "blocked")
        counts.update({"rows without": 1, "contradicted without": wrong, "lost without": lost})
        counts["unknown only without"] += row["was"] != "unknown" and row["outcome"] == "unknown"
    return counts


def _cut(name, color, key="cut"):
    return {"links": {key: {"sender": name, "color": color, "up": False}}}


def _contradicts(scenario, row, flow):
    """An allowed row holds for each host of the site, by each of its routers. A blocked one holds for some host."""
    topology, subnet = Topology(scenario), IPv4Network(fabrics.SUBNETS[int(row["site"])])
    names = [name for name, edge in scenario.edges.items() if str(edge.site) == row["site"] and edge.reachable]
    if row["outcome"] == "unknown" or flow.destination in subnet:
        return False
    if not names:
        return row["outcome"] == "allowed"
    sources = [subnet[host] for host in range(3, 255, 9)] + [subnet[host] for host in HOSTS]
    sources += [IPv4Network(fabrics.ROUTED)[host] for host in HOSTS] if row["site"] == "2" else []
    tries = (flow.model_copy(update={"source": source, "edge": name}) for source in sources for name in names)
    passes = (rig.fate(topology, one) is None for one in tries if walk(topology, one))
    return not all(passes) if row["outcome"] == "allowed" else all(passes)


def _acl(sequences=None, **acl):
    return {"edges": {DC: {"acls": {"A": {"sequences": sequences or {}, **acl}}}}}


BREAKS = (
    _acl({45: {"destination_port": 22, "protocol": "tcp", "action": "drop"}}),
    _acl({500: None}),
    _acl({500: {"source": "172.16.11.0/24"}}),
    {"edges": {DC: {"lans": {LAN: {"acl_in": "SPARE"}}}}},
    {"edges": {DC: {"routes": [{"vpn": 10, "prefix": "172.16.100.8/29", "via": "discard"}]}}},
    {"edges": {DC: {"firewall": {"sequences": {5: {"source": "172.16.10.0/24", "action": "drop"}}}}}},
)


def _innocent(dice, number):
    port = dice.randrange(1000, 9000)
    return dice.choice(
        (
            _acl({100 + number: {"destination_port": port, "action": dice.choice(("drop", "accept"))}}),
            _acl({number + 1: {"source": f"172.16.{20 + number}.0/24", "destination_port": 22, "action": "drop"}}),
            {"edges": {DC: {"lans": {LAN: {"description": f"Servers, rack {number}"}}}}},
            {"edges": {DC: {"firewall": {"sequences": {20 + number: {"destination_port": port, "action": "drop"}}}}}},
        )
    )


def history(seed, versions=20):
    """A lab whose data centre has so many versions, of which one push breaks SSH. With that push's user."""
    dice = Random(seed)
    start = _acl({500: {"source": "172.16.0.0/16"}}, default="drop", classic=dice.random() < 0.5)
    start["edges"][DC] |= {
        "lans": {LAN: {"acl_out": "A"}},
        "firewall": {"name": "FW", "vpns": 10, "default": "inspect"},
    }
    start["edges"][DC]["acls"]["SPARE"] = {"sequences": {1: {"protocol": "udp"}}, "default": "drop"}
    session, guilty = rig.DirectSession(load_scenario("healthy").changed(start)), dice.randrange(versions - 1)
    for number in range(versions - 1):
        change = dice.choice(BREAKS) if number == guilty else _innocent(dice, number)
        entry = {"message": "Template attached", "user": f"user{number}", "edge": DC}
        session.use(change | {"audit": [entry]}, time.time() - 3600 * (versions - number))
    return session, f"user{guilty}"


async def search_and_undo(session, scope=SSH, investigator=None):
    investigator = investigator or rig.investigator_of(session)
    predictor = Predictor(investigator)
    finder, prediction = ChangeFinder(investigator, predictor), await predictor.predict(scope, fresh=True)
    search = await finder.search(prediction)
    texts = sum(path.startswith("/device/history/config/") for path in session.calls)
    return search, texts, await finder.undo(prediction, search)


async def change_trial(seed):
    session, user = history(seed)
    search, texts, undo = await search_and_undo(session)
    named = "nobody" if search.change is None else "right" if search.change.user == user else "WRONG"
    return named, texts, bool(undo and undo.after.outcome == "allowed")


def ssh_passes(scenario):
    flow = Traffic(vpn=10, source=SSH.source, destination=SSH.destination, port=22)
    return rig.fate(Topology(scenario), flow) is None
