"""Paper problems for lesson 09."""

from course_lib.content.common.exact_sums import dot, errors
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip
from course_lib.paper.writing import (
    data,
    num,
    over,
    plus,
    products,
    term,
    vector,
)


def momentum(dice: Dice) -> Problem:
    """Two steps with momentum."""
    start, alpha, beta = dice.whole(2, 9), dice.decimal("0.1 0.2 0.5"), dice.decimal("0.5 0.8 0.9")
    sign = dice.pick([-1, 1])
    first, second = sign * dice.pick([4, 6, 8, 10]), sign * dice.whole(1, 3)
    velocity, halfway = beta * first + second, start - alpha * first
    answer = halfway - alpha * velocity
    return Problem(
        question=f"Momentum updates $v := βv + g$ and then $w := w − αv$, where $g$ is the gradient. Take "
        f"$α = {num(alpha)}$ and $β = {num(beta)}$, and start from $w = {start}$ and $v = 0$. "
        "The gradient is "
        f"{num(first)} at the first step and {num(second)} at the second. What is $w$ after both?",
        answer=answer,
        working=[
            f"At the first step $v = {num(first)}$, so "
            f"$w = {start} − {num(alpha)} × {term(first)} = {num(halfway)}$.",
            f"At the second, $v = {num(beta)} × {term(first)} {plus(second)} = {num(velocity)}$.",
            f"So $w = {num(halfway)} − {num(alpha)} × {term(velocity)} = {num(answer)}$.",
        ],
        slips=[
            Slip(
                "no_memory",
                halfway - alpha * second,
                "That is ordinary descent. With momentum, the second velocity includes $βv$.",
            ),
            Slip("no_friction", halfway - alpha * (first + second), "Multiply the old velocity by $β$."),
            Slip("one_step_only", start - alpha * velocity, "The second step starts where the first ended."),
            Slip(
                "wrong_term_shrunk",
                halfway - alpha * (first + beta * second),
                "$β$ multiplies the old velocity, not the new gradient.",
            ),
            Slip("uphill", 2 * start - answer, "That moves in the wrong direction. Subtract $αv$."),
        ],
    )


def epochs(dice: Dice) -> Problem:
    """Counting updates."""
    size, full, passes = dice.pick([20, 32, 50, 64, 100]), dice.whole(4, 15), dice.whole(3, 10)
    left = dice.whole(1, size // 10 - 1) * 5
    m, answer = size * full + left, (full + 1) * passes
    return Problem(
        question=f"Mini-batch descent runs for {passes} epochs on {num(m)} rows, in batches of {size}. "
        "Rows that are left over make "
        "a smaller last batch. How many times are the weights updated?",
        answer=answer,
        working=[
            f"Since ${num(m)} = {full} × {size} + {left}$, an epoch has {full} full batches and one of "
            f"{left} rows.",
            f"Each batch makes one update: ${full + 1} × {passes} = {answer}$.",
        ],
        slips=[
            Slip("last_batch_dropped", full * passes, "The smaller last batch makes an update too."),
            Slip("one_epoch", full + 1, "That is for one epoch."),
            Slip(
                "one_per_row",
                m * passes,
                "That counts the rows that are read. A whole batch makes only one update.",
            ),
            Slip("one_per_epoch", passes, "That would be batch descent. Here every batch makes an update."),
        ],
    )


def minibatch(dice: Dice) -> Problem:
    """One mini-batch step."""
    x, y = dice.distinct(5, 1, 6), sorted(dice.wholes(5, 1, 12))
    w, alpha, rows = dice.whole(1, 3), dice.decimal("0.05 0.1"), dice.distinct(2, 1, 5)
    every = errors(x, y, w, 0)
    e, batch = [every[i - 1] for i in rows], [x[i - 1] for i in rows]
    slope = dot(e, batch) / 2
    insist(all(e))
    return Problem(
        question=r"The model is $\hat y = wx$, with no intercept, and the cost is half the mean squared "
        f"error. From $w = {w}$, with "
        f"$α = {num(alpha)}$, take one step on the mini-batch of rows {rows[0]} and {rows[1]}. "
        "What is $w$ now?" + data("row", {"$x$": x, "$y$": y}),
        answer=w - alpha * slope,
        working=[
            rf"Find the errors on those two rows: $e = \hat y − y = {vector(e)}$.",
            f"Average $e$ times $x$ over the batch: ${over(products(e, batch), 2)} = {num(slope)}$.",
            f"Apply the update rule: ${w} − {num(alpha)} × {term(slope)} = {num(w - alpha * slope)}$.",
        ],
        slips=[
            Slip("every_row", w - alpha * dot(every, x) / 5, "That uses every row. Use only the batch."),
            Slip("over_m", w - alpha * slope * 2 / 5, "Divide by the size of the batch, not of the table."),
            Slip(
                "summed_not_averaged",
                w - alpha * slope * 2,
                "That uses the sum over the batch. Divide it by the size of the batch.",
            ),
            Slip(
                "uphill",
                w + alpha * slope,
                r"That moves in the wrong direction. Subtract $α$ times the derivative, with $e = \hat y "
                "− y$.",
            ),
        ],
    )
