"""Lesson 00: do widgets work here?"""

from course_lib.plots.picture import panels
from course_lib.plots.style import MODEL, styled
from course_lib.text.wording import number
from course_lib.widgets.controls import slider
from course_lib.widgets.handles import Handle
from course_lib.widgets.shapes import trace
from course_lib.widgets.widget import Explorer


@styled()
def slider_test() -> Explorer:
    """Tilt a line, with a slider or by its end."""
    figure, (ax,) = panels("If the line tilts, sliders work", size=(5, 2.4))
    ax.set(xlim=(-1.1, 1.1), ylim=(-2.2, 2.2), xticks=[-1, 0, 1], yticks=[-2, 0, 2], xlabel="x", ylabel="y")
    line = trace(ax, "line", MODEL, linewidth=3)

    def move(slope: float) -> str:
        line.set_data([-1, 1], [-slope, slope])
        return f"The line y = {number(slope)}·x."

    def lift(x: float, y: float) -> dict[str, float]:
        return {"slope": y}

    end = Handle(line, "the line's right end", lift, index=1, along="y", within=((-1, 1), (-2, 2)))
    return Explorer(figure, move, handles=[end], slope=slider("slope (y per x)", (-2, 2), 1, step=0.05))
