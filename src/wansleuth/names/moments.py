"""Reads one typed moment ("yesterday at three", "anoche", "2 hours ago") into the stretch of time that it names."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal

from wansleuth.names import time_pieces as pieces
from wansleuth.names.zones import zone_named

Problem = Literal["unreadable", "ambiguous", "future", "reversed", "zone"]
_ADVICE: dict[Problem, str] = {
    "unreadable": "is not a time that I can read. Write it as in 2026-03-11T15:00, or 'yesterday 15:00'.",
    "ambiguous": "may be day/month or month/day. Write the month's name, or the date as in 2026-03-11.",
    "zone": "has a time zone that is unknown, or could be several. Write it as in Asia/Kolkata or UTC+5:30.",
    "future": "is in the future. Give a time that has passed.",
    "reversed": "ends before it starts. Give the earlier time first.",
}
_DAY = timedelta(days=1)
# Of the two readings of 03/04, one that is older than this is not meant if the other is recent.
_RECENT = timedelta(days=60)
# With no am or pm, an hour below this is in the afternoon: "yesterday at three".
_WORK_STARTS = 7
_IN_DAYS = re.compile(r"\d ?[dw]\b|day|(?<!me)dia|week|semana|month|mes")
_UNITS = {"mes": "months", "mo": "months", "m": "minutes", "h": "hours", "d": "days", "w": "weeks", "s": "weeks"}


class TimeError(ValueError):
    """A time that cannot be used. `problem` says why, for those who word it themselves."""

    def __init__(self, problem: Problem, typed: str) -> None:
        super().__init__(f"'{typed[:80]}' {_ADVICE[problem]}")
        self.problem = problem
        self.typed = typed


@dataclass(frozen=True)
class Stretch:
    """In UTC, where arithmetic is right on the night that the clocks change. An instant starts where it ends."""

    start: datetime
    end: datetime


def length_ago(typed: str, now: datetime) -> datetime:
    """The instant that lies a typed length ("2 hours", "media hora") before now."""
    at = now.astimezone(UTC).replace(tzinfo=None)
    for piece in pieces.LENGTH_PIECE.finditer(typed):
        if piece.start() and typed[piece.start() - 1].isalpha() and not piece["digits"]:
            continue
        amount = float(piece["digits"].replace(",", ".")) if piece["digits"] else pieces.AMOUNTS[piece["amount"] or "a"]
        word = piece["short"] or piece["unit"]
        unit = next(unit for start, unit in _UNITS.items() if word.startswith(start))
        at = _parse(f"{amount + 0.5 * bool(piece['half']):g} {unit} ago", at)
    return at.replace(tzinfo=UTC)


def read_moment(typed: str, now: datetime, zone: tzinfo, *, ahead: bool = False) -> Stretch:
    """`typed` is folded. What it leaves open is the latest such time before `now`, or if `ahead` the first after."""
    if pieces.NOW.fullmatch(typed):
        return Stretch(now, now)
    ago, rest = _take(pieces.AGO, typed)
    week, rest = _take(pieces.WEEK, rest)
    # The words before a piece tell what it is, so both are looked for before either is taken out.
    part, _ = _take(pieces.PART, rest)
    day, rest = _take(pieces.DAY, rest)
    clock, _ = _take(pieces.CLOCK, rest.replace(part[0], " ") if part else rest)
    local = now.astimezone(zone)
    today = local.date()

    if day and day["stamp"]:
        at = read_stamp(day["stamp"], zone)
        return Stretch(at, at)
    if ago and not clock and not part and not _IN_DAYS.search(ago[0]):
        at = length_ago(ago[0], now)
        return Stretch(at, at)
    if week and not day:
        first, days = _week(week, today)
        return Stretch(_at(first, 0, zone), _at(first, 24 * days, zone))

    hours = _hours(part)
    if day:
        on = _date(day, today, ahead)
        if week and not (week["this"] or week["weekend"] or week["month"]):
            on = _week(week, today)[0] + on.weekday() * _DAY
        dates = [on, on + 7 * _DAY * (1 if ahead else -1)] if day["weekday"] else [on]
    elif ago:
        dates = [length_ago(ago[0], now).astimezone(zone).date()]
    elif part and (part["last_night"] or (part["tonight"] and local.hour < 18 and not ahead)):
        dates = [today - _DAY]
    elif part and (part["this"] or part["tonight"]):
        dates = [today]
    else:
        dates = [today - _DAY, today, today + _DAY]

    if clock:
        clock_zone = _zone(clock, zone, now)
        readings = _readings(clock, hours, dated=len(dates) < 3)
        instants = [[_at(on, hour, clock_zone) for on in dates] for hour in readings]
        choices = [[Stretch(at, at) for at in row] for row in instants]
        if len(dates) == 3:
            choices = [[each for row in choices for each in row]]
    else:
        start, end = hours or (0, 24)
        choices = [[Stretch(_at(on, start, zone), _at(on, end, zone)) for on in dates]]
    for row in choices:
        if fitting := [each for each in row if (each.end > now if ahead else each.start <= now)]:
            return (min if ahead else max)(fitting, key=lambda each: each.start)
    return choices[0][0]


def read_stamp(typed: str, zone: tzinfo) -> datetime:
    try:
        at = datetime.fromisoformat(typed.upper())
        return at.replace(tzinfo=at.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError):
        raise TimeError("unreadable", typed) from None


def _take(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    found = pattern.search(text)
    return found, text.replace(found[0], " ", 1) if found else text


def _parse(text: str, base: datetime, *, ahead: bool = False) -> datetime:
    import dateparser  # Slow to import, and most messages hold no time.

    found = dateparser.parse(
        text,
        languages=["en", "es"],
        settings={"RELATIVE_BASE": base, "PREFER_DATES_FROM": "future" if ahead else "past"},
    )
    if found is None:
        raise TimeError("unreadable", text)
    return found


def _at(day: date, hours: float, zone: tzinfo) -> datetime:
    return (datetime.combine(day, time(), zone) + timedelta(hours=hours)).astimezone(UTC)


def _hours(part: re.Match[str] | None) -> tuple[int, int] | None:
    return pieces.PARTS[part["part"] or part["day_part"] or "night"] if part else None


def _week(week: re.Match[str], today: date) -> tuple[date, int]:
    if week["month"]:
        return today.replace(day=1), today.day
    monday = today - today.weekday() * _DAY
    if week["weekend"]:
        under_way = today.weekday() >= 5 and not re.search("last|pasado", week[0])
        return monday + (5 if under_way else -2) * _DAY, 2
    return monday if week["this"] else monday - 7 * _DAY, 7


def _date(day: re.Match[str], today: date, ahead: bool) -> date:
    base = datetime.combine(today, time())
    if day["numeric"]:
        return _numeric_date(day["numeric"], today)
    if day["weekday"]:
        on = _parse(day["weekday"], base, ahead=ahead).date()
        return today if on.weekday() == today.weekday() and not (day["last"] or day["pasado"]) else on
    spelled = {"antes de ayer": "anteayer", "antier": "anteayer", "yday": "yesterday"}.get(day[0], day[0])
    return _parse(spelled.removeprefix("the "), base, ahead=ahead).date()


def _numeric_date(typed: str, today: date) -> date:
    first, second, *year = map(int, re.split(r"\D", typed))
    readings = set()
    for month, day in ((first, second), (second, first)):
        number = 2000 + year[0] % 100 if year else today.year - ((month, day) > (today.month, today.day))
        try:
            readings.add(date(number, month, day))
        except ValueError:
            continue
    likely = {each for each in readings if today - _RECENT <= each <= today} or readings
    if len(likely) != 1:
        raise TimeError("ambiguous" if likely else "unreadable", typed)
    return likely.pop()


def _readings(clock: re.Match[str], part: tuple[int, int] | None, *, dated: bool) -> list[float]:
    """The hours from midnight that a clock may mean, the likeliest first."""
    if clock["noon"]:
        return [12]
    if clock["midnight"]:
        return [24, 0] if dated else [0]
    hour = pieces.HOUR_WORDS.get(clock["hour"]) or int(clock["hour"])
    minute = int(clock["minute"] or pieces.MINUTE_WORDS.get(clock["before"] or clock["after"], 0))
    if hour > 24 or minute > 59 or (hour > 12 and (clock["half_day"] or "p").startswith("a")):
        raise TimeError("unreadable", clock[0])
    hours: list[float]
    if clock["half_day"]:
        hours = [hour % 12 + 12 * clock["half_day"].startswith("p")]
    elif hour > 12 or clock["hour"].startswith("0"):
        hours = [hour]
    elif part:
        hours = [hour % 12, hour % 12 + 12]
    elif hour < _WORK_STARTS:
        hours = [hour + 12, hour]
    else:
        hours = [hour] if clock["minute"] or dated else [hour, hour % 12 + 12 * (hour < 12)]
    if part:
        # "Last night at 2" is on the day after the one on which the night began.
        hours += [each + 24 for each in hours if part[1] > 24]
        hours = [min(hours, key=lambda each: abs(each - sum(part) / 2))]
    return [each + minute / 60 for each in hours]


def _zone(clock: re.Match[str], own: tzinfo, now: datetime) -> tzinfo:
    zone = zone_named(clock["zone"], own, now) if clock["zone"] else own
    if zone is None:
        raise TimeError("zone", clock[0])
    return zone
