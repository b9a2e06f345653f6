"""Numbers such as −999 that a file uses to say "no value"."""

import re

import numpy as np

from .arrays import Vector

# What people and programs choose: 99, 999.9, 9998, 888, −1, −9, −200, or the end of a number type's range.
_CODE = re.compile(r"-?(9{2,}(\.9+)?|9+[78]|7{2,}|8{2,}|3276[78]|65535|.*e\+\d+)|-(1|[789](\.9+)?|\d+00)")
_NINES = re.compile(r"-9{2,}(\.9+)?")
FEWEST_STEPS = 5  # a code is further from the rest than this many of the rest's usual steps
SISTER_CODES = 2  # a survey may use 97 and 98 beside 99


def missing_code(values: Vector) -> float | None:
    """Return the repeated value that stands apart from the rest and looks chosen to mean missing, if any."""
    if not (finite := np.isfinite(values)).all():
        values = values[finite]
    if not len(values):
        return None
    for end in (float(values.min()), float(values.max())):
        if _CODE.fullmatch(_written(end)) and (values == end).sum() > 1 and _stands_apart(end, values):
            return end
    return None


def _stands_apart(code: float, values: Vector) -> bool:
    rest = values[np.abs(values - code) > (SISTER_CODES if abs(code) > 90 else 0)]
    distinct = np.unique(rest)
    if len(distinct) < 2:
        return False
    only_negative = code < 0 <= distinct[0]
    if only_negative and _NINES.fullmatch(_written(code)):
        return True
    gap = np.abs(distinct - code).min()
    if gap <= FEWEST_STEPS * np.median(np.diff(distinct)):
        return False
    if only_negative:
        return bool(gap > np.quantile(rest, 0.1) - distinct[0] and gap > 2)
    if code < 0:
        return bool(gap > np.ptp(distinct))
    return bool(gap > max(np.ptp(distinct), distinct[-1] / 2)) and not _like_shop_prices(distinct)


def _like_shop_prices(distinct: Vector) -> bool:
    """Say whether many values end in 9, as in 149 and 19.99: then 999 is one more price."""
    largest = distinct[-30:]
    return 3 * sum(_written(value).endswith("9") for value in largest) > len(largest)


def _written(value: float) -> str:
    return f"{value:.12g}"
