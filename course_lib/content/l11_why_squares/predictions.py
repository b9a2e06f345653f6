"""The predictions of lesson 11."""

from course_lib.authoring import Question

ITEMS = {
    "wild_noise": Question(
        answer="a",
        why="Squaring lets the few houses that are far from the line count most. With absolute residuals, "
        "the many houses that are close to the line count for more, and they show well where it is.",
        replies={
            "b": "Least squares was better with normal noise. What does squaring do to a rare, very large "
            "residual?",
            "c": "The noise has the same standard deviation as before, but the two estimators treat a large "
            "residual very differently.",
        },
        hints=[
            "A residual that is ten times as large counts ten times as much for one estimator. How much "
            "does it count for the other?",
            "Which houses tell you most about the true line here: those close to it, or those far from it?",
        ],
        calculation={
            "a": "with_laplace['absolute'].std() < 0.95 * with_laplace['squares'].std()",
            "b": "with_laplace['squares'].std() < 0.95 * with_laplace['absolute'].std()",
            "c": "0.95 <= with_laplace['absolute'].std() / with_laplace['squares'].std() <= 1.05",
        },
    ),
    "typo_place": Question(
        answer="c",
        why="In the formula for the slope, each price is multiplied by its house's distance from the mean "
        "size. That distance is greatest for the largest and the smallest house.",
        replies={
            "a": "The mistake has the same size in each house. But does every price count equally in the "
            "formula for the slope?",
            "b": "A higher price in the middle raises the whole line a little. Does it make the line "
            "steeper?",
        },
        hints=[
            "The least-squares line always goes through the point of the mean size and the mean price.",
            "In lesson 01's formula for the slope, by what is each price multiplied?",
        ],
        calculation={
            "a": "np.allclose(abs(tilts), abs(tilts[0]))",
            "b": "abs(size[abs(tilts).argmax()] - size.mean()) < size.std()",
            "c": "size[abs(tilts).argmax()] in (size.min(), size.max())",
        },
    ),
    "fan_bias": Question(
        answer="a",
        why="The estimated slope is the true slope plus a sum of multiples of the error terms. Each error "
        "term has a mean of zero, however large its spread, so the estimator is still unbiased.",
        replies={
            "b": "A rich household's error term can pull the line up a long way. Is it any less likely to "
            "pull the line down?",
            "c": "Noise in y does not make a line flatter. A large error term is as likely to be positive "
            "as negative.",
        },
        hints=[
            "In lesson 08, the estimated slope was the true slope plus a sum with one term for each row's "
            "noise.",
            "What is the mean of each term in that sum? Does it depend on the spread of the noise?",
        ],
        calculation={
            "a": "abs(plain.mean() - 0.5) <= 0.2 * plain.std()",
            "b": "plain.mean() - 0.5 > 0.2 * plain.std()",
            "c": "plain.mean() - 0.5 < -0.2 * plain.std()",
        },
    ),
}
