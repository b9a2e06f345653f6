"""The class as a spreadsheet: one row for each student."""

import csv
import re
from collections.abc import Sequence

from ...text.lesson_names import label
from .. import spreadsheets
from . import counts
from .students import Student

LONGEST_ANSWER = 5_000  # characters; Excel's cells hold 32,767
MOST_UNKNOWN = 5_000  # columns; Excel has 16,384
NUMBER_THAT_SURVIVES = re.compile(r"[1-9]\d{0,10}")


def _furthest(student: Student) -> int | str:
    furthest = label(["", *counts.begun(student)][-1])
    return int(furthest) if furthest.isdecimal() else spreadsheets.as_text(furthest)


def as_csv(students: Sequence[Student]) -> bytes:
    """Return the file, in the UTF-8 that Excel recognises."""
    lessons = counts.lessons_begun(students)
    checks = [check for lesson in lessons for check in counts.CHECKS[lesson]]
    unknown = counts.unknown(students)[:MOST_UNKNOWN]
    rows: list[Sequence[object]] = []
    rows.append(
        ["student", "checks passed (self-reported)", "furthest lesson"]
        + [f"lesson {label(lesson)} (of {len(counts.CHECKS[lesson])})" for lesson in lessons]
        + [check + column for column in ("", " mistakes", " answer") for check in checks]
        + [spreadsheets.as_text(f"{check.shown(names=True)} (not in these lessons)") for check in unknown]
    )
    for student in students:
        answers = [student.latest[check].answer if check in student.latest else "" for check in checks]
        rows.append(
            [_name(student.name), counts.passed(student, *lessons), _furthest(student)]
            + [counts.passed(student, lesson) for lesson in lessons]
            + [counts.state(student, check) for check in checks]
            + [" ".join(counts.made(student, check)) for check in checks]
            + [spreadsheets.as_text(answer[:LONGEST_ANSWER]) for answer in answers]
            + [counts.state(student, check.name) for check in unknown]
        )
    return spreadsheets.as_csv(rows, "utf-8-sig", quoting=csv.QUOTE_NONNUMERIC)


def _name(name: str) -> str:
    """Also keep a name such as 007 or 1-2 from becoming a number or a date."""
    is_at_risk = name[:1].isdigit() and not NUMBER_THAT_SURVIVES.fullmatch(name)
    return spreadsheets.as_text(f"'{name}" if is_at_risk else name)
