"""The figures of lessons 11 and 12 draw the numbers that they are given."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import course_lib as cl
from course_lib import plots

X, Y = np.array([1.0, 2, 4, 5, 8]), np.array([2.0, 1, 6, 4, 7])
WORDS = {"title": "A message", "labels": ("x", "y")}


def drawn(figure, label, panel=0):
    return dict(zip(*figure.axes[panel].get_legend_handles_labels()[::-1], strict=True))[label]


def test_a_bell_peaks_on_the_true_line_and_reaches_three_deviations():
    outline = drawn(plots.bells(X, Y, 2, 1, 0.5, **WORDS), "the noise").get_paths()[0].vertices
    assert outline[outline[:, 0].argmax(), 1] == pytest.approx(2 * outline[:, 0].min() + 1)
    assert np.ptp(outline[:, 1]) == pytest.approx(6 * 0.5)


def test_each_twin_has_its_own_curves():
    figure = plots.twin_curves(X, {"left": {"a": Y}, "right": {"a": -Y}}, title="Twins", label="x")
    assert_allclose([drawn(figure, "a", panel).get_ydata() for panel in (0, 1)], [Y, -Y])


def test_rival_lines_and_the_ring():
    figure = plots.rival_lines(X, Y, {"one": (np.array([2.0]), 1)}, ringed=("odd", 2), **WORDS)
    assert_allclose(drawn(figure, "one").get_xydata(), [[1, 3], [8, 17]])
    assert_allclose(drawn(figure, "odd").get_xydata(), [[4, 6]])


def test_the_fit_runs_through_the_middle_of_its_band():
    figure = plots.bands(X, Y, X, {"near": (Y - 1, Y + 1), "far": (Y - 2, Y + 5)}, **WORDS)
    assert_allclose(drawn(figure, "the fit").get_ydata(), Y)
    assert drawn(figure, "far").get_paths()[0].vertices[:, 1].max() == 12


def test_errors_keep_their_order():
    assert_allclose(plots.errors_in_order(X, Y, **WORDS).axes[0].lines[0].get_xydata().T, [X, Y])


def test_histograms_share_their_bins():
    figure = plots.histograms({"a": [0, 1, 1], "b": [4]}, bins=2, **WORDS)
    assert [drawn(figure, name).get_data().values.tolist() for name in "ab"] == [[3, 0], [0, 1]]


def test_each_shuffle_has_its_own_line():
    order = [4, 2, 0, 1, 3]
    points, line = plots.shuffles(X, Y, [order], **WORDS).axes[1].lines
    assert_allclose(points.get_ydata(), Y[order])
    assert_allclose(line.get_ydata(), np.polyval(np.polyfit(X, Y[order], 1), [1, 8]))


def test_both_tails_count():
    figure = plots.tails([-3, -2, -1, 0, 1.9, 2.5], -2, title="Tails", label="w")
    assert drawn(figure, "as far, or further").get_data().values.sum() == 3


def test_students_curve_is_in_counts_per_bin():
    figure = plots.tails([-4, 0, 1, 2], 1, title="Tails", label="t", spare=3)
    t, counts = drawn(figure, "t distribution").get_data()
    assert_allclose(counts, 4 * 0.25 * stats.t.pdf(t, 3))


def test_the_climb_is_t_squared():
    height = drawn(plots.climb(X, Y, title="Climb", label="w"), "a slope of zero").get_ydata()
    assert height == pytest.approx(cl.t_statistics(X, Y)[1] ** 2)


def test_a_quantile_plot_pairs_sorted_scores_with_normal_quantiles():
    normal, scores = plots.quantiles({"a": Y}, title="Q–Q").axes[0].lines[0].get_xydata().T
    assert_allclose(normal, stats.norm.ppf([0.1, 0.3, 0.5, 0.7, 0.9]), atol=1e-12)
    assert_allclose(scores, np.sort(stats.zscore(Y)), atol=1e-12)
