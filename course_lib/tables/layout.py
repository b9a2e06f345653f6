"""Cut the table out of a file: leave out titles, units and notes, and give each column a name."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import count, groupby, islice, takewhile, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from ..text.wording import counted, listed
from . import stacked
from .cells import (
    SAMPLE_ROWS,
    SPACES,
    Cell,
    Grid,
    Rows,
    holds_numbers,
    is_comment,
    is_filled,
    rows_of,
    tidy_column,
)
from .header import Shape, filled, find_header, shape_of
from .numbers import has_number, plain_mark
from .periods import period_kind
from .publishers import Header


@dataclass(frozen=True)
class Layout:
    """The table's cells, under their row numbers in the file, and what was done to get them."""

    cells: pd.DataFrame
    names: list[str]  # as in the header; none without one
    marks: dict[Any, str]  # the decimal mark of each column that pandas has read already
    notes: list[str]
    rows_left_out: list[str]
    columns_left_out: list[str]


@dataclass(frozen=True)
class Wishes:
    """What the user has said about where the table is."""

    header: int | None
    table: int | str | None
    skip: list[int]
    markers: set[str]
    text: list[Any]


def find_table(grid: Grid, wishes: Wishes) -> Layout:
    """Return the table. A long text file is searched for further tables only if something interrupts it."""
    everything = stacked.Selection(range(1, len(grid.widths) + 1))

    @cache
    def selection() -> stacked.Selection:
        if grid.is_data_set:
            return everything
        first, skip = wishes.header or 1, set(wishes.skip)
        rows = (each for each in enumerate(grid.all_rows(), 1) if each[0] >= first and each[0] not in skip)
        wide = stacked.widened(rows) if max(map(filled, grid.sample.values())) == 1 else rows
        return stacked.select(wide, len(grid.widths), wishes.table, wishes.markers)

    search_now = wishes.table or not grid.separator or stacked.is_interrupted(grid.sample, wishes.markers)
    chosen = selection() if search_now else everything
    try:
        layout = _cut(grid, chosen, wishes, selection)
    except ValueError:
        selection()  # if there are several tables, that is the first thing to ask about
        raise
    if chosen.titles:
        name = next(name for name in ("table", "from table", "table (2)") if name not in layout.cells)
        layout.cells[name] = pd.Series(chosen.titles).reindex(layout.cells.index, method="ffill").bfill()
    return layout


def _first_rows(grid: Grid, chosen: stacked.Selection, header: int | None, skip: list[int]) -> Rows:
    """Return the rows from which to decide the layout."""
    sample, unwanted = grid.sample, {*skip, *chosen.between}
    start = header if header and header > max(sample) else chosen.rows.start
    if start > 1 or chosen.between:
        wanted = (number for number in range(start, chosen.rows.stop) if number not in unwanted)
        sample = rows_of(grid, [*islice(wanted, 2 * SAMPLE_ROWS)])
    rows = {n: row for n, row in sample.items() if n in chosen.rows and n not in unwanted and filled(row)}
    if header and header not in rows:
        raise ValueError(
            f"Row {header} cannot be the header: it is empty, skipped or past the end of the table."
        )
    return rows


def _no_numbers(rows: list[list[Cell]], grid: Grid) -> ValueError:
    """Say why no row has a number. An option is offered only if it would find some."""
    for separator in ":~^/!\\" if grid.separator else "":
        split = [line.split(separator) for line in grid.lines[:SAMPLE_ROWS] if line]
        if len(split[-1]) > 1 and 2 * sum(map(has_number, split)) >= len(split):
            return ValueError(
                f"Found no rows with numbers. If {separator} separates the cells, pass {separator=}."
            )
    if len(grid.widths) <= 3 or not rows:
        return ValueError("There are no rows with numbers under the column names.")
    later = (n for n, row in enumerate(grid.all_rows(), 1) if n > max(grid.sample) and has_number(row))
    if first := next(later, 0):
        return ValueError(
            f"Found no rows with numbers before row {first}. Delete the rows above the column names, or "
            f"pass header={first - 1} if that row holds them."
        )
    return ValueError("Found no rows with numbers, and a regression needs at least one column of them.")


