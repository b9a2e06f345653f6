"""The pages to read. One small edition is built, with two of our lessons and one of an instructor's."""

import ast
import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from PIL import Image

import course_lib
from course_lib.authoring import Exercise
from course_lib.exercises import catalogue
from course_lib.lessons import originals
from course_lib.lessons.editions import editing, opening
from course_lib.lessons.tags import tagged
from course_lib.lessons.website import reading
from course_lib.lessons.website.reading import lesson, manual, reveals, wording
from course_lib.text.errors import CourseError
from course_lib.text.typed_answers import read_number
from tests.browser.lab import CHROMIUM
from tests.lessons.website.tab import chromium, serving

TITLE = "Stats <201> & *more*"
GRADIENTS, OWN = "lessons/03_gradients.html", "lessons/our town.html"
LARGEST_PAGE = 1_500_000  # bytes
FOR_A_NOTEBOOK = re.compile(
    r"not attempted|run (this|the|that|its)( next)? cell|(click|next|first) (this )?cell|shift\+enter|run all"
    r"|\b(hint|solution|practice|progress|check)\([\"\d)]|<!--",
    re.IGNORECASE,
)
OWN_ITEMS = """
from course_lib.authoring import Question

ITEMS = {"our_rows": Question(answer=3, why="The file has three rows.", hints=["Is a*b*c < 4?"])}
"""
OWN_CELLS = [
    v4.new_markdown_cell("# Our $R^2$\n\nIt costs $5 or $10. See [lesson 5](05_learning_rate.ipynb)."),
    v4.new_markdown_cell("| a |\n| --- |\n| $|x|$ |\n\n![A dot](data/dot.png)"),
    v4.new_code_cell(
        "%precision 3\nimport pandas as pd\nimport course_lib as cl\nfrom course_lib import check"
    ),
    v4.new_code_cell("table = pd.read_csv('data/town.csv')\n1 / 0"),
    v4.new_code_cell('check("our_rows", ...)'),
    v4.new_code_cell(
        "import matplotlib.pyplot as plt\nplt.plot(table.x)\n"
        'cl.reveal("our_rows", plt.gcf(), table, f"The sum is {table.x.sum()}.")'
    ),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    edition, folder = tmp_path_factory.mktemp("edition") / "ours", tmp_path_factory.mktemp("site")
    list(editing.new(edition, "0,3", None))
    settings = f'title = "{TITLE}"\nlessons = ["00_start_here", "our town", "03_gradients"]\n'
    (edition / "course.toml").write_text(settings)
    (edition / "exercises.py").write_text(OWN_ITEMS)
    (edition / "data").mkdir(exist_ok=True)
    (edition / "data" / "town.csv").write_text("x\n100\n20\n3\n")
    Image.new("RGB", (4, 4)).save(edition / "data" / "dot.png")
    nbformat.write(v4.new_notebook(cells=OWN_CELLS), edition / "our town.ipynb")
    with opening.chosen(edition, None):
        reading.build(folder)
    return folder


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def pages(site):
    return {path.relative_to(site).as_posix(): read(path) for path in site.rglob("*.html")}


@pytest.fixture(scope="module")
def tab(site):
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH.")
    with serving(site) as host, chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 640}, color_scheme="dark")
        page.host = host
        yield page
        browser.close()


@pytest.mark.parametrize("path", originals.shipped(), ids=lambda path: path.stem)
def test_no_lesson_keeps_text_for_a_notebook_or_shows_a_solution(path):
    notebook = originals.read(path)
    notebook.cells = [cell for cell in notebook.cells if not tagged(cell, "reveal")]  # those need a run
    text = lesson.page(path.stem, notebook, {})
    assert [found[0] for found in FOR_A_NOTEBOOK.finditer(text)] == []
    for item in catalogue.LESSONS.get(path.stem, {}).values():
        assert text.count(f" of {len(item.hints)}</summary>") >= len(item.hints)
        if isinstance(item, Exercise):
            assert item.stub.splitlines()[0] in text
            assert f"{str(item.code).strip()}\n" not in text


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("It is 5<!--= 2 + 3 -->. Run the next cell. Then look.\n\nMore.", "It is 5.\n\nMore."),
        ("The next cell fits a line.", "The code below fits a line."),
        ("## Run this cell\nText.", "## Run this cell\nText."),
        ("- Press Shift+Enter.\n- A mean is an average.", "- A mean is an average."),
        ("1. Choose a file.\n2. Run this cell.", "STEPS"),
        (
            "We run all five models, and fill the empty cells.",
            "We run all five models, and fill the empty cells.",
        ),
        ("```\nRun this cell.\n\n<!-- kept -->\n```", "```\nRun this cell.\n\n<!-- kept -->\n```"),
    ],
)
def test_only_what_needs_a_notebook_is_cut(written, shown):
    assert wording.for_a_reader(written, "STEPS") == shown


def test_a_reveal_that_cannot_run_is_refused_with_its_cause(tmp_path):
    cells = [v4.new_code_cell("open('gone.csv')"), v4.new_code_cell("table", metadata={"tags": ["reveal"]})]
    nbformat.write(v4.new_notebook(cells=cells), tmp_path / "broken.ipynb")
    with pytest.raises(CourseError, match=r"broken\.ipynb .* Cell 1 .*gone\.csv.* Cell 2 raised NameError"):
        reveals.collect(tmp_path, ["broken"])


