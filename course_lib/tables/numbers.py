"""Numbers as people write them: 1,234.5 and 1.234,5, $12, 12 %, (12) and −12."""

import re
from collections.abc import Collection
from typing import NamedTuple, TypeAlias

Cell: TypeAlias = str | float  # a float comes from a workbook, where it needs no interpreting
Decimal: TypeAlias = str | dict[str | int, str] | None

_PLAIN_SIGNS = str.maketrans("−–－．，’\u2009\u202f", "---.,'  ")
_CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫₱₦฿]"
_DRESSED = re.compile(
    rf"(?P<before>[-+(]?(?:(?:{_CURRENCY}) *)?[-+(]?) ?(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)"
    rf"(?P<power>[eE][-+]?\d{{1,3}})?(?P<after>\)? ?(?:{_CURRENCY}|%)?[-)]?)"
)
_GROUPED = r"(?:\d*|[1-9]\d{{0,2}}(?:[{0} ']\d{{3}})+|[1-9]\d?(?:{0}\d\d)+{0}\d{{3}})(?:[{1}]\d*)?"
_WITH_POINT = re.compile(_GROUPED.format(",", "."))
_WITH_COMMA = re.compile(_GROUPED.format(r"\.", ","))
_NOT_PLAIN = re.compile(r"^(?!$|-?(0|[1-9]\d{0,15})(\.\d+)?([eE][-+]?\d\d?)?$)", re.MULTILINE)
_PROOF_OF_POINT = re.compile(r"\.(?!\d{3}$)|\b0\.", re.MULTILINE)


class Number(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma. None where it cannot be that."""

    point: float | None
    comma: float | None
    unit: str = ""


def read_number(cell: Cell) -> Number | None:
    """Return the ways to read a cell as a number, or None if there are none."""
    if isinstance(cell, float):
        return Number(cell, cell)
    match = _DRESSED.fullmatch(cell.translate(_PLAIN_SIGNS)) if len(cell) < 100 else None
    if not match:
        return None
    dress = match["before"] + match["after"]
    signs, unit = re.sub(r"[^-+()]", "", dress), re.sub(r"[-+() ]", "", dress)
    if signs not in ("", "+", "-", "()"):
        return None
    sign = "-" if signs in ("-", "()") else ""
    power = int((match["power"] or "e0")[1:]) - 2 * ("%" in unit)
    digits = match["digits"]
    bare_digits = digits.replace(" ", "").replace("'", "")
    point = comma = None
    if _WITH_POINT.fullmatch(digits):
        point = float(f"{sign}{bare_digits.replace(',', '')}e{power}")
    if _WITH_COMMA.fullmatch(digits) and not (match["power"] and "." in digits):
        comma = float(f"{sign}{bare_digits.replace('.', '').replace(',', '.')}e{power}")
    return None if point is None and comma is None else Number(point, comma, unit)


def plain_column(cells: Collection[Cell]) -> list[float] | None:
    """Read a column at once if it holds only blanks and plain numbers that leave no doubt, as most do."""
    lines = "\n".join(map(str, cells))
    plain = lines.count("\n") == len(cells) - 1 and not _NOT_PLAIN.search(lines)
    if plain and ("." not in lines or _PROOF_OF_POINT.search(lines)):
        return [float("nan" if cell == "" else cell) for cell in cells]
    return None


def proven_marks(numbers: Collection[Number]) -> set[str]:
    """Return the decimal marks that some value cannot do without: 0.5 proves the point, 7,4 the comma."""
    return {"." if n.comma is None else "," for n in numbers if n.point is None or n.comma is None}


def doubtful(numbers: dict[Cell, Number]) -> list[str]:
    """Return the cells, such as 25.461, whose value depends on which mark is the decimal one."""
    return [str(cell) for cell, n in numbers.items() if n.point != n.comma and None not in n]


def decimal_mark(
    numbers: dict[Cell, Number], in_file: set[str], separator: str, told: str | None
) -> str | None:
    """Return a column's decimal mark, or None if only the user can know.

    The column's own values count first, then what the user said, then the rest of the file.
    """
    own, unsure = proven_marks(numbers.values()), doubtful(numbers)
    points, units = any("." in cell for cell in unsure), {number.unit for number in numbers.values()}
    groups_with_points = any(n.point is None and "." in str(cell) for cell, n in numbers.items())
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
