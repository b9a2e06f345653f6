"""Headers of several rows, in the fixed layouts of survey tools and statistics offices."""

import re
from itertools import islice, takewhile, zip_longest
from typing import NamedTuple

from .cells import Rows, written
from .periods import period_kind

_NO_SUBQUESTION = {"", "Response", "Open-Ended Response"}
_NAMES_A_SERIES = re.compile(r"title|series( name| title)?|name|description|indicator", re.IGNORECASE)
_DETAIL = re.compile(r"\b(notes?|remarks?|release|units?|source|id|cdid|code|issued)\b", re.IGNORECASE)
LONGEST_HEADING = 25  # rows
FEWEST_DETAILS = 3  # rows about a series. Two could be a header and its units


class Header(NamedTuple):
    """The row that names the columns, the last row of the heading, and the names. 0, 0, [] for none."""

    row: int
    end: int
    names: list[str]


def known_header(rows: Rows) -> Header | None:
    """Return the header, if the file starts in one of these ways."""
    numbers, texts = list(rows), [[*map(written, row)] for row in islice(rows.values(), LONGEST_HEADING)]
    if len(texts) < 2:
        return None
    if length := _qualtrics(texts):
        return Header(numbers[0], numbers[length - 1], texts[0])
    if names := _survey_monkey(*texts[:2]):
        return Header(numbers[1], numbers[1], names)
    if length := _series_details(texts):
        return Header(numbers[0], numbers[length - 1], ["period", *texts[0][1:]])
    return None


def _qualtrics(rows: list[list[str]]) -> int:
    """Count the rows of short names, of the questions in full and, in newer exports, of import codes."""
    for length, row in enumerate(rows[1:3], 2):
        if all(cell.startswith('{"ImportId"') for cell in row if cell):
            return length
    return (
        2 if (rows[0][0], rows[1][0]) in [("StartDate", "Start Date"), ("ResponseId", "Response ID")] else 0
    )


def _survey_monkey(questions: list[str], parts: list[str]) -> list[str]:
    """Name the columns from a row of questions, each spread over its parts, and a row of those parts."""
    is_export = questions[0].lower().replace(" ", "") == "respondentid" or set(parts) & (
        _NO_SUBQUESTION - {""}
    )
    if parts[0] or not is_export:
        return []
    names, question = [], ""
    for above, part in zip_longest(questions, parts, fillvalue=""):
        question = above or question
        names.append(above if part in _NO_SUBQUESTION else f"{question}: {part}")
    return names


def _series_details(rows: list[list[str]]) -> int:
    """Count the rows that give a series' title, code, unit and so on, as the ONS puts above its values."""
    details = [*takewhile(lambda row: not period_kind(row[0]), rows)]
    if not FEWEST_DETAILS <= len(details) < len(rows) or not _NAMES_A_SERIES.fullmatch(details[0][0]):
        return 0
    ends_in_a_detail = _DETAIL.search(details[-1][0]) or not any(details[-1][1:])  # and not in a header
    names_every_series = len(details[0]) == len(rows[len(details)]) and all(details[0][1:])
    return len(details) if ends_in_a_detail and names_every_series else 0
