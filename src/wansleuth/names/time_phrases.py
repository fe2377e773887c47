"""Finds where a time stands in a message, and what kind of phrase it is.

Each piece is first overwritten with a capital letter, so that a phrase is a short pattern: "since yesterday at 9"
becomes "since DDDDDDDDD at N". D is a day or a part of one, C what only a clock looks like, N a number and W a word
that may be an hour.
"""

import re
from dataclasses import dataclass, replace
from typing import Literal

from wansleuth.names import time_pieces as pieces

Kind = Literal["range", "since", "last", "moment", "all_day", "lasted", "vague", "deadline"]

_AT = (
    r"(?:(?:a eso de|sobre|hacia|como a|alrededor de|a) las? |las? "
    r"|(?:at )?(?:around|about|roughly|approx|like) |at |al |~ ?|@ ?)"
)
_DAY = r"(?:(?:on|el|del?|over|during|earlier|early) )?D++"
_DAYS = rf"{_DAY}(?:,? {_DAY}){{0,2}}"
# A bare number needs a day, or a word such as "since", beside it: "at 10" may be a site.
_CLOCK = rf"(?:{_AT}?C++|(?:a eso de|sobre|hacia|alrededor de|a) las? [NW]++|(?:at|around) W++)"
_BESIDE_A_DAY = rf"(?:{_CLOCK}|{_AT}[NW]++)"
_MOMENT = rf"(?:(?:{_BESIDE_A_DAY},? )?{_DAYS}(?:,? {_BESIDE_A_DAY}(?:,? {_DAYS})?)?|{_CLOCK})"
_EDGE = rf"(?:{_MOMENT}|{_AT}?[NW]++(?: {_DAYS})?)"
_UNTIL = r"(?:until|till?|through|hasta)"
_BEGIN = r"(?<!\w)"

# These take long to compile, so they stay text until a message may hold a time.
_VAGUE = (
    r"\b(?:(?P<since>(?:since|desde) (?:the|last|el|la) (?:last )?(?:upgrade|change|migration|outage|maintenance"
    r"|reboot|cambio|migracion|corte|mantenimiento|actualizacion)|desde hace \w+(?: rato| tiempo)?)"
    r"|the other (?:day|night)|el otro dia|la otra noche|(?:a |some )?\w+ ago|hace (?:un rato|tiempo|poco|dias|horas)"
    r"|last (?:year|quarter|summer|winter|spring|autumn|christmas)|el (?:mes|ano) pasado|on the \d\d?(?:st|nd|rd|th)"
    r"|(?:last|past|ultim[ao]s) (?:[\w-]+ ){1,4}(?:minutes|hours|days|minutos|horas|dias)"
    rf"|(?:in|en) (?!may\b|mar\b){pieces.MONTH}(?= *[.,?!]| *$))\b"
)
_OF_PIECES: dict[Kind, str] = {
    "range": (
        rf"{_BEGIN}(?:(?P<day>{_DAYS}),? )?(?P<opener>(?:between|from|since|entre|desde|de) )?(?P<first>{_EDGE})"
        rf"(?: ?[-–] ?| (?:to|{_UNTIL}) |(?<=D CCCCC) (?=D++ C)|(?(opener) (?:and|y|a|al) |(?!)))"
        rf"(?P<second>{_EDGE}|{pieces.NOW.pattern})\b"
    ),
    "since": (
        rf"{_BEGIN}(?:(?P<day>{_DAYS}),? )?(?:(?:since|desde|a partir de):? (?P<first>{_EDGE})"
        rf"|(?:from|after|despues de|started|began|starting|empezo|comenzo):? (?P<start>{_MOMENT}))"
    ),
    "moment": rf"{_BEGIN}{_MOMENT}",
}
_OF_WORDS: dict[Kind, str] = {
    "last": (
        r"\b(?:(?:(?:in|for|over|during|within|en|durante) )?(?:the |l[ao]s? |el )?(?:last|past|ultim[ao]s?) "
        rf"(?<!(?<!the )last (?=week\b))|lleva\w* (?:[a-z]+ )??(?!{pieces.UNIT}\b))(?P<length>{pieces.LENGTH})"
    ),
    "all_day": rf"\b(?:all|toda la|todo el) (?P<part>day|dia|{pieces.any_of(pieces.PARTS)})\b",
    "lasted": rf"\b(?P<for>for )?(?P<length>{pieces.COUNTED})(?: now)?",
    "vague": _VAGUE,
}
_ORDER: tuple[Kind, ...] = ("range", "since", "last", "moment", "all_day", "lasted", "vague")
_OPEN_DEADLINE = (
    r"\b(?:(?P<night>over ?night|all night|(?<!until )tonight|(?:through|for|during) the night"
    rf"|(?:toda|durante) la noche|esta noche|{_UNTIL} (?:the morning|morning|la manana))"
    r"|(?P<day>all day|(?:for )?the rest of (?:the day|today)|todo el dia|el resto del dia"
    rf"|{_UNTIL} (?:the end of (?:the )?day|end of day|eod|el final del dia)))\b"
)
_DEADLINE = rf"\b{_UNTIL} (?:(?P<manana>manana)(?: (?P<then>{_EDGE}))?|(?:el )?(?P<moment>{_EDGE}))"
_COUNTS = re.compile(
    rf" (?:{pieces.UNIT}|of\b|sites?|sedes?|branch|offices?|oficinas?|routers?|users?|usuarios?|percent|[mgk]bps|ms\b"
    r"|sec|seg|times|veces|different|other|tunnels?|tuneles|lineas?|locations?|places?|points?)"
)
_NAMES_A_VALUE = re.compile(r"\b(?:port|puerto|vpn|vlan|rt|rd|community) $")
# What a length of time, or a night, belongs to is told by the last of these words before it.
_CUE = re.compile(
    r"\b(?:(?P<ahead>trac(?:e|ing)|retrace|captur\w+|watch\w*|monitor\w*|listen\w*|run|rerun|eye|check\w*|try|nwpi"
    r"|traz\w+|rastre\w+|vigil\w+|escuch\w+|supervis\w+|observ\w+)"
    r"|(?P<over>was|were|went|lasted|drops?|dropped|freezes|hangs|works|worked|fue|estuvo|estaba|hubo)"
    r"|(?P<lasting>been|has|have|hasn.?t|haven.?t|history|historial|top))\b"
)
_COMMAND = re.compile(r"\s*(?:history|historial|top) ")
_CLAUSE_END = re.compile(r"[.;?!] |,(?<!D,)|(?<=.{15}),| (?:but|and|pero|y) ")
_STATE = re.compile(r"\b(?:down|slow|out|dead|broken|unreachable|offline|flapping|failing|lossy|loss)\b")


