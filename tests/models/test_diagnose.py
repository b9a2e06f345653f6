from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose

import course_lib
from course_lib import compare, datasets, diagnose, fit
from course_lib.models.diagnosis.report import KINDS
from course_lib.text.wording import number
from tests.models.simulations import SOUND

M = 300
a, b, c, noise = np.random.default_rng(0).normal(size=(4, M))
ROW = np.arange(M)
ZIP = ROW * 7 % 12
LINE = 20 + a + b + noise

# The columns that differ from a sound table's, and what should be found.
FAULTS = {
    "square": ({"y": LINE + a**2}, "bend", {"a"}),
    "cube": ({"y": LINE + a**3}, "bend", {"a"}),
    "wave": ({"y": LINE + 3 * np.sin(3 * a)}, "bend", {"a"}),
    "sorted bend": ({"a": ROW, "y": 20 + b + noise + (ROW / 50) ** 2}, "bend", {"a"}),
    "log of a count": ({"a": ROW % 20 + 1, "y": 20 + b + noise + 6 * np.log(ROW % 20 + 1)}, "bend", {"a"}),
    "product": ({"y": LINE + a * b}, "interaction", {"a", "b"}),
    "two slopes": (
        {"b": np.where(b > 0, "p", "q"), "y": 20 + 2 * a * (b > 0) + noise},
        "interaction",
        {"a", "b"},
    ),
    "left out": ({"y": LINE + c}, "omitted", {"c"}),
    "left out, with gaps": ({"y": LINE + c, "c": np.where(ROW % 30, c, np.nan)}, "omitted", {"c"}),
    "left-out words": ({"c": np.where(c > 0, "p", "q"), "y": LINE + 2 * (c > 0)}, "omitted", {"c"}),
    "zip": ({"b": 50_010 + ZIP, "y": 20 + a + noise + 2 * c[ZIP]}, "category", {"b"}),
    "fan": ({"y": np.exp(3 + (a + b + 2 * noise) / 6)}, "fan", {"y"}),
    "slip": ({"a": np.where(ROW == 7, 25, a)}, "influence", {"a"}),
    "twins": ({"b": a + b / 10, "y": 20 + a + noise}, "overlap", {"a", "b"}),
    "tax": ({"b": LINE / 80 * (1 + c / 500)}, "leak", {"b"}),
    "ratio": ({"a": np.exp(a), "b": LINE / np.exp(a)}, "leak", {"a", "b"}),
    "bands": ({"b": np.where(LINE > 20, "high", "low")}, "leak", {"b"}),
    "total": ({"y": a + b}, "leak", {"a", "b"}),
    "drift": ({"y": 20 + a + b + np.convolve(noise, np.ones(4), "same")}, "order", set()),
    "coded feature": ({"a": np.where(ROW % 50, a, -999)}, "code", {"a"}),
    "impossible": ({"a": np.where(ROW % 100, 10 + a, 0), "y": 20 + b + noise}, "code", {"a"}),
    "wrong unit": ({"a": np.where(ROW % 150, 10 + a, 100), "y": 20 + b + noise}, "code", {"a"}),
    "noisy category": (
        {"b": np.array(list("pqr"))[ROW % 3], "y": 20 + a + noise * np.where(ROW % 3 == 1, 4, 1)},
        "fan",
        {"b"},
    ),
    "yes or no": ({"y": LINE > 20}, "binary", {"y"}),
    "copied rows": (
        {name: x[ROW % 240] for name, x in {"a": a, "b": b, "c": c, "y": LINE}.items()},
        "duplicates",
        set(),
    ),
    "coded target": ({"y": np.where(ROW % 50, LINE, -999)}, "code", {"y"}),
}


