"""The ordinary accidents that could leave a beginner stranded, in code written as students write it."""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import course_lib as cl
from course_lib.checker import store, watching
from course_lib.checker.wrong_answers import with_one_mistake
from course_lib.exercises import answer_source
from course_lib.exercises.catalogue import ITEMS

E_ = "e = X @ w + b - y; m, n = X.shape; "
STEP = "dw, db = cl.gradient(X, y, w, b); "
HISTORY = "ws, bs, costs = [w], [b], [cl.cost(X, y, w, b)]; "
RECORD = "    ws.append(w);     bs.append(b);     costs.append(cl.cost(X, y, w, b)); return ws, bs, costs"
BATCHES = "for s in range(0, len(y), batch_size):;     A, t = X[s : s + batch_size], y[s : s + batch_size]; "
FOLDS = "return [cl.rmse(y[t], cl.fit(np.delete(X, t, 0), np.delete(y, t)).predict(X[t])) for t in {}]"


def mistakes(name):
    return set(store.current().latest()[name].mistakes)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watching, "PATIENCE", 0.2)
    monkeypatch.setattr(watching, "SLOWNESS", 0)
    monkeypatch.setattr(watching, "LAST_CHANCE", 100)


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("while True: pass", "while True: pass", "condition becomes false"),
        ("i = 0; while i < len(y):;     print(i, 'x' * 999)", "while i < len(y):", "your code printed: 0 xx"),
        ("a = [1]; for v in a:;     a.append(v)", "for v in a:", "add to the list"),
        (
            "while b != 7.5:;     for i in range(3):;         cl.gradient(X, y, w, b)",
            "while b != 7.5:",
            "counter",
        ),
        (
            "while b != 7.5:;     try:;         cl.gradient(X, y, w, b);     except:;         pass",
            "while b",
            "each pass",
        ),
        ("import time; while b != 7.5:;     time.sleep(0.01)", "while b != 7.5:", "endless loop"),
    ],
)
def test_an_endless_loop_is_stopped_even_off_the_main_thread(notebook, impatient, body, line, cause):
    notebook.define("cost", body)
    with ThreadPoolExecutor(1) as pool:
        feedback = pool.submit(notebook.check, "cost").result(60)
    assert feedback.startswith("Not yet.")
    assert f"in cost: {line}" in feedback
    assert cause in feedback
    assert len(feedback) < 3000


def test_an_endless_helper_is_named(notebook, impatient):
    notebook.define("predict", "while len(X):;     pass")
    assert "in predict: while len(X):" in notebook.submit("cost", "return sum(predict(X, w, b))")


def test_one_slow_line_is_no_endless_loop_and_a_debugger_is_put_back(notebook, monkeypatch):
    monkeypatch.setattr(watching, "LONGEST_PAUSE", 0.001)
    monkeypatch.setattr(watching, "PATIENCE", 0.02)
    before = sys.gettrace()
    assert notebook.submit("predict", "import time; time.sleep(0.03); return X @ w + b").startswith(
        "Correct."
    )
    assert sys.gettrace() is before


@pytest.mark.parametrize(
    ("helper", "body", "name", "about_it"),
    [
        ("predict", "return X @ w", "cost", "b is missing"),
        ("predict", "return X * w + b", "cost", "only multiplies matching entries"),
        ("predict", "X @ w + b", "cost", "returned nothing"),
        ("step", STEP + "return w + alpha * dw, b + alpha * db", "descend", "uphill"),
        ("step", STEP + "w -= alpha * dw; return w, b - alpha * db", "descend", "changed its argument"),
        ("design_matrix", "return np.c_[X, np.ones(len(X))]", "normal_equation", "The ones are last"),
    ],
)
def test_a_broken_helper_takes_the_blame(notebook, helper, body, name, about_it):
    notebook.names["cost"] = cl.cost
    broken = notebook.define(helper, body)
    notebook.run(answer_source(name))
    feedback = notebook.check(name)
    assert feedback.startswith(f"Not yet. Your {name} is right. The fault is in your {helper},")
    assert about_it in feedback
    assert mistakes(name) == set()
    assert notebook.names[helper] is broken


def test_the_deepest_broken_helper_is_named(notebook):
    notebook.define("predict", "return X @ w")
    for name in ["cost", "gradient", "step", "descend"]:
        notebook.run(answer_source(name))
    assert "The fault is in your predict," in notebook.check("descend")


def test_a_sound_helper_is_not_blamed_and_two_faults_are_both_told(notebook):
    body = "return np.mean((predict(X, w, b) - y) ** 2)"
    notebook.define("predict", "return X @ w + b")
    assert "predict" not in notebook.submit("cost", body)
    notebook.define("predict", "return X @ w")
    feedback = notebook.submit("cost", body)
    assert "your predict, which is not right" in feedback
    assert "mean squared error" in feedback


