import csv
import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from course_lib import read_table
from course_lib.tables import cells

CLEAN = "town,area m²,price\nOrléans,80.5,1200\nOak Hill,120,950\nElm,64.25,-3\nYew,99,1500000\n"
HEAD, BODY = CLEAN.split("\n", 1)
TABLE = pd.read_csv(io.StringIO(CLEAN))
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


SAME = {
    **{name: CLEAN.encode(name) for name in ["utf-8", "utf-8-sig", "utf-16", "windows-1252"]},
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "aligned": CLEAN.replace(",", "    "),
    "quoted with spaces": re.sub("(Oak Hill|area m²)", r'"\1"', CLEAN).replace(",", " "),
    "padded quotes": re.sub(r"([^,\n]+)", r' "\1" ', CLEAN),
    "no-break spaces": CLEAN.replace(" ", "\xa0").replace(",", "\xa0,"),
    "sep line": "sep=;\n" + EUROPEAN,
    "decimal commas": EUROPEAN,
    "quoted decimal commas": re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', CLEAN),
    "thousands commas": CLEAN.replace("1200", '"$1,200"').replace("1500000", '"$1,500,000.00"'),
    "thousands points": EUROPEAN.replace("1200", "1.200 €").replace("1500000", "1.500.000 €"),
    "thousands spaces": EUROPEAN.replace("1200", "1\u202f200").replace("1500000", "1 500 000"),
    "title": "House prices, 2024\n\n" + CLEAN,
    "title with separators": "House prices,,\n,,\n" + CLEAN,
    "export details": "Source,Land registry\nRows,4\n\n" + CLEAN,
    "group row": ",Size,Money\n" + CLEAN,
    "units row": f"{HEAD}\n,m²,EUR\n{BODY}",
    "dashes for units": f"{HEAD}\n-,-,-\n{BODY}",
    "empty rows and columns": "".join(f",{line},\n,,,,\n" for line in CLEAN.splitlines()),
    "row numbers": TABLE.to_csv(),
    "row numbers saved twice": TABLE.to_csv(index_label="Unnamed: 0"),
    "page break": CLEAN.replace("Elm", f"Page 1 of 2,,\n\n{HEAD}\nElm"),
    "total and footnote": CLEAN + "Total,363.75,1502147\n\nSource: a survey,,\n",
}


@pytest.mark.parametrize("kind", SAME)
def test_gives_the_same_table_as_a_clean_file(read, kind):
    assert_frame_equal(read(SAME[kind]), TABLE)


@pytest.mark.parametrize(
    "cell, value",
    [
        ("−2.5", -2.5),
        ("(1,200.50)", -1200.5),
        ("($12)", -12),
        ("$ (12)", -12),
        ("-$12", -12),
        ("12-", -12),
        ("+.5", 0.5),
        ("3504.", 3504),
        ("1.234E-05", 1.234e-5),
        ("1,5E3", 1500),
        ("12.3 %", 0.123),
        ("12,34,567", 1234567),
        ("1'234.5", 1234.5),
        ("0,125", 0.125),
        ("06", 6),
        ("TRUE", 1),
    ],
)
def test_a_number_in_any_dress(read, cell, value):
    assert read(f"x\ty\n1\t{cell}\n3\t{cell}\n")["y"].tolist() == [value, value]


@pytest.mark.parametrize(
    "cell", ["10²", "1-2", "(5", "--5", "1,2,3", "12 34", "1_000", "5k", "inf", "#DIV/0!"]
)
def test_a_stray_word_is_reported_with_its_row(read, cell):
    content = f"Title\n\nx\ty\n1\t2\n2\t{cell}\n3\t5\n"
    with pytest.raises(ValueError, match=f"'y' holds numbers, but also '{re.escape(cell)}' in row 5"):
        read(content)
    assert read(content, missing=[cell])["y"].isna().tolist() == [False, True, False]
    assert read(content, skip=[5])["y"].tolist() == [2, 5]
    assert read(content, text=["y"])["y"].tolist() == ["2", cell, "5"]


