"""Pictures of what a student's function does, beside what it should do. Each is given that function."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_lib import datasets
from course_lib.arguments import Matrix, Vector
from course_lib.authoring import Function
from course_lib.plots.parts import cost_contours, label_axes, minimum, observations
from course_lib.plots.picture import Picture, panels
from course_lib.plots.style import GUIDE, MODEL, PATH, styled
from course_lib.regression import fit_line, step
from course_lib.solvers.summary import summarize

SIZE = (6.4, 3.1)
SLOPE, INTERCEPT = 150.0, 50.0
START, RATE, STEPS = (20.0, 10.0), 0.1, 12
W_SPAN, B_SPAN = (-40.0, 220.0), (-40.0, 140.0)
RIGHT: dict[str, Any] = {"color": GUIDE, "linewidth": 7, "alpha": 0.55, "solid_capstyle": "round"}


def _houses() -> tuple[Vector, Vector]:
    """Return size and price in thousands, the smallest house first."""
    houses = datasets.houses().sort_values("sqft")
    return houses["sqft"].to_numpy() / 1000, houses["price"].to_numpy() / 1000


def _panel(title: str, labels: tuple[str, str]) -> tuple[Picture, Axes]:
    figure, (ax,) = panels(title, size=SIZE)
    label_axes(ax, labels)
    return figure, ax


@styled()
def _two_lines(title: str, yours: Vector, right: Vector) -> Picture:
    x, y = _houses()
    figure, ax = _panel(title, ("size (1,000 sqft)", "price ($1,000s)"))
    observations(ax, x, y, label="houses")
    ax.plot(x, right, label="expected", **RIGHT)
    ax.plot(x, np.reshape(yours, x.shape), label="yours", color=MODEL)
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def line(predict_line: Function) -> Picture:
    x, _ = _houses()
    yours = predict_line(x.copy(), SLOPE, INTERCEPT)
    return _two_lines(f"Your line, for w = {SLOPE:g} and b = {INTERCEPT:g}", yours, SLOPE * x + INTERCEPT)


def predictions(predict: Function) -> Picture:
    def predict_line(x: Vector, w: float, b: float) -> Vector:
        return predict(x[:, None], np.array([w]), b)

    return line(predict_line)


def fitted_line(fit: Function) -> Picture:
    x, y = _houses()
    (w, b), (best_w, best_b) = fit(x.copy(), y.copy()), fit_line(x, y)
    return _two_lines("The line that your fit_line finds", w * x + b, best_w * x + best_b)


def _path(update: Function) -> Matrix:
    """Return the points (w, b) that an update of one weight passes through."""
    x, y = _houses()
    w, b, points = np.array(START[:1]), START[1], [START]
    for _ in range(STEPS):
        w, b = update(x[:, None].copy(), y.copy(), w, b, RATE)
        points.append((np.asarray(w).item(), np.asarray(b).item()))
    return np.array(points, dtype=float)


@styled()
def _two_paths(title: str, yours: Matrix) -> Picture:
    x, y = _houses()
    figure, ax = _panel(title, ("slope w", "intercept b"))
    cost_contours(ax, summarize(x[:, None], y), W_SPAN, B_SPAN)  # a path that runs away leaves the picture
    ax.plot(*_path(step).T, label="expected", **RIGHT)
    ax.plot(*yours.T, "o-", label="yours", color=PATH, markersize=4)
    ax.annotate("start", START, xytext=(8, -12), textcoords="offset points")
    minimum(ax, *fit_line(x, y), label="lowest J")
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def steps(update: Function) -> Picture:
    return _two_paths(f"{STEPS} of your steps, on the contours of J", _path(update))


def line_steps(line_step: Callable[..., tuple[float, float]]) -> Picture:
    def update(X: Matrix, y: Vector, w: Any, b: float, alpha: float) -> tuple[float, float]:
        return line_step(X[:, 0], y, np.asarray(w).item(), b, alpha)

    return steps(update)


def descent(descend: Function) -> Picture:
    x, y = _houses()
    ws, bs, _ = descend(x[:, None], y, np.array(START[:1]), START[1], RATE, STEPS)
    return _two_paths("Your descent, on the contours of J", np.column_stack([np.ravel(ws), bs]).astype(float))
