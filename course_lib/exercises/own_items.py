"""The exercises and questions of an instructor's edition. This is the only place that runs exercises.py."""

import sys
import traceback
from collections.abc import Mapping
from contextlib import chdir
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from ..authoring import Exercise, Item, Question, Task
from ..content.edition import EXERCISES, Edition
from ..text.errors import CourseError

MODULE = "exercises_of_the_edition"


@lru_cache(maxsize=4)
def of(edition: Edition | None) -> dict[str, Item]:
    """Return the instructor's items. If the edition's code may not be run, they are only good to count."""
    if edition is None:
        return {}
    if not edition.may_run:
        return {name: _stand_in(about) for name, about in edition.own_items.items()}
    path = edition.folder / EXERCISES
    return _checked(_run(path).__dict__.get("ITEMS"), path) if path.is_file() else {}


def described(items: Mapping[str, Item]) -> dict[str, dict[str, Any]]:
    """Return what a student's progress needs to know about the items."""
    return {name: {"kind": _kind(item), "optional": item.optional} for name, item in items.items()}


def _kind(item: Item) -> str:
    return "question" if isinstance(item, Question) else "task" if isinstance(item, Task) else "exercise"


def _stand_in(about: Mapping[str, Any]) -> Item:
    optional = bool(about.get("optional"))
    if about.get("kind") == "task":
        return Task(worked=print, optional=optional)
    is_a_question = about.get("kind") == "question"
    return Question(answer="", optional=optional) if is_a_question else Item(optional=optional)


def _run(path: Path) -> ModuleType:
    """Run the file in its own folder, so that it can read data/. It is never imported by its name."""
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = str(path)
    try:
        with chdir(path.parent):
            exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines, what = [frame.lineno for frame in frames if frame.filename == str(path)], str(error)
        if isinstance(error, SyntaxError) and not lines:
            lines, what = [error.lineno], error.msg
        line, kind = lines[-1] if lines else 1, type(error).__name__
        sentence = what if what.endswith((".", "?")) else f"{what}."
        raise CourseError(f"{path} stops at line {line} with {kind}: {sentence} Correct it there.") from error
    return module


def _checked(items: object, path: Path) -> dict[str, Item]:
    if not isinstance(items, Mapping):
        raise CourseError(f'{path} has no dict called ITEMS. Write ITEMS = {{"name": Exercise(...)}} in it.')
    for name, item in items.items():
        if not (isinstance(name, str) and name.isidentifier()):
            raise CourseError(f"{path} has an entry called {name!r}. A name has only letters, digits and _.")
        if not isinstance(item, Exercise | Question | Task):
            raise CourseError(f"{path}: the entry {name!r} must be an Exercise(...) or a Question(...).")
        if isinstance(item, Exercise) and item.code.name != name:
            raise CourseError(
                f"{path}: the reference of {name!r} is called {item.code.name}. Give them the same name."
            )
    return dict(items)
