"""A lesson for live coding: little prose, prompts to type under, and slides.

labextension/static/slides.js presents it, from the cell metadata that docs/slides.md lists.
"""

import re

from nbformat import NotebookNode, v4

from ..tags import OWN_WORDS, tagged
from . import outline

SET_UP = """\
# Stuck, or short of time? Type %fill on a line of its own in the cell, and run it.
from course_lib.lessons import fill

fill.enable("{name}")"""
LINES_ABOVE_CODE = 6  # any more text than this has a slide to itself
POINTS_BACK = re.compile(r"\b(the table|those|above)\b")  # at an output that would seem done with

Slide = list[NotebookNode]


def convert(lesson: NotebookNode, name: str) -> None:
    """Cut the lesson down for the classroom, in place."""
    lesson.cells = [cell for cell in lesson.cells if not tagged(cell, OWN_WORDS)]  # the room answers aloud
    slides: list[Slide] = []
    prose: list[NotebookNode] = []
    for place, cell in enumerate(lesson.cells):
        if _is_prose(cell):
            prose.append(cell)
            continue
        _leave_prompt(cell)
        sections = outline.sections("\n\n".join(each.source for each in prose))
        explained = _sets_a_problem(cell) or _leads_to_prediction(cell, lesson.cells[place + 1 :])
        *pages, last = outline.pages(sections, explained=explained, closed=_has_heading(cell)) or [""]
        if outline.height(last) > LINES_ABOVE_CODE and not _sets_a_problem(cell):
            pages, last = [*pages, last], ""
        slides += [[_text(page, cell, k)] for k, page in enumerate(pages)]
        slide = [_text(last, cell, len(pages)), cell] if last else [cell]
        if slides and not prose and (tagged(cell, "check", "question") or tagged(slides[-1][-1], "ask")):
            slides[-1] += slide
        else:
            in_new_section = _has_heading(cell) or any(map(_has_heading, prose))
            if context := _context(cell, slides, in_new_section):
                slide[0].metadata["course_context"] = [each.id for each in context]
            slides.append(slide)
        prose = []
    ending = outline.pages(outline.sections("\n\n".join(each.source for each in prose)), closed=True)
    slides += [[_text(page, lesson.cells[-1], k)] for k, page in enumerate(ending)]

    for slide in slides:
        slide[0].metadata["slideshow"] = {"slide_type": "slide"}
    lesson.cells = [cell for slide in slides for cell in slide]
    first_code = next(i for i, cell in enumerate(lesson.cells) if cell.cell_type == "code")
    lesson.cells.insert(first_code, v4.new_code_cell(SET_UP.format(name=name), id="enable-fill"))


def _is_prose(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and not tagged(cell, "ask")


def _has_heading(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and any(map(outline.is_heading, outline.blocks(cell.source)))


def _is_prediction(cell: NotebookNode) -> bool:
    return tagged(cell, "ask") and "**Predict" in cell.source


def _sets_a_problem(cell: NotebookNode) -> bool:
    return _is_prediction(cell) or tagged(cell, "exercise", "task")


def _leads_to_prediction(cell: NotebookNode, later: list[NotebookNode]) -> bool:
    """Say whether a prediction comes straight after this code, and so relies on the words before it."""
    return cell.cell_type == "code" and bool(later) and _is_prediction(later[0])


def _text(source: str, near: NotebookNode, number: int) -> NotebookNode:
    return v4.new_markdown_cell(source, id=f"{near.id}-{number}")


def _leave_prompt(cell: NotebookNode) -> None:
    """Empty a cell that is for typing. Note how it starts, so that a clicker fills only an untouched one."""
    if tagged(cell, "live"):
        cell.source = cell.source.partition("\n")[0] + "\n"
        cell.metadata.pop("jupyter", None)  # a folded cell cannot be typed in
    if tagged(cell, "live", "exercise", "question", "task"):
        cell.metadata["course_prompt"] = cell.source


def _context(cell: NotebookNode, earlier: list[Slide], in_new_section: bool) -> Slide:
    """Return the earlier cells to show again: a result's question, or the code that a question is about."""
    if tagged(cell, "reveal"):
        return [each for slide in earlier for each in slide if _is_prediction(each)][-1:]
    if not _is_prediction(cell):
        return []
    code = next((slide for slide in reversed(earlier) if slide[-1].cell_type == "code"), [])
    is_over = in_new_section or any(tagged(each, "reveal") for each in code)
    if any(tagged(each, "question") for each in code) or (is_over and not POINTS_BACK.search(cell.source)):
        return []
    return [each for each in code if not tagged(each, "check", "ask")]
