"""Which dummy variables each term needs, so that none repeats the intercept or an earlier term.

formulaic decides that. It is asked about a table of two rows, because only the formula's shape matters.
"""

from functools import lru_cache

import pandas as pd

from ..runtime import formulaic
from .formula import Factor, Formula, Term

# Some of a term's factors, each with whether its reference category is left out.
# Its columns are the products of theirs.
Piece = dict[Factor, bool]
Shape = tuple[str, ...]  # a term, with its categories called c0, c1, … and its numbers x0, x1, …


def pieces(formula: Formula, categories: set[Factor]) -> list[tuple[Term, Piece]]:
    """Return each term's pieces, in the order of the columns of X."""
    code = {f: f"{'c' if f in categories else 'x'}{k}" for k, f in enumerate(formula.factors)}

    def numbers(term: Term) -> frozenset[Factor]:
        return frozenset(term) - categories

    # A term can repeat only those that have the same numeric factors, and only through a category.
    crossed = {numbers(term) for term in formula.terms if categories.intersection(term)}
    asked = [term for term in formula.terms if numbers(term) in crossed]
    shapes = tuple(tuple(code[factor] for factor in term) for term in asked)
    answers = dict(zip(asked, _full_rank(shapes, formula.intercept), strict=True)) if asked else {}
    return [
        (term, {factor: reduced[code[factor]] for factor in term if code[factor] in reduced})
        for term in formula.terms
        for reduced in answers.get(term, [{code[factor]: False for factor in term}])
    ]


@lru_cache(maxsize=256)
def _full_rank(shapes: tuple[Shape, ...], intercept: bool) -> list[list[dict[str, bool]]]:
    names = {name for shape in shapes for name in shape}
    table = pd.DataFrame({name: pd.Categorical([0, 1]) if name[0] == "c" else [0.0, 1.0] for name in names})
    text = " + ".join([str(int(intercept)), *map(":".join, shapes)])
    matrix = formulaic.Formula(text).get_model_matrix(table, output="numpy")
    found = {
        frozenset(factor.expr for factor in row.term.factors): [
            {each.factor.expr: each.reduced for each in piece.factors} for piece in row.scoped_terms
        ]
        for row in matrix.model_spec.structure  # type: ignore[union-attr]
    }
    return [found[frozenset(shape)] for shape in shapes]
