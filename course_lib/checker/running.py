"""Call a student's function without letting it disturb anything, and compare what comes back."""

import copy
import io
import time
import traceback
import warnings
from collections.abc import Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..authoring import Function
from .watching import Endless, Watch

TOLERANCE = 1e-7  # far above any order of rounding, far below any mistake
MOST_PRINTED = 2000  # characters, so that an endless loop that prints cannot fill the memory


@dataclass(frozen=True)
class Outcome:
    """What one call did."""

    value: Any
    error: BaseException | None
    changed: Sequence[str]
    printed: str
    seconds: float


class _Sink(io.StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


def run(function: Function, arguments: Mapping[str, Any], watch: Watch | None = None) -> Outcome:
    """Call the function on copies of the arguments, by position. Only an interrupt gets past."""
    copies, sink = copy.deepcopy(dict(arguments)), _Sink()
    value, error, start = None, None, time.perf_counter()
    with (
        redirect_stdout(sink),
        redirect_stderr(_Sink()),
        warnings.catch_warnings(),
        np.errstate(all="ignore"),
    ):
        warnings.simplefilter("ignore")
        try:
            value = watch.call(function, *copies.values()) if watch else function(*copies.values())
        except (Exception, SystemExit, Endless) as caught:
            error = caught
            traceback.clear_frames(caught.__traceback__)  # let go of whatever a loop has piled up
    changed = [
        name
        for name, given in arguments.items()
        if isinstance(given, np.ndarray | list) and not np.array_equal(given, copies[name])
    ]
    return Outcome(value, error, changed, sink.getvalue(), time.perf_counter() - start)


def numbers(value: Any) -> np.ndarray | None:
    """Return the value as an array, or None if it is not a regular block of real numbers."""
    try:
        array = np.real_if_close(value)  # eigenvalues can come as complex numbers with no imaginary part
        if array.dtype == object and all(isinstance(cell, Real) for cell in array.flat):
            array = array.astype(float)
    except (ValueError, TypeError, OverflowError):
        return None
    return array if array.dtype.kind in "fiub" else None


def split(value: Any, count: int) -> list[np.ndarray | None] | None:
    """Return the `count` parts of a result, or None if it does not have that many."""
    if count == 1:
        return [numbers(value)]
    if isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim):
        return [numbers(part) for part in value] if len(value) == count else None
    return None


def close(got: np.ndarray | None, expected: np.ndarray | None) -> bool:
    """Say whether two arrays have one shape and, apart from rounding, the same values."""
    if got is None or expected is None or got.shape != expected.shape:
        return False
    got, expected = got.astype(float), expected.astype(float)
    size = np.abs(expected)
    typical = size.max(initial=1e-3, where=np.isfinite(size))
    with np.errstate(invalid="ignore", over="ignore"):  # this is np.allclose, which is several times slower
        is_near = (np.abs(got - expected) <= TOLERANCE * (size + 1e-4 * typical)) & np.isfinite(size)
    return bool((is_near | (got == expected) | (np.isnan(got) & np.isnan(expected))).all())


def fingerprint(outcome: Outcome) -> str:
    """Return a text that outcomes share if they are alike, for finding one among many."""
    parts = outcome.value if isinstance(outcome.value, tuple) else [outcome.value]
    arrays = [array for array in map(numbers, parts) if array is not None]
    return " ".join(f"{array.shape} {np.abs(array.astype(float)).sum():.5g}" for array in arrays)


def alike(one: Outcome, other: Outcome, count: int) -> bool:
    """Say whether two calls behaved the same: equal results, or the very same error."""
    if one.error or other.error:
        return repr(one.error) == repr(other.error)
    parts, other_parts = split(one.value, count), split(other.value, count)
    if parts is None or other_parts is None:
        return close(numbers(one.value), numbers(other.value))
    return all(map(close, parts, other_parts))
