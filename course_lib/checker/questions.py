"""Decide what to tell a student about a prediction. Its texts are Markdown."""

import math
from typing import Any

from ..authoring import Mistake, Question
from ..text.typed_answers import read_letter, read_number
from ..text.wording import number
from .verdicts import Verdict

NEARLY_ZERO = 1e-9


def options(question: Question) -> list[str]:
    """Return the letters to choose from, or nothing if the answer is a number."""
    return sorted([question.answer, *question.replies]) if isinstance(question.answer, str) else []


def literal(answer: str | float) -> str:
    """Return a letter or a number as it is typed into `check`."""
    return f'"{answer}"' if isinstance(answer, str) else f"{answer:g}"


def misconceptions(question: Question) -> dict[Any, Mistake]:
    """Return each wrong answer that has a reply of its own, and the mistake that it is recorded as."""
    return {wrong: Mistake(f"answered_{wrong}", reply) for wrong, reply in question.replies.items()}


def understood(question: Question, answer: Any) -> str | float | None:
    """Return the letter or number that the student means, or None if it is no answer to this question."""
    if isinstance(question.answer, str):
        return (
            read_letter(answer, {letter: letter for letter in options(question)})
            if isinstance(answer, str)
            else None
        )
    if isinstance(answer, str):
        typed = read_number(answer)
        return typed.value if typed else None
    try:
        value = float(answer)
    except (TypeError, ValueError, OverflowError):
        return None
    return value if math.isfinite(value) else None


def judge_prediction(question: Question, answer: Any) -> Verdict:
    """Accept the right letter or number, reply to each known misconception, and then explain."""
    given = understood(question, answer)
    if given is None and options(question):
        letters = ", ".join(map(literal, options(question)))
        return Verdict("not yet", [f"Answer with one letter in quotes: {letters}."])
    if given is None:
        return Verdict("not yet", ["Answer with one number, such as 2.5, 1/2 or 30,000."])

    def is_given(option: Any) -> bool:
        if isinstance(given, str):
            return given == option
        return math.isclose(option, given, rel_tol=question.tolerance, abs_tol=NEARLY_ZERO)

    if is_given(question.answer):
        return Verdict("passed", [f"It is {in_words(question.answer)}. {question.why}"])
    known = [mistake for wrong, mistake in misconceptions(question).items() if is_given(wrong)][:1]
    reply = " ".join([f"You answered {in_words(given)}.", *(mistake.feedback for mistake in known)])
    return Verdict("not yet", [reply, f"The answer is {in_words(question.answer)}. {question.why}"], known)


def in_words(answer: str | float) -> str:
    """Return a letter or a number as it is written in a sentence."""
    return f"({answer})" if isinstance(answer, str) else number(answer, 6)
