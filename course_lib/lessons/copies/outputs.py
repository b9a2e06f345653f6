"""Tell the outputs that came with a lesson from those that the student made by running it."""

import hashlib
import json
from functools import cache
from pathlib import Path

from nbformat import NotebookNode

from .. import originals

SHIPPED = "course_outputs"
UPDATE_NOTE = "This lesson was updated on"
DIGEST_LENGTH = 10


def digest(cell: NotebookNode) -> str:
    """Sum up a code cell's execution count and outputs, in a way that no editor's save changes."""
    words = [cell.get("execution_count")]
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        shown = output.get("text", ""), data.get("text/plain", ""), data.get("image/png", "")
        words += [str(text).strip() for text in shown]
    return hashlib.sha256(json.dumps(words).encode()).hexdigest()[:DIGEST_LENGTH]


def mark_as_shipped(lesson: NotebookNode) -> None:
    """Take away the execution counts, and record the outputs. A run then changes every cell's digest."""
    for cell in _code(lesson):
        cell.execution_count = None
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = None
    lesson.metadata[SHIPPED] = [digest(cell) for cell in _code(lesson) if cell.outputs]


def remove_shipped(copy: NotebookNode, name: str) -> None:
    """Leave only the student's own outputs in their copy of the lesson whose file has this name."""
    recorded = copy.metadata.get(SHIPPED)
    if isinstance(recorded, list):
        shipped = [cell for cell in _code(copy) if digest(cell) in recorded]
    else:
        shipped = _shipped_without_a_record(copy, name)
    for cell in shipped:
        clear(cell)


def clear(cell: NotebookNode) -> None:
    """Leave a code cell as it is before it has been run."""
    cell.outputs, cell.execution_count = [], None


def without_any(lesson: NotebookNode) -> NotebookNode:
    """Clear a lesson's outputs, and return it."""
    for cell in _code(lesson):
        clear(cell)
        cell.metadata.get("jupyter", {}).pop("outputs_hidden", None)
    lesson.metadata.pop("widgets", None)  # their saved state can hold an answer
    return lesson


def was_run(cell: NotebookNode) -> bool:
    """Say whether a cell has been run, in a copy from which the shipped outputs have been removed."""
    return bool(cell.get("execution_count") or cell.get("outputs"))


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _shipped_without_a_record(copy: NotebookNode, name: str) -> list[NotebookNode]:
    """Earlier copies kept the course's execution counts, so a student's Run All can repeat a cell exactly.

    Such a cell is theirs if they went on to run a later cell, with a higher count. An earlier update spoils
    that sign, because it put their cells among the course's.
    """
    known = _released()
    if (originals.FOLDER / name).is_file():
        known = known | {digest(cell) for cell in _code(originals.read(originals.FOLDER / name))}
    was_updated = any(UPDATE_NOTE in cell.source for cell in copy.cells)
    shipped, highest_count_below = [], 0
    for cell in reversed(_code(copy)):
        count = cell.execution_count if isinstance(cell.get("execution_count"), int) else 0
        if digest(cell) not in known or "execution" in cell.metadata:  # some editors record each run there
            highest_count_below = max(highest_count_below, count)
        elif was_updated or count >= highest_count_below:
            shipped.append(cell)
    return shipped


@cache
def _released() -> frozenset[str]:
    """Return the digests of the code cells of releases 0.1 and 0.2. Their file must never change."""
    return frozenset(Path(__file__).with_name("released_outputs.txt").read_text(encoding="ascii").split())
