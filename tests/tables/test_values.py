import re

import pandas as pd
import pytest


def column(*cells):
    return "x\ty\n" + "".join(f"{cell}\t{k % 2}\n" for k, cell in enumerate(cells))


@pytest.mark.parametrize(
    "cells, values",
    [
        (["12 kg", "7.5kg", "3 Kg", "0"], [12, 7.5, 3, 0]),
        (["1,850 sq ft", "1,200.5 sq. ft."], [1850, 1200.5]),
        (["80,5 m²", "64 m2"], [80.5, 64]),
        (["−3 °C", "12°C"], [-3, 12]),
        (["1 year", "12 years"], [1, 12]),
        (["12 км", "7 км"], [12, 7]),
        (["USD 12", "USD 7"], [12, 7]),
        (["5m", "12m", "1.5m"], [5, 12, 1.5]),
        (["300 K", "273.15 K"], [300, 273.15]),
        (["850K", "1.20M", "2.3B", "75"], [850_000, 1_200_000, 2_300_000_000, 75]),
        (["850k", "1.1m"], [850_000, 1_100_000]),
        (["850K", "12K"], [850_000, 12_000]),
        (["$5m", "$12m"], [5_000_000, 12_000_000]),
        (["-£1.5bn", "£300 million"], [-1_500_000_000, 300_000_000]),
        (["23.6 p", "4.5 bep", "7", "8 d"], [23.6, 4.5, 7, 8]),
        (["23.6 p", "4.5 e"], [23.6, 4.5]),
        (["23.6*", "4.5 [r]", "7 (p)", "8†", "9 [note 2]"], [23.6, 4.5, 7, 8, 9]),
    ],
)
def test_one_unit_or_any_flags_and_multipliers_are_taken_off(read, cells, values):
    assert read(column(*cells))["x"].tolist() == values


@pytest.mark.parametrize(
    "cells",
    [
        ["12 kg", "7 lb", "3 kg"],
        ["12 kg", "7", "3 kg"],
        ["5 mW", "5 MW"],
        ["5 m", "5 ms"],
        ["5 d", "3 s"],
        ["3M", "6M", "12M"],
        ["12K", "14B", "3A", "4C"],
        ["5k", "10k", "marathon"],
        ["AA", "Aa", "aa"],
        ["5 m2", "5 m3"],
        ["12B", "14B", "3B"],
        ["12a", "14b", "3"],
        ["4th", "5th"],
        ["12 High Street", "14 High Street"],
        ["1.2.10", "1.13.10"],
        ["13/01/2024", "01/13/2024"],
        ["13/01/2024", "31/02/2024"],
        ["01.03.2024", "02.03.2024"],
    ],
)
def test_what_is_not_one_quantity_stays_text(read, cells):
    assert read(column(*cells))["x"].tolist() == cells


def test_a_flat_number_is_no_measurement(read):
    with pytest.raises(ValueError, match=r"'12B'.*text="):
        read(column(11, 12, "12B", 14))


@pytest.mark.parametrize("time", ["", " 14:30", " 2:30:00 PM"])
@pytest.mark.parametrize(
    "style",
    [
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%Y",
        "%Y/%m/%d",
        "%d/%m/%y",
        "%d %b %Y",
        "%B %d, %Y",
        "%d-%b-%y",
        "%a %d %B %Y",
    ],
)
def test_dates_as_people_write_them(read, style, time):
    days = pd.to_datetime(["2024-03-04", "2024-03-24", "2024-05-01"])
    table = read(column(*(day.strftime(style) + time for day in days)))
    assert table["x"].tolist() == list(days + pd.Timedelta(hours=14.5 if time else 0))


def test_dates_written_in_several_ways(read):
    table = read(column("4/3/2024", "24/3/2024 9:00", "2024-05-01", "2nd June 2024"))
    assert table["x"].dt.strftime("%m-%d %H").tolist() == ["03-04 00", "03-24 09", "05-01 00", "06-02 00"]


@pytest.mark.parametrize("order, months", [("day first", [3, 3]), ("month first", [1, 2])])
def test_the_user_settles_day_and_month(read, order, months):
    assert read(column("01/03/2024", "02/03/2024"), dates=order)["x"].dt.month.tolist() == months


def test_a_stray_byte_changes_the_encoding_unless_one_is_named(read, capsys):
    content = "town,y\nOrléans,1\n".encode() + b"N\xeemes,5\n"
    assert read(content)["town"].tolist() == ["OrlÃ©ans", "Nîmes"]
    assert re.search(r"encoding='utf-8'.*\(commas, windows-1252\)", capsys.readouterr().out, re.DOTALL)
    assert read(content, encoding="utf-8")["town"].tolist() == ["Orléans", "N\ufffdmes"]
    assert "1 character that it cannot read" in capsys.readouterr().out


