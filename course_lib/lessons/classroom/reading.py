"""Read every file under some paths, zips included, and keep only what each says about a student's checks."""

import json
import os
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path

from ...checker import results
from ...checker.results import Result
from ...exercises.catalogue import LESSON_OF
from ...exercises.practice.choosing import PREFIX
from ..copies import updating, versions
from ..editions.zips import BAD_ZIP
from ..originals import CourseError

MOST_MEGABYTES = {".ipynb": 50, ".jsonl": 50, ".zip": 200}  # for a zip, only if it is inside another
MOST_GIGABYTES_IN_A_ZIP = 10
MOST_NESTED_ZIPS = 2  # a class's download, and each student's own zip in it
MOST_FILES = 200_000
NOT_WORK = {updating.OLD_WORK.name, "__MACOSX", "__pycache__", "node_modules", "site-packages"}
REPORT = "class-progress"
CLUTTER = ("Thumbs.db", "desktop.ini", "timestamp.txt", f"{REPORT}.", f"{REPORT}_")

NO_LESSON = "holds none of the course's checks"
OTHER_KIND = "is not a notebook or a zip"
NO_CONCERN = (NO_LESSON, OTHER_KIND)  # beside a student's work, these are their data and their projects

Place = tuple[str, ...]
"""A path, as its parts. A zip counts as a folder."""


@dataclass(frozen=True)
class Saved:
    """What one file holds or, with `problem`, why it was not read. A problem never names anyone."""

    place: Place
    checks: Sequence[Result] = ()
    lessons: frozenset[str] = frozenset()
    problem: str = ""

    @property
    def is_records(self) -> bool:
        return self.place[-3:-1] == results.RECORDS.parts

    @property
    def folder(self) -> Place:
        return self.place[: -3 if self.is_records else -1]


@dataclass(frozen=True)
class File:
    """The bytes of a notebook or of a file of records or, with `problem`, why a file was not read."""

    place: Place
    content: bytes = b""
    problem: str = ""


def walk(paths: Sequence[Path]) -> Iterator[File]:
    """Yield each file once, however many of the paths lead to it."""
    seen: set[Path] = set()
    for path in sorted(paths):
        for number, file in enumerate(_on_disk(path, seen)):
            if number == MOST_FILES:
                raise CourseError(f"{path} holds over {MOST_FILES:,} files. Name the students' folders.")
            yield file


def read(paths: Sequence[Path]) -> list[Saved]:
    """Return what each file under the paths says about a student's checks."""
    return [_saved(file) for file in walk(paths)]


def _saved(file: File) -> Saved:
    if file.problem:
        return Saved(file.place, problem=file.problem)
    if Saved(file.place).is_records:
        return Saved(file.place, results.in_records(file.content))
    return _in_notebook(file.place, file.content)


def _is_passed_over(parent: str, name: str) -> bool:
    """Say whether this is a backup, a checkpoint or some other thing that is nobody's work."""
    if parent == updating.RECORDS.name:
        return name != results.RECORDS.name
    return (
        name in NOT_WORK
        or name.startswith(CLUTTER)
        or (name.startswith(".") and name != updating.RECORDS.name)
    )


def _on_disk(path: Path, seen: set[Path]) -> Iterator[File]:
    try:
        real = Path(os.path.realpath(path))  # unlike resolve, this does not raise on a loop of links
        if real in seen:
            return
        seen.add(real)
        if path.is_dir():
            names = sorted(each.name for each in path.iterdir())
            if "submitted" in names and {"source", "release", "autograded"} & set(names):
                names = ["submitted"]  # the rest of an nbgrader course is the instructor's
            for name in names:
                if not _is_passed_over(path.name, name):
                    yield from _on_disk(path / name, seen)
        elif not path.is_file():
            yield File(path.parts, problem="cannot be read")
        elif path.suffix.lower() == ".zip":
            yield from _in_zip(path.parts, path, depth=1)
        else:
            yield from _in_file(path.parts, path.stat().st_size, path.read_bytes, depth=0)
    except OSError:
        yield File(path.parts, problem="cannot be read")


def _in_zip(place: Place, source: Path | BytesIO, depth: int) -> Iterator[File]:
    try:
        archive = zipfile.ZipFile(source)
    except (*BAD_ZIP, OSError):
        yield File(place, problem="is not a valid zip")
        return
    with archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        if sum(member.file_size for member in members) > MOST_GIGABYTES_IN_A_ZIP * 1e9:
            yield File(place, problem=f"unpacks to over {MOST_GIGABYTES_IN_A_ZIP} GB")
            return
        for member in members:
            name = member.filename.replace("\\", "/")
            parts = tuple(part for part in name.split("/") if part not in ("", "."))
            if not parts or name.endswith("/") or any(map(_is_passed_over, ("", *parts), parts)):
                continue
            try:
                yield from _in_file(place + parts, member.file_size, partial(archive.read, member), depth)
            except (*BAD_ZIP, OSError):
                yield File(place + parts, problem="is damaged, or needs a password")


def _in_file(place: Place, size: int, content: Callable[[], bytes], depth: int) -> Iterator[File]:
    name = place[-1].lower()
    kind = ".ipynb" if name.endswith((".ipynb.json", ".ipynb.txt")) else Path(name).suffix  # as browsers save
    if kind not in MOST_MEGABYTES or (kind == ".jsonl") != Saved(place).is_records:
        yield File(place, problem=OTHER_KIND)
    elif size > MOST_MEGABYTES[kind] * 1e6:
        yield File(place, problem=f"is over {MOST_MEGABYTES[kind]} MB")
    elif kind != ".zip":
        yield File(place, content())
    elif depth < MOST_NESTED_ZIPS:
        yield from _in_zip(place, BytesIO(content()), depth + 1)
    else:
        yield File(place, problem="is a zip inside two others")


def is_unknown(name: str) -> bool:
    """Say whether a result is for an exercise or a question that the lessons do not have."""
    return name not in LESSON_OF and not name.startswith(PREFIX)


def _in_notebook(place: Place, content: bytes) -> Saved:
    try:
        notebook = json.loads(content)
        cells = notebook["cells"]
        checks = results.in_cells(cells)
        names = [name for cell in cells for name in results.checked_by(cell)]
        is_stamped = versions.STAMP in notebook.get("metadata", {})
    except results.NOT_A_NOTEBOOK:
        return Saved(place, problem="is not a valid notebook")
    names += [check.name for check in checks]
    lessons = frozenset(LESSON_OF[name] for name in names if name in LESSON_OF)
    if not lessons and (unknown := [check.name for check in checks if is_unknown(check.name)]):
        lessons = frozenset([min(unknown)])  # it stands for a lesson of an edition that was not named
    return Saved(place, checks, lessons, "" if lessons or is_stamped else NO_LESSON)
