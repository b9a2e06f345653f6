"""Which edition is being taught. `None` stands for the course as it ships.

The `course` command always chooses. Anywhere else, it is the edition of the folder that the notebook is in.
"""

import os
from collections import UserDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

from . import edition as editions
from . import folders
from .edition import Edition

GRADED_WITH = "COURSE_GRADED_WITH"  # the variable that names the instructor's own folder of an assignment
Value = TypeVar("Value")

_chosen: list[Edition | None] = []


def edition() -> Edition | None:
    """Return the edition that is being taught."""
    return _chosen[-1] if _chosen else _beside_the_notebook()


@contextmanager
def choose(chosen: Edition | None) -> Iterator[None]:
    """Make the lessons and the catalogues follow this edition for a while."""
    _chosen.append(chosen)
    try:
        yield
    finally:
        _chosen.pop()


def lessons() -> list[str]:
    """Return the names of the lessons, in order. Of the course as it ships, only those with any content."""
    return list(chosen.lessons) if (chosen := edition()) else folders.lessons()


@cache
def _beside_the_notebook() -> Edition | None:
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":  # the notebook's folder holds what was handed in
        source = os.environ.get(GRADED_WITH)
        return editions.stored(Path(source) / editions.STORED, may_run=True) if source else None
    from ..checker.page import notebook_folder  # slow to import, and the command never needs it

    folder = notebook_folder()
    if found := editions.stored(folder / editions.STORED, may_run=True):
        return found
    return editions.in_folder(folder) if (folder / editions.SETTINGS).is_file() else None


class Following(UserDict[str, Value]):
    """A dict that always holds what `gather` returns for the edition that is being taught."""

    def __init__(self, gather: Callable[[Edition | None], dict[str, Value]]) -> None:
        self._gather = lru_cache(maxsize=4)(gather)

    @property
    def data(self) -> dict[str, Value]:  # type: ignore[override]
        return self._gather(edition())
