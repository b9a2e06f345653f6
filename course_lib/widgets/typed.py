"""Read a number as people type it."""

import math
import re

THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
THOUSANDS_WITH_POINTS = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+,\d+")
PLAIN = str.maketrans("−–", "--", "$'’")
SUFFIXES = {"k": "e3", "K": "e3", "M": "e6"}


def read_number(text: str) -> float | None:
    """Return the value of 15,000, 15 000, $15k, −0.5, 0,5 or 1e-3, and None for what is no number."""
    text = "".join(text.split()).translate(PLAIN)
    digits, exponent = (text[:-1], SUFFIXES[text[-1]]) if text[-1:] in SUFFIXES else (text, "")
    if THOUSANDS_WITH_POINTS.fullmatch(digits):
        digits = digits.replace(".", "").replace(",", ".")
    # A comma that cannot be a thousands separator is a decimal comma.
    digits = digits.replace(",", "" if THOUSANDS.fullmatch(digits) else ".")
    try:
        value = float(digits + exponent)
    except ValueError:
        return None
    return value if math.isfinite(value) else None
