"""Every kind of problem, by name. Each public function in a module of `kinds` is found by itself."""

import inspect
from collections.abc import Iterator
from contextlib import suppress

from ...content import folders, taught
from ...content.edition import Edition
from ...content.taught import Following
from ...paper.dice import Dice, Redraw
from ...paper.marking import is_fair
from ...paper.problem import Kind, Problem
from ...text.lesson_names import labels

MOST_DRAWS = 10_000


def _found() -> Iterator[Kind]:
    for lesson in folders.lessons():
        for module in folders.modules(lesson, "practice"):
            for name, make in vars(module).items():
                is_its_own = inspect.isfunction(make) and make.__module__ == module.__name__
                if is_its_own and not name.startswith("_"):
                    yield Kind(name, lesson, str(make.__doc__).removesuffix("."), make)


def _by_lesson(edition: Edition | None) -> dict[str, list[Kind]]:
    kinds = list(_found())
    lessons = {lesson: [kind for kind in kinds if kind.lesson == lesson] for lesson in taught.lessons()}
    return {lesson: own for lesson, own in lessons.items() if own}


BY_LESSON = Following(_by_lesson)
KINDS = Following(lambda _: {kind.name: kind for kinds in BY_LESSON.values() for kind in kinds})


def lessons_with_problems() -> list[str]:
    """Return the lessons that have paper problems. Raise ValueError if an edition teaches none of them."""
    if not BY_LESSON:
        raise ValueError(f"None of these lessons has paper problems: {labels(taught.lessons())}.")
    return list(BY_LESSON)


def draw(kind: Kind, seed: int | str) -> Problem:
    """Return this kind's problem for a seed: the first draw in which no two answers can be confused."""
    dice = Dice(f"{kind.name} {seed}")
    for _ in range(MOST_DRAWS):
        with suppress(Redraw):
            if is_fair(problem := kind.make(dice)):
                return problem
    raise RuntimeError(f"{kind.name} made no fair problem. Do two of its slips always give the same answer?")
