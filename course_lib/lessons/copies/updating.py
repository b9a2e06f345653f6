"""A student's own copy of the lessons, and how it takes updates.

Every later release must read what this one writes: see docs/stored-copies.md.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from nbformat import NotebookNode

from ...content import edition as editions
from ...content import taught
from .. import files, originals
from ..editions import storing
from ..originals import CourseError
from . import versions
from .merging import Merge
from .versions import STAMP, stamp

DEFAULT = Path("my-lessons")
RECORDS = Path(".course")
OLD_WORK = Path("before-update")
REPLACED = RECORDS / "replaced"
MAY_BE_OPEN = "{path} has a new version. It may be open: stop JupyterLab or VS Code, then run this again."


def lessons_in(folder: Path) -> int:
    """Count the lessons that were copied into a folder."""
    return sum(stamp(folder / name) is not None for name in _given_to(folder))


def _given_to(folder: Path) -> list[str]:
    """Return the file names of the lessons that a copy was last given."""
    with suppress(CourseError):
        if edition := editions.stored(folder / editions.STORED, may_run=False):
            return [edition.notebook(lesson).name for lesson in edition.lessons]
    return [path.name for path in originals.shipped()]


def default_folder() -> Path:
    """Return the nearest copy, here or above. With none, return my-lessons."""
    if lessons_in(Path()):
        return Path()
    if lessons_in(DEFAULT):
        return DEFAULT
    for parent in Path.cwd().parents:
        for folder in parent, parent / DEFAULT:
            # One lesson that was downloaded there does not make it a copy.
            if lessons_in(folder) > (0 if (folder / editions.STORED).is_dir() else 1):
                return folder
    return DEFAULT


def update(folder: Path) -> Iterator[str]:
    """Bring the copy in `folder` up to date, and yield a line for each thing that the student should know."""
    if folder.resolve() == originals.FOLDER.resolve():
        return
    lessons = {folder / path.name: versions.stamped(path) for path in originals.paths()}
    if taught.edition():
        for name in _given_to(folder):
            if folder / name not in lessons:
                yield from _withdraw(folder / name)
    if storing.store(folder):
        yield "Updated the checks and hints of your teacher's exercises. Restart any kernel that is running."
    for path, lesson in lessons.items():
        if os.path.lexists(path):
            yield from update_lesson(path, lesson)
        else:
            files.create(path, originals.encode(lesson))
            yield f"Added {path}."
    for page in originals.pages():
        yield from update_file(folder, Path(page.name), page.read_bytes())
    for place, path in originals.data().items():
        yield from update_file(folder, place, path.read_bytes())


def _withdraw(path: Path) -> Iterator[str]:
    """Put away a lesson that is no longer taught, unless the student has worked in it."""
    if stamp(path) is None:
        return
    from .in_use import may_be_open

    seen, theirs = originals.content_of(path), originals.read(path)
    merge = Merge(theirs)
    merge.take_copy(theirs, path.name)
    if merge.has_work or versions.fingerprint(theirs.cells) != theirs.metadata[STAMP]:
        yield f"{path} is no longer part of your course. It stays, because it has your work in it."
    elif may_be_open(path):
        yield f"{path} is no longer part of your course. It stays, because it may be open."
    else:
        (path.parent / REPLACED).mkdir(parents=True, exist_ok=True)
        path.replace(path.parent / REPLACED / _dated(path, seen))
        yield f"Took out {path}, which is no longer part of your course and which you had not edited."


def fresh(lesson: str, folder: Path) -> Path:
    """Put an untouched copy of one lesson beside the student's own, and return its name."""
    original = originals.find(lesson)
    if not folder.is_dir():
        raise CourseError(f"There is no folder {folder}. Name yours: course fresh {lesson} FOLDER")
    content = originals.encode(versions.stamped(original))
    return files.create_numbered(folder / f"{original.stem}_fresh.ipynb", content)


def is_behind(path: Path) -> bool:
    """Say whether an update is waiting for this copy of a lesson."""
    return stamp(path) not in (None, versions.stamped(originals.find(path.name)).metadata[STAMP])


