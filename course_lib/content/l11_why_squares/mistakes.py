"""The known mistakes in lesson 11."""

import numpy as np
from numpy.linalg import inv, solve

from course_lib.arguments import Matrix, Vector
from course_lib.checker.mistakes import like
from course_lib.likelihood import leverage, log_likelihood, weighted_least_squares
from course_lib.regression import design_matrix, fit_line, normal_equation, predict


def noise_left_out(x: Vector, w: float, b: float, noises: Matrix) -> Vector:
    """Every town gives the true slope exactly. Do its prices include the noise?"""
    return np.array([fit_line(x, w * x + b)[0] for noise in noises])


def line_left_out(x: Vector, w: float, b: float, noises: Matrix) -> Vector:
    """You fitted the noise alone. A price is the true line plus the noise."""
    return np.array([fit_line(x, noise)[0] for noise in noises])


def noise_on_the_feature(x: Vector, w: float, b: float, noises: Matrix) -> Vector:
    """The noise is added to the size, and so gets multiplied by w. It belongs to the price."""
    return np.array([fit_line(x, w * (x + noise) + b)[0] for noise in noises])


def same_town_each_time(x: Vector, w: float, b: float, noises: Matrix) -> Vector:
    """Every town has the first town's noise. Each needs its own row."""
    return np.array([fit_line(x, w * x + b + noises[0])[0] for noise in noises])


def intercepts_kept(x: Vector, w: float, b: float, noises: Matrix) -> Vector:
    """fit_line returns the slope and then the intercept. Keep only the slope."""
    return np.array([fit_line(x, w * x + b + noise) for noise in noises])


@like(intercepts_kept)
def intercepts_alone(x: Vector, w: float, b: float, noises: Matrix) -> Vector:
    return np.array([fit_line(x, w * x + b + noise)[1] for noise in noises])


def truth_overwritten(x: Vector, w: float, b: float, noises: Matrix) -> Vector:
    """Each town is built on the last town's fit. Give the fitted slope a new name, so that w stays true."""
    slopes = []
    for noise in noises:
        w, b = fit_line(x, w * x + b + noise)
        slopes.append(w)
    return np.array(slopes)


TOWN_SLOPES = [
    noise_left_out,
    line_left_out,
    noise_on_the_feature,
    same_town_each_time,
    intercepts_kept,
    intercepts_alone,
    truth_overwritten,
]


def likelihood_not_logged(X: Matrix, y: Vector, w: Vector, b: float, sigma: float) -> float:
    """That is the likelihood L itself. Return its logarithm, which is a sum."""
    return np.exp(log_likelihood(X, y, w, b, sigma))


def constant_dropped(X: Matrix, y: Vector, w: Vector, b: float, sigma: float) -> float:
    """The term with the logarithm is missing. It does not move the best line, but it is part of ℓ."""
    error = predict(X, w, b) - y
    return -np.sum(error**2) / (2 * sigma**2)


def constant_counted_once(X: Matrix, y: Vector, w: Vector, b: float, sigma: float) -> float:
    """The term with the logarithm is counted once. Every row brings its own."""
    error = predict(X, w, b) - y
    return -np.log(sigma * np.sqrt(2 * np.pi)) - np.sum(error**2) / (2 * sigma**2)


def sigma_not_squared(X: Matrix, y: Vector, w: Vector, b: float, sigma: float) -> float:
    """The squared errors are divided by σ. They are in squared dollars, so what should divide them?"""
    error = predict(X, w, b) - y
    return -len(y) * np.log(sigma * np.sqrt(2 * np.pi)) - np.sum(error**2) / (2 * sigma)


def sigma_multiplies(X: Matrix, y: Vector, w: Vector, b: float, sigma: float) -> float:
    """Python reads a / 2 * c as (a / 2) · c, so σ² multiplies the errors. Where do the brackets go?"""
    error = predict(X, w, b) - y
    return -len(y) * np.log(sigma * np.sqrt(2 * np.pi)) - np.sum(error**2) / 2 * sigma**2


def half_dropped(X: Matrix, y: Vector, w: Vector, b: float, sigma: float) -> float:
    """The squared errors count double. Look again at what divides them in the density."""
    error = predict(X, w, b) - y
    return -len(y) * np.log(sigma * np.sqrt(2 * np.pi)) - np.sum(error**2) / sigma**2


