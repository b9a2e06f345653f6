"""A known mistake states only how it differs from the right answer."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from .code import Function, Replacement

Edit = Replacement | Mapping[str, str] | Function
"""An old text with its new text; a dict of several, made in turn; or a whole wrong function."""


@dataclass(frozen=True)
class Mistake:
    """One way to go wrong. Its name is stored in students' results, so that must never change."""

    name: str
    feedback: str
    """What the student is told. A sentence about a loop is left out if their code has no loop."""
    edit: Edit | list[Edit] = field(default_factory=list, compare=False)
    """What turns the reference into this mistake. A list holds several ways to make the same mistake."""
    report: str = ""
    """What such a student did, in words that can follow "11 of 30" in the class report."""
    shown_by: Sequence[Mapping[str, Any]] = field(default=(), compare=False)
    """If the ordinary cases cannot show this mistake: values to put into the first case, so that it does."""

    @property
    def edits(self) -> list[Edit]:
        return self.edit if isinstance(self.edit, list) else [self.edit]

    def by(self, *edits: Edit) -> "Mistake":
        """Return the same mistake, as these edits make it in another exercise."""
        return replace(self, edit=list(edits))


def replacements(edit: Edit) -> list[Replacement]:
    """Return the old and new texts of an edit. A whole function has none."""
    if callable(edit):
        return []
    pairs = list(edit.items()) if isinstance(edit, Mapping) else [edit]
    for pair in pairs:
        if not (isinstance(pair, tuple) and len(pair) == 2 and all(isinstance(text, str) for text in pair)):
            raise TypeError(f'Write an edit as ("old text", "new text"), in round brackets, not as {edit!r}.')
    return pairs


def as_mistake(wrong: Mistake | Function) -> Mistake:
    """Accept a bare function too: it is named for its mistake, and its docstring is the feedback."""
    if isinstance(wrong, Mistake):
        return wrong
    return Mistake(wrong.__name__, " ".join((inspect.getdoc(wrong) or "").split()), wrong)


def after(rewriting: Edit, mistakes: Iterable[Mistake]) -> list[Mistake]:
    """Return the mistakes for a reference that has their text only after a rewriting that keeps it right."""
    return [
        mistake.by(*(dict(replacements(rewriting) + replacements(edit)) for edit in mistake.edits))
        for mistake in mistakes
    ]
