"""Numbers as people write them: 1,234.5 and 1.234,5, $12, 12 %, (12), −12 and 12 kg."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from .cells import Cell

Decimal: TypeAlias = str | dict[str | int, str] | None

NO_TEXT = {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}
NO_NUMBER = {cell.lower() for cell in NO_TEXT} | NO_TEXT | {"none", "None", "n.a.", "<na>"}
NO_NUMBER |= {"-", "--", "–", "—", ".", "..", "...", "…", ":", "$-"}
NO_NUMBER |= {"*" * length for length in range(3, 9)}  # as NASA writes a gap

# Eurostat's letters, which come in this order, and the marks of footnotes: 23.6 p, 23.6 [r], 23.6*
_MARK = r"\*{1,3}|[†‡]|\([a-z]{1,3}\)|\[(?:[a-z]{1,3}|(?:note )?\d\d?)\]"
_FLAG = re.compile(rf"(?!in$)b?c?d?e?f?i?n?p?r?s?u?z?|{_MARK}")
_FLAGGED_GAP = re.compile(r": ?[@|]?[a-z]{1,4}|\[[cwxz]\]", re.IGNORECASE)
MULTIPLIERS = {"k": 3, "thousand": 3, "m": 6, "mn": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
MULTIPLIERS |= {"t": 12, "tn": 12, "trillion": 12}  # as powers of ten
LABEL_LETTERS = ("K", "k", "M", "B", "T")  # straight after digits, these are multipliers or part of a label

_PLAIN_SIGNS = str.maketrans("−–－．，’\u2009\u202f", "---.,'  ")
_CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫₱₦฿]|USD|EUR|GBP|CHF|INR|Rs\.?"
_MEASURE = r"(?:[^\W\d_²³]|[°℃㎡/])(?:[^\W\d_]|[°/·. ]){0,19}"
_DRESSED = re.compile(
    rf"(?P<before>[-+(]?(?:(?:{_CURRENCY}) *)?[-+(]?) ?"
    r"(?P<figure>(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<power>[eE][-+]?\d{1,3})?)"
    rf"(?P<after>\)? ?(?:{_CURRENCY}|%)?[-)]?)(?P<measure> ?(?:{_MEASURE}|{_MARK}))??"
)
# Flat 12A, 3rd class, 1 - Poor, 4 pm, 1 March, 12 High Street
_NO_MEASURE = re.compile(
    r"[AC-JLN-SU-Za-fijnopqru-z]|(st|nd|rd|th)\b.*| ?[-–].*"
    r"|(?i: ?([ap]\.?m\.?|bis)| .+ (st|street|rd|road|ave|avenue|lane)\.?)"
    r"| ?(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
)
_GROUPED = r"(?:\d*|[1-9]\d{{0,2}}(?:[{0} ']\d{{3}})+|[1-9]\d?(?:{0}\d\d)+{0}\d{{3}})(?:[{1}]\d*)?"
_WRITTEN_WITH = {".": re.compile(_GROUPED.format(",", ".")), ",": re.compile(_GROUPED.format(r"\.", ","))}
_BARE = {
    ".": str.maketrans("−–－．", "---.", ",， '’\u2009\u202f"),
    ",": str.maketrans("−–－,，", "---..", ".． '’\u2009\u202f"),
}
_PLAIN = r"-?(0|[1-9]\d{{0,15}})([{}]\d+)?([eE][-+]?\d\d?)?"


class Number(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma. None where it cannot be that."""

    point: float | None
    comma: float | None
    unit: str = ""  # a currency, or %
    measure: str = ""  # such as kg
    figure: slice = slice(None)  # where the digits are
    sign: str = ""
    power: int = 0  # of ten, by which to multiply: −2 for 5%, and 3 for 850K

    @property
    def is_flagged(self) -> bool:
        """Whether what follows the number could be a flag, such as p for provisional."""
        return bool(self.measure and _FLAG.fullmatch(self.measure))

    def read(self, cells: Iterable[str], mark: str) -> list[float]:
        """Read cells that are written like this one, with this decimal mark unless it must be the other."""
        mark = "," if self.point is None else "." if self.comma is None else mark
        figure, sign, power = self.figure, self.sign, f"e{self.power}" if self.power else ""
        bare = "\n".join([cell[figure] for cell in cells]).translate(_BARE[mark])
        return [*map(float, (sign + bare.replace("\n", f"{power} {sign}") + power).split())]


