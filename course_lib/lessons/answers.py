"""What a cell holds before it is answered, and after."""

import re
from itertools import takewhile

from nbformat import NotebookNode

from .. import exercises
from ..authoring import Exercise
from ..exercises.catalogue import ITEMS
from .tags import OWN_WORDS, defines, name_of, role, tagged

OWN_WORDS_PROMPT = (
    "*Double-click this cell, write your answer in place of this sentence, and press Shift+Enter.*"
)
ANSWERED_QUESTION = re.compile(r"""check\(\s*["'](\w+)["']\s*,\s*(?:["']|[-+\d]|\.\d)""")


def answered(cell: NotebookNode) -> str:
    """Return the cell's source with the answer written in, if it asks for one."""
    if tagged(cell, "exercise", "task"):
        return exercises.answer_source(name_of(cell)).rstrip()
    if tagged(cell, "question"):
        return cell.source.replace("...)", f"{exercises.answer_source(name_of(cell))})", 1)
    return cell.source


def unanswered(cell: NotebookNode) -> str:
    """Return the cell's source as a student first sees it, whatever has been typed into it since."""
    name = name_of(cell)
    if tagged(cell, "exercise") and isinstance(exercise := ITEMS.get(name), Exercise):
        return exercise.stub
    if tagged(cell, "question"):
        untouched = re.fullmatch(rf'check\("{name}", \.\.\.\)( +#.*)?\s*', cell.source)
        return cell.source if untouched else f'check("{name}", ...)'
    if tagged(cell, "check"):
        untouched = re.fullmatch(rf'check\("{name}", {name}\)( +#.*)?\s*', cell.source)
        return cell.source if untouched else f'check("{name}", {name})'
    if tagged(cell, "task"):
        return "\n".join(takewhile(lambda line: line.startswith("#"), cell.source.splitlines()))
    return cell.source


def clear(lesson: NotebookNode) -> None:
    """Take out any answers that were typed into the lesson, in its own cells or in added ones."""
    functions = [name_of(cell) for cell in lesson.cells if tagged(cell, "exercise")]
    questions = {name_of(cell) for cell in lesson.cells if tagged(cell, "question")}
    kept: list[NotebookNode] = []
    for cell in lesson.cells:
        if tagged(cell, OWN_WORDS):
            cell.source = OWN_WORDS_PROMPT
        if role(cell):
            is_extra = any(role(other) == role(cell) for other in kept)  # it was split or duplicated
            cell.source = unanswered(cell)
        else:
            is_extra = any(defines(cell, name) for name in functions) or (
                cell.cell_type == "code" and bool(questions & set(ANSWERED_QUESTION.findall(cell.source)))
            )
        if not is_extra:
            kept.append(cell)
    lesson.cells = kept


def strict(source: str) -> str:
    """Make the cell's call of `check` raise unless the answer is right."""
    return re.sub(r"^(check\(.*?)\)(\s*(#.*)?)$", r"\1, strict=True)\2", source, flags=re.MULTILINE)
