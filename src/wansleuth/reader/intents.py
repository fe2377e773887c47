"""Decides what a message asks for, once its values show as labels."""

import re

from wansleuth.reader import intent_phrases, phrases
from wansleuth.reader.reading import Intent
from wansleuth.reader.refinement import reshapes
from wansleuth.reader.spelling import anywhere, either, starting
from wansleuth.reader.wording import NO, STOP, Wording

_ANYWHERE = {intent: anywhere(table) for intent, table in intent_phrases.ANYWHERE.items()}
_HINTS = {intent: anywhere(table) for intent, table in intent_phrases.HINTS.items()}
_YES = re.compile(either(phrases.YES))
_CHANGE = starting(phrases.CHANGE)
_KNOWLEDGE, _QUESTION = anywhere(phrases.KNOWLEDGE), starting(phrases.QUESTION)
_SINCE_LAST_TIME = anywhere(phrases.SINCE_LAST_TIME)
_NO_REQUEST, _BARE_CHECK = anywhere(phrases.NO_REQUEST), anywhere(phrases.BARE_CHECK)
_ORDERS_TRACE = anywhere(r"""
    ^(trace|traza|rastrea|troubleshoot|diagnose), (run|start|do|haz|lanza|inicia) (\S+ ){1,3}(trace|traza|nwpi)
""")
_ABOUT_THE_WATCH = starting(r"is the (watch|trace) still, are you still (watching|tracing), sigues (\S+ )?vigila\w+")
_NO_TRACE_AT_ALL = starting(r"""
    (dont|do not|no need to) (trace|(run|start)( an?y?)? traces?|(trace|run|start) anything)( it)?( yet| now| for now)?$
    no (traces|(hagas|lances|inicies) (\S+ )?(traza|nada))( (nada|aun|todavia|de momento|por ahora))*$
""")
_DROPS_THE_FILTER = starting("(drop|remove|lose|quita) (the|el) (port )?(filters?|filtro)")
_ASKS_FOR_THE_IMPACT = starting(r"""
    (is|are) (any )?(traffic|users) (affected|impacted), afecta al? (trafico|los usuarios), hay trafico afectado
""")
_WHOSE_FAULT = starting(r"""
    is (it|this|that) (us|(our|their|my|(an?|the) (\w+ )?\w+) (problem|fault|issue))
    (whose|whos) (problem|fault), es (culpa|problema|cosa) (nuestr[oa]|de\w*), de quien es (la culpa|el problema)
""")
_UNREACHED = anywhere(r"""
    (cant|cannot|unable to) \S+, no (pued|lleg|conect|acced)\w+, unreachable, slow, lent[oa]s?, users, usuarios
""")
_DEFINITION = starting(r"what is, whats, what are, que es, que son, explain, explica\w*, tell me about")
_NOT_DEFINITION = anywhere("""
    wrong, going on, happening, blocking, dropping, causing, status, state, estado, problem, up with, lo que
""")
_NAMES_TRAFFIC = anywhere(r"""
    apps?, application, voice, voip, calls?, video, internet, web\w*, e?mail, teams, zoom, sap, traffic, network, wan
    servers?
    printers?, printing, phones?, users?, connect\w+, voz, llamadas?, correo, trafico, red, servidor\w*, aplicacion
    conexion
""")
_FINITE_VERB = anywhere("is, are, was, were, isnt, fails, failed, didnt, doesnt, did, does, has, shows?, says?, broke")
_SUBCLAUSE = anywhere("that, which, so, because, since, if, when, while, until, as, and, what, whatever, it, for")
_WATCH_VERB = anywhere(r"watch\w*, monitor\w*, eye, again, keep, vigil\w+, @minutes")
# These lean on the last answer, so a message that describes traffic is not one of them.
_FOLLOW_UPS = ("more_detail", "shorter", "news", "why", "help", "list_sites")
_LONGEST_REPLY = 10


