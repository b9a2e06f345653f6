"""The predictions of lesson 12."""

from course_lib.authoring import Question

ITEMS = {
    "null_p_values": Question(
        answer="a",
        why="When H₀ is true, the real data are like one more shuffle. They are among the steepest tenth of "
        "the shuffles in one town in ten, and the same is true of every other tenth.",
        replies={
            "b": "A p-value near 1 needs a slope that is closer to zero than almost every shuffle's slope. "
            "Would that happen often?",
            "c": "Most slopes are near the middle of their histogram. But a p-value is not a slope. It is "
            "the share of the shuffles that are at least as steep.",
        },
        hints=[
            "If price is unrelated to age, is there anything special about the real order of the prices?",
            "How often would the real data be among the steepest tenth of the shuffles? How often would "
            "they be in the next tenth?",
        ],
        calculation={
            "a": "np.ptp(np.histogram(null_p, 5, (0, 1))[0] / len(null_p)) < 0.06",
            "b": "np.mean(null_p > 0.75) > 0.5",
            "c": "np.mean(abs(null_p - 0.5) < 0.15) > 0.5",
        },
    ),
    "one_new_house": Question(
        answer="b",
        why="More rows tell you more exactly where the true line is. They tell you nothing about the error "
        "term of the next house.",
        replies={
            "a": "The standard error of the slope shrinks like that. But if you knew the true line exactly, "
            "would you know the price of the next house?",
            "c": "Not even a standard error shrinks that fast. And if you knew the true line exactly, would "
            "you know the price of the next house?",
        },
        hints=[
            "A predicted price can be wrong because the line is wrong. What is the other reason?",
            "Which of the two reasons becomes less important when you have more rows?",
        ],
        calculation={
            "a": "0.03 < widths['2,400 sales'] / widths['24 sales'] < 0.3",
            "b": "widths['2,400 sales'] / widths['24 sales'] > 0.7",
            "c": "widths['2,400 sales'] / widths['24 sales'] < 0.03",
        },
    ),
    "twenty_columns": Question(
        answer=0.64,
        tolerance=0.02,
        why="The probability that none of the twenty is significant is 0.95²⁰ = 0.36<!--= 0.95, 0.95**20 "
        "-->. "
        "So the probability that at least one is significant is 0.64<!--= 1 - 0.95**20 -->.",
        replies={
            0.05: "That is the probability for one column. You are testing twenty.",
            1: "Twenty times 0.05<!--given--> is the mean number of significant columns. Some searches find "
            "two or more, and some find none.",
            0.36: "That is the probability that none of the columns is significant.",
            64: "That is the answer as a percentage. Give it as a number between 0 and 1.",
        },
        hints=[
            "Start with the probability that one column is not significant.",
            "The columns are independent. What is the probability that none of the twenty is significant?",
        ],
        calculation="np.mean(abs(slope_t(price, np.random.default_rng(0).normal(size=(200_000, "
        "len(price))))).reshape(-1, 20).max(axis=1) > t_multiplier(22))",
    ),
}
