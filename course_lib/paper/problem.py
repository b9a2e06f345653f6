"""What a problem is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from string import ascii_lowercase
from typing import Generic, TypeVar

from .dice import Dice

Number = Fraction | float


@dataclass(frozen=True)
class Slip:
    """A known mistake, the answer that it gives, and what to say to a student who gives that answer."""

    name: str
    gives: Number | str
    feedback: str


@dataclass(frozen=True, kw_only=True)
class Problem:
    """One question with its numbers. Every text is Markdown, with formulas between dollar signs."""

    question: str
    answer: Number | str
    """A number, or the letter of an option."""
    working: Sequence[str]
    slips: Sequence[Slip]
    options: Sequence[str] = ()
    percent: bool = False
    """Whether the answer is a percentage, so that 12% means 12 and not 0.12."""
    points: Sequence[tuple[int, int]] = ()
    """A residual plot to show: x from 0 to 100, and y from −50 to 50."""

    @property
    def lettered(self) -> dict[str, str]:
        return dict(zip(ascii_lowercase, self.options, strict=False))


@dataclass(frozen=True, kw_only=True)
class InWords:
    """A question that asks for an explanation. A person marks it, so it is set only in exams."""

    question: str
    model_answer: str
    marks: Sequence[str]
    """What earns each mark. Each completes the words "One mark for"."""


Question = TypeVar("Question", Problem, InWords)
Maker = Callable[[Dice], Question]
_OPTIONAL_SECTIONS: dict[object, str] = {}


@dataclass(frozen=True, eq=False)
class Kind(Generic[Question]):
    """A sort of question, which can be drawn with fresh numbers any number of times."""

    name: str
    lesson: str
    title: str
    make: Maker[Question]

    @property
    def optional_section(self) -> str | None:
        """The heading of the optional section that teaches this, if no required section does."""
        return _OPTIONAL_SECTIONS.get(self.make)


def optional(section: str) -> Callable[[Maker[Question]], Maker[Question]]:
    """Mark a kind that needs the section headed "Optional: `section`". Exams leave it out by default."""

    def marked(make: Maker[Question]) -> Maker[Question]:
        _OPTIONAL_SECTIONS[make] = section
        return make

    return marked


def multiple_choice(
    dice: Dice,
    *,
    question: str,
    answer: str,
    working: Sequence[str],
    slips: Sequence[Slip],
    points: Sequence[tuple[int, int]] = (),
) -> Problem:
    """Return a problem whose options are the texts of the answer and the slips, shuffled and lettered."""
    options = dice.shuffled([answer, *(str(slip.gives) for slip in slips)])
    letters = dict(zip(options, ascii_lowercase, strict=False))
    slips = [replace(slip, gives=letters[str(slip.gives)]) for slip in slips]
    return Problem(
        question=question,
        answer=letters[answer],
        working=working,
        slips=slips,
        options=options,
        points=points,
    )
