"""A student's own words and files, in JupyterLab and in the page that they hand in."""

import base64
import io
import json
import re
import zipfile
from html import unescape

import nbformat
import pytest
from nbformat import v4
from PIL import Image, ImageChops
from playwright.sync_api import expect

from course_lib.lessons import originals
from course_lib.lessons.copies import updating
from course_lib.lessons.pages import dollars
from course_lib.lessons.tags import role
from tests.browser.explorers import settled, show, workbench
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


def test_python_and_javascript_find_the_same_formulas_and_prices(lab):
    cases = [*PRICES, *MIXED]
    address = "/lab/extensions/linear-regression-course/static/dollars.js"
    found = lab.page.evaluate(
        """async ([address, cases]) => {
            const { PIECES } = await import(address);
            return cases.map(text => [...text.matchAll(PIECES)].map(m => [m.groups.formula, m.groups.price]));
        }""",
        [address, cases],
    )
    assert found == [[[m["formula"], m["price"]] for m in dollars.PIECES.finditer(text)] for text in cases]
    formulas = [[formula for formula, _ in pieces if formula] for pieces in found]
    assert formulas == [[]] * len(PRICES) + [*MIXED.values()]


def test_a_page_that_is_asked_for_during_run_all_waits_for_the_results(lab):
    waiting = "import pathlib, time\nwhile not pathlib.Path('go').exists():\n    time.sleep(0.05)"
    write(lab.folder / "slow.ipynb", v4.new_code_cell(waiting), v4.new_code_cell("print(6 * 7007)"))
    with lab.open("slow.ipynb") as page, page.expect_download() as started:
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        page.get_by_role("menuitem", name="File", exact=True).click()
        page.get_by_role("menuitem", name="Download a Page to Hand In").click()
        expect(page.get_by_text("The download will start")).to_be_visible()
        (lab.folder / "go").touch()
        html = started.value.path().read_text(encoding="utf-8")
    assert "42042" in html and "been run" not in html


def test_the_page_shows_an_explorer_where_it_was_left(lab):
    def on_the_page():
        html = download(page, "Download a Page to Hand In").path().read_text(encoding="utf-8")
        [picture] = re.findall(r'src="data:image/png;base64,([^"]+)"', html)
        return html, Image.open(io.BytesIO(base64.b64decode(picture))).convert("RGB")

    with workbench(lab) as page:
        explorer = show(page, "explore.learning_rate()")
        _, start = on_the_page()
        explorer.locator("[type=range]").first.press("End")
        caption = settled(explorer).locator(".caption").inner_text()
        value = explorer.locator("[type=text]").first.input_value()
        html, left = on_the_page()
        assert caption in unescape(html) and f": {value}." in html
        assert ImageChops.difference(start.crop((0, 0, *left.size)), left).convert("L").getextrema()[1] > 128
        explorer.get_by_role("button", name="Reset").click()  # the widget itself is still alive
        expect(explorer.locator(".caption")).not_to_have_text(caption)


def test_a_widgets_message_in_the_middle_of_a_cell_does_not_take_its_figure(lab):
    """Some kernels handle the message at once, and send what it shows elsewhere. This cell does the same."""
    source = """from IPython.utils.capture import capture_output
from course_lib import plots
plots.residuals([1, 2, 4], [2, 2, 3], title="Mine")
with capture_output():
    get_ipython().events.trigger("post_execute")"""
    write(lab.folder / "figure.ipynb", v4.new_code_cell(source))
    with lab.open("figure.ipynb") as page:
        command(page, "notebook:run-all-cells")
        expect(page.locator(".jp-OutputArea img:visible")).to_have_count(1)


def test_a_strict_check_shows_its_verdict_and_no_traceback(lab):
    source = "from course_lib import check\ncheck('cost', lambda X, y, w, b: 1.0, strict=True)"
    write(lab.folder / "strict.ipynb", v4.new_code_cell(source), v4.new_code_cell("print('went on')"))
    with lab.open("strict.ipynb") as page:
        command(page, "notebook:run-all-cells")
        outputs = page.locator(".jp-OutputArea-output:visible")
        expect(outputs).to_contain_text(["Not yet.", "so the notebook stops here."])
        assert not re.search("Traceback|went on", "".join(outputs.all_inner_texts()))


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
