"""A model's predictions and their intervals, on the scale of the left side or in the target's own units."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..arguments import Matrix, Rows, Vector
from ..text.wording import listed
from .assumptions import checked_weights
from .original_units import Transform
from .residual_spread import Spread
from .sample import NewRows
from .significance import Estimates, critical_value
from .table import converted, one_for_each_row, table_of

if TYPE_CHECKING:
    from .model import Model

INTERVAL_COLUMNS = ["prediction", "low", "high", "mean low", "mean high"]
USUAL_HORIZON = 0.25  # of a time series' span: how far ahead a new row is taken to be, if it does not say
PERIODS = 20  # into which a time series is cut, to see how much its smearing factor varies


class Predictor:
    """What a model has to work out once in order to give intervals."""

    def __init__(self, model: "Model") -> None:
        self._model = model
        self._spreads: dict[bool, Spread] = {}

    def means(self, new: NewRows, original: bool) -> Vector:
        y_hat = self._model.above_mean(new.X) + self._model.basis.data.y_mean
        if not original:
            return y_hat
        return self.transform.mean(y_hat, self._target_columns(new), self._model.residuals)

    def intervals(self, new: NewRows, level: float, original: bool, weights: Any) -> dict[str, Vector]:
        """Return the columns of `predict_interval`."""
        model, q = self._model, self._model.basis.coordinates(new.X)
        y_hat, mean = self.means(new, False), Estimates(q, model.basis, model.uncertainty)
        of_mean, new_weights = mean.half_widths(level), self._weights(new, weights)
        of_row = self._for_one_row(new, mean.sensitivity, new_weights, level)
        if model.serial_errors:
            # Near a random walk the long-run mean is undefined, and says nothing about the next few rows.
            of_row = np.fmax(of_row, self._for_a_forecast(new, q, new_weights, level))
            of_mean = np.fmin(of_mean, of_row)
        of_row = np.fmax(of_row, of_mean)
        columns = [y_hat, y_hat - of_row, y_hat + of_row, y_hat - of_mean, y_hat + of_mean]
        if original:
            columns = self._in_original_units(new, y_hat, of_row, of_mean, level)
        return dict(zip(INTERVAL_COLUMNS, columns, strict=True))

    def _in_original_units(
        self, new: NewRows, y_hat: Vector, of_row: Vector, of_mean: Vector, level: float
    ) -> list[Vector]:
        """Return the same columns, given ŷ and the half-widths of its two intervals."""
        model, transform, rows = self._model, self.transform, self._target_columns(new)
        assert model.design
        fitted, residuals = model.y - model.residuals, model.residuals
        added = transform.smearing_variance(y_hat, rows, fitted, model.design.data, residuals, self._clusters)
        of_mean = np.hypot(of_mean, critical_value(model.uncertainty.degrees, level) * np.sqrt(added))
        limits = [transform.inverse(z, rows) for z in (y_hat - of_row, y_hat + of_row)]
        mean_limits = [transform.mean(z, rows, residuals) for z in (y_hat - of_mean, y_hat + of_mean)]
        # A left side such as −log(y) falls as y rises, so its limits change places.
        return [
            transform.mean(y_hat, rows, residuals),
            *np.sort(limits, axis=0),
            *np.sort(mean_limits, axis=0),
        ]

    def _for_one_row(self, new: NewRows, sensitivity: Vector, weights: Vector | None, level: float) -> Vector:
        """Return half the width of the prediction interval for rows like the fitted ones."""
        model = self._model
        if not np.isfinite(model.uncertainty.standardised).any():  # the textbook's interval
            variance = self._typical_variance if weights is None else 1 / weights
            return (
                critical_value(model.basis.degrees, level)
                * model.basis.s
                * np.sqrt(variance + sensitivity**2)
            )
        numbers = [model.above_mean(new.X), *([] if weights is None else [np.log(weights)])]
        categories = model.sample.categories(new.data, new.X)
        spread = self._spread(by_weight=weights is not None)
        sizes = spread.half_widths(numbers, categories, level, model.uncertainty.degrees)
        return sizes * model.basis.s * np.sqrt(1 + sensitivity**2 * (1 if weights is None else weights))

    def _spread(self, by_weight: bool) -> Spread:
        """Return the residuals' spread. How it follows the weights is learnt, since a survey's may not."""
        if by_weight not in self._spreads:
            model, weights = self._model, self._model.assumptions.weights
            residuals, numbers = model.uncertainty.standardised, [model.uncertainty.fitted]
            if weights is not None:
                residuals = residuals / np.sqrt(weights)
                numbers += [np.log(weights)] if by_weight else []
            categories = model.sample.categories(model.design.data if model.design else None, model.X)
            self._spreads[by_weight] = Spread(residuals, numbers, categories)
        return self._spreads[by_weight]

    @property
    def _typical_variance(self) -> float:
        weights = self._model.assumptions.weights
        return 1.0 if weights is None else float(np.mean(1 / weights))

    def _for_a_forecast(self, new: NewRows, q: Matrix, weights: Vector | None, level: float) -> Vector:
        """Return the same for rows after or before a time series, whose error terms have drifted."""
        model = self._model
        assert model.time and model.serial_errors
        ahead = model.time.steps_beyond(new.given)
        if ahead is None or len(ahead) != len(q):
            ahead = np.full(len(q), USUAL_HORIZON * model.time.span)
        own = 1 / self._typical_variance if weights is None else weights
        drift, variance = model.serial_errors.forecast(q, ahead, own)
        # The interval stays centred on ŷ, so it must also reach as far as the expected drift.
        t = critical_value(model.basis.degrees, level)
        reach = np.minimum(t * np.sqrt(drift**2 + variance), np.abs(drift) + t * np.sqrt(variance))
        return np.where(ahead == 0, 0, model.basis.s * reach)

    def _weights(self, new: NewRows, given: Any) -> Vector | None:
        """Return the new rows' weights on the scale of the fitted ones, if they are known."""
        assumed, table = self._model.assumptions, new.given
        if assumed.weights is None:
            if given is not None:
                raise ValueError(
                    "The model was fitted without weights, so new rows have none. Leave weights= out."
                )
            return None
        if not isinstance(table, pd.DataFrame):
            table = table_of(None, None, len(new.X))
        if given is None and assumed.weights_name in table.columns:
            given = table[assumed.weights_name]
        elif isinstance(given, float | int) and given not in table.columns:
            given = np.full(len(table), given)
        if given is None:
            return None
        return checked_weights(one_for_each_row(given, table, "weights")) / assumed.mean_weight

    @cached_property
    def transform(self) -> Transform:
        """The way back from the left side to the target's own column."""
        if (design := self._model.design) is None:
            raise ValueError(
                "original=True needs a formula, because fit(X, y) cannot know how y was transformed. "
                "Write the "
                'transform in one: fit("log(price) ~ sqft", table).'
            )
        transform = Transform(design.formula)
        transform.require_mean(design.data, self._model.y)
        return transform

    def _target_columns(self, new: NewRows) -> pd.DataFrame:
        """Return the other columns that the left side uses, such as sqft in log(price / sqft)."""
        others = self.transform.other_columns
        if missing := [name for name in others if name not in new.given.columns]:
            raise ValueError(
                f"To turn {self._model.target} back into {self.transform.units}, the rows need "
                f"{listed(missing, 'column')}."
            )
        return converted(new.given, dict.fromkeys(others, "number")) if others else new.given

    @cached_property
    def _clusters(self) -> Rows:
        """Number the sets of rows that may be related: groups, periods of time, or else single rows."""
        model, clusters = self._model, np.arange(self._model.m)
        if model.time:
            clusters[model.time.order] = np.arange(model.m) * PERIODS // model.m
        return clusters if model.assumptions.groups is None else model.assumptions.groups.astype(np.intp)
