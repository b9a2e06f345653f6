import ast
import csv
import os
import subprocess
import sys
import sysconfig

import nbformat
import pytest

from course_lib.lessons import originals
from course_lib.lessons.answers import answered, name_of, tagged
from course_lib.lessons.exports import export

LESSON = "01_simple_linear_regression"


def exercises(notebook):
    return [cell for cell in notebook.cells if tagged(cell, "exercise")]


@pytest.mark.slow
def test_every_handout_holds_the_students_code_and_no_answer(folder):
    from nbgrader.preprocessors import CheckCellMetadata, ClearSolutions

    export("nbgrader", folder)
    for path in originals.paths():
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
        assert not any(".ipynb)" in cell.source for cell in handout.cells)


@pytest.mark.slow
def test_the_round_trip_gives_full_marks_to_right_answers_only(folder, monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # nbgrader calls alembic

    def nbgrader(*arguments):
        subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=folder, check=True)

    export("nbgrader", folder)
    nbgrader("generate_assignment", LESSON)
    students = {
        "blank": lambda cell: cell.source,
        "wrong": lambda cell: f"def {name_of(cell)}(*arguments):\n    return 1.0",
        "right": answered,
    }
    for student, write in students.items():
        submission = nbformat.read(folder / "release" / LESSON / f"{LESSON}.ipynb", 4)
        for cell in exercises(submission):
            cell.source = write(cell)
        (folder / "submitted" / student / LESSON).mkdir(parents=True)
        nbformat.write(submission, folder / "submitted" / student / LESSON / f"{LESSON}.ipynb")
    nbgrader("autograde", LESSON)
    nbgrader("export")

    rows = csv.DictReader((folder / "grades.csv").read_text().splitlines())
    scores = {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}
    full = len(exercises(submission))
    assert full >= 3
    assert scores == {"blank": (0, full), "wrong": (0, full), "right": (full, full)}
