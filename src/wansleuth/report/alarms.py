"""The wording of one site's alarms."""

import math
from collections.abc import Collection, Sequence
from dataclasses import asdict

from wansleuth.network.alarm import Alarm, still_open
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words

_MOST_LISTED = 6


def opening(alarm: Alarm, count: tuple[int, int] | None, late_since: float | None, words: Words) -> Reply:
    """A thread's first message. `count` is of the notifications that raised something, and that cleared."""
    late = [words("alarm.late", at=words.time(late_since))] if late_since else []
    counted = [_count(count, words)] if count else []
    return Reply(_announcement(alarm, words), tuple(Line("", text) for text in late + counted))


def state(alarms: Sequence[Alarm], told: Collection[str] | None, delay: float | None, words: Words) -> Reply:
    """All that is open, led by what is new since the subjects `told`. `delay` is how late updates may now come."""
    open, footer = still_open(alarms), slowed(delay, words)
    still = {alarm.subject for alarm in open}
    closed = [alarm for alarm in alarms if not alarm.open and alarm.subject not in still]
    back = [alarm for alarm in closed if alarm.subject in (told or ())]
    if not open:
        *others, last = back or closed[-1:] or alarms[-1:]
        lines = (*_listed("alarm.back", others, words), Line("", words("alarm.all_clear")))
        return Reply(words("alarm.cleared", **asdict(last)), lines, footer=footer)
    lead = next((alarm for alarm in reversed(open) if alarm.subject not in (told or ())), None)
    headline = (
        _announcement(lead, words) if lead else words("alarm.partly", site=open[0].site, what=_about(open[0], words))
    )
    others = [alarm for alarm in open if alarm is not (lead or open[0])]
    return Reply(headline, (*open_lines(others, words), *_listed("alarm.back", back, words)), footer=footer)


def came_and_went(missed: Sequence[tuple[float, Alarm]], open: Collection[str], words: Words) -> list[Line]:
    """The faults, each with its time, that were over before they could be told."""
    return [
        Line(words("alarm.meanwhile"), words("alarm.missed", what=_about(fault, words), at=words.time(at)))
        for at, fault in missed
        if fault.subject not in open
    ]


def open_lines(open: Sequence[Alarm], words: Words) -> list[Line]:
    return _listed("alarm.open", open, words)


def background(first: Alarm, at: float, count: tuple[int, int], open: Sequence[Alarm], words: Words) -> Line:
    """For a write-up, and for whoever answers in the thread."""
    now = [f"{line.label}: {line.text}." for line in open_lines(open, words)] or [words("alarm.all_clear")]
    parts = [f"{words.time(at)} {_announcement(first, words)}.", _count(count, words) if sum(count) > 1 else "", *now]
    return Line(words("label.alarm"), " ".join(filter(None, parts)))


def slowed(delay: float | None, words: Words) -> str:
    return words("alarm.slowed", minutes=math.ceil(delay / 60)) if delay else ""


def _announcement(alarm: Alarm, words: Words) -> str:
    return words("alarm.raised" if alarm.open else "alarm.cleared", **asdict(alarm))


def _count(count: tuple[int, int], words: Words) -> str:
    return words("alarm.count", total=sum(count), count=count[0], cleared=count[1])


def _listed(label: str, alarms: Sequence[Alarm], words: Words) -> list[Line]:
    shown = "; ".join(_about(alarm, words) for alarm in alarms[:_MOST_LISTED])
    more = max(0, len(alarms) - _MOST_LISTED)
    return [Line(words(label), words("alarm.list", shown=shown, more=more or None))] if alarms else []


def _about(alarm: Alarm, words: Words) -> str:
    """What the alarm is about, in words that fit its recovery too."""
    plane = words.first(f"alarm.plane.{alarm.plane}", facts={})
    facts = asdict(alarm) | {
        "plane": plane,
        "device": alarm.device or alarm.system_ip,
        "what": alarm.name or alarm.kind,
    }
    return words(f"alarm.about.{alarm.kind if plane else 'other'}", **facts)
