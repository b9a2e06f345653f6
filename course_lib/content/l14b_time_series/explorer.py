"""Lesson 14b: how often two unrelated series give a significant slope."""

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.inference import t_multiplier
from course_lib.plots.parts import label_axes
from course_lib.plots.picture import panels
from course_lib.plots.style import DATA, ERROR, GUIDE, MODEL, OTHER, styled
from course_lib.time_series import persistent_series
from course_lib.widgets.controls import Button, choice, slider
from course_lib.widgets.shapes import key, strokes, trace
from course_lib.widgets.widget import Explorer

PAIRS = 1000
ROWS = [30, 60, 120, 240]
LARGEST_T = 12  # that the histogram shows; a larger one is counted in the last bar
BARS_TO_THE_CRITICAL_VALUE = 4  # so that no bar holds both significant and other results


def standardised_pairs(rho_x: float, rho_y: float, rows: int, sample: int) -> tuple[Matrix, Matrix]:
    """Return many series x and as many unrelated series y, one in each row."""
    shocks = np.random.default_rng(sample).standard_normal((2, PAIRS, rows))
    x, y = persistent_series(shocks[0], rho_x), persistent_series(shocks[1], rho_y)
    x, y = ((each - each.mean(axis=1, keepdims=True)) / each.std(axis=1, keepdims=True) for each in (x, y))
    return x, y


def classical_t(x: Matrix, y: Matrix) -> Vector:
    """Return the t statistic of the slope for each pair of standardised series, from their correlation."""
    r = np.mean(x * y, axis=1)
    return r * np.sqrt((x.shape[1] - 2) / (1 - r**2))


@styled()
def unrelated_series() -> Explorer:
    """Set the persistence of two unrelated series, and count how often the classical t test links them."""
    figure, (left, right) = panels("Persistent series look related when they are not", 2, size=(9, 3.8))
    left.set(xlim=(0, 100), ylim=(-4, 4), title="one pair")
    label_axes(left, ("time (% of the rows)", "standardised value"))
    right.set(xlim=(-LARGEST_T - 1, LARGEST_T + 1), ylim=(0, 25), title=f"{PAIRS:,} pairs")
    label_axes(right, ("t statistic of the slope", "% of the pairs"))
    left.axhline(0, color=GUIDE, linewidth=1)
    x_line, y_line = trace(left, "x", MODEL, linewidth=1.5), trace(left, "y", OTHER, "--", linewidth=1.5)
    kept = trace(right, "kept", DATA, linewidth=1.5)
    rejected = trace(right, "rejected", ERROR, linewidth=4, solid_capstyle="butt")
    key(left, {"x": "x", "y": "y", "kept": "not significant", "rejected": "significant"})

    def move(rho_x: float, rho_y: float, rows: int, sample: int) -> str:
        x, y = standardised_pairs(rho_x, rho_y, rows, sample)
        x_line.set_data(np.linspace(0, 100, rows), x[0])
        y_line.set_data(np.linspace(0, 100, rows), y[0])
        t, critical_value = classical_t(x, y), t_multiplier(rows - 2)
        width = critical_value / BARS_TO_THE_CRITICAL_VALUE
        bars, counts = np.unique(np.clip(t, -LARGEST_T, LARGEST_T) // width, return_counts=True)
        middles, heights = (bars + 0.5) * width, 100 * counts / PAIRS
        beyond = np.abs(middles) > critical_value
        for part, which in [(kept, ~beyond), (rejected, beyond)]:
            part.set_data(strokes([middles[which], 0 * heights[which]], [middles[which], heights[which]]))
        return (
            f"The pair on the left has t = {t[0]:.1f}. Of {PAIRS:,} unrelated pairs, "
            f"{np.mean(np.abs(t) > critical_value):.0%} have a significant slope. A valid test gives about "
            "5%."
        ).replace("-", "−")

    return Explorer(
        figure,
        move,
        rho_x=slider("persistence of x", (0, 1), 0, step=0.01),
        rho_y=slider("persistence of y", (0, 1), 0, step=0.01),
        rows=choice("rows", ROWS, 120),
        sample=Button("New sample"),
    )
