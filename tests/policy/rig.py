"""The product's predictor reading a lab directly, with no server between them, and what the lab really does."""

import json
import re
import time
from ipaddress import IPv4Network
from random import Random
from types import SimpleNamespace

from tests.policy.fabrics import PORTS, random_fabric, random_traffic
from wansleuth.facts.fix import Fix
from wansleuth.investigation.locator import Locator
from wansleuth.investigation.predictor import Predictor
from wansleuth.lab.fabric_api import answer_fabric
from wansleuth.lab.paste import pasted
from wansleuth.lab.policy_api import PolicyApi
from wansleuth.lab.topology import Topology
from wansleuth.lab.walk import client_port, walk
from wansleuth.lab.wire.running_config import running_config
from wansleuth.network.trace import Scope
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.clock import ManagerClock
from wansleuth.vmanage.errors import ManagerError

KINDS = {
    **dict.fromkeys(("SdwanAclDrop", "Ipv4Acl"), "acl_drop"),
    **dict.fromkeys(("FirewallPolicy", "FirewallInvalidZone"), "firewall_drop"),
    **dict.fromkeys(("Ipv4NoRoute", "Ipv4Null0", "Internet"), "no_route"),
    "SdwanDataPolicyDrop": "data_policy_drop",
}


class MemoryNotes:
    """Values go through JSON, as they do in the store."""

    def __init__(self):
        self.values = {}

    async def get(self, key):
        return json.loads(self.values.get(key, "null"))

    async def get_many(self, keys):
        return {key: await self.get(key) for key in keys if key in self.values}

    async def put(self, key, value):
        await self.put_many({key: value})

    async def put_many(self, values):
        self.values = {key: text for key, text in self.values.items() if key not in values}
        self.values |= {key: json.dumps(value) for key, value in values.items() if value is not None}

    async def change(self, key, changed):
        await self.put(key, changed(await self.get(key)))
        return await self.get(key)


class DirectSession:
    """Paths that hold a word of `broken` fail."""

    def __init__(self, scenario):
        self.topology, self.broken, self.calls = Topology(scenario), (), []
        self.policies, self.clock = PolicyApi(self.topology, time.time()), ManagerClock()

    def use(self, change, at=None):
        self.topology = Topology(self.topology.scenario.changed(change))
        self.policies.use(self.topology, change, at or time.time())

    async def get(self, path, params=None):
        return self._answer("GET", path, {key: str(value) for key, value in (params or {}).items()}, {})

    async def post(self, path, body):
        return self._answer("POST", path, {}, body)

    def _answer(self, method, path, query, body):
        self.calls.append(path)
        asked = time.time(), method, path[1:].replace("%2F", "/"), query
        reply = self.policies.answer(*asked, body) or answer_fabric(self.topology, *asked)
        if reply is None or reply.status_code != 200 or any(word in path for word in self.broken):
            raise ManagerError("missing", "HTTP 404", status=404)
        is_json = reply.media_type == "application/json"
        return self.altered(path, json.loads(reply.body) if is_json else reply.body.decode())

    def altered(self, path, reply):
        return reply


def predictor_of(scenario, session=None):
    return Predictor(investigator_of(session or DirectSession(scenario)))


def investigator_of(session, notes=None):
    manager = Manager(session)
    return SimpleNamespace(manager=manager, locator=Locator(manager), notes=notes or MemoryNotes())


def scope_of(scenario, traffic):
    first = traffic.edge or Topology(scenario).gateway(traffic.vpn, traffic.source)
    ends = str(traffic.source), str(traffic.destination)
    return Scope(str(scenario.edges[first].site), str(traffic.vpn), *ends, traffic.port, traffic.protocol)


