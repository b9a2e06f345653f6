"""Find which cell of one version of a notebook is which cell of another."""

from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

from nbformat import NotebookNode

from ..tags import OWN_WORDS, role, tagged

ALIKE = 0.6  # the share of their words that a cell and its rewording have in common
Cells = Sequence[NotebookNode]


def text(cell: NotebookNode) -> tuple[str, str]:
    """Return what the cell says."""
    return cell.cell_type, cell.source.strip()


def _id(cell: NotebookNode) -> Hashable:
    return (cell.cell_type, cell.id) if cell.get("id") else None


def _id_and_text(cell: NotebookNode) -> Hashable:
    return _id(cell), text(cell)


def _is_written(cell: NotebookNode) -> bool:
    """Say whether this is the place for a written answer. All of those start with the same text."""
    return tagged(cell, OWN_WORDS)


def _telling_text(cell: NotebookNode) -> Hashable:
    return None if _is_written(cell) else text(cell)


SUREST_FIRST: list[Callable[[NotebookNode], Hashable]] = [role, _id_and_text, _telling_text, _id]


def pair(old: Cells, new: Cells) -> dict[int, int]:
    """Return the place in `new` of each cell of `old` that has one. No place is given twice."""
    pairs: dict[int, int] = {}

    def may_pair(i: int, j: int) -> bool:
        return i not in pairs and j not in pairs.values() and len({role(old[i]), role(new[j])} - {None}) < 2

    for key in SUREST_FIRST:
        keys = [key(cell) for cell in new]
        for i, own in enumerate(map(key, old)):
            for j, other in enumerate(keys):
                if own is not None and own == other and may_pair(i, j):
                    pairs[i] = j
    left = [(i, j) for i in range(len(old)) for j in range(len(new)) if may_pair(i, j)]
    for likeness, i, j in sorted(((_likeness(old[i], new[j]), i, j) for i, j in left), reverse=True):
        if likeness >= ALIKE and may_pair(i, j):
            pairs[i] = j
    for i, j in left:  # a written answer that has lost its id is known by the question above it
        if _is_written(old[i]) and _is_written(new[j]) and pairs.get(i - 1) == j - 1 and may_pair(i, j):
            pairs[i] = j
    return pairs


def _likeness(one: NotebookNode, other: NotebookNode) -> float:
    matcher = SequenceMatcher(None, one.source.split(), other.source.split(), autojunk=False)
    if (
        one.cell_type != other.cell_type
        or _is_written(one)
        or _is_written(other)
        or matcher.real_quick_ratio() < ALIKE
        or matcher.quick_ratio() < ALIKE
    ):
        return 0
    return matcher.ratio()