def _cut(
    grid: Grid, chosen: stacked.Selection, wishes: Wishes, selection: Callable[[], stacked.Selection]
) -> Layout:
    header, skip, text = wishes.header, wishes.skip, wishes.text
    if header is None and grid.is_data_set:
        header = 1
    rows = _first_rows(grid, chosen, header, skip)
    below = [row for number, row in rows.items() if number > (header or 0)]
    only_years = len(rows) == 1 and header is None and [*map(period_kind, below[0])].count("years") > 1
    if only_years or not any(map(has_number, below)):
        raise _no_numbers(below, grid)
    shape = shape_of(below, wishes.markers)
    found = find_header(rows, shape, grid, header)
    at, names = found.row, found.names

    reasons: dict[str, list[int]] = defaultdict(list)
    reasons["as asked"] = sorted({number for number in skip if 0 < number <= len(grid.widths)})
    if not chosen.note:
        reasons["above the header"] = [number for number in grid.sample if number < chosen.rows.start]
    start = _first_row_of_data(rows, found, shape, reasons)
    data = [row for number, row in rows.items() if number >= start and shape.numbers(row)]
    plain = _plain_columns(data, names, text)
    body = grid.body(range(start, chosen.rows.stop), plain)
    cells = pd.DataFrame({j: tidy_column(each) for j, each in body.items()}, copy=False)
    del body
    used = pd.DataFrame({j: is_filled(cells[j]) for j in cells}, cells.index, copy=False)
    width = len(names) or shape.width
    beside = _beside(used.sum().to_dict(), names, width, grid)
    for j in beside:
        del cells[j], used[j]

    blank = set(cells.index[~used.any(axis=1)])
    unwanted, ragged = blank | set(skip), {}
    odd = set(_odd_rows(cells, used, grid, rows.get(at, []), shape, width)) - unwanted
    has_words = any(not holds_numbers(cells[j]) for j in plain if j in cells)
    if odd or has_words or min(blank, default=len(grid.widths)) < len(grid.widths) - len(blank):
        between = [number for number in selection().between if number >= start]
        reasons["a title, or the header again"] = [] if chosen.note else between
        unwanted, odd = unwanted | set(between), odd - set(between)
    for number, row in rows_of(grid, sorted(odd)).items():
        inside: list[Cell] = ["" if j in beside else cell for j, cell in enumerate(row)]
        set_apart = number - 1 in unwanted or (number == start > 1 and number - 1 not in grid.sample)
        again = at and (row == rows[at] or (len(row) > 2 and row[1:] == rows[at][1:] and shape.words(row)))
        if again or _is_note(inside, shape, grid.separator, set_apart):
            reasons["the header again" if again else "a title or note"].append(number)
            unwanted.add(number)
        elif grid.separator and _is_ragged(row, names, shape, grid.separator):
            ragged[number] = row
    if ragged:
        raise _ragged(ragged, width, len(cells))
    if unwanted:
        wanted = ~cells.index.isin(unwanted)
        cells, used = cells[wanted], used[wanted]

    labels, notes = _labels([j for j in cells if used[j].any()], names)
    empty = [
        name or j + 1 for j, name in enumerate(names) if j not in [*labels, *beside] and (name or not beside)
    ]
    unused: dict[str, list[Any]] = {"notes beside the table": [j + 1 for j in beside], "empty": empty}
    named = pd.DataFrame({label: cells[j] for j, label in labels.items()}, copy=False)
    marks = {label: plain.get(j, "") for j, label in labels.items() if grid.separator}
    return Layout(
        named,
        names,
        marks,
        [chosen.note, *notes] if chosen.note else notes,
        _told(reasons, "row"),
        _told(unused, "column"),
    )


def _told(reasons: dict[str, list[Any]], noun: str) -> list[str]:
    return [f"{listed(which, noun)} ({reason})" for reason, which in reasons.items() if which]


def _first_row_of_data(rows: Rows, found: Header, shape: Shape, reasons: dict[str, list[int]]) -> int:
    """Return its number, and add the rows before it to `reasons`."""
    header = found.row
    gap = takewhile(lambda number: not shape.numbers(rows[number]), (n for n in rows if n > found.end))
    wordy = [number for number in gap if shape.words(rows[number])]
    end = wordy[-1] if header and len(set(map(str, (rows[n][-1] for n in wordy)))) > 1 else found.end
    for number, row in rows.items():
        if number < header:
            reasons["above the header"].append(number)
        elif header < number <= end or (number > header > 0 and _is_units(row, shape)):
            reasons["units or a note"].append(number)
        elif not header and is_comment(row) and not shape.numbers(row)[1:]:
            reasons["a title or note"].append(number)
        elif number > header:
            return number
    raise ValueError("There are no rows of data under the column names.")


def _plain_columns(data: list[list[Cell]], names: list[str], text: list[Any]) -> dict[int, str]:
    """Return the columns that pandas can be left to read, with their decimal mark. It can take only one."""
    if not set(text) <= set(names):
        return {}
    marks = dict(enumerate(map(plain_mark, zip_longest(*data, fillvalue=""))))
    usable = ("", "," if "," in marks.values() else ".")
    as_text = [j for j, name in enumerate(names) if name in text]
    return {j: mark or "" for j, mark in marks.items() if mark in usable and j not in as_text}


