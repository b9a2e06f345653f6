"""Edits of what a function returns."""

import ast

from .. import kinds
from ..confusions import OF_A_RESULT, UNDONE_BY, Changes, either_way
from ..syntax import Place, applied, function_name, operator_of, subject_of, text


def result_changed(place: Place) -> Changes:
    """Take one more step with a result."""
    for form, slip in OF_A_RESULT.items() if place.is_a_result else []:
        yield slip, applied(form, text(place.node))


def last_steps_undone(place: Place) -> Changes:
    """Replace a result with a value from which it is calculated, or undo the effect of such a value."""
    for piece in place.reference if place.is_a_result else []:
        if isinstance(piece, ast.BinOp | ast.Call):
            yield either_way(kinds.STOPPED_EARLY), text(piece)
        if isinstance(piece, ast.BinOp | ast.Call | ast.Name) and text(piece) != text(place.node):
            for operator, slip in UNDONE_BY.items():
                yield slip, f"({text(place.node)} {operator} {text(piece)})"


def weights_dropped(place: Place) -> Changes:
    """Replace a sum of products with the mean of one of the factors."""
    node = place.node
    product = subject_of(node) if function_name(node) == "sum" else node
    if operator_of(product) == ("@" if product is node else "*"):
        for factor in product.left, product.right:  # type: ignore[union-attr]
            yield either_way(kinds.NOT_WEIGHTED), f"np.mean{text(factor)}"
