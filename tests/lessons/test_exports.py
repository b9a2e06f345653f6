import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat import v4

from course_lib.lessons import originals
from course_lib.lessons.answers import answered, clear
from course_lib.lessons.exports import export
from course_lib.lessons.originals import CourseError
from course_lib.lessons.tags import tagged

# Drawing figures and explorers is most of a lesson's time, and nbval does it already.
NO_PICTURES = """
from unittest import mock
from course_lib import explore

for name in explore.__all__:
    setattr(explore, name, mock.create_autospec(getattr(explore, name), return_value=None))
formatter = get_ipython().display_formatter
formatter.active_types = ["text/plain"]
formatter.mimebundle_formatter.enabled = False
formatter.formatters["text/plain"].for_type_by_name(
    "course_lib.checker.page", "Output", lambda verdict, page, cycle: page.text(verdict.text)
)
"""


def exported(kind, folder):
    export(kind, folder)
    return [nbformat.read(path, 4) for path in sorted(folder.rglob("*.ipynb"))]


def run_all(lessons, folder):
    """Run the lessons, with no name carried from one to the next. One kernel saves importing for each."""
    cells = [v4.new_code_cell(NO_PICTURES)]
    for lesson in lessons:
        cells += [v4.new_code_cell("%reset -f"), *lesson.cells]
    for number, cell in enumerate(cells):
        cell.id = str(number)
    NotebookClient(v4.new_notebook(cells=cells), timeout=120).execute(cwd=folder)
    return cells


def printed(cell):
    return "".join(
        output.get("text") or output.get("data", {}).get("text/plain", "") for output in cell.outputs
    )


@pytest.mark.parametrize("kind", ["solutions", "live", "nbgrader"])
def test_an_export_is_valid_can_be_resumed_and_overwrites_nothing(kind, folder, snapshot):
    lessons = exported(kind, folder)
    assert len(lessons) == len(originals.paths()) - (kind == "nbgrader")  # the review has nothing to grade
    for lesson in lessons:
        nbformat.validate(lesson)

    whole = snapshot(folder)
    assert all(path.with_name("glossary.md") in whole for path in whole if path.suffix == ".ipynb")
    first, last = min(whole), max(whole)
    first.unlink()
    export(kind, folder)
    assert snapshot(folder) == whole

    first.unlink()
    last.write_text("my notes")
    before = snapshot(folder)
    with pytest.raises(CourseError, match=f"{last.name} is in the way"):
        export(kind, folder)
    assert snapshot(folder) == before


def test_a_broken_lesson_stops_the_export_before_it_writes(release, folder):
    (originals.FOLDER / "01_line.ipynb").write_text("{")
    with pytest.raises(CourseError, match=r"01_line\.ipynb is not a valid notebook"):
        export("solutions", folder)
    assert not folder.exists()


def test_the_solutions_pass_every_check_strictly(folder):
    cells = run_all(exported("solutions", folder), folder)
    checks = [cell for cell in cells if tagged(cell, "check", "question")]
    assert checks
    for cell in checks:
        assert "strict=True" in cell.source
        assert printed(cell).startswith("Correct.")
    for cell in cells:
        if tagged(cell, "task"):
            assert re.search(r"^[^#\s]", cell.source, re.MULTILINE), "a task has no worked version"


@pytest.mark.slow
def test_run_all_does_not_stop_in_an_untouched_live_notebook(folder):
    cells = run_all(exported("live", folder), folder)
    prompts = [cell for cell in cells if tagged(cell, "live")]
    assert prompts
    for cell in prompts:
        assert re.fullmatch(r"# .+\n", cell.source)


@pytest.mark.parametrize("path", originals.paths(), ids=lambda path: path.stem)
def test_clearing_a_lesson_that_holds_no_answers_changes_nothing(path):
    """If this fails, make the cell agree with its exercise: see "Exports" in docs/teaching.md."""
    lesson = originals.read(path)
    clear(lesson)
    assert [cell.source for cell in lesson.cells] == [cell.source for cell in originals.read(path).cells]


@pytest.mark.parametrize("kind", ["live", "nbgrader"])
def test_answers_typed_into_the_lessons_stay_out_of_a_handout(kind, tmp_path, monkeypatch):
    def code(lessons):
        return [re.sub(r"(?<=\.\.\.\)) +#.*", "", cell.source) for lesson in lessons for cell in lesson.cells]

    clean = code(exported(kind, tmp_path / "clean"))
    (tmp_path / "typed").mkdir()
    for path in originals.paths():
        lesson = originals.read(path)
        for cell in list(lesson.cells):
            if tagged(cell, "exercise", "question"):
                lesson.cells.append(v4.new_code_cell(answered(cell)))
            cell.source = f"{cell.source}\nmine = 1" if tagged(cell, "task") else answered(cell)
        (tmp_path / "typed" / path.name).write_bytes(originals.encode(lesson))
    monkeypatch.setattr(originals, "FOLDER", tmp_path / "typed")
    assert code(exported(kind, tmp_path / "out")) == clean
