"""Tells English from Spanish."""

from wansleuth.reader.message import Message
from wansleuth.reader.reading import Language
from wansleuth.reader.spelling import words
from wansleuth.reader.vocabulary import ENGLISH, SPANISH

# Spanish speakers borrow these, so they count only when no Spanish word is present.
_BORROWED = words("trace test monitor timeout")
_KEYS = words("puerto sitio sede sucursal oficina tienda flujo traza minutos hora horas flow minutes hour hours")


def language_of(message: Message) -> Language | None:
    """Call it once the values are claimed, so that a name like Los Angeles has no say."""
    seen = [token.text for _, token in message.free("word")]
    # The words that introduce a value are claimed with it, but do have a say.
    seen += [token.text for token in message.tokens if token.text in _KEYS]
    english = sum(word in ENGLISH for word in seen)
    spanish = sum(word in SPANISH for word in seen) + 2 * any(sign in message.text for sign in "¿¡")
    if english == spanish:
        return "en" if not spanish and _BORROWED.intersection(seen) else None
    return "en" if english > spanish else "es"
