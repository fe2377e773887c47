"""`wansleuth doctor`'s checks of NWPI: which reads answer, and whether we can parse a trace that exists."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable

from wansleuth.cli.doctor_check import Check
from wansleuth.network.flow import Flow
from wansleuth.network.trace import Trace
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError

_DEMO = "nwpi_demo"
_MOST_TRACES = 3
_NO_TRACE, _NO_FLOW = Trace(0, 0), Flow(0, 0, "", "", "")
# Each optional read, and what is lost without it.
_OPTIONAL: tuple[tuple[str, str, Callable[[Manager, Trace, Flow], Awaitable[object]]], ...] = (
    ("flow count", "a running trace is read less often", lambda manager, trace, _: manager.flow_count(trace)),
    ("active flows", "calls and long transfers show late", lambda manager, trace, _: manager.active_flows(trace)),
    ("event readout", "flows are not cross-checked", lambda manager, trace, _: manager.events(trace)),
    ("packet detail", "some causes are likely, not proven", lambda manager, trace, flow: manager.detail(trace, flow)),
)


async def check_nwpi(manager: Manager) -> AsyncIterator[Check]:
    try:
        history = await manager.traces()
    except ManagerError as error:
        yield _essential("trace history", error)
        return
    trace, flows, failure = await _with_flows(manager, history)
    answered = ["trace history"]
    # Without a trace to ask about, an error may mean only that.
    doubt = "" if history else " This may be only because the Manager holds no trace yet."
    if failure is None:
        answered.append("finished flows")
    elif doubt:
        yield Check("warning", "NWPI reads", f"The finished flows cannot be read ({failure}).{doubt}")
    else:
        yield _essential("finished flows", failure)
    for what, loss, read in _OPTIONAL:
        try:
            await read(manager, trace, flows[0] if flows else _NO_FLOW)
            answered.append(what)
        except ManagerError as error:
            said = "This release has no" if error.trouble == "missing" else f"An error ({error}) hides the"
            yield Check("warning", "NWPI reads", f"{said} {what}, so {loss}.{doubt}")
    yield Check("ok", "NWPI reads", f"Answered: {', '.join(answered)}.")
    yield _parsed(trace, flows)


async def _with_flows(manager: Manager, history: list[Trace]) -> tuple[Trace, list[Flow], ManagerError | None]:
    """One of the newest traces, or else the built-in one. An error counts only if no trace can be read."""
    demos = [trace for trace in history[_MOST_TRACES:] if trace.name.startswith(_DEMO)]
    tried: list[tuple[Trace, list[Flow], ManagerError | None]] = []
    for trace in history[:_MOST_TRACES] + demos[:1] or [_NO_TRACE]:
        try:
            if flows := await manager.flows(trace):
                return trace, flows, None
            tried.insert(0, (trace, [], None))
        except ManagerError as error:
            tried.append((trace, [], error))
    return tried[0]


def _essential(what: str, error: ManagerError) -> Check:
    fix = "Report this, with the Manager's release."
    if error.trouble == "forbidden":
        fix = "Give the account's user group read on Device Monitoring."
    elif error.temporary or error.trouble == "too_large":
        fix = "Try again later, and report it if it lasts."
    return Check("FAILED", "NWPI reads", f"The {what} cannot be read ({error}), and every diagnosis needs that. {fix}")


def _parsed(trace: Trace, flows: list[Flow]) -> Check:
    if not flows:
        return Check("skipped", "Existing trace", "No recent trace has flows to parse. Run this again after a trace.")
    named = f"trace {trace.id} ({trace.name})" if trace.name else f"trace {trace.id}"
    fields = Counter(field for flow in flows for field in flow.unreadable)
    if not fields:
        return Check("ok", "Existing trace", f"Parsed {len(flows)} of {len(flows)} flows of {named}.")
    broken, listed = sum(bool(flow.unreadable) for flow in flows), ", ".join(name for name, _ in fields.most_common(5))
    fix = f'Run "wansleuth capture {trace.id} --anonymize -o capture.json", and attach the file to a bug report.'
    return Check(
        "FAILED", "Existing trace", f"Unreadable in {broken} of {len(flows)} flows of {named}: {listed}. {fix}"
    )
