"""A refusal names every faulty column, and its cure works."""

import re

import numpy as np
import pandas as pd
import pytest

from course_lib import cross_validate, fit

M = 100
TABLE = pd.DataFrame(np.random.default_rng(0).normal(size=(M, 2)), columns=["x", "y"])
AMOUNTS = np.arange(M) * 12.5 + 1000


def refusal(*arguments):
    with pytest.raises(ValueError) as caught:
        fit(*arguments)
    return str(caught.value)


def both_refusals(table):
    return refusal("y ~ .", table), refusal(table.drop(columns="y"), table["y"])


def with_gaps(rows):
    return TABLE.x.mask(TABLE.index.isin(rows))


@pytest.mark.parametrize(
    "write", ["{} kmpl".format, "${:,.2f}".format, "{} m2".format, str, lambda x: str(x).replace(".", ",")]
)
def test_numbers_as_text_get_code_that_converts_them(write):
    column = pd.Series([*map(write, AMOUNTS[:-2]), "?", "?"])
    for message in both_refusals(TABLE.assign(size=column)):
        assert "'size'" in message and "keeps 98 of 100 rows" in message and "dummies" not in message
        converted = eval(re.search("`(pd.to_numeric.*?)`", message)[1], {"pd": pd, "column": column})
        assert converted[:-2].tolist() == AMOUNTS[:-2].tolist()


def test_every_faulty_column_is_reported_at_once():
    table = TABLE.assign(
        fuel=[f"{x} {'kmpl' if x % 25 else 'km/kg'}" for x in AMOUNTS],
        owner=[f"person {k}" for k in range(M)],
        sold=pd.to_timedelta(np.arange(M), unit="D"),
        day=pd.date_range("2020", periods=M).strftime("%d/%m/%Y"),
        wild=np.inf,
        **{f"gap{k}": with_gaps([k]) for k in range(12)},
    )
    for message in both_refusals(table):
        assert all(repr(name) in message for name in table.columns[2:])
        for advice in "'km/kg', 'kmpl'", "ID codes", "dt.days", "to_datetime", "keeps 88 of 100":
            assert advice in message


def test_the_cure_for_gaps_keeps_the_rows_that_it_promises():
    table = TABLE.assign(pool=with_gaps(range(3, M)), lot=with_gaps(range(5)), y=with_gaps([50]))
    for message in both_refusals(table):
        assert "keep only 0 of 100 rows. Fill column 'pool' or leave it out" in message
        code, kept = re.search(r"`(table.dropna.*)` keeps (\d+)", message).groups()
        assert len(eval(code, {"table": table})) == int(kept) == 94
    assert fit("x ~ 1", table).m == M


def test_a_category_is_sent_to_a_formula_and_names_are_refused():
    table = TABLE.assign(garage=["None", "2 car"] * (M // 2))
    assert "formula" in refusal(table[["garage"]], table.y)
    assert list(fit("y ~ garage", table).w.index) == ["garage[None]"]
    many = pd.DataFrame({"name": [f"n{k}" for k in range(50_000)], "y": np.arange(50_000)})
    for formula in "y ~ name", "y ~ C(name)":
        assert "50,000 different values" in refusal(formula, many)


def test_cross_validate_names_the_column():
    with pytest.raises(ValueError, match="Column 'pool' is constant"):
        cross_validate(TABLE[["x"]].assign(pool=TABLE.index == 3), TABLE.y, 5)


def test_a_gap_in_the_target_is_never_to_be_filled():
    for message in both_refusals(TABLE.assign(y=with_gaps(range(40)))):
        assert "Fill" not in message and "`table.dropna(subset=['y'])` keeps 60 of 100" in message


def test_a_constant_column_is_reported_along_with_other_faults():
    for message in both_refusals(TABLE.assign(gap=with_gaps([1]), same=7)):
        assert "'gap'" in message and "'same' is constant" in message


def test_two_spellings_of_a_category_are_refused_with_a_cure_that_works():
    table = TABLE.assign(town=["Leeds"] * 48 + ["LEEDS", "leeds "] + ["York"] * 50)
    message = refusal("y ~ town", table)
    assert len(fit("y ~ C(town)", table).w) == 3 and "write C(town)" in message
    exec(re.search("`(.*)`", message)[1], {"table": table})
    assert list(fit("y ~ town", table).w.index) == ["town[York]"]
    assert len(fit("y ~ gene", TABLE.assign(gene=["AA", "Aa", "aa", "aa"] * 25)).w) == 2
