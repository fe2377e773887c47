"""A diagnosis as the answer that a person reads: the verdict first, and all of it on a phone's screen."""

from collections.abc import Iterator
from dataclasses import replace

from wansleuth.diagnosis.compare import compare
from wansleuth.diagnosis.finding import Diagnosis, Finding
from wansleuth.report.claims import Claims, gap_text, scope_text
from wansleuth.report.path import path_line
from wansleuth.report.reply import MARKS, Line, Reply
from wansleuth.report.wording import Words

_MOST_OTHERS = 3
_MOST_GAPS = 4
# These matter only to someone who asks for the details.
_MINOR_GAPS = ("readout", "changes", "quality")
_REACHES_THE_SERVER = ("no_reply", "connection_reset", "mtu_drop")


def answer(diagnosis: Diagnosis, words: Words, *, whole: bool = False) -> Reply:
    """`whole` adds every other finding's evidence, and the reason for every gap."""
    lines = [*_body(diagnosis, words), *_others(diagnosis, words, whole), *_gaps(diagnosis, words, whole)]
    return Reply(headline(diagnosis, words), tuple(lines), diagnosis.verdict, footer(diagnosis, words))


def headline(diagnosis: Diagnosis, words: Words) -> str:
    if diagnosis.causes:
        return Claims(diagnosis, words).says(diagnosis.causes[0])
    moved = any(finding.kind == "path_moved" and not finding.variant for finding in diagnosis.findings)
    return words(
        f"{_state(diagnosis)}.says",
        asked=diagnosis.asked,
        one=diagnosis.asked == 1,
        two=diagnosis.asked == 2,
        seen=diagnosis.seen or None,
        moved=moved,
    )


def footer(diagnosis: Diagnosis, words: Words) -> str:
    scope = scope_text(diagnosis.scope, words) if diagnosis.scope else None
    return words("part.trace", trace=diagnosis.trace.id if diagnosis.trace else None, scope=scope)


def before_and_after(before: Diagnosis, after: Diagnosis, words: Words) -> Reply:
    outcome, now = compare(before, after), answer(after, words)
    lines = [Line(words("label.before"), headline(before, words))] if outcome != "unchanged" else []
    lines += [Line(words("label.now"), now.headline)] if outcome == "fixed" else []
    # Advice for those who still suffer is beside the point once it is fixed.
    lines += [line for line in now.lines if outcome != "fixed" or line.label != words("label.next")]
    title = now.headline if outcome == "unexercised" else words(f"recheck.{outcome}", claim=now.headline)
    return replace(now, headline=title, lines=tuple(lines))


def reasoning(diagnosis: Diagnosis, words: Words) -> Reply:
    """The answer to "why?"."""
    claims, cause = Claims(diagnosis, words), next(iter(diagnosis.causes), None)
    if cause:
        basis = words("why.proven" if cause.proven else "why.likely", device=cause.device)
        lines = [Line(words("label.evidence"), claims.evidence(cause)), Line("", basis)]
    else:
        lines = [Line("", words("why.none", asked=diagnosis.asked))]
    lines += [*_others(diagnosis, words, True), *_gaps(diagnosis, words, True)]
    return Reply(headline(diagnosis, words), tuple(lines), diagnosis.verdict, footer(diagnosis, words))


def advice(diagnosis: Diagnosis, words: Words) -> Reply:
    """The verdict, what shows it, and what to do."""
    return replace(answer(diagnosis, words), lines=tuple(_body(diagnosis, words))[bool(diagnosis.witness) :])


def side_by_side(first: Diagnosis, second: Diagnosis, words: Words) -> Reply:
    """The same traffic from two sites. The `second` is the one just traced."""
    sites = [one.scope.site if one.scope else "?" for one in (second, first)]
    here, there = (words("beside.place", site=site, name=words.site_name(site)) for site in sites)
    label = words("beside.site", site=sites[1], name=words.site_name(sites[1]))
    reply, path = answer(second, words), first.witness and path_line(first, first.witness, words)
    culprits = [set(map(_culprit, one.causes)) for one in (first, second)]
    outcome = (
        "unclear"
        if "inconclusive" in (first.verdict, second.verdict)
        else "same"
        if culprits[0] == culprits[1]
        else "differs"
    )
    lines = [
        Line(label, f"{MARKS[first.verdict]} {headline(first, words)} {path or ''}"),
        Line(
            words("label.compared"),
            words(f"beside.{outcome}", here=here, there=there, faulty=bool(first.causes and second.causes)),
        ),
    ]
    return replace(reply, headline=words("beside.title", site=here, claim=reply.headline), lines=(*lines, *reply.lines))


