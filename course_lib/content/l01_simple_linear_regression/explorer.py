"""Lesson 01: one line is one point on the cost surface."""

from functools import partial
from typing import Any

import numpy as np

from course_lib.content.common.explorer_data import covering, houses_in_thousands, load
from course_lib.content.common.explorer_panels import (
    contour_panel,
    line_labels,
    line_panel,
    to_w_and_b,
    window,
)
from course_lib.plots.picture import panels
from course_lib.plots.style import ERROR, MODEL, styled
from course_lib.text.wording import number
from course_lib.widgets.controls import fine_slider
from course_lib.widgets.handles import Handle
from course_lib.widgets.shapes import dot, inside, sheet, squares
from course_lib.widgets.widget import Explorer

NEAR_ENOUGH = 1.05  # times the best cost


@styled()
def fit_the_line(x: Any = None, y: Any = None) -> Explorer:
    """Fit a line by hand: drag its ends, or its point on the contours of the cost. Errors are squares."""
    own = x is not None or y is not None
    data = load(x, y) if own else load(*houses_in_thousands())
    w_span, b_span = window(data, 1.6) if own else ((0, 300), (-200, 300))
    start = (0, data.y.mean()) if own else (100, 100)

    figure, (left, right) = panels("Every line is one point on the map of the cost", 2)
    show_line = line_panel(left, data)
    contour_panel(right, data, w_span, b_span)
    left.set_title(f"The line{data.sample_note}" if data.sample_note else "The line and its squared errors")
    X, actual = data.drawn
    tiles = sheet(left, "squares", ERROR, linewidth=0.7 if len(actual) <= 50 else 0.3)
    tiles.set(alpha=None, facecolor=(ERROR, 0.16), edgecolor=(ERROR, 0.6))  # so that overlapping ones show
    grips = np.array(covering(data.x, margin=0.04))
    ends, here = dot(left, "ends", MODEL, markersize=7, clip_on=False), dot(right, "here", clip_on=False)
    w_label, b_label = line_labels(data, own)
    slope = fine_slider(w_label, w_span, start[0], data.nudges[0])
    intercept = fine_slider(b_label, b_span, start[1], data.nudges[1])

    def move(w: float, b: float) -> str:
        show_line(w, b)
        tiles.set_xy(squares(left, X[:, 0], actual, w * X[:, 0] + b))
        ends.set_data(inside(left, grips, w * grips + b))
        here.set_data([w], [b])
        cost = data.cost(w, b)
        praise = " You are within 5% of it." if cost <= NEAR_ENOUGH * data.best_cost else ""
        return (
            f"The line with w = {number(w)} and b = {number(b)} has cost J = {number(cost)}. "
            f"The best possible is {number(data.best_cost)}.{praise}"
        )

    def swing(other: int, x: float, y: float) -> dict[str, float]:
        """Turn the line about its other end, as far as both sliders allow."""
        pivot = grips[other]
        height = np.clip(slope.value * pivot + intercept.value, *left.get_ylim())
        w = (y - height) / (grips[1 - other] - pivot)
        if pivot:
            w = np.clip(w, *sorted((height - b) / pivot for b in (intercept.min, intercept.max)))
        w = slope.nearest(w)
        return {"w": w, "b": height - w * pivot}

    handles = [
        Handle(ends, "the left end", partial(swing, 1), index=0, along="y"),
        Handle(ends, "the right end", partial(swing, 0), index=1, along="y"),
        Handle(here, "the point on the contours", to_w_and_b, anywhere=True),
    ]
    return Explorer(figure, move, handles=handles, w=slope, b=intercept)
