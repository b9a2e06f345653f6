"""What a student reads, for code written as students write it."""

from collections import Counter

import numpy as np
import pytest

import course_lib as cl
from course_lib import exercises

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def new_kernel(monkeypatch):
    monkeypatch.setattr(exercises, "_hints_given", Counter())


@pytest.fixture
def submit(notebook):
    def submit(name, body, **variables):
        notebook.names.update(variables)
        feedback = notebook.submit(name, body)
        assert notebook.check(name) == feedback
        return feedback

    return submit


E_ = "e = X @ w + b - y; m, n = X.shape; "
LOOP = E_ + "t = 0; for i in "
STEP = "dw, db = cl.gradient(X, y, w, b); "


@pytest.mark.parametrize(
    ("name", "body", "expected"),
    [
        ("cost", "raise NotImplementedError", "Not attempted."),
        ("cost", "pass", "returned nothing"),
        ("cost", "print(cl.cost(X, y, w, b))", "Printing a value does not return it"),
        ("cost", "sys.exit()", "crashed on line 2"),
        ("cost", "return 'J'", "not made of numbers"),
        ("cost", "return np.log(-1)", "nan or inf"),
        ("cost", E_ + "return np.mean(e^2) / 2", "line 4, in cost: return np.mean(e^2) / 2"),
        ("cost", E_ + "return np.mean(e^2) / 2", "^ is not a power"),
        ("cost", "return np.mean((X * w + b - y) ** 2) / 2", "@ instead of *"),
        ("cost", "return np.mean((w @ X + b - y) ** 2) / 2", "inner sizes"),
        ("cost", "return eror", "does not know that name"),
        ("cost", E_ + "return np.mean(e**2)", "2 times too large. That is the mean squared error"),
        ("cost", E_ + "return 1/2*m * (e @ e)", "m² times too large. Python reads 1/2*m"),
        ("cost", E_ + "return e @ e / (2 * n)", "number of features"),
        ("cost", E_ + "return e @ e / 6", "fixed number"),
        ("cost", E_ + "return 7 * e @ e / m", "14 times too large"),
        ("cost", E_ + "return sum(e) ** 2 / (2 * m)", "before they are squared"),
        ("cost", "return np.mean((X @ w.reshape(-1, 1) + b - y) ** 2) / 2", "m-by-m"),
        ("cost", E_ + "return e @ e // (2 * m)", "lost its fractions"),
        ("cost_loop", LOOP + "range(m): t = e[i] ** 2; return t / (2 * m)", "Only the last row"),
        ("cost_loop", LOOP + "range(m): return e[i] ** 2 / (2 * m)", "return inside the loop"),
        ("cost_loop", LOOP + "range(1, m): t += e[i] ** 2; return t / (2 * m)", "first row is skipped"),
        ("cost_loop", LOOP + "range(3): t += e[i] ** 2; return t / (2 * m)", "first three rows"),
        ("cost_loop", LOOP + "range(10): t += e[i] ** 2; return t / (2 * m)", "past the end"),
        ("gradient", E_ + "return X.T @ e, e.sum()", "m times too large. J is a mean over the rows"),
        (
            "gradient",
            E_ + "return X.T @ e / m, e.sum()",
            "dw is right, but db is not. db is m times too large",
        ),
        ("gradient", E_ + "return -X.T @ e, -e.sum()", "wrong sign, and is m times too large"),
        (
            "gradient",
            E_ + "return X.T @ e / m, abs(e).mean()",
            "About db: The signs of the errors have been removed",
        ),
        ("gradient", E_ + "return e.mean(), X.T @ e / m", "wrong order: (db, dw)"),
        ("gradient", E_ + "return X.T @ e / m", "should return 2 things"),
        ("gradient", E_ + "return X.mean(0) * e.mean(), e.mean()", "product of the means"),
        (
            "gradient",
            E_ + "return X.T @ e[:, None] / m, e.mean()",
            "shape (2,), but it is an array of shape (2, 1)",
        ),
        (
            "gradient",
            E_ + "dw = np.zeros_like(w); dw[:] = X.T @ e / m; return dw, e.mean()",
            "arrays of integers",
        ),
        (
            "gradient",
            E_ + "dw = np.array([0] * n); dw[:] = X.T @ e / m; return dw, e.mean()",
            "lost its fractions",
        ),
        ("step", STEP + "w -= alpha * dw; return w, b - alpha * db", "changed its argument w"),
        ("step", STEP + "return w + alpha * dw, b + alpha * db", "uphill"),
        ("step", STEP + "return w - dw, b - db", "learning rate is missing"),
        ("step", STEP + "return w - alpha * dw, b", "b is never updated"),
        (
            "step",
            STEP + "w = w - alpha * dw; return w, b - alpha * cl.gradient(X, y, w, b)[1]",
            "whole gradient first",
        ),
        ("standardize", "s = X.std(0, ddof=1); return (X - X.mean(0)) / s, X.mean(0), s", "ddof=1"),
        ("standardize", "return (X - X.mean()) / X.std(), X.mean(), X.std()", "no axis"),
        ("gradient", E_ + "return np.resize(X.T @ e / m, 3), e.mean()", "that shape for every table"),
        ("gradient", E_ + "return X.T @ e / m, 0", "db is always zero"),
        ("normal_equation", "return cl.normal_equation(X, y)[0], 0", "b is always zero"),
        (
            "fit_line",
            "w = sum(x - x.mean()) * sum(y - y.mean()); return w, y.mean() - w * x.mean()",
            "before you add",
        ),
        ("design_matrix", "return np.column_stack(np.ones(len(X)), X)", "square brackets"),
        ("step", "return w - alpha * cl.gradient(X, y, w, b)", "its own name"),
        ("standardize", "return cl.standardize(X)[0]", "should return 3 things"),
        ("line_cost", "return sum((w * x + b - y) ** 2) / (2 * m)", "not set for you"),
        ("unscale", "return w / std, b", "intercept is unchanged"),
        (
            "normal_equation",
            "A = cl.design_matrix(X); t = (A.T @ A) ** -1 @ A.T @ y; return t[1:], t[0]",
            "not the inverse",
        ),
    ],
)
def test_a_mistake_is_named(submit, name, body, expected):
    feedback = submit(name, body)
    assert expected in feedback
    assert not feedback.startswith("Correct")


