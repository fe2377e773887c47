"""The traffic that a message asks about: its own values, and those that carry over from the conversation."""

from dataclasses import asdict, replace
from typing import Any

from wansleuth.agents.reading import Reading
from wansleuth.agents.state import Thread
from wansleuth.facts.prediction import Prediction
from wansleuth.investigation.locator import Request
from wansleuth.toolkit.traffic import CONTEXT_SECONDS, is_open, request_of


def own_request(reading: Reading) -> Request:
    """With a port or a server's address, an application's name adds nothing that a trace could match."""
    return Request(
        reading.site, reading.vpn, reading.source, reading.destination, reading.port, reading.protocol,
        reading.destination_site, reading.minutes, None if reading.destination or reading.port else reading.application,
    )  # fmt: skip


def requested(reading: Reading, thread: Thread, now: float) -> Request:
    """The message's own values, over those of the request that it answers, refines or repeats."""
    own, last, intent = own_request(reading), _last(reading, thread), reading.intent
    if last is None:
        return own
    if intent == "compare":
        return replace(
            last, site=next((site for site in reading.sites if site != last.site), None), source=None, minutes=None
        )
    if reading.reverse:
        # A trace sees only flows that start at its own site, so the other direction is a trace from the far end.
        back = replace(last, site=last.toward, toward=last.site, source=last.destination, destination=last.source)
        return _refined(replace(back, minutes=None), own, moved=False)
    if intent in ("recheck", "watch") and not _points_at(own, last):
        faults = [request_of(one.scope) for one in (*thread.faults, thread.aside) if one and one.scope]
        # A port alone leads back only to a fault at the same site.
        faults = [fault for fault in faults if own.site or own.toward or own.source or fault.site == last.site]
        if meant := next((fault for fault in faults if _points_at(own, fault)), None):
            return replace(meant, minutes=own.minutes)
    if reading.widens:
        last = replace(last, port=None, protocol=None)
        last = replace(last, destination=None, toward=None, application=None) if reading.widens == "traffic" else last
    placed, pending = bool(own.site or own.source or reading.unknown_site or reading.site_choices), thread.pending
    if pending and pending.problem == "source_elsewhere" and own.site and not own.source:
        return replace(last, site=own.site, source=last.source if own.site == pending.choices[0][0] else None)
    unsaid = not placed and own == Request(minutes=own.minutes) and not reading.complains
    # Any message that only supplies what a question asked for answers it, however it is worded.
    completes = pending and not thread.approval and not (placed and (own.destination or own.toward or own.port))
    if reading.refines or intent in ("recheck", "watch", "unknown") or completes or unsaid:
        last = last if pending else replace(last, minutes=None)
        # Unless we asked where it is, a site takes the place of a client that was given by its address alone.
        replaces = bool(own.site and last.source and not (last.site or pending))
        return _refined(last, own, moved=replaces or (placed and last.site not in (None, own.site)))
    # A new complaint is probably about the same people, but not about the same traffic.
    recent = thread.asked or now - thread.requested_at < CONTEXT_SECONDS
    return replace(own, site=last.site, vpn=own.vpn or last.vpn) if recent and not placed else own


def _last(reading: Reading, thread: Thread) -> Request | None:
    """A recheck means the open fault, whatever was asked beside it, and "trace it" what was last looked up."""
    case, aside, asked = thread.case, thread.aside, thread.asked
    if (
        reading.intent == "trace"
        and asked
        and (asked.site or asked.source)
        and asked.intent not in ("locate", "routes")
        and not thread.pending
    ):
        elsewhere = thread.request is None or asked.site != thread.request.site or asked.intent == "policy"
        if elsewhere and not (case and case.causes and reading.refines):
            return own_request(asked)
    if case and case.scope and aside and aside.scope and thread.request == request_of(aside.scope):
        fault, side = case.scope, aside.scope
        # A change to a side question goes on from it, unless that only compared another site.
        same_ends = side.site in (fault.site, fault.toward) or (side.source and side.source == fault.destination)
        if reading.intent != "trace" or not same_ends:
            return request_of(fault)
    if reading.intent != "trace" and not is_open(case, thread.earlier) and (blocked := predicted(thread)):
        return request_of(blocked.scope)
    return thread.request or (own_request(asked) if asked and reading.intent == "watch" else None)


def predicted(thread: Thread) -> Prediction | None:
    """A block that was asked about after the last request for a trace."""
    newer = (
        record.fact for record in thread.records if record.tool == "check_policy" and record.at > thread.requested_at
    )
    return next((fact for fact in newer if isinstance(fact, Prediction) and fact.blocks), None)


def _points_at(own: Request, request: Request) -> bool:
    """All that the message names belongs to the request. In "back to the Oslo problem", Oslo reads as a destination."""
    same = ("site", "vpn", "source", "destination", "port", "protocol")
    return own.toward in (None, request.site, request.toward) and all(
        getattr(own, key) in (None, getattr(request, key)) for key in same
    )


def _refined(last: Request, own: Request, *, moved: bool) -> Request:
    """A new value takes with it the old ones that depended on it."""
    stale: dict[str, Any] = {}
    if moved:
        stale |= {"site": None, "source": None, "vpn": None}
    if own.vpn and last.site and last.vpn not in (None, own.vpn):
        stale |= {"source": None}
    if own.destination or own.toward or own.application:
        stale |= {"destination": None, "toward": None, "application": None}
    if own.port or own.application:
        stale |= {"port": None, "protocol": None}
    return replace(last, **stale | {key: value for key, value in asdict(own).items() if value})
