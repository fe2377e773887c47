"""A message in the light of its conversation: what it answers, corrects or repeats, and what is kept of it."""

import re
from dataclasses import asdict, replace
from typing import Any

from wansleuth.agents.sites import Sites
from wansleuth.agents.state import Thread, Turn
from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.investigation.locator import Request
from wansleuth.network.inventory import network
from wansleuth.network.trace import Scope
from wansleuth.reader.reading import Reading

# In a direct chat, yesterday's site says nothing about today's problem.
_CONTEXT_SECONDS = 3600
_MESSAGES_KEPT = 8
_LONGEST_KEPT = 300
_REQUESTS = ("trace", "recheck", "watch")
# After one of these, "how did you get that?" is still about the answer before it.
_FOLLOW_UPS = ("show_flow", "more_detail", "shorter", "why", "news", "write_up", "explain", "thanks")
_VALUE = re.compile(r"\d(?:[\d.:/]*\d)?")
_CLIENT = re.compile(r"(?i)\b(from|desde|source|origen|client\w*|users?|usuarios?|pc|laptop)\b")
_SERVER = re.compile(r"(?i)\b(server|servidor|destin\w+)\b")
_SAME_SUBNET_BITS = 24


def file_away(turn: Turn, thread: Thread, now: float) -> None:
    """Closes the last turn's account. A turn that was stopped or failed has left no mark of its own."""
    reply = turn.reply or turn.draft
    thread.history += [("user", turn.text[:_LONGEST_KEPT])]
    thread.history += [("assistant", reply.headline[:_LONGEST_KEPT])] if reply else []
    del thread.history[:-_MESSAGES_KEPT]
    if turn.diagnosed or not (thread.steps and turn.reading.intent in _FOLLOW_UPS):
        thread.steps = turn.steps
    if reply is None and turn.reading.intent in _REQUESTS:
        thread.request, thread.requested_at = request_of(turn, thread), turn.at
    declined = turn.reading.intent in ("no", "stop") and not turn.token
    if declined and thread.pending:
        thread.request = scope_request(thread.case.scope) if thread.case and thread.case.scope else None
    if reply is None or declined:
        thread.pending = thread.approval = None
    if now - turn.at > _CONTEXT_SECONDS:
        thread.pending = None


def remember(thread: Thread, diagnosis: Diagnosis, earlier: Diagnosis | None = None) -> None:
    thread.case, thread.earlier = diagnosis, earlier
    if diagnosis.scope:
        thread.request, thread.requested_at = scope_request(diagnosis.scope), diagnosis.read_at or 0


def scope_request(scope: Scope) -> Request:
    # Somebody else's trace may span several VPNs.
    return replace(Request(**asdict(scope)), vpn=scope.vpn if scope.vpn.isdecimal() else None)


async def read_in_context(text: str, thread: Thread, sites: Sites) -> Reading:
    """An answer to the bot's question reads as the message that led to the question, completed."""
    pending = thread.pending
    values = _VALUE.findall(text) if len(text.split()) <= 6 else []
    if pending and pending.wrong and len(values) == 1:
        if pending.wrong.field == "minutes" and values[0].isdecimal():
            return Reading(pending.reading.intent, minutes=int(values[0]), refines=True)
        if pending.wrong.field != "minutes" and pending.wrong.text in pending.text:
            return await sites.read(pending.text.replace(pending.wrong.text, values[0]), None)
    reading = await sites.read(text, pending.expecting if pending else None)
    if not (pending and reading.intent == "trace" and reading.refines):
        return reading
    if pending.reading.intent in _REQUESTS:
        return replace(reading, intent="watch") if pending.reading.intent == "watch" else reading
    return replace(
        pending.reading, site=reading.site, site_choices=reading.site_choices, unknown_site=reading.unknown_site
    )


def request_of(turn: Turn, thread: Thread) -> Request:
    """The message's own values, over those of the request that it answers, refines or repeats."""
    reading, last = turn.reading, thread.request
    own = Request(
        reading.site, reading.vpn, reading.source, reading.destination, reading.port, reading.protocol,
        reading.destination_site, reading.minutes,
    )  # fmt: skip
    if last is None:
        return own
    # A second attempt in one turn finds the request already turned round.
    if reading.reverse and thread.requested_at != turn.at:
        return _refined(_reversed(last), own, moved=False)
    recent, corrected = turn.at - thread.requested_at < _CONTEXT_SECONDS, _corrects_the_server(own, last, turn.text)
    if corrected and recent:
        own = replace(own, source=None, destination=own.source)
    placed = bool(own.site or own.source or reading.unknown_site or reading.site_choices)
    leans = reading.refines or reading.intent in ("recheck", "watch", "unknown") or (corrected and recent)
    # Any message that only supplies what a question asked for answers it, however it is worded.
    completes = thread.pending and not thread.approval and not (placed and (own.destination or own.toward or own.port))
    if leans or completes:
        last = last if thread.pending else replace(last, minutes=None)
        return _refined(last, own, moved=placed and last.site not in (None, own.site))
    # A new complaint is probably about the same people, but not about the same traffic.
    return replace(own, site=last.site, vpn=own.vpn or last.vpn) if recent and not placed else own


def _reversed(last: Request) -> Request:
    """A trace sees only flows that start at its own site, so the other direction is a trace from the far end."""
    return replace(
        last, site=last.toward, toward=last.site, source=last.destination, destination=last.source, minutes=None
    )


def _corrects_the_server(own: Request, last: Request, text: str) -> bool:
    """On its own, the reader takes a lone address for the client's."""
    if not own.source or own.site or own.destination or _CLIENT.search(text):
        return False
    near_client = _shared_bits(own.source, last.source) if last.source else _SAME_SUBNET_BITS - 1
    return bool(_SERVER.search(text)) or _shared_bits(own.source, last.destination) > max(near_client, 15)


def _shared_bits(one: str, other: str | None) -> int:
    first, second = network(one), network(other or "")
    if first is None or second is None or first.version != second.version:
        return 0
    return first.max_prefixlen - (int(first.network_address) ^ int(second.network_address)).bit_length()


def _refined(last: Request, own: Request, *, moved: bool) -> Request:
    """A new value takes with it the old ones that depended on it."""
    stale: dict[str, Any] = {}
    if moved:
        stale |= {"site": None, "source": None, "vpn": None}
    if own.vpn and last.vpn not in (None, own.vpn):
        stale |= {"source": None}
    if own.destination or own.toward:
        stale |= {"destination": None, "toward": None}
    if own.port:
        stale |= {"protocol": None}
    return replace(last, **stale | {key: value for key, value in asdict(own).items() if value})
