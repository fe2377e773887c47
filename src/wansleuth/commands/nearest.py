"""What to do about a free message without a model: run the command that it surely means, or offer the nearest.

A guess is never made in silence. It is named under "Read as", and never changes anything.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from wansleuth.commands.candidates import Candidate, Candidates, Part, entities_of, is_vague
from wansleuth.commands.catalog import all_commands
from wansleuth.commands.splitting import MOST_PARTS, SURE, clauses, passed_over, requests_in
from wansleuth.conversation.state import Call, Plan, Thread
from wansleuth.names.entities import Spotter
from wansleuth.names.entity import Entity
from wansleuth.names.spelling import fold
from wansleuth.toolkit.approval import forbids_a_trace
from wansleuth.toolkit.arguments import PLACES
from wansleuth.toolkit.tool import tool_named

# A trace loads a router.
_SURE_OF_A_TRACE = 0.7
_WORTH_OFFERING = 0.04
_MOST_SUGGESTIONS = 3
_SAYS_IT_WORKS = re.compile(r"(?<!not )(?<!no )\b(?:fine|works|va bien)\b")


@dataclass
class Reading:
    """`entities` are those that the message asks about."""

    plan: Plan = field(default_factory=Plan)
    entities: tuple[Entity, ...] = ()
    unanswered: list[str] = field(default_factory=list)


def read_freely(text: str, entities: tuple[Entity, ...], thread: Thread, spotter: Spotter, *, may_run: bool) -> Reading:
    """Unless it `may_run` a command, it only offers them."""
    thread = replace(thread)
    candidates = Candidates(thread, spotter)
    parts = requests_in(Part(text, entities), candidates)
    reading = Reading(entities=entities_of(parts))
    may_trace = not forbids_a_trace(text)
    for part, following in zip_longest(parts, parts[1:]):
        # In "tunnels and neighbors at Oslo" the site is of both. A comma or a full stop would part them.
        if following and part.text.endswith(" ") and not _site_in(part):
            thread.site = _site_in(following) or thread.site
        ranked = candidates.of(part) if may_trace else _without_traces(candidates.of(part, least=0))
        # "How is Oslo, and what fills its link?" names the site once.
        thread.site = _site_in(part) or thread.site
        best = next(iter(ranked), None)
        if best and best.call and may_run and _is_sure(best, part):
            _run(reading, best, best.call, part, candidates)
            others = list(passed_over(part, best, candidates))
            reading.plan.suggestions += [
                one.text for one in (others if may_trace else _without_traces(others)) if one.text
            ]
        else:
            _offer(reading, ranked if len(parts) == 1 else ranked[:2], part, candidates)
    plan = reading.plan
    if may_run and not plan.calls:
        plan.calls.append(Call("say", {"phrase": "unsure" if plan.suggestions else "cannot"}))
    plan.suggestions = [one for one in dict.fromkeys(plan.suggestions) if one not in plan.read_as][:_MOST_SUGGESTIONS]
    return reading


def _site_in(part: Part) -> str | None:
    return next((one.sites[0] for one in part.meant if one.kind == "site" and one.sites), None)


def _without_traces(ranked: list[Candidate]) -> list[Candidate]:
    """What spoke for a trace then speaks for any other command about the same traffic."""
    others = [one for one in ranked if not (one.tool and one.tool.loads_router)]
    freed = sum(one.chance for one in ranked) - sum(one.chance for one in others)
    about_traffic = (
        replace(one, chance=one.chance + freed) if one.tool and one.tool.covering("client") else one for one in others
    )
    return sorted(about_traffic, key=lambda one: -one.chance)


def _is_sure(best: Candidate, part: Part) -> bool:
    tool = best.tool
    assert tool and best.call
    if tool.changes_state or best.doubtful:
        return False
    if not tool.loads_router or is_vague(best.call):
        return best.chance >= SURE
    return best.chance >= _SURE_OF_A_TRACE and not _traces_what_works(best, best.call, part)


def _traces_what_works(best: Candidate, call: Call, part: Part) -> bool:
    """Whether one of the call's values may stand in a clause about what does work."""
    working = [one for clause in clauses(part) if _SAYS_IT_WORKS.search(fold(clause.text)) for one in clause.entities]
    return not best.command.given and any(one.value in call.arguments.values() for one in working)


def _run(reading: Reading, best: Candidate, call: Call, part: Part, candidates: Candidates) -> None:
    plan = reading.plan
    if best.command.instead and is_vague(call):
        plan.postponed = call
        if "site" in call.arguments:
            instead = next(one for one in all_commands() if one.en[:1] == [best.command.instead])
            look = Call(instead.tool, {**instead.given, **call.arguments})
            plan.calls.append(look)
            plan.read_as += filter(None, [candidates.written(look, instead)])
            plan.suggestions += filter(None, [best.text])
        plan.calls.append(Call("ask_user", {"problem": "what_fails" if "site" in call.arguments else "no_site"}))
        return
    if best.command.forms and best.text is None:
        _ask_for_the_rest(reading, call, part)
        return
    for each in (best, *_for_further_sites(best, part, candidates)):
        if each.call and each.call not in plan.calls:
            plan.calls.append(each.call)
            plan.read_as += [each.text] if each.text and each.call.name != "say" else []
    if best.command.offer_the_fabric and not any(one.sites for one in part.entities):
        plan.suggestions += filter(None, [_for_the_whole_fabric(best, call, candidates)])
    if call.name == "say" and call.arguments["phrase"] in ("cannot", "read_only"):
        _offer(reading, candidates.of(part), part, candidates, least=3 * _WORTH_OFFERING)


def _for_the_whole_fabric(best: Candidate, call: Call, candidates: Candidates) -> str | None:
    """The conversation's site was taken to be meant, and may not be."""
    others = {name: value for name, value in call.arguments.items() if name != "site"}
    return candidates.written(Call(call.name, others), best.command) if others != call.arguments else None


def _ask_for_the_rest(reading: Reading, call: Call, part: Part) -> None:
    tool = tool_named(call.name)
    lacking = [tool.covers.get(name) for name in tool.parameters if name not in call.arguments]
    problem = "two_ends" if {"client", "server"} & set(lacking) else "site_needed" if "site" in lacking else None
    if problem is None:
        reading.unanswered.append(part.text)
        return
    reading.plan.postponed = call
    reading.plan.calls.append(Call("ask_user", {"problem": problem}))


def _for_further_sites(best: Candidate, part: Part, candidates: Candidates) -> Iterator[Candidate]:
    """A question about one site or name may be put about several."""
    tool = best.tool
    if not (tool and tool.looks) or sum(tool.covers.get(name) in PLACES for name in best.command.slots) != 1:
        return
    subjects = [one for one in part.meant if one.kind in ("site", "name")]
    for subject in subjects[1:MOST_PARTS]:
        if subject.kind == subjects[0].kind:
            alone = tuple(one for one in part.entities if one is subject or one not in subjects)
            yield candidates.filled_in(best.command, best.chance, Part(part.text, alone))


def _offer(
    reading: Reading, ranked: list[Candidate], part: Part, candidates: Candidates, least: float = _WORTH_OFFERING
) -> None:
    reading.unanswered.append(part.text)
    for candidate in (one for one in ranked if one.chance >= least and one.call and one.call.name != "say"):
        other_way = candidates.reversed(candidate, part) if candidate.doubtful and candidate is ranked[0] else None
        is_empty = candidate.command.instead and candidate.call and not candidate.call.arguments
        reading.plan.suggestions += [one.text for one in (candidate, other_way) if one and one.text and not is_empty]
