"""A student's own words and files, in JupyterLab and in the page that they hand in."""

import json
import zipfile

import nbformat
import pytest
from nbformat import v4
from playwright.sync_api import expect

from course_lib.lessons import originals
from course_lib.lessons.copies import updating
from course_lib.lessons.tags import role
from tests.browser.lab import PANEL, command
from tests.lessons.pages.test_pages import MIXED, PRICES
from tests.released.test_format_1 import STORED

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}


def write(path, *cells):
    nbformat.write(v4.new_notebook(cells=list(cells), metadata=KERNEL), path)


def download(page, label):
    page.get_by_role("menuitem", name="File", exact=True).click()
    with page.expect_download() as started:
        page.get_by_role("menuitem", name=label).click()
    return started.value


def test_typed_prices_show_as_typed_beside_formulas(lab):
    typed = [*PRICES, r"\$300 to \$400", *MIXED]
    write(lab.folder / "prices.ipynb", *map(v4.new_markdown_cell, typed))
    with lab.open("prices.ipynb") as page:
        cells = page.locator(".jp-MarkdownCell .jp-RenderedMarkdown")
        for place, formulas in enumerate(MIXED.values(), start=len(PRICES) + 1):
            expect(cells.nth(place).locator("mjx-container")).to_have_count(len(formulas))
        for place, text in enumerate([*PRICES, "$300 to $400"]):
            expect(cells.nth(place)).to_have_text(text.replace("*", ""))
        assert page.evaluate(f"{PANEL}.model.toJSON().cells.map(cell => cell.source)") == typed


def test_one_click_saves_and_downloads_and_the_page_needs_no_network(lab, tmp_path):
    script = v4.new_output(
        "display_data", {"text/html": "<b>bold</b><script>document.title = 'ran'</script>"}
    )
    write(lab.folder / "mine é.ipynb", v4.new_markdown_cell("saved"), v4.new_code_cell(outputs=[script]))
    words = r"From $300 to $400, $\frac{1}{2}$."
    with lab.open("mine é.ipynb") as page:
        page.evaluate(f"words => {PANEL}.model.cells.get(0).sharedModel.setSource(words)", words)
        with zipfile.ZipFile(download(page, "Download All My Work").path()) as work:
            assert json.loads(work.read("my-lessons/mine é.ipynb"))["cells"][0]["source"] == [words]
            assert {f"my-lessons/{path.name}" for path in originals.paths()} < set(work.namelist())
        download(page, "Download a Page to Hand In").save_as(tmp_path / "page.html")

    with lab.page.context.browser.new_context(offline=True) as offline:
        page = offline.new_page()
        page.goto((tmp_path / "page.html").as_uri())
        expect(page.locator("p")).to_contain_text("From $300 to $400")
        top, bottom = (part.bounding_box() for part in page.locator("mfrac mn").all())
        assert top["y"] + top["height"] <= bottom["y"]
        expect(page.locator("b")).to_have_text("bold")
        assert page.title() == "mine é"


def test_a_download_needs_the_token_and_stays_in_the_folder(lab):
    address = lab.page.url.partition("/lab")[0] + "/course/work?path="
    assert lab.page.request.get(address).ok
    assert lab.page.request.get(address + "..").status == 404
    with lab.page.context.browser.new_context() as stranger:
        assert stranger.request.get(address, max_redirects=0).status in (302, 403)


def test_an_open_lesson_waits_and_then_opens_with_its_answers(lab, tmp_path, monkeypatch):
    name = "00_start_here.ipynb"
    old = nbformat.reads(STORED[f"my-lessons/{name}"], 4)
    old.metadata.course_fingerprint = "older"
    nbformat.write(old, lab.folder / name)
    with lab.open(name):
        assert "may be open" in "".join(updating.update(lab.folder))
        assert nbformat.read(lab.folder / name, 4) == old

    nbformat.write(old, tmp_path / name)
    list(updating.update(tmp_path))
    tmp_path.rename(lab.folder / "updated")
    [answer] = [cell.source for cell in old.cells if role(cell) == "exercise:column_ranges"]
    with lab.open(f"updated/{name}") as page:
        expect(page.locator(".jp-Cell").first).to_contain_text("your work came with it")
        assert answer in page.evaluate(f"{PANEL}.model.toJSON().cells.map(cell => cell.source)")
        command(page, "notebook:run-all-cells")
        expect(page.locator(".jp-OutputArea").filter(has_text="Correct.")).to_have_count(3)
