"""A timeline with its chart, the top applications, and the changes."""

from dataclasses import asdict

from wansleuth.facts.history import Changes, History, TopApplications
from wansleuth.facts.status import Share
from wansleuth.report import problems as say
from wansleuth.report.chart import Chart, Series
from wansleuth.report.facts.wording import illustration, wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words
from wansleuth.status.problem import Problem, worst_first

_DAY, _CLOCK, _ZONED = "%Y-%m-%d", "%H:%M", "%H:%M %Z"


@wording.register
def history(fact: History, words: Words) -> Reply:
    longest_first = sorted(fact.problems, key=lambda one: (one.since or fact.since) - (one.until or fact.until))
    if worst := next((one for one in worst_first(longest_first) if one.trouble), None):
        place = "" if fact.site else say.place(worst.site, worst.site_name, words)
        what = words(
            "history.worst", place=place, what=say.what(worst, words, past=True), when=_when(worst, fact, words)
        )
    else:
        blind = any(gap.read == "statistics" and gap.reason == "empty" for gap in fact.gaps) and not fact.circuits
        what = words(
            "history.no_data" if blind else f"history.{fact.state}",
            elsewhere=any(one.elsewhere for one in fact.problems),
        )
    headline = words(
        "history.title", place=_place(fact, words), window=say.window(fact.since, fact.until, words), what=what
    )
    several = len({circuit.device for circuit in fact.circuits}) > 1
    peaks = (words("history.peak", **say.numbers(asdict(one)), several=several) for one in fact.peaks)
    lines = [
        *(Line(_when(one, fact, words), _entry(one, fact, words)) for one in fact.problems),
        *say.more_lines(fact.more, words),
        *say.share_lines(words("status.applications"), fact.applications),
        *say.gap_lines(fact.gaps, words),
        *(
            Line(
                f"{one.device} {one.color}" if several else one.color,
                words("history.circuit", **say.numbers(asdict(one)), down=say.duration(one.down_seconds, words)),
            )
            for one in fact.circuits
        ),
        Line(words("history.load"), ", ".join(peaks)),
    ]
    lagging = fact.data_until and fact.data_until < fact.until
    remarks = (
        words("history.lag", until=words.time(fact.data_until)) if lagging else "",
        words("history.coarse") if fact.coarse else "",
        words("history.clock", minutes=abs(fact.clock_minutes), ahead=fact.clock_minutes > 0)
        if fact.clock_minutes
        else "",
    )
    footer = " ".join(filter(None, remarks))
    return Reply(headline, tuple(line for line in lines if line.text), fact.state, footer)


@illustration.register
def chart(fact: History, words: Words) -> Chart | None:
    series = tuple(map(Series.of, fact.circuits))
    title = words("history.chart", place=_place(fact, words))
    if not series:
        return None
    return Chart(title, fact.series_since, fact.step_seconds, series, str(words.zone), words.language, fact.until)


def _place(fact: History, words: Words) -> str:
    place = say.capital(say.place(fact.site, fact.site_name, words)) or words("history.fabric")
    return f"{place}, {fact.color}" if fact.color else place


def _when(entry: Problem, fact: History, words: Words) -> str:
    """The date is left out only where the window leaves no doubt of it."""
    if entry.since is None:
        return words("history.undated")
    days = [words.time(at, _DAY) for at in (entry.since, entry.until, fact.since, fact.until)]
    date = "" if days[0] == days[2] == days[3] else f"{_DAY} "
    start = words.time(entry.since, date + _ZONED)
    if entry.until is None:
        return words("history.open", since=start)
    if words.time(entry.until) == words.time(entry.since):
        return start
    end = words.time(entry.until, _ZONED if days[0] == days[1] else f"{_DAY} {_ZONED}")
    return f"{words.time(entry.since, date + _CLOCK)}–{end}"


def _entry(entry: Problem, fact: History, words: Words) -> str:
    where = "" if fact.site or entry.kind == "change" else say.place(entry.site, entry.site_name, words)
    told = f"{say.what(entry, words, past=True)}. {say.whose(entry, words, load_read=bool(fact.site))}".strip()
    told += f" {words('history.earlier')}" if entry.earlier else ""
    told += f" {words('history.later')}" if entry.later else ""
    told += f" {words('history.approximate')}" if entry.approximate else ""
    return f"{say.capital(where)}: {told}" if where else told


@wording.register
def top_applications(fact: TopApplications, words: Words) -> Reply:
    unread = any(gap.read == "apps" for gap in fact.gaps)
    key = "top.title" if fact.applications else "top.unread" if unread else "top.none"
    lines = [
        Line(one.name, words("top.share", percent=f"{one.percent:.0f}", volume=_volume(one)))
        for one in fact.applications
    ]
    lines += [*say.share_lines(words("top.talkers"), fact.talkers), *say.gap_lines(fact.gaps, words)]
    return Reply(
        words(key, place=say.place(fact.site, fact.site_name, words), window=say.window(fact.since, fact.until, words)),
        tuple(lines),
    )


def _volume(share: Share) -> str:
    return f"{share.megabytes / 1000:.1f} GB" if share.megabytes >= 1000 else f"{share.megabytes:g} MB"


@wording.register
def changes(fact: Changes, words: Words) -> Reply:
    lines = [
        Line(words.time(one.since), words("changes.row", detail=one.detail, user=say.user(one, words)))
        for one in fact.changes
    ]
    key = "changes.title" if lines else "changes.unread" if fact.gaps else "changes.none"
    window = fact.since and fact.until and say.window(fact.since, fact.until, words)
    headline = words(key, place=say.place(fact.site, fact.site_name, words), window=window)
    return Reply(headline, (*lines, *say.more_lines(fact.more, words), *say.gap_lines(fact.gaps, words)))
