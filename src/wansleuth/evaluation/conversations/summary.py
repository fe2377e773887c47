"""Adds up the turns that were played. The summary shows no wording, so the held-out half stays unseen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from rich.table import Table

from wansleuth.evaluation.conversations.marks import MARKS
from wansleuth.evaluation.conversations.runner import Played
from wansleuth.evaluation.experiment import Row


def summarise(played: Sequence[Played]) -> dict[str, Any]:
    """`right` and `declined` are of the turns that can be served. `misleading` is of all turns."""
    servable = [one for one in played if one.turn.servable]
    marks = Counter(one.score.mark for one in servable)
    usage = [one.answer.json.get("usage") or {} for one in played]
    steps = [step for one in played for step in one.answer.json.get("steps") or ()]
    named = [one.score.names_command for one in played if one.score.names_command is not None]
    return {
        "conversations": len({one.conversation.name for one in played}),
        "turns": len(played),
        "servable": len(servable),
        "right": marks["right"],
        "declined": marks["declined"],
        "misleading": sum(one.score.mark == "misleading" for one in played),
        "unservable_declined": sum(one.score.mark == "declined" for one in played if not one.turn.servable),
        "declines_naming_the_command": {"count": sum(named), "of": len(named)},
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
        **asdict(played.score),
        "seconds": round(played.seconds, 2),
        "started": [asdict(started) for started in played.answer.started],
        "answer": played.answer.json,
    }


def row(played: Played) -> Row:
    scores: dict[str, bool] = {mark: played.score.mark == mark for mark in MARKS}
    inputs, reference = {"turn": played.name, "message": played.said}, {"meaning": played.meaning}
    return Row(inputs, reference, played.answer.json, scores, "; ".join(played.score.reasons), played.seconds)


def table(designs: Mapping[str, Mapping[str, Any]], planner: str) -> Table:
    caption = "Right and declined are of the turns that can be served. Calls, tokens and seconds are per turn."
    result = Table("Design", title=f"Simulated conversations, planned by {planner}", caption=caption)
    for heading in ("Right", "Declined", "Misleading", "Calls", "Tokens", "Seconds"):
        result.add_column(heading, justify="right")
    for design, told in designs.items():
        turns, servable = told["turns"], told["servable"]
        result.add_row(
            design,
            f"{told['right']}/{servable} {told['right'] / max(servable, 1):.1%}",
            f"{told['declined']}/{servable}",
            f"{told['misleading']}/{turns}",
            f"{told['model_calls'] / turns:.1f}",
            f"{told['tokens'] / turns:,.0f}",
            f"{told['seconds'] / turns:.2f}",
        )
    return result
