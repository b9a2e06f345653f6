"""The files that were read, in the folders that hold them, and what kind of folder each one is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .. import platforms
from . import naming
from .reading import Place, Saved

LESSONS_IN_A_COPY = 6  # at least, unless it has results: over half of the first release's eleven
NBGRADER_FOLDERS = {"source", "release", "submitted", "autograded", "feedback"}


@dataclass
class Folder:
    """A folder or a zip. A copy's records of results count as files of the copy."""

    place: Place
    lesson_files: frozenset[str]
    """The names that the course gives to its lessons' files."""
    files: list[Saved] = field(default_factory=list)
    folders: dict[str, "Folder"] = field(default_factory=dict)

    def add(self, saved: Saved) -> None:
        """Put a file in its place, at any depth."""
        folder = self
        for name in saved.folder[len(self.place) :]:
            folder = folder.folders.setdefault(name, Folder((*folder.place, name), self.lesson_files))
        folder.files.append(saved)

    @cached_property
    def everything(self) -> list[Saved]:
        """The files at any depth, but for those in a copy's folders, which are data and backups."""
        below = (
            [] if self.is_a_copy else [saved for each in self.folders.values() for saved in each.everything]
        )
        return self.files + below

    @property
    def notebooks(self) -> list[Saved]:
        return [saved for saved in self.files if saved.lessons]

    @property
    def with_work(self) -> dict[str, "Folder"]:
        """The folders directly inside this one that hold any lesson."""
        return {name: each for name, each in self.folders.items() if lessons_in(each.everything)}

    @property
    def lessons_as_named(self) -> int:
        """How many files directly inside this folder have the very name of a lesson."""
        return sum(saved.place[-1] in self.lesson_files for saved in self.files)

    @property
    def has_records(self) -> bool:
        return any(saved.is_records for saved in self.files)

    @cached_property
    def is_a_copy(self) -> bool:
        """Whether most of the work here is lessons under their own names, as `course` left them."""
        names = (naming.ENDING.sub(".ipynb", saved.place[-1], count=1) for saved in self.notebooks)
        others = sum(name not in self.lesson_files for name in names) + len(self.with_work)
        fewest = 1 if self.has_records else min(LESSONS_IN_A_COPY, len(self.lesson_files))
        return self.lessons_as_named >= fewest and self.lessons_as_named > others

    @cached_property
    def copies(self) -> int:
        """How many copies this is, or holds."""
        return 1 if self.is_a_copy else sum(each.copies for each in self.folders.values())

    @property
    def is_an_nbgrader_course(self) -> bool:
        """Whether all the work is in nbgrader's folders, and some is in submitted/STUDENT/ASSIGNMENT."""
        names = set(self.with_work)
        if self.notebooks or "submitted" not in names or not names <= NBGRADER_FOLDERS:
            return False
        return any(student.folders for student in self.folders["submitted"].with_work.values())

    @property
    def is_a_download(self) -> bool:
        """Whether a learning platform named most of the work here."""
        names = [*self.with_work, *(saved.place[-1] for saved in self.notebooks)]
        return 2 * sum(platforms.account(name) is not None for name in names) > len(names)

    @cached_property
    def holds_a_class(self) -> bool:
        """Whether it is sure that this is not just one student's folder."""
        if self.is_a_copy:
            return False
        is_recognised = self.is_an_nbgrader_course or self.is_a_download or self.copies > 1
        return is_recognised or any(each.holds_a_class for each in self.folders.values())


def lessons_in(files: Iterable[Saved]) -> set[str]:
    """Return the lessons that any of the files holds."""
    return {lesson for saved in files for lesson in saved.lessons}


def rivals(files: Sequence[Saved]) -> list[Saved]:
    """Return the notebooks that share a lesson with another, unless Jupyter or `course` made the second."""
    apart = {(saved.folder, naming.ENDING.sub("", saved.place[-1])): saved for saved in files}.values()
    times = Counter(lesson for saved in apart for lesson in saved.lessons)
    return [saved for saved in apart if any(times[lesson] > 1 for lesson in saved.lessons)]
