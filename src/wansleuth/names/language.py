"""Which of the bot's two languages a message is answered in."""

import re
from typing import Literal

from wansleuth.names.everyday_words import ENGLISH, FOREIGN, SPANISH
from wansleuth.names.spelling import fold

Language = Literal["en", "es"]

# A capital after a small letter begins a name, such as Los Angeles, which says nothing of the language.
_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+")
_SPANISH_ENDING = re.compile(r"[a-z]{3}(cion|ciones|ando|iendo|ad[oa]s?|amos|mente|[aei]r?(me)?l[oa]|ame)$")
_ENGLISH_ENDING = re.compile(r"[a-z]{3}(ing|ed|ly|tions?|ness)$")
_SPANISH_SIGNS = re.compile("[¿¡ñ]")


def language_of(text: str) -> Language | None:
    """English for any third language. None where no word tells, as in "10.1.1.5 tcp/22"."""
    text = _NAME.sub("", text)
    said = re.findall(r"(?<![\w.-])[a-z]+(?![\w-])", fold(text).replace("'", ""))
    english = sum(word in ENGLISH or bool(_ENGLISH_ENDING.search(word)) for word in said)
    spanish = sum(word in SPANISH or bool(_SPANISH_ENDING.search(word)) for word in said)
    spanish += 2 * len(_SPANISH_SIGNS.findall(text))
    foreign = sum(word in FOREIGN for word in said)
    # Spanish shares many words with its neighbors, so one that it lacks outweighs several.
    if foreign and 5 * foreign >= spanish:
        return "en"
    if english == spanish:
        return None
    return "en" if english > spanish else "es"
