"""Pictures with sliders. Each works with no arguments, and those that show data also take your own."""

from ..content.common.model_explorer import model
from ..content.l00_start_here.explorer import slider_test
from ..content.l01_simple_linear_regression.explorer import fit_the_line
from ..content.l02_cost_function.explorer import plane, price_the_houses
from ..content.l03_gradients.explorer import gradient_arrow
from ..content.l04_update_rules.explorer import descent_steps
from ..content.l05_learning_rate.explorer import learning_rate, valley
from ..content.l06_normal_equation.explorer import projection
from ..content.l07_does_it_predict.explorer import polynomial_degree
from ..content.l07b_probability.explorer import distribution_of_the_mean
from ..content.l08_trusting_the_weights.explorer import collinearity, ridge_penalty
from ..content.l09_faster_descent.explorer import race
from ..content.l11_why_squares.explorer import one_wrong_row
from ..content.l12_is_it_real.explorer import hundred_intervals
from ..content.l13_choosing_a_model.explorer import circle_and_diamond
from ..content.l14_cause_and_effect.explorer import town_arrows
from ..content.l14b_time_series.explorer import unrelated_series

__all__ = [  # noqa: RUF022  (in lesson order)
    "slider_test",
    "fit_the_line",
    "plane",
    "price_the_houses",
    "gradient_arrow",
    "descent_steps",
    "learning_rate",
    "valley",
    "projection",
    "polynomial_degree",
    "model",
    "distribution_of_the_mean",
    "collinearity",
    "ridge_penalty",
    "race",
    "one_wrong_row",
    "hundred_intervals",
    "circle_and_diamond",
    "town_arrows",
    "unrelated_series",
]
