"""Figures for choosing a model: how fits vary between samples, and which coefficients a penalty leaves."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np

from .parts import RIVALS, Labels, label_axes
from .picture import Picture, drawing, panels
from .style import DATA, MODEL, OTHER

MOST_CURVES = 25  # more would hide one another


@drawing
def refits(x: Any, truth: Any, fits: Mapping[str, Any], *, title: str, labels: Labels) -> Picture:
    """Draw a panel for each model: some of its fits (a row each), the average of all, and the truth."""
    figure, axes = panels(title, len(fits), size=(9.6, 3.8), sharex=True, sharey=True)
    for ax, (name, predictions) in zip(axes, fits.items(), strict=True):
        faint = ax.plot(x, np.transpose(predictions[:MOST_CURVES]), color=MODEL, linewidth=0.8, alpha=0.3)
        faint[0].set_label("one sample's fit")
        ax.plot(x, np.mean(predictions, axis=0), color=OTHER, linewidth=3.5, label="the average fit")
        ax.plot(x, truth, color=DATA, linestyle="--", label="the truth")
        label_axes(ax, (labels[0], labels[1] if ax is axes[0] else ""))
        ax.set_title(name)
        ax.locator_params(nbins=4)
    label_axes(axes[0], labels)  # the panels share their ticks, and the last to be set wins
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


@drawing
def weights(models: Mapping[str, Any], *, title: str, label: str) -> Picture:
    """Draw a panel for each model, with a stem for each coefficient that is not zero, counted from 1."""
    figure, axes = panels(title, len(models), size=(9.6, 3.2), sharex=True)
    for ax, (name, values), look in zip(axes, models.items(), cycle(RIVALS)):
        w = np.asarray(values)
        kept = np.flatnonzero(w)
        ax.vlines(kept + 1, 0, w[kept], color=look["color"], linewidth=1.2)
        ax.plot(kept + 1, w[kept], look["marker"], color=look["color"], markersize=3.5)
        ax.axhline(0, color=DATA, linewidth=0.8)
        ax.set(title=f"{name}: {len(kept)} of {len(w)} in use", xlim=(-1, len(w) + 2))
        label_axes(ax, (label, "coefficient"))
    return figure
