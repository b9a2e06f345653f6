"""The lessons' figures: arrays in, Figure out. A label that ends in "($)" gets ticks such as $300k."""

from .charts import bars, curves
from .fits import columns, errors, groups, line, predicted_vs_actual, quartet
from .landscapes import bowl, cloud, contours, hops, lines_and_costs

__all__ = [
    "bars",
    "bowl",
    "cloud",
    "columns",
    "contours",
    "curves",
    "errors",
    "groups",
    "hops",
    "line",
    "lines_and_costs",
    "predicted_vs_actual",
    "quartet",
]
