"""Lesson 07: over-fitting."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.polynomial import Chebyshev

from course_lib import datasets
from course_lib.arguments import Rows, clean_arguments
from course_lib.content.common.explorer_data import Data, covering, denoised, load
from course_lib.content.common.explorer_panels import short_ticks
from course_lib.evaluation import rmse
from course_lib.plots.picture import panels
from course_lib.plots.style import DATA, MODEL, OTHER, Span, styled, ticks
from course_lib.text.wording import counted, number
from course_lib.widgets.controls import Button, counter
from course_lib.widgets.shapes import dot, inside, key, trace
from course_lib.widgets.widget import Explorer

TRAINING_ROWS = 25
HIGHEST_DEGREE = 9
MOST_HELD_OUT_DRAWN = 400
USUAL = [0.005, 0.995]  # the axes hold these quantiles, and grow only for a sample that needs more


@dataclass(frozen=True)
class Split:
    """Rows to train on, and rows to test on."""

    train: Rows
    held_out: Rows


def _split(data: Data, rng: np.random.Generator) -> Split | None:
    """Return a random split, or None if it leaves too little to fit curves to or to test them on."""
    x = data.x
    train, rest = np.split(rng.permutation(len(x)), [min(TRAINING_ROWS, len(x) * 2 // 3)])
    # Rows outside the training range would show extrapolation, and this explorer is about over-fitting.
    held_out = rest[(x[train].min() <= x[rest]) & (x[rest] <= x[train].max())]
    return Split(train, held_out) if len(set(x[train])) > 2 and len(held_out) else None


@styled()
def polynomial_degree(x: Any = None, y: Any = None, *, seed: int = 0) -> Explorer:
    """Fit polynomials to 25 random rows, and test them on the rest. Another `seed` picks other rows."""
    if x is None and y is None:
        ames = datasets.ames()
        data, unit = load(ames.sqft, ames.price), "$"
    else:
        data, unit = load(x, y), ""
    x, y, rng = data.x, data.y, clean_arguments(seed=seed)["seed"]
    first = _split(data, rng)
    if first is None:
        raise ValueError("Too few different values of x to fit curves to some rows and test them on others.")
    splits = [first]
    degrees = np.arange(1, min(HIGHEST_DEGREE, len(set(x[first.train])) - 1) + 1)

    @lru_cache(maxsize=1)
    def fits(sample: int) -> tuple[Split, list[Chebyshev], Any]:
        """Return a sample's rows, its curve of each degree, and their training and held-out errors."""
        while len(splits) <= sample:
            if split := _split(data, rng):
                splits.append(split)
        train, held_out = splits[sample].train, splits[sample].held_out
        # The same curves as a fit to x, x², x³, …, in a form that loses no digits.
        curves = [Chebyshev.fit(x[train], y[train], degree, full=True)[0] for degree in degrees]
        errors = [[rmse(y[rows], curve(x[rows])) for curve in curves] for rows in (train, held_out)]
        return splits[sample], curves, denoised(np.array(errors), data.size)

    figure, (left, right) = panels(f"Polynomials fitted to {len(first.train)} rows, and tested on others", 2)
    usual_x, usual_y = np.quantile(x, USUAL), np.quantile(y, USUAL)
    left.set(xlabel=data.names[0], ylabel=data.target, title="The fitted curve")
    right.set(xlabel="degree", ylabel="RMSE", title="RMSE at each degree so far")
    right.set(xlim=(0.5, degrees[-1] + 0.5), ylim=(0, 3 * y.std()))
    for ax in (left, right):
        short_ticks(ax)
        ticks(ax.yaxis, unit)
    right.set_xticks(degrees)
    others = trace(left, "held-out rows", OTHER, "s", markersize=2.5, markeredgewidth=0)
    seen = trace(left, "training rows", DATA, "o", markersize=5, zorder=3)
    line = trace(left, "curve", MODEL, linewidth=2.5)
    training = trace(right, "training", DATA, "o-", markersize=5)
    testing = trace(right, "held out", OTHER, "s-", markersize=5)
    chosen = dot(right, "chosen", mfc="none", mec=MODEL, mew=2, markersize=13, clip_on=False)
    key(left, {"training": "training rows", "held out": "held-out rows in the same range"})

    def make_room_for(rows: Rows) -> None:
        left.set_xlim(_holding(covering(usual_x, margin=0.1), x[rows]))
        left.set_ylim(_holding(covering(usual_y, margin=0.25), y[rows]))

    make_room_for(first.train)

    def move(degree: int, sample: int) -> str:
        split, curves, errors = fits(sample)
        train, shown = split.train, split.held_out[:MOST_HELD_OUT_DRAWN]
        make_room_for(train)
        seen.set_data(x[train], y[train])
        others.set_data(x[shown], y[shown])
        along = np.linspace(x[train].min(), x[train].max(), 300)
        line.set_data(along, curves[degree - 1](along))
        training.set_data(degrees[:degree], errors[0, :degree])
        testing.set_data(degrees[:degree], errors[1, :degree])
        chosen.set_data(inside(right, [degree, degree], errors[:, degree - 1]))
        on_training, on_others = (number(error, unit=unit) for error in errors[:, degree - 1])
        return (
            f"Sample {sample + 1}, degree {degree}: the RMSE is {on_training} on the {len(train)} "
            f"training rows and {on_others} on {counted(len(split.held_out), 'held-out row')}."
        )

    return Explorer(
        figure, move, degree=counter("degree", 1, int(degrees[-1]), 1), sample=Button("New sample")
    )


def _holding(span: Span, values: Any) -> Span:
    """Return the span, widened only if some of the values lie outside it."""
    return span if span[0] < values.min() and values.max() < span[1] else covering(span, values, margin=0.03)
