"""Least squares for real work: the answer of the normal equation, without its loss of digits."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..arguments import Matrix, Vector, guards
from ..arguments.rounding import ROUNDING, is_rounding
from ..text.wording import quoted
from .summary import Summary


@dataclass(frozen=True)
class Solution:
    """The least-squares fit as plain numbers."""

    theta: Vector  # (b, w)
    inverse: Matrix  # R⁻¹. The centred (XᵀX)⁻¹ is inverse @ inverse.T
    error_length: float  # ‖e‖
    baseline_length: float  # ‖e‖ for the baseline that R² compares with
    baseline_degrees: int  # m, less 1 if that baseline is the mean
    rounding: float  # a length this small, in the units of y, cannot be told from zero


def informative_columns(summary: Summary, labels: guards.Labels, intercept: bool) -> None:
    """Refuse a column that adds nothing to the intercept and the other columns, from the summary alone."""
    for label in (label for label, count in Counter(labels).items() if count > 1):
        raise ValueError(
            f"X has more than one column named {quoted(label)}. Leave the copy out, or rename it."
        )
    for j in np.flatnonzero(is_rounding(summary.spreads(), summary.lengths())[:-1]).tolist():
        if intercept:
            raise guards.constant_column(labels[j], summary.x_mean[j])
        raise ValueError(
            f"Column {quoted(labels[j])} is always 0, so its coefficient changes nothing. Leave it out."
        )
    guards.independent_columns(summary.dependence, labels)


def solve(summary: Summary, problem: Summary) -> Solution:
    """Solve the triangular system Rw = z, where z is y's column of the summary, and place the intercept.

    `problem` is the summary itself, or the summary `about_zero` for a fit with no intercept.
    """
    # Columns that add up to a constant are an intercept by another name, and R² treats them as one.
    from_mean = problem is summary or len(summary.dependence.unreachable) > 0
    R, z = problem.R[:-1, :-1], problem.R[:-1, -1]
    w = np.linalg.solve(R, z)
    b = problem.y_mean - problem.x_mean @ w
    return Solution(
        theta=np.append(b, w),
        inverse=np.asarray(np.linalg.inv(R)),
        error_length=float(abs(problem.R[-1, -1])),
        baseline_length=float((summary if from_mean else problem).spreads()[-1]),
        baseline_degrees=summary.m - from_mean,
        rounding=float(2 * ROUNDING * problem.lengths() @ np.append(np.abs(w), 1)),
    )
