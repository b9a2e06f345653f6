"""Every number and claim in the lessons' text holds."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import course_lib as cl
from course_lib.exercises.catalogue import ITEMS
from course_lib.lessons.checking import prose

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
SEEDED = [path for path in LESSONS if "SEED = 0" in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_prose_agrees_with_the_code(path):
    assert prose.faults(nbformat.read(path, 4)) == []


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("path", SEEDED, ids=lambda path: path.stem)
def test_prose_claims_hold_for_other_seeds(path, seed):
    assert prose.faults(nbformat.read(path, 4), seed) == []


def test_prose_with_a_changed_digit_fails():
    text = LESSONS[2].read_text(encoding="utf-8").replace("535,625<!--", "535,626<!--")
    (fault,) = prose.faults(nbformat.reads(text, 4))
    assert "535,626" in fault


def test_prose_fails_if_cost_drops_its_half(monkeypatch):
    right = cl.cost
    monkeypatch.setattr("course_lib.cost", lambda *arguments: 2 * right(*arguments))
    assert any("535,625" in fault for fault in prose.faults(nbformat.read(LESSONS[2], 4)))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("It is 3.14<!--= 3.1449 -->.", None),
        ("It is 3.14<!--= 3.146 -->.", "says 3.14"),
        (r"It is −<span>\$</span>1,200<!--= -1200.4 -->.", None),
        (r"It is <span>\$</span>1,200<!--= -1200 -->.", "says"),
        ("It is 6.38 × 10⁻⁷<!--= 6.377e-7 -->, 92%<!--= 0.921 --> or 2.2 billion<!--= 2.24e9 -->.", None),
        ("It is 6.38 × 10⁻⁶<!--= 6.377e-7 -->.", "says"),
        ("$a = 1{,}720 - 2 x_1^2 = -0.5$<!--= 1720, ..., -0.5 -->", None),
        ("$$a = 12$$\n\n<!--= 12 -->\n\nNext.", None),
        ("$$a = 12$$\n\n<!--= 13 -->\n\nNext.", "says"),
        ("It is 12.<!--= float('nan') -->", "says"),
        ("It takes 409 steps.", "unbound number: 409"),
        ("Take 409<!--given--> steps, as in lesson 05, with `h = 0.01`.", None),
        ("It falls<!--? 2 < 1 -->.", "untrue"),
        ("It falls<!--= 2 -->.", "no number"),
        ("It is 12<!--= slope -->.", "NameError"),
        ("It is 12<!--= 'twelve' -->.", "says"),
    ],
)
def test_prose_reader(text, fault):
    found = list(prose.Reader({}).in_text(text))
    assert fault in found[0] if fault else found == []


def test_a_claim_that_is_held_back_is_tested():
    cell = new_code_cell('import course_lib as cl\ncl.reveal("same_line", "It is small<!--? 3 < 2 -->.")')
    assert prose.faults(new_notebook(cells=[cell])) == [f"cell {cell.id}: untrue claim: 3 < 2"]


@pytest.mark.parametrize(("name", "wrong_key"), [("extra_size", 33), ("signed_errors", "a")])
def test_a_changed_key_fails(monkeypatch, name, wrong_key):
    question = ITEMS[name]
    replies = {question.answer if key == wrong_key else key: text for key, text in question.replies.items()}
    monkeypatch.setattr(question, "replies", replies)
    monkeypatch.setattr(question, "answer", wrong_key)
    (fault,) = prose.faults(nbformat.read(LESSONS[1], 4))
    assert fault.startswith(f"{name}: its key is {wrong_key}, but its calculation gives")