def intent_of(wording: Wording) -> Intent:
    intent = _reply(wording) or _command(wording) or _listed(wording) or _open_ended(wording)
    forbids = any(map(_NO_TRACE_AT_ALL.match, wording.declined)) and not wording.asks_trace
    return "no" if (wording.declined and intent == "unknown") or (forbids and intent == "trace") else intent


def _reply(wording: Wording) -> Intent | None:
    """A message of nothing but greetings, thanks, yes or no."""
    if not wording.clauses:
        if wording.thanks or wording.praises:
            return "thanks"
        return "greeting" if wording.greets else "help" if wording.line == "?" else "unknown"
    said = wording.text.split()
    if len(said) > _LONGEST_REPLY:
        return None
    said = [word for word in said if word not in ("please", "thanks", "gracias")]
    if _made_of(said, _YES):
        acknowledges = set(said) <= {"ok", "okay", "vale", "k", "alright", "right", "fine"}
        return "thanks" if wording.thanks and acknowledges else "yes"
    return "no" if _made_of(said[1:] if said[:1] in (["ok"], ["actually"]) else said, NO) else None


def _made_of(said: list[str], phrase: re.Pattern[str]) -> bool:
    return not said or any(
        phrase.fullmatch(" ".join(said[:size])) and _made_of(said[size:], phrase) for size in range(len(said), 0, -1)
    )


def _command(wording: Wording) -> Intent | None:
    commands = wording.commands
    describes_fault = wording.complains and wording.has_end
    stops = [command for command in commands if STOP.fullmatch(command) or command == "no stop"]
    # In "calls connect, then stop" the lone word describes the fault.
    describes = (wording.labels or wording.says(_NAMES_TRAFFIC)) and not any(" " in stop for stop in stops)
    if stops and (stops[0] == commands[0] or not describes):
        return "stop"
    if wording.says(_DROPS_THE_FILTER):
        return "trace"
    for command in commands:
        is_refinement = re.match(r"(change|switch|set|cambia)( \w+){0,2} (@vpn|@service|@site|@address)", command)
        only_fix = re.match(r"(fix|remove|change|edit) (it|this|that)|arregl", command) and describes_fault
        is_pasted_rule = re.match(r"(permit|deny) (ip|@service) (host |any )?@address (host )?(@address|any)", command)
        if _CHANGE.match(command) and not (is_refinement or only_fix or _is_statement(command) or is_pasted_rule):
            return "change_request"
    return None


def _is_statement(clause: str) -> bool:
    """In "block storage is slow" the first word is no verb, though in "remove the ACL that is blocking it" it is."""
    return bool(_FINITE_VERB.search(_SUBCLAUSE.split(clause, maxsplit=1)[0]))


def _listed(wording: Wording) -> Intent | None:
    if wording.says(_ABOUT_THE_WATCH):
        return "news"
    asks_knowledge = _asks_knowledge(wording)
    for intent, pattern in _ANYWHERE.items():
        if wording.says(pattern) and _fits(intent, wording, asks_knowledge):
            return "shorter" if intent == "more_detail" and wording.says(_ANYWHERE["shorter"]) else intent
    return "question" if asks_knowledge else None


def _asks_knowledge(wording: Wording) -> bool:
    if wording.has_end and (wording.complains or wording.asks_trace):
        return False
    defines = wording.says(_DEFINITION) and not wording.has_end and not wording.says(_NOT_DEFINITION)
    return defines or wording.says(_KNOWLEDGE)


