"""Decide what to tell a student about a function: the most basic fault first."""

import inspect
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..authoring import Case, Exercise, Function, Item, Mistake
from . import crashes, inspection, showing, wrong_answers
from .running import split
from .slips import reading
from .slips.search import general_slip
from .trial import Trial, out_by_a_factor
from .verdicts import Verdict
from .watching import Endless

Finding = list[str | Mistake]  # sentences, and known mistakes that stand for their feedback

MOST_PLACES = 6  # that a student might round a result to
COMPARE = "Compare each constant with the formula."
IS_IT_KEPT = "Do you calculate it, and keep the result?"
INTEGERS = (
    "An integer array drops the fraction of whatever is stored in it, and so does a copy of one. "
    "np.zeros(n) and w.astype(float) make arrays that hold fractions."
)


@np.errstate(all="ignore")
def judge(exercise: Exercise, answer: Function, course: Mapping[str, Item] | None = None) -> Verdict:
    """Judge an answer. If it is wrong, and calls answers to other exercises in `course`, look at those."""
    trial = Trial(exercise, exercise.cases, answer)
    if trial.called_library and trial.is_right():
        name = exercise.reference.__name__
        return _not_yet(
            [
                f"This gets its result from the course's own {name}. Write the calculation yourself, and "
                f"run that cell so that the name {name} means yours. You may use any of the course's other "
                "functions."
            ]
        )
    verdict = _judge_results(trial)
    if verdict.state == "not yet" and not isinstance(trial.got[-1].error, Endless):
        verdict = _blame_a_helper(exercise, answer, course or {}) or verdict
    ran = verdict.state != "still buggy" and not any(got.error for got in trial.got)
    return replace(verdict, gave_numbers=ran and not _malformed(trial))


def _judge_results(trial: Trial) -> Verdict:
    """Look at what it did with floats and, if that went well, try arrays of integers too."""
    exercise, answer = trial.exercise, trial.answer
    if reason := _not_attempted(trial):
        return Verdict("not attempted", reason)
    if (planted := wrong_answers.planted(exercise)) and trial.behaves_as(planted.outcomes()):
        return Verdict("still buggy", ["It still behaves as it did with the bug.", *_evidence(trial)])
    if not trial.is_right():
        finding = _explanation(trial)
        evidence = _evidence(trial, explained=bool(finding))
        return _not_yet([*finding, *evidence], answer)
    if hidden := trial.hidden_mistake():
        return _not_yet(hidden)
    whole = Trial(exercise, list(_integer_cases(exercise)), answer)
    if whole.is_right():
        return Verdict("passed", [exercise.why])
    if inspection.mentions(answer, "copy"):  # working on a copy is the right idea, so this is only a note
        return Verdict("passed", [exercise.why, f"One thing to know: it needs floats. {INTEGERS}"])
    lead = f"It is right for arrays of floats, but not for arrays of integers. {INTEGERS}"
    return _not_yet([lead, *_crash(whole), *_evidence(whole)])


def _not_yet(finding: Sequence[str | Mistake], answer: Function | None = None) -> Verdict:
    def in_words(mistake: Mistake) -> str:
        return reading.true_of(answer, mistake.feedback) if answer else mistake.feedback

    mistakes = {each.name: each for each in finding if isinstance(each, Mistake)}
    lines = [in_words(each) if isinstance(each, Mistake) else each for each in finding]
    return Verdict("not yet", lines, list(mistakes.values()))


def _blame_a_helper(exercise: Exercise, answer: Function, course: Mapping[str, Item]) -> Verdict | None:
    """Name the student's earlier function, if that fails its own check."""
    broken: dict[str, tuple[Exercise, Verdict]] = {}
    for alias, helper in inspection.helpers(answer).items():
        other = course.get(alias, course.get(helper.__name__))
        if (
            isinstance(other, Exercise)
            and other is not exercise
            and _arity(helper) == _arity(other.reference)
        ):
            verdict = _judge_results(Trial(other, other.cases, helper))
            if verdict.state != "passed":
                broken[alias] = other, verdict
    if not broken:
        return None
    notebook = inspection.notebook_of(answer)
    theirs = {alias: notebook[alias] for alias in broken}
    try:
        notebook.update({alias: other.reference for alias, (other, _) in broken.items()})
        mended = _judge_results(Trial(exercise, exercise.cases, answer))
    finally:
        notebook.update(theirs)
    # A helper that calls a broken helper is broken too, so name the one that calls no other.
    first = min(broken, key=lambda alias: len(inspection.helpers(theirs[alias]).keys() & broken))
    name = exercise.reference.__name__
    if mended.state == "passed":
        lead = (
            f"Your {name} is right. The fault is in your {first}, which it calls. Fix {first}, run its "
            "cell, then check again."
        )
        return Verdict("not yet", [lead, f"About {first}:", *broken[first][1].lines])
    lead = (
        f"This calls your {first}, which is not right yet. Fix that first. Your {name} also has a fault of "
        "its own:"
    )
    return replace(mended, state="not yet", lines=[lead, *mended.lines])


def _arity(function: Function) -> int:
    return len(inspect.signature(function).parameters)


