"""Lesson 14b: autocorrelation, lags and forward validation."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from course_lib.arguments import Vector
from course_lib.authoring import Case, Exercise, Item, Mistake
from course_lib.content.common.other_answers import ones
from course_lib.time_series import autocorrelation, forward_validate, lag_matrix


def recent_mean(series: Vector, window: int) -> Vector:
    """Return a feature for predicting series[window:]: the mean of the `window` values before each one."""
    means = []
    for i in range(window, len(series)):
        means.append(series[i - window : i].mean())
    return np.array(means)


_SERIES = [[2, 6, 7, 9, 1], [3, 8, 4, 10, 15, 9, 21], [12, 5, 7, 1, 4, 9, 16, 11, 20, 14]]


def _series_with(name: str, values: list[int]) -> list[Case]:
    """Return a case for each series, with one of the values under this name."""
    pairs = zip(_SERIES, values, strict=True)
    return [{"series": series, name: value, "sizes": {"m": len(series)}} for series, value in pairs]


def _rising_table(m: int, n: int, first: int, horizon: int) -> Case:
    """Return features of which the first is time, and a target that they predict only roughly."""
    rng = np.random.default_rng(m)
    X = np.column_stack([np.arange(m, dtype=float), rng.integers(0, 9, (m, n - 1))])
    return {"X": X, "y": X.sum(axis=1) + rng.integers(-4, 5, m), "first": first, "horizon": horizon}


# Right answers that are written unlike the references.


def autocorrelation_by_loop(series: Any, lag: Any) -> Any:
    mean = sum(series) / len(series)
    products = [(series[i] - mean) * (series[i - lag] - mean) for i in range(lag, len(series))]
    return sum(products) / (len(series) * np.var(series))


def autocorrelation_by_numpy(series: Any, lag: Any) -> Any:
    z = (series - series.mean()) / series.std()
    return np.correlate(z, z, "full")[len(z) - 1 + lag] / len(z)


def lags_row_by_row(series: Any, lags: Any) -> Any:
    return [[series[i - lag] for lag in range(1, lags + 1)] for i in range(lags, len(series))]


def lags_from_windows(series: Any, lags: Any) -> Any:
    return sliding_window_view(series[:-1], lags)[:, ::-1]


def forward_with_masks(X: Any, y: Any, first: Any, horizon: Any) -> Any:
    A, block = ones(X), (np.arange(len(y)) - first) // horizon
    fits = [np.linalg.lstsq(A[block < k], y[block < k])[0] for k in range(block.max() + 1)]
    return [np.mean((y - A @ theta)[block == k] ** 2) ** 0.5 for k, theta in enumerate(fits)]


def forward_with_while(X: Any, y: Any, first: Any, horizon: Any) -> Any:
    A, scores = np.column_stack([X, np.ones(len(y))]), []
    while first < len(y):
        residuals = (y - A @ np.linalg.pinv(A[:first]) @ y[:first])[first : first + horizon]
        scores.append(np.linalg.norm(residuals) / np.sqrt(len(residuals)))
        first += horizon
    return scores


def mean_of_the_lags(series: Any, window: Any) -> Any:
    return lag_matrix(series, window).mean(axis=1)


def mean_by_convolution(series: Any, window: Any) -> Any:
    return np.convolve(series[:-1], np.ones(window) / window, "valid")


_OWN_VALUE_USED = Mistake(
    "own_value_used",
    "The feature includes the very value that it is meant to predict. That is leakage: use only earlier "
    "rows.",
    report="let a feature include the value that it predicts",
)
_ROW_AFTER_THE_END = Mistake(
    "row_after_the_end",
    "There is one row too many. The last row uses the last value of the series, so it has no target to "
    "predict.",
    report="made a row that has no target",
)

ITEMS: dict[str, Item] = {
    "autocorrelation": Exercise(
        reference=autocorrelation,
        cases=_series_with("lag", [1, 2, 3]),
        why="Each product is positive when a value and its earlier partner are on the same side of the mean. "
        "Dividing by the sum of squares removes the units.",
        hints=[
            "First subtract the mean of the whole series from every value.",
            "The later value of each pair comes from the distances without their first `lag` entries. "
            "Which entries must you leave out to get the earlier values?",
        ],
        mistakes=[
            Mistake(
                "mean_not_subtracted",
                "You use the values themselves. The formula uses their distances from the mean.",
                edit=("series - series.mean()", "series"),
                report="did not subtract the mean",
            ),
            Mistake(
                "lag_always_one",
                "Your result is the autocorrelation at lag 1, whatever `lag` is. Use `lag` in both slices.",
                edit={"[lag:]": "[1:]", " - lag]": " - 1]"},
                report="always used a lag of 1",
            ),
            Mistake(
                "ends_joined",
                "The first values are paired with the last ones, as if the series were a circle. np.roll "
                "does "
                "this. The first values have no earlier partner, so leave them out.",
                edit=("later * earlier", "distances * np.roll(distances, lag)"),
                report="paired the start of the series with its end",
            ),
            Mistake(
                "squares_of_the_pairs_only",
                "The sum of squares below the line leaves out some values. It should include the whole "
                "series.",
                edit=[("distances**2", "later**2"), ("distances**2", "earlier**2")],
                report="left some values out of the sum of squares",
            ),
            Mistake(
                "two_separate_series",
                "That is the ordinary correlation of the two slices, in which each slice has its own mean "
                "and "
                "spread. It is close, but the autocorrelation uses the mean and spread of the whole series.",
                edit=("np.sum(later * earlier) / np.sum(distances**2)", "np.corrcoef(later, earlier)[0, 1]"),
                report="took the ordinary correlation of the two slices",
            ),
            Mistake(
                "means_not_sums",
                "You divide one mean by another. The two sums have different numbers of terms, so the result "
                "is not the same as dividing the sums.",
                edit=("np.sum", "np.mean"),
                report="divided two means where the formula has two sums",
            ),
            Mistake(
                "covariance_returned",
                "The result still has units. Divide the sum of the products by the sum of the squared "
                "distances.",
                edit=[(" / np.sum(distances**2)", ""), ("np.sum(distances**2)", "len(series)")],
                report="did not divide by the sum of squares",
            ),
        ],
        other_answers=[autocorrelation_by_loop, autocorrelation_by_numpy],
    ),
    "lag_matrix": Exercise(
        reference=lag_matrix,
        cases=_series_with("lags", [2, 3, 4]),
        why="Each column is the target moved back by its lag, so every row holds only values from before its "
        "own target.",
        hints=[
            "The target is series[lags:]. Each column is a slice of the same length that starts earlier.",
            "The column for lag 1 starts one place before the target starts, and ends one place before the "
            "target ends. Build one such slice for each lag.",
        ],
        mistakes=[
            _OWN_VALUE_USED.by(("range(1, lags + 1)", "range(lags)")),
            Mistake(
                "oldest_lag_first",
                "The columns are in the opposite order. The first column should hold the most recent value, "
                "lag 1.",
                edit=("range(1, lags + 1)", "range(lags, 0, -1)"),
                report="put the oldest lag first",
            ),
            Mistake(
                "last_lag_missing",
                "The column for the largest lag is missing. Remember that range stops before its second "
                "number.",
                edit=("lags + 1)", "lags)"),
                report="left out the largest lag",
            ),
            Mistake(
                "lags_in_rows",
                "Each lag is a row of your result. It should be a column, as every feature is.",
                edit=("np.column_stack", "np.array"),
                report="made each lag a row",
            ),
            Mistake(
                "first_rows_kept",
                "The first rows are filled with values from the end of the series, which come from the "
                "future. "
                "Leave out the rows that do not have all their lags.",
                edit=("series[lags - lag : m - lag]", "np.roll(series, lag)"),
                report="filled the first rows with values from the end",
            ),
            _ROW_AFTER_THE_END.by((": m - lag]", ": m - lag + 1]")),
        ],
        other_answers=[lags_row_by_row, lags_from_windows],
    ),
    "forward_validate": Exercise(
        reference=forward_validate,
        cases=[_rising_table(7, 1, 3, 2), _rising_table(13, 2, 5, 3), _rising_table(22, 3, 7, 4)],
        why="Every fit uses only rows from before its block, just as a real forecast uses only the past.",
        hints=[
            "range(first, len(y), horizon) gives the row at which each block starts.",
            "For each start, fit on all the rows before it, and score on the next `horizon` rows. A slice "
            "may "
            "reach past the end of an array, and then stops at the end.",
        ],
        mistakes=[
            Mistake(
                "future_rows_fitted",
                "The fit includes the block that it is scored on. Fit only on the rows before the block "
                "starts.",
                edit=[("X[:start], y[:start]", "X[:end], y[:end]"), ("X[:start], y[:start]", "X, y")],
                report="fitted on the rows that they were forecasting",
            ),
            Mistake(
                "later_blocks_fitted",
                "The fit leaves out the block, but it uses the rows after the block. A forecast cannot know "
                "those.",
                edit=(
                    "X[:start], y[:start]",
                    "np.delete(X, slice(start, end), axis=0), np.delete(y, slice(start, end))",
                ),
                report="fitted on rows from after the block",
            ),
            Mistake(
                "never_refitted",
                "Every block is forecast from the same first fit. Fit again for each block, on all the rows "
                "before it.",
                edit=("X[:start], y[:start]", "X[:first], y[:first]"),
                report="did not fit again for each block",
            ),
            Mistake(
                "scored_on_the_past",
                "Each score is the RMSE on the rows that were fitted. Score the block that comes after them.",
                edit=("[start:end]", "[:start]"),
                report="scored the fitted rows",
            ),
            Mistake(
                "scored_to_the_end",
                "Each fit is scored on all the remaining rows. Score it only on the next `horizon` rows.",
                edit=("[start:end]", "[start:]"),
                report="scored every later row, and not one block",
            ),
            Mistake(
                "blocks_overlap",
                "A new block starts at every row. Move the start forward by `horizon` rows each time.",
                edit=("len(y), horizon)", "len(y))"),
                report="started a block at every row",
            ),
            Mistake(
                "short_block_dropped",
                "The last block is missing when it has fewer than `horizon` rows. Score the rows that it "
                "has.",
                edit=("len(y), horizon)", "len(y) - horizon + 1, horizon)"),
                report="left out a short last block",
            ),
        ],
        other_answers=[forward_with_masks, forward_with_while],
    ),
    "recent_mean": Exercise(
        reference=recent_mean,
        cases=_series_with("window", [2, 3, 4]),
        why="The mean included the value that it was meant to predict. No way of splitting the rows can "
        "reveal "
        "that leakage, because it is inside each row.",
        hints=[
            "Take a window of 1. Which value of the series does the function return for row i?",
            "The slice a[start:end] includes a[start], but not a[end]. Which is the last row that the "
            "forecast for row i may use?",
        ],
        planted=("i - window : i]", "i - window + 1 : i + 1]"),
        mistakes=[
            _OWN_VALUE_USED.by((": i]", ": i + 1]")),
            Mistake(
                "window_too_short",
                "The mean now stops before row i, but it has one value too few. Move the start of the slice "
                "too.",
                edit=("i - window :", "i - window + 1 :"),
                report="moved only one end of the window",
            ),
            _ROW_AFTER_THE_END.by(("len(series))", "len(series) + 1)")),
        ],
        other_answers=[mean_of_the_lags, mean_by_convolution],
    ),
}
