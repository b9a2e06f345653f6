"""The user's table, checked and made ready for a formula: columns of floats, bools, dates or categories."""

from collections.abc import Collection, Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..arguments.arrays import LARGEST_VALUE, NUMERIC_KINDS, is_within
from ..arguments.names import as_pandas, repeated_columns
from ..arguments.unusable_values import FEW_LABELS, MOST_NAMED, refuse_faulty_columns, text_fault
from ..text.spellings import variant_spellings
from ..text.wording import counted, listed, quoted
from .dates import as_dates
from .formula import Formula, as_code, columns_of, no_such_column

LARGEST_EXACT_INTEGER = 2**53
NO_INDEX = "no index"  # marks a table that was made from a bare array, whose index the user never saw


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


def table_of(columns: Any, index: pd.Index | None, m: int) -> pd.DataFrame:
    """Return a table in which to look up options: these columns if they have names, and otherwise none."""
    if isinstance(columns, pd.DataFrame) and columns.index is index:
        return columns
    if hasattr(columns, "iloc"):
        table = pd.DataFrame(columns, copy=False)
        table.index = table.index if index is None else index
    else:
        table = pd.DataFrame(index=pd.RangeIndex(m) if index is None else index)
    table.attrs = {NO_INDEX: index is None}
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
    table = with_index(table, columns)
    targets = {formula.target.columns[0] for formula in formulas if formula.target.is_plain}
    for name in targets:
        if is_category(table[name]):
            raise ValueError(
                f"The target {quoted(name)} is text or a category ({listed(table[name].unique())}), and "
                "least squares predicts numbers. Convert it to numbers, or choose another target."
            )
    factors = [factor for formula in formulas for factor in formula.factors]
    declared = {factor.columns[0] for factor in factors if factor.is_declared and factor.is_the_column}
    kinds = {name: _kind(table[name], name in declared, name in targets) for name in columns}
    plain = [factor.columns[0] for factor in factors if factor.is_plain]
    must_vary = plain if all(formula.intercept for formula in formulas) else []
    undeclared = [name for name in columns if kinds[name] == "category" and name not in declared]
    try:
        data = converted(table, kinds, columns_of(formula.target for formula in formulas))
    except ValueError as refusal:
        others = [
            *_spelling_faults(table, undeclared),
            *constant_faults(table[list(dict.fromkeys(must_vary))]),
        ]
        raise ValueError("\n".join([str(refusal), *others])) from None
    if faults := _spelling_faults(table, [name for name in undeclared if _has_variants(data[name])]):
        raise ValueError("\n".join(faults))
    return data


def only_in_the_index(table: pd.DataFrame) -> list[Hashable]:
    """Return the names that a formula may use although they are the index rather than columns."""
    return [name for name in table.index.names if name is not None and name not in table.columns]


def with_index(table: pd.DataFrame, names: Collection[Hashable]) -> pd.DataFrame:
    """Return the table with a column for each of these names that only its index has."""
    if levels := [name for name in only_in_the_index(table) if name in names]:
        table = table.copy(deep=False)
        for name in levels:
            table[name] = table.index.get_level_values(name)  # type: ignore[arg-type]
    return table


def _kind(column: pd.Series, declared: bool, is_target: bool) -> str:
    if declared and not _suits_floats(column) and not _holds_lists(column):
        return "category"
    if is_target:
        return "number"
    if column.dtype.kind == "b" or (column.dtype == object and pd.api.types.infer_dtype(column) == "boolean"):
        return "bool"
    only_months = isinstance(first := column.iloc[0], str) and len(first) == len("2024-03")
    if as_dates(column) is not None and not (only_months and is_category(column)):  # as a few months are
        return "date"
    return "category" if is_category(column) else "number"


def kind_of(column: pd.Series) -> str:
    """Say what a `prepared` column is: "number", "bool", "date" or "category"."""
    return {"f": "number", "b": "bool", "M": "date"}.get(column.dtype.kind, "category")


def _suits_floats(column: pd.Series) -> bool:
    """Say whether a column is numbers that stay distinct as floats. Long ID codes would merge."""
    if column.dtype.kind in "iu":
        return not (column.astype(float).abs() >= LARGEST_EXACT_INTEGER).any()
    return column.dtype.kind in NUMERIC_KINDS


def _has_variants(column: pd.Series) -> bool:
    return bool(variant_spellings(column.cat.categories))


