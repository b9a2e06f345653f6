"""Standard errors, tests and intervals: against statsmodels, against refitting, and by simulation."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from course_lib import datasets, fit
from tests.models.simulations import grouped_sample, holds

AMES = datasets.ames()
FORMULA = "price ~ sqft + age + building"
far_rows = pytest.mark.filterwarnings("ignore::course_lib.models.extrapolation.ExtrapolationWarning")


def theirs(**options):
    result = smf.ols(FORMULA, AMES).fit(use_t=True, **options)
    names = ["Intercept", "sqft", "age", *result.params.filter(like="building").index]
    return result, names


@pytest.mark.parametrize("se, cov_type", [("classical", "nonrobust"), ("robust", "HC3")])
def test_tests_and_the_means_interval_agree_with_statsmodels(se, cov_type):
    model, (result, names) = fit(FORMULA, AMES, se=se), theirs(cov_type=cov_type)
    assert_allclose(model.intervals(), result.conf_int().loc[names], rtol=1e-8)
    for terms, tested in [((), names[1:]), (["building"], names[3:]), (["age + building"], names[2:])]:
        test, expected = (
            model.test(*terms),
            result.f_test(np.array([result.params.index == n for n in tested])),
        )
        assert_allclose([test.f, test.p], [expected.fvalue, expected.pvalue], rtol=1e-6)
    ours, frame = model.predict_interval(AMES[5:9], 0.9), result.get_prediction(AMES[5:9]).summary_frame(0.1)
    assert list(ours.index) == [5, 6, 7, 8]
    assert_allclose(ours[["mean low", "mean high"]], frame[["mean_ci_lower", "mean_ci_upper"]])
    if se == "classical":
        assert_allclose(ours[["low", "high"]], frame[["obs_ci_lower", "obs_ci_upper"]])


def test_the_reference_figures(ames):
    model = fit(*ames)
    assert_allclose([*model.w_se, model.b_se], [6.97373, 2525.624, 31.7120, 5354.530], rtol=2e-6)
    assert_allclose([fit(*ames, se="classical").test().f, model.adjusted_r2], [2172.846, 0.689874], rtol=1e-6)


def test_grouped_errors_are_the_spread_of_refits_without_each_group():
    X, y, labels = grouped_sample(np.random.default_rng(0), 12)
    model = fit(X, y, groups=labels)
    moves = [fit(X[labels != k], y[labels != k]).w - model.w for k in range(12)]
    assert_allclose(model.w_se, np.sqrt(11 / 12 * np.sum(np.square(moves), axis=0)))
    table = pd.DataFrame(X).assign(town=labels).sample(frac=1, random_state=0)
    assert_allclose(fit(table, y[table.index], groups="town").w_se, model.w_se)


def test_grouped_errors_agree_with_statsmodels():
    groups = np.arange(len(AMES)) // 40
    result, names = theirs(cov_type="cluster-crv3", cov_kwds={"groups": groups})
    model = fit(FORMULA, AMES, groups=groups)
    assert_allclose(model.summary()["std error"], result.bse[names], rtol=1e-8)
    assert_allclose(model.intervals()[:3], result.conf_int().loc[names[:3]], rtol=1e-8)


def test_naming_terms():
    model = fit("price ~ log(sqft) * building + C(bedrooms) + poly(age, 2)", AMES)
    for name, count in [("bedrooms", 7), ("C( bedrooms )", 7), ("age", 2), ("building:log(sqft)", 4)]:
        assert model.test(name).degrees[0] == count
    assert model.test("building[Twnhs]").p == pytest.approx(model.summary().loc["building[Twnhs]", "p"])
    assert "keeps 'log(sqft):building'" in repr(model.test("building"))
    with pytest.raises(ValueError, match="no term 'lot'"):
        model.test("lot")


@pytest.mark.parametrize("m", [30, 300])
def test_robust_intervals_hold_on_ames(ames, m):
    X, y = (part.to_numpy(float) for part in ames)
    truth, samples = fit(X, y).w.to_numpy(), np.random.default_rng(0).integers(len(y), size=(300, m))
    assert np.mean([holds(fit(X[rows], y[rows]), truth) for rows in samples], axis=0).min() > 0.83


@pytest.mark.parametrize("count", [5, 40])
def test_grouped_intervals_hold(count):
    rng = np.random.default_rng(0)
    samples = [grouped_sample(rng, count) for _ in range(400)]
    assert np.mean([holds(fit(X, y, groups=g), [1, 1]) for X, y, g in samples], axis=0).min() >= 0.9


@pytest.mark.parametrize("seen", [1, 2, 3])
def test_a_rare_category_gets_a_finite_interval_that_holds(seen):
    rng, rare = np.random.default_rng(0), np.arange(60) < seen
    models = [fit(np.column_stack([rare, rng.normal(size=60)]), rng.normal(size=60)) for _ in range(200)]
    assert all(np.isfinite(model.w_se).all() for model in models)
    assert np.mean([holds(model, [0, 0])[0] for model in models]) >= 0.92
    assert ("A single row determines 0" if seen == 1 else "Very few rows determine 0") in repr(models[0])


def test_what_one_group_settles_has_no_error_and_says_so():
    model = fit("price ~ sqft + neighborhood", AMES, groups="neighborhood")
    assert model.w_se["sqft"] > 0 and model.w_se.drop("sqft").isna().all()
    assert "One group alone determines" in repr(model)
    with pytest.raises(ValueError, match="one group alone"):
        model.test("neighborhood")


@pytest.mark.parametrize(
    "options, message",
    [
        ({"groups": AMES.age > 9}, "Too few groups: 2"),
        ({"groups": "neighbourhood"}, "Did you mean neighborhood"),
        ({"groups": [1, 2]}, "each of the 2,930 rows"),
        ({"groups": AMES.age.where(AMES.age >= 0)}, "1 missing value"),
        ({"groups": AMES.age.sort_values()}, "indexes"),
        ({"groups": "building", "se": "classical"}, "cannot go with groups"),
        ({"se": "HC1"}, '"robust" .* or "classical"'),
    ],
)
def test_refuses_options_that_cannot_be_honoured(options, message):
    with pytest.raises(ValueError, match=message):
        fit(FORMULA, AMES, **options)


@far_rows
def test_prediction_intervals_hold_for_large_houses_and_for_small(ames):
    X, y = (part.to_numpy(float) for part in ames)
    rng, by_size = np.random.default_rng(0), np.argsort(X[:, 0], kind="stable")
    inside = np.empty((60, len(y)))
    for line in inside:
        rows = rng.choice(len(y), 300, replace=False)
        interval = fit(X[rows], y[rows]).predict_interval(X)
        line[:], line[rows] = (interval["low"] <= y) & (y <= interval["high"]), np.nan
    assert np.nanmean(inside) == pytest.approx(0.95, abs=0.015)
    assert min(np.nanmean(inside[:, by_size[:293]]), np.nanmean(inside[:, by_size[-293:]])) >= 0.88


@pytest.mark.parametrize("m, level", [(8, 0.95), (25, 0.99), (100, 0.5)])
@far_rows
def test_prediction_intervals_hold_at_any_level_and_size(m, level):
    rng, shares = np.random.default_rng(0), []
    for _ in range(200):
        x, noise = rng.normal(size=(2, m + 50))
        interval = fit(x[:m], (x + noise)[:m]).predict_interval(x[m:], level)
        shares.append(np.mean((interval["low"] <= (x + noise)[m:]) & ((x + noise)[m:] <= interval["high"])))
    assert np.mean(shares) == pytest.approx(level, abs=0.025)


@far_rows
def test_intervals_stay_finite_far_outside_the_data_and_on_exact_fits():
    assert np.isfinite(fit("price ~ sqft", AMES).predict_interval({"sqft": [-1e9, 1e9]})).all(axis=None)
    exact = fit([1, 2, 3, 4], [2, 4, 6, 8])
    assert_allclose(exact.predict_interval(5), 10)
    assert exact.summary()[["t", "p"]].isna().all(axis=None)
