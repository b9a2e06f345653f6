"""Decide whose each file is. The rules are in docs/class-report.md."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from .. import platforms
from ..copies import updating
from . import naming
from .folders import Folder, lessons_in, rivals
from .reading import Place, Saved

SEVERAL_COPIES = "The folder holds several whole copies, which were kept apart as different students."
SAME_LESSON = "These hold the same lesson. They are in one folder, so they were joined as one student's."
ALIKE = "These were joined as one student's, because their names are alike."


@dataclass(frozen=True)
class Work:
    """Files that are surely one student's: a folder, a zip or a loose notebook."""

    name: str
    full_name: str
    """What to call the student if another has a name like theirs."""
    place: Place
    files: Sequence[Saved]
    settings: set[Hashable] = field(default_factory=set)
    """Where one student has only one full name: in one folder, in one download or in one lesson."""
    account: Hashable = None
    """If a platform says whose work it is, this is the same for all of that student's work."""


@dataclass(frozen=True)
class Assumption:
    """Something that the instructor should check."""

    why: str
    places: Sequence[Place]


class Owners:
    """The students' work under the paths that were given, and what was assumed in sorting it."""

    def __init__(self, given: dict[str, Folder], loose: Sequence[Saved]) -> None:
        self.assumptions: list[Assumption] = []
        work = list(self._of_loose_files(loose))
        for name, folder in given.items():
            work += self._of_given(name, folder, is_alone=len(given) == 1 and not loose)
        self.files = self._joined([each for each in work if any(not saved.problem for saved in each.files)])

    def _of_given(self, name: str, folder: Folder, *, is_alone: bool) -> Iterator[Work]:
        if folder.place[-1].lower().endswith(".zip") and len(folder.with_work) == 1 and not folder.notebooks:
            [folder] = folder.with_work.values()  # zipping a folder puts that folder inside the zip
        if is_alone and not folder.is_a_copy:
            yield from self._of_class(folder)
        elif folder.holds_a_class or (
            not (folder.copies or folder.lessons_as_named) and rivals(folder.everything)
        ):
            for work in self._of_class(folder):
                yield work if work.account else replace(work, full_name=f"{name}/{work.full_name}")
        else:
            yield self._of_student(name, folder)

    def _of_class(self, folder: Folder, prefix: str = "") -> Iterator[Work]:
        if folder.is_an_nbgrader_course:
            for name, student in folder.folders["submitted"].folders.items():
                yield self._of_student(name, student)
            return
        yield from self._of_loose_files(folder.files, prefix)
        for name, inner in folder.folders.items():
            if account := platforms.account(name):
                yield _of_account(account, inner.place, inner.everything)
            elif not inner.holds_a_class:
                yield self._of_student(prefix + _without_zip(name), inner)
            elif inner.is_a_download or inner.is_an_nbgrader_course or inner.copies < 2:
                yield from self._of_class(inner, prefix)
            else:
                self.assumptions.append(Assumption(SEVERAL_COPIES, [inner.place]))
                yield from self._of_class(inner, f"{prefix}{_without_zip(name)}/")

    def _of_student(self, name: str, folder: Folder) -> Work:
        is_surely_one = folder.copies == 1 and (folder.has_records or not folder.is_a_copy)
        if not is_surely_one and (twice := rivals(folder.everything)):
            self.assumptions.append(Assumption(SAME_LESSON, [saved.place for saved in twice]))
        settings: set[Hashable] = {folder.place[:-1], *lessons_in(folder.everything)}
        return Work(name, name, folder.place, folder.everything, settings)

    def _of_loose_files(self, files: Sequence[Saved], prefix: str = "") -> Iterator[Work]:
        for saved in files:
            if account := platforms.account(saved.place[-1]):
                yield _of_account(account, saved.place, [saved])
            elif not saved.is_records:  # those are from whoever opened the notebooks there
                written = naming.as_written(saved.place[-1])
                name = naming.shortened(written, saved.lessons)
                yield Work(prefix + name, prefix + written, saved.place, [saved], {*saved.lessons})

    def _joined(self, all_work: Sequence[Work]) -> dict[str, list[Saved]]:
        """Join the work under names that are alike, unless there is a sign that two students have them."""
        alike, by_name = defaultdict(list), defaultdict(list)
        for work in all_work:
            alike[naming.key(work.name)].append(work)
        for group in alike.values():
            uses = {(setting, work.full_name) for work in group for setting in work.settings}
            are_several = any(count > 1 for count in Counter(setting for setting, _ in uses).values())
            for work in group:
                by_name[work.full_name if are_several else group[0].name].append(work)
        for group in by_name.values():
            if len({work.account or work.place for work in group}) > 1:
                self.assumptions.append(Assumption(ALIKE, [work.place for work in group]))
        return {name: [saved for work in group for saved in work.files] for name, group in by_name.items()}


def _of_account(account: platforms.Account, place: Place, files: Sequence[Saved]) -> Work:
    number = account.identifier.removeprefix("Participant ")
    full_name = account.name if number == account.name else f"{account.name} ({number})"
    setting = "any download" if account.is_lasting else place[:-1]
    return Work(account.name, full_name, place, files, {setting}, (full_name, account.assignment))


def _without_zip(name: str) -> str:
    return Path(name).stem if name.lower().endswith(".zip") else name


def name_of_path(parts: Place) -> str:
    """Return a student's name from the path that the instructor gave, such as ada/my-lessons or ada.zip."""
    *above, last = parts
    return "/".join(above if above and last == updating.DEFAULT.name else [*above, _without_zip(last)])
