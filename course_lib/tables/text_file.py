"""The cells of a text file. It is copied as tidy UTF-8, and pandas' parser reads the copy."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype

from ..text.wording import counted
from .cells import SAMPLE_ROWS, SPACES, Rows, check_size, first_rows, is_comment, visible
from .numbers import NO_NUMBER, has_number, read_number

BLOCK = 2**19  # characters
LONGEST_HEAD = 8 * BLOCK  # from which the layout is decided, where rows are very long
ENOUGH_DIGITS = 3000  # to choose a separator by
ONE_COLUMN = "\x1f"
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
SEPARATORS |= dict.fromkeys(SPACES, "spaces") | {ONE_COLUMN: "one column"}
ENCODINGS = (
    "encoding='cp949' for Korean, 'cp932' for Japanese (Shift-JIS), 'gb18030' or 'big5' for Chinese, "
    "'cp1251' for Cyrillic, 'cp1250' for Central European"
)

_LINE_END = re.compile(r"\r\n|\r|\n")
_FOREIGN_WORD = re.compile(r"[^\0-\x7f][^\s,;]{0,11}")
_SEVERAL_NUMBERS = re.compile(r"[-+\d.,]+(?:[ ;\t]+[-+\d.,]+)+")


class TextFile:
    """A Grid for CSV and its relatives. `copy` is where it may keep a temporary file."""

    is_data_set = False

    def __init__(self, text: str, copy: Path, separator: str | None) -> None:
        blocks = _blocks(text)
        head = next(blocks, "")
        while len(head) < LONGEST_HEAD and head.count("\n") < SAMPLE_ROWS and (more := next(blocks, "")):
            head += more
        if declared := re.match(r'"?sep=(.)"?(?=\n)', head):
            head, separator = head[declared.end() :], separator or declared[1]
        self.lines = head.split("\n")
        self.separator = separator or _likeliest_separator(self.lines)
        self.sample = _sample(head, self.separator)
        if self.separator in SPACES:  # which are slow to split
            check_size(text.count("\n"), max(map(len, self.sample.values()), default=0))

        self._copy, self._delimiter = copy, _delimiter(self.separator)
        widths, self._leading_zeros, self._padded = [], False, False
        with copy.open("wb") as stream:
            for block in chain([head], blocks):
                data = _normalised(block, self.separator).encode()
                stream.write(data)
                widths.append(_widths(data, self._delimiter))
                self._leading_zeros |= _has_leading_zero(data, self._delimiter)
                self._padded |= b'"' in data and b' "' in data
        self.widths = np.concatenate(widths)
        if not self.widths.all():
            self.widths = np.fromiter(map(len, self.all_rows()), np.int32)
        check_size(len(self.widths), self.widths.max(initial=0))
        self.description = SEPARATORS.get(self.separator, repr(self.separator))

    def body(self, rows: range, plain: dict[int, str]) -> pd.DataFrame:
        """Let pandas choose each column's type, which is quickest. Read again, as text, those in doubt."""
        plain = {j: mark for j, mark in plain.items() if mark or not self._leading_zeros}
        read: Any = partial(
            pd.read_csv,
            self._copy,
            sep=self._delimiter,
            names=range(self.widths[rows.start - 1 : rows.stop - 1].max()),
            skiprows=rows.start - 1,
            nrows=len(rows),
            skip_blank_lines=False,
            skipinitialspace=self._padded,
            decimal="," if "," in plain.values() else ".",
            keep_default_na=False,
        )
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            cells = read(na_values=dict.fromkeys(plain, NO_NUMBER))
            if doubtful := [j for j in cells if _may_be_misread(cells[j], plain.get(j))]:
                gaps = {j: NO_NUMBER for j in plain if j not in doubtful}
                cells = read(na_values=gaps, dtype=dict.fromkeys(doubtful, str))
        cells.index += rows.start
        return cells

    def all_rows(self) -> Iterator[list[str]]:
        with self._copy.open(encoding="utf-8") as lines:
            yield from _split(lines, self._delimiter, strict=True)


def decoded(data: bytes, encoding: str | None, name: str) -> tuple[str, str]:
    """Return the text, and the encoding that was used, in words for the user."""
    if encoding:
        try:
            text = data.decode(encoding, errors="replace")
        except LookupError:
            raise ValueError(f"There is no encoding called {encoding!r}. Try {ENCODINGS}.") from None
        if lost := text.count("\ufffd"):
            encoding += f", with \ufffd for {counted(lost, 'character')} that it cannot read"
    else:
        from bs4 import UnicodeDammit  # slow to import

        found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
        text, encoding = found.unicode_markup or "", str(found.original_encoding)
        if not encoding.startswith("utf") and "\0" not in text and (word := _FOREIGN_WORD.search(text)):
            print(
                f"{name} is not all UTF-8, so it is read as {encoding}. If its letters come out wrong (look "
                f"at {word[0]!r}), name the encoding: encoding='utf-8' if only a few bytes are wrong, "
                f"{ENCODINGS}."
            )
    if "\0" in text:
        bare_utf16 = "utf-16-le" if not any(data[1:20:2]) else "utf-16-be" if not any(data[:20:2]) else ""
        cure = f"If it is text, pass encoding={bare_utf16!r}." if bare_utf16 and any(data[:20]) else ""
        raise ValueError(
            f"{name} looks like a binary file. Save the table as .xlsx or CSV UTF-8. {cure}".strip()
        )
    return text, encoding


