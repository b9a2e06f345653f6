"""Lines drawn over the data: the true line with its noise, rival fits, and a fit with its intervals."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np

from ..arguments import clean_arguments
from .parts import BESIDE, RIVALS, Labels, label_axes, observations
from .picture import Picture, drawing, panels
from .style import DATA, ERROR, MODEL, Span


@drawing
def bells(x: Any, y: Any, w: float, b: float, sigma: float, *, title: str, labels: Labels) -> Picture:
    """Draw points about the true line, with the normal density of y standing on its side at three places."""
    x, y, sigma = clean_arguments(x=x, y=y, sigma=sigma).values()
    figure, (ax,) = panels(title, size=(8.4, 3.8))
    observations(ax, x, y, markersize=4, label="a house")
    ends = np.array([x.min(), x.max()])
    ax.plot(ends, w * ends + b, color=DATA, linestyle="--", linewidth=1.5, label="the true line")
    z = np.linspace(-3, 3, 61)
    for place in x.min() + np.ptp(x) * np.array([0.1, 0.45, 0.8]):
        outline = place + 0.12 * np.ptp(x) * np.exp(-(z**2) / 2)
        bell = ax.fill_betweenx(w * place + b + sigma * z, place, outline, color=ERROR, alpha=0.3)
        ax.plot([place, outline.max()], np.full(2, w * place + b), color=ERROR, linewidth=1)  # its middle
    bell.set_label("the noise")
    label_axes(ax, labels)
    ax.legend(**BESIDE)
    return figure


@drawing
def rival_lines(
    x: Any,
    y: Any,
    lines: Mapping[str, Span],
    *,
    title: str,
    labels: Labels,
    ringed: tuple[str, int] | None = None,
) -> Picture:
    """Draw named lines (w, b) over the data. `ringed` names one row, by its position."""
    x, y = clean_arguments(x=x, y=y).values()
    figure, (ax,) = panels(title, size=(8.4, 4))
    observations(ax, x, y, markersize=4, alpha=0.55)
    ends = np.array([x.min(), x.max()])
    for (name, (w, b)), look in zip(lines.items(), cycle(RIVALS)):
        ax.plot(ends, np.asarray(w).item() * ends + b, label=name, markersize=0, zorder=4, **look)
    if ringed:
        name, row = ringed
        ax.plot(x[row], y[row], "o", color=ERROR, fillstyle="none", markersize=13, mew=2, label=name)
    label_axes(ax, labels)
    ax.legend(**BESIDE)
    return figure


@drawing
def bands(
    x: Any, y: Any, grid: Any, limits: Mapping[str, tuple[Any, Any]], *, title: str, labels: Labels
) -> Picture:
    """Draw named bands (low, high) along `grid`, the narrowest first, with the line through its middle."""
    x, y = clean_arguments(x=x, y=y).values()
    figure, (ax,) = panels(title, size=(8.4, 4))
    observations(ax, x, y, markersize=4)
    ax.plot(grid, np.mean(next(iter(limits.values())), axis=0), color=MODEL, label="the fit")
    for rank, ((name, (low, high)), look) in enumerate(zip(limits.items(), cycle(RIVALS))):
        fill, edge = (look["color"], 0.3 / (1 + rank)), look["color"]
        ax.fill_between(grid, low, high, fc=fill, ec=edge, ls=look["linestyle"], label=name, zorder=-rank)
    label_axes(ax, labels)
    ax.legend(**BESIDE)
    return figure
