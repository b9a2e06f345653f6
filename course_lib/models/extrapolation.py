"""A remark on new rows that lie far outside the fitted ones."""

import warnings
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from ..text.wording import MOST_LISTED, counted, listed, number, quoted
from .dates import date_text

FAR = 0.5  # of a column's fitted range. Held-out rows of the same table seldom lie further beyond it
FOLDED = 64  # rows that are laid end to end, because numpy is slow to go down a narrow table


class ExtrapolationWarning(UserWarning):
    """A prediction was made for a row that is far outside the fitted rows."""


class Ranges:
    """The fitted minimum and maximum of some columns, which come in blocks of numbers or of dates."""

    def __init__(self, names: Sequence[Hashable], blocks: list[Any]) -> None:
        self._names, self._limits = names, [_extremes(block) for block in blocks]
        margins = [(least, greatest, FAR * (greatest - least)) for least, greatest in self._limits]
        self._bounds = [(least - margin, greatest + margin) for least, greatest, margin in margins]

    def remark_on(self, blocks: list[Any], rows: Sequence[Hashable]) -> None:
        """Warn if any of the same columns has a new value that is far outside its range."""
        remarks, start = {}, 0
        for block, (least, greatest), (low, high) in zip(blocks, self._limits, self._bounds, strict=True):
            new_least, new_greatest = _extremes(block)
            for j in ((new_least < low) | (new_greatest > high)).nonzero()[0].tolist():
                name = self._names[start + j]
                far = np.flatnonzero((block[:, j] < low[j]) | (block[:, j] > high[j]))
                where = "" if len(block) == 1 else f" in row {quoted(rows[far[0]])}"
                others = (
                    f" So are its values in {counted(len(far) - 1, 'other row')}." if len(far) > 1 else ""
                )
                remarks[name] = (
                    f"Column {quoted(name)} is {_written(block[far[0], j])}{where}, which is far outside the "
                    f"data ({_written(least[j])} to {_written(greatest[j])}).{others}"
                )
            start += block.shape[1]
        if remarks:
            text = " ".join(list(remarks.values())[:MOST_LISTED])
            text += f" The same goes for {listed(rest)}." if (rest := list(remarks)[MOST_LISTED:]) else ""
            text += " This is extrapolation, so the prediction and its interval may be badly wrong."
            # No line of the caller's is named: in a notebook that would show the path of a temporary file.
            warnings.warn_explicit(text, ExtrapolationWarning, "prediction", 1, module=__name__)


def _extremes(block: Any) -> tuple[Any, Any]:
    """Return each column's minimum and maximum."""
    whole, n = len(block) // FOLDED * FOLDED, block.shape[1]
    if not block.flags.c_contiguous or n == 1 or not whole:
        return block.min(axis=0), block.max(axis=0)
    wide, rest = block[:whole].reshape(-1, FOLDED * n), block[whole:]
    least, greatest = (
        np.vstack([each.reshape(FOLDED, n), rest]) for each in (wide.min(axis=0), wide.max(axis=0))
    )
    return least.min(axis=0), greatest.max(axis=0)


def _written(value: Any) -> str:
    if isinstance(value, np.datetime64):
        return date_text(value)
    return f"{value:g}" if 1500 <= value < 2200 else number(value)  # it may be a year, which has no comma
