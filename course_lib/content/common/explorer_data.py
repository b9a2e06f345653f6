"""The data behind an explorer: the lesson's, or the student's own, checked and named."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from course_lib import datasets
from course_lib.arguments import Matrix, Vector, clean_arguments
from course_lib.arguments.guards import enough_rows, varying_target
from course_lib.arguments.names import as_pandas, column_labels
from course_lib.plots.parts import Span, name_of
from course_lib.solvers.least_squares import informative_columns, solve
from course_lib.solvers.summary import Summary, summarize
from course_lib.text.wording import counted

MOST_ROWS_DRAWN = 200
LONGEST_NAME = 30
NOISE = 1e-13  # of the numbers that a result was worked out from: what rounding can leave where 0 is right


@dataclass(frozen=True)
class Data:
    """A table, with its least-squares fit (w, b)."""

    X: Matrix
    y: Vector
    names: list[str]
    target: str
    w: Vector
    b: float
    summary: Summary

    @property
    def x(self) -> Vector:
        return self.X[:, 0]

    @cached_property
    def best_cost(self) -> float:
        return self.cost(self.w, self.b)

    @cached_property
    def size(self) -> float:
        """The size of a typical y, beside which rounding is judged."""
        return float(np.sqrt(np.mean(self.y**2)))

    @cached_property
    def reach(self) -> Vector:
        """For each feature, the weight with which it alone would make ŷ vary as much as y."""
        return self.y.std() / self.X.std(axis=0)

    @cached_property
    def nudges(self) -> Vector:
        """For each weight and then b, a change so small that it adds only 1% to the best cost."""
        return 0.1 * np.sqrt(2 * self.best_cost / np.append(np.mean(self.X**2, axis=0), 1))

    @cached_property
    def drawn(self) -> tuple[Matrix, Vector]:
        """The rows to draw: all, or a sample of a long table. Costs always come from every row."""
        count = min(len(self.y), MOST_ROWS_DRAWN)
        rows = np.sort(np.random.default_rng(0).choice(len(self.y), count, replace=False))
        return self.X[rows], self.y[rows]

    @property
    def sample_note(self) -> str:
        m = len(self.y)
        return f" ({MOST_ROWS_DRAWN} of {m:,} rows drawn)" if m > MOST_ROWS_DRAWN else ""

    def cost(self, w: Any, b: float) -> float:
        cost = float(self.summary.cost(np.atleast_1d(w), b))
        return 0.0 if cost < (NOISE * self.size) ** 2 else cost


def denoised(value: Any, size: Any) -> Any:
    """Return the value, or 0 if it is only the rounding of numbers of this size."""
    return np.where(np.abs(value) <= NOISE * size, 0.0, value)[()]


def _shorten(name: Any) -> str:
    text = " ".join(str(name).split())
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 1] + "…"


def load(X: Any, y: Any, fewest: int = 1, most: int = 1) -> Data:
    """Check that X has an allowed number of features and that there is one best fit to show."""
    if X is None or y is None:
        raise ValueError("Give both the features and the target, or neither to see the lesson's data.")
    clean = clean_arguments(X=X, y=y)
    n = clean["X"].shape[1]
    if not fewest <= n <= most:
        allowed = counted(most, "feature") if fewest == most else f"{fewest} to {most} features"
        raise ValueError(f"This explorer shows {allowed}, but it was given {n}. Choose which columns to use.")
    varying_target(clean["y"])
    X, y = as_pandas(X), as_pandas(y, "y")
    enough_rows(len(clean["y"]), n + 1)
    summary = summarize(clean["X"], clean["y"])
    informative_columns(summary, column_labels(X, n), intercept=True)
    theta = solve(summary, summary).theta
    names = getattr(X, "columns", [name_of(X, "x")] if n == 1 else [f"x{'₁₂₃₄₅₆₇₈₉'[j]}" for j in range(n)])
    target = _shorten(y.columns[0] if hasattr(y, "columns") else name_of(y, "y"))
    return Data(clean["X"], clean["y"], [*map(_shorten, names)], target, theta[1:], float(theta[0]), summary)


def houses_in_thousands() -> tuple[Any, Any]:
    """Return the size and price of the ten houses, in the units of lessons 01, 03, 04 and 05."""
    houses = datasets.houses()
    return (houses.sqft / 1000).rename("size (1,000 sqft)"), (houses.price / 1000).rename("price ($1,000s)")


def around(centre: float, reach: float) -> Span:
    return float(centre - reach), float(centre + reach)


def covering(*values: Any, margin: float = 0.08) -> Span:
    """Return a span that holds all the values, with a margin on each side."""
    everything = np.hstack(values)
    return around((everything.min() + everything.max()) / 2, np.ptp(everything) * (0.5 + margin))
