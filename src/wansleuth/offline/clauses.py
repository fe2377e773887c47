"""Tells what a message complains of from what it mentions only to set aside."""

from collections.abc import Iterable
from typing import TypeVar

from wansleuth.names.spelling import words
from wansleuth.offline.message import Message
from wansleuth.offline.patterns import anywhere, ending

Value = TypeVar("Value")

FAILING = anywhere(r"""
    cant, cannot, couldnt, wont, doesnt, dont, didnt, isnt, arent, wasnt, not, no, never, nothing, nobody, none, unable
    fail\w*, broken?, breaks?, breaking, down, dead, die[sd], dying, unreachable, inaccessible, unavailable, unusable
    unresponsive, offline, outage, slow\w*, sluggish, lag\w*, crawl\w*, latency, jitter\w*, loss, lossy, lost
    los(e|es|ing)
    drop\w*, time ?outs?, tim(es|ed|ing) out, hang\w*, hung, freez\w*, frozen, stuck, stall\w*, block(ed|ing|s), denied
    refus\w+, reject\w*, resets?, resetting, disconnect\w*, flak\w+, flap\w*, intermittent\w*, unstable, choppy, robotic
    garbled, one way, cut(s|ting)? (out|off), bad\w*, poor\w*, awful, terrible, horrible, degraded, problems?, issues?
    troubles?, wrong, errors?, stop(ped|s), complain\w*, black ?hol\w+, forever, ages, struggl\w+, acting up, playing up
    retransmi\w+, spin(s|ning), buffering, pixelat\w+, kicked, missing, delays?, weird, worse, isolated, ko, borked
    busted
    ni, nada, nadie, ningun\w*, tampoco, sin, imposible, fall\w+, cae\w*, caid\w+, cayo, cort(a|an|es|ado|ada|ando)
    lent\w+
    entrecort\w+, latencia, perdid\w+, pierd\w+, perdemos, perdiendo, bloque(ad\w+|an?|o), inaccesible, inalcanzable
    problemas?, errores, mal, fatal, tard(a|an|ando), cuelg\w+, colgad\w+, congel\w+, desconect\w+, inestable, rot[oa]
    intermitente\w*, dej(o|ado|aron) de, quej\w+, rechaz\w+, incidencia, expira, agota\w*, pedales, descart\w+, retardo
    averias?
""")
_WORKING = anywhere("""
    works?, working, worked, fine, ok, okay, good, healthy, normal, normally, succeeds?, successful, passes, unaffected
    (is|are) up, can, reachable, responds, resolves, funcionan?, bien, responde, si, pueden?, puedo, llegan?, resuelve
""")
_ASKING = anywhere("(can|could) (you|u|someone|we), if, whether, check, trace, verify, puedes, comprueba, revisa, mira")
_NO_COMPLAINT = anywhere("(no|without) (issues?|problems?|trouble), not affected, (sin|ningun) problemas?")
_RULED_OUT = ending("""
    (^|[,(.;] |its |is |and )not( (in|at|on|from|to|the|an?|port)){0,2}
    (instead of|rather than|except|unlike|en (vez|lugar) del?|excepto|salvo)( (in|at|on|from|to|the|el|la|en)){0,2}
    no (es|era)( (en|desde|el|la)){0,2}, [,] no( (en|desde))?( (el|la))
""")
_BREAKS = words(", ; . ? but while whereas although though however yet pero aunque mientras sino")
_ELLIPSIS = words(
    "@site @address @vpn not no it doesnt does cant fails from to in at for the users desde en al a falla"
)
_BUTS = words("but however yet pero")
_JOINS = words("and y")


class Clauses:
    """Build it once the values are claimed."""

    def __init__(self, message: Message) -> None:
        self._message = message
        self._working: set[int] = set()
        complains = False
        self.same_traffic = True
        """The complaint names no traffic of its own, as in "SSH works from A but not from B"."""
        for start, end in _spans(message):
            line = _NO_COMPLAINT.sub("fine", message.line(start, end))
            fine = _WORKING.search(line)
            # After "DNS is fine but" comes a complaint, in whatever words.
            contrasts = start - 2 in self._working or start - 3 in self._working
            if FAILING.search(line) or (contrasts and message.word(start - 1) in _BUTS and not fine):
                complains = True
                self.same_traffic &= "@" in line and _ELLIPSIS.issuperset(line.split())
            elif fine and not _ASKING.search(line):
                self._working.update(range(start, end))
        if not complains:
            self._working.clear()

    def works(self, at: int) -> bool:
        """The token is in a clause like "HTTPS is fine", and another clause complains."""
        return at in self._working

    def ruled_out(self, at: int) -> bool:
        return bool(_RULED_OUT.search(self._message.before(at)))

    def foremost(self, values: Iterable[tuple[int, Value]]) -> list[Value]:
        """The values complained of; failing those, the ones said to work ("ping to X works, but SSH fails")."""
        kept = [(at, value) for at, value in values if not self.ruled_out(at)]
        return [value for at, value in kept if not self.works(at)] or [value for _, value in kept]


def _spans(message: Message) -> Iterable[tuple[int, int]]:
    start = 0
    for at in range(len(message.tokens)):
        word = message.word(at)
        # "And" ends a clause only after a verb: in "SSH and HTTPS work" it joins two subjects.
        if word in _BREAKS or (word in _JOINS and _has_verb(message.line(max(start, at - 10), at))):
            yield start, at
            start = at + 1
    yield start, len(message.tokens)


def _has_verb(line: str) -> bool:
    return bool(_WORKING.search(line) or FAILING.search(line))
