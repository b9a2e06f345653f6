"""The predictions of lesson 07b."""

from course_lib.authoring import Question

ITEMS = {
    "share_of_draws": Question(
        answer=0.4,
        tolerance=0.03,
        calculation="np.mean(drawn == 2)",
        why="Each of the five houses is drawn about equally often, and two of them have 2 bedrooms. After a "
        "few draws the share can be far from two fifths. After many draws it is very close.",
        replies={
            0.2: "That is the share for one house. How many of the houses have 2 bedrooms?",
            0.25: "There are four different values, but they are not equally common. Count the houses.",
            40: "Give the share as a number between 0 and 1, and not as a percentage.",
        },
        hints=[
            "Every house has the same chance of being drawn.",
            "Divide the number of houses that have 2 bedrooms by the number of houses.",
        ],
    ),
    "area_of_a_range": Question(
        answer=0.3,
        calculation="sum(0.005 for price in range(100, 160))",
        why="The probability is the area of a rectangle. Its height is 0.005<!--given--> and its width is "
        "60<!--= 160 - 100 -->, so its area is 0.3<!--= 0.005 * 60 -->.",
        replies={
            0.005: "That is the height of the density. The probability is the area under it.",
            0.8: "The width of the range is the difference between its two ends.",
            30: "Give the probability as a number between 0 and 1, and not as a percentage.",
        },
        hints=["Draw the density over this range. What shape is below it?", "Multiply height by width."],
    ),
    "variance_of_a_multiple": Question(
        answer=18,
        calculation="np.var(3 * np.array([1, 2, 3, 4, 5]) + 5)",  # these five values have a variance of 2
        why="Multiplying by 3 multiplies the variance by 9, which gives 18<!--= 3**2 * 2 -->. Adding 5 moves "
        "every cost by the same amount, so it does not change the variance.",
        replies={
            6: "Multiplying by 3 multiplies every deviation by 3. What happens to the squared deviations?",
            11: "That is the rule for the expected value. The rule for the variance is different.",
            23: "Adding 5 to every cost does not move the costs further apart.",
        },
        hints=[
            "Use the rule for Var(aY + c), with a = 3 and c = 5.",
            "Only one of the two constants matters.",
        ],
    ),
    "zero_correlation": Question(
        answer="c",
        calculation={
            "a": "abs(cl.covariance(evenly_spaced, evenly_spaced**2)) > 1e-9",
            "b": "abs(np.corrcoef(sizes[first], prices[second])[0, 1]) > 0.02",
            "c": "abs(cl.covariance(evenly_spaced, evenly_spaced**2)) < 1e-9",
        },
        why="Correlation measures only how closely the points follow a straight line. If V is the square of "
        "U, and U is symmetric around zero, then U tells you V exactly. Yet the positive and the negative "
        "products cancel, so the correlation is zero.",
        replies={
            "a": "Imagine points that lie on a curve like the letter U. Do they rise or fall on average?",
            "b": "Independent variables do have a correlation of zero. Are they the only ones that do?",
        },
        hints=[
            "A correlation of zero means that the positive and the negative products cancel.",
            "Could they cancel for points that follow a curve?",
        ],
    ),
    "spread_of_a_sum": Question(
        answer=5,
        calculation="np.add.outer([-3, 3], [-4, 4]).std()",
        why="The variances are 9 and 16<!--= 3**2, 4**2 -->, and they add up to 25<!--= 3**2 + 4**2 -->. The "
        "standard deviation is the square root of that, which is 5. It is less than 3 + 4, because one cost "
        "is often low when the other is high.",
        replies={
            7: "Standard deviations do not add. Turn them into variances first.",
            25: "That is the variance of the total. Take its square root.",
            3.5: "That is the mean of the two standard deviations. A total varies more than each part.",
        },
        hints=[
            "The rule for a sum is about variances, and a variance is the square of a standard deviation.",
            "Square both numbers, add the squares, and take the square root.",
        ],
    ),
    "houses_needed": Question(
        answer=400,
        tolerance=0.01,
        calculation="next(m for m in range(1, 1000) if prices.std() / np.sqrt(m) <= 4)",
        why="The standard error must be divided by 4. So the square root of m must be 4 times as large, and "
        "m must be 16<!--= 4**2 --> times as large. That makes 400<!--= 16 * 25 --> houses.",
        replies={
            100: "Four times as many houses divide the standard error only by the square root of 4.",
            50: "The square root of m must be 4 times as large. What must happen to m itself?",
            16: "That is how many times larger the sample must be. How many houses is that?",
        },
        hints=[
            "By what number must the standard error be divided?",
            "The formula divides by the square root of m. So square that number.",
        ],
    ),
    "shape_of_means": Question(
        answer="b",
        calculation={
            "a": "np.mean(cl.standardize(simulate_means(100))[0] ** 3) > 1",
            "b": "abs(np.mean(cl.standardize(simulate_means(100))[0] ** 3)) < 0.3",
            "c": "np.histogram(simulate_means(100), 5)[0].min() > 1000",
        },
        why="A mean is a sum of many independent prices, divided by a constant. One very expensive house is "
        "only a small part of that sum. So the long tail almost disappears, and the shape is nearly normal.",
        replies={
            "a": "That is true for samples of one house. How far can one house move the mean of many?",
            "c": "A flat shape would make an extreme mean as likely as a typical one. Is that plausible?",
        },
        hints=[
            "A mean is a sum divided by a constant.",
            "What shape did the sum of many small effects have?",
        ],
    ),
    "rows_in_a_bootstrap_sample": Question(
        answer="b",
        calculation={"a": "share_drawn > 0.85", "b": "0.5 < share_drawn <= 0.85", "c": "share_drawn <= 0.5"},
        why="Many draws pick a row that has already been picked, so about 37%<!--= (1 - 1 / 400) ** 400 --> "
        "of the rows are never picked at all. The other 63%<!--= 1 - (1 - 1 / 400) ** 400 --> appear.",
        replies={
            "a": "There are as many draws as rows. So each repeat means that another row is left out.",
            "c": "Early draws nearly always pick a new row. Repeats become common only later.",
        },
        hints=["Try a sample of two rows. List its four possible bootstrap samples.", "Then try three rows."],
    ),
}
