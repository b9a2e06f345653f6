"""What a copy remembers of the lesson that it came from, so that an update can tell whose words are whose.

Every later release must read what this one writes: see docs/stored-copies.md.
"""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict

from ...first_release import lessons as first_release
from .. import originals
from ..originals import CourseError
from . import outputs

STAMP = "course_fingerprint"
RECORD = "course_cells"


def fingerprint(cells: Iterable[NotebookNode]) -> str:
    """Sum up what the cells say. A run changes outputs and can add an empty cell: neither counts."""
    said = [[cell.cell_type, cell.source] for cell in cells if cell.source.strip()]
    return hashlib.sha256(json.dumps(said).encode()).hexdigest()


def stamp(path: Path) -> str | None:
    """Return the version of the lesson that a file was made from, or None if it is no copy of ours."""
    with suppress(CourseError):
        return originals.read(path).metadata.get(STAMP)
    return None


def record(cells: Iterable[NotebookNode]) -> list[dict[str, Any]]:
    """Return what a copy stores about these cells."""
    return [
        {
            "id": cell.get("id", ""),
            "cell_type": cell.cell_type,
            "tags": list(cell.metadata.get("tags", [])),
            "source": cell.source,
        }
        for cell in cells
    ]


def stamped(original: Path) -> NotebookNode:
    """Return a lesson as a student gets it."""
    lesson = originals.read(original)
    lesson.metadata[STAMP] = fingerprint(lesson.cells)
    lesson.metadata[RECORD] = record(lesson.cells)
    outputs.mark_as_shipped(lesson)
    return lesson


def recorded(copy: NotebookNode) -> list[NotebookNode] | None:
    """Return the cells that a copy started with, if it has a record of them that can be read."""
    with suppress(KeyError, TypeError):
        return _cells(copy.metadata[RECORD])
    return None


def as_given(copy: NotebookNode, name: str, lesson: NotebookNode) -> list[NotebookNode]:
    """Return the cells that the student was given. Failing that, any that the lesson is known to have had."""
    if (cells := recorded(copy)) is not None:
        return cells
    released = _cells(first_release.records().get(name, []))
    if fingerprint(released) == copy.metadata.get(STAMP):
        return released
    if fingerprint(copy.cells) == copy.metadata.get(STAMP):
        return copy.cells
    known = {cell.source for cell in released}
    return released + [cell for cell in lesson.cells if cell.source not in known]


def _cells(stored: Any) -> list[NotebookNode]:
    for entry in stored:
        texts = entry["id"], entry["cell_type"], entry["source"], *entry["tags"]
        if not all(isinstance(text, str) for text in texts):
            raise TypeError("the record is damaged")
    return [from_dict({**entry, "metadata": {"tags": entry["tags"]}}) for entry in stored]
