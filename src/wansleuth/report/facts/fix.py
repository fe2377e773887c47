from collections.abc import Iterator

from wansleuth.diagnosis.finding import Attempt, Diagnosis
from wansleuth.facts.fix import Fix, NoCommands
from wansleuth.network.policy import DEFAULT
from wansleuth.report.claims import Claims
from wansleuth.report.facts.prediction import doubt_lines, drop_text, rule_text, sequence_text
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Button, Line, Reply
from wansleuth.report.wording import Words


@wording.register
def fix(fact: Fix, words: Words) -> Reply:
    block = fact.proposal.block
    headline = words("fix.title", device=block.device, rule=rule_text(block, words), proven=fact.proven)
    # A model's digest is cut to size, and the warnings matter more to it than the lines.
    parts = (_consequences, _change) if words.for_model else (_change, _consequences)
    return Reply(headline, tuple(line for part in parts for line in part(fact, words)), footer=words("fix.footer"))


def _change(fact: Fix, words: Words) -> Iterator[Line]:
    proposal, managed = fact.proposal, fact.management
    if not fact.managed_by:
        yield Line(words("fix.label.paste"), "\n".join(fact.commands), code=True)
        if proposal.moved:
            moves = ", ".join(old if old == new else f"{old} → {new}" for old, new in proposal.moved)
            yield Line(words("fix.label.moved"), words("fix.moved", moves=moves, firewall=bool(proposal.block.zones)))
        if proposal.moved and proposal.block.zones:
            yield Line(words("fix.label.order"), words("fix.order"))
        yield Line(words("fix.label.rollback"), "\n".join(fact.rollback), code=True)
        if managed is None:
            yield Line(words("fix.label.manager"), words("fix.unknown_management", device=fact.device))
        return
    by = "policy_group" if fact.policy_group else "central" if fact.central or managed is None else managed.by
    place = {"device": fact.device, "policy": proposal.inspects or proposal.block.policy, "central": fact.central}
    place["name"] = fact.policy_group or (managed.name if managed else None)
    yield Line(words("fix.label.manager"), words(f"fix.edit.{by}", **place))
    before = None if proposal.before == DEFAULT else proposal.before
    zones = " → ".join(proposal.block.zones) if not (proposal.block.policy or proposal.inspects) else None
    values = {"rules": "; ".join(proposal.rules), "action": proposal.action, "like": proposal.like}
    values |= {"actions": proposal.actions or proposal.action, "number": "" if proposal.moved else proposal.number}
    yield Line(words("fix.label.add"), words("fix.add", before=before, zones=zones, **values))
    yield Line(words("fix.label.rollback"), words("fix.remove", central=by == "central"))


def _consequences(fact: Fix, words: Words) -> Iterator[Line]:
    proposal, after = fact.proposal, fact.proposal.after
    wider = {"shared": proposal.shared, "central": fact.central, "group": proposal.group}
    yield Line(words("fix.label.opens"), words("fix.opens", opens="; ".join(proposal.opens), **wider))
    warnings = (
        words("fix.source_only", needed=proposal.source_only),
        words("fix.overrides", sequences=", ".join(proposal.overrides)),
        words("fix.remarks", sequences=", ".join(proposal.remarks)),
    )
    yield from (Line(words("fix.label.beware"), warning) for warning in warnings if warning)
    if proposal.like:
        yield Line(words("fix.label.keeps"), words("fix.keeps", rule=sequence_text(proposal.like, words)))
    if proposal.inspects:
        yield Line(words("fix.label.how"), words("fix.inspects", policy=proposal.inspects))
    key = "still_blocked" if after.blocks else "passes" if after.outcome == "allowed" else "passes_here"
    yield Line(words("fix.label.checked"), words(f"fix.{key}"))
    yield from (Line(words("fix.label.next"), drop_text(block, words)) for block in after.blocks)
    yield from doubt_lines(after.doubts, words)
    if fact.partial or fact.others:
        yield Line(words("label.also"), words("fix.more", partial=fact.partial, others=fact.others or None))
    yield Line(words("fix.label.first"), words("fix.deliberate"))


@wording.register
def no_commands(fact: NoCommands, words: Words) -> Reply:
    headline = words(f"fix.none.{fact.problem}", device=fact.device, detail=fact.detail)
    claims = Claims(Diagnosis("fault"), words)
    if fact.problem == "no_drop_rule":
        lines = [Line(words("fix.label.fault"), drop_text(block, words)) for block in fact.then]
        return Reply(
            headline, (*lines, *(Line(words("label.fix"), words(f"fix.instead.{one.variant}")) for one in fact.then))
        )
    lines = [Line(words("fix.label.then"), words("fix.then", drop=drop_text(block, words))) for block in fact.then]
    if fact.cause and fact.problem != "not_found":
        lines += [
            Line(words("fix.label.fault"), claims.says(fact.cause)),
            Line(words("label.fix"), claims.fix(fact.cause)),
            Line(words("label.confirm"), claims.command(fact.cause), code=True),
        ]
    label = words("fix.label.fault" if fact.problem == "which_fault" else "label.also")
    for other in fact.others:
        flow = next((_attempt_text(attempt) for attempt in other.attempts), "")
        lines.append(Line(label, words("fix.other", claim=claims.says(other), flow=flow)))
    flows = (
        _attempt_text(other.attempts[0]) for other in fact.others if other.attempts and fact.problem == "which_fault"
    )
    return Reply(headline, tuple(lines), buttons=tuple(Button(flow, "command", f"policy {flow}") for flow in flows))


def _attempt_text(attempt: Attempt) -> str:
    """In the form that the `policy` command takes."""
    service = f"{attempt.protocol}/{attempt.port}" if attempt.port else attempt.protocol
    return f"{attempt.source} → {attempt.destination} {service}"