@pytest.mark.parametrize(
    "encoding, name", [("cp949", "강수량"), ("shift_jis", "降水量"), ("gbk", "降水量"), ("cp1251", "осадки")]
)
def test_another_encoding_is_named_as_the_cause(read, encoding, name, capsys):
    content = f"{name},y\n1,2\n5,3\n".encode(encoding)
    assert read(content).to_numpy().tolist() == [[1, 2], [5, 3]]
    assert re.search(r"not all UTF-8.*come out wrong.*encoding='cp949'.*Shift-JIS", capsys.readouterr().out)
    with pytest.raises(ValueError, match=r"no encoding called.*encoding="):
        read(content, encoding="korean text")
    assert list(read(content, encoding=encoding)) == [name, "y"]


def test_a_code_for_missing_is_pointed_out(read, capsys):
    content = column(1.5, -200, 2.5, 3, -200, 4)
    assert read(content)["x"].min() == -200
    assert "-200 in 'x' may stand for missing: if so, pass missing=[-200]" in capsys.readouterr().out
    assert read(content, missing=[-200])["x"].count() == 4


def test_prices_are_not_typeset_as_formulas(read):
    assert "mathjax_ignore" in read("band,y\n$1 to $5,1\n$5 to $9,2\n").head()._repr_html_()


LONG = "n;x;town\n" + "".join(f"{k % 89};{k % 97}.5;Elm\n" for k in range(3000))


@pytest.mark.parametrize(
    "last, message",
    [
        ("7;oops;Elm", "'oops' in row 3002"),
        ("7;inf;Elm", "'inf' in row 3002"),
        ("7;2,5;Elm", "mixes decimal points and commas"),
        ("7;5%;Elm", "mixes units"),
        ("7;1.5;Elm;9", "Row 3002 has 4 cells"),
        ("7", "Row 3002 has 1 cell"),
        ('7;1.5;"Elm', "Row 3002.*not closed"),
        (
            f"{sum(k % 89 for k in range(3000))};{sum(k % 97 + 0.5 for k in range(3000))};Elm",
            "Row 3002 may be a summary",
        ),
    ],
)
def test_an_oddity_in_the_last_row_is_caught(read, last, message):
    with pytest.raises(ValueError, match=message):
        read(LONG + last)


@pytest.mark.parametrize("cell", ["02134", "12345678901234567891"])
def test_a_code_in_the_last_row_keeps_its_digits(read, cell):
    assert read(f"{LONG}{cell};1.5;Elm")["n"].iloc[-1] == cell


def test_a_doubtful_point_in_the_last_row_is_asked_about(read):
    with pytest.raises(ValueError, match=r"'1\.200' in row 3002"):
        read(LONG.replace(".5", "") + "1.200;1;Elm")


def test_codes_far_down_a_column_of_words_keep_their_zeros(read):
    table = read("code,a,b,c\n" + "A7,1,2,3\n" * 300 + "007,4,1,3\n" * 300_000, totals="keep")
    assert set(table["code"]) == {"A7", "007"}


def test_a_windows_file_gives_its_letters(read):
    names = ["São Paulo", "Conceição", "Ærø – “Süd”", "Größe"]
    assert read(column(*names).encode("cp1252"))["x"].tolist() == names


@pytest.mark.parametrize(
    "labels",
    [
        ["1. White", "2. Black", "1. White"],
        ["2. Middle Atlantic"] * 3,
        ["1 - Poor", "2 - Fair", "1 - Poor"],
        ["1st class", "2nd class", "3rd class"],
        ["50-", "55-", "60-"],
    ],
)
def test_numbered_labels_and_open_bands_are_plain_text(read, capsys, labels):
    table = read("label,y\n" + "".join(f"{label},{y}\n" for label, y in zip(labels, [7, 1, 4], strict=True)))
    assert table["label"].tolist() == labels
    assert "unit" not in capsys.readouterr().out


def test_a_two_digit_year_is_not_put_far_in_the_future(read, capsys):
    assert read(column("24/03/99", "25/03/05", "26/03/65"))["x"].dt.year.tolist() == [1999, 2005, 1965]
    assert "years 1965 to 2005" in capsys.readouterr().out


def test_a_compact_iso_time_is_a_date(read):
    dates = read(column("20141013T000000", "20141209T120000"))["x"]
    assert dates.tolist() == [pd.Timestamp(2014, 10, 13), pd.Timestamp(2014, 12, 9, 12)]


@pytest.mark.parametrize("step", [1, -1])
def test_a_year_that_is_written_out_keeps_its_century(read, step):
    years = read(column(*["26/03/65", "24/03/2090"][::step]))["x"].dt.year
    assert years.tolist() == [1965, 2090][::step]
