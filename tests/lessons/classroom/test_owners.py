"""Whose work is it?"""

import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from course_lib.checker.results import Result
from course_lib.command.cli import main
from course_lib.lessons.classroom import owners
from tests.lessons.classroom.test_classroom import (  # noqa: F401
    _in_an_empty_folder,
    gather,
    names,
    notebook,
    page,
    save,
    save_copy,
)

TIME = "attempt_2026-01-05-10-00-00"
# Notebooks in a folder; the students; and how many assumptions the page must list.
LAYOUTS = [
    ("Ha My/03_gradients|Ha/03_gradients|Bob/03_gradients", "Bob|Ha|Ha My", 0),
    ("Ada/03_gradients|ada/04_update_rules|final/x|hw3/x", "Ada|ada|final|hw3", 0),
    ("ada/Desktop/03_gradients|bob/Desktop/04_update_rules", "ada|bob", 0),
    ("ada/03_gradients|ada/03_gradients (1)|ada/03_gradients-LAPTOP|ada/03 (conflicted copy)", "ada", 1),
    ("ada/03_gradients|ada/03_gradients_fresh|ada/week4/04_update_rules|bob/my-lessons/03", "ada|bob", 0),
    ("north/ada/03_gradients|north/bo/03_gradients|cy/03_gradients", "cy|north", 1),
    ("my-lessons/03_gradients|my-lessons (1)/03_gradients", "my-lessons|my-lessons (1)", 0),
    (
        "submitted/ada/03_gradients/03_gradients|submitted/ada/04_update_rules/04_update_rules|"
        "submitted/b.li/03_gradients/mine|source/03_gradients/03_gradients|autograded/cy/03_gradients/x",
        "ada|b.li",
        0,
    ),
    ("submitted/03_gradients|bob/03", "bob|submitted", 0),
    (
        "lovelaceada_101_9001_03_gradients|lovelaceada_LATE_101_9002_hw4-1|libo_102_9003_x",
        "libo|lovelaceada",
        0,
    ),
    ("libo_101_9001_03_gradients|libo_102_9002_04_update_rules", "libo (101)|libo (102)", 0),
    (
        "anon_a1B2c_4455667_03_gradients|anon_LATE_a1B2c_4455668_04_update_rules|anon_A1b2C_4455669_04",
        "anon_A1b2C|anon_a1B2c",
        0,
    ),
    (
        "a/Ada L_11_assignsubmission_file_/x|b/Ada L_57_assignsubmission_file/04|"
        "a/Bo_12_assignsubmission_file_x",
        "Ada L|Bo",
        1,
    ),
    ("Bo_11_assignsubmission_file/03|Bo_12_assignsubmission_file/04", "Bo (11)|Bo (12)", 0),
    (f"HW1_ada_lee_{TIME}_x|HW1_bo_lee_{TIME}_x|HW1_bo_lee_{TIME}_04", "ada_lee|bo_lee", 0),
    (f"Problem_Set_3_al12_{TIME}_x|04_update_rules_al12_{TIME}_04|HW 3_bo7_{TIME}_x", "al12|bo7", 1),
    ("ada_03_gradients|Ada_04_update_rules|bob_03_gradients", "Ada|bob", 1),
    ("Ha My_03_gradients|Ha_04_update_rules|My_03_gradients", "Ha|Ha My|My", 0),
    ("ada_03_gradients|ada_03_gradients (1)|ada_03_gradients-1|03_gradients_bob", "ada|bob", 1),
    ("ada_hw3|ada-lesson-04-final|bob|bob_04|cy gradients v2", "ada|bob|cy", 2),
    ("student_1_03_gradients|student_2_03_gradients", "student_1|student_2", 0),
    ("ada_07b_probability|bo_7b probability|cy_07_does_it_predict", "ada|bo|cy", 0),
    ("20231_03_gradients|20231_04_update_rules|03_gradients_20232", "20231|20232", 1),
    (
        "03_gradients|03_gradients (1)|03_gradients-2|04_update_rules (1)",
        "unnamed|unnamed (1)|unnamed (2)",
        1,
    ),
    ("Zoë_03_gradients|Zoe\u0308_04_update_rules|李明_03_gradients", "Zoë|李明", 1),
]


