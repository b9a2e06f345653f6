"""The predictions of lesson 04."""

from course_lib.authoring import Question

ITEMS = {
    "one_step": Question(
        answer=4,
        why=(
            "The rule gives 3 − 0.1 × (−10)<!--given--> = 4. The partial derivative is negative, "
            "so a larger weight has a lower cost."
        ),
        replies={
            2: "That step would raise the cost. Subtracting a negative number makes the weight larger.",
            13: "The direction is right, but you did not multiply by the learning rate.",
            1: "That is how far the weight moves. Add it to the old weight.",
        },
        hints=[
            "Put the three numbers into the update rule.",
            "There are two minus signs: one in the rule, and one in the partial derivative.",
        ],
        calculation="cl.step([1], [13], 3, 0, 0.1)[0][0]",
    ),
    "other_start": Question(
        answer="a",
        why=(
            "J is shaped like a bowl, with one lowest point. Every run goes down to the floor of "
            "the valley, and follows it to that point. The start changes only the path and the "
            "number of steps."
        ),
        replies={
            "b": "That can happen when a function has several low points. How many does J have?",
            "c": (
                "Far from the minimum the steps are longer, but there is also further to go. For this "
                "cost, a rate that works from one start works from every start."
            ),
        },
        hints=[
            "Descent stops moving where the gradient is zero.",
            "At how many points on the map of J is the gradient zero?",
        ],
        calculation={
            "a": "np.allclose(paths['from (250, 150)'][-1], [best_b, best_w], atol=3)",
            "b": "3 < abs(paths['from (250, 150)'][-1][1] - best_w) < 1000",
            "c": "abs(paths['from (250, 150)'][-1][1]) > 1000",
        },
    ),
    "raw_table": Question(
        answer="c",
        why=(
            "With size in square feet, the partial derivative for size is huge. So even this small "
            "α makes a step that goes far past the minimum. The weight jumps from side to side, "
            "and the cost becomes about a billion times larger at every step. The code has no "
            "mistake: the learning rate is too large for these units."
        ),
        replies={
            "a": (
                "A smaller α would be slower on the same data. But the units have changed, so the "
                "partial derivatives have changed too."
            ),
            "b": "More features can give a lower minimum, but they do not help descent to reach it.",
        },
        hints=[
            "Each parameter moves by α times its partial derivative.",
            ("In lesson 03, what happened to the partial derivative when size was measured in square feet?"),
        ],
        calculation={
            "a": "0.5 < cost(X_raw, y_raw, w, b) / cost(X_raw, y_raw, [0, 0, 0], 0) < 1",
            "b": "cost(X_raw, y_raw, w, b) / cost(X_raw, y_raw, [0, 0, 0], 0) <= 0.5",
            "c": "cost(X_raw, y_raw, w, b) / cost(X_raw, y_raw, [0, 0, 0], 0) > 1e30",
        },
    ),
}