def planted(changes):
    return pd.DataFrame({"a": a, "b": b, "c": c, "y": LINE} | changes)


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_the_one_finding_and_its_cure_is_true(name):
    changes, kind, columns = FAULTS[name]
    table = planted(changes)
    diagnosis = diagnose("y ~ a + b", table)
    (finding,) = diagnosis.findings
    assert (finding.kind, set(finding.columns)) == (kind, columns)
    assert len(diagnosis.figure().axes) == 1
    assert finding.lesson in repr(diagnosis)
    assert ("confirm them on new rows" in repr(diagnosis)) == bool(finding.formula)
    if finding.formula:
        table = table.fillna({"c": table.c.mean()}) if table.c.hasnans else table
        after = compare([finding.formula], table)["rmse"].iloc[0]
        assert any(f" {number(after, digits)}." in finding.text for digits in (2, 3))
        assert kind not in [each.kind for each in diagnose(finding.formula, table).findings] or name == "wave"


def test_every_kind_is_planted_and_names_a_real_lesson():
    assert {kind for _, kind, _ in FAULTS.values()} == set(KINDS)
    lessons = {path.stem for path in (Path(__file__).parents[2] / "notebooks").glob("*.ipynb")}
    assert {lesson for _, lesson in KINDS.values()} <= lessons


def test_the_worst_comes_first():
    for square, left_out, kinds in [(3, 1, ["bend", "omitted"]), (1, 4, ["omitted", "bend"])]:
        findings = diagnose("y ~ a + b", planted({"y": LINE + square * a**2 + left_out * c})).findings
        assert [each.kind for each in findings] == kinds


@pytest.mark.parametrize("m", [40, 400])
def test_sound_models_seldom_raise_a_finding(m):
    rng = np.random.default_rng(0)
    alarms = [bool(diagnose(*make(rng, m)).findings) for make in SOUND.values() for _ in range(16)]
    assert np.mean(alarms) <= 0.05


def test_what_only_looks_like_a_fault():
    sound = planted({})
    assert not diagnose("y ~ a + b", sound.sort_values("y").assign(id=ROW)).findings
    assert not diagnose("y ~ a + b + town", sound.assign(town=np.where(ROW, "p", "seen once"))).findings
    assert not diagnose("y ~ a + b + c", sound.assign(c=c > 0, y=LINE + 12 * (c > 0))).findings
    assert not diagnose("y ~ a * b + I(a**2)", sound.assign(a=a + 50)).findings
    assert not diagnose("y ~ a + b", sound.assign(y=100 * a + 30 * b + noise)).findings


def test_a_missing_intercept_and_a_leak_behind_logs():
    (finding,) = diagnose("y ~ 0 + a + b", planted({})).findings
    assert (finding.kind, finding.formula) == ("omitted", "y ~ a + b")
    ames = datasets.ames().assign(rate=lambda table: (table.price / table.sqft).round())
    (finding,) = diagnose("log(price) ~ log(sqft) + age + rate", ames).findings
    assert (finding.kind, finding.columns) == ("leak", ("sqft", "rate"))


