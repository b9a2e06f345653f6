"""Figures that check a model's assumptions on its residuals."""

from collections.abc import Mapping
from statistics import NormalDist
from typing import Any

import numpy as np

from ..arguments import clean_arguments
from ..regression import standardize
from .parts import Labels, label_axes, observations
from .picture import Picture, drawing, panels
from .style import DATA, ERROR


@drawing
def errors_in_order(x: Any, errors: Any, *, title: str, labels: Labels) -> Picture:
    """Draw errors against time, or any other order. Independent noise leaves no waves about zero."""
    x, errors = clean_arguments(x=x, y=errors).values()
    figure, (ax,) = panels(title, size=(7, 2.5))
    observations(ax, x, errors, color=ERROR)
    ax.axhline(0, color=DATA, linewidth=1, zorder=4)
    label_axes(ax, labels)
    return figure


@drawing
def quantiles(residuals: Mapping[str, Any], *, title: str) -> Picture:
    """Draw a normal Q–Q plot of each named set of residuals, standardised."""
    figure, axes = panels(title, len(residuals), size=(9, 3.4), sharex=True, sharey=True)
    for ax, (name, values) in zip(axes, residuals.items(), strict=True):
        z = np.sort(standardize(clean_arguments(x=values)["x"])[0].ravel())
        normal = np.array([NormalDist().inv_cdf((rank + 0.5) / len(z)) for rank in range(len(z))])
        ax.plot(normal, z, "o", color=ERROR, markersize=3)
        ax.plot(normal[[0, -1]], normal[[0, -1]], color=DATA, linestyle="--", linewidth=1.5)
        ax.set_title(name)
        label_axes(ax, ("normal quantile", "standardised residual" if ax is axes[0] else ""))
    return figure
