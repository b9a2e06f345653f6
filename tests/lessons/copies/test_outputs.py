"""The course's saved outputs are never shown as the student's."""

import nbformat
from nbformat import v4

from course_lib.lessons import originals
from course_lib.lessons.copies import updating
from course_lib.lessons.pages import hand_in


def printing(text, count):
    return {"outputs": [v4.new_output("stream", text=text)], "execution_count": count}


def ship(title):
    cells = [
        v4.new_markdown_cell(title, id="title"),
        v4.new_code_cell("read(PATH)", id="read", **printing("table of concrete", 1)),
        v4.new_code_cell("plot()", id="plot", **printing("figure of concrete", 2)),
    ]
    nbformat.write(v4.new_notebook(cells=cells), originals.FOLDER / "01_line.ipynb")


def test_a_page_shows_only_what_the_student_ran_before_and_after_an_update(release, folder):
    ship("# Line")
    list(updating.update(folder))
    path = folder / "01_line.ipynb"
    assert b"concrete" in path.read_bytes()
    assert b"has not been run" in hand_in.page(path) and b"concrete" not in hand_in.page(path)

    copy = nbformat.read(path, 4)
    copy.cells[1].update(source="read(MINE)", **printing("table of my own", 1))
    nbformat.write(copy, path)
    for _ in "before", "after":
        page = hand_in.page(path)
        assert b"table of my own" in page and b"1 code cell of 2" in page and b"concrete" not in page
        ship("# Line, mended")
        list(updating.update(folder))
    assert b"concrete" not in path.read_bytes()


def test_a_run_that_gives_the_courses_own_results_is_the_students(release, folder):
    ship("# Line")
    list(updating.update(folder))
    path = folder / "01_line.ipynb"
    copy = nbformat.read(path, 4)
    copy.cells[1].execution_count, copy.cells[2].execution_count = 1, 2
    nbformat.write(copy, path)
    ship("# Line, mended")
    list(updating.update(folder))
    assert b"figure of concrete" in hand_in.page(path) and b"been run" not in hand_in.page(path)


def test_a_lesson_that_was_never_copied_has_not_been_run_either():
    assert b"has not been run" in hand_in.page(originals.find("1"))
