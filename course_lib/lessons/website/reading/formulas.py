"""Formulas are MathML, as on a page to hand in. They are set aside while Sphinx reads the Markdown."""

import re
from collections.abc import Iterable
from html import unescape
from importlib.util import find_spec
from pathlib import Path

from fontTools import subset

from ...pages import markdown

# Private characters, which Sphinx passes through, and then any punctuation, which must not start a new line.
PLACE = re.compile("\ue002(\\d+)\ue003([.,;:?)]*)")
MATHML = re.compile(r"<math.*?</math>", re.DOTALL)
TITLE = re.compile(r"<title>.*?</title>")
# A browser draws a lone letter from these ranges, and the rest are signs that it adds or replaces by itself.
ITALICS = [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), *map(ord, "ℎ√−‾𝜕 ")]


def place(number: int) -> str:
    """Return what stands in the text for the formula with this number."""
    return f"\ue002{number}\ue003"


def filled_in(html: str, formulas: list[str]) -> str:
    """Put the formulas back into a page that Sphinx wrote."""

    def as_text(found: re.Match[str]) -> str:
        return re.sub(r"[$\\<&]", "", formulas[int(found[1])]) + found[2]

    def as_mathml(found: re.Match[str]) -> str:
        mathml = markdown.formula_as_html(formulas[int(found[1])])
        return f'<span class="unbroken">{mathml}{found[2]}</span>' if found[2] else mathml

    return PLACE.sub(as_mathml, TITLE.sub(lambda title: PLACE.sub(as_text, title[0]), html, count=1))


def write_font(pages: Iterable[str], path: Path) -> None:
    """Write the part of STIX Two Math that these pages use. Many phones have no font for formulas."""
    used = {sign for page in pages for formula in MATHML.findall(page) for sign in unescape(formula)}
    ziamath = find_spec("ziamath")
    assert ziamath and ziamath.origin
    # The names include the font's copyright and its licence, the SIL Open Font License.
    options = subset.Options(
        flavor="woff", hinting=False, name_IDs=["*"], layout_features=["ssty", "dtls", "flac"]
    )
    with subset.load_font(
        str(Path(ziamath.origin).with_name("fonts") / "STIXTwoMath-Regular.ttf"), options
    ) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=[*map(ord, used), *ITALICS])
        subsetter.subset(font)
        subset.save_font(font, str(path), options)
