"""What a copy or an export keeps of its edition, so that it works when the edition's folder is gone.

Every later release must read what this one writes: see docs/stored-copies.md.
"""

import os
from pathlib import Path

from ...content import taught
from ...content.edition import DATA, EXERCISES, OUTLINE, STORED
from .. import files, originals
from ..copies import outputs

SOURCE = STORED.with_name("edition-source")


def contents(*, with_lessons: bool) -> dict[Path, bytes]:
    """Return the files to put in .course/edition, by their paths in the copy. The outline is the last."""
    if (edition := taught.edition()) is None:
        return {}
    stored = {}
    if with_lessons:
        for path in originals.paths():
            stored[Path(path.name)] = originals.encode(outputs.without_any(originals.read(path)))
    if (edition.folder / EXERCISES).is_file():
        stored[Path(EXERCISES)] = code = (edition.folder / EXERCISES).read_bytes()
        if DATA.encode() in code:  # it may read these files, and the student may change their own
            stored |= {name: path.read_bytes() for name, path in originals.data().items()}
    stored[Path(OUTLINE)] = edition.outline()
    return {STORED / name: content for name, content in stored.items()}


def store(copy: Path) -> bool:
    """Put the edition into a copy, in place of the one that was there. Say if its exercises changed."""
    edition = taught.edition()
    if edition is None or edition.folder.resolve() == (copy / STORED).resolve():
        return False
    wanted = {copy / name: content for name, content in contents(with_lessons=True).items()}
    before = {path: path.read_bytes() for path in (copy / STORED).rglob("*") if path.is_file()}
    for path, content in wanted.items():
        if before.get(path) != content:
            files.replace(path, content)
    for path in before.keys() - wanted.keys():
        path.unlink()
    code = copy / STORED / EXERCISES
    return bool(before) and before.get(code) != wanted.get(code)


def remember_source(copy: Path, source: Path) -> None:
    """Record where the copy's edition came from, so that a plain `course update` looks there again."""
    if source_of(copy) != source.resolve():
        files.replace(copy / SOURCE, os.fsencode(source.resolve()))


def source_of(copy: Path) -> Path | None:
    """Return the folder or the zip that the copy was last updated from, if it is known."""
    if not (copy / SOURCE).is_file():
        return None
    source = Path(os.fsdecode((copy / SOURCE).read_bytes()))
    return source if source.is_absolute() else None
