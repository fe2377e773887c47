"""Brings a conversation that an earlier release stored to today's form, when it is next read.

Formats 1 and 2 stored how phrase rules had read each message. Their turns have a `reading`, and no `reader`.
"""

from collections.abc import Callable, Mapping
from typing import Any

Json = dict[str, Any]

_TOOLS = {
    "tunnels": "check_tunnels",
    "routes": "check_routes",
    "changes": "list_changes",
    "status": "network_status",
    "whose_fault": "network_status",
    "spread": "compare_sites",
    "history": "network_history",
    "top": "top_applications",
    "policy": "check_policy",
    "show_policy": "read_policy",
    "list_traces": "list_traces",
}
_TRAFFIC = ("site", "vpn", "source", "destination", "port", "protocol", "minutes")


def is_old(state: Mapping[str, Json]) -> bool:
    return "reading" in state.get("turn", {})


def upgraded(state: Mapping[str, Json], redact: Callable[[str], str]) -> Mapping[str, Json]:
    """The earlier formats hold forms of secret that their releases did not know, which `redact` takes out."""
    if not is_old(state):
        return state
    thread, turn = _blanked(state["thread"], redact), _blanked(state["turn"], redact)
    return {"thread": _thread(thread), "turn": _turn(turn, thread)}


def _blanked(value: Any, redact: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _blanked(inner, redact) for key, inner in value.items()}
    if isinstance(value, list):
        return [_blanked(inner, redact) for inner in value]
    return redact(value) if isinstance(value, str) else value


def _thread(old: Json) -> Json:
    thread, asked, request = dict(old), old.get("asked") or {}, old.get("request") or {}
    thread["site"] = asked.get("site") or next(iter(asked.get("sites", ())), request.get("site"))
    thread["looked_up"] = "lookup" in old
    thread["just_asked_for_approval"] = "approval" in old
    if asked or request:
        thread["calls"] = [_call(asked or {"intent": "trace"}, request)]
    if (pending := thread.pop("pending", None)) and "approval" not in old:
        choices = [{"site": site, "vpn": vpn} for site, vpn in pending.get("choices", ())]
        problem = pending.get("problem") or ("no_vpn" if pending.get("expecting") == "vpn" else "no_site")
        question = {"problem": problem, "subject": pending.get("subject", ""), "choices": choices}
        thread["pending"] = {"text": pending["text"], "call": _call(pending["reading"], request), "question": question}
    return thread


def _call(reading: Json, request: Json) -> Json:
    tool, period = _TOOLS.get(reading["intent"], "run_trace"), reading.get("period") or {}
    if tool in ("run_trace", "check_policy"):
        given = request if tool == "run_trace" else reading
        arguments = {key: given.get(key) for key in _TRAFFIC} | {"watch": reading["intent"] == "watch"}
        arguments["destination"] = given.get("destination") or given.get("toward") or given.get("destination_site")
    else:
        arguments = {"site": reading.get("site"), "since": period.get("since"), "until": period.get("until")}
    return {"name": tool, "arguments": {key: value for key, value in arguments.items() if value}}


def _turn(old: Json, thread: Json) -> Json:
    """A turn of format 1 holds no facts. It has put its diagnosis into the thread, and its reply into `draft`."""
    turn: Json = {key: value for key, value in old.items() if key != "reading"} | {"reader": "command"}
    if old.get("diagnosed") and thread.get("case"):
        fields = {"diagnosis": thread["case"], "before": thread.get("earlier")}
        turn["records"] = [{"id": "f1", "kind": "trace", "tool": "run_trace", "at": old["at"], "fields": fields}]
        turn["calls"] = [{"name": "run_trace"}]
    elif "draft" in old:
        turn.setdefault("reply", old["draft"])
    turn["calls"] = [_made(call, turn.get("records", ())) for call in turn.get("calls", ()) if _is_known(call)]
    turn["traces"] = [call.get("arguments", {}) for call in turn["calls"] if call["name"] == "run_trace"]
    if "question" in turn and not turn.get("awaiting"):
        turn["plan"] = {"postponed": _call(old["reading"], old.get("request") or {})}
    return turn


def _is_known(call: Json) -> bool:
    """A model's call of a tool that does not exist was stored too, as refused and with no arguments."""
    return bool(call.get("arguments") or not call.get("refused") or call.get("by_rules"))


def _made(call: Json, records: list[Json]) -> Json:
    arguments = dict(call.get("arguments", {}))
    if toward := arguments.pop("toward", None):
        arguments.setdefault("destination", toward)
    return call | {"arguments": arguments, "records": [one["id"] for one in records if one["tool"] == call["name"]]}
