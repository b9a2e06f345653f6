"""`diagnose`: name what is wrong with a model, show it, and say what to try next."""

from typing import Any

from ...arguments import guards
from ...text.wording import counted
from ..formula import parse
from ..progress import progress
from ..table import as_table, group_numbers, names_a_column, prepared
from . import influence, leaks, nonlinearity, omitted_variables
from .examined_fit import FEWEST_SPARE_ROWS, ExaminedFit
from .report import Diagnosis


def diagnose(formula: str, table: Any, *, groups: Any = None) -> Diagnosis:
    """Look for ten kinds of fault in the model that `fit(formula, table)` gives, and report the worst first.

    The result shows as sentences and a figure. `.findings` lists the faults, and `.rows` gives each row's
    leverage, studentised error and Cook's distance.
    """
    table, aside = as_table(table), [groups] if names_a_column(groups) else []
    parsed = parse(formula, list(table.columns), aside)
    data = prepared(table, parsed)
    numbers = None if groups is None else group_numbers(groups, table, len(table))
    with progress() as report:
        fit = ExaminedFit(parsed, data, numbers, report)
        guards.varying_target(fit.y)
        if fit.degrees < FEWEST_SPARE_ROWS:
            raise ValueError(
                f"Too few rows: {len(data)} leave {fit.degrees} to spare after the fit, and a diagnosis "
                f"needs {FEWEST_SPARE_ROWS}. Add rows or use fewer features."
            )
        rows, notes = fit.rows(), []

        findings, coded = leaks.codes(fit)
        if coded.any():  # such values would be taken for every other kind of fault
            if (sound := fit.on_rows(~coded)) is None:
                return Diagnosis(formula, findings, rows, ["Too little else is left to check."])
            fit, table = sound, table[~coded]
            notes.append(f"The other checks leave out the {counted(coded.sum(), 'row')} with such a value.")

        urgent = leaks.leaks(fit) or omitted_variables.intercept(fit)
        findings += urgent + leaks.overlaps(fit)
        if urgent or fit.exact:
            return Diagnosis(
                formula, findings, rows, [*notes, "The other checks wait until that is settled."]
            )

        rest = table.drop(columns=[*parsed.columns, *aside])
        bends, improved = nonlinearity.search(fit, suspects=influence.moving_rows(fit, fit))
        findings += bends + omitted_variables.search(
            fit, improved, omitted_variables.usable_columns(rest, notes)
        )
        findings += influence.search(fit, improved, rest)
    return Diagnosis(formula, findings, rows, notes)
