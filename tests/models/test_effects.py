"""Average effects, the analysis of variance, the covariance, and several models side by side."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose
from patsy import build_design_matrices
from statsmodels.stats.anova import anova_lm

from course_lib import datasets, fit, side_by_side
from tests.models.simulations import unrelated_series

AMES = datasets.ames()[::3].assign(
    old=lambda t: t.age > 30, side=lambda t: np.where(t.lot % 2, "east", "west")
)


def mean_row(result, **columns):
    info = getattr(result.model.data, "model_spec", None) or result.model.data.design_info
    return np.asarray(build_design_matrices([info], AMES.assign(**columns))[0]).mean(axis=0)


@pytest.mark.parametrize(
    "formula",
    [
        "price ~ sqft + I(sqft**2) + building",
        "np.log(price) ~ np.log(sqft) * building + age",
        "price ~ sqft * age * side + building",
        "price ~ building + building:sqft + I(sqft / lot) + side:old",
        "price ~ I(sqft * (building == 'OneFam')) + sqft + building * side",
        "price ~ 0 + building + center(sqft):side",
    ],
)
def test_effects_are_average_changes_in_statsmodels_prediction(formula):
    result, found = smf.ols(formula, AMES).fit(cov_type="HC3", use_t=True), fit(formula, AMES).effects(0.9)
    changes = {
        "sqft": (mean_row(result, sqft=AMES.sqft + 0.01) - mean_row(result, sqft=AMES.sqft - 0.01)) / 0.02,
        "building[OneFam]": mean_row(result, building="OneFam") - mean_row(result, building="Duplex"),
    }
    for name, change in changes.items():
        test = result.t_test(change)
        expected = [test.effect[0], test.sd.item(), *test.conf_int(0.1)[0]]
        assert_allclose(found.loc[name, ["estimate", "std error", "low", "high"]], expected, rtol=1e-6)


def test_with_plain_terms_the_effects_are_the_summary():
    for model in [
        fit('price ~ sqft + C(building, reference="Twnhs") + old + C(baths) + I(lot > 9000)', AMES),
        fit('price ~ age + I(side == "east")', AMES, groups="neighborhood", weights="lot"),
        fit("y ~ date + x", unrelated_series(np.random.default_rng(0), 80, 0.5, 0.5)),
        fit(AMES[["sqft", "age"]], AMES["price"]),
    ]:
        pd.testing.assert_frame_equal(model.effects(), model.summary()[1:], check_frame_type=False)


@pytest.mark.parametrize(
    "term", ["floor(age / 10)", "sqrt(age)", "maximum(age - 30, 0)", "I((age > 30) * age)"]
)
def test_a_term_with_a_corner_or_a_jump_has_a_sensible_slope(term):
    table = AMES[AMES.age >= 0]
    ratio = (
        fit(f"price ~ {term}", table).effects().loc["age", "estimate"] / fit("price ~ age", table).w["age"]
    )
    assert 0.3 < ratio < 2


def test_sentences_use_the_datas_units_and_claim_no_cause():
    plain = fit("price ~ sqft + side", AMES)
    size, side = plain.effects().sentences
    assert f"where sqft is 1 higher, price is on average {plain.w['sqft']:.1f} higher" in size
    assert "where side is 'west' rather than 'east'" in side and "held fixed" in side
    for left, base in ("log(price)", np.e), ("log10(price / 1000)", 10):
        logged = fit(f"{left} ~ log(sqft) + old", AMES)
        size, old = logged.effects().sentences
        percent = 100 * (base ** (logged.w.iloc[0] * np.log(1.01)) - 1)
        assert f"sqft is 1% higher, price is on average {percent:.3g}%" in size
        assert f"price is on average {100 * (1 - base ** logged.w['old']):.3g}% lower" in old
    assert "(price + 1) is on average" in repr(fit("log1p(price) ~ age", AMES).effects())
    assert "do not by themselves show" in repr(logged.effects())


@pytest.mark.parametrize("se, robust", [("classical", None), ("robust", "hc3")])
@pytest.mark.parametrize("right", ["side * old * sqft + age", "building * side + sqft + I(sqft**2)"])
def test_anova_agrees_with_statsmodels_whatever_the_reference(right, se, robust):
    table = AMES.assign(old=AMES.old.map({True: "yes", False: "no"}))
    expected = anova_lm(smf.ols(f"price ~ {right}", table).fit(), typ=2, robust=robust)
    for each in table, table.replace({"east": "z", "Duplex": "z"}):
        found = fit(f"price ~ {right}", each, se=se).anova()
        assert list(found.columns) == ["F", "p"] and len(found) == len(expected) - 1
        assert_allclose(found, expected.loc[found.index, ["F", "PR(>F)"]], rtol=1e-5)


def test_a_term_that_cannot_be_tested_leaves_the_others():
    found = fit("price ~ sqft + neighborhood", AMES, groups="neighborhood").anova()
    assert found.loc["sqft", "p"] < 0.05 and found.loc["neighborhood"].isna().all()
    assert "too few groups to test 'neighborhood'" in repr(found)


def test_a_seasonal_test_in_time_is_honest_and_has_power():
    rng, p = np.random.default_rng(0), []
    for _ in range(60):
        table = unrelated_series(rng, 96, 0, 0.8)
        table["seasonal"] = table.y + 2 * np.sin(np.arange(96) * np.pi / 6)
        p.append([fit(f"{y} ~ month(date)", table).anova()["p"].iloc[0] for y in ("y", "seasonal")])
    false, true = np.mean(np.array(p) < 0.05, axis=0)
    assert false <= 0.12 and true >= 0.8


@pytest.mark.parametrize("se, cov_type", [("classical", "nonrobust"), ("robust", "HC3")])
def test_the_covariance_agrees_with_statsmodels(se, cov_type):
    model = fit("price ~ sqft * age", AMES, se=se)
    assert list(model.covariance.index) == list(model.covariance.columns) == list(model.summary().index)
    assert_allclose(model.covariance, smf.ols("price ~ sqft * age", AMES).fit(cov_type=cov_type).cov_params())


def test_side_by_side_has_a_column_for_each_model():
    small, large = fit("price ~ sqft", AMES), fit("log(price) ~ age + sqft", AMES, groups="neighborhood")
    table = side_by_side({"small": small, "large": large})
    assert list(table.columns) == ["small", "large"] and list(table.index[:3]) == ["intercept", "sqft", "age"]
    assert table.loc["sqft", "small"] == f"{small.w['sqft']:.4g} ({small.w_se['sqft']:.4g})"
    assert table.loc["age", "small"] == "" and table.loc["R²", "large"] == f"{large.r2:.4f}"
    assert "same target" in repr(table) and side_by_side([small, small]).shape[1] == 2
    for wrong in [], ["price ~ sqft"]:
        with pytest.raises(ValueError, match="side_by_side needs"):
            side_by_side(wrong)


def test_names_stay_text():
    model = fit("price ~ .", AMES[["price", "side"]].rename(columns={"side": "<b>$a$</b>"}))
    for shown in model.effects(), model.anova(), model.covariance, side_by_side({"<i>m</i>": model}):
        page = BeautifulSoup(shown._repr_html_(), "html.parser")
        assert not page.select("b, i") and "<b>$a$</b>" in page.select_one(".mathjax_ignore").text
