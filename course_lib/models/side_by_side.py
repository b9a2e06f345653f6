"""`side_by_side`: several models in one table, as a report has them."""

from collections.abc import Hashable, Iterable, Mapping

import pandas as pd

from ..text.wording import quoted
from .display import ShownFrame, plain_number, r2_text, references, standard_error_kind, summary_cells
from .model import Model


def side_by_side(models: Iterable[Model] | Mapping[Hashable, Model]) -> pd.DataFrame:
    """Return a table of text with a column for each model: its coefficients, and how well it fits.

    Each cell holds an estimate, and its standard error in brackets. A dict's keys name the columns.
    """
    given = [models] if isinstance(models, Model | str) or not isinstance(models, Iterable) else models
    named = (
        dict(given) if isinstance(given, Mapping) else {f"model {k}": each for k, each in enumerate(given, 1)}
    )
    if not named:
        raise ValueError("side_by_side needs at least one model: side_by_side([first, second]).")
    for name, model in named.items():
        if not isinstance(model, Model):
            raise ValueError(
                f"side_by_side needs fitted models, but {quoted(name)} is a {type(model).__name__}. Fit each "
                "formula first: side_by_side([fit(formula, table) for formula in formulas])."
            )
    estimates = pd.concat([_estimates(model) for model in named.values()], axis=1, sort=False).fillna("")
    facts = pd.concat([_facts(model) for model in named.values()], axis=1)
    table = ShownFrame(pd.concat([estimates, facts]).set_axis(list(named), axis=1))
    notes = list(dict.fromkeys(line for model in named.values() for line in references(model)))
    if len({(model.target, model.m) for model in named.values()}) > 1:
        notes.append(
            "R² and RMSE can be compared only between models with the same target and the same rows."
        )
    table.attrs = {"caption": "Coefficients, with their standard errors in brackets.", "notes": notes}
    return table


def _estimates(model: Model) -> pd.Series:
    cells = summary_cells(model)[0 if model.basis.intercept else 1 :]
    estimates = cells["estimate"] + " (" + cells["std error"] + ")"
    return estimates if estimates.index.is_unique else estimates.set_axis(["(intercept)", *model.w.index])


def _facts(model: Model) -> pd.Series:
    weighted = "" if model.assumptions.weights is None else ", weighted"
    return pd.Series(
        {
            "target": str(model.target),
            "rows": f"{model.m:,}",
            "R²": r2_text(model.r2),
            "adjusted R²": r2_text(model.adjusted_r2),
            "RMSE": plain_number(0 if model.basis.exact else model.rmse),
            "standard errors": standard_error_kind(model) + weighted,
        }
    )
