"""`course progress` on what instructors really collect."""

import csv
import io
import json
import re
import textwrap
import zipfile
from html import unescape
from pathlib import Path

import pytest

from course_lib.checker import results
from course_lib.checker.diagnosis import judge
from course_lib.checker.results import Result
from course_lib.command.cli import main
from course_lib.exercises import overview
from course_lib.exercises.catalogue import ITEMS, mistakes_of
from course_lib.lessons import originals
from course_lib.lessons.classroom import counts, reading, students
from course_lib.lessons.copies import archive

SUMMED = "summed_not_averaged"
PASS = Result("gradient", "passed", time="2")
SLIP = Result("gradient", "not yet", (SUMMED,), time="1")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def notebook(*checks):
    """Return a notebook with a cell for each Result, or for each (name, printed text)."""
    cells = []
    for check in checks:
        if isinstance(check, Result):
            name, output = check.name, {"metadata": {"course_result": check.as_json()}}
        else:
            name, output = check[0], {"text": check[1]}
        cells.append({"source": f'open("ran", "w")\ncheck("{name}", {name})', "outputs": [output]})
    return json.dumps({"cells": cells})


def save(path, content=None):
    if content is None:
        content = notebook(Result("step", "passed") if re.search("04|hw4", Path(path).name) else PASS)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content if isinstance(content, bytes) else content.encode())


def save_copy(folder, *records):
    for path in originals.paths():
        save(f"{folder}/{path.name}", notebook(("gradient", "Not attempted.")))
    save(f"{folder}/.course/results/a.jsonl", "\n".join(json.dumps(each.as_json()) for each in records))


def gather(*paths):
    return students.gather([Path(path) for path in paths])


def names(*paths):
    return [student.name for student in gather(*paths).students]


def page():
    return Path("class-progress.html").read_text(encoding="utf-8")


