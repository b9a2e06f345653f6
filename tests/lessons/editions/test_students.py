"""What students get from an edition, and what is never run."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbformat import v4

from course_lib.lessons import lab
from course_lib.lessons.editions import links
from tests.lessons.editions import page

LINE, COST, START = "01_simple_linear_regression", "02_cost_function", "00_start_here"
SUMS = "def mae(y, y_hat):\n    return np.abs(y_hat - y).sum()\ncheck('mae', mae)"


def list_lessons(edition, *lessons):
    (edition / "course.toml").write_text(f"title = 'Statistics 201'\nlessons = {json.dumps(lessons)}")


def test_the_map_the_links_progress_and_practice_follow_the_editions_order(edition, course, in_kernel):
    list_lessons(edition, 0, "2", "welcome.ipynb", LINE)
    course("edition update ours")
    course("copy me --edition ours")
    assert "matches" in course("update me")
    order = [START, COST, "welcome", LINE]
    assert {path.stem for path in Path("me").glob("*.ipynb")} == set(order)
    linked = [links.lessons_linked(page.text_of(f"me/{lesson}.ipynb")) for lesson in order]
    assert linked == [[COST, "welcome", LINE, COST], ["welcome"], [LINE], []]
    glossary = Path("me/glossary.md").read_text(encoding="utf-8")
    assert set(links.lessons_linked(glossary)) <= set(order) and "| 12 |" in glossary
    for said in course("progress me"), in_kernel("me", "progress()"):
        assert re.findall(r"Lesson (\w+):", said) == ["00", "02", "welcome", "01"]
    assert list(dict.fromkeys(re.findall(r"\| (\d\d) \|", in_kernel("me", "practice('list')")))) == [
        "02",
        "01",
    ]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("See [the cost](02_cost.ipynb#Recap).", "See the cost."),
        ('[a [b] c](./02_cost.ipynb "Title") <a href="02_cost.ipynb">d</a>', "a [b] c d"),
        ("[a](week%201.ipynb) [b](https://example.org/x.ipynb) `[c](x.ipynb)` [d](data/x.csv)", None),
    ],
)
def test_a_link_to_a_lesson_that_was_left_out_is_plain_text(text, plain):
    assert links.only_to(["week 1"], text) == (plain or text)


def test_their_exercise_works_after_the_edition_is_gone(edition, course, in_kernel):
    page.replace_in(edition / "exercises.py", "ITEMS =", "np.loadtxt('data/rents.csv', skiprows=1)\nITEMS =")
    course("copy me --edition ours")
    shutil.rmtree(edition)
    Path("me/welcome.ipynb").unlink()
    assert "no longer there" in course("copy me")
    assert "welcome_fresh" in course("fresh welcome me")
    assert sorted(path.stem for path in Path("me").glob("*.ipynb")) == ["welcome", "welcome_fresh"]
    assert "Not yet" in in_kernel("me", SUMS)
    (record,) = Path("me/.course/results").iterdir()
    assert json.loads(record.read_text())["mistakes"]
    assert "Correct" in in_kernel("me", SUMS.replace("sum", "mean"))
    assert "Lesson welcome: 1 of 2" in course("progress me")


def test_the_instructors_answers_and_verdicts_stay_behind(edition, course):
    def work_through(cells):
        verdict = {"course_result": {"name": "mae", "state": "passed"}}
        cells[2].source = "scale = 2\n\ndef mae(y, y_hat):\n    return 'secret'\n\ncl.check('mae', mae)"
        cells[2].metadata.tags = ["exercise:cost"]  # it was copied from one of our lessons
        cells[2].outputs = [v4.new_output("display_data", {"text/plain": "secret"}, metadata=verdict)]
        cells[4].source = "check('one_outlier', 'b')"
        cells[4].outputs = [v4.new_output("stream", text="secret")]

    page.edit_cells(edition / "welcome.ipynb", work_through)
    course("copy me --edition ours")
    assert "secret" not in Path("me/welcome.ipynb").read_text(encoding="utf-8")
    cells = nbformat.read("me/welcome.ipynb", 4).cells[2:]
    assert [(cell.source.splitlines()[-1], cell.metadata.get("tags")) for cell in cells] == [
        ("scale = 2", None),
        ("    raise NotImplementedError", ["exercise:mae"]),
        ('cl.check("mae", mae)', ["check:mae"]),
        ("(b) The RMSE.", ["ask"]),
        ('check("one_outlier", ...)', ["question:one_outlier"]),
    ]


def test_a_stub_in_the_instructors_own_words_is_kept_and_can_be_graded(edition, course):
    stub = "def mae(y, y_hat):\n    # One line is enough.\n    raise NotImplementedError"
    page.edit_cells(edition / "welcome.ipynb", lambda cells: cells.insert(2, v4.new_code_cell(stub)))
    course("copy me --edition ours")
    course("export nbgrader grading --edition ours")
    assert stub in page.text_of("me/welcome.ipynb")
    names = {"np": np}
    exec(nbformat.read("grading/source/welcome/welcome.ipynb", 4).cells[2].source, names)
    assert names["mae"](np.array([1, 5]), 2) == 2


def test_a_file_of_data_that_the_student_changed_stays(edition, course):
    course("copy me --edition ours")
    Path("me/data/rents.csv").write_text("mine")
    page.replace_in(edition / "data" / "rents.csv", "710", "720")
    assert "rents_new.csv" in course("update me")
    assert Path("me/data/rents.csv").read_text() == "mine"
    assert "720" in Path("me/data/rents_new.csv").read_text()
    assert "matches" in course("update me")


def test_a_lesson_that_is_dropped_goes_unless_it_has_work(edition, course):
    for name in "second", "third":
        nbformat.write(v4.new_notebook(cells=[v4.new_markdown_cell(name)]), edition / f"{name}.ipynb")
    list_lessons(edition, "welcome", "second", "third")
    course("copy me --edition ours")
    page.answer("me/welcome.ipynb", "return 1")
    list_lessons(edition, "third")
    assert "has your work in it" in course("update me")
    assert sorted(path.stem for path in Path("me").glob("*.ipynb")) == ["third", "welcome"]


def test_a_broken_edition_does_not_stop_a_student_from_starting(edition, course, monkeypatch):
    launched = []
    monkeypatch.setattr(lab, "launch", launched.extend)
    course("--edition ours me --port=8900")
    page.replace_in(edition / "exercises.py", "ITEMS =", "ITEMS = =")
    assert "exercises.py stops at line 11 with SyntaxError" in course("start me")
    assert "--port=8900" in launched and launched.count("--LabApp.default_url=/lab/tree/welcome.ipynb") == 2


def test_another_courses_zip_under_the_same_name_is_not_run(edition, course, tmp_path):
    shutil.make_archive("module", "zip", edition)
    course("copy me --edition module.zip")
    page.replace_in(edition / "course.toml", "Statistics", "Physics")
    page.plant_a_trap(edition, tmp_path / "trap")
    shutil.make_archive("module", "zip", edition)
    assert "another title" in course("update me")
    assert not (tmp_path / "trap").exists()


def test_reading_a_class_runs_nothing_and_lists_unknown_results(
    edition, course, in_kernel, tmp_path, monkeypatch
):
    for name in "class/ada", "class/bo":
        course(f"copy {name} --edition ours")
        in_kernel(name, SUMS)
        page.plant_a_trap(Path(name), tmp_path / "trap")
        shutil.copy(edition / "course.toml", name)
    assert "mae: 0 passed, 2 still wrong" in course("progress class")
    assert "<code>mae</code>" in Path("class-progress.html").read_text(encoding="utf-8")
    assert "mae (not in these lessons)" in Path("class-progress.csv").read_text(encoding="utf-8")
    assert "do not have" not in course("progress class --edition ours")
    monkeypatch.chdir("class/ada")
    assert "Lesson welcome: 0 of 2" in course("progress")
    course("progress ..")
    assert not (tmp_path / "trap").exists()


def test_grading_takes_no_edition_from_the_folder_that_it_runs_in(edition, course, in_kernel, monkeypatch):
    course("copy me --edition ours")
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    monkeypatch.delenv("COURSE_GRADED_WITH", raising=False)
    assert "There is no exercise called 'mae'" in in_kernel("me", SUMS)


@pytest.mark.parametrize(
    "name", ["../outside.txt", "ours/../../outside.txt", "..\\outside.txt", "C:/outside.txt"]
)
def test_a_zip_cannot_write_outside_its_folder(edition, course, name):
    with zipfile.ZipFile(shutil.make_archive("module", "zip", edition), "a") as packed:
        packed.writestr(name, "x")
    with pytest.raises(SystemExit, match="would be outside its folder"):
        course("copy me --edition module.zip")
    assert not Path("me").exists()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('lessons = ["welcom"]', "lists 'welcom', but there is no such notebook.*Did you mean 'welcome'"),
        ('lessons = ["../ours/welcome"]', "no such notebook"),
        ('lessons = ["welcome", "welcome"]', "twice"),
        ('lesson = ["welcome"]', "has the setting 'lesson'"),
        ("lessons = [welcome]", r"course.toml cannot be read.*line 1"),
        ("lessons = []", "at least one lesson"),
        ("lessons = [3]", "03_gradients.ipynb is missing.*course edition update"),
    ],
)
def test_a_wrong_list_is_refused_with_its_cause(edition, course, settings, cause):
    (edition / "course.toml").write_text(settings)
    with pytest.raises(SystemExit, match=cause):
        course("copy me --edition ours")
    assert not Path("me").exists()


def test_a_missing_comma_is_reported_in_whole_sentences(edition, course):
    (edition / "exercises.py").write_text("ITEMS = dict(a='x'\n    b=[])")
    with pytest.raises(SystemExit, match=r"forgot a comma\? Correct it there"):
        course("copy me --edition ours")


def test_an_edition_is_never_updated_as_a_copy(edition, course):
    for command in "update ours", "copy ours --edition ours", "edition new ours":
        with pytest.raises(SystemExit, match="is an edition"):
            course(command)


def test_lessons_chooses_what_is_exported(edition, course):
    assert "Exported 1 lesson to" in course("export solutions one --lessons 1")
    course("export solutions some --lessons 1-2")
    assert sorted(path.stem for path in Path("some").rglob("*.ipynb")) == [LINE, COST]
    assert links.lessons_linked(page.text_of(f"some/{COST}.ipynb")) == []
    with pytest.raises(SystemExit, match="names none of the lessons to choose from, which are welcome"):
        course("export live other --edition ours --lessons 1")
    with pytest.raises(SystemExit, match="None of these lessons has paper problems"):
        course("export exam other --edition ours")
