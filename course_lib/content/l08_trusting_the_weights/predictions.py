"""The predictions of lesson 08."""

from course_lib.authoring import Question

# Each of these is Python for the tests, and uses the lesson's variables.
SLOPE_AT_ONE_SIZE = (
    "np.mean([cl.fit_line(band['bedrooms'], band['price'])[0] for band in list(bands.values())[1:]])"
)
GROUPED_OVER_SINGLE = "(by_group['by neighbourhood'] / by_group['by house'])"
CORRELATION_OF_REFITS = "np.corrcoef(pairs.T)[0, 1]"

ITEMS = {
    "same_size": Question(
        answer="c",
        calculation={
            "a": f"{SLOPE_AT_ONE_SIZE} > alone / 2",
            "b": f"abs({SLOPE_AT_ONE_SIZE}) <= alone / 2",
            "c": f"{SLOPE_AT_ONE_SIZE} < -alone / 2",
        },
        why="Over all sizes, the price rises with the number of bedrooms. Within each range of sizes, it "
        "falls. At a fixed size, more bedrooms mean smaller rooms, and in Ames such houses sell for less.",
        replies={
            "a": "That number compares houses of all sizes, and houses with more bedrooms are larger too.",
            "b": "That would be true if bedrooms mattered only because larger houses have more of them. "
            "Look again at the fit to Ames at the end of lesson 06.",
        },
        hints=[
            "In a fit with several features, each coefficient holds the other features fixed.",
            "Lesson 06 used size, bedrooms and age together. What was the sign for bedrooms?",
        ],
    ),
    "four_times_the_rows": Question(
        answer=0.5,
        calculation="np.sqrt(np.divide(*[np.linalg.inv(A.T @ A)[1, 1] "
        "for A in map(design_matrix, [np.tile(sizes, 4), sizes])]))",
        why="Sₓₓ has one term for each house, so it becomes 4 times as large. The standard error is divided "
        "by the square root of 4, so it is halved. The same is true for the standard error of a mean.",
        replies={
            0.25: "That is what happens to the variance. The standard error is its square root.",
            1: "The noise stays the same, but Sₓₓ is a sum over the houses, so it grows.",
            2: "More houses make the slope vary less, so the number must be below 1.",
        },
        hints=[
            "Sₓₓ is a sum with one term for each house. What happens to it?",
            "The formula divides σ by the square root of Sₓₓ.",
        ],
    ),
    "whole_neighbourhoods": Question(
        answer="a",
        calculation={
            "a": f"{GROUPED_OVER_SINGLE}.min() > 1.2",
            "b": f"abs({GROUPED_OVER_SINGLE} - 1).max() <= 0.2",
            "c": f"{GROUPED_OVER_SINGLE}.max() < 0.8",
        },
        why="A second house in the same neighbourhood partly repeats the information from the first. So "
        "these sales hold less information than the same number of independent sales. Drawing single houses "
        "ignores this, and gives standard errors that are too small.",
        replies={
            "b": "There are as many rows. But does each row give as much new information?",
            "c": "Error terms that are similar do not cancel. They all move the fit in the same direction.",
        },
        hints=[
            "Imagine that all the houses in a neighbourhood were exact copies of each other.",
            "How many different houses would you really have?",
        ],
    ),
    "cloud_direction": Question(
        answer="b",
        calculation={
            "a": f"{CORRELATION_OF_REFITS} > 0.2",
            "b": f"{CORRELATION_OF_REFITS} < -0.2",
            "c": f"abs({CORRELATION_OF_REFITS}) <= 0.2",
        },
        why="Large houses also have many bedrooms. If one coefficient is higher in a refit, the other must "
        "be lower, or the predictions for those houses would be too high. So the points in the figure lie "
        "along the contours of the cost. (This model leaves out age, so its coefficients differ from those "
        "in part 1.)",
        replies={
            "a": "Large houses also have many bedrooms. If both coefficients were higher, what would happen "
            "to the predictions for those houses?",
            "c": "That is usually true for features that are not correlated. These two can both explain the "
            "same part of the price.",
        },
        hints=[
            "Every refit must still predict about the same prices.",
            "Suppose that size adds more to the price of a large house. What must its bedrooms add?",
        ],
    ),
}
