"""A copy made by the first release takes today's lessons, and keeps its answers."""

import nbformat
import pytest

from course_lib.first_release import lessons as first_release
from course_lib.lessons import originals
from course_lib.lessons.copies import updating, versions
from course_lib.lessons.tags import role
from tests.released.test_format_1 import LESSONS, STORED, assert_carried_answers_pass, run  # noqa: F401


def stored(lesson):
    return nbformat.reads(STORED[f"my-lessons/{lesson}.ipynb"], 4)


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my-lessons")
    for lesson in LESSONS:
        nbformat.write(stored(lesson), folder / f"{lesson}.ipynb")
    list(updating.update(folder))
    return folder


@pytest.mark.parametrize("lesson", LESSONS)
def test_our_record_of_the_release_has_the_fingerprint_that_its_copies_store(lesson):
    record = nbformat.from_dict(first_release.records()[f"{lesson}.ipynb"])
    assert versions.fingerprint(record) == stored(lesson).metadata.course_fingerprint


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_copy_holds_todays_lesson_and_every_answer_and_no_old_text(updated, lesson):
    copy = nbformat.read(updated / f"{lesson}.ipynb", 4)
    nbformat.validate(copy)
    given = {cell["source"] for cell in first_release.records()[f"{lesson}.ipynb"]}
    answers = [cell for cell in stored(lesson).cells if cell.source not in given]
    assert answers
    assert {cell.source for cell in answers} <= {cell.source for cell in copy.cells}

    by_role = {role(cell): cell.source for cell in answers}
    expected = [
        by_role.get(role(cell) or "", cell.source) for cell in originals.read(originals.find(lesson)).cells
    ]
    extra = {*by_role.values()} - {*expected}
    found = [
        cell.source for cell in copy.cells if cell.source in expected or not cell.source.startswith("> **")
    ]
    assert [source for source in found if source not in extra] == expected


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_carried_answers_pass_with_todays_imports(updated, lesson, run):  # noqa: F811
    assert_carried_answers_pass(
        run, stored(lesson).cells, nbformat.read(updated / f"{lesson}.ipynb", 4).cells
    )
