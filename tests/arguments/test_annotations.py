"""A parameter's annotation says what it is, and a check is made once without losing a refusal."""

from typing import Annotated

import numpy as np
import pytest

import course_lib as cl
from course_lib.arguments import guarded, validated
from course_lib.arguments.guards import solvable
from course_lib.arguments.kinds import Count, Features, Kind, PerRow

X, Y = np.array([[1.0, 2], [2, 0], [4, 1], [7, 5]]), np.array([3.0, 9, 5, 8])


@validated
def lagged_products(earlier: PerRow, later: PerRow, lag: Count = 1, *, scale: float = 1):
    return scale * earlier[:-lag] @ later[lag:]


def test_a_parameter_may_have_any_name():
    assert lagged_products([1, 2, 3], [4, 5, 6]) == 17
    assert lagged_products(scale=2, lag=2.0, later=[4, 5, 6], earlier=[1, 2, 3]) == 12
    with pytest.raises(ValueError, match="earlier has 2 rows but later has 3"):
        lagged_products([1, 2], [4, 5, 6])
    with pytest.raises(ValueError, match="lag must be a whole number"):
        lagged_products([1, 2], [4, 5], 0.5)
    with pytest.raises(TypeError, match="too many positional"):
        lagged_products([1, 2], [4, 5], 1, 2)


def test_a_formula_that_cannot_be_checked_is_an_error_when_it_is_defined():
    def unannotated(X: Features, gamma): ...
    def without_features(y: PerRow): ...

    with pytest.raises(TypeError, match="do not say what 'gamma' must be"):
        validated(unannotated)
    with pytest.raises(TypeError, match="guard solvable needs 'X', 'labels'"):
        guarded(solvable)(without_features)


def test_an_inner_call_checks_only_what_its_caller_has_not():
    seen = []
    Watched = Annotated[object, Kind(lambda value, name: seen.append("converted") or value)]

    def guard(value):
        seen.append("guarded")

    @guarded(guard)
    def inner(value: Watched): ...

    @guarded(guard)
    def outer(value: Watched):
        inner(value)
        seen.append("another object")
        inner([*value])

    outer([1])
    assert seen == ["converted", "guarded", "another object", "converted", "guarded"]


def test_nothing_is_remembered_after_a_call_even_if_it_failed():
    X_copy, w = X.copy(), np.ones(2)
    cl.step(X_copy, Y, w, 0.0, 0.1)
    with np.errstate(all="ignore"), pytest.raises(ValueError, match="infinite"):
        cl.minibatch_epoch(X_copy, Y, w, 0.0, 1e200, 1)
    X_copy[1, 1] = np.nan
    with pytest.raises(ValueError, match="missing"):
        cl.predict(X_copy, w, 0.0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("bad", "cause"), [(np.nan, "missing"), (-np.inf, "infinite"), (1e200, "larger units")]
)
def test_a_bad_value_in_a_float_array_is_refused_with_no_warning(bad, cause):
    for spoiled in (X.copy(), np.asfortranarray(X), np.repeat(X, 2, axis=1)[:, ::2]):
        spoiled[2, 1] = bad
        with pytest.raises(ValueError, match=cause):
            cl.cost(spoiled, Y, np.ones(2), 0.0)


@pytest.mark.parametrize(("change", "cause"), [(0, "dependent"), (1e-7, "ill-conditioned")])
def test_the_shortcuts_for_a_long_table_lose_no_refusal(change, cause):
    x, noise = np.random.default_rng(0).normal(size=(2, 30_000))
    with pytest.raises(ValueError, match=cause):
        cl.normal_equation(np.column_stack([x, x + change * noise]), noise)
