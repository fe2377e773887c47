"""Settles the two ends of the traffic from everything that a message names."""

import ipaddress
from dataclasses import dataclass, replace

from wansleuth.agents.reading import LOOK_UPS, Intent
from wansleuth.names.sites import NOWHERE, Sites
from wansleuth.offline.clauses import Clauses
from wansleuth.offline.mention import Mention
from wansleuth.offline.message import Message
from wansleuth.offline.sides import Cue, cue_for, is_sought

_ABOUT_ONE_SITE = {*LOOK_UPS, "compare"} - {"policy"}
_EPHEMERAL = 32768


@dataclass(frozen=True)
class End:
    named: bool
    sites: Sites = NOWHERE
    unknown_site: str | None = None
    network: str | None = None
    ports: tuple[tuple[int, int], ...] = ()
    """Each port written after an address, with its position."""


def settle_ends(
    message: Message, mentions: list[Mention], clauses: Clauses, intent: Intent, spanish: bool
) -> tuple[End, End]:
    """The client's end and the server's."""
    cues = [cue_for(message, mention, spanish) for mention in mentions]
    mentions = [_router_or_host(mention, cue, intent) for mention, cue in zip(mentions, cues, strict=True)]
    sides = _Sides(message, mentions, cues, intent, clauses).settled()
    hosts = [at for at, mention in enumerate(mentions) if mention.is_address and cues[at] != "listed"]
    one_end = len({sides[at] for at in hosts}) == 1 and not _network([mentions[at] for at in hosts])
    if one_end and [bool(mentions[at].port) for at in hosts] == [False, True]:
        # The words put both at one end, but only a server is written with its port.
        sides[hosts[0]], sides[hosts[1]] = "source", "destination"
    elif [sides[at] for at in hosts] == ["destination", "source"] and not is_sought(message, mentions[hosts[0]]):
        # As in "10.1.1.1 cannot fetch files from erp.example", where "from" leads to the server.
        first, second = (mentions[at] for at in hosts)
        if not (first.host or first.port) and (second.host or (second.port or _EPHEMERAL) < _EPHEMERAL):
            sides[hosts[0]], sides[hosts[1]] = "source", "destination"

    def end(side: Cue) -> End:
        here = [(mention.start, mention) for mention, its in zip(mentions, sides, strict=True) if its == side]
        addresses = clauses.foremost(pair for pair in here if pair[1].is_address)
        places = clauses.foremost(pair for pair in here if not pair[1].is_address)
        places = [place for place in places if not place.vague] or places
        sites = _sites(places)
        unknown = next((place.name for place in places if not place.sites and not (place.vague and addresses)), None)
        ports = tuple((address.start, address.port) for address in addresses if address.port)
        return End(bool(here), sites, None if sites else unknown, _network(addresses), ports)

    return end("source"), end("destination")


def _router_or_host(mention: Mention, cue: Cue, intent: Intent) -> Mention:
    """A system IP stands for its site, unless traffic is sent to it or someone asks where it is."""
    if mention.is_address and mention.sites and cue != "destination" and intent != "locate":
        return replace(mention, is_address=False, network=None)
    return mention


class _Sides:
    """Gives a side to the mentions that the wording left open."""

    def __init__(
        self, message: Message, mentions: list[Mention], cues: list[Cue], intent: Intent, clauses: Clauses
    ) -> None:
        self._clauses = clauses
        self._message, self._mentions, self._cues, self._intent = message, mentions, list(cues), intent
        self._taken: dict[tuple[Cue, bool], Mention] = {}

    def settled(self) -> list[Cue]:
        for at, cue in enumerate(self._cues):
            self._give(at, cue)
        for open_cue in ("beside", "located", "none"):
            for at, cue in enumerate(self._cues):
                if cue in ("beside", "listed") and at and self._cues[at - 1] in ("source", "destination", "aside"):
                    self._give(at, self._beside(at))
                elif cue == open_cue != "beside" or (open_cue == "none" and cue in ("beside", "listed")):
                    self._give(at, self._by_default(at))
        return self._cues

    def _give(self, at: int, side: Cue) -> None:
        mention = self._mentions[at]
        if mention.is_address and self._intent in ("locate", "routes"):
            side = "source" if self._intent == "locate" else "destination"
        elif mention.host and "://" in self._message.typed(mention.start, mention.end):
            side = "destination"
        self._cues[at] = side
        if not mention.vague and not self._clauses.ruled_out(mention.start):
            self._taken.setdefault((side, mention.is_address), mention)

    def _beside(self, at: int) -> Cue:
        mention, previous, side = self._mentions[at], self._mentions[at - 1], self._cues[at - 1]
        if side != "destination" or mention.is_address or self._cues[at] == "listed":
            return side
        if ("source", False) in self._taken or mention.central or "located" in self._cues[: at - 1]:
            return side
        if not previous.is_address:
            return side if previous.sites & mention.sites else "source"
        if self._intent in _ABOUT_ONE_SITE:
            return "source"
        if self._message.word(mention.start - 1) == "(":
            return side
        # In "trace SSH to 10.2.2.2 at site 10" the site is where to trace; in "can't reach 10.2.2.2 in Oslo" it is not.
        said, is_router = self._message.line().split(), any(map(str.isdigit, mention.name))
        ordered = {"trace", "traza", "watch"}.intersection(said) and (mention.by_id or is_router)
        if ordered or (mention.by_id and "@vpn" in said):
            return "source"
        return side

    def _by_default(self, at: int) -> Cue:
        mention = self._mentions[at]
        if mention.is_address:
            if (known := self._taken.get(("destination", True))) and known.network == mention.network:
                return "destination"
            if mention.host and ("destination", True) not in self._taken:
                return "destination"
            if self._cues[at] == "listed" or ("source", True) not in self._taken:
                return "source"
            return "aside" if ("destination", True) in self._taken else "destination"
        client, server = self._taken.get(("source", False)), self._taken.get(("destination", False))
        if client and client.sites & mention.sites:
            return "source"
        if server and server.sites & mention.sites and not mention.by_id:
            return "destination"
        if mention.central and not server and self._intent not in _ABOUT_ONE_SITE:
            alone = not client and ("source", True) not in self._taken
            asks_here = self._cues[at] == "located" or self._message.word(mention.start - 1) in ("trace", "watch")
            if not (alone and asks_here):
                return "destination"
        if not client or (mention.by_id and not client.sites):
            return "source"
        side_by_side = at and self._mentions[at - 1] is client and client.end == mention.start
        if side_by_side and not server and mention.sites:
            return "destination"
        contrasts = self._clauses.works(client.start) and not self._clauses.works(mention.start)
        return "source" if contrasts or mention.by_id or self._cues[at] == "located" else "aside"


def _sites(places: list[Mention]) -> Sites:
    """One site where the mentions agree, and all of them where they do not."""
    known = [place.sites for place in places if place.sites]
    return (known[0].intersection(*known) or NOWHERE.union(*known)) if known else NOWHERE


def _network(addresses: list[Mention]) -> str | None:
    """The narrowest of nested networks. Unrelated ones give nothing, which widens the trace and loses no flow."""
    addresses = [address for address in addresses if not address.host] or addresses[:1]
    if addresses and addresses[0].host:
        return addresses[0].network
    if not addresses or not all(address.network for address in addresses):
        return None
    networks = [ipaddress.ip_network(address.network or "") for address in addresses]
    narrowest = max(networks, key=lambda network: network.prefixlen)
    return str(narrowest) if all(narrowest.network_address in network for network in networks) else None
