import re
import sys
from itertools import pairwise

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


def test_the_prose_shrinks_to_headings_and_formulas_with_the_words_that_lead_to_them():
    assert slides(
        text(PROSE), code("import numpy"), text("Only talk."), code("# Square it\ne = 3", "live")
    ) == [
        ["## The cost", "It is 12 here, and $x$ is inline.\n\n$$\nJ = e^2\n$$"],
        ["### Next", "import numpy"],
        ["##### Next (continued)", "# Square it\n"],
    ]


def test_a_question_comes_with_what_it_is_about_and_a_result_with_its_question():
    question = "**Predict.** Which of those is larger?"
    assert slides(
        text("## Costs"),
        code("print(a, b)"),
        text("Long talk. " * 80 + "\n\nHere are two costs."),
        text(question, "ask"),
        code('check("larger", ...)', "question:larger"),
        code('reveal("larger", "a")', "reveal"),
    ) == [
        ["## Costs", "print(a, b)"],
        ["print(a, b)", "##### Costs (continued)", "Here are two costs.", question, 'check("larger", ...)'],
        [question, "##### Costs (continued)", 'reveal("larger", "a")'],
    ]


def test_a_problem_keeps_its_words_and_its_solution_comes_a_slide_later():
    problem = "### Derive\n\nTake\n\n$$J = e^2$$\n\nFind the slope."
    folded = "<blockquote><details><summary><b>Solution</b></summary>\n\nIt is 2e.\n\n</details></blockquote>"
    assert slides(code("1"), text(f"{problem}\n\n{folded}"))[1:] == [
        problem.split("\n\n", 1),
        ["###### Derive: solution", "It is 2e."],
    ]


def test_a_part_ends_with_its_question_then_the_model_answer_then_the_recap():
    fit = code("fit()")
    assert slides(
        text("## Part 1: Fit\n\nYou will fit. It takes about 40<!--given--> minutes.\n\n### A line"),
        fit,
        text("### Explain it\n\nWhy?", "ask", f"about:{fit.id}"),
        text("*Write here.*", "own-words"),
        text("<details><summary>Model answer, and the marks</summary>\n\nBecause.\n\n</details>"),
        text("### Recap of part 1\n\n- Lines fit.\n\nThis is a good place to stop. Run all above."),
    ) == [
        ["## Part 1: Fit", "You will fit."],
        ["### A line", "fit()"],
        ["fit()", "### Explain it", "Why?"],
        ["Why?", "###### Explain it: model answer", "Because."],
        ["### Recap of part 1", "- Lines fit."],
    ]


def test_what_follows_an_exercise_is_not_headed_as_the_exercise():
    cells = [text("#### Exercise: the cost"), code("def f(): ...", "exercise:f"), code("check", "check:f")]
    assert slides(*cells, code("plot()"))[-1] == ["#### After the exercise: the cost", "plot()"]


def test_a_long_derivation_repeats_its_last_formula_and_a_long_table_its_names():
    steps = "".join(f"Add ${k}$.\n\n$$x_{k}$$\n\n" for k in range(4))
    assert (
        slides(text(f"## Sum\n\n{steps}"))[1][1] == "From the slide before:\n\n$$x_2$$\n\nAdd $3$.\n\n$$x_3$$"
    )
    tables = [table for _, table in slides(text("## Terms\n\n| term |\n| -- |\n" + "| row |\n" * 20))]
    assert [table.count("| term |") for table in tables] == [1, 1] and "".join(tables).count("row") == 20


@pytest.mark.parametrize("path", originals.paths(), ids=lambda path: path.stem)
def test_the_slides_keep_every_recap_point_question_and_exercise(path):
    cells = originals.read(path).cells
    prose = [re.sub(r"<!--.*?-->", "", cell.source) for cell in cells if cell.cell_type == "markdown"]
    wanted = [words for source in prose for words in UNDER_A_HEADING.findall(source)]
    wanted += [cell.source for cell in cells if tagged(cell, "exercise", "question")]
    wanted += [cell.source.split("\n\n")[-1] for cell in cells if tagged(cell, "ask")]
    found = slides(*cells)
    assert wanted or path.stem == "15_review"
    assert [
        words for words in wanted if not any(words in source for slide in found for source in slide)
    ] == []
    for slide in found:
        assert re.search(r"^#+ .*\n.", "\n".join(slide), re.MULTILINE), "no heading, or nothing under it"
        if re.match(r'check\("\w+", \.\.\.', slide[-1]):
            assert "**Predict" in slide[-2]


@pytest.mark.parametrize("path", originals.paths(), ids=lambda path: path.stem)
def test_every_slide_starts_with_a_heading_and_none_with_a_bare_formula(path):
    lesson = originals.read(path)
    ids = {cell.id for cell in lesson.cells}
    live.convert(lesson, path.stem)
    for cell, following in pairwise(lesson.cells):
        if "slideshow" in cell.metadata:
            assert re.fullmatch(r"#+ .+", cell.source) and "slideshow" not in following.metadata
            assert not re.match(r"\$\$|Then ", following.source), cell.source
        for tag in cell.metadata.get("tags", []):
            assert not tag.startswith(live.ABOUT) or tag.removeprefix(live.ABOUT) in ids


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
