"""A lesson for live coding: little prose, prompts to type under, and slides.

labextension/static/slides.js presents it, from the cell metadata that docs/slides.md lists.
"""

import re

from nbformat import NotebookNode, v4

from ..tags import OWN_WORDS, tagged
from . import outline
from .headings import REPEATED, Headings
from .outline import Blocks, Section

SET_UP = """\
# Stuck, or short of time? Type %fill on a line of its own in the cell, and run it.
from course_lib.lessons import fill

fill.enable("{name}")"""
LINES_ABOVE_CODE = 5  # any more text than this has a slide to itself
OUTPUT = "(table|figure|picture|plot|histogram|bars|output|panel)"
NAMES_AN_OUTPUT = re.compile(rf"\b{OUTPUT} (above|again)\b|\b(in that|again at the) {OUTPUT}\b")
PREDICTS_FROM_AN_OUTPUT = re.compile(r"\b(the table|those)\b")
ABOUT = "about:"  # a tag on a question, followed by the id of the code cell whose output it asks about
# What is taken from the top of a question: its heading, or all that comes before the things to try.
OPENING = re.compile(r"(?s:.+\n)(?=\*\*Try this)|(?:#{1,6} .*\n+)+")

Slide = list[NotebookNode]  # its heading, and then its other cells


def convert(lesson: NotebookNode, name: str) -> None:
    """Cut the lesson down for the classroom, in place."""
    cells = [cell for cell in lesson.cells if not tagged(cell, OWN_WORDS)]  # the room answers aloud
    deck = _Deck(name)
    prose: list[str] = []
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        if cell.cell_type == "markdown" and not tagged(cell, "ask"):
            prose.append(cell.source)
            continue
        if cell.cell_type == "markdown" and (opening := OPENING.match(cell.source)):
            prose.append(opening[0])
            cell.source = cell.source[opening.end() :]
        _leave_prompt(cell)
        if not prose and deck.slides and (tagged(cell, "check", "question") or deck.awaits_code(cell)):
            deck.slides[-1].append(cell)
        else:
            deck.add_cell(cell, outline.sections("\n\n".join(prose)), _needs_its_words(cell, following))
        if tagged(cell, "check"):
            deck.headings.end_exercise()
        prose = []
    deck.add_prose(outline.sections("\n\n".join(prose)))

    lesson.cells = [cell for slide in deck.slides for cell in slide]
    first_code = next((i for i, cell in enumerate(lesson.cells) if cell.cell_type == "code"), 0)
    lesson.cells.insert(first_code, v4.new_code_cell(SET_UP.format(name=name), id="enable-fill"))


class _Deck:
    """The slides so far."""

    def __init__(self, name: str) -> None:
        self.slides: list[Slide] = []
        self.headings = Headings(name)
        self._heading_since_code = False

    def awaits_code(self, cell: NotebookNode) -> bool:
        """Say whether the last slide ends with things to try, and this is the code to try them with."""
        return cell.cell_type == "code" and tagged(self.slides[-1][-1], "ask")

    def add_prose(self, sections: list[Section]) -> None:
        """Add slides for sections that end before the next code or question."""
        for section, following in zip(sections, [*sections[1:], None], strict=False):
            self._enter(section)
            is_a_problem = following is not None and following.heading in outline.ANSWERS.values()
            for page in outline.pages(section.body if is_a_problem else outline.alone(section)):
                self._add(page)
            self.headings.end_answer()

    def add_cell(self, cell: NotebookNode, sections: list[Section], needs_its_words: bool) -> None:
        """Add the slides for a cell of code or a question, and for the prose that comes before it."""
        *earlier, section = sections
        if section.heading.startswith("# ") or section.heading in outline.ANSWERS.values():
            earlier, section = sections, Section("", [])
        self.add_prose(earlier)
        self._enter(section)
        if needs_its_words:
            before, beside = outline.before_a_problem(section)
            pages = outline.pages(before)
        else:
            *pages, beside = outline.pages(outline.essentials(section)) or [[]]
        is_crowded = outline.height(beside) > LINES_ABOVE_CODE or _lists_things_to_try(cell)
        if is_crowded and not _sets_a_problem(cell):
            pages, beside = [*pages, *outline.pages(beside)], []
        for page in pages:
            self._add(page)
        self._add(beside, cell)

    def _enter(self, section: Section) -> None:
        if section.heading:
            self.headings.enter(section.heading)
            self._heading_since_code = True

    def _add(self, words: Blocks, *cells: NotebookNode) -> None:
        name = f"slide-{len(self.slides) + 1}"
        body = [v4.new_markdown_cell("\n\n".join(words), id=f"{name}-text")] if words else []
        body += cells
        context = _context(body, self.slides, self._heading_since_code)
        if self.headings.in_an_answer and self.slides and tagged(self.slides[-1][-1], "ask"):
            context = self.slides[-1][-1:]
        if body[-1].cell_type == "code":
            self._heading_since_code = False
        if any(cell.source.startswith("progress(") for cell in cells):
            title = f"{REPEATED} Progress"
        else:
            title = self.headings.for_a_slide(has_code=bool(cells))
        heading = v4.new_markdown_cell(title, id=name)
        heading.metadata.update(slideshow={"slide_type": "slide"}, course_heading=True)
        if context:
            heading.metadata["course_context"] = [cell.id for cell in context]
        self.slides.append([heading, *body])


