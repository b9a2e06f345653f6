"""Lesson 13: bias and variance, the lasso, and choosing a model."""

from typing import Any

import numpy as np

import course_lib as cl
from course_lib.arguments import Matrix, Vector
from course_lib.authoring import Case, Exercise, Item, Mistake
from course_lib.content.common.cases import TABLES, adding
from course_lib.content.common.other_answers import ones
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


def kept_features(X: Matrix, y: Vector, penalty: float) -> Any:
    """Return the numbers of the columns that the lasso keeps."""
    w, _ = lasso(standardize(X)[0], y, penalty)
    return np.flatnonzero(w)


def _noise(case: Case) -> Matrix:
    return np.random.default_rng(case["m"]).integers(-3, 4, (2 + case["m"] % 2 * 2, case["m"])).astype(float)


def _made_up(m: int, spreads: list[float], effects: list[float]) -> Case:
    """Return a table whose columns have about these spreads, and these coefficients once standardised."""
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
_BY_HAND = {"predictions": [[1, 8], [3, 2], [8, 5]], "truth": [3, 8], "sizes": {"m": 2}}
_OVERLAPPING = {
    "X": np.array([[1.0, 1], [1, 1], [1, 1], [1, -1], [-1, 1], [-1, -1], [-1, -1], [-1, -1]]),
    "y": np.array([9.0, 7, 8, 4, 2, 0, 1, 1]),
    "w": np.array([1.0, -2]),
    "sizes": {"m": 8},
}
_TWO_SCALES = {"X": [[0.1, 10], [0.1, 30], [0.3, 10], [0.3, 30]], "y": [1, 2, 7, 8], "sizes": {"m": 4}}
_UNEQUAL = [
    _made_up(9, [0.1, 50], [-4, 0.2]),
    _made_up(12, [30, 0.2, 1], [0.1, 3, -2]),
    _made_up(20, [0.1, 8, 40, 0.3], [3, -3, 0, 0.1]),
]


# Right answers that are written unlike the references.


def fits_one_by_one(X: Any, truth: Any, noise: Any) -> Any:
    return [cl.fit(X, truth + row).predict(X) for row in noise]


def fits_by_the_hat_matrix(X: Any, truth: Any, noise: Any) -> Any:
    A = ones(X)
    return (truth + noise) @ A @ np.linalg.pinv(A)


def split_by_var(predictions: Any, truth: Any) -> Any:
    return np.mean((predictions - truth).mean(axis=0) ** 2), predictions.var(axis=0).mean()


def split_by_subtracting(predictions: Any, truth: Any) -> Any:
    variance = np.mean([np.var(column) for column in predictions.T])
    return np.mean((predictions - truth) ** 2) - variance, variance


def size_and_sign(value: Any, penalty: Any) -> Any:
    return np.sign(value) * np.maximum(abs(value) - penalty, 0)


def three_cases(value: Any, penalty: Any) -> Any:
    return np.where(value > penalty, value - penalty, np.where(value < -penalty, value + penalty, 0))


def sweep_by_gradient(X: Any, y: Any, w: Any, penalty: Any) -> Any:
    w = np.array(w, dtype=float)
    for j in range(X.shape[1]):
        w[j] = size_and_sign(w[j] - cl.gradient(X, y, w, y.mean())[0][j], penalty)
    return w


def sweep_by_partial_residuals(X: Any, y: Any, w: Any, penalty: Any) -> Any:
    w = list(w)
    for j, column in enumerate(X.T):
        w[j] = 0
        w[j] = size_and_sign(column @ (y - X @ w) / len(y), penalty)
    return w


def held_out_errors(X: Any, y: Any, penalty: Any, folds: Any, method: Any) -> Any:
    for fold in range(folds):
        rest, rest_y = np.delete(X, np.s_[fold::folds], 0), np.delete(y, np.s_[fold::folds])
        Z, mean, std = cl.standardize(rest)
        w, b = method(Z, rest_y, penalty)
        w, b = cl.unscale(w, b, mean, std)
        yield X[fold::folds] @ w + b - y[fold::folds]


def choose_by_pooling(X: Any, y: Any, penalties: Any, folds: Any, method: Any) -> Any:
    errors = [np.concatenate(list(held_out_errors(X, y, g, folds, method))) for g in penalties]
    scores = [np.sqrt(np.mean(e**2)) for e in errors]
    return min(zip(scores, penalties, strict=True))[1], scores


def choose_by_fold_means(X: Any, y: Any, penalties: Any, folds: Any, method: Any) -> Any:
    squares = [np.mean([np.mean(e**2) for e in held_out_errors(X, y, g, folds, method)]) for g in penalties]
    return penalties[np.argmin(squares)], np.sqrt(squares)


