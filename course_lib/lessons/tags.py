"""What a cell's tags say about it."""

import re

from nbformat import NotebookNode

NAMED_KINDS = ("exercise", "check", "question", "task")
OWN_WORDS = "own-words"  # a Markdown cell in which the student replaces a sentence with their answer


def tagged(cell: NotebookNode, *kinds: str) -> bool:
    """Say whether the cell has a tag KIND or KIND:NAME, for any of the kinds."""
    return any(tag.partition(":")[0] in kinds for tag in cell.metadata.get("tags", []))


def role(cell: NotebookNode) -> str | None:
    """Return the cell's KIND:NAME tag, which is the same in every release."""
    return next((tag for tag in cell.metadata.get("tags", []) if tag.partition(":")[0] in NAMED_KINDS), None)


def name_of(cell: NotebookNode) -> str:
    """Return the NAME of the cell's KIND:NAME tag."""
    return (role(cell) or "").partition(":")[2]


def defines(cell: NotebookNode, name: str) -> bool:
    """Say whether the cell makes a function of this name, whatever its tags."""
    definition = rf"^(def +{re.escape(name)} *\(|{re.escape(name)} *= *lambda\b)"
    return cell.cell_type == "code" and bool(re.search(definition, cell.source, re.MULTILINE))
