"""Lesson 07b's formulas, against the standard library, scipy and every possible sample."""

import statistics
from itertools import product

import numpy as np
import pytest
from scipy import stats

import course_lib as cl

STREET = [1, 2, 2, 4, 6]


@pytest.mark.parametrize("seed", range(5))
def test_they_agree_with_other_libraries_far_from_zero(seed):
    x, y = (1e6 + np.random.default_rng(seed).exponential(size=(2, 12))).tolist()
    assert cl.variance(y) == pytest.approx(statistics.pvariance(y))
    assert cl.covariance(x, y) == pytest.approx(statistics.covariance(x, y) * 11 / 12)
    assert cl.standard_error_of_mean(y) == pytest.approx(stats.sem(y))


@pytest.mark.parametrize("m", [2, 3, 4])
def test_over_every_sample_the_mean_and_its_estimated_variance_are_unbiased(m):
    draws = np.array(list(product(range(len(STREET)), repeat=m)))
    means = cl.sample_means(STREET, draws)
    estimated = [cl.standard_error_of_mean(sample) ** 2 for sample in np.array(STREET)[draws]]
    assert [means.mean(), means.var(), np.mean(estimated)] == pytest.approx([3, 3.2 / m, 3.2 / m])


@pytest.mark.parametrize("position", [-1, 5])
def test_a_position_outside_the_population_is_refused(position):
    with pytest.raises(ValueError, match=f"from 0 to 4, but it holds {position}"):
        cl.sample_means(STREET, [[0, position]])


def test_one_value_has_no_standard_error():
    with pytest.raises(ValueError, match="at least two"):
        cl.standard_error_of_mean([3])
