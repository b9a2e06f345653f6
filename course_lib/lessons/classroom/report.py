"""Write a class's page and spreadsheet, and say in the terminal what matters most."""

import os
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from ...text.wording import counted
from .. import files
from . import counts, page, sheet
from .reading import REPORT
from .students import Group

MISTAKES_IN_THE_TERMINAL = 3
REMARKS_IN_THE_TERMINAL = 10


def write(group: Group, folder: Path, *, names: bool) -> list[str]:
    """Write both files under a name that is free for both, and return the lines to print."""
    contents = {".html": page.as_html(group, names=names), ".csv": sheet.as_csv(group.students)}
    for number in count(1):
        stem = REPORT if number == 1 else f"{REPORT}_{number}"
        if not any(os.path.lexists(folder / (stem + suffix)) for suffix in contents):
            break
    for suffix, content in contents.items():
        files.create(folder / (stem + suffix), content)
    commonest = counts.mistakes(group.students)[:MISTAKES_IN_THE_TERMINAL]
    return [
        f"{counted(len(group.students), 'student')}. This is self-reported, and no grade.",
        *(f"  {common.sentence(len(group.students))}." for common in commonest),
        f"The page{'' if names else ', with no names,'} is {folder / stem}.html",
        f"The spreadsheet{'' if names else ', which has the names,'} is {folder / stem}.csv",
    ]


def remarks(group: Group, *, names: bool) -> Iterator[str]:
    """Yield the first lines of three lists: unknown exercises, what was assumed, and the files skipped."""
    if unknown := counts.unknown(group.students):
        yield f"There are results for {counted(len(unknown), 'exercise')} that these lessons do not have:"
        yield from _first(
            [
                f"{each.shown(names=names)}: {each.passed} passed, {each.not_yet} still wrong"
                for each in unknown
            ]
        )
        yield counts.UNKNOWN_ADVICE
    if group.assumptions:
        yield f"Check {counted(len(group.assumptions), 'assumption')} about whose work it is:"
        yield from _first([f"{files}: {why}" if names else why for files, why in group.assumptions])
    if group.skipped:
        yield f"Skipped {counted(len(group.skipped), 'file')}:"
        yield from _first([f"{name if names else 'a file that'} {why}." for name, why in group.skipped])


def _first(lines: list[str]) -> Iterator[str]:
    times = Counter(lines)
    for line, number in islice(times.items(), REMARKS_IN_THE_TERMINAL):
        yield f"  {number} × {line}" if number > 1 else f"  {line}"
    if len(times) > REMARKS_IN_THE_TERMINAL:
        yield f"  and {len(times) - REMARKS_IN_THE_TERMINAL:,} more."