def update_lesson(path: Path, lesson: NotebookNode, kind: type[Merge] = Merge) -> Iterator[str]:
    """Bring the copy at `path` up to this version of its lesson, and yield what the student should know."""
    try:
        yield from _carry(path, path.name, lesson, kind)
    except CourseError:
        yield f"{path} cannot be read as a notebook, and was left as it is."
        if working_copies := [other for other in _beside(path) if stamp(other)]:
            yield from _carry(working_copies[-1], path.name, lesson, kind)
        else:
            yield from _offer(
                path.parent, path, originals.encode(lesson), lesson.metadata[STAMP], "A working copy"
            )


def _carry(path: Path, name: str, lesson: NotebookNode, kind: type[Merge]) -> Iterator[str]:
    """Replace a copy of the lesson called `name` by its new version, with the student's work in it."""
    seen = originals.content_of(path)
    theirs = originals.decode(seen, path)
    if theirs.metadata.get(STAMP) == lesson.metadata[STAMP]:
        return
    from .in_use import may_be_open  # slow to import, and needed only after an update

    if may_be_open(path):
        yield MAY_BE_OPEN.format(path=path)
        return
    merge = kind(lesson)
    merge.take_copy(theirs, name)
    if versions.RECORD not in theirs.metadata:  # the first release sent the student to NAME_new
        for other in _beside(path):
            with suppress(CourseError):
                merge.take_copy(originals.read(other), name, other.name)

    old = (OLD_WORK if merge.has_work else REPLACED) / _dated(path, seen)
    content = originals.encode(merge.notebook(theirs.metadata, old.as_posix()))
    if not files.swap(path, seen, content, path.parent / old):
        yield f"{path} was saved during the update, and stays as it is. Close it, then run this again."
    elif merge.has_work:
        yield f"Updated {path}, with {merge.summary()}. The old file is in {OLD_WORK}."
    else:
        yield f"Refreshed {path}, which you had not edited."


def _beside(path: Path) -> list[Path]:
    return sorted(
        [*path.parent.glob(f"{path.stem}_new.ipynb"), *path.parent.glob(f"{path.stem}_new_*.ipynb")]
    )


def _dated(path: Path, content: bytes) -> str:
    return f"{path.stem}_{date.today()}_{_digest(content)[:8]}{path.suffix}"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def update_file(folder: Path, place: Path, content: bytes) -> Iterator[str]:
    """Add or replace a Markdown page or a file of data. One that the student has changed stays."""
    path = folder / place
    if not os.path.lexists(path):
        files.create(path, content)
    elif path.is_file() and (seen := path.read_bytes()) != content:
        if not _offered(folder, path, _digest(seen)).exists():
            what = f"You edited {place}. The new version"
            yield from _offer(folder, path, content, _digest(content), what)
        else:
            from .in_use import may_be_open

            is_done = not may_be_open(path) and files.swap(
                path, seen, content, folder / REPLACED / _dated(path, seen)
            )
            if place.is_relative_to(editions.DATA):  # a lesson's results depend on it
                yield f"Refreshed {path}." if is_done else MAY_BE_OPEN.format(path=path)
            if not is_done:
                return
    _remember(_offered(folder, path, _digest(content)))


def _offer(folder: Path, path: Path, content: bytes, version: str, what: str) -> Iterator[str]:
    """Put a file beside the student's, once: if they delete it, a record keeps it away."""
    if not _offered(folder, path, version).exists():
        beside = files.create_numbered(path.with_stem(f"{path.stem}_new"), content)
        _remember(_offered(folder, path, version))
        yield f"{what} is beside it: {beside}."


def _offered(folder: Path, path: Path, version: str) -> Path:
    return folder / RECORDS / "offered" / path.parent.relative_to(folder) / f"{path.stem}_{version[:16]}"


def _remember(record: Path) -> None:
    if not record.exists():
        record.parent.mkdir(parents=True, exist_ok=True)
        record.touch()
