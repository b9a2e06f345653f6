"""Run the lessons to get what each `reveal` holds back, which a saved notebook does not have.

They all run in one other process, with no kernel. A lesson stops at its last reveal, and draws nothing else.
"""

import json
import os
import re
import subprocess
import sys
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict

from ....text.errors import CourseError
from ... import originals
from ...tags import tagged

Revealed = dict[int, tuple[str, list[NotebookNode]]]
"""By the position of a cell: the name of its prediction, and the outputs that it holds back."""

RESULTS = "revealed.json"
ONLY_SHOWS = re.compile(r"(cl\.)?(explore\.\w+|practice|progress|hint|solution)\([^()]*\)")


def collect(copy: Path, lessons: list[str]) -> dict[str, Revealed]:
    """Run these lessons in the student's copy that is in the folder `copy`."""
    command = [sys.executable, "-P", "-c", f"from {__name__} import main; main()", *lessons]
    settings = {"MPLBACKEND": "agg", "IPYTHONDIR": str(copy / ".ipython"), "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(command, cwd=copy, env=os.environ | settings, input=b"", capture_output=True)
    if done.returncode:
        raise CourseError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    results = json.loads((copy / RESULTS).read_bytes())
    return {
        lesson: {position: (name, from_dict(outputs)) for position, name, outputs in cells}
        for lesson, cells in results.items()
    }


def main() -> None:
    """Run the lessons that the command line names, and write the results into the current folder."""
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    folder, results = Path.cwd(), {}
    sys.path.insert(0, str(folder))  # as in a kernel
    for lesson in sys.argv[1:]:
        os.chdir(folder)
        shell.reset(new_session=False)
        results[lesson] = _run(shell, folder / f"{lesson}.ipynb")
    (folder / RESULTS).write_text(json.dumps(results), encoding="utf-8")


def _run(shell: Any, path: Path) -> list[tuple[int, str, list[dict[str, Any]]]]:
    import course_lib

    cells = originals.read(path).cells
    last = max((position for position, cell in enumerate(cells) if tagged(cell, "reveal")), default=-1)
    revealed, first_error = [], ""

    def keep(name: str, *things: Any) -> None:
        shell.events.trigger("pre_run_cell", None)  # or a figure would first draw those made before it
        revealed.append((position, name, [_as_output(shell, thing) for thing in things]))

    course_lib.reveal = keep
    for position, cell in enumerate(cells[: last + 1]):
        if cell.cell_type != "code" or tagged(cell, "check", "question") or ONLY_SHOWS.fullmatch(cell.source):
            continue
        try:
            shell.ex(shell.transform_cell(cell.source))
        except Exception as error:  # a lesson may show an error on purpose
            fault = " ".join(f"Cell {position + 1} raised {type(error).__name__}: {error}".split())
            if tagged(cell, "reveal"):
                sys.exit(f"{path.name} cannot be run to get its figures. {first_error} {fault}")
            first_error = first_error or fault
    return revealed


def _as_output(shell: Any, thing: Any) -> dict[str, Any]:
    from matplotlib.figure import Figure

    data, metadata = (
        ({"text/markdown": thing}, {}) if isinstance(thing, str) else shell.display_formatter.format(thing)
    )
    if isinstance(thing, Figure) and "image/png" not in data:  # one of pyplot's, which only a kernel draws
        thing.savefig(png := BytesIO(), format="png", bbox_inches="tight")
        data["image/png"] = b64encode(png.getvalue()).decode()
    data = {
        kind: b64encode(each).decode() if isinstance(each, bytes) else each for kind, each in data.items()
    }
    return {"output_type": "display_data", "data": data, "metadata": metadata}
