"""Generated questions about routers, ports, neighbors, hosts and circuits, each with what its answer must say."""

from collections.abc import Callable
from ipaddress import IPv4Interface
from itertools import cycle, islice
from random import Random
from typing import Any

from wansleuth.evaluation.status_setting import Setting, StatusCase, Truth
from wansleuth.lab.scenario import Scenario

_WEEK_MINUTES = 7 * 24 * 60
# Model-written: each question's kind of fact, its command, a plain wording, and a Spanish one.
_QUESTIONS = {
    "fleet": ("routers", "routers", "which routers need attention?", "routers"),
    "router": ("routers", "routers {site}", "what is the serial number of the {site} router?", "routers {site}"),
    "release": ("routers", "routers not on 17.15", "which routers are not on 17.15?", "routers sin 17.15"),
    "certificates": ("routers", "certificates", "is any certificate going to expire?", "certificados"),
    "ports": ("interfaces", "interfaces {site}", "are there interface errors at {site}?", "puertos de {site}"),
    "sig": ("interfaces", "sig tunnels {site}", "are the sig tunnels up at {site}?", "túneles sig de {site}"),
    "neighbors": ("neighbors", "neighbors {site}", "is bgp established at {site}?", "vecinos de {site}"),
    "host": ("name", "where is {host}", "which site has {host}?", "¿dónde está {host}?"),
    "load": (
        "circuit_ranking",
        "circuits by load last 7 days",
        "which circuits need upgrading?",
        "circuitos por carga",
    ),
    "loss": ("circuit_ranking", "circuits by loss", "which circuits lose most packets?", "circuitos por pérdida"),
    "downtime": ("circuit_ranking", "circuits by downtime", "what was our availability?", "disponibilidad"),
}


def _says(state: str | None, fault: str | None = None, **values: Any) -> Truth:
    """A double underscore leads into a list or a record, as in `rows__0__device`."""
    stated = {"state": state} if state else {}
    return Truth(fault, says=stated | {path.replace("__", "."): value for path, value in values.items()})


def _concern(setting: Setting, kind: str, state: str = "degraded") -> Truth:
    return _says(state, kind, attention=1, rows__0__device=setting.branch, rows__0__concerns__0__kind=kind)


def _sound(setting: Setting) -> Truth:
    return _says("healthy")


def _certificate_ends(setting: Setting) -> Truth:
    setting.router["certificate_days"] = setting.dice.randint(1, 59)
    return _concern(setting, "certificate")


def _certificate_ended(setting: Setting) -> Truth:
    setting.router["certificate_days"] = -setting.dice.randint(1, 300)
    return _concern(setting, "expired", "fault")


def _certificate_has_time(setting: Setting) -> Truth:
    setting.router["certificate_days"] = setting.dice.randint(62, 200)
    return _says("healthy", expiring=0)


def _controllers_certificate(setting: Setting) -> Truth:
    setting.document["controller_certificate_days"] = setting.dice.randint(1, 59)
    return _says("degraded", "certificate", rows__0__controller=True)


def _crashes(setting: Setting) -> Truth:
    setting.router["crashes"] = setting.dice.randint(1, 4)
    return _concern(setting, "crashes")


def _reboots(setting: Setting) -> Truth:
    setting.router.update(reboots=setting.dice.randint(6, 40), uptime_days=setting.dice.uniform(0.2, 6))
    return _concern(setting, "reboots")


def _memory(setting: Setting) -> Truth:
    setting.router["memory"] = setting.dice.randint(91, 99)
    return _concern(setting, "memory")


def _out_of_sync(setting: Setting) -> Truth:
    setting.router["in_sync"] = False
    return _concern(setting, "config")


def _left_behind(setting: Setting) -> Truth:
    for name, edge in setting.edges.items():
        old, new = ("17.09.05a.0.6", "17.12.04.0.4"), ("17.15.01a.0.193", "17.15.03.0.1")
        edge["version"] = setting.dice.choice(old if name == setting.branch else new)
    return _says(None, count=1, rows__0__device=setting.branch)


def _port_trouble(setting: Setting, trouble: str) -> Truth:
    return _says("degraded", trouble, troubled=1, rows__0__name=setting.lan, rows__0__troubles=[trouble])


def _port_down(setting: Setting) -> Truth:
    setting.edges[setting.branch]["lans"][setting.lan]["up"] = False
    return _port_trouble(setting, "down")


def _port_errors(setting: Setting) -> Truth:
    setting.router["errors"] = {setting.lan: setting.dice.randint(5, 5000)}
    return _port_trouble(setting, "errors")


def _port_flaps(setting: Setting) -> Truth:
    setting.router["port_flaps"] = {setting.lan: setting.dice.randint(3, 20)}
    return _port_trouble(setting, "flaps")


def _half_duplex(setting: Setting) -> Truth:
    """Only a physical port has a duplex."""
    lans = setting.edges[setting.branch]["lans"]
    lans["GigabitEthernet0/1/5"], setting.lan = lans.pop(setting.lan), "GigabitEthernet0/1/5"
    setting.router["half_duplex"] = [setting.lan]
    return _port_trouble(setting, "half_duplex")


def _sig_up(setting: Setting) -> Truth:
    setting.router["sig"] = True
    return _says("healthy", rows__0__role="sig")


def _sig_down(setting: Setting) -> Truth:
    setting.edges[setting.branch]["sig_up"] = False
    return _says("degraded", "down", rows__0__role="sig", rows__0__state="down")


