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

from .. import files, originals
from ..originals import CourseError
from . import outputs, versions
from .merging import Merge
from .versions import STAMP, stamp

DEFAULT = Path("my-lessons")
RECORDS = Path(".course")
OLD_WORK = Path("before-update")
REPLACED = RECORDS / "replaced"


def lessons_in(folder: Path) -> int:
    """Count the lessons that were copied into a folder."""
    return sum(stamp(folder / path.name) is not None for path in originals.paths())


def default_folder() -> Path:
    """Return the nearest copy, here or above. With none, return my-lessons."""
    if lessons_in(Path()):
        return Path()
    if lessons_in(DEFAULT):
        return DEFAULT
    for parent in Path.cwd().parents:
        for folder in parent, parent / DEFAULT:
            if lessons_in(folder) > 1:  # one lesson that was downloaded there does not make it a copy
                return folder
    return DEFAULT


def update(folder: Path) -> Iterator[str]:
    """Bring the copy in `folder` up to date, and yield a line for each thing that the student should know."""
    if folder.resolve() == originals.FOLDER.resolve():
        return
    lessons = {folder / path.name: versions.stamped(path) for path in originals.paths()}
    for path, lesson in lessons.items():
        if os.path.lexists(path):
            yield from update_lesson(path, lesson)
        else:
            files.create(path, originals.encode(lesson))
            yield f"Added {path}."
    for page in originals.pages():
        yield from _update_page(folder / page.name, page.read_bytes())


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


def update_lesson(path: Path, lesson: NotebookNode) -> Iterator[str]:
    """Bring the copy at `path` up to this version of its lesson, and yield what the student should know."""
    try:
        yield from _carry(path, path.name, lesson)
    except CourseError:
        yield f"{path} cannot be read as a notebook, and was left as it is."
        if working_copies := [other for other in _beside(path) if stamp(other)]:
            yield from _carry(working_copies[-1], path.name, lesson)
        else:
            yield from _offer(path, originals.encode(lesson), lesson.metadata[STAMP], "A working copy")


def _carry(path: Path, name: str, lesson: NotebookNode) -> Iterator[str]:
    """Replace a copy of the lesson called `name` by its new version, with the student's work in it."""
    seen = originals.content_of(path)
    theirs = originals.decode(seen, path)
    if theirs.metadata.get(STAMP) == lesson.metadata[STAMP]:
        return
    from .in_use import may_be_open  # slow to import, and needed only after an update

    if may_be_open(path):
        yield f"{path} has a new version. It may be open: stop JupyterLab or VS Code, then run this again."
        return
    merge = Merge(lesson)
    outputs.remove_shipped(theirs, name)
    merge.take(theirs.cells, versions.as_given(theirs, name, lesson))
    if versions.RECORD not in theirs.metadata:  # the first release sent the student to NAME_new
        for other in _beside(path):
            with suppress(CourseError):
                copy = originals.read(other)
                outputs.remove_shipped(copy, name)
                merge.take(copy.cells, versions.as_given(copy, name, lesson), other.name)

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


def _update_page(path: Path, content: bytes) -> Iterator[str]:
    """Add or replace a Markdown page. One that the student has written in stays."""
    if not os.path.lexists(path):
        files.create(path, content)
    elif path.is_file() and (seen := path.read_bytes()) != content:
        if not _offered(path, _digest(seen)).exists():
            yield from _offer(path, content, _digest(content), f"You edited {path.name}. The new version")
        else:
            from .in_use import may_be_open

            if may_be_open(path) or not files.swap(
                path, seen, content, path.parent / REPLACED / _dated(path, seen)
            ):
                return
    _remember(_offered(path, _digest(content)))


def _offer(path: Path, content: bytes, version: str, what: str) -> Iterator[str]:
    """Put a file beside the student's, once: if they delete it, a record keeps it away."""
    if not _offered(path, version).exists():
        beside = files.create_numbered(path.with_stem(f"{path.stem}_new"), content)
        _remember(_offered(path, version))
        yield f"{what} is beside it: {beside}."


def _offered(path: Path, version: str) -> Path:
    return path.parent / RECORDS / "offered" / f"{path.stem}_{version[:16]}"


def _remember(record: Path) -> None:
    if not record.exists():
        record.parent.mkdir(parents=True, exist_ok=True)
        record.touch()
