"""Splits a free message into the things that it asks for, so that each can get its own command."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from wansleuth.commands.candidates import Candidate, Candidates, Part
from wansleuth.commands.ends import ends_of
from wansleuth.commands.ranking import ranker

SURE = 0.6
MOST_PARTS = 3
_LIKELY_PART = 0.45
_MOST_JOINTS = 12
_JOINT = re.compile(
    r"(?:[.?!;:]\s+|\n+|,\s+|(?<!thing)(?<!\ball)\s(?=(?:and|but|plus|also|then|y|pero|et|und|e|\+|as well as)\s))"
    r"(?:(?:and|but|plus|also|then|y|pero|et|und|e|\+|as well as)(?!\w),?\s*)*",
    re.IGNORECASE,
)
# As in "trace Oslo, VPN 10, from 10.1.1.5 to 10.2.2.2", whose last clause only goes on with the first.
_ONLY_VALUES = re.compile(r"(?:\W|(?:[A-Z]+|from|to|on|in|at|de|desde|a|hacia|en|por)\b)*")


def clauses(part: Part) -> list[Part]:
    cuts = [0, *(joint.end() for joint in _JOINT.finditer(part.text)), len(part.text)]
    return [part.between(start, end) for start, end in pairwise(cuts)]


def requests_in(whole: Part, candidates: Candidates, most: int = MOST_PARTS) -> list[Part]:
    """A message is split where each side surely asks for a different thing, or one surely asks for nothing."""
    if most == 1 or ranker().example_of(whole.wording):
        return [whole]
    splits = []
    for joint in list(_JOINT.finditer(whole.text))[:_MOST_JOINTS]:
        if not any(one.start < joint.start() < one.end for one in whole.entities):
            sides = whole.between(0, joint.start() + 1), whole.between(joint.end(), len(whole.text))
            bests = [next(iter(candidates.of(side)), None) for side in sides]
            if bests[0] and candidates.names_traffic(sides[1]) and not _asks_for_something(bests[0], sides[0]):
                splits.append((1, 1.0, [sides[1]]))
            elif bests[0] and bests[1] and (kept := _worth_keeping(sides, bests[0], bests[1], joint[0])):
                splits.append((len(kept), min(bests[0].chance, bests[1].chance), kept))
    if not splits:
        return [whole]
    kept = max(splits, key=lambda split: split[:2])[2]
    return [part for side in kept for part in requests_in(side, candidates, most - 1)][:MOST_PARTS]


def passed_over(part: Part, taken_as: Candidate, candidates: Candidates) -> Iterator[Candidate]:
    """The questions and complaints within one request that surely ask for other tools, yet could not be split off."""
    for clause in (one for one in clauses(part)[:_MOST_JOINTS] if one.text != part.text):
        best = next(iter(candidates.of(clause)), None)
        if best and _differ(best, taken_as):
            is_a_question = clause.text.rstrip().endswith("?") and _stands_alone(best, clause)
            if is_a_question or (best.command.instead and clause.entities):
                yield best


def _asks_for_something(best: Candidate, side: Part) -> bool:
    """Other words before some traffic are only its background. So is a heading, such as "New incident:" or "Help!"."""
    if side.entities or (best.tool and (best.tool.looks or best.tool.changes_state)):
        return True
    is_a_heading = side.text.endswith(":") or best.command.given.get("phrase") == "help"
    return best.chance >= SURE and _stands_alone(best, side) and not is_a_heading


def _worth_keeping(sides: tuple[Part, Part], first: Candidate, second: Candidate, joint: str) -> list[Part]:
    for side, best, other, its_best in ((sides[0], first, sides[1], second), (sides[1], second, sides[0], first)):
        says_what_works = best.command.role == "works" and its_best.command.role not in ("works", "filler")
        is_small_talk = _is_idle(best) and not side.entities and its_best.chance >= _LIKELY_PART
        if best.chance >= SURE and (says_what_works or (is_small_talk and not _is_idle(its_best))):
            return [_with_shared_ends(other, side) if says_what_works else other]
    # A comma seldom parts two requests, and what stands before a retest only tells what was done.
    if joint.strip() == "," and (not _differ(first, second) or _ONLY_VALUES.fullmatch(sides[1].wording)):
        return []
    if second.command.given.get("follow_up") == "again":
        return []
    if min(first.chance, second.chance) < _LIKELY_PART or not all(map(_stands_alone, (first, second), sides)):
        return []
    if all(one.tool and one.tool.covering("client") for one in (first, second)):
        # Two tickets have two clients. Else one side only says more about the other's traffic.
        near, far = ({site for one in ends_of(side.text, side.meant).client for site in one.sites} for side in sides)
        return list(sides) if near and far and near.isdisjoint(far) else []
    return [] if first.text == second.text and first.command is second.command else list(sides)


def _differ(first: Candidate, second: Candidate) -> bool:
    """Whether each surely asks for a look or an order of its own. Other words are mostly remarks on the rest."""
    acts = all(one.tool and (one.tool.looks or one.tool.changes_state) for one in (first, second))
    return acts and min(first.chance, second.chance) >= SURE and first.tool is not second.tool


def _with_shared_ends(failing: Part, working: Part) -> Part:
    """In "the web works at Oslo but SSH fails", the site is of both. Only another port shares the server too."""
    own, other = ends_of(failing.text, failing.meant), ends_of(working.text, working.meant)
    shared = [] if own.client else list(other.client)
    if (
        other.server
        and not own.server
        and all(any(one.kind == "port" for one in side.entities) for side in (failing, working))
    ):
        shared.append(other.server)
    if not shared:
        return failing
    marked = " ".join(f"{'to' if one is other.server else 'from'} {one.text}" for one in shared)
    text, entities = f"{failing.text.rstrip('.!? ')} {marked}", list(failing.entities)
    for one in shared:
        start = text.rindex(one.text)
        entities.append(replace(one, start=start, end=start + len(one.text)))
    return Part(text, tuple(entities))


def _is_idle(candidate: Candidate) -> bool:
    return candidate.command.role == "filler" or candidate.command.given.get("phrase") in ("greeting", "thanks")


def _stands_alone(candidate: Candidate, part: Part) -> bool:
    """A side about traffic must name its own, or it is only the other side's introduction."""
    tool = candidate.tool
    if candidate.command.role == "amend":
        return tool is not None and bool(part.entities) and candidate.chance >= SURE and not tool.covering("client")
    if tool is None or _is_idle(candidate) or candidate.command.role:
        return False
    named = [one for one in part.entities if one.kind in ("site", "address", "name", "application")]
    return (
        "client" not in tool.covers.values() or len(named) >= 2 or candidate.command.given.get("follow_up") == "again"
    )
