"""Lesson 13: bias and variance, the lasso, and choosing a model."""

from typing import Any

import numpy as np

from course_lib.arguments import Matrix, Vector
from course_lib.checker.kinds import Case, Exercise, Item, Question
from course_lib.content.common.cases import TABLES, adding
from course_lib.regression import standardize
from course_lib.selection import (
    bias_variance,
    choose_penalty,
    coordinate_sweep,
    simulate_fits,
    soft_threshold,
)
from course_lib.solvers.lasso import lasso
from course_lib.uncertainty import ridge

from . import mistakes as wrong


def kept_features(X: Matrix, y: Vector, penalty: float) -> Any:
    """Return the numbers of the columns that the lasso keeps."""
    w, _ = lasso(standardize(X)[0], y, penalty)
    return np.flatnonzero(w)


def _noise(case: Case) -> Matrix:
    return np.random.default_rng(case["m"]).integers(-3, 4, (2 + case["m"] % 2 * 2, case["m"])).astype(float)


def _made_up(m: int, spreads: list[float], effects: list[float]) -> Case:
    """Return a table whose columns have about these spreads, and these weights once standardised."""
    rng = np.random.default_rng(m)
    Z = rng.normal(size=(m, len(spreads)))
    X, y = (Z + 2) * spreads, Z @ effects + rng.normal(5, 1, m)
    return {"X": X.round(2), "y": y.round(1), "sizes": {"m": m}}


_SAMPLES = adding(
    TABLES[1:],
    truth=lambda case: case["y"],
    noise=_noise,
    predictions=lambda case: case["y_hat"] + _noise(case),
)
_BY_HAND = {
    "predictions": np.array([[1.0, 8], [3, 2], [8, 5]]),
    "truth": np.array([3.0, 8]),
    "sizes": {"m": 2},
}
_OVERLAPPING = {
    "X": np.array([[1.0, 1], [1, 1], [1, 1], [1, -1], [-1, 1], [-1, -1], [-1, -1], [-1, -1]]),
    "y": np.array([9.0, 7, 8, 4, 2, 0, 1, 1]),
    "w": np.array([1.0, -2]),
    "sizes": {"m": 8},
}
_TWO_SCALES = {
    "X": np.array([[0.1, 10], [0.1, 30], [0.3, 10], [0.3, 30]]),
    "y": np.array([1.0, 2, 7, 8]),
    "sizes": {"m": 4},
}
_UNEQUAL = [
    _made_up(9, [0.1, 50], [-4, 0.2]),
    _made_up(12, [30, 0.2, 1], [0.1, 3, -2]),
    _made_up(20, [0.1, 8, 40, 0.3], [3, -3, 0, 0.1]),
]

