"""Plain charts of numbers that a lesson has worked out."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from ..text.wording import number
from .parts import BESIDE, LONGEST_KEY, RIVALS, Labels, label_axes, wrapped
from .picture import Picture, drawing, panels
from .style import GUIDE, MODEL, log_ticks


@drawing
def curves(
    series: Mapping[str, tuple[Any, Any]],
    *,
    title: str,
    labels: Labels,
    log: str = "",
    level: tuple[str, float] | None = None,
    mark: tuple[str, float] | None = None,
    ground: tuple[Any, Any] | None = None,
) -> Picture:
    """Draw named (x, y) curves. `log` is "x", "y" or "xy".

    `level` names a height and `mark` a place on the x axis. `ground` is a grey curve beneath the rest.
    """
    figure, (ax,) = panels(title, size=(8, 3.8))
    for (name, (x, y)), look in zip(series.items(), cycle(RIVALS)):
        ax.plot(x, y, label=wrapped(name, LONGEST_KEY), markersize=5 if len(x) <= 25 else 0, **look)
    label_axes(ax, labels)
    if all(np.asarray(x).dtype.kind == "i" for x, _ in series.values()):
        ax.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    for name in log:
        ax.set(**{f"{name}scale": "log"})
        log_ticks(ax.xaxis if name == "x" else ax.yaxis)
    if ground:
        ax.plot(*ground, color=GUIDE, zorder=1)
    if level:
        ax.axhline(level[1], color=GUIDE, linestyle="--", linewidth=1.5, label=level[0], zorder=1)
    if mark:
        ax.axvline(mark[1], color=GUIDE, linestyle=":", linewidth=1.5, label=mark[0], zorder=1)
    if len(series) > 1 or level or mark:
        ax.legend(**BESIDE)
    return figure


@drawing
def bars(names: Sequence[str], values: Mapping[str, Any], *, title: str) -> Picture:
    """Draw one panel of labelled bars for each entry of `values`, whose key is the panel's axis label."""
    figure, axes = panels(
        title, len(values), size=(4 + 2.8 * len(values), 1.3 + 0.45 * len(names)), sharey=True
    )
    for ax, (label, lengths) in zip(axes, values.items(), strict=True):
        unit = "$" if label.endswith("($)") else ""
        drawn = ax.barh(range(len(names)), lengths, color=MODEL, height=0.6)
        shown = [round(length) if abs(length) > 100 else length for length in lengths]
        ax.bar_label(drawn, [number(length, unit=unit, short=True) for length in shown], padding=4)
        ax.axvline(0, color=GUIDE, linewidth=1)
        ax.use_sticky_edges = False
        ax.margins(x=0.55)  # room for the label at the end of the longest bar
        ax.set(xlabel=wrapped(label), xticks=[])
    axes[0].set_yticks(range(len(names)), [wrapped(name, LONGEST_KEY) for name in names])
    axes[0].invert_yaxis()
    return figure


@drawing
def twin_curves(
    x: Any, sides: Mapping[str, Mapping[str, Any]], *, title: str, label: str, mark: float | None = None
) -> Picture:
    """Draw panels of named curves over the same x. Each key of `sides` labels a panel's upright axis."""
    figure, axes = panels(title, len(sides), size=(9, 3.4))
    for ax, (upright, curves) in zip(axes, sides.items(), strict=True):
        for (name, y), look in zip(curves.items(), cycle(RIVALS)):
            ax.plot(x, y, label=name, markersize=0, **look)
        if mark is not None:
            ax.axvline(mark, color=GUIDE, linestyle=":", linewidth=1.5)
        label_axes(ax, (label, upright))
        if len(curves) > 1:
            ax.legend()
    return figure
