"""`fit`: from a user's data to a fitted model."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Matrix, Rows, Vector, clean_arguments, guards
from ..arguments.arrays import LARGEST_VALUE
from ..arguments.names import as_pandas, column_names
from ..arguments.unusable_values import refuse_faulty_columns
from ..solvers.least_squares import informative_columns, solve
from ..solvers.summary import summarize
from ..text.wording import listed, quoted
from . import standard_errors
from .design import Design, refuse_idle_categories
from .formula import EXAMPLE, parse
from .model import Model
from .table import as_table, group_numbers, names_a_column, prepared


def fit(
    X: Any = None,
    y: Any = None,
    *,
    se: str = "robust",
    groups: Any = None,
    intercept: bool = True,
    formula: str | None = None,
    table: Any = None,
) -> Model:
    """Return the least-squares model: `fit("price ~ sqft + building", table)`, or `fit(X, y)`.

    No scaling is needed first. Data that has no single best fit is refused with a message that names the
    columns at fault, and no row is ever left out. With `intercept=False`, b is held at 0.

    Standard errors are `"robust"` (HC3) to an uneven spread, or else `"classical"`. Where rows come in
    related groups, `groups` names the column that says which, or gives one label for each row.
    """
    given = [each for each in (formula, X, y, table) if each is not None]
    if len(given) != 2:
        raise TypeError(f"fit needs a formula and a table, as in fit({EXAMPLE}, table), or else X and y.")
    X, y = given
    if isinstance(y, str):
        raise ValueError(
            f"To name the target, give a formula first and then the table: fit({EXAMPLE}, table)."
        )
    if not isinstance(intercept, bool | np.bool_):
        raise ValueError(f"intercept must be True or False, but it is {intercept!r}.")
    if not isinstance(se, str) or se not in ("robust", "classical"):
        raise ValueError(f'se must be "robust" (HC3) or "classical", but it is {quoted(se)}.')
    if se == "classical" and groups is not None:
        raise ValueError('se="classical" assumes unrelated rows, so it cannot go with groups=. Leave se out.')
    if isinstance(X, str):
        return _fit_formula(X, as_table(y), bool(intercept), se, groups)
    return _fit_columns(X, y, bool(intercept), se, groups)


def _fit_columns(X: Any, y: Any, intercept: bool, se: str, groups: Any) -> Model:
    whole = as_pandas(X)
    if names_a_column(groups) and groups in getattr(whole, "columns", []):
        X = whole.drop(columns=groups)
    try:
        clean = clean_arguments(X=X, y=y)
    except ValueError:
        _refuse_gaps_in_both(as_pandas(X), y)
        raise
    rows = whole if isinstance(X, pd.DataFrame | pd.Series) or names_a_column(groups) else None
    numbers = None if groups is None else group_numbers(groups, rows, len(clean["y"]))
    names, target = column_names(as_pandas(X)), column_names(as_pandas(y, "y")) or ["y"]
    return least_squares(clean["X"], clean["y"], intercept, se, numbers, names, target[0])


def _refuse_gaps_in_both(X: Any, y: Any) -> None:
    """Report y's gaps along with X's faults, so that one cure is enough and its count of rows is right."""
    if isinstance(X, pd.DataFrame) and isinstance(y, pd.Series) and X.index.equals(y.index) and y.hasnans:
        both = pd.concat([X, y.to_frame("y" if y.name is None else y.name)], axis=1)
        try:
            refuse_faulty_columns(both, "the table", LARGEST_VALUE)
        except ValueError as refusal:
            raise refusal from None


def _fit_formula(text: str, table: pd.DataFrame, intercept: bool, se: str, groups: Any) -> Model:
    formula = parse(text, list(table.columns), [groups] if names_a_column(groups) else [])
    formula = replace(formula, intercept=formula.intercept and intercept)
    data = prepared(table, formula)
    numbers = None if groups is None else group_numbers(groups, table, len(table))
    design = Design(formula, data)
    return fit_design(design, design.matrix(data), design.target(data), se, numbers)


def fit_design(design: Design, X: Matrix, y: Vector, se: str, groups: Rows | None) -> Model:
    """Fit the columns that a formula has made."""
    refuse_idle_categories(design)
    formula = design.formula
    try:
        return least_squares(X, y, formula.intercept, se, groups, design.names, formula.target.label, design)
    except ValueError as refusal:
        crossed = {f.label for term in formula.terms if len(term) > 1 for f in term if f in design.categories}
        if named := sorted(label for label in crossed if f"{label}[" in str(refusal)):
            raise ValueError(
                f"{refusal} An interaction with {listed(named)} needs several rows in every category, and in "
                "every combination: merge the rare ones, or write + in place of *."
            ) from None
        raise


def least_squares(
    X: Matrix,
    y: Vector,
    intercept: bool,
    se: str,
    groups: Rows | None,
    names: list[Hashable] | None,
    target: Hashable,
    design: Design | None = None,
) -> Model:
    """Fit clean arrays: one pass over the rows for the weights, and one more for robust errors."""
    m, n = X.shape
    guards.enough_rows(m, n + intercept)
    guards.few_enough_columns(X)
    summary = summarize(X, y)
    problem = summary if intercept else summary.about_zero()
    informative_columns(problem, names or list(range(n)), intercept)
    solution = solve(summary, problem)
    basis = standard_errors.Basis(problem, solution, intercept)
    if se == "classical" or not basis.degrees:
        found = standard_errors.classical(basis)
    else:
        found = (
            standard_errors.robust(basis, X, y)
            if groups is None
            else standard_errors.grouped(basis, X, y, groups)
        )
    return Model(solution, basis, found, names, target, design)
