"""A formula does what its writer meant, or is refused with the cure."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from course_lib import datasets, fit
from course_lib.models.formula import as_code
from tests.arguments.test_names import each_form

AMES = datasets.ames()[::5].assign(old=lambda t: np.where(t.age > 30, "old", "new"))
ROW = {"sqft": 1500, "building": "TwnhsE", "age": 20}


@pytest.mark.parametrize(
    "formula",
    [
        "price ~ sqft * building + age",
        "price ~ sqft:building",
        "price ~ 0 + building + old + sqft",
        "price ~ building + age:old - 1",
        "price ~ old:I(sqft > 1500) + old",
        "price ~ old:C(sqft > 1500)",
        "price ~ (sqft + age + old)**2",
        "np.log(price) ~ np.log(sqft) + I(age**2) + C(bedrooms)",
        "I(price / sqft) ~ center(age) + bs(lot, df=5)",
        "price ~ C(building, Treatment('Twnhs'))",
        "price ~ 1",
    ],
)
def test_fits_the_model_that_statsmodels_does(formula):
    ours, theirs = fit(formula, AMES, se="classical"), smf.ols(formula, AMES).fit()
    assert_allclose(ours.predict(AMES), theirs.fittedvalues, rtol=1e-7)
    assert_allclose([ours.r2, ours.adjusted_r2], [theirs.rsquared, theirs.rsquared_adj], atol=1e-9)


def test_weights_have_plain_names_and_the_reference_is_shown():
    model = fit('price ~ sqft * C(old, reference="old") + building', AMES)
    assert list(model.summary().index[:4]) == [
        "intercept",
        "sqft",
        "C(old, reference='old')[new]",
        "building[OneFam]",
    ]
    assert "= 'old', building = 'Duplex'" in repr(model) and "robust (HC3)" in repr(model)
    ordered = AMES.assign(old=pd.Categorical(AMES.old, ["unused", "old", "new"]))
    assert list(fit("price ~ old", ordered).w.index) == ["old[new]"]


@pytest.mark.parametrize(
    "right", ["sqft + building", "scale(sqft) + poly(age, 3)", "bs(sqft, df=5) + cr(age, df=3)", "C(baths)"]
)
def test_a_row_predicts_the_same_alone_as_in_company(right):
    model = fit(f"price ~ {right}", AMES)
    model = pickle.loads(pickle.dumps(model))
    for row in AMES.iloc[7], AMES.iloc[7].to_dict(), AMES[7:8].drop(columns="price"):
        assert_allclose(model.predict(row), model.predict(AMES)[7])


def test_a_new_row_gets_its_own_category():
    model = fit("price ~ sqft + building + age", AMES)
    assert_allclose(
        model.predict(ROW), model.b + model.w[["sqft", "building[TwnhsE]", "age"]] @ [1500, 1, 20]
    )
    with pytest.raises(ValueError, match=r"never seen 'Castle' in 'building'.*'Duplex', 'OneFam'"):
        model.predict(ROW | {"building": "Castle"})
    with pytest.raises(ValueError, match="no column 'age'"):
        model.predict({"sqft": 1, "building": "Duplex"})
    with pytest.raises(ValueError, match=r"'building' .* 1 missing value"):
        model.predict(ROW | {"building": None})
    with pytest.raises(ValueError, match="'sqft' of the table holds text"):
        model.predict(ROW | {"sqft": "large"})


@each_form
def test_any_named_table_will_do(form):
    columns = AMES[["building", "price", "sqft"]].to_dict("list")
    model = fit(formula="price ~ .", table=form(columns))
    assert_allclose(model.predict(form(columns)), fit("price ~ sqft + building", AMES).predict(AMES))


def test_the_dot_is_the_rest_but_for_the_groups():
    table = AMES[["sqft", "age", "lot", "neighborhood", "price"]]
    assert list(fit("log(price) ~ . - lot", table, groups="neighborhood").w.index) == ["sqft", "age"]


@pytest.mark.parametrize(
    "formula, message",
    [
        ("price ~ sqft^2", r"I\(sqft\*\*2\)"),
        ("price ~ age + log(sqft)**3", r"I\(log\(sqft\)\*\*3\)"),
        ("price ~ sqft*sqft", r"I\(sqft\*\*2\)"),
        ("price ~ sqft*age*sqft", r"I\(sqft\*\*2\)"),
        ("price ~ I(sqft > 900 and age < 5)", "&"),
        ("price ~ sqft/lot", r"I\(sqft / lot\)"),
        ("price ~ sqft - age", r"not there to take out.*I\(sqft - age\)"),
        ("price ~ 2*sqft", "inside I"),
        ("price ~ log(age)", r"undefined .* rows.*log\(age \+ \d\).*keeps \d+ of 586"),
        ("price ~ I(1 / age)", "undefined"),
        ("price ~ exp(sqft)", "too large"),
        ("price ~ sqft + ROW", "no column 'ROW'"),
        ("price ~ Sqft", "Did you mean sqft"),
        ("price ~ I(age - age.mean())", r"center\(x\)"),
        ("price ~ I(age - np.mean(age))", r"center\(x\)"),
        ("price ~ I(print(age))", "cannot be calculated"),
        ("price ~ log(building)", "arithmetic on text"),
        ("price ~ sqft + (1 | building)", "groups="),
        ("price ~ sqft + price", "both sides"),
        ("price + lot ~ sqft", "one target"),
        ("building ~ sqft", "predicts numbers"),
        ("price ~ C(old, reference='young')", "must be one of 'new', 'old'"),
        ("price ~ sqft * neighborhood", "merge the rare ones"),
        ("price ~ sqft +", "cannot be read"),
        ("price ~ log(sqft", "cannot be read"),
        ("price = sqft", "one ~"),
        ("price ~ 0", "nothing to fit"),
    ],
)
def test_a_trap_is_refused_with_its_cure(formula, message):
    with pytest.raises(ValueError, match=message) as refusal:
        fit(formula, AMES)
    assert "\x1b" not in str(refusal.value) and "_c" not in str(refusal.value)


def test_powers_of_integers_do_not_overflow():
    k = np.arange(1, 9) * 10**7
    table = {"k": k, "y": k.astype(float) ** 3}
    for formula in "y ~ I(k**3)", "y ~ I(k^3)", "y ~ I(k * k * k)", "y ~ {k**3}":
        assert_allclose(fit(formula, table).w, [1])


def test_awkward_names():
    table = AMES.rename(columns={"sqft": "living area", "lot": "lot (ft²)", "age": "class", "baths": "log"})
    model = fit("price ~ living area + log(`lot (ft²)`) + class + log", table)
    assert list(model.w.index) == ["living area", "log(`lot (ft²)`)", "class", "log"]
    assert_allclose(model.w, fit("price ~ sqft + log(lot) + age + baths", AMES).w)
    with pytest.raises(ValueError, match=r"write `lot \(ft²\)`, including the backticks"):
        fit("price ~ lot (ft²)", table)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text("ab1 .~`'\"\\()+_c0\n$<", min_size=1, max_size=8) | st.sampled_from(["_c0_", "pi", "C", 7]))
def test_any_name_is_only_a_name(name):
    table = pd.DataFrame({"y": [1, 3, 2, 7.0], name: [1, 2, 4, 8]})
    assert list(fit("y ~ .", table).w.index) == [name]
    assert_allclose(fit(f"y ~ log({as_code(name)})", table).w, fit(np.log([1, 2, 4, 8]), table.y).w)


def test_categories_stay_text():
    model = fit("price ~ old", AMES.replace({"old": "<i>$1 or $2</i>", "new": "<b>new</b>"}))
    for shown in model, model.summary(), model.test("old[<i>$1 or $2</i>]"):
        page = BeautifulSoup(shown._repr_html_(), "html.parser")
        assert not page.select("b, i") and "<i>$1 or $2</i>" in page.select_one(".mathjax_ignore").text


def test_arrays_need_neither_scipy_nor_formulaic():
    code = (
        "import sys, course_lib as cl; cl.fit([1, 2, 4, 5], [1, 3, 2, 6]).predict(3);"
        "assert not {'scipy', 'formulaic'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_long_id_codes_stay_apart_as_categories():
    shops = 2**60 + np.array([0, 1, 5000] * 4)
    model = fit("y ~ C(shop)", {"shop": shops, "y": [1, 2, 4] * 4 + np.repeat([-1, 1, -2, 2], 3)})
    assert model.predict({"shop": shops[:3]}) == pytest.approx([1, 2, 4])


def test_a_gap_in_one_new_row_is_not_told_to_drop_the_row():
    with pytest.raises(ValueError, match=r"'x'.*Give it a value"):
        fit("y ~ x", {"x": [1, 2, 3], "y": [2, 1, 5]}).predict({"x": None})


@pytest.mark.parametrize("term", ["tags", "C(tags)"])
def test_a_column_of_lists_is_named(term):
    table = pd.DataFrame({"tags": [["a"], ["b"], ["a"], []], "y": [1.0, 2, 4, 3]})
    with pytest.raises(ValueError, match=r"'tags'.*a list"):
        fit(f"y ~ {term}", table)


@pytest.mark.parametrize("right", ["ok:sqft", "0 + ok + sqft", "I(age > 30):sqft", "ok * sqft", "ok:old"])
def test_bools_are_a_category_as_in_statsmodels(right):
    table = AMES.assign(ok=AMES.lot > 9000)
    model = fit(f"price ~ {right}", table)
    assert_allclose(model.predict(table), smf.ols(f"price ~ {right}", table).fit().fittedvalues)
    assert_allclose(model.predict(table[:1].astype({"ok": int})), model.predict(table)[0])


def test_a_bool_keeps_its_plain_name():
    model = fit("price ~ ok * sqft + I(age > 30)", AMES.assign(ok=AMES.lot > 9000))
    assert list(model.w.index) == ["ok", "sqft", "I(age > 30)", "ok:sqft"]
    with pytest.raises(ValueError, match="'ok' must hold True or False"):
        model.predict(ROW | {"ok": "yes"})


@pytest.mark.parametrize("term", ['I(old == "new")', 'I(sqft * (old != "new"))'])
def test_an_unseen_label_is_refused_inside_an_expression_too(term):
    with pytest.raises(ValueError, match="never seen 'New' in 'old'"):
        fit(f"price ~ age + {term}", AMES).predict(ROW | {"old": "New"})


def test_a_model_does_not_change_with_its_table():
    table = AMES[["price", "sqft"]].astype(float)
    model, same = fit("log(price) ~ poly(sqft, 2)", table), fit("log(price) ~ poly(sqft, 2)", table.copy())
    table.iloc[:300] = 1.0
    assert_allclose(model.effects(), same.effects())
