"""The data that answers are tried on.

No case has m = n or b = 0, and the errors are uneven, because each of those hides a common mistake.
The first cases hold small whole numbers, so that they can be worked by hand and passed in as integers.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from course_lib.arguments import Rows
from course_lib.authoring import Case


def _case(X: Any, y: Any, w: Any, b: float, alpha: float) -> Case:
    X, y, w = (np.array(values, dtype=float) for values in (X, y, w))
    m, n = X.shape
    sizes = {"m": m, "n": n, "(m − 1)": m - 1, "α": alpha}
    columns = {"x": X[:, 0].copy(), "y_hat": X @ w + b}
    return {"X": X, "y": y, "w": w, "b": b, "alpha": alpha, "m": m, "n": n, "sizes": sizes, **columns}


def _seeded(m: int, n: int, alpha: float) -> Case:
    rng = np.random.default_rng(m)
    X, y, w = rng.normal(1, 2, (m, n)), rng.normal(3, 4, m), rng.normal(0, 2, n)
    return _case(X.round(1), y.round(1), w.round(1), round(rng.uniform(0.5, 3), 1), alpha)


TABLES = [
    _case([[1, 2], [2, 0], [4, 1]], [2, 9, 4], [2, -1], 1.0, 0.1),
    _case([[1], [2], [3], [6]], [4, 2, 9, 12], [3], -2.0, 0.05),
    _case(
        [[2, 1, 0], [0, 3, 1], [1, -1, 4], [5, 2, 2], [3, 0, -2], [-1, 4, 2]],
        [7, 1, 8, 3, -4, 2],
        [1, -2, 3],
        4.0,
        0.02,
    ),
    _seeded(9, 4, 0.03),
    _seeded(13, 2, 0.07),
]
MORE_ROWS_THAN_PARAMETERS = TABLES[1:]
SEVERAL_FEATURES = [case for case in TABLES if case["n"] > 1]


def adding(cases: Sequence[Case] = TABLES, /, **values: Sequence[Any] | Callable[[Case], Any]) -> list[Case]:
    """Return the cases with more values, each given as a list with one entry per case, or as a function."""
    return [
        {**case, **{name: v(case) if callable(v) else v[k] for name, v in values.items()}}
        for k, case in enumerate(cases)
    ]


def shuffles(m: int, count: int) -> Rows:
    """Return `count` orders of m rows, which are the same every time."""
    rng = np.random.default_rng(m)
    return np.array([rng.permutation(m) for _ in range(count)])


LINES = adding(w=lambda case: float(case["w"][0]))