def _integer_cases(exercise: Exercise) -> Iterator[Case]:
    for case in exercise.cases:
        arrays = {name: v for name, v in exercise.arguments(case).items() if isinstance(v, np.ndarray)}
        if whole := {
            name: v.astype(int) for name, v in arrays.items() if v.dtype == float and not (v % 1).any()
        }:
            yield {**case, **whole}


def _not_attempted(trial: Trial) -> list[str]:
    for outcome in trial.got:
        if isinstance(outcome.error, NotImplementedError):
            if helper := crashes.unwritten_helper(outcome.error, trial.answer):
                return [f"This calls your {helper}, which is not written yet. Finish that first."]
            return ["Replace `raise NotImplementedError` with your code, run that cell, then this one."]
    return []


def _evidence(trial: Trial, explained: bool = True) -> list[str]:
    """Return the first case that went wrong: its numbers against the right ones, and what it printed."""
    k = len(trial.got) - 1 if isinstance(trial.got[-1].error, Endless) else trial.failing_case()
    arguments, got = trial.exercise.arguments(trial.cases[k]), trial.got[k]
    if got.error:
        return [f"The check called your function with {showing.shapes(arguments)}.", *showing.printed(got)]
    if got.value is None or trial.behaves_as(trial.expected):
        return showing.printed(got)
    heading = (
        "For example:"
        if explained
        else "Calculate this example by hand, and compare each step with your code:"
    )
    numbers = showing.side_by_side(arguments, got, trial.expected[k], trial.exercise.parts)
    return [heading, *numbers, *showing.printed(got)]


def _crash(trial: Trial) -> list[str]:
    if isinstance(stop := trial.got[-1].error, Endless):
        return crashes.endless(stop)
    error = trial.got[trial.failing_case()].error
    return crashes.describe(error, trial.answer) if error else []


def _explanation(trial: Trial) -> Finding:
    """Return what is wrong with an answer: first what its code shows, and then what its numbers show."""
    answer, exercise = trial.answer, trial.exercise
    hidden = reading.hidden_functions(answer)
    if in_the_code := [*hidden.values(), *reading.results_misused(answer)]:
        return [*_crash(trial), *in_the_code]
    borrowed = inspection.borrowed_data(answer, exercise.cases[0])
    finding, unused = _fault(trial, bool(borrowed)), reading.unused_arguments(answer, exercise)
    notes = [*borrowed, *reading.single_entries(answer, exercise)]
    if any(isinstance(each, Mistake) for each in finding):
        opens_with_a_remark = isinstance(finding[0], str) and not borrowed  # such as a ratio
        return [*notes, *(each.feedback for each in unused if opens_with_a_remark), *finding]
    gave_something = all(got.value is not None or isinstance(got.error, Exception) for got in trial.got)
    if borrowed or trial.changed or _swapped(trial) or not gave_something:
        return [*notes, *finding]
    if unused and COMPARE in finding:  # the ratio is only a result of ignoring the argument
        return [*notes, *unused]
    if (found := general_slip(trial)) and (found.lines or not unused):
        where = (
            ["Look here:", *(f"    {line}" for line in found.lines)]
            if found.lines and not _crash(trial)
            else []
        )
        facts = [each for each in finding if each not in (COMPARE, IS_IT_KEPT)]
        return [
            *notes,
            *(each.feedback for each in unused),
            *facts,
            *_announced(list(found.mistakes)),
            *where,
        ]
    return [*notes, *unused, *finding]


def _fault(trial: Trial, borrows: bool) -> Finding:
    """Return what is wrong, or nothing if all that is known is that the numbers differ."""
    if isinstance(trial.got[-1].error, Endless):
        return [*_crash(trial)]
    known = trial.known_mistake()
    if error := trial.got[trial.failing_case()].error:
        return [*_crash(trial), *(known or crashes.reading(error, trial.answer, guess=not borrows))]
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
    if malformed := _malformed(trial):
        return [*malformed, *(known or _announced(trial.two_mistakes()))]
    return _wrong_values(trial, known)


def _announced(mistakes: list[Mistake]) -> Finding:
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


def _malformed(trial: Trial) -> list[str]:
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
                    f"{name} holds nan or inf. Look for a division by zero, or the square root of a "
                    "negative number."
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
        lines += [*sizes, *(dict.fromkeys(advice) or [COMPARE])]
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
        return [f"{showing.opening(name)} {fault}.", IS_IT_KEPT]
    # Unless it is alone, this part may be wrong only because another is.
    if alone and len(matches := trial.mistakes_in_part(k)) == 1:
        return [f"About {name}:", *matches.pop()]
    if any(trial.part_is(k, [v.round(places) for v in expected]) for places in range(MOST_PLACES + 1)):
        return [
            f"{showing.opening(name)} is rounded.",
            "Do not round the value that you return. Round only what you print.",
        ]
    if any(trial.part_is(k, [cut(v) for v in expected]) for cut in (np.trunc, np.floor)) or all(
        v.ndim and v.dtype.kind == "i" and right.dtype.kind == "f" and v.any()
        for v, right in zip(got, expected, strict=True)
    ):
        return [
            f"{showing.opening(name)} has lost its fractions.",
            "An array of integers drops them, and so does //.",
        ]
    return []
