"""The predictions of lesson 11."""

from course_lib.authoring import Question

ITEMS = {
    "wild_noise": Question(
        answer="a",
        why="Squaring gives a few wild prices most of the say. Absolute errors heed the many calm ones.",
        replies={
            "b": "Squares won on bell-shaped noise. What does squaring do to the rare, very large miss?",
            "c": "The standard deviation is the same, but the two fits treat a large miss very differently.",
        },
        hints=[
            "A miss ten times as large costs one fit ten times as much. And the other?",
            "Which houses tell you most about the true line here: the calm ones, or the wild ones?",
        ],
    ),
    "typo_place": Question(
        answer="c",
        why="The line turns about its middle like a see-saw, so a push at the end tilts it most.",
        replies={
            "a": "The extra error is the same size. But think of pushing a see-saw at different places.",
            "b": "A push in the middle lifts the whole line. Does it turn it?",
        },
        hints=[
            "The least-squares line always goes through the mean size and the mean price.",
            "In lesson 01's formula for the slope, what multiplies each price?",
        ],
    ),
    "fan_bias": Question(
        answer="a",
        why="The slope is the truth plus a weighted sum of noises, and each averages zero whatever its size.",
        replies={
            "b": "A rich household can pull the line up a long way. Is it any less likely to pull it down?",
            "c": "Noise in y does not flatten a line. A large noise is as likely to be above as below.",
        },
        hints=[
            "In lesson 08, each parameter was the truth plus a weighted sum of the noise.",
            "What is the average of each term in that sum?",
        ],
    ),
}
