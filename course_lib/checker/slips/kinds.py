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
VARIABLES_EXCHANGED = _slip(
    "variables_exchanged",
    "Two variables have changed places: each is used where the other belongs.",
    "used two variables in each other's place",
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
AND_FOR_OR = _slip(
    "and_confused_with_or",
    "Two conditions are joined in the wrong way. Must both of them be true, or only one?",
    "mixed up and with or",
)
WORDS_FOR_ARRAYS = _slip(
    "and_or_on_arrays",
    "`and` and `or` work only on single values. For arrays, write & or |, and put brackets round "
    "each condition.",
    "used and or or on whole arrays",
)
OPPOSITE_CONDITION = _slip(
    "condition_reversed", "A condition is true just when it should be false.", "had a condition reversed"
)
ONE_CASE_ONLY = _slip(
    "one_case_only",
    "The calculation has two cases, and your code treats every value as if it were in the same case.",
    "handled only one of two cases",
)
WRONG_OPTION = _slip(
    "option_wrong",
    "A function that you call needs a keyword argument that is missing or wrong. Read its help, and check "
    "what it does by default.",
    "called a function with a missing or wrong option",
)
WRONG_ORDER = _slip(
    "order_reversed",
    "Some values are in the opposite order to the one needed.",
    "had values in reverse order",
)
LINES_EXCHANGED = _slip(
    "lines_exchanged",
    "Two lines are in the wrong order, so a value is used too early or too late.",
    "had two lines in the wrong order",
)
END_LEFT_OUT = _slip(
    "end_value_left_out",
    "The first or the last value is left out of one part of the calculation.",
    "left out the first or the last value",
)
END_NOT_NEEDED = _slip(
    "end_value_not_needed",
    "There are extra values at the start or at the end.",
    "kept extra values at the start or the end",
)
WHOLE_FOR_ENTRY = _slip(
    "array_for_entry",
    "A whole array is used where only one of its entries is needed.",
    "used a whole array where one entry is needed",
)
ENTRY_FOR_WHOLE = _slip(
    "entry_for_array",
    "Only the first or the last value is used in a step that needs all of the values.",
    "used one value where all of them are needed",
)
WRONG_END = _slip(
    "wrong_end",
    "A slice takes its values from the wrong end. [:k] gives the first k values, and [-k:] gives the last k.",
    "took a slice from the wrong end",
)
NOT_WEIGHTED = _slip(
    "weights_left_out",
    "Your calculation takes a plain mean where some values should count for more than others.",
    "took a plain mean where they needed a weighted one",
)
CARET = _slip(
    "caret_for_power", "Replace each ^ with **, and check that its brackets are right.", "wrote ^ for a power"
)
PERCENTAGE = _slip(
    "percentage_confused_with_fraction",
    "A percentage and a fraction are mixed up. For example, 25% is the fraction 0.25.",
    "mixed up a percentage and a fraction",
)
COMPLEMENT = _slip(
    "complement_taken",
    "A value is mixed up with 1 minus that value.",
    "mixed up a value with 1 minus that value",
)
OUT_BY_ONE = _slip(
    "result_out_by_one",
    "The result is always wrong by exactly 1. Check whether a 1 should be added or subtracted.",
    "were out by exactly 1",
)
STOPPED_EARLY = _slip(
    "last_steps_left_out",
    "What you return is right as a step of the calculation, but the calculation is not finished.",
    "stopped before the last steps",
)

# These are found from the results. Some get feedback that is written for those results.

VALUES_IGNORED = _slip(
    "values_ignored", "The result does not depend on some values that it needs.", "ignored some of the values"
)
WRONG_FACTOR = _slip("wrong_factor", "Compare each constant with the formula.", "were out by a fixed factor")
REORDERED = _slip(
    "values_reordered",
    "Check the order in which your code goes through the values, and where it puts each one.",
    "had the right values in the wrong order",
)
ROUNDED = _slip(
    "result_rounded",
    "Do not round the value that you return. Round only what you print.",
    "rounded the result",
)
FRACTIONS_LOST = _slip(
    "fractions_lost", "An array of integers drops them, and so does //.", "lost the fractions of the result"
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