@pytest.mark.parametrize(("files", "expected", "assumptions"), LAYOUTS, ids=range(len(LAYOUTS)))
def test_each_student_is_found_once_and_each_guess_is_listed(files, expected, assumptions):
    for name in files.split("|"):
        save(f"in/{name}.ipynb")
    group = gather("in")
    assert [student.name for student in group.students] == expected.split("|")
    assert (len(group.assumptions), group.skipped) == (assumptions, [])


def test_whole_copies_in_one_folder_are_kept_apart_and_the_page_says_so():
    for folder in "north/ada", "north/bo/my-lessons", "south/ada", "south/cy", "di/my-lessons":
        save_copy(f"in/{folder}")
    assert names("in") == ["di", "north/ada", "north/bo", "south/ada", "south/cy"]
    main(["progress", "in", "--no-names"])
    assert owners.SEVERAL_COPIES in page() and "north" not in page()


def test_each_of_several_paths_is_a_student_or_a_class():
    for name in "week3/ada/03", "week3/bo/03", "week4/ada/04", "week4/bo/04", "cy/Desktop/03":
        save(f"{name}.ipynb")
    assert names("week3", "week4", "cy") == ["ada", "bo", "cy"]
    assert names("week3/ada", "cy") == ["cy", "week3/ada"]


def test_a_zip_of_the_classs_folder_is_that_folder():
    with zipfile.ZipFile("class.zip", "w") as zipped:
        for name in "ada", "bo":
            zipped.writestr(f"class/{name}/03_gradients.ipynb", notebook(Result("gradient", "passed")))
    assert names("class.zip") == ["ada", "bo"]


def test_two_students_loose_lessons_are_not_taken_for_one_copy():
    save_copy("work")
    for path in Path("work").glob("*.ipynb"):
        for number in "", " (1)":
            save(f"in/{path.stem}{number}.ipynb", path.read_bytes())
    assert names("in") == ["unnamed", "unnamed (1)"]


DOCUMENTED = [
    "{name}/03_gradients.ipynb",
    "{name}/my-lessons/03_gradients.ipynb",
    "{name}.zip/my-lessons/03_gradients.ipynb",
    "submitted/{name}/03_gradients/03_gradients.ipynb",
    "{name}_{number}_9{number}_03_gradients.ipynb",
    "{name}_{number}_assignsubmission_file/03_gradients.ipynb",
    f"HW1_{{name}}_{TIME}_03_gradients.ipynb",
    "{name}_03_gradients.ipynb",
]
WORDS = [
    "Ha",
    "ha",
    "My",
    "lee",
    "final",
    "hw3",
    "Desktop",
    "03",
    "2",
    "v2",
    "copy",
    "LATE",
    "Zoë",
    "李",
    "O'Neil,",
]
NAMES = st.builds(str.join, st.sampled_from(" _-."), st.lists(st.sampled_from(WORDS), min_size=1, max_size=3))


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    st.lists(NAMES.map(lambda name: name.rstrip(",")), min_size=1, max_size=6, unique=True),
    st.sampled_from(DOCUMENTED),
)
@example(["My Nguyen", "Nguyen"], DOCUMENTED[2])
def test_any_students_in_any_documented_layout_get_a_row_each_with_their_own_work(class_list, layout):
    with tempfile.TemporaryDirectory() as folder:
        if (
            len({name.casefold() for name in class_list}) < len(class_list)
            and Path(folder.swapcase()).exists()
        ):
            return  # this disk cannot hold two names that differ only in their capitals
        for number, name in enumerate(class_list, start=100):
            content = notebook(Result("gradient", "passed", answer=name))
            outer, is_zipped, inner = layout.format(name=name, number=number).partition(".zip/")
            if is_zipped:
                with zipfile.ZipFile(Path(folder, f"{outer}.zip"), "w") as zipped:
                    zipped.writestr(inner, content)
            else:
                save(Path(folder, outer), content)
        found = gather(folder).students
    assert sorted(student.latest["gradient"].answer for student in found) == sorted(class_list)
    if layout in DOCUMENTED[:4]:
        assert all(student.name == student.latest["gradient"].answer for student in found)
