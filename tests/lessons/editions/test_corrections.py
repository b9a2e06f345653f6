"""Our corrections reach an edition, and then its students, with everyone's work kept."""

from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from course_lib.content import folders
from course_lib.lessons import originals
from tests.lessons.editions import page

LESSON = "01_line.ipynb"
THEIRS, STUDENTS = Path("ours", LESSON), Path("me", LESSON)


def cells_of(words):
    """In "a b2", the cell with the id b is in its second version."""
    return [v4.new_markdown_cell(word, id=word[0]) for word in words.split()]


def write(path, words):
    page.edit_cells(path, lambda cells: cells.__setitem__(slice(None), cells_of(words)))


@pytest.fixture
def ship(release, course, monkeypatch):
    monkeypatch.setattr(folders, "NOTEBOOKS", originals.FOLDER)

    def ship(words):
        write(originals.FOLDER / LESSON, words)

    ship("a b c d")
    course("edition new ours --lessons 1")
    return ship


@pytest.mark.parametrize(
    ("instructors", "new", "merged"),
    [
        ("a b c d", "a2 c e d", "a2 c e d"),
        ("a b1 x c d", "a b c2 d", "a b1 x c2 d"),
        ("a c d", "a b2 c d e", "a c d e"),
        ("a d", "a b e c d2", "a d2"),
        ("c d a b", "a2 b c e d", "c e d a2 b"),
        ("a b2 c d", "a b2 c d2", "a b2 c d2"),
    ],
)
def test_the_instructors_edits_deletions_and_moves_last(ship, course, instructors, new, merged):
    write(THEIRS, instructors)
    for ending in "", " z":
        ship(new + ending)
        assert "Settle" not in course("edition update ours")
        assert [word for word in page.text_of(THEIRS).split() if word != "z"] == merged.split()


@pytest.mark.parametrize("new", ["a2 b2 c d", "a2 c d"])
def test_a_conflict_is_the_instructors_and_no_student_sees_it(ship, course, new):
    write(THEIRS, "a b1 c d")
    course("copy me --edition ours")
    write(STUDENTS, "a b1 c mine d")
    ship(new)
    assert "1 cell that you and the course both changed" in course("edition update ours")
    assert ("b2" in page.text_of(THEIRS)) == ("b2" in new)
    ship(new.replace("2", "3"))
    assert "1 cell that" in course("edition update ours")

    course("update me")
    assert [cell.source for cell in nbformat.read(STUDENTS, 4).cells[1:]] == ["a3", "b1", "c", "mine", "d"]
    assert "Settle" not in STUDENTS.read_text(encoding="utf-8")

    page.edit_cells(THEIRS, lambda cells: cells.pop(2))
    ship(f"{new.replace('2', '3')} e")
    assert "Settle" not in course("edition update ours")
    assert page.text_of(THEIRS).split() == ["a3", "b1", "c", "d", "e"]
