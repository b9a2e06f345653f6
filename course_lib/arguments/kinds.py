"""The course uses one notation throughout, so a parameter's name says what it must be."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..text.wording import quoted
from .arrays import Rows, Vector, as_matrix, as_vector


def _as_parameters(values: Any, name: str) -> Vector:
    return as_vector(values, name, largest=np.finfo(float).max)  # a diverging run may be any size


def _as_number(value: Any, name: str) -> float:
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    array = _as_parameters(value, name)
    if array.size != 1:
        raise ValueError(f"{name} must be one number, but it holds {array.size}.")
    return float(array[0])


def _require(holds: bool, value: Any, name: str, rule: str) -> None:
    if not holds:
        raise ValueError(f"{name} must be {rule}, but it is {quoted(value)}.")


def _real(value: Any) -> float:
    """Return the value, or else NaN, which fails every comparison."""
    return float(value) if isinstance(value, Real) and np.isfinite(float(value)) else np.nan


def _as_count(value: Any, name: str) -> int:
    _require(_real(value) >= 1 and _real(value).is_integer(), value, name, "a whole number, 1 or more")
    return int(value)


def _as_position(value: Any, name: str) -> int:
    _require(_real(value) >= 0 and _real(value).is_integer(), value, name, "a whole number, 0 or more")
    return int(value)


def _as_number_or_vector(value: Any, name: str) -> float | Vector:
    return _as_number(value, name) if np.ndim(value) == 0 else _as_parameters(value, name)


def _as_vector_or_empty(values: Any, name: str) -> Vector:
    return as_vector(values, name) if np.size(values) else np.empty(0)


def _as_amounts(values: Any, name: str) -> Vector:
    return np.array([_as_amount(value, f"Each of {name}") for value in as_vector(values, name).tolist()])


def _as_row_numbers(values: Any, name: str) -> Rows:
    array = as_matrix(values, name)
    if (array % 1).any():
        raise ValueError(f"{name} must hold row numbers, which are whole.")
    return array.astype(int)


def _as_method(value: Any, name: str) -> Any:
    _require(callable(value), value, name, "a function such as ridge or lasso, with no quotes round it")
    return value


def _as_rate(value: Any, name: str) -> float:
    _require(_real(value) > 0, value, name, "a positive learning rate, such as 0.1")
    return float(value)


def _as_share(value: Any, name: str) -> float:
    _require(0 <= _real(value) < 1, value, name, "at least 0 and below 1")
    return float(value)


def _as_amount(value: Any, name: str) -> float:
    _require(_real(value) >= 0, value, name, "zero or positive")
    return float(value)


def _as_generator(value: Any, name: str) -> np.random.Generator:
    usable = isinstance(value, np.random.Generator | None) or (
        isinstance(value, Integral) and int(value) >= 0
    )
    _require(usable, value, name, "a seed such as 0, or np.random.default_rng(0)")
    return np.random.default_rng(value)


def _as_deviations(values: Any, name: str) -> Vector:
    array = as_vector(values, name)
    if array.min() <= 0:
        raise ValueError(f"{name} must be positive in every column, but it holds {array.min():g}.")
    return array


def _as_row_weights(values: Any, name: str) -> Vector:
    array = as_vector(values, name)
    if array.min() <= 0:
        raise ValueError(f"{name} must be positive in every row, but it holds {array.min():g}.")
    return array


def _as_size(value: Any, name: str) -> float:
    _require(_real(value) > 0, value, name, "a positive number")
    return float(value)


CONVERTERS: dict[str, Callable[[Any, str], Any]] = {
    "X": as_matrix,
    "x": as_vector,
    "y": as_vector,
    "y_hat": as_vector,
    "x_new": as_vector,
    "t": _as_parameters,
    "towns": as_matrix,
    "omega": _as_row_weights,
    "sigma": _as_size,
    "q": _as_count,
    "spare": _as_count,
    "mean": as_vector,
    "std": _as_deviations,
    "w": _as_parameters,
    "theta": _as_parameters,
    "velocity": _as_parameters,
    "slope": _as_parameters,
    "b": _as_number,
    "alpha": _as_rate,
    "beta": _as_share,
    "decay": _as_amount,
    "epoch": _as_amount,
    "penalty": _as_amount,
    "batch_size": _as_count,
    "degree": _as_count,
    "epochs": _as_count,
    "folds": _as_count,
    "max_steps": _as_count,
    "repeats": _as_count,
    "truth": as_vector,
    "noise": as_matrix,
    "predictions": as_matrix,
    "value": _as_number_or_vector,
    "penalties": _as_amounts,
    "method": _as_method,
    "knots": _as_vector_or_empty,
    "count": _as_count,
    "j": _as_position,
    "effect": _as_number,
    "orders": _as_row_numbers,
    "rng": _as_generator,
    "seed": _as_generator,
}
ONE_PER_ROW = ["X", "x", "y", "y_hat", "omega", "truth"]
ONE_PER_FEATURE = ["w", "mean", "std", "theta", "velocity", "slope", "x_new"]
