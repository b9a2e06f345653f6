"""Made-up studies, which give a question in words a fresh context."""

from typing import NamedTuple

from course_lib.paper.dice import Dice


class Study(NamedTuple):
    rows: str
    feature: str
    step: str
    """One unit of the feature. Its plural ends in s."""
    span: tuple[int, int]
    """The lowest and the highest value of the feature."""
    target: str
    units: str
    slopes: tuple[int, int]
    """The lowest and the highest slope that would be believable."""
    other: str
    """A second feature, which is correlated with the first."""

    def slope(self, dice: Dice) -> int:
        return dice.whole(*self.slopes)


STUDIES = [
    Study("flats", "floor area", "square metre", (30, 120), "rent", "dollars", (8, 15), "number of rooms"),
    Study("farms", "rainfall", "centimetre", (40, 90), "harvest", "tonnes", (3, 9), "number of cloudy days"),
    Study("deliveries", "distance", "kilometre", (5, 30), "duration", "minutes", (2, 5), "number of turns"),
    Study("employees", "experience", "year", (5, 30), "monthly pay", "dollars", (40, 90), "age"),
    Study("trees", "age", "year", (20, 60), "height", "centimetres", (20, 45), "trunk width"),
]
