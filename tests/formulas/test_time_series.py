"""Lesson 14b's formulas agree with statsmodels, scipy and scikit-learn."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.signal import lfilter
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import TimeSeriesSplit, cross_val_score

import course_lib as cl

SHOCKS = np.random.default_rng(0).normal(size=(3, 40))
WALK = 50 + SHOCKS[0].cumsum()
X = SHOCKS[1:].T


@pytest.mark.parametrize("rho", [-0.5, 0, 0.8, 1])
def test_a_persistent_series_is_a_linear_filter_of_its_shocks(rho):
    shocks = SHOCKS.copy()
    assert_allclose(cl.persistent_series(shocks, rho), lfilter([1], [1, -rho], SHOCKS))
    assert_allclose(shocks, SHOCKS)


def test_autocorrelation_at_every_lag():
    assert_allclose([cl.autocorrelation(WALK, lag) for lag in range(40)], sm.tsa.acf(WALK, nlags=39))


def test_durbin_watson():
    assert cl.durbin_watson(SHOCKS[0]) == pytest.approx(sm.stats.durbin_watson(SHOCKS[0]))


@pytest.mark.parametrize("lags", [1, 3, 39])
def test_lag_matrix(lags):
    assert_allclose(cl.lag_matrix(WALK, lags), sm.tsa.lagmat(WALK, lags, trim="both"))


def test_forward_validation():
    splits = TimeSeriesSplit(4, test_size=6)
    theirs = cross_val_score(LinearRegression(), X, WALK, cv=splits, scoring="neg_root_mean_squared_error")
    assert_allclose(cl.forward_validate(X, WALK, 16, 6), -theirs)


def test_the_last_block_may_be_shorter():
    last = LinearRegression().fit(X[:39], WALK[:39]).predict(X[39:]) - WALK[39]
    assert_allclose(cl.forward_validate(X, WALK, 29, 10)[1:], abs(last))


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        (cl.persistent_series, (SHOCKS, 1.1), "rho must be from −1 to 1"),
        (cl.autocorrelation, ([3, 3, 3], 1), "same value in every row"),
        (cl.autocorrelation, (WALK, 40), "the series has 40"),
        (cl.autocorrelation, (WALK, -1), "lag must be a whole number"),
        (cl.durbin_watson, ([0, 0],), "not all zero"),
        (cl.lag_matrix, (WALK, 40), "the series has 40"),
        (cl.forward_validate, (X, WALK, 40, 5), "none is left to forecast"),
        (cl.forward_validate, (X, WALK, 2, 5), "first 2 rows cannot be fitted"),
    ],
)
def test_what_cannot_be_calculated_is_refused(formula, arguments, message):
    with pytest.raises(ValueError, match=message):
        formula(*arguments)
