"""Every kind of problem, by name. Each public function in a module of `kinds` is found by itself."""

import inspect
from collections.abc import Iterator
from contextlib import suppress

from ...content import folders
from ...paper.dice import Dice, Redraw
from ...paper.marking import is_fair
from ...paper.problem import Kind, Problem

MOST_DRAWS = 10_000


def _found() -> Iterator[Kind]:
    for lesson in folders.lessons():
        for module in folders.modules(lesson, "practice"):
            for name, make in vars(module).items():
                is_its_own = inspect.isfunction(make) and make.__module__ == module.__name__
                if is_its_own and not name.startswith("_"):
                    yield Kind(name, lesson, str(make.__doc__).removesuffix("."), make)


KINDS = {kind.name: kind for kind in _found()}
BY_LESSON = {
    lesson: [kind for kind in KINDS.values() if kind.lesson == lesson]
    for lesson in dict.fromkeys(kind.lesson for kind in KINDS.values())
}


def draw(kind: Kind, seed: int | str) -> Problem:
    """Return this kind's problem for a seed: the first draw in which no two answers can be confused."""
    dice = Dice(f"{kind.name} {seed}")
    for _ in range(MOST_DRAWS):
        with suppress(Redraw):
            if is_fair(problem := kind.make(dice)):
                return problem
    raise RuntimeError(f"{kind.name} made no fair problem. Do two of its slips always give the same answer?")
