"""Lesson 14: when a weight is an effect, and when it is not."""

from typing import Any

import numpy as np

import course_lib as cl
from course_lib.arguments import Rows, Vector
from course_lib.authoring import Case, Exercise, Item, Mistake
from course_lib.causes import lottery_slopes, omitted_bias, partial_regression
from course_lib.content.common.cases import TABLES, adding
from course_lib.regression import fit_line


def forge_prices(x: Vector, hidden: Vector, effect: float, apparent: float) -> Vector:
    """Return y, made of x and hidden, in which x has the weight `effect` but a lone slope of `apparent`."""
    delta, _ = fit_line(x, hidden)
    return effect * x + (apparent - effect) / delta * hidden


def visit_effect(gain: Vector, visited: Vector) -> float:
    """Return an estimate of how many points a visit adds to a house's score."""
    return gain[visited == 1].mean() - gain[visited == 0].mean()


def _orders(case: Case) -> Rows:
    rng = np.random.default_rng(case["m"])
    return np.array([rng.permutation(case["m"]) for _ in range(2 + case["m"] // 5)])


_SEVERAL = [case for case in TABLES if case["n"] > 1]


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
    A = np.c_[np.ones(len(y)), np.delete(X, j, 1)]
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
        cases=_SEVERAL,
        why="Column 0 takes the credit for whatever comes with it: so much of each column, times its weight.",
        hints=[
            "Put a third column into the derivation's first line. What does it add to the last line?",
            "Each missing column has its own δ, from a line with column 0 as the feature.",
        ],
        mistakes=[
            Mistake(
                "slope_backwards",
                "δ is fitted the wrong way round. It is how much of the missing column comes with one "
                "of column 0.",
                edit=("X[:, 0], X[:, j]", "X[:, j], X[:, 0]"),
                report="fitted δ the wrong way round",
            ),
            Mistake(
                "lone_weight_not_bias",
                "That is the whole weight that column 0 gets alone. The bias is only the part that it "
                "borrows.",
                edit=("bias = 0.0", "bias = w[0]"),
                report="returned the whole lone weight, not its bias",
            ),
            Mistake(
                "only_one_missing_column",
                "Only one of the missing columns counts. Each of them lends something to column 0.",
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
                "Each δ is multiplied by column 0's weight. Whose effect is being borrowed?",
                edit=("w[j]", "w[0]"),
                report="multiplied δ by the wrong weight",
            ),
            Mistake(
                "bias_sign",
                "The sign is reversed. Take the lone weight minus the full one.",
                edit=("+=", "-="),
                report="reversed the sign of the bias",
            ),
        ],
        other_answers=[bias_by_covariance, bias_by_refitting],
    ),
    "partial_regression": Exercise(
        reference=partial_regression,
        cases=adding(_SEVERAL[1:], j=[1, 3, 0]),
        parts=("the array of column j's leftovers", "the array of y's leftovers", "the slope"),
        why="Two fits take the other columns out, and a third, with one feature, finds the weight.",
        hints=[
            "np.delete(X, j, axis=1) is the other columns. Fit them twice, to two different targets.",
            "A leftover is a target minus its prediction. fit_line gives the slope through the two sets.",
        ],
        mistakes=[
            Mistake(
                "y_left_whole",
                "The slope is right, but y still holds what the other columns predict, which would "
                "blur the plot.",
                edit=(" - predict(others, *normal_equation(others, y))", ""),
                report="did not take the other columns out of y",
            ),
            Mistake(
                "x_left_whole",
                "Only y has the other columns taken out. Column j needs the same treatment.",
                edit=(" - predict(others, *normal_equation(others, X[:, j]))", ""),
                report="did not take the other columns out of the feature",
            ),
            Mistake(
                "errors_for_leftovers",
                "The slope is right, but both leftovers are upside down. A leftover is actual minus "
                "predicted.",
                edit=("return x_left, y_left", "return -x_left, -y_left"),
                report="took predicted minus actual for a leftover",
            ),
            Mistake(
                "own_column_taken_out",
                "y is predicted from every column, j included, so nothing is left for j to explain.",
                edit=("predict(others, *normal_equation(others, y))", "predict(X, *normal_equation(X, y))"),
                report="took the feature's own column out of y",
            ),
            Mistake(
                "predictions_for_leftovers",
                "These are the parts that the other columns predict. You want what remains.",
                edit={"X[:, j] - predict": "predict", "y - predict": "predict"},
                report="returned the predicted parts, not what is left",
            ),
            Mistake(
                "leftovers_swapped",
                "The leftovers are right, but the line is fitted sideways. The feature comes first in "
                "fit_line.",
                edit=("fit_line(x_left, y_left)", "fit_line(y_left, x_left)"),
                report="fitted the leftovers sideways",
            ),
        ],
        other_answers=[partial_by_projection, partial_by_fit],
    ),
    "lottery_slopes": Exercise(
        reference=lottery_slopes,
        cases=adding(TABLES[1:], effect=[2.0, -1.0, 0.6, 3.0], orders=_orders),
        why="Each house keeps all that made it dear or cheap, but that no longer moves with its spending.",
        hints=[
            "What would each house have sold for, had nothing been spent on it?",
            "For each order, add the effect of the new budget to that, and fit against the new budget.",
        ],
        mistakes=[
            Mistake(
                "prices_unchanged",
                "That is lesson 12's shuffle, with the old prices. Here the money is spent, and "
                "prices respond.",
                edit=("untouched + effect * x[order]", "y"),
                report="dealt out new budgets but kept the old prices",
            ),
            Mistake(
                "old_spending_kept",
                "Each house gets its new budget on top of its old one. The new one replaces it.",
                edit=("y - effect * x", "y"),
                report="added the new budget to the old one",
            ),
            Mistake(
                "houses_move_with_budgets",
                "Every slope is that of the records. Deal out only the budgets, and leave the houses "
                "where they are.",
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
                "Every slope is exactly the effect, so your houses differ only in spending. Keep the "
                "rest of y.",
                edit=("untouched + ", ""),
                report="made the houses differ only in spending",
            ),
        ],
        other_answers=[lottery_by_change, lottery_by_bias],
    ),
    "visit_effect": Exercise(
        reference=visit_effect,
        cases=[
            {"gain": np.array([5.0, 2, 7, 4, 6]), "visited": np.array([1, 0, 1, 0, 0]), "sizes": {"m": 5}},
            {
                "gain": np.array([2.5, 4, -1, 3, 0.5, 6, 1]),
                "visited": np.array([0, 0, 1, 1, 1, 0, 1]),
                "sizes": {"m": 7},
            },
        ],
        why=(
            "The losers of the draw are a control group. They regress to the mean just as far on average, "
            "so only the difference is due to the visit."
        ),
        hints=[
            "What would the winners' scores have done with no visit at all?",
            "Some houses were picked in the same way, and then left alone.",
        ],
        planted=(" - gain[visited == 0].mean()", ""),
        mistakes=[
            Mistake(
                "compared_with_everyone",
                "The winners are compared with all the houses, themselves included, which waters the "
                "effect down.",
                edit=("gain[visited == 0]", "gain"),
                report="compared the winners with everyone, themselves included",
            ),
            Mistake(
                "totals_compared",
                "You compared totals, but the two groups need not be the same size.",
                edit=(
                    "gain[visited == 1].mean() - gain[visited == 0].mean()",
                    "gain[visited == 1].sum() - gain[visited == 0].sum()",
                ),
                report="compared totals, not means",
            ),
            Mistake(
                "losers_alone",
                "That is what houses gain with no visit. It is one half of the comparison.",
                edit=("gain[visited == 1].mean() - gain[visited == 0].mean()", "gain[visited == 0].mean()"),
                report="looked only at the houses with no visit",
            ),
            Mistake(
                "groups_swapped",
                "The groups are swapped. A helpful visit is positive.",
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
            {
                "x": np.array([1.0, 2, 3]),
                "hidden": np.array([1.0, 6, 5]),
                "effect": 2.0,
                "apparent": -3.0,
                "sizes": {"m": 3},
            },
            *adding(
                _SEVERAL[1:],
                hidden=lambda case: case["X"][:, 1].copy(),
                effect=[-1.0, 0.5, 3.0],
                apparent=[4.0, -2.5, -0.5],
            ),
        ],
        why="Any slope at all can be had from any true effect, by a hidden column with the right weight.",
        hints=[
            "y is effect times x, plus some weight times hidden. Only that weight is unknown.",
            "Write the omitted-variable formula with `apparent` on its left, and solve for that weight.",
        ],
        mistakes=[
            Mistake(
                "true_effect_not_cancelled",
                "Your bias equals `apparent`. But the lone slope is the true effect plus the bias.",
                edit=("(apparent - effect)", "apparent"),
                report="forgot that the lone slope includes the true effect",
            ),
            Mistake(
                "delta_ignored",
                "The hidden column's weight is the bias that you want. But only δ times that weight "
                "reaches x.",
                edit=(" / delta", ""),
                report="ignored δ",
            ),
            Mistake(
                "multiplied_by_delta",
                "You multiplied by δ. The fit will do that for you, so allow for it.",
                edit=("/ delta", "* delta"),
                report="multiplied by δ where they should divide",
            ),
            Mistake(
                "bias_reversed",
                "The bias has the right size, but pushes the slope away from `apparent`.",
                edit=("apparent - effect", "effect - apparent"),
                report="pushed the slope the wrong way",
            ),
            Mistake(
                "delta_backwards",
                "δ is fitted the wrong way round. It is the slope of the hidden column against x.",
                edit=("fit_line(x, hidden)", "fit_line(hidden, x)"),
                report="fitted x against the hidden column, not the reverse",
            ),
            Mistake(
                "nothing_hidden",
                "The lone slope is right, but it is now the true effect too. The hidden column must "
                "do the lying.",
                edit=("effect * x + (apparent - effect) / delta * hidden", "apparent * x"),
                report="changed the true effect, and hid nothing",
            ),
        ],
        other_answers=[forge_by_solving, forge_by_rescaling],
    ),
}
