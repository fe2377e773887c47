"""Shapes that the lab never prints but a real Manager might, since no dropped flow has been recorded."""

import pytest

from wansleuth.diagnosis.diagnose import diagnose
from wansleuth.network.edge_policy import Binding, EdgePolicy
from wansleuth.network.evidence import Evidence
from wansleuth.network.flow import DropCount, End, Flow, Hop, PolicyMatch
from wansleuth.network.overlay import BfdSession, Route
from wansleuth.network.packet import Feature, Snapshot
from wansleuth.network.policy import Policy, Sequence

BRANCH, DC = End("1.1.1.1", "br", "mpls", "GigabitEthernet2"), End("1.1.1.2", "dc", "mpls", "GigabitEthernet2")
BLOCK = Policy("BLOCK-ALL", "acl", (Sequence("10", "drop"), Sequence("default", "accept")))
REPORT = Feature("DROP_REPORT")


def flow(up=4, down=0, size=60, *, dropped=None, returns=True, flags=(), **rest):
    """`dropped` is a cause and a count at the branch."""
    first = (
        End(
            "1.1.1.1",
            "br",
            "mpls",
            "GigabitEthernet2",
            100 * dropped[1] / up,
            (DropCount(dropped[0], None, dropped[1]),),
        )
        if dropped
        else BRANCH
    )
    upstream = Hop(first, DC, up, up * size, flags=frozenset(flags)), Hop(DC, None, up, up * size)
    downstream = (Hop(None, DC, down, down * size), Hop(DC, BRANCH, down, down * size))[: (1 + returns) * bool(down)]
    about = {"protocol": "tcp", "port": 22, "upstream": upstream, "downstream": downstream} | rest
    return Flow(1, 1, "10.0.1.5", "10.0.2.5", **about)


def judged(one, *features, at=DC, direction="upstream", **tables):
    details = {one.key: (Snapshot(at.name, None, direction, "", features),)} if features else {}
    diagnosis = diagnose(Evidence((one,), details=details, **tables))
    return diagnosis.verdict, [
        (cause.kind, cause.direction, cause.policy, cause.sequence) for cause in diagnosis.causes
    ]


def bound(side):
    return {DC.system_ip: EdgePolicy((BLOCK,), (Binding("BLOCK-ALL", "GigabitEthernet2", side),))}


@pytest.mark.parametrize(
    ("one", "verdict", "kinds"),
    [
        (flow(1, 1, protocol="udp", port=53, returns=False), "inconclusive", []),
        (flow(900, protocol="udp", port=20000), "inconclusive", []),
        (flow(55), "healthy", []),
        (flow(39, size=600), "healthy", []),
        (flow(2, 1, flags=["tcp_flow_reset"]), "fault", ["connection_reset"]),
        (flow(9, 6, 600, dropped=("MplsFragReq", 3)), "fault", ["mtu_drop"]),
        (flow(900, 600, 900, dropped=("MplsFragReq", 3)), "healthy", []),
        (flow(6, 4, 300, dropped=("Utd", 1)), "fault", ["security_block"]),
        (flow(20, 20, 600, dropped=("FirewallL4", 2), flags=["tcp_flow_reset"]), "healthy", []),
        (flow(100, 90, 600, dropped=("drop-tail", 9)), "degraded", ["qos_drop"]),
    ],
)
def test_the_summary_alone(one, verdict, kinds):
    found, causes = judged(one)
    assert (found, [cause[0] for cause in causes]) == (verdict, kinds)


def test_a_stream_that_a_bound_acl_drops_is_not_taken_as_delivered():
    stream = flow(900, protocol="udp", port=20000)
    assert judged(stream, policies=bound("out")) == ("fault", [("acl_drop", "upstream", "BLOCK-ALL", "10")])


@pytest.mark.parametrize("cause", ["", "SdwanAclDrop", "Ipv4Acl", "SdwanInterfacePolicyDrop", "NeverHeardOfIt"])
def test_an_acl_before_the_drop_is_named_whatever_the_cause_is_called(cause):
    features = (
        Feature("SDWAN ACL OUT", {"policy name": "BLOCK-ALL (CG:3)"}),
        Feature("DROP_REPORT", {"drop cause": cause}),
    )
    assert judged(flow(), *features, policies=bound("out"))[1] == [("acl_drop", "upstream", "BLOCK-ALL", "10")]


def test_a_packet_from_the_servers_lan_is_a_reply_even_without_event_records():
    features = Feature("Ingress Report", {"input": "GigabitEthernet2"}), Feature("SDWAN ACL IN"), REPORT
    one = flow(upstream=(Hop(BRANCH, DC, 4), Hop(End("1.1.1.2", "dc"), None, 4)))
    assert judged(one, *features, direction=None, policies=bound("in"))[1] == [
        ("acl_drop", "downstream", "BLOCK-ALL", "10")
    ]


def test_a_firewall_that_says_drop_needs_no_drop_report_and_a_reply_may_be_what_it_drops():
    answered = flow(1, 1, protocol="udp", port=53)
    assert judged(answered, Feature("ZBFW", {"action": "Drop"}), direction="downstream")[1] == [
        ("firewall_drop", "downstream", None, None)
    ]


def test_a_strict_sla_is_known_without_its_reason_line_and_named_by_the_flows_keys():
    one = flow(policies=(PolicyMatch("app_route", "AAR", "21"),))
    features = Feature("SDWAN Data Policy IN", {"action": "ACCEPT"}), Feature("SDWAN App Route Policy")
    report = Feature("DROP_REPORT", {"drop cause": "SdwanDataPolicyDrop"})
    assert judged(one, *features, report, at=BRANCH)[1] == [("sla_strict_drop", "upstream", "AAR", "21")]


@pytest.mark.parametrize(
    ("sessions", "routes", "kind"),
    [
        (None, (), "no_route"),
        ((), (), "tunnel_down"),
        ((BfdSession("9.9.9.9", "9", "mpls", "mpls", True),), (), "no_route"),
        (
            (BfdSession("9.9.9.9", "9", "mpls", "mpls", True),),
            (Route("1", "10.0.2.0/24", "1.1.1.2", usable=False),),
            "tunnel_down",
        ),
    ],
)
def test_a_tunnel_that_is_not_even_listed_explains_a_missing_route(sessions, routes, kind):
    tables = {"bfd": {} if sessions is None else {BRANCH.system_ip: sessions}, "routes": {BRANCH.system_ip: routes}}
    assert [cause[0] for cause in judged(flow(dropped=("Ipv4NoRoute", 4)), **tables)[1]] == [kind]
