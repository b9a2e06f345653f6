"""Compressed files, archives and other programs' data sets give the table that a CSV file would."""

import gzip
import io
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from course_lib import read_table
from course_lib.tables import cells

TABLE = pd.DataFrame({"town": ["Elm", "Ash", "Elm"], "area": [80.1, 120.125, None], "rent": [900, 1250, 710]})
CSV = TABLE.to_csv(index=False)


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


WRITERS = {
    **{
        f"csv.{end}": lambda file: TABLE.to_csv(file, index=False)
        for end in ["gz", "bz2", "xz", "zip", "tar.gz"]
    },
    "dta": lambda file: TABLE.astype({"town": "category", "area": "float32"}).to_stata(
        file, write_index=False
    ),
    "dta.gz": lambda file: TABLE.to_stata(file, write_index=False, version=118),
    "json": TABLE.to_json,
    "records.json": lambda file: TABLE.to_json(file, orient="records"),
    "split.json": lambda file: TABLE.to_json(file, orient="split"),
    "jsonl": lambda file: TABLE.to_json(file, orient="records", lines=True),
    "parquet": TABLE.to_parquet,
    "feather": TABLE.to_feather,
}


@pytest.mark.parametrize("ending", WRITERS)
def test_each_format_is_known_by_its_content(ending, tmp_path):
    WRITERS[ending](tmp_path / f"flats.{ending}")
    assert_frame_equal(read_table((tmp_path / f"flats.{ending}").rename(tmp_path / "download")), TABLE)


def test_stata_and_a_zip_give_the_same_table():
    stata, archive = (
        read_table(Path(__file__).with_name("files") / name) for name in ["flats.dta", "flats.csv.zip"]
    )
    assert stata.shape == (12, 3)
    assert_frame_equal(stata, archive)


def test_the_data_in_an_archive_is_picked_from_its_descriptions(read, capsys):
    others = dict.fromkeys(["Metadata_Country.csv", "README.txt", "__MACOSX/._rents.csv"], "a,b\n1,2\n")
    assert_frame_equal(read(zipped(others | {"data/rents.csv": CSV})), TABLE)
    assert "file 'data/rents.csv'" in capsys.readouterr().out
    assert read(zipped(others | {"data/rents.csv": CSV}), member="Metadata_Country.csv").shape == (1, 2)


def test_the_size_limit_holds_for_what_is_unpacked(read, monkeypatch):
    monkeypatch.setattr(cells, "MOST_BYTES", 10**6)
    with pytest.raises(ValueError, match=r"Unpacked.*limit of 1 MB"):
        read(gzip.compress(b"1,2\n" * 300_000))