def kept_after_dividing(X: Any, y: Any, penalty: Any) -> Any:
    return [j for j, weight in enumerate(cl.lasso(X / X.std(axis=0), y, penalty)[0]) if weight != 0]


def kept_with_sample_deviations(X: Any, y: Any, penalty: Any) -> Any:
    return np.nonzero(lasso(X / X.std(axis=0, ddof=1), y, penalty)[0])[0]


ITEMS: dict[str, Item] = {
    "simulate_fits": Exercise(
        reference=simulate_fits,
        cases=_SAMPLES,
        why="The houses are the same in every sample, so the fits differ only because the noise differs.",
        hints=[
            "Loop over the rows of noise. What are the prices in that sample?",
            "normal_equation(X, prices) gives that sample's (w, b), and predict turns them into its row.",
        ],
        mistakes=[
            Mistake(
                "noise_left_out",
                "Every fit is to the true values, so all are the same. A sample's prices include its "
                "row of noise.",
                edit=("(truth + luck)", "truth"),
                report="left out the noise",
            ),
            Mistake(
                "truth_left_out",
                "The fits are to the noise alone. A price is the true value plus the noise.",
                edit=("(truth + luck)", "luck"),
                report="fitted the noise without the true values",
            ),
            Mistake(
                "prices_not_predictions",
                "These are the samples' prices. Fit each sample, and return what that fit predicts.",
                edit=("A @ theta", "truth + luck"),
                report="returned the samples' prices, not the fits' predictions",
            ),
            Mistake(
                "noise_after_the_fit",
                "The noise is added to the predictions. It belongs in the prices, before the fit sees them.",
                edit={"(truth + luck)": "truth", "A @ theta": "A @ theta + luck"},
                report="added the noise after the fit",
            ),
            Mistake(
                "noise_piles_up",
                "Each sample also contains the noise of the samples before it. Start from the true "
                "values every time.",
                edit={"    theta =": "    truth = truth + luck\n    theta =", "(truth + luck)": "truth"},
                report="kept adding the noise of earlier samples",
            ),
            Mistake(
                "fitted_without_intercept",
                "The fits have no intercept. X comes without its column of ones.",
                edit=("design_matrix(X)", "X"),
                report="fitted with no intercept",
            ),
            Mistake(
                "ones_added_twice",
                "normal_equation adds the column of ones itself. Give it X, and not the design matrix.",
                edit=(
                    "np.linalg.solve(A.T @ A, A.T @ (truth + luck))",
                    "normal_equation(A, truth + luck)[0]",
                ),
                report="gave normal_equation the design matrix",
            ),
            Mistake(
                "parameters_not_predictions",
                "These are each fit's parameters. Use them to predict the rows of X.",
                edit=("A @ theta", "theta"),
                report="returned the parameters, not the predictions",
            ),
        ],
        other_answers=[fits_one_by_one, fits_by_the_hat_matrix],
    ),
    "bias_variance": Exercise(
        reference=bias_variance,
        cases=[_BY_HAND, *_SAMPLES],
        parts=("bias²", "variance"),
        why="The bias compares the average prediction with the true value. The variance compares "
        "the predictions with their own average, so it does not use the true value.",
        hints=[
            "Each column is one house. Start by finding the average prediction for each house. "
            "Along which axis must you average?",
            "The bias compares those averages with the true values. The variance compares them with "
            "the single predictions.",
        ],
        mistakes=[
            Mistake(
                "squared_before_averaging",
                "Your first result is the bias² plus the variance. To get the bias alone, average each "
                "house's predictions before you subtract the true value.",
                edit=("average - truth", "predictions - truth"),
                report="squared before averaging the predictions",
            ),
            Mistake(
                "biases_cancel",
                "The biases of the houses are averaged before they are squared, so positive and "
                "negative biases cancel.",
                edit=("np.mean((average - truth) ** 2)", "np.mean(average - truth) ** 2"),
                report="let the biases cancel before squaring them",
            ),
            Mistake(
                "bias_not_squared",
                "The bias is not squared. Only its square can be added to a variance.",
                edit=("(average - truth) ** 2", "average - truth"),
                report="did not square the bias",
            ),
            Mistake(
                "variance_round_the_truth",
                "Your variance measures distances from the true value. It should measure distances from "
                "the average prediction.",
                edit=("- average", "- truth"),
                report="measured the variance from the truth",
            ),
            Mistake(
                "variance_between_houses",
                "Your variance includes the differences between houses. It should measure how the "
                "predictions for one house vary between samples, which is down one column.",
                edit=[
                    ("np.mean((predictions - average) ** 2)", "predictions.var()"),
                    ("np.mean((predictions - average) ** 2)", "predictions.var(axis=1).mean()"),
                ],
                report="measured the variance between houses, not between samples",
            ),
            Mistake(
                "one_sample_fewer",
                "This is nearly right. Divide by the number of samples, and not by one fewer, so that "
                "bias² and variance add up exactly to the mean squared error.",
                edit=("np.mean((predictions - average) ** 2)", "predictions.var(axis=0, ddof=1).mean()"),
                report="divided by one fewer than the number of samples",
            ),
        ],
        other_answers=[split_by_var, split_by_subtracting],
    ),
    "soft_threshold": Exercise(
        reference=soft_threshold,
        cases=[
            {"value": [7, -1, -5, 2], "penalty": 3.0},
            {"value": [-0.5, 0, 0.2, 1.75, -2.5], "penalty": 0.5},
            {"value": -4.0, "penalty": 1.5},
        ],
        why="A value moves towards zero by the whole penalty. If it is closer to zero than that, it "
        "becomes zero.",
        hints=[
            "Deal with the absolute value and the sign separately. What is the new absolute value? "
            "Can it be negative?",
            "np.abs, np.sign and np.maximum each work on every entry of an array. So do np.where "
            "and np.clip.",
        ],
        mistakes=[
            Mistake(
                "hard_threshold",
                "Small values become zero, which is right. But large values are unchanged, and they "
                "should also move towards zero.",
                edit=(
                    "value - np.clip(value, -penalty, penalty)",
                    "np.where(np.abs(value) > penalty, value, 0)",
                ),
                report="did not shrink the large values",
            ),
            Mistake(
                "overshoots_zero",
                "A small value moves past zero, and changes its sign. It should stop at zero.",
                edit=("np.clip(value, -penalty, penalty)", "np.sign(value) * penalty"),
                report="moved small values past zero",
            ),
            Mistake(
                "sign_lost",
                "The absolute values are right, but the negative values have become positive.",
                edit=("value - np.clip(value, -penalty, penalty)", "np.maximum(np.abs(value) - penalty, 0)"),
                report="made negative values positive",
            ),
            Mistake(
                "negatives_dropped",
                "Every negative value becomes zero. A large one should move up by the penalty, and "
                "stay negative.",
                edit=("value - np.clip(value, -penalty, penalty)", "np.maximum(value - penalty, 0)"),
                report="set every negative value to zero",
            ),
            Mistake(
                "shrunk_like_ridge",
                "That is the rule for ridge, which divides the value. The lasso moves it towards zero "
                "by a fixed amount.",
                edit=("- np.clip(value, -penalty, penalty)", "/ (1 + penalty)"),
                report="divided the value, as ridge does",
            ),
        ],
        other_answers=[size_and_sign, three_cases],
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
        why="The means and standard deviations are part of the model. Like the coefficients, they "
        "must be learned without the rows that score it.",
        hints=[
            "For each fold, make a mask that is True for its rows. Standardise the other rows, and "
            "keep their means and standard deviations.",
            "For each penalty, fit the model to those other rows. Standardise the held-out rows "
            "with the same means and standard deviations, and predict them.",
            "Collect one prediction for every row and every penalty. `.argmin()` gives the position "
            "of the lowest score.",
        ],
        mistakes=[
            Mistake(
                "scaled_before_the_split",
                "The whole table is standardised at once, so the held-out rows affect the means and "
                "standard deviations.",
                edit={"standardize(X[~held_out])": "standardize(X)", "method(Z,": "method(Z[~held_out],"},
                report="standardised before the split",
            ),
            Mistake(
                "held_out_scaled_alone",
                "The held-out rows are standardised with their own means and standard deviations. Use "
                "those of the rows that were fitted.",
                edit=("(X[held_out] - mean) / std", "standardize(X[held_out])[0]"),
                report="scaled the held-out rows by their own statistics",
            ),
            Mistake(
                "held_out_left_raw",
                "The coefficients were fitted to standardised rows, but the held-out rows have not been "
                "standardised.",
                edit=("(X[held_out] - mean) / std", "X[held_out]"),
                report="left the held-out rows unscaled",
            ),
            Mistake(
                "never_scaled",
                "Nothing is standardised, so the penalty on each coefficient depends on the units of "
                "its feature.",
                edit={"method(Z,": "method(X[~held_out],", "(X[held_out] - mean) / std": "X[held_out]"},
                report="penalised features that were never standardised",
            ),
            Mistake(
                "roots_averaged",
                "This is nearly right, but you averaged the RMSEs of the folds. Put all the held-out "
                "predictions together, and calculate one RMSE.",
                edit=(
                    "rmse(y, y_hat)",
                    "np.mean([rmse(y[k::folds], y_hat[k::folds]) for k in range(folds)])",
                ),
                report="averaged the folds' RMSEs in place of calculating one RMSE",
            ),
            Mistake(
                "position_not_penalty",
                "The scores are right, but you return the best one's position. Which penalty is in "
                "that position?",
                edit=("penalties[scores.argmin()]", "scores.argmin()"),
                report="returned the best penalty's position, not its value",
            ),
            Mistake(
                "worst_penalty",
                "The scores are right, but you picked the highest. A lower RMSE is better.",
                edit=("argmin", "argmax"),
                report="picked the penalty with the highest RMSE",
            ),
        ],
        other_answers=[choose_by_pooling, choose_by_fold_means],
    ),
    "kept_features": Exercise(
        reference=kept_features,
        cases=adding([_TWO_SCALES, *_UNEQUAL], penalty=[1.0, 1.0, 0.8, 1.0]),
        why="The penalty depends on the size of each coefficient, and that size depends on the "
        "units of the feature. Standardising removes the units.",
        hints=[
            "Measure size in thousands of square feet. What happens to its coefficient, and so to "
            "the penalty on it?",
            "The penalty treats the columns equally only if they all have the same standard deviation.",
        ],
        planted=("standardize(X)[0]", "X"),
        mistakes=[
            Mistake(
                "only_positive_kept",
                "The units no longer matter. But the lasso also keeps the features that have negative "
                "coefficients, and you leave those out.",
                edit=("np.flatnonzero(w)", "np.flatnonzero(w > 0)"),
                report="kept only the features with positive coefficients",
            ),
            Mistake(
                "target_scaled_too",
                "It was right to standardise X. But you have also rescaled y, which changes the "
                "strength of this penalty.",
                edit=(", y,", ", y / y.std(),"),
                report="scaled the target too",
            ),
            Mistake(
                "divided_by_variance",
                "After you divide by the variance, the result still depends on the units. What must you "
                "divide by to give every column a standard deviation of 1?",
                edit=("standardize(X)[0]", "X / X.var(axis=0)"),
                report="divided the features by their variance",
            ),
        ],
        other_answers=[kept_after_dividing, kept_with_sample_deviations],
    ),
    "coordinate_sweep": Exercise(
        optional=True,
        reference=coordinate_sweep,
        cases=adding(
            [_OVERLAPPING, *adding(TABLES[2:], X=lambda case: standardize(case["X"])[0])],
            penalty=[1.0, 0.5, 0.8, 0.2],
        ),
        why="Each update finds the best value of one coefficient while the others are fixed, so the "
        "penalised cost can never rise.",
        hints=[
            "Loop over j. The slope ∂J/∂wⱼ is the mean of (ŷ − y) times column j.",
            "Calculate ŷ inside the loop, so that it uses the coefficients that you have already updated.",
        ],
        mistakes=[
            Mistake(
                "all_at_once",
                "Every slope is calculated from the starting coefficients. Each update must use the "
                "changes that were made before it.",
                edit={"for j in": "start = w.copy()\nfor j in", "X @ w": "X @ start"},
                report="calculated every slope from the starting coefficients",
            ),
            Mistake(
                "never_thresholded",
                "The penalty has no effect, so these sweeps would end at least squares.",
                edit=(", penalty)", ", 0)"),
                report="never applied the threshold",
            ),
            Mistake(
                "slope_summed",
                "The slope is summed over the rows. ∂J/∂wⱼ is a mean.",
                edit=("np.mean", "np.sum"),
                report="summed the slope where they should average",
            ),
            Mistake(
                "steps_uphill",
                "Each update raises the cost. Calculate the slope from ŷ − y, and subtract it from the "
                "coefficient.",
                edit=("w[j] - ", "w[j] + "),
                report="moved each coefficient in the direction that raises the cost",
            ),
            Mistake(
                "step_thresholded",
                "You apply the soft threshold to the slope. Subtract the slope from the coefficient "
                "first, and apply the soft threshold to the result.",
                edit=("soft_threshold(w[j] - ", "w[j] - soft_threshold("),
                report="applied the threshold to the slope, not the coefficient",
            ),
            Mistake(
                "old_weight_forgotten",
                "The old value of the coefficient is not used. The slope must be subtracted from that value.",
                edit=("w[j] - ", "-"),
                report="replaced the coefficient with the step",
            ),
        ],
        other_answers=[sweep_by_gradient, sweep_by_partial_residuals],
    ),
}
