from collections import Counter
from ipaddress import ip_network

import pytest

from wansleuth.evaluation.cases import KINDS, generate
from wansleuth.lab.topology import Topology
from wansleuth.lab.traces import TraceTable
from wansleuth.lab.wire.flows import flow
from wansleuth.lab.wire.running_config import running_config

CAUSES = {
    "acl_drop": {"SdwanAclDrop", "Ipv4Acl"},
    "data_policy_drop": {"SdwanDataPolicyDrop"},
    "sla_strict_drop": {"SdwanDataPolicyDrop"},
    "firewall_drop": {"FirewallPolicy", "FirewallInvalidZone"},
    "firewall_state_drop": {"FirewallNotInitiator"},
    "security_block": {"Utd"},
    "no_route": {"Ipv4NoRoute", "Ipv4Null0"},
    "tunnel_down": {"Ipv4NoRoute"},
    "routing_loop": {"IpTtlExceeded"},
    "next_hop_unresolved": {"Ipv4NoAdj"},
    "nat_failure": {"NatIn2out"},
    "mtu_drop": {"MplsFragReq"},
    "qos_drop": {"TailDrop", "Wred", "QosPolicing"},
    "ipsec_drop": {"IpsecInput"},
    "other_drop": {"Ipv4Martian", "BadIpChecksum", "Ipv4UrpfStrictFailed", "EsfDepthExceeded"},
}


@pytest.fixture(scope="module")
def cases():
    return generate(7, 600)


def traced(case):
    """The trace that the question asks for, and what it catches."""
    asked = case.asked
    prefixes = {"src-pfx": asked.source, "dst-pfx": asked.destination}
    body = {"source-site": asked.site, "vpn-id": asked.vpn, "dst-port": asked.port, "dia-vis": "true"}
    body |= {key: str(ip_network(value)) for key, value in prefixes.items() if value}
    trace = TraceTable(Topology(case.scenario), lambda: 1.0).start(body, "test")
    return trace, trace.readable()


def harms(journey):
    """Everything that goes wrong on a journey, as (the kinds it could be, direction, visit)."""
    for direction, visits in journey.legs():
        for visit in visits:
            for drop in visit.drops:
                if drop.packets is None:
                    yield {kind for kind, causes in CAUSES.items() if drop.cause in causes}, direction, visit
            tunnel, text = visit.tunnel, dict(visit.ingress_features).get("SDWAN App Route Policy", "")
            if tunnel and tunnel.loss:
                yield {"wan_loss"}, direction, visit
            elif tunnel and tunnel.latency >= 150:
                yield {"high_latency"}, direction, visit
            elif "sla_violated" in visit.flags or "best Path : yes" in text:
                yield {"sla_violation"}, direction, visit
    if journey.refused:
        yield {"connection_reset"}, None, journey.upstream[-1]
    if journey.upstream[-1].forwarded and not journey.downstream and journey.traffic.protocol == "tcp":
        yield {"no_reply"}, None, journey.upstream[-1]


def explains(fault, kinds, direction, visit):
    placed = visit.edge in (fault.device, *fault.other_devices) and fault.direction in (None, direction)
    return fault.kind in kinds and placed and (fault.color is None or fault.color == visit.egress.color)


def check(case):
    trace, batches = traced(case)
    assert bool(batches) != case.empty, case.name
    seen = [(batch, harm) for batch in batches for harm in harms(batch.journey)]
    for _, harm in seen:
        assert any(explains(fault, *harm) for fault in case.truth), case.name
    for fault in case.truth:
        shown = [(b, harm[2]) for b, harm in seen if b.journey.traffic.port == fault.port and explains(fault, *harm)]
        assert shown, case.name
        batch, visit = shown[0]
        assert flow(trace, batch)["dst_port"] == fault.port
        if fault.kind == "acl_drop":
            assert f" {fault.policy} " in running_config(batch.topology, fault.device), case.name
            keys = set(visit.feature_keys.values())
            assert (
                not keys
                or visit.drops[-1].cause == "Ipv4Acl"
                or any(key.lower() == f"acl+{fault.policy}+{fault.sequence}".lower() for key in keys)
            ), case.name
        elif fault.policy:
            keys = [key.replace("+Rule", "+").lower() for key in visit.policy_keys]
            assert any(key.endswith(f"{fault.policy}+{fault.sequence}".lower()) for key in keys), case.name


def test_the_traffic_asked_about_shows_every_injected_fault_and_no_other(cases):
    for case in cases:
        check(case)
    assert {fault.kind for case in cases for fault in case.truth} == set(KINDS)


def test_the_mix_is_as_stated(cases):
    assert Counter("empty" if case.empty else len(case.truth) for case in cases) == {0: 120, 1: 405, 2: 60, "empty": 15}
    assert sum(case.scenario.release == "20.18" for case in cases) == 200
    assert sum(case.language == "es" for case in cases) == 150
    assert len({case.name for case in cases}) == 600


def test_faults_fall_in_both_directions_and_on_hubs(cases):
    faults = [(case, fault) for case in cases for fault in case.truth]
    assert len({fault.kind for _, fault in faults if fault.direction == "downstream"}) >= 12
    assert any(edge.hub == fault.device for case, fault in faults for edge in case.scenario.edges.values())


def test_a_question_holds_what_it_is_said_to_ask(cases):
    for case in cases:
        written = (case.asked.source, case.asked.destination, case.asked.port)
        assert all(str(value) in case.scenario.question for value in written if value), case.name


def test_a_seed_always_gives_the_same_cases():
    assert generate(3, 20) == generate(3, 20) != generate(4, 20)
    assert [len(generate(3, count)) for count in range(4)] == [0, 1, 2, 3]
