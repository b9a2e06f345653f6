"""The predictions of lesson 12."""

from course_lib.authoring import Question

ITEMS = {
    "null_p_values": Question(
        answer="a",
        why="With no effect, the data are one more shuffle, and as likely to take one rank as another.",
        replies={
            "b": "A p-value near 1 needs a slope nearer to zero than almost every shuffle's. Is that usual?",
            "c": "The slopes pile up in the middle. But a p-value is a rank, not a slope.",
        },
        hints=[
            "If the feature has no effect, is there anything special about the order that the data came in?",
            "How often would the data be among the most extreme tenth of its shuffles? And the next tenth?",
        ],
    ),
    "one_new_house": Question(
        answer="b",
        why="More rows pin down the line. They tell you nothing about the noise of the next house.",
        replies={
            "a": "A standard error does that. If you knew the line exactly, could you name the price?",
            "c": "No interval shrinks that fast. And if you knew the line exactly, could you name the price?",
        },
        hints=[
            "There are two reasons for missing the price of a new house.",
            "Which of them do more rows cure?",
        ],
    ),
    "twenty_columns": Question(
        answer=0.64,
        tolerance=0.02,
        why="All twenty stay quiet with a chance of 0.95²⁰ = 0.36. The rest of the time, you find something.",
        replies={
            0.05: "That is the chance for one column. You have twenty tries.",
            1: "Twenty times 0.05 is the average number of false alarms. Some towns get two, and some none.",
            0.36: "That is the chance that none of them passes.",
            64: "That is it as a percentage. Give it as a number between 0 and 1.",
        },
        hints=[
            "Start with the chance that one column does not pass.",
            "The columns are independent. What is the chance that none of the twenty passes?",
        ],
    ),
}
