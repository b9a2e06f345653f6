"""`compare`: which of several formulas predicts best, and is the difference more than chance?"""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Rows, Vector, clean_arguments, guards
from ..arguments.rounding import lengths
from ..runtime import special
from ..text.wording import listed
from .assumptions import Assumptions, read_formulas
from .design import Design, refuse_idle_categories
from .display import ShownFrame
from .formula import EXAMPLE, Formula, as_code, parse
from .held_out import FOLDS, ONLY_TRAINED_ON, deal, fitted_residuals, forward_folds, held_out_errors
from .original_units import Transform
from .progress import progress
from .table import as_table
from .time_order import time_from_residuals

LARGE_GAP = 0.2  # of the best RMSE. A model this far behind is never called as good without a word on why
ROWS_PER_FEW = 100  # a few rows are one in this many
SAME = 1e-9  # of the baseline's RMSE: a gap this small is rounding


def compare(
    formulas: Iterable[str],
    table: Any,
    *,
    groups: Any = None,
    time: Any = None,
    weights: Any = None,
    folds: int = FOLDS,
    seed: int = 0,
) -> pd.DataFrame:
    """Cross-validate the formulas on the same folds, beside the baseline that always predicts the mean.

    `rmse` is in the target's own units, so a model of log(price) can be ranked beside one of price. `gap` is
    how far that is above the best, and a gap under `noise` could be due to chance.

    `groups`, `time` and `weights` are as in `fit`. A group is kept whole. Rows in time are never shuffled:
    each period is predicted from the rows before it.
    """
    if hasattr(formulas, "columns") or not isinstance(formulas, Iterable):
        raise ValueError(f"compare needs a list of formulas and then a table: compare([{EXAMPLE}], table).")
    texts, table = [formulas] if isinstance(formulas, str) else list(formulas), as_table(table)
    if not texts:
        raise ValueError(f"compare needs at least one formula, such as {EXAMPLE}.")
    parsed, data, assumed = read_formulas(texts, table, groups=groups, time=time, weights=weights)
    timeline = assumed.time
    for formula in parsed:
        design = Design(formula, data)
        refuse_idle_categories(design)
        guards.enough_rows(len(data), len(design.names) + formula.intercept)
        design.target(data)
        if assumed.search and timeline is None:
            residuals = fitted_residuals(design, assumed.weights)
            timeline = time_from_residuals(residuals, table, formula.target.columns, formula.features)

    units = _common_units(parsed)
    own = parsed[0] if units is None else parse(f"{as_code(units)} ~ 1", parsed[0].names)
    baseline = replace(own, terms=(), intercept=True)
    guards.varying_target(Design(baseline, data).target(data))
    folds, rng = clean_arguments(folds=folds, seed=seed).values()
    if folds < 2:
        raise ValueError("folds must be 2 or more.")
    dealt = forward_folds(timeline.order, folds) if timeline else deal(len(data), assumed.groups, folds, rng)

    errors = []
    with progress() as report:
        for k, formula in enumerate([*parsed, baseline], 1):

            def report_fold(step: str, k: int = k) -> None:
                report(f"Model {k} of {len(parsed) + 1}: {step.lower()}")

            errors.append(held_out_errors(formula, data, dealt, report_fold, units, assumed.weights))
    # One period's errors are related, as a group's are.
    related = dealt[dealt != ONLY_TRAINED_ON] if timeline else assumed.groups
    result = ShownFrame(_ranking(np.array(errors), related), index=[*texts, "baseline (the mean)"])
    result.attrs["caption"] = _caption(own.target.label, dealt, replace(assumed, time=timeline))
    return result


def _caption(target: str, dealt: Rows, assumed: Assumptions) -> str:
    caption = f"Held-out {'' if assumed.weights is None else 'weighted '}RMSE of {target}, from "
    if assumed.time is None:
        whole = "" if assumed.groups is None else ", with each group kept whole"
        return f"{caption}{dealt.max() + 1} folds{whole}."
    return (
        f"{caption}forward validation: the last {np.sum(dealt != ONLY_TRAINED_ON):,} rows are cut into "
        f"{dealt.max() + 1} periods, and each period is predicted from the rows before it. "
        f"{assumed.time.note}"
    )


def _common_units(formulas: list[Formula]) -> Hashable | None:
    """Return the column that every left side is made from, or None to take the one left side as written."""
    targets = list(dict.fromkeys(formula.target for formula in formulas))
    shared = [name for name in targets[0].columns if all(name in each.columns for each in targets)]
    if not shared:
        raise ValueError(
            f"The formulas predict different things ({listed(each.label for each in targets)}), so their "
            "RMSEs cannot be ranked. Compare formulas for one target at a time."
        )
    if len(targets) == 1 and len(shared) > 1:
        return None
    try:
        for formula in formulas:
            Transform(formula, shared[0])
    except ValueError:
        if len(targets) > 1:
            raise
        return None
    return shared[0]


@np.errstate(over="ignore", invalid="ignore")
def _ranking(errors: Any, groups: Rows | None) -> dict[str, Any]:
    """Return the table's columns, given one line of held-out errors for each model, the baseline's last."""
    rmse = lengths(errors.T) / np.sqrt(errors.shape[1])
    best = int(np.nanargmin(rmse))
    squares = (errors / rmse[-1]) ** 2
    reach = np.array(
        [_chance_variation(each - squares[best], squares[best].mean(), groups) for each in squares]
    )
    # A difference of mean squares is the gap in RMSE times the sum of the two RMSEs.
    noise = np.maximum(reach * rmse[-1] / (rmse + rmse[best]), SAME) * rmse[-1]
    noise[best] = 0
    gap = rmse - rmse[best]
    verdicts = np.where(gap <= noise, "within the noise of the best", "worse").tolist()
    for k in np.flatnonzero((gap <= noise) & (gap > np.maximum(LARGE_GAP * rmse[best], SAME * rmse[-1]))):
        excess = np.sort(squares[k] - squares[best])
        if (
            excess[-1 - len(excess) // ROWS_PER_FEW :].sum() > excess.sum() / 2
            and len(excess) >= ROWS_PER_FEW
        ):
            verdicts[k] = "worse, through a few rows"
        else:
            verdicts[k] = "looks worse, but within the noise"
    verdicts[best] = "best"
    return {"rmse": rmse, "gap": gap, "noise": noise, "verdict": verdicts}


def _chance_variation(differences: Vector, mean_square: float, groups: Rows | None) -> float:
    """Return how far chance could move the mean of these paired differences, 19 times in 20."""
    m, centred = len(differences), differences - differences.mean()
    sums = centred if groups is None else np.bincount(groups.astype(np.intp), centred)
    between_rows = np.sqrt(sums @ sums * len(sums) / (len(sums) - 1)) / m
    # The folds share their training rows, which the spread between rows cannot show. That variation is
    # about what one more coefficient costs.
    return float(special.stdtrit(len(sums) - 1, 0.975) * np.hypot(between_rows, np.sqrt(2) * mean_square / m))
