"""Convert several arguments, and check that they describe the same rows and the same features."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations, pairwise
from operator import call
from typing import Any

import numpy as np

from ..text.wording import counted, listed
from .kinds import FEATURES, Kind
from .names import as_pandas, feature_names, in_order


class Parameters:
    """The names and kinds of a function's parameters."""

    def __init__(self, kinds: dict[str, Kind]) -> None:
        self.names, self.kinds = list(kinds), list(kinds.values())
        self._converters = [kind.convert for kind in self.kinds]
        # The position of each parameter that has rows, or features, and the axis along which it has them.
        self._rows = {k: kind.row_axis for k, kind in enumerate(self.kinds) if kind.row_axis is not None}
        self._features = {
            k: kind.feature_axis for k, kind in enumerate(self.kinds) if kind.feature_axis is not None
        }
        self._arrays = sorted({*self._rows, *self._features})
        self._same_length = [*pairwise(self._rows.items()), *pairwise(self._features.items())]

    def clean(self, given: Sequence[Any], by_name: bool = False) -> list[Any]:
        """Return the arguments converted. `by_name` first picks X's columns by the names of the weights."""
        for k in self._arrays:
            if type(given[k]) is not np.ndarray or given[k].dtype.names:
                return self._clean_tables(list(given), by_name)
        return self._converted(given)

    def _converted(self, given: Sequence[Any]) -> list[Any]:
        clean = [*map(call, self._converters, given, self.names)]
        for (first, first_axis), (other, other_axis) in self._same_length:
            if clean[first].shape[first_axis] != clean[other].shape[other_axis]:
                raise self._different_rows(clean) or self._different_features(given, clean)
        return clean

    def _clean_tables(self, given: list[Any], by_name: bool) -> list[Any]:
        """Clean arguments whose rows or columns may have labels, which must then agree."""
        indexes = {self.names[k]: _row_index(given[k]) for k, axis in self._rows.items() if axis == 0}
        for k in self._arrays:
            given[k] = as_pandas(given[k], self.names[k])
        if by_name:
            X, w = self._features
            if (names := feature_names(given[w])) and _are_words(names):
                given[X] = in_order(given[X], names, self.names[w])
                indexes[self.names[X]] = _row_index(given[X]) if indexes[self.names[X]] is not None else None
        clean = self._converted(given)
        _require_same_index(indexes)
        _require_same_order({self.names[k]: _feature_labels(given[k], self.kinds[k]) for k in self._features})
        return clean

    def _different_rows(self, clean: list[Any]) -> ValueError | None:
        sizes = {k: clean[k].shape[axis] for k, axis in self._rows.items()}
        for first, other in pairwise(sorted(sizes, key=self._rows.__getitem__)):
            if sizes[first] == sizes[other]:
                continue
            if self._rows[other] == 1:
                return ValueError(
                    f"{self.names[other]} has shape {clean[other].shape}, but {self.names[first]} has "
                    f"{counted(sizes[first], 'row')}. It needs one row per sample, and one column per "
                    "observation."
                )
            return ValueError(
                f"{self.names[first]} has {sizes[first]} rows but {self.names[other]} has {sizes[other]}. "
                "They must have the same length: one row for each observation."
            )
        return None

    def _different_features(self, given: Sequence[Any], clean: list[Any]) -> ValueError:
        sizes = (f"{self.names[k]} has {clean[k].shape[axis]}" for k, axis in self._features.items())
        flat = any(self.kinds[k] is FEATURES and np.ndim(given[k]) == 1 for k in self._features)
        advice = " A flat X is one feature: write one observation as [[…]]." if flat else ""
        return ValueError(f"The number of features does not match: {' but '.join(sizes)}.{advice}")


def _row_index(values: Any) -> Any:
    """Return the user's own pandas index, if there is one."""
    if isinstance(values, Mapping) and any(hasattr(column, "iloc") for column in values.values()):
        values = as_pandas(values)
    return values.index if hasattr(values, "iloc") else None


def _require_same_index(indexes: dict[str, Any]) -> None:
    for first, other in pairwise(name for name, index in indexes.items() if index is not None):
        if not indexes[first].equals(indexes[other]):
            raise ValueError(
                f"{first} and {other} have different pandas indexes, so their rows may not belong together. "
                "Sort or filter the whole table first, then take both from it."
            )


def _feature_labels(values: Any, kind: Kind) -> list[Hashable] | None:
    if kind is FEATURES:
        return list(values.columns) if hasattr(values, "columns") else None
    return feature_names(values)


def _are_words(labels: list[Hashable]) -> bool:
    return all(isinstance(label, str) for label in labels)


def _require_same_order(labels: dict[str, list[Hashable] | None]) -> None:
    named = [(name, each) for name, each in labels.items() if each is not None]
    for (first, a), (other, b) in combinations(named, 2):
        if a != b and (set(a) == set(b) or (_are_words(a) and _are_words(b))):
            raise ValueError(
                f"The features of {first} are {listed(a)}, but those of {other} are {listed(b)}. The result "
                "has no names, so put both in the same order first."
            )
