"""Exam questions on lesson 05 that are answered in words."""

from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords
from course_lib.paper.writing import num


def three_rates(dice: Dice) -> InWords:
    """What three learning rates do."""
    curvature = dice.pick([2, 4, 5, 10, 20, 25])
    products = dice.shuffled([dice.decimal("0.2 0.4"), dice.decimal("1.5 1.8"), dice.decimal("2.5 3")])
    rates = [num(product / curvature) for product in products]
    slow, alternating, diverging = (
        f"$α = {num(product / curvature)}$ the factor is ${num(1 - product)}$" for product in sorted(products)
    )
    return InWords(
        question=f"A cost with one weight has the curvature $λ = {curvature}$. Gradient descent is "
        f"run three times, with the learning rates {rates[0]}, {rates[1]} and {rates[2]}. Explain how "
        "the weight moves in each run.",
        model_answer="Each step multiplies the distance from the minimum by the factor $1 − αλ$. With "
        f"{slow}, so the weight approaches the minimum from one side. With {alternating}, so the weight "
        f"jumps from side to side, but comes closer each time. With {diverging}, so it jumps from side "
        "to side and moves further away: the run diverges.",
        marks=[
            "using the factor $1 − αλ$",
            "saying that the smallest rate converges from one side, and the middle rate from alternate sides",
            "saying that the largest rate diverges, because its factor is below $−1$",
        ],
    )
