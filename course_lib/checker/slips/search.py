"""Try the general edits, on the student's code and on the reference. A match has to hold on every case.

The best explanation is an edit that makes the student's code right, because it can point to their line. The
next best is an edit that makes the reference give the student's numbers. If an edit of the student's code
and an edit of the reference give the same numbers, then the student has made two slips.
"""

import ast
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ...authoring import Case, Exercise, Mistake
from ...authoring.code import Code, code_of
from ..running import Outcome, alike, fingerprint, run
from ..trial import Trial
from ..watching import Watch, processor_time
from ..wrong_answers import with_one_mistake
from . import kinds
from .confusions import DELETIONS, MISTAKEN_FOR, PLAINEST, either_way
from .editing import Edited, edited, with_float_exponents
from .edits import COMMON, FOR_THE_REFERENCE_LAST, NUMEROUS, ONLY_FOR_THE_ANSWER, Rule
from .edits.results import result_changed
from .other_numbers import ignored_values, stopping_at_nan, unseen_cases

SECONDS_TO_SEARCH = 0.37  # of processor time, from the start of the check
SHARE_FOR_ONE_EDIT = 0.85  # of that time. The rest is kept for the less certain explanations
SHARE_FOR_ONE_SEARCH = 0.6  # of the time that is left, so that slow code does not use all of it
SECONDS_FOR_ONE_CALL = 0.02  # since an edit can make a loop endless
MOST_PAIRS = 20  # of edits that agree on one case, and are tried on the rest
VARIETY = 0.7  # two slips must give this many different results for each different right result
ANOTHER_FUNCTION = {slip.makes for _, _, slip in MISTAKEN_FOR}
WORD = re.compile(r"(?!np\b)\b\w+")


@dataclass(frozen=True)
class Found:
    """General slips, and perhaps a known mistake beside them, with the student's lines if those are known."""

    mistakes: tuple[Mistake, ...]
    lines: Sequence[str] = ()


def _outcomes(code: Code, exercise: Exercise, cases: Iterable[Case]) -> Iterator[Outcome]:
    """Run edited code on each case in turn. If it is not Python, it fails on each."""
    try:
        with warnings.catch_warnings(action="ignore"):
            function = stopping_at_nan(with_float_exponents(code).function())
    except (SyntaxError, ValueError) as error:
        yield from (Outcome(None, error, (), "", 0) for _ in cases)
        return
    has_a_loop = "for " in code.body or "while " in code.body
    for case in cases:
        yield run(
            function, exercise.arguments(case), Watch(limit=SECONDS_FOR_ONE_CALL) if has_a_loop else None
        )


