"""A fitted model: its numbers under their column names, and its predictions."""

from collections.abc import Hashable
from functools import cached_property
from html import escape
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..arguments.arrays import Matrix, Vector, as_matrix
from ..arguments.names import as_pandas, column_names, feature_names, in_order
from ..arguments.rounding import is_rounding
from ..solvers.least_squares import Solution
from ..text.table import NO_FORMULAS, PlainFrame, as_html, as_text
from ..text.wording import counted, listed, number, quoted
from .design import Design
from .formula import parse_terms, term_label
from .prediction_intervals import Spread
from .significance import Estimates, FTest, f_test, p_text
from .standard_errors import Basis, Noise


class Model:
    """What `fit` returns: ŷ = w·x + b, and how well the data settles it.

    `w` and `b` are in the data's own units, and `w_se` and `b_se` are their standard errors. `r2`,
    `adjusted_r2` and `rmse` are measured on the `m` rows that were fitted. What the data cannot settle is
    NaN: the standard errors when there are only as many rows as parameters, and R² when y is constant.
    """

    def __init__(
        self,
        solution: Solution,
        basis: Basis,
        noise: Noise,
        names: list[Hashable] | None,
        target: Hashable,
        design: Design | None,
    ) -> None:
        self._solution, self.basis, self._noise = solution, basis, noise
        self._names, self._target, self._design = names, target, design
        self._parameters = Estimates(basis.parameters(), basis, noise)

        self.m = basis.data.m
        self.w = pd.Series(solution.theta[1:], index=names, name="w", copy=True)
        self.b = float(solution.theta[0])
        self.w_se = pd.Series(self._parameters.errors[1:], index=self.w.index, name="w_se", copy=True)
        self.b_se = float(self._parameters.errors[0]) if basis.intercept else 0.0
        self.rmse = float(solution.error_length / np.sqrt(self.m))
        varies = not is_rounding(solution.baseline_length, basis.data.lengths()[-1])
        self.r2 = 1 - (solution.error_length / solution.baseline_length) ** 2 if varies else np.nan
        spare = solution.baseline_degrees / basis.degrees if basis.degrees else np.nan
        self.adjusted_r2 = 1 - (1 - self.r2) * spare

    def predict(self, X: Any) -> Vector:
        """Return ŷ for each row, given in the original units and words. Named columns are matched by name.

        After a formula, ŷ is its left side as written: "log(price) ~ …" predicts log(price).
        """
        return self._above_mean(self._matrix(X)) + self.basis.data.y_mean

    def predict_interval(self, X: Any, level: float = 0.95) -> pd.DataFrame:
        """Return each row's `prediction`, and from `low` to `high` where one new observation should fall.

        From `mean low` to `mean high` is the narrower interval for the mean of all such rows.
        """
        from scipy.special import stdtrit

        _require_level(level)
        features, basis = self._matrix(X), self.basis
        above_mean, mean = self._above_mean(features), Estimates(basis.rows(features)[0], basis, self._noise)
        if np.isfinite(self._noise.errors).any():
            multiple = self._spread.reach(above_mean, level, self._noise.degrees)
        else:
            multiple = -stdtrit(basis.degrees, (1 - level) / 2)
        mean_reach = mean.reach(level)
        reach = np.fmax(multiple * basis.s * np.hypot(1, mean.sensitivity), mean_reach)
        y_hat = above_mean + basis.data.y_mean
        columns = {"prediction": y_hat, "low": y_hat - reach, "high": y_hat + reach}
        columns |= {"mean low": y_hat - mean_reach, "mean high": y_hat + mean_reach}
        return PlainFrame(columns, index=X.index if isinstance(X, pd.DataFrame) else None)

    @cached_property
    def _spread(self) -> Spread:
        return Spread(self._noise.predictions, self._noise.errors)

    def _above_mean(self, features: Matrix) -> Vector:
        """The same as X @ w + b − ȳ, but no digits cancel when a feature is far from zero."""
        return (features - self.basis.data.x_mean) @ self._solution.theta[1:]

    def _matrix(self, X: Any) -> Matrix:
        if self._design:
            return self._design.matrix(self._design.read(X))
        features = as_matrix(self._features_of(X))
        if features.shape[1] != len(self.w):
            raise ValueError(
                f"The number of features does not match: the model has {len(self.w)} but X has "
                f"{features.shape[1]}. A flat X is one feature: write one observation as [[…]]."
            )
        return features

    def _features_of(self, X: Any) -> Any:
        """Return the model's columns of X in the model's order, if both have names."""
        X = [X] if isinstance(X, Real) else as_pandas(X)
        if self._names is not None:
            return in_order(X, self._names, "the model")
        given, positions = feature_names(X) if np.ndim(X) == 1 else column_names(X), list(range(len(self.w)))
        if len(self.w) == 1 or given is None:
            return X
        if set(given) != set(positions):
            raise ValueError(
                "The model was fitted on columns without names, so it cannot tell which of "
                f"{listed(given)} is which. Fit it on the named table, or pass a bare array in "
                "the fitted order."
            )
        return in_order(X, positions, "the model")

    def intervals(self, level: float = 0.95) -> pd.DataFrame:
        """Return a confidence interval for each parameter."""
        return self.summary(level)[["low", "high"]]

    def summary(self, level: float = 0.95) -> pd.DataFrame:
        """Return each parameter's estimate, standard error, confidence interval, t and p, unrounded."""
        _require_level(level)
        theta, reach = self._solution.theta, self._parameters.reach(level)
        t, p = self._parameters.t_and_p(theta)
        columns = {"estimate": theta, "std error": np.append(self.b_se, self.w_se)}
        columns |= {"low": theta - reach, "high": theta + reach, "t": t, "p": p}
        return PlainFrame(columns, index=["intercept", *self.w.index])

    def test(self, *terms: Any) -> FTest:
        """Test whether the weights of these terms could all be 0. With no terms, test every weight.

        A term is written as in the formula, such as "building" or "sqft:age", or is one weight's name.
        """
        terms = tuple(terms[0]) if len(terms) == 1 and isinstance(terms[0], list | pd.Index) else terms
        places = {j for term in terms for j in self._places(term)} if terms else set(range(len(self.w)))
        if not places:
            raise ValueError("There are no weights to test.")
        directions = self.basis.parameters()[1:][sorted(places)]
        subject = listed(terms) if terms else "the whole model"
        return f_test(directions, self.basis, self._noise, subject, self._interactions_left(places))

    def _places(self, term: Any) -> list[int]:
        """Return the positions in w of a term's weights."""
        names = list(self.w.index)
        if term in names:
            return [names.index(term)]
        if self._design:
            known = self._design.places
            for by_label in (True, False):  # failing that, "zip" stands for C(zip), and "age" for log(age)
                named = [
                    each
                    for each in known
                    if (term_label(each) == term if by_label else {f.columns for f in each} == {(term,)})
                ]
                if named:
                    return [j for each in named for j in known[each]]
            in_any_order = {frozenset(each): places for each, places in known.items()}
            wanted = list(map(frozenset, parse_terms(str(term), self._design.formula.names)))
            if wanted and all(each in in_any_order for each in wanted):
                return [j for each in wanted for j in in_any_order[each]]
            names = list(map(term_label, known))
        raise ValueError(f"The model has no term {quoted(term)}. Its terms are {listed(names, most=30)}.")

    def _interactions_left(self, places: set[int]) -> str:
        known = self._design.places if self._design else {}
        tested = [term for term in known if places & set(known[term])]
        left = [term for term in known if term not in tested and any(set(t) < set(term) for t in tested)]
        if not left:
            return ""
        return (
            f"The model keeps {listed(map(term_label, left))}, so this tests the effect only where the other "
            "factor is 0 or at its reference. Name those terms too, to test the whole effect."
        )

    def _shown(self) -> tuple[str, pd.DataFrame]:
        """Return a caption and rows of cells. What is only rounding shows as 0, on every computer alike."""
        basis, table = self.basis, self.summary()
        r2, adjusted = (
            "n/a" if np.isnan(share) else f"{share:z.4f}" for share in (self.r2, self.adjusted_r2)
        )
        caption = (
            f"Fit of {self._target} on {counted(self.m, 'row')}: R² = {r2} (adjusted {adjusted}), "
            f"RMSE = {number(0 if basis.exact else self.rmse)}"
        )
        if not basis.intercept:
            caption += ", with b held at 0"
        rows = []
        floors = self._solution.rounding * self._parameters.sensitivity
        for (*values, t, p), floor in zip(table.to_numpy(), floors, strict=True):
            if basis.exact and basis.degrees:
                values[1:] = 0, values[0], values[0]
            cells = [number(0 if abs(value) <= floor else value, minus="-") for value in values]
            rows.append([*cells, "n/a" if np.isnan(t) else f"{t:z,.2f}", p_text(p)])
        return caption, pd.DataFrame(
            rows, table.index, ["estimate", "std error", "95% low", "95% high", "t", "p"]
        )

    def _notes(self) -> list[str]:
        """Return what a reader needs to know before trusting the table."""
        noise, labels = self._noise, np.array(["intercept", *self.w.index], dtype=object)
        if not self.basis.degrees:
            notes = ["No rows are left over to measure the noise with."]
        elif noise.groups:
            notes = [f"Standard errors: robust, allowing for {noise.groups:,} groups of related rows (CR3)."]
        elif len(noise.errors):
            notes = ["Standard errors: robust (HC3), for independent rows."]
        else:
            notes = ["Standard errors: classical, for independent rows with errors of equal spread."]
        if self._design and (references := self._design.references()):
            each = ", ".join(f"{name} = {quoted(value)}" for name, value in references.items())
            notes.append(f"Reference {'categories' if len(references) > 1 else 'category'}: {each}.")
        if self.basis.exact:
            return notes
        if alone := list(labels[noise.rests_on_one(self._parameters.unit)]):
            notes.append(
                f"One group alone settles {listed(alone)}, so no standard error can be given there."
                if noise.groups
                else f"A single row settles {listed(alone)}. It is taken to be as noisy as the average row."
            )
        thin = (self._parameters.degrees() < noise.degrees) & np.isfinite(self._parameters.errors)
        if thin.any():
            units = "groups" if noise.groups else "rows"
            notes.append(
                f"Very few {units} carry {listed(labels[thin])}, so the intervals there are widened."
            )
        return notes

    def __repr__(self) -> str:
        return "\n".join([as_text(*self._shown()), *self._notes()])

    def _repr_html_(self) -> str:
        notes = "<br>".join(map(escape, self._notes()))
        return f'{as_html(*self._shown())}<p class="{NO_FORMULAS}">{notes}</p>'


def _require_level(level: Any) -> None:
    if not isinstance(level, Real) or not 0 < float(level) < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, but it is {level!r}.")
