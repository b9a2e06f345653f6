"""Leakage: features from which the target can be worked out."""

from collections.abc import Hashable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import Matrix, Vector
from ...plots.small_panels import against
from ...text.wording import listed
from ..formula import Factor, columns_of
from ..significance import classical_f_p
from . import panels
from .examined_fit import ExaminedFit, ranks, standard
from .report import WRONG_MODEL, Finding

EXACT = 1e-7  # of the target's variance: what rounding to a few digits might leave unexplained
GIVES_AWAY, A_COPY = 0.98, 0.9995  # the R² of one feature alone
# The shares of the variance that the other features explain: without the suspect feature, and beside it.
INFORMATIVE, REDUNDANT = 0.2, 0.1
SURE = 1e-4
PRODUCT = 1e-3  # of the variance of the target's log
WHOLE_POWER = 0.02
MOST_BANDS, FEWEST_IN_A_BAND = 12, 10
BESIDE_A_CUT = 3  # rows on each side of a cut, which must lie close together
SMOOTH = 0.9  # the R² above which the other features could put the rows in the target's order


def search(fit: ExaminedFit) -> list[Finding]:
    """Find features that the target can be worked out from. A good fit alone is no sign of that."""
    numeric = [t[0] for t in fit.formula.terms if len(t) == 1 and fit.is_number(t[0])]
    found = _exact_sum(fit) or _exact_product(fit) or _near_copy(fit, numeric) or _bands(fit)
    if not found:
        return []
    names, how, shown = found
    target = fit.formula.target.label
    them = "it" if len(names) == 1 else "one of them"
    text = (
        f"{target} {how}. If {them} is calculated from {target}, or is known only afterwards, the model "
        f"will fail on new rows. In that case, leave {'it' if len(names) == 1 else 'that one'} out."
    )
    formula = None
    if len(names) == 1:
        formula = fit.written(without=[t for t in fit.formula.terms if names[0] in columns_of(t)])
        if honest := fit.refitted(formula):
            text += f" Then {fit.change(honest.rmse)}."
    if shown.is_labels:
        draw = partial(against, label=shown.label, x=shown.values, y=fit.y, y_label=target)
    else:
        draw = panels.target_against(shown, fit)
    return [Finding("leak", tuple(names), text, WRONG_MODEL, draw, formula)]


Leak = tuple[list[Hashable], str, panels.Column]  # the columns, how they give it away, and what to draw


def _exact_sum(fit: ExaminedFit) -> Leak | None:
    if 1 - fit.model.r2 > EXACT or fit.s**2 > EXACT * fit.y.var():
        return None
    w, places = fit.model.w.to_numpy(), fit.design.places
    parts = {term: np.std(fit.X[:, places[term]] @ w[places[term]]) for term in places}
    factors = [f for term in parts if parts[term] > max(10 * fit.s, EXACT * fit.y.std()) for f in term]
    how = f"follows almost exactly from {listed(dict.fromkeys(f.label for f in factors))}, with no noise left"
    return columns_of(factors), how, panels.Column("prediction", fit.predictions)


def _exact_product(fit: ExaminedFit) -> Leak | None:
    """Find a target that is some columns multiplied or divided, as price is by price per square foot."""
    target, data = fit.formula.target, fit.data
    names = [name for name in fit.formula.columns if data[name].dtype == float and data[name].min() > 0]
    if len(target.columns) > 1 or not 3 <= len(names) <= len(data) / 2 or names[0] != target.columns[0]:
        return None
    logs = np.log(data[names].to_numpy())
    log_y, logs, names = logs[:, 0], logs[:, 1:], names[1:]
    powers = np.linalg.lstsq(logs - logs.mean(axis=0), log_y - log_y.mean())[0]
    whole: Any = np.clip(np.round(powers), -1, 1)
    if np.abs(powers - whole).max() > WHOLE_POWER or np.count_nonzero(whole) < 2:
        return None
    if np.var(log_y - logs @ whole) > PRODUCT * log_y.var():
        return None
    used = sorted(np.flatnonzero(whole), key=lambda j: -whole[j])
    product = " ".join(f"{'×' if whole[j] > 0 else '/'} {names[j]}" for j in used)
    product = product[2:] if whole[used[0]] > 0 else f"1 {product}"
    how = f"is almost exactly in proportion to {product}" if target.is_plain else f"follows from {product}"
    return [names[j] for j in used], how, panels.Column(product, np.exp(logs @ whole))


