"""Write the whole site into a folder that any static host can serve, under any sub-path."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from ..originals import CourseError
from . import app, reading

APP = "app"


def export(folder: Path, pyodide: Path | None = None) -> None:
    """Write the site, in place of an earlier one. It serves the copy of Pyodide in `pyodide`, if any."""
    _refuse_to_replace(folder, [APP, "index.html"])  # before the long wait
    with TemporaryDirectory() as scratch:
        site = Path(scratch)
        app.build(site / APP, pyodide)
        reading.build(site)
        (site / ".nojekyll").touch()  # or GitHub Pages may leave out each name that starts with _
        names = [path.name for path in site.iterdir()]
        _refuse_to_replace(folder, [name for name in names if not name.startswith(".")])
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            if (folder / name).is_dir():
                shutil.rmtree(folder / name)
            shutil.move(site / name, folder / name)


def _refuse_to_replace(folder: Path, names: list[str]) -> None:
    if (folder / APP / app.MANIFEST).is_file():
        return
    for name in names:
        if (folder / name).exists():
            raise CourseError(
                f"{folder / name} is in the way, so nothing was written. Export to a new folder."
            )
