"""`explore.model`: change one row's values, and watch its prediction and every panel follow."""

import math
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from course_lib import datasets
from course_lib.arguments import Matrix, Vector
from course_lib.models.drawing.layout import model_panels
from course_lib.models.drawing.profiles import Profiles, Row
from course_lib.models.drawing.scales import Scale
from course_lib.models.fitting import fit
from course_lib.models.model import Model
from course_lib.plots.style import MODEL, OTHER, Span, styled
from course_lib.text.wording import listed, number
from course_lib.widgets.controls import Menu, Slider, slider
from course_lib.widgets.handles import Handle
from course_lib.widgets.shapes import dot, sheet, strokes, trace
from course_lib.widgets.widget import Explorer

MOST_PANELS = 12
RESERVED = ("self", "figure", "move", "handles")  # Explorer's own parameters, which no control can be called
NOTE = (
    "The dot is the prediction for your row, and the orange bar is its 95% prediction interval. Each line "
    "shows how the prediction would change with one column. Its band is the 95% confidence interval for the "
    "mean."
)


class Observed(Slider):
    """A slider over the values that a column has, such as its dates. Its value is a position among them."""

    def __init__(self, scale: Scale, value: int) -> None:
        super().__init__(str(scale.name), np.arange(len(scale.distinct)), value)
        self.scale = scale

    def state(self) -> tuple[int, str]:
        return self.value, self.scale.text(self.scale.distinct.iloc[self.value])

    def enter(self, text: str) -> str:
        try:
            (place,) = self.scale.places([pd.Timestamp(text) if self.scale.is_date else float(text)])
        except ValueError:
            return f"Type a value such as {self.state()[1]}."
        self.value = _nearest(self.scale, place)
        exact = self.scale.places(self.scale.distinct)[self.value] == place
        return "" if exact else f"The nearest that {self.label} can be is {self.state()[1]}."


def _nearest(scale: Scale, place: float) -> int:
    return int(np.abs(scale.places(scale.distinct) - place).argmin())


class Panel:
    """One column's control, and its moving parts."""

    def __init__(self, ax: Axes, scale: Scale) -> None:
        self.scale, self.grid = scale, scale.grid()
        self.x, label = scale.places(self.grid), str(scale.name)
        self.key = f"{label}_" if label in RESERVED else label
        self.band = sheet(ax, f"band of {label}", MODEL, alpha=0.25, linewidth=0)
        self.line = trace(ax, f"line of {label}", MODEL)
        # Its ends are wider than the dot's ring, which would otherwise hide a short bar.
        self.bar = trace(ax, f"interval of {label}", OTHER, "_-", markersize=26, markeredgewidth=2, zorder=4)
        self.dot = dot(ax, f"dot of {label}")
        self.is_continuous = not (scale.is_category or scale.is_date or scale.has_steps)
        start = _nearest(scale, scale.places([scale.typical])[0])
        self.control: Slider
        if self.is_continuous:
            span, whole = (self.x[0], self.x[-1]), (scale.distinct % 1 == 0).all()
            self.control = slider(label, span, scale.typical, 1 if whole and np.ptp(span) <= 10_000 else None)
            self.control.start = self.control.value = min(
                max(scale.typical, self.control.min), self.control.max
            )
        elif scale.is_category:
            self.control = Menu(label, [scale.text(value) for value in scale.distinct], start)
        else:
            self.control = Observed(scale, start)

    def value(self, setting: Any) -> Any:
        """Return the column's value, given that of its control."""
        return float(setting) if self.is_continuous else self.scale.distinct.iloc[setting]

    def dragged(self, x: float, y: float) -> dict[str, float]:
        return {self.key: x if self.is_continuous else _nearest(self.scale, x)}

    def show(self, value: Any, here: pd.Series, curve: Matrix) -> None:
        x, (y, _, _, low, high) = self.x, curve.T
        if self.scale.is_category:
            left, right = x - 0.35, x + 0.35
            self.line.set_data(strokes([left, y], [right, y]))
            self.band.set_xy(strokes([left, low], [right, low], [right, high], [left, high]).T)
        else:
            known = np.isfinite(low + high)
            self.line.set_data(x, y)
            self.band.set_xy(
                np.column_stack(
                    [[*x[known], *x[known][::-1], np.nan], [*low[known], *high[known][::-1], np.nan]]
                )
            )
        (place,) = self.scale.places([value])
        self.dot.set_data([place], [here["prediction"]])
        self.bar.set_data([place, place], [here["low"], here["high"]])