def _culprit(cause: Finding) -> tuple[str | None, ...]:
    """A centralized rule is one fault, on whichever site's router it drops."""
    central = cause.policy and cause.kind in ("data_policy_drop", "sla_strict_drop") and cause.variant != "sig"
    return cause.kind, None if central else cause.system_ip, cause.policy, cause.sequence if central else None


def _state(diagnosis: Diagnosis) -> str:
    if diagnosis.unexercised:
        return "unexercised"
    return "healthy" if diagnosis.verdict == "healthy" else "unclear" if diagnosis.asked else "empty"


def _body(diagnosis: Diagnosis, words: Words) -> Iterator[Line]:
    claims, cause, flow = Claims(diagnosis, words), next(iter(diagnosis.causes), None), diagnosis.witness
    if flow:
        share = f" ({_share(diagnosis, cause, words)})" if cause else ""
        yield Line(words("label.path"), path_line(diagnosis, flow, words) + share)
    if cause:
        yield Line(words("label.evidence"), claims.evidence(cause))
        yield Line(words("label.confirm"), claims.command(cause), code=True)
        yield Line(words("label.fix"), claims.fix(cause))
        return
    if flow and diagnosis.verdict == "healthy":
        hop = next((hop for hop in flow.upstream if hop.color and hop.latency_ms is not None), None)
        figures = {"latency": f"{hop.latency_ms:.0f}", "color": hop.color} if hop else {}
        yield Line(words("label.evidence"), f"{words('healthy.shows', **figures)} ({claims.reference(flow.id)})")
    if not diagnosis.asked and diagnosis.scope:
        yield Line(words("label.filter"), scope_text(diagnosis.scope, words))
    for gap in diagnosis.gaps if not diagnosis.asked else ():
        if gap.what == "edge_unreachable":
            yield Line(words("label.note"), words("empty.edge_down", subject=gap.subject))
    yield Line(words("label.next"), words(f"{_state(diagnosis)}.next"))


def _share(diagnosis: Diagnosis, cause: Finding, words: Words) -> str:
    unseen = cause.fatal and cause.proven and cause.direction == "upstream" and cause.kind not in _REACHES_THE_SERVER
    unseen = unseen and diagnosis.witness is not None and not diagnosis.witness.downstream
    counts = {"count": cause.count, "asked": diagnosis.asked, "worked": diagnosis.worked or None}
    return words(
        "part.share",
        **counts,
        one=diagnosis.asked == 1,
        single=cause.count == 1,
        unseen=unseen and not diagnosis.worked,
    )


def _others(diagnosis: Diagnosis, words: Words, whole: bool) -> Iterator[Line]:
    claims, rest = Claims(diagnosis, words), diagnosis.findings[1 if diagnosis.causes else 0 :]
    rest = rest if whole else tuple(finding for finding in rest if finding.role != "symptom")
    shown = rest if whole else rest[:_MOST_OTHERS]
    for finding in shown:
        label = words("label.also" if finding.role == "cause" else f"label.{finding.role}")
        detail = claims.evidence(finding) if whole else f"({claims.reference(finding.flows[0][1])})"
        yield Line(label, f"{claims.says(finding)} {detail}")
    if len(rest) > len(shown):
        yield Line(words("label.also"), words("part.more", count=len(rest) - len(shown)))


def _gaps(diagnosis: Diagnosis, words: Words, whole: bool) -> Iterator[Line]:
    gaps = sorted(
        (gap for gap in diagnosis.gaps if whole or gap.what not in _MINOR_GAPS), key=lambda gap: not gap.blinds
    )
    if gaps:
        shown = gaps[: _MOST_GAPS * (3 if whole else 1)]
        yield Line(words("label.gaps"), "; ".join(gap_text(gap, words, reasons=whole) for gap in shown) + ".")
