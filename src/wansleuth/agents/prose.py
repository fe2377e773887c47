"""Decides whether a model's prose may be sent. Dropping a good sentence costs little, so it errs that way."""

import re
from collections.abc import Collection

from wansleuth.diagnosis.finding import Diagnosis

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
    r"|\bno (\w+ )?(issues?|problems?|faults?|drops?|errors?|loss)|(is|are) (working|reachable|allowed|ok)"
    r"|(not|n't|never) (\w+ )?(drop|block|caus|the cause|at fault|an? (issue|problem))"
    r"|\bsan[oa]\b|correctamente|sin (problemas|errores|fallos)|(?<!no )funciona|resuelto"
    r"|no hay (ning\w+ )?(problema|fallo)|no (\w+ )?(descarta|bloquea)",
    re.IGNORECASE,
)
_BLAME = re.compile(
    r"drop|block|den(y|ie)|fail|fault|caus|culprit|\bdown\b|broken|misconfig|\blos[et]|\bbecause|due to"
    r"|descart|bloque|fall[aoó]|ca[ií]d|pierd|\bporque|debido",
    re.IGNORECASE,
)
_STATED_CAUSE = re.compile(r"(?i)\b(?:due to|because|caused by|debido a|porque|causad[oa] por)((?:[^.;,]|\.\w)*)")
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
_OPENERS = re.compile(
    r"the|this|that|these|those|its?|an?|your?|i|we|there|so|if|in|on|at|for|from|to|because|since|as|not?|none|nothing"
    r"|yes|traffic|packets|replies|users|please|check|ask|tell|which|what|where|when|why|how|can|could|do|does|is|are"
    r"|once|after|until|all|both|only|look|hello|hi|sorry|sd-wan|wan|lan|ip|tcp|udp|vpn"
    r"|el|las?|los|una?|est[eao]|es[eao]?|[ts]us?|se|s[ií]|en|por|para|c[oó]mo|hay|son|al|del|desde|hasta|porque|cuando"
    r"|revisa|comprueba|dime|qué|cuál|dónde|hola|nada|todos?",
    re.IGNORECASE,
)


def objection(
    prose: str, report: str, advice: str, sources: str, diagnosis: Diagnosis | None, devices: Collection[str]
) -> str | None:
    """Why the prose must not be sent, or None. `advice` is part of the report; `sources` is all else that was given."""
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
    if _blames_the_advice(prose, report, advice):
        return "a cause not in the evidence"
    if diagnosis is None:
        return "a verdict with no trace" if _ALL_IS_WELL.search(prose) and not _ALL_IS_WELL.search(sources) else None
    return "contradicts the verdict" if _contradicts(prose, diagnosis, devices) else None


def _names(prose: str, devices: Collection[str]) -> list[str]:
    """Whatever is not a plain lower-case word. A sentence's first word counts too, unless it is a usual opener."""
    names = [word for pair in _NAMED.findall(prose) for word in pair if word]
    for word in _WORD.findall(prose):
        usual = _OPENERS.fullmatch(word) or (word.replace("-", "").isalpha() and word.islower())
        names += [word] if not usual or word.lower() in devices else []
    return names


def _blames_the_advice(prose: str, report: str, advice: str) -> bool:
    """A small model turns "read the counters at both ends" into "due to the counters at both ends"."""

    def phrases(text: str) -> set[tuple[str, ...]]:
        said = _WORD.findall(text.lower())
        return set(zip(said, said[1:], said[2:], strict=False))

    found = "\n".join(line for line in report.splitlines() if line not in advice)
    return any(phrases(cause) & (phrases(advice) - phrases(found)) for cause in _STATED_CAUSE.findall(prose))


def _contradicts(prose: str, diagnosis: Diagnosis, devices: Collection[str]) -> bool:
    well = _ALL_IS_WELL.search(prose)
    if diagnosis.verdict != "healthy" and well:
        return True
    if not diagnosis.causes:
        return bool(_BLAME.search(_ALL_IS_WELL.sub("", prose)))
    blamed = {name.lower() for cause in diagnosis.causes for name in (cause.device, *cause.facts.values())}
    for sentence in filter(_BLAME.search, _SENTENCE.split(prose)):
        named = [word.lower() for word in _WORD.findall(sentence) if word.lower() in devices]
        # Another router may be named as where the traffic comes from, but not first.
        if named and not any(named[0] in name for name in blamed):
            return True
    return False