def errors_averaged(X: Matrix, y: Vector, w: Vector, b: float, sigma: float) -> float:
    """The squared errors are averaged. The logarithm of a product is a sum: each row adds its own term."""
    error = predict(X, w, b) - y
    return -len(y) * np.log(sigma * np.sqrt(2 * np.pi)) - np.mean(error**2) / (2 * sigma**2)


LOG_LIKELIHOOD = [
    likelihood_not_logged,
    constant_dropped,
    constant_counted_once,
    sigma_not_squared,
    sigma_multiplies,
    half_dropped,
    errors_averaged,
]


def whole_hat_matrix(X: Matrix) -> Matrix:
    """That is all of P. A row's leverage is the part that its own y has in its own prediction."""
    A = design_matrix(X)
    return A @ inv(A.T @ A) @ A.T


def hat_rows_summed(X: Matrix) -> Vector:
    """These are all 1. A row of P adds up to 1, but only one entry in it belongs to the row's own y."""
    A = design_matrix(X)
    return np.sum(A @ inv(A.T @ A) @ A.T, axis=1)


def no_column_of_ones(X: Matrix) -> Vector:
    """The column of ones is missing, so these are the leverages of a fit through the origin. Use A."""
    return np.diag(X @ inv(X.T @ X) @ X.T)


def pull_on_the_mean_missing(X: Matrix) -> Vector:
    """Each is too small by 1/m. A row also pulls on the mean, which centring has taken out."""
    centred = X - X.mean(axis=0)
    return np.diag(centred @ inv(centred.T @ centred) @ centred.T)


def gram_not_inverted(X: Matrix) -> Vector:
    """AᵀA is not inverted. A leverage lies between 1/m and 1."""
    A = design_matrix(X)
    return np.diag(A @ (A.T @ A) @ A.T)


def entries_inverted(X: Matrix) -> Vector:
    """You took the reciprocal of each entry of AᵀA. The inverse of a matrix is np.linalg.inv."""
    A = design_matrix(X)
    return np.diag(A @ (1 / (A.T @ A)) @ A.T)


LEVERAGE = [
    whole_hat_matrix,
    hat_rows_summed,
    no_column_of_ones,
    pull_on_the_mean_missing,
    gram_not_inverted,
    entries_inverted,
]


def _ingredients(X: Matrix, y: Vector) -> tuple[Vector, Vector, int]:
    """Return the errors, the leverages and the number of parameters."""
    return predict(X, *normal_equation(X, y)) - y, leverage(X), X.shape[1] + 1


def training_error_used(X: Matrix, y: Vector) -> Vector:
    """That uses the ordinary error, which the row has already shrunk. The move comes from the other one."""
    e, h, parameters = _ingredients(X, y)
    return h * e**2 / (parameters * (e @ e) / (len(y) - parameters))


def divisor_not_squared(X: Matrix, y: Vector) -> Vector:
    """Only e is squared. Square the whole leave-one-out error, with its 1 − h."""
    e, h, parameters = _ingredients(X, y)
    return h * e**2 / (1 - h) / (parameters * (e @ e) / (len(y) - parameters))


def leverage_left_out(X: Matrix, y: Vector) -> Vector:
    """That measures only how surprising each row is. How far it moves the fit also needs a factor of h."""
    e, h, parameters = _ingredients(X, y)
    return (e / (1 - h)) ** 2 / (parameters * (e @ e) / (len(y) - parameters))


def leverage_squared(X: Matrix, y: Vector) -> Vector:
    """With h squared, only the move of the row's own prediction counts. All the predictions move."""
    e, h, parameters = _ingredients(X, y)
    return (h * e / (1 - h)) ** 2 / (parameters * (e @ e) / (len(y) - parameters))


def noise_is_the_mse(X: Matrix, y: Vector) -> Vector:
    """Your s² divides by m. As in lesson 08, it divides by the number of rows to spare."""
    e, h, parameters = _ingredients(X, y)
    return h * (e / (1 - h)) ** 2 / (parameters * (e @ e) / len(y))


