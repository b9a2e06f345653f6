"""An edition says which lessons are taught, in what order, and where the instructor's own exercises are.

It is read from an instructor's folder, or from the form in which a student's copy stores it. Reading one runs
no code. Every later release must read both: see docs/stored-copies.md.
"""

import json
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..checker import results
from ..text import lesson_names
from ..text.errors import CourseError
from . import folders

SETTINGS = "course.toml"
EXERCISES = "exercises.py"
DATA = "data"
STORED = Path(".course", "edition")
OUTLINE = "edition.json"
OUR_TITLE = "Linear regression"
EXAMPLE = 'lessons = ["00_start_here", "01_simple_linear_regression"]'


@dataclass(frozen=True, eq=False)
class Edition:
    """The lessons of one course, as the notebooks in `folder` have them."""

    title: str
    folder: Path
    lessons: Mapping[str, Sequence[str]]
    """The lessons in order, each with the names that it checks."""
    own_items: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The `kind` of each of the instructor's items and whether it is `optional`, for use without its code."""
    may_run: bool = True
    """False if it may have been handed in by a student. Its exercises.py is then never run."""

    def notebook(self, lesson: str) -> Path:
        return self.folder / f"{lesson}.ipynb"

    def outline(self) -> bytes:
        """Return the file from which `stored` reads this edition again."""
        fields = {"title": self.title, "lessons": self.lessons, "own_items": self.own_items}
        return json.dumps(fields, indent=1).encode()


def stored(folder: Path, *, may_run: bool) -> Edition | None:
    """Return the edition that is stored in `folder`, such as a copy's .course/edition, if there is one."""
    if not (folder / OUTLINE).is_file():
        return None
    try:
        fields = json.loads((folder / OUTLINE).read_bytes())
        lessons = {lesson: list(names) for lesson, names in fields["lessons"].items()}
        own = {name: dict(about) for name, about in fields["own_items"].items()}
        names = [*lessons, *own, *(name for names in lessons.values() for name in names)]
        if not lessons or not all(name.isprintable() and Path(name).name == name for name in names):
            raise ValueError
        return Edition(str(fields["title"]), folder.absolute(), lessons, own, may_run)
    except results.NOT_A_NOTEBOOK as error:
        raise CourseError(
            f"{folder / OUTLINE} is damaged. Get it again with: course update --edition FOLDER_OR_ZIP"
        ) from error


def settings(folder: Path) -> tuple[str, list[str]]:
    """Return the title and the lessons that an instructor's course.toml lists."""
    path = folder / SETTINGS
    try:
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise CourseError(
            f"{folder} is not an edition, because it has no {SETTINGS}. "
            "To start one: course edition new FOLDER"
        ) from None
    except UnicodeDecodeError:
        raise CourseError(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise CourseError(f"{path} cannot be read: {error}. Write its lines like this: {EXAMPLE}") from None
    if unknown := sorted(fields.keys() - {"title", "lessons"}):
        raise CourseError(f"{path} has the setting {unknown[0]!r}. The only settings are title and lessons.")
    if not (isinstance(listed := fields.get("lessons"), list) and listed):
        raise CourseError(f"{path} must list at least one lesson, like this: {EXAMPLE}")
    present = sorted(notebook.stem for notebook in folder.glob("*.ipynb"))
    ours = sorted(notebook.stem for notebook in folders.NOTEBOOKS.glob("*.ipynb"))
    lessons: list[str] = []
    for entry in listed:
        known = [name for name in present if name in ours] + present + ours
        if (lesson := entry if entry in present else lesson_names.find(entry, known)) is None:
            guess = "".join(f"Did you mean {name!r}? " for name in get_close_matches(str(entry), known, n=1))
            raise CourseError(
                f"{path} lists {entry!r}, but there is no such notebook beside it. "
                f"{guess}Correct the name, or take it out of the list."
            )
        if lesson in lessons:
            raise CourseError(f"{path} lists {lesson} twice. Take one of them out of the list.")
        lessons.append(lesson)
    return str(fields.get("title", OUR_TITLE)), lessons


def in_folder(folder: Path) -> Edition:
    """Return the edition in an instructor's folder."""
    title, lessons = settings(folder)
    return Edition(
        title,
        folder.absolute(),
        {lesson: names_checked_in(folder / f"{lesson}.ipynb") for lesson in lessons},
    )


def names_checked_in(notebook: Path) -> list[str]:
    """Return the names of a notebook's exercises, questions and tasks, in order."""
    names = []
    try:
        for cell in json.loads(notebook.read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                tags = cell["metadata"].get("tags", [])
                names += [tag.removeprefix("task:") for tag in tags if tag.startswith("task:")]
                names += results.checked_by(cell)
    except FileNotFoundError:
        raise CourseError(
            f"{notebook} is missing, but {SETTINGS} lists it. To get it: course edition update FOLDER"
        ) from None
    except results.NOT_A_NOTEBOOK as error:
        raise CourseError(f"{notebook} is not a valid notebook. Put back an earlier version.") from error
    return list(dict.fromkeys(names))
