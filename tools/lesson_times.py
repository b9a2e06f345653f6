"""Calculate how long each part of a lesson takes, by one rule. The tests hold the stated times to it.

Usage: python tools/lesson_times.py [NOTEBOOK ...]   (all the lessons, if none is named)
"""

import math
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_lib.lessons.tags import tagged

WORDS_PER_MINUTE = 100
MINUTES_PER_TERM = 1
MINUTES_PER_LINE_OF_ALGEBRA = 1
MINUTES_PER_EXPLORER = 3
MINUTES_PER_TAG = {"exam": 35, "exercise": 10, "task": 10, "derivation": 10, "own-words": 3, "question": 1}
ROUNDED_UP_TO = 5

HEADING = re.compile(r"(#+) (.*)")
BEFORE_A_HEADING = re.compile(r"^(?=#{2,} )", re.MULTILINE)
UNSEEN = re.compile(r"<!--.*?-->|</?\w+>|\]\([^)]*\)", re.DOTALL)
DISPLAYED_FORMULA = re.compile(r"\$\$.*?\$\$", re.DOTALL)
MATRIX = re.compile(r"\\begin\{.?matrix\}.*?\\end\{.?matrix\}", re.DOTALL)
BOLD = re.compile(r"\*\*(.+?)\*\*")
TERM = re.compile(r"[^>]*[^.:?]")  # in bold, but neither a sentence nor a path through the menus
WORD = re.compile(r"\S*\w\S*")


def minutes_to_read(markdown: str) -> float:
    """Return the minutes for some text: its words, its new terms and its lines of algebra."""
    text = UNSEEN.sub("", markdown)
    formulas = DISPLAYED_FORMULA.findall(text)
    lines_of_algebra = sum(MATRIX.sub("", formula).count(r"\\") + 1 for formula in formulas)
    terms = sum(bool(TERM.fullmatch(bold)) for bold in BOLD.findall(text))
    words = len(WORD.findall(DISPLAYED_FORMULA.sub("", text)))
    return (
        words / WORDS_PER_MINUTE + terms * MINUTES_PER_TERM + lines_of_algebra * MINUTES_PER_LINE_OF_ALGEBRA
    )


def minutes_to_do(cell: NotebookNode) -> float:
    """Return the minutes for what a cell asks the student to do, and for reading its code."""
    minutes: float = sum(minutes for tag, minutes in MINUTES_PER_TAG.items() if tagged(cell, tag))
    if cell.cell_type == "code" and not tagged(cell, "reveal"):
        minutes += len(WORD.findall(cell.source)) / WORDS_PER_MINUTE
        minutes += MINUTES_PER_EXPLORER * bool(re.search(r"^explore\.", cell.source, re.MULTILINE))
    return minutes


def _timed_pieces(lesson: NotebookNode) -> Iterator[tuple[list[str], float]]:
    """Yield the minutes for each piece of the lesson, with the headings that it stands under."""
    headings: dict[int, str] = {}
    for cell in lesson.cells:
        for text in BEFORE_A_HEADING.split(cell.source) if cell.cell_type == "markdown" else []:
            if (heading := HEADING.match(text)) and (level := len(heading[1])) > 1:
                headings = {above: title for above, title in headings.items() if above < level}
                headings[level] = heading[2]
            yield list(headings.values()), minutes_to_read(text)
        yield list(headings.values()), minutes_to_do(cell)


def exact_minutes(lesson: NotebookNode) -> dict[str, float]:
    """Return the minutes for each part. The opening counts with the first. Optional sections do not count."""
    parts: dict[str, float] = {}
    opening = 0.0
    for headings, minutes in _timed_pieces(lesson):
        if not headings:
            opening += minutes
        elif headings[0].startswith("Part ") and not any(title.startswith("Optional") for title in headings):
            parts[headings[0]] = parts.get(headings[0], 0 if parts else opening) + minutes
    return parts


def minutes_by_part(lesson: NotebookNode) -> dict[str, int]:
    """Return the minutes that each part should state."""
    exact = exact_minutes(lesson)
    return {part: ROUNDED_UP_TO * math.ceil(minutes / ROUNDED_UP_TO) for part, minutes in exact.items()}


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:]]
    for path in named or sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        stated = minutes_by_part(notebook)
        print(f"{path.name}: {sum(stated.values())} minutes")
        for title, exact in exact_minutes(notebook).items():
            print(f"  {stated[title]:3} ({exact:4.1f})  {title}")
