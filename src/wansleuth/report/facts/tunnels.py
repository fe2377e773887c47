from wansleuth.facts.tunnels import RouterTunnels, Tunnels
from wansleuth.report import problems as say
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words


@wording.register
def tunnels(fact: Tunnels, words: Words) -> Reply:
    lines = []
    for router in fact.routers:
        lines.append(Line("", _title(router, fact.color, words)))
        for row in router.rows:
            colors = " → ".join(dict.fromkeys(filter(None, (row.color, row.peer_color))))
            figures = say.figures(row.loss, row.latency_ms, row.jitter_ms, words)
            lines.append(Line(row.peer, words("tunnels.row", colors=colors, up=row.up, figures=figures)))
        lines += say.more_lines(router.count - len(router.rows), words)
    return Reply(lines[0].text, (*lines[1:], *say.gap_lines(fact.gaps, words)), fact.state)


def _title(router: RouterTunnels, color: str | None, words: Words) -> str:
    key = "title" if router.count else "no_color" if router.read else "unread" if router.reachable else "unreachable"
    values = {"up": router.up, "count": router.count, "color": color, "colors": ", ".join(router.colors)}
    return words(f"tunnels.{key}", device=router.device, **values)