def test_prints_are_shown_for_the_failing_case_alone(notebook):
    body = "print('shape', X.shape); return X[:3] @ w + b"
    feedback = notebook.submit("predict", body)
    assert feedback.endswith("printed: shape (4, 1)")
    assert "shape" not in notebook.submit("predict", body.replace("[:3]", ""))
    assert "printed: shape (3, 2)" in notebook.submit("predict", "print('shape', X.shape); return w @ X")


@pytest.mark.parametrize(
    ("setup", "body"),
    [
        ("", "return cl.cost(X, y, w, b)"),
        ("from course_lib import cost as J", "return float(J(X, y, w, b))"),
        ("import course_lib.regression as r", "f = getattr(r, 'cost'); return f(X, y, w=w, b=b)"),
        ("def mine(*given): return cl.cost(*given)", "return mine(X, y, w, b)"),
        ("", "from course_lib import cost; return cost(X, y, w, b)"),
    ],
)
def test_calling_the_library_is_no_answer(notebook, setup, body):
    notebook.run(setup)
    assert notebook.submit("cost", body).startswith(
        "Not yet. This gets its result from the course's own cost"
    )
    with pytest.raises(AssertionError):
        cl.check("cost", notebook.names["cost"], strict=True)


@pytest.mark.parametrize("name", [name for name in cl.__all__ if hasattr(ITEMS.get(name), "reference")])
def test_no_library_function_passes_its_own_exercise(name):
    with pytest.raises(AssertionError, match="course's own"):
        cl.check(name, getattr(cl, name), strict=True)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("cost", "return cl.rmse(y, cl.predict(X, w, b)) ** 2 / 2"),
        ("cost", E_ + "J = e @ e / m / 2; assert np.isclose(J, cl.cost(X, y, w, b)); return J"),
        ("normal_equation", "model = cl.fit(X, y); return model.w, model.b"),
        ("line_step", "dw, db = cl.gradient(x, y, w, b); return w - alpha * dw, b - alpha * db"),
        ("step", STEP + "w = w.copy(); w -= alpha * dw; return w, b - alpha * db"),
        ("step", STEP + "w = w.astype(float); w -= alpha * dw; return w, b - alpha * db"),
    ],
)
def test_these_are_right(notebook, name, body):
    assert notebook.submit(name, body).startswith("Correct.")


