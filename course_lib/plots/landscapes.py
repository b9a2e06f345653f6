"""Figures of the cost itself: its bowl, its contours, and paths across it."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arguments import Vector, clean_arguments
from ..regression import fit_line, gradient, normal_equation
from ..solvers.summary import summarize
from .parts import BESIDE, RIVALS, Labels, Span, cost_contours, label_axes, minimum, observations
from .picture import Picture, drawing, panels
from .style import BEST, GUIDE, MODEL, PATH, ticks

PARAMETERS = ("slope w", "intercept b")


def _map(ax: Axes, x: Vector, y: Vector, w_span: Span, b_span: Span) -> None:
    cost_contours(ax, summarize(x[:, None], y), w_span, b_span)
    minimum(ax, *fit_line(x, y), label="minimum")
    label_axes(ax, PARAMETERS)


def _spans(x: Vector, y: Vector, points: Any, margin: float = 0.25) -> tuple[Span, Span]:
    """Return ranges of w and b that hold the points (w, b) and the minimum."""
    points = np.vstack([np.reshape(points, (-1, 2)), fit_line(x, y)])
    room = margin * np.ptp(points, axis=0).max()
    low, high = points.min(axis=0) - room, points.max(axis=0) + room
    return (low[0], high[0]), (low[1], high[1])


@drawing
def lines_and_costs(x: Any, y: Any, lines: Mapping[str, Span], *, title: str, labels: Labels) -> Picture:
    """Draw named lines (w, b) over the data, and the same lines as points on the contours of J."""
    x, y = clean_arguments(x=x, y=y).values()
    figure, (left, right) = panels(title, 2)
    observations(left, x, y)
    label_axes(left, labels)
    _map(right, x, y, *_spans(x, y, list(lines.values())))
    ends = np.array([x.min(), x.max()])
    for (name, (w, b)), look in zip(lines.items(), cycle(RIVALS)):
        left.plot(ends, w * ends + b, label=name, **look)
        right.plot(w, b, markersize=9, **look)
        right.annotate(
            name, (w, b), (8, 6), textcoords="offset points", bbox={"fc": "white", "ec": "none", "pad": 1}
        )
    left.legend()
    return figure


@drawing
def bowl(x: Any, y: Any, *, title: str) -> Picture:
    """Draw J over (w, b) as a surface, beside its contours."""
    x, y = clean_arguments(x=x, y=y).values()
    figure, (flat, right) = panels(title, 2, size=(9.6, 4.2))
    flat.remove()
    left = figure.add_subplot(
        flat.get_subplotspec(), projection="3d", elev=24, azim=-35, computed_zorder=False
    )
    best = fit_line(x, y)
    reach = 1.5 * y.std() / x.std()
    spans = (best[0] - reach, best[0] + reach), (best[1] - 2 * reach, best[1] + 2 * reach)
    w, b = np.meshgrid(np.linspace(*spans[0], 21), np.linspace(*spans[1], 21))
    summary = summarize(x[:, None], y)
    left.plot_wireframe(w, b, summary.cost(w[..., None], b), color=MODEL, linewidth=0.6)
    left.plot(*best, summary.cost(np.array(best[:1]), best[1]), "*", color=BEST, markersize=15, zorder=5)
    left.set(xlabel=PARAMETERS[0], ylabel=PARAMETERS[1], xlim=spans[0], ylim=spans[1])
    left.set_zlabel("cost J", labelpad=14)
    left.locator_params(nbins=3)
    left.tick_params(axis="z", pad=8)
    left.xaxis.labelpad = 10
    left.set_box_aspect(None, zoom=0.85)
    ticks(left.zaxis)
    _map(right, x, y, *spans)
    return figure


@drawing
def contours(
    x: Any, y: Any, *, title: str, paths: Mapping[str, Any] | None = None, arrows_at: Sequence[Span] = ()
) -> Picture:
    """Draw J's contours at equal aspect, with paths of θ = (b, w), or gradients at points (w, b)."""
    x, y = clean_arguments(x=x, y=y).values()
    routes = {name: np.asarray(path)[:, ::-1] for name, path in (paths or {}).items()}
    figure, (ax,) = panels(title, size=(8.4, 4.6))
    spans = _spans(x, y, np.vstack([*routes.values(), np.reshape(arrows_at, (-1, 2))]))
    middle, half_width = np.mean(spans[0]), max(np.ptp(spans[0]), 1.4 * np.ptp(spans[1])) / 2
    spans = (middle - half_width, middle + half_width), spans[1]
    _map(ax, x, y, *spans)
    ax.set_aspect("equal")
    for (name, route), look in zip(routes.items(), cycle([RIVALS[2], *RIVALS[:2]])):
        ax.plot(*route.T, label=name, markevery=slice(6), markersize=5, **look)
    summary = summarize(x[:, None], y)
    w, b = np.meshgrid(np.linspace(*spans[0], 160), np.linspace(*spans[1], 160))
    costs = summary.cost(w[..., None], b)
    for point in np.reshape(arrows_at, (-1, 2)):
        slope = np.hstack(gradient(x, y, *point))
        tip = point + 0.17 * np.ptp(spans[1]) * slope / np.linalg.norm(slope)
        level = summary.cost(point[:1], point[1])
        ax.contour(w, b, costs, [level], colors=MODEL, linewidths=1)
        ax.annotate("", tip, point, arrowprops={"arrowstyle": "-|>", "color": PATH, "lw": 2.5, "shrinkA": 0})
        ax.plot(*point, "o", color=MODEL)
    ax.legend(**BESIDE)
    return figure


@drawing
def hops(products: Mapping[str, float], *, title: str) -> Picture:
    """Draw five steps on a parabola for each named value of αλ."""
    figure, axes = panels(title, len(products), size=(9.6, 3.1), sharey=True)
    distance = np.linspace(-2.2, 2.2, 100)
    for ax, (name, product) in zip(axes, products.items(), strict=True):
        path = -((1 - product) ** np.arange(6))
        ax.plot(distance, distance**2, color=GUIDE)
        ax.plot(path, path**2, "o-", color=PATH, markersize=5, linewidth=1.5)
        ax.plot(path[0], path[0] ** 2, "o", color=MODEL, markersize=8)
        minimum(ax, 0, 0, zorder=1)
        ax.set(
            title=f"{name}: αλ = {product:g}",
            xlabel="w",
            xticks=[],
            yticks=[],
            xlim=(-1.8, 1.8),
            ylim=(-0.15, 2.9),
        )
    axes[0].set_ylabel("cost J")
    return figure


@drawing
def cloud(X: Any, y: Any, weights: Any, *, title: str, labels: Labels) -> Picture:
    """Draw refitted pairs of weights over the contours of J for two features, with b at its best."""
    X, y = clean_arguments(X=X, y=y).values()
    best, _ = normal_equation(X, y)
    summary, reach = summarize(X, y), 4 * np.std(weights, axis=0)
    grid = np.stack(np.meshgrid(*np.linspace(best - reach, best + reach, 160).T), axis=-1)
    excess = np.linalg.norm((grid - best) @ summary.R[:-1, :-1].T, axis=-1)  # in proportion to √(J − J*)
    figure, (ax,) = panels(title, size=(7, 4.4))
    levels = excess.max() * np.geomspace(0.04, 0.8, 7)
    ax.contour(grid[..., 0], grid[..., 1], excess, levels, colors=GUIDE, linewidths=1)
    observations(ax, *np.transpose(weights), color=MODEL, alpha=0.6, markersize=4, label="a refit")
    minimum(ax, *best, label="the fit")
    label_axes(ax, labels)
    ax.legend(**BESIDE)
    return figure
