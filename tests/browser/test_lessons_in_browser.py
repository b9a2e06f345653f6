"""The lessons as a student meets them: opened by the `course` command, in Chromium."""

import os
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbconvert import HTMLExporter
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.explorers import key_controls, settled
from tests.browser.lab import PANEL, command

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
# Running them all here takes minutes. nbval runs every lesson, and every explorer has its own browser test.
RUN = LESSONS if os.environ.get("COURSE_EVERY_LESSON") == "1" else [LESSONS[4]]
EXPLORER_CALL = re.compile(r"^explore\.(\w+)\(", re.MULTILINE)
BROKEN = re.compile(r"displaying widget|VBox\(|<Explorer|could not be drawn")
PRICE = r"<span>\$</span>"

PROSE = """() => [...document.querySelectorAll(".jp-MarkdownCell .jp-RenderedMarkdown")].map(cell => {
    const copy = cell.cloneNode(true);
    const all = copy.textContent;
    copy.querySelectorAll("mjx-container, code").forEach(part => part.remove());
    return [copy.textContent, all];
})"""
CUT_OFF = """() => [...document.querySelectorAll(".jp-MarkdownCell .jp-RenderedMarkdown")].flatMap(cell =>
    [...cell.querySelectorAll("mjx-math, table")]
        .filter(part => part.getBoundingClientRect().right > cell.getBoundingClientRect().right)
        .map(part => part.parentElement.textContent.slice(0, 60))
)"""
PIXELS = "canvas => canvas.toDataURL()"


def explorer_cells(notebook):
    """Return the places of the cells that show an explorer."""
    return [
        place
        for place, cell in enumerate(notebook.cells)
        if cell.cell_type == "code" and EXPLORER_CALL.search(cell.source)
    ]


def cell_at(page, place):
    return page.locator(".jp-Notebook .jp-Cell").nth(place)


def faults(page, notebook):
    """Return everything on the page that a student should never see."""
    sources = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    expect(page.locator(".jp-MarkdownCell .jp-RenderedMarkdown")).to_have_count(len(sources))
    if any("$" in source.replace(PRICE, "") for source in sources):
        page.locator("mjx-container").first.wait_for(state="attached")
    for _ in range(10):  # formulas are typeset a moment after the text appears
        found = []
        for source, (text, with_formulas) in zip(sources, page.evaluate(PROSE), strict=True):
            if text.count("$") != source.count(r"\$") or "\\" in text:
                found.append(f"garbled price or formula: {text}")
            if re.search("<![-−]|[-−]{2}>", with_formulas):
                found.append(f"visible comment: {text}")
        if not found:
            break
        page.wait_for_timeout(300)
    selectors = {
        "broken formula": "mjx-merror, mjx-mtext[style*=red]",
        "error or warning": "[data-mime-type='application/vnd.jupyter.stderr']",
    }
    for fault, selector in selectors.items():
        found += [f"{fault}: {text}" for text in page.locator(selector).all_text_contents()]
    outputs = page.locator(".jp-OutputArea-output").all_text_contents()
    return found + [f"broken explorer: {text}" for text in outputs if BROKEN.search(text)]


def assert_stills(page, notebook):
    for place in explorer_cells(notebook):
        still = cell_at(page, place).locator(".jp-OutputArea-output > img")
        assert still.evaluate("async image => (await image.decode(), image.naturalWidth)") >= 900


def assert_moves(explorer):
    """Work the controls from the keyboard, until the picture's pixels change."""
    picture = explorer.locator("canvas")
    pixels = picture.evaluate(PIXELS)
    for control, (key, _) in key_controls(explorer):
        control.press(key)
        expect(settled(explorer).locator(".caption")).not_to_contain_text("could not be drawn")
        if picture.evaluate(PIXELS) != pixels:
            return
    raise AssertionError("No control moves the picture.")


def run_cell(page, place, source=None):
    """Run one cell, after typing `source` over what it holds. Return its output."""
    cell = cell_at(page, place)
    cell.locator(".cm-content").click()
    if source:
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(source)
    command(page, "notebook:run-cell")
    return cell.locator(".jp-OutputArea")


