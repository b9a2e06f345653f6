import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from course_lib import datasets, fit
from course_lib.arguments.guards import MOST_FEATURES
from course_lib.solvers.summary import BLOCK, LONG, summarize
from tests.exact import exact_theta

FEATURES = ["sqft", "bedrooms", "age"]
quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def noisy(m, n, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n))
    return X, X @ np.arange(1, n + 1) + 5 + rng.normal(size=m) / 4


def test_the_ten_houses_give_their_exact_fractions():
    houses = datasets.houses()
    model = fit(houses[FEATURES], houses["price"])
    assert list(model.w.index) == FEATURES
    assert_allclose(model.w, [3470081 / 28652, 106726650 / 7163, -4812900 / 7163], rtol=1e-12)
    assert_allclose(model.b, 11579200 / 247, rtol=1e-12)


HARD = {
    "degree 10": (lambda t: np.vander(-9 + 6 * t, 11, increasing=True)[:, 1:], 6),
    "load and load²": (lambda t: np.column_stack([3e6 * t, (3e6 * t) ** 2]), 11),
    "powers of years": (lambda t: np.vander(1990 + np.round(30 * t), 4, increasing=True)[:, 1:], 8),
    "one minute of timestamps": (lambda t: 1.7e9 + 60 * t[:, None], 12),
    "a rate beside a population": (lambda t: np.column_stack([1e-6 * t**2, 1e9 * t]), 12),
}


@pytest.mark.parametrize("name", HARD)
def test_hard_problems_keep_their_digits(name):
    features, digits = HARD[name]
    rng = np.random.default_rng(1)
    t = rng.random(60)
    X, y = features(t), np.sin(7 * t) + rng.normal(size=60) / 100
    model = fit(X, y)
    assert_allclose([model.b, *model.w], exact_theta(X, y), rtol=10.0**-digits)


@quick
@given(
    seed=st.integers(0, 999),
    powers=st.lists(st.integers(-40, 40), min_size=4, max_size=4),
    offsets=st.lists(st.sampled_from([0, 2024, -1e6, 1.7e9, 1.7e12]), min_size=4, max_size=4),
)
def test_units_and_offsets_change_nothing(seed, powers, offsets):
    X, y = noisy(30, 3, seed)
    table = np.round(1000 * np.column_stack([X, y]))  # whole numbers, so that adding an offset is exact
    scale = 10.0 ** np.array(powers)
    moved = (table + offsets) * scale
    before, after = fit(table[:, :3], table[:, 3]), fit(moved[:, :3], moved[:, 3])
    rtol = 1e-12 + 1e-17 * np.abs(offsets).max()  # changing the units rounds the data itself
    assert_allclose(after.w * scale[:3] / scale[3], before.w, rtol=rtol)
    assert_allclose(after.w_se * scale[:3] / scale[3], before.w_se, rtol=rtol)
    assert_allclose(after.r2, before.r2, rtol=rtol)
    predictions = after.predict(moved[:, :3]) / scale[3] - offsets[3]
    assert_allclose(predictions, before.predict(table[:, :3]), atol=1e4 * rtol)


@pytest.mark.parametrize("m, n", [(5, 3), (40, 1), (BLOCK + 1, 4), (300, 60)])
@pytest.mark.parametrize("form", ["intercept", "through zero", "own ones", "all dummies"])
@pytest.mark.parametrize("se, cov_type", [("classical", "nonrobust"), ("robust", "HC3")])
def test_agrees_with_statsmodels(m, n, form, se, cov_type):
    X, y = noisy(m, n)
    if form == "own ones":
        X = sm.add_constant(X)
    if form == "all dummies":
        X = np.column_stack([X[:, 1:], np.eye(2)[np.arange(m) % 2]])
    model = fit(X, y, intercept=form == "intercept", se=se)
    theirs = sm.OLS(y, sm.add_constant(X) if form == "intercept" else X).fit("qr", cov_type, use_t=True)
    k = len(theirs.params)
    assert_allclose([model.b, *model.w][-k:], theirs.params, rtol=1e-9)
    assert_allclose([model.b_se, *model.w_se][-k:], theirs.bse, rtol=1e-9)
    assert_allclose(model.intervals(0.9)[-k:], theirs.conf_int(0.1), rtol=1e-8)
    assert_allclose([model.r2, model.rmse], [theirs.rsquared, np.sqrt(theirs.ssr / m)], rtol=1e-9)
    assert_allclose(model.adjusted_r2, theirs.rsquared_adj, rtol=1e-9)
    assert_allclose(model.summary()[["t", "p"]][-k:].T, [theirs.tvalues, theirs.pvalues], rtol=1e-6)
    assert_allclose(model.predict(X), theirs.fittedvalues, atol=1e-9)
    assert form == "intercept" or model.b == model.b_se == 0


