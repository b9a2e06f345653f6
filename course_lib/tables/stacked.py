"""Several tables in one file or sheet, each under the last.

The rows with numbers come in runs, with headings between them. A heading starts a new table if it has other
column names or a title of its own, or if the first column starts again under it. Any other heading is a page
break, or the label of a group.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ..text.wording import counted, listed, quoted
from .cells import Cell, Rows, is_comment, tidy, written
from .header import filled, like_names
from .numbers import is_missing, read_number
from .periods import period_kind

MOST_OFFERED = 12  # tables in one message
LONGEST_PREAMBLE = 30  # rows of a name and its value, such as "Latitude, 53.8"
_PLAIN_NUMBER = re.compile(r" *-?\d+(\.\d*)? *")
_PAGE_MARK = re.compile(
    r"\b(page|seite|p[aá]gina) *\d+( *(of|von|de|/) *\d+)?|\bcont(inued|'d|\.)|^\W*\d\d?\W*$", re.I
)


@dataclass
class Run:
    """Some rows with numbers, and the heading above them."""

    heading: Rows  # blank rows too
    first: list[Cell]  # the first row with numbers
    rows: list[int] = field(default_factory=list)
    keys: list[Any] = field(default_factory=list)  # the first cell of each row
    header: int = 0  # the last row of the heading that could name the columns

    @property
    def names(self) -> list[Cell]:
        return [cell for cell in self.heading.get(self.header, []) if cell != ""]

    @property
    def titles(self) -> dict[int, str]:
        """Return the heading's lines of text, without page numbers."""
        lines = {
            number: _PAGE_MARK.sub("", " ".join(map(written, row))).strip(" ()-–,")
            for number, row in self.heading.items()
            if (number < self.header if self.header else _is_line(row))
        }
        return {number: line for number, line in lines.items() if line}

    @property
    def top(self) -> int:
        """Return the first row of the column names, which may take several rows."""
        top = self.header or self.rows[0]
        while self.header and not _is_line(self.heading.get(top - 1, [])):
            top -= 1
        return top


@dataclass(frozen=True)
class Selection:
    """The rows to read, and those among them that are known not to be data."""

    rows: range
    between: list[int] = field(default_factory=list)
    note: str = ""
    titles: dict[int, str] = field(default_factory=dict)  # of joined tables, by the first row of each


def is_interrupted(sample: Rows, markers: set[str]) -> bool:
    """Say whether the first rows of a file already hold more than one run."""
    every_row = ((number, sample.get(number, [])) for number in range(1, max(sample) + 1))
    return len(_runs(every_row, markers)[0]) > 1


def select(
    rows: Iterable[tuple[int, Sequence[Any]]], height: int, wanted: Any, markers: set[str]
) -> Selection:
    """Return the table that is wanted: by its number, or "all". If there are several, the user must say."""
    runs, foot = _runs(rows, markers)
    start = 1
    while len(runs) > 1 and _is_preamble(runs[0], runs[1]):
        preamble = runs.pop(0)
        runs[0].heading = preamble.heading | dict.fromkeys(preamble.rows, preamble.first) | runs[0].heading
        start = runs[0].top
    tables = _tables(runs, foot)
    titles = [_title(table[0]) for table in tables]
    joinable = all(_same_names(run, runs[0]) for run in runs)
    if len(tables) <= 1 and wanted in (None, 1, "all"):
        return Selection(range(start, height + 1), _between(runs))
    if len(tables) <= 1:
        raise ValueError(
            f"The file holds only one table, so there is no table {wanted}. Leave that argument out."
        )
    if wanted == "all" and joinable:
        labels = {
            table[0].rows[0]: title if title and titles.count(title) == 1 else f"table {k}"
            for k, (table, title) in enumerate(zip(tables, titles, strict=True), 1)
        }
        return Selection(range(start, height + 1), _between(runs), f"{len(tables)} tables joined", labels)
    if wanted not in range(1, len(tables) + 1):
        raise _which(tables, titles, joinable)

    table, following = tables[wanted - 1], tables[wanted : wanted + 1]
    stop = _heading_start(following[0][0]) if following else height + 1
    named = next((run for run in runs[runs.index(table[0]) :: -1] if run.header), table[0])
    others = [] if named is table[0] else range(named.header + 1, table[0].rows[0])
    note = f"table {wanted} of {len(tables)}" + (
        f" ({quoted(titles[wanted - 1])})" if titles[wanted - 1] else ""
    )
    return Selection(range(start if named is runs[0] else named.top, stop), [*others, *_between(table)], note)


