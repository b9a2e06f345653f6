"""All of a student's work as one zip file."""

import os
import zipfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from ..originals import CourseError
from . import updating

MOST_MEGABYTES = 100  # it is built in memory, of which Binder has little
MOST_FILES = 10_000


def holding(folder: Path, root: Path) -> Path:
    """Return the copy of the lessons that `folder` is in, looking no higher than `root`, or else `folder`."""
    above = [place for place in (folder, *folder.parents) if place.is_relative_to(root)]
    return next((place for place in above if updating.lessons_in(place)), folder)


def zipped(folder: Path) -> bytes:
    """Return a zip of the folder, with the student's results and without other hidden files."""
    paths, size = [], 0
    for path in _work_in(folder):
        paths.append(path)
        size += path.stat().st_size
        if size > MOST_MEGABYTES * 1e6 or len(paths) > MOST_FILES:
            raise CourseError(
                f"{folder.name} holds over {MOST_MEGABYTES} MB or {MOST_FILES:,} files, too much for "
                "one download. Move large data out of it, or download files one by one from the file list."
            )
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in paths:
            archive.write(path, Path(updating.DEFAULT, path.relative_to(folder)))
    return content.getvalue()


def _work_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name
            for name in sorted(folders)
            if (name == updating.RECORDS.name or not name.startswith((".", "__pycache__")))
            and Path(parent, name) != folder / updating.REPLACED
        ]
        paths = [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
        yield from (path for path in paths if path.is_file())
