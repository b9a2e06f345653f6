"""The names that Canvas, Moodle and Blackboard give to the files and folders in a download of submissions."""

import re
from dataclasses import dataclass

from . import originals

MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(file_?)?(?P<file>.*)")
BLACKBOARD = re.compile(r"(?P<both>.+_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})_?(?P<file>.*)")
# Canvas names a file, or the folder that a student's my-lessons.zip unpacks to.
LATE, CANVAS_FILE = "(?:(?:LATE|late)_)?", r"_\d{3,}_(?P<file>.*\..*|my-lessons.*)"
CANVAS_ANONYMOUS = re.compile(rf"{LATE}anon_{LATE}(?P<id>[0-9A-Za-z]+)(?:_LATE)?{CANVAS_FILE}")
CANVAS = re.compile(rf"(?:(?P<name>.+?)_)??{LATE}(?P<id>[1-9]\d+){CANVAS_FILE}")
NUMBERED_ASSIGNMENT = r"(?:[^_\d]+_){1,2}\d{1,2}"  # such as Problem_Set_3


@dataclass(frozen=True)
class Account:
    """Whose a file is, in a platform's own words."""

    identifier: str
    """As it stands in the platform's list of students."""
    name: str
    file: str
    """The name that the student gave to the file. It is empty for a folder that the platform made."""
    assignment: str = ""
    attempt: str = ""
    """When it was handed in, in a form that sorts. Only Blackboard says so, or names the assignment."""
    is_lasting: bool = True
    """Whether the student has this identifier in every assignment. Moodle draws a new one for each."""


def account(file_name: str) -> Account | None:
    """Return the account that a file's or folder's name holds, if a platform wrote that name."""
    if found := MOODLE.fullmatch(file_name):
        return Account(f"Participant {found['id']}", found["name"], found["file"], is_lasting=False)
    if (found := BLACKBOARD.fullmatch(file_name)) and (title := _assignment().match(found["both"])):
        login = found["both"][title.end() :]
        return Account(login, login, found["file"], title[0], found["time"])
    if found := CANVAS_ANONYMOUS.fullmatch(file_name):
        return Account(f"anon_{found['id']}", f"anon_{found['id']}", found["file"])
    if found := CANVAS.fullmatch(file_name):
        return Account(found["id"], found["name"] or found["id"], found["file"])
    return None


def _assignment() -> re.Pattern[str]:
    """Match the start of Blackboard's ASSIGNMENT_LOGIN. Both can hold underscores, so take little."""
    lessons = [re.escape(path.stem) for path in originals.paths()]
    return re.compile(rf"(?:{'|'.join(lessons)}|{NUMBERED_ASSIGNMENT}|[^_]*)_(?=.)")
