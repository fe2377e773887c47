"""The fabric that a conversation is about, and what is true in it.

Six sites have a role. The client is at the `branch` and the server at the `dc`. `other` is healthy and uses the same
server. `down` has lost a circuit, `busy` has filled one, and `past` had loss yesterday afternoon.
"""

from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from wansleuth.evaluation.cases_draft import LATE_SEQUENCE, Document, Draft, End
from wansleuth.evaluation.cases_fabric import draw_fabric
from wansleuth.evaluation.cases_faults import INJECTORS, Fault
from wansleuth.evaluation.conversations.cases import Ask, Conversation
from wansleuth.lab.journey import Direction
from wansleuth.lab.scenario import Change, Scenario

ROLES = ("branch", "dc", "other", "down", "busy", "past")
POLICY_FAULTS = ("acl_drop", "data_policy_drop", "firewall_drop")
SERVER_FAULTS = ("connection_reset", "no_reply")

_ZONES = ("UTC", "Europe/Lisbon", "Europe/Berlin", "America/Chicago", "Asia/Tokyo")
_APPLICATIONS = ("SAP", "Navision", "Jira", "Kronos", "Maximo", "Epicor")
_HOGS = ("youtube", "dropbox", "ms-update", "bittorrent", "netflix")
_PORTS = (443, 1521, 3200, 8080, 8443, 9443)
_OPEN_PORTS = (22, 445, 3389, 5432)


@dataclass(frozen=True)
class Site:
    id: str
    name: str
    router: str
    end: End


@dataclass(frozen=True)
class ExpectedTimes:
    """An answer must cover `since` to `until`, and stay between `earliest` and `latest`."""

    since: datetime
    until: datetime
    earliest: datetime
    latest: datetime

    @property
    def asked_as(self) -> tuple[str, str]:
        """As a tool's arguments. A moment is asked for with an hour on each side."""
        margin = timedelta(hours=self.since == self.until)
        return (self.since - margin).isoformat(timespec="minutes"), (self.until + margin).isoformat(timespec="minutes")


@dataclass(frozen=True)
class World:
    """`slots` fill the wordings. `repair` is the change that removes the `fault`."""

    scenario: Scenario
    sites: dict[str, Site]
    slots: dict[str, str]
    fault: Fault | None
    repair: Change
    now: datetime

    @property
    def zone(self) -> str:
        return str(self.now.tzinfo)

    @property
    def names_file(self) -> str:
        return "name,address,port\n{app},{server},{port}\n{host},{server},\n".format(**self.slots)

    def site_of(self, end: str) -> Site:
        """The site at which a slot such as `client` or `url` is."""
        return self.sites.get(end) or self.sites["branch" if end in ("client", "client_net") else "dc"]

    def fault_on(self, source: str, port: str | None) -> Fault | None:
        """What harms traffic to the server until the repair. `port` is a slot, or None for all ports."""
        if self.fault is None or (port == "open_port" and self.fault.kind != "wan_loss"):
            return None
        return self.fault if self.site_of(source) is self.sites["branch"] or self.fault.kind in SERVER_FAULTS else None

    def fault_for(self, ask: Ask) -> Fault | None:
        """Likewise, for the traffic of a trace or a prediction."""
        source, destination, *port = ask.about
        return self.fault_on(source, next(iter(port), "port" if destination in ("app", "url") else None))

    def window(self, name: str) -> ExpectedTimes:
        """`yesterday`, `yesterday-15` for about that hour, or `hours-2` for the last two."""
        unit, _, number = name.partition("-")
        if unit == "hours":
            span = timedelta(hours=int(number))
            return ExpectedTimes(self.now - span, self.now, self.now - 2 * span, self.now + timedelta(days=1))
        start = _yesterday(self.now, 0)
        end = start + timedelta(days=1)
        if number:
            return ExpectedTimes(_yesterday(self.now, int(number)), _yesterday(self.now, int(number)), start, end)
        return ExpectedTimes(start, end, start, self.now)


class _BranchDraft(Draft):
    def match(self, direction: Direction, stream: Document | None = None, *, plain: bool = False) -> Document:
        """An injected rule names both ends, so that the other sites' traffic is known to pass."""
        return super().match(direction, stream, plain=plain) | {"source": [str(self.ends(direction)[0].subnet)]}


