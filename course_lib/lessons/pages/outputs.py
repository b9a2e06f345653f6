"""A cell's saved output as HTML."""

import re
from html import escape

from nbformat import NotebookNode

from ..stills import WIDGET_VIEW
from . import markdown
from .cleaning import as_address, cleaned

PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
TERMINAL_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
SHOWS_SOMETHING = re.compile(r"<img[^>]* src=|<svg|(^|>)\s*[^<\s]")


def as_html(output: NotebookNode) -> str:
    """Return the richest form of the output that needs no script and no kernel."""
    if output.output_type == "stream":
        return _printed(output.text)
    if output.output_type == "error":
        return _printed("\n".join(output.traceback) or f"{output.ename}: {output.evalue}", "error")
    data = output.data
    if SHOWS_SOMETHING.search(html := cleaned(data.get("text/html", ""))):
        return html
    for kind in PICTURES:
        if kind in data:
            width = output.get("metadata", {}).get(kind, {}).get("width", "")
            picture = as_address(kind, data[kind]), data.get("text/plain", "A figure"), str(width)
            return cleaned('<img src="{}" alt="{}" width="{}">'.format(*map(escape, picture)))
    for kind in "text/markdown", "text/latex":
        if kind in data:
            return cleaned(markdown.as_html(data[kind]))
    return "" if WIDGET_VIEW in data else _printed(data.get("text/plain", ""))


def _printed(text: str, kind: str = "printed") -> str:
    return f'<pre class="{kind}">{escape(TERMINAL_CODE.sub("", text))}</pre>' if text.strip() else ""
