"""A lesson as an nbgrader assignment: each exercise is an answer cell, and its check carries the points."""

import ast
import re
from pathlib import Path

from nbformat import NotebookNode

from ..answers import answered, strict
from ..editions import links
from ..tags import name_of, tagged

POINTS = 1
# JSON, because nbgrader reads it as well as an instructor's own nbgrader_config.py.
CONFIG = Path(__file__).with_name("nbgrader_config.json")
STUB = re.compile(r"\n +raise NotImplementedError.*\s*\Z")
COPIED_FROM = "course_copied_from"  # in the metadata of a submission that was copied to its assignment's name


def convert(lesson: NotebookNode) -> None:
    """Mark up the lesson, in place. Questions and open tasks stay as they are, with no points."""
    for cell in lesson.cells:
        if tagged(cell, "exercise"):
            cell.source = _with_solution(cell.source, answered(cell))
            mark(cell, f"answer-{name_of(cell)}", solution=True, grade=False, locked=False)
        elif tagged(cell, "check"):
            cell.source = strict(cell.source)  # nbgrader gives full marks to a check that only prints
            mark(cell, f"check-{name_of(cell)}", solution=False, grade=True, locked=True, points=POINTS)
        elif cell.cell_type == "markdown":
            cell.source = links.only_to([], cell.source)  # an assignment is handed out alone


def _with_solution(given: str, answer: str) -> str:
    """Return what the student is given, then the answer in the region that nbgrader swaps for its stub."""
    head = STUB.sub("", given)
    if head != given and not answer.startswith(head + "\n"):  # an instructor's stub, in their own words
        definition = ast.parse(answer).body[0]
        assert isinstance(definition, ast.FunctionDef)
        docstring_end = definition.body[0].end_lineno if ast.get_docstring(definition) else 1
        answer = "\n".join([head, *answer.splitlines()[docstring_end:]])
    if head == given:
        head += "\n    # Fix the lines above. You can delete the placeholder below."
    # Where the answer does not continue the given lines, as in a bug hunt, it defines the function again.
    rest = answer.removeprefix(head + "\n")
    return f"{head}\n    ### BEGIN SOLUTION\n{rest}\n    ### END SOLUTION"


def is_our_copy(content: bytes) -> bool:
    """Say whether a file in submitted/ is only a copy, which grading made of the one that was handed in."""
    return f'"{COPIED_FROM}"'.encode() in content


def mark(cell: NotebookNode, grade_id: str, **fields: float) -> None:
    """Give the cell nbgrader's metadata."""
    cell.metadata["nbgrader"] = {"schema_version": 3, "grade_id": grade_id, "task": False, **fields}
