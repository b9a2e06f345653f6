"""The jobs that a tab gives to Python: correcting, downloading and restoring."""

import json
import shutil
import zipfile
from io import BytesIO

import nbformat
import pytest

from course_lib.lessons.copies import archive, updating
from course_lib.lessons.website.in_tab import jobs

LESSON = "01_line.ipynb"
RESULTS = ".course/results/2030-01-01_a.jsonl"


@pytest.fixture
def job(tmp_path, release):
    """A job's folder, on a site whose lessons the student has not touched."""
    folder = tmp_path / "job"
    list(updating.update(folder / "site"))
    (folder / "work").mkdir()
    return folder


def run(name, job):
    return json.loads(jobs.run(name, str(job)))


def edited(job, code):
    lesson = nbformat.read(job / "site" / LESSON, 4)
    lesson.cells[1].source = code
    return nbformat.writes(lesson)


def restore(job, members, top="my-lessons/"):
    with zipfile.ZipFile(job / jobs.ZIP, "w") as zipped:
        for name, content in members.items():
            zipped.writestr(top + name, content)
    return run("restore", job)


def sources(path):
    return "\n".join(cell.source for cell in nbformat.read(path, 4).cells)


def test_a_correction_keeps_the_work_and_the_old_file(job, release):
    (job / "work" / LESSON).write_text(edited(job, "α = 0.5"), encoding="utf-8")
    release("01_line", "# A better line")
    shutil.rmtree(job / "site")
    list(updating.update(job / "site"))
    (job / "site" / "00_start.ipynb").unlink()
    assert "Updated 01_line.ipynb" in run("correct", job)["message"].replace(f"{job / 'work'}\\", "")
    assert "α = 0.5" in sources(job / "work" / LESSON)
    assert "# A better line" in sources(job / "work" / LESSON)
    assert len(list((job / "work" / updating.OLD_WORK).iterdir())) == 1


def test_the_zip_is_the_one_that_an_installed_course_gives(job, tmp_path):
    installed = shutil.copytree(job / "site", tmp_path / "installed")
    for folder in installed, job / "work":
        (folder / LESSON).write_text(edited(job, "α = 0.5"), encoding="utf-8")
    run("download", job)
    ours, theirs = zipfile.ZipFile(job / jobs.ZIP), zipfile.ZipFile(BytesIO(archive.zipped(installed)))
    assert {name: ours.read(name) for name in ours.namelist()} == {
        name: theirs.read(name) for name in theirs.namelist()
    }


@pytest.mark.parametrize("top", ["my-lessons/", "", "Downloads/my-lessons (1)/"])
def test_a_zip_restores_lessons_results_and_data_once(job, top, snapshot):
    untouched = (job / "site" / "00_start.ipynb").read_bytes()
    members = {
        LESSON: edited(job, "α = 0.5"),
        RESULTS: "{}\n",
        "data/é.csv": b"\xe9",
        "00_start.ipynb": untouched,
    }
    assert restore(job, members, top) == {"message": "Restored 2 files and your results."}
    first = snapshot(job / "work")
    assert {path.relative_to(job / "work").as_posix() for path in first} == {LESSON, RESULTS, "data/é.csv"}
    assert "here already" in restore(job, members, top)["message"]
    assert snapshot(job / "work") == first


def test_work_that_is_here_survives_a_restore(job):
    work = job / "work"
    (work / LESSON).write_text(edited(job, "α = 0.7"), encoding="utf-8")
    (work / "sales.csv").write_text("here")
    (work / RESULTS).parent.mkdir(parents=True)
    (work / RESULTS).write_text("1\n2\n")
    restore(job, {LESSON: edited(job, "α = 0.5"), "sales.csv": "zipped", RESULTS: "1\n"})
    assert "α = 0.5" in sources(work / LESSON)
    assert "α = 0.7" in sources(work / LESSON)
    assert [(work / name).read_text() for name in ("sales.csv", "sales_2.csv")] == ["here", "zipped"]
    assert [path.read_text() for path in (work / RESULTS).parent.iterdir()] == ["1\n2\n"]


def test_an_untouched_lesson_in_the_zip_replaces_no_answer(job):
    (job / "work" / LESSON).write_text(edited(job, "α = 0.7"), encoding="utf-8")
    restore(job, {LESSON: edited(job, "α = 0.1") + " "})
    assert "α = 0.7" in sources(job / "work" / LESSON)


def test_a_zip_brings_no_hidden_code_and_writes_nothing_outside(job, snapshot):
    before = snapshot(job.parent)
    unwanted = [".course/exercises.py", "../out.txt", "../.course/results/a.jsonl", "__MACOSX/._a.ipynb"]
    restore(job, {LESSON: edited(job, "α = 0.5"), **dict.fromkeys(unwanted, "x")})
    assert set(snapshot(job.parent)) - set(before) == {job / jobs.ZIP, job / "work" / LESSON}


def test_a_damaged_or_unrelated_or_huge_zip_is_refused(job, monkeypatch):
    assert "holds no notebook" in restore(job, {"a.csv": "1"})["error"]
    monkeypatch.setattr(archive, "MOST_FILES", 1)
    assert "holds over" in restore(job, {"a.ipynb": "", "b.ipynb": ""})["error"]
    (job / jobs.ZIP).write_bytes((job / jobs.ZIP).read_bytes()[:40])
    assert "damaged" in run("restore", job)["error"]
    assert not list((job / "work").iterdir())


@pytest.mark.parametrize(
    "damaged",
    [lambda whole: whole[10:], lambda whole: whole.replace("é".encode(), b"\xff\xff")],
    ids=["its start is lost", "a name is spoilt"],
)
def test_a_zip_that_is_damaged_inside_is_refused(job, damaged):
    restore(job, {"é.ipynb": "{}"})
    (job / jobs.ZIP).write_bytes(damaged((job / jobs.ZIP).read_bytes()))
    assert "damaged" in run("restore", job)["error"]