def _fits(intent: Intent, wording: Wording, asks_knowledge: bool) -> bool:
    """Whether the intent's words are the point of the message, rather than part of a complaint or a question."""
    names_service = bool(wording.labels & {"@service", "@ping"})
    describes_traffic = wording.complains and (names_service or wording.says(_UNREACHED))
    new_request = wording.says(_ORDERS_TRACE) or (describes_traffic and wording.has_end)
    if intent in _FOLLOW_UPS:
        about_answer = (
            intent == "more_detail" and len(wording.labels) < 2 and not (wording.complains or wording.asks_trace)
        )
        if (wording.labels and not about_answer) or (describes_traffic and intent != "why"):
            return False
        if intent == "why":
            return not wording.says(_NAMES_TRAFFIC) or wording.says(anywhere("that, this, it, eso, ese"))
        return intent in ("help", "news") or not wording.says(_KNOWLEDGE)
    if intent in ("tunnels", "routes"):
        names_traffic = describes_traffic or (wording.complains and wording.says(_NAMES_TRAFFIC))
        repaired = wording.says(_SINCE_LAST_TIME) and "still" not in wording.text and not wording.has_end
        return not (asks_knowledge or new_request or names_traffic or repaired)
    if intent == "locate" and (wording.line.count("@address") > 1 or wording.says(anywhere(r"drop\w*, block\w*"))):
        return False
    if intent in ("changes", "locate", "list_traces"):
        reports = (
            intent == "changes"
            and wording.says(starting("(the |a )?(config|policy|someone|somebody|something)"))
            and "?" not in wording.line
        )
        return not (new_request or reports or wording.says(_KNOWLEDGE))
    if intent == "watch" and wording.says(_ORDERS_TRACE) and not wording.says(_WATCH_VERB):
        return False
    if intent in ("watch", "recheck") and wording.has_end and not asks_knowledge:
        found = (_ANYWHERE[intent].search(command) for command in wording.commands)
        return any(_is_addressed_to_us(match) for match in found if match)
    if intent in ("watch", "recheck"):
        return not wording.says(_KNOWLEDGE)
    if intent == "write_up":
        return not new_request
    return True


def _is_addressed_to_us(match: re.Match[str]) -> bool:
    """Unlike "users have to retry" and "monitor alerts show loss"."""
    if (
        match.start() == 0
        and not re.match(r"\S+( (@\w+|it|this|that|the|for|if)\b|$)", match.string)
        and " " not in match[0]
    ):
        return not _is_statement(match.string)
    return not re.search(
        r"\b(have to|has to|had to|must|they|users?|every|each|after) $", match.string[: match.start()]
    )


def _open_ended(wording: Wording) -> Intent:
    looks_back = wording.says(_SINCE_LAST_TIME) and not wording.says(anywhere("and now, y ahora, since, desde"))
    if wording.says(_BARE_CHECK):
        return "recheck" if looks_back or not (wording.labels or wording.complains) else "trace"
    if looks_back and not wording.has_end:
        return "recheck"
    if wording.labels or "@minutes" in wording.line:
        general = (
            not wording.has_end and not wording.complains and wording.says(anywhere("nwpi, you, traced, sd wan, sdwan"))
        )
        return "question" if general and wording.says(_QUESTION) else "trace"
    if wording.thanks and not wording.complains and not wording.asks_trace:
        return "thanks"
    if wording.says(_NO_REQUEST) and not wording.says(_NAMES_TRAFFIC):
        return "unknown"
    if wording.says(_WHOSE_FAULT) and len(wording.clauses) == 1:
        return "question"
    asks = wording.says(_QUESTION)
    if wording.complains and (not asks or wording.says(_NAMES_TRAFFIC) or wording.says(_NOT_DEFINITION)):
        return "trace"
    if reshapes(wording) or wording.says(_ASKS_FOR_THE_IMPACT):
        return "trace"
    if len(wording.text.split()) <= _LONGEST_REPLY and not wording.says(_NAMES_TRAFFIC):
        hinted = (intent for intent, pattern in _HINTS.items() if wording.says(pattern))
        if (intent := next(hinted, None)) and not wording.says(_ORDERS_TRACE):
            return intent
    if asks:
        return "trace" if wording.says(starting("(what|how) about")) else "question"
    if wording.asks_trace:
        return "trace"
    return "question" if wording.line.endswith("?") and len(wording.text) > 2 and " " not in wording.text else "unknown"
