"""Rows in time: when they are recognised, their standard errors, their forecasts, and dates as terms."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

from course_lib import compare, datasets, fit, rmse
from course_lib.models import autocorrelation
from tests.models.simulations import ar1, inside, unrelated_series

pytestmark = pytest.mark.filterwarnings("ignore::course_lib.models.extrapolation.ExtrapolationWarning")

M = 72
RNG = np.random.default_rng(0)
SERIES = unrelated_series(RNG, M, 0.6, 0.6)
UNDATED, MONTHS = SERIES[["x", "y"]], pd.DatetimeIndex(SERIES["date"])
EXPECTED = fit("y ~ x", SERIES).summary()


@pytest.mark.parametrize(
    "name, times",
    [
        ("when", MONTHS + pd.offsets.MonthEnd()),
        ("when", MONTHS.to_period("M")),
        ("when", MONTHS.date),
        *(
            ("when", MONTHS.strftime(style))
            for style in ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%Y-%m", "%b %Y"]
        ),
        ("when", pd.period_range("2000", periods=M, freq="Q").astype(str)),
        ("when", pd.date_range("2021-10-30", periods=M, freq="h", tz="Europe/London")),
        ("when", pd.date_range("2021-03-01", periods=M, freq="D", tz="Europe/London")),
        ("Year", 1700 + 5 * np.arange(M)),
        ("time", np.round(1969 + np.arange(M) / 12, 3)),
        ("t", 1940 + np.arange(M)),
    ],
)
def test_any_regular_dates_in_any_order_give_the_same_figures(name, times):
    table = UNDATED.assign(**{name: times}).sample(frac=1, random_state=0)
    indexed = table.set_index(name)
    for model in fit("y ~ x", table), fit("y ~ x", indexed), fit(indexed[["x"]], indexed["y"]):
        assert_allclose(model.summary(), EXPECTED)
        assert f"because {name!r} holds regularly spaced" in repr(model) and "time=False" in repr(model)


DAYS, HOURS = (pd.date_range("2020-02-27", periods=M, freq=step) for step in "Dh")
QUARTERS = pd.period_range("2000Q3", periods=M, freq="Q")


@pytest.mark.parametrize(
    "parts",
    [
        {"year": MONTHS.year, "month": MONTHS.month},
        {"Month ": MONTHS.month_name(), "YEAR": MONTHS.year.astype(float)},
        {"yr": MONTHS.year.astype(str), "mon": pd.Categorical(MONTHS.strftime("%b").str.upper())},
        {"year": MONTHS.year, "quarter": MONTHS.quarter, "month": MONTHS.strftime("M%m"), "day": "Monday"},
        {"year": QUARTERS.year, "qtr": QUARTERS.strftime("Q%q")},
        {"year": DAYS.year, "month": DAYS.month, "day": DAYS.day},
        {"year": HOURS.year, "month": HOURS.month, "day": HOURS.day, "hour": HOURS.hour},
    ],
)
def test_a_date_in_several_columns_gives_the_same_figures(parts):
    model = fit("y ~ x", UNDATED.assign(**parts).sample(frac=1, random_state=0))
    assert_allclose(model.summary(), EXPECTED)
    assert "together hold regularly spaced dates" in repr(model)


def test_a_forecast_reads_its_date_from_the_same_columns():
    later = pd.date_range(MONTHS[-1], periods=4, freq="MS")[1:]
    new = pd.DataFrame({"x": 0.0, "date": later, "year": later.year, "month": later.month})
    in_parts = fit("y ~ x", UNDATED.assign(year=MONTHS.year, month=MONTHS.month))
    assert_allclose(in_parts.predict_interval(new), fit("y ~ x", SERIES).predict_interval(new))
    assert not np.allclose(in_parts.predict_interval(new), in_parts.predict_interval(new[["x"]]))


@pytest.mark.parametrize(
    "parts",
    [
        {"year": 2020 + np.arange(M) % 3, "month": 1 + np.arange(M) % 12},
        {"birth_year": MONTHS.year, "birth_month": MONTHS.month},
        {"year": MONTHS.year, "month": 13 + np.arange(M)},
        {"year": MONTHS.year, "month": np.where(np.arange(M) % 2, MONTHS.month, np.nan)},
    ],
)
def test_other_years_and_months_are_not_time(parts):
    assert fit("y ~ x", UNDATED.assign(**parts)).time is None


def test_gaps_and_working_days_are_allowed():
    assert fit("y ~ x", SERIES.sample(frac=0.6, random_state=0)).time
    assert_allclose(
        fit("y ~ x", SERIES.assign(date=SERIES.date.where(SERIES.index != 3))).summary(), EXPECTED
    )
    hours = pd.date_range("2021-10-28", periods=2 * M, freq="h", tz="Europe/London").tz_localize(None)
    assert hours.has_duplicates and fit("y ~ x", pd.concat([UNDATED] * 2).set_index(hours)).time
    assert fit("y ~ x", UNDATED.set_index(pd.bdate_range("2024", periods=M))).time


@pytest.mark.parametrize(
    "name, values",
    [
        ("when", pd.Timestamp("2003") + pd.to_timedelta(RNG.choice(1500, M, replace=False), unit="D")),
        ("when", pd.Timestamp("2024") + pd.to_timedelta(np.cumsum(RNG.integers(200, 400, M)), unit="s")),
        ("when", MONTHS[np.arange(M) // 2]),
        ("birth_year", 1930 + np.arange(M)),
        ("StudentID", 1901 + np.arange(M)),
        ("code", 1001 + np.arange(M)),
        ("sqft", 1700 + 4 * np.arange(M)),
        ("notes", ["2024 was wet"] * M),
    ],
)
def test_other_columns_are_not_time(name, values):
    assert fit("y ~ x", UNDATED.assign(**{name: values})).time is None


def test_each_option_switches_the_search_off():
    hc3 = sm.OLS(SERIES.y, sm.add_constant(SERIES.x)).fit(cov_type="HC3").bse["x"]
    assert_allclose(fit("y ~ x", SERIES, time=False).w_se, hc3)
    for options in {"se": "classical"}, {"groups": np.arange(M) // 6}:
        assert_allclose(fit("y ~ x", SERIES, **options).w_se, fit("y ~ x", UNDATED, **options).w_se)


def test_time_can_be_given_in_several_ways():
    mixed = UNDATED.assign(step=np.arange(M) / 7).sample(frac=1, random_state=1)
    for model in [
        fit("y ~ .", mixed, time="step"),
        fit("y ~ x", mixed, time=list(mixed["step"])),
        fit(mixed[["x", "step"]], mixed["y"], time="step"),
        fit("y ~ x", UNDATED, time=True),
    ]:
        assert_allclose(model.summary(), EXPECTED)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"time": "dat"}, "Did you mean date"),
        ({"time": [1, 2]}, "each of the 72 rows"),
        ({"time": np.arange(M) // 2}, "one row for each time.*groups="),
        ({"time": SERIES.date.where(SERIES.index != 3)}, "1 missing value"),
        ({"time": ["soon"] * M}, "dates or numbers"),
        ({"time": "date", "se": "classical"}, "cannot go with time"),
        ({"time": "date", "groups": np.arange(M) // 6}, "cannot go together"),
    ],
)
def test_refuses_a_time_that_cannot_be_used(options, message):
    with pytest.raises(ValueError, match=message):
        fit("y ~ x", SERIES, **options)


def test_undated_random_walks_are_recognised_even_if_one_only_rises():
    rng = np.random.default_rng(1)
    walks = pd.DataFrame({"row": range(200), "x": ar1(rng, 200, 1), "y": ar1(rng, 200, 1)})
    rising = walks.assign(y=np.cumsum(rng.uniform(size=200)))
    for model in fit("y ~ x", walks), fit("y ~ row", walks), fit(walks.x, walks.y), fit("y ~ x", rising):
        assert "between neighbouring residuals" in repr(model)
    assert "forward validation" in repr(compare("y ~ x", walks))


@pytest.mark.parametrize("m", [40, 400])
@pytest.mark.parametrize("formula", ["y ~ idle", "y ~ x", "y ~ idle + kind", "curve ~ x", "log(y) ~ 1"])
def test_sorting_independent_rows_changes_nothing(formula, m):
    rng = np.random.default_rng(2)
    table = pd.DataFrame(
        {"idle": rng.normal(size=m), "x": rng.uniform(0, 9, m), "size": rng.lognormal(size=m)}
    )
    table["kind"], table["curve"] = rng.choice(list("ab"), m), np.sin(table.x) + rng.normal(0, 0.02, m)
    table["y"] = 90 + 9 * table["size"] + 60 * (table.kind == "a") + table.x + rng.normal(size=m)
    for by in *table.columns, ["kind", "y"]:
        assert fit(formula, table.sort_values(by, ascending=m > 40)).time is None, by


def test_the_courses_other_tables_are_not_time_series():
    ames = datasets.ames()
    for table in ames, ames[1900:2000], *(ames.sort_values(name) for name in ames):
        assert fit("price ~ bedrooms", table).time is None
    assert fit("body_mass_g ~ bill_depth_mm", datasets.penguins().dropna()).time is None
    assert fit("co2 ~ year", datasets.co2()).time.name == "date"


def test_the_standard_errors_are_those_of_the_dense_formulas():
    """With gaps, and with whole m × m matrices in place of the recursions."""
    table = SERIES.drop([5, 6, 7, 30, 50])
    model, m = fit("y ~ x", table), len(table)
    serial, A, y = model.serial_errors, sm.add_constant(table.x.to_numpy()), table.y.to_numpy()
    apart, influence = np.abs(np.subtract.outer(*[table.index.to_numpy()] * 2)), np.linalg.pinv(A)
    logs, residuals, leverage = [], y - A @ influence @ y, np.diag(A @ influence)
    for rho in serial._rhos:
        gls = sm.GLS(y, A, sigma=rho**apart).fit()
        determinants = np.linalg.slogdet(rho**apart)[1] - np.linalg.slogdet(gls.normalized_cov_params)[1]
        logs.append(-determinants / 2 - (m - 2) / 2 * np.log(gls.ssr))
    cells = np.log(M / 0.2) / np.diff(np.log(1 - serial._rhos))[0]  # that would fill the whole range of ρ
    prior = 0.75 / cells + 0.25 * np.isclose(
        np.log((1 - serial._rhos) * M / 0.2), np.log(M / 0.2) / cells / 2
    )
    probabilities = prior * np.exp(logs) / (prior @ np.exp(logs))
    assert_allclose(serial._probabilities, probabilities)

    squares = np.linalg.solve(np.linalg.cholesky((probabilities @ serial._rhos) ** apart), residuals) ** 2
    squares[0] = squares[1:].mean()
    sizes, variance = squares / squares.mean() * (1 - 2 / m) + leverage, 0
    for rho, probability in zip(serial._rhos, probabilities, strict=True):
        c = influence[1] @ np.linalg.cholesky(rho**apart)
        variance += probability * sm.GLS(y, A, sigma=rho**apart).fit().scale * c**2 @ sizes
    count = round(0.4 * m ** (2 / 3))
    cosines = np.sqrt(2) * np.cos(np.pi * np.outer(np.arange(1, count + 1), np.arange(m) + 0.5) / m)
    by_cosines = np.mean((cosines @ (influence[1] * residuals)) ** 2) * m / (m - 2)
    halves = stats.t.ppf(0.975, [m - 2, count]) * np.sqrt([variance, by_cosines])
    assert_allclose(model.intervals().loc["x", "high"] - model.w["x"], halves.max())
    assert_allclose(
        model.uncertainty.alternative.matrix[1, 1] / model.uncertainty.matrix[1, 1], by_cosines / variance
    )
    assert_allclose(model.test("x").p, model.summary().loc["x", "p"])
    assert_allclose(np.diag(model.covariance), model.summary()["std error"] ** 2)


def test_summing_a_long_series_in_blocks_changes_little(monkeypatch):
    rng, m = np.random.default_rng(0), 24_000
    table = pd.DataFrame({"date": pd.date_range("2000", periods=m, freq="h"), "x": ar1(rng, m, 1)})
    table = table.assign(y=ar1(rng, m, 1), night=np.arange(m) % 24 < 8)
    in_blocks = fit("y ~ x + night", table)
    assert in_blocks.serial_errors._block > 1
    monkeypatch.setattr(autocorrelation, "BLOCK_LENGTHS", (1,))
    monkeypatch.setattr(autocorrelation, "COSINE_BLOCKS", m)
    assert_allclose(in_blocks.w_se, fit("y ~ x + night", table).w_se, rtol=0.05)


@pytest.mark.parametrize(
    "m, rho, uneven, most", [(60, 0.8, False, 0.12), (60, 1, False, 0.12), (120, 0.8, True, 0.15)]
)
def test_false_discoveries_are_few_and_forecasts_hold(m, rho, uneven, most):
    rng, found, held = np.random.default_rng(0), [], []
    for _ in range(120):
        table = unrelated_series(rng, m + 24, rho, rho, uneven).set_index("date")
        model = fit(table[["x"]][:m], table["y"][:m])
        found.append(model.summary().loc["x", "p"] < 0.05)
        held.append(inside(model.predict_interval(table[m:]), table["y"][m:]))
    assert np.mean(found) <= most and 0.9 <= np.mean(held) <= 0.995


def test_independent_rows_pay_little_for_their_dates():
    rng = np.random.default_rng(0)
    tables = [unrelated_series(rng, 120, 0, 0).set_index("date") for _ in range(100)]
    widths = [
        [np.ptp(fit(t.x, t.y, time=time).intervals().loc["x"]) for time in (None, False)] for t in tables
    ]
    assert 1 < np.mean([dated / plain for dated, plain in widths]) <= 1.2


def test_a_forecast_of_a_random_walk_widens_with_its_distance():
    table = unrelated_series(np.random.default_rng(0), 400, 0, 1).assign(x=0)
    interval = fit("y ~ date", table[:200]).predict_interval(table[200::50])
    assert (np.diff(interval["high"] - interval["low"]) > 0).all()


def test_compare_scores_each_period_from_its_past():
    shuffled = SERIES.sample(frac=1, random_state=0)
    guesses = [fit("y ~ x", SERIES[:k]).predict(SERIES[k : k + 9]) for k in range(36, M, 9)]
    found = compare("y ~ x", shuffled, folds=4)
    assert_allclose(found["rmse"].iloc[0], rmse(SERIES.y[36:], np.concatenate(guesses)))
    assert "time=False" in repr(found) and "10 folds" in repr(compare("y ~ x", shuffled, time=False))


def test_compare_does_not_reward_a_curve_that_only_fills_gaps():
    table = unrelated_series(np.random.default_rng(0), 150, None, 0.95)
    formulas = ["y ~ date", "y ~ poly(date, 6)"]
    assert compare(formulas, table, time=False)["rmse"].idxmin() == formulas[1]
    assert compare(formulas, table)["rmse"].idxmax() == formulas[1]


def test_a_date_is_a_trend_in_days_and_its_parts_are_categories():
    co2 = datasets.co2()[::3]  # its dates are text
    dates = pd.to_datetime(co2["date"])
    by_hand = co2.assign(days=(dates - dates.min()).dt.days, m=dates.dt.month, late=dates >= "1990-01-01")
    expected = fit("co2 ~ days + I(days**2) + C(m) + late", by_hand)
    for month in "month(date)", "C(month(date))", "C(date.dt.month)", "date.dt.month_name()":
        for table in co2, co2.assign(date=dates).set_index("date"):
            model = fit(f'co2 ~ date + I(date**2) + {month} + I(date >= "1990-01-01")', table)
            assert_allclose(model.summary(), expected.summary(), rtol=1e-6, atol=1e-12)
            assert_allclose(model.predict(table[99:100]), expected.predict(by_hand[99:100]))
    assert "counted in days since 1958-03-29" in repr(model)
    daily = UNDATED.assign(day=pd.date_range("2024-01-03", periods=M))
    assert list(fit("y ~ weekday(day)", daily).w.index[:2]) == ["weekday(day)[Tue]", "weekday(day)[Wed]"]
    with pytest.raises(ValueError, match="must hold dates"):
        fit("y ~ day", daily).predict({"day": 5})
    with pytest.raises(ValueError, match="needs a column of dates"):
        fit("y ~ month(x)", daily)
