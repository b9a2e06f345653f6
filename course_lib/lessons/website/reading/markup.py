"""Small pieces of a page, in the Markdown that Sphinx reads."""

from html import escape
from urllib.parse import quote

from ....checker.page import fenced


def raw(html: str) -> str:
    """Return HTML that Sphinx will pass through unchanged."""
    return fenced(html, "{raw} html")


def folded(summary: str, html: str, attributes: str = "") -> str:
    """Return HTML that shows only its summary until that is clicked."""
    return f"<details {attributes}><summary>{summary}</summary>{html}</details>"


def app_link(lesson: str, words: str, look: str = "", root: str = "../") -> str:
    """Return a link that opens the lesson in JupyterLite."""
    address = f"{root}app/lab/index.html?path={quote(lesson)}.ipynb"
    return f'<a class="to-app {look}" href="{address}">{escape(words)}</a>'