def _beside(counts: dict[Any, int], names: list[str], width: int, grid: Grid) -> list[int]:
    """Return the columns of notes: those with few cells that have no name, or lie past an empty column."""
    named = {j for j, name in enumerate(names) if name}
    blocks = [[*block] for used, block in groupby(counts, lambda j: counts[j] > 0 or j in named) if used]
    main = max(blocks, key=lambda block: sum(counts[j] for j in block), default=[0])
    height = max(counts[j] for j in main)
    beside = [j for j in main if names and j not in named and 2 * counts[j] <= height]
    # An unnamed first column may label groups, and in text a cell past the header may be a value cut in two.
    beside = [j for j in beside if j > main[0] and (j < width or not grid.separator)]
    for block in blocks:
        share = 0.9 if names and not named & set(block) else 0.5
        if block is not main and max(counts[j] for j in block) <= share * height:
            beside += block
    return sorted(j for j in beside if counts[j])


def _odd_rows(
    cells: pd.DataFrame, used: pd.DataFrame, grid: Grid, header: list[Cell], shape: Shape, width: int
) -> list[int]:
    """Return the rows of the whole file that may be no observations, to be looked at one by one."""
    widths = grid.widths[cells.index[0] - 1 : cells.index[-1]]
    odd = (widths > width) | (widths < min(width, shape.width))
    texts: list[Any] = [j for j in cells if not holds_numbers(cells[j])]
    few_cells = used.to_numpy().sum(axis=1, dtype=np.int16) < min(2, shape.filled)
    odd |= few_cells & used[texts].to_numpy().any(axis=1)
    for j in texts:
        if j < len(header) and header[j]:
            odd |= cells[j].isin([header[j]]).to_numpy()  # the header again?
    if 0 in texts:
        odd |= cells[0].astype(str).between("#", "$", inclusive="left").to_numpy()  # starts with a #
    return cells.index[odd].tolist()


def _is_units(row: list[Cell], shape: Shape) -> bool:
    """Say whether a row has units, or dashes for none, where numbers belong. A lone word may be a slip."""
    wordy = bool(shape.words(row)) or set(row) <= {"", "-"}
    return wordy and len(shape.numeric) > 1 and not shape.numbers(row)


def _is_note(row: list[Cell], shape: Shape, separator: str, set_apart: bool) -> bool:
    """Say whether a row is a line of words across the table, rather than an observation with gaps."""
    like_data = len(row) == shape.width and shape.numbers(row) and not shape.words(row)
    if is_comment(row) and (str(row[0]).startswith("# ") or not like_data):
        return True
    if shape.filled == 1 or filled(row) > 1:
        return False
    j = next(j for j, cell in enumerate(row) if cell != "")
    bare_line = len(row) == 1 and separator != ""
    return j <= shape.first and shape.is_word(row, j) and (bare_line or set_apart or j in shape.numeric)


def _is_ragged(row: list[Cell], names: list[str], shape: Shape, separator: str) -> bool:
    """Say whether values may have slipped into the wrong columns. Text at the end may be left off."""
    width = len(names) or shape.width
    if len(row) > width:
        return row[width] != "" or (names[-1:] == [""] and row[width - 1] != "")
    return len(row) < (width if separator in SPACES else min(width, max(shape.numeric, default=0) + 1))


def _ragged(rows: dict[int, list[Cell]], width: int, height: int) -> ValueError:
    number, row = next(iter(rows.items()))
    few = len(rows) <= 20 and 2 * len(rows) <= height
    cure = f"Correct the file, or leave out such rows with skip={list(rows)}."
    return ValueError(
        f"Row {number} has {counted(len(row), 'cell')} ({listed(row)}), but the table has "
        f"{counted(width, 'column')}. Look for a missing separator, or one inside a value that needs "
        '"quotes". '
        + (
            cure
            if few
            else f"{len(rows):,} rows are like it, so the header may lack a name. If so, "
            "add that name to the file."
        )
    )


def _labels(columns: list[Any], names: list[str]) -> tuple[dict[int, Any], list[str]]:
    """Give every column a name of its own, and note the changes. Without a header, they are 0, 1, 2 …"""
    if not names:
        return {j: k for k, j in enumerate(columns)}, []
    labels, notes = dict.fromkeys(columns, ""), []
    for j in columns:
        unnamed = j >= len(names) or re.fullmatch(r"(Unnamed: \d+)?", names[j])  # as pandas writes a blank
        label = name = f"column {j + 1}" if unnamed else names[j]
        if name in labels.values():
            copies = (f"{name} ({copy})" for copy in count(2))
            label = next(label for label in copies if label not in [*labels.values(), *names])
            notes.append(f"another {name!r} as {label!r}")
        labels[j] = label
    return labels, notes[:5]
