"""What an update does with each thing that a student may have done to a lesson."""

from copy import deepcopy

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat import v4

from course_lib.lessons.copies import merging, versions
from course_lib.lessons.tags import role

STUB = "def cost(y):\n    raise NotImplementedError"
ANSWER = "def cost(y):\n    return half(y)"
HELPER = "def half(y):\n    return y / 2"


def code(source, tag=None, **fields):
    return v4.new_code_cell(source, metadata={"tags": [tag]} if tag else {}, **fields)


def prose(source, **fields):
    return v4.new_markdown_cell(source, **fields)


OLD = {
    "title": prose("# The cost\n\nHow wrong is a line that misses every house by a litle?"),
    "set up": code("PATH = None"),
    "about cost": prose("Write the cost."),
    "cost": code(STUB, "exercise:cost"),
    "check": code('check("cost", cost)', "check:cost"),
    "ask": prose("Which is larger?"),
    "question": code('check("larger", ...)  # a or b', "question:larger"),
    "aside": prose("An aside that will go."),
    "gone": code("def gone(y):\n    raise NotImplementedError", "exercise:gone"),
    "progress": code("progress(2)"),
}
NEW = {
    "title": prose(
        "# The cost\n\nHow wrong is a line that misses every house by a little?", id=OLD["title"].id
    ),
    "set up": OLD["set up"],
    "ask": OLD["ask"],
    "question": code('check("larger", ...)', "question:larger"),
    "about cost": prose("Now it is your turn.", id=OLD["about cost"].id),
    "cost": OLD["cost"],
    "check": OLD["check"],
    "recap": prose("A recap."),
    "progress": OLD["progress"],
}
UNTOUCHED = [cell.source for cell in NEW.values()]


@pytest.fixture(params=["the same ids", "new ids"])
def new(request):
    lesson = v4.new_notebook(cells=deepcopy(list(NEW.values())))
    if request.param == "new ids":
        for place, cell in enumerate(lesson.cells):
            cell.id = str(place)
    return lesson


class Student:
    def __init__(self):
        self.named = deepcopy(OLD)
        self.cells = list(self.named.values())

    def types(self, name, source):
        self.named[name].source = source
        return self

    def adds(self, cell, below):
        self.cells.insert(self.cells.index(self.named[below]) + 1, cell)
        return self

    def deletes(self, name):
        self.cells.remove(self.named[name])
        return self


def merged(student, new, *others):
    merge = merging.Merge(new)
    merge.take(student.cells, list(OLD.values()))
    for other in others:
        merge.take(other.cells, list(OLD.values()), "02_new.ipynb")
    notebook = merge.notebook(v4.new_notebook().metadata, "old.ipynb")
    assert len({cell.id for cell in notebook.cells}) == len(notebook.cells)
    nbformat.validate(notebook)
    return notebook


def said(notebook):
    return [cell.source for cell in notebook.cells if "This lesson was updated" not in cell.source]


def with_in_place_of(old, *sources):
    place = UNTOUCHED.index(old)
    return [*UNTOUCHED[:place], *sources, *UNTOUCHED[place + 1 :]]


def test_what_is_no_work_leaves_no_trace(new):
    student = Student().deletes("ask").deletes("cost").adds(code(""), below="check")
    top, bottom = OLD["title"].source.split("\n\n")
    student.types("title", top).adds(prose(bottom), below="title")
    assert [cell.source for cell in merged(student, new).cells] == UNTOUCHED


@pytest.mark.parametrize(
    "student",
    [
        Student().types("cost", ANSWER),
        Student().adds(code(ANSWER, "exercise:cost"), below="cost"),
        Student().types("cost", ANSWER).adds(code(STUB, "exercise:cost"), below="cost"),
        Student().adds(code(ANSWER), below="cost").deletes("cost"),
        Student().adds(code(ANSWER), below="about cost"),
    ],
    ids=["in place", "in a duplicate", "above a duplicate", "retyped", "above the empty cell"],
)
def test_an_answer_takes_the_place_of_the_empty_exercise(student, new):
    notebook = merged(student, new)
    assert said(notebook) == with_in_place_of(STUB, ANSWER)
    assert [role(cell) for cell in notebook.cells if cell.source == ANSWER] == ["exercise:cost"]
    assert "1 answer" in notebook.cells[0].source


