"""Put problems together as an exam paper, in as many versions as are wanted."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice, zip_longest

from ...paper.dice import Dice
from ...paper.problem import InWords, Kind
from ...text import lesson_names
from .catalogue import BY_LESSON, draw, kinds_in_words

Paper = list[tuple[Kind, str]]  # each question's kind, and the seed that draws it

USUAL_LENGTH = 12
ONE_IN_WORDS_AMONG = 4  # with three marks each, they then carry about half of the marks
MOST_REDRAWS = 10
RUBRIC = (
    "A question is worth one mark, unless it says otherwise. Give numbers exactly, or to three significant "
    "figures. You may use a calculator."
)
NOTATION = (
    r"Notation: there are $m$ rows and $n$ features. The model is $\hat y = w \cdot x + b$, an error is "
    r"$\hat y − y$, and a residual is $y − \hat y$. The cost $J$ is half the mean squared error, and $α$ is "
    "the learning rate. $A$ is $X$ with a column of ones in front."
)


def read_lessons(text: str) -> list[str]:
    """Return the lessons in a text such as "1-6, 8". A range passes over any that has no paper problems."""
    return lesson_names.read_list(text, list(BY_LESSON))


def dealt(hands: Sequence[Sequence[Kind]], optional: bool, dice: Dice) -> list[Kind]:
    """Deal all the kinds, one from each lesson in turn. Those of optional sections come only if wanted."""
    wanted = [dice.shuffled(kind for kind in hand if optional or not kind.optional_section) for hand in hands]
    return [kind for turn in zip_longest(*wanted) for kind in turn if kind]


def _kinds(
    lessons: Sequence[str], questions: int | None, in_words: int | None, optional: bool, dice: Dice
) -> list[Kind]:
    """Return the problems, and then the questions in words. No kind comes twice until all have come once."""
    order = dice.shuffled(lessons)
    problems = dealt([BY_LESSON[lesson] for lesson in order], optional, dice)
    # In the opposite order, so that the lessons which are left without a problem come first.
    explanations = dealt([kinds_in_words(lesson) for lesson in reversed(order)], optional, dice)
    length = questions or max(USUAL_LENGTH, len(lessons), in_words or 0)
    if in_words is None:
        in_words = min(length // ONE_IN_WORDS_AMONG, len(explanations))
    with_numbers = length - in_words if questions else min(length - in_words, len(problems))

    def first(number: int, kinds: list[Kind]) -> list[Kind]:
        return sorted(islice(cycle(kinds), number), key=lambda kind: lessons.index(kind.lesson))

    return first(with_numbers, problems) + first(in_words, explanations)


def versions(
    lessons: Sequence[str],
    seed: str,
    questions: int | None = None,
    *,
    in_words: int | None = None,
    optional: bool = False,
) -> Iterator[Paper]:
    """Yield versions without end. They ask the same kinds in the same order, so they are about as hard.

    Where it can, an answer differs from the version before, and from others of its kind on the paper.
    """
    kinds = _kinds(lessons, questions, in_words, optional, Dice(f"kinds {seed}"))
    before: list[object] = [None] * len(kinds)
    for version in count(1):
        paper: Paper = []
        for place, kind in enumerate(kinds):
            taken = [before[place], *(before[k] for k in range(place) if kinds[k] == kind)]
            for redraw in range(MOST_REDRAWS):
                own_seed = f"{seed} {version} {place} {redraw}"
                question = draw(kind, own_seed)
                answer = question.model_answer if isinstance(question, InWords) else question.answer
                if answer not in taken:
                    break
            before[place] = answer
            paper.append((kind, own_seed))
        yield paper
