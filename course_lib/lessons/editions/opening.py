"""Choose the edition that the user named, or the one that a student's copy was made from."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...content import edition as editions
from ...content import taught
from ...content.edition import Edition
from .. import originals
from ..originals import CourseError
from . import storing, zips


@contextmanager
def chosen(source: Path | None, lessons: str | None = None) -> Iterator[None]:
    """Make the lessons and the catalogues those of an edition's folder or zip, or only some of them.

    With no source, they are the course's own. `originals.paths()` are then the lessons as students get them.
    """
    if source is None and lessons is None:
        with taught.choose(None):
            yield
        return
    from . import preparing  # slow to import

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        with unpacked(source, Path(scratch, "unpacked")) as written:
            wanted = {name: written.lessons[name] for name in originals.among(list(written.lessons), lessons)}
            prepared = preparing.prepare(replace(written, lessons=wanted), Path(scratch, "prepared"))
        with taught.choose(prepared):
            yield


@contextmanager
def unpacked(source: Path | None, scratch: Path) -> Iterator[Edition]:
    """Give the edition as its instructor wrote it. An error about a zip's file names it within the zip."""
    if source is None:
        lessons = {path.stem: editions.names_checked_in(path) for path in originals.shipped()}
        yield Edition(editions.OUR_TITLE, originals.FOLDER, lessons)
    elif not source.exists():
        raise CourseError(f"There is no {source}. Name the edition's folder, or its zip.")
    elif source.is_dir() or source.name == editions.SETTINGS:
        yield editions.in_folder(source if source.is_dir() else source.parent)
    else:
        folder = zips.unpack(source, scratch)
        try:
            yield editions.in_folder(folder)
        except CourseError as error:
            raise CourseError(str(error).replace(str(folder), str(source))) from error


def as_stored_in(copy: Path) -> AbstractContextManager[None]:
    """Follow the edition that a copy stores, if it has one, and run none of that edition's code."""
    return taught.choose(editions.stored(copy / editions.STORED, may_run=False))


@contextmanager
def for_a_copy(copy: Path, source: Path | None) -> Iterator[str]:
    """Choose the edition to update a copy from. Give a remark if its corrections cannot be reached."""
    if source is not None:
        with chosen(source):
            yield ""
        storing.remember_source(copy, source)
        return
    kept = editions.stored(copy / editions.STORED, may_run=False)
    with ExitStack() as stack:
        stack.enter_context(taught.choose(kept))
        remark = ""
        if kept and (source := storing.source_of(copy)):
            try:
                _refuse_another_course(source, kept)
                stack.enter_context(chosen(source))
            except CourseError as error:
                remark = (
                    f"No corrections to your course could be read, so your lessons stay as they are. {error} "
                    "When you have a new version: course update --edition FOLDER_OR_ZIP"
                )
        yield remark


def _refuse_another_course(source: Path, kept: Edition) -> None:
    """A later download may have taken the zip's name. Its code is not run unless the student names it."""
    if not source.exists():
        raise CourseError(f"{source} is no longer there.")
    with TemporaryDirectory() as scratch, unpacked(source, Path(scratch)) as found:
        if source.is_file() and found.title != kept.title:
            raise CourseError(f"{source} now holds a course with another title.")
