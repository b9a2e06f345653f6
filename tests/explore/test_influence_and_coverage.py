"""The explorers of lessons 11 and 12 show what their "try this" says."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from course_lib import explore
from course_lib.content.l12_is_it_real.explorer import towns
from tests.explore.driving import drag, plotted, press, put


def slope(explorer, line):
    x, y = plotted(explorer, line)
    return (y[1] - y[0]) / (x[1] - x[0])


def test_the_lines_and_the_caption_are_those_of_the_dots():
    explorer = explore.one_wrong_row()
    drag(explorer, "the odd house", 3000, 200_000)
    x, y = np.hstack([plotted(explorer, "others"), plotted(explorer, "house")])
    theirs = sm.OLS(y, sm.add_constant(x)).fit()
    assert slope(explorer, "squares") == pytest.approx(theirs.params[1])
    assert f"leverage is {theirs.get_influence().hat_matrix_diag[-1]:.2f}" in explorer.text
    assert f"distance is {theirs.get_influence().cooks_distance[0][-1]:.2f}" in explorer.text


def test_absolute_errors_resist_an_outlier_but_not_leverage():
    explorer = explore.one_wrong_row()
    for _ in range(3):
        slopes = []
        for place in [(1900, 500_000), (1900, 850_000), (5800, 100_000)]:
            drag(explorer, "the odd house", *place)
            slopes.append([slope(explorer, line) for line in ("squares", "absolute")])
        high, higher, far = slopes
        assert higher[0] > high[0] + 50
        assert higher[1] == pytest.approx(high[1])
        assert max(far) < 0
        press(explorer, "New sample")


@pytest.mark.parametrize("robust", [False, True])
def test_each_interval_is_drawn_where_it_lies_and_counted(robust):
    explorer = put(explore.hundred_intervals(), houses=10, unevenness=2, robust=robust)
    size, prices = towns(10, 2, 0)
    kind = "HC3" if robust else "nonrobust"
    for part in ("holding", "missing"):
        places, ends = plotted(explorer, part)
        ends = ends.reshape(-1, 3)[:, :2]
        theirs = sm.OLS(prices[int(places[0]) - 1], sm.add_constant(size))
        assert_allclose(ends[0], theirs.fit(cov_type=kind, use_t=True).conf_int()[1])
        assert set((ends[:, 0] < 120) & (ends[:, 1] > 120)) == {part == "holding"}
    assert explorer.text.startswith(f"{100 - len(ends)} of these 100")


@pytest.mark.parametrize(
    ("houses", "unevenness", "robust", "least", "most"),
    [(5, 0, False, 93, 97), (100, 0, False, 93, 97), (100, 3, False, 60, 80), (100, 3, True, 92, 97)],
)
def test_only_the_robust_switch_allows_for_heteroscedasticity(houses, unevenness, robust, least, most):
    text = put(explore.hundred_intervals(), houses=houses, unevenness=unevenness, robust=robust).text
    assert least <= int(text.split("towns, ")[1].split("%")[0]) <= most
