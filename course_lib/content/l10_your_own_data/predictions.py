"""The predictions of lesson 10."""

from course_lib.authoring import Question

ITEMS = {
    "related_rows": Question(
        answer="b",
        why=(
            "A new recipe has no relatives in the training set, so the held-out rows should have none either."
        ),
        replies={
            "a": "Then most held-out rows have the same recipe, at another age, among the training rows.",
            "c": (
                "That tests predicting old concrete from young, which is another question, "
                "and the recipes still overlap."
            ),
        },
        hints=[
            "The held-out rows stand in for the future.",
            "What will be new about the rows that you predict in future?",
        ],
    ),
    "solvers_disagree": Question(
        answer="a",
        why=(
            "There is one minimum, and fit goes straight to it. "
            "In a long valley J is nearly level well before the end."
        ),
        replies={
            "b": "J is a bowl. With independent columns it has only one minimum.",
            "c": "Both minimise the same J on the same rows, so at the minimum they over-fit equally.",
        },
        hints=["How many minima does J have?", "Recall the stopping rule that was fooled in lesson 05."],
    ),
    "which_interval": Question(
        answer="a",
        why=(
            "That is the prediction interval, for one sale. It allows for the house's own noise, which no "
            "amount of data removes. The narrow one says only where the centre of all such houses lies."
        ),
        replies={
            "b": (
                "That says where the centre of all such houses lies. Will this one house sell at the centre?"
            ),
            "c": (
                "That range is the same for a cottage as for a villa, and says nothing of how often it is "
                "right."
            ),
        },
        hints=[
            "One house has noise of its own.",
            (
                "With a million sales, one of the two intervals would shrink to nothing. Could you then "
                "be sure of this price?"
            ),
        ],
    ),
}
