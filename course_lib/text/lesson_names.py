"""A lesson is known by its notebook's name, such as 07b_probability or welcome. Its label is shorter."""

import re
from collections.abc import Iterable, Sequence

from .wording import quoted

NUMBERED = re.compile(r"([0-9]{2}[a-z]?)_.*")
TYPED_NUMBER = re.compile(r"(?:lesson[ _]?)?([0-9]{1,2})(?:\.0)?([a-z]?)")
DASH = re.compile(r"(?<=\w)\s*(?:[-–—−]|\.\.)\s*(?=[0-9])|(?<=[0-9])\s*to\s*(?=[0-9])|\s+to\s+")


def label(lesson: str) -> str:
    """Return a lesson's number, such as "07b", or its whole name if it has no number."""
    numbered = NUMBERED.fullmatch(lesson)
    return numbered[1] if numbered else lesson


def labels(lessons: Iterable[str]) -> str:
    """Return the lessons' labels, with commas between them."""
    return ", ".join(map(label, lessons))


def _as_label(typed: str) -> str | None:
    number = TYPED_NUMBER.fullmatch(typed.strip().lower())
    return number[1].zfill(2) + number[2] if number else None


def find(typed: object, lessons: Iterable[str]) -> str | None:
    """Return the lesson that is meant by 7, "7b", "lesson 07", its name or its file's name, if any is."""
    name = str(typed).strip().removesuffix(".ipynb")
    for lesson in lessons:
        if name.lower() == lesson.lower() or _as_label(name) == label(lesson):
            return lesson
    return None


def read_list(text: str, lessons: Sequence[str]) -> list[str]:
    """Return those of the lessons that a text such as "1-6, 8, welcome" names, in their own order.

    A range passes over numbers that have no lesson. Raise ValueError for a part that names no lesson at all.
    """
    chosen, text = _take_out_names_with_spaces(text, lessons)
    rest = DASH.sub("-", text.strip(" [](),;"))
    for part in re.split(r"[\s,;]+", rest) if rest or not chosen else []:
        named = find(part.strip("'\""), lessons)
        found = [named] if named else _in_range(part, lessons)
        if not found:
            raise ValueError(
                f"{quoted(part)} names none of the lessons to choose from, which are {labels(lessons)}. "
                "Write a list of lessons like 1-6,8."
            )
        chosen.update(found)
    return [lesson for lesson in lessons if lesson in chosen]


def _take_out_names_with_spaces(text: str, lessons: Sequence[str]) -> tuple[set[str], str]:
    """Return the lessons such as "Week 2" that the text names, and the text without them."""
    named = set()
    for lesson in sorted((lesson for lesson in lessons if " " in lesson), key=len, reverse=True):
        whole_name = rf"""(?<![\w-])['"]?{re.escape(lesson)}(?:\.ipynb)?['"]?(?![\w-])"""
        text, times = re.subn(whole_name, ",", text, flags=re.IGNORECASE)
        if times:
            named.add(lesson)
    return named, text


def _in_range(part: str, lessons: Sequence[str]) -> list[str]:
    one, _, other = map(_as_label, part.partition("-"))
    if not (one and other):
        return []
    first, last = sorted([one, other])
    return [lesson for lesson in lessons if NUMBERED.fullmatch(lesson) and first <= label(lesson) <= last]
