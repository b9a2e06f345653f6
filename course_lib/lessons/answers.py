"""What a cell holds before it is answered, and after."""

import ast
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
CHECK_CALL = re.compile(r"^(?P<prefix>(?:\w+\.)?)check\(", re.MULTILINE)
ONLY_COMMENTS = re.compile(r"(?:(?:#.*)?\n)*")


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
        return cell.source if _is_a_stub(cell.source, exercise) else exercise.stub
    if tagged(cell, "question", "check"):
        answer = "..." if tagged(cell, "question") else name
        call = CHECK_CALL.search(cell.source)
        prefix, comments = (call["prefix"], cell.source[: call.start()]) if call else ("", "")
        start = f'{comments if ONLY_COMMENTS.fullmatch(comments) else ""}{prefix}check("{name}", {answer})'
        return cell.source if re.fullmatch(rf"{re.escape(start)}( +#.*)?\s*", cell.source) else start
    if tagged(cell, "task"):
        return "\n".join(takewhile(lambda line: line.startswith("#"), cell.source.splitlines()))
    return cell.source


def _is_a_stub(source: str, exercise: Exercise) -> bool:
    """Say whether a cell holds no part of an answer. An instructor may put a stub in their own words."""
    try:
        (function,) = ast.parse(source).body
    except (SyntaxError, ValueError):
        return False
    if exercise.planted or not isinstance(function, ast.FunctionDef):
        return False
    body = function.body[1:] if ast.get_docstring(function) else function.body
    return (
        (function.name, *(each.arg for each in function.args.args))
        == (exercise.code.name, *exercise.code.parameters)
        and len(body) == 1
        and source.splitlines()[-1].startswith("    raise NotImplementedError")
    )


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
    return re.sub(r"^((?:\w+\.)?check\(.*?)\)(\s*(#.*)?)$", r"\1, strict=True)\2", source, flags=re.MULTILINE)
