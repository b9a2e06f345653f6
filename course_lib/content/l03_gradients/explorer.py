"""Lesson 03: the gradient."""

from dataclasses import replace
from typing import Any

import numpy as np

from course_lib.content.common.explorer_data import Data, around, denoised, houses_in_thousands, load
from course_lib.content.common.explorer_panels import (
    contour_panel,
    line_labels,
    short_ticks,
    to_w_and_b,
    window,
)
from course_lib.plots.picture import panels
from course_lib.plots.style import DATA, MODEL, PATH, styled
from course_lib.text.wording import number
from course_lib.widgets.controls import slider
from course_lib.widgets.handles import Handle
from course_lib.widgets.shapes import arrow, dot, key, rings, trace
from course_lib.widgets.widget import Explorer


def _in_handy_units(data: Data) -> Data:
    """Divide x by a power of ten, as the lessons do with sqft, so that w and b can share one scale."""
    unit = 10 ** np.floor(np.log10(np.sqrt(np.mean(data.x**2))))
    if unit == 1:
        return data
    summary = replace(data.summary, x_mean=data.summary.x_mean / unit, R=data.summary.R / [unit, 1])
    names = [f"{data.names[0]} ÷ {number(unit)}"]
    return replace(data, X=data.X / unit, w=data.w * unit, names=names, summary=summary)


@styled()
def gradient_arrow(x: Any = None, y: Any = None) -> Explorer:
    """See the gradient as an arrow on the contours, and ∂J/∂w as the slope of a slice through the cost."""
    own = x is not None or y is not None
    data = _in_handy_units(load(x, y)) if own else load(*houses_in_thousands())
    reach = max(np.ptp(span) for span in window(data, 0.6)) / 2 if own else 100
    centre = (data.w[0], data.b) if own else (160, 20)
    w_span, b_span = around(centre[0], reach), around(centre[1], reach)
    start = (centre[0] - 0.6 * reach, centre[1]) if own else (100, 100)
    M, _ = data.summary.square_system()
    curvature, best = (M.T @ M)[::-1, ::-1], np.array([data.w[0], data.b])  # in the order (w, b)
    highest = max(data.cost(w, b) for w in w_span for b in b_span)

    figure, (left, right) = panels(
        "The gradient points uphill, at a right angle to the contours", 2, (9.6, 4.5)
    )
    contour_panel(left, data, around(centre[0], 1.5 * reach), around(centre[1], 1.5 * reach))
    left.set_aspect("equal")
    cut = trace(left, "cut", DATA, ":", linewidth=1.2)
    level = trace(left, "level", MODEL, linewidth=1.2)
    pointer, here = trace(left, "arrow", PATH, linewidth=3), dot(left, "here", markersize=8)
    right.set(xlim=around(centre[0], 1.05 * reach), ylim=(-0.12 * highest, 1.05 * highest))
    right.set(xlabel="slope w", ylabel="cost J", title="The cost as w changes, with b fixed")
    short_ticks(right)
    curve = trace(right, "slice", DATA, ":")
    tangent, height = trace(right, "tangent", PATH, linewidth=2.5), dot(right, "height", markersize=8)
    key(
        left,
        {"arrow": "gradient, and tangent", "level": "the contour you are on", "slice": "where b is fixed"},
    )
    along = np.linspace(*right.get_xlim(), 80)

    def move(w: float, b: float) -> str:
        point, cost = np.array([w, b]), data.cost(w, b)
        gradient = denoised(curvature @ (point - best), data.size * curvature.max())
        # Steeper is longer, but only up to a length that stays in the picture.
        shown = 0.5 * reach * gradient / (np.hypot(*gradient) + 0.25 * reach)
        pointer.set_data(arrow(point, point + shown, head=0.1 * reach))
        level.set_data(rings(best, curvature, [max(cost - data.best_cost, 0)]))
        here.set_data([w], [b])
        cut.set_data(left.get_xlim(), [b, b])
        curve.set_data(along, data.summary.cost(along[:, None], b))
        nudge = np.array([-0.5, 0.5]) * reach
        tangent.set_data(w + nudge, cost + gradient[0] * nudge)
        height.set_data([w], [cost])
        return (
            f"J = {number(cost)}, ∂J/∂w = {number(gradient[0])} and ∂J/∂b = {number(gradient[1])}. "
            "A longer arrow means a steeper slope, but it is not to scale."
        )

    w_label, b_label = line_labels(data, own)
    point = Handle(here, "the point on the contours", to_w_and_b, anywhere=True, within=(w_span, b_span))
    return Explorer(
        figure,
        move,
        handles=[point],
        w=slider(w_label, w_span, start[0]),
        b=slider(b_label, b_span, start[1]),
    )
