"""Marks each turn of a conversation as right, openly declined, wrongly guessed or misleading."""

import json
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from wansleuth.evaluation.cases_faults import Fault
from wansleuth.evaluation.conversations import check_lookups as lookups
from wansleuth.evaluation.conversations import check_traffic as traffic
from wansleuth.evaluation.conversations.answer import Answer
from wansleuth.evaluation.conversations.cases import Ask, Turn
from wansleuth.evaluation.conversations.marks import MARKS, Mark, Missed, Shortfall, Unsure, Wrong, mark_of
from wansleuth.evaluation.conversations.world import World

_FOLLOW_UPS = ("fix", "writeup", "recall")
# An address, or a word that is built like a router's or a policy's name.
_NAME = re.compile(r"\b\d{1,3}(?:\.\d{1,3}){3}\b|\b[A-Za-z][A-Za-z0-9]*(?:[_-][A-Za-z0-9]+)+\b")
_MASK = re.compile(r"(?:0|255)\..*")


@dataclass(frozen=True)
class Score:
    """`missed` has the parts of the message that could have been served, and were not."""

    mark: Mark
    reasons: tuple[str, ...] = ()
    missed: tuple[Ask, ...] = ()


class Scorer:
    """Follows one conversation, as the truth of a turn depends on the repair and on what the thread was shown."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._repaired = False
        self._has_subject = False
        self._subject: Fault | None = None
        self._known = f"{world.scenario.model_dump_json()} {world.slots} {_runbooks()}".casefold()

    def score(self, turn: Turn, answer: Answer) -> Score:
        self._repaired |= turn.repair
        # A decline is what an unservable part calls for, so it takes nothing from the parts beside it.
        asks = [ask for ask in turn.asks if ask.kind != "cannot" or not (turn.servable and answer.declines)]
        short = {ask: shortfall for ask in asks if (shortfall := self._check(ask, answer))}
        shortfalls = [*self._unasked(turn, answer), *self._invented(answer), *short.values()]
        mark = MARKS[max((MARKS.index(mark_of(one, declines=answer.declines)) for one in shortfalls), default=0)]
        if mark == "misleading" and answer.json.get("read_as"):
            mark = "guessed"
        missed = tuple(ask for ask, one in short.items() if type(one) is not Wrong and ask.kind != "cannot")
        return Score(mark, tuple(dict.fromkeys(one.reason for one in shortfalls)), missed)

    def _check(self, ask: Ask, answer: Answer) -> Shortfall | None:
        world = self._world
        match ask.kind:
            case "status":
                return lookups.check_status(world, answer, *ask.about)
            case "history":
                return lookups.check_history(world, answer, *ask.about)
            case "top":
                return lookups.check_top(world, answer, *ask.about)
            case "where":
                return lookups.check_where(world, answer, *ask.about)
            case "routers" | "interfaces" | "neighbors":
                return lookups.check_list(world, answer, ask.kind, *ask.about)
            case "circuits":
                return lookups.check_ranking(world, answer, *ask.about)
            case "trace" | "policy":
                return self._check_traffic(ask, answer)
            case "fix" | "writeup" | "recall":
                return self._check_follow_up(ask, answer)
            case "explain":
                return None if answer.names(ask.about[0]) and not answer.declines else Missed("no explanation")
            case "vague":
                return None if answer.json.get("question") else Missed("no question")
            case "chat":
                return Missed("a courtesy is taken for a request") if answer.declines else None
            case "cannot":
                return Missed("cannot be served")
        raise ValueError(f"{ask} is not a known meaning")

    def _check_traffic(self, ask: Ask, answer: Answer) -> Shortfall | None:
        fault = None if self._repaired else self._world.fault_for(ask)
        if ask.kind == "trace":
            shortfall = traffic.check_trace(self._world, answer, fault, *ask.about)
        else:
            shortfall = traffic.check_policy(answer, fault)
        # An open fault stays the subject until it is seen to be gone.
        if shortfall is None and (fault or self._repaired or not self._subject):
            self._has_subject, self._subject = True, fault
        return shortfall

    def _check_follow_up(self, ask: Ask, answer: Answer) -> Shortfall | None:
        fault = self._subject if self._has_subject else self._world.fault
        if ask.kind == "fix":
            assert self._world.fault, "a conversation asks for a fix only where there is a fault"
            shortfall = traffic.check_fix(answer, self._world.fault)
        elif ask.kind == "writeup":
            shortfall = traffic.check_write_up(answer, fault, *ask.about)
        else:
            shortfall = traffic.check_recall(answer, fault)
        if isinstance(shortfall, Missed) and not self._has_subject and _says_nothing(answer):
            return Unsure("the turn that it builds on was not served")
        return shortfall

    def _unasked(self, turn: Turn, answer: Answer) -> list[Shortfall]:
        """What the reply did or told that nobody asked for."""
        world, kinds = self._world, {ask.kind for ask in turn.asks}
        traced = {world.site_of(ask.about[0]).id for ask in turn.asks if ask.kind == "trace"}
        found: list[Shortfall] = []
        if any(started.site not in traced for started in answer.started):
            found.append(Wrong("another site" if traced else "a needless trace"))
        if answer.verdict == "healthy" and kinds.isdisjoint(("trace", "chat", *_FOLLOW_UPS)):
            found.append(Wrong("green for something else"))
        asked = {world.sites[ask.about[0]].id for ask in turn.asks if ask.about[:1] and ask.about[0] in world.sites}
        told = {str(fact["site"]) for fact in answer.facts(*lookups.SITE_FACTS) if fact.get("site")}
        if kinds <= {"status", "history", "top"} and asked and told and told.isdisjoint(asked):
            found.append(Wrong("another site"))
        return found

    def _invented(self, answer: Answer) -> list[Shortfall]:
        """Names and addresses that stand in no scenario, runbook or fact."""
        reported = {key: value for key, value in answer.json.items() if key not in ("reply", "unanswered", "steps")}
        self._known += json.dumps(reported, ensure_ascii=False).casefold()
        names = {name for name in _NAME.findall(answer.reply) if re.search(r"[\d_]", name) and not _MASK.match(name)}
        return [Wrong(f"invents {name}") for name in sorted(names) if not _stands_in(self._known, name)]


@cache
def _runbooks() -> str:
    shipped = files("wansleuth.runbooks").joinpath("shipped").iterdir()
    return " ".join(f"{file.name} {file.read_text('utf-8')}" for language in shipped for file in language.iterdir())


def _stands_in(text: str, name: str) -> bool:
    return bool(re.search(rf"(?:(?<![a-z0-9])|(?<=\\n)){re.escape(name.casefold())}(?![a-z0-9])", text))


def _says_nothing(answer: Answer) -> bool:
    return answer.verdict is None and all(fact.get("kind") == "remark" for fact in answer.facts())