def fate(topology, traffic):
    """What the lab's forwarding does: None, or the drop's cause, router and direction."""
    journey = walk(topology, traffic)
    for direction, visits in journey.legs():
        for visit in visits:
            if visit.blocked:
                return visit.drops[-1].cause, visit.edge, direction
        # A private address is not reached over the internet.
        lost = not journey.downstream if direction == "upstream" else visits[-1].egress.kind != "lan"
        if lost:
            return "Internet", visits[-1].edge, direction
    return None


def treatments(topology, traffic):
    """What is done to the traffic on its way, and by which port it leaves each router."""
    visits = (visit for _, leg in walk(topology, traffic).legs() for visit in leg if not visit.blocked)
    return [(visit.edge, visit.treatments, visit.egress) for visit in visits]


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
    return [running_config(topology, name) for name in scenario.edges], scenario.data_policies, scenario.policy_groups


def opened_by(opens, traffic):
    """Whether a fix's `opens`, read as text, covers the traffic or its answers."""
    request = traffic.source, client_port(traffic), traffic.destination, traffic.port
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


async def compare_predictions(seeds, packets, *, unsupported=False, features=False):
    """Each pair's prediction, the lab's fate for it, and what would reproduce it."""
    for seed in seeds:
        scenario, dice = random_fabric(seed, unsupported=unsupported, features=features), Random(seed)
        predictor, topology = predictor_of(scenario), Topology(scenario)
        for traffic in (random_traffic(dice, features=features) for _ in range(packets)):
            yield await predictor.predict(scope_of(scenario, traffic)), fate(topology, traffic), (seed, traffic)


def side_effects(before, after, fix, others):
    """The traffic that passes, stops elsewhere or is treated otherwise since the fix, though `opens` leaves it out."""
    old, new, opens = Topology(before), Topology(after), fix.contract()["opens"]
    changed = (
        one
        for one in others
        if (fate(old, one) or ())[1:] != (fate(new, one) or ())[1:] or treatments(old, one) != treatments(new, one)
    )
    return [one for one in changed if not opened_by(opens, one)]


async def try_a_fix(seed, *, features):
    """Pastes the fix for one random flow into the lab, then its rollback, and says how that went."""
    before, dice = random_fabric(seed, features=features), Random(seed)
    traffic, predictor = random_traffic(dice, features=features), predictor_of(before)
    prediction = await predictor.predict(scope_of(before, traffic))
    if not isinstance(fix := await predictor.fix(prediction), Fix):
        return f"no commands: {fix.problem}"
    after = before.changed(with_lines(before, fix))
    again = await predictor_of(after).predict(prediction.scope)
    others = [traffic.model_copy(update={"port": port}) for port in PORTS]
    others += [random_traffic(dice, features=features) for _ in range(15)]
    restored = after.changed(with_lines(after, fix, undo=True))
    checks = {
        "not as it was checked": again.verdict == fix.proposal.after,
        "contradicts the lab": not contradiction(again, fate(Topology(after), traffic)),
        "still drops": fix.proposal.block not in again.blocks,
        "changes other traffic": not side_effects(before, after, fix, others),
        "loses its treatment": _keeps_its_treatment(before, after, fix, traffic),
        "is not undone": policy_of(restored) == policy_of(before),
    }
    failed = [name for name, passed in checks.items() if not passed]
    return f"WRONG: seed {seed} {failed}" if failed else f"fixed {fix.proposal.block.kind}"


def _keeps_its_treatment(before, after, fix, traffic):
    """For an ACL, the lab can tell what the traffic would have met with the list's drops taken out."""
    block = fix.proposal.block
    if block.kind != "acl_drop" or fate(Topology(after), traffic):
        return True
    drops = [
        number
        for number, rule in before.edges[block.device].acls[block.policy].sequences.items()
        if rule.action == "drop"
    ]
    lenient = {"sequences": dict.fromkeys(drops), "default": "accept"}
    undropped = before.changed({"edges": {block.device: {"acls": {block.policy: lenient}}}})
    return treatments(Topology(after), traffic) == treatments(Topology(undropped), traffic)
