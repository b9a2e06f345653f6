"""Faults in the columns themselves: codes for missing values, leaks, and features that overlap."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import numpy as np

from ...arguments import Matrix, Vector
from ...arguments.missing_codes import missing_code
from ...text.wording import counted, listed, number
from ..formula import Factor
from . import panels
from .examined_fit import ExaminedFit, ranks, standard
from .report import Finding, as_span

EXACT = 1e-7  # of the target's variance: what rounding to a few digits might leave unexplained
GIVES_AWAY, A_COPY = 0.98, 0.9995  # the R² of one feature alone
INFORMATIVE, REDUNDANT = (
    0.2,
    0.1,
)  # shares of the variance that the other features explain, without it and with
SURE = 1e-4
PRODUCT = 1e-3  # of the variance of the target's log
WHOLE_POWER = 0.02
HIGH_VIF = 10
NOTABLE_PART = 0.25  # of the largest part in an overlap
MOST_OVERLAPS = 2


def codes(fit: ExaminedFit) -> tuple[list[Finding], Any]:
    """Find values such as −999. Return the findings, and which rows hold one."""
    m = len(fit.y)
    findings, coded = [], np.zeros(m, dtype=bool)
    labels = {name for factor in fit.design.categories for name in factor.columns}
    for name in fit.formula.columns:
        x = fit.data[name].to_numpy()
        if name in labels or x.dtype != float or (code := missing_code(x)) is None:
            continue
        rest, cure = x[x != code], f"table = table[table[{name!r}] != {code:.12g}]"
        coded |= x == code
        text = (
            f"{name} is {number(code, 6)} in {counted(m - len(rest), 'row')}, and otherwise runs from "
            f"{number(rest.min())} to {number(rest.max())}. That looks like a code for a missing value. Fill "
            f"those rows, or drop them: {as_span(cure)} keeps {len(rest):,} of {m:,}."
        )
        second = panels.Column(fit.formula.target.label, fit.y)
        first = panels.Column(str(name), x)
        if name in fit.formula.target.columns:
            first, second = panels.Column("row", np.arange(m, dtype=float)), first
        draw = partial(panels.pair, first=first, second=second, marked=np.flatnonzero(x == code))
        findings.append(Finding("code", (name,), text, 3, draw))
    return findings, coded


def leaks(fit: ExaminedFit) -> list[Finding]:
    """Find features that the target can be worked out from. A good fit alone is no sign of that."""
    numeric = [t[0] for t in fit.formula.terms if len(t) == 1 and fit.is_number(t[0])]
    found = _exact_sum(fit) or _exact_product(fit) or _stand_in(fit, numeric)
    if not found:
        return []
    involved, how, shown = found
    names = tuple(dict.fromkeys(involved))
    target = fit.formula.target.label
    them = "it" if len(names) == 1 else "one of them"
    text = (
        f"{target} {how}. If {them} is worked out from {target}, or is known only afterwards, the model will "
        f"fail on new rows: leave {'it' if len(names) == 1 else 'that one'} out."
    )
    formula = None
    if len(names) == 1:
        formula = fit.written(without=[t for t in fit.formula.terms if any(names[0] in f.columns for f in t)])
        if honest := fit.refitted(formula):
            text += f" Then {fit.change(honest.rmse)}."
    draw = partial(panels.pair, first=shown, second=panels.Column(target, fit.y))
    return [Finding("leak", names, text, 2, draw, formula)]


Leak = tuple[list[Hashable], str, panels.Column]  # the columns, how they give it away, and what to draw


def _exact_sum(fit: ExaminedFit) -> Leak | None:
    if 1 - fit.model.r2 > EXACT or fit.s**2 > EXACT * fit.y.var():
        return None
    w, places = fit.model.w.to_numpy(), fit.design.places
    parts = {term: np.std(fit.X[:, places[term]] @ w[places[term]]) for term in places}
    factors = [f for term in parts if parts[term] > max(10 * fit.s, EXACT * fit.y.std()) for f in term]
    how = f"follows almost exactly from {listed(dict.fromkeys(f.label for f in factors))}, with no noise left"
    return (
        [name for factor in factors for name in factor.columns],
        how,
        panels.Column("prediction", fit.predictions),
    )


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


def _stand_in(fit: ExaminedFit, numeric: list[Factor]) -> Leak | None:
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
            if not any(set(factor.columns) & set(best.columns) for factor in term)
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
                f"is given away by {best.label}, which alone explains {min(shares[best], 0.999):.1%} of "
                "it and leaves the other features almost nothing to add"
            )
            return list(best.columns), how, panels.Column(best.label, x)
    return None


def _explained(y: Vector, X: Matrix) -> tuple[float, float]:
    """Return R² and the F test's p, for centred columns."""
    from scipy.special import fdtrc

    if y @ y < EXACT * len(y):
        return 0, 1
    error = X @ np.linalg.lstsq(X, y)[0] - y
    left, spare = max(float(error @ error / (y @ y)), EXACT), len(y) - X.shape[1] - 2
    return 1 - left, fdtrc(X.shape[1], spare, max(1 / left - 1, 0) * spare / X.shape[1])


