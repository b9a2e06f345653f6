"""Student's t for one estimate, and F for several coefficients at once."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Matrix, Rows, Vector
from ..runtime import special
from ..text.table import NO_FORMULAS, PlainFrame
from ..text.wording import counted, number
from .basis import Basis
from .standard_errors import Covariance

SMALLEST_P_SHOWN = 1e-4
USUAL_LEVEL = 0.05
SINGULAR = 1e-10  # a covariance matrix whose eigenvalues have a smaller ratio than this has no inverse


def p_text(p: float) -> str:
    """Write a p-value. The digits of a tiny one mean nothing, as no model is that exact."""
    return f"<{SMALLEST_P_SHOWN:g}" if p < SMALLEST_P_SHOWN else number(p, 2)


def critical_value(degrees: Vector | float, level: float = 1 - USUAL_LEVEL) -> Vector:
    """Return the t that leaves this share of Student's distribution between −t and t."""
    distinct, place = np.unique(degrees, return_inverse=True)
    return -special.stdtrit(distinct, (1 - level) / 2)[place]


def two_sided_p(t: Any, degrees: Any) -> Any:
    """Return the share of Student's distribution that is further from 0 than t."""
    return 2 * special.stdtr(degrees, -np.abs(t))


def classical_f_p(explained: Any, count: int, unexplained: Any, degrees: int) -> float:
    """Return the p of the classical F test, given two sums of squares and their degrees of freedom."""
    variance = max(unexplained / degrees, np.finfo(float).eps)
    return special.fdtrc(count, degrees, max(explained, 0) / count / variance)


class Estimates:
    """The uncertainty of some estimates, each given as a direction in the `Basis`.

    One that depends on very few rows has few degrees of freedom. Those rows may agree by chance, so it is
    also never reported as more certain than the classical formula makes it.
    """

    def __init__(self, directions: Matrix, basis: Basis, covariance: Covariance) -> None:
        self.sensitivity = np.hypot.reduce(directions, axis=1)  # the classical standard errors, if s were 1
        self.unit = directions / np.where(self.sensitivity > 0, self.sensitivity, 1)[:, None]
        self._basis, self._covariance = basis, covariance
        variances = covariance.variances(self.unit)
        self._usual_degrees = np.full(len(variances), float(covariance.degrees))
        if other := covariance.alternative:
            others = other.variances(self.unit)
            ratio = critical_value(other.degrees) / critical_value(covariance.degrees)
            wider = others * ratio**2 > variances
            variances[wider], self._usual_degrees[wider] = others[wider], other.degrees
        self.errors = basis.s * self.sensitivity * np.sqrt(variances)

    @cached_property
    def degrees(self) -> Vector:
        return np.minimum(self._usual_degrees, self._covariance.leverages.degrees(self.unit))

    @property
    def on_few_rows(self) -> Rows:
        """Which estimates depend on very few rows or groups."""
        return self.degrees < self._usual_degrees

    def half_widths(self, level: float) -> Vector:
        """Return half the width of each confidence interval."""
        half_widths = critical_value(self.degrees, level) * self.errors
        classical = critical_value(self._basis.degrees, level) * self._basis.s * self.sensitivity
        return np.where(self.on_few_rows, np.maximum(half_widths, classical), half_widths)

    @np.errstate(divide="ignore", invalid="ignore")
    def t_and_p(self, values: Vector) -> tuple[Vector, Vector]:
        """Return each value over its standard error, and the two-sided p-value."""
        t = np.where((self.errors > 0) & (not self._basis.exact), values / self.errors, np.nan)
        p = two_sided_p(t, self.degrees)
        classical = two_sided_p(values / (self._basis.s * self.sensitivity), self._basis.degrees)
        return t, np.where(self.on_few_rows, np.maximum(p, classical), p)

    def table(self, values: Vector, names: Sequence[Hashable], level: float) -> pd.DataFrame:
        """Return each estimate with its standard error, confidence interval, t and p."""
        half_widths, (t, p) = self.half_widths(level), self.t_and_p(values)
        errors = np.where(self.sensitivity > 0, self.errors, 0)
        columns = np.column_stack([values, errors, values - half_widths, values + half_widths, t, p])
        return PlainFrame(columns, list(names), ["estimate", "std error", "low", "high", "t", "p"])

    def covariance(self) -> Matrix:
        """Return the estimates' covariance matrix. Its diagonal holds the squares of `errors`."""
        matrix = self.unit @ self._covariance.matrix @ self.unit.T
        spreads = np.sqrt(np.maximum(np.diag(matrix), 0))
        scale = self.errors / np.where(spreads > 0, spreads, 1)
        return (matrix + matrix.T) / 2 * np.outer(scale, scale)


