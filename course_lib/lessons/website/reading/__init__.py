"""The course to read: the lessons, the glossary and the manual as web pages, built by Sphinx."""

import shutil
import subprocess
import sys
from html import escape
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ....text.errors import CourseError
from ... import originals
from ...copies import updating
from . import contents, formulas, lesson, manual, reference, reveals
from .sources import Sources

THEME = Path(__file__).with_name("theme")
CAPTION = '<p class="caption" role="heading"'  # Sphinx leaves out its level, which a screen reader needs
TOOLS = ("sphinx", "myst_parser", "furo", "ziamath")


def build(folder: Path) -> None:
    """Write `index.html` and the other pages into `folder`. They expect JupyterLite in `folder/app`."""
    if missing := [tool for tool in TOOLS if not find_spec(tool)]:
        raise CourseError(f"The site needs {missing[0]}. Install the course with its extra called site.")
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        sources = Sources(_pages(source / "lessons"))
        sources.write(source, folder)
        _run_sphinx(source, folder, Path(scratch, "cache"))
    pages = {}
    for path in (folder / f"{name}.html" for name in [*sources.pages, "search"]):
        html = formulas.filled_in(path.read_text(encoding="utf-8"), sources.formulas)
        pages[path] = html.replace(CAPTION, f'{CAPTION} aria-level="2"')
        path.write_text(pages[path], encoding="utf-8")
    formulas.write_font(pages.values(), folder / "_static" / "formulas.woff")


def _pages(copy: Path) -> dict[str, str]:
    """Return each page's Markdown by its name. The lessons run in a student's copy, which has their data."""
    list(updating.update(copy))
    notebooks = {path.stem: originals.read(copy / path.name) for path in originals.paths()}
    revealed = reveals.collect(copy, list(notebooks))
    lessons = {
        f"lessons/{name}": lesson.page(name, notebook, revealed[name]) for name, notebook in notebooks.items()
    }
    glossary = {
        f"lessons/{path.stem}": (copy / path.name).read_text("utf-8-sig") for path in originals.pages()
    }
    groups = {"Lessons": lessons | glossary, **manual.groups(), "Reference": reference.pages()}
    pages = {name: text for group in groups.values() for name, text in group.items()}
    return {"index": contents.front_page(list(notebooks), groups)} | pages


def _run_sphinx(source: Path, folder: Path, cache: Path) -> None:
    title = escape(originals.title())  # the theme writes it into the page as it is
    options = ["-q", "-c", THEME, "-d", cache, "-D", f"project={title}", "-D", f"html_title={title}"]
    command = [sys.executable, "-m", "sphinx", *map(str, [*options, source, folder])]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise CourseError(f"Sphinx could not build the pages. It said:\n{done.stderr.strip()}")
    sys.stderr.write(done.stderr.replace(str(source), ""))  # such as a link to a heading that has gone
    (folder / ".buildinfo").unlink(missing_ok=True)
    shutil.rmtree(folder / "_sources", ignore_errors=True)  # it is empty
