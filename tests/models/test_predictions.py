"""Predictions in the target's own units, within a noisy category, and far outside the data."""

import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from course_lib import datasets, fit
from course_lib.models.extrapolation import ExtrapolationWarning
from tests.models.simulations import inside, noisy_category

AMES = datasets.ames()[::4]
ROWS = AMES[:6]


@pytest.mark.parametrize(
    "left, inverse",
    [
        ("log(price)", np.exp),
        ("np.log10(price / 1000)", lambda z: 1000 * 10**z),
        ("log1p(price)", np.expm1),
        ("log(price + 500)", lambda z: np.exp(z) - 500),
        ("I(3 - 2 * log2(price))", lambda z: 2 ** ((3 - z) / 2)),
        ("log(price / lot)", lambda z: np.exp(z) * ROWS[["lot"]].to_numpy()),
        ("sqrt(price)", np.square),
        ("I(price**0.25)", lambda z: z**4),
        ("I(price / lot)", lambda z: z * ROWS[["lot"]].to_numpy()),
        ("price", lambda z: z),
    ],
)
def test_the_mean_is_smeared_and_the_limits_are_not(left, inverse):
    model = fit(f"{left} ~ log(sqft) + building", AMES)
    plain, original = model.predict_interval(ROWS), model.predict_interval(ROWS, original=True)
    smeared = inverse(plain[["prediction"]].to_numpy() + model.residuals).mean(axis=1)
    assert_allclose([original["prediction"], model.predict(ROWS, original=True)], [smeared] * 2, rtol=1e-5)
    assert_allclose(original[["low", "high"]], np.sort(inverse(plain[["low", "high"]].to_numpy())))
    assert ((original["mean low"] < smeared) & (smeared < original["mean high"])).all()


@pytest.mark.parametrize(
    "left, make, truth", [("log(y)", np.exp, np.exp(1 + 1.2**2 / 2)), ("sqrt(y)", np.square, 4 / 3)]
)
def test_the_means_interval_holds_the_true_mean(left, make, truth):
    """Without the uncertainty of the smearing factor, the log's interval holds it about 85% of the time."""
    rng, held = np.random.default_rng(0), []
    for _ in range(300):
        noise = rng.normal(0, 1.2, 300) if make is np.exp else rng.uniform(-1, 1, 300)
        found = fit(f"{left} ~ 1", {"y": make(1 + noise)}).predict_interval({"x": 0}, original=True)
        held.append(found.loc[0, "mean low"] <= truth <= found.loc[0, "mean high"])
    assert 0.91 <= np.mean(held) <= 0.98


@pytest.mark.parametrize(
    "left, message",
    [
        ("I(1 / price)", "mean of 'price' cannot be recovered"),
        ("I(price**-0.5)", "cannot be recovered"),
        ("log(log(price))", "cannot be recovered"),
        ("I((price - 150000)**2)", "not negative"),
        ("abs(price)", "cannot be turned back"),
        ("log(price / (1e6 - price))", "only once"),
        ("log(price / lot)", "need column 'lot'"),
    ],
)
def test_refuses_a_left_side_whose_mean_cannot_be_recovered(left, message):
    with pytest.raises(ValueError, match=message):
        fit(f"{left} ~ sqft", AMES).predict({"sqft": 1500}, original=True)


def test_original_units_need_a_formula():
    with pytest.raises(ValueError, match="needs a formula"):
        fit(AMES["sqft"], np.log(AMES["price"])).predict(1500, original=True)


@pytest.mark.filterwarnings("ignore::course_lib.models.extrapolation.ExtrapolationWarning")
@pytest.mark.parametrize("formula, m", [("y ~ x + kind", 100), ("y ~ x + kind", 400), ("y ~ x + flag", 200)])
def test_intervals_hold_within_a_noisier_category(formula, m):
    rng, held = np.random.default_rng(0), []
    for _ in range(40):
        table = noisy_category(rng, m + 500).assign(flag=lambda t: 1.0 * (t.kind == "wild"))
        new = table[m:]
        held.append(new.assign(held=inside(fit(formula, table[:m]).predict_interval(new), new.y)))
    shares = pd.concat(held).groupby("kind")["held"].mean()
    assert shares["wild"] >= 0.88 and shares.between(0.88, 0.98).all()


def test_a_far_row_is_remarked_on_by_column():
    for model in fit("price ~ bs(sqft, df=5) + age", AMES), fit(AMES[["sqft", "age"]], AMES["price"]):
        for predict in model.predict, model.predict_interval:
            with pytest.warns(ExtrapolationWarning, match=r"^Column 'age' is 1990, which is far outside"):
                predict({"sqft": 1500, "age": 1990})
        with pytest.warns(ExtrapolationWarning, match=r"'sqft' is 10,000 in row 70,") as caught:
            model.predict(pd.DataFrame({"sqft": [1500] * 70 + [10_000], "age": 20}))
        assert "'age'" not in str(caught[0].message)
        with warnings.catch_warnings(action="error"):
            model.predict(datasets.ames())
    dated = {"day": pd.date_range("2024", periods=30), "y": np.arange(30) % 7}
    with pytest.warns(ExtrapolationWarning, match=r"2030-01-01.*2024-01-01 to 2024-01-30"):
        fit("y ~ day", dated).predict({"day": "2030-01-01"})
