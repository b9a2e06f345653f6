"""A fitted model: its numbers under their column names, and its predictions."""

from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..arguments.arrays import Matrix, Vector
from ..arguments.rounding import is_rounding
from ..solvers.least_squares import Solution
from ..text.table import PlainFrame, as_html, as_text
from ..text.wording import listed, quoted
from . import display
from .anova import anova
from .assumptions import Assumptions
from .autocorrelation import SerialErrors
from .basis import Basis
from .effects import effects
from .formula import parse_terms, term_label
from .predictions import Predictor
from .sample import Sample
from .significance import Estimates, FTest, f_test
from .standard_errors import Covariance

if TYPE_CHECKING:
    from ..plots.picture import Picture


class Model:
    """What `fit` returns: ŷ = w·x + b, and how well the data determines it.

    The coefficients `w` and the intercept `b` are in the data's own units, and `w_se` and `b_se` are their
    standard errors. `r2`, `adjusted_r2` and `rmse` are measured on the `m` rows that were fitted. What the
    data cannot determine is NaN: the standard errors when there are only as many rows as parameters, and R²
    when y is constant.
    """

    def __init__(
        self,
        sample: Sample,
        assumptions: Assumptions,
        solution: Solution,
        basis: Basis,
        uncertainty: Covariance,
        serial_errors: SerialErrors | None,
    ) -> None:
        self.sample, self.assumptions, self.solution = sample, assumptions, solution
        self.basis, self.uncertainty, self.serial_errors = basis, uncertainty, serial_errors
        self.X, self.y, self.target, self.design = sample.X, sample.y, sample.target, sample.design
        self.time = assumptions.time
        self.parameters = Estimates(basis.parameters(), basis, uncertainty)

        self.m = basis.data.m
        self.w = pd.Series(solution.theta[1:], index=sample.names, name="w", copy=True)
        self.b = float(solution.theta[0])
        self.w_se = pd.Series(self.parameters.errors[1:], index=self.w.index, name="w_se", copy=True)
        self.b_se = float(self.parameters.errors[0]) if basis.intercept else 0.0
        self.rmse = float(solution.error_length / np.sqrt(self.m))
        varies = not is_rounding(solution.baseline_length, basis.data.lengths()[-1])
        self.r2 = 1 - (solution.error_length / solution.baseline_length) ** 2 if varies else np.nan
        spare = solution.baseline_degrees / basis.degrees if basis.degrees else np.nan
        self.adjusted_r2 = 1 - (1 - self.r2) * spare

    def above_mean(self, X: Matrix) -> Vector:
        """Return X @ w + b − ȳ for encoded rows, in such a way that no digits cancel far from zero."""
        return (X - self.basis.data.x_mean) @ self.solution.theta[1:]

    @cached_property
    def residuals(self) -> Vector:
        """y − ŷ for each fitted row."""
        return (self.y - self.basis.data.y_mean) - self.above_mean(self.X)

    @cached_property
    def _predictor(self) -> Predictor:
        return Predictor(self)

    def predict(self, X: Any, *, original: bool = False) -> Vector:
        """Return ŷ for each row, given in the original units and words. Named columns are matched by name.

        After a formula, ŷ is its left side as written: "log(price) ~ …" predicts log(price). With
        `original=True` it predicts the mean price.
        """
        return self._predictor.means(self.sample.read(X), checked_flag(original, "original"))

    def predict_interval(
        self, X: Any, level: float = 0.95, *, original: bool = False, weights: Any = None
    ) -> pd.DataFrame:
        """Return each row's `prediction`, and from `low` to `high` where one new observation should fall.

        From `mean low` to `mean high` is the narrower confidence interval for the mean of all such rows.
        `original=True` gives them all in the units of the target's own column. After a weighted fit, the new
        rows' `weights` are taken from the same column, unless they are given.
        """
        _require_level(level)
        new = self.sample.read(X)
        columns = self._predictor.intervals(new, level, checked_flag(original, "original"), weights)
        return PlainFrame(columns, index=X.index if isinstance(X, pd.DataFrame) else None)

    def intervals(self, level: float = 0.95) -> pd.DataFrame:
        """Return a confidence interval for each parameter."""
        return self.summary(level)[["low", "high"]]

    def summary(self, level: float = 0.95) -> pd.DataFrame:
        """Return each parameter's estimate, standard error, confidence interval, t and p, unrounded."""
        _require_level(level)
        return self.parameters.table(self.solution.theta, ["intercept", *self.w.index], level)

    @property
    def covariance(self) -> pd.DataFrame:
        """The covariance matrix of the estimates, in the summary's order."""
        names = ["intercept", *self.w.index]
        return PlainFrame(self.parameters.covariance(), names, names)

    def effects(self, level: float = 0.95) -> pd.DataFrame:
        """Return each column's average slope, or each category's average difference from its reference.

        Squares, logs and interactions are allowed for. The table is shown with a sentence for each row, and
        its `sentences` is the list of those.
        """
        _require_level(level)
        return effects(self, level)

    def plot(self, columns: Any = None, level: float = 0.95, *, original: bool = True) -> "Picture":
        """Draw the prediction against each column, with its confidence band and the partial residuals.

        `columns` chooses the panels. With `original=False`, a model of log(price) is drawn in logs.
        """
        from .drawing.effect_plot import effect_plot  # matplotlib is slow to import
        from .drawing.profiles import Profiles

        _require_level(level)
        return effect_plot(Profiles(self, columns, checked_flag(original, "original")), level)

    def anova(self) -> pd.DataFrame:
        """Return `F` and `p` for each term (type II). They do not depend on the reference categories."""
        return anova(self)

    def test(self, *terms: Any) -> FTest:
        """Test whether the coefficients of these terms could all be 0. With no terms, test every coefficient.

        A term is written as in the formula, such as "building" or "sqft:age", or is one coefficient's name.
        """
        terms = tuple(terms[0]) if len(terms) == 1 and isinstance(terms[0], list | pd.Index) else terms
        places = {j for term in terms for j in self._places(term)} if terms else set(range(len(self.w)))
        if not places:
            raise ValueError("There are no coefficients to test.")
        directions = self.basis.parameters()[1:][sorted(places)]
        subject = listed(terms) if terms else "the whole model"
        return f_test(directions, self.basis, self.uncertainty, subject, self._interactions_left(places))

    def _places(self, term: Any) -> list[int]:
        """Return the positions in w of a term's coefficients."""
        names = list(self.w.index)
        if term in names:
            return [names.index(term)]
        if self.design:
            known = self.design.places
            for by_label in (True, False):  # failing that, "zip" stands for C(zip), and "age" for log(age)
                named = [
                    each
                    for each in known
                    if (term_label(each) == term if by_label else {f.columns for f in each} == {(term,)})
                ]
                if named:
                    return [j for each in named for j in known[each]]
            in_any_order = {frozenset(each): places for each, places in known.items()}
            wanted = list(map(frozenset, parse_terms(str(term), self.design.formula.names)))
            if wanted and all(each in in_any_order for each in wanted):
                return [j for each in wanted for j in in_any_order[each]]
            names = list(map(term_label, known))
        raise ValueError(f"The model has no term {quoted(term)}. Its terms are {listed(names, most=30)}.")

    def _interactions_left(self, places: set[int]) -> str:
        known = self.design.places if self.design else {}
        tested = [term for term in known if places & set(known[term])]
        left = [term for term in known if term not in tested and any(set(t) < set(term) for t in tested)]
        if not left:
            return ""
        return (
            f"The model keeps {listed(map(term_label, left))}, so this tests the effect only where the other "
            "factor is 0 or at its reference. Name those terms too, to test the whole effect, or use anova()."
        )

    def __repr__(self) -> str:
        return as_text(display.caption(self), display.summary_cells(self), display.notes(self))

    def _repr_html_(self) -> str:
        return as_html(display.caption(self), display.summary_cells(self), display.notes(self))


def _require_level(level: Any) -> None:
    if not isinstance(level, Real) or not 0 < float(level) < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, but it is {level!r}.")


def checked_flag(value: Any, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, but it is {value!r}.")
    return bool(value)