def overlaps(fit: ExaminedFit) -> list[Finding]:
    """Find columns that predict each other. A column's own powers and products do not count."""
    owners = [factor for factor in fit.mains.values() for _ in fit.design.places[(factor,)]]
    if len(fit.mains) < 2:
        return []
    m, Z = len(fit.y), standard(np.hstack([fit.block(factor) for factor in fit.mains.values()]))
    R = np.asarray(np.linalg.qr(Z / np.sqrt(m), mode="r"))
    if not fit.formula.intercept and np.abs(np.diag(R)).min() < EXACT:  # one category has no reference
        return []
    root = np.linalg.inv(R)
    inverse = root @ root.T
    vif = np.diag(inverse)
    findings: list[Finding] = []
    named: set[Factor] = set()
    for j in np.argsort(-vif):
        # Chance alone raises a VIF when rows are few, as it does R².
        if vif[j] * (m - len(owners)) / (m - 1) < HIGH_VIF or len(findings) == MOST_OVERLAPS:
            break
        if not fit.is_number(owners[j]) or owners[j] in named:
            continue
        parts = np.where(np.arange(len(vif)) == j, 0, -inverse[j] / vif[j])
        notable = [
            k for k in np.argsort(-np.abs(parts)) if abs(parts[k]) >= NOTABLE_PART * np.abs(parts).max()
        ]
        partners = list(dict.fromkeys(owners[k] for k in notable))
        if not named & set(partners):
            findings.append(_overlap(fit, owners[j], partners, vif[j], Z @ parts))
        named |= {owners[j], *partners}
    return findings


def _overlap(fit: ExaminedFit, factor: Factor, partners: list[Factor], vif: float, guess: Vector) -> Finding:
    text = (
        f"{factor.label} carries much the same information as {listed(each.label for each in partners)} "
        f"(VIF {number(vif, 2)}), so their separate weights are uncertain. Predictions do not suffer. To "
        "read the weights, test them together or keep fewer"
    )
    t = fit.model.w.abs() / fit.model.w_se.clip(lower=np.finfo(float).eps * fit.model.w.abs())
    spare = min(filter(fit.is_number, [factor, *partners]), key=lambda f: t.iloc[fit.design.places[(f,)][0]])
    formula = fit.written(without=[term for term in fit.formula.terms if spare in term])
    smaller = None if fit.exact else fit.refitted(formula)
    text += f": without {spare.label}, {fit.change(smaller.rmse)}." if smaller else "."

    x = fit.block(factor)[:, 0]
    if len(partners) == 1 and fit.is_number(partners[0]):
        first = panels.Column(partners[0].label, fit.block(partners[0])[:, 0])
    else:
        first = panels.Column("as the other features predict it", x.mean() + x.std() * guess)
    draw = partial(panels.pair, first=first, second=panels.Column(factor.label, x))
    names = tuple(each.columns[0] for each in [factor, *partners])
    return Finding("overlap", names, text, min(0.015 * np.log(vif), 0.15), draw, formula)