@pytest.mark.parametrize(
    "content, expected",
    [
        ("1,2\n3,5\n", {0: [1, 3], 1: [2, 5]}),
        ("Elm,2\nAsh,5\n", {0: ["Elm", "Ash"], 1: [2, 5]}),
        ("1,?,?\n3,5,4\n6,2,2\n", {0: [1, 3, 6], 1: [np.nan, 5, 2], 2: [np.nan, 4, 2]}),
        ('1.5  8\t"a b"\n2.5  4\t"c"\n', {0: [1.5, 2.5], 1: [8, 4], 2: ["a b", "c"]}),
        ("1,5 2,5\n3,5 4,5\n", {0: [1.5, 3.5], 1: [2.5, 4.5]}),
        ("1,5;2,5\n3,5;4,5\n", {0: [1.5, 3.5], 1: [2.5, 4.5]}),
        ("# made by numpy\n# x y\n1 2\n3 5\n", {"x": [1, 3], "y": [2, 5]}),
        ("# x,y\n1,2\n3,5\n", {"# x": [1, 3], "y": [2, 5]}),
        ("   x  y\n0  1  2\n1  3  5\n", {"x": [1, 3], "y": [2, 5]}),
        ("x,y\n1,2\n", {"x": [1], "y": [2]}),
        ("sale price\n1,5\n2,25\n", {"sale price": [1.5, 2.25]}),
        ("sale price\n15\n225\n", {"sale price": [15, 225]}),
        ("7\n9\n", {0: [7, 9]}),
        ("plot id\tyield\nPlot 1\t5\nPlot 2\t7\n", {"plot id": ["Plot 1", "Plot 2"], "yield": [5, 7]}),
        ("x,tags\n1,a;b\n2,c;d\n", {"x": [1, 2], "tags": ["a;b", "c;d"]}),
        ("x,y,note\n1,2\n3,4,odd\n5,7\n", {"x": [1, 3, 5], "y": [2, 4, 7], "note": [None, "odd", None]}),
        ("x,x,\n1,2,5\n4,6,9\n", {"x": [1, 4], "x (2)": [2, 6], "column 3": [5, 9]}),
        ("id,2019,2020\n1,5,6\n2,7,9\n", {"id": [1, 2], "2019": [5, 7], "2020": [6, 9]}),
        ("zip,y\n02134,1\n50010,2\n", {"zip": ["02134", "50010"], "y": [1, 2]}),
        ("id,y\n12345678901234567891,1\n2,2\n", {"id": ["12345678901234567891", "2"], "y": [1, 2]}),
        ("land,y\nNA,NA\nFR,2\n", {"land": ["NA", "FR"], "y": [np.nan, 2]}),
        ("garage,y\nNone,1\nNA,2\n", {"garage": ["None", None], "y": [1, 2]}),
        ("name,y\nElm,1\nAsh,\nYew,3\n", {"name": ["Elm", "Ash", "Yew"], "y": [1, np.nan, 3]}),
        ("grade,y\nAverage,1\nAverage,2\n", {"grade": ["Average", "Average"], "y": [1, 2]}),
        ("x;y\n0,5;1,234\n2;3\n", {"x": [0.5, 2], "y": [1.234, 3]}),
        ('x,y\n1,"1,234"\n2,3\n', {"x": [1, 2], "y": [1234, 3]}),
        ("x,y\n1,1.234\n2,3\n", {"x": [1, 2], "y": [1.234, 3]}),
        ("day,y\n1/2/2024,1\n3/2/2024,2\n", {"day": ["1/2/2024", "3/2/2024"], "y": [1, 2]}),
        ("day,y\n2024-02-01,1\n,2\n", {"day": pd.to_datetime(["2024-02-01", None]), "y": [1, 2]}),
    ],
)
def test_reads_what_is_meant(read, content, expected):
    assert_frame_equal(read(content), pd.DataFrame(expected))


