import base64
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from nbformat import v4

from course_lib.command.cli import main
from course_lib.lessons import originals
from course_lib.lessons.originals import CourseError
from course_lib.lessons.pages import dollars, hand_in, markdown

PRICES = [
    "From $300 to $400.",
    "$300-$400, or US$300/US$400",
    "**$300** and **$400k**",
    "Between 300$ and 400$ a foot",
    "Price ($) against tax ($)",
    "In $/sqft and $/room",
    "In $ per foot, or in $ per room",
    "From $ 300 to $ 400",
    "$300 + $200 = $500",
    "About $300 (in k$)",
    "$300 for one,\n$400 for two",
]
MIXED = {
    "It costs $300, so $w$ is $2x + 1$ and not $400.": ["$w$", "$2x + 1$"],
    "$300 ($w_1$) and $\\alpha$": ["$w_1$", "$\\alpha$"],
    "2$\\times$3, $ x + y $ and $ z $": ["$\\times$", "$ x + y $", "$ z $"],
    "$$a\n= \\$5$$ and `$b$`": ["$$a\n= \\$5$$"],
    "```\n$a$\n```\n\n    $b$\n\n[$c$](http://a.b/$d$)": ["$c$"],
    "\\$3 and <span>\\$</span>4 and $5$": ["$5$"],
}
PIXEL = "R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="


class Page(HTMLParser):
    def __init__(self, cells, folder):
        super().__init__()
        self.tags, self.text = [], ""
        (folder / "n.ipynb").write_bytes(originals.encode(v4.new_notebook(cells=cells)))
        self.feed(hand_in.page(folder / "n.ipynb").decode().partition("<body>")[2])

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def showing(*bundles):
    return v4.new_code_cell(outputs=[v4.new_output("display_data", bundle) for bundle in bundles])


@pytest.mark.parametrize("typed", PRICES)
def test_prices_come_out_as_typed(typed, tmp_path):
    assert Page([v4.new_markdown_cell(typed)], tmp_path).text.strip() == typed.replace("*", "")


@pytest.mark.parametrize(("typed", "formulas"), MIXED.items())
def test_formulas_are_told_from_prices_and_code(typed, formulas):
    assert [piece["formula"] for piece in dollars.PIECES.finditer(typed) if piece["formula"]] == formulas


@pytest.mark.parametrize("path", originals.paths(), ids=lambda path: path.stem)
def test_every_formula_in_a_lesson_is_drawn(path):
    for cell in originals.read(path).cells:
        if cell.cell_type == "markdown":
            assert "$" not in [piece["price"] for piece in dollars.PIECES.finditer(cell.source)], cell.source
            html = re.sub(r"<!--.*?-->|<pre>.*?</pre>", "", markdown.as_html(cell.source), flags=re.DOTALL)
            assert not re.search(r"\\[a-zA-Z]|<code>\$|<mi>&</mi>", html), cell.source


def test_nothing_in_a_notebook_can_run_or_fetch(tmp_path):
    hostile = """<script>alert(1)</script><img src="http://127.0.0.1:9/a.png" onerror="alert(1)">
        <a href="javascript:alert(1)">a</a><iframe src="a.html"></iframe><svg onload="alert(1)"></svg>
        <link rel="stylesheet" href="a.css"><meta http-equiv="refresh" content="0"></section></body>"""
    cells = [
        v4.new_markdown_cell(hostile),
        v4.new_markdown_cell(
            r"$\text{<script>alert(1)</script>} \href{javascript:alert(1)}{a}$ [a](javascript:a)"
        ),
        v4.new_raw_cell(hostile),
        v4.new_code_cell(hostile, outputs=[v4.new_output("stream", text=hostile)]),
        showing(*({kind: hostile} for kind in ("text/html", "text/markdown", "text/latex", "text/plain"))),
        showing(
            {"image/svg+xml": hostile}, {"application/javascript": "alert(1)"}, {"image/png": '"><script>'}
        ),
    ]
    page = Page(cells, tmp_path)
    assert not {tag for tag, _ in page.tags} & {"script", "iframe", "link", "meta"}
    for _, attributes in page.tags:
        assert not any(name.startswith("on") or name == "href" for name in attributes)
        assert attributes.get("src", "data:image/").startswith("data:image/")


def test_pictures_are_inside_the_page(tmp_path):
    (tmp_path / "my plot.gif").write_bytes(base64.b64decode(PIXEL))
    cells = [
        v4.new_markdown_cell("![a](attachment:a%20b.gif)", attachments={"a b.gif": {"image/gif": PIXEL}}),
        v4.new_markdown_cell("![a](my%20plot.gif) ![a](lost.png) ![a](n.ipynb)"),
        showing({"image/gif": PIXEL, "text/html": "<div></div><script>draw()</script>"}),
    ]
    page = Page(cells, tmp_path)
    assert [picture["src"] for picture in page.all("img")] == [f"data:image/gif;base64,{PIXEL}"] * 3
    assert page.text.count("was left out") == 2


def test_a_written_answer_is_set_apart_from_the_model_answer(tmp_path):
    mine = v4.new_markdown_cell("It adds $120, and p < 0.05.", metadata={"tags": ["own-words"]})
    page = Page([mine, v4.new_markdown_cell("<details><summary>Model answer</summary></details>")], tmp_path)
    assert page.all("section") == [{"class": "own-words"}, {}]
    assert "My answerIt adds $120, and p < 0.05." in page.text


def test_a_broken_formula_shows_as_typed(tmp_path):
    assert Page([v4.new_markdown_cell("$x^$")], tmp_path).text.strip() == "$x^$"


def test_a_damaged_output_is_named(tmp_path):
    cell = {"cell_type": "code", "metadata": {}, "source": "", "outputs": [{"output_type": "error"}]}
    (tmp_path / "n.ipynb").write_text(json.dumps({"cells": [cell], "metadata": {}}))
    with pytest.raises(CourseError, match="not a valid notebook"):
        hand_in.page(tmp_path / "n.ipynb")


def test_handing_in_writes_over_nothing(release, snapshot):
    main(["copy"])
    folder = Path("my-lessons")
    (folder / "01_line.html").write_text("my page")
    before = snapshot(folder)
    for name in "1", "01_line.ipynb", "my-lessons/01_line.ipynb":
        main(["hand-in", name])
    after = snapshot(folder)
    assert before.items() < after.items()
    assert sorted(path.name for path in after.keys() - before) == [f"01_line_{k}.html" for k in (2, 3, 4)]
