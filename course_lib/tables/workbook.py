"""The cells of one sheet of a workbook. The library that reads them cannot tell which are formulas."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pandas as pd

from ..text.wording import listed
from . import cells
from .cells import check_size, first_rows, tidy
from .numbers import has_number
from .sheet_readers import Book, UnreadableWorkbook, open_book

_DAMAGE = (UnreadableWorkbook, zipfile.BadZipFile, zlib.error, KeyError, ElementTree.ParseError)
_CELL = r'<(?:\w+:)?c r="({})(\d+)"([^>]*)(?<!/)>'
_FAR_CELL = re.compile(_CELL.format("[H-X][A-Z][A-Z]") + r".*?</(?:\w+:)?c>", re.DOTALL)  # past MOST_COLUMNS
_FORMULA = re.compile(
    _CELL.format("[A-Z]+") + r"\s*<(?:\w+:)?f\b[^>]*>(?:[^<]*</(?:\w+:)?f>)?\s*(?:<[\w:]*v>([^<]*))?"
)
_BARE_ODS_FORMULA = re.compile(rb"<table:table-cell(?![^>]*value)[^>]*table:formula[^>]*/>")


def is_workbook(data: bytes) -> bool:
    """Say whether a file is an .xls, or the kind of zip archive that .xlsx and .ods are."""
    if data.startswith(b"PK\3\4"):
        return any(re.fullmatch(r"xl/workbook\.\w+|content\.xml", name) for name in _archive(data).namelist())
    return data.startswith(b"\xd0\xcf\x11\xe0")


def _archive(data: bytes) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(data))


class Sheet:
    """A Grid for the sheet that was asked for, or else for the only visible one with numbers."""

    separator, is_data_set = "", False

    def __init__(self, data: bytes, wanted: str | None) -> None:
        try:
            parts = _unpacked(data)
            xml = {name: parts[part].decode() for name, part in _sheet_parts(parts).items()}
            far = {name: [column + row for column, row, _ in _FAR_CELL.findall(xml[name])] for name in xml}
            data = _without_far_cells(parts) if any(far.values()) else data
            book = open_book(data, is_xlsx=bool(xml), is_ods="content.xml" in parts)
            found = {name: _values(book, name, xml.get(name, "")) for name in _candidates(book, wanted)}
        except _DAMAGE as error:
            raise ValueError(
                "This is a damaged workbook, or one with a password. Save the table again, as .xlsx or CSV."
            ) from error
        samples = {name: first_rows(rows) for name, rows in found.items()}
        tables = [name for name, sample in samples.items() if sum(map(has_number, sample.values())) >= 2]
        if len(tables) > 1:
            raise ValueError(
                f"The sheets {listed(tables)} all hold numbers. Choose one: sheet={tables[0]!r}."
            )
        name = tables[0] if tables else max(samples, key=lambda name: len(samples[name]), default="")
        _refuse_uncalculated(name, xml.get(name, ""), parts)
        self._rows, self.sample = found.get(name, []), samples.get(name, {})
        self.lines: list[str] = []
        self.widths = np.array([len(row) for row in self._rows])
        self.description = f"sheet {name!r}"
        if others := [other for other in samples if other != name and samples[other]]:
            self.description += f", not {listed(others)}"
        if far.get(name):
            self.description += f", without the distant {listed(far[name], 'cell')}"

    def body(self, rows: range, plain: dict[int, str]) -> pd.DataFrame:
        values = [[None if cell == "" else tidy(cell) for cell in self._rows[number - 1]] for number in rows]
        return pd.DataFrame(values, index=rows)

    def all_rows(self) -> Iterator[list[Any]]:
        return iter(self._rows)


def _unpacked(data: bytes) -> dict[str, bytes]:
    if not data.startswith(b"PK"):
        return {}
    with _archive(data) as archive:
        if sum(part.file_size for part in archive.infolist()) > cells.MOST_BYTES:
            limit = cells.MOST_BYTES // 10**6
            raise ValueError(f"Unpacked, this workbook is past the limit of {limit} MB. Save it as CSV.")
        return {name: archive.read(name) for name in archive.namelist()}


def _sheet_parts(parts: dict[str, bytes]) -> dict[str, str]:
    """Return where an .xlsx file keeps each sheet."""
    if "xl/workbook.xml" not in parts:
        return {}
    links = ElementTree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.attrib["Id"]: "xl/" + link.attrib["Target"].removeprefix("/xl/") for link in links}
    sheets = ElementTree.fromstring(parts["xl/workbook.xml"]).iterfind(".//{*}sheet")
    return {s.attrib["name"]: targets[link] for s in sheets for key, link in s.items() if key.endswith("}id")}


def _without_far_cells(parts: dict[str, bytes]) -> bytes:
    """A reader holds every cell up to the furthest, so that one stray space in XFD30 could take gigabytes."""
    trimmed, sheets = io.BytesIO(), _sheet_parts(parts).values()
    with zipfile.ZipFile(trimmed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _FAR_CELL.sub("", part.decode()) if name in sheets else part)
    return trimmed.getvalue()


def _candidates(book: Book, wanted: str | None) -> list[str]:
    if wanted is None:
        return book.visible
    if wanted not in book.names:
        raise ValueError(f"There is no sheet {wanted!r}. The workbook has {listed(book.names)}.")
    return [wanted]


def _values(book: Book, name: str, xml: str) -> list[list]:
    """Return a sheet's rows. An error stays a word, and a cell merged down a column fills its rows."""
    if places := re.findall(_CELL.format("[A-Z]{1,2}|[A-G][A-Z][A-Z]"), xml):
        column, last = max({place[0] for place in places}, key=_column_number), places[-1][1]
        cure = f"Sheet {name!r} reaches cell {column}{last}: delete any cells that are outside the table."
        check_size(int(last), _column_number(column), cure)
    rows, merged = book.contents(name)
    for (top, left), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _refuse_uncalculated(name: str, xml: str, parts: dict[str, bytes]) -> None:
    """A program that writes a formula saves no value for it, or saves 0 and asks for a calculation."""
    formulas = _FORMULA.findall(xml)
    pending = re.search(rb'fullCalcOnLoad="(1|true)"', parts.get("xl/workbook.xml", b""))
    calculated = {column for column, _, _, value in formulas if value not in ("", "0")}
    bare = [
        f"Cell {column}{row}"
        for column, row, attributes, value in formulas
        if (not value and 't="str"' not in attributes) or (pending and column not in calculated)
    ]
    if bare or _BARE_ODS_FORMULA.search(parts.get("content.xml", b"")):
        raise ValueError(
            f"{bare[0] if bare else 'A cell'} of sheet {name!r} is a formula that was never calculated. "
            "Open the workbook in a spreadsheet program, recalculate it (in LibreOffice, Ctrl+Shift+F9) "
            "and save it."
        )
