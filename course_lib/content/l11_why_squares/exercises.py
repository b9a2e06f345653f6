"""Lesson 11: the noise chooses the loss, and one row can move a fit."""

import math
from typing import Any

import numpy as np
from numpy.linalg import inv, lstsq, pinv

from course_lib.arguments import Matrix, Vector
from course_lib.authoring import Case, Exercise, Item, Mistake
from course_lib.content.common.cases import LINES, MORE_ROWS_THAN_PARAMETERS, adding
from course_lib.content.common.other_answers import ones
from course_lib.likelihood import cooks_distance, leverage, log_likelihood, weighted_least_squares
from course_lib.regression import fit_line, normal_equation


def town_slopes(x: Vector, w: float, b: float, noises: Matrix) -> Vector:
    """Return the least-squares slope in each town. (w, b) is the true line, and a row of noises is a town."""
    slopes = []
    for noise in noises:
        slope, _ = fit_line(x, w * x + b + noise)
        slopes.append(slope)
    return np.array(slopes)


def laplace_log_likelihood(errors: Vector, c: float) -> float:
    """Return ℓ for a line whose residuals are `errors`, if the noise is Laplace with scale c."""
    return -len(errors) * np.log(2 * c) - np.sum(np.abs(errors)) / c


def _noises(case: Case) -> Matrix:
    """Return small whole numbers for a few towns, never as many towns as houses."""
    m = case["m"]
    return np.random.default_rng(m).integers(-5, 6, (2 + m // 4, m)).astype(float)


def _uneven(case: Case) -> Vector:
    return np.resize([1.0, 4, 2, 9, 3], case["m"])


def _large_residuals(errors: list[float], c: float) -> Case:
    """Return residuals whose densities each fit in a float, though their product does not."""
    return {"errors": np.array(errors, dtype=float), "c": float(c), "sizes": {"m": len(errors)}}


_SUM_OF_THE_LOGARITHMS = "-len(errors) * np.log(2 * c) - np.sum(np.abs(errors)) / c"
_DENSITIES = "np.exp(-np.abs(errors) / c) / (2 * c)"

_SIGN_FLIPPED = Mistake(
    "sign_flipped",
    "That is −ℓ. Larger residuals should make the log-likelihood lower.",
    report="returned minus the log-likelihood",
)


# Wrong answers that are no small edit of a reference.


def ones_not_weighted(X: Matrix, y: Vector, omega: Vector) -> tuple[Vector, float]:
    return normal_equation(np.sqrt(omega)[:, None] * X, np.sqrt(omega) * y)


def X_and_y_times_omega(X: Matrix, y: Vector, omega: Vector) -> tuple[Vector, float]:
    return normal_equation(omega[:, None] * X, omega * y)


def product_underflows(errors: Vector, c: float) -> float:
    densities = np.exp(-np.abs(errors) / c) / (2 * c)
    return np.log(np.prod(densities))


# Right answers that are written unlike the references.


def slopes_at_once(x: Any, w: Any, b: Any, noises: Any) -> Any:
    return np.polyfit(x, (w * x + b + noises).T, 1)[0]


def slopes_from_covariance(x: Any, w: Any, b: Any, noises: Any) -> Any:
    return [w + np.cov(x, noise)[0, 1] / np.var(x, ddof=1) for noise in noises]


def log_densities(X: Any, y: Any, w: Any, b: Any, sigma: Any) -> Any:
    from scipy import stats

    return stats.norm.logpdf(y, X @ w + b, sigma).sum()


def log_likelihood_loop(X: Any, y: Any, w: Any, b: Any, sigma: Any) -> Any:
    return sum(-math.log(2 * math.pi * sigma**2) / 2 - (e / sigma) ** 2 / 2 for e in X @ w + b - y)


def diagonal_of_the_hat(X: Any) -> Any:
    return np.diag(ones(X) @ pinv(ones(X)))


def leverage_by_nudging(X: Any) -> Any:
    A = ones(X)
    return [A[i] @ lstsq(A, nudge)[0] for i, nudge in enumerate(np.eye(len(X)))]


def cook_by_refitting(X: Any, y: Any) -> Any:
    A = ones(X)
    theta, (rss,), *_ = lstsq(A, y)
    moves = [A @ (lstsq(np.delete(A, i, 0), np.delete(y, i))[0] - theta) for i in range(len(y))]
    return [move @ move / (len(theta) * rss / (len(y) - len(theta))) for move in moves]


def cook_from_studentised_residuals(X: Any, y: Any) -> Any:
    P = ones(X) @ pinv(ones(X))
    h, e = np.diag(P), y - P @ y
    return e**2 / (e @ e / (len(y) - h.sum()) * (1 - h)) * h / (1 - h) / h.sum()


def rows_rescaled(X: Any, y: Any, omega: Any) -> Any:
    b, *w = lstsq(ones(X) * np.sqrt(omega)[:, None], y * np.sqrt(omega))[0]
    return w, b


def with_the_diagonal_matrix(X: Any, y: Any, omega: Any) -> Any:
    A, weights = ones(X), np.diag(omega)
    theta = inv(A.T @ weights @ A) @ A.T @ weights @ y
    return theta[1:], theta[0]


def logs_then_sum(errors: Any, c: Any) -> Any:
    return np.sum(np.log(np.exp(-np.abs(errors) / c) / (2 * c)))


def laplace_from_scipy(errors: Any, c: Any) -> Any:
    from scipy import stats

    return stats.laplace.logpdf(errors, scale=c).sum()


ITEMS: dict[str, Item] = {
    "town_slopes": Exercise(
        reference=town_slopes,
        cases=adding(LINES, noises=_noises),
        why="The sizes and the true line are the same in every town. Only the error terms are new.",
        hints=[
            "Loop over noises. Each item holds one town's error terms, with one number for each house.",
            "A town's prices are the heights of the true line plus its error terms. Pass x and those prices "
            "to fit_line.",
        ],
        mistakes=[
            Mistake(
                "noise_left_out",
                "Every town gives the true slope exactly. Do its prices include the noise?",
                edit=(" + noise", ""),
                report="left out the noise",
            ),
            Mistake(
                "line_left_out",
                "You fitted the noise alone. A price is the true line plus the noise.",
                edit=("w * x + b + noise", "noise"),
                report="fitted the noise without the true line",
            ),
            Mistake(
                "noise_on_the_feature",
                "The noise is added to the size, and so it is multiplied by w. Add it to the price.",
                edit=("w * x + b + noise", "w * (x + noise) + b"),
                report="added the noise to the size, not the price",
            ),
            Mistake(
                "same_town_each_time",
                "Every town has the first town's noise. Each town needs its own row of noises.",
                edit=("b + noise", "b + noises[0]"),
                report="gave every town the same noise",
            ),
            Mistake(
                "intercepts_kept",
                "fit_line returns the slope and then the intercept. Keep only the slope.",
                edit=[("slope, _ =", "slope ="), ("slope, _ =", "_, slope =")],
                report="kept the intercepts when asked for the slopes",
            ),
            Mistake(
                "truth_overwritten",
                "Each town is built on the last town's fit. Give the fitted slope a new name, so that "
                "w stays true.",
                edit={"slope, _ =": "w, b =", "append(slope)": "append(w)"},
                report="wrote each fit over the true slope",
            ),
        ],
        other_answers=[slopes_at_once, slopes_from_covariance],
    ),
    "log_likelihood": Exercise(
        reference=log_likelihood,
        cases=adding(sigma=[3.0, 0.5, 5.0, 1.5, 4.0]),
        why="Each row adds the logarithm of its own density, which is a constant minus its squared residual "
        "divided by 2σ².",
        hints=[
            "The residuals are y minus the predictions. np.pi is π, and np.log is the natural logarithm.",
            "Work out the logarithm of the density for every row, and add them up.",
        ],
        mistakes=[
            Mistake(
                "likelihood_not_logged",
                "That is the likelihood L itself. Return its logarithm, which is a sum.",
                edit={"return ": "return np.exp(", "(2 * sigma**2)": "(2 * sigma**2))"},
                report="returned the likelihood, not its logarithm",
            ),
            Mistake(
                "constant_dropped",
                "The term with the logarithm is missing. It does not change which line is best, but it is "
                "part of ℓ.",
                edit=("-len(y) * np.log(sigma * np.sqrt(2 * np.pi)) - ", "-"),
                report="dropped the constant from the log-likelihood",
            ),
            Mistake(
                "constant_counted_once",
                "The term with the logarithm is counted only once. It appears once for every row.",
                edit=("-len(y) * np.log(sigma * np.sqrt(2 * np.pi))", "-np.log(sigma * np.sqrt(2 * np.pi))"),
                report="counted the constant once, not once a row",
            ),
            Mistake(
                "sigma_not_squared",
                "The squared residuals are divided by σ. They are in squared dollars, so what should divide "
                "them?",
                edit=("sigma**2", "sigma"),
                report="divided by σ, not σ²",
            ),
            Mistake(
                "sigma_multiplies",
                "Python reads a / 2 * c as (a / 2) · c, so σ² multiplies the RSS instead of dividing it. "
                "Where do the brackets go?",
                edit=("(2 * sigma**2)", "2 * sigma**2"),
                report="left out the brackets round 2σ²",
            ),
            Mistake(
                "half_dropped",
                "The term with the squared residuals is twice as large as it should be. Look again at "
                "what divides them in the density.",
                edit=("(2 * sigma**2)", "sigma**2"),
                report="dropped the 2 from 2σ²",
            ),
            Mistake(
                "errors_averaged",
                "The squared residuals are averaged. The logarithm of a product is a sum, so each row adds "
                "its own term.",
                edit=("np.sum", "np.mean"),
                report="averaged the squared residuals where they should sum",
            ),
            _SIGN_FLIPPED.by({"-len(y)": "len(y)", " - np.sum": " + np.sum"}),
            Mistake(
                "averaged_not_summed",
                "That is the mean of the rows' log-likelihoods. Add them up instead.",
                edit={"len(y) * ": "", "np.sum": "np.mean"},
                report="averaged where they should sum",
            ),
        ],
        other_answers=[log_densities, log_likelihood_loop],
    ),
    "leverage": Exercise(
        reference=leverage,
        cases=MORE_ROWS_THAN_PARAMETERS,
        why="The leverages are the diagonal of the hat matrix P. That matrix is made from A alone, so y is "
        "not needed.",
        hints=[
            "The predictions are ŷ = Py. Which entry of P says how much the prediction for row i follows "
            "y[i]?",
            "Build A with design_matrix. np.linalg.inv inverts a matrix, and np.diag picks out its diagonal.",
        ],
        mistakes=[
            Mistake(
                "whole_hat_matrix",
                "That is the whole of P. A row's leverage is only the entry that links its own y to its own "
                "prediction.",
                edit=("np.sum(A * B.T, axis=1)", "A @ B"),
                report="returned the whole hat matrix, not its diagonal",
            ),
            Mistake(
                "hat_rows_summed",
                "These are all 1, because each row of P adds up to 1. Only one entry in that row is the "
                "leverage.",
                edit=("A * B.T", "A @ B"),
                report="summed the rows of the hat matrix",
            ),
            Mistake(
                "no_column_of_ones",
                "The column of ones is missing, so these are the leverages of a fit with no "
                "intercept. Use A.",
                edit=("design_matrix(X)", "X"),
                report="left out the column of ones",
            ),
            Mistake(
                "pull_on_the_mean_missing",
                "Each leverage is too small by 1/m. A row also changes the mean of y, and centring X leaves "
                "that out. Use A.",
                edit=("design_matrix(X)", "X - X.mean(axis=0)"),
                report="left the term 1/m out of the leverage",
            ),
            Mistake(
                "gram_not_inverted",
                "AᵀA is not inverted. A leverage lies between 1/m and 1.",
                edit=("np.linalg.solve(A.T @ A, A.T)", "A.T @ A @ A.T"),
                report="did not invert AᵀA for the leverage",
            ),
            Mistake(
                "entries_inverted",
                "You divided 1 by each entry of AᵀA. The inverse of a matrix is different: use "
                "np.linalg.inv.",
                edit=("np.linalg.solve(A.T @ A, A.T)", "1 / (A.T @ A) @ A.T"),
                report="inverted each entry of AᵀA, not the matrix",
            ),
        ],
        other_answers=[diagonal_of_the_hat, leverage_by_nudging],
    ),
    "weighted_least_squares": Exercise(
        optional=True,
        reference=weighted_least_squares,
        cases=adding(MORE_ROWS_THAN_PARAMETERS, omega=_uneven),
        parts=("w", "b"),
        why="The equation becomes AᵀΩAθ = AᵀΩy. Multiplying each row of A by its weight gives ΩA, without "
        "building Ω.",
        hints=[
            "Multiply out the brackets, and move the term with y to the right, as in lesson 06.",
            "np.diag(omega) is Ω. Solve for θ with np.linalg.solve, and split it into w and b.",
        ],
        mistakes=[
            Mistake(
                "omega_ignored",
                "That is ordinary least squares: omega has had no effect.",
                edit=("omega[:, None] * A", "A"),
                report="ignored the rows' weights",
            ),
            Mistake(
                "omega_squared",
                "Each row has a weight of ω². If you multiply both factors of AᵀA by ω, then it is applied "
                "twice.",
                edit=[("omega[:, None]", "omega[:, None] ** 2"), X_and_y_times_omega],
                report="applied the rows' weights twice",
            ),
            Mistake(
                "omega_rooted",
                "Each row has a weight of √ω. The square root is right only if you multiply both factors of "
                "every product by it.",
                edit=("omega[:, None]", "omega[:, None] ** 0.5"),
                report="weighted each row by √ω, not ω",
            ),
            Mistake(
                "omega_inverted",
                "The noisiest rows count most in your fit. omega is already 1 divided by the variance.",
                edit=("omega[:, None]", "1 / omega[:, None]"),
                report="made the noisiest rows count most",
            ),
            Mistake(
                "ones_not_weighted",
                "X and y are rescaled, but the column of ones is not. It is part of each row, so "
                "build A first.",
                edit=[ones_not_weighted, X_and_y_times_omega],
                report="did not weight the column of ones",
            ),
            Mistake(
                "one_side_weighted",
                "Only one side of your equation has the weights in it. Ω multiplies both Aθ and y.",
                edit=[("weighted.T @ y", "A.T @ y"), ("A.T @ weighted", "A.T @ A")],
                report="weighted only one side of the equation",
            ),
        ],
        other_answers=[rows_rescaled, with_the_diagonal_matrix],
    ),
    "laplace_log_likelihood": Exercise(
        reference=laplace_log_likelihood,
        cases=[
            _large_residuals([300, -400, 200], 1),
            _large_residuals([900, -1200, 600, -310], 3),
            _large_residuals([-5000, 2000, 7000, -1000, 9010], 25),
        ],
        why="The product of many small densities is so tiny that the computer rounds it to zero. A sum of "
        "their logarithms stays an ordinary number.",
        hints=[
            "The mathematics is right. Print the densities, and then print their product.",
            "Take the logarithm of each density first. What does the product then become?",
        ],
        planted=product_underflows,
        mistakes=[
            Mistake(
                "densities_summed",
                "That is the logarithm of a sum. The logarithm of a product is the sum of the logarithms.",
                edit=(_SUM_OF_THE_LOGARITHMS, f"np.log(np.sum({_DENSITIES}))"),
                report="summed the densities, not their logarithms",
            ),
            Mistake(
                "scale_term_dropped",
                "The term with 2c is missing or too small. Each row's density is divided by 2c, so each row "
                "adds a term for it.",
                edit=[("-len(errors) * np.log(2 * c) - ", "-"), ("len(errors) * ", "")],
                report="dropped the 2c from the density",
            ),
            Mistake(
                "zero_patched",
                "Adding a tiny number hides the zero, but then all these lines get the same score. Avoid the "
                "product altogether.",
                edit=(_SUM_OF_THE_LOGARITHMS, f"np.log(np.prod({_DENSITIES}) + 1e-300)"),
                report="hid an underflow by adding a tiny number",
            ),
            _SIGN_FLIPPED.by({"-len(errors)": "len(errors)", " - np.sum": " + np.sum"}),
        ],
        other_answers=[logs_then_sum, laplace_from_scipy],
    ),
    "cooks_distance": Exercise(
        optional=True,
        reference=cooks_distance,
        cases=MORE_ROWS_THAN_PARAMETERS,
        why="One fit is enough, because its residuals and leverages tell you what all m new fits would do.",
        hints=[
            "Fit once, with normal_equation. You need the residuals, the leverages and s².",
            "s² is the RSS divided by m − n − 1. Then use the formula on whole arrays, with no loop.",
        ],
        mistakes=[
            Mistake(
                "training_error_used",
                "That uses the ordinary residual, which the row itself has made smaller. Use the "
                "leave-one-out residual.",
                edit=("(residuals / (1 - h)) ** 2", "residuals**2"),
                report="used the ordinary residual, not the leave-one-out residual",
            ),
            Mistake(
                "divisor_not_squared",
                "Only the ordinary residual is squared. Square the whole leave-one-out residual, including "
                "its 1 − h.",
                edit=("(residuals / (1 - h)) ** 2", "residuals**2 / (1 - h)"),
                report="did not square 1 − h",
            ),
            Mistake(
                "leverage_left_out",
                "That measures only how far each row is from the other rows' fit. Multiply by the leverage "
                "as well.",
                edit=("return h * ", "return "),
                report="left the leverage out of Cook's distance",
            ),
            Mistake(
                "leverage_squared",
                "With h squared, you measure only the change in the row's own prediction. Cook's distance "
                "includes all the predictions.",
                edit=("return h * ", "return h**2 * "),
                report="squared the leverage",
            ),
            Mistake(
                "noise_is_the_mse",
                "Your s² divides the RSS by m. It should divide by the degrees of freedom, m − n − 1.",
                edit=("(m - n - 1)", "m"),
                report="took the mean squared error for s²",
            ),
            Mistake(
                "intercept_not_counted",
                "You divide by n. The intercept is a parameter too.",
                edit=("(n + 1)", "n"),
                report="did not count the intercept as a parameter",
            ),
            Mistake(
                "not_per_parameter",
                "These are n + 1 times too large. Divide by the number of parameters.",
                edit=("((n + 1) * noise_variance)", "noise_variance"),
                report="did not divide by the number of parameters",
            ),
        ],
        other_answers=[cook_by_refitting, cook_from_studentised_residuals],
    ),
}
