"""Lesson 14: a made-up town, whose true effects are known, and the columns that a model holds fixed."""

import numpy as np

from course_lib.arguments import Vector
from course_lib.models.fitting import fit
from course_lib.plots.effects import draw_diagram
from course_lib.plots.picture import panels
from course_lib.plots.style import BEST, GUIDE, MODEL, OTHER, styled
from course_lib.text.wording import number
from course_lib.widgets.controls import Switch, slider
from course_lib.widgets.handles import Handle
from course_lib.widgets.shapes import dot, key, tag, trace
from course_lib.widgets.widget import Explorer

ROWS = 2000
THROUGH_CONDITION = 0.2 * 2
STANDARD_ERRORS = 1.96  # to either side, in a 95% interval from this many rows
PLACES = {"wealth": (1, 2), "spending": (0, 1), "condition": (1, 1.4), "price": (2, 1), "clicks": (1, 0.3)}
ARROWS = {  # those with no label here get one that follows a slider
    ("wealth", "spending"): "",
    ("wealth", "price"): "12",
    ("spending", "condition"): "0.2",
    ("condition", "price"): "2",
    ("spending", "price"): "",
    ("spending", "clicks"): "3",
    ("price", "clicks"): "2",
}
FRAME = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
FRAME_SIZES = {"wealth": (0.165, 0.125), "condition": (0.215, 0.125), "clicks": (0.14, 0.125)}  # halved


def build_town(direct: float, habit: float) -> dict[str, Vector]:
    """Return the columns of the lesson's town."""
    luck = np.random.default_rng(0).normal(size=(5, ROWS))
    wealth = luck[0]
    spending = 20 + habit * wealth + 4 * luck[1]
    condition = 50 + 0.2 * spending + 2 * luck[2]
    price = 150 + direct * spending + 2 * condition + 12 * wealth + 5 * luck[3]
    clicks = 3 * spending + 2 * price + 10 * luck[4]
    return {"wealth": wealth, "spending": spending, "condition": condition, "price": price, "clicks": clicks}


def _rounded(value: float) -> str:
    return number(round(value, 2))


@styled()
def town_arrows() -> Explorer:
    """Set the town's true effects, choose the model's columns, and compare coefficient and effect."""
    title = "Whether a coefficient is the causal effect depends on the controls"
    figure, (left, right) = panels(title, 2, (9, 3.7), width_ratios=[3, 2])
    draw_diagram(left, PLACES, ARROWS)
    left.set(xlim=(-0.35, 2.35), ylim=(0.05, 2.25))
    frames = {name: trace(left, name, OTHER, linewidth=3) for name in FRAME_SIZES}
    for name, frame in frames.items():
        frame.set_data((PLACES[name] + FRAME.T * FRAME_SIZES[name]).T)
    habit_label, direct_label = tag(left, "habit", "", MODEL), tag(left, "direct", "", MODEL)
    habit_label.set_data(0.38, 1.58)
    direct_label.set_data(1, 0.89)

    right.set(xlim=(-2.5, 3.3), ylim=(-1, 1), yticks=[], xlabel="dollars of price per dollar spent")
    right.spines["left"].set_visible(False)
    right.axvline(0, color=GUIDE, linewidth=1)
    truth, grip = trace(right, "truth", BEST, "--"), dot(right, "grip", BEST, "D", markersize=8)
    interval, estimate = (
        trace(right, "interval", MODEL, "-|", markersize=14),
        dot(right, "estimate", markersize=8),
    )
    key(left, {"wealth": "controlled for", "estimate": "coefficient of spending", "truth": "its true effect"})

    def move(direct: float, habit: float, wealth: bool, condition: bool, clicks: bool) -> str:
        switches = {"wealth": wealth, "condition": condition, "clicks": clicks}
        used = ["spending", *(name for name, on in switches.items() if on)]
        town = build_town(direct, habit)
        model = fit(np.column_stack([town[name] for name in used]), town["price"])
        w, reach, effect = model.w[0], STANDARD_ERRORS * model.w_se[0], direct + THROUGH_CONDITION
        for name, frame in frames.items():
            frame.set_visible(switches[name])
        habit_label.set_text(_rounded(habit))
        direct_label.set_text(_rounded(direct))
        truth.set_data([effect, effect], [-1, 1])
        grip.set_data([effect], [0.6])
        interval.set_data([w - reach, w + reach], [0, 0])
        estimate.set_data([w], [0])
        return (
            f"price ~ {' + '.join(used)} gives spending a coefficient of {_rounded(w)}, with a 95% "
            f"interval from {_rounded(w - reach)} to {_rounded(w + reach)}. "
            f"Its true effect is {_rounded(effect)}."
        )

    def set_effect(x: float, y: float) -> dict[str, float]:
        return {"direct": x - THROUGH_CONDITION}

    return Explorer(
        figure,
        move,
        handles=[Handle(grip, "the true effect", set_effect, along="x")],
        direct=slider("spending → price", (-1, 1), 0.2, step=0.05),
        habit=slider("wealth → spending", (-6, 6), 4, step=0.5),
        wealth=Switch("wealth", False),
        condition=Switch("condition", False),
        clicks=Switch("clicks", False),
    )
