from pathlib import Path

import pytest

from course_lib.checker import store
from course_lib.command.cli import main
from course_lib.content import taught
from course_lib.lessons.copies import in_use
from tests.lessons.editions import page


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(in_use, "may_be_open", lambda path: False)


@pytest.fixture
def course(capsys):
    """Give a function that runs the command, and returns what it printed."""

    def course(line):
        capsys.readouterr()
        main(line.split())
        return capsys.readouterr().out

    return course


@pytest.fixture
def edition():
    """The instructor's own lesson from the manual, with none of ours."""
    folder = Path("ours")
    folder.mkdir()
    (folder / "course.toml").write_text('title = "Statistics 201"\nlessons = ["welcome"]\n')
    page.write_own_files(folder)
    return folder


@pytest.fixture
def in_kernel(capsys):
    """Give a function that runs code as a new kernel in a folder would, and returns what it printed."""

    def in_kernel(folder, code):
        capsys.readouterr()
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            patch.setattr(store, "_current", None)
            taught._beside_the_notebook.cache_clear()
            try:
                exec(
                    f"import numpy as np\nfrom course_lib import check, hint, practice, progress\n{code}", {}
                )
            finally:
                taught._beside_the_notebook.cache_clear()
        return " ".join(capsys.readouterr().out.split())

    return in_kernel
