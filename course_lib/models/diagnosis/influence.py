"""Influential rows: single rows that move the coefficients."""

from functools import partial

import numpy as np

from ...arguments import Rows, Vector
from ...text.wording import listed, number, quoted
from ..formula import columns_of
from ..significance import two_sided_p
from . import log_models, panels
from .examined_fit import ExaminedFit
from .report import Finding, as_span
from .suspicious_values import far_rows

HUGE_COOK, LARGE_COOK, NOTABLE_COOK = 10, 1, 0.75
# A far-out row often has a large Cook's distance by luck, so its residual must be unusual too, unless
# the distance is huge. A smaller one counts if the residual is unusual even for the worst of all the rows.
UNUSUAL, UNUSUAL_AMONG_ALL = 0.02, 1e-5
MOST_SEVERE = 0.9
TINY = 1e-9


def search(fit: ExaminedFit, influential: Rows) -> tuple[list[Finding], list[int]]:
    """Return the finding, if there is one, and the row whose values it describes."""
    return ([_finding(fit, influential)], [influential[0]]) if len(influential) else _sole_support(fit)


def influential_rows(fit: ExaminedFit, improved: ExaminedFit) -> Rows:
    """Return the rows that move the coefficients, worst first, unless the `improved` fit explains them."""
    p = _chance_of_each_residual(fit)
    # An outlier inflates s, and so shrinks its own distance. This one uses the other rows' s.
    unmasked = fit.cooks * np.maximum(fit.studentised**2 / np.maximum(fit.standardised**2, TINY), 1)
    moves = (fit.cooks > LARGE_COOK) & (p < UNUSUAL)
    moves |= (unmasked > NOTABLE_COOK) & (p < UNUSUAL_AMONG_ALL / len(p))
    moves &= ~(_chance_of_each_residual(improved) > UNUSUAL)
    moves |= (fit.cooks > HUGE_COOK) & (improved.cooks > HUGE_COOK)
    return np.flatnonzero(moves)[np.argsort(-fit.cooks[moves])]


def _chance_of_each_residual(fit: ExaminedFit) -> Vector:
    return two_sided_p(fit.studentised, fit.degrees - 1)


def _finding(fit: ExaminedFit, found: Rows) -> Finding:
    """Say how far the worst of these rows moves the coefficient that it moves most."""
    worst, directions = found[0], fit.model.basis.parameters()
    shifts = directions @ fit.q[worst] * fit.left_out[worst] * fit.s
    sizes = np.abs(shifts) / np.maximum(np.hypot.reduce(directions, axis=1), np.finfo(float).tiny)
    j = int(sizes[1:].argmax()) + 1 if len(sizes) > 1 else 0
    before = [fit.model.b, *fit.model.w][j]
    term = next((term for term, places in fit.design.places.items() if j - 1 in places), ())
    what = f"the coefficient of {fit.design.names[j - 1]}" if j else "the intercept"
    labels = fit.data.index[found]
    text = (
        f"Row {quoted(labels[0])} moves the fit on its own: its Cook's distance is "
        f"{number(fit.cooks[worst], 2)}. Without it, {what} goes from {number(before)} to "
        f"{number(before - shifts[j])}. {_far_values(fit, worst)}"
        "Check that row for a mistake. If it is right, keep it, and report the fit with and without it."
    )
    text += f" Check {listed(labels[1:], 'row')} in the same way." if len(found) > 1 else ""
    formula, others = None, fit.on_rows(fit.all_but(found))
    # It ranks by how far it moves the predictions, or by how much it adds to the residuals.
    movement = np.sqrt(fit.cooks[worst] * (len(fit.y) - fit.degrees) / len(fit.y))
    severity = max(1 - 1 / np.hypot(1, movement), 1 - others.s / fit.s if others else 0)
    logged = log_models.best(fit, is_cured=_no_row_stands_out)
    if logged and logged[0] <= fit.rmse:
        rmse, formula = logged
        text += f" Or try {as_span(formula)}, in which no row stands out: {fit.change(rmse)}."
        severity = max(severity, fit.gain(rmse))
    draw = partial(panels.influence, rows=fit.rows(), marked=found)
    return Finding("influence", tuple(columns_of(term)), text, min(severity, MOST_SEVERE), draw, formula)


def _far_values(fit: ExaminedFit, row: int) -> str:
    """Name the row's values that are far from the rest of their columns."""
    text = ""
    for name in fit.measurements:
        if (far := far_rows(fit, name))[row]:
            x = fit.data[name].to_numpy()
            text += (
                f"Its {name} is {number(x[row], 6)}, while the usual values run from "
                f"{number(x[~far].min())} to {number(x[~far].max())}. "
            )
    return text


def _no_row_stands_out(fit: ExaminedFit) -> bool:
    return not ((fit.cooks > NOTABLE_COOK) | (_chance_of_each_residual(fit) < UNUSUAL / len(fit.y))).any()


def _sole_support(fit: ExaminedFit) -> tuple[list[Finding], list[int]]:
    """Find a row that decides a slope alone. A category seen once does so too, but that is expected."""
    for name, factor in fit.main_effects.items():
        x = fit.block(factor)[:, 0]
        if fit.alone.any() and fit.is_number(factor) and not np.isin(x, [0, 1]).all():
            row = int(np.abs(x - x.mean()).argmax())
            if fit.alone[row] and abs(x[row] - x.mean()) > np.ptp(np.delete(x, row)) * len(x):
                text = (
                    f"Row {quoted(fit.data.index[row])}, where {factor.label} is {number(x[row], 6)}, "
                    "decides that coefficient alone. Its leverage is 1, so the fit goes through it whatever "
                    "its target is. Check that row for a mistake, and find more rows with other values of "
                    f"{name}."
                )
                draw = panels.target_against(panels.Column(factor.label, x), fit, marked=[row])
                return [Finding("influence", (name,), text, MOST_SEVERE, draw)], [row]
    return [], []
