"""Lesson 09: three kinds of descent, compared by the rows that they read."""

from functools import lru_cache
from typing import Any

import numpy as np

from course_lib import datasets
from course_lib.arguments import Matrix, Vector
from course_lib.content.common.explorer_data import around, denoised, load
from course_lib.content.common.explorer_panels import log_height, short_ticks, start_marker
from course_lib.plots.picture import panels
from course_lib.plots.style import BEST, GUIDE, MODEL, OTHER, PATH, styled
from course_lib.regression import standardize
from course_lib.solvers.minibatches import minibatch_path
from course_lib.text.wording import counted, number
from course_lib.widgets.controls import Player, Slider, slider
from course_lib.widgets.handles import Points
from course_lib.widgets.shapes import dot, key, rings, trace
from course_lib.widgets.widget import Explorer

EPOCHS = 20
MOST_BATCHES = 200  # per epoch: smaller batches than that could not keep up with the slider
MOST_ROWS = 100_000
LEAST_REACH = 1e-3  # of y's deviation, so that there is a picture even if the best weights are 0
LOWEST_SHOWN = 1e-7  # of the cost at zero, above its minimum
RATES = [0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1]
RUNNERS = {"mini-batch": (OTHER, "-"), "momentum": (MODEL, "^-"), "batch": (PATH, "o-")}


def _whole_batches(curvature: Matrix, best: Vector, alpha: float, beta: float) -> Matrix:
    """Return θ = (b, w) after each epoch from zero. A whole batch's gradient needs only the curvature."""
    path, velocity = np.zeros((EPOCHS + 1, 3)), np.zeros(2)
    for epoch in range(EPOCHS):
        w = path[epoch, 1:]
        velocity = beta * velocity + curvature @ (w - best)
        path[epoch + 1, 1:] = w - alpha * velocity
    return path


@styled()
def race(X: Any = None, y: Any = None) -> Explorer:
    """Race batch descent, mini-batch descent and batch descent with momentum, on two features."""
    if X is None and y is None:
        ames = datasets.ames()
        X, y = ames[["sqft", "bedrooms"]], ames.price / 1000
    data = load(X, y, 2, 2)
    m = len(data.y)
    if m > MOST_ROWS:
        raise ValueError(f"The race takes up to {MOST_ROWS:,} rows, not {m:,}. Pass a sample of the table.")
    Z, _, std = standardize(data.X)
    # Centring y starts b at its best value, so the contours tell the whole story.
    centred = data.y - data.y.mean()
    best = data.w * std
    curvature = Z.T @ Z / m
    at_zero = float(max(best @ curvature @ best / 2, LEAST_REACH**2 * centred.var()))
    sizes = [*(2**power for power in range(17) if m / MOST_BATCHES <= 2**power < m), m]

    @lru_cache(maxsize=8)
    def run(start: tuple[float, float], alpha: float, batch_size: int, beta: float) -> Any:
        """Return the rows (rows read, w₁, w₂, cost above the minimum), or None for a run that diverges."""
        if batch_size == m:
            rows, path = m * np.arange(EPOCHS + 1), _whole_batches(curvature, best - start, alpha, beta)
        else:
            left_over = centred - Z @ start  # descent on this from zero is descent on y from the start
            try:
                rows, path = minibatch_path(Z, left_over, alpha, batch_size=batch_size, epochs=EPOCHS)
            except ValueError:
                return None
        w = path[:, 1:] + start
        gap, b = denoised(w - best, data.size), denoised(path[:, 0], data.size)
        return np.vstack([rows, w.T, ((gap @ curvature * gap).sum(axis=1) + b**2) / 2])

    figure, (left, right) = panels("For the same work, which gets closest to the minimum?", 2, (9.6, 4.2))
    reach = max(np.hypot(*best), LEAST_REACH * centred.std())
    left.plot(*rings(best, curvature, at_zero * (np.arange(1, 9) / 5) ** 2), color=GUIDE, linewidth=1)
    dot(left, "minimum", BEST, "*", markersize=15).set_data(best[:, None])
    left.set(xlim=around(0.85 * best[0], reach), ylim=around(0.6 * best[1], 0.75 * reach), aspect="equal")
    left.set(
        xlabel=f"w₁ ({data.names[0]})", ylabel=f"w₂ ({data.names[1]})", title="Paths on standardised features"
    )
    right.set(
        xlim=(0, EPOCHS * m), xlabel="rows read", ylabel="J above its minimum", title="Cost against work"
    )
    short_ticks(left)
    short_ticks(right)
    log_height(right, (LOWEST_SHOWN * at_zero, 5 * at_zero))
    lines = {
        name: [
            trace(ax, name + part, *look, markersize=4, linewidth=1.2)
            for ax, part in [(left, ""), (right, " cost")]
        ]
        for name, look in RUNNERS.items()
    }
    key(left, {"batch": "batch", "mini-batch": "mini-batch", "momentum": "batch with momentum"})

    def move(start: Any, epochs: int, batch_size: int, alpha: float, beta: float) -> str:
        results = []
        for name, settings in {"batch": (m, 0), "mini-batch": (batch_size, 0), "momentum": (m, beta)}.items():
            path, curve = lines[name]
            history = run(tuple(start), alpha, *settings)
            if history is None:
                path.set_data([], [])
                curve.set_data([], [])
                results.append(f"{name} diverges")
                continue
            steps = epochs * (m // settings[0])
            # Every early step is drawn, and then a few hundred of the rest, which look no different.
            drawn = np.union1d(np.arange(min(steps, 60)), np.linspace(0, steps, 240).round().astype(int))
            path.set_data(history[1:3, drawn])
            curve.set_data(history[0, drawn], np.maximum(history[3, drawn], LOWEST_SHOWN / 10 * at_zero))
            results.append(f"{name} {number(history[3, steps])} ({counted(steps, 'step')})")
        return f"J above its minimum after {counted(epochs, 'epoch')}: {', '.join(results)}."

    def from_usual_size(size: int) -> float:
        return abs(size - min(128, m / 4))

    return Explorer(
        figure,
        move,
        start=Points(start_marker(left), "the start", 0, 0, anywhere=True),
        epochs=Player("epochs so far", EPOCHS, 10),
        batch_size=Slider("batch size (rows)", sizes, min(sizes, key=from_usual_size)),
        alpha=Slider("learning rate α", RATES, 0.3),
        beta=slider("momentum β", (0, 0.95), 0.5, step=0.05),
    )
