"""The lessons as they ship or, once an edition is chosen, as its students get them."""

from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode, v4

from ..content import taught
from ..content.edition import DATA, OUR_TITLE
from ..content.folders import LESSON_NAME, NOTEBOOKS
from ..text import lesson_names
from ..text.errors import CourseError

FOLDER = NOTEBOOKS
GLOSSARY = "glossary.md"
KERNEL = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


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


def title() -> str:
    """Return the course's title."""
    return edition.title if (edition := taught.edition()) else OUR_TITLE


def paths() -> list[Path]:
    """Return the lessons' files, in order."""
    edition = taught.edition()
    return [edition.notebook(lesson) for lesson in edition.lessons] if edition else shipped()


def shipped() -> list[Path]:
    """Return the files of all our own lessons, whichever edition is chosen."""
    found = sorted(path for path in FOLDER.glob("*.ipynb") if LESSON_NAME.fullmatch(path.stem))
    if not found:
        raise CourseError(f"There are no lessons in {FOLDER}. Install the course again.")
    return found


def pages() -> list[Path]:
    """Return the Markdown pages that the lessons link to."""
    edition = taught.edition()
    if edition is None:
        return list(FOLDER.glob(GLOSSARY))
    is_only_stored = not edition.may_run  # a copy stores no pages, and ours would link to other lessons
    return list(edition.folder.glob(GLOSSARY)) or ([] if is_only_stored else list(FOLDER.glob(GLOSSARY)))


def data() -> dict[Path, Path]:
    """Return the files in an edition's data folder, by the paths that they have beside the lessons."""
    if (edition := taught.edition()) is None:
        return {}
    found = {path.relative_to(edition.folder): path for path in sorted((edition.folder / DATA).rglob("*"))}
    return {
        place: path
        for place, path in found.items()
        if path.is_file() and not any(part.startswith((".", "~$", "__pycache__")) for part in place.parts)
    }


def find(lesson: str) -> Path:
    """Return the lesson called 3, 03, 03_gradients or 03_gradients.ipynb."""
    by_name = {path.stem: path for path in paths()}
    if found := lesson_names.find(lesson, by_name):
        return by_name[found]
    raise CourseError(f"There is no lesson {lesson!r}. Choose one of {lesson_names.labels(by_name)}.")


def among(lessons: Sequence[str], wanted: str | None) -> list[str]:
    """Return those of the lessons that a text such as "1-6,8" names. With no text, return them all."""
    try:
        return list(lessons) if wanted is None else lesson_names.read_list(wanted, lessons)
    except ValueError as error:
        raise CourseError(str(error)) from error
