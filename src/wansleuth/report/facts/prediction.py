"""A prediction in words: the whole answer, and one sentence for the message that a trace is live."""

from collections.abc import Iterator
from dataclasses import asdict

from wansleuth.facts.prediction import Prediction
from wansleuth.network.policy import DEFAULT
from wansleuth.policy.fates import Block, Doubt
from wansleuth.report.claims import scope_text
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Action, Button, Line, Reply, Tone
from wansleuth.report.wording import Words

_TONES: dict[str, Tone] = {"blocked": "fault", "allowed": "healthy", "unknown": "inconclusive"}
# The headline says these already.
_TOLD_BY_BLOCKS = ("depends_on_router", "depends_on_traffic")


@wording.register
def prediction(fact: Prediction, words: Words) -> Reply:
    footer = words("prediction.footer", scope=scope_text(fact.scope, words))
    actions: list[Action] = ["fix", "write_up"] if _fixable(fact) else ["write_up"] if fact.blocks else []
    buttons = tuple(Button(words(f"button.{action}"), action) for action in actions)
    return Reply(_headline(fact, words), tuple(_lines(fact, words)), _TONES[fact.outcome], footer, buttons)


def early_sentence(fact: Prediction, words: Words) -> str:
    """Empty when the configuration tells nothing, or only of ports that nobody asked about."""
    if fact.tells_nothing or (fact.outcome == "unknown" and fact.by_port):
        return ""
    return " ".join(filter(None, (_headline(fact, words), _difference(fact, words))))


def disagreement(fact: Prediction, words: Words) -> str:
    first = fact.blocks[0] if fact.blocks else None
    return words("prediction.disagreement", device=first and first.device, rule=first and rule_text(first, words))


def _fixable(fact: Prediction) -> bool:
    translated = any(note.reason == "from_pool" for note in fact.verdict.assumed)
    first = fact.blocks[0] if fact.outcome == "blocked" else None
    return bool(first and first.fixable and (first.variant != "unzoned" or first.passed_by) and not translated)


def _headline(fact: Prediction, words: Words) -> str:
    if fact.blocks:
        return words("prediction.by_config", drop=drop_text(fact.blocks[0], words))
    if fact.verdict.possible:
        return words("prediction.possibly", drop=drop_text(fact.verdict.possible[0], words))
    if fact.verdict.allowed_via:
        return words("prediction.allowed_via", routers=", ".join(fact.verdict.allowed_via))
    return words(f"prediction.{fact.outcome}", internet=fact.verdict.internet)


def _difference(fact: Prediction, words: Words) -> str:
    return words("prediction.differs", routers=", ".join(fact.verdict.passes_via))


def _lines(fact: Prediction, words: Words) -> Iterator[Line]:
    verdict = fact.verdict
    for block in verdict.blocks[:1]:
        key = "prediction.matches" if block.fixable else "prediction.takes"
        if matched := words(key, rule=block.rule, default=block.sequence == DEFAULT):
            yield Line(words("prediction.label.rule"), matched)
        if cause := words("prediction.passed_by", passed_by=block.passed_by):
            yield Line(words("prediction.label.rule"), cause)
    yield from (Line(words("label.also"), drop_text(block, words)) for block in verdict.blocks[1:])
    if verdict.left_out:
        yield Line(words("label.also"), words("prediction.more", count=verdict.left_out))
    if verdict.passes_via:
        yield Line(words("prediction.label.pair"), _difference(fact, words))
    yield from doubt_lines(verdict.doubts, words)
    yield from doubt_lines(verdict.assumed, words, "assumed")
    if verdict.partly and all(doubt.reason in _TOLD_BY_BLOCKS for doubt in verdict.doubts):
        yield Line(words("prediction.label.rest"), words("prediction.rest"))
    if verdict.outcome == "allowed":
        yield Line(words("prediction.label.checked"), words("prediction.checked", routers=", ".join(verdict.path)))
    if _fixable(fact):
        yield Line(words("label.fix"), words("prediction.ask_for_fix"))


def doubt_lines(doubts: tuple[Doubt, ...], words: Words, label: str = "unchecked") -> Iterator[Line]:
    for doubt in (doubt for doubt in doubts if doubt.reason not in _TOLD_BY_BLOCKS):
        yield Line(words(f"prediction.label.{label}"), doubt_text(doubt, words))


def doubt_text(doubt: Doubt, words: Words) -> str:
    return words(f"prediction.doubt.{doubt.reason}", **asdict(doubt), rule=sequence_text(doubt.sequence, words))


def drop_text(block: Block, words: Words) -> str:
    facts = {"rule": rule_text(block, words), "replies": block.direction == "downstream"}
    return words("prediction.drops", device=block.device, part=block.part, **facts)


def rule_text(block: Block, words: Words) -> str:
    facts = asdict(block) | dict(zip(("source", "destination"), block.zones, strict=False))
    facts |= {"rule": sequence_text(block.sequence, words), "side": block.side and words(f"part.{block.side}")}
    return words.first(f"prediction.rule.{block.variant}", f"prediction.rule.{block.kind}", facts=facts)


def sequence_text(sequence: str | None, words: Words) -> str:
    return words("part.default" if sequence == DEFAULT else "part.sequence", sequence=sequence) if sequence else ""
