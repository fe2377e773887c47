"""From a reading to tool calls: one small function for each kind of command."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wansleuth.agents.context import TurnContext
from wansleuth.agents.reading import FOLLOW_UPS, LOOK_UPS, REQUESTS, Reading
from wansleuth.agents.state import Call, Thread
from wansleuth.offline.carry_over import requested
from wansleuth.toolkit.open_fault import open_fault
from wansleuth.toolkit.traffic import arguments_of, is_open, request_of

_SET_PHRASES = {
    "greeting": "greeting", "thanks": "thanks", "change_request": "read_only", "help": "help", "stop": "stop.nothing",
    "yes": "nothing_pending", "no": "approval.refused",
}  # fmt: skip
_VIEWS = {"explain": "steps", "about_the_fault": "advice"}
_THE_FAULT = re.compile(r"(?i)\b(recap|issue|problem|fault|inciden|fallo)")
_OF_HEALTH = re.compile(r"(?i)\b(up|ok|okay|healthy|arriba|bien)\b")
_MOST_SITES = 3


def calls_for(context: TurnContext) -> Iterator[Call]:
    turn = context.turn
    if context.decides:
        yield _call("answer_approval", approved=turn.reading.intent == "yes", token=turn.token)
        return
    for reading in (turn.reading, *turn.reading.also):
        if reading.intent == "compare" and not (_compares_traffic(context.thread, reading)):
            yield from _side_by_side(context, reading)
        elif reading.problems and reading.intent in (*REQUESTS, *LOOK_UPS):
            yield _call("ask_user", problem=reading.problems[0].field, subject=reading.problems[0].text)
        elif reading.intent in REQUESTS:
            yield from _trace(context, reading)
        elif reading.intent in LOOK_UPS:
            yield from _look_up(context, reading)
        else:
            yield from _follow_up(context, reading)


def _compares_traffic(thread: Thread, reading: Reading) -> bool:
    """Whether the thread's traffic is to be traced from another site, and not two sites' states compared."""
    about_traffic = thread.request and (thread.asked is None or is_open(thread.case, thread.earlier))
    own = thread.case.scope.site if thread.case and thread.case.scope else thread.request and thread.request.site
    return bool(about_traffic) and len(set(reading.sites) - {own}) == 1 and not reading.forbids_trace


def _call(tool: str, /, **arguments: Any) -> Call:
    return Call(tool, {key: value for key, value in arguments.items() if value not in (None, "")}, by_rules=True)


def _which_site(reading: Reading) -> Call | None:
    if reading.site_choices:
        return _call("ask_user", problem="which_site", choices=[[site, ""] for site in reading.site_choices])
    return None


def _trace(context: TurnContext, reading: Reading) -> Iterator[Call]:
    request = requested(reading, context.thread, context.turn.at)
    if reading.intent == "recheck" and reading.trace_id:
        named = context.memory().of_trace(reading.trace_id)
        if not (named and named.scope):
            yield _call("read_trace", trace_id=reading.trace_id)
            return
        request = request_of(named.scope)
    if not (request.site or request.source):
        if question := _which_site(reading):
            yield question
            return
        request = replace(request, site=reading.unknown_site)
    yield _call("run_trace", **arguments_of(request), watch=reading.intent == "watch" or None)


def _look_up(context: TurnContext, reading: Reading) -> Iterator[Call]:
    intent, address = reading.intent, reading.destination or reading.source
    named = reading.sites or tuple(filter(None, [reading.site or reading.unknown_site]))
    if not named and (question := _which_site(reading)):
        yield question
    elif intent == "list_sites":
        yield _call("list_sites")
    elif intent == "locate":
        subject = address or reading.application or next(iter(named), None) or context.turn.text.split()[-1].rstrip("?")
        yield _call("locate_address", address=subject) if "/" in subject else _call("resolve_name", name=subject)
    elif intent == "policy":
        yield _policy(context, reading)
    elif intent == "routes":
        yield _call(
            "check_routes",
            site=reading.site or next(iter(named), _thread_site(context)),
            address=address,
            vpn=reading.vpn,
        )
    elif intent == "spread":
        site = next(iter(named), None) or _thread_site(context)
        yield _call("compare_sites", site=site) if site else _call("network_status")
        if is_open(context.thread.case, None):
            yield from (_call("recall", view="verdict"), _call("say", phrase="spread"))
    else:
        located = [reading.source] if reading.source and intent in ("status", "history", "whose_fault") else []
        for site in named[:_MOST_SITES] or located or [""]:
            yield from _at_site(context, reading, site or None)


def _at_site(context: TurnContext, reading: Reading, site: str | None) -> Iterator[Call]:
    intent, period, last = reading.intent, reading.period, site or _thread_site(context)
    window = {"since": period.since, "until": period.until} if period else {}
    if intent in ("list_traces", "changes"):
        yield _call("list_traces" if intent == "list_traces" else "list_changes", site=site)
    elif intent == "show_policy":
        yield _call("read_policy", site=site or (None if open_fault(context.memory()) else last))
    elif intent == "history":
        yield _call("network_history", site=last if reading.refines else site, **window)
    elif intent == "status" and not reading.of_one_site:
        yield _call("network_status", site=last if reading.refines else site, color=reading.color)
    elif last is None:
        yield _call("ask_user", problem="site_needed")
    elif intent == "top":
        yield _call("top_applications", site=last, **window)
    elif intent == "tunnels":
        yield _call("check_tunnels", site=last, color=reading.color)
        # The list shows that a tunnel is down, and only the status says at which end.
        if _OF_HEALTH.search(context.turn.text):
            yield _call("network_status", site=last, color=reading.color)
    elif intent == "whose_fault" and context.thread.asked and context.thread.asked.period and not site:
        earlier = context.thread.asked.period
        yield _call("network_history", site=last, since=earlier.since, until=earlier.until)
    else:
        if intent == "whose_fault" and context.thread.case and context.thread.case.causes and not site:
            yield _call("recall", view="advice")
        yield _call("network_status", site=last, color=reading.color)


def _policy(context: TurnContext, reading: Reading) -> Call:
    """What it leaves unsaid is the thread's traffic."""
    whole = (reading.site or reading.source) and (reading.destination or reading.destination_site)
    request = requested(replace(reading, intent="trace", refines=not whole), context.thread, context.turn.at)
    source = request.source or request.site or reading.unknown_site
    destination = request.destination or request.toward or reading.application
    if not (source and destination):
        return _call("ask_user", problem="two_ends")
    protocol = "icmp" if reading.ping else request.protocol
    return _call(
        "check_policy", source=source, destination=destination, port=request.port, protocol=protocol, vpn=request.vpn,
        site=request.site if request.source else None,
    )  # fmt: skip


