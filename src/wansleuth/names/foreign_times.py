"""The commonest times of French, German, Italian, Portuguese, Dutch and Japanese, put into English.

They let the gate hold a model's window to the message, in languages whose times nothing else here reads.
"""

import re
from collections.abc import Iterator

_NUMBERS = {
    word: number
    for number, words in {
        1: "une einer un una uma een",
        2: "deux zwei due duas dois twee",
        3: "trois drei tre tres drie",
        4: "quatre vier quattro quatro",
        5: "cinq funf cinque cinco vijf",
        6: "six sechs sei seis zes",
        7: "sept sieben sette sete zeven",
        8: "huit acht otto oito",
        9: "neuf neun nove negen",
        10: "dix zehn dieci dez tien",
        11: "onze elf undici",
        12: "douze zwolf dodici doze twaalf",
    }.items()
    for word in words.split()
}
_NUMBER = rf"(?P<number>[0-9]{{1,2}}(?![0-9])|(?:{'|'.join(_NUMBERS)})\b)"
_HOURS = r"(?:heures?|stunden?|or[ae]|horas?|uur|uren|時間)"
_DAYS = r"(?:jours|tagen?|giorni|dagen|日間)"
# Portuguese shares "últimas" and some numbers with Spanish, which has its own reader.
_LAST = r"(?:\b(?:letzten|ultim[ei]|laatste|afgelopen|ultimas(?= (?:duas|quatro|sete|oito|nove|dez|doze))) |過去 ?)"
# In German and Dutch, "hier" is "here".
_GERMANIC = re.compile(r"\b(?:ist|sind|nichts?|kein\w*|der|die|das|und|geht|wir|bei|het|niet|een|werkt)\b")

# A phrase that holds another comes before it.
_SPANS = {
    rf"{_LAST}{_NUMBER} ?{_HOURS}": "last {} hours",
    rf"\b{_NUMBER} dernieres heures": "last {} hours",
    rf"{_LAST}{_NUMBER} ?{_DAYS}": "last {} days",
    rf"\b{_NUMBER} derniers jours": "last {} days",
    r"\b(?:derniere heure|letzten? stunde|ultima ora|(?:laatste|afgelopen) uur)\b": "last 1 hours",
    rf"\b(?:il y a|vor|ha) {_NUMBER} ?{_HOURS}": "{} hours ago",
    rf"\b{_NUMBER} ?{_HOURS} (?:fa|geleden)\b": "{} hours ago",
    r"\b(?:(?:cette|la) nuit(?: derniere)?|(?:heute|letzte) nacht|stanotte|(?:questa|la scorsa) notte|notte scorsa"
    r"|esta noite|noite passada|vannacht|afgelopen nacht)\b|昨夜": "last night",
}
_DAYS_BY_NAME = {
    r"\b(?:avant[- ]hier|vorgestern|altro ?ieri|anteontem|eergisteren)\b|一昨日": "the day before yesterday",
    # With the hasty spellings of the English word.
    r"\b(?:hier|gestern|ontem|ieri|gisteren|yday|y(?!esterday)[es]{1,3}t[a-z]{0,3}d[ay]{1,2})\b|昨日": "yesterday",
    r"\b(?:ce matin|heute (?:morgen|fruh)|stamattina|questa mattina|esta manha|hoje de manha|vanochtend)\b|今朝": (
        "this morning"
    ),
}
_AFTERNOON = r"(?:apres-midi|nachmittags?|tarde|pomeriggio|middag|soir|abends?|sera|noite|avond)"
_AT = rf"(?:,|at|{_AFTERNOON}|rond|vers|a|as|alle|um|gegen|om|por volta das|verso le|intorno alle|の)"
_AT_AN_HOUR = (
    rf"(?: ?(?:{_AT} ?)+{_NUMBER}(?:[:h](?P<minutes>[0-5][0-9]))?(?: ?(?:h|heures|uhr|時)(?![a-z]))?"
    rf"(?: (?:de l'|du |del |di |da ){_AFTERNOON})?)?"
)
_PHRASES = [
    *_SPANS.items(),
    *((f"(?:{pattern}){_AT_AN_HOUR}", f"{english} {{}}") for pattern, english in _DAYS_BY_NAME.items()),
]


def foreign_times(folded: str) -> Iterator[tuple[int, int, str]]:
    """Where each begins and ends in the folded text, and its English."""
    for pattern, english in _PHRASES:
        for found in re.finditer(pattern, folded):
            if not (found[0].startswith("hier") and _GERMANIC.search(folded)):
                yield *found.span(), english.format(_value(found)).strip()
                folded = folded[: found.start()] + " " * len(found[0]) + folded[found.end() :]


def _value(found: re.Match[str]) -> str:
    """A count or, after a day, a time of day."""
    parts = found.groupdict()
    if not (word := parts.get("number")):
        return ""
    number = _NUMBERS.get(word) or int(word)
    if "minutes" not in parts:
        return str(number)
    hour = number + 12 if number < 12 and re.search(_AFTERNOON, found[0]) else number
    return f"{hour}:{parts['minutes'] or '00'}"
