"""The user's table, checked and made ready for a formula: each column is floats, or a category."""

import ast
from collections.abc import Collection, Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Rows
from ..arguments.arrays import LARGEST_VALUE, NUMERIC_KINDS
from ..arguments.names import as_pandas
from ..arguments.unusable_values import FEW_LABELS, refuse_faulty_columns, text_fault
from ..text.wording import counted, listed, quoted
from .expressions import STAND_IN, function_name
from .formula import Formula, no_such_column

FEWEST_GROUPS = 5
LARGEST_EXACT_INTEGER = 2**53


def as_table(table: Any) -> pd.DataFrame:
    """Return any library's named table, or one named row, as a DataFrame."""
    table = as_pandas(table, "the table")
    if isinstance(table, pd.Series):
        table = table.to_frame().T
    if not isinstance(table, pd.DataFrame):
        raise ValueError(
            "A formula finds its columns by name, so it needs a table such as a DataFrame or a dict, "
            f"but it was given a {type(table).__name__}."
        )
    if table.empty:
        raise ValueError(f"The table is empty: it has shape {table.shape}.")
    return table


def is_category(column: pd.Series) -> bool:
    """Say whether a column is declared a category, or is text that is not numbers, dates or ID codes."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return True
    if column.dtype.kind in NUMERIC_KINDS or pd.api.types.infer_dtype(column) not in (
        "string",
        "mixed",
        "mixed-integer",
    ):
        return False
    if _holds_lists(column):
        return False
    counts = column.dropna().astype(str).value_counts().to_dict()
    kind = text_fault({str(text): count for text, count in counts.items()}).kind
    repeated_codes = kind == "numbers" and len(counts) <= min(FEW_LABELS, len(column) / 2)
    return kind == "category" or (repeated_codes and pd.api.types.infer_dtype(column) == "string")


def _holds_lists(column: pd.Series) -> bool:
    """Say whether any cell is a list or a dict, as from JSON, which can be no label."""
    return not all(issubclass(kind, Hashable) for kind in set(map(type, column.to_numpy())))


def prepared(table: pd.DataFrame, *formulas: Formula) -> pd.DataFrame:
    """Return the columns that the formulas read, or refuse all the faulty ones at once."""
    columns = list(dict.fromkeys(column for formula in formulas for column in formula.columns))
    targets = {formula.target.columns[0] for formula in formulas if formula.target.is_plain}
    for name in targets:
        if is_category(table[name]):
            raise ValueError(
                f"The target {quoted(name)} is text or a category ({listed(table[name].unique())}), and "
                "least squares predicts numbers. Convert it to numbers, or choose another target."
            )
    declared = {
        factor.columns[0]
        for formula in formulas
        for factor in formula.factors
        if function_name(call := factor.tree) == "C"
        and any(STAND_IN.fullmatch(ast.unparse(part)) for part in getattr(call, "args", []))
    }
    categories = [
        name
        for name in columns
        if (name in declared and not _suits_floats(table[name]) and not _holds_lists(table[name]))
        or is_category(table[name])
    ]
    return converted(table, columns, categories)


def _suits_floats(column: pd.Series) -> bool:
    """Say whether a column is numbers that stay distinct as floats. Long ID codes would merge."""
    if column.dtype.kind in "iu":
        return not (column.astype(float).abs() >= LARGEST_EXACT_INTEGER).any()
    return column.dtype.kind in NUMERIC_KINDS


def converted(table: pd.DataFrame, columns: Sequence[Hashable], categories: Collection[Hashable]) -> Any:
    """Return these columns as floats, but for the `categories`."""
    if missing := [name for name in columns if name not in table.columns]:
        raise ValueError(
            f"The rows have no {listed(missing, 'column')}. Columns are matched by name: the model needs "
            f"{listed(columns)}, and the rows have {listed(table.columns)}."
        )
    if repeated := [name for name in table.columns[table.columns.duplicated()] if name in columns]:
        raise ValueError(f"The table has more than one column named {listed(repeated)}. Rename the copy.")

    def is_sound(name: Hashable) -> bool:
        column = table[name]
        if column.isna().any():
            return False
        numeric = column.dtype.kind in NUMERIC_KINDS
        return name in categories or (numeric and np.abs(column.to_numpy(float)).max() <= LARGEST_VALUE)

    if doubtful := [name for name in columns if not is_sound(name)]:
        refuse_faulty_columns(table[doubtful], "the table", LARGEST_VALUE, categories)
    clean = {
        name: pd.Categorical(table[name]) if name in categories else table[name].to_numpy(float)
        for name in columns
    }
    return pd.DataFrame(clean, index=table.index, copy=False)


def names_a_column(groups: Any) -> bool:
    return groups is not None and pd.api.types.is_scalar(groups)


def group_numbers(groups: Any, table: Any, m: int) -> Rows:
    """Number each row's group from 0. `groups` is a column's name, or one label for each row."""
    if names_a_column(groups):
        if groups not in getattr(table, "columns", []):
            known = no_such_column(groups, list(table.columns)) if hasattr(table, "columns") else ""
            raise ValueError(f"groups must name a column, or give one label for each row. {known}".strip())
        groups = table[groups]
    elif hasattr(groups, "iloc") and hasattr(table, "iloc") and not groups.index.equals(table.index):
        raise ValueError("groups and the table have different pandas indexes. Take both from one table.")
    groups = as_pandas(groups, "groups")
    labels = np.asarray(groups, dtype=object)
    if labels.shape not in [(m,), (m, 1)]:
        raise ValueError(
            f"groups must name one column, or give one label for each of the {m:,} rows, but it has shape "
            f"{labels.shape}."
        )
    numbers, found = pd.factorize(labels.ravel())
    if (gaps := int((numbers < 0).sum())) > 0:
        raise ValueError(
            f"groups has {counted(gaps, 'missing value')}. Give every row a group, or drop those rows, "
            f"which keeps {m - gaps:,} of {m:,}."
        )
    if len(found) < FEWEST_GROUPS:
        raise ValueError(
            f"Too few groups: {len(found)} cannot show how much groups differ, and at least {FEWEST_GROUPS} "
            "are needed. Leave groups= out, and put the column in the formula as a category."
        )
    return numbers