def _side_by_side(context: TurnContext, reading: Reading) -> Iterator[Call]:
    sites = list(dict.fromkeys(filter(None, [*reading.sites, reading.unknown_site])))
    sites = [_thread_site(context) or "", *sites] if len(sites) == 1 else sites
    yield (
        _call("compare_sites", site=sites[0], other=sites[1])
        if len(sites) > 1 and sites[0]
        else _call("say", phrase="two_sites")
    )


def _thread_site(context: TurnContext) -> str | None:
    """That of the last look-up, or else of the open fault, or else of the last request."""
    thread = context.thread
    if thread.asked and (thread.asked.site or thread.asked.sites):
        return thread.asked.site or thread.asked.sites[0]
    if thread.aside and thread.case and thread.case.scope:
        return thread.case.scope.site
    return thread.request.site if thread.request else None


def _follow_up(context: TurnContext, reading: Reading) -> Iterator[Call]:
    intent, thread = reading.intent, context.thread
    if intent in ("yes", "why") and thread.approval:
        yield _call(
            "say", phrase="approval.say_so" if intent == "yes" else "approval.why", subject=thread.approval.question
        )
    elif (
        intent in ("yes", "unknown")
        and thread.pending
        and thread.pending.problem
        and len(context.turn.text.split()) < 4
    ):
        pending = thread.pending
        yield _call(
            "ask_user", problem=pending.problem, subject=pending.subject, choices=list(map(list, pending.choices))
        )
    elif intent in _SET_PHRASES:
        yield _call("say", phrase="approval.refused" if intent == "stop" and thread.pending else _SET_PHRASES[intent])
    elif (
        intent in ("show_flow", "more_detail")
        and (thread.case or reading.trace_id)
        and not (thread.lookup and intent == "more_detail" and not reading.trace_id)
    ):
        yield _call("open_flow", flow_id=reading.flow_id, trace_id=reading.trace_id)
    elif intent == "read_trace":
        yield _call("read_trace", trace_id=reading.trace_id)
    elif intent == "write_up":
        yield _call("write_up", audience=reading.audience)
    elif intent == "fix":
        yield _call("propose_fix")
    elif intent in (*FOLLOW_UPS, "show_flow", "more_detail"):
        view = _VIEWS.get(intent) or (intent if intent in FOLLOW_UPS else "why")
        of_the_fault = view == "shorter" and thread.lookup and _THE_FAULT.search(context.turn.text)
        yield _call("recall", view="news" if of_the_fault else view)
        if intent == "about_the_fault" and thread.case:
            excerpts = context.tool_context().runbooks.on(thread.case)
            yield from [_call("search_runbooks")] if any(excerpt.team for excerpt in excerpts) else []
    elif intent == "question" and (reading.defines or _is_in_a_runbook(context)):
        own = thread.case and context.turn.text.lower().rstrip("?. ").endswith(
            ("runbook", "runbook say", "runbooks say")
        )
        yield _call("search_runbooks", query=None if own else context.turn.text[:500])
    else:
        yield _call("say", phrase="foreign" if reading.foreign else "puzzled")


def _is_in_a_runbook(context: TurnContext) -> bool:
    """In an alarm's thread, what the alarm said is nearer to any question than a runbook is."""
    return not context.turn.background and bool(context.tool_context().runbooks.search(context.turn.text))
