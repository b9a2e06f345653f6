"""The verdicts that the first release printed, read back from a cell's saved outputs."""

import gzip
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

STATES = {"Correct.": "passed", "Not yet.": "not yet"}
VERDICT = re.compile(r"^(Correct\.|Not yet\.|Not attempted)", re.MULTILINE)
LINE_OF_PROGRESS = re.compile(r"^  \[[x ]\] (\w+) +(passed|not yet)(?: \(optional\))?$", re.MULTILINE)
ABOUT_ANOTHER_ANSWER = "The fault is in your"


def shown_by(cell: dict[str, Any], checked: list[str]) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Yield the name, the state and the mistakes of each verdict. `checked` names what the cell checks."""
    if not checked:
        return
    texts = (output.get("text", output.get("evalue", "")) for output in cell.get("outputs", []))
    pieces = VERDICT.split("\n".join(map("".join, texts)))
    for name, opening, rest in zip(checked, pieces[1::2], pieces[2::2], strict=False):
        if state := STATES.get(opening):
            yield name, state, _quoted_mistakes(name, " ".join(rest.split())) if state == "not yet" else ()


def listed_by(cell: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield each name and state that `progress` printed, which may be all that is left of a check."""
    for output in cell.get("outputs", []):
        yield from LINE_OF_PROGRESS.findall("".join(output.get("text", "")))


def _quoted_mistakes(name: str, text: str) -> tuple[str, ...]:
    if ABOUT_ANOTHER_ANSWER in text:
        return ()
    return tuple(mistake for mistake, feedback in _feedback().get(name, {}).items() if feedback in text)


@cache
def _feedback() -> dict[str, dict[str, str]]:
    """Return the words that were printed for each mistake, by the names of the check and of the mistake."""
    return json.loads(gzip.decompress(Path(__file__).with_name("feedback.json.gz").read_bytes()))
