"""Score a model on the test rows, in the target's own units."""

import warnings
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..evaluation import rmse
from ..models.design import Design
from ..models.extrapolation import ExtrapolationWarning
from ..models.model import Model
from ..models.predictions import Predictor
from ..models.table import converted
from ..text.wording import counted, listed

FEW_ROWS = 30  # with fewer test rows, the RMSE is uncertain by more than a quarter


@dataclass(frozen=True, repr=False)
class Score:
    """The test `rmse`, the `baseline`'s RMSE, and the `coverage` of the prediction intervals."""

    rmse: float
    baseline: float
    coverage: float
    rows: int
    remarks: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        lines = [
            f"Test RMSE:     {self.rmse:,.6g}",
            f"Baseline RMSE: {self.baseline:,.6g}",
            f"The 95% prediction intervals contain {self.coverage:.0%} of the test rows.",
        ]
        return "\n".join([*lines, *self.remarks])


def score(model: Model, test: pd.DataFrame) -> Score:
    """Score a formula's model on complete rows that it has not seen."""
    design = model.design
    remarks: list[str] = []
    assert design is not None
    target, name = design.formula.target, design.formula.target.columns[0]
    test = _with_known_categories(design, test, remarks)
    original = _has_a_mean(model)
    with warnings.catch_warnings(record=True, action="always", category=ExtrapolationWarning) as caught:
        predicted = model.predict_interval(test, original=original)
    far = list(dict.fromkeys(str(warning.message) for warning in caught or []))
    if original:
        actual, known = test[name].to_numpy(float), design.data[name].to_numpy(float)
    else:
        actual, known = design.target(test.astype(dict.fromkeys(target.columns, float))), model.y
        remarks.append(
            f"A model of {target.label} does not give the mean of {name}, so the score is for the formula's "
            "left side as it is written."
        )
    remarks.append(
        f"Both RMSEs are in the units of {name if original else target.label}, on "
        f"{counted(len(test), 'test row')}. The baseline always predicts the mean of the training rows."
    )
    if model.time is not None:
        last = known[model.time.order[-1]]
        remarks.append(
            f"Always predicting the last training value gives an RMSE of {_rmse(actual, last):,.6g}."
        )
    if len(test) < FEW_ROWS:
        remarks.append("With so few test rows, these figures could be very different on another sample.")
    inside = (predicted["low"] <= actual) & (actual <= predicted["high"])
    figures = (
        _rmse(actual, predicted["prediction"].to_numpy()),
        _rmse(actual, known.mean()),
        float(inside.mean()),
    )
    if figures[0] >= figures[1]:
        remarks.append("On these rows, the model predicts no better than the baseline.")
    return Score(*figures, len(test), remarks + far)


def _has_a_mean(model: Model) -> bool:
    """Say whether the mean of the target's own column can be recovered from the left side."""
    try:
        return Predictor(model).transform is not None
    except ValueError:
        return False


def _rmse(actual: Any, predicted: Any) -> float:
    return float(rmse(actual, np.broadcast_to(predicted, actual.shape)))


def _with_known_categories(design: Design, test: pd.DataFrame, remarks: list[str]) -> pd.DataFrame:
    """Leave out the rows of a category that the training rows do not have, since it has no coefficient."""
    data = converted(test, design.kinds)
    unseen = {
        factor.label: ~design.values(factor, data).isin(found.values)
        for factor, found in design.categories.items()
    }
    unseen |= {
        str(name): ~data[name].isin(design.data[name])
        for name, kind in design.kinds.items()
        if kind == "category"
    }
    unknown = np.any([np.zeros(len(test), dtype=bool), *unseen.values()], axis=0)
    which = listed(label for label, rows in unseen.items() if rows.any())
    if unknown.mean() > 1 / 2:
        raise ValueError(
            f"{unknown.sum():,} of the {len(test):,} test rows cannot be predicted, because they have a "
            f"category of {which} that the training rows do not have. Take that term out of the formula, or "
            "change GROUPS or TIME."
        )
    if unknown.any():
        remarks.append(
            f"The score leaves out {counted(unknown.sum(), 'test row')} with a category of {which} that the "
            "training rows do not have."
        )
    return test[~unknown]
