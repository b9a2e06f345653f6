"""Each lesson is divided into parts of one sitting, and states the times that the rule gives."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.test_notebooks import each_lesson
from tools.lesson_times import exact_minutes, minutes_by_part

LONGEST_PART = 45
STATED = re.compile(r"takes about (\d+)<!--given--> minutes")


def opening_and_parts(lesson):
    text = "\n\n".join(cell.source for cell in lesson.cells if cell.cell_type == "markdown")
    opening, *sections = re.split(r"^## ", text, flags=re.M)
    return opening, [section for section in sections if section.startswith("Part ")]


@each_lesson
def test_it_states_the_times_that_the_rule_gives(path):
    lesson = nbformat.read(path, 4)
    minutes = list(minutes_by_part(lesson).values())
    opening, parts = opening_and_parts(lesson)
    assert max(minutes) <= LONGEST_PART
    assert [int(STATED.search(part)[1]) for part in parts] == minutes
    assert int(STATED.search(opening)[1]) == sum(minutes)


@each_lesson
def test_each_part_ends_with_a_question_and_a_recap(path):
    _, parts = opening_and_parts(nbformat.read(path, 4))
    assert parts
    for number, part in enumerate(parts, 1):
        assert part.startswith(f"Part {number}: ")
        assert "**In your own words.**" in part
        assert "<summary>Model answer" in part
        assert "### Recap" in part
        assert "good place to stop" in part or number == len(parts)


def test_the_rule_on_a_lesson_that_was_timed_by_arithmetic():
    cells = [
        new_markdown_cell("# Title\n\n" + "word " * 99),
        new_markdown_cell("## Part 1: a\n\n**Predict.** A **term**<!--= 1 --> " + "word " * 194),
        new_markdown_cell(r"$$\begin{aligned} a &= b \\ &= c \end{aligned}$$"),
        new_code_cell("", metadata={"tags": ["exercise:mean"]}),
        new_markdown_cell("### Optional: more\n\n#### Exercise"),
        new_code_cell("", metadata={"tags": ["exercise:median"]}),
        new_markdown_cell("## Part 2: b\n\n" + "word " * 47 + "\n\n## Read next\n\nOther books."),
    ]
    lesson = new_notebook(cells=cells)
    assert exact_minutes(lesson) == pytest.approx({"Part 1: a": 1 + 2 + 1 + 2 + 10, "Part 2: b": 0.5})
    assert minutes_by_part(lesson) == {"Part 1: a": 20, "Part 2: b": 5}
