"""Times as people type them, in English or Spanish. Pure: the present and the team's zone are given."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from wansleuth.names import time_pieces as pieces
from wansleuth.names.moments import Problem, Stretch, TimeError, length_ago, read_moment, read_stamp
from wansleuth.names.time_phrases import Phrase, find_deadline_phrase, find_past_phrase
from wansleuth.network.history import Window

__all__ = ["Deadline", "TimeError", "TypedTime", "find_deadline", "find_time", "read_on_day", "read_window"]

# On each side of a point in time.
AROUND = timedelta(hours=1)
DEFAULT_LENGTH = timedelta(hours=24)
_MORNING = 8
_HALF_DAY = timedelta(hours=12)
# Two clocks that are further apart than this were given the wrong way round.
_LONGEST_RANGE = timedelta(hours=18)


@dataclass(frozen=True)
class TypedTime:
    """A time at `start:end` of a message. With no window, `problem` says why it could not be used."""

    start: int
    end: int
    text: str
    window: Window | None
    # It runs up to now ("since 09:30"), so that what is told of it may still be going on.
    ongoing: bool
    problem: Problem | None = None


@dataclass(frozen=True)
class Deadline:
    """The end of a watch, at `start:end` of a message. `at` is None if it cannot be read or has passed."""

    start: int
    end: int
    text: str
    at: datetime | None


def find_time(text: str, now: datetime, zone: tzinfo) -> TypedTime | None:
    """The past time that a message speaks of. How long to trace or watch is not one."""
    now = now.astimezone(UTC)
    phrase = find_past_phrase(pieces.fold(text))
    if phrase is None:
        return None
    place = phrase.start, phrase.end, text[phrase.start : phrase.end]
    try:
        stretch = _read_phrase(phrase, now, zone)
        return TypedTime(*place, _window(stretch, phrase.text, now), ongoing=stretch.start < now <= stretch.end)
    except TimeError as error:
        return TypedTime(
            *place, None, phrase.kind in ("since", "last") or bool(phrase.parts.get("since")), error.problem
        )


def read_on_day(typed: str, day: date, now: datetime, zone: tzinfo) -> Window | None:
    """A time of day, such as "3pm" or "in the morning", on that day. None if it names a day of its own."""
    phrase = find_past_phrase(pieces.fold(typed))
    if phrase is None or phrase.kind not in ("moment", "range"):
        return None
    part = pieces.PART.search(phrase.text)
    has_a_day = any(piece.search(phrase.text) for piece in (pieces.DAY, pieces.AGO, pieces.WEEK))
    if has_a_day or (part and (part["this"] or part["tonight"] or part["last_night"])):
        return None
    found = find_time(f"on {day:%d %B %Y}, {typed}", now, zone)
    return found.window if found else None


def find_deadline(text: str, now: datetime, zone: tzinfo) -> Deadline | None:
    """When a watch is to end: "until 18:00", "overnight". The caller knows that a watch was asked for."""
    now = now.astimezone(UTC)
    phrase = find_deadline_phrase(pieces.fold(text))
    if phrase is None:
        return None
    place = phrase.start, phrase.end, text[phrase.start : phrase.end]
    if "night" in phrase.parts:
        typed = f"{_MORNING:02}:00" if phrase.parts["night"] else "midnight"
    else:
        typed = phrase.parts["moment"] or f"tomorrow {phrase.parts['then']}"
    try:
        stretch = read_moment(typed, now, zone, ahead=True)
    except TimeError:
        return Deadline(*place, None)
    start, end = stretch.start.astimezone(zone), stretch.end.astimezone(zone)
    if start != end and start.time() < time(_MORNING):
        start = start.replace(hour=_MORNING)
    return Deadline(*place, next((at for at in (start, end) if at > now), None))


def read_window(
    since: str | None, until: str | None, now: datetime, zone: tzinfo, default: timedelta = DEFAULT_LENGTH
) -> Window:
    """The window of a tool's arguments, each ISO 8601 or typed words. Raises TimeError.

    With no `until` it runs to now, unless `since` names a whole stretch in words ("last night"). With no `since` it is
    `default` long. The same instant twice is a window around that instant.
    """
    now = now.astimezone(UTC)
    since, until = (None if (each or "").strip().lower() in ("", "null", "none") else each for each in (since, until))
    first = _read_argument(since, now, zone) if since else None
    if until:
        end = _read_argument(until, now, zone).end
    else:
        end = first.end if first and first.start != first.end and not _is_stamp(since or "") else now
    if first is None and end > now + default:
        raise TimeError("future", until or "")
    start = first.start if first else min(end, now) - default
    return _window(Stretch(start, end), " to ".join(filter(None, (since, until))), now)


def _is_stamp(typed: str) -> bool:
    return bool(re.fullmatch(r"\d{4}-?\d\d-?\d\d(?:[Tt ][\d:.,+Zz-]+)?", typed.strip()))


def _read_argument(typed: str, now: datetime, zone: tzinfo) -> Stretch:
    words = " ".join(pieces.fold(typed).split())
    if pieces.NOW.fullmatch(words):
        return Stretch(now, now)
    try:
        if _is_stamp(words):
            at = read_stamp(words, zone)
            return Stretch(at, at + timedelta(days=1) if len(words) <= len("2026-03-11") else at)
        # Models also write a length alone, as "2h", "-2h", "now-2h" or "PT2H".
        if length := re.fullmatch(rf"(?:(?:now ?)?- ?|pt?)?({pieces.COUNTED})", words):
            at = length_ago(length[1], now)
            return Stretch(at, at)
        phrase = find_past_phrase(words)
        if phrase is None or phrase.text != words:
            raise TimeError("unreadable", typed)
        return _read_phrase(phrase, now, zone)
    except TimeError as error:
        raise TimeError(error.problem, typed) from None


def _read_phrase(phrase: Phrase, now: datetime, zone: tzinfo) -> Stretch:
    parts = phrase.parts
    match phrase.kind:
        case "moment":
            return read_moment(f"{parts.get('apart', '')} {phrase.text}", now, zone)
        case "last" | "lasted":
            return Stretch(length_ago(parts["length"], now), now)
        case "since":
            return Stretch(read_moment(f"{parts['day']} {parts['first'] or parts['start']}", now, zone).start, now)
        case "all_day":
            return read_moment("today" if parts["part"] in ("day", "dia") else f"in the {parts['part']}", now, zone)
        case "range":
            return _read_range(f"{parts.get('apart', parts['day'])} {parts['first']}", parts["second"], now, zone)
    raise TimeError("unreadable", phrase.text)


def _read_range(first: str, second: str, now: datetime, zone: tzinfo) -> Stretch:
    if pieces.NOW.fullmatch(second):
        return Stretch(read_moment(first, now, zone).start, now)
    # What only the second end says holds for both: "from 2 to 4 yesterday afternoon", "from 10:00 to 11:00 UTC".
    dated = _dating(second)
    if dated and pieces.CLOCK.search(second[: dated.start()]) and not _dating(first):
        first, second = f"{first} {second[dated.start() :]}", second[: dated.start()]
    opening, closing = pieces.CLOCK.search(first), pieces.CLOCK.search(second)
    if opening and closing and closing["zone"] and not opening["zone"]:
        first = f"{first[: opening.end()]} {closing['zone']}{first[opening.end() :]}"
    elif opening and closing and opening["zone"] and not closing["zone"]:
        second = f"{second[: closing.end()]} {opening['zone']}{second[closing.end() :]}"
    start = read_moment(first, now, zone).start
    if _dating(second):
        return Stretch(start, read_moment(second, now, zone).end)
    end = read_moment(second, start, zone, ahead=True).end
    if end - start > _LONGEST_RANGE:
        raise TimeError("reversed", second)
    # "From 8 to 10pm"
    if opening and closing and closing["half_day"] and not opening["half_day"] and end - start > _HALF_DAY:
        start += _HALF_DAY * (not opening[0].startswith("0"))
    return Stretch(start, end)


def _dating(text: str) -> re.Match[str] | None:
    found = (piece.search(text) for piece in (pieces.DAY, pieces.PART, pieces.AGO, pieces.WEEK))
    return min(filter(None, found), key=re.Match.start, default=None)


def _window(stretch: Stretch, typed: str, now: datetime) -> Window:
    """It never ends after now."""
    start, end = stretch.start, stretch.end
    if start > now:
        raise TimeError("future", typed)
    if start > end:
        raise TimeError("reversed", typed)
    if start.year < 2000:
        raise TimeError("unreadable", typed)
    if start == end:
        start, end = start - AROUND, end + AROUND
    return Window(start.timestamp(), min(end, now).timestamp())
