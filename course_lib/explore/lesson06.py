"""Lesson 06: least squares is a projection."""

from typing import Any

import numpy as np
from matplotlib.patches import Polygon

from ..plots.style import DATA, ERROR, GUIDE, MODEL, panels, styled
from ..regression import design_matrix
from .controls import round_down, slider
from .data import amount, around, load
from .panels import line_panel
from .shapes import arrow, camera, dot, mesh, tag, trace
from .widget import Explorer


def _through(label: str, best: float, reach: float) -> Any:
    """Return a slider that starts away from `best` and has a stop exactly on it."""
    step = round_down(reach / 25)
    control = slider(label, around(best, reach), best - 0.6 * reach, step)
    shift = best - round(best / step) * step
    if abs(shift) > 1e-9 * step:
        control.min, control.max, control.value = (
            v + shift for v in (control.min, control.max, control.value)
        )
    return control


@styled()
def projection(x: Any = None, y: Any = None) -> Explorer:
    """Move ŷ = Aθ in the column space of A until the error is at a right angle to it. Takes three observations."""
    data = load([0, 1, 2], [1, 5, 3]) if x is None and y is None else load(x, y)
    if len(data.y) != 3:
        raise ValueError(f"Space has one axis per observation, so give exactly 3 rows, not {len(data.y)}.")
    A = design_matrix(data.X)
    size = np.linalg.norm(data.y)

    # Turn space so that the column space is the floor, y is above it, and the best ŷ lies along the first axis.
    nearest = A @ [data.b, data.w[0]]
    Q, _ = np.linalg.qr(A, mode="complete")
    across, along = Q[:, :2].T @ nearest
    angle = np.arctan2(along, across)
    spin = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    to_room = np.vstack([spin @ Q[:, :2].T, np.copysign(1, Q[:, 2] @ data.y) * Q[:, 2]]) / size
    target, columns = to_room @ data.y, (to_room @ A).T
    columns = 0.45 * columns / np.linalg.norm(columns, axis=1, keepdims=True)
    middle = np.array([[0.6], [0], [0]])
    grid = mesh(np.linspace(-0.2, 1.4, 9), np.linspace(-0.6, 0.6, 7))

    figure, (left, right) = panels(
        "The error is shortest when it is at a right angle to the column space",
        2,
        (9.6, 4),
        width_ratios=[2, 3],
    )
    show_line = line_panel(left, data)
    right.set(xlim=(-1.05, 1.05), ylim=(-0.45, max(0.75, target[2] + 0.35)), aspect="equal")
    right.set_title("The same, with one axis per observation")
    right.set_axis_off()
    sheet = Polygon(np.zeros((4, 2)), color=MODEL, alpha=0.08, gid="sheet", animated=True)
    right.add_artist(sheet)
    right.text(
        0.5, 0, "The floor is the column space: every possible Aθ", ha="center", transform=right.transAxes
    )
    floor, foot = trace(right, "floor", GUIDE, linewidth=0.5), trace(right, "foot", GUIDE, ":", linewidth=1.5)
    square = trace(right, "right angle", ERROR, linewidth=1.5)
    error, tip = trace(right, "e", ERROR, linewidth=3), dot(right, "tip", markersize=7)
    colours = {"ones": "#666666", "x": "#666666", "y": DATA, "ŷ": MODEL}
    arrows = {
        name: trace(right, name, colour, linewidth=1.2 + (len(colour) and name in "yŷ"))
        for name, colour in colours.items()
    }
    labels = {
        name: tag(right, f"{name} label", name, c, fontsize=12)
        for name, c in (colours | {"e": ERROR}).items()
    }

    def move(b: float, w: float, turn: float) -> str:
        def screen(*points: Any) -> Any:
            return camera(turn, tilt=22) @ (np.column_stack(points) - middle)

        e = A @ [b, w] - data.y
        guess, origin = to_room @ A @ [b, w], np.zeros(3)
        length, in_floor = np.linalg.norm(e), np.linalg.norm(Q[:, :2].T @ e)
        solved = in_floor < 1e-9 * size
        show_line(w, b)
        floor.set_data(screen(np.vstack([grid, np.zeros(grid.shape[1])])))
        sheet.set_xy(screen([-0.2, -0.6, 0], [1.4, -0.6, 0], [1.4, 0.6, 0], [-0.2, 0.6, 0]).T)
        for name, end in {"ones": columns[0], "x": columns[1], "y": target, "ŷ": guess}.items():
            tail, head = screen(origin, end).T
            arrows[name].set_data(arrow(tail, head, head=0.06))
            labels[name].set_position(head + np.array([0.06, 0.06 if name == "y" else -0.07]))
        foot.set_data(screen(target, target * [1, 1, 0], guess))
        error.set_data(screen(target, guess))
        tip.set_data(screen(guess))
        labels["e"].set_position(screen((target + guess) / 2)[:, 0] + [0.07, 0])
        square.set_data(screen(*(guess + 0.07 * np.array([[-1, 0, 0], [-1, 0, 1], [0, 0, 1]]))))
        square.set_visible(bool(solved))
        if solved:
            return f"A right angle: Aᵀe = (0, 0), and ‖e‖ = {amount(length * (length > 1e-9 * size))} is as short as it can be."
        degrees = min(np.degrees(np.arccos(min(in_floor / length, 1))), 89.9)
        first, second = (amount(value * (abs(value) > 1e-12 * size)) for value in A.T @ e)
        return f"The error meets the floor at {degrees:.1f}°. Aᵀe = ({first}, {second}) and ‖e‖ = {amount(length)}."

    return Explorer(
        figure,
        move,
        b=_through("b (× the ones column)", data.b, 0.35 * size),
        w=_through("w (× the x column)", data.w[0], 0.5 * size / np.linalg.norm(data.x)),
        turn=slider("turn the view (°)", (-180, 180), -20, step=5),
    )
