import ast
import csv
import json
import os
import re
import shlex
import sys
import sysconfig
import zipfile
from contextlib import chdir
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from course_lib.command.cli import main
from course_lib.lessons import originals
from course_lib.lessons.answers import answered
from course_lib.lessons.copies import versions
from course_lib.lessons.exports import export
from course_lib.lessons.originals import CourseError
from course_lib.lessons.tags import name_of, tagged
from tests.released.test_format_1 import STORED

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:Object of type .* not in session", "ignore:Non-unique cell id"),
]

LESSON = "01_simple_linear_regression"
MANUAL = (Path(__file__).parents[3] / "docs" / "grading.md").read_text(encoding="utf-8")
SETTING_UP, COLLECTING, BY_HAND, MARKS, CONFIG, RELEASING, SUBMITTING, RETURNING, READING = re.findall(
    r"^```\w+\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE
)


def exercises(notebook):
    return [cell for cell in notebook.cells if tagged(cell, "exercise")]


def test_every_handout_holds_the_students_code_and_no_answer(folder):
    from nbgrader.preprocessors import CheckCellMetadata, ClearSolutions

    export("nbgrader", folder)
    for path in originals.paths():
        if not exercises(originals.read(path)):
            assert not (folder / "source" / path.stem).exists()
            continue
        source = nbformat.read(folder / "source" / path.stem / path.name, 4)
        CheckCellMetadata().preprocess(source, {})
        for cell in exercises(source):
            ast.parse(cell.source)
        handout, _ = ClearSolutions().preprocess(source, {})
        for handed, given in zip(exercises(handout), exercises(originals.read(path)), strict=True):
            code = [ast.unparse(ast.parse(cell.source)) for cell in (handed, given)]
            assert code[0] == code[1].removesuffix("\n    raise NotImplementedError") + (
                "\n    raise NotImplementedError()"
            )
        assert not any(re.search(r"\]\((?!https)[^)]*\.ipynb", cell.source) for cell in handout.cells)


def follow(commands, folder, may_fail=""):
    """Run a block of the manual in this environment, and return what it logged."""
    from nbgrader.tests import run_nbgrader  # in this process, which saves seconds for each command

    log = ""
    for line in commands.splitlines():
        program, *arguments = shlex.split(line.removeprefix("uv run --extra grading "), comments=True)
        if program == "cd":
            folder /= arguments[0]
        elif program == "course":
            with chdir(folder):
                main(arguments)
        else:
            assert program == "nbgrader"
            with chdir(folder):
                log += run_nbgrader(arguments, retcode=int(arguments[0] == may_fail))
    return log


def answering(notebook, write=answered):
    """Return the notebook with answers, and without the code that no answer needs: that only takes time."""
    notebook = deepcopy(notebook)
    for cell in exercises(notebook):
        cell.source = write(cell)
    notebook.cells = [
        cell
        for cell in notebook.cells
        if cell.cell_type != "code" or tagged(cell, "exercise", "check") or "import " in cell.source
    ]
    return notebook


def in_a_muddle(handout):
    """Right answers, with cells duplicated, deleted and out of order, and a warning."""
    notebook = answering(handout)
    first, second, third, *_ = exercises(notebook)
    checks = [cell for cell in notebook.cells if tagged(cell, "check")]
    notebook.cells.insert(notebook.cells.index(first) + 1, deepcopy(exercises(handout)[0]))
    notebook.cells.insert(notebook.cells.index(checks[0]), deepcopy(checks[0]))
    notebook.cells.remove(checks[1])
    second.source = second.source.replace("    return", "    np.log(0)\n    return", 1)
    notebook.cells.append(v4.new_code_cell(third.source))
    third.source = exercises(handout)[2].source
    return notebook


def wrongly(cell):
    return f"def {name_of(cell)}(*arguments):\n    return 1.0"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """The folder of an instructor who has followed the manual as far as the handout."""
    home = tmp_path_factory.mktemp("instructor")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # as uv run does
        patch.setenv("JUPYTER_DATA_DIR", str(home / "data"))
        follow(SETTING_UP, home)
        yield home / "grading"


def handout_in(course):
    return nbformat.read(course / "release" / LESSON / f"{LESSON}.ipynb", 4)


def scores(course):
    rows = csv.DictReader((course / "grades.csv").read_text().splitlines())
    return {row["student_id"]: row["score"] for row in rows}


