"""Decide whether a student's function is right, and put its verdict together."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..authoring import Case, Exercise, Function, Item, Mistake
from . import crashes, inspection, showing, wrong_answers
from .explanation import crash, explanation, malformed_parts
from .running import alike, run
from .slips import reading
from .trial import Trial
from .verdicts import Verdict
from .watching import Endless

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
    return replace(verdict, gave_numbers=ran and not malformed_parts(trial))


def _judge_results(trial: Trial) -> Verdict:
    """Look at what it did with floats and, if that went well, try arrays of integers too."""
    exercise, answer = trial.exercise, trial.answer
    if reason := _not_attempted(trial):
        return Verdict("not attempted", reason)
    if (planted := wrong_answers.planted(exercise)) and trial.behaves_as(planted.outcomes()):
        return Verdict("still buggy", ["It still behaves as it did with the bug.", *_evidence(trial)])
    if not trial.is_right():
        finding = explanation(trial)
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
    return _not_yet([lead, *crash(whole), *_evidence(whole)])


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
    """Yield the cases with integers for their whole numbers, if the reference itself is right for those."""
    for case in exercise.cases:
        arrays = {name: v for name, v in exercise.arguments(case).items() if isinstance(v, np.ndarray)}
        whole = {name: v.astype(int) for name, v in arrays.items() if v.dtype == float and not (v % 1).any()}
        if not whole:
            continue
        with_floats = run(exercise.reference, exercise.arguments(case))
        with_integers = run(exercise.reference, exercise.arguments(case) | whole)
        if alike(with_floats, with_integers, len(exercise.parts)):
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
