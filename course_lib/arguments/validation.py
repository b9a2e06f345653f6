"""The decorators that clean a formula's arguments, and let its guards refuse them.

Formulas call one another: `step` calls `gradient`, which calls `predict`. An inner call does not repeat a
check that its caller has just made on the very same objects. Anything else that it is given is checked.
"""

import functools
import inspect
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from ..text.wording import listed
from . import kinds
from .matching import Parameters
from .names import as_pandas, column_labels

Formula = TypeVar("Formula", bound=Callable[..., Any])

# The checks that the running formula's arguments have passed: the kind of each object, under the object's
# id, and the key of each guard.
_PASSED: ContextVar[dict[Any, Any] | None] = ContextVar("passed", default=None)


def _kinds(formula: Callable[..., Any]) -> dict[str, kinds.Kind]:
    parameters = inspect.signature(formula, eval_str=True).parameters
    found = {name: kind for name, each in parameters.items() if (kind := kinds.kind_of(each.annotation))}
    if unknown := [name for name in parameters if name not in found]:
        raise TypeError(
            f"The annotations of {formula.__name__} do not say what {listed(unknown)} must be. "
            "Use one from course_lib.arguments.kinds, such as Features, PerRow or Count."
        )
    return found


class _Guard:
    """A guard, and where to find the arguments that it names among those of one formula."""

    def __init__(self, guard: Callable[..., object], parameters: Parameters, formula: str) -> None:
        self._guard, self._needs = guard, list(inspect.signature(guard).parameters)
        offered = {name: k for k, name in enumerate(parameters.names)}
        features = [k for k, kind in enumerate(parameters.kinds) if kind in (kinds.FEATURES, kinds.FEATURE)]
        if features:
            offered = dict.fromkeys(["X", "labels"], features[0]) | offered
        if missing := [name for name in self._needs if name not in offered]:
            raise TypeError(
                f"The guard {guard.__name__} needs {listed(missing)}, which {formula} does not have."
            )
        self._positions = [offered[name] for name in self._needs]

    def key(self, clean: Sequence[Any]) -> tuple[Any, ...]:
        """Return what identifies this check of these objects."""
        return (self._guard, *[id(clean[k]) for k in self._positions])

    def run(self, given: Sequence[Any], clean: Sequence[Any]) -> None:
        values = []
        for name, k in zip(self._needs, self._positions, strict=True):
            value = clean[k].reshape(len(clean[k]), -1) if name in ("X", "labels") else clean[k]
            values.append(column_labels(as_pandas(given[k]), value.shape[1]) if name == "labels" else value)
        self._guard(*values)


def _in_order(formula: Callable[..., Any]) -> Callable[[tuple[Any, ...], dict[str, Any]], tuple[Any, ...]]:
    """Return a function that puts a call's arguments, and the defaults, in the order of the parameters."""
    signature = inspect.signature(formula)

    @functools.cache  # `bind` is slow, so it is asked once about each way of calling
    def places(count: int, keywords: tuple[str, ...]) -> list[int | None]:
        try:
            bound = signature.bind(*range(count), **{name: count + k for k, name in enumerate(keywords)})
        except TypeError as error:
            raise TypeError(f"{formula.__name__}({', '.join(signature.parameters)}): {error}") from None
        return [bound.arguments.get(name) for name in signature.parameters]

    defaults = [parameter.default for parameter in signature.parameters.values()]

    def arranged(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, ...]:
        values, order = (*args, *kwargs.values()), places(len(args), tuple(kwargs))
        return tuple([defaults[k] if place is None else values[place] for k, place in enumerate(order)])

    return arranged


def guarded(*guards: Callable[..., object], by_name: bool = False) -> Callable[[Formula], Formula]:
    """Like `validated`, and then each guard may refuse data on which the formula would fail.

    A guard names the arguments that it needs. It may also ask for the features as `X`, and their `labels`.
    `by_name` picks X's columns by the names of the weights: for results that have no order of features.
    """

    def decorate(formula: Formula) -> Formula:
        parameters, arranged = Parameters(_kinds(formula)), _in_order(formula)
        bound_guards = [_Guard(guard, parameters, formula.__name__) for guard in guards]
        count = inspect.unwrap(formula).__code__.co_argcount
        keyword_only = parameters.names[count:]

        @functools.wraps(formula)
        def checked(*given: Any, **kwargs: Any) -> Any:
            if kwargs or keyword_only or len(given) != count:
                given = arranged(given, kwargs)
            by_caller = _PASSED.get()
            if by_caller and [*map(by_caller.get, map(id, given))] == parameters.kinds:
                if not guards and not keyword_only:
                    return formula(*given)
                clean = list(given)
            else:
                clean = parameters.clean(given, by_name)
            passed: dict[Any, Any] = dict(zip(map(id, clean), parameters.kinds))  # noqa: B905
            for guard in bound_guards:
                if (key := guard.key(clean)) not in (by_caller or ()):
                    guard.run(given, clean)
                passed[key] = guard
            token = _PASSED.set(passed)
            try:
                if keyword_only:
                    return formula(**dict(zip(parameters.names, clean, strict=True)))
                return formula(*clean)
            finally:
                _PASSED.reset(token)

        return cast(Formula, checked)

    return decorate


def validated(formula: Formula) -> Formula:
    """Decorate a formula so that each argument arrives as what its annotation says, or is refused."""
    return guarded()(formula)


def _usual_notation(
    X: kinds.Features,
    x: kinds.Feature,
    y: kinds.PerRow,
    y_hat: kinds.PerRow,
    alpha: kinds.LearningRate,
    sigma: kinds.Positive,
    folds: kinds.Count,
    seed: kinds.Seed,
) -> None: ...


_USUAL_KINDS = _kinds(_usual_notation)


def clean_arguments(**given: Any) -> dict[str, Any]:
    """Clean some arguments of a function that is no formula. They must have the course's usual names."""
    parameters = Parameters({name: _USUAL_KINDS[name] for name in given})
    return dict(zip(given, parameters.clean([*given.values()]), strict=True))
