"""Least squares in exact fractions: an oracle that shares nothing with the library."""

from fractions import Fraction

import numpy as np


def exact_theta(X, y):
    """Solve the normal equation in fractions, which have no rounding."""
    rows = np.array([[Fraction(v) for v in row] for row in np.column_stack([np.ones(len(y)), X, y])])
    system = rows[:, :-1].T @ rows
    for j in range(len(system)):
        pivot = system[j] / system[j, j]
        system = system - np.outer(system[:, j], pivot)
        system[j] = pivot
    return system[:, -1].astype(float)
