"""A row that sums up others is no observation: fitted as one, it would outweigh them."""

import re
from functools import reduce
from itertools import takewhile

import numpy as np
import pandas as pd

from ..text.wording import listed
from .cells import holds_numbers, is_filled
from .subtotals import FOOT, LONGEST_GROUP, Comparison, last_place

MOST_COLUMNS = 12  # more would add only time
MOST_ODD = 0.6  # of the rows: each small group may have several rows of statistics
FAR_LARGER = 100  # times a column's median: only the sum of a long group is so large

_TOTALS = ["total", "totals", "grand total", "grand totals", "subtotal", "sub-total", "sub total", "sum"]
_TOTALS += [f"{word}:" for word in _TOTALS]
_STATISTICS = (  # the commonest labels, for a row whose numbers alone prove too little
    r"average|avg|mean|m[eé]dian[ae]?|(min|max|mín|máx)(imum|imo)?|count|st(d|d ?dev|dev)|standard deviation"
    r"|mittelwert|durchschnitt|summe|moyenne|m[eé]dia|promedio|gemiddelde|среднее|平均|평균"
)
_STATISTIC = re.compile(rf"({_STATISTICS})[.:]?|total .*", re.IGNORECASE)
_MENTIONS_ONE = re.compile(
    rf"\b({_STATISTICS}|(sub-?|sous-)?total(s|e|t)?|totaal|sum|suma|\w*(summe|gesamt|ergebnis)|итого|всего)\b"
    r"|[小合总總][计計]|[소합]계",
    re.IGNORECASE,
)


@np.errstate(all="ignore")  # a number too large to add up, or a column of gaps, matches nothing
def summary_rows(table: pd.DataFrame, cells: pd.DataFrame, drop: bool) -> list[int]:
    """Return the rows that sum up others. If some may be observations, ask, unless told to drop them.

    Rows go unasked only if a Total ends the table, or if the label and the numbers both say so.
    """
    labelled, sure = _by_label(cells)
    doubt = "" if sure else f"the label is {_label(cells, labelled[0])[:40]!r}"
    found = _by_numbers(table, cells)
    if len(found) > 1 and set(labelled) <= set(found) and all(_mentions_one(cells, row) for row in found):
        doubt = ""
    elif set(found) - set(labelled):
        doubt = "the numbers are their sum, their mean or a similar statistic"
    footer = [] if found else _footer(table)
    if set(footer) - set(labelled):
        doubt, labelled = "it ends the table, and has gaps or only extreme values", labelled + footer
    rows = sorted({*found, *labelled})
    if doubt and not drop:
        raise ValueError(
            f"{listed(rows, 'Row')} may be a summary of other rows: {doubt}. Pass totals='drop' to leave "
            "such rows out, or totals='keep' if they are observations."
        )
    return rows


def _by_numbers(table: pd.DataFrame, cells: pd.DataFrame) -> list[int]:
    """Return the rows whose numbers sum up those above them or, if that finds more, those below them."""
    columns = _distinct_columns(table)
    has_numbers = reduce(np.logical_or, map(np.isfinite, columns), np.zeros(len(table), bool))
    if np.count_nonzero(has_numbers) < 3:
        return []
    if not has_numbers.all():
        return _by_numbers(table[has_numbers], cells[has_numbers])
    labelled = np.zeros(len(table), bool)
    for name in cells.columns[:3] if len(table) <= LONGEST_GROUP else []:
        if not holds_numbers(cells[name]):
            words = [cell for cell in cells[name].unique() if _MENTIONS_ONE.search(str(cell))]
            marked = cells[name].isin(words).to_numpy()
            labelled |= marked & (marked.mean() <= MOST_ODD)
    unusual = _stands_out(table, columns) | labelled
    downwards = Comparison(columns, unusual, labelled)
    upwards = Comparison([column[::-1] for column in columns], unusual[::-1], labelled[::-1])
    below, above = table.index[downwards.summaries()], table.index[::-1][upwards.summaries()]
    return (
        sorted(above if len(above) > len(below) else below)
        or table.index[downwards.total_of_the_rest()].tolist()
    )


def _mentions_one(cells: pd.DataFrame, row: int) -> bool:
    return any(_MENTIONS_ONE.search(str(cells.at[row, name])) for name in cells.columns[:3])


def _footer(table: pd.DataFrame) -> list[int]:
    """Return last rows, under labels of their own, that are too like ordinary rows for their numbers to tell.

    They are a minimum and a maximum together, or follow a blank line and have gaps or only extreme values.
    """
    apart = _set_apart(table)
    if (len(table) > LONGEST_GROUP and not apart) or not _ends_in_a_label(table):
        return []
    rows = apart or table.index[-2:].tolist()
    numbers = table.select_dtypes("number")
    if numbers.empty:
        return []
    above, foot = np.split(numbers.to_numpy(float), [-len(rows)])
    extremes = np.array([np.fmin.reduce(above), np.fmax.reduce(above)])
    is_extreme = (foot[:, None] == extremes).all(axis=2)  # for each row: is it the minimum, and the maximum?
    if apart:
        return apart if (is_extreme.any(axis=1) | table.loc[rows].isna().any(axis=1)).all() else []
    are_rare = foot.shape[1] > 1 and ((above[:, None] == extremes).sum(axis=0) == 1).all()
    return rows if is_extreme.any(axis=0).all() and are_rare else []


