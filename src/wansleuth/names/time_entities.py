"""Spots the times of a message: windows in the past, and how long something is to last from now."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from wansleuth.names.entity import Entity
from wansleuth.names.foreign_times import foreign_times
from wansleuth.names.spelling import fold_in_place
from wansleuth.names.times import find_deadline, find_time, read_on_day

_MOST_TIMES = 3
_ONSET = re.compile(r"\b(?:since|desde|depuis|seit|started|began|empezo|lleva\w*|all|todo|toda)\b[^.,;?!]*$|^for\b")
_WORDS_BEFORE_AN_ONSET = 4

_NEXT_TO_IT = re.compile(
    r"\b(?:the (?:(?:day|night|week) (?:before|after)|(?:previous|next|following) (?:day|night))"
    r"|(?:el dia|la noche|la semana) (?:anterior|siguiente))\b"
)
_EARLIER = re.compile("before|previous|anterior")
_THAT_TIME = re.compile(
    r"\b(?:(?:at|around|about|in|during|over|for) (?:that|the|the same|that same) (?:time|window|period|slot)|back then"
    r"|same (?:time|window|period)|(?:a|en) (?:esa|la misma) hora|en ese momento|au meme moment|zur gleichen zeit)\b"
)

_MINUTES_IN = {
    unit: minutes
    for minutes, units in {
        1 / 60: "s sec secs second seconds seg segundo segundos",
        1: "m min mins minute minutes minuto minutos minuten minuti",
        60: "h hr hrs hour hours hora horas heure heures stunde stunden ora ore",
        1440: "d day days dia dias",
    }.items()
    for unit in units.split()
}
_AMOUNTS = {
    word: amount
    for amount, spellings in {
        0.5: "half an, half a, media",
        1: "a, an, one, another, un, una, otra, une, eine",
        2: "two, a couple of, dos, un par de",
        3: "three, tres",
        4: "four, cuatro",
        5: "five, cinco",
        10: "ten, diez",
        15: "fifteen, quince",
        20: "twenty, veinte",
        30: "thirty, treinta",
    }.items()
    for word in spellings.split(", ")
}
_LENGTH = re.compile(
    r"(?<![\w./:-])(?<!vpn )(?<!port )(?<!site )(?:(?:for|durante|por) )?(?:the next )?"
    rf"(?:(?P<digits>[0-9]{{1,5}}(?:\.[0-9])?)[ -]?|(?P<word>{'|'.join(_AMOUNTS)}) "
    r"|(?=hora y media)|(?<=next )(?=hour))"
    rf"(?:more )?(?P<unit>{'|'.join(_MINUTES_IN)})"
    r"(?:(?<=h)(?P<minutes>[0-5][0-9]?)(?: ?m| ?min)?| (?P<half>and a half|y media|y medio))?\b(?!')"
)


def times_in(text: str, now: datetime) -> Iterator[Entity]:
    folded, foreign = fold_in_place(text), None
    for start, end, english in foreign_times(folded):
        if entity := _first_time(english, now):
            foreign = replace(entity, start=start, end=end, onset=_is_an_onset(folded, start, end))
            yield foreign
            text = _without(text, start, end)
    for _ in range(_MOST_TIMES):
        if (entity := _first_time(text, now)) is None:
            return
        entity = replace(entity, onset=_is_an_onset(folded, entity.start, entity.end))
        # A clock is written alike in any language, and may stand apart from its day.
        yield on_the_same_day(entity, foreign, now) if foreign else entity
        text = _without(text, entity.start, entity.end)


def that_time(text: str, earlier: Entity, now: datetime) -> Iterator[Entity]:
    """Words such as "at that time" or "the day before" go by the time that the conversation last named."""
    folded = fold_in_place(text)
    if not earlier.window:
        return
    if found := _NEXT_TO_IT.search(folded):
        days = (7 if re.search("week|semana", found[0]) else 1) * (-1 if _EARLIER.search(found[0]) else 1)
        since, until = (datetime.fromtimestamp(at, now.tzinfo) + timedelta(days) for at in earlier.window)
        window = since.timestamp(), until.timestamp()
        yield Entity("time", *found.span(), text[slice(*found.span())], _spelled(window, now), window=window)
    elif found := _THAT_TIME.search(folded):
        yield replace(earlier, start=found.start(), end=found.end(), text=text[slice(*found.span())], onset=False)


def on_the_same_day(entity: Entity, earlier: Entity, now: datetime) -> Entity:
    """Puts a bare time of day, as in "and at 3pm?", on the day of an `earlier` time that is not today's."""
    if entity.kind != "time" or entity.onset or entity.value != entity.text or not earlier.window:
        return entity
    since, until = earlier.window
    first, last = (datetime.fromtimestamp(at, now.tzinfo).date() for at in (since, until - 1))
    found = read_on_day(entity.text, first, now, now.tzinfo or UTC) if first == last != now.date() else None
    if found is None:
        return entity
    window = found.since, found.until
    return replace(entity, value=_spelled(window, now), window=window)


def lengths_in(text: str, now: datetime) -> Iterator[Entity]:
    """The value is in minutes."""
    start, deadline = now.timestamp(), find_deadline(text, now, now.tzinfo or UTC)
    # In "until 15h30", the time of day is no length of its own.
    rest = _without(text, deadline.start, deadline.end) if deadline and deadline.at else text
    for found in _LENGTH.finditer(fold_in_place(rest)):
        amount = float(found["digits"]) if found["digits"] else _AMOUNTS.get(found["word"], 1)
        amount += 0.5 if found["half"] else 0
        minutes = math.ceil(amount * _MINUTES_IN[found["unit"]]) + int(found["minutes"] or 0)
        yield Entity(
            "length", *found.span(), text[slice(*found.span())], str(minutes), window=(start, start + minutes * 60)
        )
    if deadline and deadline.at:
        end = deadline.at.timestamp()
        minutes = math.ceil((end - start) / 60)
        yield Entity("length", deadline.start, deadline.end, deadline.text, str(minutes), window=(start, end))


def _first_time(text: str, now: datetime) -> Entity | None:
    """Its value says the same by itself, which its text does not where a day and a clock stand apart."""
    zone = now.tzinfo or UTC
    found = find_time(text, now, zone)
    if found is None:
        return None
    if found.window is None:
        return Entity("time", found.start, found.end, found.text, found.text)
    window = found.window.since, found.window.until
    alone = find_time(found.text, now, zone)
    whole = alone and alone.text == found.text and alone.window == found.window
    value = found.text if whole else _spelled(window, now)
    return Entity("time", found.start, found.end, found.text, value, window=window)


def _spelled(window: tuple[float, float], now: datetime) -> str:
    return " to ".join(f"{datetime.fromtimestamp(at, now.tzinfo or UTC):%Y-%m-%d %H:%M}" for at in window)


def _is_an_onset(folded: str, start: int, end: int) -> bool:
    before = folded[:start].split()[-_WORDS_BEFORE_AN_ONSET:]
    own = folded[start:end]
    return bool(_ONSET.search(" ".join([*before, own])) or (_ONSET.match(own) and not re.search("last|past", own)))


def _without(text: str, start: int, end: int) -> str:
    return text[:start] + "§" * (end - start) + text[end:]
