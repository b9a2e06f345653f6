"""Results outlast the kernel, can be read without running anything, and stay out of the way of tests."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook, new_output

import course_lib as cl
from course_lib.checker import results, store
from course_lib.checker.predictions import HELD_BACK
from course_lib.checker.results import Result
from course_lib.exercises import overview
from course_lib.exercises.catalogue import LESSONS

LESSON = "02_cost_function.ipynb"


def printed(source, text):
    return new_code_cell(source, outputs=[new_output("stream", text=text)])


def save(path, *cells):
    nbformat.write(new_notebook(cells=list(cells), metadata={"course_fingerprint": "0"}), path)


@pytest.fixture
def restart(monkeypatch):
    return lambda: monkeypatch.setattr(store, "_current", None)


@pytest.fixture
def folder(tmp_path, monkeypatch, restart):
    """A student's copy, with a new kernel in it."""
    (folder := tmp_path / "my-lessons").mkdir()
    save(folder / LESSON)
    monkeypatch.chdir(folder)
    restart()
    return folder


def test_results_outlast_a_restart_and_a_run_of_the_stubs(folder, notebook, said, restart):
    notebook.submit("predict", "return X @ w")
    notebook.submit("predict", "return X @ w + b")
    said(cl.check, "double_errors", 2)
    restart()
    assert 'recover("predict")' in notebook.submit("predict", "raise NotImplementedError")
    assert said(cl.check, "double_errors", ...).startswith("Not yet. You answered 2.")
    assert "[x] predict passed" in said(cl.progress, 2)
    found = results.read(folder)
    assert (found["predict"].mistakes, found["predict"].earlier_mistakes) == ((), ("no_intercept",))
    assert found["double_errors"].mistakes == ("answered_2",)


def test_a_deleted_answer_can_be_had_back_with_its_helpers(folder, notebook, said, restart, capsys):
    assert said(cl.recover, "predict").startswith("No answer")
    notebook.run("def products(X, w):\n    return X @ w  # mine")
    notebook.submit("predict", "return products(X, w) + b")
    notebook.submit("predict", "return 0")
    restart()
    cl.recover("predict")
    shown = capsys.readouterr().out
    assert "return 0" in shown
    assert "# mine" in shown
    del notebook.names["products"]
    notebook.run(shown)
    assert notebook.check("predict").startswith("Correct.")


def test_the_first_releases_outputs_count_even_once_they_are_gone(folder, said, restart):
    save(
        folder / LESSON,
        printed('check("one_value", 5)  # replace', "Correct. The superscript…\n"),
        printed("check('predict', predict)", "debugging\nNot yet. b is missing.\n"),
        printed(
            'check("cost_loop", cost_loop)\ncheck("cost", cost)', "Not attempted. Do it.\nCorrect. Yes.\n"
        ),
        printed("progress(2)", "Lesson 02\n  [x] predict    passed\n  [x] double_errors  passed\n"),
    )
    states = {"one_value": "passed", "predict": "not yet", "cost": "passed", "double_errors": "passed"}
    assert {name: result.state for name, result in results.read(folder / LESSON).items()} == states
    assert said(cl.progress, 2).startswith("Lesson 02: 3 of")
    save(folder / LESSON)
    restart()
    assert said(cl.progress, 2).startswith("Lesson 02: 3 of")
    assert said(cl.check, "one_value", ...).startswith("Correct.")
    said(cl.check, "one_value", 4)
    assert said(cl.progress, 2).startswith("Lesson 02: 3 of")


def test_a_notebook_uploaded_while_the_kernel_runs_counts(folder, said):
    said(cl.progress)
    save(folder / "uploaded.ipynb", printed('check("cost", cost)', "Correct.\n"))
    assert said(cl.progress, 2).startswith("Lesson 02: 1 of")


def test_reopening_and_rerunning_add_nothing_to_the_records(folder, notebook, restart):
    save(
        folder / LESSON,
        printed('check("cost", cost)', "Correct.\n"),
        printed('check("predict", p)', "Not yet.\n"),
    )
    for _ in range(3):
        restart()
        notebook.submit("predict", "return X @ w + b")
    assert len(results.recorded_in(folder)) == 3


def test_the_course_at_a_glance_says_where_to_go_on(said):
    assert said(cl.progress).endswith(f"Start with lesson 00, at {next(iter(LESSONS['00_start_here']))}.")
    done = {name: Result(name, "passed") for name in LESSONS["03_gradients"]}
    shown = str(overview.of_course(done))
    assert f"[x] Lesson 03: {len(done)} of {len(done)}" in shown
    assert shown.count("Lesson ") == len(LESSONS)
    assert shown.endswith(f"Go on with lesson 04, at {next(iter(LESSONS['04_update_rules']))}.")
    everything = {name: Result(name, "passed") for items in LESSONS.values() for name in items}
    assert "every check" in overview.where_to_go_on(everything)
    del everything["cost"]
    assert "lesson 02, at cost" in overview.where_to_go_on(everything)


def test_an_optional_exercise_holds_nobody_back():
    done = {name: Result(name, "passed") for name in LESSONS["06_normal_equation"] if name != "orthogonality"}
    shown = str(overview.of_course(done))
    assert f"[x] Lesson 06: {len(done)} of {len(done) + 1}, the rest optional" in shown
    assert "Go on with lesson 07" in shown
    assert str(overview.of_lesson("06_normal_equation", done)).count("(optional)") == 1
    done |= {
        name: Result(name, "passed")
        for lesson in LESSONS.keys() - {"06_normal_equation"}
        for name in LESSONS[lesson]
    }
    assert "Only optional work is left. The first is orthogonality" in overview.where_to_go_on(done)


