"""Re-execute lessons and save them in the form that is committed. A second run changes no byte.

Usage: python tools/refresh.py [NOTEBOOK ...]   (all the lessons, if none is named)
"""

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from course_lib.lessons import originals, tagging
from course_lib.lessons.stills import WIDGET_VIEW


def refresh(path: Path) -> None:
    notebook: Any = nbformat.read(path, as_version=4)
    tagging.complete(notebook)
    tagging.write_stubs(notebook)
    NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True).execute()
    notebook.metadata = nbformat.from_dict(originals.KERNEL)
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
        if "reveal" in tags:
            tagging.fold(cell)
        for output in cell.get("outputs", []):
            # With this key, a trusted notebook would open on "model not found", not on the still picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:]]
    for lesson in named or sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb")):
        refresh(lesson)
        print(f"{lesson.name}: {lesson.stat().st_size // 1000} KB")
