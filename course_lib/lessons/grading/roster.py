"""A learning platform's gradebook file: who is in it, and where a mark goes. Its other cells are kept."""

import codecs
import csv
import re
from collections import defaultdict
from collections.abc import Collection
from io import StringIO
from pathlib import Path

from bs4 import UnicodeDammit

from .. import originals, spreadsheets
from ..originals import CourseError

MOST_MEGABYTES = 50
LINES_ABOVE_THE_HEADER = 10  # at most
IDENTIFIES = re.compile(
    r"((sis|integration|student|user|login) ?)*(id( ?number)?|login( name)?|user ?name|identifier)"
    r"|student (number|no)|e? ?mail( address)?"
)
EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")
# What Moodle puts before an assignment's name, and what Canvas, Moodle and Blackboard put after it.
AROUND_A_NAME = re.compile(r"^\w+: (?=.*\(Real\)$)| \((\d+|Real)\)$| \[Total Pts:.*$")
CANVAS_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)$")  # Canvas expects these to come last
NUMBER_OR_DASH = re.compile(r"[-+]?[\d.,]* ?%?")
NO_IDENTIFIERS = (
    "{path} is not a CSV file with a column of IDs, logins or e-mail addresses. Download "
    "the gradebook from your platform as CSV, which Moodle calls a plain text file."
)

Row = list[str]


def _plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", heading.casefold()))


class Roster:
    """The rows of a gradebook file, as text."""

    def __init__(self, path: Path) -> None:
        content = originals.content_of(path)
        if len(content) > MOST_MEGABYTES * 1e6:
            raise CourseError(f"{path} is over {MOST_MEGABYTES} MB, which is too large for a gradebook.")
        decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
        is_plain_utf_8 = decoded.original_encoding == "utf-8" and not content.startswith(codecs.BOM_UTF8)
        self.encoding = "utf-8" if is_plain_utf_8 else "utf-8-sig"
        self.separator, (self.header, *self.rows) = _table(decoded.unicode_markup or "", path)
        self.identifying = [k for k in range(len(self.header)) if self._identifies(k)]
        if not self.identifying:  # a column began with an address, but holds other things too
            raise CourseError(NO_IDENTIFIERS.format(path=path))
        self.maxima = next((row for row in self.rows if _plain(row[0]) == "points possible"), None)
        self.students = [row for row in self.rows if self.identifiers(row)]

    def _identifies(self, column: int) -> bool:
        cells = [row[column].strip() for row in self.rows if row[column].strip()]
        return bool(
            IDENTIFIES.fullmatch(_plain(self.header[column])) or (cells and all(map(EMAIL.fullmatch, cells)))
        )

    def identifiers(self, row: Row) -> list[str]:
        """Return a row's IDs, logins and e-mail addresses."""
        return [row[k].strip() for k in self.identifying if row[k].strip()]

    def matches(self, names: Collection[str]) -> dict[str, list[Row]]:
        """Return the rows that have each name as an ID, a login or an e-mail address, in any capitals.

        One student's number in one column may be another's in the next. So numbers are looked up only in the
        column that holds most of them.
        """
        columns: list[dict[str, list[Row]]] = []
        for k in self.identifying:
            columns.append(defaultdict(list))
            for row in self.students:
                columns[-1][row[k].strip().casefold()].append(row)
        numbers = {name for name in names if name.isdecimal()}
        most = max(len(numbers & column.keys()) for column in columns)
        of_numbers = [column for column in columns if len(numbers & column.keys()) == most]
        found = {}
        for name in names:
            looked_in = of_numbers if name in numbers else columns
            rows = {id(row): row for column in looked_in for row in column.get(name.casefold(), [])}
            found[name] = list(rows.values())
        return found

    @property
    def is_a_worksheet(self) -> bool:
        """Whether this is Moodle's grading worksheet, which is for one assignment."""
        return {"Identifier", "Grade", "Maximum Grade"} <= set(self.header)

    def column_for(self, assignment: str, points: float) -> int:
        """Return the place of an assignment's column. Add one if the file has none."""
        if self.is_a_worksheet:
            return self.header.index("Grade")
        headings = [_plain(AROUND_A_NAME.sub("", heading.strip())) for heading in self.header]
        if headings.count(_plain(assignment)) > 1:
            raise CourseError(f"The gradebook has several columns for {assignment}. Delete all but one.")
        if _plain(assignment) in headings:
            return headings.index(_plain(assignment))
        totals = (k for k, heading in enumerate(self.header) if CANVAS_TOTAL.search(heading))
        place = next(totals, len(self.header))
        for row in self.rows:
            row.insert(place, self.written(points) if row is self.maxima else "")
        self.header.insert(place, assignment)
        self.identifying = [k + (k >= place) for k in self.identifying]
        return place

    def points_possible(self, column: int) -> float | None:
        """Return what the platform marks a column out of, if the file says."""
        text = self.maxima[column] if self.maxima else ""
        if self.is_a_worksheet and self.students:
            text = self.students[0][self.header.index("Maximum Grade")]
        return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None

    def written(self, points: float) -> str:
        """Return a mark as text. A file that is separated by semicolons has decimal commas."""
        return f"{points:g}".replace(".", "," if self.separator == ";" else ".")

    def as_csv(self) -> bytes:
        """Return the file. The platform finds a student by an identifier, so those are never altered."""

        def safe(column: int, cell: str) -> str:
            return (
                cell
                if column in self.identifying or NUMBER_OR_DASH.fullmatch(cell)
                else spreadsheets.as_text(cell)
            )

        rows = ([safe(k, cell) for k, cell in enumerate(row)] for row in [self.header, *self.rows])
        return spreadsheets.as_csv(rows, self.encoding, delimiter=self.separator)


def _table(text: str, path: Path) -> tuple[str, list[Row]]:
    """Return the separator, and the rows from the header on, all of one length."""
    readings = []
    for separator in ",;\t":
        try:
            rows = [row for row in csv.reader(StringIO(text, newline=""), delimiter=separator) if any(row)]
        except csv.Error:
            continue
        for start, row in enumerate(rows[:LINES_ABOVE_THE_HEADER]):
            below = rows[start + 1 : start + 2]
            has_addresses = len(row) > 1 and below and any(map(EMAIL.fullmatch, below[0])) and all(row)
            if has_addresses or any(IDENTIFIES.fullmatch(_plain(heading)) for heading in row):
                readings.append((len(row), separator, rows[start:]))
                break
    if not readings:
        raise CourseError(NO_IDENTIFIERS.format(path=path))
    _, separator, rows = max(readings)
    width = max(map(len, rows))
    return separator, [row + [""] * (width - len(row)) for row in rows]
