import pytest

from course_lib.text import lesson_names

LESSONS = ["00_start", "welcome", "01_line", "07_predict", "07b_probability", "08_trust", "week-2"]


@pytest.mark.parametrize(
    ("typed", "lesson"),
    [
        (7, "07_predict"),
        ("Lesson 07", "07_predict"),
        ("7B", "07b_probability"),
        ("07b_probability.ipynb", "07b_probability"),
        ("Welcome", "welcome"),
        (0, "00_start"),
        (9, None),
        (True, None),
    ],
)
def test_a_lesson_is_found_as_it_is_typed(typed, lesson):
    assert lesson_names.find(typed, LESSONS) == lesson


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("1-7", "01, 07"),
        ("8 to 7", "07, 07b, 08"),
        ("7b – 20; welcome", "welcome, 07b, 08"),
        ("[0, 8]", "00, 08"),
        ("week-2", "week-2"),
    ],
)
def test_a_list_of_lessons_is_read(text, labels):
    assert lesson_names.labels(lesson_names.read_list(text, LESSONS)) == labels


@pytest.mark.parametrize("text", ["", "2-6", "1,nine", "1-"])
def test_a_part_that_names_no_lesson_is_refused(text):
    with pytest.raises(ValueError, match="names none of the lessons"):
        lesson_names.read_list(text, LESSONS)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("week 1", "Week 1"),
        ("Week 10.ipynb, 1", "01, Week 10"),
        ("0-1 'Week 1 lab' Week 10", "00, 01, Week 1 lab, Week 10"),
    ],
)
def test_a_name_in_a_list_may_have_spaces(text, labels):
    lessons = ["00_start", "01_line", "Week 1", "Week 1 lab", "Week 10"]
    assert lesson_names.labels(lesson_names.read_list(text, lessons)) == labels
