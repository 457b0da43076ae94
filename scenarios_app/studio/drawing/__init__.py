"""A scenario's graph as SVG, worded in the active language."""

from django.utils.safestring import SafeString, mark_safe

from scenarios_app.studio.drawing.figure import figure_of
from scenarios_app.studio.drawing.layout import lay_out
from scenarios_app.studio.drawing.loops import untangle
from scenarios_app.studio.drawing.marks import Marks
from scenarios_app.studio.drawing.svg import render
from scenarist.dialog.format.scenario import Scenario

__all__ = ["Marks", "draw"]


def draw(scenario: Scenario, marks: Marks | None = None) -> SafeString:
    """Carries its own styles, so it can stand in a page or in a file. The scenario may have any problem."""
    figure = untangle(figure_of(scenario))
    return mark_safe(render(figure, lay_out(figure), marks or Marks()))
