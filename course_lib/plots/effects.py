"""Figures for cause and effect: diagrams of arrows, and one coefficient under different controls."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arguments import clean_arguments
from ..regression import fit_line
from ..text.wording import number
from .parts import Labels, label_axes, observations, wrapped
from .picture import Picture, drawing, panels
from .style import DATA, GUIDE, MODEL

Places = Mapping[str, tuple[float, float]]
Arrows = Mapping[tuple[str, str], str]

MARGIN = 0.14  # round a diagram, as a share of its size
NAME_BOX = {"boxstyle": "round,pad=0.45", "facecolor": "white", "edgecolor": GUIDE}
LABEL_BOX = {"boxstyle": "round,pad=0.2", "facecolor": "white", "edgecolor": "none"}


def draw_diagram(ax: Axes, places: Places, arrows: Arrows) -> None:
    """Write each name at its place, and join them with arrows that are labelled half way along."""
    names = {name: ax.text(*at, name, ha="center", va="center", bbox=NAME_BOX) for name, at in places.items()}
    for (cause, result), label in arrows.items():
        ends = {"patchA": names[cause].get_bbox_patch(), "patchB": names[result].get_bbox_patch()}
        look = {"arrowstyle": "-|>", "color": DATA, "linewidth": 1.5, "mutation_scale": 18, "shrinkB": 3}
        ax.annotate("", places[result], places[cause], arrowprops=ends | look).set_in_layout(False)
        middle = np.mean([places[cause], places[result]], axis=0)
        ax.text(middle[0], middle[1], label, ha="center", va="center", color=MODEL, bbox=LABEL_BOX, zorder=4)
    low, high = np.min(list(places.values()), axis=0), np.max(list(places.values()), axis=0)
    room = MARGIN * (high - low).clip(1)
    ax.set(xlim=(low[0] - room[0], high[0] + room[0]), ylim=(low[1] - room[1], high[1] + room[1]))
    ax.set_axis_off()


@drawing
def diagram(places: Places, arrows: Arrows, *, title: str) -> Picture:
    """Draw a causal diagram. `places` gives each name's (x, y), and `arrows` each (cause, result)'s label."""
    figure, (ax,) = panels(title, size=(6.4, 0.6 + 0.5 * len(places)))
    draw_diagram(ax, places, arrows)
    for cause, result in arrows:  # so that the figure's description in words holds the arrows too
        ax.plot([], [], label=f"{cause} to {result}")
    return figure


@drawing
def slopes(pairs: Mapping[str, tuple[Any, Any]], *, title: str, labels: Labels) -> Picture:
    """Draw each named (x, y) with its line. The panels have one scale, so that slopes can be compared."""
    figure, axes = panels(title, len(pairs), size=(8.4, 3.4))
    points = [tuple(clean_arguments(x=x, y=y).values()) for x, y in pairs.values()]
    reach = 1.05 * np.max([[np.abs(values - values.mean()).max() for values in pair] for pair in points], 0)
    for ax, name, (x, y) in zip(axes, pairs, points, strict=True):
        w, b = fit_line(x, y)
        ends = np.array([x.min(), x.max()])
        observations(ax, x, y)
        ax.plot(ends, w * ends + b, color=MODEL, linewidth=3, zorder=4, label=f"slope {number(w, 3)}")
        ax.set(title=name, xlim=x.mean() + reach[0] * np.array([-1, 1]))
        ax.set(ylim=y.mean() + reach[1] * np.array([-1, 1]))
        label_axes(ax, labels)
        ax.legend(loc="upper left")
    return figure


@drawing
def estimates(intervals: Mapping[str, tuple[float, float, float]], *, title: str, labels: Labels) -> Picture:
    """Draw each named (estimate, low, high) as a dot on a bar, beside a line at zero."""
    figure, (ax,) = panels(title, size=(8, 1.4 + 0.5 * len(intervals)))
    middle, low, high = np.transpose(list(intervals.values()))
    rows = np.arange(len(intervals))
    ax.hlines(rows, low, high, color=MODEL)
    ax.plot(middle, rows, "o", color=MODEL, markersize=8)
    ax.axvline(0, color=GUIDE, linewidth=1)
    label_axes(ax, labels)
    ax.set_yticks(rows, [wrapped(name) for name in intervals])
    ax.set_ylim(len(rows) - 0.5, -0.5)
    return figure