def test_an_unknown_mistake_gets_a_small_case_and_no_guess(submit):
    assert submit("cost", "return cl.cost(X, y, w, b) + 0.7") == (
        "Not yet. Calculate this example by hand, and compare each step with your code: "
        "X = [[1, 2], [2, 0], [4, 1]] y = [2, 9, 4] w = [2, -1] b = 1 "
        "yours: 6.2 expected: 5.5"
    )


def test_a_mistake_that_fits_only_some_cases_is_not_named(submit):
    feedback = submit("cost", "return cl.cost(X, y, w, b) * (2 if len(y) < 10 else 3)")
    assert "Calculate this example" in feedback
    assert "times" not in feedback


def test_a_notebook_global_is_named_but_a_constant_is_allowed(submit):
    assert "reads m from the notebook" in submit("cost", "e = X @ w + b - y; return e @ e / (2 * m)", m=10)
    assert "reads prices from the" in submit("cost", "return cl.cost(X, prices, w, b)", prices=np.ones(10))
    assert submit("cost", "return HALF * np.mean((X @ w + b - y) ** 2)", HALF=np.float64(0.5)).startswith(
        "Correct"
    )


def test_a_borrowed_name_comes_first_and_replaces_the_guess(submit):
    feedback = submit("cost", "return np.mean((y_hat - y) ** 2) / 2", y_hat=np.ones(10))
    assert feedback.startswith("Not yet. Your function reads y_hat")
    assert "@" not in feedback
    assert "reads model" in submit("held_out_rmse", "return model.rmse", model=cl.fit([1, 2, 3], [1, 3, 2]))


