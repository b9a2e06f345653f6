"""Pictures with sliders. Each works with no arguments, and those that show data also take your own."""

from .lesson00 import slider_test
from .lesson01 import fit_the_line
from .lesson02 import plane, price_the_houses
from .lesson03 import gradient_arrow
from .lesson04 import descent_steps
from .lesson05 import learning_rate, valley
from .lesson06 import projection
from .lesson07 import polynomial_degree
from .lesson08 import collinearity, ridge_penalty
from .lesson09 import race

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
    "collinearity",
    "ridge_penalty",
    "race",
]
