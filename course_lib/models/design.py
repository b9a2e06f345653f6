"""From a formula and rows to the matrix X, with an encoding that is learnt once and then remembered."""

import ast
import math
import re
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Matrix, Vector
from ..arguments.arrays import LARGEST_VALUE
from ..arguments.guards import MOST_FEATURES
from ..arguments.unusable_values import MOST_CATEGORIES
from ..text.wording import counted, listed, number, quoted
from .expressions import evaluate, function_name
from .formula import Factor, Formula, Term, as_code, term_label
from .table import as_table, converted

MOST_CELLS = 300_000_000  # 2.4 GB
LOG_OF_A_COLUMN = re.compile(r"(?:np\.)?(log|log2|log10)\(_c\d+_\)")

# Some of a term's factors, each with whether its reference category is left out.
Piece = dict[Factor, bool]


@dataclass(frozen=True)
class Categories:
    """The values that a category took in the fitted rows. The first is the reference."""

    values: pd.Index
    counts: Vector

    @property
    def names(self) -> list[Any]:
        return [_plain(value) for value in self.values.tolist()]


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


class Design:
    """How a formula turns rows into columns of numbers. It learns from the `prepared` rows given."""

    def __init__(self, formula: Formula, data: pd.DataFrame) -> None:
        self.formula = formula
        self._labelled = [name for name in formula.features if data[name].dtype != float]
        self._learnt: dict[str, Any] = {}
        self.categories: dict[Factor, Categories] = {}
        suffixes: dict[Factor, list[str]] = {}
        for factor in formula.factors:
            values = self.values(factor, data)
            if isinstance(values, pd.Categorical):
                self.categories[factor] = _categories(factor, values)
                suffixes[factor] = [f"[{name}]" for name in self.categories[factor].names]
            else:
                suffixes[factor] = [f"[{k + 1}]" for k in range(values.shape[1])] if values.ndim > 1 else [""]

        self._pieces = _pieces(formula, set(self.categories))
        width = sum(math.prod(len(suffixes[f]) - piece[f] for f in piece) for _, piece in self._pieces)
        if width > MOST_FEATURES or width * len(data) > MOST_CELLS:
            raise ValueError(
                f"The formula makes {width:,} columns of {len(data):,} rows. The limits are "
                f"{MOST_FEATURES:,} columns and {MOST_CELLS:,} numbers. Merge categories, or use fewer "
                "interactions."
            )
        self.names: list[Hashable] = []
        self.places: dict[Term, list[int]] = {term: [] for term in formula.terms}  # each term's columns of X
        for term, piece in self._pieces:
            for parts in product(*([f.label + end for end in suffixes[f][piece[f] :]] for f in piece)):
                self.places[term].append(len(self.names))
                kept = len(term) == 1 and term[0].is_plain and term[0] not in self.categories
                self.names.append(term[0].columns[0] if kept else ":".join(parts))

    def references(self) -> dict[str, Any]:
        """Return, for each category that has one, the value that its weights are measured from."""
        reduced = {factor for _, piece in self._pieces for factor in piece if piece[factor]}
        return {
            factor.label: found.names[0] for factor, found in self.categories.items() if factor in reduced
        }

    def read(self, rows: Any) -> pd.DataFrame:
        """Check and convert new rows, taking each column for what it was in the fitted rows."""
        return converted(as_table(rows), self.formula.features, self._labelled)

    def target(self, data: pd.DataFrame) -> Vector:
        y = self.values(self.formula.target, data)
        if isinstance(y, pd.Categorical) or y.ndim > 1:
            raise ValueError(f"The target, {self.formula.target.label}, must be one number for each row.")
        return y

    def matrix(self, data: pd.DataFrame, *, average_unseen: bool = False) -> Matrix:
        """Return X. A category that was not fitted is refused, or else taken as the average of the others."""
        encoded = {factor: self._encoded(factor, data, average_unseen) for factor in self.formula.factors}
        X, j = np.empty((len(data), len(self.names)), order="F"), 0
        for term, piece in self._pieces:
            for parts in product(*(encoded[factor].T[piece[factor] :] for factor in piece)):
                with np.errstate(over="ignore", invalid="ignore"):
                    X[:, j] = math.prod(parts)
                if len(parts) > 1 and not np.abs(X[:, j]).max() <= LARGEST_VALUE:
                    raise ValueError(f"{term_label(term)} goes past {LARGEST_VALUE:.0e}. Use larger units.")
                j += 1
        return X

    def values(self, factor: Factor, data: pd.DataFrame) -> Any:
        """Return a factor's value in each row: finite floats, or a Categorical."""

        def column(j: int) -> Any:
            found = data[self.formula.names[j]]
            return found.array if isinstance(found.dtype, pd.CategoricalDtype) else found.to_numpy()

        node: Any = factor.tree
        declared = function_name(node) == "C" and node.args
        try:
            with np.errstate(all="ignore"):
                values = evaluate(node.args[0] if declared else node, column, self._learnt)
            if isinstance(values, pd.Categorical):
                return values
            numbers = np.asarray(values, dtype=float)
            if numbers.shape[:1] != (len(data),) or (declared and numbers.ndim > 1):
                raise ValueError("it does not give one value for each row")
        except (ValueError, TypeError, OverflowError) as error:
            raise ValueError(f"{factor.code} cannot be worked out: {str(error).rstrip('.')}.") from None
        _refuse_undefined(factor, numbers, data)
        return pd.Categorical(values) if declared else numbers

    def _encoded(self, factor: Factor, data: pd.DataFrame, average_unseen: bool) -> Any:
        values = self.values(factor, data)
        if factor not in self.categories:
            return values.reshape(len(data), -1)
        known = self.categories[factor]
        place = {value: k for k, value in enumerate(known.values.tolist())}
        codes = np.array([place.get(value, -1) for value in values.categories.tolist()])[values.codes]
        dummies = (np.arange(len(place))[:, None] == codes).T
        if codes.min() >= 0:
            return dummies
        if not average_unseen:
            raise ValueError(
                f"The model has never seen {listed(map(_plain, values[codes < 0].unique()))} in "
                f"{quoted(factor.label)}, so it has no weight for that. "
                f"It knows {listed(known.names, most=50)}."
            )
        return np.where(codes[:, None] < 0, known.counts / known.counts.sum(), dummies)


