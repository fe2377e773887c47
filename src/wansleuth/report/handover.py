"""A trace's handover to the next engineer."""

from collections.abc import Iterable

from wansleuth.diagnosis.finding import BEYOND_THE_EDGE, BLOCKS, Diagnosis
from wansleuth.report.answer import answer, headline
from wansleuth.report.claims import gap_text, scope_text
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words
from wansleuth.report.write_ups import when_traced


def handover(diagnosis: Diagnosis, earlier: Diagnosis | None, background: Iterable[Line], words: Words) -> Reply:
    """`earlier` is the trace that this one checked again, and `background` tells of an alarm or a watch."""
    whole = answer(diagnosis, words, whole=True)
    lines = [Line(words("label.when"), when_traced(diagnosis, words))]
    if diagnosis.scope:
        lines.append(Line(words("label.scope"), scope_text(diagnosis.scope, words)))
    lines += background
    if earlier:
        lines.append(Line(words("label.before"), f"{words.time(earlier.read_at)}: {headline(earlier, words)}"))
    lines += [line for line in whole.lines if line.label not in (words("label.gaps"), words("label.filter"))]
    lines.append(Line(words("label.ruled_out"), _ruled_out(diagnosis, words)))
    unknown = [gap_text(gap, words) for gap in diagnosis.gaps]
    beyond = words("write_up.handover.beyond", blocked=any(cause.kind in BLOCKS for cause in diagnosis.causes))
    lines.append(Line(words("label.unknown"), "; ".join([beyond, *unknown]) + "."))
    return Reply(words("write_up.handover.title", claim=whole.headline), tuple(lines), whole.tone, whole.footer)


def _ruled_out(diagnosis: Diagnosis, words: Words) -> str:
    """Only what the witness flow really passed."""
    flow = diagnosis.witness
    if flow is None:
        return words("write_up.handover.nothing")
    blamed = [finding for finding in diagnosis.findings if finding.role != "note"]
    accused = {finding.system_ip for finding in blamed if finding.kind not in BEYOND_THE_EDGE}
    links = [hop for hop in flow.upstream + flow.downstream if hop.local and hop.remote]
    senders = [hop.local for hop in flow.upstream if hop.local and hop.remote]
    routers = dict.fromkeys(router.name for router in senders if router.system_ip not in accused)
    lossy = {(finding.system_ip, finding.color) for finding in blamed if finding.kind == "wan_loss"}
    clean = dict.fromkeys(
        words(
            "write_up.handover.link",
            sender=hop.ends[0].name,
            receiver=hop.ends[1].name,
            color=hop.color,
            packets=hop.packets,
        )
        for hop in links
        if hop.loss == 0 and (hop.ends[0].system_ip, hop.color) not in lossy
    )
    parts = [
        words("write_up.handover.crossed", routers=", ".join(routers)) if routers else "",
        words("write_up.handover.clean_link", links="; ".join(clean)) if clean else "",
        words("write_up.handover.others", worked=diagnosis.worked) if diagnosis.worked and diagnosis.causes else "",
    ]
    return " ".join(filter(None, parts)) or words("write_up.handover.nothing")
