"""Finds names that are offered as sites, but are misspelt or missing from the inventory."""

import re

from wansleuth.names.site_words import LINKS, SITE_NOUNS
from wansleuth.names.sites import SiteIndex
from wansleuth.names.spelling import parts
from wansleuth.offline.mention import Mention
from wansleuth.offline.message import Message
from wansleuth.offline.naming import CLIENT_AFTER, adjoins, is_placed, looks_like_name, stands_out
from wansleuth.offline.patterns import ending, starting
from wansleuth.offline.vocabulary import NAME_OPENERS

_CLIENT_BEFORE = ending("""
    (from|desde|between|entre)( the| our| el| la)?, trace at, traza en
    (tunnels?|routes|tuneles|rutas|cpu|alarm[as]+|changed|changes|appl(y|ies)|happened) (at|in|on|of|for|en|de)
    ^(is|esta|hows|how is|status|estado|history|historial|top|compar[ea])( (at|in|of|for|with|en|de|con))?
    (users?|people|staff|clients?|pcs?|phones?|everyone|nobody|folks|im|am|are|were|one|team|guys) (in|at)( the)?
    (usuarios?|gente|clientes?|equipos?|nadie|estoy|estamos|companeros) (de|en)
""")
_NOUN_BEFORE = ending(f"({'|'.join(sorted(SITE_NOUNS))})( de| del| in| at| en| is| es| called)?, router, edge")
_NAME_ENDS = re.compile(r"$|[,.;?]|@vpn|to |cant ")
_LOCATIVE = ending("in, at, en, de, (what|how) about, trace, watch")
# A sentence's first word has a capital anyway, so that only these show it to be a place.
_AFTER_FIRST_WORD = starting("""
    (cant|cannot) (reach|access|get|connect|talk|see|@service|@ping), ->, to (the )?(@site|@address) (is|fails|@service)
    users?, staff, (is|are) unable, has no, lost, no (puede|llega|conecta|tiene|accede|alcanza|navega)n?
""")


def unlisted_site(message: Message, index: SiteIndex, at: int, whole_message: bool) -> Mention | None:
    if not looks_like_name(message, at):
        return None
    start, end = at, at + 1
    if message.word(at - 1) in NAME_OPENERS and message.tokens[at - 1].typed[0].isupper():
        start -= 1
    while end < at + 3 and looks_like_name(message, end) and adjoins(message, end) and stands_out(message, end):
        end += 1
    name = message.typed(start, end)
    close = index.resembling("".join(parts(name)))
    marked = not name.islower() or not name.isalpha()
    if close and (whole_message or marked or is_placed(message, start, end)):
        return Mention(start, end, close, name=name)
    before, after = message.before(start), message.after(end)
    linked = marked or message.word(start - 1) in LINKS
    introduced = _NOUN_BEFORE.search(before) and (
        linked or (_NAME_ENDS.match(after) and before[-2:] not in ("is", "es"))
    )
    if whole_message or introduced or message.word(end) in SITE_NOUNS - {"site"} or _CLIENT_BEFORE.search(before):
        return Mention(start, end, name=name, vague=not marked and not introduced)
    opens = message.word(start - 1) in ("", ".", ";", "?", ",")
    if marked and ((_AFTER_FIRST_WORD if opens else CLIENT_AFTER).match(after) or message.word(end) == "site"):
        return Mention(start, end, name=name, vague=not opens)
    beside_site = "@site" in (message.word(end), message.word(start - 1))
    if marked and ((beside_site and stands_out(message, at)) or _LOCATIVE.search(before)):
        return Mention(start, end, name=name, vague=True)
    return None
