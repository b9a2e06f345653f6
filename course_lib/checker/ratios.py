"""Recognise a result that is right apart from a factor, such as 2, −1, m or m/n."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .running import TOLERANCE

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


def _ratio(got: np.ndarray, expected: np.ndarray) -> float | None:
    ratio = float((got * expected).sum() / (expected * expected).sum())
    fits = np.abs(got - ratio * expected).max() <= TOLERANCE * np.abs(got).max()
    return ratio if ratio and fits else None


def find_factor(
    got: Sequence[np.ndarray], expected: Sequence[np.ndarray], sizes: Sequence[Mapping[str, float]]
) -> Factor | None:
    """Return the simplest fraction times powers of the sizes that turns expected into got, in every case."""
    ratios = [ratio for ratio in map(_ratio, got, expected) if ratio is not None]
    if len(ratios) < len(got):
        return None
    names = list(sizes[0])
    for powers in sorted(itertools.product(range(-2, 3), repeat=len(names)), key=lambda p: sum(map(abs, p))):
        if sum(map(abs, powers)) > 3:
            break
        power_of = dict(zip(names, powers, strict=True))
        left = [
            ratio / math.prod(size[name] ** power for name, power in power_of.items())
            for ratio, size in zip(ratios, sizes, strict=True)
        ]
        constant = Fraction(left[0]).limit_denominator(100) if abs(left[0]) <= 100 else 0
        if constant and np.allclose(left, float(constant), rtol=TOLERANCE, atol=0):
            return Factor(
                constant < 0,
                _product(abs(constant.numerator), power_of),
                _product(constant.denominator, {name: -power for name, power in power_of.items()}),
            )
    return None


def _product(number: int, powers: Mapping[str, int]) -> str:
    symbols = "".join(f"{name}²" if power == 2 else name for name, power in powers.items() if power > 0)
    return (str(number) if number != 1 else "") + symbols
