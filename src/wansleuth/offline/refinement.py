"""Tells whether a message leans on the previous request, and how it reshapes it."""

from typing import Literal

from wansleuth.agents.reading import Expecting, Intent
from wansleuth.offline import phrases
from wansleuth.offline.patterns import anywhere, starting
from wansleuth.offline.wording import Wording

REFINEMENT, _WRONG_SITE = anywhere(phrases.REFINEMENT), anywhere(phrases.WRONG_SITE)
_WRONG_SERVER = anywhere("(wrong|bad) (server|address|ip|port), equivoque de (servidor|direccion|ip|puerto)")
_EVERY_PORT, _ALL_TRAFFIC = anywhere(phrases.EVERY_PORT), anywhere(phrases.ALL_TRAFFIC)
_SETS_ASIDE = anywhere("^not, ^no (todo|todos), fine, ok, okay, good, works?, working, bien, funcionan?")
_OTHER_WAY = anywhere(r"""
    (?<!any )(other|opposite|reverse) (way|direction)(?! (to|of)\b), reverse(?! (@service|proxy|lookups?)\b)
    vice ?versa, al reves, (otro sentido|otra direccion), (sentido|direccion) (contrari|invers|opuest)[oa]
""")


def refines(wording: Wording, intent: Intent, expecting: Expecting | None, client: bool, server: bool) -> bool:
    """`client` and `server` tell which ends the message gives."""
    if intent != "trace":
        return intent == "recheck" or (intent == "watch" and not client)
    states_request = wording.complains or wording.asks_trace
    if not wording.labels and "@minutes" not in wording.line:
        wider = widens(wording)
        adjusts = wording.says(REFINEMENT) or wider == "traffic"
        return wider == "ports" or wording.says(starting("only, solo")) or (adjusts and not wording.complains)
    if (wording.says(_WRONG_SITE) and not server) or wording.says(_WRONG_SERVER):
        return True
    if expecting == "site" and client:
        return not (server or (states_request and "@service" in wording.labels))
    if expecting == "vpn" and "@vpn" in wording.labels:
        return not (client and (server or states_request))
    if wording.says(REFINEMENT) or REFINEMENT.match(wording.line):
        # "Now Oslo is slow" is a new complaint, while "Oslo too" leans on the last one.
        moves_on = wording.complains and client and wording.says(starting("now, ahora"))
        same = "same" in wording.text or "mismo" in wording.text
        return same or not (moves_on or (states_request and client and server))
    return not states_request and not (client and (server or len(wording.labels) > 1))


def reverses(wording: Wording) -> bool:
    """A message that names an end says for itself which way it means."""
    return wording.says(_OTHER_WAY) and not wording.has_end


def widens(wording: Wording, intent: Intent = "trace") -> Literal["ports", "traffic"] | None:
    """Not in "all other ports are fine", and not in "check everything again"."""
    meant = [clause for clause in wording.clauses if not _SETS_ASIDE.search(clause)]
    meant = [clause for clause in meant if intent != "recheck" or "everything" not in clause]
    if any(map(_EVERY_PORT.search, meant)):
        return "ports"
    return "traffic" if any(map(_ALL_TRAFFIC.search, meant)) else None


def reshapes(wording: Wording) -> bool:
    """Whether a message asks for a trace although it holds no value, as "any port" does."""
    wider = widens(wording)
    return reverses(wording) or wider == "ports" or (wider == "traffic" and wording.says(REFINEMENT))
