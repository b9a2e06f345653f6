"""Lesson 07b's explorer, against a count of every possible sample."""

from itertools import product

import numpy as np
from numpy.testing import assert_allclose

from course_lib import explore
from course_lib.content.l07b_probability.explorer import BEDROOMS, sampling_distribution
from tests.explore.driving import drag, plotted, put

HOUSES = np.array([2, 0, 1, 0, 0, 0, 0, 3])


def with_houses(houses, m):
    return put(explore.distribution_of_the_mean(), bars=np.array([BEDROOMS, houses], dtype=float), m=m)


def test_it_draws_the_distribution_that_every_possible_sample_gives():
    every_mean = np.mean(list(product(np.repeat(BEDROOMS, HOUSES), repeat=3)), axis=1)
    values, counts = np.unique(every_mean, return_counts=True)
    means, chances = sampling_distribution(HOUSES / HOUSES.sum(), 3)
    assert_allclose([means[chances > 0], chances[chances > 0]], [values, counts / counts.sum()])
    explorer = with_houses(HOUSES, 3)
    assert_allclose(explorer.scene.parts["means"].get_xy()[1::5, 1], counts / counts.max())
    assert f"σ/√m = {every_mean.std():.2f}" in explorer.frame["caption"]


def test_the_normal_curve_fits_a_large_sample():
    explorer = with_houses([90, 55, 25, 10, 5, 5, 15, 35], 100)
    corners = explorer.scene.parts["means"].get_xy()
    middles, heights = (corners[1::5, 0] + corners[2::5, 0]) / 2, corners[1::5, 1]
    assert_allclose(np.interp(middles, *plotted(explorer, "normal")), heights, atol=0.04)


def test_bars_can_be_dragged_down_to_one_value_and_to_none():
    explorer = with_houses([0, 0, 0, 40, 0, 0, 0, 0], 5)
    assert "μ = 4.00 and σ = 0.00" in explorer.frame["caption"]
    assert "no houses" in drag(explorer, "bar 4", 4, -3).frame["caption"]
    assert "μ = 7.00" in drag(explorer, "bar 7", 7, 50).frame["caption"]
