"""Decide what each column is: numbers, dates or text."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype

from ..text.spellings import variant_spellings
from ..text.wording import listed, quoted
from .cells import LONGEST_ADVICE, holds_numbers, written
from .dates import Order, read_dates
from .numbers import (
    NO_TEXT,
    Decimal,
    Number,
    decimal_mark,
    doubtful,
    is_missing,
    proven_marks,
    read_number,
    written_alike,
)
from .suffixes import without_flags_or_multipliers

MOST_UNITS = 4  # with more, a column is ordinary text, such as addresses
GLANCE = 2000  # cells, which show whether a long column holds names or a few categories
_TRUTH = {"true": 1.0, "false": 0.0}
_CODE = re.compile(r"0\d{2,}|\d{17,}")  # as a number, it would lose its leading zeros or its last digits
_BAND = re.compile(r"\d*[05][-–]")  # all through a column, 50- and 55- are ages from there up, and not debts


@dataclass(frozen=True)
class Choices:
    """What the user has said about the columns."""

    decimal: Decimal
    markers: set[str]
    text: list[Any]
    dates: Order


class Column:
    """Cells that are written alike, such as $1,250 and $3,470, are examined as one, through an example."""

    def __init__(self, cells: pd.Series, choices: Choices) -> None:
        self.name, self.cells, self.choices = cells.name, cells, choices
        self.found: dict[str, Number] = {}  # how to read each example that is a number
        self.notes: list[str] = []
        self.problem = ""  # not raised yet, because its cause may be a row of totals
        self.is_numeric = self.name not in choices.text and (holds_numbers(cells) or self._find_numbers())

    def _find_numbers(self) -> bool:
        glance = [cell for cell in self.cells.iloc[:: 1 + len(self.cells) // 500] if self._is_value(cell)]
        words = [cell for cell in glance if not read_number(cell) and cell.lower() not in _TRUTH]
        if len(words) > max(100, 0.8 * len(glance)):
            return False
        cells = self.written = self.cells.to_numpy(object)
        self.stored = np.array([type(cell) is float for cell in cells], bool)
        typed = np.flatnonzero(~self.stored & ~self.cells.isin(self.choices.markers).to_numpy())
        self.ways = {max(cells[typed[alike]]): typed[alike] for alike in written_alike(cells[typed])}
        times = {cell: len(alike) for cell, alike in self.ways.items() if self._is_value(cell)}
        total = sum(times.values()) + self.stored.sum()
        if not total and {"None", "none"} & self.ways.keys():
            return False
        if times and not self.stored.any() and {cell.lower() for cell in times} <= _TRUTH.keys():
            self.notes.append("true and false as 1 and 0")
            return True
        found = {cell: number for cell in times if (number := read_number(cell))}
        found, suffix_notes = without_flags_or_multipliers(found, times, self.stored.sum())
        if 2 * sum(times[cell] for cell, number in found.items() if number.measure) <= total:
            found = {cell: number for cell, number in found.items() if not number.measure}
        strays = [word for cell in times if cell not in found for word in cells[self.ways[cell]]]
        words = list(dict.fromkeys(strays))
        # Ticket numbers, some with letters, are text too.
        is_scaled = any(number.power > 0 for number in found.values())  # as are races: 5k, 10k and marathon
        many_words = len(strays) > (0.1 if len(words) > 10 or is_scaled else 0.5) * total
        bands = bool(glance) and all(_BAND.fullmatch(str(cell)) for cell in glance)
        if many_words or bands or any(map(_CODE.fullmatch, found)) or not self._one_unit(found):
            return False
        if words:
            rows = self.cells.index[self.cells.isin(words)].tolist()
            options = [f"missing={words} if that means no value"] if len(str(words)) < LONGEST_ADVICE else []
            options += [f"skip={rows} to leave the row out"] if len(str(rows)) < LONGEST_ADVICE else []
            self.problem = (
                f"holds numbers, but also {listed(words)} in {listed(rows, 'row')}. Correct the file, "
                f"or pass {', or '.join([*options, f'text=[{self.name!r}]'])} if it is not a quantity."
            )
        self.found = found
        self.notes += suffix_notes
        return True

    def _is_value(self, cell: Any) -> bool:
        return not is_missing(cell) and cell not in self.choices.markers

    def _one_unit(self, found: dict[str, Number]) -> bool:
        """Note the unit that is taken off. Return False if there are several, which makes the column text."""
        nonzero = {cell: number for cell, number in found.items() if number.point or number.comma}
        measures = {_spelling(number.measure): number.measure for number in nonzero.values()}
        if self.cells[self.stored].any():
            measures[""] = ""
        if len(measures) > 1:
            if len(measures) <= MOST_UNITS:
                units = " and ".join(repr(unit) if unit else "no unit" for unit in measures.values())
                self.notes.append(f"text (it mixes {units}: convert them to one unit)")
            return False
        self.notes += [f"the unit {unit!r} taken off" for unit in measures.values() if unit]
        signs = {number.unit: cell for cell, number in nonzero.items()}
        if "%" in signs:
            self.notes.append("5% as 0.05")
        if len(signs.keys() - {""}) > 1 or ("%" in signs and len(signs) > 1):
            where = self._where(*signs.values())
            self.problem = f"mixes units: {where}. Write them all one way, or pass text=[{self.name!r}]."
        return True

    def _where(self, *examples: str) -> str:
        return f"{listed(examples)} in {listed([(self.cells == cell).idxmax() for cell in examples], 'row')}"

    def numbers(self, in_file: set[str], separator: str, parsed_with: str) -> np.ndarray:
        """Return the values, given the decimal marks that the whole file proves. A stray word is NaN."""
        if holds_numbers(self.cells):
            values, mark = self.cells.to_numpy(), parsed_with
        else:
            decimal = self.choices.decimal
            told = decimal.get(self.name) if isinstance(decimal, dict) else decimal  # type: ignore[call-overload]
            mark = decimal_mark(self.found, in_file, separator, told) or self._ask_for_mark()
            cells, values = self.written, np.full(len(self.cells), np.nan)
            values[self.stored] = cells[self.stored]
            for example, alike in self.ways.items():
                number, truth = self.found.get(example), _TRUTH.get(example.lower(), np.nan)
                values[alike] = number.read(cells[alike], mark) if number else truth
        if parsed_with == "," or any("," in cell[number.figure] for cell, number in self.found.items()):
            self.notes.append("decimal commas" if mark == "," else "thousands commas")
        if mark == "," and any("." in cell for cell in doubtful(self.found)):
            self.notes.append("thousands points")
        if gaps := [
            n.point
            for n in map(read_number, self.choices.markers)
            if n and n.point is not None and not n.measure
        ]:
            values = np.where(np.isin(values, gaps), np.nan, values)
        whole = values.dtype == float and (values == values.round()).all() and (np.abs(values) <= 2**53).all()
        return values.astype(np.int64) if whole else values

    def _ask_for_mark(self) -> str:
        """Note the question, and return the likelier mark, with which to look for totals meanwhile."""
        if unsure := doubtful(self.found):
            cell = next((cell for cell in unsure if "." in cell), unsure[0])
            number = self.found[cell]
            doubt = f"has {self._where(cell)}, which could be {number.point:.10g} or {number.comma:.10g}"
        else:
            one_of_each = {n.point is None: cell for cell, n in self.found.items() if None in n[:2]}
            doubt = f"mixes decimal points and commas: {self._where(*one_of_each.values())}"
        self.problem = self.problem or (
            f"{doubt}. Say which is its decimal mark: decimal={{{self.name!r}: '.'}} or "
            f"decimal={{{self.name!r}: ','}}, or for every such column at once, decimal='.' or decimal=','."
        )
        return "."

    def text_or_dates(self) -> pd.Series:
        as_written = self.name in self.choices.text
        gaps = self.choices.markers | ({""} if as_written else NO_TEXT)
        cells = self.cells if is_string_dtype(self.cells) else self.cells.fillna("").map(written)
        values = cells[~cells.isin(gaps)]
        if len(values) and all(re.fullmatch("[A-Z]{2}", cell) for cell in values):
            values = cells[~cells.isin(gaps - {"NA"} | self.choices.markers)]  # Namibia, or North America
        dates, kind = (None, "text") if as_written else read_dates(values, self.choices.dates)
        self.notes = self.notes or [kind]
        if dates is not None:
            return dates.reindex(cells.index)
        return (values if as_written else self._in_one_spelling(values)).astype(str).reindex(cells.index)

    def _in_one_spelling(self, labels: pd.Series) -> pd.Series:
        """Merge categories that differ only by case or spaces, and note it."""
        are_names = len(labels) > GLANCE and labels.iloc[:: len(labels) // GLANCE].is_unique
        if are_names or not variant_spellings(labels.unique()):
            return labels
        variants = variant_spellings(labels)
        merged = [f"{quoted(variant)} as {quoted(usual)}" for variant, usual in variants.items()]
        more = f" and {len(merged) - 5:,} more" if len(merged) > 5 else ""
        self.notes.append(
            f"merged spellings ({', '.join(merged[:5])}{more}; pass text=[{self.name!r}] to keep them apart)"
        )
        return labels.map(variants).fillna(labels)


def _spelling(unit: str) -> str:
    """Make Kg and kg, or year and years, the same. But mW is not MW, and ms is not m."""
    unit = re.sub(r"[ .]|(?<=\w\w)s$", "", unit)
    return unit if unit[:1] in "mM" and len(unit) < 4 else unit.lower()


def typed_table(
    cells: pd.DataFrame, marks: dict[Any, str], separator: str, choices: Choices
) -> tuple[pd.DataFrame, list[str], list[str]]:
    """Return the table, notes on how its columns were read, and the problems that the user must resolve."""
    for name in [*choices.text, *(choices.decimal if isinstance(choices.decimal, dict) else [])]:
        if name not in cells:
            raise ValueError(f"There is no column {name!r}. The file has {listed(cells)}.")
    columns = [Column(cells[name], choices) for name in cells]
    in_file = set(marks.values()).union(*(proven_marks(column.found.values()) for column in columns)) - {""}
    table: dict[Any, Any] = {}
    kinds = defaultdict(list)
    for column in columns:
        if column.is_numeric:
            table[column.name] = column.numbers(in_file, separator, marks.get(column.name, ""))
        else:
            table[column.name] = column.text_or_dates()
        for note in column.notes:
            kinds[note].append(column.name)
    notes = [f"{kind} in {listed(names)}" for kind, names in kinds.items()]
    problems = [f"Column {column.name!r} {column.problem}" for column in columns if column.problem]
    return pd.DataFrame(table, cells.index, copy=False), notes, problems
