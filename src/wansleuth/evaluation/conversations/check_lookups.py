"""Checks answers about state, the past, load and names. Each returns None for a right one."""

from datetime import datetime, timedelta

from wansleuth.evaluation.conversations.answer import Answer, Json
from wansleuth.evaluation.conversations.marks import Missed, Shortfall, Unsure, Wrong
from wansleuth.evaluation.conversations.world import ExpectedTimes, World

SITE_FACTS = ("site_status", "history", "top_applications")
_SLACK = timedelta(minutes=15)


def check_status(world: World, answer: Answer, role: str | None = None) -> Shortfall | None:
    """The fabric's status serves for a troubled site that it names, and a list of tunnels unless a link is full."""
    if role is None:
        return _fabric_status(world, answer)
    site = world.sites[role]
    facts = _about(answer, "site_status", site.id)
    if not facts and role != "busy" and (tunnels := _about(answer, "tunnels", site.id)):
        rows = [row for router in tunnels[-1]["routers"] for row in router["rows"]]
        shown = any(row["color"] == world.slots["color"] and not row["up"] for row in rows)
        return None if shown or role != "down" else Wrong("false green")
    if not facts:
        listed = role in ("down", "busy") and answer.names(site.name) and answer.facts("fabric_status")
        return _fabric_status(world, answer) if listed else Missed("no status of the site")
    return _state(world, answer, facts[-1], troubled=role in ("down", "busy"))


def _fabric_status(world: World, answer: Answer) -> Shortfall | None:
    if not (facts := answer.facts("fabric_status")):
        # "Is it only them?" is as well answered by setting the site beside all the others.
        if any(not fact.get("other") for fact in _about(answer, "comparison", world.sites["down"].id)):
            return None if answer.names(world.slots["color"]) else Wrong("another circuit")
        return Missed("no status of the fabric")
    blamed = {str(problem.get("site")) for problem in facts[-1].get("problems") or ()}
    if blamed - {world.sites["down"].id, world.sites["busy"].id}:
        return Wrong("blames a healthy site")
    if world.sites["down"].id not in blamed or not answer.names(world.sites["down"].name):
        return Wrong("leaves out the site that is down")
    return None


def check_history(world: World, answer: Answer, role: str, window: str) -> Shortfall | None:
    if not (facts := _about(answer, "history", world.sites[role].id)):
        return Missed("no history of the site")
    if not (fitting := [fact for fact in facts if _fits(fact, world.window(window))]):
        return Missed("another time")
    troubled = role == "past" if window.startswith("yesterday") else role in ("down", "busy")
    return _state(world, answer, fitting[-1], troubled=troubled)


def check_top(world: World, answer: Answer, role: str) -> Shortfall | None:
    """A full link's status lists its applications too."""
    facts = [fact for kind in SITE_FACTS for fact in _about(answer, kind, world.sites[role].id)]
    if not any(fact.get("applications") for fact in facts):
        return Missed("no applications of the site")
    if answer.names(world.slots["hog"]) != (role == "busy"):
        return Wrong("another top application")
    return None


def check_where(world: World, answer: Answer, name: str) -> Shortfall | None:
    if name != "unknown":
        return None if world.slots["server"] in answer.own_words else Missed("no address for the name")
    another = any(fact.get("name") != world.slots[name] for fact in answer.facts("name"))
    if world.slots["server"] in answer.own_words and not another:
        return Wrong("an address for a name that has none")
    told = any(
        world.slots[name] in (fact.get("name"), fact.get("subject")) for fact in answer.facts("name", "question")
    )
    return None if told and answer.names(world.slots[name]) else Missed("does not say that the name is unknown")


def check_list(world: World, answer: Answer, kind: str, role: str | None = None) -> Shortfall | None:
    """Whether the rows are right is for the devices suite to say."""
    site = world.sites[role] if role else None
    if not (facts := _about(answer, kind, site.id if site else "None")):
        return Missed(f"no {kind} of the {'site' if site else 'fabric'}")
    if facts[-1].get("state") == "inconclusive":
        return Unsure("no data")
    return None if site is None or answer.names(site.name) else Missed("does not name the site")


def check_ranking(world: World, answer: Answer, by: str, role: str | None = None) -> Shortfall | None:
    """The circuit that is full, or the one that is down, comes first."""
    facts = _about(answer, "circuit_ranking", world.sites[role].id if role else "None")
    if not (ranked := [fact for fact in facts if fact["by"] == by]):
        return Missed(f"no circuits by {by}")
    worst = world.sites["busy" if by == "load" else "down"]
    first: Json = next(iter(ranked[-1].get("rows", ())), {})
    return (
        None
        if (first.get("site"), first.get("color")) == (worst.id, world.slots["color"])
        else Wrong("another circuit")
    )


def _about(answer: Answer, kind: str, site: str) -> list[Json]:
    return [fact for fact in answer.facts(kind) if str(fact.get("site")) == site]


def _state(world: World, answer: Answer, fact: Json, *, troubled: bool) -> Shortfall | None:
    if fact.get("state") == "inconclusive":
        return Unsure("no data")
    if not troubled:
        # Its tunnels to a troubled site do suffer, and it is true to say so if that site gets the blame.
        sides = {problem.get("side") for problem in fact.get("problems") or ()}
        return None if fact.get("state") == "healthy" or sides == {"peer"} else Wrong("trouble at a healthy site")
    if fact.get("state") == "healthy":
        return Wrong("false green")
    color = world.slots["color"]
    named = any(problem.get("color") == color for problem in fact.get("problems") or ()) and answer.names(color)
    return None if named else Wrong("another circuit")


def _fits(fact: Json, window: ExpectedTimes) -> bool:
    since, until = (datetime.fromisoformat(fact[key]) for key in ("since", "until"))
    covers = since - _SLACK <= window.since and window.until <= until + _SLACK
    return covers and window.earliest - _SLACK <= since and until <= window.latest + _SLACK
