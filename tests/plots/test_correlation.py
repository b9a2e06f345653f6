"""The points in each panel have the correlation that its title states."""

import numpy as np
import pytest

from course_lib import plots


@pytest.mark.parametrize("values", [[-1, -0.9, 0, 0.5, 1], [0.3]])
def test_each_panel_has_its_stated_correlation(values):
    figure = plots.correlations(values, title="")
    drawn = [np.corrcoef(*ax.lines[0].get_data())[0, 1] for ax in figure.axes]
    stated = [float(ax.get_title().removeprefix("r = ").replace("−", "-")) for ax in figure.axes]
    assert drawn == pytest.approx(values, abs=1e-12)
    assert stated == values


def test_an_impossible_correlation_is_refused():
    with pytest.raises(ValueError, match="between −1 and 1"):
        plots.correlations([1.5], title="")
