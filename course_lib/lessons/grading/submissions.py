"""Make what a student handed in fit to grade. nbgrader_config.json plugs this into `nbgrader autograde`."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, v4
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor

from ...checker.results import checked_by
from ...content.edition import STORED
from ...content.taught import GRADED_WITH
from ...first_release import lessons as first_release
from .. import files, originals
from ..originals import CourseError
from ..tags import defines, role
from .assignments import COPIED_FROM, is_our_copy, mark

NO_ANSWER = re.compile(r"#.*|raise NotImplementedError(\(\))?|\s")


def accept_other_names(notebooks: list[str], **_: Any) -> None:
    """Grade "01_lesson (1).ipynb", which nbgrader would skip, if it is the only notebook handed in."""
    folder = Path(notebooks[0]).parent
    expected = folder / f"{folder.name}.ipynb"
    handed_in = [
        path for path in map(Path, notebooks) if path != expected or not is_our_copy(path.read_bytes())
    ]
    is_of_an_edition = Path("source", folder.name, STORED).is_dir()  # nbgrader runs in the course's folder
    is_a_lesson = is_of_an_edition or expected.name in [path.name for path in originals.shipped()]
    if not is_a_lesson or expected in handed_in or not handed_in:
        return
    expected.unlink(missing_ok=True)  # it was made from what they handed in last time
    notebooks[:] = map(str, handed_in)
    if len(handed_in) == 1:
        notebook = originals.read(handed_in[0])
        notebook.metadata[COPIED_FROM] = handed_in[0].name
        files.create(expected, originals.encode(notebook))
        notebooks[0] = str(expected)


class FindAnswers(NbGraderPreprocessor):
    """Give each exercise one graded check, below its answer. The marks may be missing or doubled."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        about = resources["nbgrader"]
        with Gradebook(about["db_url"]) as gradebook:
            assigned = gradebook.find_notebook(about["notebook"], about["assignment"])
            given = {cell.name: (cell.source, cell.locked) for cell in assigned.source_cells}
            points = {cell.name: cell.max_score for cell in assigned.grade_cells}
        # The kernel must take an edition's exercises from the instructor's folder, not from a student's.
        course = self.parent.parent.coursedir  # of the converter, which owns our exporter
        source_folder = course.format_path(course.source_directory, ".", about["assignment"])
        os.environ[GRADED_WITH] = str(Path(source_folder).resolve())
        checked = [name for source, _ in given.values() for name in checked_by({"source": source})]
        names = [
            name for name in dict.fromkeys(checked) if f"check-{name}" in points and f"answer-{name}" in given
        ]
        if not names:  # an assignment of the instructor's own
            return nb, resources

        starts = {name: _starts(given[f"answer-{name}"][0], name) for name in names}
        _refuse_the_wrong_file(nb, starts, Path(resources["metadata"]["path"]), about["notebook"])
        for name in names:
            source, locked = given[f"check-{name}"]
            check = v4.new_code_cell(source)
            check.metadata["tags"] = [f"check:{name}"]
            mark(
                check,
                f"check-{name}",
                solution=False,
                grade=True,
                locked=locked,
                points=points[f"check-{name}"],
            )
            nb.cells = _with_check(nb.cells, name, starts[name], check)
        _unmark_duplicates(nb)
        nb.nbformat_minor = max(nb.nbformat_minor, 5)  # the first with cell ids
        return nb, resources


def _starts(handed_out: str, name: str) -> set[str]:
    """Return the forms in which an exercise was given: in this assignment, and in the first release."""
    return {NO_ANSWER.sub("", source) for source in [handed_out, *first_release.starting_code(name)]}


def _answers(cells: list[NotebookNode], name: str, starts: set[str]) -> list[NotebookNode]:
    return [cell for cell in cells if defines(cell, name) and NO_ANSWER.sub("", cell.source) not in starts]


def _refuse_the_wrong_file(nb: NotebookNode, starts: dict[str, set[str]], folder: Path, lesson: str) -> None:
    """Stop, for this student alone, where a zero would only mean that their work is in another file."""
    if not any(defines(cell, name) for cell in nb.cells for name in starts):
        raise CourseError(f"{folder} was not graded: its {lesson}.ipynb has none of that lesson's exercises.")

    def work(cells: list[NotebookNode]) -> dict[str, str]:
        return {name: cell.source for name in starts for cell in _answers(cells, name, starts[name])}

    graded, saved = work(nb.cells), (folder / f"{lesson}.ipynb").stat().st_mtime
    for other in sorted(folder.glob("*.ipynb")):
        rival = work(_cells_of(other))
        if rival != graded and (len(rival), other.stat().st_mtime) > (len(graded), saved):
            raise CourseError(
                f"{folder} was not graded: {other.name} has more answers than {lesson}.ipynb, or later ones. "
                "Leave only the one to grade in that folder."
            )


def _cells_of(path: Path) -> list[NotebookNode]:
    with suppress(CourseError):
        return originals.read(path).cells
    return []


def _with_check(
    cells: list[NotebookNode], name: str, starts: set[str], check: NotebookNode
) -> list[NotebookNode]:
    """Return the cells with `check` in place of the student's checks, and no empty copy of the exercise."""
    answers = _answers(cells, name, starts)
    attempts = answers or [cell for cell in cells if defines(cell, name)]
    kept, place = [], None
    for cell in cells:
        grade_id = cell.metadata.get("nbgrader", {}).get("grade_id")
        is_check = grade_id == f"check-{name}" or role(cell) == f"check:{name}"
        if is_check or grade_id == f"answer-{name}":
            cell.metadata.pop("nbgrader", None)
        if answers and defines(cell, name) and cell not in answers:
            continue
        if attempts and cell is attempts[-1]:
            mark(cell, f"answer-{name}", solution=True, grade=False, locked=False)
            place = None
        if not (is_check and re.fullmatch(r"\s*(\w+\.)?check\(.*\s*", cell.source)):
            kept.append(cell)
        if is_check and place is None:
            place = len(kept)
    if place is None:
        place = next((i + 1 for i, cell in enumerate(kept) if attempts and cell is attempts[-1]), len(kept))
    return [*kept[:place], check, *kept[place:]]


def _unmark_duplicates(nb: NotebookNode) -> None:
    """nbgrader leaves an empty mark on a duplicate, and then takes it for an old format and stops."""
    seen = {None}
    for cell in reversed(nb.cells):
        grade_id = cell.metadata.get("nbgrader", {}).get("grade_id")
        if grade_id in seen:
            cell.metadata.pop("nbgrader", None)
        seen.add(grade_id)
        cell["id"] = secrets.token_hex(4)
