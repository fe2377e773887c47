"""Draws loss, latency, outages and load: one panel for each circuit, so that none hides another's gaps."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from itertools import count, groupby
from zoneinfo import ZoneInfo

from wansleuth.report.chart import Chart, Series
from wansleuth.report.picture_canvas import INK, MARGIN, QUIET, WIDTH, Canvas, paragraph
from wansleuth.report.problems import duration
from wansleuth.report.wording import Words
from wansleuth.status.load import FULL

_LOSS, _LOSS_TEXT, _LATENCY, _GRID, _GAP = "#e2666d", "#bb1b25", "#1a5fa8", "#d5dae0", "#e6e9ed"
_DOWN, _LOAD, _FULL = "#2b2f36", "#7fb8a4", "#d98e04"
_LEFT, _RIGHT, _HEIGHT, _LOAD_HEIGHT = 32, WIDTH - 36, 64, 20
_MOST_SERIES = 8
_MOST_TICKS = 6
_TICK_MINUTES = (1, 5, 10, 15, 30, 60, 120, 180, 240, 360, 720, 1440)
# A scale that ended at a healthy circuit's peak would make it look ill.
_LEAST_LOSS, _LEAST_LATENCY = 4, 40

Values = Sequence[float | None]


@dataclass(frozen=True)
class _Axes:
    points: int
    step_seconds: float
    most_loss: float
    most_latency: float
    ticks: list[tuple[float, str]]

    def x(self, point: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * point / self.points


def draw_chart(chart: Chart) -> bytes:
    canvas, words, shown = Canvas(), Words(chart.language, ZoneInfo(chart.zone)), chart.series[:_MOST_SERIES]
    points = max((len(values) for one in shown for values in (one.loss, one.latency_ms)), default=0) or 1
    shown = tuple(
        replace(one, loss=_padded(one.loss, points), latency_ms=_padded(one.latency_ms, points)) for one in shown
    )
    axes = _Axes(
        points,
        chart.step_seconds,
        min(100, _round_up(max([_LEAST_LOSS, *(value or 0 for one in shown for value in one.loss)]))),
        _round_up(max([_LEAST_LATENCY, *(value or 0 for one in shown for value in one.latency_ms)])),
        list(ticks(chart.since, chart.step_seconds * points, words)),
    )
    period = f"{words.time(chart.since)} – {words.time(chart.since + chart.step_seconds * points)}"
    width = WIDTH - 2 * MARGIN
    y = canvas.write(
        MARGIN, MARGIN, paragraph(chart.title, width, 15, INK, bold=True), paragraph(period, width, 12, QUIET)
    )
    y = _legend(canvas, y + 4, words)
    for series in shown:
        y = _panel(canvas, y + MARGIN, series, axes, words)
    if hidden := len(chart.series) - len(shown):
        y = canvas.write(MARGIN, y + MARGIN, paragraph(words("chart.more", count=hidden), width, 12, QUIET))
    return canvas.png(y + MARGIN)


def ticks(since: float, seconds: float, words: Words) -> Iterator[tuple[float, str]]:
    """Round times on the team's clock, each with its share of the way along the axis. Midnight shows its date."""
    fitting = (minutes for minutes in _TICK_MINUTES if seconds / 60 / minutes <= _MOST_TICKS)
    step = timedelta(minutes=next(fitting, 1440 * math.ceil(seconds / 86400 / _MOST_TICKS)))
    midnight = datetime.combine(datetime.fromtimestamp(since, words.zone), time(), words.zone)
    # On the night that the clocks go forward, two times of day are one instant.
    for at, _ in groupby((midnight + number * step).timestamp() for number in count()):
        if at > since + seconds:
            return
        if at >= since:
            clock = words.time(at, "%H:%M")
            yield (at - since) / (seconds or 1), words.time(at, "%m-%d") if clock == "00:00" else clock


def _padded(values: Values, points: int) -> tuple[float | None, ...]:
    known = [value if value is not None and 0 <= value < math.inf else None for value in values]
    return (*known, *[None] * (points - len(known)))


def _round_up(value: float) -> float:
    """To a number whose half is round too."""
    power = 10 ** math.floor(math.log10(value))
    return float(next(step * power for step in (1, 2, 4, 6, 8, 10) if step * power >= value))


