import sys
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from course_lib import read_table
from course_lib.tables import cells

ROWS = [["x", "y"], [1, 25.461], [4, 0.125]]
TABLE = pd.DataFrame(ROWS[1:], columns=ROWS[0])


@pytest.fixture
def save(tmp_path):
    def saved(edit=("", ""), **sheets):
        """Write a workbook, and make one replacement in its XML, to imitate other programs."""
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "first.xlsx")
        path = tmp_path / "book.xlsx"
        with (
            zipfile.ZipFile(tmp_path / "first.xlsx") as first,
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as out,
        ):
            parts = {name: first.read(name).decode() for name in first.namelist()}
            assert any(edit[0] in part for part in parts.values())
            for name, part in parts.items():
                out.writestr(name, part.replace(*edit))
        return path

    return saved


def test_finds_the_table_among_titles_margins_and_other_sheets(save, capsys):
    rows = [["Survey"], [], *([None, *row] for row in ROWS), [None, "Total", 25.586]]
    assert_frame_equal(read_table(save(Notes=[["Collected in May"]], Data=rows)), TABLE)
    assert "(sheet 'Data', not 'Notes')" in capsys.readouterr().out


def test_stored_numbers_are_never_ambiguous(save):
    table = read_table(save(Data=[["typed", "stored"], ["0,5", 25.461], ["1,5", 3]]))
    assert table.to_dict("list") == {"typed": [0.5, 1.5], "stored": [25.461, 3]}


def test_dates_truth_values_and_gaps(save):
    day = datetime(2024, 2, 1)
    table = read_table(save(Data=[["day", "x", "sold", "y"], [day, 1, True, 2], [day, 2, False]]))
    assert table.fillna({"y": -1}).to_dict("list") == {
        "day": [day, day],
        "x": [1, 2],
        "sold": [1, 0],
        "y": [2, -1],
    }


def test_several_tables_need_a_choice(save):
    path = save(May=[["x"], [1], [2]], June=ROWS)
    with pytest.raises(ValueError, match=r"'May', 'June'.*sheet="):
        read_table(path)
    with pytest.raises(ValueError, match="no sheet 'July'"):
        read_table(path, sheet="July")
    assert_frame_equal(read_table(path, sheet="June"), TABLE)


def test_a_formula_gives_its_saved_value_or_an_error(save):
    rows = [*ROWS[:2], ["=2*2", 0.125]]
    with pytest.raises(ValueError, match="Cell A3 of sheet 'Data' is a formula"):
        read_table(save(Data=rows))
    assert_frame_equal(read_table(save(("<f>2*2</f><v />", "<f>2*2</f><v>4</v>"), Data=rows)), TABLE)


def test_a_wrong_recorded_size_loses_no_rows(save):
    assert_frame_equal(read_table(save(('ref="A1:B3"', 'ref="A1:A2"'), Data=ROWS)), TABLE)


def test_empty_damaged_and_oversized_workbooks(save, monkeypatch):
    with pytest.raises(ValueError, match="empty"):
        read_table(save())
    with pytest.raises(ValueError, match="damaged"):
        read_table(save(("</sheetData>", ""), Data=ROWS))
    monkeypatch.setattr(cells, "MOST_BYTES", 10**6)
    with pytest.raises(ValueError, match=r"Unpacked.*limit of 1 MB"):
        read_table(save(("</sheetData>", " " * 10**6 + "</sheetData>"), Data=ROWS))


def test_formulas_saved_as_zero_are_refused(save):
    rows = [ROWS[0], ["=2*2", 25.461], [4, 0.125]]
    with pytest.raises(ValueError, match=r"Cell A2 .* never calculated"):
        read_table(save(("<v />", "<v>0</v>"), Data=rows))


def test_an_error_in_a_cell_is_named(save):
    with pytest.raises(ValueError, match="'#DIV/0!' in row 4"):
        read_table(save(Data=[*ROWS, [5, "#DIV/0!"]]))


def test_a_stray_cell_far_away(save, capsys):
    assert_frame_equal(read_table(save(Data=[*ROWS, *[[]] * 26, {"XFD": " "}])), TABLE)
    assert "XFD30" in capsys.readouterr().out
    with pytest.raises(ValueError, match="reaches cell ZZ1000000"):
        read_table(save(("</sheetData>", '<row><c r="ZZ1000000"><v>1</v></c></row></sheetData>'), Data=ROWS))


def test_a_cell_merged_down_fills_its_rows(save):
    merge = ("</sheetData>", '</sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>')
    table = read_table(save(merge, Data=[["town", "y"], ["Elm", 1], [None, 5], ["Ash", 2]]))
    assert table["town"].tolist() == ["Elm", "Elm", "Ash"]


def test_strict_xlsx(save):
    strict = ("schemas.openxmlformats.org/spreadsheetml/2006/main", "purl.oclc.org/ooxml/spreadsheetml/main")
    assert_frame_equal(read_table(save(strict, Data=ROWS)), TABLE)


def test_ods(tmp_path):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Data">{rows}</table:table>')
    assert_frame_equal(read_table(tmp_path / "book.ods"), TABLE)


def test_without_calamine_an_xlsx_is_read_and_older_formats_are_explained(save, monkeypatch):
    merge = ("</sheetData>", '</sheetData><mergeCells><mergeCell ref="A3:A4"/></mergeCells>')
    rows = [["Survey"], ["town", "day", "y"], ["Elm", datetime(2024, 2, 1), 1], [None, None, 5.5]]
    files = [save(merge, Data=rows), *(Path(__file__).with_name("files").glob("*.xlsx"))]
    expected = [read_table(file) for file in files]
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    for file, table in zip(files, expected, strict=True):
        assert_frame_equal(read_table(file), table)
    with pytest.raises(ValueError, match="damaged"):
        read_table(save(("</sheetData>", ""), Data=ROWS))
    with pytest.raises(ValueError, match=r"browser.*save it as \.xlsx"):
        read_table(Path(__file__).with_name("files") / "old_excel.xls")
