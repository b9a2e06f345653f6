"""Every option that a message offers is followed, exactly as it is written, and must then read the file."""

import ast
import inspect
import io
import re

import openpyxl
import pytest

from course_lib import read_table
from tests.tables.test_formats import CSV, zipped

OPTIONS = [name for name in inspect.signature(read_table).parameters if name != "path"]
ADVICE = re.compile(rf"\b({'|'.join(OPTIONS)})=(\[.*?\](?!')|\{{.*?\}}|'[^']*'|\d+|False)")


def two_sheets():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("June")):
        for row in [["x", "y"], [1, 5], [4, 2]]:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def column(*cells):
    return "x\ty\n" + "".join(f"{cell}\t{k * k % 7}\n" for k, cell in enumerate(cells))


CASES = {
    "doubtful mark": "x;y\n0,5;25.461\n2;3\n",
    "mixed marks": column("1,23", "3.5"),
    "numbers as names": "dose,10,25\n1,4,2\n2,5,3\n",
    "years as names": "land,2019,2020\nA,1,2\nB,5,3\n",
    "names and units": "x,y\nm,kg\n1,2\n4,3\n",
    "several rows of names": "Code,BR01\nPlace,Leeds\nKind,bread\n2019,2.5\n2020,3.5\n2021,3\n2022,7\n",
    "late start": "a note\n" * 250 + "x,y\n1,2\n4,3\n",
    "stray word": column(1, 5, "oops", 3),
    "long stray word": column(1, 5, "not measured " * 9 + "today", 3),
    "many stray words": column(*range(300), *(f"gap {k}" for k in range(14))),
    "mixed units": column("$5", "€6"),
    "ragged row": "x,y\n1,2\n2,1,500\n3,4\n",
    "total": "x,y\n1,2\n2,4\n3,5\n6,11\n",
    "separator": "x:y\n1:2\n3:4\n",
    "another separator": "x~y\n1~2\n3~4\n",
    "stacked": "North\nyear,y\n2019,5\n2020,7\nSouth\nyear,y\n2019,2\n2020,9\n",
    "periods": column(2019, 2020, "2020 Q1", "2020 Q2"),
    "dates": column("01/03/2024", "02/03/2024"),
    "stray date": column("2024-03-01", "2024-03-02", "soon"),
    "code": column(1.5, -200, 2.5, 3, -200, 4),
    "spellings": column("Leeds", "LEEDS", "York"),
    "encoding": "Größe,y\n1,2\n5,3\n".encode("cp1252"),
    "no byte order mark": CSV.encode("utf-16-le"),
    "no big-endian mark": CSV.encode("utf-16-be"),
    "sheets": two_sheets(),
    "archive": zipped({"may.csv": CSV, "june.csv": CSV}),
}


@pytest.mark.parametrize("case", CASES)
def test_following_the_advice_works(read, capsys, case):
    try:
        read(CASES[case])
        message = capsys.readouterr().out
    except ValueError as error:
        message = str(error)
    advice = ADVICE.findall(message)
    assert advice, message
    for option, value in advice:
        assert not read(CASES[case], **{option: ast.literal_eval(value)}).empty
        assert f"{option}={value}" not in capsys.readouterr().out
