"""The kinds of general slip. Each is described without saying what the right calculation is.

Their names are stored in students' results, so they must never change.
"""

from ...authoring import Mistake

GENERAL: dict[str, Mistake] = {}


def _slip(name: str, feedback: str, report: str) -> Mistake:
    GENERAL[name] = Mistake(name, feedback, report=report)
    return GENERAL[name]


def one_for_another(used: str, needed: str) -> Mistake:
    """Return the slip of taking one thing, such as a sum, where another is needed."""
    return _slip(
        f"{used}_for_{needed}".replace(" ", "_"),
        f"Your calculation takes a {used} where it needs a {needed}.",
        f"took a {used} where they needed a {needed}",
    )


def left_out(step: str) -> Mistake:
    """Return the slip of leaving out a step, such as "a square root"."""
    name = step.split(maxsplit=1)[1].replace(" ", "_")
    return _slip(f"{name}_left_out", f"Your calculation leaves out {step}.", f"left out {step}")


def not_needed(step: str) -> Mistake:
    """Return the slip of taking a step that does not belong."""
    name = step.split(maxsplit=1)[1].replace(" ", "_")
    feedback = f"Your calculation has {step} that does not belong there."
    return _slip(f"{name}_not_needed", feedback, f"put in {step} that does not belong")


WRONG_AXIS = _slip(
    "wrong_axis",
    "Something is calculated along the wrong axis. axis=0 gives one value for each column, axis=1 gives one "
    "for each row, and no axis gives one value for the whole table.",
    "used the wrong axis",
)
WRONG_SIZE = _slip(
    "wrong_dimension",
    "The wrong size is used. Check whether you need the number of rows or the number of columns.",
    "mixed up the numbers of rows and of columns",
)
ROW_FOR_COLUMN = _slip(
    "rows_and_columns_exchanged",
    "Rows and columns are exchanged in an index. The row comes before the comma, and the column after it.",
    "exchanged rows and columns in an index",
)
WRONG_DIVISOR = _slip(
    "wrong_ddof",
    "A variance or a standard deviation divides by the wrong count. Should it divide by the number of values "
    "(ddof=0), or by one fewer (ddof=1)?",
    "divided a variance by the wrong count",
)
SWAPPED = _slip(
    "operands_swapped",
    "Two things are the wrong way round. The order matters in a comparison, in a matrix product, and in the "
    "arguments of a function.",
    "put two things the wrong way round",
)
SUBTRACTED_BACKWARDS = _slip(
    "subtraction_reversed", "A subtraction is the wrong way round.", "subtracted the wrong way round"
)
UPSIDE_DOWN = _slip("fraction_reversed", "A fraction is upside down.", "had a fraction upside down")
ARGUMENTS_EXCHANGED = _slip(
    "arguments_exchanged",
    "Two of the function's arguments have changed roles: each is used where the other belongs.",
    "used two arguments in each other's place",
)
BRACKETS = _slip(
    "brackets_misplaced",
    "The steps are done in the wrong order. Check the brackets, and check which part of the calculation each "
    "root, square or sum applies to.",
    "left out or misplaced a bracket",
)
OFF_BY_ONE = _slip(
    "off_by_one",
    "A count, an index or a range is off by one. Remember that Python counts from 0, and that a range stops "
    "just before its end.",
    "had a count or an index that is off by one",
)
WRONG_SIGN = _slip("wrong_sign", "One term has the wrong sign.", "gave a term the wrong sign")
WRONG_OPERATOR = _slip("wrong_operator", "One operator is the wrong one.", "used the wrong operator")
BOUNDARY = _slip(
    "boundary_wrong",
    "A comparison gives the wrong answer when its two sides are exactly equal.",
    "got a comparison wrong when its sides are equal",
)
TOTAL_REPLACED = _slip(
    "total_replaced",
    "A running total is replaced where it should be added to, or the other way round.",
    "mixed up = and +=",
)
INDENTATION = _slip(
    "line_wrongly_indented",
    "A line is inside a loop when it should be outside it, or outside when it should be inside.",
    "indented a line into or out of a loop by mistake",
)
WRONG_NUMBER = _slip("wrong_constant", "One of the fixed numbers is wrong.", "used a wrong constant")
WRONG_VARIABLE = _slip(
    "wrong_variable", "One variable is used where another is needed.", "used one variable for another"
)

# These are found by reading the code. Their feedback is then written for that code.

NAME_HIDDEN = _slip(
    "function_hidden", "A variable hides a function of the same name.", "hid a function with a variable"
)
RESULT_IS_NONE = _slip(
    "in_place_result_kept",
    "A method such as append changes its list and returns None, so its result cannot be used.",
    "used the result of a method such as append, which is None",
)
RESULT_DROPPED = _slip(
    "result_not_kept",
    "A new value is calculated, but it is not kept in any variable.",
    "calculated a value and did not keep it",
)
UNUSED_ARGUMENT = _slip(
    "argument_unused", "One of the arguments is never used.", "never used one of the arguments"
)
