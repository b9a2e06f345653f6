"""nbval ignores pictures, so the numbers drawn in them are tested here."""

import base64
import io

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image

import course_lib as cl
from course_lib import plots

x, y = np.array([1.0, 2, 3]), np.array([2.0, 3, 7])  # its best line is 2.5x − 1
LABELS = ("x", "y")
pytestmark = pytest.mark.filterwarnings("error")


def drawn(figure, panel=0):
    return [line.get_xydata().tolist() for line in figure.axes[panel].lines]


def test_a_line_and_its_errors():
    figure = plots.line(x, y, 2, 1, errors=True, title="")
    assert drawn(figure) == [[[1, 2], [2, 3], [3, 7]], [[1, 3], [3, 7]]]
    assert figure.axes[0].collections[0].get_segments()[1].tolist() == [[2, 3], [2, 5]]


def test_residuals_are_truth_minus_prediction():
    for plot in (plots.residuals, plots.errors):
        assert drawn(plot([1, 5], [2, 3], title=""))[0] == [[2, -1], [3, 2]]
    assert drawn(plots.predicted_vs_actual([1, 5], [2, 3], title="")) == [[[1, 2], [5, 3]], [[1, 1], [5, 5]]]


def test_each_line_is_its_own_point_and_contours_have_their_cost():
    figure = plots.lines_and_costs(x, y, {"flat": (0, 4)}, title="", labels=LABELS)
    assert drawn(figure, 1) == [[[2.5, -1]], [[0, 4]]]
    rings = figure.axes[1].collections[0]
    for level, ring in zip(rings.levels, rings.get_paths(), strict=True):
        assert cl.cost(x, y, *ring.vertices[0]) == pytest.approx(level, rel=0.02)


def test_the_bowl_marks_the_minimum():
    figure = plots.bowl(x, y, title="")
    assert_allclose(np.ravel(figure.axes[1].lines[0].get_data_3d()), [2.5, -1, 0.25])


def test_paths_and_arrows_on_the_contours():
    figure = plots.contours(x, y, paths={"run": [[5, 1], [4, 2]]}, arrows_at=[(0, 0)], title="")
    assert drawn(figure)[1] == [[1, 5], [2, 4]]
    across, up = figure.axes[0].texts[0].xy
    assert across < 0
    assert up / across == pytest.approx(12 / 29)
    assert figure.axes[0].get_aspect() == 1


def test_hops_multiply_the_distance():
    assert [w for w, _ in drawn(plots.hops({"zigzag": 1.5}, title=""))[1][:3]] == [-1, 0.5, -0.25]


def test_the_cloud_is_drawn_round_the_fit(houses):
    X, price = houses[0][["sqft", "age"]], houses[1]
    cloud, star = drawn(plots.cloud(X, price, [[150, -500], [160, -700]], title="", labels=LABELS))
    assert cloud == [[150, -500], [160, -700]]
    assert_allclose(star[0], cl.fit(X, price).w)


def test_groups_and_the_quartet_get_their_own_lines():
    lines = drawn(plots.groups([0, 1, 4, 5], [4, 5, 0, 1], ["a", "a", "b", "b"], title=""))
    assert (lines[1], lines[3]) == ([[0, 4], [1, 5]], [[4, 0], [5, 1]])
    assert lines[4][0][1] > lines[4][1][1]
    assert_allclose(
        drawn(plots.quartet(cl.datasets.anscombe(), title=""), 3)[1], [[4, 5], [19, 12.5]], atol=0.01
    )


def test_curves_and_bars():
    figure = plots.curves({"a": ([1, 2], [10, 1000])}, title="", labels=LABELS, log="y", level=("least", 5))
    assert drawn(figure) == [[[1, 10], [2, 1000]], [[0, 5], [1, 5]]]
    assert figure.axes[0].get_yscale() == "log"
    (ax,) = plots.bars(["a", "b"], {"weight ($)": [-20_366, 115]}, title="").axes
    assert [bar.get_width() for bar in ax.patches] == [-20_366, 115]
    assert [text.get_text() for text in ax.texts] == ["−$20.37k", "$115"]


def test_column_names_stay_text_and_no_setting_changes():
    before = dict(mpl.rcParams)
    table = pd.DataFrame({r"$ per \oops{ $": x, "<b>x</b>": x, "words": list("abc"), "y": y})
    figure = plots.columns(table, "y", title="")
    data, _ = figure._repr_mimebundle_()
    assert [ax.get_xlabel() for ax in figure.axes] == [r"$ per \oops{ $", "<b>x</b>", "words"]
    assert (
        Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB").getpixel((0, 0))
        == (255,) * 3
    )
    assert dict(mpl.rcParams) == before
    with pytest.raises(ValueError, match="not 'words'"):
        plots.columns(table, "words", title="")


@pytest.mark.parametrize(("start", "step"), [(1.7e9, 10), (1.7e12, 1), (2024, 0.01), (1, 1e-7), (-0.3, 0.1)])
def test_every_tick_reads_as_its_own_value(start, step):
    figure = plots.line(start + step * np.arange(7), np.arange(7), title="Close values")
    figure.draw_without_rendering()
    for tick in figure.axes[0].get_xticklabels():
        text = tick.get_text().translate({ord(","): "", ord("−"): "-", ord("k"): "e3", ord("B"): "e9"})
        assert abs(float(text) - tick.get_position()[0]) < step / 100


def test_the_label_of_a_bar_stays_clear_of_the_axis():
    values = {"per unit ($)": [114.69, -20365.9, -979.65], "per deviation ($)": [57970, -16850, -29670]}
    figure = plots.bars(["sqft", "bedrooms", "age"], values, title="")
    figure.draw_without_rendering()
    for ax in figure.axes:
        for label in ax.texts:
            inches_clear = (label.get_window_extent().x0 - ax.bbox.x0) / figure.dpi
            assert inches_clear > 0.1


def test_a_curve_that_is_extrapolated_does_not_stretch_the_picture():
    figure = plots.extrapolation(x, y, {"steep": lambda x: x**9}, fitted=(1, 2), title="", labels=LABELS)
    assert drawn(figure)[1][-1] == [3, 3**9]
    assert figure.axes[0].get_ylim()[1] < 8
