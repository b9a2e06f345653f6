"""What follows a number may be a unit (12 kg), a flag (23.6 p) or a multiplier (850K). Its column decides."""

import re

from ..text.wording import listed
from .numbers import LABEL_LETTERS, MULTIPLIERS, Number

_SURE_FLAGS = re.compile(r"b?e?p?|\W.*")  # break, estimated and provisional, or a mark: never units


def without_flags_or_multipliers(
    found: dict[str, Number], times: dict[str, int], stored: int
) -> tuple[dict[str, Number], list[str]]:
    """Return the numbers with only true units left as measures, and notes on what was done.

    `times` counts the cells that are written like each example, and `stored` those that are floats already.
    """
    suffixed = {cell: number for cell, number in found.items() if number.measure}
    suffixes = sorted({number.measure for number in suffixed.values()})
    has_bare = stored > 0 or any(n.point or n.comma for n in found.values() if not n.measure)
    if suffixed and all(number.is_flagged for number in suffixed.values()):
        if has_bare or all(map(_SURE_FLAGS.fullmatch, suffixes)):
            plain = {cell: number._replace(measure="") for cell, number in found.items()}
            return plain, [f"the {listed(suffixes, 'flag')} taken off"]
    elif _are_multipliers(suffixed, is_lone=has_bare and sum(times[cell] for cell in suffixed) == 1):
        scaled = {
            cell: number._replace(measure="", power=MULTIPLIERS[number.measure.lower()])
            for cell, number in suffixed.items()
        }
        meanings = (f"{suffix} as {10 ** MULTIPLIERS[suffix.lower()]:,}" for suffix in suffixes)
        return found | scaled, [" and ".join(meanings)]
    return {cell: number for cell, number in found.items() if not _is_label(cell, number)}, []


def _is_label(cell: str, number: Number) -> bool:
    """Say whether a letter that is no multiplier stands straight after the digits, as in flat 12B."""
    return cell[number.figure.stop :] in LABEL_LETTERS


def _are_multipliers(suffixed: dict[str, Number], is_lone: bool) -> bool:
    """Say whether the suffixes can only be multipliers. 5m may be metres, 300 K kelvin, and 12B a flat."""
    powers = {MULTIPLIERS.get(number.measure.lower()) for number in suffixed.values()}
    if not powers or None in powers or any("e" in cell[n.figure].lower() for cell, n in suffixed.items()):
        return False
    is_money = any(number.unit for number in suffixed.values())
    letters = {cell: number.measure for cell, number in suffixed.items() if _is_label(cell, number)}
    has_fraction = any(re.search(r"\d[.,]\d", cell) for cell in letters)
    has_thousands = 3 in powers and (len(powers) > 1 or (bool(letters) and not is_lone))
    has_words = len(powers) > 1 and any(len(number.measure) > 1 for number in suffixed.values())
    return is_money or has_fraction or has_thousands or has_words
