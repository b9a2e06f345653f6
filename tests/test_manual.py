"""The glossary, the README and the docs agree with the lessons and with each other."""

import re
from pathlib import Path

import nbformat
import pytest

from tests.test_notebooks import each_lesson
from tools.lesson_times import BOLD, TERM, UNSEEN, minutes_by_part

ROOT = Path(__file__).parents[1]
GLOSSARY = ROOT / "notebooks" / "glossary.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
MENU_ITEM = re.compile(
    r"[A-Z][a-z]+ .*\b[A-Z][a-z]+ [A-Z][a-z]+"
)  # such as "Start a Project with This Table"
# Where a lesson's sentence needs other words than the glossary's heading.
LISTED_AS = {
    "controlling for": "control for",
    "normal distribution": "normal (Gaussian) distribution",
    "normal Q–Q plot": "Q–Q plot",
    "standard error of the slope": "standard error",
}


def stems(term):
    """Return the words without their endings, so that "diverges" matches "diverge"."""
    return "".join(f" {re.sub(r'(es|ed|e|s)$', '', word)} " for word in re.findall(r"[\w²]+", term.lower()))


def prose(page):
    return CODE.sub("", page.read_text("utf-8"))


def anchors(page):
    text = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_lesson
def test_every_bold_term_is_in_the_glossary(path):
    headings = [stems(term) for term in re.findall(r"^\| \*\*(.+?)\*\*", prose(GLOSSARY), re.MULTILINE)]
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown"]
    bold = BOLD.findall(CODE.sub("", UNSEEN.sub("", "\n".join(cells))))
    terms = [LISTED_AS.get(term, term) for term in bold if TERM.fullmatch(term) and not MENU_ITEM.match(term)]
    assert [term for term in terms if not any(stems(term) in heading for heading in headings)] == []


@pytest.mark.parametrize("page", [*PAGES, GLOSSARY], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor.lower() in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_lesson_and_every_page():
    readme = prose(ROOT / "README.md")
    for path in [*PAGES[1:], *(ROOT / "notebooks").glob("[0-9]*.ipynb")]:
        assert f"({path.relative_to(ROOT).as_posix()})" in readme


@each_lesson
def test_the_readme_gives_its_time_to_about_the_nearest_half_hour(path):
    hours = re.search(rf"{path.name}\) \|.*\| ([\d.]+) \|$", prose(ROOT / "README.md"), re.MULTILINE)[1]
    assert 60 * float(hours) == pytest.approx(sum(minutes_by_part(nbformat.read(path, 4)).values()), abs=20)
