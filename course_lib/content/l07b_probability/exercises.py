"""Lesson 07b: probability, and the sampling distribution of a mean."""

import numpy as np

from course_lib.arguments import Rows, Vector
from course_lib.authoring import Case, Exercise, Item, Mistake
from course_lib.probability import covariance, sample_means, standard_error_of_mean, variance

POPULATIONS: list[Case] = [
    {"x": [1, 2, 6], "y": [2, 9, 4]},
    {"x": [4, 0, 1, 7], "y": [1, 8, 6, 2]},
    {"x": [-2, 5, 3, 0.5, 9, 4], "y": [-3, 1.5, 12, 4, 7, -6]},
]
SAMPLES: list[Case] = [
    {"y": [2, 9, 4], "draws": np.array([[0, 1], [2, 2], [1, 2], [0, 0]])},
    {"y": [1, 8, 6, 2, 13], "draws": np.array([[4, 0, 0], [1, 3, 2], [2, 4, 1]])},
    {"y": [-3, 1.5, 12, 4, 7, -6], "draws": np.array([[5, 2, 2, 0, 1], [3, 4, 0, 2, 4]])},
]

SUMMED = Mistake(
    "summed_not_averaged",
    "The result is a sum, with one term for each value. Divide it by the number of values to get a mean.",
    edit=("np.mean(", "np.sum("),
    report="added the terms, but did not divide by their number",
)
AS_A_SAMPLE = Mistake(
    "divided_by_one_fewer",
    "You divided by m − 1, which is for estimating from a sample. These values are the whole population, "
    "so divide by m.",
    report="divided by m − 1 for a whole population",
)


def variance_by_a_loop(y: Vector) -> float:
    total = 0.0
    for value in y:
        total += (value - sum(y) / len(y)) ** 2
    return total / len(y)


def variance_from_the_mean_square(y: Vector) -> float:
    return float(np.mean(y**2) - np.mean(y) ** 2)


def covariance_by_a_dot_product(x: Vector, y: Vector) -> float:
    return float((x - np.mean(x)) @ (y - np.mean(y)) / len(x))


def covariance_from_the_mean_product(x: Vector, y: Vector) -> float:
    return float(np.mean(x * y) - np.mean(x) * np.mean(y))


def sample_means_by_a_loop(y: Vector, draws: Rows) -> Vector:
    return np.array([y[rows].mean() for rows in draws])


def sample_means_from_sums(y: Vector, draws: Rows) -> Vector:
    return np.sum(y[draws], axis=1) / draws.shape[1]


def standard_error_from_the_variance(y: Vector) -> float:
    return np.sqrt(np.var(y, ddof=1) / len(y))


def standard_error_from_the_deviations(y: Vector) -> float:
    m = len(y)
    return (np.sum((y - y.mean()) ** 2) / (m - 1)) ** 0.5 / m**0.5


