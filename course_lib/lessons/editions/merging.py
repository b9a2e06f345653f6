"""Bring our corrections into an instructor's notebook. It is the students' merge, with an editor's rights.

A student's lesson is put back in order, and our words win. An instructor may also delete and move cells, and
their words win.
"""

from collections import Counter
from copy import deepcopy

from nbformat import NotebookNode

from .. import answers, tagging
from ..copies import versions
from ..copies.merging import Merge, label
from ..copies.pairing import Cells, text
from ..tags import role

CONFLICT = "**Settle this: you and the course both changed the cell above.**"
HOW_TO_SETTLE = "Students get your version, and never see this note. Delete the note when you have decided."
REWRITTEN = f"{CONFLICT} {HOW_TO_SETTLE} The course's cell now says:"
REMOVED = f"{CONFLICT} {HOW_TO_SETTLE} The course has taken the cell out."


def is_a_conflict(cell: NotebookNode) -> bool:
    """Say whether this is the note that an update left below a cell that we both changed."""
    return cell.cell_type == "markdown" and cell.source.lstrip("> \n").startswith(CONFLICT)


class EditionMerge(Merge):
    """A new version of one of our lessons, and the instructor's changes to the old one."""

    def take_copy(self, copy: NotebookNode, name: str, file: str = "") -> None:
        """Our outputs stay in their cells, because the students get them too."""
        self.take(copy.cells, versions.as_given(copy, name, self.lesson), file)
        self.counts += Counter(edited=len(self.given_places - self.their_places.keys()) + self._has_moved())
        for cells in self.after.values():  # a new note takes the place of one that was never settled
            if cells and is_a_conflict(cells[0]):
                cells[1:] = [cell for cell in cells[1:] if not text(cell)[1].startswith(f"> {REWRITTEN}")]

    def _has_moved(self) -> bool:
        return sorted(self.their_places, key=self.their_places.__getitem__) != sorted(self.their_places)

    def _tidied(self, theirs: Cells, given: Cells) -> list[NotebookNode]:
        cells = [deepcopy(cell) for cell in theirs if cell.source.strip()]
        tagging.drop_false_tags(cells)
        return cells

    def _place_edit(self, cell: NotebookNode, old: NotebookNode, place: int, file: str) -> None:
        new = self.lesson.cells[place]
        is_only_an_answer = role(old) and answers.unanswered(cell).strip() in (text(old)[1], text(new)[1])
        if text(new) != text(old) and not is_only_an_answer:
            language = "python" if new.cell_type == "code" else "markdown"
            self.after[place].insert(0, label(REWRITTEN, new.source, language))
        self.counts["edited"] += 1
        self._keep_in_place(cell, place)

    def _place_unedited(self, cell: NotebookNode, place: int) -> None:
        if text(cell) == text(self.lesson.cells[place]):  # theirs has their outputs and their settings
            self._keep_in_place(cell, place)

    def _left_over(self, cell: NotebookNode, old: NotebookNode, edited: bool) -> list[NotebookNode]:
        return [self._kept(cell, "edited"), label(REMOVED)] if edited else []

    def _notes(self, old_file: str) -> list[NotebookNode]:
        return []

    def _show_own_outputs(self, new: NotebookNode, place: int) -> None:
        """A cell that is new or corrected shows our outputs."""

    def _order(self) -> list[int]:
        """Leave out the cells that they deleted, and keep any that they moved where they put them."""
        places, theirs = super()._order(), self.their_places
        if self._has_moved():
            ranks, rank = {}, -1
            for place in places:  # a new cell stays below the one that it follows in our lesson
                ranks[place] = rank = theirs.get(place, rank)
            places.sort(key=ranks.__getitem__)
        return [place for place in places if not self._is_deleted(place)]

    def _is_deleted(self, place: int) -> bool:
        """A new cell counts as deleted if it is in the middle of a stretch that they deleted."""
        if place in self.their_places or place in self.given_places:
            return place not in self.their_places
        above = max((other for other in self.given_places if other < place), default=None)
        below = min((other for other in self.given_places if other > place), default=None)
        return all(other is not None and other not in self.their_places for other in (above, below))
