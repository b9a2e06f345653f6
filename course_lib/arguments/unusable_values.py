"""Why some values cannot be used as numbers, and what to do about it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ..text.wording import counted, listed, quoted
from .names import column_labels, column_names

MISSING = {"None", "nan", "NaN", "<NA>", "NaT"}  # how each library's missing value prints
DATE_AS_TEXT = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b")
QUANTITY = re.compile(r"\s*([$€£¥₹]?)\s*[-+−]?\.?\d[\d,.]*(?:[eE][-+]?\d+)?\s*(\D*\d?)\s*")
MOST_UNITS = 3  # with more endings than this, such as 1A, 2B, 3C, 4D, the values are codes
NEARLY_ALL = 0.8
FEW_LABELS = 10  # so few different values make a usable category, whatever they look like
MOST_CATEGORIES = 1000
MOST_NAMED = 45  # columns with one kind of fault
MOST_EXPLAINED = 3  # columns with one kind of fault, where each needs its own advice


class Fault(NamedTuple):
    kind: str
    words: str  # they finish the sentence "Column 'age' …"


def refuse_faulty_columns(
    values: Any, name: str, largest: float, categories: Collection[Any] = (), targets: Collection[Any] = ()
) -> None:
    """Raise one ValueError about every column that is not all finite numbers of a usable size.

    The columns named in `categories` may hold anything but gaps. Gaps in `targets` must not be filled.
    """
    cells = np.atleast_1d(np.asarray(values, dtype=object))
    if cells.ndim == 1 and any(isinstance(cell, list | tuple | np.ndarray) for cell in cells):
        raise ValueError(f"The rows of {name} have different lengths. Give every row one value per feature.")
    alone = cells.ndim == 1 and column_names(values) is None
    cells = cells.reshape(len(cells), -1)
    rows = np.asarray(values.index, dtype=object) if hasattr(values, "iloc") else np.arange(len(cells))

    def subject(label: Hashable) -> str:
        return name if alone else f"Column {quoted(label)} of {name}"

    by_kind, gaps = defaultdict(list), {}
    for label, column in zip(column_labels(values, cells.shape[1]), cells.T, strict=True):
        missing = _missing(column)
        if missing.any():
            gaps[label] = missing
        if label not in categories and (fault := _fault(column[~missing], rows[~missing], largest)):
            by_kind[fault.kind].append((label, fault.words))

    lines = []
    for kind, faults in by_kind.items():
        explained = MOST_EXPLAINED if kind in ("numbers", "units") else 1
        lines += [f"{subject(label)} {words}" for label, words in faults[:explained]]
        if others := [label for label, _ in faults[explained:]]:
            lines[-1] += f" The same goes for {listed(others, most=MOST_NAMED)}."
    if gaps:
        first, *others = gaps
        count = counted(gaps[first].sum(), "missing value")
        also = f" There are gaps in {listed(others, most=MOST_NAMED)} too." if others else ""
        cure = _cure_for_gaps(gaps, column_names(values) is not None, targets)
        lines.append(f"{subject(first)} has {count} ({listed(rows[gaps[first]], 'row')}).{also} {cure}")
    if lines:
        raise ValueError("\n".join(lines))


def _missing(column: np.ndarray) -> np.ndarray:
    if set(map(type, column)) <= {float, int, bool}:
        return column != column
    return np.array([not isinstance(cell, str) and str(cell) in MISSING for cell in column])


def _cure_for_gaps(gaps: dict[Hashable, np.ndarray], named: bool, targets: Collection[Any]) -> str:
    """Advise dropping rows where that keeps most of them, and otherwise dropping the emptiest columns."""
    emptiest_last = sorted(gaps, key=lambda label: (label not in targets, gaps[label].sum()))
    lost = np.logical_or.accumulate([gaps[label] for label in emptiest_last])
    m, kept = lost.shape[1], (~lost).sum(axis=1)

    def dropping(count: int) -> str:
        subset = [label for label in gaps if label in emptiest_last[:count]]
        if not named or count > MOST_NAMED:
            return "dropping the rows with gaps"
        return f"`table.dropna(subset={subset!r})`"

    if m == 1:
        return "Give it a value."
    in_targets = sum(label in targets for label in gaps)
    usable = kept[in_targets - 1] if in_targets else m  # a row with no target is lost in any case
    if kept[-1] >= NEARLY_ALL * usable:
        cure = "A row with no target cannot be used, so leave the rows with gaps out"
        cure = cure if in_targets else "Fill the gaps, or drop their rows"
        return f"{cure}: {dropping(len(gaps))} keeps {kept[-1]:,} of {m:,} rows."
    mild = int((kept >= NEARLY_ALL * usable).sum())
    worst = listed(emptiest_last[mild:][::-1], "column", MOST_NAMED) if named or len(gaps) > 1 else "it"
    rest = f", and then {dropping(mild)} keeps {kept[mild - 1]:,}" if mild else ", which keeps every row"
    return (
        f"Dropping the rows with gaps would keep only {kept[-1]:,} of {counted(m, 'row')}. "
        f"Fill {worst} or leave {'them' if len(gaps) - mild > 1 else 'it'} out{rest}."
    )


def _fault(column: np.ndarray, rows: np.ndarray, largest: float) -> Fault | None:
    """Return what is wrong with a column that has no gaps, if anything is."""
    if set(map(type, column)) <= {float, int, bool} and (np.abs(column) <= largest).all():
        return None
    for row, cell in zip(rows, column, strict=True):
        if hasattr(cell, "isoformat") or hasattr(cell, "days") or isinstance(cell, np.datetime64):
            return Fault(
                "dates",
                "holds dates or times. Turn them into numbers first, for example "
                "days since the first: `(dates - dates.min()).dt.days`.",
            )
        if isinstance(cell, str):
            return text_fault(Counter(map(str, column)), f"{quoted(cell)} in row {row}")
        if not isinstance(cell, Real | Decimal | np.bool_):
            kind = type(cell).__name__
            return Fault(kind, f"holds {quoted(cell)} in row {row}: a {kind} is not a real number.")
        if abs(float(cell)) == np.inf:
            return Fault("infinite", f"has an infinite value in row {row}. Find where it came from first.")
        if abs(float(cell)) > largest:
            return Fault("huge", f"has a value larger than {largest:.0e} in row {row}. Use larger units.")
    return None


def text_fault(counts: dict[str, int], example: str = "") -> Fault:
    """Say what a column of text really holds, given how often each value occurs."""
    m = sum(counts.values())
    varied = len(counts) > min(FEW_LABELS, m / 2)
    if sum(count for text, count in counts.items() if DATE_AS_TEXT.match(text)) >= NEARLY_ALL * m:
        return Fault(
            "dates as text",
            f"holds dates as text ({example}). Read them with `pd.to_datetime(column, dayfirst=...)`, "
            "then turn them into a number of days.",
        )
    found = {text: match for text in counts if (match := QUANTITY.fullmatch(text))}
    units = sorted({(match[1] + match[2]).strip() for match in found.values()})
    mostly = sum(counts[text] for text in found) >= NEARLY_ALL * m or len(found) > max(
        FEW_LABELS, NEARLY_ALL * len(counts)
    )
    if mostly and len(units) <= MOST_UNITS and (varied or units == [""]):
        return _numbers_as_text(counts, found, units, example)
    if len(counts) > min(MOST_CATEGORIES, max(2 * FEW_LABELS, m / 2)):
        return Fault(
            "names",
            f"holds text ({example}) with {len(counts):,} different values in {m:,} rows, as names and ID "
            "codes do. Leave it out, or merge its values into a few categories.",
        )
    return Fault(
        "category",
        f"holds text ({example}). If it is a category, name it in a formula, which remembers how it was "
        'encoded: `fit("y ~ x + category", table)`. Otherwise leave it out.',
    )


def _numbers_as_text(counts: dict[str, int], found: Collection[str], units: list[str], example: str) -> Fault:
    m, kept = sum(counts.values()), sum(counts[text] for text in found)
    words = [text for text in counts if text not in found]
    loss = f" That leaves a gap for {listed(words)}, and dropping those keeps {kept:,} of {m:,} rows."
    named_units = [unit for unit in units if unit]
    if len(named_units) > 1:
        return Fault(
            "units",
            f"holds numbers as text, in different units: {listed(named_units)}. Convert them to one unit, "
            "or keep the rows of one.",
        )
    numbers = "column"
    if named_units:
        numbers += f".str.replace({named_units[0]!r}, '')"
    if any("," in text for text in found):
        thousands = all(re.search(r",(?!\d{3}(\D|$))|\..*,", text) is None for text in found)
        numbers += ".str.replace(',', '')" if thousands else ".str.replace('.', '').str.replace(',', '.')"
    return Fault(
        "numbers",
        f"holds numbers as text ({example}). Convert them with `pd.to_numeric({numbers}, "
        f"errors='coerce')`.{loss if words else ''} If they are labels, write C(…) around the name in a "
        "formula.",
    )


def refuse_categories(values: Any, dtypes: list[Any], name: str) -> None:
    """Refuse numbers that the user has declared to be labels, with pandas' category type."""
    labels = column_labels(values, len(dtypes))
    if declared := [labels[j] for j, dtype in enumerate(dtypes) if hasattr(dtype, "categories")]:
        also = f" The same goes for {listed(declared[1:], most=MOST_NAMED)}." if declared[1:] else ""
        raise ValueError(
            f"Column {quoted(declared[0])} of {name} is a category, so its numbers are only labels. Name it "
            f'in a formula, `fit("y ~ x + category", table)`, or use `.astype(float)` on quantities.{also}'
        )
