"""Say what is wrong with an answer that has failed: the most basic fault first."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..authoring import Mistake
from . import crashes, inspection, showing
from .running import close, split
from .slips import kinds, reading
from .slips.search import general_slip
from .trial import Trial, out_by_a_factor
from .watching import Endless


@dataclass(frozen=True)
class Guess:
    """What to say about a result if no slip is found that explains it better."""

    advice: str | Mistake


Finding = list[str | Mistake | Guess]  # a mistake stands for its feedback

MOST_PLACES = 6  # that a student might round a result to


def crash(trial: Trial) -> list[str]:
    if isinstance(stop := trial.got[-1].error, Endless):
        return crashes.endless(stop)
    error = trial.got[trial.failing_case()].error
    return crashes.describe(error, trial.answer) if error else []


def explanation(trial: Trial) -> list[str | Mistake]:
    """Return what is wrong with an answer: first what its code shows, and then what its numbers show."""
    answer, exercise = trial.answer, trial.exercise
    hidden = reading.hidden_functions(answer)
    if in_the_code := [*hidden.values(), *reading.results_misused(answer)]:
        return [*crash(trial), *in_the_code]
    borrowed = inspection.borrowed_data(answer, exercise.cases[0])
    finding, unused = _fault(trial, bool(borrowed)), reading.unused_arguments(answer, exercise)
    notes = [*borrowed, *reading.single_entries(answer, exercise)]
    facts = [each for each in finding if not isinstance(each, Guess)]
    with_guesses = [each.advice if isinstance(each, Guess) else each for each in finding]
    if any(isinstance(each, Mistake) for each in facts):
        opens_with_a_remark = isinstance(facts[0], str) and not borrowed  # such as a ratio
        return [*notes, *(each.feedback for each in unused if opens_with_a_remark), *with_guesses]
    gave_something = all(got.value is not None or isinstance(got.error, Exception) for got in trial.got)
    if borrowed or trial.changed or _swapped(trial) or not gave_something:
        return [*notes, *with_guesses]
    if unused and facts != finding:  # a ratio or a zero is only a result of ignoring the argument
        return [*notes, *unused]
    found = general_slip(trial)
    if found and (not unused or (found.lines and len(found.mistakes) == 1)):
        notes += [each.feedback for each in unused]
        lines = [] if crash(trial) else [f"    {line}" for line in found.lines]
        return [*notes, *facts, *_announced(found.mistakes), *(["Look here:", *lines] if lines else [])]
    return [*notes, *unused, *with_guesses]


def _fault(trial: Trial, borrows: bool) -> Finding:
    """Return what is wrong, or nothing if all that is known is that the numbers differ."""
    if isinstance(trial.got[-1].error, Endless):
        return [*crash(trial)]
    known = trial.known_mistake()
    if error := trial.got[trial.failing_case()].error:
        return [*crash(trial), *(known or crashes.reading(error, trial.answer, guess=not borrows))]
    if any(outcome.value is None for outcome in trial.got):
        printed = " Printing a value does not return it." if trial.got[0].printed else ""
        return [f"Your function returned nothing.{printed} Does it reach a `return` line in every case?"]
    if trial.changed:
        name = trial.changed[0]
        return [
            f"Your function changed its argument {' and '.join(trial.changed)}. Operations such as -= and "
            f"{name}[j] = … change the original array, outside your function too. Build a new array, as "
            f"{name} = {name} - … does, or work on {name}.astype(float), which is a copy.",
            *known,
        ]
    if swapped := _swapped(trial):
        return [*swapped, *known]
    if malformed := malformed_parts(trial):
        extra = [Guess(kinds.END_NOT_NEEDED)] if _has_extra_values(trial) else []
        return [*malformed, *(known or _announced(trial.two_mistakes()) or extra)]
    return _wrong_values(trial, known)


def _announced(mistakes: Sequence[Mistake]) -> list[str | Mistake]:
    return (
        ["There are two mistakes here. Fix them one at a time.", *mistakes]
        if len(mistakes) == 2
        else [*mistakes]
    )


def _swapped(trial: Trial) -> list[str]:
    parts = trial.exercise.parts
    for order in itertools.permutations(range(trial.count)):
        if all(trial.part_is(k, trial.part(trial.expected, j)) for k, j in enumerate(order)):
            yours = ", ".join(parts[j] for j in order)
            return [f"The values are right, but in the wrong order: ({yours}) for ({', '.join(parts)})."]
    return []


def _has_extra_values(trial: Trial) -> bool:
    """Say whether the results always start with the right values, or always end with them."""
    pairs = [
        pair
        for k in range(trial.count)
        for pair in zip(trial.part(trial.got, k), trial.part(trial.expected, k), strict=True)
    ]
    if not all(got is not None and got.ndim == right.ndim > 0 for got, right in pairs):
        return False
    starts_right = all(close(got[: len(right)], right) for got, right in pairs)
    return starts_right or all(close(got[-len(right) :], right) for got, right in pairs)


def malformed_parts(trial: Trial) -> list[str]:
    names = trial.exercise.parts
    if any(split(got.value, trial.count) is None for got in trial.got):
        return [f"Your function should return {trial.count} things, ({', '.join(names)})."]
    for k, name in enumerate(map(showing.opening, names)):
        parts = list(trial.part(trial.got, k))
        for case, part, right in zip(trial.cases, parts, trial.part(trial.expected, k), strict=True):
            if part is None:
                return [f"{name} should be {showing.shape(right)}, but it is not made of numbers alone."]
            if part.shape != right.shape:
                given = showing.shapes(trial.exercise.arguments(case))
                lines = [
                    f"{name} should be {showing.shape(right)}, but it is {showing.shape(part)}, for {given}."
                ]
                shapes = [set(map(np.shape, each)) for each in (parts, trial.part(trial.expected, k))]
                if part.ndim and right.ndim and len(shapes[0]) == 1 < len(shapes[1]):
                    lines.append("It has that shape for every table. Take its size from the arguments.")
                return lines
            if not np.isfinite(part).all():
                return [
                    f"{name} holds nan or inf. Look for a division by zero, the logarithm of zero, or the "
                    "square root of a negative number."
                ]
    return []


def _wrong_values(trial: Trial, known: list[Mistake]) -> Finding:
    names, wrong = trial.exercise.parts, trial.wrong_parts(trial.expected)
    right = [name for k, name in enumerate(names) if k not in wrong]
    lines: Finding = []
    if right:
        lines.append(f"{showing.are(right)} right, but {showing.are([names[k] for k in wrong])} not.")
    factors = {k: factor for k in wrong if (factor := trial.factor(k, trial.expected))}
    sizes = [f"{_subject(trial, k)} {factor.describe()}." for k, factor in factors.items()]
    if known:
        is_a_factor = any(known[0] in wrong.mistakes for wrong in out_by_a_factor(trial.exercise))
        return [*lines, *(sizes if is_a_factor else []), *_announced(known)]
    advice = [mistake for factor in factors.values() for mistake in trial.mistakes_behind(factor)]
    if advice and len(factors) == len(wrong):
        return [*lines, *sizes, *dict.fromkeys(advice)]
    readings = [_read_part(trial, k, len(wrong) - len(factors) == 1) for k in wrong if k not in factors]
    if not (readings and all(readings) and len(wrong) == 1) and (both := trial.two_mistakes()):
        return [*lines, *_announced(both)]
    if factors:
        lines += [*sizes, *(dict.fromkeys(advice) or [Guess(kinds.WRONG_FACTOR)])]
    return [*lines, *dict.fromkeys(line for reading in readings for line in reading)]


def _subject(trial: Trial, k: int) -> str:
    name = trial.exercise.parts[k]
    return f"The change in {name}" if trial.exercise.origin else showing.opening(name)


def _read_part(trial: Trial, k: int, alone: bool) -> Finding:
    """Return a finding about one wrong part and then advice on it, or nothing."""
    name = trial.exercise.parts[k]
    got, expected = list(trial.part(trial.got, k)), list(trial.part(trial.expected, k))
    if expected[0].dtype == bool:
        return []
    if not any(move.any() for move in trial.moves(trial.got, k)):
        fault = "never changes" if trial.exercise.origin else "is always zero"
        return [f"{showing.opening(name)} {fault}.", Guess("Do you calculate it, and keep the result?")]
    # Unless it is alone, this part may be wrong only because another is.
    if alone and len(matches := trial.mistakes_in_part(k)) == 1:
        return [f"About {name}:", *matches.pop()]
    if any(trial.part_is(k, [v.round(places) for v in expected]) for places in range(MOST_PLACES + 1)):
        return [f"{showing.opening(name)} is rounded.", kinds.ROUNDED]
    if any(trial.part_is(k, [cut(v) for v in expected]) for cut in (np.trunc, np.floor)) or all(
        v.ndim and v.dtype.kind == "i" and right.dtype.kind == "f" and v.any()
        for v, right in zip(got, expected, strict=True)
    ):
        return [f"{showing.opening(name)} has lost its fractions.", kinds.FRACTIONS_LOST]
    if all(
        close(np.sort(v, axis=None), np.sort(right, axis=None))
        for v, right in zip(got, expected, strict=True)
    ):
        return [f"{showing.opening(name)} has the right values, in another order.", Guess(kinds.REORDERED)]
    return []
