"""Make the general edits in a function's text: each in one place, and then each in several places at once."""

import ast
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ...authoring.code import INDENT, Code
from . import kinds
from .confusions import Slip
from .edits import Rule
from .syntax import Place, operator_of

MOST_PLACES_TO_PAIR = 4
PERHAPS_A_HIGH_POWER = re.compile(r"\*\*(?! ?\d\b(?! ?\*\*))")  # any exponent but a single digit


@dataclass(frozen=True)
class Edited:
    """Code after one general edit, and the lines that were changed as they were before."""

    slip: Slip
    code: Code
    lines: tuple[str, ...]


class _Change(NamedTuple):
    start: int  # in bytes, as Python's syntax trees count
    end: int
    new: bytes
    line: str


def _places(source: bytes, parameters: Sequence[str], reference: Code) -> list[Place]:
    nodes, right = list(ast.walk(ast.parse(source))), list(ast.walk(ast.parse(reference.body)))
    assigned = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    # A list that is appended to itself has no end, and numpy would fill the memory in trying to read it.
    lists = {
        ast.unparse(node.value) for node in nodes if isinstance(node, ast.Attribute) and node.attr == "append"
    }
    variables = [name for name in dict.fromkeys([*parameters, *assigned]) if name not in lists]
    returned = [node.value for node in nodes if isinstance(node, ast.Return)]
    returned += [part for value in returned if isinstance(value, ast.Tuple) for part in value.elts]
    return [
        Place(node, parent, variables, right, node in returned)
        for parent in nodes
        for node in ast.iter_child_nodes(parent)
        if hasattr(node, "lineno")
    ]


def _changes(
    source: bytes, places: list[Place], rules: Sequence[Rule]
) -> Iterator[tuple[Slip, Sequence[_Change]]]:
    lines = source.splitlines(keepends=True)
    starts = list(itertools.accumulate(map(len, lines), initial=0))
    alike: defaultdict[tuple[Any, ...], list[_Change]] = defaultdict(list)
    for rule, place in itertools.product(rules, places):
        node = place.node
        for variant, (slip, new) in enumerate(rule(place)):
            start, end = (
                starts[node.lineno - 1] + node.col_offset,
                starts[node.end_lineno - 1] + node.end_col_offset,
            )
            is_a_block = isinstance(getattr(node, "body", None), list)
            change = _Change(
                start, end, new.encode(), "" if is_a_block else lines[node.lineno - 1].decode().strip()
            )
            alike[slip, variant, source[start:end]].append(change)
            if slip.makes not in (kinds.WRONG_NUMBER, kinds.WRONG_VARIABLE):  # different ones are unrelated
                alike[slip, variant, type(node), operator_of(node)].append(change)
            yield slip, [change]
    for (slip, *_), changes in alike.items():  # whoever makes a slip once tends to make it each time
        pairs = itertools.combinations(changes, 2) if len(changes) <= MOST_PLACES_TO_PAIR else []
        for several in map(sorted, [changes, *pairs]):
            if all(one.end <= other.start for one, other in itertools.pairwise(several)):
                yield slip, several


def edited(code: Code, rules: Sequence[Rule], reference: Code) -> Iterator[Edited]:
    """Yield the code with each edit that the rules can make. Some borrow pieces of the reference."""
    source = str(replace(code, docstring="")).encode()
    seen = {source}
    for slip, changes in _changes(source, _places(source, code.parameters, reference), rules):
        new = source
        for change in reversed(changes):
            new = new[: change.start] + change.new + new[change.end :]
        if new not in seen:
            seen.add(new)
            header, *indented = new.decode().splitlines()
            parameters = tuple(re.findall(r"\w+", header.partition("(")[2]))
            body = "\n".join(line.removeprefix(INDENT) for line in indented)
            lines = tuple(dict.fromkeys(change.line for change in changes if change.line))
            yield Edited(slip, replace(code, parameters=parameters, body=body), lines)


def with_float_exponents(code: Code) -> Code:
    """Make a vast power overflow at once. With whole numbers it could take hours, and cannot be stopped."""
    if not PERHAPS_A_HIGH_POWER.search(code.body):
        return code
    tree = ast.parse(code.body)
    for power in [node for node in ast.walk(tree) if operator_of(node) == "**"]:
        assert isinstance(power, ast.BinOp)
        power.right = ast.BinOp(power.right, ast.Mult(), ast.Constant(1.0))
    return replace(code, body=ast.unparse(tree))
