"""What a model predicts as one column changes and the others stay fixed. No drawing happens here."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...arguments import Matrix, Vector
from ...text.wording import listed
from ..formula import columns_of
from ..original_units import Transform
from ..predictions import INTERVAL_COLUMNS, Predictor
from ..sample import NewRows
from .scales import Scale

if TYPE_CHECKING:
    from ..model import Model

MOST_LINES = 5
MOST_DOTS = 3000
LEVELS = [0.1, 0.5, 0.9]  # the quantiles at which a column of numbers is held, in an interaction

Row = dict[Hashable, Any]


@dataclass(frozen=True)
class Line:
    """One line of a panel: the values that it holds fixed, and True for each fitted row of its own."""

    label: str
    fixed: Row
    rows: Any


class Profiles:
    """A model's columns, and its predictions for rows that are made up from them.

    With `original`, predictions are in the target's own units, if its mean can be recovered.
    """

    def __init__(
        self, model: "Model", columns: Iterable[Hashable] | None = None, original: bool = True
    ) -> None:
        self.model, self.design = model, model.design
        if self.design is None:
            self.data = pd.DataFrame(model.X, columns=model.w.index)
        else:
            self.data = self.design.data[self.design.formula.features]
        if not self.data.shape[1]:
            raise ValueError("The model has no features, so there is nothing to draw its prediction against.")
        self.scales = {name: self._scale(name) for name in self.data}
        self.typical: Row = {name: scale.typical for name, scale in self.scales.items()}
        self.shown = list(
            self.scales if columns is None else [columns] if isinstance(columns, str) else columns
        )
        if not self.shown or any(name not in self.scales for name in self.shown):
            raise ValueError(
                f"columns must be some of the model's features ({listed(self.scales, most=30)}), but it is "
                f"{listed(self.shown) or 'empty'}."
            )
        self._predictor = Predictor(model)
        self.transform = self._way_back() if original else None
        self.target = str(self.transform.units if self.transform else model.target)
        m = len(self.data)
        self.dots = np.sort(np.random.default_rng(0).permutation(m)[:MOST_DOTS])  # the rows that are drawn

    def _way_back(self) -> Transform | None:
        """Return the way from the left side to the target's own units, if the features are enough for it."""
        try:
            transform = self._predictor.transform
        except ValueError:
            return None
        return transform if set(transform.other_columns) <= set(self.data) else None

    def _matrix(self, rows: pd.DataFrame) -> Matrix:
        return rows.to_numpy(float) if self.design is None else self.design.matrix(rows)

    def _scale(self, name: Hashable) -> Scale:
        column = self.data[name]
        is_category = column.dtype.kind not in "fM" or column.nunique() <= 2
        stepped = []
        if design := self.design:
            factors = [factor for factor in design.formula.factors if name in factor.columns]
            stepped = [factor for factor in factors if factor in design.categories]
            if stepped == factors:  # as C(zip) is, where every value has its own coefficient
                is_category |= any(
                    len(design.categories[each].values) == column.nunique() for each in stepped
                )
        return Scale(column, is_category, bool(stepped))

    def strength(self, places: list[int]) -> float:
        """Return the standard deviation of what some columns of X add to the prediction."""
        return float(np.std(self.model.X[self.dots][:, places] @ self.model.w.to_numpy()[places]))

    def places_of(self, *names: Hashable) -> list[int]:
        """Return the columns of X that depend on all these columns of the table."""
        if self.design is None:
            return [list(self.data).index(names[0])] if len(names) == 1 else []
        terms = self.design.places
        return [j for term in terms if set(names).issubset(columns_of(term)) for j in terms[term]]

    def partner(self, name: Hashable) -> Scale | None:
        """Return the column that interacts most with this one, if any does."""
        shared = {
            other: places
            for other in self.scales
            if other != name and (places := self.places_of(name, other))
        }
        return self.scales[max(shared, key=lambda other: self.strength(shared[other]))] if shared else None

    def lines(self, partner: Scale | None) -> list[Line]:
        """Return lines for the partner's commonest categories, or for its low, middle and high values."""
        if partner is None:
            return [Line("", {}, np.ones(len(self.data), dtype=bool))]
        column = partner.column
        if partner.is_category:
            common = set(column.value_counts().index[:MOST_LINES])
            values = [value for value in partner.distinct if value in common]
            members = [(column == value).to_numpy() for value in values]
        else:
            values = column.quantile(LEVELS, interpolation="nearest").drop_duplicates().tolist()
            values = values if len(values) > 1 else partner.distinct.iloc[[0, -1]].tolist()
            nearest = np.abs(partner.places(column)[:, None] - partner.places(values)).argmin(axis=1)
            members = [nearest == k for k in range(len(values))]
        return [
            Line(partner.text(v), {partner.name: v}, rows) for v, rows in zip(values, members, strict=True)
        ]

    def rows(self, held: Row, count: int, varying: Row) -> pd.DataFrame:
        """Return rows that have the `varying` values in some columns, and the `held` values in the others."""
        cells = {}
        for name, scale in self.scales.items():
            values = varying[name] if name in varying else [held[name]]
            cells[name] = scale.array(values).repeat(1 if name in varying else count)
        return pd.DataFrame(cells, copy=False)

    def intervals(self, rows: pd.DataFrame, level: float = 0.95) -> pd.DataFrame:
        """Return what `predict_interval` does, or NaN for a row in which the formula is undefined."""
        try:
            X = self._matrix(rows)
        except ValueError:  # such as log(a − b), at a large b and a typical a
            if len(rows) == 1:
                return pd.DataFrame(np.nan, rows.index, INTERVAL_COLUMNS)
            half = len(rows) // 2
            return pd.concat([self.intervals(rows[:half], level), self.intervals(rows[half:], level)])
        new = NewRows(rows, rows if self.design else None, X)
        return pd.DataFrame(
            self._predictor.intervals(new, level, self.transform is not None, None), rows.index
        )

    def partial_residuals(self, rows: pd.DataFrame, positions: Any) -> Vector:
        """Return each made-up row's prediction, plus the residual of the fitted row that it stands for."""
        try:
            X = self._matrix(rows)
        except ValueError:
            if len(rows) == 1:
                return np.full(1, np.nan)
            parts = slice(len(rows) // 2), slice(len(rows) // 2, None)
            return np.concatenate([self.partial_residuals(rows[part], positions[part]) for part in parts])
        adjusted = self.model.y[positions] + (X - self.model.X[positions]) @ self.model.w.to_numpy()
        return self.transform.inverse(adjusted, rows) if self.transform else adjusted

    def is_unusual(self, row: Row) -> bool:
        """Say whether a row's numbers, taken together, are further from their means than any fitted row's."""
        scales, centre, whitening, farthest = self._cloud
        if len(scales) < 2:
            return False
        places = np.array([scale.places([row[scale.name]])[0] for scale in scales])
        return bool(np.linalg.norm((places - centre) @ whitening) > farthest)

    @cached_property
    def _cloud(self) -> tuple[list[Scale], Vector, Matrix, float]:
        """The columns of numbers, their means, the map to Mahalanobis distances, and the largest one."""
        scales = [scale for scale in self.scales.values() if not scale.is_category]
        places = np.array([scale.places(scale.column) for scale in scales]).reshape(-1, len(self.data)).T
        centre, sizes = places.mean(axis=0), places.std(axis=0)
        whitening = np.linalg.pinv(np.linalg.qr((places - centre) / sizes, mode="r")) / sizes[:, None]
        return scales, centre, whitening, np.linalg.norm((places - centre) @ whitening, axis=1).max()

    def described(self, row: Row, most: int = 6) -> str:
        """Write the first few values of a row, with spaces at which a line cannot break."""
        values = [f"{name}\u00a0=\u00a0{self.scales[name].text(value)}" for name, value in row.items()]
        return ", ".join(values[:most]) + (f" and {len(values) - most} more" if values[most:] else "")
