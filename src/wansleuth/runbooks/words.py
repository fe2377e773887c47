"""Turns a question into search terms, and picks out names such as MplsFragReq or BR-12."""

import re
import unicodedata
from functools import lru_cache

from wansleuth.runbooks.synonyms import SYNONYMS

LANGUAGES = {"en": "english", "es": "spanish"}

_STOP_WORDS = {
    "en": """a about after again all also always am an and another any anyone anything are aren as at be because been
        before being between both but by can cannot could couldn did didn do does doesn doing don done during each
        even ever every everything for from get gets getting give go goes going got had has have having he hello her
        here hey hi his how i if in into is isn it its just keep keeps know let like ll m many may me mean meaning
        means might more most much must my need never no none nor not now of off ok on once one only onto or our out
        over please re really s same say says see seeing seem seems she should since so some somebody someone something
        still such t tell than thanks that the their them then there these they think this those though through to
        today too until up us use used uses using ve very via want was wasn way we were what when where whether which
        while who why will with without won would yes yesterday yet you your explain exactly stand happen happens
        although runbook runbooks take takes turn turned stop stopped start started
        come comes came whenever somewhere itself own instead completely entirely totally soon else fine feel feels
        idea people lot lots kind sort thing things actually suddenly sometimes maybe probably hasn haven shouldn
        wouldn weren try tried trying help make makes made put ones two other next last above below""",
    "es": """a al algo alguien algun alguna alguno ante antes aqui asi aun aunque ayer bien cada como con cual cuales
        cuando cuanta cuantas cuanto cuantos de debe debo decir del desde despues dice dime donde e el ella ellos en
        entre era es esa ese eso esta estamos estan estar este esto estos estoy explica explicame favor fue gracias ha
        hace hacen hacer hacia hago han hasta hay he hemos hola hoy la las le les lo los mas me mi mientras mis mucha
        muchas mucho muchos muy necesito ni ningun ninguna no nos nuestra nuestro nunca o otra otro para pasa pero
        podemos por porque puede pueden puedo que queda quedan quien quiere quiero se sea ser si siempre significa
        significado significan sigue sin sobre solo son su sus tambien tan te tenemos tengo tiene tienen toda todas todo
        todos tras tu u un una unas uno unos usa usar va van veo ver y ya yo runbook runbooks
        demas cosa cosas gente parece algunos algunas estas esos esas nuestros nuestras quedado repente habia visto""",
}

# They fit every runbook, so they help to rank but never show that one fits.
_VAGUE_WORDS = {
    "en": """drop dropped cause reason code flag event counter error fault problem issue fail failure broken work
        packet traffic router edge device network sd wan sdwan cisco site branch office user fix confirm show look find
        wrong bad good best normal report time match add new open""",
    "es": """drop descarte descarta causa motivo codigo indicador flag evento contador error fallo falla problema
        funciona paquete trafico router edge equipo red sd wan sdwan cisco sitio sede sucursal oficina usuario solucion
        confirmar muestra aparece sale mal normal tiempo nuevo abrir""",
}

# These show that a question is about traffic in trouble. "Router" and "branch" would let in every other chore.
_TRAFFIC_WORDS = {
    "en": """packet traffic flow overlay tunnel circuit mpls hop ping tcp udp drop trace prefix connection path fail
        block loss timeout unreachable reach""",
    "es": """paquete trafico flujo overlay tunel enlace mpls salto ping tcp udp descarta traza prefijo conexion camino
        falla bloquea perdida timeout inalcanzable llega""",
}
_STOP_MARK = "_"

_WORD = re.compile(r"[^\W_]+")
_COMPOUND = re.compile(r"[^\W_]+(?:(?:_+|[-.])[^\W_]+)*")
_CAMEL_CASE = re.compile(r"(?:[A-Z][a-z]+\d*){2,}[A-Za-z\d]*")
_NAME_SHAPE = re.compile(r"_|[a-z][A-Z]|[A-Za-z][-.]?\d|[A-Z]-[A-Z]|\d\.\d+\.\d+\.\d")
_MEANING = r"\b(?:mean(?:s|ing)?|explain|drop (?:cause|reason)|signific\w+|quiere decir|explica\w*)\b"
_LONGEST_NAME = 8


def fold(text: str) -> str:
    """Lower case without accents, which people leave out when they type."""
    text = text.casefold()
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKD", text)
    for accent in filter(unicodedata.combining, set(text)):
        text = text.replace(accent, "")
    return text


