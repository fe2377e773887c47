"""What a message names beside its two ends: an application, a circuit, a time, a ticket, a reader."""

import re
from dataclasses import replace

from wansleuth.agents.reading import FOLLOW_UPS, LONGEST_QUOTE, LOOK_UPS, Intent, Period, Problem, Reading
from wansleuth.names.spelling import words
from wansleuth.names.times import TypedTime
from wansleuth.network.inventory import network
from wansleuth.offline import intent_phrases, phrases
from wansleuth.offline.clauses import FAILING
from wansleuth.offline.intents import DEFINITION, ORDERS_TRACE, PATTERNS
from wansleuth.offline.message import Message
from wansleuth.offline.naming import looks_like_name, stands_out
from wansleuth.offline.patterns import anywhere, ending, starting
from wansleuth.offline.refinement import REFINEMENT
from wansleuth.offline.unread import TOLERATED, clauses_with, strays
from wansleuth.offline.vocabulary import APPLICATIONS
from wansleuth.offline.wording import NAMES_TRAFFIC, Wording

# One phrase anywhere in a message is enough for these, so the rest of it may ask for something else.
_BY_A_PHRASE = (*LOOK_UPS, *FOLLOW_UPS, "more_detail", "show_flow", "write_up", "fix", "thanks", "greeting", "help")
_OF_MEANING = words("mean means meaning define definition explain stand significa decir quiere explica")
_CHECKS = anywhere(phrases.TRACE)
WATCH = re.compile(r"(?i)\b(watch|monitor|vigil|eye|trace|traza)")
_SOUGHT = ending("""
    (reach|access|open|load|log ?in ?to|(get|connect|@service|@site|@address) to)( the)?
    (acced|entra|conect|lleg)\\w* (a|al|en)
""")
_AILING = starting(
    "((is|are|va|esta) (\\w+ )?(down|slow|unreachable|broken|lent[oa]|caid[oa])), no (funciona|carga|abre|responde)"
)
_COLOR = anywhere(r"""
    mpls, lte, (biz|public) internet, metro ethernet, private[1-6], gold, silver, bronze
    internet(?= (link|circuit|line|tunnel)s?\b), (?<=de )internet, (?<=on )internet, (?<=over )internet
""")
_TICKET = re.compile(
    r"(?i)\b((?:INC|RITM|REQ|PRB|SR|CS)-?[0-9]{4,12})\b"
    r"|\b(?:ticket|case|incidencia|caso)\W{1,3}(?:is |es |n\w*\W{1,2})?([A-Z]{0,8}-?[0-9][\w-]{2,18})"
)
_CORRECTS = anywhere("sorry, i meant?, actually, not, perdon\\w*, equivoque, (queria|quise) decir, ^no")
_EVERYWHERE = anywhere(r"""
    anything, something, everything, all, any(?! (loss|jitter|latency)), whats (down|wrong|broken), sites, routers
    branches, network, fabric, algo, todo, red, sitios, sedes, ^(status|estado)$
""")
_MEASURES, _KNOWLEDGE = anywhere(intent_phrases.MEASURES), anywhere(phrases.KNOWLEDGE)
_AUDIENCES = {audience: anywhere(table) for audience, table in intent_phrases.AUDIENCES.items()}
_GOES_ON = anywhere(r"now, still, again, ever since, ahora, sigue\w*, todavia, start(ed|ing), began, empezo")
_PRESENT = anywhere("""
    cant, cannot, (is|are|isnt|arent|has|have|doesnt|dont|wont|keeps?), fails, drops, times out
    (no )?(pueden?|puedo|va|fallan?|funcionan?|llegan?|estan?)
""")
_PAST = anywhere(r"""
    was, were, wasnt, had, couldnt, didnt, failed, dropped, fue, iba, estuvo, estaba, hubo, fallo, fallaba, podia\w*
""")
_TODAY = ("today", "hoy")
_OF_THEN = anywhere(r"""
    ^((and|y|what about|how about) )?(@site )?@time( [?])?$, (how was|was|were|que tal|como (fue|estuvo)) @site
""")
_FOREIGN_FAILURE = anywhere(
    r"pas, plus, nao, non, nicht, keine?, niet, geen, echoue, falha\w*, impossible, injoignable"
)
# With these, the sides or the time of a foreign complaint are beyond the rules.
_FOREIGN_DOUBT = anywhere(r"""
    [?], hier, ontem, ieri, gestern, gisteren, @figure, @time
    @address( \S+){0,6} (depuis|von|aus|dal?|desde|partir)( \S+){0,2} @address
""")


def find_application(message: Message) -> str | None:
    """A well-known one, or a word that the rules do not know where a server's name would stand."""
    for at, token in message.free("word"):
        marked = stands_out(message, at) or not token.text.isalpha() or token.typed.isupper()
        sought = (marked and _SOUGHT.search(message.before(at))) or _AILING.match(message.after(at + 1))
        if token.text in APPLICATIONS or (sought and looks_like_name(message, at)):
            return token.typed
    return None


def foreign_intent(wording: Wording, intent: Intent) -> Intent:
    """Of another language the rules act only on a command, or on a plain complaint about an address or a service."""
    plain = _FOREIGN_FAILURE.search(wording.line) and not _FOREIGN_DOUBT.search(wording.line)
    if plain and wording.has_end and wording.labels & {"@address", "@service"}:
        return "trace"
    return intent if intent in ("yes", "no", "stop") else "unknown"