@pytest.mark.parametrize("apart, unit", [(1, 1), (0.02, 1), (1e-7, 1), (1, 1e-170)])
def test_a_long_table_keeps_its_digits_whichever_way_it_is_summarised(apart, unit):
    X, y = noisy(200, 2)
    X[:, 1] = X[:, 0] + apart * X[:, 1]
    model = fit(np.tile(X + 1000, (LONG // 100, 1)) * unit, np.tile(y, LONG // 100))
    assert_allclose(model.w * unit, exact_theta(X + 1000, y)[1:], rtol=1e-11 if apart > 1e-3 else 1e-6)


def test_the_summary_gives_the_cost_and_the_means_of_sorted_rows():
    X, y = noisy(3 * BLOCK + 5, 2)
    X = np.sort(X, axis=0) + 100
    summary, w = summarize(X, y), np.array([0.5, -2])
    assert_allclose([*summary.x_mean, summary.y_mean], [*X.mean(axis=0), y.mean()], rtol=1e-13)
    assert_allclose(summary.cost(w, 3), np.mean((X @ w + 3 - y) ** 2) / 2, rtol=1e-12)


@pytest.fixture
def table():
    rng = np.random.default_rng(2)
    size = rng.uniform(50, 200, 40)
    close = size + rng.normal(size=40) * 1e-7
    return pd.DataFrame({"size": size, "close": close, "c": rng.normal(size=40), "t": 1.7e9 + rng.random(40)})


@pytest.mark.parametrize(
    "extra, message",
    [
        (lambda t: {"copy": t["c"]}, "Columns 'c', 'copy' are linearly dependent"),
        (lambda t: {"f": t["c"] * 1.8 + 32}, "Columns 'c', 'f' are"),
        (lambda t: {"days": t["t"] / 86400}, "Columns 't', 'days' are"),
        (lambda t: {"yes": t["c"] > 0, "no": t["c"] <= 0}, "Columns 'yes', 'no' are.*every category"),
        (lambda t: {"ones": 1}, r"'ones' is constant \(always 1\)"),
        (lambda t: {"zeros": 0}, "'zeros' is constant"),
        (lambda t: {"tenth": (t["c"] + 10.1) / (t["c"] + 10.1) * 0.1}, "'tenth' is constant"),
        (lambda t: {"far": 1e14 + np.arange(40) % 3}, "'far' is almost constant"),
        (lambda t: {"town": "Ames"}, "'town'.*text"),
        (lambda t: {"sold": pd.date_range("2020", periods=40)}, "'sold'.*dates"),
        (lambda t: {"age": t["c"].where(t.index != 17) ** 2}, r"'age'.*1 missing value \(row 17\)"),
    ],
)
def test_names_the_columns_at_fault_and_no_others(table, extra, message):
    with pytest.raises(ValueError, match=message):
        fit(table.assign(**extra(table)), np.arange(40))


def test_refuses_what_else_has_no_answer(table):
    y = table["c"] ** 2
    for X, target, options, message in [
        (table[:4], y[:4], {}, "Too few rows: 4 cannot determine 5"),
        (table, y.sort_values(), {}, "different pandas indexes"),
        (table[["c", "c"]], y, {}, "more than one column named 'c'"),
        (table.assign(z=0), y, {"intercept": False}, "'z' is always 0"),
        (table, y, {"intercept": "no"}, "True or False"),
        (np.ones((2100, MOST_FEATURES + 1), dtype=bool), np.ones(2100), {}, "the limit is 2,000"),
    ]:
        with pytest.raises(ValueError, match=message):
            fit(X, target, **options)


def test_what_the_data_cannot_settle_is_nan():
    through_two_points = fit([1, 3], [1, 5])
    assert_allclose([through_two_points.b, *through_two_points.w], [-1, 2])
    assert through_two_points.intervals().isna().all(axis=None)
    assert np.isnan(fit([1, 2, 3], [0.1, 0.1, 0.1]).r2)


def test_the_data_is_left_as_it_was():
    X, y = noisy(20, 2)
    fit(X, y)
    assert np.array_equal(np.column_stack([X, y]), np.column_stack(noisy(20, 2)))


def test_numbers_declared_to_be_categories_are_not_fitted_as_quantities(houses):
    X, y = houses
    labelled = X.astype({"bedrooms": "category"})
    for features in labelled, labelled["bedrooms"]:
        with pytest.raises(ValueError, match=r"'bedrooms' of X is a category.*formula"):
            fit(features, y)
    assert len(fit(pd.get_dummies(labelled, drop_first=True), y).w) == 5
