"""The kinds of thing that a lesson can ask of a student."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from .code import Code, Function, code_of
from .mistakes import Edit, as_mistake, replacements

Case = Mapping[str, Any]
HIDDEN_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


@dataclass(kw_only=True, eq=False)
class Item:
    """Anything that has hints and a solution."""

    hints: Sequence[str] = ()
    why: str = ""
    """Why the answer is right. It is shown after a pass, and under the solution."""
    optional: bool = False
    """Whether its lesson counts as finished without it."""
    texts: list[str] = field(init=False, default_factory=list)
    """Its texts as they were written, with the hidden comments that bind their numbers."""

    def __post_init__(self) -> None:
        hints = [self.hints] if isinstance(self.hints, str) else self.hints
        self.hints, self.why = [self._shown(hint) for hint in hints], self._shown(self.why)

    def _shown(self, text: str) -> str:
        self.texts.append(text)
        return HIDDEN_COMMENT.sub("", text)


@dataclass(kw_only=True, eq=False)
class Exercise(Item):
    """A function to write or, with `planted`, a function to repair."""

    reference: Function
    """The right answer. Its def line and docstring are the student's stub, and its body is the solution."""
    cases: Sequence[Case]
    """Values by name, the easiest to work by hand first. The reference's parameters pick from them."""
    mistakes: Sequence[Any] = ()
    other_answers: Sequence[Function] = ()
    """Right answers that are written in other ways. The tests see that each passes."""
    parts: Sequence[str] = ()
    """What to call each value returned. By default they are named from the reference's last line."""
    origin: Sequence[str] = ()
    """For an update, the arguments that it moves. A factor such as 2 is then measured on the move."""
    one_entry_is_a_number: bool = False
    """Whether an array of one entry may stand where a number is expected."""
    planted: Edit | None = None
    """In a bug hunt, the edit that makes the code which the student has to repair."""
    draw: Callable[[Function], Any] | None = None
    """Given an answer, return a figure of what it does."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.code = code_of(self.reference)
        self.mistakes = [as_mistake(wrong) for wrong in self.mistakes]
        self.parts = self.parts or _returned_names(self.code)
        if not self.cases:
            raise ValueError(f"{self.code.name} needs at least one case to try an answer on.")
        self.cases = [self.completed(case) for case in self.cases]
        for edit, owner in self._all_edits():
            try:
                self.edited(edit)
            except LookupError as absent:
                raise ValueError(
                    f"{owner} edits the text {absent.args[0]!r}, which is not in the body of "
                    f"{self.code.name}. Copy the text from there, with the same spaces."
                ) from None

    def _all_edits(self) -> Iterator[tuple[Edit, str]]:
        for mistake in self.mistakes:
            if not mistake.edits:
                raise ValueError(f"The mistake {mistake.name} needs an edit=, which says how it is made.")
            yield from ((edit, f"The mistake {mistake.name}") for edit in mistake.edits)
        if self.planted:
            yield self.planted, "The planted bug"

    def completed(self, case: Case) -> Case:
        """Return a case in which each list of numbers is an array of floats, unless a list is asked for."""
        arrays = {}
        for name, parameter in inspect.signature(self.reference).parameters.items():
            if name not in case:
                raise ValueError(f"A case of {self.code.name} has no value for its parameter {name}.")
            if _is_a_list_of_numbers(case[name]) and "list" not in str(parameter.annotation):
                arrays[name] = np.array(case[name], dtype=float)
        return {**case, **arrays}

    def arguments(self, case: Case) -> dict[str, Any]:
        return {name: case[name] for name in self.code.parameters}

    def edited(self, edit: Edit) -> Code:
        """Return the code that an edit makes, under the exercise's own name and docstring."""
        if callable(edit):
            return replace(code_of(edit), name=self.code.name, docstring=self.code.docstring)
        return self.code.edited(replacements(edit))

    @cached_property
    def stub(self) -> str:
        """The cell as a student first sees it."""
        if self.planted:
            return str(self.edited(self.planted))
        return str(replace(self.code, body="raise NotImplementedError"))


def _is_a_list_of_numbers(value: Any) -> bool:
    def is_numeric(entry: Any) -> bool:
        return _is_a_list_of_numbers(entry) or (isinstance(entry, Real) and not isinstance(entry, bool))

    return isinstance(value, list) and all(map(is_numeric, value))


def _returned_names(code: Code) -> tuple[str, ...]:
    last = ast.parse(code.body).body[-1]
    if not (isinstance(last, ast.Return) and isinstance(last.value, ast.Tuple)):
        return ("the result",)
    return tuple(
        part.id if isinstance(part, ast.Name) else f"the {ordinal} result"
        for part, ordinal in zip(last.value.elts, ORDINALS, strict=False)
    )


@dataclass(kw_only=True, eq=False)
class Question(Item):
    """A prediction: a letter, or a number to within a relative `tolerance`."""

    answer: str | float
    replies: Mapping[Any, str] = field(default_factory=dict)
    """Each wrong answer that stands for a misconception, and the reply to it. List every wrong letter."""
    tolerance: float = 1e-3
    calculation: str | Mapping[str, str] = ""
    """Python that finds the answer without being told it, from the lesson's variables. Only the tests run it.

    For a number, it is one expression. For a letter, it gives each letter the condition under which that
    letter would be right.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        self.replies = {wrong: self._shown(reply) for wrong, reply in self.replies.items()}
        if self.answer in self.replies:
            raise ValueError(f"{self.answer!r} is the right answer, so it cannot also be among the replies.")


@dataclass(kw_only=True, eq=False)
class Task(Item):
    """An open piece of work with no check. The body of `worked` is one way to do it."""

    worked: Function
