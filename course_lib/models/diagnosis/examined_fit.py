"""A fit that keeps its rows, so that more columns can be tried on it without fitting again."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import Matrix, Rows, Vector
from ...arguments.rounding import is_constant, is_rounding
from ...text.table import PlainFrame
from ...text.wording import number
from ..design import Design
from ..fitting import fit_design
from ..formula import Factor, Formula, Term, parse
from ..held_out import deal, held_out_errors
from ..progress import Report
from ..standard_errors import ALONE

FEWEST_SPARE_ROWS = 5
NEW = 1e-10  # a column with less of its squared length outside the model than this adds nothing
LEAST_GAIN = 0.02  # of the held-out RMSE. A smaller one is not worth a finding, however certain
LEAST_CONFIRMED = 0.01  # the same, when the advice is then really fitted, alone
ROWS_PER_FREAK = 1000
PROMISING = 0.01  # a classical p above this is not worth a robust test


@dataclass(frozen=True)
class Trial:
    """What adding some columns would do."""

    p: float = 1.0
    gain: float = 0.0  # the share of the leave-one-out RMSE that goes
    explained: float = 0.0  # the share of the squared errors that goes

    def passes(self, level: float) -> bool:
        return self.p < level and self.gain >= LEAST_GAIN


class ExaminedFit:
    """A formula fitted to `prepared` rows. `error` is ŷ − y over s, and `q` spans the model's columns."""

    def __init__(self, formula: Formula, data: pd.DataFrame, groups: Rows | None, report: Report) -> None:
        report("Fitting")
        self.formula, self.data, self.groups, self.report = formula, data, groups, report
        self.design = Design(formula, data)
        self.X, self.y = self.design.matrix(data), self.design.target(data)
        self.model = fit_design(self.design, self.X, self.y, "classical", None)
        basis = self.model.basis
        self.s, self.degrees, self.exact = basis.s, basis.degrees, basis.exact
        self.q, self.error = basis.rows(self.X, self.y)
        self.above_mean = (self.y - self.y.mean()) + self.s * self.error  # ŷ − ȳ, which keeps its digits
        self.leverage = np.einsum("ij,ij->i", self.q, self.q)
        self.alone = self.leverage > 1 - ALONE
        self.left_out = self.error / np.where(self.alone, np.inf, 1 - self.leverage)

    @property
    def predictions(self) -> Vector:
        return self.above_mean + self.y.mean()

    @cached_property
    def standardised(self) -> Vector:
        """Each error over its own standard deviation, or NaN where the fit must go through the row."""
        return self.error / np.sqrt(np.where(self.alone | self.exact, np.nan, 1 - self.leverage))

    @cached_property
    def studentised(self) -> Vector:
        """The same, with the noise measured on the other rows, so that a wild row cannot hide itself."""
        others = np.maximum(self.degrees - self.standardised**2, np.finfo(float).eps)
        return self.standardised * np.sqrt((self.degrees - 1) / others)

    @cached_property
    def cooks(self) -> Vector:
        odds = self.leverage / np.maximum(1 - self.leverage, ALONE)
        return self.standardised**2 * odds / (len(self.y) - self.degrees)

    def rows(self) -> pd.DataFrame:
        columns = {"prediction": self.predictions, "error": self.s * self.error, "leverage": self.leverage}
        columns |= {"studentised": self.studentised, "cooks_distance": self.cooks}
        return PlainFrame(columns, index=self.data.index)

    @cached_property
    def mains(self) -> dict[Hashable, Factor]:
        """For each column that is in the model on its own, the simplest factor that is made of it alone."""
        alone = [term[0] for term in self.formula.terms if len(term) == 1 and len(term[0].columns) == 1]
        found: dict[Hashable, Factor] = {}
        for factor in sorted(alone, key=lambda factor: not factor.is_plain):
            found.setdefault(factor.columns[0], factor)
        return found

    def block(self, factor: Factor) -> Matrix:
        """Return the columns of X that a factor has as a term of its own."""
        return self.X[:, self.design.places[(factor,)]]

    def is_number(self, factor: Factor) -> bool:
        return factor not in self.design.categories and len(self.design.places[(factor,)]) == 1

    def beyond(self, columns: Any) -> Matrix:
        """Return columns of length 1, at right angles, that span what these add to the model's."""
        Z = np.asarray(columns, dtype=float).reshape(len(self.y), -1)
        Z = Z - Z.mean(axis=0) * self.formula.intercept
        Z /= np.maximum(np.abs(Z).max(axis=0), np.finfo(float).tiny)
        Z /= np.maximum(np.linalg.norm(Z, axis=0), 1)
        Z -= self.q @ (self.q.T @ Z)
        squares, directions = np.linalg.eigh(Z.T @ Z)
        return Z @ (directions[:, squares > NEW] / np.sqrt(squares[squares > NEW]))

    def trial(self, columns: Any) -> Trial:
        """Test more columns. Both the classical and the robust test must agree, so p is the larger."""
        from scipy.special import fdtrc

        Z = self.beyond(columns)
        count, spare, pull = Z.shape[1], self.degrees - Z.shape[1], self.error @ Z
        if not count or spare < 3:
            return Trial()
        error = self.error - Z @ pull
        p = fdtrc(count, spare, pull @ pull / count / max(error @ error / spare, np.finfo(float).eps))
        explained = float(pull @ pull / self.degrees)
        if p > PROMISING:
            return Trial(p, 0, explained)

        free = 1 - self.leverage - np.einsum("ij,ij->i", Z, Z)
        left_out = np.where(free < ALONE, self.left_out, error / np.maximum(free, ALONE))
        scores = Z * left_out[:, None]
        shrink = 1.0
        if self.groups is not None:
            scores = pd.DataFrame(scores).groupby(self.groups).sum().to_numpy()
            spare = len(scores) - count
            shrink = spare / len(scores)
        covariance = scores.T @ scores + NEW * np.eye(count)
        robust = (
            fdtrc(count, spare, shrink * pull @ np.linalg.solve(covariance, pull) / count) if spare > 0 else 1
        )
        return Trial(max(p, robust), _gain(self.left_out**2, left_out**2), explained)

    def written(self, add: str = "", without: Iterable[Term] = (), target: str = "") -> str:
        """Return the formula as text, with some terms added or taken out, or another left side."""
        dropped = set(without)
        terms = [":".join(f.code for f in term) for term in self.formula.terms if term not in dropped]
        right = " + ".join(filter(None, ["" if self.formula.intercept else "0", *terms, add]))
        return f"{target or self.formula.target.code} ~ {right or 1}"

    def refitted(self, text: str, data: pd.DataFrame | None = None) -> "ExaminedFit | None":
        """Return the fit of another formula, or None if `fit` would refuse it."""
        try:
            data = self.data if data is None else data
            return ExaminedFit(parse(text, self.formula.names), data, self.groups, self.report)
        except ValueError:
            return None

    def on_rows(self, kept: Any) -> "ExaminedFit | None":
        """Return the fit of some of the rows, or None if too little is left."""
        groups = None if self.groups is None else np.unique(self.groups[kept], return_inverse=True)[1]
        try:
            fit = ExaminedFit(self.formula, self.data[kept], groups, self.report)
        except ValueError:
            return None
        return fit if fit.degrees >= FEWEST_SPARE_ROWS and not is_constant(fit.y) else None

    def held_out(self, units: Hashable | None = None) -> float:
        """Return the RMSE on the folds that `compare` uses."""
        errors = held_out_errors(self.formula, self.data, deal(len(self.y), self.groups), self.report, units)
        return float(np.hypot.reduce(errors) / np.sqrt(len(errors)))

    @cached_property
    def rmse(self) -> float:
        return self.held_out()

    def change(self, after: float) -> str:
        """Say what happens to the held-out RMSE, with enough digits to show it."""
        target, before = self.formula.target, self.rmse
        of = "" if target.is_plain else f" of {target.label}"
        digits = 2 if abs(after - before) > before / 20 else 3
        after = 0 if is_rounding(after, before * len(self.y)) else after
        if number(after, digits) == number(before, digits):
            return f"held-out RMSE{of} stays at {number(before, digits)}"
        verb = "falls" if after < before else "rises"
        return f"held-out RMSE{of} {verb} from {number(before, digits)} to {number(after, digits)}"


def _gain(before: Vector, after: Vector) -> float:
    """Return the share of the RMSE that goes, but for the few rows that gain most: they are no pattern."""
    others = len(before) - round(len(before) / ROWS_PER_FREAK)
    rows = np.argpartition(before - after, others - 1)[:others]
    return float(1 - np.sqrt(after[rows].sum() / before[rows].sum()))


def standard(values: Any) -> Any:
    """Return values, or each column, with mean 0 and deviation 1."""
    centred = values - values.mean(axis=0)
    return centred / np.maximum(centred.std(axis=0), np.finfo(float).tiny)


def ranks(values: Vector) -> Vector:
    """Return standardised ranks. Values that differ only by rounding are tied."""
    return standard(pd.Series(standard(values).round(9)).rank().to_numpy())


def dummies(labels: Any) -> Matrix:
    codes, found = pd.factorize(labels)
    return codes[:, None] == np.arange(1, len(found))