@dataclass(frozen=True, repr=False)
class FTest:
    """Whether some coefficients could all be 0: the statistic `f`, its two `degrees` of freedom, and `p`."""

    f: float
    p: float
    degrees: tuple[int, float]
    subject: str
    remark: str = ""

    def __repr__(self) -> str:
        count = self.degrees[0]
        p = p_text(self.p).replace("<", "< ") if self.p < SMALLEST_P_SHOWN else f"= {p_text(self.p)}"
        hypothesis = "the coefficient were 0" if count == 1 else "these coefficients were all 0"
        verdict = (
            f"If {hypothesis} (H₀), an F this large would be rare, so H₀ is rejected at the 5% level."
            if self.p < USUAL_LEVEL
            else f"If {hypothesis} (H₀), an F this large would not be unusual, so H₀ is not rejected at "
            "the 5% "
            "level. That does not show that H₀ is true."
        )
        return (
            f"Test of {self.subject} ({counted(count, 'coefficient')}): F = {number(self.f, 5)} on {count} "
            f"and {number(self.degrees[1], 2)} degrees of freedom, p {p}. {verdict} {self.remark}"
        ).strip()

    def _repr_html_(self) -> str:
        return f'<p class="{NO_FORMULAS}">{escape(repr(self))}</p>'


def require_residuals(basis: Basis) -> None:
    """Refuse to test an exact fit."""
    if basis.exact or not basis.degrees:
        raise ValueError("The fit is exact, so there are no residuals to test the coefficients against.")


def f_test(directions: Matrix, basis: Basis, covariance: Covariance, subject: str, remark: str = "") -> FTest:
    """Return the Wald test that the estimates in these directions are all 0."""
    require_residuals(basis)
    count, each = len(directions), Estimates(directions, basis, covariance)
    if np.isnan(each.errors).any():
        raise ValueError(
            f"A coefficient of {subject} is determined by one group alone, so with groups= it has no "
            "standard error. Test other terms, or merge the rare categories."
        )
    span = np.linalg.qr(each.unit.T)[0]
    found, matrix = basis.fit @ span / basis.s, span.T @ covariance.matrix @ span
    variances = np.linalg.eigvalsh(matrix)
    if (covariance.groups and count > covariance.degrees) or variances[0] <= SINGULAR * variances[-1]:
        cause = (
            f"{covariance.groups} groups are too few" if covariance.groups else "Too few residuals are not 0"
        )
        raise ValueError(f"{cause} to test {counted(count, 'coefficient')} at once. Test fewer terms.")
    f, degrees = float(found @ np.linalg.solve(matrix, found) / count), float(covariance.degrees)

    if other := covariance.alternative:
        # A few cosines cannot estimate a whole matrix, so they only say how much larger it is on average:
        # the first-order correction of Rao and Scott (1981). The more cautious of the two tests is used.
        larger = np.trace(np.linalg.solve(matrix, span.T @ other.matrix @ span)) / count
        fewer = min(other.degrees * np.sqrt(count), degrees)
        critical, other_critical = special.fdtri(count, [degrees, fewer], 1 - USUAL_LEVEL)
        if larger * other_critical > critical:
            f, degrees = float(f / larger), fewer
    degrees, scaled = each.degrees[0] if count == 1 else degrees, f
    if covariance.groups:  # Hotelling's correction, for a covariance that comes from few groups
        degrees, scaled = degrees - count + 1, f * (degrees - count + 1) / degrees
    p = special.fdtrc(count, degrees, scaled)
    if each.on_few_rows.any():
        p = max(p, special.fdtrc(count, basis.degrees, found @ found / count))
        remark += (
            " Part of this depends on very few rows or groups, so p is not allowed to be lower than the "
            "classical p-value."
        )
    return FTest(f, float(p), (count, float(degrees)), subject, remark.strip())
