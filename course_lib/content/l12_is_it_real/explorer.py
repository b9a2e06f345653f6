"""Lesson 12: how many intervals contain the truth."""

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.inference import slope_intervals
from course_lib.plots.parts import label_axes
from course_lib.plots.picture import panels
from course_lib.plots.style import DATA, ERROR, MODEL, styled
from course_lib.widgets.controls import Button, Switch, choice, slider
from course_lib.widgets.shapes import key, trace
from course_lib.widgets.widget import Explorer

W_TRUE, B_TRUE, SIGMA = 120, 50_000, 30_000
SHOWN, COUNTED = 100, 3000
BATCHES = 5  # of towns, so that the working arrays stay small
HOUSES = [5, 10, 20, 50, 100]
REACH = 70  # of the picture, to each side of the truth


def towns(houses: int, unevenness: float, sample: int) -> tuple[Vector, Matrix]:
    """Return the sizes, and a row of prices for each town. σ grows as size to the power `unevenness`."""
    size = np.geomspace(800, 4000, houses)
    sigmas = SIGMA * size**unevenness / np.sqrt(np.mean(size ** (2 * unevenness)))  # the same mean variance
    noises = sigmas * np.random.default_rng(sample).standard_normal((COUNTED, houses))
    return size, W_TRUE * size + B_TRUE + noises


@styled()
def hundred_intervals() -> Explorer:
    """Draw the slope's 95% interval in a hundred made-up towns, and count those that contain the truth."""
    figure, (ax,) = panels("The true slope is fixed, and each town has its own interval", size=(8, 3.4))
    ax.set(xlim=(0, SHOWN + 1), ylim=(W_TRUE - REACH, W_TRUE + REACH))
    label_axes(ax, ("town", "slope ($)"))
    ax.axhline(W_TRUE, color=DATA, linewidth=1)
    holding = trace(ax, "holding", MODEL, linewidth=1.2)
    missing = trace(ax, "missing", ERROR, linewidth=3.5)
    key(ax, {"holding": f"contains the true slope, ${W_TRUE}", "missing": "does not contain it"})

    def move(houses: int, unevenness: float, robust: bool, sample: int) -> str:
        kind = "robust" if robust else "classical"
        x, prices = towns(houses, unevenness, sample)
        low, high = np.hstack([slope_intervals(x, batch)[kind] for batch in np.split(prices, BATCHES)])
        holds = (low <= W_TRUE) & (high >= W_TRUE)
        for part, which in [(holding, holds), (missing, ~holds)]:
            shown = np.flatnonzero(which[:SHOWN])
            ends = np.column_stack([low[shown], high[shown], np.full(len(shown), np.nan)])  # NaN is a gap
            part.set_data(np.repeat(shown + 1, 3), ends.ravel())
        return (
            f"{holds[:SHOWN].sum()} of these {SHOWN} {kind} intervals contain the true slope. "
            f"Among the intervals of {COUNTED:,} towns, {holds.mean():.0%} do, "
            f"and their average width is ${np.mean(high - low):.0f}."
        )

    return Explorer(
        figure,
        move,
        houses=choice("houses", HOUSES, 20),
        unevenness=slider("heteroscedasticity", (0, 3), 0, step=0.1),
        robust=Switch("robust standard errors", False),
        sample=Button("New sample"),
    )
