"""A fit that keeps its rows, so that more columns can be tried on it without fitting again."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import Matrix, Rows, Vector
from ...arguments.rounding import is_constant, is_rounding
from ...runtime import special
from ...text.table import PlainFrame
from ...text.wording import number
from ..assumptions import Assumptions
from ..basis import squared_lengths
from ..design import Design
from ..fitting import fit_design
from ..formula import Factor, Formula, Term, columns_of, parse, written
from ..held_out import deal, forward_folds, held_out_errors
from ..progress import Report
from ..significance import classical_f_p
from ..sorted_rows import neighbour_correlation
from ..standard_errors import ALONE

FEWEST_DEGREES = 5  # of freedom, for the residuals to show anything
NEW = 1e-10  # a column with less of its squared length outside the model than this adds nothing
LEAST_GAIN = 0.02  # of the held-out RMSE. A smaller one is not worth a finding, however certain
LEAST_CONFIRMED = 0.01  # the same, when the advice is then really fitted, alone
ROWS_PER_OUTLIER = 1000
RHO_BIAS = 10  # the correlation of m neighbouring residuals is too low by about this many ρ / m
PROMISING = 0.01  # a classical p above this is not worth a robust test


@dataclass(frozen=True)
class Sampling:
    """What is known about the rows. Each of the first three is None, or has one value for each row."""

    groups: Rows | None = None
    weights: Vector | None = None  # with a mean of 1
    times: Rows | None = None  # each row's place in time, counting from 0
    said_to_be_unrelated: bool = False  # by time=False

    def on_rows(self, kept: Any) -> "Sampling":
        def renumbered(numbers: Rows | None) -> Rows | None:
            return None if numbers is None else np.unique(numbers[kept], return_inverse=True)[1]

        weights = None if self.weights is None else self.weights[kept] / self.weights[kept].mean()
        return Sampling(renumbered(self.groups), weights, renumbered(self.times), self.said_to_be_unrelated)


@dataclass(frozen=True)
class Trial:
    """What adding some columns would do."""

    p: float = 1.0
    gain: float = 0.0  # the share by which the leave-one-out RMSE falls
    explained: float = 0.0  # the share by which the sum of squared residuals falls

    def passes(self, level: float) -> bool:
        return self.p < level and self.gain >= LEAST_GAIN


class ExaminedFit:
    """A formula fitted to `prepared` rows.

    `residuals` are y − ŷ, times √weight if there are weights. `scaled` is the same, divided by the residual
    standard error `s`. The columns of `q` are at right angles, have length 1, and span the model's columns.
    """

    def __init__(self, formula: Formula, data: pd.DataFrame, sampling: Sampling, report: Report) -> None:
        report("Fitting")
        self.formula, self.data, self.sampling, self.report = formula, data, sampling, report
        self.design = Design(formula, data)
        self.X, self.y = self.design.matrix(data), self.design.target(data)
        self.model = fit_design(
            self.design, self.X, self.y, Assumptions("classical", weights=sampling.weights)
        )
        basis = self.model.basis
        self.s, self.degrees, self.exact = basis.s, basis.degrees, basis.exact
        self.q, self.scaled = basis.coordinates_and_residuals(self.X, self.y, sampling.weights)
        self.residuals = self.s * self.scaled
        self.above_mean = self.model.above_mean(self.X)  # ŷ − ȳ, which keeps its digits
        self.leverage = squared_lengths(self.q)
        self.alone = self.leverage > 1 - ALONE  # rows that the fit must go through
        self.left_out = self.scaled / np.where(self.alone, np.inf, 1 - self.leverage)

    @property
    def predictions(self) -> Vector:
        return self.above_mean + self.model.basis.data.y_mean

    @cached_property
    def order(self) -> Rows:
        """The rows' positions, oldest first if they are in time, and otherwise as they stand."""
        return np.arange(len(self.y)) if self.sampling.times is None else np.argsort(self.sampling.times)

    @cached_property
    def standardised(self) -> Vector:
        """Each residual over its own standard deviation, or NaN where the fit must go through the row."""
        return self.scaled / np.sqrt(np.where(self.alone | self.exact, np.nan, 1 - self.leverage))

    @cached_property
    def studentised(self) -> Vector:
        """The same, with the noise measured on the other rows, so that an outlier cannot hide itself."""
        others = np.maximum(self.degrees - self.standardised**2, np.finfo(float).eps)
        return self.standardised * np.sqrt((self.degrees - 1) / others)

    @cached_property
    def cooks(self) -> Vector:
        odds = self.leverage / np.maximum(1 - self.leverage, ALONE)
        return self.standardised**2 * odds / (len(self.y) - self.degrees)

    def rows(self) -> pd.DataFrame:
        """Return each row's figures. `error` and `studentised` are for ŷ − y, the opposite of a residual."""
        columns = {
            "prediction": self.predictions,
            "residual": self.model.residuals,
            "studentised_residual": self.studentised,
            "leverage": self.leverage,
            "cooks_distance": self.cooks,
            "error": -self.model.residuals,
            "studentised": -self.studentised,
        }
        return PlainFrame(columns, index=self.data.index)

    @cached_property
    def main_effects(self) -> dict[Hashable, Factor]:
        """For each column that is in the model on its own, the simplest factor that is made of it alone."""
        alone = [term[0] for term in self.formula.terms if len(term) == 1 and len(term[0].columns) == 1]
        found: dict[Hashable, Factor] = {}
        for factor in sorted(alone, key=lambda factor: not factor.is_plain):
            found.setdefault(factor.columns[0], factor)
        return found

    @cached_property
    def measurements(self) -> list[Hashable]:
        """The formula's columns that hold numbers, and are not taken as categories."""
        categories = set(columns_of(self.design.categories))
        return [
            name for name in self.formula.columns if name not in categories and self.data[name].dtype == float
        ]

    def block(self, factor: Factor) -> Matrix:
        """Return the columns of X that a factor has as a term of its own."""
        return self.X[:, self.design.places[(factor,)]]

    def is_number(self, factor: Factor) -> bool:
        return factor not in self.design.categories and len(self.design.places[(factor,)]) == 1

    def beyond(self, columns: Any) -> Matrix:
        """Return columns of length 1, at right angles, that span what these add to the model's."""
        Z = np.asarray(columns, dtype=float).reshape(len(self.y), -1)
        Z = Z - Z.mean(axis=0) * self.formula.intercept
        if self.sampling.weights is not None:
            Z *= np.sqrt(self.sampling.weights)[:, None]
        Z /= np.maximum(np.abs(Z).max(axis=0), np.finfo(float).tiny)
        Z /= np.maximum(np.linalg.norm(Z, axis=0), 1)
        return _orthonormal(Z - self.q @ (self.q.T @ Z))

    def trial(self, columns: Any) -> Trial:
        """Test more columns. The classical and the robust tests must all agree, so p is the largest."""
        Z = self.beyond(columns)
        degrees = self.degrees - Z.shape[1]
        if not Z.size or degrees < 3:
            return Trial()
        coefficients = self.scaled @ Z
        p, explained = _f_test(Z, self.scaled, degrees), float(coefficients @ coefficients / self.degrees)
        if p > PROMISING:
            return Trial(p, 0, explained)
        unexplained = 1 - self.leverage - squared_lengths(Z)
        residuals = self.scaled - Z @ coefficients
        left_out = np.where(unexplained < ALONE, self.left_out, residuals / np.maximum(unexplained, ALONE))
        p = max(p, self._robust_test(Z, left_out, degrees), self._test_in_time(Z, degrees))
        return Trial(p, _gain(self.left_out**2, left_out**2), explained)

    def trial_of_category(self, labels: Any) -> Trial:
        """Test a category's dummy variables. Most fail on sums alone, and their columns are never made."""
        codes = pd.factorize(labels)[0]
        roots = np.ones(len(codes)) if self.sampling.weights is None else np.sqrt(self.sampling.weights)
        sums = np.array([np.bincount(codes, roots * column) for column in (roots, self.scaled, *self.q.T)])
        sums = sums[1:] / np.sqrt(sums[0])  # the products with dummy variables of length 1
        squares, directions = np.linalg.eigh(np.eye(sums.shape[1]) - sums[1:].T @ sums[1:])
        new = squares > NEW
        explained = np.sum((sums[0] @ directions[:, new]) ** 2 / squares[new])
        degrees = self.degrees - new.sum()
        if new.any() and degrees > 0 and explained < self.degrees:
            p = classical_f_p(explained, new.sum(), self.degrees - explained, degrees)
            if p > PROMISING:
                return Trial(p, 0, float(explained / self.degrees))
        return self.trial(codes[:, None] == np.arange(1, codes.max() + 1))

    def _robust_test(self, Z: Matrix, left_out: Vector, degrees: int) -> float:
        """Return the p of the Wald test of the new columns Z, with HC3 or clustered standard errors."""
        count, coefficients, scores, hotelling = Z.shape[1], self.scaled @ Z, Z * left_out[:, None], 1.0
        if self.sampling.groups is not None:
            scores = pd.DataFrame(scores).groupby(self.sampling.groups).sum().to_numpy()
            degrees = len(scores) - count
            hotelling = degrees / len(scores)
        if degrees <= 0:
            return 1.0
        covariance = scores.T @ scores + NEW * np.eye(count)
        return special.fdtrc(
            count, degrees, hotelling * coefficients @ np.linalg.solve(covariance, coefficients) / count
        )

    def _test_in_time(self, Z: Matrix, degrees: int) -> float:
        """Return the p of the F test that allows for AR(1) errors, by Cochrane and Orcutt's differences.

        Without it, any two series that drift would seem to explain each other.
        """
        if self.sampling.times is None:
            return 0.0
        remaining = (self.scaled - Z @ (self.scaled @ Z))[self.order]
        rho = neighbour_correlation(remaining)
        rho = min(rho + RHO_BIAS * max(rho, 0) / len(remaining), 1)

        def differenced(values: Any) -> Any:
            return values[self.order[1:]] - rho * values[self.order[:-1]]

        q, new, residuals = _orthonormal(differenced(self.q)), differenced(Z), differenced(self.scaled)
        new = _orthonormal(new - q @ (q.T @ new))
        return _f_test(new, residuals - q @ (residuals @ q), degrees - 1) if new.size else 1.0

    def written(self, add: str = "", without: Iterable[Term] = (), target: str = "") -> str:
        """Return the formula as text, with some terms added or taken out, or another left side."""
        return written(self.formula, add, without, target)

    def refitted(
        self, text: str = "", data: pd.DataFrame | None = None, sampling: Sampling | None = None
    ) -> "ExaminedFit | None":
        """Return the fit of another formula, data or sampling, or None if `fit` would refuse it."""
        try:
            formula = parse(text, self.formula.names) if text else self.formula
            data = self.data if data is None else data
            return ExaminedFit(formula, data, sampling or self.sampling, self.report)
        except ValueError:
            return None

    def weighted(self, weights: Vector) -> "ExaminedFit | None":
        """Return the fit with these weights, or None if `fit` would refuse it."""
        return self.refitted(sampling=replace(self.sampling, weights=weights / weights.mean()))

    def all_but(self, rows: Rows) -> Any:
        """Return True for each row that is not at one of these positions."""
        return ~np.isin(np.arange(len(self.y)), rows)

    def on_rows(self, kept: Any) -> "ExaminedFit | None":
        """Return the fit to some of the rows, or None if too little is left."""
        fit = self.refitted(data=self.data[kept], sampling=self.sampling.on_rows(kept))
        return fit if fit and fit.degrees >= FEWEST_DEGREES and not is_constant(fit.y) else None

    def held_out(self, units: Hashable | None = None) -> float:
        """Return the RMSE on the folds that `compare` uses."""
        sampling = self.sampling
        folds = deal(len(self.y), sampling.groups) if sampling.times is None else forward_folds(self.order)
        errors = held_out_errors(self.formula, self.data, folds, self.report, units, sampling.weights)
        return float(np.hypot.reduce(errors) / np.sqrt(len(errors)))

    @cached_property
    def rmse(self) -> float:
        return self.held_out()

    def gain(self, after: float) -> float:
        """Return the share by which the held-out RMSE falls, if it becomes `after`."""
        return 1 - after / self.rmse

    def change(self, after: float) -> str:
        """Say what happens to the held-out RMSE, with enough digits to show it."""
        target, before = self.formula.target, self.rmse
        subject = "the held-out RMSE" if target.is_plain else f"the held-out RMSE of {target.label}"
        digits = 2 if abs(after - before) > before / 20 else 3
        after = 0 if is_rounding(after, before * len(self.y)) else after
        if number(after, digits) == number(before, digits):
            return f"{subject} stays at {number(before, digits)}"
        verb = "falls" if after < before else "rises"
        return f"{subject} {verb} from {number(before, digits)} to {number(after, digits)}"


