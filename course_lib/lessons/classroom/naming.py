"""Guess a student's name from the name of a loose notebook. Folders and zips need no guess."""

import re
import unicodedata
from collections.abc import Collection

from ...content.taught import Following
from ...text import lesson_names
from .. import originals

UNNAMED = "unnamed"
LONGEST_NUMBER = 20
GAPS = " _.,-"
GAP = r"[\s_.,-]"
START, END = r"(?<![^\W_])", r"(?![^\W_])"  # the edges of a word, where _ is no letter
# The file's ending, and what Jupyter and `course` add to the name of a second file of the same student.
ENDING = re.compile(r"(-Copy\d+|-checkpoint|_fresh(_\d+)?|_new)?\.ipynb(\.json|\.txt)?$", re.IGNORECASE)
DOWNLOAD_NUMBER = re.compile(r" ?\(\d+\)$")
ABOUT_THE_WORK = re.compile(
    rf"""{START}(
        (lesson|hw|homework|assignment|week|lab|exercise|ps|pset|version|v){GAP}*\d{{1,2}}
        | \d{{4}}-\d\d-\d\d | (final|done|fixed|updated|answers|submission)$
    ){END}""",
    re.IGNORECASE | re.VERBOSE,
)


def as_written(file_name: str) -> str:
    """Return what the file's name says beside the lesson's title, letter for letter."""
    stem = ENDING.sub("", unicodedata.normalize("NFC", file_name))
    rest = DOWNLOAD_NUMBER.sub("", stem)
    download_number = stem.removeprefix(rest)
    for titles in TITLES.values():
        if title := titles.search(rest):
            before, after = rest[: title.start()].strip(GAPS), rest[title.end() :].strip(GAPS)
            if title["count"]:
                download_number = f" ({title['count']})"
            rest = f"{before} {after}".strip()
            break
    return rest or UNNAMED + download_number


def shortened(written: str, lessons: Collection[str]) -> str:
    """Take away words about the work, such as "hw4", "final" and the numbers of the lessons in the file."""
    rest = ABOUT_THE_WORK.sub(" ", written)
    for lesson in lessons:
        rest = re.sub(rf"{START}{re.escape(lesson_names.label(lesson))}{END}", " ", rest)
    return written if rest == written else _words(rest) or written


def _titles(*, numbered: bool) -> re.Pattern[str]:
    """Match any lesson's title, and a count such as -1 after it."""
    titles = []
    for lesson in (path.stem for path in originals.paths()):
        words = [re.escape(word) for word in _words(lesson).split()]
        if lesson_names.NUMBERED.fullmatch(lesson) and len(words) > 1:
            words[:1] = [f"0?{words[0].removeprefix('0')}"] if numbered else []
        titles.append(f"{GAP}*".join(words))
    either = "|".join(sorted(titles, key=len, reverse=True))
    return re.compile(rf"{START}(?:{either})(?:[ -](?P<count>\d\d?)$)?{END}", re.IGNORECASE)


TITLES = Following(lambda _: {"numbered": _titles(numbered=True), "bare": _titles(numbered=False)})


def _words(text: str) -> str:
    return re.sub(f"{GAP}+", " ", text).strip()


def key(name: str) -> str:
    """Return what is the same in Ada_Lovelace and ada lovelace."""
    return _words(name).casefold()


def in_order(name: str) -> str:
    """Return a key that sorts student 2 before student 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(LONGEST_NUMBER), key(name))


def printable(text: str) -> str:
    """Replace control characters, which a terminal would obey."""
    return "".join("?" if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
