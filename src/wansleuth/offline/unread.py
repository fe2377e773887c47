"""The words of a message that its reading does not account for. One known phrase says nothing of the rest."""

import re
from itertools import groupby

from wansleuth.agents.reading import LONGEST_QUOTE
from wansleuth.names.spelling import words
from wansleuth.offline.message import Message
from wansleuth.offline.wording import Wording

# These change no request by themselves.
_FILLER = words("""
    a about again all also am an and any are as at be been both btw but by can could current currently did do does doing
    else even exactly first for from get give got has have here how hows i id if im in is it its ive just k like look
    looking me moment my need now of ok okay on one or our out over please quick really right see show site so some
    still tell than that thats the their them then there theres these they this those to today too u up us want was we
    well were what whats when where which who with would yes you your bandwidth circuit circuits link links router
    actual actualmente ahi ahora al algo alli como con cual dame de del dime el en era es esa ese eso esta estan este
    esto hay la las le lo los me mi mismo momento muestra muestrame necesito nos o para por que quiero se sede si sitio
    son su te tiene un una vale ver y ya enlace
""")
# One stray word is a typo or a flourish.
TOLERATED = 1
_MOST_QUOTES = 3


def strays(wording: Wording, *known: re.Pattern[str]) -> set[str]:
    """The words that are no value, no courtesy and no part of a `known` phrase."""
    clauses = dict.fromkeys(wording.clauses + wording.commands)
    read = " ".join(found[0] for pattern in known for clause in clauses for found in pattern.finditer(clause))
    return {word for word in wording.text.split() if word.isalpha()} - {*read.split()} - _FILLER


def clauses_with(message: Message, unread: set[str], tolerated: int) -> tuple[str, ...]:
    """As typed, and none for as few words as are tolerated."""
    if len(unread) <= tolerated:
        return ()
    grouped = groupby(range(len(message.tokens)), lambda at: message.tokens[at].kind == "mark")
    spans = [list(span) for is_mark, span in grouped if not is_mark]
    spans = [span for span in spans if not unread.isdisjoint(map(message.word, span))]
    return tuple(message.typed(span[0], span[-1] + 1)[:LONGEST_QUOTE] for span in spans[:_MOST_QUOTES])
