from itertools import combinations

import numpy as np
import pandas as pd
import polars as pl
import pytest

from course_lib import datasets, plots

AMES = datasets.ames()[::20]
X, y = AMES.drop(columns="price"), AMES["price"]


def labels(figure):
    return [ax.get_xlabel() for ax in figure.axes]


def test_the_target_is_a_name_or_values():
    for table, target in [
        (AMES, "price"),
        (AMES, y),
        (X, y.to_numpy()),
        (pl.DataFrame(X.to_dict("list")), list(y)),
    ]:
        assert labels(plots.columns(table, target)) == list(X)
    assert labels(plots.columns(X[["sqft", "age"]].to_numpy(), y)) == ["0", "1"]
    for target, message in [
        (y[:9], "each of the 147 rows"),
        (y.sort_values(), "indexes"),
        ("cost", "not 'cost'"),
    ]:
        with pytest.raises(ValueError, match=message):
            plots.columns(X, target)


def test_categories_show_their_means_and_odd_columns_are_named():
    table = AMES[["building", "price"]].assign(
        sold=pd.date_range("2020", periods=len(AMES)), owner=AMES.index.map("no. {}".format), empty=np.nan
    )
    figure = plots.columns(table.mask(table == "Duplex"), "price")
    means = y.groupby(AMES.building).mean().drop("Duplex").sort_values()
    assert labels(figure) == ["building", "sold"] and "'owner', 'empty'" in figure.get_supxlabel()
    assert [tick.get_text() for tick in figure.axes[0].get_xticklabels()] == list(means.index)
    assert [line[0, 1] for line in figure.axes[0].collections[0].get_segments()] == pytest.approx(list(means))


def test_years_are_years_and_names_can_be_read():
    statuses = ["1. Never Married", "2. Married", "3. Widowed", "4. Divorced", "5. Separated"]
    rows = np.arange(70)
    table = pd.DataFrame(
        {"year": 2003 + rows % 7, "status": np.array(statuses)[rows % 5], "a": rows, "b": rows}
    )
    figure = plots.columns(table, rows % 5)
    figure.draw_without_rendering()
    years, names = ([tick.get_text() for tick in ax.get_xticklabels()] for ax in figure.axes[:2])
    assert all(year.isdigit() and len(year) == 4 for year in years)
    assert [" ".join(name.split()) for name in names] == statuses
    assert figure.axes[1].bbox.height / figure.dpi > 1.5


@pytest.mark.parametrize("count", [4, 80])
def test_long_names_do_not_overlap(count):
    values = np.random.default_rng(0).normal(size=(40, count))
    table = pd.DataFrame(values).add_prefix("Average_Concentration_Of_The_Sample_In_Channel_")
    figure = plots.columns(table, values[:, -1])
    figure.draw_without_rendering()
    assert len(set(labels(figure))) == count
    assert count == 4 or labels(figure)[0].endswith("79")
    boxes = [ax.xaxis.label.get_window_extent() for ax in figure.axes]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
