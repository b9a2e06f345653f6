"""Draw many different versions of a problem, each of which a learning platform can mark."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import NamedTuple

from ...exercises.practice.catalogue import draw
from ...paper.marking import accepted
from ...paper.problem import Kind, Number, Problem
from ...text.lesson_names import label

LAST_PLACE = Decimal("0.0001")  # text2qti writes four decimal places, and refuses a bound nearer to zero
SMALLEST_ANSWER = 0.01  # below this, four decimal places hold fewer than three significant figures
MOST_REPEATS_IN_A_ROW = 200  # after so many draws with nothing new, a kind has no more versions


class Pool(NamedTuple):
    kind: Kind
    problems: list[Problem]

    @property
    def name(self) -> str:
        return f"Lesson {label(self.kind.lesson)}: {self.kind.title}"


def one_range(answer: Number) -> tuple[Decimal, Decimal]:
    """Return the narrowest range, with four decimal places, that holds all that `practice` accepts."""
    if answer == 0:
        return -LAST_PLACE, LAST_PLACE
    ends = [centre + side * tolerance for centre, tolerance in accepted(answer) for side in (-1, 1)]
    low, high = (Decimal(f"{end:.8g}") for end in (min(ends), max(ends)))  # without floating-point noise
    return low.quantize(LAST_PLACE, ROUND_FLOOR), high.quantize(LAST_PLACE, ROUND_CEILING)


def _can_be_marked(problem: Problem) -> bool:
    """Say whether one range holds the right answer, and holds no slip, however that is rounded."""
    if isinstance(problem.answer, str):
        return True
    low, high = one_range(problem.answer)
    slips = [one_range(slip.gives) for slip in problem.slips if not isinstance(slip.gives, str)]
    is_too_small = 0 < abs(float(problem.answer)) < SMALLEST_ANSWER
    return not is_too_small and all(slip_high < low or high < slip_low for slip_low, slip_high in slips)


def pool(kind: Kind, versions: int, seed: str) -> Pool:
    """Return so many different problems of a kind, or all that it has."""
    found: dict[object, Problem] = {}
    draws = last_new = 0
    while len(found) < versions and draws - last_new < MOST_REPEATS_IN_A_ROW:
        draws += 1
        problem = draw(kind, f"quiz {seed} {draws}")
        looks = (problem.question, frozenset(problem.options), tuple(problem.points))
        if looks not in found and _can_be_marked(problem):
            found[looks], last_new = problem, draws
    return Pool(kind, list(found.values()))
