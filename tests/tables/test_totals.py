import numpy as np
import pandas as pd
import pytest

from course_lib.tables.totals import summary_rows

HEADER = ["district", "area", "rent"]
GROUPS = {
    "Nord": [[52, 610], [71, 745], [38, 480]],
    "Süd": [[64, 590], [45, 455], [88, 800], [57, 633]],
    "Ost": [[93, 1010], [41, 399]],
    "West": [[77, 842], [49, 517], [66, 708]],
}
FLATS = [[name, *flat] for name, flats in GROUPS.items() for flat in flats]


def summary(label, rows, statistic):
    return [label, *pd.DataFrame([row[1:] for row in rows]).agg(statistic).round(1).tolist()]


def with_subtotals(label, statistic, nested=False):
    rows = []
    for k, name in enumerate(GROUPS):
        group = [row for row in FLATS if row[0] == name]
        rows += [*group, summary(label.format(name), group, statistic)]
        if nested and k % 2:
            half = [row for row in FLATS if row[0] in list(GROUPS)[k - 1 : k + 1]]
            rows.append(summary(label.format(f"Zone {k}"), half, statistic))
    return [*rows, summary(label.format("Alle"), FLATS, statistic)]


@pytest.mark.parametrize(
    "label, statistic, nested",
    [
        ("{} Ergebnis", "sum", False),
        ("小计", "sum", True),
        ("", "sum", True),
        ("Moyenne {}", "mean", True),
        ("{} StdDev", "std", False),
        ("{} Anzahl", "count", False),
    ],
)
@pytest.mark.parametrize("step", [1, -1], ids=["below", "above"])
def test_subtotals_are_known_by_their_numbers(read_rows, label, statistic, nested, step):
    rows = [HEADER, *with_subtotals(label, statistic, nested)[::step]]
    is_known_word = label not in ("", "{} Anzahl")
    if not is_known_word:
        with pytest.raises(ValueError, match="may be a summary of"):
            read_rows(rows)
    assert read_rows(rows, totals=None if is_known_word else "drop").to_numpy().tolist() == FLATS[::step]


def test_small_sums_with_no_sign_are_found_if_they_divide_the_table():
    rng = np.random.default_rng(0)
    for _ in range(20):
        groups = [rng.integers(1, 10, (rng.integers(3, 7), 1)) for _ in range(rng.integers(1, 5))]
        table = pd.DataFrame(np.vstack([part for group in groups for part in (group, group.sum(0))]))
        assert summary_rows(table, table, drop=True) == [*np.cumsum([len(group) + 1 for group in groups]) - 1]


@pytest.mark.parametrize(
    "statistics",
    [["mean"], ["std"], ["sum"], ["min", "max"], ["count", "mean", "median", "std", "var", "sem"]],
)
@pytest.mark.parametrize("labels", ["words", "among numbers"])
def test_a_block_of_statistics_is_left_out_or_asked_about(read_rows, statistics, labels):
    flats = FLATS if labels == "words" else [[k, *row[1:]] for k, row in enumerate(FLATS, 101)]
    rows = [HEADER, *flats, *(summary(f"Wert {name}", flats, name) for name in statistics)]
    try:
        table = read_rows(rows)
    except ValueError as error:
        assert "totals='drop'" in str(error)
        table = read_rows(rows, totals="drop")
    assert table.to_numpy().tolist() == flats


@pytest.mark.parametrize("position", [0, 5, 12])
def test_one_total_anywhere_is_asked_about(read_rows, position):
    rows = [[f"flat {k}", *row[1:]] for k, row in enumerate(FLATS)]
    rows.insert(position, summary("Monde", rows, "sum"))
    with pytest.raises(ValueError, match=f"Row {position + 2} may be a summary of"):
        read_rows([HEADER, *rows])
    assert len(read_rows([HEADER, *rows], totals="keep")) == 13


