"""A mock exam: a whole paper first, and the marks afterwards."""

import re

from ...checker import page
from ...checker.verdicts import Verdict
from ...paper import layout
from ...text.lesson_names import label, labels
from ...text.wording import quoted
from . import papers
from .catalogue import BY_LESSON, lessons_with_problems
from .choosing import fresh_seed, run_by_a_tool, whole_seed
from .sheet import Sheet, verdict_box

ANSWER_LINE = re.compile(r"\s*(?P<number>[0-9]{1,3})\s*(?::|\)|\.(?![0-9]))(?P<answer>.*)")


class MockExam:
    """A paper that has been set."""

    def __init__(self, lessons: list[str], seed: int) -> None:
        self.lessons, self.seed = lessons, seed
        self._sheets = [Sheet(*question) for question in next(papers.versions(lessons, f"mock {seed}"))]

    def __repr__(self) -> str:
        lessons = "" if self.lessons == list(BY_LESSON) else f'lessons="{labels(self.lessons)}", '
        return f"mock_exam({lessons}seed={self.seed})"

    def _ipython_display_(self) -> None:
        """It is on the page already."""

    def asked(self) -> page.Output:
        """Return the paper, ready to show."""
        opening = f"This is `{self!r}`. {papers.RUBRIC}"
        text, markdown = [opening], [opening]
        for number, sheet in enumerate(self._sheets, start=1):
            text.append(f"{number}. {layout.question(sheet.problem, plain=True)}")
            markdown.append(f"---\n\n**{number}.** {layout.question(sheet.problem)}")
        return page.Output("\n\n".join(text), {"text/markdown": "\n\n".join(markdown)})

    def _read(self, answers: str) -> dict[int, str]:
        """Return the answers by number. A line with no answer is left out."""
        if not isinstance(answers, str):
            raise ValueError('Give the answers as one text, with a line for each, such as "3: 0.25".')
        given: dict[int, str] = {}
        for line in filter(str.strip, answers.splitlines()):
            found = ANSWER_LINE.fullmatch(line)
            if not found:
                raise ValueError(f"Start the line {quoted(line)} with its question's number, as in 3: 0.25.")
            number, answer = int(found["number"]), found["answer"].strip()
            if answer and (number in given or not 1 <= number <= len(self._sheets)):
                raise ValueError(
                    f"Give one answer for each of questions 1 to {len(self._sheets)}: {quoted(line)}."
                )
            if answer:
                given[number] = answer
        return given

    def mark(self, answers: str) -> None:
        """Mark a text with a line for each answer, such as "3: 0.25". Each answer's working is shown."""
        given = self._read(answers)
        if not given:
            page.show(verdict_box(Verdict("not attempted", ["Type each answer after its number."])))
            return
        marks = {number: self._sheets[number - 1].marked(given[number]) for number in sorted(given)}
        right = sum(verdict.state == "passed" for verdict in marks.values())
        blank = len(self._sheets) - len(given)
        score = f"{right} of {len(self._sheets)} right" + (f", and {blank} left blank." if blank else ".")
        page.show(page.Output(score, {"text/markdown": f"**{score}**"}))
        for number, verdict in marks.items():
            page.show(_report(number, self._sheets[number - 1], verdict))


def _report(number: int, sheet: Sheet, verdict: Verdict) -> page.Output:
    heading = f'{sheet.kind.title}, from lesson {label(sheet.kind.lesson)}: `practice("{sheet.kind.name}")`'
    box = verdict_box(verdict)
    text, markdown = (
        [f"{number}. {heading}", box.text],
        [f"**{number}.** {heading}", box.rich["text/markdown"]],
    )
    if verdict.state != "not attempted":
        text.append(layout.working(sheet.problem, plain=True))
        markdown += [
            "<details><summary>The working (click to open)</summary>",
            layout.working(sheet.problem),
            "</details>",
        ]
    return page.Output("\n\n".join(text), {"text/markdown": "\n\n".join(markdown)})


def mock_exam(lessons: object = None, seed: int | None = None) -> MockExam:
    """Set a paper on every lesson, or on some, such as "1-6". Pass your answers to the result's `mark`."""
    if isinstance(lessons, range):
        lessons = list(lessons)
    chosen = lessons_with_problems() if lessons is None else papers.read_lessons(str(lessons))
    if seed is None:
        seed = 1 if run_by_a_tool() else fresh_seed()
    exam = MockExam(chosen, whole_seed(seed))
    page.show(exam.asked())
    return exam
