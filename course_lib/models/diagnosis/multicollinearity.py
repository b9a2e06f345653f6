"""Multicollinearity: features that can be predicted from each other."""

from functools import partial

import numpy as np

from ...arguments import Vector
from ...text.wording import listed, number
from ..formula import Factor
from . import panels
from .examined_fit import ExaminedFit, standard
from .report import MINOR, Finding

HIGH_VIF = 10
NOTABLE_PART = 0.25  # of the largest part that another column has in predicting this one
MOST_FINDINGS = 2
DEPENDENT = 1e-7


def search(fit: ExaminedFit, notes: list[str]) -> list[Finding]:
    """Find columns that predict each other. A column's own powers and products do not count."""
    owners = [factor for factor in fit.main_effects.values() for _ in fit.design.places[(factor,)]]
    if len(fit.main_effects) < 2:
        return []
    m, Z = len(fit.y), standard(np.hstack([fit.block(factor) for factor in fit.main_effects.values()]))
    if (weights := fit.sampling.weights) is None:
        weighted = Z
    else:
        weighted = (Z - np.average(Z, axis=0, weights=weights)) * np.sqrt(weights)[:, None]
        weighted /= np.maximum(np.sqrt(np.mean(weighted**2, axis=0)), DEPENDENT)
    R = np.asarray(np.linalg.qr(weighted / np.sqrt(m), mode="r"))
    if not fit.formula.intercept and np.abs(np.diag(R)).min() < DEPENDENT:
        notes.append("Multicollinearity was not checked, because the VIF needs a model with an intercept.")
        return []
    root = np.linalg.inv(R)
    inverse = root @ root.T
    vif = np.diag(inverse)
    findings: list[Finding] = []
    named: set[Factor] = set()
    for j in np.argsort(-vif):
        # Chance alone raises a VIF when rows are few, as it does R².
        if vif[j] * (m - len(owners)) / (m - 1) < HIGH_VIF:
            break
        if not fit.is_number(owners[j]) or owners[j] in named:
            continue
        parts = np.where(np.arange(len(vif)) == j, 0, -inverse[j] / vif[j])
        notable = [
            k for k in np.argsort(-np.abs(parts)) if abs(parts[k]) >= NOTABLE_PART * np.abs(parts).max()
        ]
        partners = list(dict.fromkeys(owners[k] for k in notable))
        if not named & set(partners):
            if len(findings) == MOST_FINDINGS:
                notes.append(f"More features have a VIF over {HIGH_VIF} than are listed here.")
                break
            findings.append(_finding(fit, owners[j], partners, vif[j], Z @ parts))
        named |= {owners[j], *partners}
    return findings


def _finding(
    fit: ExaminedFit, factor: Factor, partners: list[Factor], vif: float, predicted: Vector
) -> Finding:
    text = (
        f"{factor.label} carries much the same information as {listed(each.label for each in partners)} "
        f"(its VIF is {number(vif, 2)}), so their separate coefficients have large standard errors. This "
        "does not harm the predictions. To interpret the coefficients, test them together, or keep fewer "
        "features."
    )
    t = fit.model.w.abs() / fit.model.w_se.clip(lower=np.finfo(float).eps * fit.model.w.abs())
    weakest = min(
        filter(fit.is_number, [factor, *partners]), key=lambda f: t.iloc[fit.design.places[(f,)][0]]
    )
    formula = fit.written(without=[term for term in fit.formula.terms if weakest in term])
    smaller = None if fit.exact else fit.refitted(formula)
    text += f" Without {weakest.label}, {fit.change(smaller.rmse)}." if smaller else ""

    x = fit.block(factor)[:, 0]
    if len(partners) == 1 and fit.is_number(partners[0]):
        first = panels.Column(partners[0].label, fit.block(partners[0])[:, 0])
    else:
        first = panels.Column("as the other features predict it", x.mean() + x.std() * predicted)
    draw = partial(panels.pair, first=first, second=panels.Column(factor.label, x))
    names = tuple(each.columns[0] for each in [factor, *partners])
    return Finding("overlap", names, text, MINOR / 2, draw, formula)
