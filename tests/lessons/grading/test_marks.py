"""From a platform's download to submitted/, and from nbgrader's scores to the platform's gradebook."""

import csv
import io
import shutil
import zipfile
from pathlib import Path

import pytest
from nbgrader.api import Gradebook

from course_lib.command.cli import main

pytestmark = pytest.mark.filterwarnings("ignore:Object of type .* not in session")

LESSON = "03_gradients"
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,03 Gradients (77),Current Score
    Points Possible,,,,,10.00,(read only)
"Lovelace, Ada",101,102,ada,A,,50
"=Li, Bo",102,007,bo,A,2.00,50
"Ng, Cy",103,104,cy,A,3.00,
"""


@pytest.fixture(scope="module")
def empty_database(tmp_path_factory):
    """nbgrader takes seconds to make one."""
    path = tmp_path_factory.mktemp("nbgrader") / "gradebook.db"
    Gradebook(f"sqlite:///{path}").close()
    return path


@pytest.fixture(autouse=True)
def _in_a_grading_folder(tmp_path, monkeypatch, empty_database):
    shutil.copy(empty_database, tmp_path)
    monkeypatch.chdir(tmp_path)
    Path("source", LESSON).mkdir(parents=True)


def graded(scores, assignment=LESSON):
    """Leave the folder as autograde does. A score of None is work that it could not grade."""
    with Gradebook("sqlite:///gradebook.db") as gradebook:
        gradebook.add_assignment(assignment)
        gradebook.add_notebook(assignment, assignment)
        gradebook.add_grade_cell("check", assignment, assignment, max_score=4, cell_type="code")
        for student, score in scores.items():
            gradebook.update_or_create_student(student)
            gradebook.add_submission(assignment, student)
            gradebook.find_grade("check", assignment, assignment, student).auto_score = score or 0
            for step in ["submitted"] if score is None else ["submitted", "autograded"]:
                Path(step, student, assignment).mkdir(parents=True)
        gradebook.db.commit()


def marks(roster, encoding="utf-8", delimiter=","):
    Path("roster.csv").write_bytes(roster.encode(encoding))
    main(["export", "marks", ".", "--roster", "roster.csv"])
    return list(csv.reader(io.StringIO(Path("marks.csv").read_text("utf-8-sig")), delimiter=delimiter))


def test_canvas_gets_points_and_ungraded_work_is_left_as_it_was(capsys):
    graded({"101": 4, "102": 0, "103": None, "104": 1, "Ada Lovelace": 2})
    graded({"BO": 2.5}, "04_update_rules")
    assert marks(CANVAS) == [
        [*CANVAS.split(",")[:6], "04_update_rules", "Current Score"],
        ["    Points Possible", "", "", "", "", "10.00", "4", "(read only)"],
        ["Lovelace, Ada", "101", "102", "ada", "A", "4", "", "50"],
        ["'=Li, Bo", "102", "007", "bo", "A", "0", "2.5", "50"],
        ["Ng, Cy", "103", "104", "cy", "A", "3.00", "", ""],
    ]
    said = capsys.readouterr().out
    assert "no row of the gradebook:\n  104\n  Ada Lovelace\n" in said
    assert f"103/{LESSON}" in said and "out of 10" in said and "102 had the mark 2.00" in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_moodles_file_gives_the_same_marks_however_it_was_saved(encoding, delimiter, capsys):
    graded({"zoe@example.org": 3})
    rows = [
        ["Vorname", "E-Mail-Adresse", "Assignment: 03 gradients (Real)"],
        ["Zoë", "Zoe@example.org", "-"],
        ["Bo", "bo@example.org", "-"],
    ]
    roster = "Statistics 201\r\n\r\n" + "\r\n".join(map(delimiter.join, rows))
    assert marks(roster, encoding, delimiter) == [rows[0], ["Zoë", "Zoe@example.org", "3"], rows[2]]
    assert "match no folder:\n  Bo, bo@example.org" in capsys.readouterr().out


def test_what_is_ambiguous_is_listed_and_not_filled_in(capsys):
    graded({"ada": 1, "ada@example.org": 2, "twin": 3, "bo": 4})
    roster = "Username,Email address\nada,ada@example.org\ntwin,a@example.org\ntwin,\nbo,c@example.org"
    assert [row[2] for row in marks(roster)] == [LESSON, "", "", "", "4"]
    said = capsys.readouterr().out
    assert "ada was not used" in said and "several rows, and so were not used:\n  twin" in said


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("Name,Mark\nada,1", "column of IDs"),
        ("Name,Contact\nAda,ada@example.org\nBo,by post", "column of IDs"),
        ("Name,ID\nada,1", "never matched"),
        ("", "CSV"),
    ],
)
def test_a_roster_that_cannot_be_matched_is_refused(roster, cause):
    graded({"ada": 1})
    with pytest.raises(SystemExit, match=cause):
        marks(roster)
    assert not Path("marks.csv").exists()


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def collect(members, *options):
    Path("download.zip").write_bytes(zipped(members))
    main(["collect", "download.zip", "3", ".", *options])
    return {
        f"{path.parts[1]}/{path.name}": path.read_text() for path in Path().glob(f"submitted/*/{LESSON}/*")
    }


def test_each_platforms_download_goes_under_its_own_identifiers(capsys):
    copy = zipped({f"my-lessons/{LESSON}.ipynb": "b", "my-lessons/04_update_rules.ipynb": "other"})
    assert collect(
        {
            f"lovelaceada_LATE_101_9001_{LESSON}-1.ipynb": "a",
            "libo_102_9002_my-lessons.zip": copy,
            "ngcy_103_9003_essay.pdf": "",
            "HW3_di_lee_attempt_2026-01-05-10-00-00_hw.ipynb": "early",
            "HW3_di_lee_attempt_2026-01-06-10-00-00_hw.ipynb": "d",
            "HW3_di_lee_attempt_2026-01-06-10-00-00.txt": "receipt",
            "Ed Wu_55_assignsubmission_file/mine.ipynb.json": "e",
            "notes.ipynb": "",
        }
    ) == {
        f"101/{LESSON}-1.ipynb": "a",
        f"102/{LESSON}.ipynb": "b",
        "di_lee/hw.ipynb": "d",
        "Participant 55/mine.ipynb": "e",
    }
    said = capsys.readouterr().out
    assert "103 handed in no notebook" in said and "notes.ipynb was not named" in said


def test_moodles_worksheet_gives_the_addresses_and_takes_the_marks():
    worksheet = (
        "Identifier,Full name,Email address,Grade,Maximum Grade\nParticipant 55,Ed Wu,ed@example.org,,4.00"
    )
    Path("sheet.csv").write_text(worksheet)
    graded({"ed@example.org": 3})
    assert marks(worksheet)[1][3] == "3"
    found = collect({"Ed Wu_55_assignsubmission_file/a.ipynb": "e"}, "--roster", "sheet.csv")
    assert found == {"ed@example.org/a.ipynb": "e"}


def test_work_that_is_handed_in_again_loses_its_old_grade_and_nothing_else():
    collect({"ada_101_9001_a.ipynb": "first", "bo_102_9002_b.ipynb": "same"})
    for student in "101", "102":
        Path("autograded", student, LESSON).mkdir(parents=True)
    found = collect({"ada_101_9003_a-1.ipynb": "second", "bo_102_9002_b.ipynb": "same"})
    assert found == {"101/a-1.ipynb": "second", "102/b.ipynb": "same"}
    assert [path.parts[1] for path in Path().glob("autograded/*/*")] == ["102"]
    assert Path(f"replaced/101/{LESSON}_1/submitted/a.ipynb").read_text() == "first"


def test_an_old_download_does_not_replace_later_work(capsys):
    old = {"Ha_72_assignsubmission_file/a.ipynb": "first"}
    collect(old)
    collect({"Ha_72_assignsubmission_file/a.ipynb": "second"})
    grading = Path("autograded", "Participant 72", LESSON)
    grading.mkdir(parents=True)
    assert collect(old) == {"Participant 72/a.ipynb": "second"}
    assert grading.exists()
    assert "Participant 72 has handed in later work" in capsys.readouterr().out
    Path(f"replaced/Participant 72/{LESSON}_1").rename("elsewhere")
    assert collect(old) == {"Participant 72/a.ipynb": "first"}


def test_an_excused_student_stays_excused(capsys):
    graded({"101": 4, "102": 0})
    assert [row[5] for row in marks(CANVAS.replace("2.00", "EX"))[2:]] == ["4", "EX", "3.00"]
    said = capsys.readouterr().out
    assert "1 mark out of 4" in said and "102 is excused" in said


def test_a_mistyped_assignment_is_told_apart_from_a_wrong_folder():
    with pytest.raises(SystemExit, match=r"no assignment 'gradeints'\. Choose one of these: 03"):
        main(["collect", "download.zip", "gradeints", "."])
    with pytest.raises(SystemExit, match="Name the folder that course export nbgrader wrote"):
        main(["collect", "download.zip", "3", "source"])


def test_marks_before_grading_say_to_grade_first():
    with pytest.raises(SystemExit, match=r"\w\. Run nbgrader autograde first"):
        marks(CANVAS)
