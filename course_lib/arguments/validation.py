"""The decorators that clean a formula's arguments, and check that they fit together."""

import functools
import inspect
from collections.abc import Callable, Hashable, Mapping
from itertools import combinations, pairwise
from typing import Any, ParamSpec, TypeVar

import numpy as np

from ..text.wording import listed
from .kinds import CONVERTERS, ONE_PER_FEATURE, ONE_PER_ROW
from .names import as_pandas, column_labels, feature_names, in_order

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def _row_index(values: Any) -> Any:
    """Return the user's own pandas index, if there is one."""
    if isinstance(values, Mapping) and any(hasattr(column, "iloc") for column in values.values()):
        values = as_pandas(values)
    return values.index if hasattr(values, "iloc") else None


def _require_same_rows(given: dict[str, Any], clean: dict[str, Any]) -> None:
    for first, other in pairwise(name for name in ONE_PER_ROW if name in clean):
        if len(clean[first]) != len(clean[other]):
            raise ValueError(
                f"{first} has {len(clean[first])} rows but {other} has {len(clean[other])}. "
                "They must have the same length: one row for each observation."
            )
        a, b = _row_index(given[first]), _row_index(given[other])
        if a is not None and b is not None and not a.equals(b):
            raise ValueError(
                f"{first} and {other} have different pandas indexes, so their rows may not belong together. "
                "Sort or filter the whole table first, then take both from it."
            )


def _require_same_count(given: dict[str, Any], clean: dict[str, Any]) -> None:
    sizes = {name: clean[name].shape[-1] for name in ["X", *ONE_PER_FEATURE] if name in clean}
    if len(set(sizes.values())) > 1:
        found = " but ".join(f"{name} has {size}" for name, size in sizes.items())
        advice = " A flat X is one feature: write one observation as [[…]]."
        flat = np.ndim(given.get("X", 0)) == 1
        raise ValueError(f"The number of features does not match: {found}.{advice if flat else ''}")


def _are_words(labels: list[Hashable] | None) -> bool:
    return bool(labels) and all(isinstance(label, str) for label in labels or [])


def _require_same_order(tables: dict[str, Any]) -> None:
    labels = {name: feature_names(tables[name]) for name in ONE_PER_FEATURE if name in tables}
    if hasattr(tables.get("X"), "columns"):
        labels = {"X": list(tables["X"].columns), **labels}
    named = [(name, each) for name, each in labels.items() if each is not None]
    for (first, a), (other, b) in combinations(named, 2):
        if a != b and (set(a) == set(b) or (_are_words(a) and _are_words(b))):
            raise ValueError(
                f"The features of {first} are {listed(a)}, but those of {other} are {listed(b)}. "
                "The result has no names, so put them in one order first."
            )


def clean_arguments(**given: Any) -> dict[str, Any]:
    """Convert each argument according to its name, and check that they fit together."""
    tables = {name: as_pandas(given[name], name) for name in ONE_PER_ROW + ONE_PER_FEATURE if name in given}
    clean = {name: CONVERTERS[name](value, name) for name, value in (given | tables).items()}
    _require_same_rows(given, clean)
    _require_same_count(tables, clean)
    _require_same_order(tables)
    return clean


def _matched_to_weights(X: Any, w: Any) -> Any:
    """Return X with its columns in the order of the weights, if both have names."""
    names = feature_names(as_pandas(w, "w"))
    return in_order(X, names, "w") if names and _are_words(names) else X


def guarded(
    *guards: Callable[..., object], by_name: bool = False
) -> Callable[[Callable[Parameters, Result]], Callable[Parameters, Result]]:
    """Like `validated`, and then each guard may refuse data on which the formula would fail.

    A guard names the arguments that it needs, and may also ask for `labels`, those of X's columns.
    `by_name` picks X's columns by the names of the weights: for results that have no order of features.
    """
    needs = [(guard, list(inspect.signature(guard).parameters)) for guard in guards]

    def decorate(formula: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        signature = inspect.signature(formula)
        if unknown := [name for name in signature.parameters if name not in CONVERTERS]:
            raise TypeError(
                f"{formula.__name__} has no converter for {listed(unknown)}. Add it to CONVERTERS."
            )

        @functools.wraps(formula)
        def checked(*args: Any, **kwargs: Any) -> Result:
            try:
                given = signature.bind(*args, **kwargs).arguments
            except TypeError as error:
                raise TypeError(f"{formula.__name__}({', '.join(signature.parameters)}): {error}") from None
            if by_name:
                given["X"] = _matched_to_weights(given["X"], given["w"])
            clean = clean_arguments(**given)
            offered = clean | _features(given, clean) if guards else {}
            for guard, names in needs:
                guard(*(offered[name] for name in names))
            return formula(**clean)  # type: ignore[call-arg]

        return checked

    return decorate


def _features(given: dict[str, Any], clean: dict[str, Any]) -> dict[str, Any]:
    """Return X and its labels, for a formula that has an X or an x."""
    for name in {"X", "x"} & set(clean):
        X = clean[name].reshape(len(clean[name]), -1)
        return {"X": X, "labels": column_labels(as_pandas(given[name]), X.shape[1])}
    return {}


def validated(formula: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Decorate a formula so that it only ever sees float arrays of the right shapes."""
    return guarded()(formula)
