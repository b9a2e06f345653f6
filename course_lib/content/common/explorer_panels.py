"""Panels that several explorers show."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, MaxNLocator

from course_lib.plots.parts import Span, cost_contours, minimum, observations
from course_lib.plots.style import DATA, ERROR, MODEL, log_ticks, ticks
from course_lib.widgets.controls import Slider, slider
from course_lib.widgets.shapes import dot, strokes, trace

from .explorer_data import Data, around, covering


def short_ticks(ax: Axes) -> None:
    """Give both axes a few short labels."""
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        ticks(axis)


def log_height(ax: Axes, span: Span) -> None:
    """Make the upright axis logarithmic."""
    ax.set(yscale="log", ylim=span)
    ax.yaxis.set_major_locator(LogLocator(numticks=6))
    log_ticks(ax.yaxis)


def line_panel(ax: Axes, data: Data) -> Callable[[float, float], None]:
    """Draw data with one feature. Return the function that lays the line (w, b) and its errors over it."""
    X, y = data.drawn
    x, ends = X[:, 0], np.array(covering(data.x))
    ax.set(xlabel=data.names[0], ylabel=data.target, xlim=ends, ylim=covering(data.y, margin=0.35))
    ax.set_title("The line and its errors" if not data.sample_note else f"The line{data.sample_note}")
    short_ticks(ax)
    observations(ax, x, y)
    errors = trace(ax, "errors", ERROR, linewidth=1.5 if len(y) <= 50 else 0.5)
    line = trace(ax, "line", MODEL, linewidth=2.5)

    def show(w: float, b: float) -> None:
        line.set_data(ends, w * ends + b)
        errors.set_data(strokes([x, y], [x, w * x + b]))

    return show


def view_sliders(turn: float, tilt: float) -> dict[str, Slider]:
    """Return the two controls that a Turntable moves."""
    return {
        "turn": slider("turn the view (°)", (-180, 180), turn, step=1),
        "tilt": slider("tilt the view (°)", (0, 60), tilt, step=1),
    }


def window(data: Data, size: float) -> tuple[Span, Span]:
    """Return spans of w and b around the best line. With `size` above 1 they hold (0, 0) and the baseline."""
    b_reach = max(abs(data.b), abs(data.y.mean() - data.b), 2 * data.y.std())
    return around(data.w[0], size * data.reach[0]), around(data.b, size * b_reach)


def contour_panel(ax: Axes, data: Data, w_span: Span, b_span: Span) -> None:
    """Draw the contours of J, with a star at the minimum."""
    cost_contours(ax, data.summary, w_span, b_span)
    minimum(ax, data.w[0], data.b)
    ax.set(xlabel="slope w", ylabel="intercept b", title="Contours of J (★ is lowest)")
    short_ticks(ax)


def start_marker(ax: Axes) -> Line2D:
    """Add the square that marks where descent starts."""
    return dot(ax, "start", DATA, "s", markersize=7, zorder=4.5, clip_on=False)


def to_w_and_b(x: float, y: float) -> dict[str, float]:
    """Read a place on the contours as values for the controls w and b."""
    return {"w": x, "b": y}


def line_labels(data: Data, own: bool) -> tuple[str, str]:
    """Return the labels, with units, of the sliders for w and b."""
    if own:
        return f"w (per {data.names[0]})", f"b ({data.target})"
    return "slope w ($ per sqft)", "intercept b ($1,000s)"
