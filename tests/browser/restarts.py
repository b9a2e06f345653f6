"""What a student meets after a restart. JupyterLab's tests and the site's both go through these steps."""

from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.lab import PANEL, command

CELLS = {
    "set up": "from course_lib import check, explore, reveal",
    "letter": 'check("smaller_misses", ...)',
    "reveal": 'reveal("smaller_misses", f"It is {10**2}.")',
    "explorer": "explore.slider_test()",
    "answer": "def cost_loop(X, y, w, b):\n    raise NotImplementedError",
    "check": 'check("cost_loop", cost_loop)',
}


def notebook():
    lesson = new_notebook(cells=[new_code_cell(source) for source in CELLS.values()])
    lesson.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    return lesson


def restart_and_carry_on(page):
    """The page shows `notebook()`, with its kernel ready."""

    def output(name):
        return (
            page.locator(".jp-Notebook:visible .jp-Cell")
            .nth(list(CELLS).index(name))
            .locator(".jp-OutputArea")
        )

    def run(name):
        page.evaluate(f"place => {{ ({PANEL}).content.activeCellIndex = place }}", list(CELLS).index(name))
        command(page, "notebook:run-cell")

    command(page, "notebook:run-all-cells")
    expect(output("letter").get_by_role("button")).to_have_count(3)
    page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")

    expect(output("letter")).to_contain_text("Run this cell to answer here.")
    expect(output("letter").get_by_role("button")).to_have_count(0)
    expect(output("reveal")).to_contain_text("run this cell again")
    expect(output("reveal").get_by_role("button")).to_have_count(0)
    expect(output("explorer").locator("img")).to_be_visible()
    expect(page.locator(".jupyter-widgets-disconnected:visible")).to_have_count(0)

    run("check")
    expect(output("check")).to_contain_text("the lesson's first cell must always run first")
    run("set up")
    run("check")
    expect(output("check")).to_contain_text("does not know cost_loop yet")
    page.evaluate(
        f"place => {PANEL}.model.cells.get(place).sharedModel.setSource('')", list(CELLS).index("answer")
    )
    run("check")
    expect(output("check")).to_contain_text('recover("cost_loop")')

    run("letter")
    output("letter").get_by_role("button", name="b", exact=True).click()
    expect(output("letter")).to_contain_text("You answered (b).")
    run("reveal")
    expect(output("reveal")).to_contain_text("It is 100.")
