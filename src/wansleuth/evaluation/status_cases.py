"""Generated questions about status and history: a random fabric, something done to it, and the right answer."""

from collections.abc import Callable
from itertools import cycle, islice
from random import Random
from typing import Any

from wansleuth.evaluation.status_setting import Asks, Setting, StatusCase, Truth
from wansleuth.lab.scenario import Scenario

_HOURS = 12
# Model-written: the commands, and their plainest wordings.
_QUESTIONS: dict[Asks, dict[str, tuple[str, ...]]] = {
    "site_status": {"en": ("status {site}", "is {site} ok?"), "es": ("estado de {site}",)},
    "fabric_status": {"en": ("status", "anything down?"), "es": ("estado", "¿hay algo caído?")},
    "history": {
        "en": (f"history {{site}} last {_HOURS} hours", f"what happened at {{site}} in the last {_HOURS} hours?"),
        "es": (f"historial de {{site}} últimas {_HOURS} horas",),
    },
}


def _healthy(setting: Setting, asks: Asks) -> Truth:
    return Truth()


def _housekeeping(setting: Setting, asks: Asks) -> Truth:
    name = setting.dice.choice(("Site-ID_Change", "New_CSR_Generated", "Root_Cert_Chain_Installed"))
    setting.document["alarms"] = {"routine": {"name": name, "edge": setting.branch, "severity": "Critical"}}
    return Truth()


def _loss_that_is_over(setting: Setting, asks: Asks) -> Truth:
    times = {"minutes_ago": _HOURS * 60 + 200, "minutes": 90} if asks == "history" else setting.over()
    setting.add(color=setting.color, loss=setting.loss(), **times)
    return Truth()


def _peers_circuit_down(setting: Setting, asks: Asks) -> Truth:
    setting.add(edge=setting.peer, color=setting.color, down=True)
    return Truth()


def _no_statistics(setting: Setting, asks: Asks) -> Truth:
    setting.document["statistics_lag_minutes"] = setting.dice.choice((300, 2000))
    return Truth(blind=True)


def _open_alarm(setting: Setting, asks: Asks) -> Truth:
    alarm = {"name": "Tracker_State_Change", "edge": setting.branch, "minutes_ago": setting.dice.randint(5, 700)}
    setting.document["alarms"] = {"open": alarm}
    return Truth("alarm", setting.site)


def _unconfirmed_alarm(setting: Setting, asks: Asks) -> Truth:
    alarm = {"name": "Tracker_State_Change", "edge": setting.branch, "minutes_ago": setting.dice.randint(5000, 90000)}
    setting.document["alarms"] = {"old": alarm}
    return Truth(blind=True)


def _refuted_alarm(setting: Setting, asks: Asks) -> Truth:
    port = {"if-name": setting.lan, "new-state": "down"}
    alarm = {"name": "Interface_State_Change", "edge": setting.branch, "minutes_ago": setting.dice.randint(5000, 90000)}
    setting.document["alarms"] = {"old": alarm | {"values": port}}
    return Truth()


def _port_down(setting: Setting, asks: Asks) -> Truth:
    setting.edges[setting.branch]["lans"][setting.lan]["up"] = False
    return Truth("port_down", setting.site)


def _port_errors(setting: Setting, asks: Asks) -> Truth:
    setting.router["errors"] = {setting.lan: setting.dice.randint(40, 5000)}
    return Truth("port_errors", setting.site)


def _sig_down(setting: Setting, asks: Asks) -> Truth:
    setting.edges[setting.branch]["sig_up"] = False
    return Truth("sig_down", setting.site)


def _control_lost(setting: Setting, asks: Asks) -> Truth:
    setting.router["control_failure"] = setting.dice.choice(("certificate", "no_path"))
    return Truth("control_lost", setting.site, None, "router")


def _full_link(setting: Setting, asks: Asks) -> Truth:
    setting.add(color=setting.color, load=setting.dice.randint(92, 100))
    return Truth("link_full", setting.site, setting.color, "own_load")


def _busy_dialer(setting: Setting, asks: Asks) -> Truth:
    setting.router.update(pppoe=setting.color, bandwidth_configured=False)
    return Truth()


def _loss_of_unknown_rate(setting: Setting, asks: Asks) -> Truth:
    setting.router["bandwidth_configured"] = False
    _carrier_loss(setting, asks, load=setting.dice.choice((30, 99)))
    return Truth("loss", setting.site, setting.color, "circuit")


def _loss_seen_by_peers(setting: Setting, asks: Asks) -> Truth:
    return _carrier_loss(setting, asks, seen_by="peers")


def _new_loss(setting: Setting, asks: Asks) -> Truth:
    return _carrier_loss(setting, asks, minutes_ago=setting.dice.randint(1, 9))


def _loss_just_repaired(setting: Setting, asks: Asks) -> Truth:
    setting.add(color=setting.color, loss=setting.loss(), minutes_ago=120, minutes=setting.dice.randint(90, 115))
    return Truth()


def _dead_hub(setting: Setting, asks: Asks) -> Truth:
    setting.add(edge=setting.peer, down=True, **setting.sometime(asks))
    return Truth("site_down", setting.site_of(setting.peer), None, "router", cut_off=True)


def _cpu(setting: Setting, asks: Asks) -> Truth:
    setting.router["cpu"] = setting.dice.randint(91, 100)
    return Truth("cpu", setting.site)


def _circuit_down(setting: Setting, asks: Asks) -> Truth:
    setting.add(color=setting.color, down=True, **setting.sometime(asks))
    return Truth("circuit_down", setting.site, setting.color, "circuit")


