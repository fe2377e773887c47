"""Completes the arguments of a trace that leans on the conversation's earlier traffic."""

from dataclasses import replace
from typing import Any, Literal

from wansleuth.investigation.locator import Request
from wansleuth.names.sites import SiteIndex
from wansleuth.toolkit.context import Memory
from wansleuth.toolkit.open_fault import open_fault
from wansleuth.toolkit.traffic import CONTEXT_SECONDS, arguments_of, request_in, request_of

FollowUp = Literal["again", "changed", "compare", "reverse"]
Values = dict[str, Any]

CLIENT = ("site", "source")
SERVER = ("destination", "application")
# A new value takes with it the old ones that depended on it.
_OUTDATES = {
    "site": ("source", "vpn"),
    "source": ("site", "vpn"),
    "vpn": ("source",),
    "destination": ("application",),
    "application": ("destination", "port", "protocol"),
    "port": ("protocol",),
}
_TRAFFIC = (*CLIENT, *SERVER, "vpn", "port", "protocol")


def changed(last: Values, own: Values) -> Values:
    new = [key for key in own if str(own[key]) != str(last.get(key))]
    outdated = {old for key in new for old in _OUTDATES.get(key, ())}
    if not (own.keys() | last.keys() - outdated) & set(CLIENT):
        outdated -= set(CLIENT)
    return {key: value for key, value in last.items() if key not in outdated} | own


def completed(given: Values, memory: Memory, sites: SiteIndex, now: float) -> Values:
    """What was given always stands. With no `follow_up`, the values that are missing tell how much carries over."""
    own = {key: given[key] for key in _TRAFFIC if key in given}
    has_client, has_server = (bool(own.keys() & set(end)) for end in (CLIENT, SERVER))
    follow_up = given.get("follow_up") or (None if own else "again")
    if has_client and has_server and follow_up in (None, "again"):
        return given
    if own and memory.waiting_trace is not None and follow_up in (None, "changed"):
        return memory.waiting_trace | given
    if (last := _last_request(memory)) is None:
        return given
    if follow_up == "again":
        return _again(given, own, memory, last, sites) | {"follow_up": "again"}
    if follow_up == "reverse":
        # A trace sees only flows that start at its own site, so the other direction is a trace from the far end.
        back = Request(last.toward, last.vpn, last.destination, last.source, last.port, last.protocol, last.site)
        return arguments_of(back) | given
    if follow_up == "compare":
        fault = open_fault(memory)
        return changed(arguments_of(request_of(fault.scope) if fault and fault.scope else last), given)
    if widen := given.get("widen"):
        last = replace(last, port=None, protocol=None)
        last = replace(last, destination=None, toward=None, application=None) if widen == "traffic" else last
    if follow_up == "changed":
        return changed(arguments_of(last), given)
    if has_client or now - memory.requested_at > CONTEXT_SECONDS:
        return given
    if has_server:
        # A new complaint is probably about the same people, but not about the same traffic.
        return arguments_of(Request(last.site, last.vpn, None if last.site else last.source)) | given
    return changed(arguments_of(last), given) | {"follow_up": "changed"}


def _last_request(memory: Memory) -> Request | None:
    """After a look at another site, that site is what "trace it" means."""
    request = memory.request
    elsewhere = memory.site and (request is None or request.site not in (None, memory.site))
    return Request(memory.site) if elsewhere and memory.looked_up_last else request


def _again(given: Values, own: Values, memory: Memory, last: Request, sites: SiteIndex) -> Values:
    """A request that could not be traced comes first, then the open fault, then the thread's earlier ones."""
    known = (open_fault(memory), *memory.faults)
    requests = [request_of(one.scope) for one in known if one and one.scope]
    requests.insert(0 if memory.untraced else min(1, bool(known[0])), memory.request or last)
    wanted = request_in(own, sites)
    if len(arguments_of(wanted)) >= len(own):
        # A port alone leads back only to a fault at the same site.
        placed = wanted.site or wanted.source or wanted.toward or wanted.destination
        candidates = (one for one in requests if placed or one.site == requests[0].site)
        if meant := next((one for one in candidates if _points_at(wanted, one)), None):
            return {key: value for key, value in given.items() if key not in own} | arguments_of(meant)
    return given if own.keys() & set(CLIENT) else changed(arguments_of(requests[0]), given)


def _points_at(wanted: Request, request: Request) -> bool:
    same = ("site", "vpn", "source", "destination", "toward", "port", "application")
    return all(getattr(wanted, key) in (None, getattr(request, key)) for key in same)
