"""Each raw column's average effect on the prediction: a slope for a number, and contrasts for a category.

The prediction is X @ w, so an average effect is (the average change in a row of X) @ w. That is linear in w,
and its standard error is exact. Elsewhere these are called average marginal effects.
"""

import math
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..arguments import Matrix, Vector
from .dates import DAY
from .design import LOG_OF_A_COLUMN, Design
from .display import ShownFrame, plain_number, t_text
from .effect_sentences import Effect, sentences
from .formula import Factor, Term
from .significance import Estimates, p_text

if TYPE_CHECKING:
    from .model import Model

NUDGE = 1e-5  # of a value or of its column's standard deviation, whichever is smaller
JUMP = 100  # slopes from the left and right that differ by this many typical slopes show a jump
Columns = dict[Factor, Matrix]  # each factor's encoded columns. A single row stands for the same in every row


class Effects(ShownFrame):
    """A DataFrame of average effects, which is shown with a sentence for each."""

    @property
    def sentences(self) -> list[str]:
        return list(self.attrs["notes"][: len(self.attrs["effects"])])

    def _cells(self) -> pd.DataFrame:
        return self._written(dict.fromkeys(self.columns, plain_number) | {"t": t_text, "p": p_text})


def effects(model: "Model", level: float) -> pd.DataFrame:
    """Return the table of average effects, with its sentences."""
    if model.design is None:
        changes = np.eye(len(model.w))
        found = [Effect(name, name, changes[j], model.X[:, j]) for j, name in enumerate(model.w.index)]
    else:
        found = list(_Averages(model.design).effects())
    if not found:
        raise ValueError("The model has only an intercept, so there are no effects to report.")

    def estimated(changes: Matrix) -> pd.DataFrame:
        estimates = Estimates(changes @ model.basis.parameters()[1:], model.basis, model.uncertainty)
        return estimates.table(changes @ model.solution.theta[1:], [each.name for each in found], level)

    worded = estimated(np.array([each.change for each in found]))
    table = Effects(worded)
    if any(each.per_log is not None for each in found):
        worded = estimated(
            np.array([each.change if each.per_log is None else each.per_log for each in found])
        )
    table.attrs = {
        "caption": f"Average effects on {model.target}, with {100 * level:g}% confidence intervals.",
        "effects": [each.name for each in found],
        "notes": sentences(model, found, worded, level),
    }
    return table


