from dataclasses import replace

from wansleuth.facts.flow import FlowDetail
from wansleuth.report.answer import footer
from wansleuth.report.facts.wording import wording
from wansleuth.report.hop_by_hop import hop_by_hop
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words


@wording.register
def flow(fact: FlowDetail, words: Words) -> Reply:
    listed, trace = ", ".join([*map(str, fact.others), *["…"] * fact.more_others]), fact.diagnosis.trace
    if fact.flow is None:
        missing = "lookup.no_flows" if fact.wanted is None else "lookup.no_flow"
        return Reply(words(missing, trace=trace and trace.id, flow=fact.wanted, flows=listed))
    view = hop_by_hop(fact.flow, fact.snapshots, words)
    lines = list(view.lines)
    if fact.no_detail is not None:
        lines.append(Line(words("label.gaps"), words("gap.packet_detail", reason=fact.no_detail)))
    if listed:
        lines.append(Line("", words("flow.others", flows=listed)))
    return replace(view, lines=tuple(lines), footer=footer(fact.diagnosis, words))