def test_two_kernels_lose_nothing(folder):
    def work(kernel):
        kept = store.Store(folder)
        for k in range(20):
            kept.record(Result(f"{kernel}{k}", "passed"))

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, "ab"))
    assert len(results.read(folder)) == 40


@pytest.mark.parametrize(
    "damage",
    [b'{"name": "cost", "sta', b"\xff\x00\xfe", b"[" * 5000, b"[1]", b'{"name": [], "state": {}}', b"null"]
    + [json.dumps({"name": "cost", "state": "passed", key: [3]}).encode() for key in ("mistakes", "time")],
    ids=range(8),
)
def test_damage_costs_only_the_damaged_line(folder, said, damage):
    said(cl.check, "one_value", 5)
    (file,) = (folder / results.RECORDS).iterdir()
    file.write_bytes(damage + b"\n" + file.read_bytes() + damage)
    (folder / "broken.ipynb").write_bytes(damage)
    said(cl.check, "double_errors", 4)
    assert set(results.read(folder)) == {"one_value", "double_errors"}
    with pytest.raises(ValueError, match="not a valid notebook"):
        results.read(folder / "broken.ipynb")


def test_a_folder_that_cannot_be_written_keeps_results_until_it_can(folder, said):
    (folder / ".course").touch()  # in the way for every user, which permissions are not
    assert said(cl.check, "one_value", 5).startswith("Correct.")
    shown = said(cl.progress, 2)
    assert shown.startswith("Lesson 02: 1 of")
    assert "cannot be saved" in shown
    (folder / ".course").unlink()
    said(cl.check, "double_errors", 4)
    assert set(results.read(folder)) == {"one_value", "double_errors"}


def test_a_clock_that_was_put_back_does_not_hide_a_new_result(folder, said):
    save(folder / LESSON)
    (folder / results.RECORDS).mkdir(parents=True)
    future = Result("one_value", "not yet", time="2999-01-01T00:00:00.000000+00:00")
    (folder / results.RECORDS / "other.jsonl").write_text(json.dumps(future.as_json()))
    said(cl.check, "one_value", 5)
    assert results.read(folder)["one_value"].state == "passed"


def test_a_grader_neither_reads_nor_writes(folder, said, restart, monkeypatch):
    said(cl.check, "one_value", 5)
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    restart()
    assert said(cl.check, "one_value", ...).startswith("Not attempted.")
    said(cl.check, "double_errors", 4)
    assert set(results.read(folder)) == {"one_value"}


def test_an_unattended_run_gives_nothing_away_ignores_old_records_and_saves_its_verdicts(tmp_path):
    store.Store(tmp_path).record(Result("same_line", "passed", answer="c"))
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.jsonl")}
    sources = [
        "from course_lib import check, plots, reveal, solution",
        'check("same_line", ...)',
        'reveal("same_line", plots.line([1, 2], [1, 2], title="Secret"), "A secret")',
        'check("extra_size", 80)',
        'reveal("extra_size", plots.line([1, 2], [1, 2], title="Shown"), "**Shown**")',
        'def predict(X, w, b):\n    print("<b>$1 and $2")\n    return X @ w\n\ncheck("predict", predict)',
        'solution("predict")',
    ]
    lesson = new_notebook(cells=[new_code_cell(source) for source in sources])
    NotebookClient(lesson, resources={"metadata": {"path": os.fspath(tmp_path)}}).execute()
    _, asked, held, _, shown, checked, solved = ([o.data for o in cell.outputs] for cell in lesson.cells)

    assert [data["text/plain"][:14] for data in asked] == ["Not attempted."]
    assert [data["text/plain"] for data in held] == [HELD_BACK]
    assert [data["text/plain"] for data in shown] == ["<Figure: Shown>", "**Shown**"]
    assert checked[0]["text/plain"].startswith("Not yet. b is missing")
    assert "&lt;b&gt;$1 and $2" in checked[0]["text/html"]
    assert "image/png" in checked[1]
    assert solved[0]["text/markdown"].startswith("```python\ndef predict")
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.jsonl")} == before

    nbformat.write(lesson, tmp_path / "handed_in.ipynb")
    found = results.read(tmp_path / "handed_in.ipynb")
    assert {name: result.mistakes for name, result in found.items()} == {
        "extra_size": ("answered_80",),
        "predict": ("no_intercept",),
    }
    assert found["predict"].answer.endswith("return X @ w")


def test_a_wrong_guess_costs_nothing(said):
    said(cl.check, "product_shape", "a")
    said(cl.check, "mean_shape", "a")
    said(cl.check, "column_ranges", lambda X: X.max(axis=0) - X.min(axis=0))
    assert "[x] product_shape answered" in said(cl.progress, 0)
    assert "[x] Lesson 00: 3 of 3" in said(cl.progress)


@pytest.mark.parametrize(
    ("name", "typed"), [("four_times_the_rows", "1/2"), ("four_times_the_rows", "0,5"), ("extra_size", "$30")]
)
def test_a_prediction_reads_numbers_as_a_paper_problem_does(said, name, typed):
    assert said(cl.check, name, typed).startswith("Correct.")
