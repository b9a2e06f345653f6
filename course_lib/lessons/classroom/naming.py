"""Find a student's name in the name of a file or folder."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache

from .. import originals

LONGEST_NUMBER = 20
GAP = r"[\s_.,-]"
START, END = r"(?<![^\W_])", r"(?![^\W_])"  # the edges of a word, where _ is no letter
ENDING = re.compile(r"\.(ipynb(\.json|\.txt)?|zip)$", re.IGNORECASE)
PLATFORMS = [
    re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_"),  # Moodle
    re.compile(r".+_(?P<name>[^_]+)_attempt_\d{4}(-\d\d){5}(?P<id>)"),  # Blackboard
    # Canvas names a file, or the folder that a student's zip unpacks to.
    re.compile(r"(?:(?P<name>[^_]+)_)??(?:(?:LATE|late)_)?(?P<id>[1-9]\d+)_\d{3,}_(.*\.|my-lessons)"),
]
# What Jupyter and `course` add to the name of a second file of the same student.
OWN_COPY = re.compile(r"(-Copy\d+|-checkpoint|_fresh(_\d+)?|_new)$")
DOWNLOAD_NUMBER = re.compile(r"\(\d+\)")
NOT_A_NAME = re.compile(
    rf"""{START}(
        (lessons?|hw|homework|assignments?|week|lab|exercises?|ps|pset|notebooks?|version|untitled|copy)
        ({GAP}*\d{{1,2}})? | v\d{{1,2}} | \d{{4}}-\d\d-\d\d
        | my | of | final | late | done | fixed | updated | old | backup | work | answers | solutions?
        | submissions? | submitted | hand(ed)?{GAP}?ins? | downloads | linear | regression | course
    ){END}""",
    re.IGNORECASE | re.VERBOSE,
)
NUMBERED_PERSON = re.compile(rf"{START}(student|group|team|user|s){GAP}*\d", re.IGNORECASE)


@dataclass(frozen=True)
class Label:
    """What a file's or folder's name says about whose it is."""

    name: str = ""
    mark: str = ""
    """With no name, whatever tells it from others of its kind, such as "(1)"."""
    account: str | None = None
    """The student's number, if a learning platform wrote the name."""
    beside_a_title: bool = field(default=False, compare=False)
    """Whether the name stood beside a lesson's title, as in ada_03_gradients, and so is surely a name."""


@cache
def _titles() -> re.Pattern[str]:
    """Match any lesson's title, with or without its number, and a count such as -1 after it."""
    stems = [path.stem.split("_") for path in originals.paths()]
    titles = [rf"(?:0?{int(number)}{GAP}*)?" + f"{GAP}*".join(words) for number, *words in stems]
    titles.append(f"my{GAP}*lessons")
    return re.compile(rf"{START}(?:{'|'.join(titles)})(?P<count>{GAP}\d\d?$)?{END}", re.IGNORECASE)


def label(file_name: str, lessons: Collection[str] = ()) -> Label:
    """Take away all that is not a name. `lessons` are those in the file, whose numbers are no name either."""
    whole = printable(unicodedata.normalize("NFC", file_name))
    for platform in PLATFORMS:
        if found := platform.match(whole):
            return Label(found["name"] or found["id"], account=found["id"])
    stem = OWN_COPY.sub("", ENDING.sub("", whole))
    rest, titles = _titles().subn(" ", DOWNLOAD_NUMBER.sub("", stem).strip())
    rest = NOT_A_NAME.sub(" ", rest)
    if not titles and not NUMBERED_PERSON.search(rest):
        for lesson in (int(name[:2]) for name in lessons):
            rest = re.sub(rf"{START}0?{lesson}{END}", " ", rest)
    if name := _words(rest):
        return Label(stem if rest == stem else name, beside_a_title=bool(titles))
    return Label(mark=_words(_titles().sub(r" \g<count> ", stem)))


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
