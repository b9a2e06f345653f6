"""The figures of lesson 14b draw the numbers that they are given."""

import numpy as np
import statsmodels.api as sm
from numpy.testing import assert_allclose

from course_lib import plots

YEARS, VALUES = np.arange(1990, 2006), np.sin(np.arange(16))


def test_a_forecast_is_drawn_with_its_band_and_plain_years():
    band = ("95%", YEARS, VALUES - 1, VALUES + 2)
    series = {"forecast": (YEARS, -VALUES)}
    figure = plots.over_time(series, observed=(YEARS, VALUES), band=band, title="A", labels=("year", "y"))
    (ax,) = figure.axes
    assert_allclose([line.get_ydata() for line in ax.lines], [VALUES, -VALUES])
    assert ax.collections[0].get_paths()[0].vertices[:, 1].max() == VALUES.max() + 2
    assert "2000" in [label.get_text() for label in ax.get_xticklabels()]


def test_the_bars_are_the_autocorrelations():
    (ax,) = plots.autocorrelations({"a": VALUES}, 5, title="A").axes
    (band,), (bars,) = ax.patches, ax.collections
    assert_allclose([top[1] for _, top in bars.get_segments()], sm.tsa.acf(VALUES, nlags=5)[1:])
    assert_allclose(
        np.ptp(band.get_patch_transform().transform(band.get_path().vertices)[:, 1]), 2 * 1.96 / 4, rtol=1e-4
    )
