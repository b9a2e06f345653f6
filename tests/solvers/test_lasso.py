import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso

from course_lib import fit, lasso, standardize
from course_lib.solvers.active_set import guessed_weights


def assert_optimal(X, y, penalty):
    """At the minimum, J's slope balances the penalty on each weight in use, and is weaker on the others."""
    w, b = lasso(X, y, penalty)
    error = X @ w + b - y
    slope, tolerance = X.T @ error / len(y), 1e-7 * penalty + 1e-11
    assert abs(error.mean()) < 1e-9
    assert_allclose(slope[w != 0], -penalty * np.sign(w[w != 0]), atol=tolerance, rtol=0)
    assert np.abs(slope).max() <= penalty + tolerance
    return w


@pytest.mark.parametrize("m, n", [(50, 1), (200, 30), (30, 80), (20, 3000)])
@pytest.mark.parametrize("penalty", [0.05, 0.5])
def test_agrees_with_scikit_learn(m, n, penalty):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, n)) * rng.uniform(0.5, 2, n) + 3
    y = X[:, :5].sum(axis=1) + rng.normal(size=m)
    theirs = Lasso(penalty, tol=1e-14, max_iter=10**6).fit(X, y)
    w, b = lasso(X, y, penalty)
    assert_allclose([b, *w], [theirs.intercept_, *theirs.coef_], atol=1e-8, rtol=0)
    assert np.array_equal(w == 0, theirs.coef_ == 0)


def test_ames(ames):
    Z, y = standardize(ames[0])[0], ames[1]
    assert_allclose(lasso(Z, y, 5000)[0], [48413.996, -7033.625, -27519.305], atol=1e-3)
    assert_allclose(lasso(Z, y, 20_000)[0], [32381.214, 0, -16788.828], atol=1e-3)
    assert lasso(Z, y, 56_452.67)[0].any() and not lasso(Z, y, 56_452.68)[0].any()
    assert_allclose(lasso(*ames, 0)[0], fit(*ames).w, rtol=1e-12)


@pytest.mark.parametrize("penalty", [1e-6, 1e-4, 1e-2])
def test_smooth_spectra_with_more_channels_than_rows(penalty):
    rng = np.random.default_rng(0)
    X = standardize(rng.normal(size=(60, 130)).cumsum(axis=1).cumsum(axis=1)[:, 30:])[0]
    w = assert_optimal(X, 20 * (X[:, 40] - X[:, 50]) + rng.normal(size=60), penalty)
    assert 0 < np.count_nonzero(w) < 60


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 9999), st.integers(1, 8), st.integers(1, 12), st.sampled_from([1e-5, 0.01, 0.25]))
def test_ties_copies_and_constant_columns(seed, m, n, penalty):
    rng = np.random.default_rng(seed)
    assert_optimal(rng.integers(0, 2, (m, n)).astype(float), rng.integers(0, 3, m), penalty)


def test_refuses_what_has_no_single_answer():
    with pytest.raises(ValueError, match="Too few rows"):
        lasso(np.eye(3), [1, 2, 3], 0)
    with pytest.raises(ValueError, match="zero or positive"):
        lasso(np.eye(3), [1, 2, 3], -1)


@pytest.mark.parametrize("shared, offset", [(0, 0), (1, 100)])
def test_the_quick_route_gives_the_digits_of_the_careful_one(shared, offset, monkeypatch):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 80)) + shared * rng.normal(size=(300, 1)) + offset
    y = X[:, :10] @ rng.normal(size=10) + rng.normal(size=300)
    quick = guessed_weights(X, y, 0.03)
    monkeypatch.setattr("course_lib.solvers.lasso.TALL", 0)
    assert_allclose(quick, lasso(X, y, 0.03)[0], rtol=1e-9)
    assert guessed_weights(X + 1e12, y, 0.03) is None


@pytest.mark.parametrize("seed", range(20))
def test_only_one_of_two_identical_columns_is_kept(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(150, 20))
    X[:, 1] = X[:, 0]
    w, _ = lasso(X, X[:, :3].sum(axis=1) + rng.normal(size=150), 0.02)
    assert np.count_nonzero(w[:2]) == 1
