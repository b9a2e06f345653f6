"""Paper problems for lesson 04."""

from fractions import Fraction

from course_lib.content.common.exact_sums import dot, errors, mean
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip
from course_lib.paper.writing import (
    data,
    gives,
    num,
    over,
    products,
    table,
    term,
    total,
    vector,
)


def step(dice: Dice) -> Problem:
    """One step of descent."""
    m, alpha = dice.pick([2, 4]), dice.decimal("0.1 0.2")
    w, b = dice.whole(1, 3), dice.whole(1, 3)
    x, y = dice.distinct(m, 1, 5), sorted(dice.wholes(m, 1, 12))
    e = errors(x, y, w, b)
    slopes = {"w": dot(e, x) / m, "b": mean(e)}
    name, old, other = dice.pick([("w", w, "b"), ("w", w, "b"), ("b", b, "w")])
    slope = slopes[name]
    moved = (
        errors(x, y, w, b - alpha * slopes["b"]) if name == "w" else errors(x, y, w - alpha * slopes["w"], b)
    )
    late_slope = dot(moved, x) / m if name == "w" else mean(moved)
    terms = products(e, x) if name == "w" else total(e)
    insist(all(-6 <= error <= 6 for error in e))
    return Problem(
        question=rf"Gradient descent fits $\hat y = wx + b$ to these points, with $J$ half the mean squared "
        f"error. It starts at $w = {w}$ and $b = {b}$, with $α = {num(alpha)}$. "
        f"What is ${name}$ after one step?" + data("point", {"$x$": x, "$y$": y}),
        answer=old - alpha * slope,
        working=[
            rf"Find the errors at the start: $e = \hat y − y = {vector(e)}$.",
            f"Find the partial derivative: $∂J/∂{name} = {over(terms, m)} = {num(slope)}$.",
            (f"Apply the update rule: ${old} − {num(alpha)} × {term(slope)} = {num(old - alpha * slope)}$."),
        ],
        slips=[
            Slip(
                "uphill",
                old + alpha * slope,
                r"That step raises the cost. Subtract $α$ times the partial derivative, with $e = \hat y "
                "− y$.",
            ),
            Slip(
                "summed_not_averaged",
                old - alpha * slope * m,
                "The partial derivative is a mean, so divide the sum by $m$.",
            ),
            Slip("no_rate", old - slope, "Multiply the partial derivative by $α$ before you subtract it."),
            Slip(
                "wrong_slope", old - alpha * slopes[other], f"You used the partial derivative for ${other}$."
            ),
            Slip(
                "one_at_a_time",
                old - alpha * late_slope,
                f"You changed ${other}$ first. Find both partial derivatives at the starting point.",
            ),
        ],
    )


def two_steps(dice: Dice) -> Problem:
    """Descent on a parabola."""
    a, best, start = dice.whole(2, 4), dice.whole(1, 6), dice.whole(0, 9)
    alpha = dice.decimal("0.05 0.1 0.2")
    insist(abs(start - best) > 1)

    def after(w: Fraction | int, factor: int = 2 * a) -> Fraction:
        return w - alpha * factor * (w - best)

    first = after(start)
    slopes = [Fraction(2 * a * (start - best)), 2 * a * (first - best)]
    return Problem(
        question=f"Gradient descent minimises $J(w) = {a}(w − {best})^2$, from $w = {start}$ with "
        f"$α = {num(alpha)}$. "
        "What is $w$ after two steps?",
        answer=after(first),
        working=[
            f"Differentiate: $dJ/dw = {2 * a}(w − {best})$.",
            (
                f"At the start the derivative is {num(slopes[0])}, so $w = {start} − {num(alpha)} × "
                f"{term(slopes[0])} = {num(first)}$."
            ),
            f"There the derivative is ${2 * a} × ({num(first)} − {best}) = {num(slopes[1])}$.",
            f"Step again: $w = {num(first)} − {num(alpha)} × {term(slopes[1])} = {num(after(first))}$.",
        ],
        slips=[
            Slip("one_step", first, "That is after one step. Take another."),
            Slip(
                "old_slope",
                start - 2 * alpha * slopes[0],
                "Calculate the derivative again, at the new $w$, before the second step.",
            ),
            Slip("no_two", after(after(start, a), a), "The derivative of a square has a factor of 2."),
            Slip(
                "uphill",
                after(after(start, -2 * a), -2 * a),
                "Those steps raise the cost. Subtract $α$ times the derivative.",
            ),
        ],
    )


def stopping(dice: Dice) -> Problem:
    """When descent stops."""
    tolerance, answer = dice.pick([1, 2, 5]), dice.whole(3, 6)
    costs = [100 * dice.whole(3, 9)]
    costs.append(costs[0] + 100 * dice.whole(1, 3))
    while len(costs) < answer:
        costs.append(costs[-1] + 100 * dice.whole(4, 8))
    costs.reverse()
    level = costs[-1]
    fall = Fraction(level * tolerance, 100) * dice.decimal("0.5 0.6 0.8")
    history = [
        *map(Fraction, costs),
        level - fall,
        level - fall - Fraction(tolerance, 2),
        level - fall - Fraction(3 * tolerance, 5),
    ]
    before = costs[-2]
    return Problem(
        question=f"Descent stops after the first step that lowers $J$ by less than {tolerance}% of its value "
        "before that step. "
        "How many steps does it take?" + table({"after step": range(len(history)), "$J$": history}),
        answer=answer,
        working=[
            f"Step {answer - 1} lowers $J$ by the share ${over(f'{num(before)} − {level}', before)} "
            f"{gives(Fraction(before - level, before))}$. That is over {tolerance}%, like the steps before "
            "it.",
            f"Step {answer} lowers it by "
            f"${over(f'{level} − {num(level - fall)}', level)} = {num(fall / level)}$, "
            f"which is under {tolerance}%. So descent stops after {answer} steps.",
        ],
        slips=[
            Slip(
                "one_early",
                answer - 1,
                "Descent must take the small step before it can see that it was small.",
            ),
            Slip(
                "absolute_fall",
                answer + 1,
                "Descent stops sooner than that. Divide each fall by the cost before that step.",
            ),
        ],
    )
