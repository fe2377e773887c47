"""The sentences that status and history share: a problem, whose it is, a gap, a site."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from wansleuth.facts.status import Share
from wansleuth.report.reply import Line
from wansleuth.report.wording import Words
from wansleuth.status.problem import POOR, Gap, Problem

_MOST_PEERS = 2


def place(site: str | None, name: str, words: Words) -> str:
    return words("place", site=site, name=name) if site else ""


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def numbers(values: Mapping[str, object]) -> dict[str, object]:
    """8.0 as 8, and 12.3456 as 12.3."""
    return {
        key: f"{round(one, 2 if one < 1 else 1):g}" if isinstance(one, float) else one for key, one in values.items()
    }


def _values(problem: Problem, words: Words) -> dict[str, object]:
    few = problem.peer_count <= _MOST_PEERS or problem.side == "peer"
    return numbers(asdict(problem)) | {
        "peers": _names(problem.peers, problem.peer_count, words)
        if few
        else words("problem.peers", count=problem.peer_count),
        "detail": problem.detail.rstrip(". "),
        "user": "" if words.for_model else problem.user,
        "one": problem.count == 1,
    }


def _names(first: Sequence[str], count: int, words: Words) -> str:
    names = ", ".join(first)
    return words("problem.and_more", names=names, count=count - len(first)) if count > len(first) else names


def what(problem: Problem, words: Words, *, past: bool = False) -> str:
    """What is wrong, with no time and no full stop."""
    values = _values(problem, words)
    if problem.site_count:
        shared = words(f"problem.shared.{problem.kind}", **values)
        sites = _names(problem.sites, problem.site_count, words)
        return words("problem.many", site_count=problem.site_count, what=shared, sites=sites)
    now, then = f"problem.{problem.kind}", f"problem.past.{problem.kind}"
    return words.first(*((then, now) if past else (now, then)), facts=values)


def what_and_since(problem: Problem, words: Words) -> str:
    told, since = what(problem, words), words.time(problem.since)
    return words("problem.since", what=told, since=since, earlier=problem.earlier) if since else told


def whose(problem: Problem, words: Words, *, load_read: bool = True) -> str:
    """Whose fault it is and how sure that is, and who suffers with it. Nothing where the problem says it all."""
    told = ""
    if problem.site_count:
        told = words("side.carrier_shared") if problem.side else ""
    elif problem.confidence and problem.kind != "link_full":
        side = "circuit_down" if (problem.kind, problem.side) == ("circuit_down", "circuit") else problem.side
        lone = problem.confidence == "possible" and problem.peer_count == 1
        extra = {
            "sure": words(f"side.{problem.confidence}"),
            "lone": lone,
            "unloaded": load_read and problem.kind in POOR,
        }
        told = words(f"side.{side}", **_values(problem, words) | extra)
    count = problem.dependants
    others = words("problem.dependants", count=count, one=count == 1, color=problem.color) if count else ""
    return f"{told} {others}".strip()


def in_full(problem: Problem, words: Words, *, load_read: bool = True) -> str:
    return f"{what_and_since(problem, words)}. {whose(problem, words, load_read=load_read)}".strip()


def figures(loss: float | None, latency_ms: float | None, jitter_ms: float | None, words: Words) -> str:
    values = numbers({"loss": loss, "latency_ms": latency_ms, "jitter_ms": jitter_ms})
    return words("status.figures", measured=loss is not None, **values)


def more_lines(count: int, words: Words) -> list[Line]:
    return [Line("", words("problem.more", count=count))] if count else []


def share_lines(label: str, shares: Sequence[Share]) -> list[Line]:
    return [Line(label, ", ".join(f"{one.name} {one.percent:.0f}%" for one in shares))] if shares else []


def gap_lines(gaps: Iterable[Gap], words: Words) -> list[Line]:
    texts = [
        words(
            "unread.one",
            read=words(f"unread.read.{gap.read}"),
            subject=gap.subject,
            reason=words(f"unread.reason.{gap.reason}"),
            since=words.time(gap.since),
        )
        for gap in gaps
    ]
    return [Line(words("unread.label"), capital("; ".join(texts)) + ".")] if texts else []
