"""The libraries that read workbooks: calamine, or where it has no build, as in a browser, openpyxl."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

Corner: TypeAlias = tuple[int, int]  # a row and a column, from 0
Contents: TypeAlias = tuple[list[list[Any]], list[tuple[Corner, Corner]]]  # the rows, and the merged ranges


class UnreadableWorkbook(Exception):
    """The library could not make sense of the file."""


@dataclass(frozen=True)
class Book:
    """A workbook's sheets. In their rows an empty cell is "", and an error is a word such as #DIV/0!."""

    names: list[str]
    visible: list[str]
    contents: Callable[[str], Contents]


def open_book(data: bytes, is_xlsx: bool, is_ods: bool) -> Book:
    try:
        return _with_calamine(data, merges=not is_ods)  # calamine has no merged ranges for .ods
    except ImportError:
        if is_xlsx:
            return _with_openpyxl(data)
        raise ValueError(
            "An .xls or .ods workbook needs the package python-calamine, which is not installed and cannot "
            "run in a browser. Open the file in a spreadsheet program, and save it as .xlsx or CSV."
        ) from None


def _with_calamine(data: bytes, merges: bool) -> Book:
    from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

    def contents(name: str) -> Contents:
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
        except CalamineError as error:
            raise UnreadableWorkbook from error
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        plain = [[cell.value if isinstance(cell, CellError) else cell for cell in row] for row in rows]
        return plain, sheet.merged_cell_ranges if merges else []

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError as error:
        raise UnreadableWorkbook from error
    shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    visible = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown]
    return Book(book.sheet_names, visible, contents)


def _with_openpyxl(data: bytes) -> Book:
    import openpyxl

    def contents(name: str) -> Contents:
        rows = [["" if cell is None else cell for cell in row] for row in book[name].values]
        bounds = [merged.bounds for merged in book[name].merged_cells.ranges]
        return rows, [((top - 1, left - 1), (bottom - 1, right - 1)) for left, top, right, bottom in bounds]

    try:
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except (OSError, ValueError, TypeError, SyntaxError) as error:
        raise UnreadableWorkbook from error
    if not book.worksheets:  # as for Excel's "strict" format
        raise UnreadableWorkbook
    visible = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return Book([sheet.title for sheet in book.worksheets], visible, contents)
