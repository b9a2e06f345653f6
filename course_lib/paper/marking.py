"""Decide whether an answer is right, which slip it shows, and whether a problem can tell them apart."""

from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import permutations, product

from ..authoring import Mistake
from ..checker.verdicts import Verdict
from ..text.typed_answers import Typed, read_letter, read_number
from .problem import Number, Problem, Slip
from .writing import MOST_EXACT_FIGURES, is_short, num

CARRIED_ROUNDING = 0.005  # what rounding along the way may do to an answer that never ends
NEARLY = 0.04
FLOAT_NOISE = 1e-9
HOW_TO_TYPE = "Type one number, such as 2.5, −1/3 or 1.2e-4. Work out any sum or root first."


def _rounded(value: float, figures: int) -> Typed:
    """Return the value as a student would write it, to so many significant figures."""
    digits = Decimal(f"{value:.{figures - 1}e}")
    return Typed(float(digits), min(10.0 ** int(digits.as_tuple().exponent), 1))


def _is_rounding_of(typed: Typed, value: float) -> bool:
    return abs(typed.value - value) <= typed.place / 2 + abs(value) * FLOAT_NOISE


def agrees(typed: Typed, exact: Number) -> bool:
    """Say whether a typed number is this value, or a fair rounding of it."""
    value = float(exact)
    gap, short = abs(typed.value - value), is_short(value)
    figures = 3 if short and typed.place >= 1 else 2  # 0.13 will do for 0.125, but not 13 for 12.5
    if _is_rounding_of(typed, value) and abs(typed.value) > typed.place * (10 ** (figures - 1) - 0.5):
        return True
    if short:
        roundings = [_rounded(value, figures).value for figures in range(3, MOST_EXACT_FIGURES)]
        return gap <= abs(value) * FLOAT_NOISE or typed.value in roundings
    return gap <= abs(value) * CARRIED_ROUNDING


def accepted(exact: Number) -> list[tuple[float, float]]:
    """Return the numbers that `agrees` accepts, as centres with tolerances. The value itself is first."""
    value = float(exact)
    tolerance = 0.0 if is_short(value) else abs(value) * CARRIED_ROUNDING
    digits, found = Decimal(repr(value)), {value: tolerance}
    for figures, direction in product(range(1, MOST_EXACT_FIGURES), (ROUND_FLOOR, ROUND_CEILING)):
        place = Decimal(1).scaleb(digits.adjusted() + 1 - figures)
        typed = Typed(float(digits.quantize(place, direction)), min(float(place), 1))
        if abs(typed.value - value) > tolerance and agrees(typed, value):
            found[typed.value] = 0.0
    return list(found.items())


def _ways_to_write(value: float) -> Iterator[Typed]:
    yield Typed(value, 0)
    for figures in (2, 3, 4):
        if agrees(typed := _rounded(value, figures), value):
            yield typed


def is_fair(problem: Problem) -> bool:
    """Say whether the answer and every slip stay apart, however they are rounded."""
    values = [problem.answer, *(slip.gives for slip in problem.slips)]
    if problem.options:
        return len(set(values)) == len(values)
    return not any(
        agrees(typed, other)
        for one, other in permutations(map(float, values), 2)
        if abs(one - other) <= abs(one) / 4  # no rounding bridges a wider gap
        for typed in _ways_to_write(one)
    )


def _slipped(slip: Slip, opening: str = "") -> Verdict:
    return Verdict("not yet", [opening + slip.feedback], [Mistake(slip.name, slip.feedback)])


def _unmarked(advice: str) -> Verdict:
    return Verdict("not attempted", [advice])


def _mark_letter(problem: Problem, text: str) -> Verdict:
    letter = read_letter(text, problem.lettered)
    if letter is None:
        return _unmarked(f"That could not be read. Type one letter, from a to {max(problem.lettered)}.")
    if letter == problem.answer:
        return Verdict("passed", [f"The answer is {letter}."])
    return _slipped(next(slip for slip in problem.slips if slip.gives == letter))


def mark(problem: Problem, text: str) -> Verdict:
    """Return the verdict on what a student typed. What cannot be read is not counted as an attempt."""
    answer = problem.answer
    if isinstance(answer, str):
        return _mark_letter(problem, text)
    typed = read_number(text, percent=problem.percent)
    if typed is None:
        return _unmarked(f"That could not be read. {HOW_TO_TYPE}")
    if agrees(typed, answer):
        return Verdict("passed", [f"The answer is {written_answer(problem, answer)}."])
    with_a_point = read_number(text.replace(",", "."), percent=problem.percent)
    if with_a_point and agrees(with_a_point, answer):
        return _unmarked("That comma could mark thousands or decimals. Leave it out, or use a point.")
    given = f"You gave {num(typed.value, 6)}. "
    for slip in problem.slips:
        if not isinstance(slip.gives, str) and agrees(typed, slip.gives):
            return _slipped(slip, given)
    if problem.percent and agrees(Typed(typed.value * 100, typed.place * 100), answer) and "%" not in text:
        return _unmarked("That looks like a share of 1. Give it as a percentage.")
    if agrees(Typed(-typed.value, typed.place), answer):
        return _slipped(Slip("wrong_sign", -answer, "The size is right. Check the sign."), given)
    if abs(typed.value - answer) <= abs(float(answer)) * NEARLY or (
        typed.place < 1 and typed.value and _is_rounding_of(typed, float(answer))
    ):
        return Verdict("not yet", [f"{given}That is close. Check each line, and keep three figures or more."])
    return Verdict(
        "not yet", [f"{given}No common slip gives that. Check your arithmetic, or see the working."]
    )


def written_answer(problem: Problem, value: Number | str) -> str:
    """Return the problem's answer, or a slip's, as a key would print it."""
    if isinstance(value, str):
        return value
    return f"{num(value)}%" if problem.percent else num(value)
