"""A message's line of words and labels, cut into clauses and rid of what says nothing."""

import re

from wansleuth.offline import phrases
from wansleuth.offline.clauses import FAILING
from wansleuth.offline.patterns import anywhere, either, starting

NO, _TRACE = re.compile(either(phrases.NO)), anywhere(phrases.TRACE)
_GREETING, _THANKS, _PRAISE = starting(phrases.GREETING), starting(phrases.THANKS), starting(phrases.PRAISE)
_COURTESY = starting(phrases.COURTESY)
_OPENER = starting("(ok|okay|yes|yeah|right|alright|vale|si)( now| ahora)?, now, ahora, and( then)?, y")
_CLOSER = re.compile(r" (please|pls|plz|por favor|porfa|thanks|thank you|thx|gracias|for me|asap|bot|then)$")
_BREAK = re.compile(r"(?:^| )[,;.?](?= |$)| (?:but|pero)(?= (?:dont|do not|no) (?:trac|run|start|hagas))")
_VALUES = frozenset({"@site", "@address", "@vpn", "@service", "@ping"})
_NOT_NOW, STOP = (
    starting(phrases.NOT_NOW),
    re.compile(
        rf"(?:(?:nvm|never ?mind|forget it|no|wait|actually|stop|dejalo|olvidalo|mejor) ){{0,3}}{either(phrases.STOP)}"
    ),
)
_QUESTION, _PLAIN_QUESTION = (
    starting(phrases.QUESTION),
    starting(rf"(?!were|hay|es |do |has|any|will|when|cuando|could|esta){either(phrases.QUESTION)}"),
)
_GOES_ON = anywhere("and, but, because, so, why, yet \\S+, y, pero, porque")
NAMES_TRAFFIC = anywhere(r"""
    apps?, application, voice, voip, calls?, video, internet, web\w*, e?mail, traffic, network, wan, servers?, printers?
    printing, phones?, users?, connect\w+, voz, llamadas?, correo, trafico, red, servidor\w*, aplicacion, conexion, @app
""")
_NEGATION = anywhere(
    "(ca|could|wo|does|do|did|is|are|was)nt, cannot, not?, never, nothing, nobody, none, ni, nada, nadie, sin"
)
# In an order ("reset his password") and in a reference ("the Oslo problem"), a word of failure reports none.
_NO_REPORT = anywhere(r"""
    ^(fail|drop|hang|break|cut|disconnect|reject|reset) (it|them|the|that|this|on|his|her|my|our|their)
    (not|no es) (an?|una?) (outage|problem\w?|issue|fault|incident|incidencia|fallo)
    (?<!find )(the|that)(?! same)( \S+){0,2} (problem|issue|fault|drops?|loss|outage|failure
    |resets)(?! (is|at|in|with)\b)
""")
_SHOULD_WORK = anywhere(r"""
    @(service|address|ping|vpn), work\w*, reach\w*, get\w*, access\w*, load\w*, respond\w*, open, talk, see, print
    browse, log ?in, go(es|ing), funciona\w*, van?, anda, llega\w*, conect\w*, acce\w+, pued\w+, carga, responde
    navega\w*, entra\w*, @site (\S+ ){1,6}@site, servic(e|io), (from|desde) @site, @site doesnt$
""")
_LONGEST_CLAUSE = 400


class Wording:
    """A message's clauses without greetings and courtesies. Those like "don't check yet" are `declined`, and apart."""

    def __init__(self, line: str) -> None:
        self.line = line
        self.greets = self.thanks = self.praises = False
        clauses = (self._bare(clause[:_LONGEST_CLAUSE]) for clause in _BREAK.split(re.sub(r"[()] ?", "", line)))
        said = [clause for clause in clauses if clause]
        self.declined = [clause for clause in said if _declines(clause)]
        self.clauses = [clause for clause in said if clause not in self.declined]
        self.text = " ".join(self.clauses)
        self.labels = _VALUES.intersection(line.split())
        self.complains = any(FAILING.search(clause) for clause in self.clauses if not NO.fullmatch(clause))
        self.asks_trace = bool(_TRACE.search(self.text))
        self.has_end = bool(self.labels & {"@site", "@address"})
        self.commands = [self._bare(_OPENER.sub("", clause)) or clause for clause in self.clauses]
        # Spanish may ask with no word but its question mark.
        opener = _QUESTION if "?" in line else _PLAIN_QUESTION
        asked = [clause for clause in self.commands if opener.match(clause)]
        self.questions = asked or (self.commands[-1:] if line.endswith("?") else [])
        self.reports = any(_reports_a_fault(one) for one in self.commands if one not in asked and not NO.fullmatch(one))
        """It complains outside its questions."""

    def says(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.search(clause) for clause in dict.fromkeys(self.clauses + self.commands))

    def _bare(self, clause: str) -> str:
        clause = clause.strip()
        while True:
            if found := _GREETING.match(clause):
                self.greets = True
            elif found := _THANKS.match(clause):
                self.thanks = True
            elif found := _PRAISE.match(clause):
                self.praises = True
            elif found := _CLOSER.search(clause):
                self.thanks |= found[1].startswith(("th", "gr"))
            elif not (found := _COURTESY.match(clause)):
                return clause
            clause = (clause[: found.start()] + clause[found.end() :]).strip()


def _reports_a_fault(clause: str) -> bool:
    """A bare negation, as in "no jargon", is a complaint only of traffic, or of something that should work."""
    clause = _NO_REPORT.sub("", clause)
    if not _NEGATION.search(clause):
        return bool(FAILING.search(clause))
    return bool(
        FAILING.search(_NEGATION.sub("", clause)) or NAMES_TRAFFIC.search(clause) or _SHOULD_WORK.search(clause)
    )


def _declines(clause: str) -> bool:
    """A colon or a dash is no token, so the same clause may go on to a complaint."""
    found = _NOT_NOW.match(_OPENER.sub("", clause).strip())
    rest = found.string[found.end() :].removeprefix(" nada") if found else ""
    return bool(found) and not (_GOES_ON.search(rest) or FAILING.search(rest) or STOP.fullmatch(clause))
