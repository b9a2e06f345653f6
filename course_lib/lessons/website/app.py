"""Build JupyterLite, with a student's copy of the lessons in it. docs/website.md explains the parts."""

import json
import os
import shutil
import subprocess
import sys
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...content.edition import STORED
from .. import originals
from ..copies import updating
from ..originals import CourseError
from . import packages

OURS = Path("course")
MANIFEST = OURS / "site.json"
WORKERS = Path(__file__).with_name("workers")
EXTENSION = Path(__file__).parents[1] / "labextension"
KERNEL = "@jupyterlite/pyodide-kernel-extension"
KERNEL_EXTENSION = Path(sys.prefix, "share", "jupyter", "labextensions", KERNEL)
# JupyterLite installs each of these, one after another, unless it is told that Pyodide has loaded them.
KERNEL_PACKAGES = [
    "micropip",
    "piplite",
    "ssl",
    "sqlite3",
    "ipykernel",
    "comm",
    "pyodide_kernel",
    "jedi",
    "ipython",
]
AUTOSAVE_SECONDS = 2


def build(folder: Path, pyodide: Path | None = None) -> None:
    """Write the app into a new folder. Without a copy of Pyodide, the app takes it from Pyodide's CDN."""
    from_pyodide = packages.from_pyodide(pyodide) if pyodide else {}
    with TemporaryDirectory() as scratch:
        project, wheels = Path(scratch, "project"), Path(scratch, "wheels")
        files, edition = _write_students_copy(project / "files")
        packages.download(wheels)
        [widgets], [anywidget] = wheels.glob("jupyterlab_widgets-*"), wheels.glob("anywidget-*")
        _run_jupyterlite(
            project, folder, [EXTENSION, KERNEL_EXTENSION, widgets, anywidget], pyodide is not None
        )
        widgets.unlink()  # it holds only the extension
        shutil.copytree(wheels, folder / OURS)
    for wheel in (KERNEL_EXTENSION / "static" / "pypi").glob(
        "[ip]*.whl"
    ):  # ipykernel, piplite, pyodide_kernel
        shutil.copy(wheel, folder / OURS)
    for script in WORKERS.glob("*.js"):
        shutil.copy(script, folder / OURS)
    packages.write_our_wheel(folder / OURS)
    if pyodide:
        packages.copy_pyodide(pyodide, from_pyodide, folder / "pyodide")
    manifest = {
        "pyodide": "../pyodide/" if pyodide else packages.PYODIDE_CDN,
        "packages": packages.lock_entries(folder / OURS),
        "atStart": packages.AT_START,
        "onImport": packages.ON_IMPORT,
        "files": files,
    }
    _write_json(folder / OURS / "edition.json", edition)
    _write_json(folder / MANIFEST, manifest)


def _write_students_copy(folder: Path) -> tuple[dict[str, str], dict[str, str]]:
    """Return a digest of each of the copy's files, and the content of those in its hidden edition folder.

    Many hosts refuse to serve a name that starts with a dot, so the app gets the edition as one JSON file.
    """
    list(updating.update(folder))
    for lesson in folder.glob("*.ipynb"):
        lesson.write_bytes(packages.without_outputs(lesson))
    edition = {name: b64encode(content).decode() for name, content in _files(folder / STORED, folder)}
    shutil.rmtree(folder / updating.RECORDS, ignore_errors=True)
    return {name: sha256(content).hexdigest()[:16] for name, content in _files(folder, folder)}, edition


def _files(folder: Path, root: Path) -> list[tuple[str, bytes]]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return [(path.relative_to(root).as_posix(), path.read_bytes()) for path in paths]


def _settings(is_self_contained: bool) -> dict[str, Any]:
    kernel = {
        "pyodideUrl": f"./{OURS}/python.js",
        "loadPyodideOptions": {"packages": KERNEL_PACKAGES},
        "disablePyPIFallback": is_self_contained,
    }
    documents = {"autosaveInterval": AUTOSAVE_SECONDS, "defaultViewers": {"markdown": "Markdown Preview"}}
    return {
        "appName": originals.title(),
        "courseSite": True,
        "exposeAppInBrowser": True,
        "faviconUrl": "./icon-120x120.png",  # the usual one is 300 KB
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": {
            "@jupyterlab/docmanager-extension:plugin": documents,
            "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},  # there is only one
        },
    }


def _run_jupyterlite(project: Path, folder: Path, extensions: list[Path], is_self_contained: bool) -> None:
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": _settings(is_self_contained)}
    _write_json(project / "jupyter-lite.json", settings)
    options = {
        "output_dir": str(folder.resolve()),
        "apps": ["lab"],
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,  # so that whatever else is installed here stays out
        "ignore_contents": [],
        "federated_extensions": [str(path) for path in extensions],
    }
    _write_json(project / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    environment = {name: value for name, value in os.environ.items() if not name.startswith("JUPYTERLITE_")}
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(
        command, cwd=project, env=environment, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise CourseError(f"JupyterLite could not build the app. It said:\n{done.stderr.strip()}")


def _write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value), encoding="utf-8")