def test_unnamed_row_labels_become_the_index(read):
    assert read(",y\n1990,5\n1995,7\n")["y"].to_dict() == {1990: 5, 1995: 7}


@pytest.mark.parametrize(
    "content, message, answer, last_column",
    [
        ("x;y\n0,5;25.461\n2;3\n", "'y' has '25.461' in row 2.*decimal=", {"decimal": ","}, [25461, 3]),
        ("x;y\n0,5;25.461\n2;3\n", "25.461 or 25461", {"decimal": {"y": "."}}, [25.461, 3]),
        ("x;y\n1;25.461\n2;3,5\n", "decimal=", {"decimal": "."}, [25.461, 3.5]),
        ("x;y\n1;250.000\n2;3\n", "decimal=", {"decimal": ","}, [250000, 3]),
        ("x\ty\n1\t1,234\n2\t3\n", "1234 or 1.234", {"decimal": "."}, [1234, 3]),
        ("x\ty\n1\t1,23\n2\t3.5\n", "mixes decimal points and commas", {"decimal": ","}, [1.23, 3.5]),
        ("land,2019,2020\nA,1,2\nB,5,3\n", "header=1.*header=False", {"header": 1}, [2, 3]),
        ("A,1,2,3\nB,5,3,9\n", "names or data", {"header": False}, [3, 9]),
        ("dose,10,25\n1,4,2\n2,5,3\n", "names or data", {"header": 1}, [2, 3]),
        ("x,y\nm,kg\n1,2\n4,3\n", "header=1 or header=2", {"header": 1}, [2, 3]),
        ("x,y\n1,2\n2,4\n3,5\n6,11\n", "Row 5 may be a summary of", {"totals": "drop"}, [2, 4, 5]),
        ("x,y\n1,2\n2,4\n3,5\n6,11\n", "totals='keep'", {"totals": "keep"}, [2, 4, 5, 11]),
        ("k,y\nA,2\nB,4\nC,5\nGesamt,11\n", "Row 5 may be a summary of", {"totals": "drop"}, [2, 4, 5]),
        ("k,y\nA,2\nB,4\nC,5\n,11\nZ,\n", "Row 5 may be a summary of", {"skip": [5, 6]}, [2, 4, 5]),
        ("k,y\nShell,2\nTotal,4\nBP,5\n", "Row 3.*'Total'", {"totals": "keep"}, [2, 4, 5]),
        ("k,y\nA,2\nB,4\nAverage,3\n", "Row 4.*'Average'", {"totals": "drop"}, [2, 4]),
        ("x,y\n1,2\n2,1,500\n3,4\n", "Row 3 has 3 cells", {"skip": [3]}, [2, 4]),
        ("x,y,z\n1,2,7\n2,1\n3,4,5\n", "Row 3 has 2 cells", {"skip": 3}, [7, 5]),
        ("x:y\n1:2\n3:4\n", "separator=", {"separator": ":"}, [2, 4]),
    ],
)
def test_asks_when_in_doubt_and_takes_the_answer(read, content, message, answer, last_column):
    with pytest.raises(ValueError, match=message):
        read(content)
    assert read(content, **answer).iloc[:, -1].tolist() == last_column


def test_a_number_can_be_declared_missing(read):
    assert read("x;y\n1;-200,0\n2;3,5\n", missing=-200)["y"].isna().tolist() == [True, False]


