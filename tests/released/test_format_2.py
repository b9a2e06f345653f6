"""What the second release wrote for its users still opens, updates, runs, is reported on and is graded.

format_2.tar.xz was written by commit f021b86 and must never be written again. It holds:

- `my-lessons`, a copy with every answer typed in. Lesson 02 has a note and was run, with one wrong try at
  `cost`. Lesson 00 was never run, and holds the course's own outputs. The other outputs were cleared;
- a project in that folder, and `my-lessons.zip`, a download of lesson 03 and the results;
- two lessons of the `live` and `solutions` exports, and an `exam`;
- `grading`, an nbgrader course in which ada has been graded: she answered one exercise of four.
"""

import csv
import os
import re
import shutil
import sysconfig
import tarfile
from pathlib import Path

import nbformat
import pytest

from course_lib.checker import results
from course_lib.lessons import originals
from course_lib.lessons.classroom import students
from course_lib.lessons.copies import updating
from course_lib.lessons.pages import hand_in
from course_lib.lessons.tags import role, tagged
from tests.released.test_format_1 import assert_all_pass, assert_carried_answers_pass, run  # noqa: F401

ARCHIVE = Path(__file__).with_name("format_2.tar.xz")
with tarfile.open(ARCHIVE) as archive:
    LESSONS = re.findall(r"^my-lessons/(\d\d_\w+\.ipynb)$", "\n".join(archive.getnames()), re.MULTILINE)
NEVER_RUN, RUN = "00_start_here.ipynb", "02_cost_function.ipynb"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="module")
def updated(stored):
    folder = shutil.copytree(stored / "my-lessons", stored / "updated")
    for path in map(folder.joinpath, LESSONS):  # so that even a lesson that has not changed is merged
        path.write_bytes(path.read_bytes().replace(b'"course_fingerprint": "', b'"course_fingerprint": "0'))
    list(updating.update(folder))
    return folder


def cells(path):
    return nbformat.read(path, 4).cells


def code_cells(path):
    return [cell for cell in cells(path) if cell.cell_type == "code"]


@pytest.mark.parametrize("lesson", LESSONS)
def test_an_update_gives_todays_lesson_with_each_answer_once_and_no_old_text(stored, updated, lesson):
    old = nbformat.read(stored / "my-lessons" / lesson, 4)
    given = {cell["source"] for cell in old.metadata.course_cells}
    work = [cell for cell in old.cells if cell.source not in given]
    copy = nbformat.read(updated / lesson, 4)
    nbformat.validate(copy)
    sources = [cell.source for cell in copy.cells]
    assert [sources.count(cell.source) for cell in work] == [1] * len(work)

    answers = {role(cell): cell.source for cell in work if role(cell)}
    expected = [answers.get(role(cell), cell.source) for cell in cells(originals.find(lesson))]
    notes = {cell.source for cell in work if not role(cell)}
    labels = {source for source in sources if source.startswith("> **Th")}
    assert [source for source in sources if source not in (notes | labels) - {*expected}] == expected


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_carried_answers_pass(stored, updated, lesson, run):  # noqa: F811
    assert_carried_answers_pass(run, cells(stored / "my-lessons" / lesson), cells(updated / lesson))


def test_an_update_keeps_the_students_outputs_and_none_of_the_courses(stored, updated):
    assert any(cell.outputs for cell in code_cells(stored / "my-lessons" / NEVER_RUN))
    assert not any(cell.outputs for cell in code_cells(updated / NEVER_RUN))
    theirs = {cell.source: cell.outputs for cell in code_cells(stored / "my-lessons" / RUN)}
    for cell in code_cells(updated / RUN):
        assert cell.outputs == theirs.get(cell.source, []) or results.in_cells([cell])
    assert results.read(updated) == results.read(stored / "my-lessons")


def test_a_page_says_whether_its_lesson_was_run(stored):
    never_run, was_run = (hand_in.page(stored / "my-lessons" / name).decode() for name in (NEVER_RUN, RUN))
    assert "has not been run" in never_run and 'class="output"' not in never_run
    assert "been run" not in was_run and "<img" in was_run and "from $300 to $400" in was_run


def test_the_copy_and_the_zip_are_reported_on(stored):
    for path in "my-lessons", "my-lessons.zip":
        [student] = students.gather([stored / path]).students
        assert student.latest["cost"].state == "passed"
        assert student.mistakes["cost"] == {"summed_not_averaged"}


def test_a_lesson_and_a_solution_run_as_they_are(stored, run):  # noqa: F811
    for path in stored / "my-lessons" / RUN, stored / "solutions" / "12_is_it_real.ipynb":
        assert_all_pass(run, code_cells(path))


def test_the_project_runs(stored, run, monkeypatch):  # noqa: F811
    monkeypatch.chdir(stored / "my-lessons")
    project = code_cells("project_sales.ipynb")
    *_, report = (run(cell.source) for cell in project)
    assert report.splitlines()[:2] == project[-1].outputs[0].text.splitlines()[:2]


def test_fill_finishes_a_live_lesson(stored, run):  # noqa: F811
    live = [cell for cell in code_cells(stored / "live" / RUN) if not cell.source.startswith("explore.")]
    for cell in live:
        if tagged(cell, "live", "exercise", "question", "task"):
            cell.source += "\n%fill"
    assert_all_pass(run, live)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Object of type .* not in session")
def test_the_grading_folder_grades_a_copy(stored, monkeypatch):
    from nbgrader.tests import run_nbgrader

    monkeypatch.chdir(stored / "grading")
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    lesson = Path(RUN).stem
    Path("submitted/bo", lesson).mkdir(parents=True)
    shutil.copy(stored / "my-lessons" / RUN, Path("submitted/bo", lesson))
    for command in ["autograde", lesson], ["generate_feedback", lesson], ["export"]:
        run_nbgrader(command)
    rows = csv.DictReader(Path("grades.csv").read_text().splitlines())
    assert {row["student_id"]: row["score"] for row in rows} == {"ada": "1.0", "bo": "4.0"}
    assert "My note" in Path("feedback/bo", lesson, f"{lesson}.html").read_text(encoding="utf-8")
