"""The Python packages of a browser tab: which are needed when, and where their wheels come from."""

import hashlib
import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any

from ...content.folders import NOTEBOOKS
from .. import originals
from ..copies import outputs
from ..originals import CourseError

PYODIDE_VERSION = "0.27.7"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
LOCK = "pyodide-lock.json"
RUNTIME = ["pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip"]
PINS = Path(__file__).with_name("wheels.txt")
PACKAGE = Path(__file__).parents[2]
COURSE = "linear-regression-course"

# Fetched together, while a kernel starts.
AT_START = [COURSE, "pyodide-kernel", "piplite", "anywidget", "matplotlib", "numpy", "pandas"]
# Fetched when some code first imports them.
ON_IMPORT = [
    "beautifulsoup4",
    "fonttools",  # matplotlib needs it only to write a PDF file
    "formulaic",
    "latex2mathml",
    "mistune",
    "narwhals",
    "nbformat",
    "openpyxl",
    "scipy",
]
# Students may import these, though the course does not. A site has them if its Pyodide does.
OPTIONAL = ["scikit-learn", "statsmodels"]
# What each of the site's own wheels imports. Their metadata asks for more, such as a Jupyter server.
DEPENDS = {
    COURSE: ["lazy-loader"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "beautifulsoup4": ["soupsieve", "typing-extensions"],
    "formulaic": ["interface-meta", "narwhals", "pandas", "scipy", "typing-extensions", "wrapt"],
    "ipywidgets": ["comm", "ipython"],
    "jsonschema": ["attrs", "pyrsistent"],
    "nbformat": ["fastjsonschema", "jsonschema", "traitlets"],
    "openpyxl": ["et-xmlfile"],
    "piplite": ["micropip"],
    "pyodide-kernel": ["comm", "ipykernel", "ipython"],
}

Lock = dict[str, dict[str, Any]]


def download(folder: Path) -> None:
    """Put the pinned wheels in the folder, exactly as their authors published them."""
    options = ["--quiet", "--no-deps", "--only-binary=:all:", "--platform=any", "--python-version=3.12"]
    command = [sys.executable, "-m", "pip", "download", *options, f"--requirement={PINS}", f"--dest={folder}"]
    done = subprocess.run([*command, "--disable-pip-version-check"], capture_output=True, text=True)
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2]
        raise CourseError(f"pip could not download the site's packages. Check your connection. {reason}")


def write_our_wheel(folder: Path) -> None:
    """Pack the installed course. A tab reads only the order of the exercises from these lessons."""
    name = f"{COURSE.replace('-', '_')}-{version(COURSE)}"
    contents = {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file()
        and not {"__pycache__", "notebooks", "reading"} & set(path.relative_to(PACKAGE).parts)
    }
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        contents[f"course_lib/lessons/notebooks/{path.name}"] = without_outputs(path)
    contents[f"{name}.dist-info/METADATA"] = (
        f"Metadata-Version: 2.1\nName: {COURSE}\nVersion: {version(COURSE)}\n".encode()
    )
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:
        for member, content in contents.items():
            wheel.writestr(zipfile.ZipInfo(member), content, zipfile.ZIP_DEFLATED)  # no date, so it repeats
    # The name changes with the content, so no browser's cache can hold an earlier course under it.
    build = hashlib.sha256(packed.getvalue()).hexdigest()[:12]
    (folder / f"{name}-0{build}-py3-none-any.whl").write_bytes(packed.getvalue())


def without_outputs(path: Path) -> bytes:
    """Return a notebook without its outputs, which are nearly all of its size."""
    return originals.encode(outputs.without_any(originals.read(path)))


def lock_entries(folder: Path) -> Lock:
    """Describe the wheels in a folder as Pyodide's lock file would."""
    entries = {}
    for path in sorted(folder.glob("*.whl")):
        distribution, release, *_ = path.name.split("-")
        name = _normalised(distribution)
        with zipfile.ZipFile(path) as wheel:
            modules = {Path(member).parts[0].removesuffix(".py") for member in wheel.namelist()}
        entries[name] = {
            "name": name,
            "version": release,
            "file_name": path.name,
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            "imports": sorted(filter(str.isidentifier, modules)),
            "depends": DEPENDS.get(name, []),
            "install_dir": "site",
            "package_type": "package",
        }
    return entries


def from_pyodide(source: Path) -> Lock:
    """Return the packages that the site takes from a copy of Pyodide, or refuse a copy that will not do."""
    for name in LOCK, *RUNTIME:
        if not (source / name).is_file():
            raise CourseError(
                f"{source} has no {name}. Unpack Pyodide {PYODIDE_VERSION}, and name its folder."
            )
    try:
        lock = json.loads((source / LOCK).read_bytes())
        found, listed = lock["info"]["version"], lock["packages"]
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{source / LOCK} is damaged. Unpack Pyodide {PYODIDE_VERSION} again.") from error
    if found != PYODIDE_VERSION:
        raise CourseError(f"{source} holds Pyodide {found}, but the site needs {PYODIDE_VERSION}.")
    ours = {*pinned(), *DEPENDS, "ipykernel"}

    def needed_by(names: Iterable[str]) -> Lock:
        needed: Lock = {}
        for name in map(_normalised, names):
            if name in ours:
                needed |= needed_by(DEPENDS.get(name, []))
            else:
                needed |= {name: listed[name]} | needed_by(listed[name]["depends"])
        return needed

    def missing(packages: Lock) -> list[str]:
        return [each["file_name"] for each in packages.values() if not (source / each["file_name"]).is_file()]

    taken = needed_by([*AT_START, *ON_IMPORT])
    if absent := missing(taken):
        raise CourseError(f"{source} has no {absent[0]}. Use Pyodide's full release, not pyodide-core.")
    for name in OPTIONAL:
        if not missing(extra := needed_by([name])):
            taken |= extra
    return taken


def pinned() -> dict[str, str]:
    """Return the version of each package in wheels.txt."""
    lines = (line.partition("#")[0].strip() for line in PINS.read_text(encoding="utf-8").splitlines())
    return {_normalised(name): release for name, release in (line.split("==") for line in lines if line)}


def copy_pyodide(source: Path, packages: Lock, folder: Path) -> None:
    """Copy Pyodide with only these of its packages, and a lock file that lists no others."""
    folder.mkdir()
    for name in *RUNTIME, *(package["file_name"] for package in packages.values()):
        shutil.copyfile(source / name, folder / name)
    lock = json.loads((source / LOCK).read_bytes()) | {"packages": packages}
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")


def _normalised(name: str) -> str:
    return name.lower().replace("_", "-")
