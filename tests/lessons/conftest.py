import nbformat
import pytest
from nbformat import v4

from course_lib.lessons import originals


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Stand in a small course for the real one. Call it with a name and a text to ship that lesson."""
    shipped = tmp_path / "shipped"
    shipped.mkdir()
    monkeypatch.setattr(originals, "FOLDER", shipped)
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    monkeypatch.chdir(tmp_path)

    def ship(name, text):
        cells = [v4.new_markdown_cell(text, id="text"), v4.new_code_cell("α = 0.1", id="code")]
        nbformat.write(v4.new_notebook(cells=cells), shipped / f"{name}.ipynb")

    ship("00_start", "# Start")
    ship("01_line", "# Line")
    return ship


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "mes leçons" / "régression 1"


@pytest.fixture
def snapshot():
    """Give a function that returns every file under a folder, hidden ones too, with its bytes."""
    return lambda folder: {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
