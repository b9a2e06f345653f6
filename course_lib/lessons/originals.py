"""The lessons as they ship."""

from pathlib import Path

from nbformat import NotebookNode, v4

from ..content.folders import LESSON_NAME, NOTEBOOKS
from ..text import lesson_names

FOLDER = NOTEBOOKS


class CourseError(Exception):
    """Something the user can put right, said in one line."""


def read(path: Path) -> NotebookNode:
    """Read a notebook, or raise a CourseError that says why it cannot be read."""
    return decode(content_of(path), path)


def content_of(path: Path) -> bytes:
    """Return a file's bytes, or raise a CourseError that says why they cannot be read."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise CourseError(f"{path} cannot be read ({error.strerror}).") from error


def decode(content: bytes, path: Path) -> NotebookNode:
    """Return the notebook in the bytes that were read from `path`."""
    try:
        notebook = v4.reads(content.decode("utf-8-sig"))
        for cell in notebook.cells:
            texts = cell.cell_type, cell.source, cell.get("id", ""), *cell.metadata.get("tags", [])
            if not all(isinstance(text, str) for text in texts):
                raise TypeError
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError) as error:
        raise CourseError(f"{path} is not a valid notebook.") from error
    return notebook


def encode(notebook: NotebookNode) -> bytes:
    """Return the bytes of a notebook's file, laid out as Jupyter saves it."""
    return (v4.writes(notebook) + "\n").encode(errors="backslashreplace")  # half an emoji stays valid JSON


def paths() -> list[Path]:
    """Return the lessons' files, in order."""
    found = sorted(path for path in FOLDER.glob("*.ipynb") if LESSON_NAME.fullmatch(path.stem))
    if not found:
        raise CourseError(f"There are no lessons in {FOLDER}. Install the course again.")
    return found


def pages() -> list[Path]:
    """Return the Markdown pages that the lessons link to."""
    return list(FOLDER.glob("glossary.md"))


def find(lesson: str) -> Path:
    """Return the lesson called 3, 03, 03_gradients or 03_gradients.ipynb."""
    by_name = {path.stem: path for path in paths()}
    if found := lesson_names.find(lesson, by_name):
        return by_name[found]
    raise CourseError(f"There is no lesson {lesson!r}. Choose one of {lesson_names.labels(by_name)}.")
