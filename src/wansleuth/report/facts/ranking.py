"""Circuits ranked by load, loss or downtime, with their chart."""

from dataclasses import asdict

from wansleuth.facts.ranking import CircuitRanking
from wansleuth.facts.status import MOST_LISTED
from wansleuth.report import problems as say
from wansleuth.report.chart import Chart, Series
from wansleuth.report.facts.wording import illustration, tabulation, wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.table import Table
from wansleuth.report.wording import Words
from wansleuth.status.ranking import BUSY, CircuitRank

_MOST_UNUSED = 5


@wording.register
def ranking(fact: CircuitRanking, words: Words) -> Reply:
    rows = fact.rows[:MOST_LISTED]
    lines = [Line(_label(row, fact), _text(row, fact, words)) for row in rows]
    lines += [*say.rest_lines(fact.count - len(rows), words), *say.gap_lines(fact.gaps, words)]
    if fact.unused_rows:
        told = "; ".join(
            words(f"ranking.unused.{one.reason}", **asdict(one)) for one in fact.unused_rows[:_MOST_UNUSED]
        )
        lines.append(
            Line(words("ranking.unused.label"), told + ("; …" if len(fact.unused_rows) > _MOST_UNUSED else ""))
        )
    headline = words(
        "ranking.title",
        place=_place(fact, words),
        window=say.window(fact.since, fact.until, words),
        what=_answer(fact, words),
    )
    if cut_off := max((row.cut_off_seconds for row in fact.rows), default=0):
        headline += " " + words("ranking.cut_off", cut_off=say.duration(cut_off, words))
    return Reply(headline, tuple(lines), fact.state, words(f"ranking.{fact.by}.footer") if rows else "")


def _place(fact: CircuitRanking, words: Words) -> str:
    place = say.capital(say.place(fact.site, fact.site_name, words)) or words("history.fabric")
    return f"{place}, {fact.color}" if fact.color else place


def _answer(fact: CircuitRanking, words: Words) -> str:
    if not fact.rows:
        return words("ranking.no_color" if fact.color and not fact.gaps else "ranking.no_data", color=fact.color)
    first = fact.rows[0]
    known = {"load": first.p95_mbps, "loss": first.loss, "downtime": first.availability}[fact.by]
    if known is None:
        return words("ranking.no_data")
    return words(
        f"ranking.{fact.by}.{'trouble' if fact.troubled else 'none'}",
        **_values(first, words),
        circuit=_label(first, fact),
        count=fact.count,
        single=fact.count == 1,
        troubled=fact.troubled,
        one=fact.troubled == 1,
        mark=BUSY,
        overall=fact.availability is not None and f"{fact.availability:g}",
        gaps=bool(fact.gaps),
    )


def _label(row: CircuitRank, fact: CircuitRanking) -> str:
    elsewhere = not fact.site and row.site_name.casefold() not in row.device.casefold()
    return f"{row.device} {row.color or row.interface}" + (f" ({row.site_name})" if elsewhere else "")


def _values(row: CircuitRank, words: Words) -> dict[str, object]:
    return say.numbers(asdict(row)) | {
        "availability": row.availability is not None and f"{row.availability:g}",
        "outages": row.outages or None,
        "one_outage": row.outages == 1,
        "down": say.duration(row.down_seconds or 0, words),
        "longest": say.duration(row.longest_seconds or 0, words),
        "flaps": row.flaps or None,
    }


def _text(row: CircuitRank, fact: CircuitRanking, words: Words) -> str:
    values = _values(row, words)
    parts = (words(key, **values) for key in (f"ranking.{fact.by}.row", "ranking.availability", "ranking.rest"))
    return "; ".join(filter(None, (part.strip("; ") for part in parts)))


@illustration.register
def chart(fact: CircuitRanking, words: Words) -> Chart | None:
    series = tuple(one for one in map(Series.of, fact.charted) if one.loss or any(one.down) or one.load)
    if not series:
        return None
    title = words(f"ranking.{fact.by}.chart", place=_place(fact, words))
    return Chart(title, fact.series_since, fact.step_seconds, series, str(words.zone), words.language, fact.until)


@tabulation.register
def table(fact: CircuitRanking, words: Words) -> Table | None:
    if fact.count <= MOST_LISTED:
        return None
    rows = tuple(
        (
            row.device,
            row.site,
            row.site_name,
            row.color,
            row.interface,
            row.carrier,
            row.circuit_id,
            row.rate_mbps,
            row.p95_percent,
            row.p95_mbps,
            row.mean_mbps,
            row.peak_mbps,
            row.loss,
            row.availability,
            row.outages,
            row.down_seconds,
            row.longest_seconds,
            row.data_percent,
        )
        for row in fact.rows
    )
    return Table(f"circuits-by-{fact.by}", words.columns("ranking"), rows)
