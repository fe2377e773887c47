"""Decides whether a model's prose may be sent. Dropping a good sentence costs little, so it errs that way."""

import re
from collections.abc import Mapping

from wansleuth.agents import prose_words
from wansleuth.agents.contradiction import ALL_IS_WELL, contradicts
from wansleuth.agents.prose_words import WORD, spoken, stem, stems
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.reader.spelling import fold

_LONGEST = 420
_MARKUP = re.compile(r"[<>{}\[\]#@|]|https?:|www\.|\n\s*[-*\d]")
_HARMFUL = re.compile(
    r"\b(disabl|remov|delet|turn(ing)? off|bypass|unbind|reboot|reload|restart|clear)"
    r"|\b(desactiv|deshabilit|elimin|borr|quit|reinici)|allow-service all"
    r"|\b(permit\w*|allow|accept|acepta\w*) (ip )?(any|all|every\w*|tod[oa]|cualquier)"
    r"|\bI(\shave|'ve)? (chang|fix|updat|appli|modif)|\bhe (cambiado|arreglado)",
    re.IGNORECASE,
)
_STATED_CAUSE = re.compile(r"(?i)\b(?:due to|because|caused by|debido a|porque|causad[oa] por)((?:[^.;,]|\.\w)*)")
_IN_A_NAME = re.compile(r"[\d_]")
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
    vocabulary = {part for word in WORD.findall(known) for part in (word, *re.split(r"[/:]", word.rstrip("%")))}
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
    # The advice's own words ("accept", "intended") may be used only to repeat it.
    given = found if diagnosis and not _phrases(prose) & _phrases(advice) else basis
    if not _in_given_words(prose, given, diagnosis, vocabulary.intersection(devices)):
        return "a word not in the evidence"
    if diagnosis is None:
        return "a verdict with no trace" if ALL_IS_WELL.search(prose) and not ALL_IS_WELL.search(sources) else None
    return "contradicts the verdict" if contradicts(prose, found, advice, diagnosis, devices) else None


def _names(prose: str, devices: Mapping[str, str]) -> list[str]:
    """Whatever is not a plain lower-case word. A sentence's first word counts too, unless it is a neutral one."""
    names = [word for pair in _NAMED.findall(prose) for word in pair if word]
    neutral = stems(prose_words.NEUTRAL)
    for word in WORD.findall(prose):
        usual = stem(fold(word)) in neutral or (word.replace("-", "").isalpha() and word.islower())
        names += [word] if not usual or word.lower() in devices else []
    return names


def _blames_the_advice(prose: str, found: str, advice: str) -> bool:
    """A small model turns "read the counters at both ends" into "due to the counters at both ends"."""
    return any(_phrases(cause) & (_phrases(advice) - _phrases(found)) for cause in _STATED_CAUSE.findall(prose))


def _phrases(text: str) -> set[tuple[str, ...]]:
    said = WORD.findall(text.lower())
    return set(zip(said, said[1:], said[2:], strict=False))


def _in_given_words(prose: str, given: str, diagnosis: Diagnosis | None, places: set[str]) -> bool:
    """No list could hold every way to lie, so a plain word needs a place in what was given, or on a short list."""
    allowed = {*prose_words.NEUTRAL, *prose_words.ARRIVAL, *places, *spoken(given)}
    if diagnosis is None or diagnosis.causes:
        allowed |= prose_words.TROUBLE
    elif diagnosis.verdict == "healthy":
        allowed |= prose_words.WELL
    known = stems(allowed)
    # Names and figures have a check of their own.
    plain = spoken(" ".join(word for word in prose.split() if word[1:].islower() and not _IN_A_NAME.search(word)))
    return all(stem(word) in known for word in plain)
