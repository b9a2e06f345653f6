"""Put problems together as an exam paper, in as many versions as are wanted."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice, zip_longest

from ...paper.dice import Dice
from ...paper.problem import Kind
from ...text import lesson_names
from .catalogue import BY_LESSON, draw

Paper = list[tuple[Kind, str]]  # each question's kind, and the seed that draws it

USUAL_LENGTH = 12
MOST_REDRAWS = 10
RUBRIC = (
    "Each question is worth one mark. Give numbers exactly, or to three significant figures. "
    "You may use a calculator."
)
NOTATION = (
    r"Notation: there are $m$ rows and $n$ features. The model is $\hat y = w \cdot x + b$, an error is "
    r"$\hat y − y$, and a residual is $y − \hat y$. The cost $J$ is half the mean squared error, and $α$ is "
    "the learning rate. $A$ is $X$ with a column of ones in front."
)


def read_lessons(text: str) -> list[str]:
    """Return the lessons in a text such as "1-6, 8". A range passes over any that has no paper problems."""
    return lesson_names.read_list(text, list(BY_LESSON))


def _kinds(lessons: Sequence[str], questions: int | None, dice: Dice) -> list[Kind]:
    """Deal a kind from each lesson in turn. None comes twice until all have come once."""
    hands = dice.shuffled(dice.shuffled(BY_LESSON[lesson]) for lesson in lessons)
    dealt = [kind for turn in zip_longest(*hands) for kind in turn if kind]
    questions = questions or min(max(USUAL_LENGTH, len(lessons)), len(dealt))
    return sorted(islice(cycle(dealt), questions), key=lambda kind: lessons.index(kind.lesson))


def versions(lessons: Sequence[str], seed: str, questions: int | None = None) -> Iterator[Paper]:
    """Yield versions without end. They ask the same kinds in the same order, so they are about as hard.

    Where it can, an answer differs from the version before, and from others of its kind on the paper.
    """
    kinds = _kinds(lessons, questions, Dice(f"kinds {seed}"))
    before: list[object] = [None] * len(kinds)
    for version in count(1):
        paper: Paper = []
        for place, kind in enumerate(kinds):
            taken = [before[place], *(before[k] for k in range(place) if kinds[k] == kind)]
            for redraw in range(MOST_REDRAWS):
                own_seed = f"{seed} {version} {place} {redraw}"
                if (answer := draw(kind, own_seed).answer) not in taken:
                    break
            before[place] = answer
            paper.append((kind, own_seed))
        yield paper
