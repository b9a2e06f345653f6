"""Faults that show in the errors themselves: a fan, a row that moves the fit, and errors that run together.

Each is judged on the `improved` model too, since a bend that is left in would pass for any of them.
"""

from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from ...arguments import Rows, Vector
from ...arguments.arrays import NUMERIC_KINDS
from ...text.wording import listed, number, quoted
from ..formula import Factor
from ..table import is_category
from . import panels
from .examined_fit import ExaminedFit, ranks, standard
from .nonlinearity import FEW_VALUES
from .omitted_variables import MANY_GROUPS
from .report import Finding, as_span

# The chance of a false alarm that each test may take.
FAN_LEVEL, FAN_BY_FEATURE_LEVEL, ORDER_LEVEL = 0.008, 0.002, 0.005
LEAST_FAN = 1.3  # the errors' size in one third of the rows over that in the opposite third
LEAST_CORRELATION = 0.2
WILDEST = 3  # in standard deviations: larger errors count as this large towards a correlation
BLOCKS = 20
AFFORDABLE = 0.03  # the share by which the RMSE may rise, for the sake of even errors
TINY = 1e-9
HUGE_COOK, LARGE_COOK, NOTABLE_COOK = 10, 1, 0.75
# A far-out row often has a large Cook's distance by luck, so its error must be unusual too, unless
# the distance is huge. A smaller one counts if the error is unusual even for the worst of all the rows.
UNUSUAL, UNUSUAL_AMONG_ALL = 0.02, 1e-5


def search(fit: ExaminedFit, improved: ExaminedFit, rest: pd.DataFrame) -> list[Finding]:
    if improved.exact:
        return []
    moving = moving_rows(fit, improved)
    findings = _influence(fit, moving) if len(moving) else _sole_support(fit)
    if len(moving):  # a row that tilts the line leaves a pattern in all the other errors
        kept = ~np.isin(np.arange(len(fit.y)), moving)
        fewer, improved_fewer = fit.on_rows(kept), improved.on_rows(kept)
        if fewer is None or improved_fewer is None or improved_fewer.exact:
            return findings
        return findings + _fan(fewer, improved_fewer, fit) + _order(improved_fewer, rest[kept], len(kept))
    return findings + _fan(fit, improved, fit) + _order(improved, rest, len(fit.y))


def _fan(fit: ExaminedFit, improved: ExaminedFit, whole: ExaminedFit) -> list[Finding]:
    """Find errors whose size follows the prediction, or else a feature. Advice is for the `whole`."""
    numeric = [factor for factor in fit.mains.values() if fit.block(factor).shape[1] == 1]
    along: list[tuple[Factor | None, Vector, float]] = [(None, improved.above_mean, FAN_LEVEL)]
    along += [(f, fit.block(f)[:, 0], FAN_BY_FEATURE_LEVEL / len(numeric)) for f in numeric]
    found = ((factor, x, ratio) for factor, x, level in along if (ratio := _widening(improved, x, level)))
    if (first := next(found, None)) is None:
        return []

    factor, x, ratio = first
    what = "the prediction" if factor is None else factor.label
    text = (
        f"The errors' spread {'grows' if ratio > 1 else 'shrinks'} with {what}: they are "
        f"{number(max(ratio, 1 / ratio), 2)} times as large in the {'top' if ratio > 1 else 'bottom'} third "
        f"as in the {'bottom' if ratio > 1 else 'top'} third. "
    )
    target, formula = fit.formula.target, None
    whole_x = whole.above_mean if factor is None else whole.block(factor)[:, 0]
    if ratio > 1 and (logged := _evened_by_logs(whole, whole_x, ratio)):
        rmse, code = logged
        if rmse <= whole.rmse * (1 + AFFORDABLE):
            formula = code
            text += f"Try {as_span(code)}, which evens them out: {whole.change(rmse)}. "
    text += "Keep the default robust errors, since classical ones would mislead."
    text += "" if formula else " Weighted least squares would make better use of the quiet rows."
    column = panels.Column("prediction", improved.predictions) if factor is None else panels.Column(what, x)
    draw = partial(panels.fan, column=column, error=improved.s * improved.error)
    severity = min(0.05 * abs(np.log(ratio)), 0.1)
    return [Finding("fan", (factor or target).columns, text, severity, draw, formula)]


def _evened_by_logs(fit: ExaminedFit, x: Vector, ratio: float) -> tuple[float, str] | None:
    """Return the held-out RMSE and the formula of the best model of log y that takes most of the fan away."""
    evened = (rival for rival in _in_logs(fit) if abs(np.log(_ratio(rival, x))) < np.log(ratio) / 2)
    return _best(evened)


