"""The teacher's versions of the lessons, each made from the student's version."""

import os
from pathlib import Path

from nbformat import NotebookNode

from . import files, originals
from .answers import answered, clear, strict
from .copies import outputs
from .editions import storing
from .grading import assignments
from .originals import CourseError
from .slides import live
from .tags import tagged


def export(kind: str, folder: Path) -> int:
    """Write one version of every lesson into `folder`, and return how many lessons there are."""
    # The outputs say "Not attempted" under every exercise, and give predictions away.
    lessons = {path: outputs.without_any(originals.read(path)) for path in originals.paths()}
    if kind == "nbgrader":  # a lesson with no exercise would give every student 0 out of 0
        lessons = {path: lesson for path, lesson in lessons.items() if _has_exercises(lesson)}
        if not lessons:
            raise CourseError("None of these lessons has an exercise, so there is nothing to grade.")
    beside = {Path(page.name): page.read_bytes() for page in originals.pages()}
    beside |= {place: path.read_bytes() for place, path in originals.data().items()}
    beside |= storing.contents(with_lessons=kind == "live")  # %fill reads the lessons
    contents = {}
    for original, lesson in lessons.items():
        clear(lesson)
        path = folder / original.name
        if kind == "solutions":
            _solve(lesson)
        elif kind == "live":
            live.convert(lesson, original.stem)
        else:
            assignments.convert(lesson)
            contents[folder / assignments.CONFIG.name] = assignments.CONFIG.read_bytes()
            path = folder / "source" / original.stem / original.name
        contents[path] = originals.encode(lesson)
        contents |= {path.parent / place: content for place, content in beside.items()}
    write_new(contents)
    return len(lessons)


def write_new(contents: dict[Path, bytes]) -> None:
    """Write the files, or none if one would be overwritten."""
    # A file that is already right is no obstacle, so an interrupted export can be run again.
    present = [path for path in contents if os.path.lexists(path)]
    for path in present:
        if not path.is_file() or path.read_bytes() != contents[path]:
            raise CourseError(f"{path} is in the way, so nothing was written. Export to a new folder.")
    for path, content in contents.items():
        if path not in present:
            files.create(path, content)


def _has_exercises(lesson: NotebookNode) -> bool:
    return any(tagged(cell, "exercise") for cell in lesson.cells)


def _solve(lesson: NotebookNode) -> None:
    for cell in lesson.cells:
        cell.source = strict(answered(cell)) if tagged(cell, "check", "question") else answered(cell)
        if tagged(cell, "reveal"):  # there is nothing left to give away
            cell.metadata.pop("jupyter", None)
            cell.metadata.pop("transient", None)
