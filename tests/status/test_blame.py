from itertools import permutations

import pytest

from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Health, Tunnel, fits
from wansleuth.network.history import Load, Window
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.status.fabric import grouped
from wansleuth.status.load import attributed, present
from wansleuth.status.now import current_problems
from wansleuth.status.problem import Problem
from wansleuth.status.routers import Routers

NAMES, COLORS = "abcde", ("mpls", "lte")
INVENTORY = Inventory(Edge(name, name, name) for name in NAMES)


def mesh(figures):
    """Every color joins every other, as on a real fabric without `restrict`."""
    return [
        Tunnel(
            near, color, far, far_color, **{"loss": 0, "latency_ms": 20} | figures({(near, color), (far, far_color)})
        )
        for near, far in permutations(NAMES, 2)
        for color in COLORS
        for far_color in COLORS
    ]


def found(tunnels=(), health=(), alarms=(), site=None):
    problems = current_problems(Routers(INVENTORY, health), tunnels, alarms, site)
    return [(one.kind, one.device, one.color, one.side) for one in problems if one.trouble]


def counted(name, up, total, circuits_up=2):
    return Health(name, name, name, sessions_up=up, sessions=total, circuits_up=circuits_up, circuits=2)


def tloc_down(plane, name):
    return Alarm(plane + name, "tloc_down", "", "Major", True, name, color="mpls", name=f"{plane}_TLOC_Down", at=1)


@pytest.mark.parametrize(
    ("bad", "kind"),
    [
        ({"up": False}, "circuit_down"),
        ({"loss": 3}, "loss"),
        ({"latency_ms": 170}, "latency"),
        ({"jitter_ms": 80}, "jitter"),
    ],
)
def test_tunnels_between_different_colors_still_point_at_one_circuit(bad, kind):
    tunnels = mesh(lambda ends: bad if ("b", "lte") in ends else {})
    assert found(tunnels) == found(tunnels, site="b") == [(kind, "b", "lte", "circuit")]
    assert {side for *_, side in found(tunnels, site="a")} <= {"peer"}


def test_one_bad_tunnel_is_told_once_and_blamed_on_neither_end():
    tunnels = mesh(lambda ends: {"loss": 5} if ends == {("a", "mpls"), ("c", "mpls")} else {})
    assert found(tunnels) == [("loss", "a", "mpls", "path")]


def test_a_long_way_is_not_slow_and_a_trickle_is_not_loss():
    assert found(mesh(lambda ends: {"latency_ms": 220, "loss": 0.4})) == []


def test_a_circuit_with_one_tunnel_left_is_not_called_down():
    tunnels = mesh(lambda ends: {"up": ("b", "lte") not in ends or ("a", "lte") in ends})
    assert found(tunnels, site="b") == [("tunnels_down", "b", "lte", "circuit")]


def test_a_dead_port_whose_sessions_have_left_the_list_is_found_by_its_alarm():
    tunnels = [tunnel for tunnel in mesh(lambda ends: {}) if ("b", "mpls") not in (tunnel.near, tunnel.far)]
    assert found(tunnels, alarms=[tloc_down("BFD", "b")], site="b") == [("circuit_down", "b", "mpls", "circuit")]


def test_an_alarm_that_the_tunnels_contradict_is_only_an_alarm():
    assert found(mesh(lambda ends: {}), alarms=[tloc_down("BFD", "b")]) == [("alarm", "b", "mpls", None)]


def test_counts_alone_spare_the_peers():
    health = [counted("a", 4, 8), *(counted(name, 7, 8) for name in "bcde")]
    assert found(health=health) == [("tunnels_down", "a", None, None)]


def test_counts_and_alarms_alone_tell_a_hub_from_its_spokes():
    health = [counted("a", 4, 8, circuits_up=1), *(counted(name, 1, 2) for name in "bcde")]
    alarms = [tloc_down("Control", "a"), *(tloc_down("BFD", name) for name in NAMES)]
    assert found(health=health, alarms=alarms) == [("circuit_down", "a", "mpls", "circuit")]


def test_outages_that_began_days_apart_are_not_one():
    starts = {"a": 1000, "b": 1060, "c": 1200, "d": 500000}
    problems = [Problem("circuit_down", site, color="mpls", side="circuit", since=at) for site, at in starts.items()]
    assert [(one.site, one.site_count) for one in grouped(problems)] == [(None, 3), ("d", 0)]


@pytest.mark.parametrize(
    ("loads", "colors", "expected"),
    [
        ({"Gi1": (None, None)}, {"Gi1": "mpls"}, ("circuit", "likely")),
        ({"Gi1": (40, 1000), "Gi2": (50, 1000)}, {}, ("carrier", "likely")),
        ({"Gi1": (40, 1000), "Gi2": (99, 1000)}, {}, ("own_load", "possible")),
        ({"Gi1": (40, 1000), "Gi2": (99, 1000)}, {"Gi2": "lte"}, ("carrier", "likely")),
    ],
)
def test_an_unknown_bandwidth_or_color_leaves_the_side_open(loads, colors, expected):
    loss = Problem("loss", "a", system_ip="a", color="mpls", side="circuit", confidence="likely")
    ports = [Load(Window(0, 1), "a", name, percent, None, kbps) for name, (percent, kbps) in loads.items()]
    problem = attributed(loss, ports, {("a", name): color for name, color in colors.items()}, Routers(INVENTORY))
    assert (problem.side, problem.confidence) == expected


def test_a_color_is_asked_for_as_people_say_it():
    colors = ("mpls", "biz-internet", "public-internet", "private1", "lte")
    fitting = {
        word: [color for color in colors if fits(color, word)]
        for word in ("Internet", "BIZ_INTERNET", "private 1", "4G")
    }
    assert list(fitting.values()) == [["biz-internet", "public-internet"], ["biz-internet"], ["private1"], ["lte"]]


def test_a_live_load_counts_where_the_statistics_have_not_caught_up():
    recorded = {("a", "Gi1"): [Load(Window(0, 600), "a", "Gi1", 20, 200, 1000)]}
    busy, uncounted = (Load(Window(900, 900), "a", "Gi1", None, kbps) for kbps in (980, None))
    assert [load.percent for live in (busy, uncounted) for load in present(recorded, [live], 900)] == [98, 20]
    assert present(recorded, [], 9000) == []
