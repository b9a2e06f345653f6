"""Printable exam papers made from the practice problems, and their key."""

import re
import zlib
from html import escape
from itertools import islice
from pathlib import Path

from ...exercises.practice import papers
from ...exercises.practice.catalogue import draw
from ...exercises.practice.sheet import source
from ...paper import layout
from ...paper.marking import written_answer
from ...paper.problem import InWords, Kind, Problem
from ...text import lesson_names
from ..assessments import check_sizes, lessons_to_ask_about, secret_seed
from ..exports import write_new
from ..originals import title
from . import markdown
from .hand_in import document

RULED_LINES = 6
NEGATIVE_SIGN = re.compile(r"(?<=[(,=]) ?-(?=\d)")  # outside formulas, the problems write − instead
STYLE = Path(__file__).with_name("exams.css").read_text(encoding="utf-8")

Questions = list[tuple[Kind, Problem | InWords]]


def export(
    folder: Path,
    versions: int = 1,
    questions: int | None = None,
    seed: str | None = None,
    in_words: int | None = None,
    optional: bool = False,
) -> None:
    """Write FOLDER/key.html, and the papers in FOLDER/papers. With no seed, a secret one is drawn."""
    check_sizes(versions, questions, in_words)
    seed = secret_seed(seed)
    chosen = lessons_to_ask_about()

    sheets, keys = [], []
    drawn = papers.versions(chosen, f"exam {seed}", questions, in_words=in_words, optional=optional)
    for number, paper in enumerate(islice(drawn, versions), start=1):
        problems: Questions = [(kind, draw(kind, own_seed)) for kind, own_seed in paper]
        label = f"Version {number}, paper {_code(problems)}"
        sheets.append(_numbered_pages(number, label, _paper(label, problems, optional)))
        keys.append(_numbered_pages(number, f"Key. {label}", _key(label, problems)))
    in_words = sum(isinstance(problem, InWords) for _, problem in problems)
    numbers = ",".join(map(lesson_names.label, chosen))
    settings = f"--lessons {numbers} --questions {len(problems)} --in-words {in_words} --versions {versions}"
    settings += " --optional" if optional else ""
    opening = (
        f"<p>Keep this key secret. Its seed is <code>{escape(seed)}</code>, which makes the same exam "
        f"again with these options: <code>{settings}</code>.</p>"
    )

    contents = {
        folder / "key.html": document(
            f"{title()}: key", f'<div style="page: version1">{opening}</div>' + "".join(keys), STYLE
        )
    }
    for number, sheet in enumerate(sheets, start=1):
        name = f"version_{number:0{len(str(versions))}}.html"
        contents[folder / "papers" / name] = document(f"{title()}: version {number}", sheet, STYLE)
    if versions > 1:
        contents[folder / "papers" / "all_versions.html"] = document(title(), "".join(sheets), STYLE)
    write_new(contents)


def _code(problems: Questions) -> str:
    """Return a mark that pairs a paper with its key. It comes from the questions alone."""
    text = "".join(_question(problem) for _, problem in problems)
    return f"{zlib.crc32(text.encode()) % 10_000:04}"


def _question(problem: Problem | InWords) -> str:
    return layout.question_in_words(problem) if isinstance(problem, InWords) else layout.question(problem)


def _numbered_pages(version: int, label: str, article: str) -> str:
    """Put the label at the foot of every printed page. Each version counts its own pages, from 1."""
    name = f"version{version}"
    footer = f'@bottom-center {{ content: "{label}, page " counter({name}); }}'
    style = f"<style>@page {name} {{ counter-increment: {name}; {footer} }}</style>"
    return f'{style}<div style="page: {name}">{article}</div>'


def _html(text: str) -> str:
    """Return Markdown as HTML. MathML would space a negative number's sign as if it were a subtraction."""
    return markdown.as_html(NEGATIVE_SIGN.sub(r"\\text{−}", text))


def _numbered(number: int, body: str) -> str:
    return f'<section class="question"><b>{number}.</b><div>{body}</div></section>'


def _paper(label: str, problems: Questions, optional: bool) -> str:
    marks = sum(len(problem.marks) if isinstance(problem, InWords) else 1 for _, problem in problems)
    scope = " Some questions may need the optional sections of the lessons." if optional else ""
    parts = [
        f"<h1>{escape(title())}</h1><p>{label}</p>",
        '<p class="name">Name</p>',
        _html(f"{papers.RUBRIC} The highest possible mark is {marks}.{scope}"),
        _html(layout.as_markdown(papers.NOTATION)),
    ]
    for number, (_, problem) in enumerate(problems, start=1):
        parts.append(_numbered(number, _html(_question(problem)) + _room_to_answer(problem)))
    return f"<article>{''.join(parts)}<p>End of the paper. {label}.</p></article>"


def _room_to_answer(problem: Problem | InWords) -> str:
    if isinstance(problem, InWords):
        return '<div class="ruled"></div>' * RULED_LINES
    if problem.options:
        return '<p class="answer">Letter <span></span></p>'
    return '<div class="room"></div><p class="answer">Answer <span></span></p>'


def _key(label: str, problems: Questions) -> str:
    strip, parts = [], []
    for number, (kind, problem) in enumerate(problems, start=1):
        if isinstance(problem, InWords):
            answer, explanation = "in words", layout.marking_scheme(problem)
        else:
            answer, explanation = written_answer(problem, problem.answer), _solution(problem)
        strip.append(f"<span>{number}. <b>{answer}</b></span>")
        text = [f"**{kind.title}** ({source(kind)})", _question(problem), explanation]
        parts.append(_numbered(number, _html("\n\n".join(text))))
    opening = f'<h1>Key</h1><p>{label}</p><p class="answers">{"".join(strip)}</p>'
    return f'<article class="key">{opening}{"".join(parts)}</article>'


def _solution(problem: Problem) -> str:
    slips = [
        f"| {written_answer(problem, slip.gives)} | {layout.as_markdown(slip.feedback)} |"
        for slip in problem.slips
    ]
    table = "\n".join(["| a slip gives | what to tell the student |", "| --: | :-- |", *slips])
    return f"**Answer: {written_answer(problem, problem.answer)}**\n\n{layout.working(problem)}\n\n{table}"
