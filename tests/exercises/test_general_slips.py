"""An exercise with only a reference and two cases gets named mistakes, and advice is true of the code."""

import numpy as np
import pytest

from course_lib.authoring import Exercise
from course_lib.checker import store, watching
from course_lib.checker.diagnosis import judge
from course_lib.checker.slips.kinds import GENERAL
from course_lib.exercises.catalogue import ITEMS, mistake_source, mistakes_of


def mae(y, y_hat):
    return np.abs(y_hat - y).mean()


def rmse(y, y_hat):
    return np.sqrt(np.mean((y_hat - y) ** 2))


def rescale(X):
    return (X - X.min(axis=0)) / (X.max(axis=0) - X.min(axis=0))


def standard_error(y):
    return y.std(ddof=1) / np.sqrt(len(y))


def moving_average(y, k):
    return np.array([y[i : i + k].mean() for i in range(len(y) - k + 1)])


def durbin_watson(y):
    return np.sum((y[1:] - y[:-1]) ** 2) / np.sum(y**2)


def celsius(y):
    return (y - 32) * 5 / 9


def weighted_mean(y, y_hat):
    return np.sum(y * y_hat) / np.sum(y)


def extremes(y):
    return y.min(), y.max()


def growth(y):
    return np.diff(y + 1) / (y + 1)[:-1]


def percent_error(y, y_hat):
    return 100 * np.mean(np.abs(y_hat - y) / y_hat)


def outside(y, k):
    return np.sum((y < k) | (y > 2 * k))


def top_sum(y, k):
    return np.sum(np.sort(y)[-k:])


def correlation(y, y_hat):
    return np.mean((y - y.mean()) * (y_hat - y_hat.mean())) / (y.std() * y_hat.std())


def row_shares(X):
    return X / X.sum(axis=1, keepdims=True)


def lengths(X):
    return np.sqrt(np.sum(X**2, axis=1))


def hinge(y, y_hat):
    return np.mean(np.maximum(y - y_hat, 0))


def weighted_variance(y, y_hat):
    shares = y_hat / y_hat.sum()
    return np.sum((y - y @ shares) ** 2 * shares)


def smoothed(y, share):
    level, levels = y[0], []
    for value in y:
        level = share * value + (1 - share) * level
        levels.append(level)
    return np.array(levels)


def boxes(y):
    return np.ceil(y.sum() / 7)


CASES = [
    {"y": [2, 9, 4], "y_hat": [1, 5, 8], "X": [[1, 2], [2, 0], [4, 1]], "k": 2, "share": 0.3},
    {"y": [1, 0, 3, 7, 5], "y_hat": [2, 2, 1, 4, 9], "X": [[1, 7, 2], [3, 0, 5]], "k": 3, "share": 0.2},
]
SMOOTH = "s, out = y[0], []; for v in y:;     {};     {}; return out"
LOOP = "t = 0; for i in range({}):;     t {} abs(y[i] - y_hat[i]); {}return t / len(y)"


