"""Write a notebook, as it was last saved, as one page to hand in."""

import re
from html import escape
from pathlib import Path

from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ...text.wording import counted
from .. import files, originals
from ..copies.outputs import remove_shipped, was_run
from ..originals import CourseError
from ..tags import OWN_WORDS, tagged
from . import markdown, outputs
from .cleaning import cleaned

CODE = HtmlFormatter(cssclass="code")
FORMULA_STYLE = Path(__file__).with_name("formulas.css").read_text(encoding="utf-8")
STYLE = Path(__file__).with_name("hand_in.css").read_text(encoding="utf-8")
NOTHING_RUNS_OR_LOADS = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
{body}
</body>
</html>
"""
PICTURE_WITHOUT_A_SOURCE = re.compile(r"<img(?![^>]* src=)[^>]*>")
LEFT_OUT = '<span class="left-out">[A picture that is not in the notebook or in a file was left out.]</span>'


def write(path: Path) -> tuple[Path, str]:
    """Write the page beside the notebook, under a name that is free. Return that name, and any warning."""
    content, warning = _page_and_warning(path)
    return files.create_numbered(path.with_suffix(".html"), content), warning


def page(path: Path) -> bytes:
    """Return the page for a notebook's file. None of its code is run."""
    return _page_and_warning(path)[0]


def _page_and_warning(path: Path) -> tuple[bytes, str]:
    notebook = originals.read(path)
    try:
        remove_shipped(notebook, path.name)
        body = "\n".join(_cell(cell, path.parent) for cell in notebook.cells)
    except (AttributeError, KeyError, TypeError) as error:
        raise CourseError(f"{path} is not a valid notebook.") from error
    if warning := _what_was_not_run(notebook):
        body = f'<p class="not-run">{warning}</p>\n{body}'
    return document(path.stem, PICTURE_WITHOUT_A_SOURCE.sub(LEFT_OUT, body)), warning


def _what_was_not_run(notebook: NotebookNode) -> str:
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    not_run = sum(not was_run(cell) for cell in code)
    if not not_run:
        return ""
    if not_run == len(code):
        return "This notebook has not been run, so the page shows no results."
    return f"There are no results for {counted(not_run, 'code cell')} of {len(code)}, which had not been run."


def document(title: str, body: str, extra_css: str = "") -> bytes:
    """Return a whole page around some HTML."""
    style = "\n".join([CODE.get_style_defs(".code"), FORMULA_STYLE, STYLE, extra_css])
    html = PAGE.format(policy=NOTHING_RUNS_OR_LOADS, title=escape(title), style=style, body=body)
    return html.encode(errors="replace")


def _cell(cell: NotebookNode, folder: Path) -> str:
    if cell.cell_type == "markdown":
        words = cleaned(markdown.as_html(cell.source), folder, cell.get("attachments"))
        if tagged(cell, OWN_WORDS):  # set apart from the model answer, which is unfolded just below it
            return f'<section class="own-words"><b>My answer</b>{words}</section>'
        return f"<section>{words}</section>"
    if cell.cell_type != "code":
        return f"<section><pre>{escape(cell.source)}</pre></section>"
    shown = [html for html in map(outputs.as_html, cell.get("outputs", [])) if html]
    gives_an_answer_away = tagged(cell, "reveal")
    code = (
        highlight(cell.source, PythonLexer(), CODE)
        if cell.source.strip() and not gives_an_answer_away
        else ""
    )
    return "<section>" + code + "".join(f'<div class="output">{html}</div>' for html in shown) + "</section>"
