"""Pieces that several figures and explorers draw."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arguments import Vector
from ..solvers.summary import Summary
from .style import BEST, DATA, ERROR, GUIDE, MODEL, OTHER, PATH, Span, ticks

Labels = tuple[str, str]

LONGEST_LINE = 36  # letters that fit along an axis
LONGEST_KEY = 24  # and in a legend
BESIDE: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1)}  # a legend outside its panel

# Things that are compared differ in dash and marker as well as in colour.
RIVALS: list[dict[str, Any]] = [
    {"color": MODEL, "linestyle": "-", "marker": "o"},
    {"color": OTHER, "linestyle": "--", "marker": "s"},
    {"color": PATH, "linestyle": "-.", "marker": "^"},
    {"color": DATA, "linestyle": ":", "marker": "D"},
    {"color": ERROR, "linestyle": (0, (5, 1)), "marker": "v"},
]


def wrapped(name: object, width: int = LONGEST_LINE) -> str:
    """Return a name on at most two lines, so that a long one cannot run into its neighbours."""
    return textwrap.fill(str(name), width, max_lines=2, placeholder=" …")


def label_axes(ax: Axes, labels: Labels) -> None:
    """Name both axes. A label that ends in "($)" gets its ticks in dollars."""
    ax.set(xlabel=wrapped(labels[0]), ylabel=wrapped(labels[1]))
    for axis, label in zip((ax.xaxis, ax.yaxis), labels, strict=True):
        ticks(axis, "$" if label.endswith("($)") else "")


def name_of(values: Any, default: str) -> str:
    """Return an axis label: a pandas column's own name, if it has one."""
    name = getattr(values, "name", None)
    return default if name is None else str(name)


def observations(ax: Axes, x: Vector, y: Vector, **options: Any) -> Any:
    """Draw data as dots, smaller and fainter when there are many."""
    look = {"markersize": 6} if len(x) <= 100 else {"markersize": 3, "alpha": 0.35, "markeredgewidth": 0}
    return ax.plot(x, y, **{"marker": "o", "linestyle": "", "color": DATA, "zorder": 3, **look, **options})[0]


def minimum(ax: Axes, x: float, y: float, **options: Any) -> Any:
    """Mark the lowest point with a star."""
    look: dict[str, Any] = {"color": BEST, "markersize": 15, "markeredgecolor": "white", "zorder": 4}
    return ax.plot(x, y, "*", **look | options)[0]


def cost_contours(ax: Axes, summary: Summary, w_span: Span, b_span: Span) -> Any:
    """Draw contours of J for one feature, with w across and b up."""
    w, b = np.meshgrid(np.linspace(*w_span, 160), np.linspace(*b_span, 160))
    costs = summary.cost(w[..., None], b)
    levels = costs.min() + (costs.max() - costs.min()) * np.geomspace(0.001, 0.7, 9)
    ax.set(xlim=w_span, ylim=b_span)
    return ax.contour(w, b, costs, levels=levels, colors=GUIDE, linewidths=1)
