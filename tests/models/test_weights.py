"""Weighted least squares, against statsmodels and against refitting."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from course_lib import compare, fit
from course_lib.solvers.summary import LONG
from tests.models.simulations import inside


def uneven(m, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"x": rng.normal(50, 1, m), "z": rng.uniform(size=m), "n": rng.lognormal(3, 1, m)})
    return table.assign(y=table.x - table.z + rng.normal(size=m) / np.sqrt(table.n))


@pytest.mark.parametrize("m", [200, LONG + 7])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("se", ["classical", "robust"])
def test_agrees_with_statsmodels(m, intercept, se):
    table = uneven(m)
    A = sm.add_constant(table[["x", "z"]]) if intercept else table[["x", "z"]]
    theirs = sm.WLS(table.y, A, table.n).fit()
    # HC3 of the rows times √weight. statsmodels' WLS takes its leverages from the same rows.
    errors = theirs.bse if se == "classical" else sm.OLS(theirs.model.wendog, theirs.model.wexog).fit().HC3_se
    for model in [
        fit("y ~ .", table, weights="n", se=se, intercept=intercept),
        fit(table[["x", "z"]], table.y, weights=1e6 * table.n.to_numpy(), se=se, intercept=intercept),
    ]:
        summary = model.summary()[1 - intercept :]
        assert_allclose([summary["estimate"], summary["std error"]], [theirs.params, errors], rtol=1e-8)
        assert_allclose([model.r2, model.adjusted_r2], [theirs.rsquared, theirs.rsquared_adj])
        assert repr(model).startswith("Weighted fit")


def test_the_classical_prediction_interval_uses_the_new_rows_weight():
    table = uneven(80)
    A = sm.add_constant(table[["x", "z"]])
    frame = sm.WLS(table.y, A, table.n).fit().get_prediction(A[:5], weights=table.n[:5]).summary_frame()
    model = fit("y ~ x + z", table, weights="n", se="classical")
    for found in model.predict_interval(table[:5]), model.predict_interval(A[:5], weights=list(table.n[:5])):
        assert_allclose(
            found.iloc[:, 1:], frame[["obs_ci_lower", "obs_ci_upper", "mean_ci_lower", "mean_ci_upper"]]
        )


@pytest.mark.parametrize("meaningful", [True, False])
def test_robust_prediction_intervals_hold_whether_or_not_the_weights_describe_the_noise(meaningful):
    table = uneven(6000)
    table["n"] = table.n if meaningful else table.n.to_numpy()[::-1]
    model, new = fit("y ~ x + z", table[:2000], weights="n"), table[2000:]
    held = (
        pd.Series(inside(model.predict_interval(new), new.y))
        .groupby(pd.qcut(new.n.to_numpy(), 3).codes)
        .mean()
    )
    assert_allclose(held, 0.95, atol=0.025)
    assert inside(model.predict_interval(new[["x", "z"]]), new.y).mean() == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize("sizes", [[3, 9, 4, 30, 12, 11, 10], [4, 5] * 150, [20, 22, 23] * 40])
def test_weights_and_groups_give_the_spread_of_refits(sizes):
    groups = np.repeat(np.arange(len(sizes)), sizes)
    table = uneven(len(groups)).assign(n=lambda t: t.n.clip(10, 30))
    model = fit("y ~ x + z", table, weights="n", groups=groups)
    rows = np.column_stack([np.ones(len(table)), table[["x", "z", "y"]]]) * np.sqrt(table[["n"]].to_numpy())
    refits = [np.linalg.lstsq(rows[groups != g, :3], rows[groups != g, 3])[0] for g in range(len(sizes))]
    moves = np.array(refits) - [model.b, *model.w]
    assert_allclose(model.covariance, moves.T @ moves * (len(sizes) - 1) / len(sizes), rtol=1e-6)


def test_compare_fits_and_scores_with_the_weights():
    table = uneven(20)
    guesses = [fit("y ~ x", table.drop(k), weights="n").predict(table[k : k + 1])[0] for k in table.index]
    expected = np.sqrt(np.average((table.y - guesses) ** 2, weights=table.n))
    assert_allclose(compare("y ~ x", table, weights="n", folds=20)["rmse"].iloc[0], expected)


@pytest.mark.parametrize(
    "weights, message",
    [
        ([0] + [1] * 19, r"above 0.*row 0"),
        ([np.nan] + [1] * 19, "1 missing value"),
        ([np.inf] + [1] * 19, "infinite"),
        ([1e-30] + [1] * 19, "times the smallest"),
        (["heavy"] * 20, "text"),
        ([1, 2], "each of the 20 rows"),
        ("N", "Did you mean n"),
    ],
)
def test_refuses_weights_that_cannot_be_used(weights, message):
    with pytest.raises(ValueError, match=message):
        fit("y ~ x", uneven(20), weights=weights)
