"""From what a picture shows to its PNG."""

from wansleuth.report.chart import Chart
from wansleuth.report.grid import Grid
from wansleuth.report.picture_chart import draw_chart
from wansleuth.report.picture_grid import draw_grid
from wansleuth.report.picture_path import draw_path
from wansleuth.report.route_map import RouteMap

Drawing = RouteMap | Chart | Grid


def picture(drawing: Drawing) -> bytes:
    """A PNG, 720 pixels wide. Drawing keeps a processor busy, so call it off the event loop."""
    if isinstance(drawing, Grid):
        return draw_grid(drawing)
    return draw_chart(drawing) if isinstance(drawing, Chart) else draw_path(drawing)
