"""Give an author's cells their tags and their stubs, so that the author has to write only the check."""

import ast
import re
from collections.abc import Iterable
from itertools import pairwise

from nbformat import NotebookNode, v4

from ..authoring import Exercise, Question
from ..checker.results import checked_by
from ..exercises.catalogue import ITEMS
from .answers import OWN_WORDS_PROMPT
from .tags import OWN_WORDS, defines, name_of, role, tagged

CALLS_REVEAL = re.compile(r"^(?:\w+\.)?reveal\(", re.MULTILINE)


def _tag(cell: NotebookNode, tag: str) -> None:
    if tag not in cell.metadata.setdefault("tags", []):
        cell.metadata.tags.append(tag)


def complete(lesson: NotebookNode) -> None:
    """Tag each cell that checks an item, and the cell above it in which the student writes the function."""
    drop_false_tags(lesson.cells)
    checked = [name for cell in lesson.cells if cell.cell_type == "code" for name in checked_by(cell)]
    lesson.cells = [piece for cell in lesson.cells for piece in _pieces(cell, set(checked) & set(ITEMS))]
    for above, cell in list(zip([None, *lesson.cells], lesson.cells, strict=False)):
        if cell.cell_type != "code":
            if cell.source.strip() == OWN_WORDS_PROMPT:
                _tag(cell, OWN_WORDS)
            continue
        if CALLS_REVEAL.search(cell.source):
            _tag(cell, "reveal")
        name = next(iter(checked_by(cell)), "")
        if isinstance(ITEMS.get(name), Question):
            if above is not None and above.cell_type == "markdown" and not role(cell):
                _tag(above, "ask")
            _tag(cell, f"question:{name}")
        elif isinstance(exercise := ITEMS.get(name), Exercise):
            _tag(cell, f"check:{name}")
            _tag(_answer_cell(lesson, name, exercise, check=cell), f"exercise:{name}")


def write_stubs(lesson: NotebookNode) -> None:
    """Put each exercise's own stub into its cell, in place of whatever is there."""
    for cell in lesson.cells:
        if tagged(cell, "exercise") and isinstance(exercise := ITEMS.get(name_of(cell)), Exercise):
            cell.source = exercise.stub


def fold(cell: NotebookNode) -> None:
    """Hide code that gives an answer away: Jupyter folds it, and nbconvert leaves it out."""
    cell.metadata["jupyter"] = {"source_hidden": True}
    cell.metadata["transient"] = {"remove_source": True}


def drop_false_tags(cells: Iterable[NotebookNode]) -> None:
    """Take away the tag of a cell that was copied from one exercise, and rewritten for another."""
    for cell in cells:
        name = name_of(cell)
        if tagged(cell, "exercise"):
            is_false = not defines(cell, name) and bool(re.search(r"^def ", cell.source, re.MULTILINE))
        else:
            is_false = tagged(cell, "check", "question") and name not in checked_by(cell)
        if is_false:
            cell.metadata.tags.remove(role(cell))


def _pieces(cell: NotebookNode, names: set[str]) -> list[NotebookNode]:
    """Split a cell so that each answer and each check is alone. Each is replaced or graded as a whole."""
    if cell.cell_type != "code" or not any(name in cell.source for name in names):
        return [cell]
    lines = cell.source.split("\n")
    try:  # a line such as %matplotlib inline is not Python
        statements = ast.parse(re.sub(r"^[%!].*", "pass", cell.source, flags=re.MULTILINE)).body
    except SyntaxError:
        return [cell]

    def is_an_item(statement: ast.stmt) -> bool:
        alone = NotebookNode(cell_type="code", source=ast.unparse(statement))
        return any(defines(alone, name) for name in names) or bool(names & set(checked_by(alone)))

    ends = [one.end_lineno for one, other in pairwise(statements) if is_an_item(one) or is_an_item(other)]
    if not ends or (tagged(cell, "exercise") and not checked_by(cell)):  # an answer may have helpers
        return [cell]
    sources = ("\n".join(lines[start:end]).strip("\n") for start, end in pairwise([0, *ends, None]))
    return [
        v4.new_code_cell(source, id=f"{cell.get('id', 'cell')[:60]}-{number}")
        for number, source in enumerate(filter(None, sources), start=1)
    ]


def _answer_cell(lesson: NotebookNode, name: str, exercise: Exercise, check: NotebookNode) -> NotebookNode:
    """Return the cell in which the student writes the function. Make one if there is none."""
    place = next(place for place, cell in enumerate(lesson.cells) if cell is check)
    above = lesson.cells[:place][::-1]
    for cell in [*(cell for cell in above if role(cell) == f"exercise:{name}"), *above]:
        if role(cell) == f"exercise:{name}" or defines(cell, name):
            return cell
    lesson.cells.insert(place, v4.new_code_cell(exercise.stub, id=f"exercise-{name}"[:64]))
    return lesson.cells[place]
