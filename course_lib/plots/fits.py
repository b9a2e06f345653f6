"""Figures of data, with a model's predictions over them."""

from collections.abc import Callable, Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arguments import Vector, clean_arguments
from ..regression import fit_line
from .parts import BESIDE, LONGEST_KEY, RIVALS, Labels, label_axes, name_of, observations, wrapped
from .picture import Picture, drawing, panels
from .style import DATA, ERROR, GUIDE, MODEL, Span


def _draw_line(ax: Axes, x: Vector, w: float, b: float, **look: Any) -> None:
    ends = np.array([x.min(), x.max()])
    ax.plot(ends, w * ends + b, **{"color": MODEL, "zorder": 4, **look, "marker": ""})


@drawing
def line(
    x: Any,
    y: Any,
    w: Any = None,
    b: float = 0,
    *,
    title: str,
    labels: Labels | None = None,
    errors: bool = False,
) -> Picture:
    """Draw the points, with the line ŷ = wx + b if w is given, and with its errors if asked."""
    figure, (ax,) = panels(title)
    label_axes(ax, labels or (name_of(x, "x"), name_of(y, "y")))
    x, y = clean_arguments(x=x, y=y).values()
    observations(ax, x, y, label="data")
    if w is not None:
        w = np.asarray(w).item()
        _draw_line(ax, x, w, b, label="prediction")
        if errors:
            ax.vlines(x, y, w * x + b, color=ERROR, label="error")
        ax.legend()
    return figure


@drawing
def quartet(table: Any, *, title: str) -> Picture:
    """Draw each of Anscombe's sets with its own least-squares line."""
    figure, axes = panels(title, 4, size=(9.6, 3), sharex=True, sharey=True)
    for ax, (name, points) in zip(axes, table.groupby("set"), strict=True):
        observations(ax, points["x"], points["y"], zorder=5)
        _draw_line(ax, table["x"], *fit_line(points["x"], points["y"]))
        ax.set(title=f"set {name}", xlabel="x")
    axes[0].set_ylabel("y")
    return figure


@drawing
def groups(x: Any, y: Any, group: Any, *, title: str, labels: Labels | None = None) -> Picture:
    """Draw one least-squares line through all the points, and one through each group."""
    figure, (ax,) = panels(title, size=(8.4, 4))
    label_axes(ax, labels or (name_of(x, "x"), name_of(y, "y")))
    x, y = clean_arguments(x=x, y=y).values()
    for name, look in zip(np.unique(group), cycle(RIVALS)):
        rows = np.asarray(group) == name
        observations(
            ax,
            x[rows],
            y[rows],
            color=look["color"],
            marker=look["marker"],
            markersize=4,
            alpha=0.55,
            label=wrapped(name, LONGEST_KEY),
        )
        _draw_line(ax, x[rows], *fit_line(x[rows], y[rows]), color=look["color"], linewidth=3)
    _draw_line(ax, x, *fit_line(x, y), color=DATA, linestyle="--", label="all together")
    ax.legend(markerscale=1.8, **BESIDE)
    return figure


@drawing
def extrapolation(
    x: Any, y: Any, curves: Mapping[str, Callable[[Vector], Any]], *, fitted: Span, title: str, labels: Labels
) -> Picture:
    """Draw named curves over all the data, and shade the range of x to which they were `fitted`."""
    x, y = clean_arguments(x=x, y=y).values()
    figure, (ax,) = panels(title, size=(8.4, 4))
    observations(ax, x, y, color=GUIDE, zorder=1)
    ax.axvspan(*fitted, color=GUIDE, alpha=0.2, linewidth=0, label="the fitted range")
    ax.set_ylim(ax.get_ylim())  # a curve may leave the picture, and must not stretch it
    grid = np.linspace(x.min(), x.max(), 300)
    for (name, curve), look in zip(curves.items(), cycle(RIVALS)):
        ax.plot(grid, curve(grid), label=name, markersize=0, **look)
    label_axes(ax, labels)
    ax.legend(**BESIDE)
    return figure


@drawing
def predicted_vs_actual(y: Any, y_hat: Any, *, title: str, unit: str = "units of y") -> Picture:
    """Draw each prediction against the truth. A perfect model would lie on the diagonal."""
    y, y_hat = clean_arguments(y=y, y_hat=y_hat).values()
    figure, (ax,) = panels(title, size=(7, 4))
    observations(ax, y, y_hat)
    _draw_line(ax, y, 1, 0, color=GUIDE, linestyle="--", label="predicted = actual")
    label_axes(ax, (f"actual ({unit})", f"predicted ({unit})"))
    ax.legend(loc="lower right")
    return figure


@drawing
def residuals(y: Any, y_hat: Any, *, title: str, unit: str = "units of y") -> Picture:
    """Draw each residual, y − ŷ, against its prediction. A good model gives an even, level band.

    `errors` is another name for this function.
    """
    y, y_hat = clean_arguments(y=y, y_hat=y_hat).values()
    figure, (ax,) = panels(title)
    observations(ax, y_hat, y - y_hat, color=ERROR)
    ax.axhline(0, color=DATA, linewidth=1, zorder=4)
    label_axes(ax, (f"predicted ({unit})", f"residual, y − ŷ ({unit})"))
    return figure


errors = residuals  # the name that students' own copies of lesson 07 may call it by