def test_a_helper_moves_with_its_exercise(new):
    student = Student().types("cost", ANSWER).adds(code(HELPER), below="about cost")
    assert said(merged(student, new)) == with_in_place_of(STUB, HELPER, ANSWER)


def test_a_split_answer_stays_in_order(new):
    student = Student().types("cost", HELPER).adds(code(ANSWER, "exercise:cost"), below="cost")
    assert said(merged(student, new)) == with_in_place_of(STUB, HELPER, ANSWER)


def test_an_answer_below_the_empty_cell_still_comes_before_the_check(new):
    student = Student().adds(code(ANSWER), below="cost")
    assert said(merged(student, new)) == with_in_place_of(STUB, STUB, ANSWER)


def test_a_typed_prediction_and_a_changed_setting_stay(new):
    student = Student().types("question", 'check("larger", "b")  # a or b').types("set up", 'PATH = "my.csv"')
    expected = with_in_place_of(NEW["question"].source, 'check("larger", "b")  # a or b')
    assert said(merged(student, new)) == [expected[0], 'PATH = "my.csv"', *expected[2:]]


def test_rewritten_text_follows_the_corrected_text(new):
    mine = OLD["title"].source + " My guess: very."
    notebook = merged(Student().types("title", mine), new)
    assert said(notebook) == with_in_place_of(UNTOUCHED[0], UNTOUCHED[0], f"> {merging.REWRITTEN}", mine)


def test_work_whose_cell_has_gone_stays_under_a_label(new):
    student = Student().types("gone", "def gone(y):\n    return 1").types("aside", "My aside.")
    *_, removed, aside, gone, answer = said(merged(student, new))[:8]
    assert (removed, aside, answer) == (f"> {merging.REMOVED}", "My aside.", "def gone(y):\n    return 1")
    assert "`gone`" in gone


def test_a_corrected_exercise_is_shown_above_the_answer(new):
    new.cells[5].source = STUB.replace(":\n", ':\n    """Halve it."""\n')
    label, answer = said(merged(Student().types("cost", ANSWER), new))[5:7]
    assert "Halve it." in label
    assert answer == ANSWER


@pytest.mark.parametrize(("change", "labels"), [('(y):\n    """Halve it."""', 0), ("(y, m):", 1)])
def test_a_student_who_has_passed_is_told_only_of_a_change_to_the_code(new, change, labels):
    new.cells[5].source = STUB.replace("(y):", change)
    student = Student().types("cost", ANSWER)
    student.named["check"].outputs = [v4.new_output("stream", text="Correct.")]
    assert "".join(said(merged(student, new))).count(merging.RESTATED) == labels


def test_a_note_keeps_its_picture_and_its_place(new):
    note = prose("![](attachment:a.png)", attachments={"a.png": {"image/png": "AAAA"}})
    cells = merged(Student().adds(note, below="ask"), new).cells
    assert cells[cells.index(note) - 1].source == NEW["ask"].source


def test_results_and_the_outputs_of_unchanged_cells_are_kept(new):
    new.cells[6].outputs = new.cells[5].outputs = [v4.new_output("stream", text="the course's")]
    student = Student()
    clicked = {"course_result": {"name": "larger", "state": "passed"}}
    kept = {
        "check": v4.new_output("stream", text="Not yet. The sum is not a mean."),
        "question": v4.new_output("display_data", {"text/plain": "Correct."}, metadata=clicked),
        "progress": v4.new_output("stream", text="Lesson 02: 1 of 1 passed\n  [x] cost      passed\n"),
        "set up": v4.new_output("stream", text="mine"),
    }
    for name, output in kept.items():
        student.named[name].outputs = [output]
    shown = [output for cell in merged(student, new).cells for output in cell.get("outputs", [])]
    assert shown == [kept["set up"], kept["question"], kept["check"], kept["progress"]]


def test_a_cell_that_the_update_changed_shows_no_output(new):
    student = Student()
    student.named["set up"].outputs = [v4.new_output("stream", text="mine")]
    new.cells[1].update(source="PATH = None  # or yours", outputs=[v4.new_output("stream", text="ours")])
    assert not any(cell.get("outputs") for cell in merged(student, new).cells)


def explaining(*numbers, prompt="*Write here.*"):
    cells = []
    for number in numbers:
        cells.append(prose(f"Question {number}?", id=f"explain-{number}"))
        cells.append(prose(prompt, id=f"explain-{number}-yours", metadata={"tags": ["own-words"]}))
    return cells


