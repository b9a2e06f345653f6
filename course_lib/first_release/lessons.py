"""The cells that the first release gave to its students."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def records() -> dict[str, list[dict[str, Any]]]:
    """Return each lesson's cells by its file's name, in the form of a later copy's `course_cells`."""
    return json.loads(gzip.decompress(Path(__file__).with_name("lessons.json.gz").read_bytes()))


def starting_code(exercise: str) -> list[str]:
    """Return the source of the exercise's cell, or an empty list if the exercise is newer."""
    cells = [cell for lesson in records().values() for cell in lesson]
    return [cell["source"] for cell in cells if f"exercise:{exercise}" in cell["tags"]]
