"""The general edits. Each rule yields the small changes that it can make to one piece of any function."""

import ast
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any

from . import kinds
from .confusions import (
    DROPPED,
    FUNCTION_LEFT_OUT,
    MISTAKEN_FOR,
    OTHER_OPERATORS,
    PUT_IN,
    STEP_LEFT_OUT,
    SWAPPED,
    TAKE_AN_AXIS,
    TAKEN_OUT,
    Slip,
    either_way,
)
from .syntax import OPERATORS, Place, applied, as_a_step, function_name, operator_of, subject_of, text

Changes = Iterator[tuple[Slip, str]]  # each with the text that replaces the piece of code
STEPS_OFTEN_FORGOTTEN = ("np.sum({})", "-{}", "1 / {}", "np.sqrt({})")
GROUPING = re.compile(r"(?<![\w\])])\(([^()]*(?:\([^()]*\)[^()]*)*)\)")  # brackets that are not a call's


def another_function(place: Place) -> Changes:
    for old, new, slip in MISTAKEN_FOR:
        if function_name(place.node) == old and (subject := subject_of(place.node)):
            others = [each for each in [*place.node.args, *place.node.keywords] if each is not subject]
            function = new if new == "len" else f"np.{new}"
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


def swapped(place: Place) -> Changes:
    node, slip = place.node, either_way(kinds.SWAPPED)
    if kind := SWAPPED.get(operator_of(node)):
        yield either_way(kind), f"({text(node.right)} {operator_of(node)} {text(node.left)})"
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and (sign := OPERATORS.get(type(node.ops[0]))):
        left, right = text(node.left), text(node.comparators[0])
        yield either_way(kinds.BOUNDARY), f"({left} {sign[0] if '=' in sign else sign + '='} {right})"
        yield slip, f"({right} {sign} {left})"
    if isinstance(node, ast.Call) and len(node.args) > 1:
        first, second, *rest = map(ast.unparse, [*node.args, *node.keywords])
        yield slip, f"{ast.unparse(node.func)}({', '.join([second, first, *rest])})"
    if (
        isinstance(node, ast.Tuple | ast.List)
        and len(node.elts) == 2
        and not isinstance(place.parent, ast.Subscript)
    ):
        yield slip, ast.unparse(type(node)(node.elts[::-1], node.ctx))


def step_taken_out(place: Place) -> Changes:
    if found := as_a_step(place.node):
        form, value = found
        if slip := TAKEN_OUT.get(form if "," not in form else form.partition(",")[0] + ")"):
            yield slip, text(value)
        elif form.startswith("np.") and function_name(place.node) not in ("array", "range", *TAKE_AN_AXIS):
            yield FUNCTION_LEFT_OUT, text(value)


def another_operator(place: Place) -> Changes:
    node = place.node
    if operator := operator_of(node):
        left, right = text(node.left), text(node.right)
        if operator in ("+", "-"):
            yield either_way(kinds.WRONG_SIGN), f"({left} {'-' if operator == '+' else '+'} {right})"
        for old, new, slip in OTHER_OPERATORS:
            is_a_vast_power = new == "**" and not isinstance(node.right, ast.Constant)
            if old == operator and new != "^" and not is_a_vast_power:
                yield slip, f"({left} {new} {right})"
    if function_name(node) == "dot" and (subject := subject_of(node)) and node.args:
        yield either_way(kinds.WRONG_OPERATOR), f"({text(subject)} * {text(node.args[-1])})"
    if isinstance(node, ast.AugAssign) and (operator := OPERATORS.get(type(node.op), "")) in ("+", "-"):
        target, value = ast.unparse(node.target), text(node.value)
        yield either_way(kinds.TOTAL_REPLACED), f"{target} = {value}"
        yield either_way(kinds.WRONG_SIGN), f"{target} {operator}= -{value}"
    if isinstance(node, ast.Assign) and isinstance(place.parent, ast.For | ast.While):
        yield either_way(kinds.TOTAL_REPLACED), f"{ast.unparse(node.targets[0])} += {text(node.value)}"