def test_related_rows_are_sent_to_groups():
    table = planted({"town": ROW // 10, "y": LINE + c[ROW // 10]})
    assert "groups='town'" in next(f.text for f in diagnose("y ~ a + b", table).findings if f.kind == "order")
    assert not diagnose("y ~ a + b", table, groups="town").findings


def test_groups_are_named_however_many_there_are():
    table = planted({"pair": [f"pair {row // 2}" for row in ROW], "y": LINE + 3 * c[ROW // 2]})
    table = pd.concat([table, table.assign(y=table.y + noise[::-1])]).sort_index()
    assert any("groups='pair'" in each.text for each in diagnose("y ~ a + b", table).findings)


def test_a_slip_that_a_curve_could_reach_is_no_bend():
    height = 170 + 9 * a
    table = pd.DataFrame({"height": height, "weight": 65 + 1.1 * (height - 170) + 8 * noise})
    table.loc[11] = 57, 166  # the two were swapped
    (finding,) = diagnose("weight ~ height", table).findings
    assert (finding.kind, finding.formula) == ("influence", None) and "Row 11" in finding.text


@pytest.mark.filterwarnings("ignore:.*far outside the data")
def test_a_giant_is_found_even_on_the_line_and_logs_are_advised():
    size = np.append(np.exp(a[:30]), 300)
    table = pd.DataFrame({"size": size, "y": size * np.exp(noise[:31] / 4)})
    table.loc[30, "y"] = fit("y ~ size", table[:30]).predict_interval(table[30:])["high"].iloc[0]
    (finding,) = [each for each in diagnose("y ~ size", table).findings if each.kind == "influence"]
    assert "Row 30" in finding.text
    power_law = table.assign(y=size**0.6 * np.exp(noise[:31] / 10))
    found = {each.kind: each.formula for each in diagnose("y ~ size", power_law).findings}
    assert found["influence"] == "log(y) ~ log(size)"


@pytest.mark.parametrize(
    "column",
    [pd.Series(np.round(3 * c), dtype="Int64"), pd.Series(np.where(c > 0, "p", "q"), dtype="category")],
)
def test_the_advice_on_gaps_can_be_pasted(column):
    table = planted({"c": column.where(ROW % 30 > 0), "y": LINE + 2 * c})
    (finding,) = diagnose("y ~ a + b", table).findings
    exec(finding.text.split("`")[3], {"table": table})
    assert number(compare([finding.formula], table)["rmse"].iloc[0], 2) in finding.text.split(" to ")[-1]


def test_anscombes_quartet():
    found = [diagnose("y ~ x", points).findings for _, points in datasets.anscombe().groupby("set")]
    assert [[each.kind for each in one] for one in found] == [[], ["bend"], ["influence"], ["influence"]]


def test_rows_agree_with_statsmodels_and_the_slip_with_a_refit():
    table = planted(FAULTS["slip"][0]).set_axis(ROW + 100)
    diagnosis, theirs = diagnose("y ~ a + b", table), smf.ols("y ~ a + b", table).fit().get_influence()
    assert diagnosis.rows["cooks_distance"].idxmax() == 107
    assert_allclose(
        diagnosis.rows[["residual", "leverage", "studentised_residual", "cooks_distance"]].T,
        [theirs.resid, theirs.hat_matrix_diag, theirs.resid_studentized_external, theirs.cooks_distance[0]],
    )
    assert_allclose(
        diagnosis.rows[["error", "studentised"]], -diagnosis.rows[["residual", "studentised_residual"]]
    )
    assert f"to {number(fit('y ~ a + b', table.drop(107)).w['a'])}." in diagnosis.findings[0].text


def test_panels_draw_residuals():
    table = planted(FAULTS["square"][0])
    (ax,) = diagnose("y ~ a + b", table).figure().axes
    assert ax.get_ylabel() == "residual, y − ŷ"
    assert_allclose(ax.get_lines()[0].get_ydata(), smf.ols("y ~ a + b", table).fit().resid)


def test_a_slight_bend_is_found_only_if_it_reverses_the_slope():
    rng = np.random.default_rng(0)
    age, scatter = rng.integers(23, 64, 4000), rng.normal(0, 36, 4000)
    table = pd.DataFrame({"age": age, "y": 100 - 0.04 * (age - 48) ** 2 + scatter})
    (finding,) = diagnose("y ~ age", table).findings
    curve = smf.ols("y ~ age + I(age**2)", table).fit()
    assert np.sqrt(curve.scale / smf.ols("y ~ age", table).fit().scale) > 0.98
    young, old = (curve.params.iloc[1] + 2 * curve.params.iloc[2] * at for at in (25, 60))
    assert f"from +{number(young, 2)} where age is 25 to {number(old, 2)} where age is 60" in finding.text
    assert not diagnose(finding.formula, table).findings
    assert not diagnose("y ~ age", table.assign(y=table.y + 3 * age)).findings


def test_a_slight_interaction_that_reverses_a_slope():
    dose, scatter = np.random.default_rng(0).normal(size=(2, 4000))
    sex = np.array(["f", "m"] * 2000)
    table = pd.DataFrame({"dose": dose, "sex": sex, "y": np.where(sex == "f", 0.13, -0.13) * dose + scatter})
    (finding,) = diagnose("y ~ dose + sex", table).findings
    assert finding.kind == "interaction" and "where sex is 'f' to −" in finding.text


def followed(finding, table):
    """Return the table after the finding's code has been run."""
    names = {"table": table}
    exec(next(part for part in finding.text.split("`") if part.startswith("table = ")), names)
    return names["table"]


@pytest.mark.parametrize("name", ["impossible", "wrong unit", "coded feature", "copied rows"])
def test_advice_to_leave_rows_out_cures_the_fault(name):
    table = planted(FAULTS[name][0])
    (finding,) = diagnose("y ~ a + b", table).findings
    rest = followed(finding, table)
    assert f"keeps {len(rest)} of {M}" in finding.text and not diagnose("y ~ a + b", rest).findings


@pytest.mark.parametrize("times", [2, 3])
def test_a_pasted_table_is_told_from_rows_that_are_alike_by_chance(times):
    ratings = planted({"y": LINE.round(), "a": a.round(), "b": np.where(b > 0, "p", "q")})[["y", "a", "b"]]
    assert ratings.duplicated().mean() > 0.5
    assert "duplicates" not in [each.kind for each in diagnose("y ~ a + b", ratings).findings]
    pasted = pd.concat([ratings] * times).sample(frac=1, random_state=0).assign(id=range(M * times))
    finding = diagnose("y ~ a + b", pasted).findings[0]
    assert finding.kind == "duplicates"
    assert (
        followed(finding, pasted).value_counts(["y", "a", "b"]).to_dict() == ratings.value_counts().to_dict()
    )


def test_long_tails_and_common_zeros_are_not_suspicious():
    rng = np.random.default_rng(0)
    columns = [rng.lognormal(0, 2, M), rng.pareto(1, M), rng.standard_t(2, M), (10 + a) * (ROW % 4 > 0)]
    for column in columns:
        findings = diagnose("y ~ a + b + c", planted({"c": column})).findings
        assert "code" not in [each.kind for each in findings]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (planted({}).sort_values("y"), "Autocorrelation could not be checked"),
        (planted(FAULTS["total"][0]), "checks of the residuals were not made"),
        (planted(FAULTS["yes or no"][0]), "were not checked"),
        (planted({"b": [f"b{k % 12}" for k in ROW], "a": [f"a{k % 13}" for k in ROW]}), "interaction 'a:b'"),
    ],
)
def test_a_check_that_is_not_made_is_named(table, words):
    assert words in str(diagnose("y ~ a + b", table))


def walks(rng, m=120):
    table = pd.DataFrame(rng.normal(size=(m, 4)).cumsum(axis=0), columns=["x", "y", "u", "v"])
    return table.assign(day=pd.date_range("2020", periods=m))


def test_rows_in_time_are_checked_in_that_order_and_scored_forwards():
    table = planted({"day": pd.date_range("2020", periods=M), "y": LINE + a**2 + 3 * np.sin(ROW / 3)})
    shuffled = table.sample(frac=1, random_state=0)
    findings = {each.kind: each for each in diagnose("y ~ a + b", shuffled).findings}
    assert set(findings) == {"bend", "order"} and "time=" not in findings["order"].text
    assert (
        f" {number(compare([findings['bend'].formula], shuffled)['rmse'].iloc[0], 2)}."
        in findings["bend"].text
    )
    assert [each.kind for each in diagnose("y ~ a + b", shuffled, time=False).findings] == ["bend"]
    undated = diagnose("y ~ a + b", shuffled.drop(columns="day"), time=shuffled.index)
    assert {each.kind for each in undated.findings} == {"bend", "order"}


def test_a_weak_autocorrelation_is_sent_to_time_and_a_rising_target_is_checked():
    table = planted(FAULTS["drift"][0])
    assert "`time=True`" in diagnose("y ~ a + b", table).findings[0].text
    assert "allows for" in diagnose("y ~ a + b", table, time=True).findings[0].text
    rising = pd.DataFrame({"x": a.cumsum(), "y": (1 + np.abs(noise)).cumsum()})
    assert "order" in [each.kind for each in diagnose("y ~ x", rising).findings]


def test_series_that_only_drift_do_not_explain_each_other():
    rng = np.random.default_rng(0)
    found = [
        {each.kind for each in diagnose("y ~ x", walks(rng).drop(columns="day"), time=True).findings}
        for _ in range(40)
    ]
    assert all("order" in kinds for kinds in found)
    assert np.mean([bool(kinds & {"omitted", "bend"}) for kinds in found]) <= 0.05


@pytest.mark.parametrize(
    ("extra", "formula", "advice"),
    [
        (ROW / 30, "y ~ a + b", "+ day"),
        (3 * (ROW % 7 == 2), "y ~ a + b", "+ weekday(day)"),
        ((ROW / 60) ** 2, "y ~ a + b + day", "+ I(day**2)"),
    ],
)
def test_a_date_is_advised_as_a_trend_a_season_or_a_curve(extra, formula, advice):
    table = planted({"day": pd.date_range("2020", periods=M), "y": LINE + extra})
    diagnosis = diagnose(formula, table)
    (finding,) = [each for each in diagnosis.findings if each.formula]
    assert f"`{advice}`" in finding.text and not diagnose(finding.formula, table).findings
    diagnosis.figure().draw_without_rendering()


@pytest.mark.parametrize(
    "changes",
    [
        {"a": np.exp(a / 2), "y": b + noise * np.exp(a / 2)},
        {"y": a + b + noise * np.exp((a + b) / 2)},
        {"y": b + noise * np.exp(-a / 2)},
        FAULTS["noisy category"][0],
    ],
)
def test_the_advised_weights_even_out_the_spread(changes):
    table = planted(changes)
    (finding,) = [each for each in diagnose("y ~ a + b", table).findings if each.kind == "fan"]
    weights = eval(
        finding.text.split("`weights=")[1].split("`")[0], {"table": table, "np": np, "cl": course_lib}
    )
    diagnosis, theirs = (
        diagnose("y ~ a + b", table, weights=weights),
        smf.wls("y ~ a + b", table, weights=weights).fit(),
    )
    assert not diagnosis.findings
    whitened = sm.OLS(theirs.model.wendog, theirs.model.wexog).fit().get_influence()
    assert_allclose(
        diagnosis.rows[["prediction", "residual", "leverage", "cooks_distance"]].T,
        [theirs.fittedvalues, theirs.resid, whitened.hat_matrix_diag, whitened.cooks_distance[0]],
    )


def test_a_weighted_bend_is_scored_as_compare_scores_it():
    table = planted({"y": LINE + a**2, "w": np.exp(c / 5)})
    (finding,) = diagnose("y ~ a + b", table, weights="w").findings
    assert f" {number(compare([finding.formula], table, weights='w')['rmse'].iloc[0], 2)}." in finding.text


def test_names_stay_text_and_advice_quotes_them():
    names = {"a": r"<i>$\oops{$</i>", "c": "it`s + print(1)"}
    table = planted({"y": LINE + a**2 + c}).rename(columns=names)
    diagnosis = diagnose(f"y ~ `{names['a']}` + b", table)
    assert {each.columns[0] for each in diagnosis.findings} == set(names.values())
    assert all(len(fit(each.formula, table).w) == 3 for each in diagnosis.findings)
    page = BeautifulSoup(diagnosis._repr_mimebundle_()[0]["text/html"], "html.parser")
    assert not page.select("i") and names["a"] in page.select_one(".mathjax_ignore ol").text
    assert page.select_one("img")["alt"]


def test_a_column_of_lists_is_passed_over():
    assert "skipped column 'tags'" in str(diagnose("y ~ a + b", planted({"tags": [["p"], ["q"]] * 150})))


def test_too_little_to_diagnose():
    with pytest.raises(ValueError, match="Too few rows"):
        diagnose("y ~ a + b", planted({})[:6])
    with pytest.raises(ValueError, match="constant"):
        diagnose("y ~ a", planted({"y": 1}))


def test_numpys_false_says_that_the_rows_are_unrelated_too():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.normal(size=200), "y": rng.normal(size=200).cumsum()})
    diagnosis = diagnose("y ~ x", table, time=np.False_)
    assert "time=False says" in repr(diagnosis)
    assert repr(diagnosis) == repr(diagnose("y ~ x", table, time=False))
