"""Turn what users pass into arrays of finite floats."""

import inspect
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .names import as_pandas
from .unusable_values import refuse_categories, refuse_faulty_columns

Matrix: TypeAlias = NDArray[np.float64]
Vector: TypeAlias = NDArray[np.float64]
Rows: TypeAlias = NDArray[Any]  # row numbers, or a True/False mask

LARGEST_VALUE = 1e100  # beyond this, sums of squares come close to overflowing
NUMERIC_KINDS = set("fiub")  # numpy's letters for floats, integers and True/False
_FLOAT, _LARGEST_SQUARE = np.dtype(np.float64), LARGEST_VALUE**2
_sum_of_products = inspect.unwrap(np.vdot)  # without numpy's search for other libraries' kinds of array


def is_within(array: Matrix, largest: float) -> bool:
    return bool(-largest <= array.min() and array.max() <= largest)  # NaN fails both comparisons


def _is_ready(values: Any, dimensions: int) -> bool:
    """Say quickly whether an array needs no converting, as at every step of a loop. False may be wrong."""
    if type(values) is not np.ndarray or values.ndim != dimensions or values.dtype != _FLOAT:
        return False
    flat = values if dimensions == 1 else values.ravel("K")
    return flat.size > 0 and float(_sum_of_products(flat, flat)) <= _LARGEST_SQUARE  # NaN and overflow fail


def _as_floats(values: Any, name: str, largest: float = LARGEST_VALUE) -> Matrix:
    """Return finite float64 values, without copying them where they already are that."""
    values = as_pandas(values, name)
    dtypes: list[Any] = (
        list(values.dtypes) if hasattr(values, "columns") else [getattr(values, "dtype", None)]
    )
    numeric_table = hasattr(values, "iloc") and {dtype.kind for dtype in dtypes} <= NUMERIC_KINDS
    if numeric_table and set(dtypes) != {np.dtype(float)}:
        values = values.astype(float)  # or numpy would box each cell of a nullable or mixed table
    try:
        array = np.asarray(values)
    except ValueError:
        array = np.asarray(values, dtype=object)
    if array.size == 0:
        raise ValueError(f"{name} is empty: it has shape {array.shape}.")
    if array.dtype.kind in "mM":
        raise ValueError(f"{name} holds dates or times. Turn them into numbers first, such as days.")
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked (missing) values. Drop or fill them first.")
    if array.dtype.kind not in NUMERIC_KINDS:
        refuse_faulty_columns(values, name, largest)
    refuse_categories(values, dtypes, name)
    array = array.astype(np.float64, copy=False)
    if not is_within(array, largest):
        refuse_faulty_columns(values, name, largest)
    return array


def as_matrix(X: Any, name: str = "X") -> Matrix:
    """Return X with shape (m, n). A flat X is one feature."""
    if _is_ready(X, 2):
        return X
    array = _as_floats(X, name)
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} must have one row per observation, but it has shape {array.shape}.")
    return array.reshape(len(array), -1)


def as_vector(values: Any, name: str, largest: float = LARGEST_VALUE) -> Vector:
    """Return a flat array. A single column or row is flattened, so that it can never broadcast."""
    if _is_ready(values, 1):
        return values
    array = _as_floats(values, name, largest)
    if array.size != max(array.shape, default=1):
        raise ValueError(
            f"{name} must be a single list or column of numbers, but it has shape {array.shape}."
        )
    return array.ravel()
