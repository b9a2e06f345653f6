"""One problem on the page: its question, the verdict on an answer, and the working."""

from ...checker import controls, page, store, verdicts
from ...checker.results import Result
from ...checker.verdicts import Verdict
from ...paper import layout
from ...paper.marking import mark
from ...paper.problem import Kind
from ...text.lesson_names import label
from ...text.typed_answers import LONGEST_ANSWER
from .catalogue import draw
from .choosing import PREFIX, choose

BLANK = page.Output("", {"text/html": ""})


def verdict_box(verdict: Verdict) -> page.Output:
    """Return a verdict whose lines hold formulas, ready to show."""
    plain = Verdict(verdict.state, [layout.as_plain(line) for line in verdict.lines])
    rich = Verdict(verdict.state, [layout.as_markdown(line) for line in verdict.lines])
    return page.Output(verdicts.as_text(plain), verdicts.output(rich, markdown=True).rich)


def source(kind: Kind) -> str:
    """Say where a kind of question is taught."""
    section = f", in the section “Optional: {kind.optional_section}”" if kind.optional_section else ""
    return f"lesson {label(kind.lesson)}{section}"


class Sheet:
    """A problem that has been set. `answer` and `working` do in code what the box and the buttons do."""

    def __init__(self, kind: Kind, seed: int | str) -> None:
        self.set(kind, seed)

    def set(self, kind: Kind, seed: int | str) -> None:
        """Put a new problem on the sheet."""
        self.kind, self.seed, self.problem = kind, seed, draw(kind, seed)
        self._counted = False

    def __repr__(self) -> str:
        return f'practice("{self.kind.name}", seed={self.seed})'

    def _ipython_display_(self) -> None:
        """It is on the page already."""

    def answer(self, answer: object) -> None:
        """Say whether an answer, such as 2.5, "1/3" or "b", is right, and if not, which slip gives it."""
        page.show(verdict_box(self.marked(str(answer))))

    def working(self) -> None:
        """Show the working."""
        page.show(self.worked(len(self.problem.working)))

    def _count(self, result: Result) -> None:
        """Record the first try only. A later one, helped by feedback, says little about an exam."""
        if not self._counted:
            store.current().record(result)
        self._counted = True

    def asked(self, *, stored: bool = False) -> page.Output:
        """Return the question, ready to show. A `stored` one will be read with no kernel behind it."""
        heading = f"{self.kind.title} ({source(self.kind)})"
        footer = f'To answer in code, write `{self!r}.answer("…")`, or `.working()` to see how.'
        if stored:
            footer = f"Run this cell for fresh numbers and a box to answer in. {footer}"
        text = f"{heading}\n\n{layout.question(self.problem, plain=True)}\n\n{footer}"
        markdown = f"**{heading}**\n\n{layout.question(self.problem)}\n\n<small>{footer}</small>"
        return page.Output(text, {"text/markdown": markdown})

    def marked(self, text: str) -> Verdict:
        """Return the verdict on a typed answer, and record it."""
        verdict = mark(self.problem, text)
        if verdict.state != "not attempted":
            names = tuple(mistake.name for mistake in verdict.mistakes)
            self._count(Result(PREFIX + self.kind.name, verdict.state, names, answer=text[:LONGEST_ANSWER]))
        return verdict

    def worked(self, lines: int) -> page.Output:
        """Return the first lines of the working. To read them all before answering counts as a miss."""
        steps = len(self.problem.working)
        if lines >= steps:
            self._count(Result(PREFIX + self.kind.name, "not yet"))
        heading = f"Working, line {lines} of {steps}" if lines < steps else "Working"
        return page.Output(
            f"{heading}\n\n{layout.working(self.problem, lines, plain=True)}",
            {"text/markdown": f"**{heading}**\n\n{layout.working(self.problem, lines)}"},
        )


def show_with_controls(sheet: Sheet, topic: object) -> None:
    """Show the question, a box and buttons. Another problem on the topic takes this one's place."""
    store.current()  # it finds the student's folder while a cell is running, which a click cannot do
    lines = 0

    def submit(text: str) -> None:
        verdict.replace(verdict_box(sheet.marked(text)))

    def next_line() -> None:
        nonlocal lines
        lines += 1
        working.replace(sheet.worked(lines))

    def every_line() -> None:
        nonlocal lines
        lines = len(sheet.problem.working)
        working.replace(sheet.worked(lines))

    def another() -> None:
        nonlocal lines
        lines = 0
        sheet.set(*choose(topic, None, clicked=True))
        question.replace(sheet.asked())
        verdict.replace(BLANK)
        working.replace(BLANK)
        empty_the_box()

    question = page.Place(sheet.asked())
    empty_the_box = controls.answer_box(submit, "a number or a letter")
    verdict = page.Place(BLANK)
    controls.buttons(
        {"Next line of working": next_line, "All the working": every_line, "Another problem": another}
    )
    working = page.Place(BLANK)
