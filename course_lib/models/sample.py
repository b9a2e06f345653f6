"""The rows that a model was fitted on, and how new rows are read to match them."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Matrix, Rows, Vector
from ..arguments.arrays import as_matrix
from ..arguments.names import as_pandas, column_names, feature_names, in_order
from ..text.wording import listed
from .design import Design
from .extrapolation import Ranges
from .table import as_table

GLANCE = 50  # rows, which are enough to show that most columns have over two values


@dataclass(frozen=True)
class NewRows:
    """Rows to predict."""

    given: Any  # as the user gave them, but as a DataFrame if they have names
    data: pd.DataFrame | None  # the formula's columns, checked and converted
    X: Matrix


@dataclass(frozen=True)
class Sample:
    """The fitted X and y, their names, and the design that made them from a formula, if there was one."""

    X: Matrix
    y: Vector
    names: list[Hashable] | None
    target: Hashable
    design: Design | None = None

    def read(self, rows: Any) -> NewRows:
        """Check and encode new rows, and remark on any that are far outside the fitted ones."""
        given = [rows] if isinstance(rows, Real) and not self.design else as_pandas(rows)
        if self.design:
            given = as_table(given)
            data = self.design.read(given)
            new = NewRows(given, data, self.design.matrix(data))
        else:
            new = NewRows(given, None, self._matrix(given))
        labels = given.index if isinstance(given, pd.DataFrame) else range(len(new.X))
        self._ranges.remark_on(self._measurements(new.data, new.X)[1], labels)  # type: ignore[arg-type]
        return new

    def _matrix(self, given: Any) -> Matrix:
        features, n = as_matrix(self._in_order(given)), self.X.shape[1]
        if features.shape[1] != n:
            raise ValueError(
                f"The number of features does not match: the model has {n} but X has "
                f"{features.shape[1]}. A flat X is one feature: write one observation as [[…]]."
            )
        return features

    def _in_order(self, X: Any) -> Any:
        """Return the model's columns of X in the model's order, if both have names."""
        if self.names is not None:
            return in_order(X, self.names, "the model")
        given = feature_names(X) if np.ndim(X) == 1 else column_names(X)
        positions = list(range(self.X.shape[1]))
        if len(positions) == 1 or given is None:
            return X
        if set(given) != set(positions):
            raise ValueError(
                f"The model was fitted on columns without names, so it cannot tell which of {listed(given)} "
                "is which. Fit it on the named table, or pass a plain array with the columns in the same "
                "order as in the fit."
            )
        return in_order(X, positions, "the model")

    @cached_property
    def _ranges(self) -> Ranges:
        return Ranges(*self._measurements(self.design.data if self.design else None, self.X))

    def _measurements(self, data: pd.DataFrame | None, X: Matrix) -> Any:
        """Return the names of the columns that can be extrapolated, and their values."""
        if self.design is None or data is None:
            return self.names or range(X.shape[1]), [X]
        return self.design.measured, [data[name].to_numpy()[:, None] for name in self.design.measured]

    def categories(self, data: pd.DataFrame | None, X: Matrix) -> list[Rows]:
        """Return the rows' codes for each category, and for each column of X that has just two values."""
        labelled = [] if self.design is None or data is None else self.design.categories
        codes = [self.design.codes(factor, data) for factor in labelled]  # type: ignore[union-attr, arg-type]
        return codes + [(X[:, j] > middle).astype(np.intp) for j, middle in self._two_valued.items()]

    @cached_property
    def _two_valued(self) -> dict[int, float]:
        """The plain columns of X that have just two values, and the point half-way between those."""
        plain: Any = range(self.X.shape[1])
        if design := self.design:
            alone = [term for term in design.places if len(term) == 1 and term[0] not in design.categories]
            plain = [j for term in alone for j in design.places[term]]
        values = {j: np.unique(self.X[:, j]) for j in plain if len(set(self.X[:GLANCE, j])) <= 2}
        return {j: float(each.mean()) for j, each in values.items() if len(each) == 2}
