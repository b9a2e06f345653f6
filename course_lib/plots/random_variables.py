"""Figures of random variables: histograms, the normal curve, and the products that make a covariance."""

from collections.abc import Mapping
from statistics import NormalDist
from typing import Any

import numpy as np

from ..arguments import Vector, clean_arguments
from .parts import Labels, label_axes, observations
from .picture import Picture, drawing, panels
from .style import DATA, GUIDE, MODEL, OTHER, Span

BINS = 30
CURVE_REACH = 3.6  # standard deviations to each side, beyond which a normal curve is too low to see
BAR: dict[str, Any] = {"color": MODEL, "alpha": 0.55, "fill": True}


def normal_density(y: Vector, mean: float, std: float) -> Vector:
    """Return the height of the normal distribution's density curve at each y."""
    z = (y - mean) / std
    return np.exp(-(z**2) / 2) / (std * np.sqrt(2 * np.pi))


@drawing
def distribution(values: Any, *, bins: Any, title: str, label: str, area: Span | None = None) -> Picture:
    """Draw a histogram of counts. With `area`, draw densities, and shade the bins within that range."""
    values = clean_arguments(x=values)["x"]
    heights, edges = np.histogram(values, bins, density=area is not None)
    lefts, widths = edges[:-1], np.diff(edges)
    figure, (ax,) = panels(title, size=(7, 3.4))
    ax.bar(lefts, heights, widths, align="edge", color=MODEL, alpha=0.55, edgecolor="white")
    if area:
        shaded = (lefts >= area[0]) & (edges[1:] <= area[1])
        look: dict[str, Any] = {"align": "edge", "color": OTHER, "edgecolor": DATA, "hatch": "//"}
        name = f"area = {heights[shaded] @ widths[shaded]:.2f}"
        ax.bar(lefts[shaded], heights[shaded], widths[shaded], label=name, **look)
        ax.legend()
    label_axes(ax, (label, "density" if area else "number of draws"))
    return figure


@drawing
def distributions(
    samples: Mapping[str, Any], *, title: str, label: str, normal: bool = False, same_scale: bool = False
) -> Picture:
    """Draw a panel of densities for each named sample. `normal` adds the normal curve that matches it."""
    size = (7 if len(samples) == 1 else 9.6, 3.6)
    figure, axes = panels(title, len(samples), size=size, sharex=same_scale, sharey=same_scale)
    for ax, (name, sample) in zip(axes, samples.items(), strict=True):
        values = clean_arguments(x=sample)["x"]
        ax.stairs(*np.histogram(values, BINS, density=True), **BAR)
        if normal:
            mean, std = values.mean(), values.std()
            grid = mean + std * np.linspace(-CURVE_REACH, CURVE_REACH, 121)
            name_of_curve = "the normal curve with the same mean and standard deviation"
            ax.plot(grid, normal_density(grid, mean, std), "--", color=DATA, label=name_of_curve)
        ax.set_title(name)
        label_axes(ax, (label, "density" if ax is axes[0] else ""))
        ax.locator_params("x", nbins=12 // len(samples))
    if normal:
        figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center")
    return figure


@drawing
def normal_areas(*, title: str) -> Picture:
    """Draw the normal curve three times, with the area within 1, 2 and 3 standard deviations of its mean."""
    figure, axes = panels(title, 3, size=(9.6, 3), sharey=True)
    z = np.linspace(-CURVE_REACH, CURVE_REACH, 121)
    for limit, ax in enumerate(axes, start=1):
        within = np.linspace(-limit, limit, 61)
        area = NormalDist().cdf(limit) - NormalDist().cdf(-limit)
        ax.fill_between(within, normal_density(within, 0, 1), color=MODEL, alpha=0.55, linewidth=0)
        ax.plot(z, normal_density(z, 0, 1), color=DATA)
        ax.set(title=f"within {limit}: {area:.1%}", xticks=range(-3, 4), ylim=(0, None))
    axes[0].set_ylabel("density")
    axes[1].set_xlabel("standard deviations from the mean")
    return figure


@drawing
def quadrants(pairs: Mapping[str, tuple[Any, Any]], *, title: str, labels: Labels) -> Picture:
    """Draw a panel for each named (x, y), and mark each point by the sign of its product of deviations."""
    figure, axes = panels(title, len(pairs), sharex=True, sharey=True)
    for ax, (name, pair) in zip(axes, pairs.items(), strict=True):
        x, y = clean_arguments(x=pair[0], y=pair[1]).values()
        same = (x - x.mean()) * (y - y.mean()) > 0
        look: dict[str, Any] = {"markersize": 4, "alpha": 0.7}
        observations(ax, x[same], y[same], color=MODEL, label="deviations with the same sign", **look)
        observations(ax, x[~same], y[~same], color=OTHER, marker="s", label="with opposite signs", **look)
        ax.axvline(x.mean(), color=GUIDE, linewidth=1.2)
        ax.axhline(y.mean(), color=GUIDE, linewidth=1.2)
        ax.set_title(name)
        label_axes(ax, (labels[0], labels[1] if ax is axes[0] else ""))
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, markerscale=1.8)
    return figure
