"""Decides what a message asks for, once its values show as labels. What it does not recognize is `unknown`."""

import re

from wansleuth.agents.reading import FOLLOW_UPS, LOOK_UPS, Intent
from wansleuth.names.spelling import words
from wansleuth.offline import intent_phrases, phrases
from wansleuth.offline.patterns import anywhere, either, starting
from wansleuth.offline.refinement import REFINEMENT, reshapes
from wansleuth.offline.wording import NAMES_TRAFFIC, NO, STOP, Wording

PATTERNS = {intent: anywhere(table) for intent, table in intent_phrases.ANYWHERE.items()}
_YES, _CHANGE = re.compile(either(phrases.YES)), starting(phrases.CHANGE)
_KNOWLEDGE, _SINCE_LAST_TIME = anywhere(phrases.KNOWLEDGE), anywhere(phrases.SINCE_LAST_TIME)
_NO_REQUEST, _BARE_CHECK = anywhere(phrases.NO_REQUEST), anywhere(phrases.BARE_CHECK)
ORDERS_TRACE = anywhere(r"""
    ^(trace|traza|rastrea|troubleshoot|diagnose|nwpi|capture)
    (run|start|do|need|haz|hacer|lanzar?|iniciar?|necesito) (\S+ ){1,3}(trace|traza|nwpi)
""")
_BARE_ORDER = starting(phrases.TRACE)
_NO_TRACE = starting(
    r"(dont|do not|no need to|never) (trac|run|start)\w*, no (traces?|hagas|lances|inicies|hace falta)"
)
_WITHOUT_A_TRACE = anywhere(r"(without|sin)( \w+){0,3} (traces?|tracing|traza[rs]?), (skip|no)( a| the)? trac(e|ing)")
_CONFIGURATION = anywhere(
    r"config\w*, acls?, polic(y|ies), firewall, rules?, (ours|we) block\w*, politicas?, reglas?, permit\w*"
)
_ASKS_WITHIN = anywhere("(what|which)(?! (about|if)), whats, who, where, why, quien, donde, cual")
_MAY = anywhere(r"allow\w*, permit\w*, may")
_WHETHER = anywhere("^(is|are|does|do|can|could|would|will|hay|alguna?)")
_PERMISSION = anywhere("(whether|if|si) (\\S+ ){1,8}(allowed|permitted|permit\\w+|may)")
_DROPS_THE_FILTER = starting("(drop|remove|lose|quita) (the|el) (port )?(filters?|filtro)")
_ASKS_FOR_THE_IMPACT = starting(
    "(is|are) (any )?(traffic|users) (affected|impacted), afecta al? (trafico|los usuarios)"
)
_ASKS_FOR_THE_CAUSE = anywhere(r"""
    why, por que, (blocking|dropping|drops|causing|wrong), find the problem, (getting|being) (dropped|blocked)
    work(s|ing)?, funciona\w*, reach\w*, llegan?, get(ting)? through, (an?y?) (ideas?|clue)
""")
_UNREACHED = anywhere(
    r"(cant|cannot|unable to) \S+, no (pued|lleg|conect|acced)\w+, unreachable, slow, lent[oa]s?, users, usuarios"
)
DEFINITION = starting(
    r"(what is|whats|what are|que es|que son)(?! (the|our|el|la)\b), explain, explica\w*, tell me about"
)
_ERRAND = starting(r"""
    send, e?mail(?= (the|a|it|this|me)\b), order, book, schedule, (open|raise|create|file|log) (an?|the), page, call the
    export, notify, predict, forecast, translate, envia, manda, pide, programa, abre una?, crea, llama al?
""")
_FINITE_VERB = anywhere("is, are, was, were, isnt, fails, failed, didnt, doesnt, did, does, has, shows?, says?, broke")
_SUBCLAUSE = anywhere("that, which, so, because, since, if, when, while, until, as, and, what, whatever, it, for")
_ALL_IS_WELL = anywhere("(is|are) (fine|ok|working|back), works, (?<!no )funciona, (?<!no )va bien")
_AROUND_VALUES = words("""
    a an the to from in at on of for and or with only just it its is are im we were that this not no yes port ports site
    users traffic branch office server client source destination address ip same one between towards instead now again
    por if you try ok do thing enough also affect does de del al el la los las en desde hacia hasta entre y con solo es
    son puerto sitio sede trafico servidor origen destino -> <-
""")
_LONGEST_REPLY = 10


def intent_of(wording: Wording) -> Intent:
    intent = _reply(wording) or _command(wording) or _listed(wording) or _open_ended(wording)
    if intent == "trace" and forbids_trace(wording):
        return "policy" if wording.labels & {"@address", "@service"} else "status" if wording.has_end else "no"
    return "no" if wording.declined and intent == "unknown" else intent