ITEMS: dict[str, Item] = {
    "variance": Exercise(
        reference=variance,
        cases=POPULATIONS,
        why="Squaring makes every deviation count as positive, so deviations on opposite sides of the mean "
        "cannot cancel.",
        hints=[
            "First make an array of the deviations: subtract the mean of y from y.",
            "Square the deviations with ** 2, and then take the mean of the squares.",
        ],
        mistakes=[
            SUMMED,
            AS_A_SAMPLE.by(("np.mean(deviations**2)", "np.sum(deviations**2) / (len(y) - 1)")),
            Mistake(
                "standard_deviation",
                "That is the standard deviation. The variance is the number before you take the square root.",
                edit=("np.mean(deviations**2)", "np.sqrt(np.mean(deviations**2))"),
                report="returned the standard deviation in place of the variance",
            ),
            Mistake(
                "not_centred",
                "You squared the values themselves. Subtract their mean first, and square the deviations.",
                edit=("y - y.mean()", "y"),
                report="did not subtract the mean",
            ),
            Mistake(
                "deviations_cancel",
                "The result is zero, because positive and negative deviations cancel. Square each deviation "
                "before you take the mean.",
                edit=[("deviations**2", "deviations"), ("deviations**2)", "deviations) ** 2")],
                report="took the mean of the deviations before squaring them",
            ),
            Mistake(
                "absolute_deviations",
                "That is the mean of the absolute deviations. The variance uses their squares.",
                edit=("deviations**2", "np.abs(deviations)"),
                report="used absolute deviations in place of squared ones",
            ),
        ],
        other_answers=[variance_by_a_loop, variance_from_the_mean_square],
    ),
    "covariance": Exercise(
        reference=covariance,
        cases=POPULATIONS,
        why="A product is positive when the two deviations have the same sign. So the mean product says "
        "whether x and y tend to be high together.",
        hints=[
            "Make two arrays of deviations. Subtract the mean of x from x, and the mean of y from y.",
            "Multiply the two arrays with *, and take the mean of the products.",
        ],
        mistakes=[
            SUMMED,
            AS_A_SAMPLE.by(("np.mean(products)", "np.sum(products) / (len(y) - 1)")),
            Mistake(
                "not_centred",
                "You multiplied the values themselves. Subtract each array's own mean first.",
                edit=("(x - x.mean()) * (y - y.mean())", "x * y"),
                report="did not subtract the means",
            ),
            Mistake(
                "means_multiplied",
                "The result is zero, because the mean of each array of deviations is zero. Multiply the "
                "deviations in pairs first, and take the mean afterwards.",
                edit=("(x - x.mean()) * (y - y.mean())", "np.mean(x - x.mean()) * np.mean(y - y.mean())"),
                report="took the means of the deviations before multiplying them",
            ),
            Mistake(
                "products_squared",
                "Do not square the products. Their signs show whether x and y move in the same direction.",
                edit=("np.mean(products)", "np.mean(products**2)"),
                report="squared the products of the deviations",
            ),
            Mistake(
                "signs_removed",
                "Keep the sign of each product. A covariance is negative when one variable tends to be high "
                "where the other is low.",
                edit=("np.mean(products)", "np.mean(np.abs(products))"),
                report="removed the signs of the products",
            ),
            Mistake(
                "correlation",
                "That is the correlation. The covariance is not divided by the standard deviations.",
                edit=("np.mean(products)", "np.mean(products) / (x.std() * y.std())"),
                report="returned the correlation in place of the covariance",
            ),
        ],
        other_answers=[covariance_by_a_dot_product, covariance_from_the_mean_product],
    ),
    "sample_means": Exercise(
        reference=sample_means,
        cases=SAMPLES,
        why="Each sample gives one mean. A histogram of many such means shows the sampling distribution.",
        hints=[
            "You can loop over draws. Each item is an array of positions, and y[positions] is one sample.",
            "Collect the mean of each sample in a list, and turn the list into an array with np.array.",
        ],
        mistakes=[
            Mistake(
                "mean_of_positions",
                "You took the means of the row numbers. Use the row numbers to pick values from y first.",
                edit=("y[draws]", "draws"),
                report="took the means of the row numbers, and not of the values",
            ),
            Mistake(
                "one_mean_for_all",
                "You took one mean of all the samples together. Return a separate mean for each sample.",
                edit=("axis=1", ""),
                report="took one mean of all the samples together",
            ),
            Mistake(
                "means_of_columns",
                "You took the mean of each column, which mixes different samples. Each sample is a row.",
                edit=("axis=1", "axis=0"),
                report="took the means down the columns",
            ),
            SUMMED.by((".mean(", ".sum(")),
            Mistake(
                "divided_by_population_size",
                "You divided each sum by the size of the population. Divide it by the size of the sample.",
                edit=(".mean(axis=1)", ".sum(axis=1) / len(y)"),
                report="divided by the size of the population",
            ),
            Mistake(
                "divided_by_number_of_samples",
                "You divided each sum by the number of samples. Divide it by the size of one sample.",
                edit=(".mean(axis=1)", ".sum(axis=1) / len(draws)"),
                report="divided by the number of samples",
            ),
        ],
        other_answers=[sample_means_by_a_loop, sample_means_from_sums],
    ),
    "standard_error_of_mean": Exercise(
        reference=standard_error_of_mean,
        cases=POPULATIONS,
        planted=("np.sqrt(len(y))", "len(y)"),
        why="The variance of a mean is σ² divided by m. The standard error is the square root of that, so "
        "the standard deviation is divided by the square root of m.",
        hints=[
            "With four times as many houses, the standard error should be halved. What does this code do?",
            "Compare the code with the formula for the estimated standard error, earlier in this part.",
        ],
        mistakes=[
            Mistake(
                "standard_deviation",
                "That is the standard deviation of single values. A mean varies less than they do.",
                edit=(" / np.sqrt(len(y))", ""),
                report="returned the standard deviation of single values",
            ),
            Mistake(
                "variance_of_mean",
                "That is the variance of the mean. The standard error is its square root.",
                edit=("y.std(ddof=1) / np.sqrt(len(y))", "y.var(ddof=1) / len(y)"),
                report="returned the variance of the mean",
            ),
            Mistake(
                "population_deviation",
                "Keep ddof=1. The values are a sample, so their variance divides by m − 1.",
                edit=("ddof=1", ""),
                report="divided a sample's sum of squares by m",
            ),
        ],
        other_answers=[standard_error_from_the_variance, standard_error_from_the_deviations],
    ),
}
