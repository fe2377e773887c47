"""A baseline, and a comparison with one: what got worse, then what was opened, then what else changed."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from wansleuth.facts.baselines import BaselineComparison, BaselineSaved
from wansleuth.facts.reach import Reach, ServiceReach
from wansleuth.policy.baseline_differences import WORSE, Difference, NotCompared
from wansleuth.policy.notation import some
from wansleuth.policy.reach import Cell, is_opened, is_worse
from wansleuth.report.facts import reach
from wansleuth.report.facts.config_changes import block_lines
from wansleuth.report.facts.wording import illustration, tabulation, wording
from wansleuth.report.grid import Grid
from wansleuth.report.reply import Line, Reply, Tone
from wansleuth.report.table import Table
from wansleuth.report.wording import Words

_OUTAGES = ("unreachable", "gone", "lan_lost")


@wording.register
def baseline_saved(fact: BaselineSaved, words: Words) -> Reply:
    counts = {"services": fact.services or None, "blocked": fact.blocked or None, "unknown": fact.unknown or None}
    lines = [Line(words("baseline.label.holds"), words("baseline.holds", routers=fact.routers, **counts))]
    lines += [Line(words("baseline.label.gap"), text) for text in _gaps(fact.gaps, words)]
    lines.append(Line(words("label.next"), words("baseline.next", name=fact.name)))
    return Reply(words("baseline.saved", name=fact.name, replaced=fact.replaced), tuple(lines))


@wording.register
def baseline_comparison(fact: BaselineComparison, words: Words) -> Reply:
    lost, opened = (list(_reach_lines(fact.reach, kind, words)) for kind in ("worse", "opened"))
    worse = [_difference(one, "worse", words) for one in fact.differences if one.kind in WORSE]
    other = [_difference(one, "changed", words) for one in fact.differences if one.kind not in WORSE]
    for config in fact.configs:
        devices = _devices(config.devices, config.count)
        other.append(
            Line(words("baseline.label.changed"), words("baseline.config", devices=devices, central=config.central))
        )
        other += block_lines(config.blocks, words)
    other += [Line("", words("baseline.more", count=fact.more))] if fact.more else []
    unsure = [Line(words("baseline.label.gap"), text) for text in _gaps(fact.gaps, words)]
    unsure += reach.capped(list(_reach_lines(fact.reach, "gap", words)), words)
    outage = lost or any(one.kind in _OUTAGES for one in fact.differences)
    tone: Tone = "fault" if outage else "degraded" if worse or opened else "inconclusive" if unsure else "healthy"
    lines = (*reach.capped(lost, words), *worse, *reach.capped(opened, words), *other, *unsure)
    state = "worse" if lost or worse else "opened" if opened else "changed" if other else "same"
    about = {"name": fact.name, "gaps": bool(unsure), "worst": (lost + worse)[0].text if lost or worse else None}
    headline = words(f"baseline.{state}", **about, **_losses(fact.reach))
    counts = {"routers": fact.routers, "services": len(fact.reach.services) or None}
    return Reply(headline, lines, tone, words("baseline.footer", at=words.time(fact.saved_at), **counts))


def _by_harm(one: ServiceReach) -> tuple[int, int]:
    wholly = (group for group in one.groups if is_worse(group.cell) and not group.cell.some_blocked)
    return -sum(group.count for group in wholly), -one.worsened


def _losses(found: Reach) -> dict[str, object]:
    hit = sorted((one for one in found.services if one.worsened), key=_by_harm)
    if not hit:
        return {}
    return {
        "service": hit[0].service.name,
        "count": hit[0].worsened,
        "one": hit[0].worsened == 1,
        "others": some((one.service.name for one in hit[1:]), most=3),
    }


def _is_gap(cell: Cell) -> bool:
    known = is_worse(cell) or is_opened(cell) or (cell.was_partly and cell.some_blocked)
    return "unknown" in (cell.was, cell.outcome) and not known


def _reach_lines(found: Reach, kind: str, words: Words) -> Iterator[Line]:
    fits = {"worse": is_worse, "opened": is_opened, "gap": _is_gap}[kind]
    services = sorted(found.services, key=_by_harm)
    groups = [(one, group) for one in services for group in one.judged if fits(group.cell)]
    for known_now in (True, False):
        alike = (pair for pair in groups if (pair[1].cell.outcome != "unknown") == known_now)
        for line in reach.service_lines(alike, found, words):
            text = words("baseline.reach", names=line.label, group=line.text, was_unknown=kind == "gap" and known_now)
            yield Line(words(f"baseline.label.{kind}"), text)


def _difference(difference: Difference, label: str, words: Words) -> Line:
    facts = asdict(difference) | {"devices": _devices(difference.devices, difference.count)}
    return Line(words(f"baseline.label.{label}"), words(f"baseline.difference.{difference.kind}", **facts))


def _devices(names: tuple[str, ...], count: int) -> str:
    return ", ".join(names) + (f" +{count - len(names)}" if count > len(names) else "")


def _gaps(gaps: Iterable[NotCompared], words: Words) -> Iterator[str]:
    return (words(f"baseline.unread.{gap.what}", devices=_devices(gap.devices, gap.count)) for gap in gaps)


@illustration.register
def grid(fact: BaselineComparison, words: Words) -> Grid | None:
    return reach.grid(fact.reach, words) if any(one.worsened for one in fact.reach.services) else None


@tabulation.register
def table(fact: BaselineComparison, words: Words) -> Table | None:
    return reach.table(fact.reach, words)