def with_subjects(reading: Reading, wording: Wording, message: Message) -> Reading:
    intent, color, ticket = reading.intent, _COLOR.search(wording.line), _TICKET.search(message.text)
    defines = intent == "question" and (wording.says(_KNOWLEDGE) or wording.says(DEFINITION))
    corrects = reading.refines and bool(_CORRECTS.search(wording.line))
    unread = _unread(reading, wording)
    doubtful = intent == "trace" and len(unread) > TOLERATED and not _states_a_request(reading, wording)
    of_traffic = wording.reports and wording.says(NAMES_TRAFFIC)
    two_names = all(end and not network(end) for end in (reading.source, reading.destination))
    if (doubtful and not (reading.refines or of_traffic) and _asks_something_else(wording, unread)) or (
        intent == "trace" and two_names and unread and not (wording.complains or wording.asks_trace or reading.port)
    ):
        return replace(reading, intent="unknown")
    by_a_term = intent in ("tunnels", "routes") and not wording.has_end
    return replace(
        reading,
        color=color[0].replace(" ", "-") if color and intent in LOOK_UPS else None,
        audience=next((who for who, said in _AUDIENCES.items() if intent == "write_up" and wording.says(said)), None),
        ticket=ticket and (ticket[1] or ticket[2]),
        complains=(wording.complains and intent == "trace") or wording.reports or corrects,
        corrects=corrects and not wording.reports,
        doubtful=doubtful,
        refines=not wording.says(_EVERYWHERE) if intent in (*LOOK_UPS, "question") else reading.refines,
        of_one_site=intent == "status" and wording.says(_MEASURES),
        defines=defines,
        terms=tuple(sorted(strays(wording) - _OF_MEANING)) if defines else (),
        # A runbook may bear on such a question, but cannot answer it.
        skipped=(message.text[:LONGEST_QUOTE],)
        if intent == "question" and not defines
        else clauses_with(message, unread if intent in _BY_A_PHRASE else set(), 0 if by_a_term else TOLERATED),
    )


def _unread(reading: Reading, wording: Wording) -> set[str]:
    own = [PATTERNS[reading.intent]] if reading.intent in PATTERNS else []
    if reading.intent == "write_up":
        # A second reader is not served, so those words stay unread.
        own += [said for said in _AUDIENCES.values() if wording.says(said)][:1]
    elif reading.intent == "policy" and reading.port and (reading.destination or reading.destination_site):
        return set()
    elif reading.intent in ("trace", *LOOK_UPS):
        own += [FAILING, NAMES_TRAFFIC, REFINEMENT, _CORRECTS, _COLOR, _MEASURES, _EVERYWHERE, _CHECKS]
    return strays(wording, *own)


def _states_a_request(reading: Reading, wording: Wording) -> bool:
    given = reading.source or reading.destination or reading.port or reading.application or reading.minutes
    given = given or reading.ping or reading.widens or reading.reverse or (reading.site and reading.destination_site)
    # In "put the trace in a note" the word is no order.
    orders = wording.says(ORDERS_TRACE) or (wording.asks_trace and wording.has_end)
    return bool(given or orders)


def _asks_something_else(wording: Wording, unread: set[str]) -> bool:
    """The site is named for some purpose that the rules do not know, and no failure is told of it."""
    of_the_site = " ".join(clause for clause in wording.clauses if "@site" in clause)
    return len(unread.intersection(of_the_site.split())) > TOLERATED and not Wording(of_the_site).reports


def in_its_time(reading: Reading, time: TypedTime, message: Message) -> Reading:
    """A complaint about then is a question about the past. One that says when it began or last worked is about now."""
    clause = next((one for one in re.split(r" (?:[,;.]|but|and|or|pero|y|o) ", message.line()) if "@time" in one), "")
    about_then = FAILING.search(clause) and (_PAST.search(clause) or not _PRESENT.search(clause))
    about_now = _GOES_ON.search(message.line()) or (_PRESENT.search(message.line()) and not about_then)
    intent, window = reading.intent, time.window
    past = not time.ongoing and (intent in (*LOOK_UPS, "unknown", "question") or (intent == "trace" and not about_now))
    # These read only the present, while "last night" lasts until the morning.
    past |= intent in ("routes", "policy", "show_policy") and time.text.lower() not in _TODAY
    since, until = (window.since.isoformat(), window.until.isoformat()) if window else (None, None)
    reading = replace(reading, period=Period(time.text, since, until, past))
    of_state = intent in ("status", "spread", "tunnels", "whose_fault", "changes")
    sentence = Wording(next((one for one in message.line().split(" . ") if "@time" in one), ""))
    if (
        of_state
        and strays(sentence)
        and not (sentence.has_end or sentence.complains or sentence.says(PATTERNS[intent]))
    ):
        # The time belongs to a sentence about something else.
        return replace(reading, period=None, skipped=(*reading.skipped, time.text))
    asks_of_then = intent in ("unknown", "question") and not reading.foreign and _OF_THEN.search(message.line())
    traffic = reading.complains or reading.source or reading.destination or reading.port or reading.minutes
    if intent == "trace" and past and len(reading.sites) > 1 and not traffic:
        return replace(reading, intent="unknown")
    if (
        (intent == "trace" and (past or not (traffic or reading.sites)))
        or asks_of_then
        or (of_state and (past or time.text.lower() not in _TODAY))
    ):
        skipped = reading.skipped if of_state else ()
        reading = replace(reading, intent="history", skipped=skipped, refines=reading.refines or not of_state)
    unreadable = window is None and reading.intent in ("history", "top")
    return replace(reading, problems=(Problem("time", time.text),)) if unreadable else reading
