"""What is commonly confused with what: functions, steps and operators, each with the slip that it is.

An edit of the reference makes a slip. An edit of a student's code can fix one, which is usually the opposite
slip: putting in a square root makes "a root that does not belong", and fixes "a root left out".
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...authoring import Mistake
from . import kinds
from .kinds import left_out, not_needed, one_for_another


class Slip(NamedTuple):
    """What an edit makes in right code, and what it mends in wrong code."""

    makes: Mistake
    mends: Mistake


Changes = Iterator[tuple[Slip, str]]  # each with the text that replaces a piece of code


def either_way(kind: Mistake) -> Slip:
    return Slip(kind, kind)


ALIKE = [
    {"sum": "sum", "mean": "mean", "median": "median"},
    {"sum": "sum", "prod": "product"},
    {"sum": "sum", "cumsum": "running total"},
    {"min": "minimum", "max": "maximum"},
    {"minimum": "minimum", "maximum": "maximum"},
    {"argmin": "minimum", "argmax": "maximum"},
    {"max": "value", "argmax": "position"},
    {"min": "value", "argmin": "position"},
    {"sort": "value", "argsort": "position"},
    {"std": "standard deviation", "var": "variance"},
    {"log": "natural logarithm", "log10": "logarithm to base 10", "log2": "logarithm to base 2"},
    {"mean": "mean", "min": "minimum", "max": "maximum"},
    {"len": "count", "sum": "sum"},
    {"sin": "sine", "cos": "cosine", "tan": "tangent"},
    {"zeros": "block of zeros", "ones": "block of ones"},
    {"floor": "number rounded down", "ceil": "number rounded up", "round": "number rounded to the nearest"},
    {"int": "number rounded down", "ceil": "number rounded up", "round": "number rounded to the nearest"},
    {"any": "test of any entry", "all": "test of every entry"},
]
MISTAKEN_FOR = [
    (old, new, Slip(one_for_another(group[new], group[old]), one_for_another(group[old], group[new])))
    for group in ALIKE
    for old in group
    for new in group
    if new != old
]
STEPS = {  # how each is written round a value
    "np.sqrt({})": "a square root",
    "{} ** 2": "a square",
    "np.abs({})": "an absolute value",
    "-{}": "a minus sign",
    "1 / {}": "a reciprocal",
    "np.radians({})": "a conversion to radians",
    "{}.T": "a transpose",
    "np.log({})": "a logarithm",
    "np.exp({})": "an exponential",
    "np.linalg.inv({})": "an inverse",
    "np.sum({})": "a sum",
    "np.mean({})": "a mean",
    "np.sort({})": "a sort",
}
# The exponential of a count could ask for more memory than there is, so it is only ever taken out.
PUT_IN = {form: Slip(not_needed(step), left_out(step)) for form, step in STEPS.items() if "exp" not in form}
TAKEN_OUT = {form: Slip(left_out(step), not_needed(step)) for form, step in STEPS.items()}
PLAINEST = {*(slip for _, _, slip in MISTAKEN_FOR), *PUT_IN.values(), *TAKEN_OUT.values()}
"""The slips that concern one function or one step, and are the least likely to fit by chance."""
FUNCTION_LEFT_OUT = Slip(left_out("one function"), not_needed("one function"))
SWAPPED = {
    "-": kinds.SUBTRACTED_BACKWARDS,
    "/": kinds.UPSIDE_DOWN,
    "//": kinds.UPSIDE_DOWN,
    "@": kinds.SWAPPED,
}
CONFUSED_OPERATORS = {
    ("*", "@"): "`*` multiplies entry by entry, and `@` also adds up the products.",
    ("*", "/"): "Check what should multiply, and what should divide.",
    ("*", "+"): "Check what should be multiplied, and what should be added.",
    ("-", "/"): "Check whether you need a difference or a ratio.",
    ("/", "//"): "`/` divides, and `//` also drops the fraction.",
    ("%", "//"): "`%` gives the remainder of a division, and `//` gives its whole part.",
    ("**", "*"): "`**` is a power, and `*` only multiplies.",
}
OTHER_OPERATORS = [
    (
        old,
        new,
        either_way(replace(kinds.WRONG_OPERATOR, feedback=f"{kinds.WRONG_OPERATOR.feedback} {advice}")),
    )
    for pair, advice in CONFUSED_OPERATORS.items()
    for old, new in (pair, pair[::-1])
]
OPERANDS = {
    "+": "a term",
    "-": "a subtraction",
    "*": "a multiplication",
    "/": "a division",
    "@": "a multiplication",
}
DROPPED = {operator: Slip(left_out(step), not_needed(step)) for operator, step in OPERANDS.items()}
STEP_LEFT_OUT = Slip(left_out("one step"), not_needed("one step"))
LIMITS = {"clip", "max", "min", "maximum", "minimum"}
LIMIT_LEFT_OUT = Slip(left_out("a limit on the values"), not_needed("a limit on the values"))
DELETIONS = {
    STEP_LEFT_OUT,
    LIMIT_LEFT_OUT,
    FUNCTION_LEFT_OUT,
    either_way(kinds.ONE_CASE_ONLY),
    *DROPPED.values(),
}
SLICES = {
    "{}[::-1]": either_way(kinds.WRONG_ORDER),
    "{}[1:]": Slip(kinds.END_LEFT_OUT, kinds.END_NOT_NEEDED),
    "{}[:-1]": Slip(kinds.END_LEFT_OUT, kinds.END_NOT_NEEDED),
}
ENTRIES = dict.fromkeys(["{}[0]", "{}[1]", "{}[-1]", "{}[0, 1]"], either_way(kinds.WHOLE_FOR_ENTRY))
UNDONE_BY = {"-": DROPPED["+"], "+": DROPPED["-"], "/": DROPPED["*"], "*": DROPPED["/"]}
OF_A_RESULT = {
    "100 * {}": either_way(kinds.PERCENTAGE),
    "{} / 100": either_way(kinds.PERCENTAGE),
    "1 - {}": either_way(kinds.COMPLEMENT),
    "{} + 1": either_way(kinds.OUT_BY_ONE),
    "{} - 1": either_way(kinds.OUT_BY_ONE),
    "{} ** 2": either_way(left_out("a square root")),
    "np.log({})": either_way(left_out("an exponential")),
    "np.exp({})": either_way(left_out("a logarithm")),
}
TAKE_AN_AXIS = {
    "sum",
    "mean",
    "median",
    "min",
    "max",
    "std",
    "var",
    "argmin",
    "argmax",
    "ptp",
    "delete",
    "cumsum",
}
