"""The arithmetic that problems share, done exactly."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

Exact = Fraction | int


def mean(values: Sequence[Exact]) -> Fraction:
    return Fraction(sum(values), len(values))


def dot(left: Iterable[Exact], right: Iterable[Exact]) -> Fraction:
    return Fraction(sum(a * b for a, b in zip(left, right, strict=True)))


def centred(values: Sequence[Exact]) -> list[Fraction]:
    middle = mean(values)
    return [value - middle for value in values]


def errors(x: Sequence[Exact], y: Sequence[Exact], w: Exact, b: Exact) -> list[Exact]:
    """Return e = ŷ − y for a line."""
    return [w * x_i + b - y_i for x_i, y_i in zip(x, y, strict=True)]