def _legend(canvas: Canvas, y: float, words: Words) -> float:
    rows = (
        (("loss", _LOSS, _LOSS_TEXT), ("no_data", _GAP, QUIET), ("latency", _LATENCY, _LATENCY)),
        (("down", _DOWN, INK), ("load", _LOAD, QUIET), ("full", _FULL, QUIET)),
    )
    for row in rows:
        top = y
        for x, (key, swatch, colour) in zip((MARGIN, 140, WIDTH - 92), row, strict=True):
            if key == "latency":
                canvas.line([(x, top + 8.5), (x + 12, top + 8.5)], swatch, 2)
            else:
                canvas.box((x, top + 3), (x + 12, top + 14), swatch)
            y = canvas.write(x + 16, top, paragraph(words(f"chart.{key}"), 90, 12, colour))
    return y


def caption(series: Series, step_seconds: float, words: Words) -> str:
    """An outage comes first, since a circuit that is down loses no probes."""
    if down := duration(sum(series.down) * step_seconds, words):
        return words("chart.was_down", down=down, loss=any(series.loss) and _peak(series.loss))
    return words("chart.peaks", loss=_peak(series.loss), latency=_peak(series.latency_ms)) or words("chart.no_data")


def _panel(canvas: Canvas, y: float, series: Series, axes: _Axes, words: Words) -> float:
    peaks = caption(series, axes.step_seconds, words)
    summary = paragraph(peaks, 180, 12, QUIET, most=1)
    canvas.write(WIDTH - MARGIN - summary.width, y + 1, summary)
    label = paragraph(series.label, WIDTH - 3 * MARGIN - summary.width, 13, INK, bold=True, most=2)
    top = max(canvas.write(MARGIN, y, label), y + summary.height) + 8
    bottom = top + _HEIGHT
    for point, value in enumerate(series.loss):
        if value is None:
            canvas.box((axes.x(point), top), (axes.x(point + 1), bottom), _GAP)
    _grid(canvas, top, axes)
    for point, value in enumerate(series.loss):
        if value:
            height = max(1, _HEIGHT * min(1, value / axes.most_loss))
            canvas.box((axes.x(point), bottom - height), (axes.x(point + 1), bottom), _LOSS)
    for known, run in groupby(enumerate(series.latency_ms), lambda pair: pair[1] is not None):
        line = [(axes.x(point + 0.5), bottom - _HEIGHT * (value or 0) / axes.most_latency) for point, value in run]
        if known and len(line) > 1:
            canvas.line(line, _LATENCY, 1.6)
        elif known:
            canvas.disc(line[0], 1.6, _LATENCY)
    for point, share in enumerate(series.down[: axes.points]):
        if share:
            # However short it was, an outage must show.
            right = axes.x(point) + max(2, share * (axes.x(point + 1) - axes.x(point)))
            canvas.box((axes.x(point), top), (right, bottom), _DOWN)
    return _load_strip(canvas, bottom + 21, series, axes, words) if any(series.load) else bottom + 17


def _load_strip(canvas: Canvas, top: float, series: Series, axes: _Axes, words: Words) -> float:
    loads = _padded(series.load[: axes.points], axes.points)
    most, bottom = 100 if series.load_in_percent else max(value or 0 for value in loads) or 1, top + _LOAD_HEIGHT
    canvas.line([(_LEFT, top), (_RIGHT, top)], _GRID, 0.5)
    for point, value in enumerate(loads):
        if value:
            colour = _FULL if series.load_in_percent and value >= FULL else _LOAD
            height = max(1, _LOAD_HEIGHT * min(1, value / most))
            canvas.box((axes.x(point), bottom - height), (axes.x(point + 1), bottom), colour)
    text = words("chart.peak_load", load=_peak(loads), percent=series.load_in_percent)
    return canvas.write(_LEFT, bottom + 1, paragraph(text, _RIGHT - _LEFT, 11, QUIET, most=1))


def _grid(canvas: Canvas, top: float, axes: _Axes) -> None:
    for share in (0, 0.5, 1):
        y = top + _HEIGHT * (1 - share)
        canvas.line([(_LEFT, y), (_RIGHT, y)], _GRID if share else QUIET, 0.5)
        loss = paragraph(f"{axes.most_loss * share:g}", _LEFT, 11, _LOSS_TEXT, most=1)
        canvas.write(_LEFT - 4 - loss.width, y - 8, loss)
        canvas.write(_RIGHT + 4, y - 8, paragraph(f"{axes.most_latency * share:g}", 32, 11, _LATENCY, most=1))
    for share, text in axes.ticks:
        x, label = axes.x(share * axes.points), paragraph(text, 50, 11, QUIET)
        canvas.line([(x, top), (x, top + _HEIGHT + 3)], _GRID, 0.5)
        canvas.write(x - label.width / 2, top + _HEIGHT + 4, label)


def _peak(values: Values) -> str | None:
    value = max((each for each in values if each is not None), default=None)
    return None if value is None else f"{value:.0f}" if value >= 10 else f"{value:.2g}"
