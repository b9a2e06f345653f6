"""Read a number or a letter as a person types it: for a prediction, a paper problem or an explorer."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

LONGEST_ANSWER = 80
SCALES = {"k": 1000, "thousand": 1000, "million": 10**6, "billion": 10**9}
UNITS = r"dollars?|usd|steps?|updates?|epochs?|rows?|houses?|years?|parameters?|times|points?|marks?"
DIGITS = r"[0-9.,][0-9., ']*"
ANSWER = re.compile(
    rf"""(?P<sign>[-+]?)\ ?\$?\ ?(?P<late_sign>-?)
    (?:(?P<whole>[0-9]+)\ (?=[0-9]+\ ?/))?
    (?P<top>{DIGITS}?)
    (?:(?:e|\ ?[x×*·]\ ?10\ ?(?:\^|\*\*)\ ?)[({{]?(?P<power>[-+]?[0-9]{{1,3}})[)}}]?)?
    (?:\ ?/\ ?(?P<bottom>-?{DIGITS}?))?
    \ ?(?P<scale>{"|".join(SCALES)})?\ ?(?P<percent>%|per\ ?cent)?
    \ ?(?:\$|(?:{UNITS})(?:\ per\ [a-z ]+)?)?""",
    re.VERBOSE,
)
GROUPED = re.compile(r"[1-9][0-9]{0,2}(?P<mark>[, '])[0-9]{3}(?:(?P=mark)[0-9]{3})*(?:\.[0-9]*)?")
DOTTED = re.compile(r"[1-9][0-9]{0,2}(?:[. '][0-9]{3})+,[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,}")
PLAIN = re.compile(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+")
SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "⁄": "/", "÷": "/", "’": "'"})


@dataclass(frozen=True)
class Typed:
    """A number, and the place value of its last digit. A fraction is exact, so its place is 0."""

    value: float
    place: float


def _tidied(text: str) -> str:
    text = re.sub(r"(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text)  # 1½ is not 11/2
    text = re.sub(r"(?<=[0-9])(?=[⁻⁰¹²³⁴-⁹])", "^", text)  # nor is 10³ 103
    text = re.sub(r"(?<=[0-9]) ?M\b", " million", text)  # a small m could be metres
    text = " ".join(unicodedata.normalize("NFKC", text).translate(SIGNS).lower().split())
    text = re.split("[=≈~]", text)[-1].strip(" \"'").removesuffix(".").removeprefix("about ")
    return text[1:-1].strip() if text.startswith("(") and text.endswith(")") else text


def _decimal(digits: str) -> Decimal | None:
    """A comma before exactly three digits groups thousands. Any other comma is a decimal mark."""
    digits = digits.strip()
    if GROUPED.fullmatch(digits):
        return Decimal(re.sub("[, ']", "", digits))
    if DOTTED.fullmatch(digits):
        return Decimal(re.sub("[. ']", "", digits).replace(",", "."))
    return Decimal(digits.replace(",", ".")) if PLAIN.fullmatch(digits) else None


def read_number(text: str, *, percent: bool = False) -> Typed | None:
    """Return the number in the text, or None. With `percent`, 12% is 12, and otherwise it is 0.12."""
    found = ANSWER.fullmatch(_tidied(text)) if len(text) <= LONGEST_ANSWER else None
    if not found or (found["sign"] and found["late_sign"]) or (top := _decimal(found["top"])) is None:
        return None
    scale = Fraction(10) ** int(found["power"] or 0) * SCALES.get(found["scale"], 1)
    if found["percent"] and not percent:
        scale /= 100
    value, place = Fraction(top), Fraction(10) ** int(top.as_tuple().exponent)
    if found["bottom"]:
        bottom = _decimal(found["bottom"].removeprefix("-"))
        if not bottom:
            return None
        value = int(found["whole"] or 0) + value / Fraction(-bottom if found["bottom"][0] == "-" else bottom)
        place = Fraction(0)
    sign = -1 if "-" in (found["sign"], found["late_sign"]) else 1
    try:
        return Typed(float(sign * value * scale), float(place * scale))
    except OverflowError:
        return None


def _bare(text: str) -> str:
    return re.sub(r"[\s$.()*`]", "", _tidied(text))


def read_letter(text: str, options: dict[str, str]) -> str | None:
    """Return the letter of the option that the text names, by its letter or in full, or None."""
    typed = _bare(text).removeprefix("option")
    for letter, option in options.items():
        if typed in (letter, _bare(option), letter + _bare(option)):
            return letter
    return None
