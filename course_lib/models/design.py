"""From a formula and rows to the matrix X, with an encoding that is learnt once and then remembered."""

import ast
import math
import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Matrix, Rows, Vector
from ..arguments.arrays import LARGEST_VALUE, is_within
from ..arguments.guards import MOST_FEATURES
from ..arguments.unusable_values import MOST_CATEGORIES
from ..text.wording import counted, listed, number, quoted
from .dates import date_text
from .encoding import Piece, pieces
from .expressions import as_numbers, evaluate, function_name
from .formula import Factor, Formula, Term, as_code, term_label
from .table import as_table, converted, kind_of

MOST_CELLS = 300_000_000  # 2.4 GB
LOG_OF_A_COLUMN = re.compile(r"(?:np\.)?(log|log2|log10)\(_c\d+_\)")


@dataclass(frozen=True)
class Categories:
    """The values that a category took in the fitted rows. The first is the reference."""

    values: pd.Index
    counts: Vector

    @property
    def names(self) -> list[Any]:
        return [_plain(value) for value in self.values.tolist()]

    @property
    def is_bool(self) -> bool:
        return self.values.dtype == bool


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


class Design:
    """How a formula turns rows into columns of numbers. It learns from `data`, the `prepared` rows given."""

    def __init__(self, formula: Formula, data: pd.DataFrame) -> None:
        self.formula, self.data = formula, data
        self.kinds = {name: kind_of(data[name]) for name in formula.features}
        self._learnt: dict[str, Any] = {}
        self.categories: dict[Factor, Categories] = {}
        self._fitted = {factor: self._calculated(factor, data) for factor in formula.factors}
        for factor, values in self._fitted.items():
            if isinstance(values, pd.Categorical):
                self.categories[factor] = _categories(factor, values)

        self._pieces = pieces(formula, set(self.categories))
        endings = [[self._endings(f, piece[f]) for f in piece] for _, piece in self._pieces]
        width = sum(math.prod(map(len, each)) for each in endings)
        if width > MOST_FEATURES or width * len(data) > MOST_CELLS:
            raise ValueError(
                f"The formula makes {width:,} columns of {len(data):,} rows. The limits are "
                f"{MOST_FEATURES:,} columns and {MOST_CELLS:,} numbers. Merge categories, or use fewer "
                "interactions."
            )
        self.names: list[Hashable] = []
        self.places: dict[Term, list[int]] = {term: [] for term in formula.terms}  # each term's columns of X
        for (term, piece), each in zip(self._pieces, endings, strict=True):
            for ends in product(*each):
                self.places[term].append(len(self.names))
                name = ":".join(factor.label + end for factor, end in zip(piece, ends, strict=True))
                kept = len(term) == 1 and term[0].is_plain and ends == ("",)
                self.names.append(term[0].columns[0] if kept else name)

    def _endings(self, factor: Factor, without_reference: bool) -> list[str]:
        """Return what follows a factor's label in the name of each of its columns."""
        if found := self.categories.get(factor):
            if without_reference and found.is_bool and len(found.values) == 2 and not factor.is_declared:
                return [""]
            return [f"[{name}]" for name in found.names[without_reference:]]
        values = self._fitted[factor]
        return [f"[{k + 1}]" for k in range(values.shape[1])] if values.ndim > 1 else [""]

    def contrast_names(self, factor: Factor) -> list[str]:
        """Return the names that the summary gives to a category's values, after the reference."""
        return [factor.label + end for end in self._endings(factor, without_reference=True)]

    def references(self) -> dict[str, Any]:
        """Return, for each category that has one, the value that its coefficients are measured from."""
        reduced = {factor for _, piece in self._pieces for factor in piece if piece[factor]}
        return {
            factor.label: found.names[0]
            for factor, found in self.categories.items()
            if factor in reduced and (factor.is_declared or not found.is_bool)
        }

    @cached_property
    def measured(self) -> list[Hashable]:
        """The columns of numbers or dates that the formula uses as quantities, rather than only as labels."""
        used = {name for f in self.formula.factors if f not in self.categories for name in f.columns}
        return [name for name, kind in self.kinds.items() if name in used and kind in ("number", "date")]

    def origins(self) -> dict[Hashable, str]:
        """Return, for each date that is a term as it stands, the day from which it is counted."""
        plain = [factor.columns[0] for factor in self.formula.factors if factor.is_plain]
        return {name: date_text(self.data[name].min()) for name in plain if self.kinds[name] == "date"}

    def read(self, rows: Any) -> pd.DataFrame:
        """Check and convert new rows, taking each column for what it was in the fitted rows."""
        data = converted(as_table(rows), self.kinds)
        for name in (name for name, kind in self.kinds.items() if kind == "category"):
            known, given = self._labels[name], data[name].array
            if not known.issuperset(given.categories) and (
                unseen := [v for v in given.unique() if v not in known]
            ):
                raise _never_seen(
                    unseen, str(name), [v for v in self.data[name].cat.categories if v in known]
                )
        return data

    @cached_property
    def _labels(self) -> dict[Hashable, set[Any]]:
        return {
            name: set(self.data[name].unique()) for name, kind in self.kinds.items() if kind == "category"
        }

    def target(self, data: pd.DataFrame) -> Vector:
        y = self._evaluated(self.formula.target, data)
        if isinstance(y, pd.Categorical) or y.ndim > 1:
            raise ValueError(f"The target, {self.formula.target.label}, must be one number for each row.")
        return y.astype(float, copy=False)

    def matrix(self, data: pd.DataFrame, *, average_unseen: bool = False) -> Matrix:
        """Return X. A category that was not fitted is refused, or else taken as the average of the others."""
        encoded = {factor: self.encoded(factor, data, average_unseen) for factor in self.formula.factors}
        X, j = np.empty((len(data), len(self.names)), order="F"), 0
        for term, piece in self._pieces:
            for first, *others in product(*(encoded[factor].T[piece[factor] :] for factor in piece)):
                with np.errstate(over="ignore", invalid="ignore"):
                    X[:, j] = math.prod(others, start=first)
                if others and not np.abs(X[:, j]).max() <= LARGEST_VALUE:
                    raise ValueError(f"{term_label(term)} goes past {LARGEST_VALUE:.0e}. Use larger units.")
                j += 1
        return X

    def pieces_of(self, term: Term) -> list[Piece]:
        return [piece for each, piece in self._pieces if each == term]

    def values(self, factor: Factor, data: pd.DataFrame) -> Any:
        """Return a factor's value in each row: finite floats, or a Categorical."""
        return self._fitted[factor] if data is self.data else self._calculated(factor, data)

    def _calculated(self, factor: Factor, data: pd.DataFrame) -> Any:
        values = self._evaluated(factor, data)
        if not isinstance(values, pd.Categorical) and values.dtype == bool:
            return pd.Categorical.from_codes(values.astype(np.int8), pd.Index([False, True]))
        return values

    def _evaluated(self, factor: Factor, data: pd.DataFrame) -> Any:
        def column(j: int) -> Any:
            found = data[self.formula.names[j]]
            return found.array if isinstance(found.dtype, pd.CategoricalDtype) else found.to_numpy()

        node: Any = factor.tree.args[0] if factor.is_declared else factor.tree
        try:
            with np.errstate(all="ignore"):
                values = evaluate(node, column, self._learnt)
            if isinstance(values, pd.Categorical):
                return values
            numbers = as_numbers(values, self._learnt.setdefault(factor.source + " alone", {}))
            if numbers.shape[:1] != (len(data),) or (factor.is_declared and numbers.ndim > 1):
                raise ValueError("it does not give one value for each row")
        except (ValueError, TypeError, OverflowError) as error:
            raise ValueError(f"{factor.code} cannot be calculated: {str(error).rstrip('.')}.") from None
        _refuse_undefined(factor, numbers, data)
        if values.dtype == bool:
            return values
        return pd.Categorical(values) if factor.is_declared else numbers

    def codes(self, factor: Factor, data: pd.DataFrame) -> Rows:
        """Return each row's place among a category's fitted values, or −1 if it has none."""
        values = self.values(factor, data)
        place = {value: k for k, value in enumerate(self.categories[factor].values.tolist())}
        return np.array([place.get(value, -1) for value in values.categories.tolist()])[values.codes]

    def encoded(self, factor: Factor, data: pd.DataFrame, average_unseen: bool = False) -> Any:
        """Return a factor's columns. A category has one for every value, the reference included."""
        if factor not in self.categories:
            return self.values(factor, data).reshape(len(data), -1)
        known, codes = self.categories[factor], self.codes(factor, data)
        dummies = (np.arange(len(known.values))[:, None] == codes).T
        if codes.min() >= 0:
            return dummies
        if not average_unseen:
            raise _never_seen(self.values(factor, data)[codes < 0].unique(), factor.label, known.values)
        return np.where(codes[:, None] < 0, known.counts / known.counts.sum(), dummies)


def _never_seen(unseen: Iterable[Any], label: str, known: Iterable[Any]) -> ValueError:
    return ValueError(
        f"The model has never seen {listed(map(_plain, unseen))} in {quoted(label)}, so it has no "
        f"coefficient for that. It knows {listed(map(_plain, known), most=50)}."
    )


def _refuse_undefined(factor: Factor, values: Any, data: pd.DataFrame) -> None:
    if is_within(values, LARGEST_VALUE):
        return
    bad = ~(np.abs(values.reshape(len(data), -1)) <= LARGEST_VALUE).all(axis=1)
    first = data[list(factor.columns)][bad].iloc[0]
    example = " and ".join(
        f"{quoted(name)} is {number(value) if isinstance(value, float) else quoted(value)}"
        for name, value in first.items()
    )
    shift = ""
    if (logged := LOG_OF_A_COLUMN.fullmatch(factor.source)) and data[factor.columns[0]].dtype == float:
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
