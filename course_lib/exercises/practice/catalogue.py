"""Every kind of question. Each public function in a lesson's practice.py or in_words.py is one."""

import inspect
from collections.abc import Iterator
from contextlib import suppress

from ...content import folders, taught
from ...content.edition import Edition
from ...content.taught import Following
from ...paper.dice import Dice, Redraw
from ...paper.marking import is_fair
from ...paper.problem import InWords, Kind, Problem, Question
from ...text.lesson_names import labels

MOST_DRAWS = 10_000


def _found(lesson: str, file: str) -> Iterator[Kind]:
    for module in folders.modules(lesson, file):
        for name, make in vars(module).items():
            is_its_own = inspect.isfunction(make) and make.__module__ == module.__name__
            if is_its_own and not name.startswith("_"):
                yield Kind(name, lesson, str(make.__doc__).removesuffix("."), make)


def _by_lesson(edition: Edition | None) -> dict[str, list[Kind]]:
    kinds = [kind for lesson in folders.lessons() for kind in _found(lesson, "practice")]
    lessons = {lesson: [kind for kind in kinds if kind.lesson == lesson] for lesson in taught.lessons()}
    return {lesson: own for lesson, own in lessons.items() if own}


BY_LESSON = Following(_by_lesson)
KINDS = Following(lambda _: {kind.name: kind for kinds in BY_LESSON.values() for kind in kinds})


def kinds_in_words(lesson: str) -> list[Kind[InWords]]:
    """Return the lesson's kinds of question that ask for an explanation."""
    return list(_found(lesson, "in_words"))


def lessons_with_problems() -> list[str]:
    """Return the lessons that have paper problems. Raise ValueError if an edition teaches none of them."""
    if not BY_LESSON:
        raise ValueError(f"None of these lessons has paper problems: {labels(taught.lessons())}.")
    return list(BY_LESSON)


def draw(kind: Kind[Question], seed: int | str) -> Question:
    """Return this kind's problem for a seed: the first draw in which no two answers can be confused."""
    dice = Dice(f"{kind.name} {seed}")
    for _ in range(MOST_DRAWS):
        with suppress(Redraw):
            question = kind.make(dice)
            if not isinstance(question, Problem) or is_fair(question):
                return question
    raise RuntimeError(f"{kind.name} made no fair problem. Do two of its slips always give the same answer?")
