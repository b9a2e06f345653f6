"""What different correlations look like."""

from collections.abc import Sequence

import numpy as np

from ..text.wording import number
from .parts import observations
from .picture import Picture, drawing, panels

POINTS = 60


@drawing
def correlations(values: Sequence[float], *, title: str) -> Picture:
    """Draw one panel for each value, with invented points that have exactly that correlation."""
    if not all(-1 <= r <= 1 for r in values):
        raise ValueError(f"A correlation is between −1 and 1, but the values given are {list(values)}.")
    random = np.random.default_rng(0).normal(size=(POINTS, 2))
    # QR turns the centred columns into two that have the same length and no correlation.
    x, unrelated = np.linalg.qr(random - random.mean(axis=0)).Q.T

    figure, axes = panels(title, len(values), size=(2.4 * len(values), 2.9), sharex=True, sharey=True)
    for ax, r in zip(axes, values, strict=True):
        observations(ax, x, r * x + np.sqrt(1 - r**2) * unrelated)
        ax.set(title=f"r = {number(r)}", xlabel="x", xticks=[], yticks=[])
    axes[0].set_ylabel("y")
    return figure