def _router_of_a_pair(setting: Setting, asks: Asks) -> Truth:
    setting.add(down=True, **setting.sometime(asks))
    return Truth("router_down", setting.site, None, "router")


def _hubs_circuit_down(setting: Setting, asks: Asks) -> Truth:
    setting.add(edge=setting.peer, color=setting.color, down=True, **setting.sometime(asks))
    if asks == "fabric_status":
        return Truth("circuit_down", setting.site_of(setting.peer), setting.color, "circuit")
    return Truth("tunnels_down", setting.site, setting.color, "peer", setting.peer)


def _carrier_outage(setting: Setting, asks: Asks) -> Truth:
    began = setting.dice.randint(20, 300)
    for edge in setting.spokes:
        setting.add(edge=edge, color=setting.color, down=True, minutes_ago=began + setting.dice.random() * 3)
    return Truth("circuit_down", None, setting.color, "carrier")


def _carrier_loss(setting: Setting, asks: Asks, **more: Any) -> Truth:
    setting.add(color=setting.color, loss=setting.loss(), **setting.sometime(asks), **more)
    return Truth("loss", setting.site, setting.color, "circuit" if asks == "fabric_status" else "carrier")


def _own_load(setting: Setting, asks: Asks) -> Truth:
    _carrier_loss(setting, asks, load=setting.dice.randint(92, 100))
    return Truth("loss", setting.site, setting.color, "own_load")


def _other_link_full(setting: Setting, asks: Asks) -> Truth:
    setting.add(color=setting.other, load=99, minutes_ago=700)
    return _carrier_loss(setting, asks)


def _peers_loss(setting: Setting, asks: Asks) -> Truth:
    setting.add(edge=setting.peer, color=setting.color, loss=setting.loss(), **setting.sometime(asks))
    if asks == "fabric_status":
        return Truth("loss", setting.site_of(setting.peer), setting.color, "circuit")
    # In a mesh the peer is another branch, whose loss is its own trouble.
    is_hub = setting.edges[setting.branch].get("hub") == setting.peer
    return Truth("loss", setting.site, setting.color, "peer", setting.peer) if is_hub else Truth()


def _slow_circuit(setting: Setting, asks: Asks) -> Truth:
    setting.add(color=setting.color, latency=setting.dice.randint(160, 600), **setting.sometime(asks))
    return Truth("latency", setting.site, setting.color, "circuit" if asks == "fabric_status" else "carrier")


def _flapping(setting: Setting, asks: Asks) -> Truth:
    setting.add(color=setting.color, flaps=setting.dice.randint(3, 20), **setting.over())
    return Truth("flaps", setting.site, setting.color, "circuit")


_ALL: tuple[Asks, ...] = ("site_status", "fabric_status", "history")
_NOW: tuple[Asks, ...] = ("site_status", "fabric_status")
# What is done to the fabric, what is then asked, and the kind of fabric that it needs.
_PLOTS: dict[Callable[[Setting, Asks], Truth], tuple[tuple[Asks, ...], dict[str, bool]]] = {
    _healthy: (_ALL, {}),
    _housekeeping: (_ALL, {}),
    _loss_that_is_over: (_ALL, {}),
    _peers_circuit_down: (("site_status", "history"), {"hub": False}),
    _no_statistics: (_ALL, {}),
    _open_alarm: (_ALL, {}),
    _unconfirmed_alarm: (_ALL, {}),
    _refuted_alarm: (_ALL, {}),
    _port_down: (_NOW, {}),
    _port_errors: (("site_status", "history"), {}),
    _sig_down: (_NOW, {}),
    _control_lost: (_NOW, {}),
    _full_link: (_NOW, {}),
    _busy_dialer: (_ALL, {}),
    _loss_of_unknown_rate: (_ALL, {}),
    _loss_seen_by_peers: (_ALL, {}),
    _new_loss: (("site_status",), {}),
    _loss_just_repaired: (("site_status",), {}),
    _dead_hub: (("fabric_status",), {"hub": True}),
    _cpu: (("site_status", "fabric_status"), {}),
    _circuit_down: (_ALL, {}),
    _router_of_a_pair: (_ALL, {"pair": True}),
    _hubs_circuit_down: (_ALL, {"hub": True}),
    _carrier_outage: (("fabric_status",), {}),
    _carrier_loss: (_ALL, {}),
    _own_load: (("site_status", "history"), {}),
    _other_link_full: (("site_status", "history"), {}),
    _peers_loss: (_ALL, {}),
    _slow_circuit: (_ALL, {}),
    _flapping: (("history",), {}),
}
PLANS = tuple((plot, asks) for plot, (questions, _) in _PLOTS.items() for asks in questions)


def generate(seed: int, count: int) -> list[StatusCase]:
    """The same seed and count always give the same cases. Each plan comes once before any comes again."""
    plans = islice(cycle(Random(seed).sample(PLANS, len(PLANS))), count)
    return [_case(f"{seed}-s{number:03}", plot, asks) for number, (plot, asks) in enumerate(plans, 1)]


def _case(number: str, plot: Callable[[Setting, Asks], Truth], asks: Asks) -> StatusCase:
    dice, label = Random(number), plot.__name__.strip("_")
    setting = Setting(dice, **_PLOTS[plot][1])
    truth, edge = plot(setting, asks), setting.edges[setting.branch]
    wording = dice.choice(_QUESTIONS[asks]["es" if dice.random() < 0.25 else "en"])
    question = wording.format(site=edge["site_name"])
    scenario = Scenario.model_validate({**setting.document, "question": question, "description": label})
    site = None if asks == "fabric_status" else setting.site
    return StatusCase(f"{number}-{label}-{asks}", label, scenario, asks, site, truth)
