"""From a file's first rows: what its data is like, and which row names the columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, takewhile, zip_longest
from statistics import median_low

import pandas as pd

from ..text.wording import listed
from .cells import SPACES, Cell, Grid, Rows, is_comment, written
from .numbers import MULTIPLIERS, has_number, is_missing, read_number
from .publishers import Header, known_header

LONG_RUN = 8  # so many numbers are in order by chance once in 20,000 rows


@dataclass(frozen=True)
class Shape:
    """What the rows of a file are mostly like."""

    numeric: list[int]  # the columns that hold numbers
    measured: list[int]  # those in which 12 kg is a number. Elsewhere it is a name, like "10 m wind"
    first: int  # the first column that holds anything
    width: int
    filled: int
    markers: set[str]

    def numbers(self, row: list[Cell]) -> list[float]:
        """Return the numbers that a row has in the numeric columns."""
        found = (read_number(row[j]) for j in self.numeric if j < len(row) and not self.is_word(row, j))
        return [number.point or number.comma or 0.0 for number in found if number]

    def words(self, row: list[Cell]) -> list[Cell]:
        """Return what a row has in the numeric columns that is neither a number nor a missing value."""
        return [row[j] for j in self.numeric if j < len(row) and self.is_word(row, j)]

    def is_word(self, row: list[Cell], j: int) -> bool:
        if number := read_number(row[j]):
            # A d or an s may be days or seconds.
            is_flagged = number.is_flagged and number.measure not in ("d", "s")
            return bool(number.measure) and j not in self.measured and not is_flagged
        return not is_missing(row[j]) and row[j] not in self.markers


def filled(row: list[Cell]) -> int:
    return len(row) - row.count("")


def shape_of(rows: list[list[Cell]], markers: set[str]) -> Shape:
    rows = [row for row in rows if has_number(row)]
    rows = [row for row in rows if not is_comment(row)] or rows
    numeric: list[int] = []
    measured, used = [], []
    for j, column in enumerate(zip_longest(*rows, fillvalue="")):
        cells = [cell for cell in column if not is_missing(cell) and cell not in markers]
        numbers = [number for number in map(read_number, cells) if number]
        if column.count("") < len(column):
            used.append(j)
        beside = numeric and 2 * len(cells) <= len(rows) and len(used) <= j - used[0]  # past an empty column
        if numbers and 2 * len(numbers) >= len(cells) and not beside:
            numeric.append(j)
        measures = [number.measure.lower() for number in numbers if number.measure]
        if 2 * len(measures) > len(cells) or sum(measure in MULTIPLIERS for measure in measures) > 1:
            measured.append(j)
    width = Counter(map(len, rows)).most_common(1)[0][0]
    return Shape(numeric, measured, used[0], width, median_low(map(filled, rows)), markers)


def find_header(rows: Rows, shape: Shape, grid: Grid, header: int | None) -> Header:
    """Return the header that the user named, or else the one that the first rows show."""
    found = known_header({number: row for number, row in rows.items() if number >= (header or 0)})
    if header is False or (header and found and found.row != header):
        found = None
    if header is None and not found:
        above = list(takewhile(lambda number: _unlike_data(rows[number], shape), rows))
        found = _two_rows(rows, above, shape)
        header = found.row if found else _header_row(rows, above, shape, grid)
    row, end, names = found or (
        header or 0,
        header or 0,
        _aligned(rows, header, shape, grid) if header else [],
    )
    return Header(row, end, [" ".join(written(name).split()) for name in names])


def _unlike_data(row: list[Cell], shape: Shape) -> bool:
    return is_comment(row) or bool(shape.words(row)) or not shape.numbers(row) or filled(row) < shape.filled


def _two_rows(rows: Rows, above: list[int], shape: Shape) -> Header | None:
    """Join a row of groups, each merged across its columns, to the row of names under it."""
    for number in rows:
        if number - 1 not in above or is_comment(rows[number - 1]):
            continue
        groups, names = ([*map(written, rows[k])] for k in (number - 1, number))
        if len(groups) != len(names) or not any(groups[shape.first + 1 :]):
            continue
        pairs = [(groups[j], names[j]) for j in shape.numeric if j < len(names)]
        spanning = any(name and (not group or groups.count(group) > 1) for group, name in pairs)
        repeats = len(set(names) - {""}) < filled([*names])
        lacking = any(group and not name for group, name in zip(groups, names, strict=True))
        upper, lower = shape.numbers(rows[number - 1]), shape.numbers(rows[number])
        named = len(upper) < len(pairs) and (not lower or (repeats and _are_years(lower)))
        if spanning and (repeats or lacking) and named:
            spread = pd.Series(groups).replace("", None).ffill().fillna("")
            joined = [
                " ".join((f"{over} {name}" if repeats and name not in ("", over) else name or group).split())
                for over, group, name in zip(spread, groups, names, strict=True)
            ]
            return Header(number, number, joined)
    return None


def _header_row(rows: Rows, above: list[int], shape: Shape, grid: Grid) -> int:
    """Return the number of the row, above the first ordinary row of data, that names most columns, or 0."""
    scores = {}
    for number in above:
        row = _aligned(rows, number, shape, grid)
        beyond_a_title = shape.filled == 1 or filled(row[shape.first + 1 :])
        fits = bool(beyond_a_title) and 2 * filled(row) >= shape.filled
        if grid.separator in SPACES:
            fits = len(row) == shape.width
        if is_comment(rows[number]):
            fits = fits and len(row) == shape.width and _may_name_columns(number, rows, shape, grid)
        if not fits or _is_prose(number, above, rows, grid):
            continue
        by_r = any(line.startswith('"",') for line in grid.lines[number - 1 : number]) and not has_number(row)
        numbered = by_r or counts_rows(_labels(rows, number)[:20])
        if row[0] == "" and filled(row) == len(row) - 1 and numbered:
            scores[number] = len(set(shape.words(row))), len(row)  # R and pandas leave row numbers unnamed
        elif shape.words(row):
            scores[number] = len(set(shape.words(row))), len(set(row) - {""})
    best, *rivals = [number for number in scores if scores[number] == max(scores.values())] or [0]
    names = _aligned(rows, best, shape, grid) if best else []
    numbers = shape.numbers(names)
    numbered = counts_rows([written(cell) for cell in names[1:]])
    if numbers and len(numbers) >= len(shape.words(names)) and not (like_names(numbers) or numbered):
        raise _header_or_data(best, names, shape)
    if not best or any(j > shape.first and names[j : j + 1] in ([], [""]) for j in shape.numeric):
        data = [number for number in rows if number > best and shape.numbers(rows[number])]
        data = [number for number in data if not is_comment(rows[number])][:2]
        numbers, next_numbers = [*(shape.numbers(rows[number]) for number in data), [], []][:2]
        if next_numbers and like_names(numbers) and not like_names(next_numbers):
            if len(numbers) > 2 and _are_years(numbers) and len(set(numbers)) == len(numbers):
                return data[0]  # years across, as a statistics office has them
            raise _header_or_data(data[0], rows[data[0]], shape)
    for rival in rivals:
        if rows[rival] != rows[best] and not shape.numbers(rows[rival]):
            raise ValueError(
                f"Row {best} ({listed(rows[best])}) and row {rival} ({listed(rows[rival])}) could each hold "
                f"the column names. Say which: header={best} or header={rival}."
            )
    return best


def _is_prose(number: int, above: list[int], rows: Rows, grid: Grid) -> bool:
    """Say whether a row is a sentence that its commas have split, in a paragraph above the real header."""
    is_paragraph = any(later > number and later - 1 not in rows for later in above)
    has_phrase = any(str(cell).count(" ") >= 3 for cell in rows[number])
    return is_paragraph and has_phrase and any(", " in line for line in grid.lines[number - 1 : number])


def _may_name_columns(number: int, rows: Rows, shape: Shape, grid: Grid) -> bool:
    """Say whether a comment is just above the data and is no sentence, as when numpy writes the names."""
    below: list[Cell] = next((row for later, row in rows.items() if later > number), ["#"])
    phrases = any(re.search(r"\w \w", str(cell)) for cell in rows[number])
    prose = phrases and any(", " in line for line in grid.lines[number - 1 : number])
    return not prose and not is_comment(below) and bool(shape.numbers(below))


def _labels(rows: Rows, header: int) -> list[str]:
    return [written(row[0]) for number, row in rows.items() if number > header and has_number(row)]


def counts_rows(cells: list[str]) -> bool:
    """Say whether the cells run 0, 1, 2 … or 1, 2, 3 …"""
    return any(cells == [str(k) for k in range(start, start + len(cells))] for start in (0, 1))


def _aligned(rows: Rows, number: int, shape: Shape, grid: Grid) -> list[Cell]:
    """Line a header up with its columns: numpy writes a # before it, and R no name for the row labels."""
    row = rows[number]
    if grid.separator in SPACES and row[0] == "#" and len(row) > shape.width:
        return row[1:]
    if len(row) != shape.width - 1 or is_comment(row):
        return row
    below = [cells for later, cells in rows.items() if later > number and has_number(cells)]
    labels = _labels(rows, number)
    if len(set(labels) - {""}) < len(labels) or not all(len(cells) == shape.width for cells in below):
        return row
    quoted = all(line.startswith('"') for line in grid.lines[number - 1 : number + 1])
    cut_at_commas = grid.separator == "," and (
        0 in shape.numeric or any(re.fullmatch(r"0\d\d", str(cell)) for cells in below for cell in cells)
    )  # as 200,000 is without its quotes
    like_labels = 0 not in shape.numeric or all(map(str.isdigit, labels))
    unquoted = len(row) > 1 and like_labels and not cut_at_commas
    return ["", *row] if (quoted or unquoted) and any(cells[-1] != "" for cells in below) else row


def _are_years(numbers: list[float]) -> bool:
    return all(number.is_integer() and 1900 <= number <= 2100 for number in numbers)


def like_names(numbers: list[float]) -> bool:
    """Say whether numbers could be column names: years, three in equal steps, or many in order."""
    steps = {after - before for before, after in pairwise(numbers)}
    in_order = len(numbers) >= (3 if len(steps) == 1 else LONG_RUN) and (min(steps) > 0 or max(steps) < 0)
    return bool(numbers) and (_are_years(numbers) or in_order)


def _header_or_data(number: int, row: list[Cell], shape: Shape) -> ValueError:
    otherwise = f"correct {listed(shape.words(row))}" if shape.words(row) else "pass header=False"
    return ValueError(
        f"Row {number} ({listed(row)}) could be column names or data. Pass header={number} if it names the "
        f"columns, or {otherwise} if it is data."
    )
