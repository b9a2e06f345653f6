"""Pools as a Canvas quiz, in QTI 1.2, which text2qti writes. Each pool is a group of questions."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from ...exercises.practice.papers import NOTATION
from ...paper import layout
from ...paper.problem import Problem
from . import texts
from .pools import Pool, one_range


def file(title: str, pools: Sequence[Pool]) -> bytes:
    """Return the zip to import into a course."""
    lines = [f"Quiz title: {title}", f"Quiz description: {_html(NOTATION)}", "Shuffle answers: true"]
    with TemporaryDirectory() as pictures:
        for pool in pools:
            lines += ["GROUP", "pick: 1"]
            for version, problem in enumerate(pool.problems, start=1):
                lines.append(f"Title: {pool.name}, version {version}")
                lines += _question(f"{pool.kind.name}-{version}", problem, Path(pictures))
            lines.append("END_GROUP")
        return QTI(Quiz("\n".join(lines), config=Config())).zip_bytes()


def _html(markdown: str) -> str:
    """Return HTML, which text2qti passes through. It turns what is between dollar signs into a formula."""
    return texts.as_html(markdown, lambda latex: f"${latex}$")


def _question(name: str, problem: Problem, pictures: Path) -> Iterator[str]:
    # text2qti refuses two questions with the same text, even if their options differ. The id sets them apart.
    yield f'1. <div id="{name}">{_html(texts.question(problem))}</div>'
    if problem.points:
        path = pictures / f"{name}.png"
        path.write_bytes(texts.picture(tuple(problem.points)))
        yield f"\n   ![{layout.describe_plot(problem.points)}](<{path.as_posix()}>)"
    yield f"... {_html(texts.working(problem))}"
    if isinstance(problem.answer, str):
        for letter, (option, reply) in zip(ascii_lowercase, texts.choices(problem), strict=False):
            yield f"{'' if reply else '*'}{letter}) {_html(option)}"
            if reply:
                yield f"... {_html(reply)}"
    else:
        # Canvas gives full marks to every numerical answer that is listed, so no slip may be.
        low, high = one_range(problem.answer)
        yield f"= [{low}, {high}]"
