"""Gather a class: each student's results, the files that were skipped, and what was assumed."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...checker import results
from ...checker.results import Result
from .. import originals
from ..originals import CourseError
from . import naming, reading
from .folders import Folder
from .owners import Owners, name_of_path
from .reading import Place, Saved


@dataclass(frozen=True)
class Student:
    name: str
    latest: Mapping[str, Result]
    mistakes: Mapping[str, set[str]]
    """For each check, the mistakes in any of their answers."""


@dataclass(frozen=True)
class Group:
    students: Sequence[Student]
    skipped: Sequence[tuple[str, str]]
    """Each file that was not read, and why."""
    assumptions: Sequence[tuple[str, str]]
    """The files and folders whose owner is not certain, and what was assumed about them."""


def gather(paths: Sequence[Path]) -> Group:
    """Return the students whose work is under these paths. Raise a CourseError if there is none."""
    for path in paths:
        if not path.exists():
            raise CourseError(_no_lessons(path))
    whole = {Path(os.path.abspath(path)) for path in paths}  # noqa: PTH100  (a link's own name may be the student's)
    outermost = sorted(path for path in whole if whole.isdisjoint(path.parents))
    top = len(os.path.commonprefix([(path if path.is_dir() else path.parent).parts for path in outermost]))  # noqa: RUF071  (of parts, not letters)

    def shown(place: Place) -> str:
        return naming.printable("/".join(place[top:]) or place[-1])

    given, loose = _sorted_into_folders(outermost, reading.read(outermost))
    owners = Owners({name_of_path(each.place[top:] or each.place[-1:]): each for each in given}, loose)
    beside_work = {saved.place for files in owners.files.values() for saved in files}
    skipped = [
        (shown(saved.place), saved.problem)
        for saved in [*loose, *(saved for folder in given for saved in folder.everything)]
        if saved.problem and not (saved.place in beside_work and saved.problem in reading.NO_CONCERN)
    ]
    if not owners.files:
        raise CourseError(_no_lessons(paths[0], *(f"{name} {why}." for name, why in skipped[:1])))
    students = [_student(naming.printable(name), files) for name, files in owners.files.items()]
    students.sort(key=lambda student: naming.in_order(student.name))
    assumptions = [("; ".join(map(shown, each.places)), each.why) for each in owners.assumptions]
    return Group(students, skipped, assumptions)


def _sorted_into_folders(paths: Sequence[Path], found: Sequence[Saved]) -> tuple[list[Folder], list[Saved]]:
    """Return a Folder for each path that is a folder or a zip, and the files that were given singly."""
    lesson_files = frozenset(path.name for path in originals.paths())
    given = {path.parts: Folder(path.parts, lesson_files) for path in paths}
    loose = []
    for saved in found:
        above = (saved.folder[:end] for end in range(len(saved.folder) + 1))
        if place := next((place for place in above if place in given), None):
            given[place].add(saved)
        else:
            loose.append(saved)
    return [folder for folder in given.values() if folder.everything], loose


def _no_lessons(path: Path, *causes: str) -> str:
    advice = "Name your folder, or make a copy: course copy"
    return " ".join([f"There are no lessons in {path}.", *causes, advice])


def _student(name: str, files: Sequence[Saved]) -> Student:
    checks = [check for saved in files for check in saved.checks]
    mistakes: defaultdict[str, set[str]] = defaultdict(set)
    for check in checks:
        mistakes[check.name].update(check.mistakes, check.earlier_mistakes)
    # The first release's verdicts have no time. Where two notebooks disagree, the pass counts.
    shown = [
        last for saved in files if not saved.is_records for last in results.latest(saved.checks).values()
    ]
    shown.sort(key=lambda check: check.state == "passed")
    recorded = [check for saved in files if saved.is_records for check in saved.checks]
    return Student(name, results.latest(shown + recorded), dict(mistakes))
