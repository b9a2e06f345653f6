"""What the first release wrote for its users still runs, and its answers still pass.

format_1.tar.xz was written by commit 45aa741 and must never be written again. It holds `my-lessons` (a copy
with every answer typed in and its outputs cleared) and the `live`, `solutions` and `nbgrader` exports.
"""

import re
import sys
import tarfile
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from course_lib.lessons import fill
from course_lib.lessons.tags import role, tagged

IMPORT = re.compile(r"^(?:from \S+ )?import (?:\([^)]*\)|.*)", re.MULTILINE)
ARCHIVE = Path(__file__).with_name("format_1.tar.xz")
with tarfile.open(ARCHIVE) as archive:
    STORED = {
        member.name: archive.extractfile(member).read().decode() for member in archive if member.isfile()
    }
LESSONS = [Path(name).stem for name in STORED if name.startswith("my-lessons/")]


def code_cells(name):
    return [cell for cell in nbformat.reads(STORED[name], 4).cells if cell.cell_type == "code"]


@pytest.fixture
def run(monkeypatch, tmp_path, capsys):
    """Run a cell in IPython, and return what it showed as text."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    monkeypatch.chdir(tmp_path)
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}), ipython_dir=str(tmp_path))
    monkeypatch.setattr(fill, "get_ipython", lambda: shell)

    def run_cell(source):
        shell.run_cell(source, silent=True).raise_error()
        return capsys.readouterr().out

    return run_cell


def assert_carried_answers_pass(run, old_cells, updated_cells):
    """Run only the imports, and the exercises and checks that the old copy had."""
    released = {role(cell) for cell in old_cells if tagged(cell, "exercise", "check")}
    for cell in updated_cells:
        if role(cell) in released:
            shown = run(cell.source)
            assert not tagged(cell, "check") or shown.startswith("Correct."), shown
        elif cell.cell_type == "code" and not role(cell):
            run("\n".join(IMPORT.findall(cell.source)))


def assert_all_pass(run, cells):
    verdicts = [(cell, run(cell.source)) for cell in cells]
    checked = [shown for cell, shown in verdicts if tagged(cell, "check", "question")]
    assert checked
    assert [shown for shown in checked if not shown.startswith("Correct.")] == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_students_answers_pass(run, lesson):
    assert_all_pass(run, code_cells(f"my-lessons/{lesson}.ipynb"))


def test_the_solutions_pass(run):
    assert_all_pass(run, code_cells("solutions/06_normal_equation.ipynb"))


def test_an_nbgrader_assignment_passes(run):
    cells = code_cells("nbgrader/source/01_simple_linear_regression/01_simple_linear_regression.ipynb")
    assert_all_pass(run, [cell for cell in cells if not tagged(cell, "question")])


@pytest.mark.parametrize("lesson", LESSONS)
def test_fill_finishes_a_live_lesson(run, lesson):
    cells = [cell for cell in code_cells(f"live/{lesson}.ipynb") if not cell.source.startswith("explore.")]
    for cell in cells:
        if tagged(cell, "live", "exercise", "question", "task"):
            cell.source += "\n%fill"
    assert_all_pass(run, cells)
