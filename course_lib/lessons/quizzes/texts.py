"""A problem's words and picture, in the forms that both platforms show."""

import io
import re
from collections.abc import Callable
from functools import lru_cache

import mistune

from ...paper import layout
from ...paper.marking import written_answer
from ...paper.problem import Problem

HOW_TO_TYPE = (
    "Type only a number, with no units. Write it as a decimal and not as a fraction, "
    "exactly or to at least three significant figures."
)
AS_A_PERCENTAGE = "Give a percentage, without the % sign."
PICTURE_SIZE = (480, 260)  # in pixels
CELL_STYLE = "border: 1px solid #999; padding: 0.2em 0.6em; "  # a platform's own tables have no rules
_PLACE = re.compile("\ue000(\\d+)\ue001")  # private characters, which Markdown passes through
# With their formulas set aside, the versions of a problem have mostly the same texts.
_to_html = lru_cache(maxsize=1000)(mistune.create_markdown(escape=False, plugins=["table"]))


def as_html(markdown: str, formula: Callable[[str], str]) -> str:
    """Return the HTML, on one line. `formula` writes a piece of LaTeX as the platform wants it."""
    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        formulas.append(formula(found[0].strip("$").strip()))
        place = f"\ue000{len(formulas) - 1}\ue001"
        return f"\n\n{place}\n\n" if found[0].startswith("$$") else place

    html = str(_to_html(layout.FORMULA.sub(set_aside, layout.as_markdown(markdown))))
    html = re.sub(r'(<t[dh] style=")', rf"\1{CELL_STYLE}", " ".join(html.split()))
    html = html.replace("<table>", '<table style="border-collapse: collapse; margin-bottom: 1em">')
    return _PLACE.sub(lambda place: formulas[int(place[1])], html)


def question(problem: Problem) -> str:
    """Return the question as Markdown, with how to type the answer. Its options are not included."""
    if problem.options:
        return problem.question
    return f"{problem.question}\n\n{AS_A_PERCENTAGE + ' ' if problem.percent else ''}{HOW_TO_TYPE}"


def working(problem: Problem) -> str:
    """Return the working as Markdown. It names no letter, because a platform may shuffle the options."""
    steps = "\n".join(f"{number}. {step}" for number, step in enumerate(problem.working, start=1))
    answer = written_answer(problem, problem.answer)
    return f"{steps}\n\n**Answer:** {problem.lettered.get(answer, answer)}"


def choices(problem: Problem) -> list[tuple[str, str | None]]:
    """Return each option, with the reply to it. The right option has no reply."""
    replies = {slip.gives: slip.feedback for slip in problem.slips}
    return [(option, replies.get(letter)) for letter, option in problem.lettered.items()]


@lru_cache(maxsize=1000)  # each platform's file needs it
def picture(points: tuple[tuple[int, int], ...]) -> bytes:
    """Return a residual plot as a PNG file."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(PICTURE_SIZE[0] / 100, PICTURE_SIZE[1] / 100), dpi=100)
    axes = figure.add_axes((0.1, 0.12, 0.88, 0.85))
    axes.axhline(0, color="grey", linestyle="--")
    axes.scatter([x for x, _ in points], [y for _, y in points], s=16, color="#0072b2")
    axes.set(xlabel="prediction", ylabel="residual", xticks=[], yticks=[0], ylim=(-55, 55))
    file = io.BytesIO()
    figure.savefig(file, format="png")
    return file.getvalue()
