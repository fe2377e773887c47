"""Finds how long to trace or watch, among the other lengths of time that a message gives."""

import math
import re

from wansleuth.agents.reading import Problem
from wansleuth.names.spelling import words
from wansleuth.offline.message import Message
from wansleuth.offline.patterns import anywhere, ending, starting

_SECONDS = {
    unit: seconds
    for seconds, units in {
        1: "s sec secs second seconds seg segundo segundos",
        60: "m min mins minute minutes minuto minutos",
        3600: "h hr hrs hour hours hora horas",
        86400: "day days dia dias",
    }.items()
    for unit in units.split()
}
_AMOUNTS = {
    word: amount
    for amount, spellings in {
        0.25: "quarter cuarto",
        0.5: "half media",
        1: "a an one un una another next otra proxima",
        2: "two dos couple par",
        3: "three tres",
        4: "four cuatro",
        5: "five cinco",
        6: "six seis",
        8: "eight ocho",
        10: "ten diez",
        15: "fifteen quince",
        20: "twenty veinte",
        30: "thirty treinta",
        40: "forty cuarenta",
        60: "sixty sesenta",
        90: "ninety noventa",
    }.items()
    for word in spellings.split()
}
_AMOUNT = re.compile(r"[0-9]{1,9}(\.[0-9]{1,3})?")
_KEYS = words("minutes minutos mins duration duracion")
_NAMES_A_VALUE = ending("vpn, vrf, site, sitio, port, puerto, flow")
_PAST = ending("""
    (last|past|every|each|since|after|in|within|at|took|takes|been|hace|cada|ultim\\w+|tras|despues de|lleva\\w*|en|las
    |tarda\\w*)( (about|around|like|the|over|almost|unos|unas|casi|como|mas de|los|ya))*
""")
_PAST_AFTER = starting("ago, now, already, back, earlier, later, atras, antes, despues, (of )?(outage|downtime|delay)")
_AHEAD = ending("next, another, proxim\\w+, siguientes?, otros, otras?, duration, duracion, make it, que sean?")
_TRACING = anywhere(r"""
    trac(e|ing), retrace, captur\w+, watch\w*, monitor\w*, listen\w*, observ\w+, run, rerun, keep (an )?eye
    keep checking
    check, recheck, retest, try, nwpi, extend, traz\w+, rastre\w+, vigil\w+, escuch\w+, supervis\w+, repite\w*, prueba
    comprueba, atento, pendiente, ojo, keep (looking|going|tabs)
""")
_LASTED = anywhere("been, was, were, lasted, lasts, lleva\\w*, estuvo, estado, duro, dura")
_SYMPTOM = anywhere(r"drops?, dropped, down, freezes, hangs, dies, stalls, out, cae, corta, caid\w+, congela, cuelga")
_ALONE = re.compile(r"(?:(?:ok|yes|si|vale|and|y|but|just|only|solo|for|por|durante|what about|how about|mejor) ?)*")
_CLOSES = re.compile(r"(?:(?:please|instead|mas|is (?:enough|fine|plenty)|will do|bastan?|(?:es|son) suficientes?) ?)*")
_SENTENCE_PART = re.compile(r"(?<!\S)[.;,?] ?")


def find_minutes(message: Message, problems: list[Problem]) -> int | None:
    spans = [span for at, token in message.free("word") if (span := _length_ending_at(message, at, token.text))]
    wants_trace = bool(_TRACING.search(message.line()))
    found = []
    for start, end, seconds in spans:
        wanted = _is_how_long_to_trace(message, start, end, wants_trace)
        if wanted and (seconds <= 0 or message.tokens[start].gap == " -"):
            problems.append(Problem("minutes", message.tokens[start].gap.strip(" :=") + message.typed(start, end)))
        elif wanted:
            found.append(math.ceil(seconds / 60))
        message.claim(start, end, "@minutes" if wanted else "@time")
    for at, token in message.free("word"):
        if token.text in _KEYS and message.is_free(at + 1, "number") and int(message.word(at + 1)):
            found.append(int(message.word(at + 1)))
            message.claim(at, at + 2, "@minutes")
    return found[0] if len(set(found)) == 1 else None


def _length_ending_at(message: Message, unit: int, word: str) -> tuple[int, int, float] | None:
    if word not in _SECONDS:
        return None
    start = unit - 1
    while start > unit - 4 and message.word(start) in ("more", "of", "de"):
        start -= 1
    if message.word(start) in ("a", "an") and message.word(start - 1) in ("half", "of"):
        start -= 1 if message.word(start - 1) == "half" else 2
    amount = message.word(start)
    if _AMOUNT.fullmatch(amount) and not _NAMES_A_VALUE.search(message.word(start - 1)):
        count = float(amount)
    elif amount in _AMOUNTS and len(word) > 1:
        count = _AMOUNTS[amount]
        if count < 10 and _AMOUNTS.get(message.word(start - 1), 0) >= 20:
            start -= 1
            count += _AMOUNTS[message.word(start)]
    elif message.line(unit, unit + 3) == "hora y media":
        start, count = unit, 1
    else:
        return None
    if half := re.match(r"(and a half|y media)\b", message.after(unit + 1)):
        return start, unit + 1 + len(half[0].split()), (count + 0.5) * _SECONDS[word]
    return start, unit + 1, count * _SECONDS[word]


def _is_how_long_to_trace(message: Message, start: int, end: int, wants_trace: bool) -> bool:
    before, after = message.before(start), message.after(end)
    if _PAST.search(before) or _PAST_AFTER.match(after):
        return False
    if _AHEAD.search(before) or re.match(r"(long )?(nwpi|trace|capture|watch)\b", after):
        return True
    sentence = re.split(r"(?<!\S)[.;?] ?", message.line(max(0, start - 50), start))[-1]
    verbs = list(_TRACING.finditer(sentence))
    clause = _SENTENCE_PART.split(sentence)[-1]
    if verbs:
        since_verb = sentence[verbs[-1].end() :]
        return not _LASTED.search(since_verb) and not _SYMPTOM.search(" ".join(since_verb.split()[-2:]))
    ends_clause = bool(_CLOSES.fullmatch(_SENTENCE_PART.split(after)[0].strip()))
    return bool(_ALONE.fullmatch(clause.strip())) and ends_clause and (wants_trace or start < 4)
