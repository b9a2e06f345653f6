import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from course_lib import datasets, explore, fit
from course_lib.text.wording import number
from tests.explore.driving import drag, enter, plotted, put

pytestmark = pytest.mark.filterwarnings("error")

AMES = datasets.ames()[::10]


def test_a_drag_and_a_pick_move_the_prediction_and_every_panel():
    model = fit("log(price) ~ log(sqft) * building + age", AMES)
    explorer = drag(enter(explore.model(model), "age", "12"), "sqft", 2000, 0)
    explorer.act(
        {"do": "slide", "name": "building", "value": explorer.controls["building"].options.index("TwnhsE")}
    )
    row = {"sqft": 2000, "building": "TwnhsE", "age": 12}
    expected = model.predict_interval(row, original=True).iloc[0]
    assert all(number(value) in explorer.text for value in expected)
    for name in row:
        assert_allclose(plotted(explorer, f"dot of {name}")[1], expected["prediction"])
        assert_allclose(plotted(explorer, f"interval of {name}")[1], expected[["low", "high"]])
    ages, curve = plotted(explorer, "line of age")
    assert_allclose(curve, model.predict(pd.DataFrame(row | {"age": ages}), original=True))
    assert drag(explorer, "building", 0.2, 0).values["building"] == 0


def test_an_unheard_of_combination_is_called_extrapolation_and_stays_in_view():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 200))
    table = pd.DataFrame({"a": a, "move": a + b / 10, "y": b + noise / 10})
    explorer = explore.model(fit("y ~ a + move", table))
    assert "extrapolation" not in explorer.text
    assert "extrapolation" in put(explorer, a=-2, move_=2).text
    low, high = explorer.scene.figure.axes[0].get_ylim()
    assert table.y.max() * 5 < plotted(explorer, "dot of a")[1, 0] < high and low < table.y.min()


def test_a_date_is_typed_as_a_date():
    dates = pd.date_range("2020", periods=len(AMES))
    model = fit("price ~ date + weekday(date)", AMES.assign(date=dates))
    explorer = enter(explore.model(model), "date", "2020-03-02")
    assert number(model.predict({"date": "2020-03-02"})[0]) in explorer.text
    assert "Type a value such as 2020-03-02" in enter(explorer, "date", "soon").remark


def test_many_columns_are_cut_to_the_strongest_and_a_formula_is_refused():
    X = np.random.default_rng(0).normal(size=(100, 14))
    explorer = explore.model(fit(X, X @ np.arange(14) + np.sin(np.arange(100))))
    assert list(explorer.controls) == list(map(str, range(2, 14)))
    with pytest.raises(ValueError, match="needs a fitted model"):
        explore.model("price ~ sqft")