def _refuse_undefined(factor: Factor, values: Any, data: pd.DataFrame) -> None:
    bad = ~(np.abs(values.reshape(len(data), -1)) <= LARGEST_VALUE).all(axis=1)
    if not bad.any():
        return
    first = data[list(factor.columns)][bad].iloc[0]
    example = " and ".join(
        f"{quoted(name)} is {number(value) if isinstance(value, float) else quoted(value)}"
        for name, value in first.items()
    )
    shift = ""
    if logged := LOG_OF_A_COLUMN.fullmatch(factor.source):
        (name,) = factor.columns
        cure = f"{logged[1]}({as_code(name)} + {1 - math.floor(data[name].min())})"
        shift = f" A log needs values above 0, as {cure} would have."
    raise ValueError(
        f"{factor.code} is undefined or too large in {counted(bad.sum(), 'row')} "
        f"({listed(data.index[bad], 'row')}), as when {example}.{shift} Change the formula, or drop those "
        f"rows, which keeps {(~bad).sum():,} of {len(data):,}."
    )


def _categories(factor: Factor, values: pd.Categorical) -> Categories:
    counts = np.bincount(values.codes, minlength=len(values.categories))
    seen = np.flatnonzero(counts).tolist()
    if len(seen) > MOST_CATEGORIES:
        raise ValueError(
            f"{quoted(factor.label)} has {len(seen):,} different values, and the limit for a category is "
            f"{MOST_CATEGORIES:,}. Leave names and ID codes out, or merge the values into a few categories."
        )
    if (reference := _chosen_reference(factor)) is not None:
        seen.sort(key=lambda k: values.categories[k] != reference)
    return Categories(values.categories[seen], counts[seen].astype(float))


def _chosen_reference(factor: Factor) -> Any:
    """Return the "b" of C(x, reference="b"), or of C(x, Treatment("b")) as statsmodels' users write it."""
    node: Any = factor.tree
    if function_name(node) != "C" or len(node.args) + len(node.keywords) == 1:
        return None
    options: list[Any] = [
        *node.args[1:],
        *(each.value if each.arg == "reference" else None for each in node.keywords),
    ]
    if len(options) == 1 and function_name(options[0]) in ("Treatment", "contr.treatment"):
        options = [*options[0].args, *(each.value for each in options[0].keywords)]
    try:
        (reference,) = map(ast.literal_eval, options)
    except ValueError:
        raise ValueError(f'{factor.code} cannot be read. Write C(x), or C(x, reference="a value").') from None
    return reference


def refuse_idle_categories(design: Design) -> None:
    """Refuse a category with one value, or with a chosen reference that is not among its values."""
    for factor, found in design.categories.items():
        if len(found.values) == 1:
            raise ValueError(
                f"{quoted(factor.label)} is constant (always {quoted(found.names[0])}), so it tells the "
                "model nothing. Leave it out."
            )
        if _chosen_reference(factor) not in (None, found.values[0]):
            raise ValueError(f"The reference in {factor.code} must be one of {listed(found.names, most=50)}.")


def _pieces(formula: Formula, categories: set[Factor]) -> list[tuple[Term, Piece]]:
    """Choose each term's columns so that none repeats what the intercept or an earlier term can do.

    A term spans one piece for each subset of its categories, each without its reference. The pieces that
    are new are kept, and two that differ by one category are joined: it then keeps its reference.
    """
    spanned: set[frozenset[Factor]] = {frozenset()} if formula.intercept else set()
    chosen = []
    for term in formula.terms:
        labelled = [factor for factor in term if factor in categories]
        pieces: list[Piece] = []
        for size in range(len(labelled) + 1):
            for subset in combinations(labelled, size):
                piece = {f: f in subset for f in term if f in subset or f not in categories}
                if frozenset(piece) in spanned:
                    continue
                spanned.add(frozenset(piece))
                for factor in subset:
                    if (without := {f: piece[f] for f in piece if f != factor}) in pieces:
                        pieces.remove(without)
                        piece[factor] = False
                pieces.append(piece)
        chosen += [(term, piece) for piece in pieces]
    return chosen
