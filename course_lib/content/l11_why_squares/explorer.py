"""Lesson 11: what one row does to the squared fit, and to the absolute fit."""

import numpy as np

from course_lib.arguments import Vector
from course_lib.likelihood import cooks_distance, leverage
from course_lib.plots.parts import label_axes
from course_lib.plots.picture import panels
from course_lib.plots.style import DATA, ERROR, GUIDE, MODEL, OTHER, styled
from course_lib.regression import fit_line
from course_lib.solvers.absolute import fit_absolute_line
from course_lib.text.wording import number
from course_lib.widgets.controls import Button
from course_lib.widgets.handles import Points
from course_lib.widgets.shapes import dot, key, trace
from course_lib.widgets.widget import Explorer

SIZES = np.linspace(1000, 2000, 12)
W_TRUE, B_TRUE, SIGMA = 120, 50_000, 20_000
ACROSS, UP = (500, 6000), (0, 900_000)


def ordinary_prices(sample: int) -> Vector:
    """Return the prices of the houses that do not move."""
    return W_TRUE * SIZES + B_TRUE + np.random.default_rng(sample).normal(0, SIGMA, len(SIZES))


@styled()
def one_wrong_row() -> Explorer:
    """Drag one house, and watch the least-squares line and the line of least absolute deviations."""
    figure, (ax,) = panels("One house can change a fit", size=(8.4, 4.6))
    ax.set(xlim=ACROSS, ylim=UP)
    label_axes(ax, ("size (sq ft)", "price ($)"))
    without = trace(ax, "without", GUIDE, ":")
    squares = trace(ax, "squares", MODEL)
    absolute = trace(ax, "absolute", OTHER, "--")
    others = trace(ax, "others", DATA, "o", markersize=5)
    odd = dot(ax, "house", ERROR)
    key(ax, {"squares": "squares", "absolute": "absolute", "without": "squares, without the ringed house"})

    def move(house: Vector, sample: int) -> str:
        prices = ordinary_prices(sample)
        x, y = np.append(SIZES, house[0]), np.append(prices, house[1])
        fits = [fit_line(x, y), fit_absolute_line(x, y), fit_line(SIZES, prices)]
        for line, (w, b) in zip([squares, absolute, without], fits, strict=True):
            line.set_data(ACROSS, w * np.array(ACROSS) + b)
        others.set_data(SIZES, prices)
        slopes = [number(round(w), unit="$") for w, _ in fits]
        return (
            f"The slope is {slopes[0]} by least squares and {slopes[1]} by least absolute deviations. "
            "Without "
            f"this house it is {slopes[2]}. The house's leverage is {leverage(x)[-1]:.2f}, and its Cook's "
            "distance is "
            f"{cooks_distance(x, y)[-1]:,.2f}."
        )

    house = Points(odd, "the odd house", 1800, 300_000, anywhere=True)
    return Explorer(figure, move, house=house, sample=Button("New sample"))
