"""Lesson 02: more than one feature."""

from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator, NullLocator

from course_lib import datasets
from course_lib.arguments import Matrix
from course_lib.content.common.explorer_data import Data, around, covering, load
from course_lib.content.common.explorer_panels import short_ticks, view_sliders
from course_lib.plots.picture import panels
from course_lib.plots.style import DATA, ERROR, GUIDE, MODEL, styled, ticks
from course_lib.text.wording import number
from course_lib.widgets.controls import fine_slider, slider
from course_lib.widgets.handles import Turntable
from course_lib.widgets.shapes import camera, dot, key, mesh, sheet, strokes, tag, trace
from course_lib.widgets.widget import Explorer

MOST_WEIGHTS = 8
TILT = 20  # degrees


def _sliders_for(data: Data) -> dict[str, Any]:
    """Return a slider for each weight and for b. They start at the baseline and can reach the best fit."""
    sliders = {}
    for j, name in enumerate(data.names):
        span = around(data.w[j], max(data.reach[j], 1.2 * abs(data.w[j])))
        sliders[f"w{j + 1}"] = fine_slider(f"w (per {name})", span, 0, data.nudges[j])
    span = covering(data.b, *around(data.y.mean(), 2 * data.y.std()), margin=0.3)
    return sliders | {"b": fine_slider(f"b ({data.target})", span, data.y.mean(), data.nudges[-1])}


def _score(data: Data, w: Any, b: float, unit: str) -> str:
    cost = data.cost(w, b)
    return (
        f"J = {number(cost)} and RMSE = {unit}{number(np.sqrt(2 * cost))}. "
        f"The best possible J is {number(data.best_cost)}."
    )


@styled()
def plane(X: Any = None, y: Any = None) -> Explorer:
    """Tilt and lift a plane through data with two features, and drag to turn the view."""
    if X is None and y is None:
        houses, unit = datasets.houses(), "$"
        data = load(houses[["sqft", "bedrooms"]], houses.price, 2, 2)
        sliders = {
            "w1": slider("w₁ ($ per sqft)", (0, 250), 100, step=1),
            "w2": slider("w₂ ($ per bedroom)", (-40_000, 60_000), 10_000, step=250),
            "b": slider("b ($)", (-100_000, 200_000), 20_000, step=500),
        }
    else:
        data, unit = load(X, y, 2, 2), ""
        sliders = _sliders_for(data)

    # mplot3d redraws everything when the view turns, so the scene is projected here, from a cube of side 2.
    spans = np.array([covering(data.X[:, 0]), covering(data.X[:, 1]), covering(data.y, margin=0.45)])
    middle, half = spans.mean(axis=1, keepdims=True), np.diff(spans) / 2 / [[1], [1], [0.8]]
    marks = [[t for t in MaxNLocator(4).tick_values(*span) if span[0] <= t <= span[1]] for span in spans]
    rows = np.vstack([data.drawn[0].T, data.drawn[1]])
    grid = mesh(*np.linspace(spans[:2, 0], spans[:2, 1], 7).T)
    corners = np.array([spans[0, [0, 1, 1, 0]], spans[1, [0, 0, 1, 1]]])
    ground = mesh(*(np.array([low, *marks[j], high]) for j, (low, high) in enumerate(spans[:2])))

    figure, (ax,) = panels(f"With two features, the model is a plane{data.sample_note}", size=(7.6, 4.6))
    ax.set(xlim=(-2.1, 1.9), ylim=(-1.45, 1.1))
    ax.set_axis_off()
    floor, post = trace(ax, "floor", GUIDE, linewidth=0.6), trace(ax, "post", DATA, "-_", linewidth=1)
    surface = sheet(ax, "sheet", MODEL)
    net = trace(ax, "plane", MODEL, linewidth=0.8)
    errors = trace(ax, "errors", ERROR, linewidth=1.5 if len(data.y) <= 50 else 0.5)
    size = 7 if len(data.y) <= 50 else 4
    above = dot(ax, "above", DATA, markersize=size)
    below = dot(ax, "below", "white", markersize=size, mec=DATA)
    names = [
        tag(ax, f"name {j}", name, DATA, angle=90 * (j == 2))
        for j, name in enumerate([*data.names, data.target])
    ]
    units = ["", "", unit]
    numbers = [
        [tag(ax, f"tick {j} {t}", number(t, unit=units[j], short=True), DATA, size=9) for t in marks[j]]
        for j in range(3)
    ]
    key(ax, {"above": "above the plane", "below": "below the plane", "errors": "error"})

    def move(w1: float, w2: float, b: float, turn: float, tilt: float) -> str:
        view = camera(turn, tilt) / (1 + max(tilt - TILT, 0) / 100)  # from higher up, it needs more room

        def screen(points: Any) -> Matrix:
            return view @ ((np.asarray(points) - middle) / half)

        def lifted(points: Matrix) -> Matrix:
            return np.vstack([points[:2], np.array([w1, w2]) @ points[:2] + b])

        floor.set_data(screen([*ground, np.full(ground.shape[1], spans[2, 0])]))
        surface.set_xy(screen(lifted(corners)).T)
        net.set_data(screen(lifted(grid)))
        errors.set_data(screen(strokes(rows, lifted(rows))))
        higher = rows[2] >= lifted(rows)[2]
        above.set_data(screen(rows[:, higher]))
        below.set_data(screen(rows[:, ~higher]))

        # Features are labelled on the floor's two near edges, and heights on its leftmost corner.
        for j in (0, 1):
            at = np.array([[0], [0], [-0.8]])
            at[1 - j] = -np.copysign(1.18, camera(turn, TILT)[1, 1 - j])
            names[j].set_data(view @ (at * [[1.3], [1.3], [1]]) - [[0], [0.1]])
            end_on = abs(view[0, j]) < 0.3
            for mark, label in zip(marks[j], numbers[j], strict=True):
                at[j] = (mark - middle[j]) / half[j]
                label.set_data(view @ at)
                label.set_visible(not end_on or mark in (marks[j][0], marks[j][-1]))
        corner = corners[:, screen(lifted(corners))[0].argmin()]
        heights = screen(np.transpose([[*corner, z] for z in (spans[2, 0], *marks[2], spans[2, 1])]))
        post.set_data(heights)
        for label, (across, up) in zip(numbers[2], heights.T[1:-1], strict=True):
            label.set_data([across - 0.22], [up])
        names[2].set_data(heights.mean(axis=1, keepdims=True) - [[0.52], [0]])

        terms = f"{number(w1)}·{data.names[0]} + {number(w2)}·{data.names[1]} + {number(b)}"
        return f"ŷ = {terms.replace('+ −', '− ')}. {_score(data, [w1, w2], b, unit)}"

    return Explorer(figure, move, handles=[Turntable(ax)], **sliders, **view_sliders(20, TILT))