def _neighbor(setting: Setting, protocol: str, state: str) -> None:
    others = [{"protocol": "bgp", "peer": "192.0.2.9"}, {"protocol": "ospf", "peer": "192.0.2.8"}]
    setting.router["neighbors"] = [*others, {"protocol": protocol, "peer": "192.0.2.1", "state": state}]


def _neighbors_up(setting: Setting) -> Truth:
    _neighbor(setting, "bgp", "")
    return _says("healthy")


def _neighbor_down(setting: Setting) -> Truth:
    _neighbor(setting, *setting.dice.choice((("bgp", "idle"), ("bgp", "fsm-active"), ("ospf", "ospf-nbr-init"))))
    return _says("degraded", "neighbor", rows__0__peer="192.0.2.1", rows__0__up=False)


def _neighbor_in_a_new_state(setting: Setting) -> Truth:
    _neighbor(setting, "bgp", "dampened")
    return _says("inconclusive", "unknown", rows__0__state="dampened")


def _control_lost(setting: Setting) -> Truth:
    causes = {
        "certificate": "expired",
        "clock": "certificate",
        "organization": "organization",
        "not_listed": "not_listed",
    }
    setting.router["control_failure"], cause = setting.dice.choice(list(causes.items()))
    return _says("fault", "control", lost__0__device=setting.branch, lost__0__failure__cause=cause)


def _sighting(presence: str) -> Truth:
    return _says(None, addresses__0__sightings__0__presence=presence)


def _host_seen(setting: Setting) -> Truth:
    setting.document["hosts"] = {_host(setting): {}}
    return _sighting("seen")


def _host_silent(setting: Setting) -> Truth:
    return _sighting("silent")


def _hosts_port_down(setting: Setting) -> Truth:
    for edge in setting.edges.values():
        if str(edge["site"]) == setting.site:
            edge["lans"][setting.lan]["up"] = False
    return _sighting("port_down")


def _host(setting: Setting) -> str:
    return str(IPv4Interface(setting.edges[setting.branch]["lans"][setting.lan]["address"]).network[5])


def _worst(setting: Setting, **values: Any) -> Truth:
    return _says("degraded", "circuit", rows__0__device=setting.branch, rows__0__color=setting.color, **values)


def _busy_circuit(setting: Setting) -> Truth:
    """Another circuit peaks higher, but for too short a time to count."""
    load = setting.dice.randint(82, 95)
    setting.add(color=setting.color, load=load, minutes_ago=4000, minutes=setting.dice.randint(900, 3000))
    setting.add(edge=setting.peer, color=setting.other, load=100, minutes_ago=900, minutes=120)
    return _worst(setting, troubled=1, rows__0__p95_percent=load)


def _lossy_circuit(setting: Setting) -> Truth:
    setting.add(color=setting.color, loss=setting.dice.randint(6, 20), minutes_ago=4000, minutes=3000)
    return _worst(setting)


def _dropping_circuit(setting: Setting) -> Truth:
    lengths = [setting.dice.randint(30, 200) for _ in range(setting.dice.randint(2, 6))]
    for number, minutes in enumerate(lengths):
        setting.add(color=setting.color, down=True, minutes_ago=300 + 400 * number, minutes=minutes)
    return _worst(
        setting, rows__0__outages=len(lengths), rows__0__availability=100 - 100 * sum(lengths) / _WEEK_MINUTES
    )


Plot = Callable[[Setting], Truth]
_PLOTS: dict[Plot, tuple[str, ...]] = {
    _sound: ("fleet", "router", "ports", "neighbors"),
    _certificate_ends: ("fleet", "router", "certificates"),
    _certificate_ended: ("fleet", "certificates"),
    _certificate_has_time: ("certificates",),
    _controllers_certificate: ("fleet", "certificates"),
    _crashes: ("fleet", "router"),
    _reboots: ("fleet",),
    _memory: ("fleet",),
    _out_of_sync: ("fleet", "router"),
    _left_behind: ("release",),
    _port_down: ("ports",),
    _port_errors: ("ports",),
    _port_flaps: ("ports",),
    _half_duplex: ("ports",),
    _sig_up: ("sig",),
    _sig_down: ("sig", "ports"),
    _neighbors_up: ("neighbors",),
    _neighbor_down: ("neighbors",),
    _neighbor_in_a_new_state: ("neighbors",),
    _control_lost: ("neighbors",),
    _host_seen: ("host",),
    _host_silent: ("host",),
    _hosts_port_down: ("host",),
    _busy_circuit: ("load",),
    _lossy_circuit: ("loss",),
    _dropping_circuit: ("downtime",),
}
PLANS = tuple((plot, question) for plot, questions in _PLOTS.items() for question in questions)


def generate(seed: int, count: int) -> list[StatusCase]:
    """The same seed and count always give the same cases. Each plan comes once before any comes again."""
    plans = islice(cycle(Random(seed).sample(PLANS, len(PLANS))), count)
    return [_case(f"{seed}-d{number:03}", plot, question) for number, (plot, question) in enumerate(plans, 1)]


def _case(number: str, plot: Plot, question: str) -> StatusCase:
    dice, label = Random(number), plot.__name__.strip("_")
    setting = Setting(dice, pair=dice.random() < 0.2)
    truth, (kind, *wordings) = plot(setting), _QUESTIONS[question]
    wording = dice.choice(wordings)
    typed = wording.format(site=setting.edges[setting.branch]["site_name"], host=_host(setting))
    scenario = Scenario.model_validate({**setting.document, "question": typed, "description": label})
    site = setting.site if "{site}" in wording else None
    return StatusCase(f"{number}-{label}-{question}", label, scenario, kind, site, truth)
