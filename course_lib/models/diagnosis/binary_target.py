"""A target with only two values, such as 0 for no and 1 for yes."""

import numpy as np

from ...text.wording import counted, number
from . import panels
from .examined_fit import ExaminedFit
from .report import WRONG_MODEL, Finding

ROUNDING = 1e-9  # of the distance between the two values


def search(fit: ExaminedFit) -> list[Finding]:
    low, high, target = fit.y.min(), fit.y.max(), fit.formula.target
    if not np.isin(fit.y, [low, high]).all():
        return []
    text = f"{target.label} takes only two values, {number(low)} and {number(high)}. "
    if (low, high) == (0, 1):
        text += (
            f"Each prediction is then the probability that {target.label} is 1, and each coefficient is a "
            "change in that probability. "
        )
    else:
        text += "Code them as 0 and 1, and each prediction becomes a probability. "
    text += "This is called a linear probability model. "
    beyond = np.abs(fit.predictions - (low + high) / 2) > (high - low) * (0.5 + ROUNDING)
    if beyond.any():
        text += (
            f"It predicts a probability below 0 or above 1 for {counted(beyond.sum(), 'row')}, which is "
            "impossible. "
        )
    text += (
        "You can use it for average effects, with the default robust standard errors, but its prediction "
        "intervals mean little. The usual model for such a target is logistic regression, which this course "
        "does not cover."
    )
    draw = panels.target_against(panels.Column("prediction", fit.predictions), fit, np.flatnonzero(beyond))
    return [Finding("binary", target.columns, text, WRONG_MODEL, draw)]
