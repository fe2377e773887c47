"""Finds the sites that a message names, and the names that it offers as sites but that fit none."""

import re
from dataclasses import replace

from wansleuth.names.site_words import ARTICLES, CENTRAL_ROLES, LINKS, ROLE_OF, ROUTER_NOUNS, SITE_NOUNS
from wansleuth.names.sites import NOWHERE, SiteIndex, Sites
from wansleuth.names.spelling import parts, words
from wansleuth.offline.mention import Mention
from wansleuth.offline.message import Message
from wansleuth.offline.naming import NOUNS, adjoins, is_placed, looks_like_name, stands_out
from wansleuth.offline.numbers import is_identifier, numbers_after
from wansleuth.offline.unlisted_sites import unlisted_site
from wansleuth.offline.vocabulary import HEAD_OFFICE_WHEN_ALONE, NOT_PLACES, ORDINARY

_ID_KEYS = words("site sites siteid sitio sitios")
_BEFORE_ID = words("id number num nr n no numero is es el")
_COMMANDS = words("trace traza status estado history historial top compare with con")
_LONGEST_NAME = 5


def find_sites(message: Message, index: SiteIndex, whole_message: bool = False) -> list[Mention]:
    """With `whole_message`, the text is known to be a site's name, so that it needs no word to introduce it."""
    found = _by_id(message, index)
    for at, _ in message.free("word"):
        if mention := _by_name(message, index, at, whole_message):
            found.append(mention)
            message.claim(mention.start, mention.end, "@site")
    for at, _ in message.free("word"):
        if mention := unlisted_site(message, index, at, whole_message):
            found.append(mention)
            message.claim(mention.start, mention.end, "@site")
    found = _joined(message, index, sorted(found + _bare_ids(message, index), key=lambda mention: mention.start))
    return sorted(found + _kinds_of_site(message, index), key=lambda mention: mention.start)


def _by_id(message: Message, index: SiteIndex) -> list[Mention]:
    found = []
    for span in numbers_after(message, _ID_KEYS, _BEFORE_ID):
        site = str(int(message.word(span[-1])))
        named = NOWHERE if site in index.ids else index.containing(f"site {site}")
        found.append(Mention(span.start, span.stop, named or frozenset([site]), by_id=True))
        message.claim(span.start, span.stop, "@site")
    return found


def _bare_ids(message: Message, index: SiteIndex) -> list[Mention]:
    """As in "trace 10" and "from 10 to 100". Two small numbers there are more likely hours."""
    found: list[Mention] = []
    for at, token in message.free("number"):
        if token.text not in index.ids or not is_identifier(message, at):
            continue
        before, other = message.word(at - 1), message.word(at + 2)
        to_other = message.word(at + 1) in ("to", "->", "a", "al") and (
            other in ("@site", "@address", "the") or (other in index.ids and max(int(other), int(token.text)) > 24)
        )
        from_other = before in ("to", "->") and message.word(at - 2) == "@site" and found
        commanded = before in _COMMANDS and not (before == "top" and message.is_free(at + 1, "word"))
        if commanded or (to_other and before in ("from", "desde", "de", "del", "")) or from_other:
            found.append(Mention(at, at + 1, frozenset([token.text]), by_id=True))
            message.claim(at, at + 1, "@site")
    return found


def _by_name(message: Message, index: SiteIndex, at: int, whole_message: bool) -> Mention | None:
    end = at + 1
    while end < at + _LONGEST_NAME and message.is_free(end, "word", "number") and adjoins(message, end):
        end += 1
    for stop in range(end, at, -1):
        texts = [token.text for token in message.tokens[at:stop]]
        name = " ".join(texts)
        role = ROLE_OF.get(name.replace(" ", ""))
        if role in CENTRAL_ROLES:
            return _central(message, index, at, stop, role)
        sites = index.containing(name) or _router_by_domain_name(index, name)
        if sites and _is_meant(message, index, at, stop, sites, whole_message):
            central = ROLE_OF.get(parts(name)[0]) in CENTRAL_ROLES
            typed = message.typed(at, stop)
            # No list holds every ordinary word, so one that nothing marks as a name gives way to the others.
            vague = typed.isalpha() and typed.islower() and at > 0 and not is_placed(message, at, stop)
            return Mention(at, stop, sites, central=central, vague=vague, name=typed)
    return _numbered(message, index, at)


def _router_by_domain_name(index: SiteIndex, name: str) -> Sites:
    host = name.partition(".")[0]
    return index.named(host) if " " not in name and host != name and not host.isalpha() else NOWHERE


def _central(message: Message, index: SiteIndex, at: int, end: int, role: str) -> Mention:
    sites = index.containing(role)
    if is_identifier(message, end) and message.tokens[end].gap in (" ", "-") and len(message.word(end)) < 3:
        sites, end = index.containing(f"{role} {message.word(end)}"), end + 1
    return Mention(at, end, sites, central=True, name=message.typed(at, end))


