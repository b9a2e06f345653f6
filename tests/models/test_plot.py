"""`model.plot()` is compared with statsmodels' predictions, intervals and partial residuals."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from course_lib import datasets, fit

pytestmark = pytest.mark.filterwarnings("error")

AMES = datasets.ames()[::10].reset_index(drop=True)
TYPICAL = {name: AMES[name].quantile(0.5, interpolation="lower") for name in ("sqft", "age")} | {
    "building": "OneFam"
}


def lines(ax):
    return {
        line.get_label(): line.get_xydata().T
        for line in ax.get_lines()
        if not line.get_label().startswith("_")
    }


def dots(ax):
    return np.vstack([line.get_xydata() for line in ax.get_lines() if line.get_gid()]).T


def test_lines_bands_and_partial_residuals_agree_with_statsmodels():
    formula = "price ~ sqft + I(sqft**2) + age + building"
    theirs, figure = smf.ols(formula, AMES).fit(), fit(formula, AMES, se="classical").plot(level=0.9)
    assert [ax.get_xlabel() for ax in figure.axes] == ["sqft", "age", "building"]
    assert len({ax.get_ylim() for ax in figure.axes}) == 1
    size, _, building = figure.axes

    x, y = lines(size)["prediction"]
    expected = theirs.get_prediction(pd.DataFrame(TYPICAL | {"sqft": x})).summary_frame(alpha=0.1)
    assert_allclose(y, expected["mean"])
    band = pd.DataFrame(size.collections[0].get_paths()[0].vertices).groupby(0)[1].agg(["min", "max"])
    assert_allclose(band, expected[["mean_ci_lower", "mean_ci_upper"]])
    assert_allclose(
        dots(size), [AMES.sqft, theirs.predict(pd.DataFrame(TYPICAL | {"sqft": AMES.sqft})) + theirs.resid]
    )

    names = [tick.get_text() for tick in building.get_xticklabels()]
    assert_allclose(
        lines(building)["prediction"][1][::3], theirs.predict(pd.DataFrame(TYPICAL | {"building": names}))
    )


def test_an_interaction_has_a_line_for_each_group_as_far_as_its_rows_reach():
    model = fit("price ~ sqft * building + age", AMES)
    size, _, age = model.plot(["sqft", "building", "age"]).axes
    assert set(lines(size)) == set(AMES.building) and list(lines(age)) == ["prediction"]
    for building, (x, y) in lines(size).items():
        own = AMES.sqft[AMES.building == building]
        assert (x.min(), x.max()) == (own.min(), own.max())
        assert_allclose(y, model.predict(pd.DataFrame(TYPICAL | {"sqft": x, "building": building})))
    assert len(lines(fit("price ~ sqft * age", AMES).plot().axes[0])) == 3


def test_a_log_is_drawn_in_the_targets_own_units():
    model = fit("log(price) ~ log(sqft)", AMES)
    for original, actual in (True, AMES.price), (False, np.log(AMES.price)):
        (ax,) = model.plot(original=original).axes
        x, y = lines(ax)["prediction"]
        assert_allclose(y, model.predict({"sqft": x}, original=original))
        assert_allclose(dots(ax)[1], actual)
    assert fit("I(1 / price) ~ sqft", AMES).plot().axes[0].get_ylabel() == "I(1 / price)"


@pytest.mark.parametrize(
    ("formula", "panels"),
    [
        ("price ~ date + month(date)", ["date"]),
        ("price ~ C(bedrooms) + big + I(age > 30)", ["bedrooms", "big", "age"]),
        ("price ~ log(sqft - 10 * age + 1000) + neighborhood", ["sqft", "age", "neighborhood"]),
        ("log(price / sqft) ~ cr(age, df=4) * big", ["age", "big"]),
        ("price ~ `$\\oops{$`", ["$\\oops{$"]),
    ],
)
def test_every_kind_of_column_can_be_drawn(formula, panels):
    table = AMES.assign(date=pd.date_range("2000", periods=len(AMES), freq="MS"), big=AMES.sqft > 1500)
    figure = fit(formula, table.assign(**{"$\\oops{$": AMES.age})).plot()
    figure.draw_without_rendering()
    assert [ax.get_xlabel() for ax in figure.axes] == panels
    assert all(np.isfinite(y).any() for ax in figure.axes for _, y in lines(ax).values())


def test_where_the_formula_is_undefined_the_line_has_a_gap():
    low = np.linspace(1, 100, 50)
    table = pd.DataFrame({"low": low, "high": low + 1 + low % 7, "y": np.sin(low)})
    for high, (x, y) in lines(fit("y ~ log(high - low)", table).plot("low").axes[0]).items():
        assert np.isnan(y).any() and (np.isnan(y) == (x >= float(high)))[abs(x - float(high)) > 0.1].all()


def test_a_model_without_a_formula_and_what_is_refused():
    model = fit(AMES[["sqft", "age"]].to_numpy(), AMES.price)
    x, y = lines(model.plot().axes[1])["prediction"]
    assert_allclose(y, model.b + model.w[0] * TYPICAL["sqft"] + model.w[1] * x)
    with pytest.raises(ValueError, match="some of the model's features"):
        model.plot(["size"])
    with pytest.raises(ValueError, match="no features"):
        fit("price ~ 1", AMES).plot()
