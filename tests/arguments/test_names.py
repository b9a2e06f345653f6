"""Named columns are matched by name, whichever library holds them."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose

import course_lib as cl
from tests.exact import exact_theta

FORMS = {
    "pandas": pd.DataFrame,
    "polars": pl.DataFrame,
    "lazy polars": pl.LazyFrame,
    "pyarrow": pa.table,
    "record array": lambda columns: pd.DataFrame(columns).to_records(index=False),
    "dict": dict,
    "list of dicts": lambda columns: pd.DataFrame(columns).to_dict("records"),
    "named tuples": lambda columns: list(pd.DataFrame(columns).itertuples(index=False)),
}
each_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
TABLE = cl.datasets.houses()
COLUMNS = TABLE[["sqft", "bedrooms", "age"]].to_dict("list")
SHUFFLED = TABLE[["age", "price", "sqft", "bedrooms"]].to_dict("list")
X, Y = TABLE[list(COLUMNS)].to_numpy(float), TABLE["price"].to_numpy(float)
THETA = exact_theta(X, Y)
BEST = X @ THETA[1:] + THETA[0]


@each_form
def test_a_model_matches_any_table_by_name(form):
    model = cl.fit(form(COLUMNS), Y)
    assert list(model.w.index) == list(COLUMNS)
    for other in FORMS.values():
        assert_allclose(model.predict(other(SHUFFLED)), BEST)
    with pytest.raises(ValueError, match="no column 'bedrooms'"):
        model.predict(form({"age": [1], "sqft": [2], "rooms": [3]}))
    with pytest.raises(ValueError, match="without names"):
        cl.fit(X, Y).predict(form(COLUMNS))


@each_form
@pytest.mark.parametrize("labelled", [dict, pd.Series, pl.DataFrame])
def test_named_weights_meet_their_own_columns(form, labelled):
    w = labelled(dict(zip(COLUMNS, THETA[1:], strict=True)))
    assert_allclose(cl.predict(form(SHUFFLED), w, THETA[0]), BEST)
    assert cl.cost(form(SHUFFLED), Y, w, THETA[0]) == pytest.approx(392_391.316488)
    with pytest.raises(ValueError, match="the same order"):
        cl.step(form(dict(reversed(COLUMNS.items()))), Y, w, 0, 0.1)


@each_form
def test_a_refusal_names_the_column(form):
    with pytest.raises(ValueError, match="'level' is constant"):
        cl.normal_equation(form(COLUMNS | {"level": [1] * 10}), Y)
    with pytest.raises(ValueError, match=r"(?s)'town' of X holds text.*'gap' of X has 1 missing"):
        cl.fit(form(COLUMNS | {"town": ["None"] * 10, "gap": [None, *range(9)]}), Y)
    with pytest.raises(ValueError, match="Without fold 3: Column 'pool' is constant"):
        cl.cross_validate(form(COLUMNS | {"pool": [int(i == 3) for i in range(10)]}), Y, 5)


def test_a_table_from_another_library_has_no_index_to_disagree_with():
    assert_allclose(cl.fit(pl.DataFrame(COLUMNS), pd.Series(Y, range(50, 60))).w, THETA[1:])
    with pytest.raises(ValueError, match="indexes"):
        cl.fit({"sqft": TABLE["sqft"]}, TABLE["price"].sort_values())


def test_decimals_are_numbers():
    assert_allclose(cl.fit(TABLE[list(COLUMNS)].map(Decimal), list(map(Decimal, Y))).w, THETA[1:])
    assert_allclose(cl.fit(pl.DataFrame(COLUMNS).cast(pl.Decimal(9, 2)), pl.Series(Y)).w, THETA[1:])


@pytest.mark.parametrize(
    "large",
    [
        {"a": list(range(50_000)), "b": [1, 2]},
        {f"column {j}": ["text"] * 3 for j in range(5000)},
        [set(range(50_000))] * 3,
    ],
)
def test_a_message_stays_short(large):
    for call in cl.standardize, cl.fit(TABLE[list(COLUMNS)], Y).predict:
        with pytest.raises(ValueError) as refusal:
            call(large)
        assert len(str(refusal.value)) < 1000


def test_a_bootstrap_takes_a_seed_and_names_a_bad_argument():
    rng = np.random.default_rng(3)
    assert_allclose(cl.bootstrap(X[:, 0], Y, 5, 3), cl.bootstrap(X[:, 0], Y, 5, rng))
    with pytest.raises(ValueError, match="repeats must be a whole number"):
        cl.bootstrap(X, Y, 0, rng)
    with pytest.raises(ValueError, match="rng must be a seed"):
        cl.bootstrap(X, Y, 5, "random")
