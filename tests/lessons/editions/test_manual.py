"""Follow docs/running-a-module.md from its first command to its last."""

import csv
import os
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest

from course_lib.command.cli import main
from course_lib.content.taught import GRADED_WITH
from course_lib.lessons import originals
from course_lib.lessons.copies import archive
from course_lib.lessons.website import export as site
from tests.lessons.editions import page

RIGHT, SIGNS_CANCEL = "return abs(y - y_hat).mean()", "return (y_hat - y).mean()"


def follow(commands):
    from nbgrader.tests import run_nbgrader  # in this process, which saves seconds for each command

    for program, *arguments in map(shlex.split, commands.splitlines()):
        if program == "course":
            main(arguments)
        elif program == "nbgrader":
            run_nbgrader(arguments)
        elif program == "cd":
            os.chdir(*arguments)
        else:
            assert [program, *arguments[:2]] == ["python", "-m", "zipfile"]
            zipfile.main(arguments[2:])


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Object of type .* not in session")
def test_from_nothing_to_a_running_module(tmp_path, monkeypatch, in_kernel):
    new, check, publish, pack, copy, export, report, assign, grade, correct, update = page.COMMANDS
    ours, marker, published = Path("our-course"), tmp_path / "trap", []
    monkeypatch.setenv(GRADED_WITH, "")
    monkeypatch.setattr(site, "export", lambda *_: published.extend(path.stem for path in originals.paths()))

    follow(new)
    (ours / "course.toml").write_text(page.SETTINGS)
    page.write_own_files(ours)
    follow(check + publish + pack + copy + export)
    assert published == ["00_start_here", "welcome", "01_simple_linear_regression"]
    assert {path.stem for path in Path("my-lessons").glob("*.ipynb")} == set(published)
    assert Path("quiz-1/moodle.xml").is_file()
    assert Path("quiz-1/canvas.zip").is_file()
    assert "np.abs(y_hat - y).mean()" in page.text_of("answers/welcome.ipynb")
    assert "course_prompt" in Path("slides/welcome.ipynb").read_text(encoding="utf-8")

    Path("handed-in").mkdir()
    with zipfile.ZipFile("submissions.zip", "w") as download:
        for number, name, body in (101, "ada", RIGHT), (102, "bo", SIGNS_CANCEL):
            theirs = Path(shutil.copytree("my-lessons", name))
            page.answer(theirs / "welcome.ipynb", body)
            in_kernel(theirs, f"def mae(y, y_hat):\n    {body}\ncheck('mae', mae)")
            page.plant_a_trap(theirs, marker)
            Path("handed-in", f"{name}.zip").write_bytes(archive.zipped(theirs))
            download.write(theirs / "welcome.ipynb", f"{name}_{number}_5555_welcome (1).ipynb")
    follow(report)
    assert "1 of 2 made the mistake “signs cancel”" in Path("class-progress.html").read_text(encoding="utf-8")

    follow(assign)
    assert "np.abs" not in page.text_of("release/welcome/welcome.ipynb")
    shutil.move("../submissions.zip", ".")
    Path("gradebook.csv").write_text("Student,ID,Section\nAda,101,A\nBo,102,A\n")
    collect, _, rest = grade.partition("\n")
    follow(collect)
    page.plant_a_trap(Path("submitted/102/welcome"), marker)
    follow(rest)
    marks = csv.DictReader(Path("grading/marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {row["ID"]: float(row["welcome"]) for row in marks if row["ID"]} == {"101": 1, "102": 0}
    assert not marker.exists()

    page.answer("my-lessons/welcome.ipynb", RIGHT)
    page.replace_in(ours / "welcome.ipynb", "# Welcome", "# Welcome to the module")
    page.replace_in(ours / "exercises.py", "Make each error positive first.", "Start with np.abs.")
    page.replace_in(ours / "data" / "rents.csv", "710", "720")
    assert check in correct
    follow(correct.replace(check, "") + update)  # it was run above, and takes seconds
    shutil.rmtree(ours)
    Path("statistics-201.zip").unlink()
    lesson = page.text_of("my-lessons/welcome.ipynb")
    assert "# Welcome to the module" in lesson and RIGHT in lesson
    assert "720" in Path("my-lessons/data/rents.csv").read_text()
    assert "Start with np.abs." in in_kernel("my-lessons", "hint('mae')")
