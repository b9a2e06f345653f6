"""`model.plot()`: the prediction against each column, with its confidence band and the partial residuals."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from ...arguments import Vector
from ...plots.parts import RIVALS, observations
from ...plots.picture import Picture, drawing
from ...plots.style import DATA, GUIDE, Span
from ...plots.tick_labels import shortened
from .layout import model_panels, write_note
from .profiles import Line, Profiles
from .scales import JITTER, Scale

MOST_PANELS = 100
OUTLINE = [withStroke(linewidth=4, foreground="white")]  # so that a line stands out from dots of its colour
FEW_DOTS = 150
ROOM = 0.8  # of the distance between two categories, which their bars share
OUTERMOST = (
    0.002  # of the dots, at each end. These may be off the panel, so that they do not flatten the lines
)


@drawing
def effect_plot(profiles: Profiles, level: float) -> Picture:
    if len(profiles.shown) > MOST_PANELS:
        raise ValueError(
            f"The model has {len(profiles.shown):,} features, and a figure has at most {MOST_PANELS} panels. "
            f"Choose some, as in plot(columns={profiles.shown[:2]})."
        )
    scales = [profiles.scales[name] for name in profiles.shown]
    title = f"Predicted {profiles.target} against {scales[0].name if len(scales) == 1 else 'each column'}"
    note = _note(profiles, level)
    figure, axes = model_panels(title, scales, profiles.target, note)
    drawn = [_panel(ax, profiles, scale, level) for ax, scale in zip(axes, scales, strict=True)]
    limits = _limits(*(np.concatenate(each) for each in zip(*drawn, strict=True)))
    for ax in axes:  # one scale for all the panels, so that the sizes of the effects can be compared
        ax.set_ylim(limits)
    if sum(map(_mark_dots_beyond, axes)):
        write_note(figure, f"{note} An arrowhead marks a dot that is beyond its panel.")
    return figure


def _limits(predictions: Vector, dots: Vector) -> Span:
    """Return a range for the y axis that holds every line, and all the dots but a few distant ones."""
    low, high = np.nanquantile(dots, [OUTERMOST, 1 - OUTERMOST], method="nearest")
    near = dots[np.abs(dots - (low + high) / 2) <= high - low]
    low, high = (extreme(np.append(near, predictions)) for extreme in (np.nanmin, np.nanmax))
    margin = (high - low) / 15 or 1
    return low - margin, high + margin


def _note(profiles: Profiles, level: float) -> str:
    note = f"Each line is the predicted mean, and its band is the {level * 100:g}% confidence interval. "
    names = list(profiles.scales)
    if len(names) == 1:
        note += "The dots are the rows."
    elif len(names) == 2 and profiles.partner(names[0]):
        note += (
            "The dots are partial residuals: each row is drawn as far from its line as it is from its own "
            "prediction."
        )
    else:
        note += (
            f"The other columns are held at typical values ({profiles.described(profiles.typical)}). The "
            "dots are partial residuals: the rows, moved to those values."
        )
    if len(profiles.dots) < len(profiles.data):
        note += f" {len(profiles.dots):,} of the {len(profiles.data):,} rows are drawn."
    return note


def _panel(ax: Axes, profiles: Profiles, scale: Scale, level: float) -> tuple[Vector, Vector]:
    """Draw one column. Return the heights of its lines, and of its dots."""
    partner = profiles.partner(scale.name)
    lines = profiles.lines(partner)
    width = ROOM / len(lines) if scale.is_category else 0
    predictions, dots = [], []
    for k, (line, look) in enumerate(zip(lines, RIVALS, strict=False)):
        shift = width * (k - (len(lines) - 1) / 2)
        predictions.append(_prediction(ax, profiles, scale, line, level, look, shift, width))
        dot_look = {"color": look["color"], "marker": look["marker"]} if partner else {"color": DATA}
        dots.append(_dots(ax, profiles, scale, line, dot_look, shift, width))
    if partner is not None:
        names = [shortened(line.label, 20) for line in lines]
        keys = [Line2D([], [], markersize=4, **look) for look in RIVALS[: len(lines)]]
        title = shortened(partner.name, 20)
        if partner.is_category and len(partner.distinct) > len(lines):
            title += f" ({len(lines)} of {len(partner.distinct):,})"
        small: dict[str, Any] = {"fontsize": "x-small", "title_fontsize": "x-small", "labelspacing": 0.2}
        ax.legend(
            keys, names, title=title, frameon=True, framealpha=0.85, edgecolor="none", **small
        ).set_zorder(7)
    return np.concatenate(predictions), np.concatenate(dots)


def _prediction(
    ax: Axes,
    profiles: Profiles,
    scale: Scale,
    line: Line,
    level: float,
    look: Any,
    shift: float,
    width: float,
) -> Vector:
    """Draw a line and its band, only as far as its own rows reach, so that it extrapolates nothing."""
    grid = scale.grid(line.rows)
    found = profiles.intervals(
        profiles.rows(profiles.typical | line.fixed, len(grid), {scale.name: grid}), level
    )
    x, (y, low, high) = scale.places(grid), found[["prediction", "mean low", "mean high"]].to_numpy().T
    if scale.is_category:  # each category gets a short level line, with a gap after it
        x = (x[:, None] + shift + np.array([-0.45, 0.45, np.nan]) * width).ravel()
        y, low, high = (np.repeat(each, 3) for each in (y, low, high))
    ax.fill_between(x, low, high, color=look["color"], alpha=0.25, linewidth=0, zorder=4)
    style = "-" if scale.is_category else look["linestyle"]
    ax.plot(
        x,
        y,
        color=look["color"],
        linestyle=style,
        zorder=5,
        path_effects=OUTLINE,
        label=line.label or "prediction",
    )
    return y


def _dots(
    ax: Axes, profiles: Profiles, scale: Scale, line: Line, look: Any, shift: float, width: float
) -> Vector:
    positions = profiles.dots[line.rows[profiles.dots]]
    if not len(positions):
        return np.empty(0)
    values = scale.column.iloc[positions]
    rows = profiles.rows(profiles.typical | line.fixed, len(positions), {scale.name: values})
    y = profiles.partial_residuals(rows, positions)
    x = scale.places(values) + shift + width * np.random.default_rng(0).uniform(-JITTER, JITTER, len(y))
    few = len(profiles.dots) <= FEW_DOTS
    faint = {"markersize": 4 if few else 2.5, "alpha": 0.6 if few else 0.25, "markeredgewidth": 0}
    observations(ax, x, y, gid="partial residuals", **faint, **look)
    return y


def _mark_dots_beyond(ax: Axes) -> int:
    """Put an arrowhead at the panel's edge for each dot that is beyond it, and return their number."""
    low, high = ax.get_ylim()
    dots = np.vstack([line.get_xydata() for line in ax.get_lines() if line.get_gid()] or [np.empty((0, 2))])
    for edge, beyond, marker in (low, dots[:, 1] < low, "v"), (high, dots[:, 1] > high, "^"):
        if beyond.any():
            x = dots[beyond, 0]
            ax.plot(x, np.full(len(x), edge), marker, color=GUIDE, markersize=4, clip_on=False, scaley=False)
    return int(np.sum((dots[:, 1] < low) | (dots[:, 1] > high)))
