"""From what a picture shows to its PNG."""

from wansleuth.report.chart import Chart
from wansleuth.report.picture_chart import draw_chart
from wansleuth.report.picture_path import draw_path
from wansleuth.report.route_map import RouteMap

Drawing = RouteMap | Chart


def picture(drawing: Drawing) -> bytes:
    """A PNG, 720 pixels wide. Drawing keeps a processor busy, so call it off the event loop."""
    return draw_chart(drawing) if isinstance(drawing, Chart) else draw_path(drawing)
