"""Random choices that are the same on every machine.

Python promises that `Random.random()` never changes for a given seed. It promises that of no other method,
and numpy promises it of none, so everything here is built on that one.
"""

import random
from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")


class Redraw(Exception):
    """These numbers would make a poor problem."""


def insist(condition: object) -> None:
    """Throw this draw away unless the condition holds."""
    if not condition:
        raise Redraw


class Dice:
    """A stream of choices, fixed by a seed."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def whole(self, low: int, high: int) -> int:
        """Return a whole number from low to high, both included."""
        return low + int(self._random() * (high - low + 1))

    def wholes(self, count: int, low: int, high: int) -> list[int]:
        return [self.whole(low, high) for _ in range(count)]

    def signed(self, low: int, high: int) -> int:
        """Return a whole number of that size, with either sign."""
        return self.pick([-1, 1]) * self.whole(low, high)

    def decimal(self, choices: str) -> Fraction:
        """Return one of the numbers in a text such as "0.1 0.25", exactly."""
        return Fraction(self.pick(choices.split()))

    def pick(self, choices: Iterable[T]) -> T:
        choices = list(choices)
        return choices[self.whole(0, len(choices) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.whole(0, last)) for last in reversed(range(len(left)))]

    def distinct(self, count: int, low: int, high: int) -> list[int]:
        """Return different whole numbers, in rising order."""
        return sorted(self.shuffled(range(low, high + 1))[:count])