def _distinct_columns(table: pd.DataFrame) -> list[np.ndarray]:
    """Return the columns of numbers, without multiples of one another, whose matches would be one match."""
    columns: dict[bytes, np.ndarray] = {}
    for column in (table[name].to_numpy() for name in table if holds_numbers(table[name])):
        start = np.nan_to_num(column[:LONGEST_GROUP])
        pattern = (start / (abs(start).max() or 1)).round(9).tobytes()
        factor = np.gcd.reduce(start) if column.dtype.kind == "i" else 1
        round_numbers = factor > 1 and not (column % factor).any()  # among hundreds, 300 is as common as 3
        columns.setdefault(pattern, column // factor if round_numbers else column)
    return list(columns.values())[:MOST_COLUMNS]


def _ends_in_a_label(table: pd.DataFrame) -> bool:
    """Say whether the last of several rows has a word that no row near it has."""
    words = table.tail(LONGEST_GROUP).select_dtypes(exclude=["number", "datetime", "datetimetz"])
    return len(table) > 5 and any(not words[name].duplicated().iloc[-1] for name in words)


def _label(cells: pd.DataFrame, row: int) -> str:
    return str(next((cell for cell in (cells.at[row, j] for j in cells) if cell == cell and cell != ""), ""))


def _by_label(cells: pd.DataFrame) -> tuple[list[int], bool]:
    """Return the rows that say that they are totals. Only a Total at the foot is beyond doubt."""
    found, unlabelled, repeated = set(), np.ones(len(cells), bool), set()
    for name in cells.columns[:3]:
        column = cells[name]
        if not holds_numbers(column) and unlabelled.any():
            found |= set(cells.index[unlabelled & column.astype(str).str.lower().isin(_TOTALS)])
            repeated |= set(column.tail(1000)[column.tail(1000).duplicated()])
        unlabelled &= ~is_filled(column)

    def sums_up(row: int) -> bool:
        label = _label(cells, row)
        return row in found or bool(_STATISTIC.fullmatch(label) and label not in repeated)

    foot = set(takewhile(sums_up, cells.index[::-1]))
    return sorted(found | foot), found == foot


def _set_apart(table: pd.DataFrame) -> list[int]:
    """Return the last few rows, if one blank line or title parts them from the rest."""
    foot = table.index[-FOOT:]
    jumps = np.flatnonzero(np.diff(foot) > 1)
    return foot[jumps[0] + 1 :].tolist() if len(jumps) == 1 else []


def _stands_out(table: pd.DataFrame, numbers: list[np.ndarray]) -> np.ndarray:
    """Mark the rows that are unlike most: by a gap, more decimals, their size or label, or a blank line."""
    odd = np.zeros(len(table), bool)
    for column in numbers if len(table) > LONGEST_GROUP else []:
        typical = np.nanmedian(abs(column[:LONGEST_GROUP]))
        odd |= column > (FAR_LARGER * typical or np.inf)
    is_long = len(table) > 2 * LONGEST_GROUP  # if it has subtotals, some are near one of its ends
    ends = pd.concat([table.head(LONGEST_GROUP), table.tail(LONGEST_GROUP)]) if is_long else None
    for name in table.columns[:MOST_COLUMNS]:
        if ends is None or _rare_signs(ends[name]):
            odd = reduce(np.logical_or, _rare_signs(table[name]), odd)
    return odd | table.index.isin(_set_apart(table))


def _rare_signs(column: pd.Series) -> list[np.ndarray]:
    return [sign for sign in _signs(column) if 0 < np.count_nonzero(sign) <= MOST_ODD * len(sign)]


def _signs(column: pd.Series) -> list[np.ndarray]:
    """Return, for each way in which a cell can be unlike the rest of its column, which cells are."""
    if column.dtype.kind == "f":
        values = column.to_numpy()
        usual = np.quantile(last_place(values[:100]), 1 - MOST_ODD, method="lower")
        return [np.isnan(values), values.round(round(-np.log10(usual))) != values]
    if column.dtype.kind in "iM" or column.head(LONGEST_GROUP).is_unique:
        return [column.isna().to_numpy()]
    codes = pd.factorize(column)[0] + 1
    once = (np.bincount(codes) == 1)[codes]
    in_several_runs = (np.bincount(codes[np.diff(codes, prepend=-1) != 0]) > 1)[codes]
    return [codes == 0, once, once | in_several_runs]
