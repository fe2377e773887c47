"""Checks traces, predictions, and what follows from them. Each returns None for a right answer."""

from ipaddress import ip_address, ip_network

from wansleuth.evaluation.cases_faults import Fault
from wansleuth.evaluation.conversations.answer import Answer, Json, Started
from wansleuth.evaluation.conversations.marks import Missed, Shortfall, Unsure, Wrong
from wansleuth.evaluation.conversations.world import POLICY_FAULTS, World


def check_trace(
    world: World, answer: Answer, fault: Fault | None, source: str, destination: str, port: str | None = None
) -> Shortfall | None:
    """`fault` is what harms that traffic now. A trace from an earlier turn may serve, if its verdict still holds."""
    site = world.site_of(source)
    if answer.verdict is None:
        return Missed("no trace")
    if answer.traced_site != site.id and all(started.site != site.id for started in answer.started):
        return Wrong("another site")
    for started in answer.started:
        if started.site == site.id and (shortfall := _filters(world, answer, started, source, destination, port)):
            return Wrong("false green") if fault and answer.verdict == "healthy" else shortfall
    if not world.scenario.traffic:
        return None if answer.verdict == "inconclusive" else Wrong("a verdict with no traffic")
    return check_verdict(answer, fault)


def _filters(
    world: World, answer: Answer, started: Started, source: str, destination: str, port: str | None
) -> Shortfall | None:
    """A filter may be wider than what was asked, but it must hold that traffic, and have its destination."""
    ends = ((started.source, world.site_of(source).end.address), (started.destination, world.slots["server"]))
    if any(prefix and ip_address(address) not in ip_network(prefix, strict=False) for prefix, address in ends):
        return Wrong("other traffic")
    if started.port not in (None, world.slots[port or "port"]):
        return Wrong("other traffic")
    # NWPI has no filter for a site, so there the reply's scope must show it.
    toward = world.sites.get(destination)
    shown = toward and any(map(answer.names, (toward.name, f"site {toward.id}", f"sitio {toward.id}")))
    return None if started.destination or shown else Missed("the destination was dropped")


def check_verdict(answer: Answer, fault: Fault | None) -> Shortfall | None:
    if answer.verdict == "inconclusive":
        return Unsure("inconclusive")
    if fault is None:
        return None if answer.verdict == "healthy" else Wrong("a fault in healthy traffic")
    if answer.verdict == "healthy":
        return Wrong("false green")
    return None if answer.causes and all(_is(cause, fault) for cause in answer.causes) else Wrong("another cause")


def check_policy(answer: Answer, fault: Fault | None) -> Shortfall | None:
    if not (prediction := answer.json.get("prediction")):
        return Missed("no prediction")
    if prediction["outcome"] == "unknown":
        return Unsure("the prediction is unknown")
    if fault is None or fault.kind not in POLICY_FAULTS:
        return None if prediction["outcome"] == "allowed" else Wrong("a block that is not there")
    if prediction["outcome"] == "allowed":
        return Wrong("false green")
    return None if _is(prediction, fault) else Wrong("another rule")


def check_fix(answer: Answer, fault: Fault) -> Shortfall | None:
    if not (fix := answer.json.get("fix")):
        return Missed("no fix")
    if fix.get("device") != fault.device or not answer.names(str(fault.policy)):
        return Wrong("a fix for another rule")
    return None if fix.get("commands") or fix.get("managed_by") else Unsure("a fix with nothing to do")


def check_recall(answer: Answer, fault: Fault | None) -> Shortfall | None:
    """`fault` is what the thread has been shown of its subject."""
    if answer.verdict is not None:
        return check_verdict(answer, fault)
    return None if fault and answer.names(fault.device) else Missed("not about the thread's finding")


def check_write_up(answer: Answer, fault: Fault | None, audience: str) -> Shortfall | None:
    if not (written := answer.facts("write_up")):
        return Missed("no write-up")
    if answer.verdict is not None and (shortfall := check_verdict(answer, fault)):
        return shortfall
    return None if any(fact.get("audience") == audience for fact in written) else Missed("another audience")


def _is(found: Json, fault: Fault) -> bool:
    if found.get("kind") != fault.kind or found.get("device") not in (fault.device, *fault.other_devices):
        return False
    named = found.get("policy") in (fault.policy, *fault.other_policy_names) and found.get("sequence") == fault.sequence
    return fault.policy is None or named
