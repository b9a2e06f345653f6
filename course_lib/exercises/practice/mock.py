"""A mock exam: a whole paper first, and the marks afterwards."""

import re

from ...checker import page
from ...checker.verdicts import Verdict
from ...paper import layout
from ...paper.marking import written_answer
from ...paper.problem import InWords, Kind
from ...text.lesson_names import labels
from ...text.wording import quoted
from . import papers
from .catalogue import BY_LESSON, draw, lessons_with_problems
from .choosing import fresh_seed, run_by_a_tool, whole_seed
from .sheet import Sheet, source, verdict_box

ANSWER_LINE = re.compile(r"\s*(?P<number>[0-9]{1,3})\s*(?::|\)|\.(?![0-9]))(?P<answer>.*)")
NO_ANSWERS = (
    "Type each answer after its number. The working is shown once you have given at least one answer."
)
LEFT_BLANK = Verdict("not attempted", ["You left this question blank."])


class MockExam:
    """A paper that has been set."""

    def __init__(self, lessons: list[str], seed: int, optional: bool = False) -> None:
        self.lessons, self.seed, self.optional = lessons, seed, optional
        self._sheets: dict[int, Sheet] = {}
        self._in_words: dict[int, tuple[Kind, InWords]] = {}
        paper = next(papers.versions(lessons, f"mock {seed}", optional=optional))
        for number, (kind, own_seed) in enumerate(paper, start=1):
            if isinstance(question := draw(kind, own_seed), InWords):
                self._in_words[number] = kind, question
            else:
                self._sheets[number] = Sheet(kind, own_seed)
        self._numbers = range(1, len(paper) + 1)

    def __repr__(self) -> str:
        lessons = "" if self.lessons == list(BY_LESSON) else f'lessons="{labels(self.lessons)}", '
        return f"mock_exam({lessons}seed={self.seed}{', optional=True' if self.optional else ''})"

    def _ipython_display_(self) -> None:
        """It is on the page already."""

    def asked(self) -> page.Output:
        """Return the paper, ready to show."""
        opening = f"This is `{self!r}`. {papers.RUBRIC}"
        if self.optional:
            opening += " Some questions may need optional sections."
        text, markdown = [opening], [opening]
        for number in self._numbers:
            text.append(f"{number}. {self._question(number, plain=True)}")
            markdown.append(f"---\n\n**{number}.** {self._question(number, plain=False)}")
        return page.Output("\n\n".join(text), {"text/markdown": "\n\n".join(markdown)})

    def _question(self, number: int, *, plain: bool) -> str:
        if number in self._sheets:
            return layout.question(self._sheets[number].problem, plain=plain)
        return layout.question_in_words(self._in_words[number][1], plain=plain)

    def _read(self, answers: str) -> dict[int, str]:
        """Return the answers by number, without the blank ones. An answer in words may take several lines."""
        if not isinstance(answers, str):
            raise ValueError('Give the answers as one text, with a line for each, such as "3: 0.25".')
        given: dict[int, str] = {}
        number = 0
        for line in filter(str.strip, answers.splitlines()):
            found = ANSWER_LINE.fullmatch(line)
            is_new = found and int(found["number"]) in self._numbers and int(found["number"]) not in given
            if number in self._in_words and not is_new and (not found or found["answer"].strip()):
                given[number] = f"{given.get(number, '')} {line}"
                continue
            if not found:
                raise ValueError(f"Start the line {quoted(line)} with its question's number, as in 3: 0.25.")
            number, answer = int(found["number"]), found["answer"].strip()
            if answer and not is_new:
                raise ValueError(
                    f"Give one answer for each of questions 1 to {len(self._numbers)}: {quoted(line)}."
                )
            if answer:
                given[number] = answer
        return given

    def mark(self, answers: str) -> None:
        """Mark a text with a line for each answer, such as "3: 0.25". Every question's working is shown."""
        given = self._read(answers)
        if not given:
            page.show(verdict_box(Verdict("not attempted", [NO_ANSWERS])))
            return
        marks = {
            number: sheet.marked(given[number]) for number, sheet in self._sheets.items() if number in given
        }
        page.show(self._score(marks))
        for number, sheet in self._sheets.items():
            heading = f'{sheet.kind.title}, from {source(sheet.kind)}: `practice("{sheet.kind.name}")`'
            answer = written_answer(sheet.problem, sheet.problem.answer)
            plain, rich = (
                f"{layout.working(sheet.problem, plain=plain)}\n\nThe answer is {answer}."
                for plain in (True, False)
            )
            page.show(_report(number, heading, marks.get(number, LEFT_BLANK), "The working", plain, rich))
        for number, (kind, question) in self._in_words.items():
            heading = f"{kind.title}, from {source(kind)}"
            plain, rich = (layout.marking_scheme(question, plain=plain) for plain in (True, False))
            verdict = None if number in given else LEFT_BLANK
            page.show(
                _report(number, heading, verdict, "Model answer, and what earns the marks", plain, rich)
            )

    def _score(self, marks: dict[int, Verdict]) -> page.Output:
        right = sum(verdict.state == "passed" for verdict in marks.values())
        unread = [number for number, verdict in marks.items() if verdict.state == "not attempted"]
        blank = len(self._sheets) - len(marks)
        score = f"{right} of {len(self._sheets)} right" + (f", and {blank} left blank." if blank else ".")
        notes = []
        if unread:
            notes.append(
                f"What you typed for {_named(unread)} could not be read, and has not been marked. "
                "The advice below says how to type it. Correct it, and run the cell again."
            )
        if self._in_words:
            worth = sum(len(question.marks) for _, question in self._in_words.values())
            notes.append(
                f"There are {worth} more marks for {_named(list(self._in_words))}, which you mark yourself. "
                "Compare what you wrote with the model answer, and count the points that you made."
            )
        markdown = "\n\n".join([f"**{score}**", *notes])
        return page.Output("\n\n".join([score, *notes]), {"text/markdown": markdown})


def _named(numbers: list[int]) -> str:
    *others, last = map(str, numbers)
    return f"questions {', '.join(others)} and {last}" if others else f"question {last}"


def _report(
    number: int, heading: str, verdict: Verdict | None, summary: str, plain: str, rich: str
) -> page.Output:
    """Return one question's verdict, with its working or its model answer folded below."""
    boxes = [verdict_box(verdict)] if verdict else []
    text = [f"{number}. {heading}", *(box.text for box in boxes), plain]
    markdown = [
        f"**{number}.** {heading}",
        *(box.rich["text/markdown"] for box in boxes),
        f"<details><summary>{summary} (click to open)</summary>",
        rich,
        "</details>",
    ]
    return page.Output("\n\n".join(text), {"text/markdown": "\n\n".join(markdown)})


def mock_exam(lessons: object = None, seed: int | None = None, *, optional: bool = False) -> MockExam:
    """Set a paper on every lesson, or on some, such as "1-6". Pass your answers to the result's `mark`.

    It asks nothing about the sections marked optional, unless you pass `optional=True`.
    """
    if isinstance(lessons, range):
        lessons = list(lessons)
    chosen = lessons_with_problems() if lessons is None else papers.read_lessons(str(lessons))
    if seed is None:
        seed = 1 if run_by_a_tool() else fresh_seed()
    exam = MockExam(chosen, whole_seed(seed), optional)
    page.show(exam.asked())
    return exam
