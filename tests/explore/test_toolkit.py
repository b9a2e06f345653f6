"""The controls, handles and frames, apart from any regression."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from course_lib.plots.picture import panels
from course_lib.text.typed_answers import read_number
from course_lib.text.wording import number
from course_lib.widgets.controls import Player, Switch, choice, counter, round_down, slider
from course_lib.widgets.handles import Points
from course_lib.widgets.outlines import FAR, packed
from course_lib.widgets.shapes import dot, tag
from course_lib.widgets.widget import Explorer
from tests.explore.driving import drag, plotted, press

pytestmark = pytest.mark.filterwarnings("error")

TYPED = {
    15_000: [
        "15,000",
        "15 000",
        "15\N{NARROW NO-BREAK SPACE}000",
        "$15,000",
        "15k",
        " 15000 ",
        "1.5e4",
        "15'000",
    ],
    -1_234_567.5: ["−1,234,567.5", "-$1,234,567.50", "-1.2345675M", "-1.234.567,5"],
    0.125: ["0,125", ".125", "+0.125"],
    11.27: ["11,27", "11.27"],
    None: ["", "k", "abc", "1,2,3", "1.2.3", "nan", "inf", "1e999"],
}


@pytest.mark.parametrize("value", TYPED)
def test_numbers_are_read_as_people_type_them(value):
    assert {text: getattr(read_number(text), "value", None) for text in TYPED[value]} == dict.fromkeys(
        TYPED[value], value
    )


@settings(derandomize=True)
@given(st.floats(-1e15, 1e15))
def test_what_a_box_shows_can_be_typed_back(value):
    assert read_number(number(value, 10)).value == pytest.approx(value, rel=1e-9, abs=1e-300)


def test_a_typed_number_is_kept_or_the_student_is_told_why_not():
    price = slider("price", (0, 60_000), 0, step=250)
    assert (price.enter("15,001"), price.value, price.state()) == ("", 15_001, (60, "15,001"))
    assert "not a number" in price.enter("lots")
    assert price.value == 15_001
    assert "goes from 0 to 60,000" in price.enter("70,000")
    assert price.value == 60_000
    for control in counter("size", 1, 9, 1), choice("size", [1, 3, 9], 1):
        assert control.enter("3.4") == "The nearest that size can be is 3."


@pytest.mark.parametrize("step", [0.1, 0.05, 0.001, 250])
def test_a_sliders_stops_are_round(step):
    stops = slider("a", (-70 * step, 70 * step), 0, step).stops.tolist()
    assert stops == [float(f"{count * step:.6g}") for count in range(-70, 71)]


def test_round_down():
    assert [round_down(v) for v in (0.001, 0.0199, 0.3, 5, 999.9)] == [0.001, 0.01, 0.2, 5, 500]


def test_a_play_starts_step_by_step_and_reaches_the_end_of_a_long_run():
    player, seen = Player("steps", 3000), []
    for _ in range(90):
        player.advance()
        seen.append(player.value)
    assert seen[:20] == list(range(1, 21))
    assert seen[-1] == 3000


def three_points(**options):
    figure, (ax,) = panels("Three points", size=(4, 3))
    ax.set(xlim=(0, 10), ylim=(0, 10))
    label = tag(ax, "label", "", "black")

    def move(rows, wide):
        ax.set_xlim(0, 20 if wide else 10)
        label.set_text(f"mean {rows[1].mean():.1f}")
        return "Three points."

    rows = Points(dot(ax, "rows"), "point", [1, 2, 3], [4, 5, 6], **options)
    return Explorer(figure, move, rows=rows, wide=Switch("wide", False))


@pytest.mark.parametrize(("along", "end"), [("xy", (7, 8)), ("y", (2, 8))])
def test_a_data_point_can_be_dragged_but_not_out_of_the_picture(along, end):
    explorer = drag(three_points(along=along), "point 2", 7, 8)
    assert_allclose(plotted(explorer, "rows").T, [(1, 4), end, (3, 6)])
    assert explorer.looks[-1]["text"]["words"] == "mean 6.0"
    assert_allclose(drag(explorer, "point 1", 1, -50).values["rows"][1], [0, 8, 6], atol=1e-9)
    assert press(explorer, "Reset").values["rows"].tolist() == [[1, 2, 3], [4, 5, 6]]


def test_the_background_is_sent_again_only_when_an_axis_moves():
    explorer, sent = three_points(), []
    explorer.observe(sent.append, "backdrop")
    drag(explorer, "point 3", 10, 5)
    assert not sent
    explorer.act({"do": "switch", "name": "wide", "value": True})
    assert len(sent) == 1
    left, _, right, _ = explorer.backdrop["handles"][2]["room"]
    assert explorer.frame["rings"][2][0] == pytest.approx((left + right) / 2, abs=0.02)


def test_a_far_point_keeps_its_bearing():
    places = np.frombuffer(packed([np.array([[3.0, 4], [1e200, -2e200], [np.nan, np.nan]])]), "<f4")
    assert_allclose(places, [3, 4, FAR / 2, -FAR, np.nan, np.nan])
