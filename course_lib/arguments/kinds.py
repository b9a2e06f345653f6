"""The annotations that say what a formula's parameter must be. A plain `float` is any finite number.

A formula that needs another kind can define it beside itself: `Annotated[float, Kind(convert)]`.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Integral, Real
from typing import Annotated, Any, TypeAlias

import numpy as np

from ..text.wording import quoted
from .arrays import Matrix, Rows, Vector, as_matrix, as_vector

LARGEST_FLOAT = float(np.finfo(float).max)


@dataclass(frozen=True, eq=False)
class Kind:
    """How to convert an argument, and which of its axes must be as long as those of the other arguments."""

    convert: Callable[[Any, str], Any]  # takes the value and the parameter's name, and may raise a ValueError
    row_axis: int | None = None  # the axis with one entry for each observation
    feature_axis: int | None = None  # the axis with one entry for each feature


def _require(holds: bool, value: Any, name: str, rule: str) -> None:
    if not holds:
        raise ValueError(f"{name} must be {rule}, but it is {quoted(value)}.")


def number_that_is(rule: str, holds: Callable[[float], bool], as_type: type = float) -> Kind:
    """Return the kind of a single number that must pass a test. `rule` says so in words."""

    def convert(value: Any, name: str) -> Any:
        is_number = isinstance(value, (float, int, Real)) and math.isfinite(value)
        _require(is_number and holds(float(value)), value, name, rule)
        return as_type(value)

    return Kind(convert)


def _as_any_size(values: Any, name: str) -> Vector:
    return as_vector(values, name, LARGEST_FLOAT)  # the parameters of a diverging run may be any size


def _as_number(value: Any, name: str) -> float:
    if isinstance(value, (float, int)) and math.isfinite(value):
        return float(value)
    array = _as_any_size(value, name)
    if array.size != 1:
        raise ValueError(f"{name} must be one number, but it holds {array.size}.")
    return float(array[0])


def _as_number_or_vector(value: Any, name: str) -> float | Vector:
    return _as_number(value, name) if np.ndim(value) == 0 else _as_any_size(value, name)


def _as_vector_or_empty(values: Any, name: str) -> Vector:
    return as_vector(values, name) if np.size(values) else np.empty(0)


def _as_positive_vector(place: str, values: Any, name: str) -> Vector:
    array = as_vector(values, name)
    if array.min() <= 0:
        raise ValueError(f"{name} must be positive in every {place}, but it holds {array.min():g}.")
    return array


def _as_non_negative_vector(values: Any, name: str) -> Vector:
    array = as_vector(values, name)
    _require(array.min() >= 0, array.min(), f"Each of {name}", "zero or positive")
    return array


def _as_row_numbers(values: Any, name: str) -> Rows:
    array = as_matrix(values, name)
    whole = array.astype(int) if np.abs(array).max() < np.iinfo(int).max else None
    if whole is None or (whole != array).any():
        raise ValueError(f"{name} must hold row numbers, which are whole numbers.")
    return whole


def _as_method(value: Any, name: str) -> Any:
    _require(callable(value), value, name, "a function such as ridge or lasso, with no quotes around it")
    return value


def _as_generator(value: Any, name: str) -> np.random.Generator:
    is_seed = isinstance(value, Integral) and int(value) >= 0
    usable = is_seed or isinstance(value, np.random.Generator | None)
    _require(usable, value, name, "a seed such as 0, or np.random.default_rng(0)")
    return np.random.default_rng(value)


FEATURES, FEATURE = Kind(as_matrix, row_axis=0, feature_axis=1), Kind(as_vector, row_axis=0)

# Arrays. A caller may pass lists or any library's tables. By the time the body runs, they are float arrays.
Features: TypeAlias = Annotated[Matrix | Any, FEATURES]  # X
Feature: TypeAlias = Annotated[Vector | Any, FEATURE]  # x. A guard sees it as an X with one column
PerRow: TypeAlias = Annotated[Vector | Any, Kind(as_vector, row_axis=0)]  # y, ŷ or the residuals
PositivePerRow: TypeAlias = Annotated[Vector | Any, Kind(partial(_as_positive_vector, "row"), row_axis=0)]
PerFeature: TypeAlias = Annotated[Vector | Any, Kind(as_vector, feature_axis=0)]  # the means, or one new row
PositivePerFeature: TypeAlias = Annotated[
    Vector | Any, Kind(partial(_as_positive_vector, "column"), feature_axis=0)
]
Coefficients: TypeAlias = Annotated[Vector | Any, Kind(_as_any_size, feature_axis=0)]  # w, θ or a gradient
Samples: TypeAlias = Annotated[Matrix | Any, Kind(as_matrix, row_axis=1)]  # each row is a whole sample of y
RowNumbers: TypeAlias = Annotated[Rows | Any, Kind(_as_row_numbers)]  # a table of them

# Arrays whose length does not depend on the other arguments.
Numbers: TypeAlias = Annotated[Vector | Any, Kind(_as_any_size)]
NumbersOrEmpty: TypeAlias = Annotated[Vector | Any, Kind(_as_vector_or_empty)]
NumberOrNumbers: TypeAlias = Annotated[Vector | Any, Kind(_as_number_or_vector)]
NonNegativeNumbers: TypeAlias = Annotated[Vector | Any, Kind(_as_non_negative_vector)]

# Single values.
Number: TypeAlias = Annotated[float, Kind(_as_number)]
Positive: TypeAlias = Annotated[float, number_that_is("a positive number", lambda value: value > 0)]
NonNegative: TypeAlias = Annotated[float, number_that_is("zero or positive", lambda value: value >= 0)]
Share: TypeAlias = Annotated[float, number_that_is("at least 0 and below 1", lambda value: 0 <= value < 1)]
LearningRate: TypeAlias = Annotated[
    float, number_that_is("a positive learning rate, such as 0.1", lambda value: value > 0)
]
Count: TypeAlias = Annotated[
    int, number_that_is("a whole number, 1 or more", lambda value: value >= 1 and value.is_integer(), int)
]
Position: TypeAlias = Annotated[
    int, number_that_is("a whole number, 0 or more", lambda value: value >= 0 and value.is_integer(), int)
]
Seed: TypeAlias = Annotated[np.random.Generator | Any, Kind(_as_generator)]  # arrives as a generator
Method: TypeAlias = Annotated[Callable[[Matrix, Vector, float], tuple[Vector, float]], Kind(_as_method)]


def kind_of(annotation: Any) -> Kind | None:
    """Return the kind that an annotation carries, if it has one."""
    extras = getattr(Number if annotation is float else annotation, "__metadata__", ())
    return next((extra for extra in extras if isinstance(extra, Kind)), None)
