"""Lesson 04: descent, one step at a time."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.ticker import NullLocator

from course_lib.arguments import clean_arguments
from course_lib.checker.watching import Endless, Watch
from course_lib.content.common.explorer_data import Data, covering, denoised, houses_in_thousands, load
from course_lib.content.common.explorer_panels import (
    contour_panel,
    line_panel,
    log_height,
    start_marker,
    window,
)
from course_lib.plots.picture import panels
from course_lib.plots.style import GUIDE, PATH, styled, ticks
from course_lib.text.wording import number
from course_lib.widgets.controls import Player, round_down
from course_lib.widgets.handles import Points
from course_lib.widgets.shapes import dot, inside, key, thinned, trace
from course_lib.widgets.widget import Explorer

MOST_STEPS = 3000
JUMPS = {"1 step": 1, "10 steps": 10, "100 steps": 100}
EXPLODED = 1e12  # times the cost at the start
NO_CHANGE = 1e-12  # of the cost at the start
LOWEST_SHOWN = 1e-8  # of the cost at zero


class Walk:
    """The (w, b, J) that a step function visits from a start, worked out only as far as anyone has asked."""

    def __init__(self, data: Data, step: Callable[[float, float], Any], w: float, b: float) -> None:
        self.data, self.step = data, step
        self.visited, self.trouble = [(w, b, data.cost(w, b))], ""
        self.ceiling = EXPLODED * max(data.cost(w, b), data.cost(0, 0))

    def first(self, count: int) -> Any:
        """Return the rows w, b and J for the start and up to `count` steps."""
        while len(self.visited) <= count and not self.trouble:
            self.trouble = self._take_step()
        return np.transpose(self.visited[: count + 1])

    def _take_step(self) -> str:
        w, b, _ = self.visited[-1]
        try:
            with np.errstate(all="ignore"):
                result = self.step(w, b)
        except Endless:
            return "Your step was stopped, because it did not finish. One step needs no while loop."
        except NotImplementedError:
            return "Your step is not written yet. Write it, run its cell, then run this cell again."
        except Exception as error:
            return f"Your step crashed with {type(error).__name__}: {error}"
        if result is None:
            return "Your step returned nothing. End it with a return of the new w and b."
        try:
            w, b = (np.asarray(part, dtype=float).item() for part in result)
        except (TypeError, ValueError):
            return f"Your step must return (w, b), with one number in each here, not {result!r:.80}"
        if np.isnan([w, b]).any():
            return "Your step returned nan, which is not a number."
        with np.errstate(all="ignore"):
            cost = self.data.cost(w, b)
        if not cost < self.ceiling:
            return "The next step makes J over a trillion times its starting value: the run has diverged."
        self.visited.append((w, b, cost))
        return ""


def _trend(costs: Any) -> str:
    if len(costs) == 1:
        return "Press Play, or take a step."
    change = costs[-1] - costs[-2]
    if abs(change) <= NO_CHANGE * costs[0]:
        return "The last step did not change J."
    return f"The last step lowered J by {number(-change)}." if change < 0 else "The last step raised J."


@styled()
def descent_steps(
    x: Any = None, y: Any = None, *, step: Callable[..., Any] | None = None, alpha: float | None = None
) -> Explorer:
    """Take steps of gradient descent from zero, or from wherever you drop the start.

    Pass `step=` to watch your own step(X, y, w, b, alpha).
    α is 0.1, or less for data on which that would be unsafe.
    """
    if callable(x) or not (step is None or callable(step)):
        raise TypeError("Pass your function by name and without calling it: descent_steps(step=step).")
    data = load(*houses_in_thousands()) if x is None and y is None else load(x, y)
    if alpha is None:
        alpha = min(0.1, round_down(1 / data.summary.curvatures()[0]))
    alpha = clean_arguments(alpha=alpha)["alpha"]
    M, target = data.summary.square_system()  # with these, a step takes no longer for more rows

    def correct_step(w: float, b: float) -> Any:
        return ([b, w] - alpha * (M @ [b, w] - target) @ M)[::-1]

    stopped: list[Endless] = []

    def given_step(w: float, b: float) -> Any:
        assert step is not None
        if stopped:  # do not wait for it again at every new start
            raise stopped[0]
        try:
            return Watch().call(step, data.X.copy(), data.y.copy(), np.array([w]), b, alpha)
        except Endless as endless:
            stopped.append(endless)
            raise

    @lru_cache(maxsize=1)
    def walks(w: float, b: float) -> tuple[Walk, Walk]:
        """Return the walk to show, and a correct one."""
        correct = Walk(data, correct_step, w, b)
        walk = correct if step is None else Walk(data, given_step, w, b)
        walk.first(1)  # so that an unwritten or broken step says so before any button is pressed
        return walk, correct

    title = "Each step moves the line and lowers the cost" if step is None else "Where does your step go?"
    figure, (left, middle, right) = panels(title, 3)
    show_line = line_panel(left, data)
    left.set_ylim(covering(0, data.y))  # descent starts from the line ŷ = 0
    w_span, b_span = window(data, 1.2 if step is None else 2)
    contour_panel(middle, data, w_span, b_span)
    right.set_xscale("symlog", linthresh=1, linscale=0.4)
    right.set(xlim=(0, MOST_STEPS), xlabel="steps taken", ylabel="cost J", title="The learning curve")
    right.xaxis.set_minor_locator(NullLocator())
    ticks(right.xaxis)
    lowest = max(data.best_cost, LOWEST_SHOWN * data.cost(0, 0))
    highest = max(data.cost(w, b) for w in w_span for b in b_span)
    log_height(right, (lowest / 2, highest * (2 if step is None else 10)))
    guides = [trace(middle, "correct path", GUIDE, "--"), trace(right, "correct costs", GUIDE, "--")]
    look: dict[str, Any] = {"markersize": 4, "linewidth": 1.5, "markevery": slice(40)}
    path, curve = trace(middle, "path", PATH, "o-", **look), trace(right, "costs", PATH, "o-", **look)
    here, height = dot(middle, "here", clip_on=False), dot(right, "height", clip_on=False)
    if step is not None:
        key(left, {"path": "your step", "correct path": "a correct step"})

    def move(start: Any, steps: int) -> str:
        walk, correct = walks(*start.tolist())
        w, b, costs = walk.first(steps)
        taken = len(costs) - 1
        drawn = thinned(taken)
        show_line(w[-1], b[-1])
        path.set_data(w[drawn], b[drawn])
        curve.set_data(drawn, costs[drawn])
        here.set_data(inside(middle, w[-1], b[-1]))
        height.set_data(inside(right, taken, costs[-1]))
        if step is not None:
            ideal = correct.first(taken)
            drawn = thinned(ideal.shape[1] - 1)
            guides[0].set_data(ideal[:2, drawn])
            guides[1].set_data(drawn, ideal[2, drawn])
        stuck = walk.trouble if taken == len(walk.visited) - 1 else ""
        if stuck and not taken:
            return stuck
        slope, intercept = denoised([w[-1], b[-1]], np.array([data.reach[0], data.size]))
        ending = " This explorer stops here." if taken == MOST_STEPS else ""
        return (
            f"Step {taken:,} with α = {number(alpha)}: w = {number(slope)}, b = {number(intercept)} and "
            f"J = {number(costs[-1])}. The minimum is {number(data.best_cost)}. "
            f"{stuck or _trend(costs)}{ending}"
        )

    return Explorer(
        figure,
        move,
        start=Points(start_marker(middle), "the start", 0, 0, anywhere=True),
        steps=Player("steps taken", MOST_STEPS, 0, JUMPS),
    )