@pytest.mark.parametrize(
    ("reference", "body", "slip"),
    [
        (mae, "return np.sum(np.abs(y - y_hat))", "sum_for_mean"),
        (mae, "return sum(abs(a - b) for a, b in zip(y, y_hat))", "sum_for_mean"),
        (mae, "return np.median(abs(y - y_hat))", "median_for_mean"),
        (mae, "return (y_hat - y).mean()", "absolute_value_left_out"),
        (mae, "return abs(np.mean(y - y_hat))", "brackets_misplaced"),
        (mae, "return np.abs(y + y_hat).mean()", "wrong_sign"),
        (mae, "return np.abs(y - y_hat)", "mean_left_out"),
        (mae, LOOP.format("1, len(y)", "+=", ""), "off_by_one"),
        (mae, LOOP.format("len(y) - 1", "+=", ""), "off_by_one"),
        (mae, LOOP.format("len(y)", "=", ""), "total_replaced"),
        (mae, LOOP.format("len(y)", "+=", "    "), "line_wrongly_indented"),
        (rmse, "return ((y - y_hat) ** 2).mean()", "square_root_left_out"),
        (rmse, "e = y - y_hat; return np.sqrt(np.sum(e**2)) / len(e)", "brackets_misplaced"),
        (rmse, "return np.mean((y - y_hat) ^ 2) ** 0.5", "caret_for_power"),
        (rmse, "return np.mean((y - y_hat) ** 2) ** 1 / 2", "brackets_misplaced"),
        (rmse, "return np.sqrt(np.mean(y_hat**2 - y**2))", "brackets_misplaced"),
        (
            rescale,
            "lo, hi = X.min(0), X.max(0); return (X - hi) / (hi - lo)",
            "minimum_for_maximum wrong_variable maximum_for_minimum",
        ),
        (rescale, "lo, hi = X.min(), X.max(0); return (X - lo) / (hi - lo)", "wrong_axis"),
        (rescale, "lo, hi = X.min(), X.max(); return (X - lo) / (hi - lo)", "wrong_axis"),
        (rescale, "lo, hi = X.min(axis=1), X.max(axis=1); return (X - lo) / (hi - lo)", "wrong_axis"),
        (rescale, "lo, hi = X.min(0), X.max(0); return X - lo / (hi - lo)", "brackets_misplaced"),
        (rescale, "lo, hi = X.min(0), X.max(0); return (X - lo) / (lo - hi)", "subtraction_reversed"),
        (rescale, "return (X - X.min(0)) / X.max(0)", "subtraction_left_out"),
        (standard_error, "return np.std(y) / len(y) ** 0.5", "wrong_ddof"),
        (standard_error, "return np.std(y, ddof=1) / len(y)", "square_root_left_out"),
        (standard_error, "return np.var(y, ddof=1) / np.sqrt(y.size)", "variance_for_standard_deviation"),
        (standard_error, "return np.std(y, ddof=1) / np.sqrt(len(y) - 1)", "off_by_one"),
        (moving_average, "return [np.mean(y[i : i + k]) for i in range(len(y) - k)]", "off_by_one"),
        (moving_average, "return np.convolve(y, np.ones(k), 'valid')", "sum_for_mean"),
        (durbin_watson, "return (y @ y) / np.sum(np.diff(y) ** 2)", "fraction_reversed"),
        (durbin_watson, "return np.sum(np.diff(y)) / (y @ y)", "square_left_out"),
        (celsius, "return y - 32 * 5 / 9", "brackets_misplaced"),
        (celsius, "return [1.8 * (f - 32) for f in y]", "fraction_reversed"),
        (weighted_mean, "return np.dot(y, y_hat) / len(y)", "count_for_sum"),
        (weighted_mean, "return np.average(y, weights=y_hat)", "arguments_exchanged"),
        (weighted_mean, "return y * y_hat / sum(y)", "sum_left_out"),
        (extremes, "return max(y), max(y)", "maximum_for_minimum"),
        (extremes, "return np.argmin(y), np.argmax(y)", "position_for_value"),
        (rmse, "return np.sqrt(np.mean(1.0 * (y - y_hat) ^ 2))", "caret_for_power"),
        (growth, "return (y[1:] + 1) / (y[:-1] + 1)", "result_out_by_one"),
        (growth, "return 100 * np.diff(y) / (y[:-1] + 1)", "percentage_confused_with_fraction"),
        (percent_error, "return sum(abs(1 - y / y_hat)) / len(y)", "percentage_confused_with_fraction"),
        (outside, "return len([v for v in y if v < k and v > 2 * k])", "and_confused_with_or"),
        (outside, "return len(y[y < k or y > 2 * k])", "and_or_on_arrays"),
        (top_sum, "return sum(sorted(y)[:k])", "wrong_end"),
        (correlation, "return np.corrcoef(y, y_hat)", "array_for_entry"),
        (row_shares, "return X / np.sum(X, axis=1)", "option_wrong"),
        (lengths, "return np.hypot(X[:, 0], X[:, 1])", "values_ignored"),
        (hinge, "return y.mean() - y_hat.mean()", "limit_on_the_values_left_out"),
        (weighted_variance, "return np.mean((y - np.average(y, weights=y_hat)) ** 2)", "weights_left_out"),
        (durbin_watson, "return np.diff(y) @ np.diff(y) / sum(v * v for v in y[1:])", "off_by_one"),
        (smoothed, SMOOTH.format("out.append(s)", "s += share * (v - s)"), "lines_exchanged"),
        (
            smoothed,
            SMOOTH.format("s = share * s + (1 - share) * v", "out.append(s)"),
            "complement_taken variables_exchanged",
        ),
        (moving_average, "return np.convolve(np.ones(k) / k, y)[k - 1 :]", "end_value_not_needed"),
        (boxes, "return round(sum(y) / 7)", "number_rounded_to_the_nearest_for_number_rounded_up"),
        (rmse, "return round(np.sqrt(np.mean((y - y_hat) ** 2)), 2)", "result_rounded"),
    ],
)
def test_a_slip_is_named_from_the_reference_alone(notebook, reference, body, slip):
    exercise = Exercise(reference=reference, cases=CASES)
    notebook.run("\n    ".join([exercise.stub.splitlines()[0], *body.split("; ")]))
    verdict = judge(exercise, notebook.names[reference.__name__])
    assert [mistake.name in slip.split() for mistake in verdict.mistakes] == [True], verdict.lines
    assert exercise.code.body.removeprefix("return ") not in " ".join(verdict.lines)


