"""The predictions of lesson 14."""

from course_lib.authoring import Question

# Each of these is Python for the tests, and uses the lesson's variables.
PREDICTS_BETTER = "results.iloc[1, 0] < 0.9 * results.iloc[0, 0]"
DISTANCE_FROM_THE_EFFECT = "abs(results.iloc[1, 1] - effect)"
RATIO_OF_SLOPES = "fit_line(reported, fair['price'])[0] / fit_line(fair['spending'], fair['price'])[0]"
SHARE_OF_THE_GAP_CLOSED = (
    "(second[worst].mean() - first[worst].mean()) / (first.mean() - first[worst].mean())"
)

ITEMS = {
    "adding_clicks": Question(
        answer="a",
        why=(
            "A high price causes many clicks, so the clicks help to predict the price. But spending "
            "causes clicks too. To recover the price from the clicks, the model must subtract the "
            "clicks that came from spending. So the coefficient of spending becomes negative<!--? "
            "results.iloc[1, 1] < 0 -->. Cross-validation measures how well a model predicts, and "
            "cannot tell you whether a coefficient is a causal effect."
        ),
        replies={
            "b": "Take two houses with equal clicks. Much more was spent on one of them. What must "
            "be true of its price?",
            "c": "The fit does not know which column came first in time. Would knowing the clicks "
            "help you to guess the price?",
        },
        hints=[
            "Look at the arrows that point into clicks. A column can help to predict the price "
            "without causing it.",
            "Take the line of `build_town` that makes the clicks, and solve it for the price. What "
            "sign does spending have?",
        ],
        calculation={
            "a": f"{PREDICTS_BETTER} and {DISTANCE_FROM_THE_EFFECT} > 0.5",
            "b": f"{PREDICTS_BETTER} and {DISTANCE_FROM_THE_EFFECT} < 0.2",
            "c": f"not {PREDICTS_BETTER} and {DISTANCE_FROM_THE_EFFECT} < 0.2",
        },
    ),
    "noisy_feature": Question(
        answer="b",
        why=(
            "Some of the owners who report the most did not really spend that much, so their prices "
            "are not so high. The measurement errors spread the dots out to the left and the "
            "right, without moving them up or down. The fitted line becomes less steep."
        ),
        replies={
            "a": "That is true of measurement error in $y$. Here the error is in $x$, so it moves "
            "the dots to the left and the right.",
            "c": "Imagine measurement errors so large that the reports are almost pure noise. What "
            "slope would you find then?",
        },
        hints=[
            "Imagine dots that lie on a rising line. Now move each dot a random distance to the "
            "left or the right.",
            "The group of dots becomes wider. Does it become any taller?",
        ],
        calculation={
            "a": f"0.8 <= {RATIO_OF_SLOPES} <= 1.2",
            "b": f"0 < {RATIO_OF_SLOPES} < 0.8",
            "c": f"{RATIO_OF_SLOPES} > 1.2",
        },
    ),
    "worst_tenth": Question(
        answer="a",
        why=(
            "These houses had low scores for two reasons: poor condition, and negative measurement "
            "errors. A year later their condition is the same, but the measurement errors are new. "
            "So the scores rise, but they stay below the mean."
        ),
        replies={
            "b": "Over the whole town, the measurement errors average zero. Is that also true of the "
            "houses that were chosen for their low scores?",
            "c": "That would be right if a score were only noise. But these houses really are in "
            "worse condition than the others.",
        },
        hints=[
            "There are two reasons why a house can get a low score.",
            "Which of the two reasons still applies a year later?",
        ],
        calculation={
            "a": f"0.15 < {SHARE_OF_THE_GAP_CLOSED} < 0.85",
            "b": f"{SHARE_OF_THE_GAP_CLOSED} <= 0.15",
            "c": f"{SHARE_OF_THE_GAP_CLOSED} >= 0.85",
        },
    ),
    "referees_request": Question(
        answer="c",
        why=(
            "That analysis controls for likely confounders, and for nothing that is calculated from the "
            "price. Here is a judgement of the four "
            "claims.\n\n1. This is correct. It reports an association, and claims nothing more.\n2. A "
            "small p-value is evidence that the association is not due to chance. It does not rule "
            "out a **confounder**. Houses with more bathrooms are also larger and newer.\n3. The "
            "price per square foot is calculated from the outcome, so controlling for it is like "
            "controlling for a **collider**. It raises R² only because it contains the price.\n4. "
            "This treats a comparison between different houses as if it were an **intervention** on "
            "one house."
        ),
        replies={
            "a": "The confidence interval would be narrower. But would the bias be any smaller?",
            "b": "That search would keep the price per square foot. Does a low RMSE show that a "
            "coefficient is a causal effect?",
        },
        hints=[
            "In what other ways do houses with three bathrooms differ from houses with one?",
            "Which analysis allows for those differences?",
        ],
        calculation={
            # Nobody knows the true effect in Ames, so each request is tried in the made-up town.
            "a": "abs(fit('price ~ spending', town.sample(frac=10, replace=True, "
            "random_state=0)).w['spending'] - effect) < 0.2",
            "b": "abs(fit(cl.compare(['price ~ spending', sound, clicked, clicked + ' + condition'], "
            "town)['rmse'].idxmin(), town).w['spending'] - effect) < 0.2",
            "c": "abs(fit(sound, town).w['spending'] - effect) < 0.2",
        },
    ),
}
