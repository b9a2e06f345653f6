"""Find what is wrong with an exercise or a question. Each fault is a sentence or two, with its cure."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...authoring import Exercise, Function, Item, Question
from ...authoring.code import Code, Names
from ...checker.diagnosis import judge
from ...checker.questions import judge_prediction, literal
from ...checker.running import run
from ...checker.watching import Watch
from ...checker.wrong_answers import with_one_mistake


def faults(item: Item) -> list[str]:
    """Return every fault of an item. Mistakes are tried only when the right answers pass."""
    if isinstance(item, Exercise):
        return list(of_right_answers(item)) or list(of_mistakes(item))
    return list(of_replies(item)) if isinstance(item, Question) else []


def _as_typed(code: Code) -> Function:
    """Return the function as a student would have made it, in a notebook."""
    return replace(code, names=Names({**code.names.home, "__name__": "__main__"})).function()


def of_right_answers(exercise: Exercise) -> Iterator[str]:
    """The reference must run on every case. The solution and every other right answer must pass."""
    for number, case in enumerate(exercise.cases, start=1):
        if error := run(exercise.reference, exercise.arguments(case), Watch()).error:
            yield (
                f"The reference stops on case {number} with {type(error).__name__}: {error}. "
                "Correct the reference, or that case."
            )
            return
    answers = {"The reference": _as_typed(exercise.code)}
    answers |= {f"Other answer {number}": each for number, each in enumerate(exercise.other_answers, start=1)}
    for which, answer in answers.items():
        if (verdict := judge(exercise, answer)).state != "passed":
            yield (
                f"{which} does not pass. A right answer must return the same numbers every time, so correct "
                f"it. A student who wrote it would be told: {' '.join(verdict.lines)}"
            )


def of_mistakes(exercise: Exercise) -> Iterator[str]:
    """An answer with a known mistake must be given that mistake's name and feedback, and no other's."""
    for name, times in Counter(mistake.name for mistake in set(exercise.mistakes)).items():
        if times > 1:
            yield f"Two mistakes are called {name}. Give one of them another name."
    for wrong in with_one_mistake(exercise):
        which = f"The mistake {' and '.join(mistake.name for mistake in wrong.mistakes)}"
        try:
            verdict = judge(exercise, _as_typed(wrong.code))
        except SyntaxError as error:
            yield f"{which} makes code that is not Python ({error.msg}). Correct its edit."
            continue
        said = " ".join(verdict.lines)
        if verdict.state == "passed":
            yield f"{which} gives the right result on every case. Add a case on which it goes wrong."
        elif verdict.mistakes and tuple(verdict.mistakes) != wrong.mistakes:
            yield (
                f"{which} is taken for {' and '.join(mistake.name for mistake in verdict.mistakes)}. "
                "Add a case on which they give different results, or keep only one of them."
            )
        elif verdict.state != "not yet" or not all(each.feedback[:15] in said for each in wrong.mistakes):
            yield f"{which} does not get its feedback. Correct its edit. A student would be told: {said}"


def of_replies(question: Question) -> Iterator[str]:
    """The key must pass, and each wrong answer must get its own reply."""
    for wrong in question.replies:
        if isinstance(wrong, str) != isinstance(question.answer, str):
            yield f"It has a reply to {wrong!r}. Use only letters, or only numbers, as its answer does."
            return
    if judge_prediction(question, question.answer).state != "passed":
        yield f"Its answer, {question.answer!r}, is not accepted. Write a number, or one small letter."
    for wrong, reply in question.replies.items():
        verdict = judge_prediction(question, wrong)
        if verdict.state == "passed" or not verdict.lines[0].endswith(reply):
            yield (
                f"The wrong answer {literal(wrong)} does not get its own reply. Use small letters, "
                "or numbers that differ by more than the tolerance."
            )