def test_two_general_slips_are_both_named(notebook):
    notebook.run("def standard_error(y):\n    return np.std(y) / len(y)")
    verdict = judge(Exercise(reference=standard_error, cases=CASES), notebook.names["standard_error"])
    assert {mistake.name for mistake in verdict.mistakes} == {"wrong_ddof", "square_root_left_out"}


def test_a_slip_is_named_in_code_that_relies_on_a_rule_of_the_data(notebook):
    def spread(values, chances):
        return np.sqrt((values - values @ chances) ** 2 @ chances)

    cases = [{"values": [1, 4], "chances": [0.3, 0.7]}, {"values": [2, 3, 9], "chances": [0.1, 0.5, 0.4]}]
    notebook.run("def spread(values, chances):\n    return np.sqrt(values**2 @ chances - values @ chances)")
    verdict = judge(Exercise(reference=spread, cases=cases), notebook.names["spread"])
    assert [mistake.name for mistake in verdict.mistakes] == ["square_left_out"]


def test_an_argument_may_have_another_shape_in_each_case():
    def doubled_size(x):
        return 2 * np.abs(x)

    exercise = Exercise(reference=doubled_size, cases=[{"x": [[1, -2], [3, 4]]}, {"x": [5, -1]}, {"x": 2.5}])
    assert judge(exercise, lambda x: np.cos(x)).mistakes == []


def test_no_edit_calculates_a_vast_power_of_whole_numbers(notebook):
    def grown(start, rate, n, years):
        return start * (1 + rate) ** (n * years)

    cases = [
        {"start": 1000, "rate": 0.05, "n": 12, "years": 10},
        {"start": 7, "rate": 0.1, "n": 9, "years": 11},
    ]
    # Putting start in the place of rate gives 1000 ** 12 ** 10, which has 185 billion digits.
    notebook.run("def grown(start, rate, n, years):\n    return np.cos(start + rate ** n**years)")
    assert judge(Exercise(reference=grown, cases=cases), notebook.names["grown"]).state == "not yet"


def test_a_slip_in_an_earlier_step_is_not_described_as_one_in_the_result():
    def product_of_means(y, y_hat):
        first, second = y.mean(), y_hat.mean()
        return first * second

    exercise = Exercise(reference=product_of_means, cases=CASES)
    verdict = judge(exercise, lambda y, y_hat: (y + 1).mean() * y_hat.mean())
    assert verdict.state == "not yet"
    assert "result_out_by_one" not in [mistake.name for mistake in verdict.mistakes]


def test_a_right_answer_passes_when_the_reference_cannot_take_integers():
    def centred(y):
        result = y.copy()
        result -= y.mean()
        return result

    assert judge(Exercise(reference=centred, cases=CASES), lambda y: y - y.mean()).state == "passed"


@pytest.mark.parametrize("reference", [mae, rmse, standard_error, durbin_watson])
def test_an_unrelated_calculation_is_given_no_slip(notebook, reference):
    exercise = Exercise(reference=reference, cases=CASES)
    notebook.run(
        exercise.stub.replace("raise NotImplementedError", "return np.tanh(y[0]) * y.max() + np.cos(y).sum()")
    )
    verdict = judge(exercise, notebook.names[reference.__name__])
    assert {mistake.name for mistake in verdict.mistakes} <= {"argument_unused"}


NUDGES = "dw = np.array([{} for e in np.eye(len(w)) * h]); return dw, {}"
UP, DOWN, B_UP, B_DOWN = (
    f"cl.cost(X, y, {point})" for point in ("w + e, b", "w - e, b", "w, b + h", "w, b - h")
)