def _spelling_faults(table: pd.DataFrame, names: Iterable[Hashable]) -> list[str]:
    """Describe each column of text that spells one category in several ways."""
    return [
        f"Column {quoted(name)} spells one category in several ways "
        f"({listed(sorted({*variants, *variants.values()}))}), and each spelling would get its own "
        f"coefficient. Merge them: `table[{name!r}] = table[{name!r}].replace({variants!r})`. If they "
        f"really are different categories, write C({as_code(name)}) in the formula."
        for name in names
        if not isinstance(table[name].dtype, pd.CategoricalDtype)
        and (variants := variant_spellings(table[name]))
    ]


def constant_faults(table: pd.DataFrame) -> list[str]:
    """Name the columns that never vary, so that they can be reported along with other faults."""
    constant = [name for name, column in table.items() if not _holds_lists(column) and column.nunique() == 1]
    if not constant or len(table) < 2:
        return []
    verb, pronoun = ("is", "it") if len(constant) == 1 else ("are", "them")
    return [f"Also, {listed(constant, 'column', MOST_NAMED)} {verb} constant. Leave {pronoun} out."]


def converted(table: pd.DataFrame, kinds: dict[Hashable, str], targets: Collection[Hashable] = ()) -> Any:
    """Return a copy of some columns, each as the kind that is given for it."""
    table = with_index(table, kinds)
    if missing := [name for name in kinds if name not in table.columns]:
        raise ValueError(
            f"The rows have no {listed(missing, 'column')}. Columns are matched by name: the model needs "
            f"{listed(kinds)}, and the rows have {listed(table.columns)}."
        )
    if repeated := repeated_columns(table, kinds):
        raise ValueError(f"The table has more than one column named {listed(repeated)}. Rename the copy.")

    clean = {name: _sound_values(table[name], kind) for name, kind in kinds.items()}
    if doubtful := [name for name in kinds if clean[name] is None]:
        not_numbers = [name for name in doubtful if kinds[name] != "number"]
        refuse_faulty_columns(table[doubtful], "the table", LARGEST_VALUE, not_numbers, targets)
        for name in doubtful:  # what is left are numbers in a column of objects, or values of another kind
            if kinds[name] != "number":
                wanted = 'dates, such as "2024-03-29"' if kinds[name] == "date" else "True or False"
                raise ValueError(
                    f"Column {quoted(name)} must hold {wanted}, as it did in the fitted rows, but it holds "
                    f"{listed(table[name].unique())}."
                )
            clean[name] = table[name].to_numpy(float)
    return pd.DataFrame(clean, index=table.index, copy=False)


def _sound_values(column: pd.Series, kind: str) -> Any:
    """Return a copy of a column's values, or None if they need a closer look."""
    if kind == "number":
        if column.dtype.kind not in NUMERIC_KINDS:
            return None
        numbers = column.to_numpy(float, copy=True, na_value=np.nan)
        return numbers if is_within(numbers, LARGEST_VALUE) else None
    if kind == "category":
        labels = pd.Categorical(column).copy()
        return labels if labels.codes.min() >= 0 else None
    if kind == "bool":
        return column.to_numpy(bool, copy=True) if column.astype(object).isin([True, False]).all() else None
    dates = as_dates(column)
    return None if dates is None or dates.hasnans else dates.to_numpy(copy=True)


def names_a_column(option: Any) -> bool:
    """Say whether the value of groups=, time= or weights= is a column's name."""
    return option is not None and pd.api.types.is_scalar(option) and not isinstance(option, bool | np.bool_)


def one_for_each_row(given: Any, table: pd.DataFrame, option: str) -> pd.Series:
    """Return the values of an option that is a column's name, or one value for each row."""
    m = len(table)
    if names_a_column(given):
        table = with_index(table, [given])
        if given not in table.columns:
            known = no_such_column(given, list(table.columns)) if len(table.columns) else ""
            raise ValueError(f"{option} must name a column, or give one value for each row. {known}".strip())
        given = table[given]
    both_indexed = hasattr(given, "iloc") and len(given) == m and not table.attrs.get(NO_INDEX)
    if both_indexed and not given.index.equals(table.index):
        raise ValueError(f"{option} and the table have different pandas indexes. Take both from one table.")
    given = as_pandas(given, option)
    if not isinstance(given, pd.Series | pd.Index | pd.DataFrame | np.ndarray):
        given = np.asarray(given, dtype=object)
    if given.shape not in [(m,), (m, 1)]:
        raise ValueError(
            f"{option} must name one column, or give one value for each of the {m:,} rows, but it has shape "
            f"{given.shape}."
        )
    column = (pd.Series(given) if given.ndim == 1 else pd.DataFrame(given).iloc[:, 0]).infer_objects()
    if gaps := int(column.isna().sum()):
        raise ValueError(
            f"{option} has {counted(gaps, 'missing value')}. Give every row a value, or drop those rows, "
            f"which keeps {m - gaps:,} of {m:,}."
        )
    return column
