"""Carry a student's work from their copy of a lesson into its new version."""

import re
import secrets
from collections import Counter, defaultdict
from copy import deepcopy
from datetime import date
from urllib.parse import quote

from nbformat import NotebookNode, v4

from ...checker.results import in_cells, latest
from ...text.wording import counted
from ..tags import OWN_WORDS, name_of, role, tagged
from . import outputs, versions
from .pairing import Cells, pair, text
from .tidying import tidied

TOP = -1
EXPLANATION = re.compile(r'""".*?"""|#[^\n]*', re.DOTALL)
REWRITTEN = "**Your version.** You edited the cell above, and the update changed it too. Yours is below."
REMOVED = "**Your version.** The update took this cell out of the lesson. You had edited it, so it stays."
GONE = "**Your answer to `{name}`.** This lesson no longer asks for it, so it is only here to keep."
RESTATED = "**The update changed this cell.** Your answer is below, as you left it. The cell now starts as:"
UNASKED = "**Your answer.** The update took its question out of the lesson, so it is only here to keep."
ALSO_ANSWERED = "**In `{file}` you answered this differently:**"


class Merge:
    """A new lesson, and the work that goes in place of, before and after each of its cells."""

    def __init__(self, lesson: NotebookNode) -> None:
        self.lesson = deepcopy(lesson)
        self.before: dict[int, list[NotebookNode]] = defaultdict(list)
        self.instead: dict[int, NotebookNode] = {}
        self.after: dict[int, list[NotebookNode]] = defaultdict(list)
        self.results: dict[int, NotebookNode] = {}
        self.runs: dict[int, NotebookNode] = {}
        self.counts: Counter[str] = Counter()
        self.also_from: list[str] = []
        self.given_places: set[int] = set()  # the cells that the old version had too
        self.their_places: dict[int, int] = {}  # where each of those is in the copy, if it is there
        self._passed: set[str] = set()
        self._taken: set[tuple[str, str]] = set()

    @property
    def has_work(self) -> bool:
        return bool(self.counts or self.results)

    def take_copy(self, copy: NotebookNode, name: str, file: str = "") -> None:
        """Take the work in a copy of the lesson whose file has this name."""
        outputs.remove_shipped(copy, name)
        self.take(copy.cells, versions.as_given(copy, name, self.lesson), file)

    def take(self, theirs: Cells, given: Cells, file: str = "") -> None:
        """Take the work in a copy that started as `given`. Name the `file` of any copy after the first.

        Every output in `theirs` is taken to be the student's.
        """
        cells = self._tidied(theirs, given)
        self._passed |= {
            name for name, last in latest(in_cells(list(cells))).items() if last.state == "passed"
        }
        was, becomes = pair(cells, given), pair(given, self.lesson.cells)
        self.given_places = set(becomes.values())
        self.their_places = {becomes[old]: i for i, old in was.items() if old in becomes}
        nothing_new = {text(cell) for cell in given} | self._taken
        counted_before = self.counts.total()
        above, waiting = TOP, list[NotebookNode]()
        for i, cell in enumerate(cells):
            if i not in was:
                is_spare_prompt = tagged(cell, OWN_WORDS) and text(cell) in nothing_new
                if text(cell) not in self._taken and not is_spare_prompt:
                    waiting.append(self._kept(cell, "added"))
                continue
            old, place, edited = given[was[i]], becomes.get(was[i]), text(cell) not in nothing_new
            if place is None:
                waiting += self._left_over(cell, old, edited)
                continue
            # Code just above an answer may be its helper, so it goes wherever the exercise goes.
            helps = tagged(old, "exercise", "task") and any(own.cell_type == "code" for own in waiting)
            (self.before[place] if helps else self.after[above]).extend(waiting)
            above, waiting = place, []
            if edited and text(cell) != text(self.lesson.cells[place]):
                self._place_edit(cell, old, place, file)
            else:
                self._place_unedited(cell, place)
        self.after[above] += waiting
        self._taken |= {text(cell) for cell in cells} - {text(cell) for cell in given}
        if file and self.counts.total() > counted_before:
            self.also_from.append(file)

    def _tidied(self, theirs: Cells, given: Cells) -> list[NotebookNode]:
        return tidied(theirs, given)

    def _place_unedited(self, cell: NotebookNode, place: int) -> None:
        if _shows_results(cell):
            self.results.setdefault(place, cell)
        elif outputs.was_run(cell):
            self.runs.setdefault(place, cell)

    def _place_edit(self, cell: NotebookNode, old: NotebookNode, place: int, file: str) -> None:
        new = self.lesson.cells[place]
        is_answer = role(old) is not None or tagged(new, OWN_WORDS)
        if is_answer and place in self.instead:
            self.counts["shown"] += 1
            self.after[place].append(label(ALSO_ANSWERED.format(file=file), cell.source))
        elif is_answer or (text(new) == text(old) and place not in self.instead):
            self.counts["answer" if tagged(new, "exercise", "question", "task", OWN_WORDS) else "edited"] += 1
            has_passed = name_of(old) in self._passed
            if role(old) and _asks(new, has_passed) != _asks(old, has_passed):
                self._drop(label(RESTATED, old.source))
                self.before[place].append(label(RESTATED, new.source))
            self._keep_in_place(cell, place)
        else:
            self.after[place] += [label(REWRITTEN), self._kept(cell, "shown")]

    def _keep_in_place(self, cell: NotebookNode, place: int) -> None:
        new = self.lesson.cells[place]
        if tags := [*new.metadata.get("tags", []), *cell.metadata.get("tags", [])]:
            cell.metadata["tags"] = list(dict.fromkeys(tags))
        cell["id"] = new.get("id")
        self.instead[place] = cell

    def _drop(self, stale: NotebookNode) -> None:
        """Take out a label that an earlier update wrote, and that is now out of date."""
        for cells in *self.before.values(), *self.after.values():
            others = [cell for cell in cells if text(cell) != text(stale)]
            self.counts -= Counter(added=len(cells) - len(others))
            cells[:] = others

    def _left_over(self, cell: NotebookNode, old: NotebookNode, edited: bool) -> list[NotebookNode]:
        """Return what stays of a cell that the new lesson does not have."""
        if edited:
            why = UNASKED if tagged(old, OWN_WORDS) else REMOVED
            return [label(GONE.format(name=name_of(old)) if role(old) else why), self._kept(cell, "shown")]
        return [self._kept(cell, "result")] if _shows_results(cell) else []

    def _kept(self, cell: NotebookNode, why: str) -> NotebookNode:
        """Count a cell as the student's own from now on."""
        self.counts[why] += 1
        if own := role(cell):
            cell.metadata.tags.remove(own)
        if tagged(cell, "reveal"):  # its code is folded away
            cell.metadata.clear()
        return cell

    def summary(self) -> str:
        """Say what was carried across."""
        nouns = {"answer": "answer", "added": "added cell", "edited": "edited cell"}
        parts = [counted(self.counts[key], noun) for key, noun in nouns.items() if self.counts[key]]
        if self.counts["shown"]:
            parts.append(f"{counted(self.counts['shown'], 'cell')} kept under a label")
        if self.results or self.counts["result"]:
            parts.append("your results")
        return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))

    def notebook(self, their_metadata: NotebookNode, old_file: str) -> NotebookNode:
        """Return the new lesson with the work in it, under a note that links to the old file."""
        notes = self._notes(old_file)
        cells = [*notes, *self.after[TOP]]
        for place in self._order():
            new = self.lesson.cells[place]
            if new.cell_type == "code" and (self.has_work or self.runs):
                self._show_own_outputs(new, place)
            cells += [*self.before[place], self.instead.get(place, new), *self.after[place]]
        ours = {*map(id, self.lesson.cells), *map(id, self.instead.values())}
        used = {None, *(cell.get("id") for cell in self.lesson.cells)}
        for cell in cells:
            if id(cell) not in ours and cell.get("id") in used:
                cell["id"] = secrets.token_hex(4)
            used.add(cell.get("id"))
        metadata = {**their_metadata, **self.lesson.metadata}
        if "kernelspec" in their_metadata:
            metadata["kernelspec"] = their_metadata.kernelspec
        # The note counts as given, so that the next update replaces it.
        metadata[versions.RECORD] = versions.record([*notes, *self.lesson.cells])
        merged = deepcopy(self.lesson)
        merged.update(cells=cells, metadata=metadata)
        return merged

    def _order(self) -> list[int]:
        """Return the places of the new lesson's cells, in the order in which to write them."""
        return list(range(len(self.lesson.cells)))

    def _notes(self, old_file: str) -> list[NotebookNode]:
        return [self._note(old_file)] if self.has_work else []

    def _show_own_outputs(self, new: NotebookNode, place: int) -> None:
        """Keep a verdict, or what the student got from this very code. Otherwise show nothing."""
        run = self.runs.get(place)
        outputs.clear(new)
        if theirs := self.results.get(place) or (run if run and text(run) == text(new) else None):
            new.outputs, new.execution_count = theirs.get("outputs", []), theirs.get("execution_count")

    def _note(self, old_file: str) -> NotebookNode:
        also = f" That includes work from `{'`, `'.join(self.also_from)}`."
        return label(
            f"**{outputs.UPDATE_NOTE} {date.today():%Y-%m-%d}, and your work came with it:** "
            f"{self.summary()}.{also if self.also_from else ''} Run the lesson from the top to carry on. "
            f"[Your file as it was]({quote(old_file)}) is kept too. You can delete this note."
        )


def label(message: str, code: str = "", language: str = "python") -> NotebookNode:
    """Return a note from the update, with any code below it."""
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", code)))
    return v4.new_markdown_cell(f"> {message}" + (f"\n\n{fence}{language}\n{code}\n{fence}" if code else ""))


def _asks(cell: NotebookNode, has_passed: bool) -> list[str]:
    """Return the words of what a cell asks for.

    The comment on a check only says how to use it, and a student who has passed needs no new explanation.
    """
    needs_explaining = not (has_passed or tagged(cell, "check", "question"))
    return (cell.source if needs_explaining else EXPLANATION.sub("", cell.source)).split()


def _shows_results(cell: NotebookNode) -> bool:
    """Say whether the cell's outputs are a record of the student's progress."""
    if not (role(cell) or re.search(r"\b(progress|practice)\(", cell.source)):
        return False
    return bool(in_cells([cell]))
