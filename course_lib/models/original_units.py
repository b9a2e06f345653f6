"""From a formula's left side, such as log(price), back to the column that it was made from.

The limits for one new row are turned back as they stand. A mean is not: exp(mean of the logs) lies below the
mean. Duan's smearing estimate corrects that, by averaging the inverse of ŷ + r over the fitted residuals r
(Duan, 1983, "Smearing estimate: a nonparametric retransformation method", JASA 78).
"""

import ast
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Rows, Vector
from ..text.wording import quoted
from .expressions import STAND_IN, evaluate, function_name
from .formula import Formula

LOG_BASES = {"log": np.e, "log1p": np.e, "log2": 2.0, "log10": 10.0}
POWERS = {"sqrt": 1 / 2, "cbrt": 1 / 3, "square": 2.0}
MOST_RESIDUALS = 400  # for a power, more than this are replaced by the means of as many bins
GRID = 9  # predictions at which the uncertainty of the smearing is worked out


@dataclass(frozen=True)
class Step:
    """One operation on the target: +, −, ×, ÷, "from" (other − y), "into" (other ÷ y), "log" or "power"."""

    operation: str
    other: ast.expr

    @property
    def is_linear(self) -> bool:
        return self.operation not in ("into", "log", "power")

    @property
    def is_constant(self) -> bool:
        return not STAND_IN.search(ast.unparse(self.other))

    def undone(self, z: Any, other: Any) -> Any:
        match self.operation:
            case "+":
                return z - other
            case "−":
                return z + other
            case "×":
                return z / other
            case "÷":
                return z * other
            case "from":
                return other - z
            case "into":
                return other / z
            case "log":
                return np.exp(z)
        return np.maximum(z, 0) ** (1 / other)


