"""Lesson 06: least squares is a projection."""

from typing import Any

import numpy as np

from course_lib.content.common.explorer_data import covering, load
from course_lib.content.common.explorer_panels import line_panel, view_sliders
from course_lib.plots.picture import panels
from course_lib.plots.style import DATA, ERROR, GUIDE, MODEL, styled
from course_lib.regression import design_matrix
from course_lib.text.wording import number
from course_lib.widgets.controls import Slider, round_down
from course_lib.widgets.handles import Handle, Turntable
from course_lib.widgets.shapes import arrow, camera, dot, mesh, sheet, tag, trace
from course_lib.widgets.widget import Explorer

TILT = 28  # degrees
EXACT = 1e-9  # of the length of y: a shorter vector counts as zero


def _through(label: str, best: float, reach: float, start: float) -> Slider:
    """Return a slider that has a stop exactly on `best`, and starts `start` reaches away."""
    step = round_down(reach / 25)
    count = round(reach / step)
    decimals = 8 - int(np.log10(step))  # enough to be exact, and too few to show rounding noise
    stops = np.round(best + step * np.arange(-count, count + 1), decimals) + 0.0
    return Slider(label, stops, stops[count + round(start * count)].item())


@styled()
def projection(x: Any = None, y: Any = None) -> Explorer:
    """Move ŷ = Aθ in the column space of A until the error is at a right angle to it. Takes three rows."""
    data = load([-1, 0, 2], [0, 6, 4]) if x is None and y is None else load(x, y)
    if len(data.y) != 3:
        raise ValueError(f"Space has one axis per observation, so give exactly 3 rows, not {len(data.y)}.")
    A = design_matrix(data.X)
    size = np.linalg.norm(data.y)

    # Turn space so that the column space is the floor, with y above its first axis.
    nearest = A @ [data.b, data.w[0]]
    Q, _ = np.linalg.qr(A, mode="complete")
    across, along = Q[:, :2].T @ nearest
    angle = np.arctan2(along, across)
    spin = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    to_room = np.vstack([spin @ Q[:, :2].T, np.copysign(1, Q[:, 2] @ data.y) * Q[:, 2]]) / size
    target, columns = to_room @ data.y, (to_room @ A).T
    lengths = np.linalg.norm(columns, axis=1, keepdims=True)
    columns *= lengths.clip(0.2, 0.6) / lengths  # true to scale, unless too short or too long to see
    middle = np.array([[0.55], [0], [0]])
    grid = mesh(np.linspace(-0.1, 1.2, 11), np.linspace(-0.52, 0.52, 9))

    figure, (left, right) = panels(
        "The error is shortest when it is at a right angle to the column space",
        2,
        (9.6, 4),
        width_ratios=[2, 3],
    )
    show_line = line_panel(left, data)
    left.set_ylim(covering(0, data.y, margin=0.2))
    right.set(xlim=(-0.86, 0.86), ylim=(-0.48, max(0.65, 0.9 * target[2] + 0.25)), aspect="equal")
    right.set_title("The same, with one axis per observation")
    right.set_axis_off()
    surface = sheet(right, "sheet", MODEL, alpha=0.08)
    right.text(
        0.5, 0, "The floor is the column space: every possible Aθ", ha="center", transform=right.transAxes
    )
    floor, foot = trace(right, "floor", GUIDE, linewidth=0.5), trace(right, "foot", GUIDE, ":", linewidth=1.5)
    square = trace(right, "right angle", ERROR, linewidth=1.5)
    error, tip = trace(right, "e", ERROR, linewidth=3), dot(right, "tip", markersize=7)
    colours = {"ones": "#666666", "x": "#666666", "y": DATA, "ŷ": MODEL, "e": ERROR}
    offsets = {"ones": (0.09, 0), "x": (0.04, 0.03), "y": (0.05, 0.03), "ŷ": (0.08, -0.09)}
    widths = {"ones": 1.2, "x": 1.2, "y": 2.2, "ŷ": 2.2}
    arrows = {name: trace(right, name, colours[name], linewidth=width) for name, width in widths.items()}
    labels = {name: tag(right, f"{name} label", name, colour, 12) for name, colour in colours.items()}

    intercept = _through("b (× the ones)", data.b, 0.4 * size, -0.3)
    slope = _through("w (× x)", data.w[0], 0.6 * size / np.linalg.norm(data.x), -0.8)
    angles = view_sliders(-20, TILT)

    def view(turn: float, tilt: float) -> Any:
        return camera(turn, tilt) / (1 + max(tilt - TILT, 0) / 60)  # from higher up, it needs more room

    def move(b: float, w: float, turn: float, tilt: float) -> str:
        def screen(*points: Any) -> Any:
            return view(turn, tilt) @ (np.column_stack(points) - middle)

        e = A @ [b, w] - data.y
        guess, origin = to_room @ A @ [b, w], np.zeros(3)
        length, in_floor = float(np.linalg.norm(e)), float(np.linalg.norm(Q[:, :2].T @ e))
        solved = in_floor < EXACT * size
        show_line(w, b)
        floor.set_data(screen(np.vstack([grid, np.zeros(grid.shape[1])])))
        surface.set_xy(screen([-0.1, -0.52, 0], [1.2, -0.52, 0], [1.2, 0.52, 0], [-0.1, 0.52, 0]).T)
        for name, end in {"ones": columns[0], "x": columns[1], "y": target, "ŷ": guess}.items():
            tail, head = screen(origin, end).T
            arrows[name].set_data(arrow(tail, head, head=0.06))
            labels[name].set_data((head + offsets[name])[:, None])
        foot.set_data(screen(target, target * [1, 1, 0], guess))
        error.set_data(screen(target, guess))
        tip.set_data(screen(guess))
        labels["e"].set_data(screen((target + guess) / 2) + np.array([[0.06], [-0.02]]))
        square.set_data(screen(*(guess + 0.07 * np.array([[-1, 0, 0], [-1, 0, 1], [0, 0, 1]]))))
        square.set_visible(bool(solved))
        products = np.where(np.abs(A.T @ e) > EXACT * size * np.linalg.norm(A, axis=0), A.T @ e, 0)
        numbers = f"Aᵀe = ({', '.join(map(number, products))}) and ‖e‖ = {number(length)}."
        if length < EXACT * size:
            return "No error is left: y itself lies in the column space."
        if solved:
            return f"A right angle! No other θ makes the error shorter. {numbers}"
        degrees = min(np.degrees(np.arccos(min(in_floor / length, 1))), 89.9)
        return f"The error meets the floor at {degrees:.1f}°. {numbers}"

    def slide_on_floor(x: float, y: float) -> dict[str, float]:
        """Return the b and w that draw the tip at (x, y), with the shortest move across the floor.

        Seen edge on, the floor is a line, so the tip follows the pointer along that line and keeps its depth.
        """
        seen = view(angles["turn"].value, angles["tilt"].value)
        on_floor = (to_room @ A)[:2]
        start = on_floor @ [intercept.value, slope.value]
        wanted = [x, y] - seen[:, :2] @ (start - middle[:2, 0])
        shift = np.linalg.lstsq(seen[:, :2], wanted)[0]
        b, w = np.linalg.solve(on_floor, start + shift)
        return {"b": b, "w": w}

    return Explorer(
        figure,
        move,
        handles=[Handle(tip, "the tip of ŷ", slide_on_floor), Turntable(right)],
        b=intercept,
        w=slope,
        **angles,
    )
