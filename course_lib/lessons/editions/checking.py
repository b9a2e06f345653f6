"""`course edition check`: test an edition as its students will get it. Nothing in its folder is changed."""

import difflib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from ...authoring import Exercise
from ...content import edition as editions
from ...content import taught
from ...content.edition import DATA, EXERCISES, SETTINGS, Edition
from ...exercises import own_items
from ...exercises.catalogue import ITEMS
from ...text.lesson_names import label
from .. import originals
from ..checking import items
from ..copies import updating, versions
from ..originals import CourseError
from . import links, opening, preparing, reliance, running
from .merging import is_a_conflict

FAULT, NOTE, FINE = "FAULT", "note", "ok"


@dataclass(frozen=True)
class Finding:
    """A fault, a note or a sign of progress, about one of the edition's files."""

    kind: str
    file: str
    words: str

    @property
    def is_a_fault(self) -> bool:
        return self.kind == FAULT

    def __str__(self) -> str:
        return f"{self.kind:<6}{self.file}: {self.words}"


def check(source: Path) -> Iterator[Finding]:
    """Yield what is found in an edition's folder or zip. Raise a CourseError if it cannot be read at all."""
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        opening.unpacked(source, Path(scratch, "unpacked")) as written,
    ):
        copy = Path(scratch, "copy")
        with taught.choose(preparing.prepare(written, Path(scratch, "prepared"))):
            list(updating.update(copy))
        with taught.choose(written):
            yield from _of_the_list(written)
            yield from _of_the_names(written)
            yield from _of_the_items(written)
            for lesson in written.lessons:
                found = [*_of_the_text(written, lesson, copy), *_of_a_run(copy / f"{lesson}.ipynb")]
                yield from found or [
                    Finding(FINE, f"{lesson}.ipynb", "It runs, and its numbers and links hold.")
                ]
            yield from _of_the_order(written)


def _unlisted(edition: Edition) -> list[Path]:
    return [path for path in sorted(edition.folder.glob("*.ipynb")) if path.stem not in edition.lessons]


def _of_the_list(edition: Edition) -> Iterator[Finding]:
    first_with: dict[str, str] = {}
    for lesson in edition.lessons:
        if (other := first_with.setdefault(label(lesson), lesson)) != lesson:
            words = f"{other} and {lesson} have the same number. Give your own lesson another name."
            yield Finding(FAULT, SETTINGS, words)
    for path in _unlisted(edition):
        yield Finding(NOTE, path.name, f"Students do not get it, because {SETTINGS} does not list it.")
    for original in originals.shipped():
        stamp = versions.stamp(edition.notebook(original.stem)) if original.stem in edition.lessons else None
        if stamp and stamp != versions.fingerprint(originals.read(original).cells):
            words = "The course has corrected this lesson. To take that: course edition update FOLDER"
            yield Finding(NOTE, original.name, words)


def _of_the_names(edition: Edition) -> Iterator[Finding]:
    """Each check must have its entry, and each entry must have one check."""
    homes = defaultdict(list)
    for lesson, names in edition.lessons.items():
        for name in names:
            homes[name].append(f"{lesson}.ipynb")
            if name not in ITEMS:
                near = difflib.get_close_matches(name, ITEMS)[:1]
                cure = f"Add an entry for it to ITEMS in {EXERCISES}" + "".join(
                    f", or write {n!r}" for n in near
                )
                yield Finding(FAULT, f"{lesson}.ipynb", f"It checks {name!r}, which does not exist. {cure}.")
    set_aside = {name for path in _unlisted(edition) for name in _names_in(path)}
    for name in own_items.of(edition):
        if len(homes[name]) > 1:
            words = (
                f"{name} is checked in {' and '.join(homes[name])}. Give your own a name that is not in use."
            )
            yield Finding(FAULT, EXERCISES, words)
        elif not homes[name] and name not in set_aside:
            answer = name if isinstance(ITEMS[name], Exercise) else "..."
            words = (
                f'No lesson checks {name}. Add a cell with check("{name}", {answer}), or delete the entry.'
            )
            yield Finding(FAULT, EXERCISES, words)


def _names_in(notebook: Path) -> list[str]:
    with suppress(CourseError):
        return editions.names_checked_in(notebook)
    return []


def _of_the_items(edition: Edition) -> Iterator[Finding]:
    own = own_items.of(edition)
    found = [
        Finding(FAULT, f"{EXERCISES}, {name}", words)
        for name, item in own.items()
        for words in items.faults(item)
    ]
    yield from found
    if own and not found:
        yield Finding(FINE, EXERCISES, "Each right answer passes, and each mistake is told apart.")


def _of_the_text(edition: Edition, lesson: str, copy: Path) -> Iterator[Finding]:
    path = edition.notebook(lesson)
    lessons = {each.name for each in [*originals.shipped(), *edition.folder.glob("*.ipynb")]}
    cells = originals.read(path).cells
    for above, cell in pairwise([cells[0], *cells] if cells else []):
        if is_a_conflict(cell):
            words = (
                f"You and the course both changed {running.where(above)}. Students get your version. "
                "Read the note below it, which starts “Settle this”, and then delete the note."
            )
            yield Finding(FAULT, path.name, words)
        elif cell.cell_type == "markdown":
            for file in links.files_linked(cell.source):
                if file not in lessons and not _is_in(copy, file):
                    words = (
                        f"In {running.where(cell)}, a link leads to {file}, which students do not get. "
                        f"Correct the link, or put the file in the folder {DATA} and link to it there."
                    )
                    yield Finding(FAULT, path.name, words)


def _is_in(copy: Path, file: str) -> bool:
    return (copy / file).resolve().is_relative_to(copy.resolve()) and (copy / file).exists()


def _of_a_run(lesson: Path) -> Iterator[Finding]:
    for item, words in running.faults(lesson):
        yield Finding(FAULT, f"{EXERCISES}, {item}" if item else lesson.name, words)


def _of_the_order(edition: Edition) -> Iterator[Finding]:
    known = {path.stem for path in [*originals.shipped(), *_unlisted(edition)]}
    linked = {}
    for lesson in edition.lessons:
        texts = [cell.source for cell in links.text_cells(originals.read(edition.notebook(lesson)))]
        linked[lesson] = [other for text in texts for other in links.lessons_linked(text) if other in known]
    for lesson, words in reliance.gaps(list(edition.lessons), linked):
        yield Finding(NOTE, f"{lesson}.ipynb", words)