def _best(rivals: Iterator[ExaminedFit]) -> tuple[float, str] | None:
    scored = [(rival.held_out(rival.formula.target.columns[0]), rival.written()) for rival in rivals]
    return min(scored, default=None)


def _in_logs(fit: ExaminedFit) -> Iterator[ExaminedFit]:
    """Yield the model of log y, and then the same with the logs of its features, where they can be fitted."""
    target = fit.formula.target
    if not target.is_plain or fit.y.min() <= 0:
        return
    plain = [factor for factor in fit.mains.values() if factor.is_plain and fit.is_number(factor)]
    positive = [factor for factor in plain if _suits_a_log(fit.block(factor))]
    for logged in [[], positive] if positive else [[]]:
        logs = " + ".join(f"log({factor.code})" for factor in logged)
        text = fit.written(logs, [(factor,) for factor in logged], f"log({target.code})")
        rival = fit.refitted(text)
        if rival and not rival.exact:
            yield rival


def _suits_a_log(x: Vector) -> bool:
    """Leave out counts and codes, and columns such as years, whose log is only the same line again."""
    return bool(0 < LEAST_FAN * x.min() < x.max()) and len(np.unique(x)) > FEW_VALUES


def _widening(fit: ExaminedFit, x: Vector, level: float) -> float | None:
    """Return the `_ratio`, if it is large and the errors' size is correlated with the rank of x."""
    from scipy.special import stdtr

    known = ~fit.alone
    rho, spare = (
        np.mean(standard(np.minimum(np.abs(fit.standardised[known]), WILDEST)) * ranks(x[known])),
        known.sum() - 2,
    )
    if 2 * stdtr(spare, -abs(rho) * np.sqrt(spare / max(1 - rho**2, TINY))) > level:
        return None
    ratio = _ratio(fit, x)
    return ratio if ratio ** np.sign(rho) >= LEAST_FAN else None


def _ratio(fit: ExaminedFit, x: Vector) -> float:
    """Return the errors' size in the top third of x over that in the bottom third."""
    sizes, x = np.abs(fit.standardised[~fit.alone]), ranks(x[~fit.alone])
    low, high = np.quantile(x, [1 / 3, 2 / 3])
    top, bottom = (x >= high) & (x > x.min()), (x <= low) & (x < x.max())
    return float(max(sizes[top].mean(), TINY) / max(sizes[bottom].mean(), TINY))


def _chance_of_each_error(fit: ExaminedFit) -> Vector:
    from scipy.special import stdtr

    return 2 * stdtr(fit.degrees - 1, -np.abs(fit.studentised))


def moving_rows(fit: ExaminedFit, improved: ExaminedFit) -> Rows:
    """Return the rows that move the weights, the worst first."""
    p = _chance_of_each_error(fit)
    # A wild row inflates s, and so shrinks its own distance. This one uses the other rows' s.
    unmasked = fit.cooks * np.maximum(fit.studentised**2 / np.maximum(fit.standardised**2, TINY), 1)
    moves = (fit.cooks > LARGE_COOK) & (p < UNUSUAL)
    moves |= (unmasked > NOTABLE_COOK) & (p < UNUSUAL_AMONG_ALL / len(p))
    moves &= ~(_chance_of_each_error(improved) > UNUSUAL)
    moves |= (fit.cooks > HUGE_COOK) & (improved.cooks > HUGE_COOK)
    return np.flatnonzero(moves)[np.argsort(-fit.cooks[moves])]


def _influence(fit: ExaminedFit, found: Rows) -> list[Finding]:
    """Say how far the worst of these rows moves the weight that it moves most."""
    worst, basis = found[0], fit.model.basis
    directions = basis.parameters()
    shifts = directions @ fit.q[worst] * fit.left_out[worst] * fit.s
    sizes = np.abs(shifts) / np.maximum(np.hypot.reduce(directions, axis=1), np.finfo(float).tiny)
    j = int(sizes[1:].argmax()) + 1 if len(sizes) > 1 else 0
    before = [fit.model.b, *fit.model.w][j]
    term = next((term for term, places in fit.design.places.items() if j - 1 in places), ())
    what = f"the weight of {fit.design.names[j - 1]}" if j else "the intercept"
    labels = fit.data.index[found]
    text = (
        f"Row {quoted(labels[0])} moves the fit on its own (Cook's distance "
        f"{number(fit.cooks[worst], 2)}): without it, "
        f"{what} goes from {number(before)} to {number(before + shifts[j])}. "
    )
    text += f"Look at {listed(labels[1:], 'row')} too. " if len(found) > 1 else ""
    text += "Check it for a slip. If it is real, keep it, and report the fit with and without it."
    formula = None
    logged = _best(rival for rival in _in_logs(fit) if _no_row_stands_out(rival))
    if logged and logged[0] <= fit.rmse:
        rmse, formula = logged
        text += f" Or try {as_span(formula)}, where no row stands out: {fit.change(rmse)}."
    draw = partial(panels.influence, rows=fit.rows(), marked=found)
    columns = tuple(dict.fromkeys(name for factor in term for name in factor.columns))
    return [Finding("influence", columns, text, min(0.2 * fit.cooks[worst] ** 2, 0.9), draw, formula)]


