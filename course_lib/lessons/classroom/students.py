"""Decide whose each file is. The rules are in docs/class-report.md."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...checker import results
from ...checker.results import Result
from .. import originals
from ..originals import CourseError
from . import naming, reading
from .naming import Label
from .reading import Place, Saved

LESSONS_IN_A_COPY = 6  # at least: over half of the first release's
UNNAMED = "unnamed"
COUNT = re.compile(r"^\d+$|\(\d+\)")  # what tells two downloads apart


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


@dataclass(frozen=True)
class Owner:
    name: str
    within: Place = ()
    """The folders above, which may tell two students of one name apart."""
    account: str = ""
    download: Place = ()
    """The folder in which a learning platform gave them that account number."""


def gather(paths: Sequence[Path]) -> Group:
    """Return the students whose work is under these paths. Raise a CourseError if there is none."""
    for path in paths:
        if not path.exists():
            raise CourseError(_no_lessons(path))
    whole = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100  (a link's own name may be the student's)
    folders = [(path if path.is_dir() else path.parent).parts for path in whole]
    top = len(os.path.commonprefix(folders))  # noqa: RUF071  (of parts, not letters)
    owned = list(_owned(reading.read(whole), top))
    work: defaultdict[Owner, list[Saved]] = defaultdict(list)
    for owner, saved, _ in owned:
        if not saved.problem:
            work[owner].append(saved)
    skipped = [
        (naming.printable("/".join(saved.place[top:])) or saved.place[-1], saved.problem)
        for owner, saved, in_a_pile in owned
        if saved.problem
        and (in_a_pile or owner not in work or saved.problem not in (reading.NO_LESSON, reading.OTHER_KIND))
    ]
    if not work:
        raise CourseError(_no_lessons(paths[0], *(f"{name} {why}." for name, why in skipped[:1])))
    students = [_student(name, files) for name, files in _by_student(work)]
    return Group(sorted(students, key=lambda student: naming.in_order(student.name)), skipped)


def _no_lessons(path: Path, *causes: str) -> str:
    advice = "Name your folder, or make a copy: course copy"
    return " ".join([f"There are no lessons in {path}.", *causes, advice])


def _owned(found: Sequence[Saved], top: int) -> Iterator[tuple[Owner, Saved, bool]]:
    """Yield each file with its owner, and whether it lies among other students' files."""
    folders: defaultdict[Place, list[Saved]] = defaultdict(list)
    for saved in found:
        folders[saved.folder].append(saved)
    lesson_names = {path.name for path in originals.paths()}
    copies = {folder for folder, files in folders.items() if _is_a_copy(files, lesson_names)}
    for folder, files in folders.items():
        if any(folder[:end] in copies for end in range(len(folder))):
            continue  # a student's data, and their own backups
        above = [naming.label(part) for part in folder[top:]]
        names = tuple(label.name for label in above if label.name)
        labels = [naming.label(saved.place[-1], saved.lessons) for saved in files]
        is_a_copy = folder in copies
        is_submitted = folder[-3:-2] == ("submitted",)  # nbgrader's submitted/STUDENT/ASSIGNMENT
        if known := [k for k, label in enumerate(above) if label.account is not None]:
            owner = _owner(above[known[0]], (), folder[: top + known[0]])
        elif not (is_a_copy or is_submitted) and _is_a_pile(files, labels, names[-1] if names else ""):
            for saved, label in zip(files, labels, strict=True):
                if not saved.is_records:  # these are from whoever opened the notebooks there
                    yield _owner(label, names, folder), saved, True
            continue
        elif names:
            owner = Owner(names[-1], names[:-1])
        else:
            marks = [each.mark for each in above if (is_a_copy and each.mark) or COUNT.search(each.mark)]
            mark = marks[-1] if marks else ""
            own = [label for saved, label in zip(files, labels, strict=True) if saved.lessons and label.name]
            owner = _owner(own[0] if own and not is_a_copy else Label(mark=mark), (), folder)
        yield from ((owner, saved, False) for saved in files)


def _owner(label: Label, within: Place, folder: Place) -> Owner:
    if label.account is not None:
        return Owner(label.name, account=label.account, download=folder)
    return Owner(label.name or f"{UNNAMED} {label.mark}".strip(), within)


def _is_a_copy(files: Sequence[Saved], lesson_names: set[str]) -> bool:
    """Say whether most of a folder's lessons have their own names, as in a copy that `course` made."""
    as_given = sum(saved.place[-1] in lesson_names for saved in files)
    renamed = sum(bool(saved.lessons) and saved.place[-1] not in lesson_names for saved in files)
    has_records = any(saved.is_records for saved in files)
    return as_given >= max(renamed, 1 if has_records else LESSONS_IN_A_COPY)


def _is_a_pile(files: Sequence[Saved], labels: Sequence[Label], folder_name: str) -> bool:
    """Say whether a folder holds several students' notebooks. One named after somebody needs more proof."""
    by_lesson: defaultdict[frozenset[str], set[Label]] = defaultdict(set)
    for saved, label in zip(files, labels, strict=True):
        if saved.lessons:
            is_theirs = label.name and naming.key(label.name) in naming.key(folder_name)
            by_lesson[saved.lessons].add(Label() if is_theirs else label)
    everyone = set().union(*by_lesson.values())
    if any(label.account is not None for label in everyone):
        return True
    if everyone and all(label.beside_a_title for label in everyone):
        return True
    if folder_name:
        return any(len(same) > 2 or _count_names(same) > 1 for same in by_lesson.values())
    return _count_names(everyone) > 1 or any(len(same) > 1 for same in by_lesson.values())


def _count_names(labels: set[Label]) -> int:
    return len({naming.key(label.name) for label in labels if label.name})


def _by_student(work: Mapping[Owner, list[Saved]]) -> Iterator[tuple[str, list[Saved]]]:
    """Join the work that is under one name, unless there is a sign of two students who share it."""
    namesakes: defaultdict[str, list[Owner]] = defaultdict(list)
    for owner in work:
        namesakes[naming.key(owner.name)].append(owner)
    for owners in namesakes.values():
        accounts = {(owner.download, owner.account) for owner in owners if owner.account}
        two_accounts = len(accounts) > len(dict(accounts))
        held = {(o.within, lesson) for o in owners for saved in work[o] for lesson in saved.lessons}
        two_places = max(Counter(lesson for _, lesson in held).values(), default=0) > 1
        joined: defaultdict[str, list[Saved]] = defaultdict(list)
        for owner in owners:
            name = "/".join([*(owner.within if two_places else ()), owners[0].name])
            joined[f"{name} ({owner.account})" if two_accounts and owner.account else name] += work[owner]
        yield from joined.items()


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
