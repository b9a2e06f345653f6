"""The options that exam papers and quizzes share."""

import secrets

from ..exercises.practice.catalogue import lessons_with_problems
from .originals import CourseError

MOST_VERSIONS = 1000
MOST_QUESTIONS = 100


def check_sizes(versions: int, questions: int | None, in_words: int | None = None) -> None:
    """Raise CourseError for a number that is out of range."""
    for option, count, least, most in [
        ("--versions", versions, 1, MOST_VERSIONS),
        ("--questions", questions, 1, MOST_QUESTIONS),
        ("--in-words", in_words, 0, questions or MOST_QUESTIONS),
    ]:
        if count is not None and not least <= count <= most:
            raise CourseError(f"{option} must be from {least} to {most:,}, not {count}.")


def secret_seed(seed: str | None) -> str:
    """Return the seed that was given, or draw one that no student can guess."""
    if seed is None:
        return secrets.token_hex(16)
    if not (seed.strip() and seed.isprintable()):
        raise CourseError("The seed must be a word or a number. Leave out --seed to draw one.")
    return " ".join(seed.split())


def lessons_to_ask_about() -> list[str]:
    """Return the lessons that have paper problems. Raise CourseError if there is none."""
    try:
        return lessons_with_problems()
    except ValueError as error:
        raise CourseError(str(error)) from error