def write(lab, name, *cells):
    notebook = new_notebook(cells=list(cells))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, lab.folder / name)
    return notebook


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_reads_cleanly_before_it_is_run(lab, lesson):
    notebook = nbformat.read(lab.folder / lesson.name, 4)
    trusted = LESSONS.index(lesson) % 2 == 1
    if trusted:
        (lab.folder.parent / "data").mkdir(exist_ok=True)
        NotebookNotary(data_dir=str(lab.folder.parent / "data")).sign(notebook)
    with lab.open(lesson.name, width=768, kernel=False) as page:
        assert faults(page, notebook) == []
        page.evaluate("jupyterapp.shell.activateById('filebrowser')")  # it leaves half of the width
        page.wait_for_function(f"{PANEL}.node.clientWidth < 500")
        cut_off = page.evaluate(CUT_OFF)
        page.evaluate("jupyterapp.shell.collapseLeft()")
        assert cut_off == []
        assert_stills(page, notebook)
        for place in explorer_cells(notebook):
            assert page.evaluate(f"{PANEL}.model.cells.get({place}).trusted") == trusted


@pytest.mark.parametrize("lesson", RUN, ids=lambda path: path.stem)
def test_a_lesson_runs_cleanly_and_its_explorers_move(lab, lesson):
    notebook = nbformat.read(lab.folder / lesson.name, 4)
    with lab.open(lesson.name, width=768) as page:
        assert_stills(page, notebook)
        command(page, "notebook:run-all-cells")
        for place in explorer_cells(notebook):
            explorer = cell_at(page, place).locator(".course-explorer")
            expect(explorer.locator("img")).to_be_visible()
            if "step=step" in notebook.cells[place].source:
                expect(explorer).to_contain_text("Your step is not written yet")
            else:
                assert_moves(explorer)
        assert faults(page, notebook) == []


def test_a_wrong_answer_then_a_right_one_then_save_and_reopen(lab):
    shutil.copy(lab.folder / "02_cost_function.ipynb", lab.folder / "mine.ipynb")
    notebook = nbformat.read(lab.folder / "mine.ipynb", 4)
    place = next(i for i, c in enumerate(notebook.cells) if "exercise:predict" in c.metadata.get("tags", []))
    with lab.open("mine.ipynb", width=600) as page:
        command(page, "notebook:run-all-cells")
        expect(cell_at(page, place + 1)).to_contain_text("Not attempted")
        for body, verdict in [("X @ w", "Not yet."), ("X @ w + b", "Correct.")]:
            run_cell(page, place, f"def predict(X, w, b):\n    return {body}")
            expect(run_cell(page, place + 1)).to_contain_text(verdict)
        expect(page.locator(".course-explorer img")).to_have_count(2)
        for part in page.locator(".course-explorer img, .course-explorer input").all():
            box = part.bounding_box()
            assert box["x"] + box["width"] <= 600
        command(page, "docmanager:save")
    with lab.open("mine.ipynb") as page:
        expect(cell_at(page, place + 1)).to_contain_text("Correct.")
        assert_stills(page, notebook)
        assert faults(page, notebook) == []


def test_planted_faults_are_found_and_a_rerun_frees_the_figure(lab):
    count = "import gc; print(sum(isinstance(each, Picture) for each in gc.get_objects()), 'figure')"
    notebook = write(
        lab,
        "planted.ipynb",
        new_code_cell("from course_lib import explore\nfrom course_lib.plots.picture import Picture"),
        new_code_cell("explore.slider_test()"),
        new_code_cell(count),
        new_code_cell("1 / 0"),
        new_markdown_cell(r"An unclosed formula, $\alpha."),
        new_markdown_cell(r"$x^1^2$"),
        new_markdown_cell(r"$\nonsense$"),
        new_markdown_cell("A comment in $5<!--= x -->$."),
        new_markdown_cell("A broken one, 5<!-= x -->."),
    )
    with lab.open("planted.ipynb") as page:
        command(page, "notebook:run-all-cells")
        for _ in range(3):
            run_cell(page, 1)
        expect(run_cell(page, 2)).to_have_text(re.compile(r"\b1 figure"))
        assert_moves(page.locator(".course-explorer"))
        found = faults(page, notebook)
        assert [fault.split(":")[0] for fault in found] == [
            "garbled price or formula",
            "visible comment",
            "visible comment",
            "broken formula",
            "broken formula",
            "error or warning",
        ]


def test_nbconvert_shows_the_stills(lab):
    exporter = HTMLExporter()
    with lab.page.context.new_page() as page:
        for lesson in LESSONS[2], LESSONS[4]:
            notebook = nbformat.read(lesson, 4)
            page.set_content(exporter.from_notebook_node(notebook)[0], wait_until="domcontentloaded")
            assert_stills(page, notebook)
            assert not re.search(r"VBox\(|<Explorer|<!--", page.inner_text("body"))
