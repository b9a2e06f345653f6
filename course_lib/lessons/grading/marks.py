"""`course export marks`: fill nbgrader's scores into a learning platform's own gradebook file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nbgrader.api import Gradebook

from ...content import taught
from ...text.lesson_names import labels
from ...text.wording import counted
from .. import files
from ..originals import CourseError
from .grades import score_of
from .roster import Roster, Row

EXCUSED = "EX"  # Canvas leaves such an assignment out of the student's total


@dataclass(frozen=True)
class Assignment:
    name: str
    points: float
    scores: dict[str, float]
    """By the name of the student's folder. Only work that is wholly graded is here."""


def export(folder: Path, roster_file: Path) -> list[str]:
    """Write marks.csv in an nbgrader course's folder, under a name that is free. Return what to tell."""
    roster, assignments = Roster(roster_file), _graded(folder)
    if roster.is_a_worksheet:
        assignments = [_assignment_of_worksheet(roster, assignments)]
    handed_in = {(path.parent.name, path.name) for path in folder.glob("submitted/*/*") if path.is_dir()}
    if edition := taught.edition():
        handed_in = {(name, lesson) for name, lesson in handed_in if lesson in edition.lessons}
    names = {name for name, _ in handed_in} | {name for each in assignments for name in each.scores}
    matches = roster.matches(names)
    row_of = {name: rows[0] for name, rows in matches.items() if len(rows) == 1}
    if not row_of:
        raise CourseError(
            f"No student's folder, such as {min(names)!r}, is named after an ID, a login or an e-mail "
            f"address in {roster_file}. Names of people are never matched."
        )
    lines = [line for each in assignments for line in _fill(roster, each, row_of)]
    graded = {(name, each.name) for each in assignments for name in each.scores}
    matched = set(map(id, row_of.values()))
    lists = {
        "Handed in but not graded, so left as it was": sorted(map("/".join, handed_in - graded)),
        "Folders that match no row of the gradebook": sorted(name for name in names if not matches[name]),
        "Folders that match several rows, and so were not used": sorted(
            n for n in names if len(matches[n]) > 1
        ),
        "Rows that match no folder": [_who(roster, row) for row in roster.students if id(row) not in matched],
    }
    for heading, entries in lists.items():
        lines += [f"{heading}:", *(f"  {entry}" for entry in entries)] if entries else []
    path = files.create_numbered(folder / "marks.csv", roster.as_csv())
    return [*lines, f"The file to upload is {path.resolve()}"]


def _graded(folder: Path) -> list[Assignment]:
    database, edition, found = folder / "gradebook.db", taught.edition(), []
    if database.is_file():
        with Gradebook(f"sqlite:///{database.resolve()}") as gradebook:
            for assignment in gradebook.assignments:
                if edition and assignment.name not in edition.lessons:
                    continue
                scores = {
                    work.student.id: score_of(work)
                    for work in assignment.submissions
                    if (folder / "autograded" / work.student.id / assignment.name).exists()
                    and all(
                        grade.auto_score is not None or grade.manual_score is not None
                        for notebook in work.notebooks
                        for grade in notebook.grades
                    )
                }
                if scores:
                    found.append(Assignment(assignment.name, assignment.max_score, scores))
    if not found:
        which = f" for lessons {labels(edition.lessons)}" if edition else ""
        raise CourseError(
            f"Nothing has been graded in {folder.resolve()}{which}. "
            "Run nbgrader autograde first, or name the folder in which you ran it."
        )
    return found


def _assignment_of_worksheet(roster: Roster, assignments: list[Assignment]) -> Assignment:
    fitting = [each for each in assignments if any(roster.matches(each.scores).values())]
    if len(fitting) > 1:
        raise CourseError(
            "Moodle's grading worksheet holds one assignment, and its students have marks for several. "
            "Use the file from Grades > Export instead."
        )
    return (fitting or assignments)[0]


def _fill(roster: Roster, assignment: Assignment, row_of: dict[str, Row]) -> Iterator[str]:
    column = roster.column_for(assignment.name, assignment.points)
    names = sorted(name for name in assignment.scores if name in row_of)
    folders_of_row = Counter(id(row_of[name]) for name in names)
    excused = {name for name in names if row_of[name][column].strip().upper() == EXCUSED}
    filled = sum(folders_of_row[id(row_of[name])] == 1 for name in names if name not in excused)
    out_of = f"{assignment.points:g}"
    yield f"{assignment.name}: {counted(filled, 'mark')} out of {out_of}, in {roster.header[column]!r}."
    if (possible := roster.points_possible(column)) not in (None, assignment.points):
        yield f"  The platform marks it out of {possible:g}. Change that to {out_of} before you upload."
    for name in names:
        row, mark = row_of[name], roster.written(assignment.scores[name])
        if folders_of_row[id(row)] > 1:
            yield f"  {name} was not used, because another graded folder matches the same row."
            continue
        if name in excused:
            yield f"  {name} is excused ({EXCUSED}), and stays so. Their mark would be {mark}."
            continue
        if row[column].strip(" -") and _without_zeros(row[column]) != _without_zeros(mark):
            yield f"  {name} had the mark {row[column]}, and now has {mark}."
        row[column] = mark


def _without_zeros(mark: str) -> str:
    whole, _, fraction = mark.strip().replace(",", ".").partition(".")
    return f"{whole}.{fraction.rstrip('0')}"


def _who(roster: Roster, row: Row) -> str:
    return ", ".join(dict.fromkeys([row[0].strip(), *roster.identifiers(row)]))
