"""Lesson 05: the learning rate, and the shape of the valley."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from course_lib.content.common.explorer_data import around, denoised, houses_in_thousands, load
from course_lib.content.common.explorer_panels import log_height, short_ticks, start_marker
from course_lib.plots.parts import Span, minimum
from course_lib.plots.picture import panels
from course_lib.plots.style import BEST, DATA, ERROR, GUIDE, OTHER, PATH, log_ticks, styled
from course_lib.text.wording import counted, number
from course_lib.widgets.controls import Player, log_slider, round_down, slider
from course_lib.widgets.handles import Handle, Points
from course_lib.widgets.shapes import dot, inside, rings, trace
from course_lib.widgets.widget import Explorer

HOPS = 20
SLOW = 0.25  # below this αλ, twenty steps still leave a visible error
CLOSE = 1e-6  # the share of the starting distance at which descent has arrived
ON_THE_LIMIT = 1e-9  # how near −1 the factor must be
AT_ONCE = 0.005  # how near 0 the factor must be
LOWEST_SHOWN = 1e-6  # of the cost at the start
MOST_STEPS_DRAWN = 100


def _regime(factor: float) -> str:
    if abs(factor + 1) < ON_THE_LIMIT:
        return "On the limit: w jumps between the same two points for ever."
    if factor < -1:
        return "Diverges: every step passes the minimum, and ends further from it."
    if abs(factor) < AT_ONCE:
        return "One step: the first step reaches the minimum, or very nearly."
    if factor < 0:
        return "Overshoots: every step passes the minimum, but ends closer to it."
    if factor > 1 - SLOW:
        return "Slow: every step removes only a small share of the distance."
    return "Fast: w approaches the minimum quickly, from one side."


def _factor_in_words(factor: float) -> str:
    """Write three decimals, or as many more as it takes to show which side of −1 the factor is on."""
    gap = abs(factor + 1)
    decimals = 3 if gap < ON_THE_LIMIT else max(3, int(np.ceil(-np.log10(gap))))
    return number(round(factor, decimals), decimals + 1)


def _ruler(ax: Axes, curvature: float, span: Span) -> None:
    """Draw the range of α, divided into its four regimes."""
    edges = [span[0], SLOW / curvature, 1 / curvature, 2 / curvature, span[1]]
    regimes = {"slow": GUIDE, "fast": BEST, "overshoots": OTHER, "diverges": ERROR}
    for low, high, (name, colour) in zip(edges, edges[1:], regimes.items(), strict=False):
        ax.axvspan(low, high, color=colour, alpha=0.25, linewidth=0)
        ax.text(np.sqrt(low * high), 0.55, name, ha="center", va="center")
    ax.set(xscale="log", xlim=span, ylim=(0, 1), yticks=[])
    ax.set_ylabel("α", rotation=0, va="center", labelpad=12)
    ax.set_xticks(edges[2:4], [f"1/λ = {number(edges[2])}", f"limit 2/λ = {number(edges[3])}"], ha="right")
    ax.get_xticklabels()[1].set(ha="center", fontweight="bold")
    ax.xaxis.set_minor_locator(NullLocator())
    ax.spines["left"].set_visible(False)


@styled()
def learning_rate(x: Any = None, y: Any = None) -> Explorer:
    """Watch descent converge or diverge as α changes. x and y are centred, so only w is fitted."""
    data = load(*houses_in_thousands()) if x is None and y is None else load(x, y)
    curvature, best = data.x.var(), data.w[0]
    start = 0 if abs(best) > 0.1 * data.reach[0] else best - data.reach[0]

    def cost(w: Any) -> Any:
        return data.best_cost + curvature * denoised(w - best, abs(best)) ** 2 / 2

    rate = log_slider("learning rate α", (0.018 / curvature, 4.5 / curvature), round_down(0.1 / curvature))
    figure, (placeholder,) = panels(
        "Each step multiplies the distance to the minimum by 1 − αλ", size=(9.6, 4.4)
    )
    placeholder.remove()
    axes = figure.subplot_mosaic("TT;LR", height_ratios=[1, 8])
    top, left, right = axes["T"], axes["L"], axes["R"]
    _ruler(top, curvature, (rate.min, rate.max))
    along = np.linspace(*around(best, 1.8 * abs(best - start)), 200)
    left.plot(along, cost(along), color=GUIDE)
    minimum(left, best, data.best_cost)
    left.set(xlim=along[[0, -1]], ylim=(-0.05 * cost(along[0]), cost(along[0])))
    left.set(xlabel="slope w", ylabel="cost J", title=f"{HOPS} steps on the cost")
    short_ticks(left)
    right.set(xlim=(0, HOPS), xticks=range(0, HOPS + 1, 5), xlabel="steps taken", ylabel="cost J")
    right.set_title("The learning curve")
    log_height(right, (max(data.best_cost, LOWEST_SHOWN * cost(start)) / 2, 100 * cost(start)))
    marker = dot(top, "alpha", DATA, "^", clip_on=False, markersize=12)
    hops = trace(left, "hops", PATH, "o-", markersize=5, linewidth=1.5)
    curve = trace(right, "costs", PATH, "o-", markersize=5, linewidth=1.5)

    def move(alpha: float) -> str:
        factor = 1 - alpha * curvature
        w = best + (start - best) * factor ** np.arange(HOPS + 1)
        marker.set_data([alpha], [0.08])
        hops.set_data(w, cost(w))
        curve.set_data(np.arange(HOPS + 1), cost(w))
        return (
            f"{_regime(factor)} With α = {number(alpha, 10)} and λ = {number(curvature)}, "
            f"the factor 1 − αλ is {_factor_in_words(factor)}. After {HOPS} steps J = {number(cost(w[-1]))}; "
            f"the minimum is {number(data.best_cost)}."
        )

    def to_alpha(x: float, y: float) -> dict[str, float]:
        return {"alpha": x}

    on_ruler = Handle(marker, "α on the ruler", to_alpha, along="x", anywhere=True)
    return Explorer(figure, move, handles=[on_ruler], alpha=rate)


@styled()
def valley() -> Explorer:
    """Stretch one of two centred features, or correlate them, and count the steps that descent then needs."""
    best = np.array([3.0, 1.0])
    distance = np.hypot(*best)

    figure, (left, right) = panels("The narrower the valley, the more steps descent needs", 2, (9.6, 4.2))
    left.set(xlim=around(best[0], 1.4 * distance), ylim=around(best[1], 1.1 * distance), aspect="equal")
    left.set(xlabel="w₁", ylabel="w₂", title="Contours, and descent at its best rate")
    right.set(xscale="log", xlim=(0.8, 1.5e5), xlabel="steps taken", ylabel="share of the distance left")
    right.set_title("How far from the minimum")
    log_ticks(right.xaxis)
    log_height(right, (CLOSE / 3, 2))
    right.axhline(CLOSE, color=GUIDE, linewidth=1, linestyle="--")
    contours = trace(left, "contours", GUIDE, linewidth=1)
    path = trace(left, "path", PATH, "o-", markersize=4, linewidth=1.2, markevery=slice(30))
    here, height = dot(left, "here", markersize=8), dot(right, "height", markersize=8, clip_on=False)
    dot(left, "minimum", BEST, "*", markersize=15, zorder=6).set_data(best[:, None])
    curve, arrival = trace(right, "distance", PATH), dot(right, "arrival", PATH, clip_on=False)

    def move(start: Any, scale: float, correlation: float, steps: int) -> str:
        curvature = np.array([[1, correlation * scale], [correlation * scale, scale**2]])
        values, directions = np.linalg.eigh(curvature)
        alpha, kappa = 2 / values.sum(), values[1] / values[0]
        shrink = max((kappa - 1) / (kappa + 1), CLOSE)  # at the best rate, the same in every direction
        needed = int(np.ceil(np.log(CLOSE) / np.log(shrink)))
        taken = min(steps, needed)
        factors = (1 - alpha * values[:, None]) ** np.arange(taken + 1)
        route = best[:, None] - directions @ (factors * ((best - start) @ directions)[:, None])
        path.set_data(route)
        here.set_data(route[:, -1:])
        height.set_data(inside(right, taken, shrink**taken))
        contours.set_data(rings(best, curvature, best @ curvature @ best / 2 * (np.arange(1, 8) / 5) ** 2))
        counts = np.geomspace(1, needed, 60)
        curve.set_data(counts, shrink**counts)
        arrival.set_data([needed], [CLOSE])
        ending = f" The path stops at step {taken}." if taken < needed else ""
        return (
            f"The condition number is κ = {number(kappa)}. At the best rate, α = {alpha:.3g}, descent needs "
            f"{counted(needed, 'step')} to get a million times closer to the minimum.{ending}"
        )

    return Explorer(
        figure,
        move,
        start=Points(start_marker(left), "the start", 0, 0, anywhere=True),
        scale=slider("scale of feature 2 (×)", (0.1, 10), 1, step=0.1),
        correlation=slider("correlation", (-0.99, 0.99), 0, step=0.01),
        steps=Player("steps drawn", MOST_STEPS_DRAWN, MOST_STEPS_DRAWN),
    )