def test_a_changed_def_line_is_named(said):
    assert "def line" in said(cl.check, "cost", lambda X, y: 0)


def test_a_noisy_right_answer_passes_quietly(submit):
    body = "warnings.warn('a'); print('b', file=sys.stderr); np.log(0); return cl.cost(X, y, w, b)"
    assert submit("cost_loop", body).startswith("Correct.")


def test_an_unwritten_helper_is_named(said):
    def predict(X, w, b):
        raise NotImplementedError

    assert "calls your predict" in said(cl.check, "cost", lambda X, y, w, b: predict(X, w, b))


def test_an_interrupt_gets_through():
    def endless(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cl.check("cost", endless)


@pytest.mark.parametrize(
    "odd", [None, 3.0, "x", [[1], [1, 2]], {}, object(), 1j, [10**400], 1e300, np.ones((2, 2)), iter([])]
)
@pytest.mark.parametrize(
    "name", ["cost", "gradient", "descend", "should_stop", "one_step", "same_line", "look"]
)
def test_nothing_odd_stops_a_notebook(said, name, odd):
    for answer in (odd, lambda *_: odd, lambda *_: (odd, odd)):
        assert said(cl.check, name, answer).startswith("Not")


@pytest.mark.parametrize(
    ("name", "answer"),
    [("cost", cl.rmse), ("cost", ...), ("same_line", ...), ("same_line", "a"), ("csot", cl.cost)],
)
def test_strict_raises_for_anything_but_a_right_answer(name, answer):
    with pytest.raises(AssertionError):
        cl.check(name, answer, strict=True)


def test_predictions_may_be_typed_loosely(said):
    for name, answer in [("same_line", " (C) "), ("slope_minus_ten", "−1"), ("blow_up_rate", 6.4e-7)]:
        assert said(cl.check, name, answer).startswith("Correct.")
    assert "one letter in quotes" in said(cl.check, "same_line", 50_000)


def test_hints_come_one_at_a_time(said):
    assert [said(cl.hint, "gradient").count("Hint ") for _ in range(4)] == [1, 2, 3, 3]


@pytest.mark.parametrize("name", exercises.ITEMS)
def test_a_solution_can_be_pasted_whole(name, capsys):
    cl.solution(name)
    shown = capsys.readouterr().out
    compile(shown, "cell", "exec")
    assert shown.startswith(exercises.answer_source(name) + "\n\n# ")


def test_a_misspelt_name_lists_the_near_ones(said):
    for call in [(cl.check, "standardise", None), (cl.hint, "Standardise"), (cl.solution, "standard_ize")]:
        assert "'standardize'" in said(*call)
    assert "in quotes" in said(cl.hint, cl.cost)


def test_progress_shows_the_latest_results(said):
    said(cl.check, "cost", lambda X, y, w, b: np.mean((X @ w + b - y) ** 2) / 2)
    said(cl.check, "predict", lambda X, w, b: X @ w + b)
    said(cl.check, "predict", cl.cost)
    shown = said(cl.progress, 2)
    assert shown.startswith(f"Lesson 02: 1 of {len(exercises.LESSONS['02_cost_function'])} passed")
    assert "[ ] predict not yet [ ] cost_loop not attempted [x] cost passed" in shown


@pytest.mark.parametrize(
    "name, body",
    [
        ("cost", "return round(e @ e / (2 * m), 2)"),
        ("cost", "return round(e @ e / (2 * m))"),
        ("gradient", "return np.round(X.T @ e / m, 3), round(e.mean(), 3)"),
    ],
)
def test_a_rounded_result_is_named(submit, name, body):
    assert "is rounded" in submit(name, E_ + body)