class Transform:
    """A left side, as a list of steps from the outermost inwards. `units` is the column to go back to."""

    def __init__(self, formula: Formula, units: Hashable | None = None) -> None:
        self._formula = formula
        self.units = formula.target.columns[0] if units is None else units
        self._steps = self._read(formula.target.tree, f"_c{formula.names.index(self.units)}_")
        curves = [k for k, step in enumerate(self._steps) if not step.is_linear]
        first = curves[0] if curves else len(self._steps)
        self._outer, self._inner = self._steps[:first], self._steps[first + 1 :]
        self._curve = self._steps[first] if curves else None
        self.other_columns = [name for name in formula.target.columns if name != self.units]
        self.has_mean = self._curve is None or (
            len(curves) == 1
            and all(step.is_constant for step in self._outer if step.operation in "×÷")
            and self._curve.operation != "into"
            and self._curve.is_constant
            and self._value(self._curve, None) > 0
        )

    @property
    def is_linear(self) -> bool:
        return self._curve is None

    @property
    def log_scale(self) -> float | None:
        """For a log, the change in the natural log when the left side rises by 1. Otherwise None."""
        is_log = self._curve is not None and self._curve.operation == "log"
        return self._scale if is_log and self.has_mean else None

    @property
    def logged(self) -> str:
        """What the log is taken of, such as "price" or "price + 1"."""
        if all(step.operation in "×÷" and step.is_constant for step in self._inner):
            return str(self.units)
        call: Any = next(n for n in ast.walk(self._formula.target.tree) if function_name(n) in LOG_BASES)
        inside = ast.unparse(call.args[0]) + " + 1" * (function_name(call) == "log1p")
        return "(" + STAND_IN.sub(lambda match: str(self._formula.names[int(match[1])]), inside) + ")"

    @property
    def _scale(self) -> float:
        """What the outer steps multiply a residual by."""
        scaling = [step for step in self._outer if step.operation in "×÷"]
        flips = sum(step.operation == "from" for step in self._outer)
        return (-1) ** flips * float(self._undone(scaling, 1.0, None))

    def _read(self, node: Any, stand_in: str) -> list[Step]:
        name, one = function_name(node), ast.Constant(1.0)
        if isinstance(node, ast.Name):
            return []
        if ast.unparse(node).count(stand_in) != 1:
            raise self._cannot_undo()
        if name in LOG_BASES:
            steps = [Step("÷", ast.Constant(np.log(LOG_BASES[name]).item())), Step("log", one)]
            return steps + [Step("+", one)] * (name == "log1p") + self._read(node.args[0], stand_in)
        if name in POWERS:
            return [Step("power", ast.Constant(POWERS[name])), *self._read(node.args[0], stand_in)]
        if name == "I":
            return self._read(node.args[0], stand_in)
        if name == "power":
            node = ast.BinOp(node.args[0], ast.Pow(), node.args[1])
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            node = ast.BinOp(ast.Constant(0.0), ast.Sub(), node.operand)
        if isinstance(node, ast.BinOp):
            first = stand_in in ast.unparse(node.left)
            operations = {ast.Add: "+", ast.Mult: "×", ast.Sub: "from", ast.Div: "into"}
            operations |= {ast.Sub: "−", ast.Div: "÷", ast.Pow: "power"} if first else {}
            if type(node.op) in operations:
                inside, other = (node.left, node.right) if first else (node.right, node.left)
                return [Step(operations[type(node.op)], other), *self._read(inside, stand_in)]
        raise self._cannot_undo()

    def _cannot_undo(self) -> ValueError:
        return ValueError(
            f"{self._formula.target.code} cannot be turned back into {quoted(self.units)}. A left side may "
            "use a log, sqrt, a power and arithmetic, and must name its column only once."
        )

    def require_mean(self, data: pd.DataFrame, y: Vector) -> None:
        """Refuse a left side whose mean cannot be recovered, given the fitted rows and their left side."""
        code, units = self._formula.target.code, quoted(self.units)
        if not self.has_mean:
            raise ValueError(
                f"The mean of {units} cannot be recovered from a model of {code}. That works for one log, or "
                "one positive power such as sqrt. Use one of those, or leave original=True out."
            )
        given = data[self.units].to_numpy(float)
        if not np.allclose(self.inverse(y, data), given, atol=1e-6 * np.abs(given).max()):
            raise ValueError(
                f"{code} cannot be turned back into {units}, because a power can be undone only for values "
                "that are not negative. Leave original=True out."
            )

    def _value(self, step: Step, rows: pd.DataFrame | None) -> Any:
        def column(j: int) -> Any:
            assert rows is not None
            return rows[self._formula.names[j]].to_numpy()

        return np.asarray(evaluate(step.other, column, {}), dtype=float)

    @np.errstate(all="ignore")
    def _undone(self, steps: list[Step], z: Any, rows: pd.DataFrame | None) -> Any:
        for step in steps:
            z = step.undone(z, self._value(step, rows))
        return z

    def inverse(self, z: Vector, rows: pd.DataFrame) -> Vector:
        """Return the values of the column that give these values of the left side."""
        return self._undone(self._steps, z, rows)

    @np.errstate(all="ignore")
    def mean(self, z: Vector, rows: pd.DataFrame, residuals: Vector) -> Vector:
        """Return the column's mean, where the left side's mean is z. If there is none, return the inverse."""
        if self._curve is None or not self.has_mean:
            return self.inverse(z, rows)
        z, r = self._undone(self._outer, z, rows), self._scale * residuals
        power = self._value(self._curve, None)
        if self._curve.operation == "log":
            smeared = np.exp(z) * np.exp(r).mean()
        elif power == 1 / 2:
            smeared = np.maximum(z + r.mean(), 0) ** 2 + r.var()
        else:
            bins = np.array_split(np.sort(r), min(len(r), MOST_RESIDUALS))
            smeared = sum(len(each) * self._curve.undone(z + each.mean(), power) for each in bins) / len(r)
        return self._undone(self._inner, smeared, rows)

    @np.errstate(all="ignore")
    def smearing_variance(
        self,
        z: Vector,
        rows: pd.DataFrame,
        fitted: Vector,
        data: pd.DataFrame,
        residuals: Vector,
        clusters: Rows,
    ) -> Vector:
        """Return what the smearing adds to the variance of the mean, in the squared units of the left side.

        With g for the inverse, row i moves the smeared mean as much as a change of (g(ŷ + rᵢ) − mean g) /
        mean g′ in ŷ would. Of that, rᵢ is already in the variance of ŷ. Rows of one cluster move together.
        """
        if self._curve is None:
            return np.zeros(len(z))
        r, power = self._scale * residuals, self._value(self._curve, None)
        nudge = 1e-4 * r.std()
        grid = np.quantile(self._undone(self._outer, fitted, data), np.linspace(0, 1, GRID))
        added = []
        for at in [0.0] if self._curve.operation == "log" else grid:  # for a log, it is the same at every ŷ
            g, nudged = (self._curve.undone(at + r + change, power) for change in (0, nudge))
            influence = (g - g.mean()) / ((nudged.mean() - g.mean()) / nudge)
            with_smearing, without = (np.bincount(clusters, each) for each in (influence, r - r.mean()))
            added.append((with_smearing @ with_smearing - without @ without) / len(r) ** 2)
        variances = np.fmax(added, 0) / self._scale**2
        return np.interp(self._undone(self._outer, z, rows), grid[: len(variances)], variances)
