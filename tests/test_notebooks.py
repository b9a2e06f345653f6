"""What nbval cannot see: that each lesson is executed, tidy, complete, and safe to run a cell of twice."""

import ast
import contextlib
import io
import re
import runpy
import shutil
from pathlib import Path

import nbformat
import pytest

from course_lib import explore
from course_lib.authoring import Exercise, Question
from course_lib.checker import predictions
from course_lib.checker.predictions import HELD_BACK
from course_lib.exercises.catalogue import LESSONS
from course_lib.lessons.checking.prose import COMMENT, PRICE

ROOT = Path(__file__).parents[1]
PATHS = sorted((ROOT / "notebooks").glob("*.ipynb"))
WITH_EXERCISES = [path for path in PATHS if path.stem not in ("00_start_here", "15_review")]
each_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def tagged(path, *kinds):
    tags = [
        (tag.partition(":"), cell) for cell in cells(path, "code") for tag in cell.metadata.get("tags", [])
    ]
    return {name: cell for (kind, _, name), cell in tags if kind in kinds}


@each_lesson
def test_it_is_executed_and_tidy(path):
    code, text = cells(path, "code"), path.read_text(encoding="utf-8")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1)), "run tools/refresh.py"
    assert not [
        o for cell in code for o in cell.outputs if o.output_type == "error" or o.get("name") == "stderr"
    ]
    assert "vnd.jupyter.widget" not in text
    assert '"execution"' not in text
    assert len(text.encode()) < 1_000_000


@each_lesson
def test_every_picture_has_alternative_text(path):
    for output in (output for cell in cells(path, "code") for output in cell.outputs):
        if "image/png" in output.get("data", {}):
            assert re.search(r'<img [^>]*?alt="[^"]{20,}"', output.data.get("text/html", ""))


@pytest.mark.slow
def test_a_second_refresh_changes_no_byte(tmp_path):
    refresh = runpy.run_path(str(ROOT / "tools" / "refresh.py"))["refresh"]
    copy = Path(shutil.copy(PATHS[1], tmp_path))
    refresh(copy)
    first = copy.read_bytes()
    refresh(copy)
    assert copy.read_bytes() == first


@each_lesson
def test_its_markdown_will_render(path):
    for cell in cells(path, "markdown"):
        source = re.sub(r"\$\$\n\n(<!--[^\n]*?-->)+(?=\n\n|\Z)", "$$", cell.source)
        assert not re.search(r"^\s*<!--", source, re.M), "a comment that starts a line turns Markdown off"
        for formula in re.finditer(r"\$\$.+?\$\$", source, re.S):
            before, after = source[: formula.start()], source[formula.end() :]
            assert before[-2:] in ("", "\n\n") and after[:2] in ("", "\n\n"), (
                f"VS Code needs a blank line on each side of {formula[0]}, even before a comment"
            )
        text = re.sub(r"```.*?```|`[^`]*`", "", cell.source, flags=re.S).replace(PRICE, "")
        assert not re.search(r"\\\$|&#36;", text), f"write a price as {PRICE}"
        formulas = re.compile(r"\$\$.+?\$\$|\$(?!\s)[^$\n]+(?<!\s)\$(?!\d)", re.S)
        assert "$" not in formulas.sub("", text), f"write a price as {PRICE}"
        assert not any(COMMENT.search(formula) for formula in formulas.findall(text))
        for link in re.findall(r"\]\(([^)]+)\)", COMMENT.sub("", text)):
            assert link.startswith("https://") or (path.parent / link.partition("#")[0]).is_file()


@each_lesson
def test_it_asks_what_the_catalogue_holds(path):
    items = LESSONS.get(path.stem, {})  # the review asks for no code
    assert list(tagged(path, "exercise", "question", "task")) == list(items)
    assert list(tagged(path, "check")) == list(tagged(path, "exercise"))
    for name, cell in tagged(path, "exercise").items():
        assert cell.source == items[name].stub, "run tools/refresh.py"
    for cell in tagged(path, "check", "question").values():
        assert cell.outputs[0].data["text/plain"].startswith("Not attempted")


@each_lesson
def test_an_exercise_is_optional_where_its_heading_says_so(path):
    headings = {}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "markdown":
            for level, heading in re.findall(r"^(##+) (.*)", cell.source, re.M):
                headings = {above: title for above, title in headings.items() if above < level} | {
                    level: heading
                }
        for kind, _, name in (tag.partition(":") for tag in cell.metadata.get("tags", [])):
            if kind == "exercise":
                marked = any(title.startswith("Optional") for title in headings.values())
                assert LESSONS[path.stem][name].optional == marked, name


@each_lesson
def test_it_gives_no_prediction_away(path):
    asked = set()
    for cell in cells(path, "code"):
        tags = cell.metadata.get("tags", [])
        asked |= {tag.removeprefix("question:") for tag in tags}
        held_back = re.search(r'^(?:cl\.)?reveal\(\s*"(\w+)"', cell.source, re.M)
        assert bool(held_back) == ("reveal" in tags), cell.source
        if held_back:
            assert held_back[1] in asked
            assert [output.get("data", {}).get("text/plain") for output in cell.outputs] == [HELD_BACK]
            assert cell.metadata.jupyter.source_hidden and cell.metadata.transient.remove_source


@pytest.mark.parametrize("path", WITH_EXERCISES, ids=lambda path: path.stem)
def test_it_is_a_whole_lesson(path):
    items = LESSONS[path.stem].values()
    exercises = [item for item in items if isinstance(item, Exercise)]
    assert sum(item.planted is None for item in exercises) >= (2 if path.stem == "10_your_own_data" else 3)
    assert sum(item.planted is not None for item in exercises) == 1
    assert sum(isinstance(item, Question) for item in items) >= 3
    shown = sum("image/png" in o.get("data", {}) for cell in cells(path, "code") for o in cell.outputs)
    held_back = sum(
        "plots." in c.source for c in cells(path, "code") if "reveal" in c.metadata.get("tags", [])
    )
    assert shown + held_back >= 3


def test_every_explorer_is_in_a_lesson():
    code = "".join(cell.source for path in PATHS for cell in cells(path, "code"))
    assert set(re.findall(r"explore\.(\w+)\(", code)) == set(explore.__all__)


@each_lesson
def test_running_a_cell_twice_gives_the_same_result(path, monkeypatch):
    names, held = {}, []
    monkeypatch.setattr(predictions, "hold_back", lambda name, things: held.extend(things))

    def result(source):
        held.clear()
        *statements, last = ast.parse(source).body or [ast.parse("None").body[0]]
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            if not isinstance(last, ast.Expr):
                return exec(source, names), printed.getvalue()
            exec(compile(ast.Module(statements, []), "cell", "exec"), names)
            value = eval(ast.unparse(last), names)
        values = [value, *held]
        axes = [ax for each in values for ax in getattr(each, "get_axes", list)()]
        lines = [line.get_xydata().tobytes() for ax in axes for line in ax.lines]
        return repr(values), lines, printed.getvalue()

    for cell in cells(path, "code"):
        if not cell.source.startswith(("explore.", "hint(", "practice(")):
            assert result(cell.source) == result(cell.source), cell.source
