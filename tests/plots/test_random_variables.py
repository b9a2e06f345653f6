"""The figures of lesson 07b draw what their numbers say."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from course_lib import plots

VALUES, EDGES = [1, 1, 3, 5, 5, 5, 7, 9], [0, 2, 4, 6, 10]


def test_a_histogram_counts_and_its_shaded_area_is_a_share():
    counted = plots.distribution(VALUES, bins=EDGES, title="", label="").axes[0]
    assert [bar.get_height() for bar in counted.patches] == [2, 1, 3, 2]
    ax = plots.distribution(VALUES, bins=EDGES, area=(4, 10), title="", label="").axes[0]
    areas = [sum(bar.get_height() * bar.get_width() for bar in bars) for bars in ax.containers]
    assert areas == pytest.approx([1, 5 / 8])
    assert ax.get_legend_handles_labels()[1] == ["area = 0.62"]


def test_the_normal_curve_has_the_mean_and_spread_of_its_sample():
    (ax,) = plots.distributions({"sample": VALUES}, title="", label="", normal=True).axes
    x, y = ax.lines[0].get_data()
    assert_allclose(y, stats.norm(*stats.norm.fit(VALUES)).pdf(x))
    heights, edges, _ = ax.patches[0].get_data()
    assert heights @ np.diff(edges) == pytest.approx(1)


def test_the_normal_areas_are_the_published_ones():
    assert [ax.get_title()[-5:] for ax in plots.normal_areas(title="").axes] == ["68.3%", "95.4%", "99.7%"]


def test_points_are_marked_by_the_sign_of_their_product():
    (ax,) = plots.quadrants({"": ([0, 1, 3, 4], [0, 5, 1, 6])}, title="", labels=("", "")).axes
    assert [line.get_xydata().tolist() for line in ax.lines[:2]] == [[[0, 0], [4, 6]], [[1, 5], [3, 1]]]
