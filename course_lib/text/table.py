"""Tables for a notebook or a terminal, in which a name or a price is only ever text."""

from collections.abc import Iterable
from html import escape

import pandas as pd

NO_FORMULAS = "tex2jax_ignore mathjax_ignore"  # without these classes, MathJax typesets a name like "$ per $"


class PlainFrame(pd.DataFrame):
    """A DataFrame whose cells and labels a notebook does not mistake for formulas."""

    @property
    def _constructor(self) -> type["PlainFrame"]:
        return PlainFrame

    def _repr_html_(self) -> str | None:
        html = super()._repr_html_()  # type: ignore[misc]
        return html and f'<div class="{NO_FORMULAS}">{html}</div>'


def as_text(caption: str, table: pd.DataFrame, notes: Iterable[str] = ()) -> str:
    """Return the caption, under it the whole table, and then the notes."""
    return "\n".join([caption, table.to_string(), *notes])


def as_html(caption: str, table: pd.DataFrame, notes: Iterable[str] = ()) -> str:
    """Return the caption, under it the whole table at the left of the page, and then the notes."""
    html = table.to_html(border=0).replace("<table", '<table style="margin-left: 0"', 1)
    lines = "<br>".join(map(escape, notes))
    below = f'<p class="{NO_FORMULAS}">{lines}</p>' if lines else ""
    return f'<div class="{NO_FORMULAS}"><p>{escape(caption)}</p>{html}</div>{below}'