@pytest.mark.parametrize(
    ("name", "body", "expected"),
    [
        ("should_stop", "return (previous - current) / previous < 0.01", "tolerance_written_in"),
        ("should_stop", "return current > 0.99 * previous", "tolerance_written_in"),
        ("cost", E_ + "return np.sqrt(sum(e * e)) / 2 / m", "norm_not_squared"),
        (
            "cost_loop",
            E_ + "for i in range(m): pass; return sum(e[i] ** 2 for k in e) / 2 / m",
            "one_row_m_times",
        ),
        (
            "descend",
            HISTORY + STEP + "for _ in range(steps):;     w, b = w - alpha * dw, b - alpha * db; " + RECORD,
            "gradient_outside_the_loop",
        ),
        (
            "descend",
            HISTORY + "for _ in range(steps + 1):;     w, b = cl.step(X, y, w, b, alpha); " + RECORD,
            "one_step_too_many",
        ),
        ("r_squared", "return 1 - sum(((y - y_hat) / (y - y.mean())) ** 2)", "sum_of_ratios"),
        ("cross_validate", FOLDS.format("np.array_split(np.arange(len(y)), folds)"), "folds_in_blocks"),
        (
            "vif",
            "rest = [np.delete(X, j, 1) for j in range(X.shape[1])]; "
            "return [1 / (1 - cl.r_squared(c, A @ np.linalg.pinv(A) @ c)) for A, c in zip(rest, X.T)]",
            "helper_fit_without_intercept",
        ),
        (
            "minibatch_epoch",
            BATCHES
            + "    e = A @ w + b - t;     w, b = w - alpha * e @ A, b - alpha * e.mean(); return w, b",
            "only_dw_summed",
        ),
        (
            "minibatch_epoch",
            BATCHES + "    w, b = cl.step(A, t, w, b, alpha / len(t)); return w, b",
            "averaged_twice",
        ),
        (
            "minibatch_epoch",
            BATCHES + "    w, b = cl.step(X[:batch_size], y[:batch_size], w, b, alpha); return w, b",
            "first_batch_every_time",
        ),
        # Two slips at once.
        ("cost", "return sum((X[1:] @ w - y[1:]) ** 2) / 2 / len(y)", "no_intercept first_row_skipped"),
        ("fit_line", "return x @ y / (x @ x), y.mean()", "not_centred misses_point_of_means"),
        ("r_squared", "return sum((y_hat - y) ** 2) / (y @ y)", "share_that_remains bottom_not_centred"),
        (
            "ridge",
            "A = cl.design_matrix(X); t = np.linalg.solve(A.T @ A + penalty * np.eye(len(A.T)), A.T @ y); "
            "return t[1:], t[0]",
            "intercept_penalised penalty_added_to_sums",
        ),
        ("cost", "return np.mean((X @ w - y) ** 2)", "no_intercept half_left_out"),
        ("cost", "return np.mean(abs(X @ w - y)) / 2", "no_intercept absolute_not_squared"),
        ("cost_loop", E_ + "return sum(e[1:] ** 2) / (2 * n)", "first_row_skipped divided_by_n"),
        ("line_cost", "return np.sum((w * x - y) ** 2) / 2", "no_intercept summed_not_averaged"),
        ("gradient", "e = X @ w - y; return X.T @ e, e.sum()", "no_intercept summed_not_averaged"),
        ("gradient", E_ + "return -X.T @ e, -e.sum()", "error_backwards summed_not_averaged"),
        ("gradient", E_ + "return X.T @ e, abs(e).mean()", "signs_lost summed_not_averaged"),
        ("step", STEP + "return w + alpha * dw, b", "stepped_uphill b_never_updated"),
        ("standardize", "s = X.std(0, ddof=1); return X / s, X.mean(0), s", "sample_deviation not_centred"),
        ("unscale", "return w * std, b + w * std @ mean", "multiplied_by_deviation correction_added"),
        (
            "standard_errors",
            "A = cl.design_matrix(X); return 2 * cl.cost(X, y, *cl.normal_equation(X, "
            "y)) * np.diag(np.linalg.inv(A.T @ A))",
            "noise_divided_by_m variances_returned",
        ),
        (
            "minibatch_epoch",
            BATCHES + "    if len(t) == batch_size: w, b = cl.step(A, t, w, b, alpha * len(t)); return w, b",
            "short_batch_dropped batch_summed",
        ),
        ("predict", "return (X * w).sum() - b", "summed_with_no_axis intercept_subtracted"),
        (
            "should_stop",
            "return abs(previous - current) / previous < 0.01",
            "tolerance_written_in rise_counts_as_progress",
        ),
    ],
)
def test_what_went_wrong_is_named_and_recorded(notebook, name, body, expected):
    assert notebook.submit(name, body).startswith("Not yet.")
    assert mistakes(name) == set(expected.split())


@pytest.mark.parametrize(
    ("setup", "name", "body", "expected"),
    [
        ("cost = cl.cost", "descend", "cost = cost(X, y, w, b)", "both a function and a variable"),
        ("cost = 3.5", "descend", "return [w], [b], [cost(X, y, w, b)]", "cost is no longer a function"),
        ("", "step", "e = predict(X, w, b) - y", "`from course_lib import predict`"),
        ("", "cost_loop", "total += 1", "needs a start"),
        (
            "i = 9",
            "cost_loop",
            "return sum((X[i] @ w + b - y[i]) ** 2 for k in y)",
            "reads i from the notebook",
        ),
        ("", "should_stop", "return previous - current < 0.037 * previous", "never uses tolerance"),
    ],
)
def test_a_muddle_over_names_gets_a_sentence(notebook, setup, name, body, expected):
    notebook.run(setup)
    assert expected in notebook.submit(name, body)


def test_a_named_mistake_comes_with_numbers(notebook):
    feedback = notebook.submit("gradient", E_ + "return X.T @ e / m, e.sum()")
    assert feedback.endswith(
        "dw yours: [2.33333, 0.666667] expected: [2.33333, 0.666667] db yours: -1 expected: -0.333333"
    )


@pytest.mark.parametrize("name", [name for name, item in ITEMS.items() if getattr(item, "draw", None)])
def test_a_drawing_shows_what_the_answer_does(name):
    def gap(answer):
        lines = {line.get_label(): line.get_xydata() for line in ITEMS[name].draw(answer).axes[0].lines}
        return np.abs(lines["yours"] - lines["expected"]).max()

    assert gap(ITEMS[name].reference) < 1e-9
    assert gap(with_one_mistake(ITEMS[name])[0].function) > 0.1


def test_in_a_browser_tab_a_loop_is_timed_by_the_ordinary_clock(monkeypatch):
    monkeypatch.setattr(watching.time, "thread_time", lambda: 0.0)  # as it is in Pyodide
    monkeypatch.setattr(watching.time, "monotonic", lambda: 7.0)
    monkeypatch.setattr(watching.sys, "platform", "emscripten")
    assert watching.processor_time() == 7.0
