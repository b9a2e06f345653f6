"""Write tables that a spreadsheet will open, in which people's text stays text."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from typing import Any

# Where the list separator is a semicolon, a spreadsheet may begin a cell after one, or after a line break.
FORMULA_START = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[ "]{0,20}[=+\-@＝＋－＠])|^(?=\s+[=+\-@])')


def as_text(value: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would take for a formula."""
    return FORMULA_START.sub("'", value.replace("\0", ""))


def as_csv(rows: Iterable[Iterable[object]], encoding: str, **dialect: Any) -> bytes:
    """Return the bytes of a CSV file."""
    text = StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding, errors="replace")
