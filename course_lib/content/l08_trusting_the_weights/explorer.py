"""Lesson 08: correlated features make the coefficients uncertain, and ridge's penalty steadies them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.content.common.explorer_data import around, denoised
from course_lib.content.common.explorer_panels import short_ticks
from course_lib.plots.picture import Picture, panels
from course_lib.plots.style import BEST, DATA, GUIDE, MODEL, PATH, styled
from course_lib.text.wording import number
from course_lib.widgets.controls import Button, Slider
from course_lib.widgets.shapes import dot, key, rings, trace
from course_lib.widgets.widget import Explorer

from .resamples import REFITS, Source, source

HIGHEST_CORRELATION = 0.99
RIDGE_CORRELATION = 0.98
PENALTIES = [0.0, *(float(f"{digit}e{power}") for power in range(-3, 1) for digit in (1, 2, 3, 5, 7)), 10.0]


def _pair(w: Vector) -> str:
    return f"({', '.join(number(weight, 3) for weight in denoised(w, np.abs(w).max()))})"


def _valley_and_cloud(
    title: str, world: Source, centre: Any, reach: float
) -> tuple[Picture, Callable[..., str]]:
    """Return a figure, and the function that draws the result of `Sample.fits` on it and describes it."""
    figure, (left, right) = panels(title, 2, (9.6, 4.4))
    names = ["", ""] if world.data is None else [f" ({name}, standardised)" for name in world.data.names]
    for ax, heading in [(left, "Contours of the cost"), (right, f"{REFITS} bootstrap refits")]:
        ax.set(xlim=around(centre[0], 1.05 * reach), ylim=around(centre[1], reach), aspect="equal")
        ax.set(xlabel=f"w₁{names[0]}", ylabel=f"w₂{names[1]}", title=heading)
        short_ticks(ax)
        truth = dot(ax, f"truth {heading}", DATA, "+", mec=DATA, mew=1.5, markersize=14, zorder=4)
        truth.set_data(world.truth[:, None])
    contours = trace(left, "contours", GUIDE, linewidth=1)
    lowest = dot(left, "minimum", BEST, "*", markersize=16)
    cloud = trace(right, "cloud", MODEL, "o", markersize=3, markeredgewidth=0, alpha=0.5)
    cross = "the true coefficients" if world.data is None else "the fit to your whole table"
    key(left, {"minimum": "the minimum", "cloud": "one refit", str(truth.get_gid()): cross})
    heights = (reach * np.arange(1, 6) / 8) ** 2 / 2

    def show(curvature: Matrix, w: Vector, refits: Matrix) -> str:
        contours.set_data(rings(w, curvature, heights))
        lowest.set_data(w[:, None])
        cloud.set_data(refits.T)
        return (
            f"κ = {number(np.linalg.cond(curvature), 3)}. Over the refits, the standard deviation of w₁ is "
            f"{number(refits[:, 0].std(), 2)}, and that of w₁ + w₂ is {number(refits.sum(axis=1).std(), 2)}."
        )

    return figure, show


def _reach(world: Source, correlation: float) -> float:
    """Return about three standard errors of a coefficient, at this correlation."""
    return float(2.8 * world.noise / np.sqrt(world.m * (1 - correlation**2)))


@styled()
def collinearity(X: Any = None, y: Any = None) -> Explorer:
    """Correlate two features, and see the cost's valley and the bootstrap cloud stretch together.

    With your own two features it starts at their correlation, and the slider mixes them more or less.
    """
    world = source(X, y)
    samples, start = lru_cache(maxsize=1)(world.sample), world.correlation or 0.0
    reach = _reach(world, max(abs(start), HIGHEST_CORRELATION))
    figure, show = _valley_and_cloud(
        "The refits spread along the contours of the cost", world, world.truth, reach
    )

    def move(correlation: float, sample: int) -> str:
        curvature, w, refits = samples(sample).fits(correlation, 0)
        vif = curvature.diagonal().prod() / np.linalg.det(curvature)
        return f"Sample {sample + 1}: VIF = {number(vif, 3)} and {show(curvature, w, refits)}"

    stops = np.union1d(np.arange(-99, 100) / 100, [start])
    return Explorer(
        figure, move, correlation=Slider("correlation", stops, start), sample=Button("New sample")
    )


@styled()
def ridge_penalty(X: Any = None, y: Any = None) -> Explorer:
    """Raise ridge's penalty on two correlated features: the valley rounds and its minimum moves."""
    world = source(X, y)
    samples = lru_cache(maxsize=1)(world.sample)
    correlation = RIDGE_CORRELATION if world.correlation is None else world.correlation
    # The picture holds the cloud around the truth, and zero, where the penalty takes it.
    reach = 1.2 * max(_reach(world, correlation), np.abs(world.truth).max())
    title = "The penalty shrinks the coefficients, and makes them vary less"
    figure, show = _valley_and_cloud(title, world, world.truth, reach)
    route = trace(figure.axes[0], "route", PATH, ":", label="the path of\nthe minimum")
    figure.axes[0].legend(loc="lower left").get_lines()[0].set_animated(False)

    @lru_cache(maxsize=1)
    def minima(sample: int) -> Matrix:
        return np.transpose([samples(sample).fits(correlation, penalty)[1] for penalty in PENALTIES])

    def move(penalty: float, sample: int) -> str:
        curvature, w, refits = samples(sample).fits(correlation, penalty)
        route.set_data(minima(sample))
        cross = "the truth is" if world.data is None else "least squares on your table gives"
        return (
            f"Sample {sample + 1}: the minimum is at w = {_pair(w)}; {cross} {_pair(world.truth)}. "
            f"{show(curvature, w, refits)}"
        )

    return Explorer(figure, move, penalty=Slider("penalty", PENALTIES, 0.0), sample=Button("New sample"))
