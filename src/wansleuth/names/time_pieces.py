"""The pieces of a time in English or Spanish: a day, a part of the day, a clock, a length.

dateparser's own search takes ports and site ids for dates, and its parser drops what it does not know ("yesterday at
three" is read as "yesterday"). So these patterns find the pieces, and it is given only those that it reads.
"""

import re
import unicodedata

from wansleuth.names import zones


def _table(meanings: dict[float, str]) -> dict[str, float]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split(", ")}


def any_of(words: dict[str, float] | dict[str, tuple[int, int]]) -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + ")"


HOUR_WORDS = _table({
    1: "one, una", 2: "two, dos", 3: "three, tres", 4: "four, cuatro", 5: "five, cinco", 6: "six, seis",
    7: "seven, siete", 8: "eight, ocho", 9: "nine, nueve", 10: "ten, diez", 11: "eleven, once", 12: "twelve, doce",
})  # fmt: skip
AMOUNTS = HOUR_WORDS | _table({
    0.25: "a quarter of an, quarter of an, un cuarto de, cuarto de", 0.5: "half an, half a, a half, half, media",
    1: "a, an, un", 2: "a couple of, couple of, a couple, couple, un par de, par de",
    3: "a few, few, several, unos, unas, pocos, pocas, varios, varias", 15: "fifteen, quince", 20: "twenty, veinte",
    30: "thirty, treinta", 40: "forty, cuarenta", 45: "forty five, forty-five", 50: "fifty, cincuenta", 90: "ninety",
})  # fmt: skip
MINUTE_WORDS = _table({
    -15: "quarter to, menos cuarto", 15: "quarter past, y cuarto, fifteen", 30: "half past, y media, thirty",
})  # fmt: skip
# Hours from the day's midnight. A night runs into the next day.
PARTS = {
    "morning": (6, 12), "manana": (6, 14), "madrugada": (0, 7), "afternoon": (12, 18), "tarde": (12, 21),
    "evening": (17, 24), "night": (18, 32), "noche": (18, 32), "lunchtime": (11, 15), "lunch": (11, 15),
}  # fmt: skip


def _piece(pattern: str) -> re.Pattern[str]:
    # A digit that touches one of these belongs to an address, a port, an interface or a name.
    return re.compile(
        rf"(?<![\w/])(?<![a-z]{{2}}(?<![ap]m)-)(?<!\w[.:])(?<!::)(?:{pattern})(?![\w%@]|[.:/]\w|::|-[a-z])"
    )


_ABOUT = r"(?:(?:about|around|approx(?:imately)?|roughly|like|over|almost|nearly|casi|como|mas de|unos|unas) )?"
UNIT = r"(?:min(?:ute|uto)?s?|h(?:ou)?rs?|horas?|days?|dias?|weeks?|semanas?|months?|mes(?:es)?)"
LENGTH_PIECE = re.compile(
    rf"(?:(?P<digits>\d{{1,4}}(?:[.,]\d{{1,2}})?)[ -]?(?P<short>{UNIT}|[mhdw])"
    rf"|(?:(?P<amount>{any_of(AMOUNTS)}) )?(?P<unit>{UNIT}))(?![a-z])(?P<half> and a half| y media)?"
)


def _unnamed(pattern: re.Pattern[str]) -> str:
    return "(?:" + re.sub(r"\(\?P<\w+>", "(?:", pattern.pattern) + ")"


LENGTH = rf"{_ABOUT}{_unnamed(LENGTH_PIECE)}(?:(?: and | y | )?(?=\d){_unnamed(LENGTH_PIECE)})?"
COUNTED = rf"(?!{UNIT}\b(?! y media)){LENGTH}"
AGO = _piece(rf"(?P<hace>hace )?{COUNTED}(?(hace)| (?:ago|back))")

_WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|lunes|martes|miercoles|jueves|viernes|sabado|domingo)"
_SHORT_WEEKDAY = r"(?:mon|tues?|wed|thu|fri|sat|sun)"
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary|rero)?|mar(?:ch|zo)?|apr(?:il)?|mayo?|jun(?:e|io)?|jul(?:y|io)?|aug(?:ust)?"
    r"|sep(?:t|tember|tiembre)?|oct(?:ober|ubre)?|nov(?:ember|iembre)?|dec(?:ember)?|enero|abril|agosto|diciembre)"
)
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_NO_CLOCK = r"(?![\d:]| ?[ap]m)"
# "Site 10 may be down" holds no date, and the one in "history 10 March 11" is the 11th.
_DATE = (
    rf"(?:{_NTH} (?:of |de )?(?!may (?!at\b|from\b|between\b)[a-z]){MONTH}(?! {_NTH}\b{_NO_CLOCK})"
    rf"|{MONTH} {_NTH}{_NO_CLOCK})"
    r"(?:,? (?:de )?20\d\d)?"
)
_AFTER_ON = r"(?:(?<=\bon )|(?<=\bel )|(?<=\bsince ))"
DAY = _piece(
    r"(?P<stamp>\d{4}-\d\d-\d\dt\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d(?::?\d\d)?)?)"
    rf"|(?P<numeric>\d\d?[/-]\d\d?[/-]20\d\d|\d\d?\.\d\d?\.20\d\d|{_AFTER_ON}[1-3]?\d/\d\d?(?:/\d\d)?"
    r"|\d\d/\d\d(?:/\d\d)?(?=,? (?:at |a las )?\d\d?:\d\d))"
    rf"|(?P<date>20\d\d[/-]\d\d?[/-]\d\d?|(?:{_WEEKDAY},? )?{_DATE})"
    r"|(?P<near>(?:the )?day before yesterday|anteayer|antes de ayer|antier|yesterday|yday|ayer|today|hoy|tomorrow)"
    rf"|(?P<last>last |(?:el )?pasado )?(?P<weekday>{_WEEKDAY}|(?:{_AFTER_ON}|(?<=last )){_SHORT_WEEKDAY}"
    rf"|{_SHORT_WEEKDAY}(?= \d\d?:\d\d))(?P<pasado> pasado)?"
)
PART = _piece(
    r"(?P<last_night>last night|last evening|anoche|over ?night|(?:during|in) the night|la noche pasada"
    r"|durante la noche)|(?P<tonight>tonight|esta noche)"
    rf"|(?:(?P<this>this|esta)|in the|at|(?:por|de|en|durante) la) (?P<part>{any_of(PARTS)})"
    r"|(?:(?<=day )|(?<=tomorrow )|(?<=ayer ))(?P<day_part>morning|afternoon|evening|night|lunchtime|tarde|noche)"
)
WEEK = _piece(
    r"(?P<weekend>(?:(?:last|this|the) weekend|(?:el |este )?fin de semana(?: pasado)?))"
    r"|(?P<month>this month|month to date|este mes)"
    r"|(?P<this>this week|esta semana)|(?<!the )last week|(?:la )?semana pasada"
)

_HALF_DAY = r"(?P<half_day>[ap]\.m\.?|[ap]m)"
CLOCK = _piece(
    r"(?:(?P<noon>noon|midday|mediodia)|(?P<midnight>midnight|medianoche)"
    rf"|(?:(?P<before>half past|quarter past|quarter to) )?(?P<hour>\d\d?|{any_of(HOUR_WORDS)})"
    r"(?:[:h.](?P<minute>\d\d)(?::\d\d)?| (?P<after>y media|y cuarto|menos cuarto|thirty|fifteen))?"
    rf"(?: ?{_HALF_DAY}|-?ish| o['’]? ?clock| ?h(?:rs|oras)?)?)"
    rf"(?: ?(?P<bracket>\()?(?P<zone>{zones.PATTERN})(?(bracket)\)))?"
)
NOW = re.compile(r"(?:right )?now|ahora(?: mismo)?")


def fold(text: str) -> str:
    """In lower case and without accents, with every character where it was."""
    return "".join(" " if each.isspace() else unicodedata.normalize("NFD", each)[0].lower()[0] for each in text)
