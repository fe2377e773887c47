"""Picks, among the commands that a reply offers, the one that its user would."""

import re
from collections.abc import Sequence

from wansleuth.evaluation.conversations.cases import Ask
from wansleuth.evaluation.conversations.world import World

# How each kind's commands begin, in English and Spanish.
_COMMANDS = {
    "trace": "trace|traza|check again|comprueba|compare with|compara con",
    "policy": "policy|politica",
    "status": "status|estado",
    "history": "history|historial",
    "top": "top",
    "where": "where is|donde esta",
    "routers": "routers|certific",
    "interfaces": "interfaces",
    "neighbors": "neighbors|vecinos",
    "circuits": "circuit",
    "fix": "fix|solucion",
    "writeup": "write|redacta|informe",
    "recall": "why|shorter|verdict|veredicto|any news|what next|por que|mas corto|alguna novedad|y ahora que",
    "explain": "runbook",
}
_AUDIENCES = {
    "handover": "it up|un informe",
    "manager": "manager|jefe",
    "user": "user|usuario",
    "carrier": "carrier|operador",
    "server_team": "server|servidores",
}
_WITH_NO_VALUES = re.compile("check again|comprueba de nuevo|trace it|trazalo")


def is_commanded(ask: Ask) -> bool:
    return ask.kind in _COMMANDS


def pick(world: World, ask: Ask, suggestions: Sequence[str]) -> str | None:
    """The first of the right kind that is about the right place. Whether it is right is for the scorer to say."""
    of_the_kind = [one for one in suggestions if is_commanded(ask) and re.match(_COMMANDS[ask.kind], one)]
    if ask.kind == "writeup":
        return next((one for one in of_the_kind if re.search(_AUDIENCES[ask.about[0]], one)), None)
    if ask.kind == "status" and not ask.about:
        return next((one for one in of_the_kind if " " not in one), None)
    if ask.kind in ("explain", "circuits") or not ask.about:
        return next(iter(of_the_kind), None)
    slot = ask.about[0]
    own = ("branch", "client", "client_net") if slot in ("branch", "client", "client_net") else (slot,)
    names = [world.slots[key] for one in own for key in (one, f"{one}_router", f"{one}_id") if key in world.slots]
    starts = (re.split(" (?:to|hacia|a) ", one)[0] for one in of_the_kind)
    placed = (one for one, start in zip(of_the_kind, starts, strict=True) if any(name in start for name in names))
    return next(placed, None) or next(filter(_WITH_NO_VALUES.fullmatch, of_the_kind), None)