@styled()
def model(model: Model | None = None, columns: Iterable[Hashable] | None = None) -> Explorer:
    """Drag one row's values, and see its prediction and interval. `model` is what `cl.fit` returns.

    `columns` chooses the panels. Without a model, this shows one of house prices in Ames.
    """
    if model is None:
        model = fit("log(price) ~ log(sqft) + age + bedrooms + neighborhood", datasets.ames())
    if not isinstance(model, Model):
        raise ValueError(
            f"explore.model needs a fitted model, but it was given a {type(model).__name__}. Fit one first: "
            'explore.model(cl.fit("price ~ sqft + age", table)).'
        )
    profiles = Profiles(model, columns)
    strongest = sorted(profiles.shown, key=lambda name: -profiles.strength(profiles.places_of(name)))[
        :MOST_PANELS
    ]
    scales = [profiles.scales[name] for name in profiles.shown if name in strongest]
    others = [name for name in profiles.scales if name not in strongest]
    note = f"{NOTE} Held at typical values: {listed(others)}." if others else NOTE
    figure, axes = model_panels(
        f"Predicted {profiles.target} for one row", scales, profiles.target, note, compact=True
    )
    panels = [Panel(ax, scale) for ax, scale in zip(axes, scales, strict=True)]
    observed = profiles.partial_residuals(
        profiles.data.iloc[profiles.dots], profiles.dots
    )  # the target itself
    for ax in axes:
        ax.set_ylim(_limits(observed, np.nan))

    def move(**settings: Any) -> str:
        row = profiles.typical | {panel.scale.name: panel.value(settings[panel.key]) for panel in panels}
        pieces = [profiles.rows(row, len(panel.grid), {panel.scale.name: panel.grid}) for panel in panels]
        found = profiles.intervals(pd.concat([profiles.rows(row, 1, {}), *pieces], ignore_index=True))
        here, curves, start = found.iloc[0], found.to_numpy(), 1
        for ax, panel in zip(axes, panels, strict=True):
            panel.show(row[panel.scale.name], here, curves[start : (start := start + len(panel.grid))])
            ax.set_ylim(_limits(observed, here["prediction"]))
        return _caption(profiles, row, here)

    handles = [Handle(p.dot, str(p.scale.name), p.dragged, along="x", anywhere=True) for p in panels]
    return Explorer(figure, move, handles=handles, **{panel.key: panel.control for panel in panels})


def _limits(observed: Vector, prediction: float) -> Span:
    """Return the range of the target, doubled as often as it takes to show the prediction."""
    low, high = np.nanmin(observed), np.nanmax(observed)
    size = 1.2 * (high - low) or 1.0
    low, high = low - size / 12, low + 11 * size / 12
    if math.isfinite(prediction) and prediction > high:
        high = low + size * 2 ** math.ceil(math.log2((prediction - low) / size))
    if math.isfinite(prediction) and prediction < low:
        low = high - size * 2 ** math.ceil(math.log2((high - prediction) / size))
    return low, high


def _caption(profiles: Profiles, row: Row, here: pd.Series) -> str:
    prediction, low, high, mean_low, mean_high = map(number, here)
    if not math.isfinite(here["prediction"]):
        return "The formula is undefined for this combination of values, so there is no prediction."
    text = f"The predicted {profiles.target} is {prediction}."
    if math.isfinite(here["low"] + here["high"]):
        text += f" The 95% prediction interval for one such row is {low} to {high}."
    if math.isfinite(here["mean low"] + here["mean high"]):
        text += f" The 95% confidence interval for the mean of all such rows is {mean_low} to {mean_high}."
    if profiles.is_unusual(row):
        text += " No fitted row has such an unusual combination of values, so this is extrapolation."
    return text
