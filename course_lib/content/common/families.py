"""Families of mistakes, for the exercises that calculate a cost, a gradient or an update.

Each family edits the text that its docstring names. A reference that is written in another way is first
rewritten, with `after`.
"""

from typing import NamedTuple

from course_lib.authoring import Mistake

from . import mistakes as shared

HALF_THE_MEAN_SQUARE = "np.sum(error**2) / (2 * len(y))"


class Model(NamedTuple):
    """How a reference multiplies the features by the weights: for all the rows, and for row i."""

    product: str
    for_one_row: str

    @property
    def errors(self) -> str:
        return f"{self.product} + b - y"

    def in_a_loop(self, rows: str, index: str = "i") -> tuple[str, str]:
        """Return the edit that fills in the errors row by row, for the given rows only."""
        one_error = f"{self.for_one_row} + b - y[i]".replace("[i]", f"[{index}]")
        return (
            f"error = {self.errors}",
            f"error = np.zeros(len(y))\nfor i in {rows}:\n    error[i] = {one_error}",
        )


LINE, TABLE = Model("w * x", "w * x[i]"), Model("X @ w", "X[i] @ w")


def in_a_sum_of_errors(model: Model) -> list[Mistake]:
    """Edit the line `error = X @ w + b - y`."""
    return [
        shared.NO_INTERCEPT.by((model.errors, f"{model.product} - y")),
        shared.TARGETS_NOT_SUBTRACTED.by((model.errors, f"{model.product} + b")),
        shared.INTERCEPT_WITH_WRONG_SIGN.by((model.errors, f"{model.product} - (y + b)")),
        shared.FIRST_ROW_ONLY.by(model.in_a_loop("range(1)")),
        shared.LAST_ROW_ONLY.by(model.in_a_loop("[len(y) - 1]")),
        shared.FIRST_ROW_SKIPPED.by(model.in_a_loop("range(1, len(y))")),
        shared.LAST_ROW_SKIPPED.by(model.in_a_loop("range(len(y) - 1)")),
        shared.THREE_ROWS_ONLY.by(model.in_a_loop("range(3)")),
    ]


def _over_the_features(model: Model) -> list[Mistake]:
    if model is LINE:
        return []
    return [
        shared.INTERCEPT_FOR_EVERY_FEATURE.by((model.errors, "(X * w + b).sum(axis=1) - y")),
        shared.LAST_FEATURE_ONLY.by((model.errors, "X[:, -1] * w[-1] + b - y")),
        shared.THREE_FEATURES_ONLY.by((model.errors, "X[:, :3] @ w[:3] + b - y")),
    ]


def in_the_divisor_of_a_cost(model: Model) -> list[Mistake]:
    """Edit the text ` / (2 * len(y))`."""
    divisor = " / (2 * len(y))"
    return [
        shared.SUMMED_NOT_AVERAGED.by((divisor, " / 2")),
        shared.HALF_LEFT_OUT.by((divisor, " / len(y)")),
        shared.PLAIN_SUM_OF_SQUARES.by((divisor, "")),
        shared.NO_BRACKETS_ROUND_2M.by((divisor, " / 2 * len(y)")),
        shared.DIVIDED_BY_M_MINUS_1.by((divisor, " / (2 * (len(y) - 1))")),
        shared.ROW_COUNT_WRITTEN_IN.by((divisor, " / (2 * 3)"), (divisor, " / (2 * 10)")),
        shared.HALVED_TWICE.by((divisor, " * 0.5 / (2 * len(y))")),
        shared.AVERAGED_TWICE.by((divisor, " / len(y) / (2 * len(y))")),
        shared.DOUBLED_NOT_HALVED.by((divisor, " / len(y) * 2")),
        *([shared.DIVIDED_BY_N.by((divisor, " / (2 * len(w))"))] if model is TABLE else []),
    ]