def sheet(delimiter=","):
    with Path("class-progress.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def test_backups_and_repeated_paths_are_not_students():
    for name in "ada", "bob":
        save_copy(f"in/{name}/my-lessons", SLIP)
        for extra in (
            "before-update/03_x",
            ".course/replaced/03_x",
            ".ipynb_checkpoints/x",
            "spare/03_gradients",
        ):
            save(f"in/{name}/my-lessons/{extra}.ipynb")
    for paths in (
        ["in"],
        ["in/ada/my-lessons", "in/bob"],
        ["in", "in/ada", "in/bob/../ada", Path("in").resolve()],
    ):
        found = gather(*paths).students
        assert [(each.name, each.latest["gradient"].state) for each in found] == [
            ("ada", "not yet"),
            ("bob", "not yet"),
        ]


def test_downloaded_zips_are_read_alone_and_inside_a_class_zip():
    save_copy("work", SLIP, PASS)
    save("work/before-update/04_old.ipynb")
    with zipfile.ZipFile("submissions.zip", "w") as everything:
        for name in "ada.zip", "libo_101_9001_my-lessons.zip", "my-lessons (1).zip":
            save(f"in/{name}", archive.zipped(Path("work")))
            everything.write(f"in/{name}", name)
    for path in "in", "submissions.zip":
        assert names(path) == ["ada", "libo", "my-lessons (1)"]
        assert all(each.latest == results.read(Path("work")) for each in gather(path).students)


def test_one_student_gets_the_overview_and_no_files(capsys):
    save_copy("ada", SLIP, PASS)
    save("ada/sunday_04.ipynb")
    save("ada/monday_04.ipynb")
    save("ada/project_sales.ipynb", notebook())
    save("ada/sales.csv", "x")
    main(["progress", "ada", "ada"])
    assert capsys.readouterr().out == f"{overview.of_course(results.read(Path('ada')))}\n"
    assert [path.name for path in Path().iterdir()] == ["ada"]


def test_mistakes_count_students_and_come_with_a_function_that_makes_them(capsys):
    save_copy("in/ada", SLIP, SLIP, Result("cost", "not yet", (SUMMED,)), PASS)
    save_copy("in/bob", SLIP, PASS)
    save_copy("in/cy", SLIP, Result("slope_units", "not yet", ("answered_a",)))
    save_copy("in/di", Result("partial_derivative", "passed"))
    main(["progress", "in"])
    assert "3 of 4 summed where they should average." in capsys.readouterr().out
    for words in "3 of 4 summed where they should average.", "no grade", "right by 1.", "1 of 4 answered (a)":
        assert words in page()
    [code] = re.findall(r'<div class="code">(.*?)</div>', page(), re.DOTALL)
    pasted = {}
    exec(unescape(re.sub("<[^>]+>", "", code)), pasted)
    assert [mistake.name for mistake in judge(ITEMS["gradient"], pasted["gradient"]).mistakes] == [SUMMED]
    assert counts.Stop("gradient", passed=2, not_yet=1, left_off=1) in counts.stops(gather("in").students)
    header, ada, *_ = sheet()
    row = dict(zip(header, ada, strict=True))
    assert (row["student"], row["gradient"], row["cost"], row["cost mistakes"]) == (
        "ada",
        "passed",
        "not yet",
        SUMMED,
    )
    assert not Path("ran").exists()


def test_the_first_releases_verdicts_are_named_from_their_text():
    feedback = mistakes_of("gradient")[SUMMED].feedback
    save(
        "in/ada.ipynb",
        notebook(("gradient", textwrap.fill(f"Not yet. dw is m times too large. {feedback}", 30))),
    )
    save(
        "in/bob.ipynb",
        notebook(("step", f"Not yet. Your step is right. The fault is in your gradient. {feedback}")),
    )
    save("in/cy.ipynb", notebook(("gradient", "Correct. Well done.")))
    found = gather("in").students
    assert [(each.name, each.checks) for each in counts.mistakes(found)] == [(SUMMED, [("gradient", 1)])]
    assert [counts.state(each, "gradient") for each in found] == ["not yet", "not attempted", "passed"]


def save_a_class_with_bad_files():
    save(
        "Quill/Xanthe_03_gradients.ipynb",
        notebook(Result("gradient", "not yet", (SUMMED, "Xanthe"), (), "Xanthe")),
    )
    save("Quill/Yorick_03_gradients.ipynb", notebook(PASS, Result("Yorick", "not yet", ("Yorick",))))
    bad = {
        "cut.ipynb": notebook(PASS)[:40],
        "empty.ipynb": "",
        "list.ipynb": "[]",
        "odd.ipynb": '{"cells": [1]}',
    }
    bad |= {"other.ipynb": notebook(), "essay.pdf": "%PDF", "broken.zip": "PK", "deep.ipynb": "[" * 5000}
    for name, content in bad.items():
        save(f"Quill/Zebedee_{name}", content)
    return [f"Zebedee_{name}" for name in bad]


def test_bad_files_are_listed_and_skipped(monkeypatch, capsys):
    bad = save_a_class_with_bad_files()
    monkeypatch.setitem(reading.MOST_MEGABYTES, ".ipynb", 0.01)
    save("Quill/huge.ipynb", notebook(PASS) + " " * 10_000)
    main(["progress", "Quill"])
    printed = capsys.readouterr().out
    assert printed.startswith("2 students")
    assert all(name in printed and name in page() for name in [*bad, "huge.ipynb"])


def test_a_damaged_member_does_not_lose_the_rest_of_a_zip():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as zipped:
        zipped.writestr("ada.ipynb", notebook(SLIP))
        zipped.writestr("bob.ipynb", notebook(PASS))
    save("all.zip", content.getvalue().replace(b"not yet", b"NOT YET"))
    group = gather("all.zip")
    assert (len(group.students), [name for name, _ in group.skipped]) == (1, ["all.zip/ada.ipynb"])


def test_with_names_left_out_none_is_in_the_source():
    save_a_class_with_bad_files()
    main(["progress", "Quill", "--no-names"])
    assert "1 of 2 summed" in page() and "8 files skipped" in page()
    assert not re.search("Quill|Xanthe|Yorick|Zebedee", page(), re.IGNORECASE)


def test_names_and_answers_stay_text():
    answers = {"=1+1": "=SUM(A1)", "@ada": " \t+1", "007": "x;=1\n-2\ud800", "a&lt;b": "<b>"}
    for name, answer in answers.items():
        save(
            f"in/{name}/03_gradients.ipynb", notebook(Result("gradient", "not yet", (SUMMED,), answer=answer))
        )
    main(["progress", "in"])
    assert "a&amp;lt;b" in page() and "a&lt;b" not in page()
    assert [row[0] for row in sheet()[1:]] == ["'007", "'=1+1", "'@ada", "a&lt;b"]
    for delimiter in ",;\t":
        assert not [
            cell for row in sheet(delimiter) for cell in row if cell.strip().startswith(tuple("=+-@"))
        ]


def test_an_earlier_report_is_kept():
    save("ada.ipynb")
    save("bob.ipynb")
    save("class-progress.csv", "my notes")
    main(["progress", "ada.ipynb", "bob.ipynb"])
    assert Path("class-progress.csv").read_text() == "my notes"
    assert sorted(path.name for path in Path().glob("*_2.*")) == [
        "class-progress_2.csv",
        "class-progress_2.html",
    ]
    assert not gather(".").skipped


def test_a_mistyped_folder_is_refused():
    save("in/ada.ipynb")
    with pytest.raises(SystemExit, match="typo"):
        main(["progress", "in", "typo"])


def test_nobody_has_left_off_at_an_optional_exercise():
    save_copy("in/ada", Result("visit_effect", "passed"))  # only forge_prices follows it
    save_copy("in/bob", Result("lottery_slopes", "passed"))
    assert [stop.name for stop in counts.stops(gather("in").students)] == ["visit_effect"]