def forbids_trace(wording: Wording) -> bool:
    """Not in "don't trace Oslo, trace Bergen"."""
    unasked = _WITHOUT_A_TRACE.search(wording.line)
    return bool(unasked) or (any(map(_NO_TRACE.match, wording.declined)) and not wording.says(ORDERS_TRACE))


def _reply(wording: Wording) -> Intent | None:
    """A message of nothing but greetings, thanks, yes or no."""
    if not wording.clauses:
        if wording.thanks or wording.praises:
            return "thanks"
        return "greeting" if wording.greets else "help" if wording.line == "?" else "unknown"
    said = [word for word in wording.text.split() if word not in ("please", "thanks", "gracias")]
    if len(said) > _LONGEST_REPLY:
        return None
    if _made_of(said, _YES):
        return "thanks" if wording.thanks and nods(wording) else "yes"
    return "no" if _made_of(said[1:] if said[:1] in (["ok"], ["actually"]) else said, NO) else None


def nods(wording: Wording) -> bool:
    return set(wording.text.split()) <= {"ok", "okay", "vale", "k", "alright", "right", "fine", "sure"}


def _made_of(said: list[str], phrase: re.Pattern[str]) -> bool:
    return not said or any(
        phrase.fullmatch(" ".join(said[:size])) and _made_of(said[size:], phrase) for size in range(len(said), 0, -1)
    )


def _command(wording: Wording) -> Intent | None:
    commands = wording.commands
    stops = [command for command in commands if STOP.fullmatch(command)]
    # In "calls connect, then stop" the lone word describes the fault.
    describes = (wording.labels or wording.says(NAMES_TRAFFIC)) and not any(" " in stop for stop in stops)
    if stops and (stops[0] == commands[0] or not describes):
        return "stop"
    if wording.says(_DROPS_THE_FILTER):
        return "trace"
    for command in commands:
        is_refinement = re.match(r"(change|switch|set|cambia)( \w+){0,2} (@vpn|@service|@site|@address)", command)
        only_fix = re.match(r"(remove|change|edit) (it|this|that)", command) and wording.complains and wording.has_end
        is_pasted_rule = re.match(r"(permit|deny) (ip|@service) (host |any )?@address (host )?(@address|any)", command)
        if _CHANGE.match(command) and not (is_refinement or only_fix or _is_statement(command) or is_pasted_rule):
            return "change_request"
    return None


def _is_statement(clause: str) -> bool:
    """In "block storage is slow" the first word is no verb, though in "remove the ACL that is blocking it" it is."""
    return bool(_FINITE_VERB.search(_SUBCLAUSE.split(clause, maxsplit=1)[0]))


def _listed(wording: Wording) -> Intent | None:
    general = not (wording.has_end and (wording.complains or wording.asks_trace))
    knowledge = general and (wording.says(_KNOWLEDGE) or (wording.says(DEFINITION) and not wording.has_end))
    for intent, pattern in PATTERNS.items():
        if wording.says(pattern) and _fits(intent, wording, knowledge):
            return "policy" if intent == "show_policy" and wording.labels & {"@address", "@service"} else intent
    return "question" if knowledge else None


def _fits(intent: Intent, wording: Wording, knowledge: bool) -> bool:
    """Whether the intent's words are the point of the message, rather than part of a complaint or a question."""
    names_traffic = bool(wording.labels & {"@service", "@ping"}) or wording.says(_UNREACHED)
    new_request = wording.says(ORDERS_TRACE) or (wording.reports and names_traffic and wording.has_end)
    if intent in (*FOLLOW_UPS, "more_detail", "help"):
        if len(wording.labels) > (intent in ("more_detail", "about_the_fault")) or (
            wording.complains and names_traffic
        ):
            return False
        if intent == "why":
            return not wording.says(NAMES_TRAFFIC) or wording.says(anywhere("that, this, it, eso, ese"))
        return not (new_request or (intent in ("shorter", "more_detail") and wording.says(_KNOWLEDGE)))
    if intent in ("watch", "recheck"):
        found = (PATTERNS[intent].search(command) for command in wording.commands)
        return not wording.says(_KNOWLEDGE) and (
            not wording.has_end or any(map(_is_addressed_to_us, filter(None, found)))
        )
    if intent == "locate" and wording.line.count("@address") > 1:
        return False
    if intent in LOOK_UPS and intent != "whose_fault":
        asking = any(map(PATTERNS[intent].search, wording.questions))
        repaired = (
            intent in ("tunnels", "routes") and wording.says(_SINCE_LAST_TIME) and not (wording.has_end or asking)
        )
        complaint = (
            wording.reports
            and not asking
            and (names_traffic or wording.says(NAMES_TRAFFIC) or "@address" in wording.labels)
        )
        defines = wording.says(_KNOWLEDGE) or (
            knowledge and not wording.says(anywhere("down, wrong, going on, happening, changed, using"))
        )
        return not (
            new_request or complaint or repaired or defines or (intent == "status" and "@service" in wording.labels)
        )
    return not new_request or intent in ("show_flow", "read_trace", "compare")


