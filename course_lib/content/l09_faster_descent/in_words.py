"""Exam questions on lesson 09 that are answered in words."""

from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords
from course_lib.paper.writing import num


def two_batch_sizes(dice: Dice) -> InWords:
    """Choosing the size of a batch."""
    m, small, large = 10_000 * dice.whole(2, 9), dice.pick([5, 10, 20]), dice.pick([1000, 2000, 5000])
    steps = f"{num(m // small)} steps with the small batches, and {m // large} with the large ones"
    return InWords(
        question=f"Mini-batch descent is run twice on {num(m)} rows, with the same small, fixed "
        f"learning rate. One run has batches of {small} rows, and the other has batches of "
        f"{num(large)}. Explain which run is likely to have the lower cost after one epoch, and which "
        "after very many epochs.",
        model_answer=f"One epoch makes {steps}. So the run with small batches is likely to have the "
        "lower cost after one epoch. But a gradient from fewer rows is noisier, so that run has a "
        "higher noise floor. After very many epochs, the run with large batches has the lower cost.",
        marks=[
            "saying that small batches make more steps in an epoch, and so lead at first",
            "saying that a gradient from a small batch is noisier",
            "saying that large batches end at a lower noise floor",
        ],
    )
