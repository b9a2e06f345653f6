"""Lesson 14: when a coefficient is a causal effect, and when it is not."""

from typing import Any

import numpy as np

import course_lib as cl
from course_lib.arguments import Rows, Vector
from course_lib.authoring import Case, Exercise, Item, Mistake
from course_lib.causes import lottery_slopes, omitted_bias, partial_regression
from course_lib.content.common.cases import SEVERAL_FEATURES, TABLES, adding, shuffles
from course_lib.content.common.other_answers import ones
from course_lib.regression import fit_line


def forge_prices(x: Vector, hidden: Vector, effect: float, apparent: float) -> Vector:
    """Return y, made of x and hidden. The coefficient of x is `effect`, and its slope alone is `apparent`."""
    delta, _ = fit_line(x, hidden)
    return effect * x + (apparent - effect) / delta * hidden


def visit_effect(gain: Vector, visited: Vector) -> float:
    """Return an estimate of how many points a visit adds to a house's score."""
    return gain[visited == 1].mean() - gain[visited == 0].mean()


def _orders(case: Case) -> Rows:
    return shuffles(case["m"], 2 + case["m"] // 5)


# Right answers that are written unlike the references.


def bias_by_covariance(X: Any, w: Any) -> Any:
    covariances = np.cov(X.T)[0]
    return covariances[1:] @ w[1:] / covariances[0]


def slope(x: Any, y: Any) -> Any:
    return np.polyfit(x, y, 1)[0]


def bias_by_refitting(X: Any, w: Any) -> Any:
    return slope(X[:, 0], X @ w) - w[0]


def forge_by_solving(x: Any, hidden: Any, effect: Any, apparent: Any) -> Any:
    return np.c_[x, hidden] @ np.linalg.solve([[1, 0], [1, slope(x, hidden)]], [effect, apparent])


def forge_by_rescaling(x: Any, hidden: Any, effect: Any, apparent: Any) -> Any:
    unit = hidden * x.var(ddof=1) / np.cov(x, hidden)[0, 1]
    return effect * (x - unit) + apparent * unit


def partial_by_projection(X: Any, y: Any, j: Any) -> Any:
    A = ones(np.delete(X, j, 1))
    x_left, y_left = np.array([X[:, j], y]) @ (np.eye(len(y)) - A @ np.linalg.pinv(A))
    return x_left, y_left, x_left @ y_left / (x_left @ x_left)


def partial_by_fit(X: Any, y: Any, j: Any) -> Any:
    others = X[:, np.arange(X.shape[1]) != j]
    left = [target - cl.fit(others, target).predict(others) for target in (X[:, j], y)]
    return *left, slope(*left)


def lottery_by_change(x: Any, y: Any, effect: Any, orders: Any) -> Any:
    return [slope(x[order], y + effect * (x[order] - x)) for order in orders]


def lottery_by_bias(x: Any, y: Any, effect: Any, orders: Any) -> Any:
    return effect + (x[orders] - x.mean()) @ (y - effect * x) / (len(x) * x.var())


def visit_by_regression(gain: Any, visited: Any) -> Any:
    return slope(visited, gain)


def visit_by_weights(gain: Any, visited: Any) -> Any:
    return np.average(gain, weights=visited) - np.average(gain, weights=1 - visited)


ITEMS: dict[str, Item] = {
    "omitted_bias": Exercise(
        reference=omitted_bias,
        cases=SEVERAL_FEATURES,
        why="Each missing column adds its own bias. That bias is the column's coefficient, times "
        "its slope δ on column 0.",
        hints=[
            "Add a third column to the full model in the proof above. What does it add to the result?",
            "Each missing column has its own δ. It is the slope of the line that predicts that "
            "column from column 0.",
        ],
        mistakes=[
            Mistake(
                "slope_backwards",
                "The two columns are swapped in the fit for δ. It is the slope of the line that "
                "predicts the missing column from column 0.",
                edit=("X[:, 0], X[:, j]", "X[:, j], X[:, 0]"),
                report="fitted δ the wrong way round",
            ),
            Mistake(
                "lone_weight_not_bias",
                "That is the whole slope that column 0 has alone. The bias is that slope minus its "
                "coefficient in the full model.",
                edit=("bias = 0.0", "bias = w[0]"),
                report="returned the whole slope, not its bias",
            ),
            Mistake(
                "only_one_missing_column",
                "You have counted only one of the missing columns. Each of them adds to the bias.",
                edit=[("range(1, len(w))", "range(1, min(2, len(w)))"), ("+=", "=")],
                report="counted only one of the missing columns",
            ),
            Mistake(
                "correlation_for_slope",
                "You used correlations, which have no units. δ is a slope.",
                edit=("delta, _ = fit_line(X[:, 0], X[:, j])", "delta = np.corrcoef(X[:, 0], X[:, j])[0, 1]"),
                report="used a correlation where they needed a slope",
            ),
            Mistake(
                "wrong_weight_lent",
                "Each δ is multiplied by the coefficient of column 0. In the formula, which column's "
                "coefficient multiplies δ?",
                edit=("w[j]", "w[0]"),
                report="multiplied δ by the wrong coefficient",
            ),
            Mistake(
                "bias_sign",
                "The sign is reversed. The bias is the slope of column 0 alone, minus its coefficient "
                "in the full model.",
                edit=("+=", "-="),
                report="reversed the sign of the bias",
            ),
        ],
        other_answers=[bias_by_covariance, bias_by_refitting],
    ),
    "partial_regression": Exercise(
        reference=partial_regression,
        cases=adding(SEVERAL_FEATURES[1:], j=[1, 3, 0]),
        parts=("the array of column j's residuals", "the array of y's residuals", "the slope"),
        why="Two fits remove what the other columns can predict. A third fit, to the two sets of "
        "residuals, gives the coefficient.",
        hints=[
            "`np.delete(X, j, axis=1)` gives the other columns. Use them in two fits, with two "
            "different targets.",
            "A residual is a target minus its prediction. `fit_line` gives the slope between the "
            "two sets of residuals.",
        ],
        mistakes=[
            Mistake(
                "y_left_whole",
                "The slope is right, but you return y itself. Return its residuals, after it has been "
                "predicted from the other columns.",
                edit=(" - predict(others, *normal_equation(others, y))", ""),
                report="did not take the other columns out of y",
            ),
            Mistake(
                "x_left_whole",
                "You have found the residuals of y, but not those of column j. Predict column j from "
                "the other columns too.",
                edit=(" - predict(others, *normal_equation(others, X[:, j]))", ""),
                report="did not take the other columns out of the feature",
            ),
            Mistake(
                "errors_for_leftovers",
                "The slope is right, but both sets of residuals have the wrong sign. A residual is the "
                "actual value minus the predicted value.",
                edit=("return x_left, y_left", "return -x_left, -y_left"),
                report="took predicted minus actual for a residual",
            ),
            Mistake(
                "own_column_taken_out",
                "You predict y from every column, including column j. Its residuals then have no "
                "pattern left along column j.",
                edit=("predict(others, *normal_equation(others, y))", "predict(X, *normal_equation(X, y))"),
                report="took the feature's own column out of y",
            ),
            Mistake(
                "predictions_for_leftovers",
                "These are the predictions from the other columns. Subtract them from the actual "
                "values, to get the residuals.",
                edit={"X[:, j] - predict": "predict", "y - predict": "predict"},
                report="returned the predictions, not the residuals",
            ),
            Mistake(
                "leftovers_swapped",
                "The residuals are right, but they are swapped in the last fit. The feature comes first "
                "in fit_line.",
                edit=("fit_line(x_left, y_left)", "fit_line(y_left, x_left)"),
                report="swapped the two sets of residuals in the last fit",
            ),
        ],
        other_answers=[partial_by_projection, partial_by_fit],
    ),
    "lottery_slopes": Exercise(
        reference=lottery_slopes,
        cases=adding(TABLES[1:], effect=[2.0, -1.0, 0.6, 3.0], orders=_orders),
        why="Each house keeps everything else that affected its price, such as its street. But "
        "those things are no longer related to its spending.",
        hints=[
            "What would each house have sold for if nothing had been spent on it?",
            "For each order, add the effect of the new spending to that price. Then fit those new "
            "prices to the new spending.",
        ],
        mistakes=[
            Mistake(
                "prices_unchanged",
                "The spending is shuffled, but the prices have not changed. In an experiment the money "
                "is really spent, so it affects the prices.",
                edit=("untouched + effect * x[order]", "y"),
                report="shuffled the budgets but kept the old prices",
            ),
            Mistake(
                "old_spending_kept",
                "Each price includes the effects of both the old and the new spending. The new spending "
                "should replace the old.",
                edit=("y - effect * x", "y"),
                report="added the new budget to the old one",
            ),
            Mistake(
                "houses_move_with_budgets",
                "Every slope equals that of the original data, because the houses are shuffled together "
                "with their budgets. Shuffle only the budgets.",
                edit=("untouched + ", "untouched[order] + "),
                report="shuffled the houses along with the budgets",
            ),
            Mistake(
                "fitted_to_old_spending",
                "The new prices are right, but they are fitted to what the owners had chosen to spend.",
                edit=("fit_line(x[order],", "fit_line(x,"),
                report="fitted the new prices to the old spending",
            ),
            Mistake(
                "houses_all_alike",
                "Every slope is exactly the effect, because your prices depend only on the spending. "
                "Keep the part of y that does not come from spending.",
                edit=("untouched + ", ""),
                report="made the houses differ only in spending",
            ),
        ],
        other_answers=[lottery_by_change, lottery_by_bias],
    ),
    "visit_effect": Exercise(
        reference=visit_effect,
        cases=[
            {"gain": [5, 2, 7, 4, 6], "visited": np.array([1, 0, 1, 0, 0]), "sizes": {"m": 5}},
            {
                "gain": [2.5, 4, -1, 3, 0.5, 6, 1],
                "visited": np.array([0, 0, 1, 1, 1, 0, 1]),
                "sizes": {"m": 7},
            },
        ],
        why=(
            "The houses that were not chosen are called a control group. On average, they regress "
            "to the mean just as far as the chosen houses do. So only the difference between the "
            "two groups is caused by the visit."
        ),
        hints=[
            "What would have happened to the scores of the chosen houses with no visit at all?",
            "Some houses had equally low scores, and were not visited.",
        ],
        planted=(" - gain[visited == 0].mean()", ""),
        mistakes=[
            Mistake(
                "compared_with_everyone",
                "You compare the visited houses with all the houses, which include the visited ones. "
                "That makes the effect look too small.",
                edit=("gain[visited == 0]", "gain"),
                report="compared the visited houses with all the houses",
            ),
            Mistake(
                "totals_compared",
                "You compared totals, but the two groups need not be the same size.",
                edit=(".mean()", ".sum()"),
                report="compared totals, not means",
            ),
            Mistake(
                "losers_alone",
                "That is the gain of the houses that were not visited. Compare it with the gain of "
                "those that were.",
                edit=("gain[visited == 1].mean() - gain[visited == 0].mean()", "gain[visited == 0].mean()"),
                report="looked only at the houses with no visit",
            ),
            Mistake(
                "groups_swapped",
                "The two groups are swapped. If the visits help, the result should be positive.",
                edit={"== 1].mean() -": "== 0].mean() -", "- gain[visited == 0]": "- gain[visited == 1]"},
                report="swapped the two groups",
            ),
        ],
        other_answers=[visit_by_regression, visit_by_weights],
    ),
    "forge_prices": Exercise(
        optional=True,
        reference=forge_prices,
        cases=[
            {"x": [1, 2, 3], "hidden": [1, 6, 5], "effect": 2.0, "apparent": -3.0, "sizes": {"m": 3}},
            *adding(
                SEVERAL_FEATURES[1:],
                hidden=lambda case: case["X"][:, 1].copy(),
                effect=[-1.0, 0.5, 3.0],
                apparent=[4.0, -2.5, -0.5],
            ),
        ],
        why="With a suitable coefficient for the hidden column, any true effect can give any slope.",
        hints=[
            "y is `effect` times x, plus some coefficient times `hidden`. Only that coefficient is unknown.",
            "Write the omitted-variable formula with `apparent` on its left side, and solve it for "
            "that coefficient.",
        ],
        mistakes=[
            Mistake(
                "true_effect_not_cancelled",
                "Your bias equals `apparent`. But the slope of x alone is the true effect plus the bias.",
                edit=("(apparent - effect)", "apparent"),
                report="forgot that the slope includes the true effect",
            ),
            Mistake(
                "delta_ignored",
                "You gave the hidden column a coefficient equal to the bias that you want. But the bias "
                "is that coefficient times δ.",
                edit=(" / delta", ""),
                report="ignored δ",
            ),
            Mistake(
                "multiplied_by_delta",
                "You multiplied by δ. The bias is the coefficient times δ, so solve that equation for "
                "the coefficient.",
                edit=("/ delta", "* delta"),
                report="multiplied by δ where they should divide",
            ),
            Mistake(
                "bias_reversed",
                "The bias has the right size but the wrong sign, so it moves the slope away from `apparent`.",
                edit=("apparent - effect", "effect - apparent"),
                report="gave the bias the wrong sign",
            ),
            Mistake(
                "delta_backwards",
                "The two columns are swapped in the fit for δ. It is the slope of the line that "
                "predicts the hidden column from x.",
                edit=("fit_line(x, hidden)", "fit_line(hidden, x)"),
                report="fitted x against the hidden column, not the reverse",
            ),
            Mistake(
                "nothing_hidden",
                "The slope of x alone is right, but it is now the true effect too. The difference "
                "between the two must come from the hidden column.",
                edit=("effect * x + (apparent - effect) / delta * hidden", "apparent * x"),
                report="changed the true effect, and hid nothing",
            ),
        ],
        other_answers=[forge_by_solving, forge_by_rescaling],
    ),
}