@dataclass(frozen=True)
class Phrase:
    """`text` and `parts` are folded. A part that the phrase lacks is empty."""

    kind: Kind
    start: int
    end: int
    text: str
    parts: dict[str, str]


def find_past_phrase(folded: str) -> Phrase | None:
    shape = _shape(folded)
    for kind in _ORDER:
        matches = re.finditer(_OF_PIECES[kind], shape) if kind in _OF_PIECES else re.finditer(_OF_WORDS[kind], folded)
        for found in matches:
            if _is_past_time(kind, found, folded):
                phrase = _phrase(kind, found, folded)
                return replace(phrase, parts=phrase.parts | _apart(kind, found, folded))
    return None


def find_deadline_phrase(folded: str) -> Phrase | None:
    found = re.search(_DEADLINE, _shape(folded)) or re.search(_OPEN_DEADLINE, folded)
    return _phrase("deadline", found, folded) if found else None


def _phrase(kind: Kind, found: re.Match[str], folded: str) -> Phrase:
    parts = {name: folded[slice(*found.span(name))] for name in found.groupdict()}
    return Phrase(kind, found.start(), found.end(), folded[found.start() : found.end()], parts)


def _apart(kind: Kind, found: re.Match[str], folded: str) -> dict[str, str]:
    """The day or the clock that stands elsewhere in the clause: "yesterday Porto was slow at three"."""
    shape, has_day = found.string, "D" in found[0]
    if kind not in ("moment", "range") or (has_day and re.search("[CNW]", found[0])):
        return {}
    start = max((end.end() for end in _CLAUSE_END.finditer(shape, 0, found.start())), default=0)
    end = _CLAUSE_END.search(shape, found.end())
    other = re.compile(_BEGIN + (_CLOCK if has_day else _DAYS)).search(shape, start, end.start() if end else len(shape))
    return {"apart": folded[other.start() : other.end()]} if other else {}


def _shape(folded: str) -> str:
    shape = list(folded)
    for piece in (pieces.AGO, pieces.WEEK, pieces.PART, pieces.DAY):
        for found in piece.finditer(folded):
            shape[found.start() : found.end()] = "D" * len(found[0])
    for found in pieces.CLOCK.finditer("".join(shape)):
        shape[found.start() : found.end()] = _letter(found, folded) * len(found[0]) or found[0]
    return "".join(shape)


def _letter(clock: re.Match[str], folded: str) -> str:
    if _NAMES_A_VALUE.search(folded[max(0, clock.start() - 12) : clock.start()]):
        return ""
    # 15.30 may be a release, unless it follows a day.
    with_minutes = clock["minute"] and (
        not re.match(r"\d+\.", clock[0]) or clock.string.endswith("D ", 0, clock.start())
    )
    if with_minutes or "clock" in clock[0] or any(clock.group("noon", "midnight", "before", "half_day")):
        return "C"
    if _COUNTS.match(folded, clock.end()):
        return ""
    if clock["hour"].isdigit():
        return "N" if int(clock["hour"]) <= 24 else ""
    return "W"


def _is_past_time(kind: Kind, found: re.Match[str], folded: str) -> bool:
    before = folded[max(0, found.start() - 200) : found.start()]
    sentence = re.split(r"[.;?!] ", before)[-1]
    cues = list(_CUE.finditer(sentence))
    cue = cues[-1].lastgroup if cues else None
    if kind == "lasted" and not found["for"]:
        return bool(_COMMAND.match(folded))
    if kind == "lasted":
        return cue == "lasting" or (cue is None and (not before.strip() or bool(_STATE.search(sentence))))
    if kind == "range":
        # "Between 10 and 20" are two sites, unless a day or a clock stands with them.
        sure = [bool(re.fullmatch(rf"{_MOMENT}|las? [NW]+", edge)) for edge in found.group("first", "second")]
        joined = found["opener"] or re.search(r"[NC][-–][NC]", found[0])
        return all(sure) or bool(joined and (any(sure) or "D" in found[0]))
    ends_a_watch = re.match(_OPEN_DEADLINE, folded[found.start() :]) or re.search(rf"\b{_UNTIL}(?: manana)? $", before)
    return not (cue == "ahead" and ends_a_watch)
