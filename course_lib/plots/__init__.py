"""The lessons' figures: arrays in, Figure out. A label that ends in "($)" gets ticks such as $300k."""

from .chance import climb, histograms, shuffles, tails
from .charts import bars, curves, twin_curves
from .correlation import correlations
from .effects import diagram, estimates, slopes
from .fits import errors, extrapolation, groups, line, predicted_vs_actual, quartet, residuals
from .flexibility import refits, weights
from .in_time import autocorrelations, over_time
from .landscapes import bowl, cloud, contours, hops, lines_and_costs
from .lines_and_bands import bands, bells, rival_lines
from .random_variables import distribution, distributions, normal_areas, quadrants
from .residual_checks import errors_in_order, quantiles
from .small_panels import columns

__all__ = [
    "autocorrelations",
    "bands",
    "bars",
    "bells",
    "bowl",
    "climb",
    "cloud",
    "columns",
    "contours",
    "correlations",
    "curves",
    "diagram",
    "distribution",
    "distributions",
    "errors",
    "errors_in_order",
    "estimates",
    "extrapolation",
    "groups",
    "histograms",
    "hops",
    "line",
    "lines_and_costs",
    "normal_areas",
    "over_time",
    "predicted_vs_actual",
    "quadrants",
    "quantiles",
    "quartet",
    "refits",
    "residuals",
    "rival_lines",
    "shuffles",
    "slopes",
    "tails",
    "twin_curves",
    "weights",
]
