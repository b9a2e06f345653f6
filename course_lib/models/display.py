"""How a model and its tables are shown: rounded numbers, under a caption and above some notes."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..text.table import PlainFrame, as_html, as_text
from ..text.wording import counted, listed, number, quoted
from .significance import p_text

if TYPE_CHECKING:
    from .model import Model


class ShownFrame(PlainFrame):
    """A DataFrame that is shown whole and rounded, with the "caption" and "notes" of its `attrs`."""

    def _cells(self) -> pd.DataFrame:
        return self._written({})

    def _written(self, writers: dict[Hashable, Callable[[float], str]]) -> pd.DataFrame:
        """Return the cells as text. Numbers are rounded as usual, unless their column has a writer."""

        def written(column: pd.Series) -> pd.Series:
            write = writers.get(column.name, number)
            return column.map(lambda cell: write(cell) if isinstance(cell, float) else cell)

        return pd.DataFrame(self).apply(written)

    def __repr__(self) -> str:
        return as_text(self.attrs.get("caption", ""), self._cells(), self.attrs.get("notes", []))

    def _repr_html_(self) -> str:
        return as_html(self.attrs.get("caption", ""), self._cells(), self.attrs.get("notes", []))


def plain_number(value: float) -> str:
    """Write a number for a table of estimates, with a minus sign that can be pasted into code."""
    return number(value, minus="-")


def t_text(t: float) -> str:
    return "n/a" if np.isnan(t) else f"{t:z,.2f}"


def r2_text(share: float) -> str:
    return "n/a" if np.isnan(share) else f"{share:z.4f}"


def caption(model: "Model") -> str:
    """Return the line above a model's table."""
    kind = "Fit" if model.assumptions.weights is None else "Weighted fit"
    return (
        f"{kind} of {model.target} on {counted(model.m, 'row')}: R² = {r2_text(model.r2)} (adjusted "
        f"{r2_text(model.adjusted_r2)}), RMSE = {number(0 if model.basis.exact else model.rmse)}"
        f"{'' if model.basis.intercept else ', with the intercept held at 0'}"
    )


def summary_cells(model: "Model") -> pd.DataFrame:
    """Return the summary as text. What is only rounding shows as 0, on every computer alike."""
    table, rows = model.summary(), []
    floors = model.solution.rounding * model.parameters.sensitivity
    for (*values, t, p), floor in zip(table.to_numpy(), floors, strict=True):
        if model.basis.exact and model.basis.degrees:
            values[1:] = 0, values[0], values[0]
        rows.append(
            [*(plain_number(0 if abs(each) <= floor else each) for each in values), t_text(t), p_text(p)]
        )
    return pd.DataFrame(rows, table.index, ["estimate", "std error", "95% low", "95% high", "t", "p"])


def standard_error_kind(model: "Model") -> str:
    """Name the kind of standard error in a word or two."""
    if model.uncertainty.groups:
        return f"clustered, {model.uncertainty.groups:,} groups"
    if model.uncertainty.alternative:
        return "time series"
    return "classical" if model.assumptions.se == "classical" else "robust (HC3)"


def _standard_errors(model: "Model") -> list[str]:
    if not model.basis.degrees:
        return ["There are no degrees of freedom left, so standard errors cannot be calculated."]
    if groups := model.uncertainty.groups:
        return [f"Standard errors: clustered (CR3), allowing for {groups:,} groups of related rows."]
    if model.time and model.uncertainty.alternative:
        return ["Standard errors: robust to autocorrelation and heteroscedasticity.", model.time.note]
    if model.assumptions.se == "classical":
        spread = (
            "equal variance" if model.assumptions.weights is None else "variance proportional to 1/weight"
        )
        return [f"Standard errors: classical, for independent rows whose error terms have {spread}."]
    return ["Standard errors: robust (HC3), for independent rows."]


def references(model: "Model") -> list[str]:
    """Return a line that names the reference categories, and one for each date that is a trend."""
    if model.design is None:
        return []
    notes = []
    if found := model.design.references():
        each = ", ".join(f"{name} = {quoted(value)}" for name, value in found.items())
        notes.append(f"Reference {'categories' if len(found) > 1 else 'category'}: {each}.")
    return notes + [
        f"{quoted(name)} is counted in days since {day}." for name, day in model.design.origins().items()
    ]


def notes(model: "Model") -> list[str]:
    """Return what a reader needs to know before trusting a model's table."""
    lines = _standard_errors(model) + references(model)
    if model.basis.exact:
        return lines
    labels: Any = np.array(["intercept", *model.w.index], dtype=object)
    groups, parameters = model.uncertainty.groups, model.parameters
    if alone := list(labels[model.uncertainty.leverages.depends_on_one(parameters.unit)]):
        lines.append(
            f"One group alone determines {listed(alone)}, so no standard error can be given there."
            if groups
            else f"A single row determines {listed(alone)}. Its error term is assumed to have the average "
            "variance."
        )
    if few := list(labels[parameters.on_few_rows & np.isfinite(parameters.errors)]):
        lines.append(
            f"Very few {'groups' if groups else 'rows'} determine {listed(few)}. Robust standard errors "
            "are then unreliable, so those intervals are made wider."
        )
    return lines
