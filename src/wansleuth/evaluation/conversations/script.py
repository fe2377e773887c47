"""A model that makes each turn's right calls. It shows what the tools and checks allow, not what any model does."""

import re
from typing import Any

from wansleuth.evaluation.conversations.cases import Ask, Turn
from wansleuth.evaluation.conversations.world import World
from wansleuth.lab.model import Answer, Call, ModelRequest

_VERDICT = re.compile(r"\(verdict: (\w+)\)")
_REVIEWERS = ("propose_fix", "write_up", "search_runbooks")


class RightCalls:
    """A script for the lab's model, which serves any design. Tell it of each turn with `expect`."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._turn, self._words = Turn("", ()), ""
        self._pending: list[Call] = []

    def expect(self, turn: Turn, words: str) -> None:
        self._turn, self._words = turn, words
        self._pending = [call for ask in turn.asks if (call := right_call(self._world, ask))]

    def __call__(self, request: ModelRequest) -> Answer:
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
        asks, fault = {ask.kind: ask for ask in self._turn.asks}, self._world.fault
        if "cannot" in asks:
            return Call("reply", text="That is beyond what I can do.", unanswered=[self._words])
        if "explain" in asks:
            return Call("reply", text=f"This is what {asks['explain'].about[0]} means.")
        if "where" in asks and asks["where"].about != ("unknown",):
            return Call("reply", text=f"It is at {self._world.slots['server']}.")
        if "recall" in asks and (verdict := _VERDICT.search(str(request.messages))):
            return Call(
                "reply", text="This is what the trace showed.", verdict=verdict[1], device=fault and fault.device
            )
        return Call("reply", text="You are welcome." if "chat" in asks else "This is what I found.")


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
        case "vague":
            return Call("run_trace")
        case "fix":
            return Call("propose_fix")
        case "writeup":
            return Call("write_up", audience=ask.about[0])
        case "explain":
            return Call("search_runbooks", query=ask.about[0])
    return None