def split(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def terms(text: str, language: str) -> list[str]:
    own, openers = _synonyms(language)
    stems = _stems(text, language)
    for at, stem in enumerate(stems):
        for end in range(at + openers.get(stem, 0), at, -1):
            if head := own.get(tuple(stems[at:end])):
                stems[at:end] = [head]
                break
    return [stem for stem in stems if not stem.startswith(_STOP_MARK)]


def queries(text: str, language: str) -> dict[str, str]:
    """Each of a text's terms, with the FTS5 query that finds it in any of its forms."""
    spelled = {_stem(word, language): word for word in split(text)}
    spelled |= {term: row[0][0] for term, row in _rows(language).items()}
    return {term: _query([spelled[term]], language) for term in terms(text, language)}


def synonym_queries(language: str) -> list[tuple[str, str]]:
    """Each of the runbooks' own words, with the FTS5 query for every word or phrase that stands for it."""
    return [(own, _query(other, language)) for (own,), *others in _rows(language).values() for other in others]


def telling(text: str, language: str) -> set[str]:
    """The terms that say what a text is about."""
    return {term for term in terms(text, language) if not term.isdigit()} - _vague(language)


def about_traffic(text: str, language: str) -> set[str]:
    """The terms that show a text to be about traffic."""
    return set(terms(text, language)).intersection(terms(_TRAFFIC_WORDS[language], language))


def key(name: str) -> str:
    """One spelling for MplsFragReq, MPLS_FRAG_REQ and mpls-frag-req."""
    return "".join(split(name))


def cause_keys(name: str) -> list[str]:
    """Routers and the Manager put "drop" before a cause's name, after it, or nowhere."""
    bare = key(name).removeprefix("drop").removesuffix("drop")
    return [key(name), bare, f"{bare}drop"] if bare else []


def compounds(text: str) -> list[str]:
    """The words of a text, with hyphenated names and addresses kept whole."""
    return _COMPOUND.findall(text)


def names(text: str) -> list[str]:
    """The words that are spelled like a device, policy, address, drop cause or flag."""
    return [word for word in compounds(text) if _NAME_SHAPE.search(word)]


def is_proper(word: str, text: str) -> bool:
    """Whether the word is written like a site, a device or a product."""
    return bool(names(word)) or word.isupper() or (word[0].isupper() and not text.lstrip("¿¡ ").startswith(word))


def asks_about_cause(question: str, word: str) -> bool:
    """Whether the question treats the word as a drop cause or flag, and not as a product or a policy."""
    shaped = _CAMEL_CASE.fullmatch(word) or (word.isupper() and "_" in word)
    wording = rf"{_MEANING}|\b(?:what(?: is|.?s)|que es)\W+{re.escape(fold(word))}\W*$"
    return bool(shaped and (word.endswith(("Drop", "Err")) or re.search(wording, fold(question))))


def phrases(text: str, language: str) -> list[str]:
    """Every short run of words that has no stop word at either end, longest first."""
    found = split(text)
    ends = [place for place, word in enumerate(found) if word not in _stop_words(language)]
    runs = [found[first : last + 1] for first in ends for last in ends if 0 <= last - first < _LONGEST_NAME]
    return [" ".join(run) for run in sorted(runs, key=len, reverse=True)]


def _query(phrase: list[str], language: str) -> str:
    """FTS5 stems English only. Other words are found by their stem, as a prefix."""

    def token(word: str) -> str:
        inflects = language != "en" and len(word) > 3 and word.isalpha() and word not in _stop_words(language)
        return f'"{_stem(word, language)}"*' if inflects else f'"{word}"'

    return " + ".join(map(token, phrase))


def _stems(text: str, language: str) -> list[str]:
    return [_stem(word, language) for word in split(text)]


@lru_cache(maxsize=100_000)
def _stem(word: str, language: str) -> str:
    """A stop word is marked and kept, since a phrase like "time out" needs it."""
    if word in _stop_words(language):
        return _STOP_MARK + word
    # IPS is no plural of IP.
    if len(word) <= 3 or not word.isalpha():
        return word
    import snowballstemmer  # Slow to load, and most commands read no runbook.

    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer(LANGUAGES[language]).stemWord(word))


@lru_cache
def _rows(language: str) -> dict[str, list[list[str]]]:
    """The synonyms by the stem of the runbooks' own word, which comes first."""
    rows = re.sub(r",\s+", ",", SYNONYMS[language]).strip().splitlines()
    phrases = ([split(phrase) for phrase in re.split("[:,]", row)] for row in rows)
    return {_stem(row[0][0], language): row for row in phrases}


@lru_cache
def _synonyms(language: str) -> tuple[dict[tuple[str, ...], str], dict[str, int]]:
    """The runbooks' own stem for each run of other stems, and the length of the longest run that a stem opens."""
    own = {
        tuple(_stem(word, language) for word in phrase): head
        for head, phrases in _rows(language).items()
        for phrase in phrases[1:]
    }
    return own, {run[0]: len(run) for run in sorted(own, key=len)}


@lru_cache
def _stop_words(language: str) -> frozenset[str]:
    return frozenset(_STOP_WORDS[language].split())


@lru_cache
def _vague(language: str) -> frozenset[str]:
    return frozenset(terms(_VAGUE_WORDS[language], language))
