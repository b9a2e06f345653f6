"""The predictions of lesson 09."""

from course_lib.authoring import Question

ITEMS = {
    "at_the_minimum": Question(
        answer="b",
        why=(
            "The rows' pulls cancel only when all are added. "
            "A batch has its own best fit, and heads for that."
        ),
        replies={
            "a": "The full gradient is zero there. Is the gradient of ten rows?",
            "c": "The further it strays, the harder the average gradient pulls it back.",
        },
        hints=["The best fit still misses each house.", "Do ten houses' errors cancel exactly?"],
    ),
    "steps_per_epoch": Question(
        answer=293,
        why=(
            "Each step takes 10 of the 2,930 rows. All of those steps together cost as much as one step "
            "of batch descent."
        ),
        replies={
            1: "That is batch descent. Here the weights move after every batch.",
            10: "That is the number of rows in a step. How many such steps use up the table?",
            2930: "That is one step per row. Each of these steps takes ten.",
        },
        hints=["An epoch uses every row once.", "Divide the rows by the size of a batch."],
    ),
    "top_speed": Question(
        answer=10,
        why="The velocity settles where v = 0.9v + 1, so v = 10: in general, the gradient over 1 − β.",
        replies={
            1.9: "That is the second step. The velocity keeps building after it.",
            0.9: "β is the share of the old velocity that is kept. The new gradient is added on top.",
            9: "That is the part carried over from earlier steps. Add this step's own gradient.",
        },
        hints=["Once it has settled, the new v equals the old v.", "Solve v = 0.9v + 1 for v."],
    ),
    "momentum_floor": Question(
        answer="a",
        why=(
            "The velocity is a sum of past gradients, not their mean. With β = 0.9 each batch's noise "
            "moves θ ten times as far in the end, just as a ten times larger α would. The third run "
            "divides α by ten, and the floor comes back down."
        ),
        replies={
            "b": "α is the same, but is the size of a step? Recall the velocity on a long, even slope.",
            "c": "It would if the velocity were a mean of the gradients. Is it a mean, or a sum?",
        },
        hints=[
            "How far does one batch's gradient move θ in all, as it fades from the velocity?",
            "The floor rises with the size of the steps.",
        ],
    ),
}
