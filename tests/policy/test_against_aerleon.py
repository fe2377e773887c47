"""aerleon writes IOS ACLs from a policy of its own, and judges packets by that policy, never by the text."""

from ipaddress import IPv4Network
from random import Random

import pytest
from aerleon import api
from aerleon.lib.cisco import PortMap
from aerleon.lib.naming import Naming

from wansleuth.network.policy import PROTOCOL_NUMBERS, Wildcard
from wansleuth.network.spans import addresses, only
from wansleuth.policy.matching import candidates
from wansleuth.policy.packets import Packets
from wansleuth.vmanage.config_tree import config_tree
from wansleuth.vmanage.ios_acls import PORT_NAMES, ios_acls

PORTS = (22, 53, 80, 85, 443, 1024, 5060, 40000)


def host(dice):
    return f"10.{dice.randrange(3)}.{dice.randrange(4)}.{dice.choice((1, 130))}"


def drawn(dice, style):
    networks = {
        f"N{n}": {"values": [{"address": str(IPv4Network((host(dice), length), False))} for _ in range(6)]}
        for n, length in enumerate((24, 24, 25, 32, 23))
    }
    ranges = (*PORTS, "80-90", "1-1023", "1024-65535")
    services = {
        f"S{n}": [{"port": port, "protocol": name} for port in dice.sample(ranges, 2) for name in ("tcp", "udp")]
        for n in range(4)
    }
    terms = []
    for number in range(8):
        term = {"name": f"t{number}", "action": dice.choice(("accept", "deny"))}
        term |= {"logging": True} if dice.random() < 0.3 else {}
        term["protocol"] = dice.choice(("tcp", "udp", ["tcp", "udp"]))
        for key, names in (("address", networks), ("port", services)):
            term |= {
                f"{end}-{key}": dice.choice(list(names)) for end in ("source", "destination") if dice.random() < 0.5
            }
        terms.append(term)
    definitions = Naming()
    definitions.ParseDefinitionsObject({"networks": networks, "services": services}, "drawn")
    return {"filename": "x", "filters": [{"header": {"targets": {"cisco": f"T {style}"}}, "terms": terms}]}, definitions


@pytest.mark.parametrize("style", ["extended", "extended enable_dsmo"])
def test_packets_get_the_action_that_aerleon_gives_them(style):
    seen, holes = set(), 0
    for dice in map(Random, range(6)):
        policy, definitions = drawn(dice, style)
        [acl] = ios_acls(config_tree(api.Generate([policy], definitions)["x.acl"]))
        holes += sum(isinstance(one.condition.sources, Wildcard) for one in acl.sequences)
        actions = {term["name"]: term["action"] for term in policy["filters"][0]["terms"]}
        for _ in range(25):
            ends, ports, protocol = (host(dice), host(dice)), dice.choices(PORTS, k=2), dice.choice(("tcp", "udp"))
            matched = api.AclCheck(policy, definitions, *ends, *map(str, ports), protocol)["T"]
            expected = actions[next(iter(matched))] if matched else "implicit deny"
            packet = Packets(*(addresses([end]) for end in ends), only(PROTOCOL_NUMBERS[protocol]), *map(only, ports))
            [entry] = candidates(acl, packet)
            assert expected == ("implicit deny" if entry.number == "default" else "deny" if entry.drops else "accept")
            seen.add(expected)
    assert len(seen) == 3
    assert bool(holes) == ("dsmo" in style)


def test_port_names_agree_with_aerleons():
    """Its table also holds names that only other Cisco systems have."""
    theirs = {(PortMap.GetProtocol(port, name), port) for port in range(1, 5000) for name in ("tcp", "udp")}
    shared = {(name, port) for name, port in theirs if name in PORT_NAMES}
    assert len(shared) > 30
    assert {(name, port) for name, port in shared if PORT_NAMES[name] != port} == set()
