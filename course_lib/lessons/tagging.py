"""Give an author's cells their tags and their stubs, so that the author has to write only the check."""

import re

from nbformat import NotebookNode, v4

from ..authoring import Exercise, Question
from ..checker.results import checked_by
from ..exercises.catalogue import ITEMS
from .tags import defines, role

CALLS_REVEAL = re.compile(r"^(?:\w+\.)?reveal\(", re.MULTILINE)


def _tag(cell: NotebookNode, tag: str) -> None:
    if tag not in cell.metadata.setdefault("tags", []):
        cell.metadata.tags.append(tag)


def complete(lesson: NotebookNode) -> None:
    """Tag each cell that checks an item, and write each exercise's stub into a cell above its check."""
    for cell in [cell for cell in lesson.cells if cell.cell_type == "code"]:
        if CALLS_REVEAL.search(cell.source):
            _tag(cell, "reveal")
        name = next(iter(checked_by(cell)), "")
        if isinstance(ITEMS.get(name), Question):
            _tag(cell, f"question:{name}")
        elif isinstance(exercise := ITEMS.get(name), Exercise):
            _tag(cell, f"check:{name}")
            answer = _answer_cell(lesson, name, check=cell)
            _tag(answer, f"exercise:{name}")
            answer.source = exercise.stub


def _answer_cell(lesson: NotebookNode, name: str, check: NotebookNode) -> NotebookNode:
    """Return the cell in which the student writes the function. Make one if there is none."""
    place = lesson.cells.index(check)
    for cell in reversed(lesson.cells[:place]):
        if role(cell) == f"exercise:{name}" or defines(cell, name):
            return cell
    lesson.cells.insert(place, v4.new_code_cell(id=f"exercise-{name}"[:64]))
    return lesson.cells[place]
