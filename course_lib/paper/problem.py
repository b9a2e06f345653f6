"""What a problem is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from string import ascii_lowercase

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


@dataclass(frozen=True, eq=False)
class Kind:
    """A sort of problem, which can be drawn with fresh numbers any number of times."""

    name: str
    lesson: str
    title: str
    make: Callable[[Dice], Problem]


def multiple_choice(dice: Dice, problem: Problem) -> Problem:
    """Turn a problem whose answer and slips are texts into one with lettered options, shuffled."""
    options = dice.shuffled([str(problem.answer), *(str(slip.gives) for slip in problem.slips)])
    letters = dict(zip(options, ascii_lowercase, strict=False))
    slips = [replace(slip, gives=letters[str(slip.gives)]) for slip in problem.slips]
    return replace(problem, options=options, answer=letters[str(problem.answer)], slips=slips)
