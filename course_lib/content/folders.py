"""Find each lesson's folder, and its notebook."""

import re
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

from ..text.lesson_names import label

_IN_A_WHEEL = Path(__file__).parents[1] / "lessons" / "notebooks"
NOTEBOOKS = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else Path(__file__).parents[2] / "notebooks"
LESSON_NAME = re.compile(r"[0-9]{2}[a-z]?_\w+")


def lessons() -> list[str]:
    """Return the names of the lessons that have a folder here, in order."""
    folders = (folder.name for folder in iter_modules([str(Path(__file__).parent)]))
    found = sorted(name[1:] for name in folders if LESSON_NAME.fullmatch(name[1:]))
    first_with: dict[str, str] = {}
    for lesson in found:
        if (other := first_with.setdefault(label(lesson), lesson)) != lesson:
            raise ValueError(
                f"Lesson {label(lesson)} has two folders in course_lib/content: l{other} and l{lesson}. "
                "Put its content in the one that is named after its notebook, or give one another number."
            )
    return found


def modules(lesson: str, *files: str) -> Iterator[ModuleType]:
    """Import those of the files, such as "exercises" and "practice", that the lesson's folder has."""
    names = (f"{__package__}.l{lesson}.{file}" for file in files)
    return (import_module(name) for name in names if find_spec(name))