ITEMS: dict[str, Item] = {
    "simulate_fits": Exercise(
        reference=simulate_fits,
        cases=_SAMPLES,
        why="The houses stay the same and only the luck changes, so the fits differ by luck alone.",
        hints=[
            "Loop over the rows of noise. What are the prices in that sample?",
            "normal_equation(X, prices) gives that sample's (w, b), and predict turns them into its row.",
        ],
        mistakes=[
            wrong.noise_left_out,
            wrong.truth_left_out,
            wrong.prices_not_predictions,
            wrong.noise_after_the_fit,
            wrong.noise_piles_up,
            wrong.fitted_without_intercept,
            wrong.ones_added_twice,
            wrong.parameters_not_predictions,
        ],
    ),
    "average_curve": Question(
        answer="a",
        why=(
            "The lines agree with one another, and all miss the bends. The curves of degree 9 disagree, but "
            "their misses cancel. That is little comfort, because in life you get only one of them."
        ),
        replies={
            "b": "That is the best bet for a *single* fit. What does averaging do to misses that are luck?",
            "c": "The lines hardly vary. But can an average of straight lines follow an S?",
        },
        hints=[
            "Some misses are the same in every sample, and others change with the noise.",
            "Averaging removes only one of those kinds. Which model has least of the other?",
        ],
    ),
    "bias_variance": Exercise(
        reference=bias_variance,
        cases=[_BY_HAND, *_SAMPLES],
        parts=("bias²", "variance"),
        why="Bias compares the average prediction with the truth. Variance never looks at the truth.",
        hints=[
            "Each column is one house. Start with each house's average prediction: which axis is that?",
            "One part compares those averages with the truth, and the other with the single predictions.",
        ],
        mistakes=[
            wrong.squared_before_averaging,
            wrong.biases_cancel,
            wrong.bias_not_squared,
            wrong.variance_round_the_truth,
            wrong.variance_between_houses,
            wrong.variance_along_rows,
            wrong.one_sample_fewer,
        ],
    ),
    "soft_threshold": Exercise(
        reference=soft_threshold,
        cases=[
            {"value": np.array([7.0, -1, -5, 2]), "penalty": 3.0, "sizes": {}},
            {"value": np.array([-0.5, 0, 0.2, 1.75, -2.5]), "penalty": 0.5, "sizes": {}},
            {"value": -4.0, "penalty": 1.5, "sizes": {}},
        ],
        why="The pull is the whole penalty, or the whole value if that is smaller.",
        hints=[
            "Deal with the size and the sign separately. What is the new size, and can it be negative?",
            "np.abs, np.sign and np.maximum all work entry by entry. So do np.where and np.clip.",
        ],
        mistakes=[
            wrong.hard_threshold,
            wrong.overshoots_zero,
            wrong.sign_lost,
            wrong.negatives_dropped,
            wrong.shrunk_like_ridge,
        ],
    ),
    "choose_penalty": Exercise(
        reference=choose_penalty,
        cases=adding(
            _UNEQUAL,
            penalties=[np.array([5, 0.1]), np.array([0.01, 0.2, 4]), np.array([2, 0.5, 0.02])],
            folds=[3, 2, 4],
            method=[ridge, lasso, ridge],
        ),
        parts=("the best penalty", "the array of scores"),
        why="Whatever is learned from data, the scale included, is learned without the rows that judge it.",
        hints=[
            "For each fold, make lesson 07's mask. Standardise the other rows, and keep their mean and std.",
            "For each penalty, fit, and predict the held-out rows, scaled by that same mean and std.",
            "Collect a prediction for every row and penalty. .argmin() gives the lowest score's position.",
        ],
        mistakes=[
            wrong.scaled_before_the_split,
            wrong.held_out_scaled_alone,
            wrong.held_out_left_raw,
            wrong.never_scaled,
            wrong.roots_averaged,
            wrong.position_not_penalty,
            wrong.worst_penalty,
        ],
    ),
    "same_channels": Question(
        answer="b",
        why=(
            "Neighbouring channels are near copies, so noise decides which of them gets the weight. The "
            "predictions hardly care. So a zero does not show that a channel is unrelated to fat."
        ),
        replies={
            "a": "That needs each useful channel to have no close rival. How strongly do they correlate?",
            "c": "The weights do slide along the valley's floor. Did that hurt predictions in lesson 08?",
        },
        hints=[
            "Two neighbouring channels are almost the same column.",
            "If the lasso took one in place of the other, how much would a prediction change?",
        ],
    ),
    "kept_features": Exercise(
        reference=kept_features,
        cases=adding([_TWO_SCALES, *_UNEQUAL], penalty=[1.0, 1.0, 0.8, 1.0]),
        planted=wrong.kept_in_raw_units,
        why="The penalty charges by the size of a weight, and that depends on units until you standardise.",
        hints=[
            "Measure size in thousands. What happens to its weight, and so to the charge on it?",
            "The charge is fair only if every column has the same spread.",
        ],
        mistakes=[wrong.only_positive_kept, wrong.target_scaled_too, wrong.divided_by_variance],
    ),
    "coordinate_sweep": Exercise(
        optional=True,
        reference=coordinate_sweep,
        cases=adding(
            [_OVERLAPPING, *adding(TABLES[2:], X=lambda case: standardize(case["X"])[0])],
            penalty=[1.0, 0.5, 0.8, 0.2],
        ),
        why="Each turn finds the exact minimum along one weight, so the penalised cost can never rise.",
        hints=[
            "Loop over j. Lesson 03 gives ∂J/∂wⱼ from the errors and column j.",
            "Work out the errors inside the loop, from the weights as they now stand.",
        ],
        mistakes=[
            wrong.all_at_once,
            wrong.never_thresholded,
            wrong.slope_summed,
            wrong.steps_uphill,
            wrong.step_thresholded,
            wrong.old_weight_forgotten,
        ],
    ),
    "after_selection": Question(
        optional=True,
        answer="a",
        why=(
            "The winner is the one with the largest $|t|$, so its interval holds zero only if all forty do. "
            r"The chance of that is about $0.95^{40} \approx 0.13$. Fresh rows had no say in the choice."
        ),
        replies={
            "b": "That would be so for the best of five or six columns. This is the best of forty.",
            "c": "That holds for a column named in advance. This one was picked for looking far from zero.",
        },
        hints=[
            "Each column's interval misses zero in one sample of twenty.",
            "If any of the forty misses, which column will the search pick?",
        ],
    ),
}
