import io
import zipfile

import pytest

from course_lib.lessons import files
from course_lib.lessons.copies import archive, updating
from course_lib.lessons.originals import CourseError


def test_the_zip_holds_the_whole_copy_and_its_results_and_no_other_hidden_file(release, folder, tmp_path):
    list(updating.update(folder))
    work = ["data/é.csv", ".course/results/a.jsonl"]
    for name in *work, ".env", ".git/config", ".course/replaced/a.ipynb", "data/.ipynb_checkpoints/a.csv":
        files.create(folder / name, b"x")
    content = archive.zipped(archive.holding(folder / "data", tmp_path))
    expected = {f"my-lessons/{name}" for name in ["00_start.ipynb", "01_line.ipynb", *work]}
    assert set(zipfile.ZipFile(io.BytesIO(content)).namelist()) == expected
    assert archive.holding(folder / "data", root=folder / "data") == folder / "data"


def test_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MOST_MEGABYTES", 1)
    (tmp_path / "large.csv").write_bytes(bytes(1_000_001))
    with pytest.raises(CourseError, match="over 1 MB"):
        archive.zipped(tmp_path)
