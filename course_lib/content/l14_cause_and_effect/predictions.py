"""The predictions of lesson 14."""

from course_lib.authoring import Question

ITEMS = {
    "adding_clicks": Question(
        answer="a",
        why=(
            "Clicks carry news of the price, so they help to predict it. But the model must subtract the "
            "clicks that came from spending, and renovation now seems to destroy value. Cross-validation "
            "judges predictions, and cannot tell you which weight is an effect."
        ),
        replies={
            "b": "Take two pages with equal clicks. One house had far more spent on it. What of its price?",
            "c": "A fit knows nothing of before and after. Would the clicks help you to guess a price?",
        },
        hints=[
            "Look at the arrows into clicks. A column can predict the price without causing it.",
            "Solve the town's law for clicks, to get the price. What sign does spending have?",
        ],
    ),
    "noisy_feature": Question(
        answer="b",
        why=(
            "Some of those who report the most merely slipped upwards, and their prices did not follow. The "
            "dots spread sideways without rising, so the line flattens."
        ),
        replies={
            "a": "That is true of noise in $y$. This noise moves the dots sideways.",
            "c": "Imagine slips so large that the reports are nearly all noise. What slope would you find?",
        },
        hints=[
            "Picture the dots on a line, and then jiggle each one left or right.",
            "The cloud gets wider. Does it get any taller?",
        ],
    ),
    "worst_tenth": Question(
        answer="a",
        why=(
            "They were picked for being run-down *and* unlucky, and only the first lasts. Any scheme "
            "aimed at them would look like a success, and any prize for the best would seem to spoil them."
        ),
        replies={
            "b": "Luck averages zero over the town. Does it among houses picked for their low scores?",
            "c": "That would be so if a score were all luck. These houses really are in worse condition.",
        },
        hints=[
            "There are two ways to get into the worst tenth.",
            "Which of the two is still there a year later?",
        ],
    ),
    "referees_request": Question(
        answer="c",
        why=(
            "Only that request closes back doors. On the four claims:\n\n"
            "1. Sound. It reports an association, and says *goes with*.\n"
            "2. A small p-value is evidence against chance, and none against a **confounder**. Houses with "
            "more bathrooms are larger and newer.\n"
            "3. Price per square foot is made from the outcome, so it is a bad control, like a **collider**. "
            "It raises R² by leaking the price.\n"
            "4. This turns a comparison between houses into an **intervention** on one."
        ),
        replies={
            "a": "The interval would be narrower. Would it be centred anywhere else?",
            "b": "That search would welcome price per square foot. Does a good score show an effect?",
        },
        hints=[
            "How else do houses with three bathrooms differ from houses with one?",
            "Which request does something about that?",
        ],
    ),
}