@pytest.mark.parametrize(
    "content, options, message",
    [
        ("", {}, "is empty"),
        ("\n,,\n", {}, "empty|no rows"),
        ("x,y\n", {}, "no rows with numbers"),
        (bytes(range(256)), {}, "binary"),
        (b"PK\3\4 cut short", {}, "damaged workbook"),
        ('x,y\n1,"a\n2,b\n', {}, "Row 2.*not closed"),
        ("x,y\n1,$5\n2,€6\n", {}, "'y' mixes units.*rows 2, 3"),
        ("x,y\n1,5%\n2,6\n", {}, "'y' mixes units"),
        ("id,price\n1,200,000\n2,350,000\n", {}, "Row 2 has 3 cells"),
        ("x y z\n1 2 3\n4 5\n7 8 8\n", {}, "Row 3 has 2 cells"),
        ("1," * 6000, {}, "limit of 5,000 columns"),
        (CLEAN, {"text": ["prize"]}, "no column 'prize'"),
        (CLEAN, {"header": 0}, "count from 1"),
        (CLEAN, {"header": 99}, "past the end"),
        (CLEAN, {"decimal": "comma"}, "decimal must be"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_refuses_clearly(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_a_missing_or_oversized_file(read, tmp_path, monkeypatch):
    for path in [tmp_path / "absent.csv", tmp_path]:
        with pytest.raises(FileNotFoundError, match="no file at"):
            read_table(path)
    monkeypatch.setattr(cells, "MOST_BYTES", 10**6)
    with pytest.raises(ValueError, match="limit of 1 MB"):
        read("1,2\n" * 300_000)


def test_says_in_one_line_what_it_read_and_left_out(read, capsys):
    read("Survey\nname;share;x;notes\nA;5%;0,5;\nB;?;2;\nTotal;5%;2,5;\n")
    assert capsys.readouterr().out == (
        "Read 2 rows and 3 columns from data.csv (semicolons, utf-8); text in 'name'; 5% as 0.05 in 'share'; "
        "decimal commas in 'x'; 1 missing value in 'share'; "
        "left out row 1 (above the header), row 5 (totals), column 'notes' (empty).\n"
    )


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    rows=st.lists(st.lists(st.integers(-(10**9), 10**9), min_size=3, max_size=3), min_size=1, max_size=6),
    places=st.integers(0, 4),
    separator=st.sampled_from(",;\t "),
    marks=st.sampled_from([".", ".,", ",", ",.", ", "]),
    named=st.booleans(),
)
def test_whatever_the_style_it_reads_the_same_numbers_or_asks(read, rows, places, separator, marks, named):
    assume(not (separator == " " and " " in marks))
    values = np.array(rows) / 10**places
    style = str.maketrans({".": marks[0], ",": marks[1:]})
    written = [[f"{value:,.{places}f}".translate(style) for value in row] for row in values]
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows([["a", "b", "c"]] * named + written)
    settled = read(content.getvalue(), decimal=marks[0], header=named, totals="keep")
    assert settled.to_numpy().tolist() == values.tolist()
    # With nothing to go on, a lone 1.234 has a decimal point, and a quoted "1,234" in a CSV file has none.
    if places != 3 and (places or marks != ",."):
        try:
            unaided = read(content.getvalue())
        except ValueError as error:
            assert re.search("(decimal|header|totals)=", str(error))
        else:
            assert unaided.to_numpy().tolist() == values.tolist()


@pytest.mark.parametrize("ending", ["\x1a", "\r\n\x1a"])
def test_the_mark_that_ends_a_dos_file_is_no_value(read, ending):
    assert read(f"x,y\r\n1,5.5\r\n4,6.2{ending}")["y"].tolist() == [5.5, 6.2]


@pytest.mark.parametrize(
    "content, named",
    [
        ("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "Git LFS"),
        ("404: Not Found", "error message"),
        ('{"page": 1, "results": [{"a": 1, "b": 2.5}]}', "JSON .* nested"),
        (b"\x80\x04\x95\0\0", "pickle"),
        (b"$FL2@(#) IBM\0", "SPSS"),
        (b"\x1f\x8b\x08\0cut", "damaged"),
        (b"<stata_dta>\0", "Stata file that cannot be read"),
    ],
)
def test_what_was_saved_in_place_of_the_table_is_named(read, content, named):
    with pytest.raises(ValueError, match=named):
        read(content)