def widened(rows: Iterable[tuple[int, Sequence[Any]]]) -> Iterator[tuple[int, Sequence[Any]]]:
    """Double the values and headers of a single column, so that they do not look like lines of text."""
    tidied = [(number, [*map(tidy, row)]) for number, row in rows]
    for (number, row), (_, below) in pairwise([*tidied, (0, [])]):
        yield number, row * 2 if _numbers(row) or _numbers(below) else row


def _is_line(row: Sequence[Cell]) -> bool:
    """Say whether a row is blank, or one piece of text across the table."""
    return filled([*row]) <= 1 or is_comment([*row])


def _numbers(row: Sequence[Cell]) -> dict[int, float]:
    found = {j: read_number(cell) for j, cell in enumerate(row)}
    return {j: number.point or number.comma or 0.0 for j, number in found.items() if number}


def _runs(rows: Iterable[tuple[int, Sequence[Any]]], markers: set[str]) -> tuple[list[Run], Rows]:
    """Return the runs, and the rows under the last."""
    runs: list[Run] = []
    heading: Rows = {}
    for number, raw in rows:
        if heading or not runs or not _is_plainly_data(raw):
            row = [*map(tidy, raw)]
            repeats_header = bool(runs) and row == runs[-1].heading.get(runs[-1].header)
            if _is_line(row) or repeats_header or not _numbers(row):
                heading[number] = row
                continue
            if heading or not runs:
                runs.append(Run(heading, row, header=_header(heading, row, markers, runs)))
                heading = {}
        run = runs[-1]
        if len(run.rows) == 1 and _has_numbers_as_names(run, row := [*map(tidy, raw)]):
            run.header = run.rows.pop()
            run.heading[run.header], run.first, run.keys = run.first, row, []
        run.rows.append(number)
        run.keys.append(raw[0] if raw[0] != "" else next(cell for cell in raw if cell != ""))
    return runs, heading


def _is_plainly_data(row: Sequence[Any]) -> bool:
    """Recognise most rows of a long file quickly."""
    has_number = any(type(cell) is float or _PLAIN_NUMBER.fullmatch(str(cell)) for cell in row)
    return has_number and row.count("") < len(row) - 1 and not str(row[0]).startswith("#")


def _header(heading: Rows, below: list[Cell], markers: set[str], earlier: list[Run]) -> int:
    """Return the last row of a heading that has words above most of the numbers below, or 0."""
    numeric = _numbers(below)
    for number, row in reversed(heading.items()):
        words = [row[j] for j in numeric if j < len(row) and not is_missing(row[j]) and row[j] not in markers]
        is_set_apart = not earlier or any(_is_line(above) for k, above in heading.items() if k < number)
        is_repeat = bool(earlier) and row == earlier[-1].heading.get(earlier[-1].header)
        fits = len(set(words)) >= (1 if is_set_apart else 2) and 2 * len(words) >= len(numeric)
        names_one_column = filled(row) == 1 and row[0] == "" and below[0] != ""  # beside unnamed labels
        fits &= names_one_column or 1 < filled(row) <= len(below) + 1
        if is_repeat or (fits and not (earlier and is_comment(row))):
            return number
    return 0


def _has_numbers_as_names(run: Run, second: list[Cell]) -> bool:
    """Say whether a run's first row is really its header, with years or names such as "10 m wind"."""
    if run.header or (run.heading and not any(map(_is_line, run.heading.values()))):
        return False
    first, below = _numbers(run.first), _numbers(second)
    years = len(first) > 1 and like_names([*first.values()]) and not like_names([*below.values()])
    words = [j for j in below if j < len(run.first) and j not in first and not is_missing(run.first[j])]
    return years or len({run.first[j] for j in words}) > max(1, len(below) / 2)


