"""`fit`: from a user's data to a fitted model."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Matrix, Vector, clean_arguments, guards
from ..arguments.arrays import LARGEST_VALUE
from ..arguments.names import as_pandas, column_names
from ..arguments.unusable_values import refuse_faulty_columns
from ..solvers.least_squares import informative_columns, solve
from ..solvers.summary import summarize
from ..text.wording import listed
from . import standard_errors
from .assumptions import Assumptions, named_columns, read_assumptions, read_formulas
from .autocorrelation import SerialErrors
from .basis import Basis
from .design import Design, refuse_idle_categories
from .formula import EXAMPLE
from .model import Model, checked_flag
from .sample import Sample
from .sorted_rows import neighbour_correlation
from .table import as_table, constant_faults, table_of
from .time_order import STRONG_CORRELATION, Timeline, time_from_residuals


def fit(
    X: Any = None,
    y: Any = None,
    *,
    se: str = "robust",
    groups: Any = None,
    time: Any = None,
    weights: Any = None,
    intercept: bool = True,
    formula: str | None = None,
    table: Any = None,
) -> Model:
    """Return the least-squares model: `fit("price ~ sqft + building", table)`, or `fit(X, y)`.

    No scaling is needed first. Data that has no single best fit is refused with a message that names the
    columns at fault, and no row is ever left out. With `intercept=False`, b is held at 0.

    Standard errors are `"robust"` to heteroscedasticity (HC3), or else `"classical"`. Each of the next three
    options is a column's name, or one value for each row:

    - `groups` says which rows belong together, such as the pupils of one school.
    - `time` says when each row was observed, and the standard errors then allow for autocorrelation. If it is
      left out, `fit` looks for a time series by itself. `time=False` says that the rows are unrelated.
    - `weights` gives weighted least squares. A row with twice the weight has half the error variance.
    """
    given = [each for each in (formula, X, y, table) if each is not None]
    if len(given) != 2:
        raise TypeError(f"fit needs a formula and a table, as in fit({EXAMPLE}, table), or else X and y.")
    X, y = given
    if isinstance(y, str):
        raise ValueError(
            f"To name the target, give a formula first and then the table: fit({EXAMPLE}, table)."
        )
    intercept = checked_flag(intercept, "intercept")
    options = {"groups": groups, "time": time, "weights": weights}
    if isinstance(X, str):
        return _fit_formula(X, as_table(y), intercept, se, options)
    return _fit_columns(X, y, intercept, se, options)


def _fit_columns(X: Any, y: Any, intercept: bool, se: str, options: dict[str, Any]) -> Model:
    whole, indexed = as_pandas(X), [each for each in (X, y) if hasattr(each, "iloc")]
    named = [name for name in named_columns(*options.values()) if name in getattr(whole, "columns", [])]
    if named and len(named) < whole.shape[1]:
        X = whole.drop(columns=named)
    try:
        clean = clean_arguments(X=X, y=y)
    except ValueError as refusal:
        raise _with_every_fault(refusal, as_pandas(X), y, intercept) from None
    names, target = column_names(as_pandas(X)), column_names(as_pandas(y, "y")) or ["y"]
    sample = Sample(clean["X"], clean["y"], names, target[0])
    nothing_asked = isinstance(se, str) and se == "robust" and all(each is None for each in options.values())
    if not indexed and not hasattr(whole, "iloc") and nothing_asked:
        return least_squares(sample, intercept, Assumptions(search=True))  # bare arrays have no dates to find
    table = table_of(whole, indexed[0].index if indexed else None, len(sample.y))
    return least_squares(sample, intercept, read_assumptions(table, se=se, **options))


def _with_every_fault(refusal: ValueError, X: Any, y: Any, intercept: bool) -> ValueError:
    """Report y's gaps and X's constant columns along with X's other faults, so that one cure is enough."""
    if not isinstance(X, pd.DataFrame):
        return refusal
    if isinstance(y, pd.Series) and X.index.equals(y.index) and y.hasnans:
        target = "y" if y.name is None else y.name
        try:
            both = pd.concat([X, y.to_frame(target)], axis=1)
            refuse_faulty_columns(both, "the table", LARGEST_VALUE, targets=[target])
        except ValueError as fuller:
            refusal = fuller
    return ValueError("\n".join([str(refusal), *(constant_faults(X) if intercept else [])]))


def _fit_formula(text: str, table: pd.DataFrame, intercept: bool, se: str, options: dict[str, Any]) -> Model:
    (formula,), data, assumed = read_formulas([text], table, intercept, se, **options)
    design = Design(formula, data)
    return fit_design(design, design.matrix(data), design.target(data), assumed, table)


def fit_design(
    design: Design, X: Matrix, y: Vector, assumed: Assumptions, table: pd.DataFrame | None = None
) -> Model:
    """Fit the columns that a formula has made. `table` also has the columns that the formula does not use."""
    refuse_idle_categories(design)
    formula = design.formula
    try:
        sample = Sample(X, y, design.names, formula.target.label, design)
        return least_squares(sample, formula.intercept, assumed, table)
    except ValueError as refusal:
        crossed = {f.label for term in formula.terms if len(term) > 1 for f in term if f in design.categories}
        if named := sorted(label for label in crossed if f"{label}[" in str(refusal)):
            raise ValueError(
                f"{refusal} An interaction with {listed(named)} needs several rows in every category, and in "
                "every combination: merge the rare ones, or write + in place of *."
            ) from None
        raise


def least_squares(
    sample: Sample, intercept: bool, assumed: Assumptions, table: pd.DataFrame | None = None
) -> Model:
    """Fit clean arrays: one pass over the rows for the coefficients, and one for their standard errors."""
    X, y, weights = sample.X, sample.y, assumed.weights
    m, n = X.shape
    guards.enough_rows(m, n + intercept)
    guards.few_enough_columns(X)
    summary = summarize(X, y, weights)
    problem = summary if intercept else summary.about_zero()
    informative_columns(problem, sample.names or list(range(n)), intercept)
    solution = solve(summary, problem)
    basis, serial = Basis(problem, solution, intercept), None
    if assumed.se == "classical" or not basis.degrees:
        covariance = standard_errors.classical(basis)
    elif assumed.groups is not None:
        covariance = standard_errors.clustered(basis, X, y, weights, assumed.groups)
    else:
        covariance = standard_errors.robust(basis, X, y, weights)
        if assumed.search and not basis.exact:
            assumed = replace(assumed, time=_time_in_the_order(covariance, sample, table))
        if assumed.time and not basis.exact:
            serial = SerialErrors(basis, X, y, weights, assumed.time)
            covariance = serial.covariance(covariance)
    return Model(sample, assumed, solution, basis, covariance, serial)


def _time_in_the_order(
    covariance: standard_errors.Covariance, sample: Sample, table: pd.DataFrame | None
) -> Timeline | None:
    """Return the rows' own order as their time, if the residuals show it to be that."""
    residuals = covariance.standardised
    residuals = np.nan_to_num(residuals) if covariance.leverages.alone else residuals
    if neighbour_correlation(residuals) <= STRONG_CORRELATION:
        return None
    if sample.design is None:
        n = sample.X.shape[1]
        return time_from_residuals(
            residuals, pd.DataFrame(np.column_stack([sample.X, sample.y])), [n], range(n)
        )
    formula, table = sample.design.formula, sample.design.data if table is None else table
    return time_from_residuals(residuals, table, formula.target.columns, formula.features)
