"""Run one answer beside the reference and the known mistakes. A match has to hold on every case."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from ..authoring import Case, Exercise, Function, Mistake
from .ratios import Factor, find_factor
from .running import Outcome, alike, close, run, split
from .watching import Endless, Watch, processor_time
from .wrong_answers import WrongAnswer, with_one_mistake, with_two_mistakes


def _unwrapped(got: Any, expected: Any) -> Any:
    """Turn each array of one entry into a number, where a number is expected."""
    if isinstance(expected, tuple) and isinstance(got, tuple | list) and len(got) == len(expected):
        return tuple(map(_unwrapped, got, expected))
    return got.item() if isinstance(got, np.ndarray) and got.size == 1 and np.isscalar(expected) else got


class Trial:
    """What one answer did on some cases. After an endless loop, no further case is tried."""

    def __init__(self, exercise: Exercise, cases: Sequence[Case], answer: Function) -> None:
        self.exercise, self.cases, self.answer = exercise, cases, answer
        self.started = processor_time()
        self.count = len(exercise.parts)
        self.expected = [run(exercise.reference, exercise.arguments(case)) for case in cases]
        self.got: list[Outcome] = []
        self.called_library = False
        usual = min((outcome.seconds for outcome in self.expected), default=0)  # the first may import things
        for case, expected in zip(cases, self.expected, strict=True):
            watch = Watch(exercise.reference.__name__, usual)
            got = run(answer, exercise.arguments(case), watch)
            if exercise.one_entry_is_a_number:
                got = replace(got, value=_unwrapped(got.value, expected.value))
            self.got.append(got)
            self.called_library |= watch.called_library
            if isinstance(got.error, Endless):
                break
        self.changed = sorted({name for outcome in self.got for name in outcome.changed})

    def is_right(self) -> bool:
        return self.behaves_as(self.expected) and not self.changed

    def behaves_as(self, outcomes: Iterable[Outcome]) -> bool:
        return all(alike(a, b, self.count) for a, b in zip(self.got, outcomes, strict=False))

    def failing_case(self) -> int:
        """Return the place of the first case that crashed or, if none did, that went wrong."""
        crashed = [k for k, got in enumerate(self.got) if got.error]
        wrong = [k for k, got in enumerate(self.got) if not alike(got, self.expected[k], self.count)]
        return [*crashed, *wrong, 0][0]

    def part(self, outcomes: Iterable[Outcome], k: int) -> Iterator[Any]:
        """Return part k of the result in each case, with None where there is no such part."""
        return ((split(outcome.value, self.count) or [None] * self.count)[k] for outcome in outcomes)

    def part_is(self, k: int, values: Iterable[Any]) -> bool:
        return all(map(close, self.part(self.got, k), values))

    def wrong_parts(self, outcomes: Sequence[Outcome]) -> list[int]:
        return [k for k in range(self.count) if not self.part_is(k, self.part(outcomes, k))]

    def moves(self, outcomes: Iterable[Outcome], k: int) -> list[Any]:
        """Return part k in each case or, for an update, how far it moved."""
        starts = [case[self.exercise.origin[k]] if self.exercise.origin else 0 for case in self.cases]
        return [
            part.astype(float) - start for part, start in zip(self.part(outcomes, k), starts, strict=True)
        ]

    def factor(
        self, k: int, right: Sequence[Outcome], wrong: Sequence[Outcome] | None = None
    ) -> Factor | None:
        """Return the factor that turns part k of `right` into that of `wrong`, or of the answer's."""
        wrong = wrong or self.got
        for ours, theirs in zip(self.part(right, k), self.part(wrong, k), strict=True):
            if ours is None or theirs is None or ours.shape != theirs.shape or ours.dtype == bool:
                return None
        sizes = [case.get("sizes", {}) for case in self.cases]
        return find_factor(self.moves(wrong, k), self.moves(right, k), sizes)

    def mistakes_behind(self, factor: Factor) -> list[Mistake]:
        """Return the known mistakes that give the factor's sign and its size."""
        known = {each: wrong.mistakes[0] for wrong, each in reversed(out_by_a_factor(self.exercise).items())}
        pieces = [Factor(True, "", "")] * factor.negative + [replace(factor, negative=False)]
        return [known[piece] for piece in pieces if piece in known]

    def known_mistake(self) -> list[Mistake]:
        for wrong in with_one_mistake(self.exercise):
            if self.behaves_as(wrong.outcomes()):
                return list(wrong.mistakes)
        return []

    def hidden_mistake(self) -> list[Mistake]:
        """Return a mistake that gives the right numbers on the ordinary cases, and shows on its own case."""
        for wrong in with_one_mistake(self.exercise):
            changes = wrong.mistakes[0].shown_by
            if cases := [self.exercise.completed({**self.cases[0], **values}) for values in changes]:
                special = Trial(self.exercise, cases, self.answer)
                wrong_results = [run(wrong.function, self.exercise.arguments(case)) for case in cases]
                for k in special.wrong_parts(special.expected):
                    if special.part_is(k, self.part(wrong_results, k)):
                        return list(wrong.mistakes)
        return []

    def mistakes_in_part(self, k: int) -> set[tuple[Mistake, ...]]:
        """Return every known mistake that would give the student's part k."""
        known = with_one_mistake(self.exercise)
        return {wrong.mistakes for wrong in known if self.part_is(k, self.part(wrong.outcomes(), k))}

    def gave_distinctive_numbers(self) -> bool:
        """Say whether a match with these results means anything. Too many things give zero, or nan."""
        values = [
            part for got in self.got for part in split(got.value, self.count) or split(got.value, 1) or []
        ]
        finite = [part for part in values if part is not None and np.isfinite(part).all()]
        return len(finite) == len(values) and any(part.any() for part in finite)

    def two_mistakes(self) -> list[Mistake]:
        """Return two known mistakes that explain the results together, where neither does alone."""
        if not self.gave_distinctive_numbers():
            return []
        for both in _pairs(self.exercise):
            if self.behaves_as(both.outcomes()):
                return list(both.mistakes)
        for wrong in _not_by_a_factor(self.exercise) if out_by_a_factor(self.exercise) else []:
            outcomes = list(wrong.outcomes())
            factors = {self.factor(k, outcomes) for k in self.wrong_parts(outcomes)}
            if len(factors) == 1 and (factor := factors.pop()):
                behind = self.mistakes_behind(factor)
                if len(behind) == 1 and (not factor.negative or factor.size == "1"):
                    return [*wrong.mistakes, *behind]
        return []


@cache
def out_by_a_factor(exercise: Exercise) -> dict[WrongAnswer, Factor]:
    """Return the known wrong answers whose every part is right apart from one factor, such as 2 or m."""
    trial, found = Trial(exercise, exercise.cases, exercise.reference), {}
    for wrong in with_one_mistake(exercise):
        outcomes = list(wrong.outcomes())
        factor, *others = {trial.factor(k, trial.expected, outcomes) for k in range(trial.count)}
        if factor and not others:
            found[wrong] = factor
    return found


def _not_by_a_factor(exercise: Exercise) -> list[WrongAnswer]:
    return [wrong for wrong in with_one_mistake(exercise) if wrong not in out_by_a_factor(exercise)]


@cache
def _pairs(exercise: Exercise) -> list[WrongAnswer]:
    """Return the wrong answers with two mistakes. Two factors together are only one more factor."""
    factors = out_by_a_factor(exercise)
    return [
        both
        for one, other in itertools.combinations(with_one_mistake(exercise), 2)
        if not (one.mistakes[0].shown_by or other.mistakes[0].shown_by)
        if set(one.mistakes).isdisjoint(other.mistakes) and not (one in factors and other in factors)
        for both in with_two_mistakes(one, other)
    ]
