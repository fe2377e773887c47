"""Tells which of a message's places is the client's end, and which the server's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wansleuth.names.entity import Entity
from wansleuth.names.spelling import fold_in_place

# What stands just before or after a place, and how far that speaks for the server's end. The first that fits counts.
_NOUNS = r"(?:(?:the|our|my|el|la|al|ip|address|host|subnet|network|red|site|is|es|are) |[:=(] ?| )*$"
_BEFORE = (
    (r"(?:answer|reply|response|nothing|back|error|page|feed|respuesta) (?:\w+ ){0,2}from", 3),
    (r"from|desde|de|src|source|origen|clients?|cliente|behind|pc|laptop|workstation|device|machine|equipo", -3),
    (r"depuis|von|aus|da|dal|poste|location|sede|users?|usuarios?|caller|station", -3),
    (r"(?:unreachable|down|dead|slow|answering|responding|failing) for(?: everyone| everybody)?(?: in| at)?", -3),
    (r"to|towards?|into|hacia|dst|dest|destination|destino|server|servidor|against|contra|->|→|>|=>", 3),
    (r"reach\w*|access\w*|opens?|load|use|ping|ssh|hit|acceder|abre|abrir|alcanza\w*|vers|joindre|nach|auf", 3),
    (r"a|al|para|verso|with|con|raggiunge\w*|acessar", 2),
    (r"in|at|en|em|of", -1),
)
_AFTER = (
    (r"(?: \w+)? (?:can'?t|cannot|can not|unable|no (?:puede|llega|conecta|alcanza)|users|gets?|loses|talks)", -2),
    (
        r" (?:is |esta )?(?:unreachable|dead|not (?:answering|responding|reachable)|inaccesible|no responde|times out)",
        2,
    ),
    (r" ?(?:から)", -3),
)
_NEARBY = 50
_SERVER_KINDS = ("name", "application")
_EXCEPTED = re.compile(
    r"\b(?:(?:\w+thing|all|\w+where|\w+one|\w+body) but|except(?: for)?|apart from|other than|salvo|excepto|menos) $"
)
_DENIED = re.compile(r"(?<!but )\b(?:not|instead of|rather than|en vez de|y no)(?: (?:at|in|from|to|en|on|port))? $")


@dataclass(frozen=True)
class Ends:
    """`client` may be both a site and an address there. They are `sure` if nothing speaks for another reading."""

    client: tuple[Entity, ...] = ()
    server: Entity | None = None
    sure: bool = True


def is_excepted(entity: Entity, text: str) -> bool:
    """As in "everything but SAP is down"."""
    return bool(_EXCEPTED.search(_before(entity, text)))


def is_denied(entity: Entity, text: str) -> bool:
    """As the second in "I meant Oslo, not Bergen"."""
    return bool(_DENIED.search(_before(entity, text)))


def ends_of(text: str, entities: Sequence[Entity], central: frozenset[str] = frozenset()) -> Ends:
    """`central` are the sites that are hubs or data centres."""
    distinct = {
        one.value: one for one in reversed(entities) if one.kind in ("site", "place", "address", *_SERVER_KINDS)
    }
    places = sorted(distinct.values(), key=lambda one: one.start)
    if any(one.kind != "place" and one.kind not in _SERVER_KINDS for one in places):
        places = [one for one in places if one.kind != "place" or len(places) <= 2]
    leaning = {one: _leaning(one, text, entities, central) for one in places}
    if not places:
        return Ends()
    first = min(places, key=lambda one: leaning[one])
    if first.kind in _SERVER_KINDS or (leaning[first] > 0 and all(_is_beside(one, first) for one in places)):
        server = max(places, key=_precision)
        return Ends((), server, all(_is_beside(one, server) or one.kind == "application" for one in places))
    beside = (one for one in places if _is_beside(one, first) and leaning[one] <= 0)
    marked = (one for one in places if _may_be_beside(one, first) and leaning[one] < 0)
    client = tuple(dict.fromkeys([first, *beside, *marked]))
    others = [one for one in places if one not in client]
    if not others:
        return Ends(client, None, any(one.kind != "address" or leaning[one] < 0 for one in client))
    server = max(others, key=lambda one: (leaning[one] > 0 and _precision(one), leaning[one]))
    explained = all(one.kind == "application" or _may_be_beside(one, server) for one in others)
    return Ends(client, server, explained and leaning[server] > leaning[first] and leaning[server] >= 0)


def _before(entity: Entity, text: str) -> str:
    return fold_in_place(text[max(0, entity.start - _NEARBY) : entity.start])


def _leaning(place: Entity, text: str, entities: Sequence[Entity], central: frozenset[str]) -> int:
    """Positive towards the server's end."""
    if place.kind in _SERVER_KINDS:
        return 4
    before, after = _before(place, text), fold_in_place(text[place.end : place.end + _NEARBY])
    leaning = next((weight for words, weight in _BEFORE if re.search(rf"(?<!\w)(?:{words}){_NOUNS}", before)), 0)
    leaning += next((weight for words, weight in _AFTER if re.match(words, after)), 0)
    has_a_port = any(one.kind == "port" and 0 <= one.start - place.end <= 1 for one in entities)
    leaning += 2 if has_a_port and place.kind == "address" else 0
    if place.sites and central.issuperset(place.sites):
        return leaning + 1
    return leaning - 1 if place.kind != "address" else leaning


def _is_beside(one: Entity, other: Entity) -> bool:
    """Whether two places may be the same end, as a site and an address there."""
    return one is other or (one.kind != other.kind and not set(one.sites).isdisjoint(other.sites))


def _may_be_beside(one: Entity, other: Entity) -> bool:
    """An address that is routed, and on no LAN of a router, may be at any site."""
    kinds = {one.kind, other.kind}
    return _is_beside(one, other) or (kinds == {"site", "address"} and not (one.sites and other.sites))


def _precision(place: Entity) -> int:
    return {"address": 4, "name": 3, "site": 2}.get(place.kind, 1)
