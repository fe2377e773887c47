"""Draws a path: the two directions side by side, each running down the screen of a phone."""

from itertools import pairwise

from wansleuth.report.picture_canvas import INK, MARGIN, QUIET, WIDTH, Canvas, Point, paragraph
from wansleuth.report.reply import Tone
from wansleuth.report.route_map import Lane, Link, RouteMap, Stop

_FAINT, _WHITE = "#a9b1bc", "#ffffff"
_ROUTER, _ROUTER_TINT, _HOST_TINT = "#1a5fa8", "#eaf2fb", "#f3f5f7"
# A strong colour, and a tint to put behind it.
_TONES: dict[Tone, tuple[str, str]] = {
    "fault": ("#bb1b25", "#fdecec"),
    "degraded": ("#a85200", "#fff2de"),
    "healthy": ("#17733a", "#e7f6ec"),
    "inconclusive": (QUIET, "#eef0f3"),
}

_COLUMN = (WIDTH - 3 * MARGIN) / 2
# From a column's left edge: the line that icons and arrows sit on, and the start of the text beside them.
_SPINE, _TEXT = 16, 31
_PADDING = 7
# A routing loop can have hundreds of hops.
_MOST_STOPS = 12


def draw_path(route_map: RouteMap) -> bytes:
    canvas = Canvas()
    columns = [(MARGIN, route_map.upstream), (2 * MARGIN + _COLUMN, route_map.downstream)]
    top = _header(canvas, route_map) + MARGIN
    top = max(canvas.write(x, top, paragraph(lane.title, _COLUMN, 13, INK, bold=True, most=2)) for x, lane in columns)
    alarm: Tone = "degraded" if route_map.tone == "degraded" else "fault"
    bottom = max(_lane(canvas, x, top + 6, _shortened(lane), alarm) for x, lane in columns)
    return canvas.png(bottom + MARGIN + 2)


def _header(canvas: Canvas, route_map: RouteMap) -> float:
    left = MARGIN + _TEXT
    title = paragraph(route_map.title, WIDTH - left - MARGIN, 15, INK, bold=True)
    subtitle = paragraph(route_map.subtitle, WIDTH - left - MARGIN, 12, QUIET, most=3)
    bottom = max(title.height + subtitle.height, 20) + 2 * MARGIN + 2
    canvas.box((0, 0), (WIDTH, bottom), _TONES[route_map.tone][1])
    _sign(canvas, (MARGIN + 12, MARGIN + 11), route_map.tone)
    canvas.write(left, canvas.write(left, MARGIN, title) + 2, subtitle)
    return bottom


def _shortened(lane: Lane) -> Lane:
    """Of a very long lane, its ends and the stops around its first failure."""
    count = len(lane.stops)
    if count <= _MOST_STOPS:
        return lane
    links = (*lane.links, *[Link()] * count)
    failing = next((index for index, stop in enumerate(lane.stops) if stop.failure or links[index].failure), 0)
    kept = sorted({0, 1, 2, 3, failing - 1, failing, failing + 1, count - 2, count - 1} & set(range(count)))
    shown = []
    for start, end in pairwise(kept):
        skipped = Link(f"… +{end - start - 1} …", crossed=all(link.crossed for link in links[start:end]))
        shown.append(links[start] if end == start + 1 else skipped)
    return Lane(lane.title, tuple(lane.stops[index] for index in kept), tuple(shown), lane.remark)


def _lane(canvas: Canvas, x: float, y: float, lane: Lane, alarm: Tone) -> float:
    for index, stop in enumerate(lane.stops):
        link = lane.links[index - 1] if 0 < index <= len(lane.links) else Link()
        if index:
            y = _link(canvas, x, y, link, alarm)
        y = _stop(canvas, x, y, stop, alarm, reached=link.crossed)
    remark = paragraph(lane.remark, _COLUMN - 2 * MARGIN, 12, QUIET, most=8)
    if remark.lines:
        y += MARGIN if lane.stops else 0
        canvas.box((x, y), (x + _COLUMN, y + remark.height + 2 * MARGIN), _HOST_TINT, radius=6)
        y = canvas.write(x + MARGIN, y + MARGIN, remark) + MARGIN
    return y


