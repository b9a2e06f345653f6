"""`course edition new` and `course edition update`: start an instructor's folder, and correct it."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from ...content import edition as editions
from ...text.wording import counted
from .. import files, originals
from ..copies import updating, versions
from ..originals import CourseError
from .merging import EditionMerge, is_a_conflict

SETTINGS = """\
title = {title}

# Students get these notebooks, in this order.
# To add one of your own, save it in this folder and list it here.
# To add one of the course's, list it here and run: course edition update FOLDER
lessons = [
{lessons}]
"""


def new(folder: Path, lessons: str | None, title: str | None) -> Iterator[str]:
    """Start an edition with some of our lessons, or with all of them."""
    if os.path.lexists(folder / editions.SETTINGS):
        raise CourseError(f"{folder} is an edition already. To change its lessons, edit its course.toml.")
    if updating.lessons_in(folder) or folder.resolve() == originals.FOLDER.resolve():
        raise CourseError(f"{folder} holds a copy of the lessons already. Name a new folder.")
    chosen = originals.among([path.stem for path in originals.shipped()], lessons)
    settings = SETTINGS.format(
        title=json.dumps(title or editions.OUR_TITLE, ensure_ascii=False),
        lessons="".join(f'    "{name}",\n' for name in chosen),
    )
    files.create(folder / editions.SETTINGS, settings.encode())
    yield from update(folder)


def update(folder: Path) -> Iterator[str]:
    """Add our lessons that the edition lists and lacks, merge our corrections, and say what happened."""
    _, lessons = editions.settings(folder)
    for original in (path for path in originals.shipped() if path.stem in lessons):
        path, lesson = folder / original.name, versions.stamped(original)
        if not os.path.lexists(path):
            files.create(path, originals.encode(lesson))
            yield f"Added {path}."
            continue
        originals.read(path)  # a student would be offered a spare copy, but an instructor must mend this one
        yield from updating.update_lesson(path, lesson, EditionMerge)
        if conflicts := sum(map(is_a_conflict, originals.read(path).cells)):
            yield (
                f"{path} has {counted(conflicts, 'cell')} that you and the course both changed. "
                "Search it for “Settle this”. Until then, students get your version."
            )
    for page in originals.FOLDER.glob(originals.GLOSSARY):
        yield from updating.update_file(folder, Path(page.name), page.read_bytes())
