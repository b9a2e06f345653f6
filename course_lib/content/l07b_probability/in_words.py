"""Exam questions on lesson 07b that are answered in words."""

from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords
from course_lib.paper.writing import num


def large_or_random(dice: Dice) -> InWords:
    """A large sample that is not random."""
    quantity, place = dice.pick(
        [
            ("weekly hours of exercise", "at a sports centre"),
            ("number of books read in a year", "in a library"),
            ("number of flights taken in a year", "at an airport"),
        ]
    )
    small, times = 50 * dice.whole(2, 5), dice.whole(3, 6)
    return InWords(
        question=f"Two surveys estimate the mean {quantity} among a city's adults. Survey A asks "
        f"{small} adults, drawn at random. Survey B asks {num(small * times**2)} adults {place}. Both "
        "samples have the same standard deviation. Explain how their standard errors compare, and "
        "which estimate you would trust more.",
        model_answer=f"The standard error of a mean is $σ / \\sqrt{{m}}$. B has {times**2} times as "
        f"many people, so by this formula its standard error is A's divided by {times}. "
        f"But people {place} are not a "
        "random sample of the city, so B's estimate is biased, and is probably too high. A larger "
        "sample does not reduce that bias, so I would trust A more.",
        marks=[
            f"saying that B's standard error is A's divided by {times}",
            "saying that B is biased, because its sample is not drawn at random from the population",
            "preferring A, because a larger sample does not remove bias",
        ],
    )