def _is_addressed_to_us(match: re.Match[str]) -> bool:
    """Unlike "users have to retry" and "monitor alerts show loss"."""
    commands = re.match(r"\S+( (@\w+|it|this|that|the|for|if)\b|$)", match.string)
    if match.start() == 0 and not commands and " " not in match[0]:
        return not _is_statement(match.string)
    return not re.search(
        r"\b(have to|has to|had to|must|they|users?|every|each|after) $", match.string[: match.start()]
    )


def _open_ended(wording: Wording) -> Intent:
    """A trace needs a complaint, an order, or values that describe traffic. No question starts one by default."""
    looks_back = wording.says(_SINCE_LAST_TIME) and not wording.says(anywhere("and now, y ahora, since, desde"))
    if wording.says(_BARE_CHECK):
        return "recheck" if looks_back or not (wording.labels or wording.complains) else "trace"
    if looks_back and not wording.has_end and wording.questions != wording.commands:
        return "recheck"
    if any(_ERRAND.match(command) and not _is_statement(command) for command in wording.commands[:1]):
        return "unknown"
    if wording.says(ORDERS_TRACE) or reshapes(wording) or wording.says(_ASKS_FOR_THE_IMPACT):
        return "trace"
    return _by_its_values(wording)


def _by_its_values(wording: Wording) -> Intent:
    told = " ".join(command for command in wording.commands if command not in wording.questions)
    of_a_site = wording.labels == {"@site"} and wording.line.count("@site") == 1 and not wording.says(NAMES_TRAFFIC)
    traffic = wording.says(NAMES_TRAFFIC) or (bool(wording.labels - {"@vpn"}) and not of_a_site)
    # A number that was not read may be the very point of the message.
    unread = not wording.labels and any(map(str.isdigit, told.split())) and not traffic
    if of_a_site and wording.reports and not told and not wording.says(_ASKS_FOR_THE_CAUSE):
        return "status"
    if (
        wording.reports
        and not unread
        and (wording.labels or traffic or not (wording.questions or wording.says(_NO_REQUEST)))
    ):
        return "trace"
    if _asks_the_configuration(wording):
        return "policy"
    if of_a_site and wording.asks_trace and "@minutes" not in wording.line:
        return "status" if _only_values(wording) else "unknown"
    if (wording.labels or "@minutes" in wording.line) and "nwpi" not in wording.text and _only_values(wording):
        return "trace"
    if len(re.findall("@(?:site|address|service|vpn)", told)) > 1 and not wording.says(_ALL_IS_WELL):
        return "trace"
    if wording.questions and not any(map(_BARE_ORDER.match, wording.commands)):
        if of_a_site and wording.complains and not wording.says(starting("why, por que, who, when, how many")):
            return "status"
        of_traffic = (
            (traffic or wording.complains) if wording.has_end else wording.complains and wording.says(NAMES_TRAFFIC)
        )
        return (
            "trace"
            if of_traffic and wording.says(_ASKS_FOR_THE_CAUSE)
            else "unknown"
            if wording.has_end
            else "question"
        )
    if wording.asks_trace:
        return "trace" if traffic or _only_values(wording) else "unknown"
    adjusts = wording.labels and (traffic or wording.says(REFINEMENT)) and not wording.says(_ASKS_WITHIN)
    if adjusts and not (wording.says(_ALL_IS_WELL) or wording.thanks):
        return "trace"
    return "thanks" if wording.thanks and not wording.labels else "unknown"


def _asks_the_configuration(wording: Wording) -> bool:
    """A question about some traffic, which neither complains nor asks how that traffic fares."""
    if wording.says(_PERMISSION) and wording.has_end:
        return True
    if wording.has_end and wording.says(_CONFIGURATION) and wording.says(_MAY) and not wording.reports:
        return True
    if not wording.questions or wording.asks_trace or _only_values(wording):
        return False
    if wording.says(_CONFIGURATION) and any(map(_WHETHER.match, wording.questions)):
        return bool(wording.labels - {"@site"}) or wording.says(anywhere("(let|allow|permit) it"))
    two_ends = any(len(re.findall("@(?:site|address)", one)) > 1 for one in wording.questions)
    fares = wording.says(_ASKS_FOR_THE_CAUSE) and not wording.says(_CONFIGURATION)
    return two_ends and wording.labels != {"@site"} and not (wording.complains or fares or wording.says(REFINEMENT))


def _only_values(wording: Wording) -> bool:
    rest = " ".join(REFINEMENT.sub("", anywhere(phrases.TRACE).sub("", command)) for command in wording.commands)
    return all(word in _AROUND_VALUES or word[0] == "@" or word.isdigit() for word in rest.split())
