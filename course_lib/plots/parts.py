"""Pieces that several figures and explorers draw."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..summary import Summary
from ..validation import Vector
from .style import BEST, DATA, GUIDE

Span = tuple[float, float]


def name_of(values: Any, default: str) -> str:
    """Return an axis label: a pandas column's own name, if it has one."""
    name = getattr(values, "name", None)
    return default if name is None else str(name)


def observations(ax: Axes, x: Vector, y: Vector, **options: Any) -> Any:
    """Draw data as dots, smaller and fainter when there are many."""
    look = {"markersize": 6} if len(x) <= 100 else {"markersize": 3, "alpha": 0.35, "markeredgewidth": 0}
    return ax.plot(x, y, "o", **{"color": DATA, "zorder": 3, **look, **options})[0]


def minimum(ax: Axes, x: float, y: float, **options: Any) -> Any:
    """Mark the lowest point with a star."""
    return ax.plot(x, y, "*", color=BEST, markersize=15, markeredgecolor="white", zorder=4, **options)[0]


def cost_contours(ax: Axes, summary: Summary, w_span: Span, b_span: Span, rings: int = 9) -> Any:
    """Draw contours of J for one feature, with w across and b up."""
    w, b = np.meshgrid(np.linspace(*w_span, 160), np.linspace(*b_span, 160))
    costs = summary.cost(w[..., None], b)
    levels = costs.min() + (costs.max() - costs.min()) * np.geomspace(0.001, 0.7, rings)
    ax.set(xlim=w_span, ylim=b_span)
    return ax.contour(w, b, costs, levels=levels, colors=GUIDE, linewidths=1)
