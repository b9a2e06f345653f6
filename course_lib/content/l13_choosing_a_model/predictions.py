"""The predictions of lesson 13."""

from course_lib.authoring import Question

ITEMS = {
    "average_curve": Question(
        answer="a",
        why=(
            "The straight lines are close to one another, but none can follow the bends, so their "
            "average cannot either. The curves of degree 9 are very different from one another. "
            "Some are too high where others are too low, so their average is close to the true "
            "curve. This does not make degree 9 a good choice, because in real life you get only "
            "one of those curves."
        ),
        replies={
            "b": "A *single* curve of degree 3 is usually closer to the truth than a single curve of "
            "degree 9. But what does averaging do to differences that come from noise?",
            "c": "The lines are very similar to one another. But can an average of straight lines "
            "have the shape of an S?",
        },
        hints=[
            "A curve can be wrong because the model is too simple, which happens in every sample. "
            "Or it can be wrong because of the noise, which changes from sample to sample.",
            "Averaging removes only the second of those problems. Which model suffers least from the first?",
        ],
        calculation={
            "a": "np.argmin([cl.bias_variance(fits[degree], truth)[0] for degree in (9, 3, 1)]) == 0",
            "b": "np.argmin([cl.bias_variance(fits[degree], truth)[0] for degree in (9, 3, 1)]) == 1",
            "c": "np.argmin([cl.bias_variance(fits[degree], truth)[0] for degree in (9, 3, 1)]) == 2",
        },
    ),
    "same_channels": Question(
        answer="b",
        why=(
            "Neighbouring channels are almost copies of one another, so the noise in the sample "
            "decides which of them the lasso keeps. The predictions are almost the same either way. "
            "So a coefficient of zero does not show that a channel is unrelated to fat."
        ),
        replies={
            "a": "That would happen if no other channel could take the place of a useful one. How "
            "strongly are the channels correlated?",
            "c": "The coefficients do change greatly. But if one channel is replaced by another that "
            "is almost the same, how much does a prediction change?",
        },
        hints=[
            "Two neighbouring channels are almost the same column.",
            "If the lasso kept one of them in place of the other, how much would a prediction change?",
        ],
        calculation={
            "a": "shared / np.count_nonzero(labs['yours']) >= 0.67",
            "b": "shared / np.count_nonzero(labs['yours']) < 0.67 and lab_rmse['theirs'] < 2 * "
            "lab_rmse['yours']",
            "c": "lab_rmse['theirs'] > 0.8 * fat[120:].std()",
        },
    ),
    "after_selection": Question(
        optional=True,
        answer="a",
        why=(
            "The search picks the feature whose slope is the most standard errors away from zero. "
            "So its interval contains zero only if the intervals of all forty features do. The "
            "probability of that is about $0.95^{40} = 0.13$<!--= 0.95, 0.95**40 -->. The fresh "
            "rows played no part in the choice, so their intervals work as they should."
        ),
        replies={
            "b": "That would be right if the search chose from five or six features<!--? 0.95**6 < "
            "0.75 < 0.95**5 -->. Here it chooses from forty.",
            "c": "That is right for a feature that you chose before you saw the data. This feature "
            "was chosen because its slope was far from zero.",
        },
        hints=[
            "For each feature, the interval fails to contain zero in about one sample out of twenty.",
            "Suppose that this happens for one of the forty features. Which feature will the search pick?",
        ],
        calculation={
            "a": "sum(same_rows) < 40",
            "b": "60 < sum(same_rows) < 85",
            "c": "sum(same_rows) >= 85",
        },
    ),
}
