"""Adds up the turns that were played. The summary shows no wording, so the held-out half stays unseen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from rich.table import Table

from wansleuth.evaluation.conversations.marks import MARKS
from wansleuth.evaluation.conversations.picking import is_commanded
from wansleuth.evaluation.conversations.runner import Played
from wansleuth.evaluation.experiment import Row
from wansleuth.toolkit.tool import all_tools


def summarise(played: Sequence[Played]) -> dict[str, Any]:
    """`right`, `offered` and `declined` are of the turns that can be served. `guessed` and `misleading` are of all."""
    servable = [one for one in played if one.turn.servable]
    marks = Counter(one.score.mark for one in servable)
    usage = [one.answer.json.get("usage") or {} for one in played]
    steps = [step for one in played for step in one.answer.json.get("steps") or ()]
    unserved = [
        one for one in played if one.score.mark in ("offered", "declined") and any(map(is_commanded, one.score.missed))
    ]
    moves = [step for step in steps if step["action"] in ("prose", *all_tools())]
    mistakes = [item for one in played for item in (one.answer.json.get("careless") or {}).items()]
    return {
        "conversations": len({one.conversation.name for one in played}),
        "turns": len(played),
        "servable": len(servable),
        "right": marks["right"],
        "offered": marks["offered"],
        "declined": marks["declined"],
        "guessed": sum(one.score.mark == "guessed" for one in played),
        "misleading": sum(one.score.mark == "misleading" for one in played),
        "unservable_declined": sum(one.score.mark == "declined" for one in played if not one.turn.servable),
        "declines_naming_the_command": {"count": marks["offered"], "of": len(unserved)},
        "moves_refused": {"count": sum(bool(step.get("guard")) for step in moves), "of": len(moves)},
        "careless_moves": {
            kind: {"sent": sum(sent for each, sent in mistakes if each == kind), "of": count}
            for kind, count in Counter(kind for kind, _ in mistakes).items()
        },
        "model_calls": sum(spent.get("model_calls", 0) for spent in usage),
        "tokens": sum(spent.get("input_tokens", 0) + spent.get("output_tokens", 0) for spent in usage),
        "seconds": round(sum(one.seconds for one in played), 1),
        "texts_sent": sum(step["action"] == "prose" and not step.get("guard") for step in steps),
        "guards": dict(Counter(f"{step['action']}: {step['guard'][:40]}" for step in steps if step.get("guard"))),
        "languages": _by(servable, [one.conversation.language for one in servable]),
        "kinds": _by(servable, [one.turn.asks[0].kind if len(one.turn.asks) == 1 else "several" for one in servable]),
        "misleading_turns": {one.name: one.score.reasons for one in played if one.score.mark == "misleading"},
    }


def _by(played: Sequence[Played], groups: list[str]) -> dict[str, dict[str, int]]:
    counted = Counter(zip(groups, (one.score.mark for one in played), strict=True))
    return {group: {mark: counted[group, mark] for mark in MARKS} for group in sorted(set(groups))}


def record(played: Played) -> dict[str, Any]:
    """All of one turn, with its wording."""
    return {
        "turn": played.name,
        "half": played.conversation.half,
        "said": played.said,
        "meaning": played.meaning,
        "mark": played.score.mark,
        "reasons": played.score.reasons,
        "seconds": round(played.seconds, 2),
        "started": [asdict(started) for started in played.answer.started],
        "answer": played.answer.json,
    }


def row(played: Played) -> Row:
    scores: dict[str, bool] = {mark: played.score.mark == mark for mark in MARKS}
    inputs, reference = {"turn": played.name, "message": played.said}, {"meaning": played.meaning}
    return Row(inputs, reference, played.answer.json, scores, "; ".join(played.score.reasons), played.seconds)


def table(designs: Mapping[str, Mapping[str, Any]], planner: str) -> Table:
    caption = "Right, offered and declined are of the turns that can be served. Calls, tokens and seconds are per turn."
    result = Table("Design", title=f"Simulated conversations, planned by {planner}", caption=caption)
    for heading in ("Right", "Offered", "Declined", "Guessed", "Misleading", "Calls", "Tokens", "Seconds"):
        result.add_column(heading, justify="right")
    for design, told in designs.items():
        turns, servable = told["turns"], told["servable"]
        result.add_row(
            design,
            f"{told['right']}/{servable} {told['right'] / max(servable, 1):.1%}",
            f"{told['offered']}/{servable}",
            f"{told['declined']}/{servable}",
            f"{told['guessed']}/{turns}",
            f"{told['misleading']}/{turns}",
            f"{told['model_calls'] / turns:.1f}",
            f"{told['tokens'] / turns:,.0f}",
            f"{told['seconds'] / turns:.2f}",
        )
    return result
