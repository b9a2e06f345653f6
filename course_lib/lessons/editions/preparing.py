"""Turn the notebooks that an instructor saved into the lessons that students get. Theirs are not changed."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode, from_dict

from ...checker import results
from ...content import taught
from ...content.edition import EXERCISES, OUTLINE, Edition
from ...exercises import own_items
from .. import answers, originals, tagging
from ..copies import outputs, versions
from ..copies.pairing import text
from ..stills import WIDGET_VIEW
from ..tags import role, tagged
from . import links
from .merging import is_a_conflict

SHOWS_WORK = re.compile(r"\b(check|hint|solution|recover|practice|mock_exam|reveal)\(")
SHOWS_PROGRESS = re.compile(r"\bprogress\(")


def prepare(written: Edition, folder: Path) -> Edition:
    """Write the edition into a new folder, as students get it, and return it."""
    folder.mkdir(parents=True)
    with taught.choose(written):
        own = own_items.described(own_items.of(written))
        lessons = {path.stem: originals.read(path) for path in originals.paths()}
        titles = {name: links.title_of(lesson, name) for name, lesson in lessons.items()}
        for name, lesson in lessons.items():
            _prepare(lesson, name, titles)
            (folder / f"{name}.ipynb").write_bytes(originals.encode(lesson))
        for page in originals.pages():
            words = page.read_bytes().decode(errors="surrogateescape")
            (folder / page.name).write_bytes(links.only_to(titles, words).encode(errors="surrogateescape"))
        for place, path in originals.data().items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / place)
    if (written.folder / EXERCISES).is_file():
        shutil.copyfile(written.folder / EXERCISES, folder / EXERCISES)
    prepared = replace(written, folder=folder, own_items=own)
    (folder / OUTLINE).write_bytes(prepared.outline())
    return prepared


def _prepare(lesson: NotebookNode, name: str, titles: dict[str, str]) -> None:
    shipped = originals.FOLDER / f"{name}.ipynb"
    ours = originals.read(shipped).cells if shipped.is_file() else []
    given = versions.recorded(lesson) or ours
    lesson.cells = [cell for cell in lesson.cells if not is_a_conflict(cell)]
    _give_ids(lesson)
    tagging.complete(lesson)
    answers.clear(lesson)
    links.follow(lesson, name, titles, given)
    lesson.cells = [cell for cell in lesson.cells if cell.source.strip()]
    _give_ids(lesson)
    our_outputs = {(cell.id, text(cell)): cell.outputs for cell in ours if cell.cell_type == "code"}
    for cell in lesson.cells:
        if cell.cell_type == "code":
            _choose_outputs(cell, our_outputs.get((cell.id, text(cell)), []))
        if tagged(cell, "reveal"):
            tagging.fold(cell)
    for key in versions.STAMP, versions.RECORD, outputs.SHIPPED, "widgets":
        lesson.metadata.pop(key, None)
    lesson.metadata.update(from_dict(originals.KERNEL))  # the instructor's kernel may be theirs alone


def _give_ids(lesson: NotebookNode) -> None:
    """Give each cell an id of its own, which is the same every time. Older notebooks have none."""
    lesson.nbformat_minor, used = max(lesson.nbformat_minor, 5), set()
    for cell in lesson.cells:
        name = cell.get("id") or versions.fingerprint([cell])[:8]
        while name in used:
            name = f"{name[-60:]}-2"
        cell["id"] = name
        used.add(name)


def _choose_outputs(cell: NotebookNode, ours: list[NotebookNode]) -> None:
    """Keep what the instructor's run showed, unless it is their own work or needs their kernel."""
    is_personal = role(cell) or SHOWS_WORK.search(cell.source) or results.in_cells([cell])
    is_spoilt = any(
        output.output_type == "error" or WIDGET_VIEW in output.get("data", {}) for output in cell.outputs
    )
    cell.metadata.pop("execution", None)
    if SHOWS_PROGRESS.search(cell.source):  # ours counts the exercises of another course
        outputs.clear(cell)
    elif is_personal or is_spoilt or not cell.outputs:
        cell.outputs, cell.execution_count = ours, None
