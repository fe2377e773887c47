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
    points = (
        max((len(values) for one in shown for values in (one.loss, one.latency_ms, one.down, one.load)), default=0) or 1
    )
    has_quality = any(one.loss or one.latency_ms for one in shown) or not any(one.down or one.load for one in shown)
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
    period = f"{words.time(chart.since)} – {words.time(min(chart.since + chart.step_seconds * points, chart.until))}"
    width = WIDTH - 2 * MARGIN
    y = canvas.write(
        MARGIN, MARGIN, paragraph(chart.title, width, 15, INK, bold=True), paragraph(period, width, 12, QUIET)
    )
    y = _legend(canvas, y + 4, words, has_quality=has_quality, has_load=any(any(one.load) for one in shown))
    for series in shown:
        y = (_panel if has_quality else _plain_panel)(canvas, y + MARGIN, series, axes, words)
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


def _legend(canvas: Canvas, y: float, words: Words, *, has_quality: bool, has_load: bool) -> float:
    rows = (
        (("loss", _LOSS, _LOSS_TEXT), ("no_data", _GAP, QUIET), ("latency", _LATENCY, _LATENCY)),
        (("down", _DOWN, INK), ("load", _LOAD, QUIET), ("full", _FULL, QUIET))[: 3 if has_load else 1],
    )
    for row in rows if has_quality else rows[1:]:
        top = y
        for x, (key, swatch, colour) in zip((MARGIN, 140, WIDTH - 92), row, strict=False):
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
    top = _heading(canvas, y, series.label, caption(series, axes.step_seconds, words))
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
    _outages(canvas, top, bottom, series, axes)
    if not any(series.load):
        return bottom + 17
    text = _load_bars(canvas, bottom + 21, _LOAD_HEIGHT, series, axes, words)
    return canvas.write(_LEFT, bottom + 22 + _LOAD_HEIGHT, paragraph(text, _RIGHT - _LEFT, 11, QUIET, most=1))


def _plain_panel(canvas: Canvas, y: float, series: Series, axes: _Axes, words: Words) -> float:
    """Outages and load, for a chart that has no loss or latency."""
    down = duration(sum(series.down) * axes.step_seconds, words)
    top = _heading(canvas, y, series.label, words("chart.was_down", down=down) if down else "")
    height = 2 * _LOAD_HEIGHT if series.load else _LOAD_HEIGHT
    _time_axis(canvas, top, top + height, axes)
    canvas.line([(_LEFT, top + height), (_RIGHT, top + height)], QUIET, 0.5)
    text = _load_bars(canvas, top, height, series, axes, words) if any(series.load) else ""
    _outages(canvas, top, top + height, series, axes)
    return (
        canvas.write(_LEFT, top + height + 18, paragraph(text, _RIGHT - _LEFT, 11, QUIET, most=1))
        if text
        else top + height + 17
    )


def _heading(canvas: Canvas, y: float, label: str, text: str) -> float:
    summary = paragraph(text, 180, 12, QUIET, most=1)
    canvas.write(WIDTH - MARGIN - summary.width, y + 1, summary)
    title = paragraph(label, WIDTH - 3 * MARGIN - summary.width, 13, INK, bold=True, most=2)
    return max(canvas.write(MARGIN, y, title), y + summary.height) + 8


def _outages(canvas: Canvas, top: float, bottom: float, series: Series, axes: _Axes) -> None:
    for point, share in enumerate(series.down):
        if share:
            # However short it was, an outage must show.
            width = max(2, share * (axes.x(point + 1) - axes.x(point)))
            # One that goes on in the next step lies at the end of this one, and so makes one bar.
            left = axes.x(point + 1) - width if any(series.down[point + 1 : point + 2]) else axes.x(point)
            canvas.box((left, top), (left + width, bottom), _DOWN)


def _load_bars(canvas: Canvas, top: float, height: float, series: Series, axes: _Axes, words: Words) -> str:
    """Returns their caption. The top is the circuit's rate, or where that is unknown its peak."""
    loads = _padded(series.load, axes.points)
    most = 100 if series.load_in_percent else max(value or 0 for value in loads) or 1
    canvas.line([(_LEFT, top), (_RIGHT, top)], _GRID, 0.5)
    for point, value in enumerate(loads):
        if value:
            colour = _FULL if series.load_in_percent and value >= FULL else _LOAD
            bar = max(1, height * min(1, value / most))
            canvas.box((axes.x(point), top + height - bar), (axes.x(point + 1), top + height), colour)
    return words("chart.peak_load", load=_peak(loads), percent=series.load_in_percent)


def _grid(canvas: Canvas, top: float, axes: _Axes) -> None:
    for share in (0, 0.5, 1):
        y = top + _HEIGHT * (1 - share)
        canvas.line([(_LEFT, y), (_RIGHT, y)], _GRID if share else QUIET, 0.5)
        loss = paragraph(f"{axes.most_loss * share:g}", _LEFT, 11, _LOSS_TEXT, most=1)
        canvas.write(_LEFT - 4 - loss.width, y - 8, loss)
        canvas.write(_RIGHT + 4, y - 8, paragraph(f"{axes.most_latency * share:g}", 32, 11, _LATENCY, most=1))
    _time_axis(canvas, top, top + _HEIGHT, axes)


def _time_axis(canvas: Canvas, top: float, bottom: float, axes: _Axes) -> None:
    for share, text in axes.ticks:
        x, label = axes.x(share * axes.points), paragraph(text, 50, 11, QUIET)
        canvas.line([(x, top), (x, bottom + 3)], _GRID, 0.5)
        canvas.write(x - label.width / 2, bottom + 4, label)


def _peak(values: Values) -> str | None:
    value = max((each for each in values if each is not None), default=None)
    return None if value is None else f"{value:.0f}" if value >= 10 else f"{value:.2g}"
