"""An author's entry is enough for everything, and a faulty one is refused with its cause."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from course_lib.authoring import Exercise, Mistake, Question
from course_lib.checker.bug_hunts import bug_hunt
from course_lib.checker.diagnosis import judge
from course_lib.content import folders
from course_lib.exercises import catalogue
from course_lib.lessons import tagging
from course_lib.lessons.checking import prose

PAGE = Path(__file__).parents[2] / "docs" / "writing-exercises.md"
CASES = [{"y": [2, 9, 4]}, {"y": [1, 0, 3, 7]}]


def spread(y):
    """Return the root of the mean squared deviation."""
    deviations = y - y.mean()
    return np.sqrt(np.mean(deviations**2))


def test_the_documented_example_works(tmp_path):
    file = tmp_path / "exercises.py"
    file.write_text(re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1], "utf-8")
    mae, question = runpy.run_path(str(file))["ITEMS"].values()
    assert (
        mae.stub
        == 'def mae(y, y_hat):\n    """Return the mean absolute error."""\n    raise NotImplementedError'
    )
    assert {judge(mae, answer).state for answer in mae.other_answers} == {"passed"}
    assert judge(mae, lambda y, y_hat: np.mean(y_hat - y)).mistakes == mae.mistakes
    assert "<!--" not in question.why
    assert list(prose.Reader({}).in_item(question)) == []


def test_two_edits_are_named_together_and_each_can_be_pasted():
    not_centred = Mistake("not_centred", "Subtract the mean.", edit=(" - y.mean()", ""))
    summed = Mistake("summed", "Take a mean.", edit=("np.mean", "np.sum"))
    exercise = Exercise(reference=spread, cases=CASES, mistakes=[not_centred, summed])
    assert judge(exercise, lambda y: np.linalg.norm(y)).mistakes == [not_centred, summed]
    names = {}
    exec(bug_hunt(exercise.edited(summed.edit)), names)
    assert judge(exercise, names["spread"]).mistakes == [summed]


def test_a_bare_function_is_a_mistake():
    def range_taken(y):
        """That is the range."""
        return np.ptp(y)

    exercise = Exercise(reference=spread, cases=CASES, mistakes=[range_taken])
    assert judge(exercise, lambda y: max(y) - min(y)).mistakes == [
        Mistake("range_taken", "That is the range.")
    ]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (
            {"mistakes": [Mistake("a", "b", edit=("np.average", ""))]},
            "a edits the text 'np.average', which is not",
        ),
        ({"mistakes": [Mistake("a", "b", edit=("root of", ""))]}, "not in the body of spread"),
        ({"mistakes": [Mistake("a", "b", edit=["np.mean", "np.sum"])]}, "in round brackets"),
        ({"mistakes": [Mistake("a", "b")]}, "needs an edit"),
        ({"planted": ("** 3", "")}, "The planted bug edits"),
        ({"cases": [{"x": [1]}]}, "no value for its parameter y"),
        ({"cases": []}, "at least one case"),
        ({"reference": lambda y: y}, "with def"),
    ],
)
def test_a_faulty_exercise_is_refused(fields, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Exercise(**{"reference": spread, "cases": CASES, **fields})


def test_the_right_answer_cannot_have_a_reply():
    with pytest.raises(ValueError, match="is the right answer"):
        Question(answer="a", replies={"a": "No."})


def test_two_folders_for_one_lesson_are_refused(monkeypatch):
    found = [SimpleNamespace(name=name) for name in ("l03_gradients", "l03_slopes", "common")]
    monkeypatch.setattr(folders, "iter_modules", lambda _: found)
    with pytest.raises(ValueError, match=r"Lesson 03 has two folders.*l03_gradients and l03_slopes"):
        folders.lessons()


def test_two_items_of_one_name_are_refused(monkeypatch):
    def modules(lesson, *files):
        return [SimpleNamespace(__name__=lesson, ITEMS={"twin": Question(answer=1)})]

    monkeypatch.setattr(folders, "modules", modules)
    with pytest.raises(ValueError, match="Two items are called 'twin': one in 00_start_here, and one in 01"):
        catalogue._ours.__wrapped__()


def test_a_bare_check_gets_its_stub_and_its_tags():
    lesson = new_notebook(
        cells=[new_code_cell('check("cost", cost)'), new_code_cell('check("one_value", ...)')]
    )
    for _ in range(2):
        tagging.complete(lesson)
        assert [cell.metadata.tags for cell in lesson.cells] == [
            ["exercise:cost"],
            ["check:cost"],
            ["question:one_value"],
        ]
        assert lesson.cells[0].source == catalogue.ITEMS["cost"].stub
