"""Figures of what chance does: results from many samples, or from many shuffles of one."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np

from ..arguments import clean_arguments
from ..inference import t_multiplier
from ..regression import fit_line
from ..text.wording import number
from .parts import BESIDE, RIVALS, Labels, label_axes, minimum, observations
from .picture import Picture, drawing, panels
from .style import DATA, ERROR, GUIDE, MODEL

BINS_A_SIDE = 16


@drawing
def histograms(
    samples: Mapping[str, Any], *, title: str, labels: Labels, truth: float | None = None, bins: Any = 15
) -> Picture:
    """Count each named set of results in the same bins, and mark the truth."""
    figure, (ax,) = panels(title, size=(8, 3.4))
    edges = np.histogram_bin_edges(np.concatenate(list(samples.values())), bins)
    for (name, values), look in zip(samples.items(), cycle(RIVALS)):
        counts, fill = np.histogram(values, edges)[0], (look["color"], 0.15)
        ax.stairs(counts, edges, fill=True, fc=fill, ec=look["color"], ls=look["linestyle"], lw=2, label=name)
    if truth is not None:
        ax.axvline(truth, color=DATA, linestyle=":", linewidth=1.5, label="the true value")
    label_axes(ax, labels)
    ax.legend(**BESIDE)
    return figure


@drawing
def shuffles(x: Any, y: Any, orders: Sequence[Any], *, title: str, labels: Labels) -> Picture:
    """Draw the data with its line, and beside it the same with y in each of the `orders`."""
    x, y = clean_arguments(x=x, y=y).values()
    versions = {"the data": y} | {f"shuffle {k}": y[order] for k, order in enumerate(orders, start=1)}
    figure, axes = panels(title, len(versions), size=(9.6, 3), sharex=True, sharey=True)
    ends = np.array([x.min(), x.max()])
    for ax, (name, values) in zip(axes, versions.items(), strict=True):
        w, b = fit_line(x, values)
        observations(ax, x, values, markersize=4)
        ax.plot(ends, w * ends + b, color=MODEL)
        ax.set_title(f"{name}: w = {number(w, 4)}")
    label_axes(axes[0], ("", labels[1]))
    axes[0].locator_params(nbins=3)
    figure.supxlabel(labels[0], fontsize="medium")
    return figure


@drawing
def tails(values: Any, observed: float, *, title: str, label: str, spare: int | None = None) -> Picture:
    """Count the results of shuffles, and pick out those at least as far from zero as the observed one.

    With `spare`, draw the counts that Student's t expects for that many degrees of freedom.
    """
    values = clean_arguments(x=values)["x"]
    figure, (ax,) = panels(title, size=(8.4, 3.4))
    far, reach = np.abs(values) >= abs(observed), max(np.abs(values).max(), abs(observed)) or 1
    inside = round(BINS_A_SIDE * abs(observed) / reach)  # so that no bin straddles the observed value
    width = abs(observed) / inside if inside else reach / BINS_A_SIDE
    edges = width * np.arange(-(reach // width) - 1, reach // width + 2)
    for name, part, colour in [("nearer to zero", values, GUIDE), ("as far, or further", values[far], ERROR)]:
        ax.stairs(np.histogram(part, edges)[0], edges, fill=True, color=colour, label=name)
    ax.axvline(observed, color=MODEL, label="the data")
    ax.axvline(-observed, color=MODEL, linestyle=":", linewidth=1.5, label="the opposite sign")
    if spare:
        t = np.linspace(edges[0], edges[-1], 201)
        peak = math.exp(math.lgamma((spare + 1) / 2) - math.lgamma(spare / 2)) / math.sqrt(spare * math.pi)
        density = peak * (1 + t**2 / spare) ** (-(spare + 1) / 2)
        ax.plot(t, len(values) * width * density, color=DATA, label="t distribution")
    label_axes(ax, (label, "shuffles"))
    ax.legend(**BESIDE)
    return figure


@drawing
def climb(x: Any, y: Any, *, title: str, label: str) -> Picture:
    """Draw RSS/s² against the slope, with b at its best, and its rise from the minimum to a slope of 0."""
    x, y = clean_arguments(x=x, y=y).values()
    best, dx, dy = fit_line(x, y)[0], x - x.mean(), y - y.mean()
    least = np.sum((best * dx - dy) ** 2)
    noise_variance, critical_value = least / (len(y) - 2), t_multiplier(len(y) - 2)
    slopes = best + np.linspace(-1, 1, 101) * 1.2 * max(
        abs(best), critical_value * np.sqrt(noise_variance / (dx @ dx))
    )
    rise = best**2 * (dx @ dx) / noise_variance
    figure, (ax,) = panels(title, size=(8, 3.4))
    ax.plot(slopes, (slopes - best) ** 2 * (dx @ dx) / noise_variance, color=GUIDE)
    ax.plot([0, best], [0, 0], color=GUIDE, linestyle=":", linewidth=1.5)
    ax.plot([0, 0], [0, rise], color=ERROR, linewidth=3, label=f"F = {rise:.2f}")
    ax.plot(0, rise, "o", color=MODEL, markersize=9, label="a slope of zero")
    needed = critical_value**2
    ax.axhline(needed, color=DATA, linestyle="--", linewidth=1.5, label=f"critical value, {needed:.2f}")
    minimum(ax, best, 0, label="the fit")
    label_axes(ax, (label, "rise in RSS, divided by s²"))
    ax.legend(**BESIDE)
    return figure
