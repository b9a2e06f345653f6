"""The predictions of lesson 09."""

from course_lib.authoring import Question

# This is Python for the tests, and uses the lesson's variables.
DISTANCE_FROM_THE_MINIMUM = (
    "np.linalg.norm(cl.minibatch_path(Z, y - cl.fit(Z, y).predict(Z), 0.01, batch_size=10, epochs=5)[1][-1])"
)

ITEMS = {
    "at_the_minimum": Question(
        answer="b",
        why=(
            "At the minimum, the gradient of the whole table is zero, but the gradient from one batch "
            "is not. Each step moves the parameters a little towards the best fit for its own "
            "batch."
        ),
        replies={
            "a": "The gradient of the whole table is zero there. Is the gradient of ten rows zero too?",
            "c": (
                "When the parameters move away, the average gradient grows, and it moves them back "
                "towards the minimum."
            ),
        },
        hints=[
            "Even the best fit has an error for each house.",
            "Do the errors of ten random houses add up to exactly zero?",
        ],
        calculation={
            "a": f"{DISTANCE_FROM_THE_MINIMUM} < 1e-9",
            "b": f"1e-9 <= {DISTANCE_FROM_THE_MINIMUM} < 20",
            "c": f"{DISTANCE_FROM_THE_MINIMUM} >= 20",
        },
    ),
    "steps_per_epoch": Question(
        answer=293,
        why=(
            "Each step uses 10 of the 2,930<!--= 10, m --> rows. All of those steps together need "
            "about as much arithmetic as one step of batch descent."
        ),
        replies={
            1: "That is true of batch descent. Here the parameters change after every batch.",
            10: "That is the number of rows in one step. How many such steps use the whole table?",
            2930: "That would be one step for each row. Each of these steps uses ten rows.",
        },
        hints=[
            "An epoch uses every row once.",
            "Divide the number of rows by the size of a batch.",
        ],
        calculation="len(cl.minibatch_path(Z, y, 0.01, batch_size=10, epochs=1)[1]) - 1",
    ),
    "top_speed": Question(
        answer=10,
        why=(
            "The velocity stops changing when v = 0.9v + 1<!--given-->, which gives v = "
            "10<!--= 1 / (1 - 0.9) -->. In general, it approaches the gradient divided by 1 − β."
        ),
        replies={
            1.9: "That is the velocity after the second step. It keeps growing after that.",
            0.9: (
                "That is β, the share of the old velocity that is kept. The new gradient is then added "
                "to that share."
            ),
            9: ("That is the amount that is kept from the earlier steps. Add the current gradient to it."),
        },
        hints=[
            "When the velocity has stopped changing, the new v equals the old v.",
            "Solve v = 0.9v + 1<!--given--> for v.",
        ],
        calculation="sum(0.9**age for age in range(500))",
    ),
    "momentum_floor": Question(
        answer="a",
        why=(
            "The velocity is a sum of the earlier gradients, and not their mean. With β = "
            "0.9<!--given-->, the noise of each batch moves the parameters ten times as far in "
            "total, just as it would with an α that is ten times larger. The third run in the cell "
            "below divides α by ten, and its floor is low again."
        ),
        replies={
            "b": (
                "α is the same, but are the steps the same length? Recall what the velocity does when "
                "the gradient stays at 1."
            ),
            "c": (
                "It would fall if the velocity were a mean of the gradients. Is the velocity a mean, "
                "or a sum?"
            ),
        },
        hints=[
            (
                "A gradient stays in the velocity for many steps. How far does it move the parameters "
                "in total?"
            ),
            "The noise floor rises when the steps become longer.",
        ],
        calculation={
            "a": "heights[1] > 3 * heights[0]",
            "b": "0.7 < heights[1] / heights[0] < 1.4",
            "c": "heights[1] < 0.7 * heights[0]",
        },
    ),
}
