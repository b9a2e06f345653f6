"""Read what a student has done, from a folder or from one notebook, without running any code.

Every later release must read what this one writes: see "What is stored" in docs/checker.md.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from ..first_release import verdicts as plain_verdicts

RECORDS = Path(".course", "results")
METADATA_KEY = "course_result"
ATTEMPTED = ("passed", "not yet")
NOT_A_NOTEBOOK = (ValueError, TypeError, KeyError, AttributeError, RecursionError)

_CHECK_CALL = re.compile(r"""^(?:\w+\.)?check\(\s*["'](\w+)["']""", re.MULTILINE)


@dataclass(frozen=True)
class Result:
    """One check of one answer."""

    name: str
    state: str
    """Either "passed" or "not yet"."""
    mistakes: tuple[str, ...] = ()
    """The names of the known mistakes in this answer."""
    earlier_mistakes: tuple[str, ...] = ()
    """Those in the student's earlier answers."""
    answer: str = ""
    """The letter or number given, or the function's source."""
    time: str = ""
    """In UTC, as ISO 8601 writes it. Empty if it is not known."""

    def as_json(self) -> dict[str, Any]:
        return json.loads(json.dumps(asdict(self)))


def _result(stored: Any) -> Result | None:
    """Return the result that a record holds, or None if it is damaged."""
    if not isinstance(stored, dict) or not stored.get("name") or stored.get("state") not in ATTEMPTED:
        return None
    fields: dict[str, Any] = {key: stored.get(key, "") for key in ("name", "state", "answer", "time")}
    lists = {key: stored.get(key, []) for key in ("mistakes", "earlier_mistakes")}
    if not all(isinstance(names, list) for names in lists.values()):
        return None
    if not all(isinstance(text, str) for group in (fields.values(), *lists.values()) for text in group):
        return None
    fields.update({key: tuple(names) for key, names in lists.items()})
    return Result(**fields)


def recorded_in(folder: Path) -> list[Result]:
    """Return every check in a folder's records. A damaged line or file is passed over."""
    found = []
    with suppress(OSError):
        for path in sorted((folder / RECORDS).glob("*.jsonl")):
            with suppress(OSError):
                found += in_records(path.read_bytes())
    return found


def in_records(content: bytes) -> list[Result]:
    """Return every check in one file of records. A damaged line is passed over."""
    found = []
    for line in filter(None, content.splitlines()):
        with suppress(ValueError, RecursionError):
            found.append(_result(json.loads(line)))
    return [result for result in found if result]


def _shown_by(cell: dict[str, Any]) -> Iterator[Result]:
    outputs = cell.get("outputs", [])
    yield from filter(None, (_result(output.get("metadata", {}).get(METADATA_KEY)) for output in outputs))
    for name, state, mistakes in plain_verdicts.shown_by(cell, checked_by(cell)):
        # A strict check still raises its verdict as text, and that may be about an earlier answer.
        yield Result(name, state, earlier_mistakes=mistakes)


def checked_by(cell: dict[str, Any]) -> list[str]:
    """Return the names that a cell passes to `check`."""
    source = "".join(cell["source"])
    return _CHECK_CALL.findall(source) if "check(" in source else []


def in_cells(cells: list[dict[str, Any]]) -> list[Result]:
    """Return every check in the saved outputs of a notebook's cells."""
    listed = [Result(*line) for cell in cells for line in plain_verdicts.listed_by(cell)]
    return listed + [result for cell in cells for result in _shown_by(cell)]


def shown_in(notebook: Path) -> list[Result]:
    """Return every check in a notebook's saved outputs. Raise ValueError if the file is no notebook."""
    try:
        return in_cells(json.loads(notebook.read_bytes())["cells"])
    except NOT_A_NOTEBOOK as error:
        raise ValueError(f"{notebook} is not a valid notebook.") from error


def shown_in_folder(folder: Path) -> list[Result]:
    """Return every check in a folder's notebooks. A damaged notebook is passed over."""
    found = []
    for notebook in sorted(folder.glob("*.ipynb")):
        with suppress(OSError, ValueError):
            found += shown_in(notebook)
    return found


def in_order(results: Iterable[Result]) -> list[Result]:
    """Return the results, oldest first."""
    return sorted(results, key=lambda result: result.time)


def latest(results: Iterable[Result]) -> dict[str, Result]:
    """Return the last result for each name, with all the mistakes that came before it."""
    found: dict[str, Result] = {}
    for result in in_order(results):
        before = found.get(result.name)
        if before and before.time == result.time and before.answer == result.answer:
            before = replace(before, mistakes=())  # one check, seen in both a notebook and the records
        earlier = (*before.earlier_mistakes, *before.mistakes) if before else ()
        names = dict.fromkeys((*earlier, *result.earlier_mistakes))
        found[result.name] = replace(result, earlier_mistakes=tuple(names))
    return found


def read(path: Path) -> dict[str, Result]:
    """Return the latest result for each name, from a student's folder or from one notebook."""
    return latest(shown_in_folder(path) + recorded_in(path) if path.is_dir() else shown_in(path))
