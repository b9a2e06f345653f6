"""Edits of which functions are called, and of their options."""

import ast

from .. import kinds
from ..confusions import (
    FUNCTION_LEFT_OUT,
    LIMIT_LEFT_OUT,
    LIMITS,
    MISTAKEN_FOR,
    PUT_IN,
    TAKE_AN_AXIS,
    TAKEN_OUT,
    Changes,
    either_way,
)
from ..syntax import Place, applied, as_a_step, function_name, operator_of, subject_of, text

STEPS_OFTEN_FORGOTTEN = ("np.sum({})", "-{}", "1 / {}", "np.sqrt({})")


def another_function(place: Place) -> Changes:
    for old, new, slip in MISTAKEN_FOR:
        if function_name(place.node) == old and (subject := subject_of(place.node)):
            others = [each for each in [*place.node.args, *place.node.keywords] if each is not subject]
            function = new if new in ("len", "int") else f"np.{new}"
            yield slip, f"{function}({', '.join(map(ast.unparse, [subject, *others]))})"


def another_axis(place: Place) -> Changes:
    node = place.node
    options = [("axis", kinds.WRONG_AXIS)] * (function_name(node) in TAKE_AN_AXIS)
    options += [("ddof", kinds.WRONG_DIVISOR)] * (function_name(node) in ("std", "var", "cov"))
    for option, kind in options:
        subject, function = subject_of(node), function_name(node)
        given = [each for each in node.args if each is not subject]
        given = [] if option == "axis" and function != "delete" else given  # an axis that has no keyword
        rest = [
            ast.unparse(each)
            for each in [subject, *given, *node.keywords]
            if each and getattr(each, "arg", "") != option
        ]
        for setting in [[], [f"{option}=0"], [f"{option}=1"]]:
            yield either_way(kind), f"np.{function}({', '.join(rest + setting)})"
    if isinstance(place.parent, ast.keyword) and place.parent.arg == "axis":
        yield either_way(kinds.WRONG_AXIS), f"1 - {text(node)}"
    if function_name(node) == "len" and node.args:
        yield either_way(kinds.WRONG_SIZE), f"{text(node.args[0])}.shape[-1]"
        yield either_way(kinds.WRONG_SIZE), f"{text(node.args[0])}.size"
    if isinstance(node, ast.Attribute) and node.attr == "size":
        yield either_way(kinds.WRONG_SIZE), f"len{text(node.value)}"
    if isinstance(node, ast.Subscript) and place.is_a_value:
        if getattr(node.value, "attr", "") == "shape":
            yield either_way(kinds.WRONG_SIZE), f"{text(node.value)}[1 - {text(node.slice)}]"
        else:
            yield (
                either_way(kinds.ROW_FOR_COLUMN),
                f"{text(node.value)}.T[{ast.unparse(node.slice).strip('()')}]",
            )
    if isinstance(node, ast.Attribute) and node.attr == "shape" and isinstance(place.parent, ast.Assign):
        yield either_way(kinds.WRONG_SIZE), f"{text(node)}[::-1]"


def another_option(place: Place) -> Changes:
    """Leave out a keyword argument of a call, or give it one that the reference gives the same function."""
    if name := function_name(node := place.node):
        theirs = [
            option for each in place.reference if function_name(each) == name for option in each.keywords
        ]
        for option in [*node.keywords, *theirs]:
            others = [each for each in node.keywords if each.arg != option.arg]
            options = others if option in node.keywords else [*others, option]
            yield either_way(kinds.WRONG_OPTION), text(ast.Call(node.func, node.args, options))


def step_taken_out(place: Place) -> Changes:
    if found := as_a_step(place.node):
        form, value = found
        if slip := TAKEN_OUT.get(form if "," not in form else form.partition(",")[0] + ")"):
            yield slip, text(value)
        elif form.startswith("np.") and function_name(place.node) not in ("array", "range", *TAKE_AN_AXIS):
            yield FUNCTION_LEFT_OUT, text(value)


def one_argument_kept(place: Place) -> Changes:
    """Replace a choice or a limit, such as np.where or np.maximum, with one of its values."""
    node = place.node
    if isinstance(node, ast.IfExp) or function_name(node) == "where":
        values = [node.body, node.orelse] if isinstance(node, ast.IfExp) else node.args[1:]
        yield from ((either_way(kinds.ONE_CASE_ONLY), text(value)) for value in values)
    elif function_name(node) in LIMITS and len(node.args) > 1:
        yield from ((LIMIT_LEFT_OUT, text(value)) for value in [subject_of(node), *node.args] if value)


def last_step_put_in(place: Place) -> Changes:
    """Put one of the likeliest steps round a result, or round the argument of a function."""
    is_an_argument = function_name(place.parent) and place.node in place.parent.args
    if place.is_a_value and (is_an_argument or place.is_a_result):
        for form in STEPS_OFTEN_FORGOTTEN:
            is_upside_down = form == "1 / {}" and operator_of(place.node) == "/"
            is_the_sign_of_a_term = form == "-{}" and function_name(place.parent) in ("mean", "sum")
            if not (is_upside_down or is_the_sign_of_a_term):  # other rules describe those better
                yield PUT_IN[form], applied(form, text(place.node))


def step_put_in(place: Place) -> Changes:
    for form, slip in PUT_IN.items() if place.is_a_value else []:
        yield slip, applied(form, text(place.node))
