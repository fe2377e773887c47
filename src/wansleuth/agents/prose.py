"""Decides whether a model's prose may be sent. Dropping a good sentence costs little, so it errs that way."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from wansleuth.agents import prose_words
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.reader.spelling import fold

_LONGEST = 420
_WORD = re.compile(r"[^\W_](?:[\w./:%-]*[\w%])?")
_SENTENCE = re.compile(r"(?<=[.!?¿¡:;])\s+|\n")
_MARKUP = re.compile(r"[<>{}\[\]#@|]|https?:|www\.|\n\s*[-*\d]")
_HARMFUL = re.compile(
    r"\b(disabl|remov|delet|turn(ing)? off|bypass|unbind|reboot|reload|restart|clear)"
    r"|\b(desactiv|deshabilit|elimin|borr|quit|reinici)|allow-service all|permit (ip )?any"
    r"|\bI(\shave|'ve)? (chang|fix|updat|appli|modif)|\bhe (cambiado|arreglado)",
    re.IGNORECASE,
)
_ALL_IS_WELL = re.compile(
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
_STATED_CAUSE = re.compile(r"(?i)\b(?:due to|because|caused by|debido a|porque|causad[oa] por)((?:[^.;,]|\.\w)*)")
_ACCUSES_THE_HOST = re.compile(
    r"(?i)\b(server|host|client|servidor|cliente) (is |was |est[aá] )?"
    r"(drop|discard|block|den|descart|bloque|caus|at fault)"
    r"|(problem|fault|cause|problema|fallo|causa) (is|est[aá]|es) (\w+ ){0,2}(server|host|client|servidor|cliente)"
)
_BEYOND_THE_EDGE = ("no_reply", "connection_reset")
_ORIGIN = re.compile(r"(?i)\b(from|desde) (the |el |la )?\S+")
_CLAUSE = re.compile(r"(?i)[.,;:](?:\s|$)|[()\n]|\b(?:so|but|and|because|pero|y|porque)\b")
_FILLERS = ("a", "an", "the", "be", "being", "in", "at", "on", "even", "any", "el", "la", "en", "es", "se", "le", "lo")
_IN_A_NAME = re.compile(r"[\d_]")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|ly|[aei]ndo|[ai]d[oa]s?|[aeo][ns]?|[aei]r)$")
# A sentence that brings up one of these must have it from the report.
_TOPICS = (
    r"\bacls?\b|access.?list|lista de acceso", r"firewall|cortafuegos", r"\bdns\b", r"\bmtu\b|fragment", r"\bnat\b",
    r"congest|queue|\bcola\b|bandwidth|ancho de banda|\bqos", r"latenc|delay|retardo|\bslow|\blent[oa]",
    r"\blos(s|es)\b|p[eé]rdida|pierde", r"\brout(e|es|ing)\b|\bruta|enrut", r"tunnel|t[uú]nel",
    r"\bloop|bucle|circle|vueltas", r"carrier|\bisp\b|provider|operador|proveedor", r"certific",
    r"password|credential|contraseña|authentic|autentic", r"\bcable|hardware|power|\bcpu\b|memor",
    r"attack|malware|virus|ataque", r"data.policy|pol[ií]tica de datos", r"\bsla\b", r"inbound|de entrada",
    r"outbound|de salida", r"overload|sobrecarg|satura|crash", r"\bmpls\b", r"\blte\b", r"internet",
    r"(server|host|servidor|link|enlace|router|interface|interfaz)\W+(\w+\W+){0,2}(down|offline|ca[ií]d|apagad)",
    r"upgrade|firmware|\bbug\b|maintenance|mantenimiento",
)  # fmt: skip
_COUNTED = re.compile(r"(?i)\b(sequence|secuencia|flow|flujo|trace|traza|vpn|site|sitio|port|puerto|queue|cola) (\d+)")
_NAMED = re.compile(r"\b(?:named|called|llamad[oa])\s+\W?([\w-]+)|[\"'`“‘]([\w-]+)[\"'`”’]", re.IGNORECASE)


def objection(
    prose: str, report: str, advice: str, sources: str, diagnosis: Diagnosis | None, devices: Mapping[str, str]
) -> str | None:
    """Why the prose must not be sent, or None.

    `advice` is part of the report, and `sources` is all else that the model was given. `devices` has the site of each
    router's and site's name, in lower case.
    """
    known = f"{report}\n{sources}".lower()
    vocabulary = {part for word in _WORD.findall(known) for part in (word, *re.split(r"[/:]", word.rstrip("%")))}
    if len(prose) > _LONGEST or _MARKUP.search(prose):
        return "not a short plain sentence"
    if _HARMFUL.search(prose):
        return "unsafe advice"
    if any(word.lower().rstrip("%") not in vocabulary for word in _names(prose, devices)):
        return "a name or figure not in the evidence"
    if any(f"{kind} {number}".lower() not in known for kind, number in _COUNTED.findall(prose)):
        return "a name or figure not in the evidence"
    basis = report.lower() if diagnosis else known
    if any(re.search(topic, prose, re.IGNORECASE) and not re.search(topic, basis) for topic in _TOPICS):
        return "a cause not in the evidence"
    found = "\n".join(line for line in report.splitlines() if line not in advice)
    if _blames_the_advice(prose, found, advice):
        return "a cause not in the evidence"
    if not _in_given_words(prose, basis, diagnosis, vocabulary.intersection(devices)):
        return "a word not in the evidence"
    if diagnosis is None:
        return "a verdict with no trace" if _ALL_IS_WELL.search(prose) and not _ALL_IS_WELL.search(sources) else None
    contradicts = _contradicts(prose, diagnosis, devices) or _turns_round(prose, found, advice, diagnosis)
    return "contradicts the verdict" if contradicts else None


def _names(prose: str, devices: Mapping[str, str]) -> list[str]:
    """Whatever is not a plain lower-case word. A sentence's first word counts too, unless it is a neutral one."""
    names = [word for pair in _NAMED.findall(prose) for word in pair if word]
    neutral = _stems(prose_words.NEUTRAL)
    for word in _WORD.findall(prose):
        usual = _stem(fold(word)) in neutral or (word.replace("-", "").isalpha() and word.islower())
        names += [word] if not usual or word.lower() in devices else []
    return names


