"""Models of the log of the target, which often cure heteroscedasticity and influential rows."""

from collections.abc import Callable, Iterator

import numpy as np

from ...arguments import Vector
from .examined_fit import LEAST_CONFIRMED, ExaminedFit

FEW_VALUES = 8
LEAST_RATIO = 1.3  # of a column's largest value to its smallest. Over a narrower range, a log is a line


def _in_logs(fit: ExaminedFit) -> Iterator[ExaminedFit]:
    """Yield the model of log y, and then the same with the logs of its features, where they can be fitted."""
    target = fit.formula.target
    if not target.is_plain or fit.y.min() <= 0:
        return
    plain = [factor for factor in fit.main_effects.values() if factor.is_plain and fit.is_number(factor)]
    positive = [factor for factor in plain if _suits_a_log(fit.block(factor))]
    for logged in [[], positive] if positive else [[]]:
        logs = " + ".join(f"log({factor.code})" for factor in logged)
        rival = fit.refitted(fit.written(logs, [(factor,) for factor in logged], f"log({target.code})"))
        if rival and not rival.exact:
            yield rival


def best(fit: ExaminedFit, is_cured: Callable[[ExaminedFit], bool]) -> tuple[float, str] | None:
    """Return the first held-out RMSE that is about as low as any, in the target's units, and its formula."""
    rivals = filter(is_cured, _in_logs(fit))
    scored = [(rival.held_out(rival.formula.target.columns[0]), rival.written()) for rival in rivals]
    lowest = min((rmse for rmse, _ in scored if np.isfinite(rmse)), default=np.nan)
    return next((each for each in scored if each[0] <= lowest * (1 + LEAST_CONFIRMED)), None)


def _suits_a_log(x: Vector) -> bool:
    """Leave out counts and codes, and columns such as years."""
    return bool(0 < LEAST_RATIO * x.min() < x.max()) and len(np.unique(x)) > FEW_VALUES
