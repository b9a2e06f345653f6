"""Lesson 14b's explorer shows what its "try this" says."""

import numpy as np
import pytest
from scipy import stats

from course_lib import explore
from tests.explore.driving import plotted, put


def share_significant(explorer):
    return int(explorer.text.split("pairs, ")[1].split("%")[0])


def test_the_caption_describes_what_is_drawn():
    explorer = put(explore.unrelated_series(), rho_x=0.9, rho_y=1)
    line = stats.linregress(plotted(explorer, "x")[1], plotted(explorer, "y")[1])
    assert f"t = {line.slope / line.stderr:.1f}." in explorer.text.replace("−", "-")
    kept, rejected = (np.nansum(plotted(explorer, part)[1]) for part in ("kept", "rejected"))
    assert kept + rejected == pytest.approx(100)
    assert rejected == pytest.approx(share_significant(explorer), abs=0.51)


@pytest.mark.parametrize(
    ("rho_x", "rho_y", "rows", "least", "most"),
    [(0, 0, 120, 3, 7), (0, 1, 120, 3, 7), (0.8, 0.8, 120, 30, 40), (1, 1, 30, 50, 62), (1, 1, 240, 80, 90)],
)
def test_it_takes_two_persistent_series_and_more_rows_do_not_help(rho_x, rho_y, rows, least, most):
    explorer = put(explore.unrelated_series(), rho_x=rho_x, rho_y=rho_y, rows=rows)
    assert least <= share_significant(explorer) <= most
