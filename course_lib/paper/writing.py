"""Write the numbers, sums and tables of a problem. A formula may hold ×, − and 1,200 as they are."""

from collections.abc import Iterable, Mapping, Sequence

from ..text.wording import number
from .problem import Number

MOST_EXACT_FIGURES = 6
MOST_DECIMALS = 12


def is_short(value: Number) -> bool:
    """Say whether a value can be written out exactly in a few figures, as 0.125 can and 1/3 cannot."""
    return float(f"{float(value):.{MOST_EXACT_FIGURES}g}") == float(value)


def num(value: Number, figures: int = 4) -> str:
    """Write a number: exactly if it is short, and otherwise rounded."""
    text = number(float(value), max(MOST_EXACT_FIGURES, figures) if is_short(value) else figures)
    if "e-" in text and abs(value) > 10**-MOST_DECIMALS:
        return f"{float(text.replace('−', '-')):.{MOST_DECIMALS}f}".rstrip("0").replace("-", "−")
    return text


def gives(value: Number) -> str:
    """Write the end of a line of working: "= 2.5" or "≈ 0.3333"."""
    return f"{'=' if is_short(value) else '≈'} {num(value)}"


def term(value: Number) -> str:
    """Write a number to follow a sign, or to be squared: in brackets if it is negative."""
    return f"({num(value)})" if value < 0 else num(value)


def plus(value: Number) -> str:
    """Write "+ 3" or "− 3"."""
    return f"{'−' if value < 0 else '+'} {num(abs(float(value)))}"


def total(values: Iterable[Number]) -> str:
    """Write "3 − 2 + 1"."""
    return " ".join(plus(value) if place else num(value) for place, value in enumerate(values))


def squares(values: Iterable[Number]) -> str:
    """Write "3^2 + (−2)^2"."""
    return " + ".join(f"{term(value)}^2" for value in values)


def products(left: Iterable[Number], right: Iterable[Number]) -> str:
    """Write "3 × 1 + (−2) × 4"."""
    return " + ".join(f"{term(a)} × {term(b)}" for a, b in zip(left, right, strict=True))


def over(top: Number | str, bottom: Number | str) -> str:
    """Write a fraction."""
    top, bottom = (part if isinstance(part, str) else num(part) for part in (top, bottom))
    return rf"\dfrac{{{top}}}{{{bottom}}}"


def root(inside: Number | str) -> str:
    """Write a square root."""
    return rf"\sqrt{{{inside if isinstance(inside, str) else num(inside)}}}"


def vector(values: Iterable[Number]) -> str:
    """Write "(3, −2, 1)"."""
    return f"({', '.join(map(num, values))})"


def matrix(rows: Iterable[Iterable[Number]]) -> str:
    """Write a matrix."""
    body = r" \\ ".join(" & ".join(map(num, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def line(w: Number, b: Number) -> str:
    """Write "ŷ = 2x − 3"."""
    slope = {1: "", -1: "−"}.get(int(w), num(w)) if w == int(w) else num(w)
    return rf"\hat y = {slope}x {plus(b)}" if b else rf"\hat y = {slope}x"


def model(b: Number, weights: Mapping[str, Number], target: str = "price") -> str:
    """Write "price = 50 + 3·size − 2·age"."""
    terms = " ".join(rf"{plus(weight)} \cdot \text{{{name}}}" for name, weight in weights.items())
    return rf"\text{{{target}}} = {num(b)} {terms}"


def table(rows: Mapping[str, Sequence[Number | str]]) -> str:
    """Write a table as a paragraph of its own. Each row has a name, and the first row is the heading."""
    cells = [
        [name, *(value if isinstance(value, str) else num(value) for value in values)]
        for name, values in rows.items()
    ]
    cells.insert(1, [":--", *["--:"] * (len(cells[0]) - 1)])
    return "\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in cells) + "\n\n"


def data(noun: str, columns: Mapping[str, Sequence[Number | str]]) -> str:
    """Write a small data set, with its observations numbered from 1 across the top."""
    count = len(next(iter(columns.values())))
    return table({noun: range(1, count + 1), **columns})