def _near_copy(fit: ExaminedFit, numeric: list[Factor]) -> Leak | None:
    """Find one feature that all but equals the target, and makes informative features useless."""
    for scaled in (standard, ranks):
        y = scaled(fit.y)
        shares = {factor: np.mean(scaled(fit.block(factor)[:, 0]) * y) ** 2 for factor in numeric}
        best = max(shares, key=shares.__getitem__, default=None)
        if best is None or shares[best] < GIVES_AWAY:
            continue
        places = [
            j
            for term, each in fit.design.places.items()
            for j in each
            if set(best.columns).isdisjoint(columns_of(term))
        ]
        if not places:
            continue
        x, others = fit.block(best)[:, 0], standard(fit.X[:, places])
        alone, p_alone = _explained(y, others)
        own = scaled(x)
        beside, p_beside = _explained(
            y - own * np.mean(own * y), others - np.outer(own, own @ others / len(y))
        )
        informative = p_alone < SURE and (alone > INFORMATIVE or shares[best] > A_COPY)
        if informative and (beside < REDUNDANT or p_beside > 0.01):
            how = (
                f"can almost be read from {best.label}, which alone explains {min(shares[best], 0.999):.1%} "
                "of its variance and leaves the other features almost nothing to add"
            )
            return list(best.columns), how, panels.Column(best.label, x)
    return None


def _bands(fit: ExaminedFit) -> Leak | None:
    """Find a feature that is the target cut into bands, as "underweight" is a weight below 2.5 kg."""
    for name, factor in fit.main_effects.items():
        if is_cut_from(fit.data[name], fit.y):
            others = np.delete(fit.X, fit.design.places[(factor,)], axis=1)
            if not others.size or _explained(standard(fit.y), standard(others))[0] < SMOOTH:
                how = (
                    f"seems to have been cut into bands to make {name}, because each value of {name} has its "
                    "own range of it"
                )
                return [name], how, panels.Column(str(name), pd.Categorical(fit.data[name]))
    return None


def is_cut_from(column: pd.Series, y: Vector) -> bool:
    """Say whether a column's few values divide y into ranges that touch, but do not overlap.

    A very large effect also separates the groups, but it leaves their thin tails facing each other.
    """
    codes, found = pd.factorize(column)
    if not 2 <= len(found) <= MOST_BANDS:
        return False
    bands = sorted((np.sort(y[codes == k]) for k in range(len(found))), key=np.mean)
    if any(lower[-1] >= upper[0] for lower, upper in pairwise(bands)):
        return False
    spread = np.concatenate([band - band.mean() for band in bands]).std()
    return any(
        upper[BESIDE_A_CUT - 1] - lower[-BESIDE_A_CUT] < spread / 2
        for lower, upper in pairwise(bands)
        if min(len(lower), len(upper)) >= FEWEST_IN_A_BAND
    )


def _explained(y: Vector, X: Matrix) -> tuple[float, float]:
    """Return R² and the F test's p, for centred columns."""
    if y @ y < EXACT * len(y):
        return 0, 1
    residuals = y - X @ np.linalg.lstsq(X, y)[0]
    left, degrees = max(float(residuals @ residuals / (y @ y)), EXACT), len(y) - X.shape[1] - 2
    return 1 - left, classical_f_p(1 - left, X.shape[1], left, degrees)
