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
        "peers": names(problem.peers, problem.peer_count, words)
        if few
        else words("problem.peers", count=problem.peer_count),
        "detail": problem.detail.rstrip(". "),
        "user": user(problem, words),
        "peer_site": site_label(problem.peer_site, words),
        "rx_errors": problem.rx_errors or None,
        "tx_errors": problem.tx_errors or None,
        "one": problem.count == 1,
        "color": words("problem.color", color=problem.color, carrier=problem.carrier),
    }


def user(change: Problem, words: Words) -> str:
    """Who made a change is for the room alone to know."""
    return words("problem.withheld") if change.user and words.for_model else change.user


def site_label(label: str, words: Words) -> str:
    """A site's name, or "site 20" for one that has only an id."""
    return words("place", site=label) if label.isdecimal() else label


def site_names(first: Sequence[str], count: int, words: Words) -> str:
    return names([site_label(label, words) for label in first], count, words)


def names(first: Sequence[str], count: int, words: Words) -> str:
    listed = ", ".join(first)
    return words("problem.and_more", names=listed, count=count - len(first)) if count > len(first) else listed


def what(problem: Problem, words: Words, *, past: bool = False) -> str:
    """What is wrong, with no time and no full stop."""
    values = _values(problem, words)
    if problem.site_count:
        shared = words(f"problem.shared.{problem.kind}", **values)
        sites = site_names(problem.sites, problem.site_count, words)
        return words("problem.many", site_count=problem.site_count, what=shared, sites=sites)
    now, then = f"problem.{problem.kind}", f"problem.past.{problem.kind}"
    told = words.first(*((then, now) if past else (now, then)), facts=values)
    return ", ".join([told, *(words(f"problem.also.{kind}", past=past, **values) for kind in problem.also)])


def what_and_since(problem: Problem, words: Words) -> str:
    told, since = what(problem, words), words.time(problem.since)
    told = words("problem.since", what=told, since=since, earlier=problem.earlier) if since else told
    return words("problem.muted", what=told, until=words.time(problem.muted_until)) if problem.muted_until else told


def where_and_what(problem: Problem, words: Words) -> str:
    """One sentence, for a list of several sites' problems."""
    return words("digest.now", place=place(problem.site, problem.site_name, words), what=what_and_since(problem, words))


def whose(problem: Problem, words: Words, *, load_read: bool = True) -> str:
    """Whose fault it is and how sure that is, and who suffers with it. Nothing where the problem says it all."""
    told = ""
    if problem.site_count:
        told = words("side.carrier_shared", carrier=problem.carrier) if problem.side else ""
    elif problem.confidence and problem.kind != "link_full":
        side = "circuit_down" if (problem.kind, problem.side) == ("circuit_down", "circuit") else problem.side
        lone = problem.confidence == "possible" and problem.peer_count == 1
        extra = {
            "sure": words(f"side.{problem.confidence}"),
            "lone": lone,
            "unloaded": load_read and problem.kind in POOR,
        }
        told = words(f"side.{side}", **_values(problem, words) | extra)
    return f"{told} {who_is_hit(problem, words)}".strip()


def who_is_hit(problem: Problem, words: Words) -> str:
    told, count = [], problem.dependants
    if problem.cut_off:
        sites = site_names(problem.cut_off_sites, problem.cut_off, words)
        told.append(words("problem.cut_off", count=problem.cut_off > 1 and problem.cut_off, sites=sites))
    if count > problem.cut_off:
        sites = site_names(problem.dependant_sites, count, words) if problem.dependant_sites else ""
        told.append(words("problem.dependants", count=count, one=count == 1, color=problem.color, sites=sites))
    return " ".join(told)


def in_full(problem: Problem, words: Words, *, load_read: bool = True) -> str:
    return f"{what_and_since(problem, words)}. {whose(problem, words, load_read=load_read)}".strip()


def figures(loss: float | None, latency_ms: float | None, jitter_ms: float | None, words: Words) -> str:
    values = numbers({"loss": loss, "latency_ms": latency_ms, "jitter_ms": jitter_ms})
    return words("status.figures", measured=loss is not None, **values)


def window(since: float, until: float, words: Words) -> str:
    """The date and the zone are said once where both ends share them."""
    if words.time(since, "%Y-%m-%d %Z") == words.time(until, "%Y-%m-%d %Z"):
        return words("history.window", since=words.time(since, "%Y-%m-%d %H:%M"), until=words.time(until, "%H:%M %Z"))
    return words("history.window", since=words.time(since), until=words.time(until))


def duration(seconds: float, words: Words) -> str:
    """As in "6 h 10 min". Nothing for no time at all."""
    minutes = round(seconds / 60)
    if not minutes:
        return words("duration.seconds", seconds=round(seconds)) if round(seconds) else ""
    days, hours = divmod(minutes // 60, 24) if minutes >= 48 * 60 else (0, minutes // 60)
    parts = {"days": days or None, "hours": hours or None, "minutes": (not days and minutes % 60) or None}
    return words("duration.long", **parts).strip()


def more_lines(count: int, words: Words) -> list[Line]:
    return [Line("", words("problem.more", count=count))] if count else []


def rest_lines(count: int, words: Words) -> list[Line]:
    """For the rows of a long list that only its file has."""
    return [Line("", words("problem.in_file", count=count))] if count > 0 else []


def uptime(hours: float | None, words: Words) -> str:
    return "" if hours is None else words("status.uptime", days=hours >= 48 and int(hours / 24), hours=f"{hours:g}")


def share_lines(label: str, shares: Sequence[Share]) -> list[Line]:
    return [Line(label, ", ".join(f"{one.name} {one.percent:.0f}%" for one in shares))] if shares else []


def gap_lines(gaps: Iterable[Gap], words: Words) -> list[Line]:
    texts = [
        words(
            "unread.one",
            read=words(f"unread.read.{gap.read}"),
            subject=gap.subject,
            reason=words(f"unread.reason.{gap.reason}", detail=gap.detail, raised=words.time(gap.since)),
            since=gap.reason != "unconfirmed" and words.time(gap.since),
        )
        for gap in gaps
    ]
    return [Line(words("unread.label"), capital("; ".join(texts)) + ".")] if texts else []
