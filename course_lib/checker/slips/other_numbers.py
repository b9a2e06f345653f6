"""Change the numbers in an exercise's cases: to rule out luck, and to see what an answer depends on."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from ...authoring import Case, Exercise, Function, Mistake
from .. import showing
from ..running import close, fingerprint, run
from ..trial import Trial
from ..watching import processor_time
from . import kinds

SIGNS_OF_UNSEEN_CASES = (-1, 1, 1)
STRETCHES = (0.13, 7.3)  # large enough to change which value is the smallest, the largest or the middle one
# What an answer may ignore, for an argument with 0, 1 or 2 dimensions.
PIECES: list[dict[str, Any]] = [
    {"`{}`": ...},
    {"`{}`": ..., "the first value of `{}`": 0, "the last value of `{}`": -1},
    {
        "`{}`": ...,
        "the first row of `{}`": 0,
        "the last row of `{}`": -1,
        "the first column of `{}`": np.s_[:, 0],
        "the last column of `{}`": np.s_[:, -1],
    },
]


def stopping_at_nan(function: Function) -> Function:
    """Make a function fail at its first nan. In numpy's linear algebra, one prints an uncatchable warning."""
    return np.errstate(divide="raise", invalid="raise")(function)


@cache
def unseen_cases(exercise: Exercise) -> list[Case]:
    """Return the cases with other numbers in them, since an exercise may have too few to rule out luck."""
    rng = np.random.default_rng(0)
    found: list[Case] = []

    def moved(value: Any, sign: int) -> Any:
        if isinstance(value, np.ndarray) and value.ndim == 1 and np.isin(value, [0, 1]).all():
            return rng.permutation(value)  # labels must stay labels
        if isinstance(value, np.ndarray) and value.dtype.kind == "f":  # adding, too, moves a zero
            shifts = 0.1 * np.abs(value).mean() * rng.random(value.shape)
            return sign * (value * rng.uniform(0.6, 1.4, value.shape) + shifts)
        return value * rng.uniform(0.6, 1.4) if isinstance(value, float) else value

    for case, sign in zip(itertools.cycle(exercise.cases), SIGNS_OF_UNSEEN_CASES):
        arguments = {name: moved(value, sign) for name, value in exercise.arguments(case).items()}
        outcome = run(stopping_at_nan(exercise.reference), arguments)
        if not outcome.error and "nan" not in fingerprint(outcome):
            found.append({**case, **arguments})
    return found


def _stretched(case: Case, name: str, piece: Any) -> Iterator[Case]:
    """Yield the case with much smaller, and then with much larger, values in a piece of one argument."""
    for stretch in STRETCHES:
        values = np.array(case[name])
        values[piece] = (values[piece] + 1) * stretch
        yield {**case, name: values[()]}


def _is_ignored(trial: Trial, part: int, name: str, piece: Any) -> bool:
    """Say whether a piece of an argument changes the right result, and never changes a wrong one."""
    matters = False
    for case, got, right in zip(
        trial.cases, trial.part(trial.got, part), trial.part(trial.expected, part), strict=True
    ):
        if not close(got, right) and np.size(case[name]):
            changed = Trial(trial.exercise, list(_stretched(case, name, piece)), trial.answer)
            if not changed.part_is(part, itertools.repeat(got)):
                return False
            results = changed.part(changed.expected, part)
            matters |= any(each is not None and not close(each, right) for each in results)
    return matters


def _pieces(values: list[Any]) -> dict[str, Any]:
    """Return the pieces that an argument has in every case. There are none unless it always holds floats."""
    if not all(
        isinstance(value, float | np.ndarray) and np.result_type(value).kind == "f" for value in values
    ):
        return {}
    return PIECES[min(*map(np.ndim, values), len(PIECES) - 1)]


def ignored_values(trial: Trial, deadline: float) -> Iterator[Mistake]:
    """Yield a slip for each argument, or each end of one, on which a wrong result does not depend."""
    for part, name in itertools.product(trial.wrong_parts(trial.expected), trial.exercise.code.parameters):
        for words, piece in _pieces([case[name] for case in trial.cases]).items():
            if processor_time() < deadline and _is_ignored(trial, part, name, piece):
                subject = showing.opening(trial.exercise.parts[part])
                feedback = f"{subject} should depend on {words.format(name)}, but in your code it does not."
                yield replace(kinds.VALUES_IGNORED, feedback=feedback)
