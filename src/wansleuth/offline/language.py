"""Tells English from Spanish, and both from any other language."""

import re
from typing import Literal

from wansleuth.agents.reading import Language
from wansleuth.names.spelling import words
from wansleuth.offline.message import Message, Token
from wansleuth.offline.vocabulary import ENGLISH, FOREIGN, ORDINARY, SPANISH

# Spanish speakers borrow these, so they count only when no Spanish word is present.
_BORROWED = words("trace test monitor timeout")
_KEYS = words("puerto sitio sede sucursal oficina tienda flujo traza minutos hora horas flow minutes hour hours")
_FOREIGN_LETTER = re.compile(r"[^\W\d_a-záéíóúüñ]")
_ENGLISH_SHAPE = re.compile(r"[a-z]{3}(ing|ed|ly|tions?|ness|ful|ten|ght)$")
_SPANISH_SHAPE = re.compile(r"[a-z]{3}(cion|ciones|ando|iendo|ad[oa]s?|amos|mente|[aei]r?(me)?l[oa]|ame)$")


def _looks_spanish(token: Token) -> bool:
    return bool(_SPANISH_SHAPE.search(token.text)) or any(letter in token.typed.lower() for letter in "áéíóúñ")


def language_of(message: Message) -> Language | Literal["other"] | None:
    """Call it once the values are claimed, so that a name like Los Angeles has no say."""
    seen = [token.text for _, token in message.free("word")]
    # The words that introduce a value are claimed with it, but do have a say.
    seen += [token.text for token in message.tokens if token.text in _KEYS]
    unlisted = [token for _, token in message.free("word") if token.text not in ORDINARY]
    english = sum(word in ENGLISH for word in seen) + sum(bool(_ENGLISH_SHAPE.search(token.text)) for token in unlisted)
    spanish = sum(word in SPANISH for word in seen) + sum(_looks_spanish(token) for token in unlisted)
    spanish += 2 * any(sign in message.text for sign in "¿¡")
    foreign = sum(token.text in FOREIGN or bool(_FOREIGN_LETTER.search(token.typed.lower())) for token in unlisted)
    # Its neighbors share many of Spanish's words, so one that Spanish lacks outweighs them.
    if (foreign and foreign >= english and 5 * foreign >= spanish) or (len(unlisted) > 4 + 3 * (english + spanish)):
        return "other"
    if english == spanish:
        return "en" if not spanish and _BORROWED.intersection(seen) else None
    return "en" if english > spanish else "es"
