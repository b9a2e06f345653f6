"""Make the wrong answers that an exercise's mistakes describe: each by itself, and two together."""

import itertools
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache, cached_property

from ..authoring import Exercise, Function, Mistake
from ..authoring.code import Code
from ..authoring.mistakes import Edit, replacements
from .running import Outcome, run

TOKEN = re.compile(r"\w+|\s+|\*\*|.")


@dataclass(eq=False)
class WrongAnswer:
    """Code that makes some mistakes. It is run on demand, since the first case rules most of them out."""

    exercise: Exercise
    mistakes: tuple[Mistake, ...]
    code: Code
    edit: Edit | None = None

    def __post_init__(self) -> None:
        self.outcome = cache(self._outcome)

    @cached_property
    def function(self) -> Function:
        return self.edit if callable(self.edit) else self.code.function()

    def _outcome(self, case: int) -> Outcome:
        return run(self.function, self.exercise.arguments(self.exercise.cases[case]))

    def outcomes(self) -> Iterator[Outcome]:
        return map(self.outcome, range(len(self.exercise.cases)))


@cache
def with_one_mistake(exercise: Exercise) -> list[WrongAnswer]:
    """Return a wrong answer for each edit. An edit that two mistakes both list makes both of them."""
    found: dict[str, WrongAnswer] = {}
    for mistake in exercise.mistakes:
        for edit in mistake.edits:
            code = exercise.edited(edit)
            wrong = found.setdefault(code.body, WrongAnswer(exercise, (), code, edit))
            wrong.mistakes = tuple(dict.fromkeys([*wrong.mistakes, mistake]))
    return list(found.values())


@cache
def planted(exercise: Exercise) -> WrongAnswer | None:
    """Return the code that a bug hunt starts from."""
    edit = exercise.planted
    return WrongAnswer(exercise, (), exercise.edited(edit), edit) if edit else None


def with_two_mistakes(one: WrongAnswer, other: WrongAnswer) -> list[WrongAnswer]:
    """Return the wrong answers that have both edits. There are none if the edits exclude each other."""
    found = []
    for body, code in {code.body: code for code in _with_both_edits(one, other)}.items():
        if body not in (one.code.body, other.code.body):
            both = WrongAnswer(one.exercise, one.mistakes + other.mistakes, code)
            with (
                suppress(SyntaxError),
                warnings.catch_warnings(action="error"),
            ):  # the edits may clash
                both.function = code.function()
                found.append(both)
    return found


def _with_both_edits(one: WrongAnswer, other: WrongAnswer) -> Iterator[Code]:
    """Make the edits one after the other, in each order, and then both at once."""
    for first, second in (one, other), (other, one):
        made = replacements(first.edit or {})
        with suppress(LookupError):  # the first edit has changed the text that the second looks for
            yield first.code.edited(pair for pair in replacements(second.edit or {}) if pair not in made)
    with suppress(LookupError):
        shared = [pair for pair in replacements(one.edit or {}) if pair in replacements(other.edit or {})]
        right = one.exercise.code.edited(shared).body
        changes = sorted(_changes(right, one.code.body) | _changes(right, other.code.body))
        if all(earlier[1] <= later[0] for earlier, later in itertools.pairwise(changes)):
            tokens = TOKEN.findall(right)
            for start, end, new in reversed(changes):
                tokens[start:end] = [new]
            yield replace(one.code, body="".join(tokens))


@cache
def _changes(right: str, wrong: str) -> set[tuple[int, int, str]]:
    """Return where each run of tokens that an edit really changes starts and ends, and its new text."""
    old, new = TOKEN.findall(right), TOKEN.findall(wrong)
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return {(start, end, "".join(new[i:j])) for kind, start, end, i, j in opcodes if kind != "equal"}
