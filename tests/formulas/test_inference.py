"""Lesson 12's formulas, against statsmodels and simulation."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import course_lib as cl
from course_lib.exercises.catalogue import ITEMS

AMES = cl.datasets.ames()[:40]
X, Y = AMES[["sqft", "bedrooms", "age"]], AMES["price"]
THEIRS = sm.OLS(Y, sm.add_constant(X)).fit()


def test_t_and_p():
    t = cl.t_statistics(X, Y)
    assert_allclose(t, THEIRS.tvalues)
    assert_allclose(cl.p_values(t, 36), THEIRS.pvalues)
    assert cl.p_values(cl.t_multiplier(36), 36) == pytest.approx(0.05)


@pytest.mark.parametrize("q", [1, 2, 3])
@pytest.mark.parametrize("offset", [0, 1e12])
def test_f_rss_and_adjusted_r_squared(q, offset):
    assert cl.f_statistic(X, Y + offset, q) == pytest.approx(THEIRS.f_test(np.eye(4)[-q:]).fvalue)
    assert cl.rss(X, Y + offset) == pytest.approx(THEIRS.ssr)
    assert cl.adjusted_r_squared(X, Y + offset) == pytest.approx(THEIRS.rsquared_adj)


@pytest.mark.parametrize("row", [[1500, 3, 20], pd.Series({"sqft": 1500, "bedrooms": 3, "age": 20})])
def test_the_prediction_interval(row):
    theirs = THEIRS.get_prediction([1, 1500, 3, 20]).conf_int(obs=True)[0]
    assert_allclose(cl.prediction_interval(X, Y, row), theirs)


def test_many_intervals_at_once_are_those_of_one_fit_at_a_time():
    rng = np.random.default_rng(0)
    x, towns = rng.exponential(size=12), rng.normal(size=(4, 12))
    ours = cl.slope_intervals(x, towns)
    for kind, theirs in {"classical": "nonrobust", "robust": "HC3"}.items():
        fits = [sm.OLS(y, sm.add_constant(x)).fit(cov_type=theirs, use_t=True) for y in towns]
        assert_allclose(np.transpose(ours[kind]), [each.conf_int()[1] for each in fits])


def test_classical_intervals_hold_the_truth_95_times_in_100_even_with_five_rows():
    x = np.arange(5.0)
    low, high = cl.slope_intervals(x, 3 * x + np.random.default_rng(0).normal(size=(40_000, 5)))["classical"]
    assert np.mean((low <= 3) & (high >= 3)) == pytest.approx(0.95, abs=0.005)


@pytest.mark.parametrize(
    ("formula", "arguments", "cause"),
    [
        (cl.t_statistics, ([1, 2, 3, 5], [0.1, 0.2, 0.3, 0.5]), "perfect"),
        (cl.t_statistics, ([1, 2, 3], [4, 4, 4]), "constant"),
        (cl.t_statistics, ([1, 2], [1, 3]), "Too few rows"),
        (cl.f_statistic, (X, Y, 4), "X has only 3"),
        (cl.f_statistic, (X, Y, 0), "1 or more"),
        (cl.prediction_interval, (X, Y, [1500, 3]), "x_new has 2"),
        (
            cl.prediction_interval,
            (X, Y, pd.Series({"age": 20, "bedrooms": 3, "sqft": 1500})),
            "the same order",
        ),
        (cl.prediction_interval, (X, Y, {"age": 20, "bedrooms": 3, "sqft": 1500}), "the same order"),
        (cl.slope_intervals, ([1, 2, 3, 4], np.ones((4, 7))), "x has 4 rows"),
        (cl.t_multiplier, (0,), "1 or more"),
    ],
)
def test_refusals_name_the_cause(formula, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        formula(*arguments)


def test_the_table_in_lesson_12_is_what_statsmodels_prints():
    lesson = nbformat.read(Path(__file__).parents[2] / "notebooks" / "12_is_it_real.ipynb", 4)
    [text] = [cell.source for cell in lesson.cells if "| Dep. Variable |" in cell.source]
    rows = [line for line in re.sub(r"<!--.*?-->", "", text).splitlines() if re.match(r"\| [^:]", line)]
    entries = [entry.replace("\\", "").strip() for row in rows[1:] for entry in row[1:-1].split(" | ")]
    veenker = cl.datasets.ames().query("neighborhood == 'Veenker'")
    printed = str(smf.ols("price ~ sqft + bedrooms + age", veenker).fit().summary())
    assert len(rows) == 21
    assert [entry for entry in entries if entry not in printed] == []


def test_shuffles_keep_their_level_only_if_they_repeat_the_search():
    rng, hunt = np.random.default_rng(0), ITEMS["best_by_chance"]
    alarms = []
    for _ in range(300):
        Z, y = cl.standardize(rng.normal(size=(24, 20)))[0], rng.normal(size=24)
        orders, score = rng.random((59, 24)).argsort(axis=1), np.abs(Z.T @ y).max()
        beaten = [np.sum(scores(Z, y, orders) >= score) for scores in (hunt.planted, hunt.reference)]
        alarms.append((np.array(beaten) + 1) / 60 <= 0.05)
    buggy, mended = np.mean(alarms, axis=0)
    assert buggy > 0.5
    assert mended == pytest.approx(0.05, abs=0.035)
