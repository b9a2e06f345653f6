"""Try the general edits, on the student's code and on the reference. A match has to hold on every case."""

import ast
import itertools
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from ...authoring import Case, Exercise, Function, Mistake
from ...authoring.code import Code, code_of
from ..running import Outcome, alike, fingerprint, run
from ..trial import Trial
from ..watching import Watch, processor_time
from ..wrong_answers import WrongAnswer, with_one_mistake
from .confusions import DROPPED, MISTAKEN_FOR, PLAINEST, STEP_LEFT_OUT
from .editing import Edited, edited, numbers_in
from .edits import COMMON, NOT_FOR_THE_REFERENCE, NUMEROUS, Rule, another_function, step_taken_out
from .kinds import GENERAL

SECONDS_TO_SEARCH = 0.4  # of processor time, from the start of the check
SECONDS_FOR_ONE_CALL = 0.02  # since an edit can make a loop endless
SIGNS_OF_UNSEEN_CASES = (-1, 1, 1)
WORD = re.compile(r"(?!np\b)\b\w+")


@dataclass(frozen=True)
class Found:
    """General slips, and perhaps a known mistake beside them, with the student's lines if those are known."""

    mistakes: tuple[Mistake, ...]
    lines: Sequence[str] = ()


def _has_a_loop(code: Code) -> bool:
    return "for " in code.body or "while " in code.body


def _outcomes(code: Code, exercise: Exercise, cases: Iterable[Case]) -> Iterator[Outcome]:
    """Run edited code on each case in turn. If it is not Python, it fails on each."""
    try:
        with warnings.catch_warnings(action="ignore"):
            # A nan that reached numpy's linear algebra would print a complaint that cannot be caught.
            function: Function = np.errstate(divide="raise", invalid="raise")(code.function())
    except (SyntaxError, ValueError) as error:
        yield from (Outcome(None, error, (), "", 0) for _ in cases)
        return
    for case in cases:
        watch = Watch(limit=SECONDS_FOR_ONE_CALL) if _has_a_loop(code) else None
        yield run(function, exercise.arguments(case), watch)


@cache
def _unseen_cases(exercise: Exercise) -> list[Case]:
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
        outcome = run(exercise.reference, arguments)
        if not outcome.error and "nan" not in fingerprint(outcome):
            found.append({**case, **arguments})
    return found


class _Search:
    def __init__(self, trial: Trial) -> None:
        self.exercise, self.count = trial.exercise, trial.count
        failing_first = [trial.cases[trial.failing_case()], *trial.cases, *_unseen_cases(trial.exercise)]
        self.trial = Trial(trial.exercise, failing_first, trial.answer)
        self.deadline = trial.started + SECONDS_TO_SEARCH
        plainest = edited(self.exercise.code, [another_function, step_taken_out])
        known = [
            *with_one_mistake(self.exercise),
            *(
                WrongAnswer(self.exercise, (each.slip.makes,), each.code)
                for each in plainest
                if not _has_a_loop(each.code)
            ),
        ]
        self.known = {fingerprint(wrong.outcome(trial.failing_case())): wrong for wrong in reversed(known)}
        self.two_slips: Found | None = None

    def _in_time(self, candidates: Iterable[Edited]) -> Iterator[Edited]:
        return itertools.takewhile(lambda _: processor_time() < self.deadline, candidates)

    def _agree(self, ours: Iterable[Outcome], theirs: Iterable[Outcome]) -> bool:
        return all(
            not one.error and alike(one, other, self.count) for one, other in zip(ours, theirs, strict=False)
        )

    def by_mending(self, code: Code, rules: Sequence[Rule]) -> Found | None:
        """Find an edit that makes the student's code right. Note one that leaves only one more mistake."""
        cases, mended = self.trial.cases, []
        for each in self._in_time(edited(code, rules, numbers_in(self.exercise.code))):
            outcomes = _outcomes(each.code, self.exercise, cases)
            first = next(outcomes)
            if self._agree(itertools.chain([first], outcomes), self.trial.expected):
                mended.append(each)
            elif rules is COMMON and not self.two_slips and (rest := self.known.get(fingerprint(first))):
                both = (_outcomes(one.code, self.exercise, cases) for one in (each, rest))
                if self._is_likely_beside(each, rest, code) and self._agree(*both):
                    self.two_slips = Found((*rest.mistakes, each.slip.mends), each.lines)
        best = max(mended, key=self._likelihood, default=None)
        return Found((best.slip.mends,), best.lines) if best else None

    def _distance(self, code: Code) -> int:
        """Count the words and numbers in which some code differs from the reference."""
        ours, theirs = (Counter(WORD.findall(each.body)) for each in (self.exercise.code, code))
        return ((ours - theirs) + (theirs - ours)).total()

    def _likelihood(self, mended: Edited) -> tuple[bool, int]:
        """Of several edits that make the code right, prefer another function, and then the nearest code."""
        return any(mended.slip == slip for _, _, slip in MISTAKEN_FOR), -self._distance(mended.code)

    def _is_likely_beside(self, mended: Edited, rest: WrongAnswer, before: Code) -> bool:
        """Two edits often fit by chance. Deleting code, above all, makes any answer leave something out."""
        if mended.slip in (STEP_LEFT_OUT, *DROPPED.values()) or mended.slip.mends in rest.mistakes:
            return False
        if rest.mistakes[0].name not in GENERAL:
            return True
        is_the_same_edit = mended.slip.makes in rest.mistakes
        is_nearer = self._distance(mended.code) < self._distance(before)
        return mended.slip in PLAINEST and is_nearer and not is_the_same_edit

    def by_editing_the_reference(self, rules: Sequence[Rule]) -> Found | None:
        """Find one edit that makes the reference give the student's numbers."""
        for each in self._in_time(edited(self.exercise.code, rules)):
            if self._agree(_outcomes(each.code, self.exercise, self.trial.cases), self.trial.got):
                return Found((each.slip.makes,))
        return None


def general_slip(trial: Trial) -> Found | None:
    """Return the general slip that explains a wrong answer, if one does."""
    search, code = _Search(trial), None
    with suppress(TypeError, OSError, SyntaxError):  # Python does not have the source of every function
        code = code_of(trial.answer)
    crashed = any(got.error for got in trial.got)
    for rules in [COMMON] if crashed else [COMMON, NUMEROUS]:
        found = search.by_mending(code, rules) if code and not trial.called_library else None
        if not found and trial.gave_distinctive_numbers():
            found = search.by_editing_the_reference(
                [rule for rule in rules if rule not in NOT_FOR_THE_REFERENCE]
            )
        if found:
            return found
    return search.two_slips if trial.gave_distinctive_numbers() else None


def example(exercise: Exercise, slip: Mistake) -> Code | None:
    """Return the reference with an edit that makes a general slip, if one can."""
    trial = Trial(exercise, exercise.cases, exercise.reference)
    for each in edited(exercise.code, COMMON + NUMEROUS):
        if each.slip.makes == slip:
            outcomes = list(_outcomes(each.code, exercise, exercise.cases))
            if not any(outcome.error for outcome in outcomes) and not trial.behaves_as(outcomes):
                return replace(each.code, body=ast.unparse(ast.parse(each.code.body)))
    return None
