"""Signs that a word is used as the name of a place."""

import re

from wansleuth.names.site_words import ROUTER_NOUNS, SITE_NOUNS
from wansleuth.offline.clauses import FAILING
from wansleuth.offline.message import Message
from wansleuth.offline.patterns import ending, starting
from wansleuth.offline.vocabulary import ORDINARY

NOUNS = SITE_NOUNS | ROUTER_NOUNS
CLIENT_AFTER = starting(r"""
    users?, staff, cant, cannot, can not, (is|are) unable, has no, lost, (to|->) \S+, reach(es)?
    (is|are) (complaining|reporting), complains, reports
    no (puede|llega|conecta|tiene|accede|alcanza|navega)n?
""")
_PLACE_BEFORE = ending("""
    (from|to|in|at|reach|between|about|desde|hacia|hasta|en|entre|de|del|a|al|->)( the| our| el| la)?
    ^(is|status|estado|history|historial|top), compare with, only
""")
_NOT_NAMES = re.compile(
    r"\w+(ing|ly|ed|mente|ando|iendo|cion|itid[oa]|ead[oa]|iert[oa])|(inc|chg|req|sr|cs|p|sev|gi|ge|eth|vlan|o|m|pc)-?[0-9]+|\w*ethernet[0-9]*"
)


def adjoins(message: Message, at: int) -> bool:
    """Whether nothing but a space or a hyphen parts this token from the one before."""
    return message.tokens[at].gap.strip(" .#*") in ("", "-", "_")


def is_placed(message: Message, at: int, end: int) -> bool:
    """Whether the words stand where a place would."""
    beside_noun = message.word(at - 1) in NOUNS or message.word(end) in NOUNS
    return beside_noun or bool(_PLACE_BEFORE.search(message.before(at)) or CLIENT_AFTER.match(message.after(end)))


def stands_out(message: Message, at: int) -> bool:
    """Whether a capital letter marks the word as a name, rather than as the start of a sentence or as shouting."""
    opens = message.word(at - 1) in ("", ".", ";", "?")
    before_noun = message.word(at + 1) in SITE_NOUNS or message.word(at + 1) in ("users", "cant", "cannot", "->")
    return message.tokens[at].typed[0].isupper() and (before_noun or not opens) and not message.text.isupper()


def looks_like_name(message: Message, at: int) -> bool:
    if not message.is_free(at, "word"):
        return False
    text = message.tokens[at].text
    if text in ORDINARY or text in NOUNS or len(text) < 3 or "." in text or text[0].isdigit():
        return False
    if _NOT_NAMES.fullmatch(text) or FAILING.fullmatch(text):
        return text.isalpha() and stands_out(message, at)
    return True