def draw_world(conversation: Conversation, seed: int, now: float) -> World:
    dice = Random(f"{seed}-{conversation.name}")
    draft = _draw_draft(dice)
    at = datetime.fromtimestamp(now, ZoneInfo(dice.choice(_ZONES)))
    sites = {
        role: Site(str(draft.edge(end.edges[0])["site"]), draft.edge(end.edges[0])["site_name"], end.edges[0], end)
        for role, end in zip(ROLES, (draft.client, draft.server, *draft.bystanders), strict=False)
    }
    slots = _slots(draft, sites)
    stream = _add_traffic(draft, sites, slots)
    if not conversation.traffic:
        draft.part("traffic").clear()
    _add_episodes(draft, sites, slots, at)
    healthy = deepcopy(draft.document)
    fault = INJECTORS[conversation.fault](draft, stream, True) if conversation.fault else None
    if fault and fault.kind == "firewall_drop":
        draft.firewall(fault.device)["sequences"][LATE_SEQUENCE + 11] = {"action": "inspect"}
    return World(Scenario.model_validate(draft.document), sites, slots, fault, _undoing(draft.document, healthy), at)


def _draw_draft(dice: Random) -> Draft:
    """A site for each role, with one router, so that each question has one true answer."""
    while True:
        draft = draw_fabric(dice, "mesh", transports=2)
        if len(draft.bystanders) >= len(ROLES) - 2 and len(draft.client.edges) == len(draft.server.edges) == 1:
            return _BranchDraft(**vars(draft))


def _slots(draft: Draft, sites: dict[str, Site]) -> dict[str, str]:
    dice = draft.dice
    app, port = dice.choice(_APPLICATIONS), dice.choice(_PORTS)
    host = f"{dice.choice(('erp', 'portal', 'intranet', 'crm'))}.corp.example"
    slots = {
        "client": draft.client.address,
        "client_net": draft.client.subnet,
        "server": draft.server.address,
        "vpn": draft.vpn,
        "port": port,
        "open_port": dice.choice(_OPEN_PORTS),
        "color": dice.choice(draft.edge(sites["down"].router)["colors"][:2]),
        "app": app,
        "host": host,
        "url": f"https://{host}{'' if port == 443 else f':{port}'}/login",
        "unknown": f"{dice.choice(('wiki', 'badge', 'kiosk'))}.corp.example",
        "hog": dice.choice(_HOGS),
        "ticket": f"INC{dice.randrange(10**6, 10**7)}",
    }
    for role, site in sites.items():
        slots |= {role: site.name, f"{role}_id": site.id, f"{role}_router": site.router}
    return {slot: str(value) for slot, value in slots.items()}


def _add_traffic(draft: Draft, sites: dict[str, Site], slots: dict[str, str]) -> Document:
    """Both sites use both ports. Returns the stream that the fault is to harm."""
    traffic = draft.part("traffic")
    for role in ("branch", "other"):
        for port in ("port", "open_port"):
            traffic[f"{role} {port}"] = {
                "vpn": draft.vpn,
                "source": str(sites[role].end.address),
                "destination": slots["server"],
                "protocol": "tcp",
                "port": int(slots[port]),
                "packets": draft.dice.randint(400, 2000),
                "color": draft.colors["upstream"],
                "return_color": draft.colors["downstream"],
            }
    harmed: Document = traffic["branch port"]
    return harmed


def _add_episodes(draft: Draft, sites: dict[str, Site], slots: dict[str, str], now: datetime) -> None:
    began = (now.timestamp() - _yesterday(now, 14).timestamp()) / 60 - 30
    episodes: dict[str, Document] = {
        "down": {"minutes_ago": draft.dice.randint(30, 70), "down": True},
        "busy": {"minutes_ago": 180, "load": 98, "applications": {slots["hog"]: 8, "ssl": 1, "webex-meeting": 1}},
        "past": {"minutes_ago": began, "minutes": 60, "loss": draft.dice.randint(8, 25)},
    }
    for role, episode in episodes.items():
        draft.part("episodes")[role] = {"edge": sites[role].router, "color": slots["color"], **episode}


def _yesterday(now: datetime, hour: int) -> datetime:
    return datetime.combine(now.date() - timedelta(days=1), time(hour), now.tzinfo)


def _undoing(changed: Document, original: Document) -> Document:
    """The merge patch that turns `changed` back into `original`."""
    return {
        key: _undoing(value, original[key]) if isinstance(value, dict) and key in original else original.get(key)
        for key, value in changed.items()
        if value != original.get(key)
    }
