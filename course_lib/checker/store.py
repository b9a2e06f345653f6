"""Keep this student's results: in memory, and beside their notebooks so that they outlast the kernel."""

import json
import os
import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from . import page, results
from .results import Result

COPY_STAMP = b'"course_fingerprint"'


class Store:
    """The results in one folder. With no folder, they last only as long as the kernel."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.unsaved: list[Result] = []
        self._file = f"{datetime.now(UTC):%Y-%m-%d}_{secrets.token_hex(6)}.jsonl"
        self.take_in_notebooks()

    def take_in_notebooks(self) -> None:
        """Record what only the notebooks' saved outputs hold, before a run of their cells replaces it."""
        known = self.latest()
        for name, shown in results.latest(
            results.shown_in_folder(self.folder) if self.folder else []
        ).items():
            if name not in known or shown.time > known[name].time:
                self.unsaved.append(shown)
        self._write()

    def history(self) -> list[Result]:
        """Return every check, oldest first, those of other kernels included."""
        return results.in_order((results.recorded_in(self.folder) if self.folder else []) + self.unsaved)

    def latest(self) -> dict[str, Result]:
        """Return the last result for each name."""
        return results.latest(self.history())

    def record(self, result: Result, *, once: bool = False) -> Result:
        """Keep a result, and return it with its time and the mistakes that came before it.

        With `once`, the same answer with the same verdict as last time is not kept again.
        """
        last = self.latest().get(result.name)
        if once and last and replace(last, time="", earlier_mistakes=()) == result:
            return last
        earlier = tuple(dict.fromkeys((*last.earlier_mistakes, *last.mistakes))) if last else ()
        time = _now_but_after(last.time if last else "") if self.folder else ""
        result = replace(result, time=time, earlier_mistakes=earlier)
        self.unsaved.append(result)
        self._write()
        return result

    def _write(self) -> None:
        """Add to a file that no other kernel writes to. What cannot be written waits for the next try."""
        if self.folder and self.unsaved:
            with suppress(OSError):
                (self.folder / results.RECORDS).mkdir(parents=True, exist_ok=True)
                with (self.folder / results.RECORDS / self._file).open("a", encoding="utf-8") as file:
                    # A line break comes first too, in case the file ends in half a line.
                    file.writelines(f"\n{json.dumps(result.as_json())}\n" for result in self.unsaved)
                self.unsaved = []


def _now_but_after(time: str) -> str:
    """Return the time, moved on if a clock that is coarse or was put back would spoil the order."""
    now = datetime.now(UTC)
    with suppress(ValueError, TypeError, OverflowError):
        now = max(now, datetime.fromisoformat(time) + timedelta(microseconds=1))
    return now.isoformat(timespec="microseconds")


def _is_a_copy(folder: Path) -> bool:
    for notebook in folder.glob("*.ipynb"):
        with suppress(OSError):
            if COPY_STAMP in notebook.read_bytes():
                return True
    return False


def _students_folder() -> Path | None:
    """Return the notebook's folder if a student is at work in it, and None in a test or a grader's run."""
    if "NBGRADER_EXECUTION" in os.environ:
        return None
    folder = page.notebook_folder()
    return folder if page.attended() or _is_a_copy(folder) else None


_current: Store | None = None


def current() -> Store:
    """Return this kernel's store."""
    global _current
    if _current is None:
        _current = Store(_students_folder())
    return _current


def start_afresh() -> None:
    """From now on, this kernel neither reads saved results nor writes any. For a lecture, and for tests."""
    global _current
    _current = Store(None)