@styled()
def price_the_houses(X: Any = None, y: Any = None) -> Explorer:
    """Set every weight by hand, and compare the predictions with the truth."""
    if X is None and y is None:
        houses, unit, noun = datasets.houses(), "$", "house"
        data = load(houses[["sqft", "bedrooms", "age"]], houses.price, 3, 3)
        sliders = {
            "w1": slider("w₁ ($ per sqft)", (0, 200), 120, step=0.1),
            "w2": slider("w₂ ($ per bedroom)", (0, 30_000), 15_000, step=50),
            "w3": slider("w₃ ($ per year of age)", (-2_000, 2_000), -800, step=10),
            "b": slider("b ($)", (0, 100_000), 50_000, step=100),
        }
    else:
        data, unit, noun = load(X, y, 1, MOST_WEIGHTS), "", "row"
        sliders = _sliders_for(data)
    rows, actual = data.drawn
    count, span = np.arange(1, len(actual) + 1), covering(data.y, margin=0.3)
    small = 10 ** np.ceil(np.log10(max(np.sqrt(2 * data.best_cost), data.y.std() / 1000)))
    sizes = small * 10 ** np.arange(max(np.ceil(np.log10(np.ptp(data.y) / small)), 1) + 1)

    figure, (left, right) = panels(f"Good weights put every prediction on the diagonal{data.sample_note}", 2)
    left.axline((span[0], span[0]), slope=1, color=GUIDE, linewidth=1)
    left.set(xlim=span, ylim=span, xlabel=f"actual {data.target}", ylabel=f"predicted {data.target}")
    left.set_title("Predicted against actual")
    short_ticks(left)
    right.axhline(0, color=GUIDE, linewidth=1)
    right.set_yscale("symlog", linthresh=small)
    right.set(
        xlim=(0.3, len(count) + 0.7),
        yticks=[*-sizes, 0, *sizes],
        ylim=(-sizes[-1], sizes[-1]),
        xlabel=noun,
        ylabel="error ŷ − y",
    )
    right.set_title("Errors, magnified near zero")
    right.xaxis.set_major_locator(MaxNLocator(11 if len(count) <= 20 else 5, integer=True))
    right.yaxis.set_minor_locator(NullLocator())
    for axis in (left.xaxis, left.yaxis, right.yaxis):
        ticks(axis, unit)
    gaps = trace(left, "gaps", ERROR, linewidth=1.5 if len(count) <= 50 else 0.5)
    points = dot(left, "predictions", markersize=8 if len(count) <= 50 else 4)
    errors = trace(right, "errors", ERROR, linewidth=min(14, 160 / len(count)), solid_capstyle="butt")

    def move(b: float, **weights: float) -> str:
        w = np.array(list(weights.values()))
        predicted = rows @ w + b
        points.set_data(actual, predicted)
        gaps.set_data(strokes([actual, actual], [actual, predicted]))
        errors.set_data(strokes([count, 0 * count], [count, predicted - actual]))
        return _score(data, w, b, unit)

    return Explorer(figure, move, handles=[], **sliders)
