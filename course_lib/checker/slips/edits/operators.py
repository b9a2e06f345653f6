"""Edits of operators, of their operands and of brackets."""

import ast
import itertools
import re

from .. import kinds
from ..confusions import DROPPED, OTHER_OPERATORS, STEP_LEFT_OUT, SWAPPED, Changes, either_way
from ..syntax import OPERATORS, Place, applied, as_a_step, function_name, operator_of, subject_of, text

OTHER_BOUNDARY = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
GROUPING = re.compile(r"(?<![\w\])])\(([^()]*(?:\([^()]*\)[^()]*)*)\)")  # brackets that are not a call's


def swapped(place: Place) -> Changes:
    node, slip = place.node, either_way(kinds.SWAPPED)
    if kind := SWAPPED.get(operator_of(node)):
        yield either_way(kind), f"({text(node.right)} {operator_of(node)} {text(node.left)})"
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and (sign := OPERATORS.get(type(node.ops[0]))):
        left, right = text(node.left), text(node.comparators[0])
        if other := OTHER_BOUNDARY.get(sign):
            yield either_way(kinds.BOUNDARY), f"({left} {other} {right})"
        yield slip, f"({right} {sign} {left})"
        yield either_way(kinds.OPPOSITE_CONDITION), f"np.logical_not({text(node)})"
    if isinstance(node, ast.Call) and len(node.args) > 1:
        first, second, *rest = map(ast.unparse, [*node.args, *node.keywords])
        yield slip, f"{ast.unparse(node.func)}({', '.join([second, first, *rest])})"
    if (
        isinstance(node, ast.Tuple | ast.List)
        and len(node.elts) == 2
        and not isinstance(place.parent, ast.Subscript)
    ):
        yield slip, ast.unparse(type(node)(node.elts[::-1], node.ctx))


def another_conjunction(place: Place) -> Changes:
    node = place.node
    if isinstance(node, ast.BoolOp):
        is_and, values = isinstance(node.op, ast.And), list(map(text, node.values))
        yield either_way(kinds.AND_FOR_OR), f"({(' or ' if is_and else ' and ').join(values)})"
        yield either_way(kinds.WORDS_FOR_ARRAYS), f"({(' & ' if is_and else ' | ').join(values)})"
    if other := {"&": "|", "|": "&"}.get(operator_of(node)):
        yield either_way(kinds.AND_FOR_OR), f"({text(node.left)} {other} {text(node.right)})"


def another_operator(place: Place) -> Changes:
    node = place.node
    if operator := operator_of(node):
        left, right = text(node.left), text(node.right)
        if operator == "^":
            yield either_way(kinds.CARET), f"({left} ** {right})"
        if operator in ("+", "-"):
            yield either_way(kinds.WRONG_SIGN), f"({left} {'-' if operator == '+' else '+'} {right})"
        for old, new, slip in OTHER_OPERATORS:
            is_a_vast_power = new == "**" and not isinstance(node.right, ast.Constant)
            does_nothing = right == "(1)" and new in ("*", "/")
            if old == operator and not (is_a_vast_power or does_nothing):
                yield slip, f"({left} {new} {right})"
    if function_name(node) == "dot" and (subject := subject_of(node)) and node.args:
        yield either_way(kinds.WRONG_OPERATOR), f"({text(subject)} * {text(node.args[-1])})"
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Expr) and " ^ " in ast.unparse(node):
        yield either_way(kinds.CARET), ast.unparse(node).replace(" ^ ", " ** ")
    if isinstance(node, ast.AugAssign) and (operator := OPERATORS.get(type(node.op), "")) in ("+", "-"):
        target, value = ast.unparse(node.target), text(node.value)
        yield either_way(kinds.TOTAL_REPLACED), f"{target} = {value}"
        yield either_way(kinds.WRONG_SIGN), f"{target} {operator}= -{value}"
    if isinstance(node, ast.Assign) and isinstance(place.parent, ast.For | ast.While):
        yield either_way(kinds.TOTAL_REPLACED), f"{ast.unparse(node.targets[0])} += {text(node.value)}"


def operand_dropped(place: Place) -> Changes:
    node = place.node
    if slip := DROPPED.get(operator_of(node)):
        for kept, dropped in itertools.permutations([text(node.left), text(node.right)]):
            yield either_way(kinds.PERCENTAGE) if dropped in ("(100)", "(100.0)") else slip, kept
    is_an_update = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in ast.unparse(node.value)
    if is_an_update or isinstance(node, ast.AugAssign | ast.If):
        yield STEP_LEFT_OUT, "pass"


def brackets_dropped(place: Place) -> Changes:
    if isinstance(place.node, ast.Assign | ast.AugAssign | ast.Return):
        line = ast.unparse(place.node)
        for brackets in GROUPING.finditer(line):
            yield either_way(kinds.BRACKETS), line[: brackets.start()] + brackets[1] + line[brackets.end() :]


def brackets_moved(place: Place) -> Changes:
    node, slip = place.node, either_way(kinds.BRACKETS)
    outer, step = operator_of(node), as_a_step(node)
    if {outer, operator_of(step[1]) if step else ""} & {"&", "|"}:
        return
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