def _blocks(text: str) -> Iterator[str]:
    """Yield the text in blocks of whole lines, which end in the Unix way."""
    start = 0
    while start < len(text):
        line_end = _LINE_END.search(text, start + BLOCK)
        stop = line_end.end() if line_end else len(text)
        block, start = text[start:stop], stop
        if "\r" in block:
            block = block.replace("\r\n", "\n").replace("\r", "\n")
        if stop == len(text):
            block = block.rstrip(" \n\x1a") + "\n"  # DOS ends a file with 1A
        yield visible(block)


def _widths(data: bytes, delimiter: str) -> np.ndarray:
    """Count each line's cells, which pandas would hide. Return 0 if quotes make that a job for a parser."""
    others = bytes(set(range(256)) - set(f'"\n{delimiter}'.encode()))
    skeleton = (data.removesuffix(b"\n") + b"\n").translate(None, others)
    if b'"' in skeleton:  # looking is far quicker than replacing
        skeleton = skeleton.replace(b'""', b"")
    ends = np.flatnonzero(np.frombuffer(skeleton, np.uint8) == ord("\n"))
    return np.array([0] if b'"' in skeleton else np.diff(ends, prepend=-1), np.int32)


def _may_be_misread(column: pd.Series, mark: str | None) -> bool:
    """Say whether pandas made numbers of text, of inf, or among whole numbers of 1.200 or a long code."""
    if is_string_dtype(column):
        return False
    if mark is None:
        return True
    whole = mark == ""
    if column.dtype.kind not in "iuf":
        column = pd.Series([cell for cell in column.tolist() if not isinstance(cell, str)], dtype=float)
    elif whole and column.dtype == float and not column.hasnans:
        return True
    values = column.to_numpy(dtype=float)
    return bool(((np.abs(values) >= 1e16) | (values > np.floor(values)) if whole else np.isinf(values)).any())


def _has_leading_zero(data: bytes, delimiter: str) -> bool:
    """Say whether any cell starts like 02134, which pandas would read as 2134."""
    text = np.frombuffer(b"\n" + data, np.uint8)
    digit = text - ord("0") < 10
    before = text[:-3][(text[1:-2] == ord("0")) & digit[2:-1] & digit[3:] & ~digit[:-3]]
    return bool(set(before.tobytes()) & set(f'\n "{delimiter}'.encode()))


def _delimiter(separator: str) -> str:
    return "\t" if separator in SPACES or not separator.isascii() else separator


def _normalised(text: str, separator: str) -> str:
    """Turn runs of spaces into tabs, if they are the separator, and close up the space after a quote."""
    if separator != _delimiter(separator):
        gap = re.compile(SPACES.get(separator, separator))
        text = "\n".join(line.strip(" \t") for line in text.split("\n"))
        parts = re.split(r'("[^"\n]*")', text)
        parts[::2] = [gap.sub("\t", unquoted) for unquoted in parts[::2]]
        text = "".join(parts)
    return re.sub(rf'" +(?={re.escape(_delimiter(separator))}|\n)', '"', text) if '"' in text else text


def _split(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    number = 1
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            yield cells
            number += 1
    except csv.Error as error:
        if strict:
            raise ValueError(
                f'Row {number} cannot be split into cells ({error}). Look for a " that is not closed.'
            ) from None


def _sample(text: str, separator: str) -> Rows:
    return first_rows(_split(io.StringIO(_normalised(text, separator)), _delimiter(separator)))


def _likeliest_separator(lines: list[str]) -> str:
    """Judge by whole lines, until enough numbers have been seen. A header may be very long."""
    kept: list[str] = []
    digits = rows = 0
    for line in lines:
        if (digits > ENOUGH_DIGITS and rows >= 10) or rows >= 100 or len(kept) > 5 * SAMPLE_ROWS:
            break
        if not is_comment([line]):
            kept.append(line)
            count = sum(map(line.count, "0123456789"))
            digits, rows = digits + count, rows + (10 * count > len(line))
    text = "\n".join(kept)
    present = [
        candidate for candidate in SEPARATORS if candidate in text or candidate in (*SPACES, ONE_COLUMN)
    ]
    return max(present, key=lambda candidate: _plausibility(text, candidate))


def _plausibility(text: str, separator: str) -> tuple[bool, ...]:
    """Rank a separator by what it makes of the file. Among equals, the first in SEPARATORS wins."""
    rows = list(_sample(text, separator).values())
    numeric = [row for row in rows if has_number(row)]
    if not numeric:
        return ()
    width = Counter(map(len, numeric)).most_common(1)[0][0]
    above = rows[: next(k for k, row in enumerate(rows) if len(row) == width and has_number(row))]
    headers = [row for row in above if any(letter.isalpha() for cell in row for letter in str(cell))]
    unsplit = [cell for row in numeric for cell in row if _SEVERAL_NUMBERS.fullmatch(str(cell)[:100])]
    return (
        width > 1 or separator == ONE_COLUMN,
        2 * len(numeric) >= len(rows) - len(above),  # most rows hold a number
        any(len(row) == width and (width > 1 or "," not in str(row[0])) for row in headers),
        2 * sum(not read_number(cell) for cell in unsplit) < len(numeric),  # few cells hold several numbers
    )
