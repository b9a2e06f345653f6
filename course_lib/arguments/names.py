"""Tables whose columns have names, from any library, and how those names are matched."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from numbers import Number
from typing import Any

import numpy as np

from ..text.wording import listed


def as_pandas(values: Any, name: str = "X") -> Any:
    """Return a polars or pyarrow table, a record array, a dict or a list of dicts as a DataFrame.

    What has no names, or is pandas already, is returned as it is, and pandas is then not imported.
    """
    if isinstance(values, np.ndarray | np.void) and values.dtype.names:
        values = {field: values[field] for field in values.dtype.names}  # type: ignore[call-overload]
    if _is_named_row(values) or (isinstance(values, list | tuple) and values and _is_named_row(values[0])):
        return _from_rows_or_columns(values, name)
    if isinstance(values, np.ndarray | list | tuple | range | Number) or hasattr(values, "iloc"):
        return values
    return _from_another_library(values)


def _is_named_row(value: Any) -> bool:
    return isinstance(value, Mapping) or (isinstance(value, tuple) and hasattr(value, "_fields"))


def _from_rows_or_columns(values: Any, name: str) -> Any:
    import pandas as pd

    if isinstance(values, Mapping):
        values = {key: _unwrapped(column) for key, column in values.items()}
    one_row = _is_named_row(values) and not (
        isinstance(values, Mapping) and any(map(pd.api.types.is_list_like, values.values()))
    )
    try:
        return pd.DataFrame([values] if one_row else values)
    except ValueError as error:
        raise ValueError(
            f"The columns of {name} do not make a table. Give each one a flat list of the same length."
        ) from error


def _unwrapped(column: Any) -> Any:
    return column[()] if isinstance(column, np.ndarray) and not column.ndim else column


def _from_another_library(values: Any) -> Any:
    import narwhals as nw

    table = nw.from_native(values, pass_through=True, allow_series=True)
    if isinstance(table, nw.LazyFrame):
        table = table.collect()
    if not isinstance(table, nw.DataFrame | nw.Series):
        return values

    import pandas as pd

    def converted(column: Any) -> Any:  # `to_pandas` would need pyarrow, which a polars user may not have
        dtype = "category" if column.dtype in (nw.Categorical, nw.Enum) else None
        return pd.Series(column.to_numpy(), name=column.name or None, dtype=dtype)

    if isinstance(table, nw.Series):
        return converted(table)
    return pd.DataFrame({column.name: converted(column) for column in table.iter_columns()})


def column_names(X: Any) -> list[Hashable] | None:
    """Return the names of the columns of a pandas table or column, or None if it has none."""
    if hasattr(X, "columns"):
        return list(X.columns)
    return None if getattr(X, "name", None) is None else [X.name]


def column_labels(X: Any, n: int) -> list[Hashable]:
    """Return what to call each column in a message: its name, or else its number."""
    return column_names(X) or list(range(n))


def feature_names(w: Any) -> list[Hashable] | None:
    """Return the labels of something with one value for each feature, if it is pandas."""
    if not hasattr(w, "iloc"):
        return None
    return list(w.columns if w.ndim == 2 and len(w) == 1 else w.index)


def in_order(X: Any, names: Sequence[Hashable], owner: str) -> Any:
    """Return the columns of X that `owner` has weights for, in its order. A bare array goes by position."""
    X = as_pandas(X)
    if not hasattr(X, "iloc"):
        return X
    if X.ndim == 1:
        one_row = len(names) > 1 or (isinstance(names[0], str) and names[0] in X.index)
        X = X.to_frame().T if one_row else X.to_frame(names[0] if X.name is None else X.name)
    missing = [name for name in names if name not in X.columns]
    if missing and list(X.columns) == list(range(len(names))):  # an array in a DataFrame's clothes
        return X
    if missing:
        raise ValueError(
            f"X has no {listed(missing, 'column')}. Columns are matched by name: {owner} has "
            f"{listed(names)}, and X has {listed(X.columns)}."
        )
    if repeated := repeated_columns(X, names):
        raise ValueError(f"X has more than one column named {listed(repeated)}. Rename or drop the copy.")
    return X if X.columns.tolist() == list(names) else X[list(names)]


def repeated_columns(table: Any, names: Collection[Hashable]) -> list[Hashable]:
    """Return those of the names that a DataFrame has more than once."""
    columns = table.columns
    return [] if columns.is_unique else [name for name in columns[columns.duplicated()] if name in names]
