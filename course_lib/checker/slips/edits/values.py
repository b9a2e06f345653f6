"""Edits of which variable or number is used."""

import ast
import itertools
import re
from typing import Any

from .. import kinds
from ..confusions import Changes, either_way
from ..syntax import Place, operator_of, text


def another_variable(place: Place) -> Changes:
    if place.is_a_value and getattr(place.node, "id", None) in place.variables:
        yield from ((either_way(kinds.WRONG_VARIABLE), other) for other in place.variables)
        yield either_way(kinds.COMPLEMENT), f"(1 - {place.node.id})"


def another_number(place: Place) -> Changes:
    value: Any = getattr(place.node, "value", None)
    if type(value) in (int, float):
        if 0 < value <= 100:
            yield either_way(kinds.PERCENTAGE), f"({value * 100 if value < 1 else value / 100})"
        theirs = [
            each.value for each in place.reference if type(getattr(each, "value", None)) in (int, float)
        ]
        for other in [value + 1, value - 1, value * 2, value / 2, *theirs, "np.inf", "-np.inf"]:
            yield either_way(kinds.WRONG_NUMBER), f"({other})"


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


def variables_exchanged(place: Place) -> Changes:
    """Exchange two variables within one line."""
    if isinstance(place.parent, ast.stmt) and place.is_a_value:
        words = re.split(r"(\w+)", text(place.node))
        for one, other in itertools.combinations([name for name in place.variables if name in words], 2):
            exchanged = ({one: other, other: one}.get(word, word) for word in words)
            yield either_way(kinds.VARIABLES_EXCHANGED), "".join(exchanged)
