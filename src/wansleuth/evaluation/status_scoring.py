"""Scores an answer about status, history or devices from its JSON alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rich.table import Table

from wansleuth.evaluation.status_setting import StatusCase

# Of an availability in percent. In a week it is one minute.
_TOLERANCE = 0.01


@dataclass(frozen=True)
class StatusScore:
    case: StatusCase
    right: bool
    false_green: bool
    traces: int


def score(case: StatusCase, answer: Mapping[str, Any], traces: int) -> StatusScore:
    """Right means: about the site asked for, led by the true problem, and with no other site blamed for anything."""
    truth, facts = case.truth, answer.get("facts") or []
    about = (one for one in facts if one["kind"] == case.asks and one.get("site") == case.site)
    fact: Mapping[str, Any] = next(about, {})
    trouble = [one for one in fact.get("problems", ()) if not one.get("elsewhere") and one["kind"] != "change"]
    if truth.says:
        right = all(_agrees(_at(fact, path), value) for path, value in truth.says.items())
    elif truth.kind is None:
        right = fact.get("state") == ("inconclusive" if truth.blind else "healthy")
    else:
        expected = truth.kind, truth.site, truth.color, truth.side
        # A link that is merely full is a second fact, and a timeline is in order of time.
        blamed = [one for one in trouble if one["kind"] != "link_full" or truth.kind == "link_full"]
        right = bool(blamed) and all(
            (one["kind"], one["site"], one["color"], one["side"]) == expected
            and (truth.peer is None or one.get("peers") == [truth.peer])
            and (not truth.cut_off or bool(one.get("cut_off_sites")))
            for one in blamed
        )
    green = fact.get("state") == "healthy" or "🟢" in str(answer.get("reply", ""))
    false_green = green and bool(truth.kind or truth.blind)
    return StatusScore(case, right and not traces and not false_green, false_green, traces)


def _at(value: Any, path: str) -> Any:
    try:
        for step in path.split("."):
            value = value[int(step) if step.isdecimal() else step]
    except (LookupError, TypeError):
        return None
    return value


def _agrees(said: Any, true: Any) -> bool:
    if isinstance(true, float):
        return isinstance(said, int | float) and abs(said - true) <= _TOLERANCE
    return bool((list(said) if isinstance(said, tuple) else said) == true)


def summarise(scores: Sequence[StatusScore]) -> dict[str, Any]:
    plots: dict[str, dict[str, int]] = {}
    for one in sorted(scores, key=lambda one: one.case.plot):
        row = plots.setdefault(one.case.plot, {"cases": 0, "right": 0})
        row["cases"] += 1
        row["right"] += one.right
    right = sum(one.right for one in scores)
    return {
        "cases": len(scores),
        "right": right,
        "rate": round(right / len(scores), 3) if scores else None,
        "false_greens": sum(one.false_green for one in scores),
        "traces_started": sum(one.traces for one in scores),
        "missed": [one.case.name for one in scores if not one.right],
        "plots": plots,
    }


def table(summary: Mapping[str, Any]) -> Table:
    caption = f"{summary['false_greens']} false greens, {summary['traces_started']} traces started"
    shown = Table("What was done", "Cases", "Right", caption=caption)
    for plot, row in summary["plots"].items():
        shown.add_row(plot.replace("_", " "), str(row["cases"]), str(row["right"]))
    shown.add_row("all", str(summary["cases"]), str(summary["right"]), style="bold")
    return shown