def intercept_not_counted(X: Matrix, y: Vector) -> Vector:
    """You divide by n. The intercept is a parameter too."""
    e, h, parameters = _ingredients(X, y)
    return h * (e / (1 - h)) ** 2 / ((parameters - 1) * (e @ e) / (len(y) - parameters))


def not_per_parameter(X: Matrix, y: Vector) -> Vector:
    """These are n + 1 times too large. Cook's distance is the move for each parameter."""
    e, h, parameters = _ingredients(X, y)
    return h * (e / (1 - h)) ** 2 / ((e @ e) / (len(y) - parameters))


COOKS_DISTANCE = [
    training_error_used,
    divisor_not_squared,
    leverage_left_out,
    leverage_squared,
    noise_is_the_mse,
    intercept_not_counted,
    not_per_parameter,
]


def omega_ignored(X: Matrix, y: Vector, omega: Vector) -> tuple[Vector, float]:
    """That is ordinary least squares: omega has had no effect."""
    return normal_equation(X, y)


def omega_squared(X: Matrix, y: Vector, omega: Vector) -> tuple[Vector, float]:
    """Each row counts ω² times. If both factors of AᵀA are multiplied by ω, it comes in twice."""
    return weighted_least_squares(X, y, omega**2)


def omega_rooted(X: Matrix, y: Vector, omega: Vector) -> tuple[Vector, float]:
    """Each row counts √ω times. A root is right only if it goes on both factors of every product."""
    return weighted_least_squares(X, y, np.sqrt(omega))


def omega_inverted(X: Matrix, y: Vector, omega: Vector) -> tuple[Vector, float]:
    """The noisiest rows count most. omega is already one over the variance."""
    return weighted_least_squares(X, y, 1 / omega)


def ones_not_weighted(X: Matrix, y: Vector, omega: Vector) -> tuple[Vector, float]:
    """X and y are rescaled, but the column of ones is not. It is part of each row, so build A first."""
    return normal_equation(np.sqrt(omega)[:, None] * X, np.sqrt(omega) * y)


@like(ones_not_weighted, omega_squared)
def X_and_y_times_omega(X: Matrix, y: Vector, omega: Vector) -> tuple[Vector, float]:
    return normal_equation(omega[:, None] * X, omega * y)


def one_side_weighted(X: Matrix, y: Vector, omega: Vector) -> tuple[Vector, float]:
    """Only one side of the equation has ω in it. The error is Aθ − y, and ω multiplies both parts."""
    A = design_matrix(X)
    theta = solve(A.T @ (omega[:, None] * A), A.T @ y)
    return theta[1:], theta[0]


@like(one_side_weighted)
def only_y_weighted(X: Matrix, y: Vector, omega: Vector) -> tuple[Vector, float]:
    return normal_equation(X, omega * y)


WEIGHTED_LEAST_SQUARES = [
    omega_ignored,
    omega_squared,
    omega_rooted,
    omega_inverted,
    ones_not_weighted,
    X_and_y_times_omega,
    one_side_weighted,
    only_y_weighted,
]


def product_underflows(errors: Vector, c: float) -> float:
    densities = np.exp(-np.abs(errors) / c) / (2 * c)
    return np.log(np.prod(densities))


def densities_summed(errors: Vector, c: float) -> float:
    """That is the logarithm of a sum. The logarithm of a product is the sum of the logarithms."""
    return np.log(np.sum(np.exp(-np.abs(errors) / c) / (2 * c)))


def scale_term_dropped(errors: Vector, c: float) -> float:
    """The 2c has gone. Each row's density is divided by it, so each row's logarithm has a term for it."""
    return -np.sum(np.abs(errors)) / c


@like(scale_term_dropped)
def scale_term_once(errors: Vector, c: float) -> float:
    return -np.log(2 * c) - np.sum(np.abs(errors)) / c


def zero_patched(errors: Vector, c: float) -> float:
    """Adding a tiny number hides the zero, but then all these lines tie. Never form the product."""
    return np.log(np.prod(np.exp(-np.abs(errors) / c) / (2 * c)) + 1e-300)


LAPLACE_LOG_LIKELIHOOD = [densities_summed, scale_term_dropped, scale_term_once, zero_patched]