class _Averages:
    """Averages of the rows of X, when some factors' columns are replaced."""

    def __init__(self, design: Design) -> None:
        self._design, self._data = design, design.data
        self._encoded: Columns = {}
        self._means: Columns = {}
        self._terms: dict[Factor, list[Term]] = {factor: [] for factor in design.formula.factors}
        self._factors: dict[Hashable, list[Factor]] = {name: [] for name in design.kinds}
        for term in design.formula.terms:
            for factor in term:
                self._terms[factor].append(term)
        for factor in self._terms:
            for name in factor.columns:
                self._factors[name].append(factor)

    def effects(self) -> Iterator[Effect]:
        """Yield the effects of each raw column in turn."""
        design, reported = self._design, set()
        for name, factors in self._factors.items():
            labels = [factor for factor in factors if factor in design.categories]
            numbers = [factor for factor in factors if factor not in labels]
            is_used_whole = numbers or any(factor.is_the_column for factor in labels)
            if design.kinds[name] in ("category", "bool") and is_used_whole:
                yield from self._column_contrasts(name, factors)
                continue
            if numbers:
                yield self._slope(name, numbers)
            for factor in (factor for factor in labels if factor not in reported):
                reported.add(factor)
                yield from self._factor_contrasts(factor)

    def _factor_contrasts(self, factor: Factor) -> Iterator[Effect]:
        """Set a category that is made from other columns, such as month(date), to each value in every row."""
        values = self._design.categories[factor].names
        reference, *others = (self._mean_row({factor: dummies[None]}) for dummies in np.eye(len(values)))
        label = str(factor.columns[0]) if factor.is_the_column else factor.label
        for name, value, row in zip(self._design.contrast_names(factor), values[1:], others, strict=True):
            yield Effect(name, label, row - reference, contrast=(value, values[0]))

    def _column_contrasts(self, name: Hashable, factors: list[Factor]) -> Iterator[Effect]:
        """Set a column of labels to each of its values in every row."""
        design, column = self._design, self._data[name]
        if own := next((f for f in factors if f in design.categories and f.is_the_column), None):
            values, names = design.categories[own].values.tolist(), design.contrast_names(own)
            shown = design.categories[own].names
        else:
            values = shown = column.drop_duplicates().sort_values().tolist()
            names = [f"{name}[{value}]" for value in values[1:]]
        one_of_each = pd.DataFrame({name: pd.Series(values, dtype=column.dtype)})
        alone = {f: design.encoded(f, one_of_each) for f in factors if len(f.columns) == 1}

        def row_at(k: int) -> Vector:
            columns = {factor: encoded[k : k + 1] for factor, encoded in alone.items()}
            for factor in (factor for factor in factors if factor not in alone):
                everywhere = one_of_each[name].array.take(np.full(len(column), k))
                columns[factor] = design.encoded(factor, self._with(factor, name, everywhere))
            return self._mean_row(columns)

        reference = row_at(0)
        for k in range(1, len(values)):
            yield Effect(names[k - 1], name, row_at(k) - reference, contrast=(shown[k], shown[0]))

    def _slope(self, name: Hashable, factors: list[Factor]) -> Effect:
        """Differentiate each term by the product rule. A step such as I(age > 30) is reported by itself."""
        x = self._data[name].to_numpy()
        slopes = {factor: self._derivative(factor, name, x) for factor in factors}
        change = sum(self._mean_row({factor: slope}) for factor, slope in slopes.items())
        per_log = None
        if x.dtype == float and all(LOG_OF_A_COLUMN.fullmatch(factor.source) for factor in factors):
            per_log = sum(self._mean_row({factor: slope * x[:, None]}) for factor, slope in slopes.items())
        curved = any(not factor.is_plain or self._terms[factor] != [(factor,)] for factor in factors)
        return Effect(name, name, change, x, per_log=per_log, varies=curved)  # type: ignore[arg-type]

    def _derivative(self, factor: Factor, name: Hashable, x: Any) -> Matrix:
        """Return a factor's slope in each row, by central differences."""
        if factor.is_plain:
            return np.ones((1, 1))
        is_date = x.dtype.kind == "M"
        spread = np.std((x - x.min()) / DAY if is_date else x)

        def slope(step: Any) -> Matrix:
            moved = x + np.asarray(step * 86400e6).astype("m8[us]") if is_date else x + step
            actual = (moved - x) / DAY if is_date else moved - x
            return (
                self._design.encoded(factor, self._with(factor, name, moved)) - self._columns(factor)
            ) / actual[:, None]

        nudge = NUDGE * (spread if is_date else np.where(x == 0, spread, np.minimum(np.abs(x), spread)))
        try:
            right, left = slope(nudge), slope(-nudge)
            typical = np.ptp(self._columns(factor), axis=0) / spread
            if right.any() and (np.abs(right - left) <= JUMP * typical).all():
                return (right + left) / 2
        except ValueError:
            pass
        # floor(x) has no useful derivative, and sqrt(x) has none at 0. The rise over a longer step serves.
        try:
            return slope(spread)
        except ValueError:
            return slope(np.where(x < x.mean(), 1, -1) * spread / 2)

    def _with(self, factor: Factor, name: Hashable, values: Any) -> pd.DataFrame:
        """Return the columns that a factor reads, with one of them replaced."""
        return pd.DataFrame(
            {each: self._data[each].array for each in factor.columns} | {name: values}, copy=False
        )

    def _columns(self, factor: Factor) -> Matrix:
        if factor not in self._encoded:
            self._encoded[factor] = self._design.encoded(factor, self._data)
        return self._encoded[factor]

    def _mean_columns(self, factor: Factor) -> Matrix:
        if factor not in self._means:
            self._means[factor] = self._columns(factor).mean(axis=0, keepdims=True)
        return self._means[factor]

    def _mean_row(self, replaced: Columns) -> Vector:
        """Return the mean row of X in the terms that have a replaced factor, and 0 in the other terms."""
        row = np.zeros(len(self._design.names))
        for term in {term for factor in replaced for term in self._terms[factor]}:
            means = []
            for piece in self._design.pieces_of(term):
                varying = [f for f in piece if f not in replaced or len(replaced[f]) > 1]
                rest = self._mean_columns if len(varying) == 1 else self._columns
                blocks = [(replaced[f] if f in replaced else rest(f))[:, int(piece[f]) :] for f in piece]
                means.append(_mean_products(blocks) * any(factor in replaced for factor in piece))
            row[self._design.places[term]] = np.concatenate(means) if means else []
        return row


def _mean_products(blocks: list[Matrix]) -> Vector:
    """Return the mean over the rows of each product of one column from every block, in the order of X."""
    varying = [k for k, block in enumerate(blocks) if len(block) > 1]
    shapes = [
        [block.shape[1] if k == axis else 1 for axis in range(len(blocks))] for k, block in enumerate(blocks)
    ]
    means = math.prod(block.reshape(shapes[k]) for k, block in enumerate(blocks) if k not in varying)
    if varying:
        *earlier, last = (blocks[k] for k in varying)
        products = np.ones((len(last), 1))
        for block in earlier:
            products = (products[:, :, None] * block[:, None, :]).reshape(len(last), -1)
        means = means * (products.T @ last / len(last)).reshape(np.max([shapes[k] for k in varying], axis=0))
    return np.ravel(means).astype(float)
