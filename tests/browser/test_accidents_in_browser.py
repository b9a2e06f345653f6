"""A click, an endless loop, a restart and a reopening, in real JupyterLab."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from course_lib.checker import results
from tests.browser import restarts
from tests.browser.lab import PANEL, command

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)

NAME = "accidents.ipynb"
CELLS = {
    "set up": "from course_lib import check, plots, progress, recover, reveal",
    "letter": 'check("column_minus_flat", ...)',
    "reveal": 'reveal("column_minus_flat", plots.line([1, 2], [1, 2], title="Secret"), f"It is {10**2}.")',
    "number": 'check("double_errors", ...)',
    "skipped": 'reveal("one_value", f"It is {2 + 3}.")',
    "answer": "def predict(X, w, b):\n    i = 0\n    while i < len(X):\n        pass",
    "check": 'check("predict", predict)',
    "progress": "progress(2)",
    "recover": 'recover("predict")',
}


def output(page, name):
    return page.locator(".jp-Notebook .jp-Cell").nth(list(CELLS).index(name)).locator(".jp-OutputArea")


def run_all(page, answer=None):
    if answer:
        place = list(CELLS).index("answer")
        page.evaluate(f"code => {PANEL}.model.cells.get({place}).sharedModel.setSource(code)", answer)
    command(page, "notebook:run-all-cells")


def test_a_student_is_never_stuck_and_loses_nothing(lab):
    notebook = new_notebook(cells=[new_code_cell(source) for source in CELLS.values()])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, lab.folder / NAME)

    with lab.open(NAME, width=768) as page:
        run_all(page)
        expect(output(page, "check")).to_contain_text("endless loop")
        expect(output(page, "progress")).to_contain_text("0 of")
        expect(output(page, "reveal")).to_contain_text("Answer the prediction above")
        expect(output(page, "reveal").locator("img")).to_have_count(0)

        output(page, "letter").get_by_role("button", name="a", exact=True).click()
        expect(output(page, "letter")).to_contain_text("✗ Not yet. You answered (a).")
        expect(output(page, "reveal")).to_contain_text("It is 100.")
        expect(output(page, "reveal").locator("img")).to_be_visible()
        output(page, "letter").get_by_role("button", name="c", exact=True).click()
        expect(output(page, "letter")).to_contain_text("✓ Correct.")

        box = output(page, "number").locator("input")
        box.fill("2")
        output(page, "number").get_by_role("button", name="Check").click()
        expect(output(page, "number")).to_contain_text("You answered 2.")
        box.fill("")
        box.press_sequentially("4.000")
        box.press("Enter")
        expect(output(page, "number")).to_contain_text("✓ Correct.")

        output(page, "skipped").get_by_role("button", name="Show it anyway").click()
        expect(output(page, "skipped")).to_contain_text("It is 5.")

        run_all(page, "def predict(X, w, b):\n    return b + X @ w")
        expect(output(page, "progress")).to_contain_text("3 of")
        expect(output(page, "check").locator("img")).to_be_visible()
        command(page, "docmanager:save")

    handed_in = results.read(lab.folder / NAME)
    assert {name: (result.state, result.earlier_mistakes) for name, result in handed_in.items()} == {
        "column_minus_flat": ("passed", ("answered_a",)),
        "double_errors": ("passed", ("answered_2",)),
        "predict": ("passed", ()),
    }

    with lab.open(NAME, width=768) as page:  # the next day, with a new kernel
        expect(output(page, "letter")).to_contain_text("✓ Correct.")
        expect(output(page, "letter")).to_contain_text("Run this cell to answer here.")
        command(page, "notebook:clear-all-cell-outputs")
        command(page, "docmanager:save")
        run_all(page, "def predict(X, w, b):\n    raise NotImplementedError")
        expect(output(page, "check")).to_contain_text("Not attempted.")
        expect(output(page, "recover")).to_contain_text("return b + X @ w")
        expect(output(page, "progress")).to_contain_text("3 of")
        expect(output(page, "number")).to_contain_text("✓ Correct.")
        expect(output(page, "reveal")).to_contain_text("It is 100.")


def test_after_a_restart_the_page_says_what_to_do(lab):
    nbformat.write(restarts.notebook(), lab.folder / "restarts.ipynb")
    with lab.open("restarts.ipynb") as page:
        restarts.restart_and_carry_on(page)
