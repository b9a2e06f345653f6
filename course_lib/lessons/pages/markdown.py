"""Markdown as HTML, with its formulas as MathML and its prices as they were typed."""

import re
from html import escape

import mistune
from latex2mathml.converter import convert

from .dollars import PIECES

_PLACE = re.compile("\ue000(\\d+)\ue001")  # private characters, which Markdown passes through
_DELIMITED = re.compile(r"(\$\$?|\\\\[(\[])(.*?)(?:\$\$?|\\\\[)\]])", re.DOTALL)
_RESPELLINGS = {  # what latex2mathml draws badly, and the same thing in a form that it draws well
    r"(\\(?:begin|end))\{(?:aligned|align|split)\}": r"\1{align*}",
    r"\\(?:begin|end)\{equation\*?\}": "",
    r"(?<!\\left)(?<!\\right)\\[lr]Vert\b": r"\\|",
    r"\{,\}": r"\\text{,}",
    ":=": r"\\coloneqq ",
}
_CORRECTIONS = {  # MathML that a browser spaces or shapes unlike TeX, and what to write in its place
    r"<mo[^>]*>&#x0005E;</mo></mover>": '<mo stretchy="false">\u02c6</mo></mover>',  # a caret is too large
    r"<mo[^>]*>&#x0007E;</mo></mover>": '<mo stretchy="false">\u02dc</mo></mover>',
    r"<mi>&#x000B1;</mi>": "<mo>±</mo>",
    r"<mi>&#x0007E;</mi>": "<mo>∼</mo>",
    r"<mo>&#x0002F;</mo>": '<mo lspace="0" rspace="0">/</mo>',
    # The sign of a negative number, after =, (, a comma or ≈.
    r"(&#x000(?:3D|28|2C);</mo>|&#x02248;</mo>)<mo>(?=&#x02212;)": r'\1<mo form="prefix">',
    r"<mi>(log|exp)</mi>": r'<mo lspace="0.17em" rspace="0.1em">\1</mo>',
    r"<mo>&#x02202;</mo>": "<mi>∂</mi>",
    r"<mover>(?=<mi>[^<]*</mi><mo)": '<mover accent="true">',  # or a bar is drawn as small as an index
    r"<mi>(?=&#x003(?:9[1-9A-F]|A[0-9]);)": '<mi mathvariant="normal">',  # Greek capitals are upright
}
_RENDERER = mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True)  # `cleaned` judges those
_to_html = mistune.create_markdown(renderer=_RENDERER, plugins=["strikethrough", "table", "url"])


def as_html(markdown: str) -> str:
    """Return the HTML, which is not yet safe to show."""
    formulas: list[str] = []

    def set_aside(piece: re.Match[str]) -> str:
        if piece["formula"]:
            formulas.append(formula_as_html(piece["formula"]))
            return f"\ue000{len(formulas) - 1}\ue001"
        return "$" if piece["price"] else piece[0]

    html = str(_to_html(PIECES.sub(set_aside, markdown.replace("\ue000", ""))))
    return _PLACE.sub(lambda place: formulas[int(place[1])], html)


def formula_as_html(written: str) -> str:
    """Return the MathML of a formula, which is given with its delimiters."""
    delimited = _DELIMITED.fullmatch(written)
    opening, tex = delimited.groups() if delimited else ("$$", written)
    for written_as, drawn_as in _RESPELLINGS.items():
        tex = re.sub(written_as, drawn_as, tex)
    try:
        mathml = convert(tex, display="inline" if opening in ("$", r"\\(") else "block")
    except Exception:  # it raises many kinds, with no common base
        return f"<code>{escape(written)}</code>"
    for written_as, drawn_as in _CORRECTIONS.items():
        mathml = re.sub(written_as, drawn_as, mathml)
    return mathml
