"""Several tables in one file are never joined unasked, and a page break makes no second table."""

import numpy as np
import pytest

NAMES = ["year", "rain", "yield"]
NORTH = [[2001, 1.5, 10], [2002, 2.5, 14], [2003, 2, 11], [2004, 4.5, 19]]
SOUTH = [[2001, 7.5, 31], [2002, 6, 28], [2003, 9.5, 44], [2004, 8, 30]]
LATER = [[year + 4, *values] for year, *values in SOUTH]
TOWNS = [["Elm", 5], ["Ash", 9], ["Yew", 2]]
ACROSS = [["Elm", 5, 7, 1], ["Ash", 9, 3, 8]]


@pytest.mark.parametrize(
    "heading, names, second",
    [
        ([["South"], NAMES], NAMES, SOUTH),
        ([[], ["Later"], [], NAMES], NAMES, LATER),
        ([[], [2005], NAMES], NAMES, LATER),
        ([NAMES], NAMES, SOUTH),
        ([[], ["South"]], NAMES, SOUTH),
        ([[], NAMES], NAMES, [[200101 + k, *row[1:]] for k, row in enumerate(SOUTH)]),
        ([["day", "sun", "crop"]], ["day", "sun", "crop"], LATER),
        ([[], ["town", "shops"]], ["town", "shops"], TOWNS),
        ([[], ["Shops"], ["town", 2019, 2020, 2021]], ["town", "2019", "2020", "2021"], ACROSS),
    ],
    ids=range(9),
)
def test_it_asks_which_table_and_reads_each(read_rows, heading, names, second):
    rows = [["North"], NAMES, *NORTH, *heading, *second, [], ["Source: a survey"]]
    with pytest.raises(ValueError, match=r"(?s)2 tables.*table=1 is rows 3 to 6: 'North'.*table=2"):
        read_rows(rows)
    for k, expected in enumerate([(NAMES, NORTH), (names, second)], 1):
        table = read_rows(rows, table=k)
        assert (list(table), table.to_numpy().tolist()) == expected


def test_tables_with_the_same_columns_can_be_joined(read_rows):
    table = read_rows([["North"], NAMES, *NORTH, ["South"], NAMES, *SOUTH], table="all")
    assert table.to_numpy().tolist() == [[*row, "North"] for row in NORTH] + [
        [*row, "South"] for row in SOUTH
    ]
    with pytest.raises(ValueError, match="Say which one") as error:
        read_rows([NAMES, *NORTH, [], ["town", "shops"], *TOWNS], table="all")
    assert "table='all'" not in str(error.value)


@pytest.mark.parametrize(
    "page_break",
    [
        [NAMES],
        [[], NAMES],
        [["Page 1 of 2"], [], ["Harvests"], NAMES],
        [["Harvests (continued)"], NAMES],
        [[]],
    ],
    ids=range(5),
)
def test_a_page_break_makes_no_second_table(read_rows, page_break):
    assert read_rows([["Harvests"], NAMES, *NORTH, *page_break, *LATER]).to_numpy().tolist() == NORTH + LATER


@pytest.mark.parametrize(
    "preamble",
    [[["station", "Leeds"], ["north", 53.8], ["west", 1.5]], [["north", "west", "height"], [53.8, 1.5, 90]]],
)
def test_facts_above_the_table_are_no_table(read_rows, preamble):
    assert read_rows([*preamble, [], NAMES, *NORTH]).to_numpy().tolist() == NORTH


@pytest.mark.parametrize("header", [",Mkt-RF,SMB", ",Lo 10,Hi 10,2-Dec"])
def test_a_second_table_far_down_a_long_file(read, header):
    rng = np.random.default_rng(0)
    months = [f"{year}{month:02}" for year in range(1930, 2020) for month in range(1, 13)]

    def lines(keys, width):
        return "".join(f"{key}{''.join(f',{v:8.2f}' for v in rng.normal(size=width))}\r\n" for key in keys)

    text = "This file was made with the 202412 database.\r\nThe rate is from Smith and Sons, Inc.\r\n\r\n"
    text += f",Mkt-RF,SMB\r\n{lines(months, 2)}\r\n Annual Factors: January-December \r\n{header}\r\n"
    text += lines([f"  {year}" for year in range(1930, 2020)], header.count(",")) + "\r\nCopyright 2024\r\n"
    with pytest.raises(ValueError, match="table=2 is rows 1088 to 1177: 'Annual Factors"):
        read(text)
    assert read(text, table=1).shape == (1080, 2)
    assert list(read(text, table=2)) == header.split(",")[1:]


def test_aligned_text_with_its_header_every_few_years(read):
    header = "Year   Jan  Feb    J-D  Year\n"
    lines = [
        f"{1880 + k}   {k * 7 % 23 - 30}  {k * 5 % 17}   {k % 9 - 4 if k else '****'}  {1880 + k}\n"
        for k in range(12)
    ]
    text = "GLOBAL Temperature Index in 0.01 degrees Celsius   base period: 1951-1980\n\n"
    text += "\n".join(header + "".join(lines[start : start + 4]) for start in (0, 4, 8)) + header
    table = read(text + "\nDivide by 100 to get changes in degrees.\n")
    assert (table.shape, table["J-D"].count()) == ((12, 5), 11)


def test_tables_of_one_column(read):
    text = "North\nlevel\n5.5\n7\n6\nSouth\nlevel\n20\n31\n28.5\n"
    with pytest.raises(ValueError, match="2 tables"):
        read(text)
    assert read(text, table=2).to_dict("list") == {"level": [20, 31, 28.5]}
    with pytest.raises(ValueError, match="only one table"):
        read("level\n5\n7\n", table=2)


def test_one_named_column_under_a_paragraph(read):
    text = "It holds one factor, made from six portfolios, of large and small firms.\n\n,Mom\n"
    text += "192701,0.5\n192702,-2.1\n192703,3.6\n\nAnnual Factors:\n,Mom\n1927,24.4\n1928,26.4\n"
    assert read(text, table=1)["Mom"].tolist() == [0.5, -2.1, 3.6]
    assert read(text, table=2)["Mom"].to_dict() == {1927: 24.4, 1928: 26.4}
