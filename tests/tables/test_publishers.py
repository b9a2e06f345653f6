"""Files laid out as data publishers and survey tools lay them out. The values are made up."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from course_lib import read_table

FILES = Path(__file__).with_name("files")


@pytest.mark.parametrize(
    "file, options, shape, y, x, slope, said",
    [
        ("two_tables_stacked.csv", {"table": 1}, (24, 2), "sales", "visits", -0.3624083, "table 1 of 2"),
        ("same_years_twice.csv", {"table": 1}, (8, 2), "level", "year", 0.4663095, "Gauge north"),
        ("same_years_twice.csv", {"table": 2}, (8, 2), "level", "year", 2.0263095, "Gauge south"),
        ("flagged_values.tsv", {}, (12, 4), "2022", "2021", 0.8564807, "flags 'b', 'e', 'p' taken off"),
        ("survey_three_headers.csv", {}, (12, 4), "Q1", "Q2", -0.3180593, "rows 2, 3"),
        ("last_two_rows_alike.csv", {}, (30, 6), "pay", "years", 893.2438521, "left out nothing"),
        ("k_and_m.csv", {}, None, "likes", "views", 0.0091052, "K as 1,000 and M as 1,000,000"),
    ],
)
def test_slopes_found_by_pandas_and_statsmodels(file, options, shape, y, x, slope, said, capsys):
    table = read_table(FILES / file, **options)
    assert table.shape == (shape or table.shape)
    assert np.polyfit(table[x], table[y], 1)[0] == pytest.approx(slope, abs=1e-7)
    assert said in capsys.readouterr().out


def test_spellings_are_merged_and_reported(capsys):
    table = read_table(FILES / "two_spellings.csv")
    A = np.column_stack([np.ones(len(table)), table["area"], table["town"].str.lower() == "york"])
    assert np.linalg.lstsq(A, table["price"])[0] == pytest.approx([20723.8529, 883.1346752, 9480.6225])
    assert set(table["town"]) == {"Leeds", "York"}
    assert "'LEEDS' as 'Leeds'" in capsys.readouterr().out
    assert read_table(FILES / "two_spellings.csv", text=["town"])["town"].nunique() == 4


def test_a_series_under_its_details(capsys):
    table = read_table(FILES / "series_with_preamble.csv")
    assert (list(table), len(table)) == (["period", "Bread price index"], 30)
    assert "years and quarters share column 'period'" in capsys.readouterr().out
    years = read_table(FILES / "series_with_preamble.csv", periods="years")
    assert years.to_numpy().tolist() == [[2018 + k, 2 + k / 2] for k in range(6)]


def test_several_series_with_months_and_filled_details(read):
    details = (
        "Title,Bread,Milk\nCDID,BR01,MI01\nUnit,%,%\nBase year,2015,2015\nImportant notes,See site,None\n"
    )
    values = "2020,1.5,\n2021,2.5,7\n2021 Q1,2.2,6\n2021 JAN,2.1,5\n2021 FEB,2.3,8\n"
    assert read(details + values).shape == (5, 3)
    assert read(details + values, periods="months").to_numpy().tolist() == [
        ["2021 JAN", 2.1, 5],
        ["2021 FEB", 2.3, 8],
    ]


def test_dates_beside_values_with_a_point_for_a_gap(read):
    table = read("observation_date,RATE\n2024-01-01,4.5\n2024-01-02,.\n2024-01-03,\n2024-01-04,4.25\n")
    assert (table["observation_date"].dtype.kind, table["RATE"].count(), len(table)) == ("M", 2, 4)


def test_flagged_gaps_and_a_flag_in_the_first_row(read):
    table = read(
        "freq,geo\\time\t2020 \t2021 \t2022 \nA,AT\t1.5 e\t: \t7 p\nA,BE\t: c\t2.5 \t9 \nA,CY\t4 \t: @C\t3"
    )
    assert list(table)[1:] == ["2020", "2021", "2022"]
    assert table.iloc[:, 1:].fillna(0).to_numpy().tolist() == [[1.5, 0, 7], [0, 2.5, 9], [4, 0, 3]]


@pytest.mark.parametrize("line_break", [" ", "\n"])
def test_questions_far_longer_than_the_answers(read, line_break):
    names = [f"Q{k}" for k in range(100)]
    questions = [
        f"Item {k} of 100.{line_break}" + "Say how far you agree, please. " * 200 for k in range(100)
    ]
    answers = np.random.default_rng(0).integers(1, 6, (12, 100)).tolist()
    rows = [questions, [f'{{"ImportId":"{name}"}}' for name in names], *answers]
    table = read(pd.DataFrame(rows, columns=names).to_csv(index=False))
    assert (list(table), table.to_numpy().tolist()) == (names, answers)


@pytest.mark.parametrize(
    "heading, names",
    [
        (
            [["StartDate", "Q1", "Q2", "Q3"], ["Start Date", "Age?", "Mood?", "Pet?"]],
            ["StartDate", "Q1", "Q2", "Q3"],
        ),
        (
            [["Respondent ID", "Rate", "", "Pet?"], ["", "Food", "Staff", "Response"]],
            ["Respondent ID", "Rate: Food", "Rate: Staff", "Pet?"],
        ),
    ],
)
def test_a_survey_with_two_rows_of_header(read_rows, heading, names):
    answers = [[101, 4, 2, "cat"], [107, 1, 5, "dog"], [112, 3, 3, "cat"]]
    table = read_rows([*heading, *answers])
    assert (list(table), table.to_numpy().tolist()) == (names, answers)


@pytest.mark.parametrize("content", ["x,y", "x;y\n\n", "Sales\n\nx,y\n", "land,2019,2020,2021\n"])
def test_a_header_and_no_rows(read, content):
    with pytest.raises(ValueError, match="no rows") as error:
        read(content)
    assert "separator" not in str(error.value)


def test_a_footer_of_several_lines(read):
    text = "land,code,2019 [YR2019]\nA,AA,1.5\nB,BB,..\nC,CC,4\n,,\nFrom a database,,\nUpdated in May,,\n"
    assert read(text)["land"].tolist() == ["A", "B", "C"]
