"""What a cell's tags say about it, and what it holds once it is answered."""

import re

from nbformat import NotebookNode

from .. import exercises


def tagged(cell: NotebookNode, *kinds: str) -> bool:
    """Say whether the cell has a tag KIND or KIND:NAME, for any of the kinds."""
    return any(tag.partition(":")[0] in kinds for tag in cell.metadata.get("tags", []))


def name_of(cell: NotebookNode) -> str:
    """Return the NAME of the cell's KIND:NAME tag."""
    return next(tag.partition(":")[2] for tag in cell.metadata.tags if ":" in tag)


def answered(cell: NotebookNode) -> str:
    """Return the cell's source with the answer written in, if it asks for one."""
    if tagged(cell, "exercise", "task"):
        return exercises.answer_source(name_of(cell)).rstrip()
    if tagged(cell, "question"):
        return cell.source.replace("...)", f"{exercises.answer_source(name_of(cell))})", 1)
    return cell.source


def strict(source: str) -> str:
    """Make the cell's call of `check` raise unless the answer is right."""
    return re.sub(r"^(check\(.*?)\)(\s*(#.*)?)$", r"\1, strict=True)\2", source, flags=re.MULTILINE)