@lru_cache(maxsize=10_000)
def read_number(cell: Cell) -> Number | None:
    """Return the ways to read a cell as a number, or None if there are none."""
    if isinstance(cell, float):
        return Number(cell, cell)
    match = _DRESSED.fullmatch(_with_powers(cell).translate(_PLAIN_SIGNS)) if len(cell) < 100 else None
    if not match:
        return None
    dress, measure = match["before"] + match["after"], (match["measure"] or "").strip()
    signs, unit = re.sub(r"[^-+()]", "", dress), re.sub(r"[-+() ]", "", dress)
    if signs not in ("", "+", "-", "()") or (match["power"] and ("%" in unit or measure in LABEL_LETTERS)):
        return None
    is_numbered_label = match["digits"].endswith(".")  # 2. Married
    if measure and (is_numbered_label or _NO_MEASURE.fullmatch(cell[match.end("figure") :])):
        return None
    sign, power = "-" if signs in ("-", "()") else "", -2 if "%" in unit else 0
    number = Number(0, 0, unit, measure, slice(*match.span("figure")), sign, power)
    point, comma = (
        number.read([cell], mark)[0] if style.fullmatch(match["digits"]) else None
        for mark, style in _WRITTEN_WITH.items()
    )
    if match["power"] and "." in match["digits"]:
        comma = None
    return None if point is None and comma is None else number._replace(point=point, comma=comma)


def written_alike(cells: np.ndarray) -> list[np.ndarray]:
    """Group the positions of cells that differ only in their digits, other than a leading 0."""
    text = np.frombuffer(_with_powers("\0".join(cells.tolist())).encode(), np.uint8)
    digit = text - ord("0") < 10
    leading_zero = (text == ord("0")) & ~np.append(False, digit)[:-1]
    shapes = np.where(digit & ~leading_zero, np.uint8(ord("1")), text).tobytes().split(b"\0")
    ways = pd.factorize(np.array(shapes[: len(cells)], dtype=object))[0]
    return np.split(np.argsort(ways, kind="stable"), np.bincount(ways).cumsum())[:-1]


def _with_powers(text: str) -> str:
    return text.replace("m2", "m²").replace("m3", "m³").replace("ft2", "ft²")


@lru_cache(maxsize=10_000)
def is_missing(cell: Cell) -> bool:
    """Say whether a cell, in a column of numbers, stands for no value."""
    return str(cell).lower() in NO_NUMBER or _FLAGGED_GAP.fullmatch(str(cell)) is not None


def has_number(row: Iterable[Cell]) -> bool:
    return any(map(read_number, row))


def plain_mark(cells: Iterable[Cell]) -> str | None:
    """Return the decimal mark that plain numbers prove, "" if all are whole, and None for any other cells."""
    values = [str(cell) for cell in cells if cell not in NO_NUMBER]
    for mark in ".,":
        plain = re.compile(_PLAIN.format(mark))
        if values and all(map(plain.fullmatch, values)):
            if all(value.lstrip("-").isdigit() for value in values):
                return ""
            if any(mark in proven_marks([number]) for number in map(read_number, values) if number):
                return mark
    return None


def proven_marks(numbers: Collection[Number]) -> set[str]:
    """Return the decimal marks that some value cannot do without: 0.5 proves the point, 7,4 the comma."""
    return {"." if n.comma is None else "," for n in numbers if n.point is None or n.comma is None}


def doubtful(numbers: dict[str, Number]) -> list[str]:
    """Return the cells, such as 25.461, whose value depends on which mark is the decimal one."""
    return [cell for cell, n in numbers.items() if n.point != n.comma and None not in n]


def decimal_mark(
    numbers: dict[str, Number], in_file: set[str], separator: str, told: str | None
) -> str | None:
    """Return a column's decimal mark, or None if only the user can know.

    The column's own values count first, then what the user said, then the rest of the file.
    """
    own, unsure = proven_marks(numbers.values()), doubtful(numbers)
    points, units = any("." in cell for cell in unsure), {number.unit for number in numbers.values()}
    groups_with_points = any(n.point is None and "." in cell for cell, n in numbers.items())
    if own == {"."} or (own == {","} and (groups_with_points or not points)):
        return own.pop()
    if told or own:
        return told
    if not unsure or in_file == {"."}:
        return "."
    if in_file:
        return "," if in_file == {","} and not points else None
    if separator == ";" or "€" in units:  # both are at home where 1.500 means fifteen hundred
        return None
    commas = any("," in cell for cell in unsure)
    return "." if not commas or separator == "," or units & {"$", "£"} else None