@pytest.mark.parametrize(
    ("name", "body", "says", "does_not_say"),
    [
        ("predict", "return w @ X[0] + b", "`X[0]` is one row", "loop"),
        ("predict", "for row in X:;     return w @ row + b", "inside the loop", "X[0]"),
        (
            "step",
            "dw, db = cl.gradient(X, y, w, b); return w - 0.1 * dw, b - 0.1 * db",
            "never uses alpha",
            "times",
        ),
        ("numerical_gradient", "return cl.gradient(X, y, w, b)", "Nothing was nudged", "Correct"),
        (
            "numerical_gradient",
            "e = X @ w + b - y; return X.T @ e / len(y), e.mean()",
            "Nothing was nudged",
            "Correct",
        ),
        (
            "numerical_gradient",
            NUDGES.format(f"({UP} - {DOWN}) / 2 * h", f"({B_UP} - {B_DOWN}) / 2 * h"),
            "brackets",
            "too large",
        ),
        (
            "numerical_gradient",
            NUDGES.format(f"{UP} - {DOWN} / (2 * h)", f"{B_UP} - {B_DOWN} / (2 * h)"),
            "bracket",
            "by hand",
        ),
        (
            "sweep",
            "for step in range(steps):;     step(X, y, 0, 0, alphas[0])",
            "hides the function `step`",
            "*",
        ),
        (
            "descend",
            "ws = [w]; for _ in range(steps):;     ws = ws.append(w); return ws",
            "`append` returns None",
            "return line missing",
        ),
        (
            "cost",
            "sum = 0; return sum((X @ w + b - y) ** 2) / (2 * len(y))",
            "hides the function `sum`",
            "*  ",
        ),
        (
            "fit_line",
            "w = ((x @ y).mean() - x.mean() * y.mean()) / x.var(); return w, y.mean() - w * x.mean()",
            "operator",
            "by hand",
        ),
        (
            "r_squared",
            "return 1 - np.sum((y_hat - y.mean()) ** 2) / np.sum((y - y.mean()) ** 2)",
            "compares the predictions with the mean",
            "by hand",
        ),
        (
            "ridge",
            "A = cl.design_matrix(X); m = len(y); "
            "t = np.linalg.solve(A.T @ A / m + 2 * penalty * np.eye(len(A.T)), A.T @ y / m); "
            "return t[1:], t[0]",
            "two mistakes",
            "by hand",
        ),
        (
            "shuffle_p",
            "s = [abs(cl.fit_line(x, y[o])[0]) for o in orders]; "
            "return (sum(v > abs(cl.fit_line(x, y)[0]) for v in s) + 1) / (len(s) + 1)",
            "is not counted",
            "Correct",
        ),
    ],
)
def test_advice_is_true_of_the_code(notebook, name, body, says, does_not_say):
    feedback = notebook.submit(name, body)
    assert says in feedback
    assert does_not_say not in feedback


def test_a_hidden_built_in_is_named(notebook):
    notebook.run("sum = 7")
    feedback = notebook.submit("cost", "return sum((X @ w + b - y) ** 2) / (2 * len(y))")
    assert "`del sum`" in feedback
    assert "from the arguments" not in feedback
    assert store.current().latest()["cost"].mistakes == ("function_hidden",)


def test_a_slow_import_is_no_endless_loop(notebook, monkeypatch, tmp_path):
    (tmp_path / "slow_to_import.py").write_text("for _ in range(1_000_000):\n    pass")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(watching, "PATIENCE", 0.01)
    assert notebook.submit("predict", "import slow_to_import; return X @ w + b").startswith("Correct.")


def test_time_off_the_processor_is_no_endless_loop(notebook, monkeypatch):
    monkeypatch.setattr(watching, "PATIENCE", 0.02)
    monkeypatch.setattr(watching, "SHARE_OF_WAITING", 0)
    body = "import time; for _ in range(3):;     time.sleep(0.01); return X @ w + b"
    assert notebook.submit("predict", body).startswith("Correct.")


def test_a_general_slip_can_be_looked_up_and_pasted():
    assert mistakes_of("standardize")["wrong_axis"] == GENERAL["wrong_axis"]
    names = {}
    exec(mistake_source("standardize", "wrong_axis"), names)
    assert judge(ITEMS["standardize"], names["standardize"]).state == "not yet"