def _is_preamble(run: Run, following: Run) -> bool:
    """Say whether a run only describes the next: one row of facts, or a list of names and their values."""
    if not following.header or (run.header and _same_names(following, run)):
        return False
    is_list = filled(run.first) == 2 and len(run.rows) <= LONGEST_PREAMBLE and not _numbers(run.keys)
    return len(run.rows) == 1 or (is_list and (not run.header or filled(following.first) > 2))


def _same_names(run: Run, earlier: Run) -> bool:
    """Say whether a run has no header of its own, or the same as the earlier run."""
    names, before = ([*map(written, each.names)] for each in (run, earlier))
    return not names or [name.lower() for name in names] == [name.lower() for name in before]


def _starts_again(run: Run, earlier: Run) -> bool:
    """Say whether the first column repeats the earlier run's values, or moves to another kind of period."""
    keys, before = ({written(tidy(key)) for key in each.keys} for each in (run, earlier))
    are_unique = len(keys) == len(run.keys) > 1 and len(before) == len(earlier.keys) > 1
    kinds, kinds_before = set(map(period_kind, keys)), set(map(period_kind, before))
    other_periods = None not in kinds | kinds_before and not kinds & kinds_before
    return other_periods or (are_unique and 2 * len(keys & before) >= min(len(keys), len(before)))


def _tables(runs: list[Run], foot: Rows) -> list[list[Run]]:
    """Gather the runs into tables."""
    pages = [run for run in runs[1:] if run.header]
    lines = Counter(line for run in [*runs[:1], Run(foot, [])] for line in set(run.titles.values()))
    on_pages = Counter(line for run in pages for line in set(run.titles.values()))
    on_every_page = {
        line for line, count in on_pages.items() if count == len(pages) and count + lines[line] > 1
    }
    tables = [runs[:1]] if runs else []
    for run in runs[1:]:
        own_title = set(run.titles.values()) - on_every_page
        names = next((table[0] for table in reversed(tables) if table[0].header), runs[0])
        is_new = bool(run.header) and (bool(own_title) or not _same_names(run, names))
        if is_new or ((run.header or own_title) and _starts_again(run, tables[-1][-1])):
            tables.append([])
        tables[-1].append(run)
    return tables


def _heading_start(run: Run) -> int:
    """Return where a heading starts. Before that may come the last table's rows that have only gaps."""
    return min([number for number, row in run.heading.items() if _is_line(row)] + [run.top])


def _between(runs: list[Run]) -> list[int]:
    """Return the rows of the repeated headers and titles that part these runs."""
    return [
        number
        for before, run in pairwise(runs)
        if run.header or (run.titles and _starts_again(run, before))
        for number, row in run.heading.items()
        if filled(row) and (_heading_start(run) <= number <= run.header if run.header else _is_line(row))
    ]


def _title(run: Run) -> str:
    above = [line for number, line in run.titles.items() if number < run.top]
    return above[-1] if above else ""


def _which(tables: list[list[Run]], titles: list[str], joinable: bool) -> ValueError:
    lines = [f"The file holds {counted(len(tables), 'table')}, one under another. Say which one to read."]
    for k, (table, title) in enumerate(zip(tables[:MOST_OFFERED], titles, strict=False), 1):
        about = [repr(title[:80])] if title else []
        about += [listed(dict.fromkeys(table[0].names), "column")] if table[0].names else []
        rows = f"rows {table[0].rows[0]} to {table[-1].rows[-1]}"
        lines.append(f"  table={k} is {rows}{': ' if about else ''}{', with '.join(about)}")
    if len(tables) > MOST_OFFERED:
        lines.append(f"  … and so on, up to table={len(tables)}")
    if joinable:
        lines.append("  table='all' joins them, and adds a column that says which table each row is from")
    return ValueError("\n".join(lines))
