"""Recognise a result that is right apart from a factor, such as 2, −1, m or m/n."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np

from .running import TOLERANCE

LARGEST_NUMBER = 100  # above or below the fraction bar
HIGHEST_DEGREE = 3  # as in m²/n
ABOVE_ONE = re.compile("[0-9mn²]+")  # unlike a factor with α or h in it, which can make a result smaller


@dataclass(frozen=True)
class Factor:
    """A sign, and the text above and below the fraction bar."""

    negative: bool
    above: str
    below: str

    @property
    def size(self) -> str:
        return (self.above or "1") + (f"/{self.below}" if self.below else "")

    def describe(self) -> str:
        """Finish the sentence "The result …"."""
        if self.size == "1":
            return "has the wrong sign"
        amount = f"{self.size} times what it should be"
        if not self.below and ABOVE_ONE.fullmatch(self.above):
            amount = f"{self.above} times too large"
        if not self.above and ABOVE_ONE.fullmatch(self.below):
            amount = f"{self.below} times too small"
        return f"has the wrong sign, and is {amount}" if self.negative else f"is {amount}"


def _ratio(got: np.ndarray, expected: np.ndarray) -> float:
    """Return what `expected` is multiplied by to give `got`, or 0 if there is no such number."""
    ratio = float((got * expected).sum() / (expected * expected).sum())
    fits = np.abs(got - ratio * expected).max() <= TOLERANCE * np.abs(got).max()
    return ratio if fits else 0


@cache
def _simplest_first(count: int) -> list[tuple[int, ...]]:
    """Return the powers that `count` sizes may have in a factor."""

    def degree(powers: tuple[int, ...]) -> int:
        return sum(map(abs, powers))

    every = itertools.product(range(-2, 3), repeat=count)
    return sorted((powers for powers in every if degree(powers) <= HIGHEST_DEGREE), key=degree)


def find_factor(
    got: Sequence[np.ndarray], expected: Sequence[np.ndarray], sizes: Sequence[Mapping[str, float]]
) -> Factor | None:
    """Return the simplest fraction times powers of the sizes that turns expected into got, in every case."""
    ratios = list(itertools.takewhile(bool, map(_ratio, got, expected)))
    if len(ratios) < len(got):
        return None
    names = list(sizes[0])
    for powers in _simplest_first(len(names)):
        power_of = dict(zip(names, powers, strict=True))
        left = (
            ratio / math.prod(size[name] ** power for name, power in power_of.items())
            for ratio, size in zip(ratios, sizes, strict=True)
        )
        first = next(left)
        if abs(first) > LARGEST_NUMBER or not all(
            math.isclose(first, each, rel_tol=TOLERANCE) for each in left
        ):
            continue
        constant = Fraction(first).limit_denominator(LARGEST_NUMBER)
        if constant and math.isclose(first, constant, rel_tol=TOLERANCE):
            return Factor(
                constant < 0,
                _product(abs(constant.numerator), power_of),
                _product(constant.denominator, {name: -power for name, power in power_of.items()}),
            )
    return None


def _product(number: int, powers: Mapping[str, int]) -> str:
    symbols = "".join(f"{name}²" if power == 2 else name for name, power in powers.items() if power > 0)
    return (str(number) if number != 1 else "") + symbols
