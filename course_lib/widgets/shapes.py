"""The moving parts that explorers are drawn with. Lines, filled shapes and text."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text

from ..arguments import Matrix, Rows, Vector
from ..plots.style import MODEL

FLATTEST = 1e-16  # of a valley's greatest curvature: any less is rounding, and may be negative


def trace(ax: Axes, name: str, colour: str, style: str = "-", **look: Any) -> Line2D:
    """Add a line that moves. It is empty until `set_data` gives it points."""
    [line] = ax.plot([], [], style, color=colour, gid=name, animated=True, scalex=False, scaley=False, **look)
    return line


def dot(ax: Axes, name: str, colour: str = MODEL, marker: str = "o", **look: Any) -> Line2D:
    """Add a large dot that moves."""
    return trace(ax, name, colour, marker, **{"markersize": 10, "mec": "white", "zorder": 5, **look})


def sheet(ax: Axes, name: str, colour: str, alpha: float = 0.15, **look: Any) -> Polygon:
    """Add a filled shape that moves. `set_xy` takes one corner to a row, and a row of NaN starts another."""
    shape = Polygon(
        np.zeros((1, 2)), closed=False, color=colour, alpha=alpha, gid=name, animated=True, **look
    )
    ax.add_artist(shape)
    return shape


class Tag(Text):
    """A label that is placed as a dot is. `set_text` changes its words."""

    def set_data(self, *point: Any) -> None:
        x, y = np.ravel(point)
        self.set_position((x, y))


def tag(ax: Axes, name: str, text: str, colour: str, size: float = 11, angle: float = 0, **look: Any) -> Tag:
    """Add a label that moves."""
    look = {"ha": "center", "va": "center", "rotation_mode": "anchor", "zorder": 6, "clip_on": False, **look}
    label = Tag(text=text, color=colour, size=size, rotation=angle, gid=name, animated=True, **look)
    ax.add_artist(label)
    return label


def key(ax: Axes, labels: dict[str, str]) -> None:
    """Put a legend under the figure, for the lines with these names anywhere in it."""
    lines = {line.get_gid(): line for line in ax.figure.findobj(Line2D)}
    handles = [Line2D([], []) for _ in labels]
    for handle, name in zip(handles, labels, strict=True):
        handle.update_from(lines[name])
        handle.set(clip_on=False)
    ax.figure.legend(handles, labels.values(), loc="outside lower center", ncols=len(labels))


def strokes(*corners: Any) -> Matrix:
    """Join point k of each argument into stroke k. Return all strokes as one line, with gaps between them.

    Every argument, and the result, has one row per coordinate.
    """
    points = np.broadcast_arrays(*(np.asarray(corner, dtype=float) for corner in corners))
    return np.stack([*points, np.full_like(points[0], np.nan)], axis=-1).reshape(len(points[0]), -1)


def squares(ax: Axes, x: Vector, start: Vector, end: Vector) -> Matrix:
    """Return, for a `sheet`, a shape that looks square on each upright stroke from `start` to `end`."""
    stretch = (ax.bbox.height / ax.viewLim.height) / (ax.bbox.width / ax.viewLim.width)
    beside = x + stretch * (end - start)
    return strokes([x, start], [beside, start], [beside, end], [x, end]).T


def arrow(tail: Vector, tip: Vector, head: float) -> Matrix:
    """Return an arrow as one line, for equal-aspect axes. `head` is the greatest length of its barbs."""
    length = float(np.hypot(*(tip - tail)))
    back = (tail - tip) * (min(head / length, 0.5) if length else 0)
    side = 0.45 * np.array([-back[1], back[0]])
    return np.column_stack([tail, tip, [np.nan, np.nan], tip + back + side, tip, tip + back - side])


def rings(centre: Any, curvature: Matrix, heights: Any) -> Matrix:
    """Return a valley's contours: the ellipses centre + d on which ½ dᵀ·curvature·d is each of `heights`."""
    values, directions = np.linalg.eigh(curvature)
    turn = np.append(np.linspace(0, 2 * np.pi, 97), np.nan)
    unit = directions / np.sqrt(values.clip(FLATTEST * values[1])) @ [np.cos(turn), np.sin(turn)]
    return np.reshape(centre, (2, 1)) + np.hstack([np.sqrt(2 * height) * unit for height in heights])


def thinned(last: int, early: int = 120, later: int = 120) -> Rows:
    """Return which of the steps 0 to `last` to draw: all the early ones, then ever fewer."""
    if last <= early + later:
        return np.arange(last + 1)
    return np.union1d(np.arange(early), np.geomspace(early, last, later).round().astype(int))


def inside(ax: Axes, x: Any, y: Any) -> tuple[Vector, Vector]:
    """Return the points, with those that have left the picture held at its edge."""
    return np.clip(np.atleast_1d(x), *ax.get_xlim()), np.clip(np.atleast_1d(y), *ax.get_ylim())


def camera(turn: float, tilt: float) -> Matrix:
    """Return the 2×3 matrix that takes a point in space to the screen, for angles in degrees."""
    turn, tilt = np.radians([turn, tilt])
    across = [np.cos(turn), np.sin(turn), 0]
    up = [-np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt)]
    return np.array([across, up])


def mesh(first: Vector, second: Vector) -> Matrix:
    """Return the lines of a flat grid through these values of two coordinates."""
    along = strokes([first, np.full_like(first, second[0])], [first, np.full_like(first, second[-1])])
    across = strokes([np.full_like(second, first[0]), second], [np.full_like(second, first[-1]), second])
    return np.hstack([along, across])
