"""Follow a lesson's headings, so that each slide gets the one that it stands under."""

import re

from .outline import ANSWERS

OPENING = "Getting ready"  # for the first code between the lesson's title and its first section
EXERCISE = re.compile(r"(?P<marks>#+) (?:Optional e|E)xercise: (?P<name>.*)")
DEEPEST = 6  # the level of an answer's heading
REPEATED = "#####"  # small in the notebook. The slide show makes all headings the same size


def _level(heading: str) -> int:
    return len(heading.partition(" ")[0])


def _words(heading: str) -> str:
    return heading.partition(" ")[2]


class Headings:
    """The headings above a place in a lesson, outermost first."""

    def __init__(self, title: str) -> None:
        self._open = [f"# {title}"]
        self._is_new = False
        self._has_had_code = False

    def enter(self, heading: str) -> None:
        """Start a section. An answer is headed by its question's heading too."""
        if heading in ANSWERS.values():
            heading = f"###### {_words(self._open[-1])}: {_words(heading).lower()}"
        self._open = [outer for outer in self._open if _level(outer) < _level(heading)] + [heading]
        self._is_new = True

    @property
    def in_an_answer(self) -> bool:
        return _level(self._open[-1]) == DEEPEST

    def end_answer(self) -> None:
        """End a solution or a model answer, if one is open."""
        if self.in_an_answer:
            self._open.pop()

    def end_exercise(self) -> None:
        """End an exercise, if one is open. What follows it with no heading of its own puts it to use."""
        if exercise := EXERCISE.fullmatch(self._open[-1]):
            self.enter(f"{exercise['marks']} After the exercise: {exercise['name']}")

    def for_a_slide(self, *, has_code: bool) -> str:
        """Return the Markdown that heads the next slide."""
        is_new, self._is_new = self._is_new, False
        is_first_code = has_code and not self._has_had_code
        self._has_had_code |= has_code
        if is_new:
            return self._open[-1]
        if is_first_code and len(self._open) == 1:
            return f"{REPEATED} {OPENING}"
        return f"{REPEATED} {_words(self._open[-1])} (continued)"
