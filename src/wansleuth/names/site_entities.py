"""Spots the sites of a message. An everyday word is no site, whatever the routers' names contain."""

import re
from collections.abc import Iterator

from wansleuth.names.entity import Entity
from wansleuth.names.everyday_words import EVERYDAY
from wansleuth.names.site_words import CENTRAL_ROLES, COUNTRIES, ROLE_OF, ROUTER_NOUNS, SITE_NOUNS
from wansleuth.names.sites import NOWHERE, SiteIndex, Sites, in_order
from wansleuth.names.spelling import fold, fold_in_place

# Latin letters only, since scripts without spaces put their words right beside a name.
_WORD = re.compile(r"[0-9A-Za-z\u00c0-\u024f]+(?:[._-][0-9A-Za-z\u00c0-\u024f]+)*")
_BY_ID = re.compile(
    r"(?<![\w-])(?:site|sitio|sede)[ _-]?(?:id)?[ _#:=-]{0,3}(?:is |es )?0*([0-9]{1,10})(?![\w-]|\.[0-9])"
)
_NOUNS = "|".join(sorted(SITE_NOUNS, key=len, reverse=True))
_NOUN_BEFORE = re.compile(rf"\b(?:{_NOUNS}|cpd)(?: de| del| of)? $")
_NOUN_AFTER = re.compile(rf" (?:data ?cent(?:er|re)|{_NOUNS}|{'|'.join(sorted({*ROUTER_NOUNS, *CENTRAL_ROLES}))})\b")
_BEFORE_A_PLACE = re.compile(r"\b(?:at|in|from|is|was|with|en|desde|esta|con) $")
_STARTS_A_SENTENCE = re.compile(r"(?:^|[.!?\n])\W*$")
_LONGEST_NAME = 4
_MOST_SITES_OF_A_PART = 3
_WORDS_OF_A_COMMAND = 3


def sites_by_id(text: str, index: SiteIndex) -> Iterator[Entity]:
    """An id counts even if the inventory lacks it, so that the tool can say so."""
    for found in _BY_ID.finditer(fold_in_place(text)):
        # A site may also be called "Site 3", whatever its id.
        called = NOWHERE if found[1] in index.ids else index.named(found[0])
        value = text[found.start() : found.end()] if called else f"site {found[1]}"
        yield Entity("site", *found.span(), "", value, in_order(called) or index.match(found[1]))


def sites_by_name(text: str, index: SiteIndex) -> Iterator[Entity]:
    """The longest name wins, with the nouns around it, as in "the Madrid branch"."""
    words, taken_to = list(_WORD.finditer(text)), 0
    for at, first in enumerate(words):
        for last in reversed(words[at : at + _LONGEST_NAME] if first.start() >= taken_to else ()):
            name = text[first.start() : last.end()]
            stands_out = len(words) <= _WORDS_OF_A_COMMAND or _is_capitalized(text, first)
            stands_out |= name.istitle() and bool(_NOUN_AFTER.match(text, last.end()))
            if sites := _sites_called(name, index, stands_out=stands_out):
                entity = _with_its_nouns(text, first.start(), last.end(), sites, index, taken_to)
                taken_to = entity.end
                yield entity
                break


def unlisted_places(text: str) -> Iterator[Entity]:
    """A country, or an unknown name that stands where a site would."""
    folded = fold_in_place(text)
    for word in _WORD.finditer(text):
        before, name = folded[: word.start()][-20:], fold(word[0])
        placed = _NOUN_BEFORE.search(before) or _NOUN_AFTER.match(folded, word.end()) or _BEFORE_A_PLACE.search(before)
        unknown = word[0].istitle() and name not in EVERYDAY and _is_capitalized(text, word)
        if name in COUNTRIES or (placed and unknown):
            yield Entity("place", *word.span(), "", word[0])


def _is_capitalized(text: str, word: re.Match[str]) -> bool:
    return word[0][0].isupper() and not _STARTS_A_SENTENCE.search(text[: word.start()][-8:])


def _sites_called(name: str, index: SiteIndex, *, stands_out: bool) -> Sites:
    said = fold(name).split(" ")
    if not all(map(_WORD.fullmatch, said)) or said[0].isdigit():
        return NOWHERE
    if role := ROLE_OF.get("".join(said)):
        # "The branch" is a site only in a fabric that has just one.
        sites = frozenset(index.match(name))
        return sites if role in CENTRAL_ROLES or (role == "branch" and len(sites) == 1) else NOWHERE
    if all(word in EVERYDAY or word in ROLE_OF for word in said):
        return index.named(name) if stands_out or len(said) > 1 else NOWHERE
    sites = index.named(name) or (index.containing(name) if len(name) > 2 else NOWHERE)
    if not sites and len(said) == 1:
        sites = frozenset(index.match(name)) if "." in name else index.resembling(said[0])
    return sites if len(sites) <= _MOST_SITES_OF_A_PART else NOWHERE


def _with_its_nouns(text: str, start: int, end: int, sites: Sites, index: SiteIndex, earliest: int) -> Entity:
    folded, name = fold_in_place(text), text[start:end]
    if before := _NOUN_BEFORE.search(folded, max(earliest, start - 20), start):
        start = before.start()
    after = _NOUN_AFTER.match(folded, end)
    # In "trace Lisbon DC", the DC is another site.
    if after and (ROLE_OF.get(after[0].replace(" ", "")) not in CENTRAL_ROLES or sites & index.central):
        end = after.end()
    meant = sites.intersection(index.match(text[start:end])) or sites
    spellings = (name, text[start:end])
    value = next((one for one in spellings if frozenset(index.match(one)) == meant), f"site {min(meant)}")
    return Entity("site", start, end, "", value, in_order(meant))
