"""Edits of indexes, slices and ranges."""

import ast

from .. import kinds
from ..confusions import ENTRIES, SLICES, Changes, Slip, either_way
from ..syntax import Place, applied, function_name, operator_of, subject_of, text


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
    adds_one = operator_of(node) in ("+", "-") and text(node.right) == "(1)"
    if adds_one and function_name(node.left) in ("", "len"):  # np.exp(x) - 1 has no count in it
        yield slip, text(node.left)
    if function_name(node) in ("range", "arange") and len(node.args) == 1:
        end, function = text(node.args[0]), ast.unparse(node.func)
        yield slip, f"{function}(1, {end})"
        yield slip, f"{function}(1, {end} + 1)"
    if function_name(node) in ("range", "arange") and len(node.args) == 2:
        start, end = map(text, node.args)
        for shift in "- 1", "+ 1":
            yield slip, f"{ast.unparse(node.func)}({start} {shift}, {end} {shift})"


def other_end(place: Place) -> Changes:
    node = place.node
    if isinstance(node, ast.Slice) and not node.step and bool(node.lower) != bool(node.upper):
        k = text(node.lower or node.upper)  # type: ignore[arg-type]
        yield either_way(kinds.WRONG_END), f":-{k}" if node.lower else f"-{k}:"


def slice_put_in_or_taken_out(place: Place) -> Changes:
    for form, slip in SLICES.items() if place.is_a_value else []:
        if isinstance(place.node, ast.Subscript) and form == f"{{}}[{ast.unparse(place.node.slice)}]":
            yield Slip(slip.mends, slip.makes), text(place.node.value)
        yield slip, applied(form, text(place.node))


def entry_picked(place: Place) -> Changes:
    for form, slip in ENTRIES.items() if isinstance(place.node, ast.Call) else []:
        yield slip, applied(form, text(place.node))


def one_entry_for_all(place: Place) -> Changes:
    if function_name(place.node) in ("mean", "sum", "min", "max") and (subject := subject_of(place.node)):
        yield from ((either_way(kinds.ENTRY_FOR_WHOLE), f"{text(subject)}[{end}]") for end in (0, -1))
