"""`course collect`: put the notebooks in a platform's download where nbgrader looks for them."""

import glob
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import count
from pathlib import Path

from ...text import lesson_names
from ...text.wording import counted
from .. import files, platforms
from ..classroom import reading
from ..classroom.naming import printable
from ..originals import CourseError
from ..platforms import Account
from .assignments import is_our_copy
from .roster import EMAIL, Roster

NOT_FROM_A_PLATFORM = "was not named by Canvas, Moodle or Blackboard"
STEPS = ("submitted", "autograded", "feedback")
NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*\[\]]|^\.')  # nbgrader takes brackets for a pattern
NOTEBOOK_ENDING = re.compile(r"\.ipynb(\.json|\.txt)?$", re.IGNORECASE)

Notebooks = list[tuple[str, bytes]]


def collect(download: Path, lesson: str, folder: Path, roster_file: Path | None = None) -> list[str]:
    """Fill FOLDER/submitted from a download, zipped or not, and return what to tell. Nothing is deleted."""
    assignments = sorted(path.name for path in folder.glob("source/*") if path.is_dir())
    if not assignments:
        raise CourseError(
            f"{folder.resolve()} has no assignments. Name the folder that course export nbgrader wrote."
        )
    if not (assignment := lesson_names.find(lesson, assignments)):
        raise CourseError(
            f"There is no assignment {lesson!r}. Choose one of these: {lesson_names.labels(assignments)}."
        )
    if not download.exists():
        raise CourseError(f"There is no {download}. Name the zip that your platform gave you.")
    attempts: defaultdict[str, defaultdict[str, Notebooks]] = defaultdict(lambda: defaultdict(list))
    left_out = []
    for file in reading.walk([download]):
        place = file.place[len(download.parts) :] or file.place[-1:]
        account = next(filter(None, map(platforms.account, place)), None)
        if account is None:
            why = file.problem if file.problem not in ("", reading.OTHER_KIND) else NOT_FROM_A_PLATFORM
            left_out.append(f"{'/'.join(place)} {why}.")
            continue
        attempt = attempts[account.identifier][account.attempt]
        if file.content and NOTEBOOK_ENDING.search(place[-1]):
            attempt.append((_own_name(place[-1], account), file.content))
    if not attempts:
        raise CourseError(
            " ".join([f"There are no submissions in {download}.", *map(printable, left_out[:1])])
        )

    addresses = _addresses(Roster(roster_file), attempts) if roster_file else {}
    outcomes = []
    for identifier, by_time in attempts.items():
        student = NOT_IN_A_FILE_NAME.sub("_", addresses.get(identifier, identifier))
        if not (notebooks := _for_the_assignment(by_time[max(by_time)], assignment)):
            left_out.append(f"{student} handed in no notebook that can be read.")
        elif _work_in(folder / "submitted" / student / assignment) == notebooks:
            outcomes.append("unchanged")
        elif earlier := _replaced_already(folder, student, assignment, notebooks):
            left_out.append(
                f"{student} has handed in later work, which stays. To go back to the work in this download, "
                f"move {earlier} elsewhere and collect again."
            )
        else:
            outcomes.append(_hand_in(folder, student, assignment, notebooks))
    return [
        f"The work of {counted(len(outcomes), 'student')} is in {(folder / 'submitted').resolve()}",
        *(f"  {number} {outcome}" for outcome, number in Counter(outcomes).items()),
        *(printable(f"Left out: {line}") for line in left_out),
    ]


def _own_name(file_name: str, account: Account) -> str:
    name = account.file if platforms.account(file_name) == account else file_name
    return NOT_IN_A_FILE_NAME.sub("_", NOTEBOOK_ENDING.sub("", name)) + ".ipynb"


def _addresses(roster: Roster, identifiers: Collection[str]) -> dict[str, str]:
    """Return the e-mail address of each student for whom the roster has exactly one row."""
    rows = {name: rows[0] for name, rows in roster.matches(identifiers).items() if len(rows) == 1}
    return {name: next(filter(EMAIL.fullmatch, roster.identifiers(row)), name) for name, row in rows.items()}


def _for_the_assignment(notebooks: Notebooks, assignment: str) -> dict[str, bytes]:
    """Leave out the other lessons of a student who handed in their whole copy."""
    chosen: dict[str, bytes] = {}
    for name, content in [each for each in notebooks if assignment in each[0]] or notebooks:
        chosen[f"{len(chosen)}_{name}" if name in chosen else name] = content
    return chosen


def _work_in(place: Path) -> dict[str, bytes]:
    present = {path.name: path.read_bytes() for path in place.glob("*.ipynb")}
    return {name: content for name, content in present.items() if not is_our_copy(content)}


def _replaced_already(
    folder: Path, student: str, assignment: str, notebooks: dict[str, bytes]
) -> Path | None:
    """Return the folder in replaced/ that has these notebooks, if later work has taken their place."""
    if not _work_in(folder / "submitted" / student / assignment):
        return None
    earlier = (folder / "replaced" / student).glob(f"{glob.escape(assignment)}_*")
    return next((kept for kept in earlier if _work_in(kept / "submitted") == notebooks), None)


def _hand_in(folder: Path, student: str, assignment: str, notebooks: dict[str, bytes]) -> str:
    """Write one student's notebooks. Work that they replace moves to replaced/, with its grading."""
    place, outcome = folder / "submitted" / student / assignment, "new"
    if place.exists():
        names = (folder / "replaced" / student / f"{assignment}_{number}" for number in count(1))
        kept, outcome = next(name for name in names if not name.exists()), "handed in again"
        kept.mkdir(parents=True)
        for step in reversed(STEPS):  # so that an interruption never leaves an old grade on new work
            if (old := folder / step / student / assignment).exists():
                old.rename(kept / step)
    for name, content in notebooks.items():
        files.create(place / name, content)
    return outcome