def in_a_cost(model: Model) -> list[Mistake]:
    """Edit the line `error = X @ w + b - y`, and the text HALF_THE_MEAN_SQUARE."""
    total, cost, predictions = "np.sum(error**2)", HALF_THE_MEAN_SQUARE, f"({model.product} + b)"
    in_a_column = (model.errors, f"{predictions}.reshape(-1, 1) - y")
    star = (model.errors, "X * w + b - y[:, None]")
    roots = [f"np.sqrt({total} / len(y))", "np.sqrt(np.mean(error**2))"]
    left_over_indexes = ["-1", "0", "1", "2", "np.size(w) - 1"]
    running_total = "total = 0.0\nfor e in error:\n    total += e**2\n    total = total / (2 * len(y))"
    return [
        *_over_the_features(model),
        *in_a_sum_of_errors(model),
        shared.ONE_ROW_M_TIMES.by(*(model.in_a_loop("range(len(y))", index) for index in left_over_indexes)),
        shared.SUMMED_BEFORE_SQUARING.by((total, "np.sum(error) ** 2"), (cost, "np.mean(error) ** 2 / 2")),
        shared.ABSOLUTE_NOT_SQUARED.by(("error**2", "abs(error)")),
        shared.MEAN_ABSOLUTE_ERROR.by((cost, "np.mean(abs(error))")),
        shared.DOUBLED_NOT_SQUARED.by(("error**2", "error * 2")),
        shared.ERRORS_NOT_SQUARED.by(("error**2", "error")),
        shared.NORM_NOT_SQUARED.by((total, "np.linalg.norm(error)")),
        shared.ROOT_OF_THE_MEAN.by(*((cost, root + half) for root in roots for half in ("", " / 2"))),
        shared.ROOT_OF_THE_COST.by((cost, f"np.sqrt({cost})")),
        shared.SQUARED_SEPARATELY.by(("error**2", f"{predictions} ** 2 - y**2")),
        shared.ONLY_TARGET_SQUARED.by(("error**2", f"{model.errors}**2")),
        shared.SQUARES_NOT_ADDED_UP.by((total, "error**2")),
        shared.DIVIDED_INSIDE_THE_LOOP.by((f"return {cost}", f"{running_total}\nreturn total")),
        shared.FIRST_ROW_ONLY.by(("return", "error = error[:1]\nreturn")),
        shared.LAST_ROW_ONLY.by(("return", "error = error[-1:]\nreturn")),
        shared.FIRST_ROW_SKIPPED.by(("return", "error = error[1:]\nreturn")),
        shared.LAST_ROW_SKIPPED.by(("return", "error = error[:-1]\nreturn")),
        *in_the_divisor_of_a_cost(model),
        shared.COLUMN_MINUS_FLAT.by(in_a_column, dict([in_a_column, (cost, "np.mean(error**2) / 2")])),
        *(
            [shared.STAR_FOR_MATRIX_PRODUCT.by(star, dict([star, ("np.sum", "sum")]))]
            if model is TABLE
            else []
        ),
    ]


def in_the_errors_of_a_slope(model: Model) -> list[Mistake]:
    """Edit the text `X @ w + b - y`, in ways that matter only to a derivative."""
    return [
        shared.SIGNS_LOST.by((model.errors, f"abs({model.errors})")),
        shared.ERRORS_STILL_SQUARED.by((model.errors, f"({model.errors}) ** 2")),
        shared.PRODUCT_OF_MEANS.by((model.errors, f"np.full(len(y), np.mean({model.errors}))")),
    ]


def in_the_errors_of_a_gradient(model: Model) -> list[Mistake]:
    """Edit the line `error = X @ w + b - y`, in every way."""
    return [*in_a_sum_of_errors(model), *_over_the_features(model), *in_the_errors_of_a_slope(model)]


def in_the_mean_of_a_gradient(model: Model) -> list[Mistake]:
    """Edit the text ` / len(y)`."""
    divisor = " / len(y)"
    return [
        shared.SUMMED_NOT_AVERAGED.by((divisor, "")),
        shared.DIVIDED_BY_M_MINUS_1.by((divisor, " / (len(y) - 1)")),
        shared.ROW_COUNT_WRITTEN_IN.by((divisor, " / 3"), (divisor, " / 10")),
        shared.TWO_NOT_CANCELLED.by((divisor, " * 2 / len(y)")),
        shared.HALF_NOT_CANCELLED.by((divisor, " / (2 * len(y))")),
        shared.DOUBLED_AND_SUMMED.by((divisor, " * 2")),
        shared.MULTIPLIED_BY_M.by((divisor, " * len(y)")),
        shared.HALF_TIMES_M.by((divisor, " / 2 * len(y)")),
        shared.AVERAGED_TWICE.by((divisor, " / len(y) / len(y)")),
        *([shared.DIVIDED_BY_N.by((divisor, " / len(w)"))] if model is TABLE else []),
    ]


def in_the_size_of_a_gradient(model: Model) -> list[Mistake]:
    """Edit the text ` / len(y)`, and the sign of the errors."""
    backwards = shared.ERROR_BACKWARDS.by((model.errors, f"y - ({model.product} + b)"))
    return [backwards, *in_the_mean_of_a_gradient(model)]


IN_AN_UPDATE = [
    shared.STEPPED_UPHILL.by(("- alpha * ", "+ alpha * ")),
    shared.NO_LEARNING_RATE.by(("alpha * ", "")),
    shared.LEARNING_RATE_TWICE.by(("alpha * ", "alpha * alpha * ")),
    shared.DIVIDED_BY_LEARNING_RATE.by(("alpha * ", "1 / alpha * ")),
]
