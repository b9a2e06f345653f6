"""The predictions of lesson 14b."""

from course_lib.authoring import Question

ITEMS = {
    "random_walks": Question(
        answer="c",
        why="About four pairs in five are significant<!--? 0.74 < share < 0.86 -->. Each random walk drifts "
        "for a long time, and the test treats every month of that drift as new evidence.",
        replies={
            "a": "That is so when the test's assumptions are true. Are the error terms of neighbouring "
            "months independent here?",
            "b": "The test does go wrong, but by much more. Look at how long the random walk in the picture "
            "keeps moving in one direction.",
        },
        hints=[
            "Suppose that both series happen to drift upwards. What does a plot of y against x look like?",
            "Now suppose that one drifts upwards and the other downwards. Is the slope near zero then?",
        ],
        calculation={"a": "share < 0.1", "b": "0.1 <= share <= 0.5", "c": "share > 0.5"},
    ),
    "longer_walks": Question(
        answer="c",
        why="A longer random walk drifts further, so the slope does not settle at zero. But the classical "
        "standard error still shrinks as rows are added, and so t grows.",
        replies={
            "a": "More rows help when each row brings independent information. Do these rows?",
            "b": "The slopes do vary about as much as before. What happens to the classical standard error "
            "when there are more rows?",
        },
        hints=[
            "The t statistic is the slope divided by its standard error. Think about each of them "
            "separately.",
            "The classical formula assumes that four times as many rows hold four times as much information.",
        ],
        calculation={
            "a": "by_length['480 months'] - by_length['120 months'] < -3",
            "b": "abs(by_length['480 months'] - by_length['120 months']) <= 3",
            "c": "by_length['480 months'] - by_length['120 months'] > 3",
        },
    ),
    "shuffled_folds": Question(
        answer="c",
        why="Each held-out month lies between fitted months that are much like it. A flexible curve follows "
        "those months closely, and so it gets the best score.",
        replies={
            "a": "Cross-validation does not prefer a model for being simple. It only measures the RMSE on "
            "the "
            "held-out rows.",
            "b": "That often happens with independent rows. Here, how much does a held-out month differ from "
            "the months just before and after it?",
        },
        hints=[
            "After shuffling, where in time are the fitted rows, compared with a held-out row?",
            "Neighbouring residuals are alike. If a curve follows the noise of May and July, how well does "
            "it predict June?",
        ],
        calculation={
            "a": "degrees[shuffled.argmin()] == 1",
            "b": "degrees[shuffled.argmin()] in (2, 3)",
            "c": "degrees[shuffled.argmin()] in (4, 5)",
        },
    ),
}