def test_from_handout_to_feedback_no_zero_is_silent(course):
    handout, file = handout_in(course), f"{LESSON}.ipynb"
    blank = answering(handout, lambda cell: cell.source)
    wrong = answering(handout, wrongly)
    exercises(wrong)[0].source = "def ("
    exercises(wrong)[1].source = exercises(handout)[1].source
    released = nbformat.reads(STORED[f"my-lessons/{file}"], 4)
    handed_in = {
        "a_muddle": {file: in_a_muddle(handout)},
        "damaged": {file: {"cells": "none"}},
        "old_copy": {file: answering(released, lambda cell: cell.source)},
        "own_copy": {f"{LESSON} (1).ipynb": answering(versions.stamped(originals.find(LESSON)))},
        "two_files": {file: blank, f"{LESSON}-Copy1.ipynb": answering(handout)},
        "Wrong, Wendy": {file: wrong},
        "wrong_lesson": {file: originals.read(originals.find("0"))},
    }
    for student, notebooks in handed_in.items():
        (course / "submitted" / student / LESSON).mkdir(parents=True)
        for name, notebook in notebooks.items():
            (course / "submitted" / student / LESSON / name).write_text(json.dumps(notebook))
    log = follow(BY_HAND, course, may_fail="autograde")

    refused = {"damaged", "two_files", "wrong_lesson"}
    assert set(re.findall(r"error processing assignment '\w+' for student '(\w+)'", log)) == refused
    assert "-Copy1.ipynb has more answers" in log
    full = len(exercises(handout))
    assert {student for student, score in scores(course).items() if score == "not graded"} == refused
    graded = {student: float(score) for student, score in scores(course).items() if student not in refused}
    assert graded == {
        "a_muddle": full,
        "old_copy": len(exercises(released)),
        "own_copy": full,
        "Wrong, Wendy": 0,
    }

    page = (course / "feedback" / "Wrong, Wendy" / LESSON / f"{LESSON}.html").read_text(encoding="utf-8")
    assert ">line_cost</a> (Score:" in page
    assert page.count('class="course-verdict"') == full
    assert "<mfrac>" in page
    assert not re.search(r"most recent call|AssertionError|<script|\\frac", page)


def clear_away(course, elsewhere):
    for earlier in "submitted", "autograded", "feedback":
        if (course / earlier).exists():
            (course / earlier).rename(elsewhere / earlier)


def test_from_a_download_to_the_marks_and_a_notebook_that_is_handed_in_again(course, tmp_path):
    clear_away(course, tmp_path)
    first_try = answering(handout_in(course))
    first_try.cells.append(v4.new_markdown_cell("My own words.", metadata={"tags": ["own-words"]}))
    second_try = deepcopy(first_try)
    exercises(second_try)[-1].source = exercises(handout_in(course))[-1].source
    with zipfile.ZipFile(course / "submissions.zip", "w") as download:
        download.writestr("lovelaceada_101_9001_homework.ipynb", json.dumps(first_try))
    (course / "gradebook.csv").write_text('Student,ID,Section\n"Lovelace, Ada",101,A\n')
    full = len(exercises(first_try))

    follow(COLLECTING + BY_HAND + MARKS, course)
    assert (course / "marks.csv").read_text().splitlines()[1] == f'"Lovelace, Ada",101,A,{full}'
    (course / "submitted" / "101" / LESSON / "homework.ipynb").write_text(json.dumps(second_try))
    follow(BY_HAND, course)
    assert float(scores(course)["101"]) == full - 1
    page = (course / "feedback" / "101" / LESSON / f"{LESSON}.html").read_text(encoding="utf-8")
    assert f"Score: {full - 1}.0 / {full}.0" in page and "My own words." in page


@pytest.mark.skipif(sys.platform == "win32", reason="nbgrader's exchange does not run on Windows")
def test_the_exchange_takes_the_handout_out_and_the_feedback_back(course, tmp_path):
    (tmp_path / "exchange").mkdir()
    (tmp_path / "exchange").chmod(0o777)
    student = tmp_path / "student"
    student.mkdir()
    for folder in course, student:
        (folder / "nbgrader_config.py").write_text(
            CONFIG.replace('"/srv/nbgrader/exchange"', repr(str(tmp_path / "exchange")))
        )
    clear_away(course, tmp_path)
    follow(RELEASING, course)
    fetching, submitting = SUBMITTING.splitlines()
    follow(fetching, student)
    path = student / LESSON / f"{LESSON}.ipynb"
    nbformat.write(answering(nbformat.read(path, 4)), path)
    follow(submitting, student)
    follow(RETURNING, course)
    follow(READING, student)
    [page] = student.glob(f"{LESSON}/feedback/*/{LESSON}.html")
    full = len(exercises(handout_in(course)))
    assert f"Score: {full}.0 / {full}.0" in page.read_text(encoding="utf-8")


def test_a_kernel_without_the_course_is_an_error_and_no_zero():
    from course_lib.lessons.grading.feedback import ShowVerdicts

    def failing(ename, evalue, **metadata):
        error = v4.new_output("error", ename=ename, evalue=evalue, traceback=[])
        return v4.new_code_cell(outputs=[error], metadata=metadata)

    cells = [
        failing("ModuleNotFoundError", "No module named 'course_lib'"),
        failing("NameError", "name 'check' is not defined", tags=["check:cost"], nbgrader={"grade": True}),
    ]
    with pytest.raises(CourseError, match=r"ada was not graded.*No module named 'course_lib'"):
        ShowVerdicts().preprocess(v4.new_notebook(cells=cells), {"nbgrader": {"student": "ada"}})