def brackets_dropped(place: Place) -> Changes:
    if isinstance(place.node, ast.Assign | ast.AugAssign | ast.Return):
        line = ast.unparse(place.node)
        for brackets in GROUPING.finditer(line):
            yield either_way(kinds.BRACKETS), line[: brackets.start()] + brackets[1] + line[brackets.end() :]


def brackets_moved(place: Place) -> Changes:
    node, slip = place.node, either_way(kinds.BRACKETS)
    outer, step = operator_of(node), as_a_step(node)
    if (
        step and operator_of(inner := step[1]) and not text(inner).startswith("(1 / ")
    ):  # f(a + b) becomes f(a) + b, or a + f(b)
        a, operator, b = text(inner.left), operator_of(inner), text(inner.right)  # type: ignore[attr-defined]
        yield slip, f"({applied(step[0], a)} {operator} {b})"
        yield slip, f"({a} {operator} {applied(step[0], b)})"
        yield slip, f"({applied(step[0], a)} {operator} {applied(step[0], b)})"
    if step and (inside := as_a_step(step[1])) and inside[0] != "1 / {}":  # f(g(a)) becomes g(f(a))
        yield slip, applied(inside[0], applied(step[0], text(inside[1])))
    if not outer or step:
        return
    left, right = as_a_step(node.left), as_a_step(node.right)
    if left:  # f(a) + b becomes f(a + b)
        yield slip, applied(left[0], f"{text(left[1])} {outer} {text(node.right)}")
    if right:
        yield slip, applied(right[0], f"{text(node.left)} {outer} {text(right[1])}")
    if left and right and left[0] == right[0]:
        yield slip, applied(left[0], f"{text(left[1])} {outer} {text(right[1])}")
    if within := operator_of(node.left):  # (a + b) * c becomes a + (b * c)
        a, b, c = map(text, [node.left.left, node.left.right, node.right])
        yield slip, f"({a} {within} ({b} {outer} {c}))"
    if within := operator_of(node.right):  # a * (b + c) becomes (a * b) + c
        a, b, c = map(text, [node.left, node.right.left, node.right.right])
        yield slip, f"(({a} {outer} {b}) {within} {c})"


def off_by_one(place: Place) -> Changes:
    node, parent, slip = place.node, place.parent, either_way(kinds.OFF_BY_ONE)
    is_an_index = isinstance(parent, ast.Slice) or node is getattr(parent, "slice", None)
    is_an_index |= isinstance(parent, ast.Tuple) and any(isinstance(each, ast.Slice) for each in parent.elts)
    is_a_range_end = function_name(parent) in ("range", "arange") and node in parent.args
    is_a_count = function_name(node) == "len" or getattr(getattr(node, "value", None), "attr", "") == "shape"
    is_a_count |= isinstance(node, ast.Name) and node.id in ("m", "n", "k", "N") and place.is_a_value
    if (
        (is_an_index or is_a_range_end or is_a_count)
        and isinstance(node, ast.expr)
        and not isinstance(node, ast.Slice | ast.Tuple)
    ):
        yield slip, f"({text(node)} - 1)"
        yield slip, f"({text(node)} + 1)"
    if operator_of(node) in ("+", "-") and text(node.right) == "(1)":
        yield slip, text(node.left)
    if function_name(node) in ("range", "arange") and len(node.args) == 1:
        end, function = text(node.args[0]), ast.unparse(node.func)
        yield slip, f"{function}(1, {end})"
        yield slip, f"{function}(1, {end} + 1)"
    if function_name(node) in ("range", "arange") and len(node.args) == 2:
        start, end = map(text, node.args)
        for shift in "- 1", "+ 1":
            yield slip, f"{ast.unparse(node.func)}({start} {shift}, {end} {shift})"