def _orthonormal(Z: Matrix) -> Matrix:
    """Return columns of length 1, at right angles, that span the same space."""
    squares, directions = np.linalg.eigh(Z.T @ Z)
    return Z @ (directions[:, squares > NEW] / np.sqrt(squares[squares > NEW]))


def _f_test(Z: Matrix, residuals: Vector, degrees: int) -> float:
    """Return the p of the classical F test that the orthonormal columns Z explain none of the residuals."""
    coefficients = residuals @ Z
    remaining = residuals - Z @ coefficients
    return classical_f_p(coefficients @ coefficients, Z.shape[1], remaining @ remaining, degrees)


def _gain(before: Vector, after: Vector) -> float:
    """Return the share by which the RMSE falls, without the few rows that gain most: they are no pattern."""
    others = len(before) - round(len(before) / ROWS_PER_OUTLIER)
    rows = np.argpartition(before - after, others - 1)[:others]
    return float(1 - np.sqrt(after[rows].sum() / before[rows].sum()))


def standard(values: Any) -> Any:
    """Return values, or each column, with mean 0 and standard deviation 1."""
    centred = values - values.mean(axis=0)
    return centred / np.maximum(centred.std(axis=0), np.finfo(float).tiny)


def ranks(values: Vector) -> Vector:
    """Return standardised ranks. Values that differ only by rounding are tied."""
    _, places, counts = np.unique(standard(values).round(9), return_inverse=True, return_counts=True)
    return standard((np.cumsum(counts) - counts / 2)[places])
