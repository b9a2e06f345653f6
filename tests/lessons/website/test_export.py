"""What the export writes and refuses, and whether the tab's packages are those that the course asks for."""

import json
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from course_lib.command.cli import main
from course_lib.lessons.originals import CourseError
from course_lib.lessons.website import app, export, packages, reading
from tests.lessons.website.tab import PYODIDE

ROOT = Path(__file__).parents[3]
NOT_IN_A_TAB = {"jupyterlab", "nbclient", "nh3", "psutil", "python-calamine"}


@pytest.fixture
def quick_parts(monkeypatch):
    """Stand in for the two slow builders, which have tests of their own."""

    def build_app(folder, pyodide):
        (folder / app.MANIFEST).parent.mkdir(parents=True)
        (folder / app.MANIFEST).touch()

    monkeypatch.setattr(app, "build", build_app)
    monkeypatch.setattr(reading, "build", lambda folder: (folder / "index.html").write_text("ours"))


def test_a_new_site_replaces_the_old_one_and_nothing_else(tmp_path, quick_parts):
    (tmp_path / "CNAME").write_text("example.org")
    export.export(tmp_path)
    (tmp_path / "app" / "stale.js").touch()
    export.export(tmp_path)
    assert not (tmp_path / "app" / "stale.js").exists()
    assert (tmp_path / "CNAME").read_text() == "example.org"


def test_another_site_is_not_overwritten(tmp_path, quick_parts):
    (tmp_path / "index.html").write_text("theirs")
    with pytest.raises(CourseError, match="is in the way"):
        export.export(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]


@pytest.mark.parametrize(
    ("lock", "message"),
    [
        (None, "has no pyodide-lock.json"),
        ("{", "is damaged"),
        (
            '{"info": {"version": "0.28.0"}, "packages": {}}',
            "holds Pyodide 0.28.0, but the site needs 0.27.7",
        ),
    ],
)
def test_a_folder_without_the_right_pyodide_is_refused(tmp_path, lock, message):
    for name in packages.RUNTIME:
        (tmp_path / name).touch()
    if lock:
        (tmp_path / packages.LOCK).write_text(lock)
    with pytest.raises(SystemExit, match=message):
        main(["export", "site", str(tmp_path / "site"), "--pyodide", str(tmp_path)])
    assert not (tmp_path / "site").exists()


@pytest.mark.skipif(not (PYODIDE / packages.LOCK).is_file(), reason=f"{PYODIDE} has no Pyodide")
def test_the_tab_has_a_version_of_each_dependency_that_the_course_allows():
    in_tab = {
        name: entry["version"] for name, entry in packages.from_pyodide(PYODIDE).items()
    } | packages.pinned()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for wanted in map(Requirement, project["dependencies"]):
        is_for_other_systems = wanted.marker and not wanted.marker.evaluate({"sys_platform": "emscripten"})
        assert is_for_other_systems or wanted.name in NOT_IN_A_TAB or in_tab[wanted.name] in wanted.specifier


def test_our_wheel_holds_the_package_and_lessons_without_outputs(tmp_path):
    packages.write_our_wheel(tmp_path)
    [(name, entry)] = packages.lock_entries(tmp_path).items()
    assert (name, entry["imports"]) == (packages.COURSE, ["course_lib"])
    with zipfile.ZipFile(tmp_path / entry["file_name"]) as wheel:
        assert "course_lib/datasets/ames.csv" in wheel.namelist()
        lesson = json.loads(wheel.read("course_lib/lessons/notebooks/03_gradients.ipynb"))
    assert not any(cell.get("outputs") for cell in lesson["cells"])
