"""`course edition check` finds each kind of fault, and names its file."""

import pytest
from nbformat import v4

from course_lib.lessons.editions import checking, reliance, running
from course_lib.lessons.editions.merging import REWRITTEN
from tests.lessons.editions import page

SECOND_MISTAKE = """Mistake("no_abs", "Other words.", edit=("np.abs(y_hat - y)", "(-y + y_hat)")),"""


def faults(edition):
    return [str(finding) for finding in checking.check(edition) if finding.is_a_fault]


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("exercises.py", '"y_hat": [1, 5, 8]', '"y_hat": [1, 5]', "mae: The reference stops on case 1"),
        ("exercises.py", '"(y_hat - y)"', '"np.abs(y - y_hat)"', "signs_cancel gives the right result"),
        ("exercises.py", '"(y_hat - y)"', '"(y_hat - "', "signs_cancel makes code that is not Python"),
        ("exercises.py", "mistakes=[", f"mistakes=[{SECOND_MISTAKE}", "is taken for"),
        (
            "exercises.py",
            "mistakes=[",
            "other_answers=[lambda y, y_hat: 1], mistakes=[",
            "Other answer 1 does",
        ),
        ("exercises.py", '{"a": "Sq', '{3: "Sq', "one_outlier: It has a reply to 3"),
        ("welcome.ipynb", r"check(\"mae\"", r"check(\"mea\"", "welcome.ipynb: It checks 'mea'"),
        ("welcome.ipynb", r"check(\"mae\", mae)", "", "exercises.py: No lesson checks mae"),
        ("welcome.ipynb", "# Welcome", "![A plot](plot.png)", "a link leads to plot.png"),
        ("welcome.ipynb", "# Welcome", "[Go on](weak_2.ipynb)", "a link leads to weak_2.ipynb"),
        ("welcome.ipynb", "**Predict.**", f"> {REWRITTEN}", "You and the course both changed"),
    ],
)
def test_a_fault_that_needs_no_kernel(edition, monkeypatch, file, old, new, fault):
    monkeypatch.setattr(running, "faults", lambda lesson: [])
    page.replace_in(edition / file, old, new)
    assert any(fault in line for line in faults(edition)), faults(edition)


@pytest.mark.slow
def test_untrue_numbers_and_a_cell_that_stops_are_faults_but_unbound_numbers_are_not(edition, course, capsys):
    later = [
        v4.new_code_cell("%matplotlib inline\nerror = mae(rents['rent'], 600)"),
        v4.new_markdown_cell(
            "It is 76.7<!--= error --> for 365 days. [Data](data/rents.csv), [03](03_gradients.ipynb)"
        ),
        v4.new_code_cell("reveal('one_outlier', 1)"),
    ]
    page.edit_cells(edition / "welcome.ipynb", lambda cells: cells.extend(later))
    page.replace_in(edition / "welcome.ipynb", "620 - 500", "620 - 400")
    page.replace_in(edition / "exercises.py", "positive first.", "positive, all 40<!--= len(rents) -->.")
    with pytest.raises(SystemExit, match="ours has 3 faults"):
        course("edition check ours")
    said = capsys.readouterr().out
    assert (
        "welcome.ipynb: In the cell that starts “# Welcome”: the text says 120, but 620 - 400 gives 220"
        in said
    )
    assert "exercises.py, mae: The text says 40, but len(rents) gives 3" in said
    assert "from course_lib import reveal" in said
    assert "note  welcome.ipynb: It links to lessons that are left out: 03_gradients." in said


def test_it_says_which_lessons_rely_on_one_that_is_left_out_or_comes_later():
    gaps = dict(reliance.gaps(["01_simple_linear_regression", "00_start_here", "03_gradients"], {}))
    assert gaps.keys() == {"01_simple_linear_regression", "03_gradients"}
    assert "come after it: 00_start_here." in gaps["01_simple_linear_regression"]
    assert "left out: 02_cost_function." in gaps["03_gradients"]
    assert "12_is_it_real" in reliance.needed_by("14b_time_series")
    assert "09_faster_descent" not in reliance.needed_by("12_is_it_real")