def _is_prediction(cell: NotebookNode) -> bool:
    return tagged(cell, "ask") and "**Predict" in cell.source


def _lists_things_to_try(cell: NotebookNode) -> bool:
    return tagged(cell, "ask") and cell.source.startswith("**Try this")


def _sets_a_problem(cell: NotebookNode) -> bool:
    return _is_prediction(cell) or tagged(cell, "exercise", "task")


def _needs_its_words(cell: NotebookNode, following: NotebookNode | None) -> bool:
    """Say whether the cell is a problem, or things to try, or code that a prediction comes straight after."""
    leads_to_prediction = cell.cell_type == "code" and following is not None and _is_prediction(following)
    return _sets_a_problem(cell) or _lists_things_to_try(cell) or leads_to_prediction


def _leave_prompt(cell: NotebookNode) -> None:
    """Empty a cell that is for typing. Note how it starts, so that a clicker fills only an untouched one."""
    if tagged(cell, "live"):
        cell.source = cell.source.partition("\n")[0] + "\n"
        cell.metadata.pop("jupyter", None)  # a folded cell cannot be typed in
    if tagged(cell, "live", "exercise", "question", "task"):
        cell.metadata["course_prompt"] = cell.source


def _context(body: list[NotebookNode], earlier: list[Slide], in_new_section: bool) -> list[NotebookNode]:
    """Return the earlier cells to show again: a result's question, or the code that the words are about."""
    last = body[-1]
    if tagged(last, "reveal"):
        return [cell for slide in earlier for cell in slide if _is_prediction(cell)][-1:]
    if named := [tag.removeprefix(ABOUT) for tag in last.metadata.get("tags", []) if tag.startswith(ABOUT)]:
        return [cell for slide in earlier for cell in slide if cell.id in named]
    code = next((slide for slide in reversed(earlier) if slide[-1].cell_type == "code"), [])
    if not code or any(tagged(cell, "question") for cell in code):
        return []
    is_over = in_new_section or any(tagged(cell, "reveal") for cell in code)
    words = "\n\n".join(cell.source for cell in body if cell.cell_type == "markdown")
    is_predicted_from = _is_prediction(last) and (not is_over or PREDICTS_FROM_AN_OUTPUT.search(last.source))
    is_only_words = last.cell_type == "markdown" and not tagged(last, "ask")
    is_commented_on = code is earlier[-1] and not in_new_section and is_only_words
    if (
        is_predicted_from
        or is_commented_on
        or (NAMES_AN_OUTPUT.search(words) and not tagged(last, "exercise"))
    ):
        return [cell for cell in code[1:] if not tagged(cell, "check", "ask")]
    return []