def _numbered(message: Message, index: SiteIndex, at: int) -> Mention | None:
    """As in "store 412", where no name holds those two parts."""
    if message.word(at) not in SITE_NOUNS or not is_identifier(message, at + 1, plain=True):
        return None
    if not adjoins(message, at + 1):
        return None
    return Mention(at, at + 2, index.ids & {str(int(message.word(at + 1)))}, name=message.typed(at, at + 2))


def _is_meant(message: Message, index: SiteIndex, at: int, end: int, sites: Sites, whole_message: bool) -> bool:
    """Whether words that occur in host names are used here as a name."""
    texts = [token.text for token in message.tokens[at:end]]
    name = " ".join(texts)
    name_parts = parts(name)
    plain = [part for part in name_parts if part in ORDINARY or part in NOUNS or part in ROLE_OF or len(part) < 3]
    if not name_parts or (len(sites) == len(index.ids) > 2 and not index.named(name)):
        return False
    if any(map(str.isdigit, name_parts)):
        return len(texts) == 1 or texts[0] not in ORDINARY - SITE_NOUNS
    if len(plain) < len(name_parts) and (len(name) > 3 or whole_message):
        return True
    if len(texts) == 1 and len(name_parts) > 1:
        return True
    if name in NOUNS or name in ROLE_OF:
        return (
            name not in ("site", "branch", "office", *ROUTER_NOUNS) and len(sites) == 1 and not _has_name(message, at)
        )
    if whole_message:
        return name not in ORDINARY or bool(index.named(name)) or (len(sites) == 1 and name not in NOT_PLACES)
    placed = is_placed(message, at, end)
    if not any(text in ORDINARY for text in texts):
        return placed or message.tokens[at].typed.isupper()
    if len(texts) > 1:
        return bool(index.named(name)) or (placed and not NOT_PLACES.issuperset(texts) and stands_out(message, at))
    # An ordinary word, like Reading, needs two signs that it is a name.
    return name not in NOT_PLACES and placed + stands_out(message, at) + bool(index.named(name)) >= 2


def _has_name(message: Message, at: int) -> bool:
    """Whether a noun like "warehouse" comes with a name of its own."""
    named_after = message.word(at + 1) in LINKS and looks_like_name(message, at + 2)
    return named_after or looks_like_name(message, at - 1) or message.is_free(at + 1, "number")


def _joined(message: Message, index: SiteIndex, found: list[Mention]) -> list[Mention]:
    """Makes one mention of "the DC in Oslo", and lets the noun in "the Oslo branch" choose among Oslo's sites."""
    joined: list[Mention] = []
    for mention in found:
        last = joined[-1] if joined else None
        if last and (both := _as_one(message, last, mention)):
            joined[-1] = both
            message.claim(both.start, both.end, "@site")
        else:
            joined.append(mention)
    return [_narrowed(message, index, mention) for mention in joined]


def _as_one(message: Message, first: Mention, second: Mention) -> Mention | None:
    between = message.line(first.end, second.start)
    linked = between in LINKS and (first.central or not first.sites or len(first.sites) > 1)
    if first.by_id or second.by_id or not (linked or (not between and adjoins(message, second.start))):
        return None
    sites = first.sites & second.sites
    name = message.typed(first.start, second.end)
    both = Mention(first.start, second.end, sites, central=first.central or second.central, name=name)
    if sites:
        return both
    if first.central == second.central:
        return None
    role, other = (first, second) if first.central else (second, first)
    if not other.sites:
        return both
    # "The Oslo DC" is Oslo, whatever the inventory calls a data centre.
    is_label = message.word(first.start - 1) in ARTICLES | {"al", "del"} and between in ("", "de")
    return replace(both, sites=other.sites) if is_label or not role.sites else None


def _narrowed(message: Message, index: SiteIndex, mention: Mention) -> Mention:
    if len(mention.sites) < 2:
        return mention
    before = mention.start - (2 if message.word(mention.start - 1) in LINKS else 1)
    for word in (message.word(mention.end), message.word(before)):
        if word in ROLE_OF:
            narrowed = mention.sites & index.containing(word)
            if not narrowed and ROLE_OF[word] in ("branch", "store"):
                narrowed = mention.sites - index.central
            return replace(mention, sites=narrowed or mention.sites)
    return mention


def _kinds_of_site(message: Message, index: SiteIndex) -> list[Mention]:
    """Words like "the branch" and "la sede" name a site where the fabric has only one of that kind."""
    found = []
    for at, token in message.free("word"):
        has_name = "@site" in (message.word(at - 1), message.word(at + 1)) or re.match(
            r"(de|in|at) @site", message.after(at + 1)
        )
        if has_name or message.word(at - 1) in ("other", "another", "otra", "which", "que", "new", "nueva"):
            continue
        if ROLE_OF.get(token.text) == "branch":
            sites = index.branches if len(index.branches) == 1 else NOWHERE
        elif token.text in HEAD_OFFICE_WHEN_ALONE and message.word(at - 1) in ("la", ""):
            sites = index.containing("hq")
        else:
            continue
        if sites:
            found.append(Mention(at, at + 1, sites, central=token.text in HEAD_OFFICE_WHEN_ALONE, vague=True))
            message.claim(at, at + 1, "@site")
    return found
