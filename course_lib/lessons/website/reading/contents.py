"""The front page, which also holds the site's table of contents."""

from collections.abc import Iterable, Mapping
from html import escape
from urllib.parse import quote

from ....checker.page import fenced
from ... import originals
from .markup import app_link, raw

FRONT_PAGE = """\
---
hide-toc: true
---

# {title}

This course teaches linear regression: how to fit a line to data, and how far to trust it. You guess each
result, derive it, and then write it in Python. You need a little Python and calculus, and no statistics.

{buttons}

**Do the course** opens the app, which runs Python in your browser. There is nothing to install. The app
checks your answers, and keeps your work in this browser.

**Read the course** shows the same lessons as pages, which also suit a phone or a printer.

{contents}
"""
PUNCTUATION = frozenset("\\`*_{}[]<>&#$!")


def front_page(lessons: list[str], groups: Mapping[str, Iterable[str]]) -> str:
    """Return the page, given the lessons' names in order, and the names of the pages under each caption."""
    do = app_link(lessons[0], "Do the course", "button", root="")
    read = f'<a class="button" href="lessons/{escape(quote(lessons[0]))}.html">Read the course</a>'
    lists = [
        fenced("\n".join([f":caption: {caption}", ":maxdepth: 1", "", *pages]), "{toctree}")
        for caption, pages in groups.items()
    ]
    title = "".join(f"&#{ord(sign)};" if sign in PUNCTUATION else sign for sign in originals.title())
    return FRONT_PAGE.format(title=title, buttons=raw(f"<p>{do} {read}</p>"), contents="\n\n".join(lists))