def _stop(canvas: Canvas, x: float, y: float, stop: Stop, alarm: Tone, *, reached: bool) -> float:
    strong, tint = _TONES[alarm]
    width = _COLUMN - _TEXT - 5
    name = paragraph(stop.name, width, 13, INK if reached or stop.failure else QUIET, bold=reached)
    failure = paragraph(stop.failure, _COLUMN - 2 * _PADDING, 12, strong, bold=True, most=6)
    below_name = y + _PADDING + max(name.height, 17) + (3 if failure.lines else 0)
    bottom = below_name + failure.height + _PADDING
    if stop.failure:
        edge, fill = strong, tint
    elif not reached:
        edge, fill = _FAINT, _WHITE
    else:
        edge, fill = (_ROUTER, _ROUTER_TINT) if stop.kind == "router" else (QUIET, _HOST_TINT)
    canvas.box((x, y), (x + _COLUMN, bottom), fill, edge, 2.5 if stop.failure else 1, radius=6)
    centre = (x + _SPINE, y + _PADDING + 8.5)
    if stop.failure:
        _sign(canvas, centre, alarm)
    elif stop.kind == "router":
        _router(canvas, centre, edge)
    else:
        _host(canvas, centre, edge)
    canvas.write(x + _TEXT, y + _PADDING - 0.5, name)
    canvas.write(x + _PADDING, below_name, failure)
    return bottom


def _link(canvas: Canvas, x: float, y: float, link: Link, alarm: Tone) -> float:
    strong = _TONES[alarm][0]
    width = _COLUMN - _TEXT
    texts = (
        paragraph(link.color, width, 12, INK if link.crossed else QUIET, most=3),
        paragraph(link.figures, width, 12, QUIET, most=3),
        paragraph(link.failure, width, 12, strong, bold=True, most=6),
    )
    text_height = sum(text.height for text in texts)
    height = max(text_height + 2 * _PADDING, 50 if link.failure else 30)
    spine, bottom = x + _SPINE, y + height
    colour = strong if link.failure else INK if link.crossed else _FAINT
    if link.crossed:
        canvas.line([(spine, y), (spine, bottom - 6)], colour, 2)
        canvas.polygon([(spine - 5, bottom - 9), (spine + 5, bottom - 9), (spine, bottom)], colour)
    else:
        for offset in range(3, int(height) - 3, 7):
            canvas.line([(spine, y + offset), (spine, y + offset + 3.5)], colour, 2)
    if link.failure:
        _sign(canvas, (spine, y + height / 2 - 2), alarm)
    canvas.write(x + _TEXT, y + (height - text_height) / 2 - 1, *texts)
    return bottom


def _sign(canvas: Canvas, centre: Point, tone: Tone) -> None:
    """Each tone has a shape of its own, for those who cannot tell the colours apart."""
    colour = _TONES[tone][0]
    if tone == "degraded":
        canvas.polygon(_around(centre, (0, -10), (11, 9), (-11, 9)), colour)
    else:
        canvas.disc(centre, 10, colour)
    strokes: dict[Tone, list[list[Point]]] = {
        "fault": [[(-4.5, -4.5), (4.5, 4.5)], [(-4.5, 4.5), (4.5, -4.5)]],
        "degraded": [[(0, -3.5), (0, 3)], [(0, 4.7), (0, 7)]],
        "healthy": [[(-5, 0), (-1.5, 4), (5, -4)]],
        "inconclusive": [[(-3.5, -3), (-2, -5.5), (2, -5.5), (3.5, -3), (0, 0), (0, 2.5)], [(0, 4.2), (0, 6.5)]],
    }
    for stroke in strokes[tone]:
        canvas.line(_around(centre, *stroke), _WHITE, 2.3)


def _router(canvas: Canvas, centre: Point, colour: str) -> None:
    canvas.disc(centre, 9, colour)
    # Two opposed arrows: the usual four would look like the cross that marks a failure.
    for way in (1, -1):
        level = -2.8 * way
        canvas.line(_around(centre, (-5 * way, level), (2 * way, level)), _WHITE, 1.4)
        canvas.polygon(_around(centre, (1.5 * way, level - 2.6), (6 * way, level), (1.5 * way, level + 2.6)), _WHITE)


def _host(canvas: Canvas, centre: Point, colour: str) -> None:
    start, end = _around(centre, (-7.5, -7), (7.5, 3.5))
    canvas.box(start, end, _WHITE, colour, 1.5, radius=1)
    canvas.line(_around(centre, (-9, 6.5), (9, 6.5)), colour, 1.8)


def _around(centre: Point, *offsets: Point) -> list[Point]:
    return [(centre[0] + x, centre[1] + y) for x, y in offsets]
