"""A site's status, the fabric's, and whose fault a circuit's trouble is."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from wansleuth.facts.status import Attribution, FabricStatus, RouterState, SiteGlance, SiteStatus
from wansleuth.network.health import fits
from wansleuth.report import problems as say
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words
from wansleuth.status.circuits import CircuitState
from wansleuth.status.problem import Problem


@wording.register
def site_status(fact: SiteStatus, words: Words) -> Reply:
    headline, told = _site_headline(fact, words)
    lines = [Line("", say.whose(told, words))] if told else []
    if told and (count := fact.others_alike):
        lines.append(Line("", words("status.others_alike", count=count, one=count == 1)))
    for problem in (problem for problem in fact.problems if problem is not told):
        lines.append(Line(words("status.also" if problem.trouble else "status.elsewhere"), say.in_full(problem, words)))
    alarms = dict.fromkeys(words("status.alarm", **asdict(alarm)) for alarm in fact.alarms)
    old = dict.fromkeys(words("status.alarm", **asdict(alarm)) for alarm in fact.old_alarms)
    lines += [
        *say.more_lines(fact.more, words),
        *say.share_lines(words("status.applications"), fact.applications),
        *say.gap_lines(fact.gaps, words),
        *(Line(router.device, _router(router, words)) for router in fact.routers),
        *_circuit_lines(fact.circuits, words, several=len(fact.routers) > 1),
        Line(words("status.ports"), words("status.ports_up", ports=fact.ports_up or None, sig=fact.sig_up or None)),
        Line("", words("status.muted", until=words.time(fact.muted_until)) if fact.muted_until else ""),
        Line(words("status.alarms"), ", ".join(alarms)),
        Line(words("status.old_alarms"), words("status.outdated", alarms=", ".join(old)) if old else ""),
    ]
    name = fact.site_name or fact.site
    footer = words("status.not_covered", site=name, neighbors=bool(fact.unchecked)) if fact.state == "healthy" else ""
    if any(one.kind == "control_lost" for one in fact.problems):
        footer = words("status.why_lost", site=name)
    return Reply(headline, tuple(line for line in lines if line.text), fact.state, footer)


def _site_headline(fact: SiteStatus, words: Words) -> tuple[str, Problem | None]:
    """And the problem that it tells."""
    place, color = say.place(fact.site, fact.site_name, words), fact.color
    worst = next((problem for problem in fact.problems if problem.trouble), None)
    if worst and worst.cut_off and worst.side == "peer" and not any(one.up for one in fact.circuits):
        peers = say.names(worst.peers, worst.peer_count, words)
        return say.capital(words("status.cut_off", place=place, peers=peers, since=words.time(worst.since))), worst
    if worst and worst.kind == "circuit_down" and fact.has_no_tunnel:
        return say.capital(words("status.cut_off", place=place)), None
    if worst and fits(worst.color or color, color, worst.carrier):
        return say.capital(words("status.trouble", place=place, what=say.what_and_since(worst, words))), worst
    if color and fact.circuits and not any(fits(circuit.color, color, circuit.carrier) for circuit in fact.circuits):
        return words("status.no_color", place=place, color=color), None
    up, tunnels = sum(one.up for one in fact.circuits), sum(one.tunnels for one in fact.circuits)
    key = "status.color_clear" if worst else f"status.{fact.state}"
    told = words(key, place=place, color=color, up=up, tunnels=tunnels, all=up == tunnels, old=bool(fact.old_alarms))
    if lately := max(fact.circuits, key=lambda one: one.hour_loss or 0, default=None):
        told += words("status.lately", **say.numbers(asdict(lately)), site=fact.site_name or fact.site)
    return told, None


def _router(router: RouterState, words: Words) -> str:
    key = "status.router" if router.reachable else "status.unreachable"
    return words(key, **say.numbers(asdict(router)), uptime=say.uptime(router.uptime_hours, words))


def _circuit_lines(circuits: Sequence[CircuitState], words: Words, *, several: bool) -> Iterator[Line]:
    for one in circuits:
        figures = say.figures(one.loss, one.latency_ms, one.jitter_ms, words)
        text = words(
            "status.circuit", **say.numbers(asdict(one)) | {"up": one.up > 0, "count": one.up, "figures": figures}
        )
        yield Line(f"{one.device} {one.color}" if several else one.color, text)


@wording.register
def site_glance(fact: SiteGlance, words: Words) -> Reply:
    """It has no tone, as it stands inside other messages."""
    name = fact.site_name or say.place(fact.site, "", words)
    if fact.problem:
        return Reply(say.capital(words("status.trouble", place=name, what=say.what_and_since(fact.problem, words))))
    key = "status.glance" if fact.tunnels else "status.glance_unknown"
    return Reply(say.capital(words(key, name=name, up=fact.up, tunnels=fact.tunnels, all=fact.up == fact.tunnels)))


@wording.register
def attribution(fact: Attribution, words: Words) -> Reply:
    """It has no tone, as it follows a verdict or an alarm."""
    place = say.place(fact.site, fact.site_name, words)
    lines = [*say.share_lines(words("status.applications"), fact.applications), *say.gap_lines(fact.gaps, words)]
    if fact.problem:
        told = words("status.trouble", place=place, what=say.what_and_since(fact.problem, words))
        return Reply(say.capital(f"{told} {say.whose(fact.problem, words)}".strip()), tuple(lines))
    circuits = [one for one in fact.circuits if fits(one.color, fact.color, one.carrier)]
    key = "status.no_cause" if any(one.loss is not None for one in circuits) else "status.cause_unknown"
    lines += _circuit_lines(circuits, words, several=len({one.device for one in circuits}) > 1)
    return Reply(words(key, place=place, color=fact.color), tuple(lines))


@wording.register
def fabric_status(fact: FabricStatus, words: Words) -> Reply:
    quiet, rest = fact.state in ("healthy", "inconclusive"), fact.sites - fact.troubled
    key = f"fabric.{fact.state if quiet else 'trouble' if fact.troubled else 'controllers'}"
    lines = [*(fabric_line(problem, words) for problem in fact.problems), *say.more_lines(fact.more, words)]
    if fact.troubled and rest > 0:
        doubts = {
            "gaps": bool(fact.gaps),
            "dependants": any(problem.dependants > problem.cut_off for problem in fact.problems),
        }
        lines.append(Line("", words("fabric.rest", count=rest, one=rest == 1, **doubts)))
    headline = words(
        key, troubled=fact.troubled, sites=fact.sites, one=fact.troubled == 1, until=words.time(fact.data_until)
    )
    if (
        fact.color
        and not quiet
        and not any(one.trouble and fits(one.color or fact.color, fact.color, one.carrier) for one in fact.problems)
    ):
        headline = words("fabric.color_clear", color=fact.color, others=headline)
    # A green headline has said where the statistics end.
    until = "" if fact.state == "healthy" else words.time(fact.data_until)
    footer = words("fabric.footer", until=until, coarse=fact.coarse, old_alarms=fact.old_alarms or None)
    return Reply(headline, (*lines, *say.gap_lines(fact.gaps, words)), fact.state, footer)


def fabric_line(problem: Problem, words: Words) -> Line:
    siteless = words("fabric.unlisted" if problem.unlisted else "fabric.controller")
    label = "" if problem.site_count else say.place(problem.site, problem.site_name, words) or siteless
    return Line(say.capital(label), say.in_full(problem, words, load_read=False))
