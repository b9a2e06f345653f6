import re
import sys

import pytest
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from nbformat import v4
from traitlets.config import Config

from course_lib.lessons import fill, originals
from course_lib.lessons.answers import answered
from course_lib.lessons.slides import live
from course_lib.lessons.tags import tagged

UNDER_A_HEADING = re.compile(r"^#+ (?:Recap|Exercise|Bug hunt).*\n\n(.+(?:\n.+)*)", re.MULTILINE)
PROSE = """\
## The cost

It is 12<!--= cost --> here, and $x$ is inline.

$$
J = e^2
$$

```python
# no heading
```

<details><summary>Answer</summary>

$$e = 3$$

</details>

### Next"""


def text(source, *tags):
    return v4.new_markdown_cell(source, metadata={"tags": list(tags)})


def code(source, *tags):
    return v4.new_code_cell(source, metadata={"tags": list(tags)})


def slides(*cells):
    """Return the sources on each slide of the live version, with what it shows again first."""
    lesson = v4.new_notebook(cells=list(cells))
    live.convert(lesson, "02_cost")
    sources, found = {cell.id: cell.source for cell in lesson.cells}, []
    for cell in lesson.cells:
        if "slideshow" in cell.metadata:
            found.append([sources[earlier] for earlier in cell.metadata.get("course_context", [])])
        if cell.id != "enable-fill":
            found[-1].append(cell.source)
    return found


def test_the_prose_shrinks_to_headings_and_formulas():
    assert slides(
        text(PROSE), code("import numpy"), text("Only talk."), code("# Square it\ne = 3", "live")
    ) == [
        ["## The cost\n\n$$\nJ = e^2\n$$"],
        ["### Next", "import numpy"],
        ["# Square it\n"],
    ]


def test_a_question_comes_with_what_it_is_about_and_a_result_with_its_question():
    question = "**Predict.** Which of those is larger?"
    assert slides(
        code("print(a, b)"),
        text("Long talk. " * 80 + "\n\nThey are costs."),
        text(question, "ask"),
        code('check("larger", ...)', "question:larger"),
        code('reveal("larger", "a")', "reveal"),
    ) == [
        ["print(a, b)"],
        ["print(a, b)", "They are costs.", question, 'check("larger", ...)'],
        [question, 'reveal("larger", "a")'],
    ]


def test_a_problem_keeps_its_words_and_its_solution_comes_a_slide_later():
    problem = "### Derive\n\nTake\n\n$$J = e^2$$\n\nFind the slope."
    folded = "<blockquote><details><summary><b>Solution</b></summary>\n\nIt is 2e.\n\n</details></blockquote>"
    assert slides(code("1"), text(f"{problem}\n\n{folded}"))[1:] == [
        [problem],
        ["#### Solution\n\nIt is 2e."],
    ]


@pytest.mark.parametrize("path", originals.paths(), ids=lambda path: path.stem)
def test_the_slides_keep_every_recap_point_question_and_exercise(path):
    cells = originals.read(path).cells
    prose = [re.sub(r"<!--.*?-->", "", cell.source) for cell in cells if cell.cell_type == "markdown"]
    wanted = [words for source in prose for words in UNDER_A_HEADING.findall(source)]
    wanted += [cell.source for cell in cells if tagged(cell, "ask", "exercise", "question")]
    found = slides(*cells)
    assert wanted or path.stem == "15_review"
    assert [
        words for words in wanted if not any(words in source for slide in found for source in slide)
    ] == []
    for slide in found:
        assert not re.fullmatch(r"#+ .*", "\n".join(slide)), "a heading with nothing under it"
        if re.match(r'check\("\w+", \.\.\.', slide[-1]):
            assert "**Predict" in slide[-2]


@pytest.fixture
def shell(monkeypatch, tmp_path):
    """An IPython shell that notes what it would put in the cell."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}), ipython_dir=str(tmp_path))
    shell.set_next_input = lambda text, replace: setattr(shell, "cell", text if replace else None)
    monkeypatch.setattr(fill, "get_ipython", lambda: shell)
    return shell


@pytest.mark.parametrize("path", originals.paths(), ids=lambda path: path.stem)
def test_fill_finishes_every_cell_even_below_half_typed_code(shell, path):
    finished = {cell.id: answered(cell) for cell in originals.read(path).cells}
    lesson = originals.read(path)
    live.convert(lesson, path.stem)
    fill.enable(path.stem)
    fill.enable(path.stem)
    cells = [cell for cell in lesson.cells if tagged(cell, "live", "exercise", "question", "task")]
    assert cells or path.stem == "15_review"
    for cell in cells:
        runs = shell.transform_cell(cell.source + "\nerror = (X @\n    %fill")
        assert shell.cell == finished[cell.id]
        assert runs.strip() == finished[cell.id].strip()


def test_fill_leaves_other_cells_alone_and_says_when_the_prompt_is_gone(shell):
    fill.enable("0")
    assert shell.transform_cell("x = 1  # %fill\n") == "x = 1  # %fill\n"
    with pytest.raises(UsageError, match="first line"):
        shell.transform_cell("%fill")
