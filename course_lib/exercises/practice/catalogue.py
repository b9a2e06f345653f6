"""Every kind of problem, by name. Each public function in a module of `kinds` is found by itself."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

from ... import content
from ...paper.dice import Dice, Redraw
from ...paper.marking import is_fair
from ...paper.problem import Kind, Problem

MOST_DRAWS = 10_000


def _found() -> Iterator[Kind]:
    for entry in iter_modules(content.__path__):
        if not find_spec(path := f"{content.__name__}.{entry.name}.practice"):
            continue
        module = import_module(path)
        for name, make in vars(module).items():
            if inspect.isfunction(make) and make.__module__ == module.__name__ and not name.startswith("_"):
                yield Kind(name, module.LESSON, str(make.__doc__).removesuffix("."), make)


KINDS = {kind.name: kind for kind in sorted(_found(), key=lambda kind: kind.lesson)}
BY_LESSON = {
    lesson: [kind for kind in KINDS.values() if kind.lesson == lesson]
    for lesson in sorted({kind.lesson for kind in KINDS.values()})
}


def draw(kind: Kind, seed: int | str) -> Problem:
    """Return this kind's problem for a seed: the first draw in which no two answers can be confused."""
    dice = Dice(f"{kind.name} {seed}")
    for _ in range(MOST_DRAWS):
        with suppress(Redraw):
            if is_fair(problem := kind.make(dice)):
                return problem
    raise RuntimeError(f"{kind.name} made no fair problem. Do two of its slips always give the same answer?")
