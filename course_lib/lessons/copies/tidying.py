"""Undo the changes to a lesson that are no work of the student's, such as splitting or duplicating."""

from copy import deepcopy

from nbformat import NotebookNode

from ..tags import defines, name_of, role, tagged
from .pairing import Cells, text


def tidied(theirs: Cells, given: Cells) -> list[NotebookNode]:
    """Return a copy of the cells in which the first with each tag is the one that holds the answer."""
    cells = [deepcopy(cell) for cell in theirs if cell.source.strip() or cell.get("attachments")]
    present, ours = {text(cell) for cell in cells}, {text(cell) for cell in given}
    for original in given:
        if text(original) not in present:
            cells = _rejoined(cells, original)
    for original in given:
        if tagged(original, "exercise"):
            _adopt_an_answer(cells, original, ours)
    answered = {role(cell) for cell in cells if text(cell) not in ours}
    return [
        cell
        for cell in cells
        if not (
            tagged(cell, "exercise", "question", "task") and text(cell) in ours and role(cell) in answered
        )
    ]


def _rejoined(cells: list[NotebookNode], original: NotebookNode) -> list[NotebookNode]:
    """If a cell was split and its pieces were not edited, make it whole again."""
    rest, pieces = "".join(original.source.split()), []
    for place, cell in enumerate(cells):
        piece = "".join(cell.source.split())
        if piece and cell.cell_type == original.cell_type and rest.startswith(piece):
            rest = rest.removeprefix(piece)
            pieces.append(place)
    if rest or len(pieces) < 2:
        return cells
    cells[pieces[0]].source = original.source
    return [cell for place, cell in enumerate(cells) if place not in pieces[1:]]


def _adopt_an_answer(cells: Cells, exercise: NotebookNode, ours: set[tuple[str, str]]) -> None:
    """Tag an answer in an added cell, if the exercise's empty cell would otherwise undo it."""
    own_cells = [cell for cell in cells if role(cell) == role(exercise)]
    if any(text(cell) not in ours for cell in own_cells):
        return
    for cell in cells:
        if own_cells and cell is own_cells[-1]:
            return
        if not role(cell) and text(cell) not in ours and defines(cell, name_of(exercise)):
            cell.metadata["tags"] = [*cell.metadata.get("tags", []), role(exercise)]
            return