def _blames_the_advice(prose: str, found: str, advice: str) -> bool:
    """A small model turns "read the counters at both ends" into "due to the counters at both ends"."""

    def phrases(text: str) -> set[tuple[str, ...]]:
        said = _WORD.findall(text.lower())
        return set(zip(said, said[1:], said[2:], strict=False))

    return any(phrases(cause) & (phrases(advice) - phrases(found)) for cause in _STATED_CAUSE.findall(prose))


def _in_given_words(prose: str, given: str, diagnosis: Diagnosis | None, places: set[str]) -> bool:
    """No list could hold every way to lie, so a plain word needs a place in what was given, or on a short list."""
    allowed = {*prose_words.NEUTRAL, *prose_words.ARRIVAL, *places, *_spoken(given)}
    if diagnosis is None or diagnosis.causes:
        allowed |= prose_words.TROUBLE
    elif diagnosis.verdict == "healthy":
        allowed |= prose_words.WELL
    known = _stems(allowed)
    # Names and figures have a check of their own.
    plain = _spoken(" ".join(word for word in prose.split() if word[1:].islower() and not _IN_A_NAME.search(word)))
    return all(_stem(word) in known for word in plain)


def _turns_round(prose: str, found: str, advice: str, diagnosis: Diagnosis) -> bool:
    """Whether the prose affirms what the report denies or leaves open, or denies what it affirms."""
    stances = list(_stances(found))
    affirmed = {stem for stem, stance in stances if stance == "affirmed"}
    doubted = {stem for stem, stance in (*stances, *_stances(advice)) if stance != "affirmed"} - affirmed
    doubted |= set() if diagnosis.verdict == "healthy" else _stems(prose_words.ARRIVAL) - affirmed
    # An empty trace can clear nothing, and a cause cannot be denied.
    certain = (affirmed | _stems(prose_words.TROUBLE)) - _stems(prose_words.NEUTRAL | prose_words.ARRIVAL)
    certain = _stems(prose_words.ARRIVAL) if diagnosis.verdict == "healthy" else certain
    free = _stems(prose_words.NEUTRAL) | (_stems(prose_words.TROUBLE) if diagnosis.causes else set())
    return any(
        (stance == "affirmed" and stem in doubted - free) or (stance == "denied" and stem in certain)
        for stem, stance in _stances(prose)
    )


def _stances(text: str) -> Iterator[tuple[str, Literal["affirmed", "denied", "open"]]]:
    """A negation covers the next word that means something, and a condition the rest of its clause."""
    for clause in _CLAUSE.split(text):
        negated = supposed = False
        for word in _spoken(clause):
            supposed |= word in prose_words.CONDITIONS
            if word in prose_words.NEGATIONS:
                negated = True
            elif word not in _FILLERS:
                yield _stem(word), "open" if supposed else "denied" if negated else "affirmed"
                # "Does not get through" denies both words.
                negated &= word in ("get", "gets", "got")


def _spoken(text: str) -> list[str]:
    plain = re.sub(r"(can|wo)?n['’]t\b", " not", fold(text))
    return re.findall(r"sd-wan|[^\W_]+", re.sub(r"['’](s|re|ll|ve|m)\b", "", plain))


def _stems(said: Iterable[str]) -> set[str]:
    return set(map(_stem, said))


def _stem(word: str) -> str:
    return re.sub(r"(.)\1$", r"\1", _ENDING.sub("", _ENDING.sub("", word)))


def _contradicts(prose: str, diagnosis: Diagnosis, devices: Mapping[str, str]) -> bool:
    well = _ALL_IS_WELL.search(prose)
    if diagnosis.verdict != "healthy" and well:
        return True
    if not diagnosis.causes:
        return bool(_BLAME.search(_ALL_IS_WELL.sub("", prose)))
    if _ACCUSES_THE_HOST.search(prose) and not {cause.kind for cause in diagnosis.causes} & set(_BEYOND_THE_EDGE):
        return True
    told = " ".join(name for cause in diagnosis.causes for name in (cause.device, *cause.facts.values())).lower()
    routers = {word for word in _WORD.findall(told) if word in devices}
    sites = {devices[router] for router in routers}
    for sentence in filter(_BLAME.search, _SENTENCE.split(prose)):
        # Another router may be named as where the traffic comes from, or later on.
        named = [word for word in _WORD.findall(_ORIGIN.sub("", sentence).lower()) if word in devices]
        if named and named[0] not in routers and not (named[0].isalpha() and devices[named[0]] in sites):
            return True
    return False