def updated(theirs, given, cells):
    merge = merging.Merge(v4.new_notebook(cells=cells))
    merge.take(theirs, given)
    return merge.notebook({}, "old.ipynb")


@pytest.mark.parametrize("prompt", ["*Write here.*", "*Answer here.*"])
@pytest.mark.parametrize("pasted", [False, True])
def test_a_written_answer_stays_under_its_own_question(prompt, pasted):
    theirs = explaining(1, 2, 3)
    theirs[1].source, theirs[3].source = "My first.", "My second."
    if pasted:
        theirs[3].id, theirs[5].id = "pasted-2", "pasted-3"
    notebook = updated(theirs, explaining(1, 2, 3), explaining(4, 3, 2, prompt=prompt))
    assert said(notebook) == [
        *(f"> {merging.UNASKED}", "My first."),
        *("Question 4?", prompt, "Question 3?", prompt, "Question 2?", "My second."),
    ]
    assert "1 answer" in notebook.cells[0].source


def test_a_second_correction_replaces_the_label_of_the_first():
    given, theirs = [code(STUB, "exercise:cost")], [code(ANSWER, "exercise:cost")]
    for words in "Halve it.", "Divide it by two.":
        lesson = [code(STUB.replace(":\n", f':\n    """{words}"""\n'), "exercise:cost")]
        notebook = updated(theirs, given, lesson)
        theirs, given = notebook.cells, [notebook.cells[0], *lesson]
    note, label, answer = (cell.source for cell in notebook.cells)
    assert ("Divide it" in label, answer, "added" in note) == (True, ANSWER, False)


def test_work_in_a_new_file_of_the_first_release_is_gathered_too(new):
    mine = Student().types("cost", ANSWER).adds(code("a = 1"), below="set up")
    other = Student().types("cost", "def cost(y):\n    return 2").types("question", 'check("larger", "a")')
    notebook = merged(mine, new, other.adds(code("a = 1"), below="set up"))
    assert {ANSWER, 'check("larger", "a")'} < set(said(notebook))
    assert said(notebook).count("a = 1") == 1
    assert any("return 2" in cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert "02_new.ipynb" in notebook.cells[0].source


ACTS = st.lists(
    st.tuples(st.sampled_from(["edit", "add", "duplicate", "delete", "move", "untag"]), st.integers(0, 99)),
    max_size=8,
)


def act_on(cells, acts, who):
    cells = deepcopy(cells)
    for number, (act, where) in enumerate(acts):
        place, words = where % len(cells), f"# {who} {number}"
        if act == "edit":
            cells[place].source += f"\n{words}"
        elif act == "add":
            cells.insert(place, (code if where % 2 else prose)(words))
        elif act == "duplicate" and who == "student":
            cells.insert(place, deepcopy(cells[place]))
        elif act == "delete":
            del cells[place]
        elif act == "move":
            cells.insert(where // 10, cells.pop(place))
        elif act == "untag" and who == "student":
            cells[place].metadata.clear()
            del cells[place]["id"]
            cells[place]["id"] = f"retyped-{number}"
    return cells


@settings(derandomize=True, max_examples=80, deadline=None)
@given(ACTS, ACTS, ACTS)
def test_whatever_both_sides_do_two_updates_lose_no_work_and_no_correction(mine, first, second):
    base = list(OLD.values())
    theirs = act_on(base, mine, "student")
    work = {cell.source for cell in theirs if "# student" in cell.source}
    for acts, who in (first, "first"), (second, "second"):
        lesson = v4.new_notebook(
            cells=act_on([cell for cell in base if "updated" not in cell.source], acts, who)
        )
        merge = merging.Merge(lesson)
        merge.take(theirs, base)
        notebook = merge.notebook({}, "old.ipynb")
        theirs = notebook.cells
        assert len({cell.id for cell in theirs}) == len(theirs)
        assert work <= {cell.source for cell in theirs}
        for cell in lesson.cells:
            if f"# {who}" in cell.source and not role(cell):
                assert cell.source in said(notebook)
        assert len(versions.as_given(notebook, "", lesson)) == len(lesson.cells) + merge.has_work
        base = [*theirs[: merge.has_work], *lesson.cells]
