"""Student's t for one estimate, and F for several weights at once."""

from dataclasses import dataclass
from html import escape

import numpy as np

from ..arguments import Matrix, Vector
from ..text.table import NO_FORMULAS
from ..text.wording import counted, number
from .standard_errors import Basis, Noise

SMALLEST_P_SHOWN = 1e-4
USUAL_LEVEL = 0.05
SINGULAR = 1e-10


def p_text(p: float) -> str:
    """Write a p-value. The digits of a tiny one mean nothing, as no model is that exact."""
    return f"<{SMALLEST_P_SHOWN:g}" if p < SMALLEST_P_SHOWN else number(p, 2)


class Estimates:
    """The uncertainty of some estimates, each given as a direction in the `Basis`.

    One that rests on a handful of rows has few degrees of freedom. Those rows may agree by luck, so it is
    also never reported as more certain than the classical formula makes it.
    """

    def __init__(self, directions: Matrix, basis: Basis, noise: Noise) -> None:
        self.sensitivity = np.hypot.reduce(directions, axis=1)  # the standard errors, if the noise had size 1
        self.unit = directions / np.where(self.sensitivity > 0, self.sensitivity, 1)[:, None]
        self.errors = basis.s * self.sensitivity * np.sqrt(noise.variances(self.unit))
        self._basis, self._noise = basis, noise

    def degrees(self) -> Vector:
        return self._noise.degrees_along(self.unit)

    def reach(self, level: float) -> Vector:
        """Return half the width of each confidence interval."""
        from scipy.special import stdtrit

        degrees, tail = self.degrees(), (1 - level) / 2
        distinct, place = np.unique(degrees, return_inverse=True)
        reach = -stdtrit(distinct, tail)[place] * self.errors
        floor = -stdtrit(self._basis.degrees, tail) * self._basis.s * self.sensitivity
        return np.where(degrees < self._noise.degrees, np.maximum(reach, floor), reach)

    @np.errstate(divide="ignore", invalid="ignore")
    def t_and_p(self, values: Vector) -> tuple[Vector, Vector]:
        """Return each value over its standard error, and how often chance alone would take it that far."""
        from scipy.special import stdtr

        degrees = self.degrees()
        t = np.where((self.errors > 0) & (not self._basis.exact), values / self.errors, np.nan)
        p = 2 * stdtr(degrees, -np.abs(t))
        floor = 2 * stdtr(self._basis.degrees, -np.abs(values / (self._basis.s * self.sensitivity)))
        return t, np.where(degrees < self._noise.degrees, np.maximum(p, floor), p)


@dataclass(frozen=True, repr=False)
class FTest:
    """Whether some weights could all be 0: the statistic `f`, its two `degrees` of freedom, and `p`."""

    f: float
    p: float
    degrees: tuple[int, float]
    subject: str
    remark: str = ""

    def __repr__(self) -> str:
        count = self.degrees[0]
        p = p_text(self.p).replace("<", "< ") if self.p < SMALLEST_P_SHOWN else f"= {p_text(self.p)}"
        verdict = (
            "With no real effect, chance would rarely give so large an F."
            if self.p < USUAL_LEVEL
            else "Chance alone could well give this F, though that does not show that there is no effect."
        )
        return (
            f"Test of {self.subject} ({counted(count, 'weight')}): F = {number(self.f, 5)} on {count} and "
            f"{number(self.degrees[1], 2)} degrees of freedom, p {p}. {verdict} {self.remark}"
        ).strip()

    def _repr_html_(self) -> str:
        return f'<p class="{NO_FORMULAS}">{escape(repr(self))}</p>'


def f_test(directions: Matrix, basis: Basis, noise: Noise, subject: str, remark: str = "") -> FTest:
    """Return the Wald test that the estimates in these directions are all 0."""
    from scipy.special import fdtrc

    count, each = len(directions), Estimates(directions, basis, noise)
    if basis.exact or not basis.degrees:
        raise ValueError("The fit is exact, so there is no noise to test the weights against.")
    if np.isnan(each.errors).any():
        raise ValueError(
            f"A weight of {subject} is settled by one group alone, so groups= cannot tell it from that "
            "group's luck. Test other terms, or merge the rare categories."
        )
    span = np.linalg.qr(each.unit.T)[0]
    found, covariance = basis.fit @ span / basis.s, span.T @ noise.covariance @ span
    variances = np.linalg.eigvalsh(covariance)
    if (noise.groups and count > noise.degrees) or variances[0] <= SINGULAR * variances[-1]:
        cause = f"{noise.groups} groups are too few" if noise.groups else "Too few rows have any error"
        raise ValueError(f"{cause} to test {counted(count, 'weight')} at once. Test fewer terms.")
    f = float(found @ np.linalg.solve(covariance, found) / count)

    degrees, scaled = each.degrees()[0] if count == 1 else noise.degrees, f
    if noise.groups:  # Hotelling's correction, for a covariance that comes from few groups
        degrees, scaled = degrees - count + 1, f * (degrees - count + 1) / degrees
    p = fdtrc(count, degrees, scaled)
    if (each.degrees() < noise.degrees).any():
        p = max(p, fdtrc(count, basis.degrees, found @ found / count))
        remark += " Very few rows or groups carry some of it, so p is held no lower than the classical one."
    return FTest(f, float(p), (count, float(degrees)), subject, remark.strip())
