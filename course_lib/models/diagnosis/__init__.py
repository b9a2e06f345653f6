"""`diagnose`: name what is wrong with a model, show it, and say what to try next."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import guards
from ...text.wording import counted
from ..assumptions import named_columns, read_formulas
from ..progress import progress
from ..table import as_table, with_index
from ..time_order import time_from_residuals
from . import (
    autocorrelation,
    binary_target,
    duplicates,
    heteroscedasticity,
    influence,
    leaks,
    multicollinearity,
    nonlinearity,
    omitted_variables,
    suspicious_values,
)
from .examined_fit import FEWEST_DEGREES, ExaminedFit, Sampling
from .report import Diagnosis, Finding


def diagnose(
    formula: str, table: Any, *, groups: Any = None, time: Any = None, weights: Any = None
) -> Diagnosis:
    """Look for twelve kinds of fault in the model that `fit(formula, table)` gives, and put the worst first.

    The result shows as sentences and a figure. `.findings` lists the faults, and `.notes` names any check
    that could not be made. `.rows` gives each row's residual, leverage and Cook's distance.
    `groups`, `time` and `weights` are as in `fit`.
    """
    table = as_table(table)
    (parsed,), data, assumed = read_formulas([formula], table, groups=groups, time=time, weights=weights)
    with progress() as report:
        fit = ExaminedFit(parsed, data, Sampling(assumed.groups, assumed.weights), report)
        guards.varying_target(fit.y)
        if fit.degrees < FEWEST_DEGREES:
            raise ValueError(
                f"Too few rows: {len(data)} rows leave {fit.degrees} degrees of freedom after the fit, and a "
                f"diagnosis needs {FEWEST_DEGREES}. Add rows or use fewer features."
            )
        timeline = assumed.time
        if assumed.search and not fit.exact:
            residuals = np.nan_to_num(fit.standardised)
            timeline = time_from_residuals(residuals, table, parsed.target.columns, parsed.features)
        times = np.argsort(timeline.order) if timeline else None
        fit.sampling = Sampling(assumed.groups, assumed.weights, times, assumed.said_to_be_unrelated)
        notes = (
            [f"{timeline.note} Each held-out RMSE is for later rows, predicted from earlier ones."]
            if timeline
            else []
        )
        notes += ["The RMSEs, and the residuals in the panels, are weighted."] if weights is not None else []
        table = with_index(table, [*parsed.columns, *([timeline.name] if timeline else [])])
        findings = _check_the_table(fit, table, named_columns(groups, weights), notes)
    return Diagnosis(formula, findings, fit.rows(), notes)


def _check_the_table(
    fit: ExaminedFit, table: pd.DataFrame, aside: tuple[Hashable, ...], notes: list[str]
) -> list[Finding]:
    """Find rows that should not be there, and then check the model without them.

    Copies and codes for missing values would be mistaken for every other kind of fault.
    """
    findings: list[Finding] = []
    for search, reason in (
        (duplicates.search, "repeat an earlier row"),
        (suspicious_values.codes, "hold a code"),
    ):
        found, left_out = search(fit, table)
        findings += found
        if found:
            if (sound := fit.on_rows(~left_out)) is None:
                notes.append(f"The other checks were not made, because too many rows {reason}.")
                return findings
            fit, table = sound, table[~left_out]
            notes.append(f"The other checks leave out the {counted(left_out.sum(), 'row')} that {reason}.")
    return findings + _check_the_model(
        fit, table.drop(columns=[*fit.formula.columns, *aside], errors="ignore"), notes
    )


def _check_the_model(fit: ExaminedFit, unused: pd.DataFrame, notes: list[str]) -> list[Finding]:
    urgent = leaks.search(fit) or omitted_variables.intercept(fit)
    findings = urgent + multicollinearity.search(fit, notes)
    if urgent or fit.exact:
        reason = "they would mislead until this problem is fixed" if urgent else "the fit is exact"
        notes.append(f"The checks of the residuals were not made, because {reason}.")
        return findings

    others = omitted_variables.usable_columns(unused, notes)
    if binary := binary_target.search(fit):
        notes.append(
            "Non-linearity, interactions, heteroscedasticity and influential rows were not checked, because "
            "a target with two values gives the residuals those patterns by itself."
        )
        findings += binary + suspicious_values.far_values(fit, named=[])
        findings += omitted_variables.search(fit, fit, others, notes)
        return findings + autocorrelation.search(fit, unused, notes)

    # A bend that is left in would pass for any other fault, so the later checks use the `improved` model.
    bends, improved = nonlinearity.search(fit, influence.influential_rows(fit, fit), notes)
    findings += bends + omitted_variables.search(fit, improved, others, notes)
    if improved.exact:
        notes.append(
            "The other checks of the residuals were not made, because the suggested formula fits the data "
            "exactly."
        )
        return findings
    return findings + _check_the_residuals(fit, improved, unused, notes)


def _check_the_residuals(
    fit: ExaminedFit, improved: ExaminedFit, unused: pd.DataFrame, notes: list[str]
) -> list[Finding]:
    influential = influence.influential_rows(fit, improved)
    findings, named = influence.search(fit, influential)
    findings += suspicious_values.far_values(fit, named)
    # A row that tilts the line leaves a pattern in all the other residuals, so it is left out here.
    kept = fit.all_but(influential)
    others = improved.on_rows(kept) if len(influential) else improved
    if others is None or others.exact:
        notes.append(
            "Heteroscedasticity and autocorrelation were not checked, because the rows that are not "
            "influential leave too little to check."
        )
        return findings
    findings += heteroscedasticity.search(fit, others, kept)
    return findings + autocorrelation.search(others, unused[kept], notes)
