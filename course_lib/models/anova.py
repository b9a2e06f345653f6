"""The type II analysis of variance: an F test for each term, whatever the reference categories are."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..arguments import Matrix
from ..text.wording import listed, number
from .display import ShownFrame
from .formula import term_label
from .significance import f_test, p_text, require_residuals

if TYPE_CHECKING:
    from .model import Model


class Anova(ShownFrame):
    """A DataFrame with each term's `F` and `p`."""

    def _cells(self) -> pd.DataFrame:
        return self._written({"F": lambda f: number(f, 4), "p": p_text})


def anova(model: "Model") -> pd.DataFrame:
    """Test each term after all the others, leaving out the interactions that contain it.

    This is the Wald form of Fox and Weisberg (An R Companion to Applied Regression, 2019), so it works with
    any kind of standard error. With the classical kind it equals the comparison of sums of squares.
    """
    require_residuals(model.basis)
    terms = _terms(model)
    if not terms:
        raise ValueError("The model has only an intercept, so there are no terms to test.")
    directions, (t, p) = model.basis.parameters()[1:], model.parameters.t_and_p(np.append(model.b, model.w))
    results, untested = [], []
    for label, own, containing in terms:
        if len(own) == 1 and not containing:
            result = t[own[0] + 1] ** 2, p[own[0] + 1]
        else:
            try:
                tested = _apart_from(directions[own], directions[containing], model)
                test = f_test(tested, model.basis, model.uncertainty, str(label))
                result = test.f, test.p
            except (ValueError, np.linalg.LinAlgError):
                result = np.nan, np.nan
        results.append(result)
        untested += [label] if np.isnan(result[1]) else []
    table = Anova(results, index=[label for label, _, _ in terms], columns=["F", "p"])
    table.attrs["caption"] = (
        f"Type II analysis of variance of {model.target}. Each F tests one term, allowing for all the other "
        "terms except the interactions that contain it."
    )
    units = "groups" if model.uncertainty.groups else "rows"
    table.attrs["notes"] = [f"There are too few {units} to test {listed(untested)}."] if untested else []
    return table


def _terms(model: "Model") -> list[tuple[Hashable, list[int], list[int]]]:
    """Return each term's label, its coefficients' positions, and those of the terms that contain it."""
    if model.design is None:
        return [(name, [j], []) for j, name in enumerate(model.w.index)]
    places = model.design.places
    interactions = [(set(term), own) for term, own in places.items() if len(term) > 1]
    return [
        (term_label(term), own, [j for factors, more in interactions if factors > set(term) for j in more])
        for term, own in places.items()
    ]


def _apart_from(own: Matrix, containing: Matrix, model: "Model") -> Matrix:
    """Return the part of a term's directions whose estimates are uncorrelated with the interactions'."""
    if not len(containing) or not len(own):
        return own
    span, covariance = np.linalg.qr(containing.T)[0], model.uncertainty.matrix
    if model.uncertainty.groups and len(own) + len(containing) > model.uncertainty.degrees:
        covariance = np.eye(len(covariance))  # too few groups to estimate those correlations
    return own - np.linalg.solve(span.T @ covariance @ span, span.T @ covariance @ own.T).T @ span.T
