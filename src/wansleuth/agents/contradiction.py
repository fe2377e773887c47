"""Whether a model's prose says the opposite of the report, or blames somebody else."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from wansleuth.agents import prose_words
from wansleuth.agents.prose_words import WORD, spoken, stem, stems
from wansleuth.diagnosis.finding import BEYOND_THE_EDGE, Diagnosis

_SENTENCE = re.compile(r"(?<=[.!?¿¡:;])\s+|\n")
ALL_IS_WELL = re.compile(
    r"healthy|\bfine\b|\bnormal|successful|as expected|\bfixed|resolved|\bworks\b|nothing (is )?wrong"
    r"|\b(no|without) (\w+ )?(issues?|problems?|faults?|drops?|errors?|loss)|(is|are) (working|reachable|allowed|ok)"
    r"|(not|n't|never) (\w+ )?(drop|block|caus|the cause|at fault|an? (issue|problem))"
    r"|\bsan[oa]\b|correctamente|sin (problemas|errores|fallos)|(?<!no )funciona|resuelto"
    r"|no hay (ning\w+ )?(problema|fallo)|no (\w+ )?(descarta|bloquea)",
    re.IGNORECASE,
)
_BLAME = re.compile(
    r"drop|discard|block|den(y|ie)|fail|fault|problem|caus|culprit|\bdown\b|broken|misconfig|\blos[et]|\bbecause|due to"
    r"|descart|bloque|fall[aoó]|ca[ií]d|pierd|\bporque|debido",
    re.IGNORECASE,
)
_ACCUSES_THE_HOST = re.compile(
    r"(?i)\b(server|host|client|servidor|cliente) (is |was |est[aá] )?"
    r"(drop|discard|block|den|descart|bloque|caus|at fault|responsa?i?ble)"
    r"|(problem|fault|cause|problema|fallo|causa) (is|est[aá]|es) (\w+ ){0,2}(server|host|client|app|servidor|aplica)"
)
_ORIGIN = re.compile(r"(?i)\b(from|desde) (the |el |la )?\S+")
_CLAUSE = re.compile(r"(?i)[.,;:](?:\s|$)|[()\n]|\b(?:so|but|and|because|pero|y|porque)\b")
_CLEARS_THE_HOST = re.compile(
    r"(?i)\b(the|el) (server|host|servidor) (itself )?(is not|isn't|no (est[aá]|es)) (the |el |at )?\w+"
    r"|\b(not|rather than|no) (the |a |el |del )?(server|host|servidor)\b"
)
_ROLE = re.compile(r"(?i)\b(?:(branch|sucursal|first|source)|dc|center|centre|cpd|last)('s)? (router|edge)\b")


def contradicts(prose: str, found: str, advice: str, diagnosis: Diagnosis, devices: Mapping[str, str]) -> bool:
    """`found` and `advice` are the two parts of the report."""
    if diagnosis.verdict != "healthy" and ALL_IS_WELL.search(prose):
        return True
    if not diagnosis.causes:
        return bool(_BLAME.search(ALL_IS_WELL.sub("", prose))) or _turns_round(prose, found, advice, diagnosis)
    if not any(cause.kind in BEYOND_THE_EDGE for cause in diagnosis.causes):
        prose = _CLEARS_THE_HOST.sub("", prose)
        if _ACCUSES_THE_HOST.search(prose):
            return True
    return _blames_another(prose, diagnosis, devices) or _turns_round(prose, found, advice, diagnosis)


def _blames_another(prose: str, diagnosis: Diagnosis, devices: Mapping[str, str]) -> bool:
    told = " ".join(name for cause in diagnosis.causes for name in (cause.device, *cause.facts.values())).lower()
    routers = {word for word in WORD.findall(told) if word in devices}
    sites = {devices[router] for router in routers}
    at_the_client = bool(diagnosis.scope and diagnosis.scope.site in sites)
    for sentence in filter(_BLAME.search, _SENTENCE.split(prose)):
        # Another router may be named as where the traffic comes from, or later on.
        said = _ORIGIN.sub("", sentence).lower()
        named, role = [word for word in WORD.findall(said) if word in devices], _ROLE.search(said)
        if named and named[0] not in routers and not (named[0].isalpha() and devices[named[0]] in sites):
            return True
        if role and bool(role[1]) != at_the_client:
            return True
    return False


def _turns_round(prose: str, found: str, advice: str, diagnosis: Diagnosis) -> bool:
    """Whether the prose affirms what the report denies or leaves open, or denies what the report does not."""
    stances = list(_stances(found))
    affirmed = {word for word, stance in stances if stance == "affirmed"}
    doubted = {word for word, stance in (*stances, *_stances(advice)) if stance != "affirmed"} - affirmed
    arrival, trouble = stems(prose_words.ARRIVAL), stems(prose_words.TROUBLE)
    if diagnosis.verdict == "healthy":
        return any(stance == "denied" and word in arrival for word, stance in _stances(prose))
    deniable = doubted | stems(prose_words.DENIABLE) | (arrival if diagnosis.causes else set())
    unproven = (doubted | arrival) - affirmed - stems(prose_words.NEUTRAL) - (trouble if diagnosis.causes else set())
    return any(
        (stance == "affirmed" and word in unproven) or (stance == "denied" and word not in deniable - trouble)
        for word, stance in _stances(prose)
    )


def _stances(text: str) -> Iterator[tuple[str, Literal["affirmed", "denied", "open"]]]:
    """A negation covers the next word that means something, and a condition the rest of its clause."""
    for clause in _CLAUSE.split(text):
        negated = supposed = False
        for word in spoken(clause):
            supposed |= word in prose_words.CONDITIONS
            if word in prose_words.NEGATIONS:
                negated = True
            elif word not in prose_words.FILLERS:
                yield stem(word), "open" if supposed else "denied" if negated else "affirmed"
                # "Does not get through" denies both words.
                negated &= word in ("get", "gets", "got")