class _Search:
    def __init__(self, trial: Trial) -> None:
        self.exercise, self.deadline = trial.exercise, trial.started + SHARE_FOR_ONE_EDIT * SECONDS_TO_SEARCH
        self.failing = trial.failing_case()
        others = [case for k, case in enumerate(trial.cases) if k != self.failing]
        self.given = Trial(trial.exercise, [trial.cases[self.failing], *others], trial.answer)
        self.unseen = Trial(trial.exercise, unseen_cases(trial.exercise), trial.answer)
        # The edits that explained nothing alone, by the fingerprint of their result in the first case.
        self.of_the_answer: defaultdict[str, list[Edited]] = defaultdict(list)
        self.of_the_reference: defaultdict[str, list[Edited]] = defaultdict(list)
        # Edits that fit only the exercise's own cases. The unseen ones may break a rule of the exercise,
        # such as that probabilities add up to 1, on which the student's way of calculating depends.
        self.unconfirmed: list[tuple[Edited, Found]] = []

    def _agree(self, ours: Iterable[Outcome], theirs: Iterable[Outcome]) -> bool:
        return all(
            not one.error and alike(one, other, self.given.count)
            for one, other in zip(ours, theirs, strict=False)
        )

    def _fits(self, code: Code, rules: Sequence[Rule], *, mending: bool) -> Iterator[Edited]:
        """Yield each edit after which the code gives the right numbers or, if not mending, the student's."""
        given, unseen = (each.expected if mending else each.got for each in (self.given, self.unseen))
        leftovers = self.of_the_answer if mending else self.of_the_reference
        may_be_one_of_two = set(rules) <= {*COMMON, result_changed}
        deadline = processor_time() + SHARE_FOR_ONE_SEARCH * (self.deadline - processor_time())
        for each in edited(code, rules, self.exercise.code):
            if processor_time() > deadline:
                return
            outcomes = _outcomes(each.code, self.exercise, self.given.cases)
            first = next(outcomes)
            if not (self._agree([first], given) and self._agree(outcomes, given[1:])):
                if not first.error and may_be_one_of_two:
                    leftovers[fingerprint(first)].append(each)
            elif self._agree(_outcomes(each.code, self.exercise, self.unseen.cases), unseen):
                yield each
            else:
                self.unconfirmed.append((each, _mended(each) if mending else Found((each.slip.makes,))))

    def by_mending(self, code: Code, rules: Sequence[Rule]) -> Found | None:
        """Find an edit that makes the student's code right."""
        best = max(self._fits(code, rules, mending=True), key=self._likelihood, default=None)
        return _mended(best) if best else None

    def by_editing_the_reference(self, rules: Sequence[Rule]) -> Found | None:
        """Find an edit that makes the reference give the student's numbers."""
        each = next(self._fits(self.exercise.code, rules, mending=False), None)
        return Found((each.slip.makes,)) if each else None

    def _distance(self, code: Code) -> int:
        """Count the words and numbers in which some code differs from the reference."""
        ours, theirs = (Counter(WORD.findall(each.body)) for each in (self.exercise.code, code))
        return ((ours - theirs) + (theirs - ours)).total()

    def _likelihood(self, mended: Edited) -> tuple[bool, int]:
        """Of several edits that make the code right, prefer another function, and then the nearest code."""
        return mended.slip.mends in ANOTHER_FUNCTION, -self._distance(mended.code)

    def best_unconfirmed(self) -> Found | None:
        """Of the edits that fit only the given cases, prefer one of the student's code, and the likeliest."""

        def preference(fit: tuple[Edited, Found]) -> tuple[bool, tuple[bool, int]]:
            return bool(fit[1].lines), self._likelihood(fit[0])

        return max(self.unconfirmed, key=preference)[1] if self.unconfirmed else None

    def two_slips(self) -> Found | None:
        """Find an edit of the student's code that leaves one more mistake, whether known or general."""
        for wrong in reversed(with_one_mistake(self.exercise)):
            first = wrong.outcome(self.failing)
            known = Edited(either_way(wrong.mistakes[0]), wrong.code, ())
            self.of_the_reference[fingerprint(first)].insert(0, known)
        pairs = [
            (mended, rest)
            for result, edits in self.of_the_answer.items()
            for mended in edits
            for rest in self.of_the_reference[result]
            # Deleting code would make any answer leave something out.
            if mended.slip not in DELETIONS and rest.slip.makes not in mended.slip
        ]

        def unlikelihood(pair: tuple[Edited, Edited]) -> tuple[bool, int, int]:
            mended, rest = pair
            is_general = rest.slip.makes.name in kinds.GENERAL
            return is_general, sum(each.slip not in PLAINEST for each in pair), self._distance(mended.code)

        cases = [*self.given.cases, *self.unseen.cases]
        right = set(map(fingerprint, [*self.given.expected, *self.unseen.expected]))
        for mended, rest in sorted(pairs, key=unlikelihood)[:MOST_PAIRS]:
            shared = list(_outcomes(mended.code, self.exercise, cases))
            # Two edits can also ruin both functions, so that they give the same few results for any data.
            varies = len(set(map(fingerprint, shared))) >= VARIETY * len(right)
            if varies and self._agree(_outcomes(rest.code, self.exercise, cases), shared):
                return Found((rest.slip.makes, mended.slip.mends), mended.lines)
        return None


def _mended(edit: Edited) -> Found:
    return Found((edit.slip.mends,), edit.lines)


def _has_fractions(trial: Trial) -> bool:
    parts = (part for k in range(trial.count) for part in trial.part(trial.expected, k))
    return any(part is not None and (part % 1).any() for part in parts)


def _explanations(trial: Trial) -> Iterator[Found | None]:
    """Look for each kind of explanation in turn, the most certain first."""
    search, code = _Search(trial), None
    with suppress(TypeError, OSError, SyntaxError):  # Python does not have the source of every function
        code = None if trial.called_library else code_of(trial.answer)
    crashed, is_distinctive = any(got.error for got in trial.got), trial.gave_distinctive_numbers()
    for rules in [COMMON] if crashed else [COMMON, NUMEROUS]:
        # The reference is tried first, because a student's loops are slow and can use up the time.
        safe = [rule for rule in rules if rule not in ONLY_FOR_THE_ANSWER and is_distinctive]
        made = search.by_editing_the_reference(safe)
        mended = search.by_mending(code, rules) if code else None
        if made and mended and mended.mistakes == (kinds.BRACKETS,) and made.mistakes[0] in ANOTHER_FUNCTION:
            yield made  # moving a bracket only happens to make up for the wrong function
        yield mended or made
    if _has_fractions(trial):  # whole numbers, such as counts, can agree by chance
        yield search.best_unconfirmed()
    if is_distinctive:
        search.deadline = trial.started + SECONDS_TO_SEARCH
        yield from (search.by_editing_the_reference([rule]) for rule in FOR_THE_REFERENCE_LAST)
        yield search.two_slips()
        yield from (Found((slip,)) for slip in ignored_values(trial, search.deadline))


def general_slip(trial: Trial) -> Found | None:
    """Return the general slip that explains a wrong answer, if one does."""
    return next(filter(None, _explanations(trial)), None)


def example(exercise: Exercise, slip: Mistake) -> Code | None:
    """Return the reference with an edit that makes a general slip, if one can."""
    trial = Trial(exercise, exercise.cases, exercise.reference)
    for each in edited(exercise.code, COMMON + NUMEROUS + FOR_THE_REFERENCE_LAST, exercise.code):
        if each.slip.makes == slip:
            outcomes = list(_outcomes(each.code, exercise, exercise.cases))
            if not any(outcome.error for outcome in outcomes) and not trial.behaves_as(outcomes):
                return replace(each.code, body=ast.unparse(ast.parse(each.code.body)))
    return None
