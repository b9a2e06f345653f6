"""Lesson 07b: the sampling distribution of a mean, for a population of any shape."""

import numpy as np
from numpy.polynomial.polynomial import polypow

from course_lib.arguments import Matrix, Vector
from course_lib.plots.parts import label_axes
from course_lib.plots.picture import panels
from course_lib.plots.random_variables import normal_density
from course_lib.plots.style import DATA, GUIDE, MODEL, styled
from course_lib.widgets.controls import counter
from course_lib.widgets.handles import Points
from course_lib.widgets.shapes import dot, key, sheet, strokes, trace
from course_lib.widgets.widget import Explorer

BEDROOMS = np.arange(1, 9)
HOUSES_AT_START = [90, 55, 25, 10, 5, 5, 15, 35]
MOST_HOUSES, LARGEST_SAMPLE = 100, 100
ACROSS = (0.3, 8.7)
BAR_WIDTH = 0.9  # of the gap between neighbouring values
LARGEST_WITH_GAPS = 8  # sample size: beyond it, the gaps between bars would be under a pixel wide
LOWEST_DRAWN = 1e-3  # of the tallest bar: a lower one would be under a pixel high


def sampling_distribution(probabilities: Vector, m: int) -> tuple[Vector, Vector]:
    """Return every value that the mean of m draws can take, and its exact probability.

    Multiplying polynomials adds their powers and multiplies their coefficients. Adding independent draws
    does the same to their values and their probabilities.
    """
    of_sums = polypow(probabilities, m).astype(float)
    return BEDROOMS[0] + np.arange(len(of_sums)) / m, of_sums


def _bars(middles: Vector, heights: Vector, width: float) -> Matrix:
    left, right, ground = middles - width / 2, middles + width / 2, np.zeros(len(middles))
    return strokes([left, ground], [left, heights], [right, heights], [right, ground]).T


@styled()
def distribution_of_the_mean() -> Explorer:
    """Drag a population into any shape, and watch the distribution of a sample's mean as m grows."""
    figure, (left, right) = panels("The sample size changes the distribution of the mean", 2, (9.6, 4))
    left.set(xlim=ACROSS, ylim=(-4, 1.06 * MOST_HOUSES), xticks=BEDROOMS, title="The population")
    right.set(xlim=ACROSS, ylim=(-0.04, 1.06), xticks=BEDROOMS, title="The sampling distribution of the mean")
    label_axes(left, ("bedrooms", "number of houses"))
    label_axes(right, ("mean bedrooms of m houses", "relative height (tallest = 1)"))
    population = sheet(left, "population", GUIDE, alpha=0.6, linewidth=0)
    tops = dot(left, "tops", DATA, markersize=7)
    sampling = sheet(right, "means", MODEL, alpha=0.55, linewidth=0)
    curve = trace(right, "normal", DATA, "--", linewidth=1.5)
    key(right, {"normal": "the normal curve with mean μ and standard deviation σ/√m"})

    def move(bars: Matrix, m: int) -> str:
        houses = bars[1].round()
        population.set_xy(_bars(bars[0], houses, BAR_WIDTH))
        sampling.set_visible(bool(houses.any()))
        curve.set_visible(bool(np.count_nonzero(houses) > 1))
        if not houses.any():
            return "The population has no houses. Drag a bar up."
        probabilities = houses / houses.sum()
        mu = probabilities @ BEDROOMS
        sigma = np.sqrt(probabilities @ (BEDROOMS - mu) ** 2)
        standard_error = sigma / np.sqrt(m)
        means, chances = sampling_distribution(probabilities, m)
        highest = chances.max()
        if curve.get_visible():
            grid = mu + standard_error * np.linspace(-4, 4, 81)
            expected = normal_density(grid, mu, standard_error) / m  # each possible mean has the width 1/m
            highest = max(highest, expected.max())
            curve.set_data(grid, expected / highest)
        drawn = chances > LOWEST_DRAWN * highest
        width = (BAR_WIDTH if m <= LARGEST_WITH_GAPS else 1) / m
        sampling.set_xy(_bars(means[drawn], chances[drawn] / highest, width))
        return (
            f"The population has μ = {mu:.2f} and σ = {sigma:.2f}. With m = {m}, the sample mean has "
            f"the expected value {mu:.2f} and the standard error σ/√m = {standard_error:.2f}."
        )

    bars = Points(tops, "bar", BEDROOMS, HOUSES_AT_START, along="y", within=(ACROSS, (0, MOST_HOUSES)))
    return Explorer(figure, move, bars=bars, m=counter("sample size m", 1, LARGEST_SAMPLE, 1))