def test_an_ordinary_row_that_equals_a_sum_stays(read_rows):
    rows = [*FLATS[:2], summary("Nord", FLATS[:2], "sum"), *FLATS[2:]]
    assert read_rows([HEADER, *rows]).to_numpy().tolist() == rows


SOUND = {
    "small integers": lambda rng, m, n: rng.integers(0, 6, (m, n)),
    "sorted": lambda rng, m, n: np.sort(rng.integers(1, 30, (m, n)), axis=0),
    "proportional": lambda rng, m, n: np.arange(1, m + 1)[:, None] * rng.integers(1, 200, n),
    "skewed": lambda rng, m, n: (rng.lognormal(2, 1.2, (m, 1)) * rng.uniform(0.8, 1.2, (m, n))).round(),
}


@pytest.mark.parametrize("kind", SOUND)
def test_no_ordinary_row_vanishes_and_few_tables_are_asked_about(kind):
    rng, questions = np.random.default_rng(0), 0
    for _ in range(50):
        m = rng.choice([4, 6, 12, 40])
        table = pd.DataFrame(SOUND[kind](rng, m, rng.integers(1, 5)))
        table["group"] = pd.Categorical(np.sort(rng.choice(list("ABCD"), m)))
        try:
            assert summary_rows(table, table, drop=False) == []
        except ValueError:
            questions += 1
    assert questions <= 1


def test_a_statistic_beside_its_label_is_asked_about(read_rows):
    with pytest.raises(ValueError, match="Row 15 may be a summary of"):
        read_rows([HEADER, *FLATS, [], ["Mittlere Miete", 649.08]])


def test_groups_of_many_rows(read):
    rng = np.random.default_rng(0)
    groups = [rng.integers(30, 900, (2500, 2)) for _ in range(2)]
    rows = np.vstack([groups[0], groups[0].sum(0), groups[1], groups[1].sum(0), np.vstack(groups).sum(0)])
    assert len(read(pd.DataFrame(rows, columns=["a", "b"]).to_csv(index=False), totals="drop")) == 5000


def test_repeated_measurements_are_not_totals(read_rows):
    rows = np.repeat(np.random.default_rng(0).normal(size=(12, 3)).round(6), 4, axis=0).tolist()
    assert read_rows([["a", "b", "c"], *rows]).to_numpy().tolist() == rows


NAMED = [[f"flat {k}", *row[1:]] for k, row in enumerate(FLATS)]


@pytest.mark.parametrize(
    "foot",
    [
        [["Keskiarvo", 62, 649]],
        [["Odchylenie", 17.996]],
        [["Antal", 12, 12]],
        [["Najmniej", 38, 399], ["Najwięcej", 93, 1010]],
        [[], ["最大", 93, 1010]],
        [[], ["Korrelation", 0.9912]],
        [["Promedio", 60, 650]],
        [[], *(summary(f"Wert {name}", NAMED, name) for name in ["mean", "std", "var", "skew"])],
    ],
    ids=[
        "rounded mean",
        "one column",
        "count",
        "extremes",
        "set apart",
        "footer",
        "label",
        "unknown statistic",
    ],
)
def test_a_statistic_under_named_rows_is_never_taken_for_data(read_rows, foot):
    with pytest.raises(ValueError, match="may be a summary of"):
        read_rows([HEADER, *NAMED, *foot])
    assert read_rows([HEADER, *NAMED, *foot], totals="drop").to_numpy().tolist() == NAMED


def test_thousands_of_repeated_rows_are_no_evidence_of_totals(read):
    assert len(read("airline,late,hub\n" + "Delta,1,1\n" * 3000 + "Delta,0,1\n" * 3000)) == 6000


@pytest.mark.parametrize("label", ["SubTotal", "Grand TOTAL"])
def test_a_total_is_known_by_its_label_in_any_capitals(read, label):
    assert len(read(f"name,x,y\na,3,8\nb,5,1\nc,9,4\n{label},71,23\n")) == 3
