"""Right answers that are written unlike the references, and that several lessons' own are built from."""

import math
from typing import Any

import numpy as np
from numpy.linalg import lstsq

import course_lib as cl


def errors(X: Any, y: Any, w: Any, b: Any) -> Any:
    return [sum(a * c for a, c in zip(row, w, strict=True)) + b - t for row, t in zip(X, y, strict=True)]


def cost_by_loops(X: Any, y: Any, w: Any, b: Any) -> Any:
    return sum(e * e / len(y) for e in errors(X, y, w, b)) * 0.5


def ones(X: Any) -> Any:
    return np.hstack([np.ones((len(X), 1)), X])


def least_squares(X: Any, y: Any) -> Any:
    return lstsq(ones(X), y)[0]


def gradient_loops(data: Any, targets: Any, weights: Any, bias: Any) -> Any:
    dw, db = [0] * len(weights), 0
    for i, e in enumerate(errors(data, targets, weights, bias)):
        for j in range(len(weights)):
            dw[j] += e * data[i][j] / len(data)
        db += e / len(data)
    return dw, db


def step_on_a_copy(X: Any, y: Any, w: Any, b: Any, rate: Any) -> Any:
    dw, db = gradient_loops(X, y, w, b)
    w = w.astype(float)
    w -= rate * np.array(dw)
    return [w, b - rate * db]


def descend_into_arrays(X: Any, y: Any, w: Any, b: Any, alpha: Any, steps: Any) -> Any:
    path = np.tile(np.r_[b, w], (steps + 1, 1))
    for k in range(steps):
        path[k + 1] = path[k] - alpha * ones(X).T @ (ones(X) @ path[k] - y) / len(y)
    return path[:, 1:], path[:, 0], ((path @ ones(X).T - y) ** 2).mean(axis=1) / 2


def descend_by_recursion(X: Any, y: Any, w: Any, b: Any, alpha: Any, steps: Any) -> Any:
    rest: Any = (
        descend_by_recursion(X, y, *cl.step(X, y, w, b, alpha), alpha, steps - 1) if steps else ([], [], [])
    )
    return [list(w), *rest[0]], [b, *rest[1]], [cl.cost(X, y, w, b), *rest[2]]


def miss(X_fit: Any, y_fit: Any, X: Any, y: Any) -> Any:
    return np.linalg.norm(ones(X) @ least_squares(X_fit, y_fit) - y) / math.sqrt(len(y))
