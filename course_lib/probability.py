"""The formulas of lesson 07b: how much does a sample's mean vary?

`variance` and `covariance` describe a whole population, so they divide by m. `standard_error_of_mean`
uses the sample standard deviation, which divides by m − 1.
"""

import numpy as np

from .arguments import Vector, guarded, validated
from .arguments.kinds import PerRow, RowNumbers
from .arguments.sample_guards import draws_within_y, several_values


@validated
def variance(y: PerRow) -> float:
    """Return the mean of the squared deviations of y from its mean."""
    deviations = y - y.mean()
    return np.mean(deviations**2)


@validated
def covariance(x: PerRow, y: PerRow) -> float:
    """Return the mean product of the deviations of x and y from their own means."""
    products = (x - x.mean()) * (y - y.mean())
    return np.mean(products)


@guarded(draws_within_y)
def sample_means(y: PerRow, draws: RowNumbers) -> Vector:
    """Return the mean of each sample. Each row of `draws` lists the positions in y of one sample."""
    samples = y[draws]
    return samples.mean(axis=1)


@guarded(several_values)
def standard_error_of_mean(y: PerRow) -> float:
    """Return the standard error of the mean of the sample y, estimated from that sample."""
    return y.std(ddof=1) / np.sqrt(len(y))
