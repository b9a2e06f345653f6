"""Printable exam papers made from the practice problems, and their key."""

import re
import secrets
import zlib
from html import escape
from itertools import islice
from pathlib import Path

from ...exercises.practice import papers
from ...exercises.practice.catalogue import draw, lessons_with_problems
from ...paper import layout
from ...paper.marking import written_answer
from ...paper.problem import Kind, Problem
from ...text import lesson_names
from ..exports import write_new
from ..originals import CourseError
from . import markdown
from .hand_in import document

MOST_VERSIONS = 1000
MOST_QUESTIONS = 100
NEGATIVE_SIGN = re.compile(r"(?<=[(,=]) ?-(?=\d)")  # outside formulas, the problems write − instead
TITLE = "Linear regression"
STYLE = Path(__file__).with_name("exams.css").read_text(encoding="utf-8")

Questions = list[tuple[Kind, Problem]]


def export(
    folder: Path,
    lessons: str | None = None,
    versions: int = 1,
    questions: int | None = None,
    seed: str | None = None,
) -> None:
    """Write FOLDER/key.html, and the papers in FOLDER/papers. With no seed, a secret one is drawn."""
    for name, count, most in ("versions", versions, MOST_VERSIONS), ("questions", questions, MOST_QUESTIONS):
        if count is not None and not 1 <= count <= most:
            raise CourseError(f"--{name} must be from 1 to {most:,}, not {count}.")
    if seed is not None and not (seed.strip() and seed.isprintable()):
        raise CourseError("The seed must be a word or a number. Leave out --seed to draw one.")
    try:
        chosen = lessons_with_problems() if lessons is None else papers.read_lessons(lessons)
    except ValueError as error:
        raise CourseError(str(error)) from error
    seed = secrets.token_hex(16) if seed is None else " ".join(seed.split())

    sheets, keys = [], []
    for number, paper in enumerate(islice(papers.versions(chosen, f"exam {seed}", questions), versions), 1):
        problems = [(kind, draw(kind, own_seed)) for kind, own_seed in paper]
        label = f"Version {number}, paper {_code(problems)}"
        sheets.append(_paper(label, problems))
        keys.append(_key(label, problems))
    numbers = ",".join(map(lesson_names.label, chosen))
    settings = f"--lessons {numbers} --questions {len(problems)} --versions {versions}"
    opening = (
        f"<p>Keep this key secret. Its seed is <code>{escape(seed)}</code>, which makes the same exam "
        f"again with these options: <code>{settings}</code>.</p>"
    )

    contents = {folder / "key.html": document(f"{TITLE}: key", opening + "".join(keys), STYLE)}
    for number, sheet in enumerate(sheets, start=1):
        name = f"version_{number:0{len(str(versions))}}.html"
        contents[folder / "papers" / name] = document(f"{TITLE}: version {number}", sheet, STYLE)
    if versions > 1:
        contents[folder / "papers" / "all_versions.html"] = document(TITLE, "".join(sheets), STYLE)
    write_new(contents)


def _code(problems: Questions) -> str:
    """Return a mark that pairs a paper with its key. It comes from the questions alone."""
    text = "".join(layout.question(problem) for _, problem in problems)
    return f"{zlib.crc32(text.encode()) % 10_000:04}"


def _html(text: str) -> str:
    """Return Markdown as HTML. MathML would space a negative number's sign as if it were a subtraction."""
    return markdown.as_html(NEGATIVE_SIGN.sub(r"\\text{−}", text))


def _numbered(number: int, body: str) -> str:
    return f'<section class="question"><b>{number}.</b><div>{body}</div></section>'


def _paper(label: str, problems: Questions) -> str:
    parts = [
        f"<h1>{TITLE}</h1><p>{label}</p>",
        '<p class="name">Name</p>',
        _html(papers.RUBRIC),
        _html(layout.as_markdown(papers.NOTATION)),
    ]
    for number, (_, problem) in enumerate(problems, start=1):
        room = "" if problem.options else '<div class="room"></div>'
        box = f'<p class="answer">{"Letter" if problem.options else "Answer"} <span></span></p>'
        parts.append(_numbered(number, _html(layout.question(problem)) + room + box))
    return f"<article>{''.join(parts)}<p>End of the paper. {label}.</p></article>"


def _key(label: str, problems: Questions) -> str:
    answers = [written_answer(problem, problem.answer) for _, problem in problems]
    strip = "".join(f"<span>{k}. <b>{answer}</b></span>" for k, answer in enumerate(answers, start=1))
    parts = [f'<h1>Key</h1><p>{label}</p><p class="answers">{strip}</p>']
    for number, (kind, problem) in enumerate(problems, start=1):
        slips = [
            f"| {written_answer(problem, slip.gives)} | {layout.as_markdown(slip.feedback)} |"
            for slip in problem.slips
        ]
        text = [
            f"**{kind.title}** (lesson {lesson_names.label(kind.lesson)})",
            layout.question(problem),
            f"**Answer: {answers[number - 1]}**",
            layout.working(problem),
            "\n".join(["| a slip gives | what to tell the student |", "| --: | :-- |", *slips]),
        ]
        parts.append(_numbered(number, _html("\n\n".join(text))))
    return f'<article class="key">{"".join(parts)}</article>'