def indented_otherwise(place: Place) -> Changes:
    """Move a line into a loop or out of it. This replaces the whole block that holds the loop."""
    body = getattr(place.node, "body", None)
    for k, loop in enumerate(body if isinstance(body, list) else []):
        if isinstance(loop, ast.For | ast.While):
            before, inside, following = place.node.body[:k], loop.body, place.node.body[k + 1 :]
            for first, middle, last in [
                (before, inside[:-1], inside[-1:] + following),
                (before, inside + following[:1], following[1:]),
                (before + inside[:1], inside[1:], following),
                (before[:-1], before[-1:] + inside, following),
            ]:
                moved = type(loop)(**{**vars(loop), "body": middle})
                block = type(place.node)(**{**vars(place.node), "body": [*first, moved, *last]})
                yield (
                    either_way(kinds.INDENTATION),
                    ast.unparse(block).replace("\n", "\n" + " " * block.col_offset),
                )


def operand_dropped(place: Place) -> Changes:
    node = place.node
    if slip := DROPPED.get(operator_of(node)):
        yield slip, text(node.left)
        yield slip, text(node.right)
    is_an_update = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in ast.unparse(node.value)
    if is_an_update or isinstance(node, ast.AugAssign | ast.If):
        yield STEP_LEFT_OUT, "pass"


def last_step_put_in(place: Place) -> Changes:
    """Put one of the likeliest steps round a result, or round the argument of a function."""
    is_an_argument = function_name(place.parent) and place.node in place.parent.args
    if place.is_a_value and (is_an_argument or isinstance(place.parent, ast.Return)):
        for form in STEPS_OFTEN_FORGOTTEN:
            if not (form == "1 / {}" and operator_of(place.node) == "/"):  # that is a fraction upside down
                yield PUT_IN[form], applied(form, text(place.node))


def two_exchanged(place: Place) -> Changes:
    """Exchange two parameters throughout a function, or the top and the bottom of a factor."""
    node = place.node
    if isinstance(node, ast.FunctionDef):
        names = [argument.arg for argument in node.args.args]
        for one, other in itertools.combinations(names, 2):
            exchanged = ", ".join({one: other, other: one}.get(name, name) for name in names)
            yield (
                either_way(kinds.ARGUMENTS_EXCHANGED),
                f"def {node.name}({exchanged}):\n" + ast.unparse(node).partition("\n")[2],
            )
    if operator_of(node) == "/" and operator_of(node.left) == "*":  # a * b / c becomes a * c / b
        a, b, c = map(text, [node.left.left, node.left.right, node.right])
        yield either_way(kinds.UPSIDE_DOWN), f"({a} * {c} / {b})"


def step_put_in(place: Place) -> Changes:
    for form, slip in PUT_IN.items() if place.is_a_value else []:
        yield slip, applied(form, text(place.node))


def another_number(place: Place) -> Changes:
    value: Any = getattr(place.node, "value", None)
    if type(value) in (int, float):
        for other in dict.fromkeys([value + 1, value - 1, value * 2, value / 2, *place.numbers]):
            yield either_way(kinds.WRONG_NUMBER), f"({other})"


def another_variable(place: Place) -> Changes:
    if place.is_a_value and getattr(place.node, "id", None) in place.variables:
        yield from ((either_way(kinds.WRONG_VARIABLE), other) for other in place.variables)


Rule = Callable[[Place], Changes]
COMMON: list[Rule] = [
    another_function,
    another_axis,
    swapped,
    step_taken_out,
    last_step_put_in,
    another_operator,
    off_by_one,
    brackets_dropped,
    brackets_moved,
    indented_otherwise,
    operand_dropped,
    two_exchanged,
]
"""The rules that give few edits, all of them likely. Where two explain an answer, the first is named."""
NUMEROUS: list[Rule] = [another_variable, another_number, step_put_in]
NOT_FOR_THE_REFERENCE: list[Rule] = [last_step_put_in, step_put_in, brackets_moved]
"""These can reach a student's numbers by a route that their code never took, and so describe it falsely."""
