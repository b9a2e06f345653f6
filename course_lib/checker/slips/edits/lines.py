"""Edits that move whole lines."""

import ast
import itertools

from .. import kinds
from ..confusions import Changes, either_way
from ..syntax import Place, with_body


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
                yield either_way(kinds.INDENTATION), with_body(place.node, [*first, moved, *last])


def lines_exchanged(place: Place) -> Changes:
    """Exchange two lines that follow each other in a loop. This replaces the whole loop."""
    if isinstance(loop := place.node, ast.For | ast.While):
        for k, (first, second) in enumerate(itertools.pairwise(loop.body)):
            body = [*loop.body[:k], second, first, *loop.body[k + 2 :]]
            yield either_way(kinds.LINES_EXCHANGED), with_body(loop, body)
