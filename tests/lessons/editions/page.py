"""The blocks of docs/running-a-module.md, and the edition that they describe."""

import re
from pathlib import Path

import nbformat
from nbformat import v4

PAGE = (Path(__file__).parents[3] / "docs" / "running-a-module.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
COMMANDS = [text for language, text in BLOCKS if language == "sh"]
(_, EXERCISES), (_, RENTS), *CELLS, (_, SETTINGS) = [block for block in BLOCKS if block[0] != "sh"]


def write_own_files(folder):
    """Do what the page tells the instructor to do in an editor."""
    (folder / "exercises.py").write_text(EXERCISES, encoding="utf-8")
    (folder / "data").mkdir()
    (folder / "data" / "rents.csv").write_text(RENTS, encoding="utf-8")
    makers = {"markdown": v4.new_markdown_cell, "python": v4.new_code_cell}
    cells = [makers[language](text.strip()) for language, text in CELLS]
    nbformat.write(v4.new_notebook(cells=cells), folder / "welcome.ipynb")


def replace_in(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


def text_of(path):
    return "\n\n".join(cell.source for cell in nbformat.read(path, 4).cells)


def edit_cells(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook.cells)
    nbformat.write(notebook, path)


def answer(path, body):
    """Type a body into the stub of mae."""

    def type_it(cells):
        (stub,) = [cell for cell in cells if cell.source.startswith("def mae")]
        stub.source = stub.source.replace("raise NotImplementedError", body)

    edit_cells(path, type_it)


def plant_a_trap(copy, marker):
    """Make every exercises.py that a student could hand in leave a file behind if it is ever run."""
    for path in copy / "exercises.py", copy / ".course" / "edition" / "exercises.py":
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"open({str(marker)!r}, 'w').close()\n{EXERCISES}", encoding="utf-8")
