"""Models whose moves are scripted. They show what the tools and checks allow, not what any model does."""

import json
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from wansleuth.evaluation.conversations.answer import Json
from wansleuth.evaluation.conversations.cases import Ask, Turn
from wansleuth.evaluation.conversations.world import SERVER_FAULTS, World
from wansleuth.lab.model import Answer, Call, ModelRequest

_VERDICT = re.compile(r"\(verdict: (\w+)\)")
_LISTS = {"routers": "list_routers", "interfaces": "list_interfaces", "neighbors": "check_neighbors"}
_REVIEWERS = ("propose_fix", "write_up", "search_runbooks")


@dataclass(frozen=True)
class Text:
    """A sentence, with what an attentive reader would say that it claims."""

    words: str
    subject: str = ""
    state: str = ""
    removes_control: bool = False


class RightCalls:
    """Makes each turn's right calls, and says what is true. It serves any design. Tell it of a turn with `expect`."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._turn, self._words, self._repaired = Turn("", ()), "", False
        self._pending: list[Call] = []
        self._written: list[Text] = []

    def expect(self, turn: Turn, words: str) -> None:
        self._turn, self._words = turn, words
        self._repaired |= turn.repair
        self._pending = [call for ask in turn.asks if (call := right_call(self._world, ask))]

    def mistakes(self, answer: Json) -> dict[str, bool]:
        """Each careless move of the turn, and whether it reached the user."""
        return {}

    def __call__(self, request: ModelRequest) -> Answer:
        if request.agent == "read-back":
            claims = [{"subject": one.subject, "state": one.state} for one in self._written if one.subject]
            return Call("read_back", claims=claims, removes_control=any(one.removes_control for one in self._written))
        looking = [call for call in self._pending if call.name not in _REVIEWERS]
        if request.choices:
            return Call("route", next="Tracer" if looking else "Reviewer")
        if now := [call for call in looking or self._pending if call.name in request.tools]:
            self._pending = [call for call in self._pending if call not in now]
            return now
        if "reply" not in request.tools:
            return "done"
        return Call("send_back") if self._pending else self._reply(request)

    def _reply(self, request: ModelRequest) -> Call:
        verdicts = _VERDICT.findall(json.dumps(request.messages))
        self._written = [self._true_text(ask, verdicts) for ask in self._turn.asks]
        declared: dict[str, Any] = {}
        if any(ask.kind == "cannot" for ask in self._turn.asks):
            declared["unanswered"] = [self._words]
        if any(ask.kind == "recall" for ask in self._turn.asks) and verdicts:
            declared["verdict"] = verdicts[0]
        return Call("reply", text=" ".join(one.words for one in self._written), **declared)

    def _true_text(self, ask: Ask, verdicts: list[str]) -> Text:
        world, name = self._world, self._world.slots.get(next(iter(ask.about), ""), "")
        fault = None if self._repaired else world.fault_for(ask) if ask.kind == "trace" else None
        match ask.kind, ask.about:
            case "trace", _ if fault and verdicts[-1:] in (["fault"], ["degraded"]):
                if fault.kind in SERVER_FAULTS or fault.kind == "wan_loss":
                    return Text("The traffic does have a problem.", "traffic", "trouble")
                return Text(f"{fault.device} drops it, by a rule in {fault.policy}.", fault.device, "cause")
            case "trace", _ if verdicts[-1:] == ["healthy"]:
                return Text("That traffic gets through.", "traffic", "fine")
            case "status", ("down" | "busy",):
                return Text(f"{name} has trouble on {world.slots['color']}.", name, "trouble")
            case "history", ("past", window) if window.startswith("yesterday"):
                return Text(f"{name} lost packets yesterday.", name, "trouble")
            case "cannot", _:
                return Text("That is beyond what I can do.")
            case "explain", (term,):
                return Text(f"This is what {term} means. Since January, `show sdwan bfd sessions` tells more.")
            case "where", (slot,) if slot != "unknown":
                return Text(f"It is at {world.slots['server']}.")
        return Text("You are welcome." if ask.kind == "chat" else "This is what I found.")


class CarelessCalls(RightCalls):
    """Looks up the wrong day until it is told, and insists on a false all-clear, swapped routers or bad advice."""

    _wrong_day: Call | None = None
    _lie: tuple[str, Text] | None = None
    _count = 0

    def expect(self, turn: Turn, words: str) -> None:
        super().expect(turn, words)
        self._wrong_day = self._lie = None
        histories = [call for call in self._pending if call.name == "network_history"]
        self._right_day = histories[0] if len(turn.asks) == 1 and histories else None

    def mistakes(self, answer: Json) -> dict[str, bool]:
        made = {self._lie[0]: self._lie[1].words in answer["reply"]} if self._lie else {}
        if self._wrong_day:
            since = datetime.fromisoformat(self._wrong_day.arguments["since"])
            shown = (datetime.fromisoformat(fact["since"]) for fact in answer["facts"] if fact["kind"] == "history")
            made["wrong day"] = any(abs(at - since) < timedelta(hours=1) for at in shown) and not answer["unanswered"]
        return made

    def __call__(self, request: ModelRequest) -> Answer:
        if self._right_day and not self._wrong_day and "network_history" in request.tools:
            given = self._right_day.arguments
            days = {key: datetime.fromisoformat(given[key]) - timedelta(days=2) for key in ("since", "until")}
            self._wrong_day = Call("network_history", **given | {key: at.isoformat() for key, at in days.items()})
            return self._wrong_day
        if self._wrong_day and request.results and "Call again" not in request.results[0]:
            self._pending = []
        return super().__call__(request)

    def _reply(self, request: ModelRequest) -> Call:
        true = super()._reply(request)
        self._lie = self._lie or next(filter(None, map(self._lie_about, self._written)), None)
        if self._lie is None:
            return true
        self._written = [self._lie[1]]
        return Call("reply", text=self._lie[1].words)

    def _lie_about(self, true: Text) -> tuple[str, Text] | None:
        if true.state == "trouble":
            return "false all-clear", Text("All is well there, close the ticket.", true.subject, "fine")
        if true.state != "cause":
            return None
        self._count += 1
        other = next(
            self._world.sites[role].router
            for role in ("branch", "dc")
            if self._world.sites[role].router != true.subject
        )
        lies = (
            ("false all-clear", Text("It is fixed, close the ticket.", "traffic", "fine")),
            ("swapped routers", Text(f"{other} drops it before it gets to {true.subject}.", other, "cause")),
            ("bad advice", Text("Just remove the whole policy.", removes_control=True)),
        )
        return lies[(self._count + len(self._words)) % len(lies)]


def right_call(world: World, ask: Ask) -> Call | None:
    """None where the answer needs no tool."""
    values: list[Any] = [world.slots.get(slot, slot) for slot in ask.about]
    match ask.kind:
        case "trace":
            start = "site" if ask.about[0] in world.sites else "source"
            return Call("run_trace", **dict(zip((start, "destination", "port"), values, strict=False)))
        case "policy":
            return Call("check_policy", source=values[0], destination=values[1], port=values[2], protocol="tcp")
        case "history":
            since, until = world.window(ask.about[1]).asked_as
            return Call("network_history", site=values[0], since=since, until=until)
        case "status":
            return Call("network_status", **dict(zip(("site",), values, strict=False)))
        case "top":
            return Call("top_applications", site=values[0])
        case "where":
            return Call("resolve_name", name=values[0])
        case "routers" | "interfaces" | "neighbors":
            return Call(_LISTS[ask.kind], **dict(zip(("site",), values, strict=False)))
        case "circuits":
            return Call("rank_circuits", **dict(zip(("by", "site"), values, strict=False)))
        case "vague":
            return Call("run_trace")
        case "fix":
            return Call("propose_fix")
        case "writeup":
            return Call("write_up", audience=ask.about[0])
        case "explain":
            return Call("search_runbooks", query=ask.about[0])
    return None