@pytest.mark.slow
def test_every_link_leads_somewhere_and_nothing_is_fetched_from_outside(site, pages):
    for name, page in pages.items():
        for tag in page.select("a[href], link[href], [src]"):
            address = urlsplit(tag.get("href") or tag["src"])
            target = (site / name).parent / unquote(address.path)
            if address.scheme:
                assert tag.name == "a", (name, tag)
            elif address.path.endswith("app/lab/index.html"):
                assert target.resolve() == site.resolve() / "app/lab/index.html"
                assert (
                    (site / "lessons" / unquote(address.query)[len("path=") :]).with_suffix(".html").is_file()
                )
            else:
                assert target.exists(), (name, tag)


@pytest.mark.slow
def test_an_edition_has_its_own_title_order_lessons_and_data(pages):
    assert (
        pages["index.html"].h1.get_text().removesuffix("¶")
        == pages[OWN].select_one(".brand").get_text()
        == TITLE
    )
    page = pages[OWN]
    assert [page.select_one(f"a.{way}-page")["href"] for way in ("prev", "next")] == [
        "00_start_here.html",
        "03_gradients.html",
    ]
    text = page.article.get_text()
    assert all(
        words in text for words in ("It costs $5 or $10. See lesson 5", "Is a*b*c < 4?", "The sum is 123.")
    )
    assert page.select("h1 math") and page.select("td math") and page.select("img[alt='A dot']")
    assert page.select("details[data-opened-by=our_rows] img") and page.select(
        "details[data-opened-by] table"
    )


@pytest.mark.slow
def test_an_explorers_picture_loses_its_note_about_the_cell_and_gains_a_link(site, pages):
    from course_lib.widgets.scene import LEADING, MARGIN

    picture = pages[GRADIENTS].select_one("a.caption").find_previous("img")
    explorer = course_lib.explore.gradient_arrow()
    with Image.open(site / "lessons" / picture["src"]) as shown:
        assert shown.height == explorer.scene.still(explorer.text).height - LEADING - MARGIN
    assert picture["alt"].startswith(explorer.title)


@pytest.mark.slow
def test_the_manual_and_every_public_function_are_there(pages):
    assert {f"manual/{path.stem}.html" for path in manual.FOLDER.glob("*.md")} < pages.keys()
    stub = ast.parse((manual.FOLDER.parent / "course_lib" / "__init__.pyi").read_text(encoding="utf-8"))
    functions = {each.names[0].name for each in stub.body if each.module}
    headings = {heading.code.get_text() for heading in pages["reference.html"].select("h3")}
    assert functions | {"model.effects", "plots.line", "datasets.ames", "explore.model"} <= headings
    assert "cl.cost(X, y, w, b)" in pages["reference.html"].select_one("#cost").get_text()


@pytest.mark.slow
@pytest.mark.browser
def test_a_prediction_is_answered_and_then_shows_its_explanation_and_figure(tab):
    tab.host.sent.clear()
    tab.goto(tab.host.address + GRADIENTS)
    assert sum(tab.host.sent.values()) < LARGEST_PAGE
    question, prediction = catalogue.ITEMS["smaller_h"], tab.locator(".prediction[data-key*=smaller_h]")
    figure = tab.locator("[data-opened-by=smaller_h] img")
    assert not figure.is_visible() and question.why not in prediction.inner_text()
    prediction.get_by_role("button", name="a", exact=True).click()
    assert figure.is_visible() and figure.evaluate("image => image.naturalWidth") > 0
    assert question.replies["a"] in prediction.inner_text() and question.why in prediction.inner_text()

    prediction = tab.locator(".prediction[data-key*=slope_minus_ten]")
    for typed, reply in ("one", "Answer with one number"), ("1", "The size is right"), ("−2/2", "Correct"):
        prediction.locator("input").fill(typed)
        prediction.locator("input").press("Enter")
        assert reply in prediction.get_by_role("status").inner_text()
        assert ("The answer is" in prediction.inner_text()) == (typed != "one")


@pytest.mark.slow
@pytest.mark.browser
def test_the_page_reads_a_typed_number_as_the_checker_does(tab):
    tab.goto(tab.host.address + GRADIENTS)
    typed = [
        "2.5",
        "2,5",
        "0,125",
        "30,000",
        "1 000",
        "−1/4",
        "-$1,200.50",
        "12%",
        "3k",
        "1e-3",
        ".5",
        "1,2,3",
        "1/0",
        "",
    ]
    on_the_page = tab.evaluate("all => all.map(readNumber).map(x => Number.isFinite(x) ? x : null)", typed)
    assert on_the_page == [(number := read_number(each)) and pytest.approx(number.value) for each in typed]


@pytest.mark.slow
@pytest.mark.browser
def test_no_line_is_cut_off_on_a_phone_and_the_front_page_fits_its_screen(tab):
    tab.goto(tab.host.address + GRADIENTS)
    tab.evaluate("dispatchEvent(new Event('beforeprint')); document.fonts.ready")
    assert tab.locator("details.hint:not([open])").count() == 0
    too_wide = (
        "all => all.filter(each => each.scrollWidth > each.clientWidth + 2).map(each => each.textContent)"
    )
    assert tab.locator("html, pre, .output, .table-wrapper, math[display=block]").evaluate_all(too_wide) == []
    tab.goto(tab.host.address)
    assert tab.locator("article .caption").first.bounding_box()["y"] < tab.viewport_size["height"]


@pytest.mark.slow
@pytest.mark.browser
def test_search_finds_a_lesson(tab):
    tab.goto(f"{tab.host.address}search.html?q=central+difference")
    tab.locator("ul.search a[href*='03_gradients']").first.wait_for()
    assert "found" in tab.locator(".search-summary", has_text="finished").inner_text()