def _no_row_stands_out(fit: ExaminedFit) -> bool:
    return not ((fit.cooks > NOTABLE_COOK) | (_chance_of_each_error(fit) < UNUSUAL / len(fit.y))).any()


def _sole_support(fit: ExaminedFit) -> list[Finding]:
    """Find a row that settles a slope alone. A category seen once does so too, but that is expected."""
    for name, factor in fit.mains.items():
        x = fit.block(factor)[:, 0]
        if fit.alone.any() and fit.is_number(factor) and not np.isin(x, [0, 1]).all():
            row = int(np.abs(x - x.mean()).argmax())
            if fit.alone[row] and abs(x[row] - x.mean()) > np.ptp(np.delete(x, row)) * len(x):
                text = (
                    f"Row {quoted(fit.data.index[row])} alone settles the weight of {factor.label}: its "
                    "leverage is 1, so the fit goes through it whatever its target is. Check it for a slip, "
                    f"and find more rows with other values of {name}."
                )
                column, target = (
                    panels.Column(factor.label, x),
                    panels.Column(fit.formula.target.label, fit.y),
                )
                draw = partial(panels.pair, first=column, second=target, marked=[row])
                return [Finding("influence", (name,), text, 0.9, draw)]
    return []


def _order(fit: ExaminedFit, rest: pd.DataFrame, all_rows: int) -> list[Finding]:
    """Find errors that resemble those of the row before."""
    from scipy.special import ndtr

    m = len(fit.y)
    # Sorting by the target lines the errors up, however independent they are.
    if _is_sorted(fit.y) and not any(map(_is_sorted, fit.X.T)):
        return []
    pairs = np.ones(m - 1, dtype=bool) if fit.groups is None else np.diff(fit.groups) != 0
    if not pairs.any():
        return []
    error = np.clip(fit.error, -WILDEST, WILDEST)
    correlation = (error[1:] * error[:-1])[pairs].mean() / np.mean(error**2)
    expected = -np.einsum("ij,ij->i", fit.q[1:], fit.q[:-1])[pairs].mean() * m / fit.degrees
    if correlation < LEAST_CORRELATION or ndtr((expected - correlation) * np.sqrt(pairs.sum())) > ORDER_LEVEL:
        return []

    text = (
        f"Neighbouring rows have like errors (correlation {min(correlation, 1):.2f}), so they are not "
        "independent, and the intervals are too narrow. "
    )
    name = _runs(fit, rest)
    if name is None and fit.groups is not None:
        text += "Neighbouring groups are alike too, so merge them into fewer, larger groups."
    elif name is None:
        blocks = f"groups=np.arange({all_rows}) // {max(m // BLOCKS, min(m // 5, 5), 1)}"
        text += f"If the rows are in time, add a trend or a season, or pass blocks to fit: {as_span(blocks)}."
    else:
        text += f"They come in runs of one {name}: pass {as_span(f'groups={name!r}')} to fit."
    draw = partial(panels.in_order, error=fit.s * fit.error)
    return [Finding("order", () if name is None else (name,), text, 0.3 * correlation**2, draw)]


def _is_sorted(values: Vector) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())


def _runs(fit: ExaminedFit, rest: pd.DataFrame) -> Hashable | None:
    """Return the column of labels that comes in runs and best explains the errors, if one does."""
    explained = {}
    for name, column in rest.loc[:, ~rest.columns.duplicated(keep=False)].dropna(axis=1).items():
        is_a_number = column.dtype.kind in NUMERIC_KINDS
        if not (column.astype(float).mod(1).eq(0).all() if is_a_number else is_category(column)):
            continue
        codes = pd.factorize(column)[0]
        if codes.max() + 1 >= MANY_GROUPS / 2 and np.mean(np.diff(codes) != 0) <= 0.5:
            count, means = codes.max() + 1, np.bincount(codes, fit.error) / np.bincount(codes)
            within = np.sum((fit.error - means[codes]) ** 2) / max(len(codes) - count, 1)
            explained[name] = 1 - within / fit.error.var(ddof=1)
    best = max(explained, key=explained.__getitem__, default=None)
    return best if best is not None and explained[best] >= LEAST_CORRELATION else None
