"""Figures of series in time."""

from collections.abc import Mapping
from itertools import cycle
from statistics import NormalDist
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator, ScalarFormatter

from ..time_series import autocorrelation
from .parts import BESIDE, RIVALS, Labels, label_axes
from .picture import Picture, drawing, panels
from .style import DATA, GUIDE, MODEL

POINTS_FOR_BARS, WIDEST_BAR = 280, 12  # widths in points: of all the bars of a figure together, and of one


@drawing
def over_time(
    series: Mapping[str, tuple[Any, Any]],
    *,
    title: str,
    labels: Labels,
    observed: tuple[Any, Any] | None = None,
    band: tuple[str, Any, Any, Any] | None = None,
) -> Picture:
    """Draw named (time, value) series over the `observed` one. `band` is a name, times, lows and highs."""
    figure, (ax,) = panels(title, size=(8.4, 3.4))
    if observed is not None:
        ax.plot(*observed, color=DATA, linewidth=1, label="observed")
    for (name, (times, values)), look in zip(series.items(), cycle(RIVALS)):
        ax.plot(times, values, label=name, markersize=0, linewidth=1.5, **look)
    if band is not None:
        name, *limits = band
        ax.fill_between(*limits, color=MODEL, alpha=0.2, linewidth=0, label=name)
    label_axes(ax, labels)
    ax.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(ScalarFormatter(useOffset=False))  # a year has no thousands separator
    if len(ax.get_legend_handles_labels()[1]) > 1:
        ax.legend(**BESIDE)
    return figure


@drawing
def autocorrelations(series: Mapping[str, Any], lags: int, *, title: str) -> Picture:
    """Draw each named series' autocorrelations, with the band that holds 95% of those of independent rows."""
    figure, axes = panels(title, len(series), size=(8.4, 3.2), sharey=True)
    each_lag = range(1, lags + 1)
    for ax, (name, values) in zip(axes, series.items(), strict=True):
        by_chance = NormalDist().inv_cdf(0.975) / np.sqrt(len(values))
        ax.axhspan(-by_chance, by_chance, color=GUIDE, alpha=0.3, linewidth=0)
        heights = [autocorrelation(values, lag) for lag in each_lag]
        bar_width = min(POINTS_FOR_BARS / len(series) / lags, WIDEST_BAR)
        ax.vlines(each_lag, 0, heights, linewidth=bar_width, color=MODEL, zorder=2)
        ax.axhline(0, color=DATA, linewidth=1)
        ax.set(title=name, ylim=(-1, 1))
        label_axes(ax, ("lag", "autocorrelation" if ax is axes[0] else ""))
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    return figure
