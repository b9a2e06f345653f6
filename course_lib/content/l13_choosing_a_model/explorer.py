"""Lesson 13: the contours of J for two features meet ridge's circle and the lasso's diamond."""

import numpy as np
from matplotlib.axes import Axes

from course_lib.arguments import Matrix, Vector
from course_lib.plots.picture import panels
from course_lib.plots.style import BEST, DATA, GUIDE, MODEL, OTHER, styled
from course_lib.text.wording import number
from course_lib.widgets.controls import slider
from course_lib.widgets.handles import Points
from course_lib.widgets.shapes import dot, key, rings, tag, trace
from course_lib.widgets.widget import Explorer

REACH = 3.0  # of each coefficient, and of the penalty
PENALTIES = np.linspace(0, REACH, 61)
SWEEPS = 60  # each shrinks the error by the squared correlation, which is at most 0.64
TURN = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.array([np.cos(TURN), np.sin(TURN)])
DIAMOND = np.array([[1, 0, -1, 0, 1], [0, 1, 0, -1, 0]])


def ridge_weights(curvature: Matrix, best: Vector, penalties: Vector) -> Matrix:
    """Return a column of ridge's two coefficients for each penalty."""
    raised = curvature + penalties[:, None, None] * np.eye(2)
    return np.asarray(np.linalg.solve(raised, curvature @ best).T)


def lasso_weights(curvature: Matrix, best: Vector, penalties: Vector) -> Matrix:
    """Return a column of the lasso's two coefficients for each penalty, by coordinate descent."""
    w = np.zeros((2, len(penalties)))
    for j in SWEEPS * [0, 1]:
        free = best[j] - curvature[0, 1] * (w[1 - j] - best[1 - j])
        w[j] = free - free.clip(-penalties, penalties)
    return w


class Method:
    """One method's panel, and its two paths in the panel that the methods share."""

    def __init__(self, name: str, ax: Axes, paths: Axes, colour: str, style: str) -> None:
        ax.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), aspect="equal", xlabel="w₁", title=name)
        ax.set_ylabel("w₂", labelpad=0)
        ax.axhline(0, color=GUIDE, linewidth=0.6)
        ax.axvline(0, color=GUIDE, linewidth=0.6)
        self.contours = trace(ax, f"{name} contours", GUIDE, linewidth=1)
        self.budget = trace(ax, f"{name} budget", colour, style)
        self.fit = dot(ax, f"{name} fit", colour)
        self.star = dot(ax, f"{name} star", BEST, "*", markersize=16)
        self.paths = trace(paths, f"{name} paths", colour, style)

    def show(self, curvature: Matrix, best: Vector, weights: Matrix, edge: Matrix) -> None:
        """Draw the fit, which is the last column of `weights`, and the paths, which are the others."""
        w = weights[:, -1]
        height = (w - best) @ curvature @ (w - best) / 2
        self.contours.set_data(rings(best, curvature, [height, 2.5 * height]))
        self.budget.set_data(edge)
        self.fit.set_data(w[:, None])
        self.star.set_data(best[:, None])
        self.paths.set_data(
            np.r_[PENALTIES, np.nan, PENALTIES], np.r_[weights[0, :-1], np.nan, weights[1, :-1]]
        )


def _pair(w: Vector) -> str:
    return ", ".join(number(weight, 2) if weight else "exactly 0" for weight in w)


@styled()
def circle_and_diamond() -> Explorer:
    """Change the penalty and the least-squares fit, and see the lasso set a coefficient to zero."""
    figure, (left, middle, right) = panels(
        "The fit is where a contour touches the circle or the diamond", 3, (9.6, 4)
    )
    right.set(xlim=(-0.45, REACH), ylim=(-REACH, REACH), xlabel="penalty γ", title="both, as γ grows")
    right.set_ylabel("coefficient", labelpad=0)
    right.set_box_aspect(1)
    right.axhline(0, color=GUIDE, linewidth=0.6)
    ridge, lasso = Method("ridge", left, right, MODEL, "-"), Method("lasso", middle, right, OTHER, "--")
    now = trace(right, "now", DATA, ":", linewidth=1.2)
    names = [tag(right, name, name, DATA) for name in ("w₁", "w₂")]
    key(
        left,
        {
            "ridge star": "least squares",
            "ridge contours": "contours of J",
            "ridge paths": "ridge",
            "lasso paths": "lasso",
        },
    )

    def move(best: Vector, penalty: float, correlation: float) -> str:
        curvature = np.array([[1, correlation], [correlation, 1]])
        penalties = np.append(PENALTIES, penalty)
        smooth, sparse = ridge_weights(curvature, best, penalties), lasso_weights(curvature, best, penalties)
        ridge.show(curvature, best, smooth, np.linalg.norm(smooth[:, -1]) * CIRCLE)
        lasso.show(curvature, best, sparse, np.abs(sparse[:, -1]).sum() * DIAMOND)
        now.set_data([penalty, penalty], [-REACH, REACH])
        for name, weight in zip(names, best, strict=True):
            name.set_data(-0.22, weight)
        return f"Ridge gives w = ({_pair(smooth[:, -1])}). The lasso gives w = ({_pair(sparse[:, -1])})."

    return Explorer(
        figure,
        move,
        best=Points(lasso.star, "the least-squares minimum", 2.0, 0.9, anywhere=True),
        penalty=slider("penalty γ", (0, REACH), 0.6, step=0.02),
        correlation=slider("correlation", (-0.8, 0.8), 0.3, step=0.05),
    )
