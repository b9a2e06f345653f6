import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("file", ["environment.yml", "binder/environment.yml"])
def test_the_conda_lists_agree_with_pyproject(file):
    listed = yaml.safe_load((ROOT / file).read_text(encoding="utf-8"))["dependencies"]
    python, *packages = [item for item in listed if isinstance(item, str) and item != "pip"]
    # conda's plain matplotlib would bring Qt.
    packages = [item.replace("matplotlib-base", "matplotlib") for item in packages]
    packages += [item for item in listed[-1]["pip"] if item != "-e ."]
    on_linux = {"sys_platform": "linux", "platform_machine": "x86_64"}
    needed = [
        item
        for item in map(Requirement, PROJECT["dependencies"])
        if not item.marker or item.marker.evaluate(on_linux)
    ]
    assert {(item.name, item.specifier) for item in map(Requirement, packages)} == {
        (item.name, item.specifier) for item in needed
    }
    assert re.fullmatch(
        r"python=3\.\d+" if "binder" in file else "python" + PROJECT["requires-python"], python
    )


def test_the_package_imports_only_what_it_declares():
    imported = set()
    for path in (ROOT / "course_lib").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    imported -= {*sys.stdlib_module_names, "course_lib", "jupyter_server", "traitlets"}  # JupyterLab's own
    imported -= {
        "jinja2",
        "nbconvert",
        "tornado",
        "nbgrader",
    }  # more of them, and the extra that calls our code
    providers = packages_distributions()
    declared = {re.match(r"[\w-]+", item)[0] for item in PROJECT["dependencies"]}
    extras = (
        items for extra, items in PROJECT["optional-dependencies"].items() if extra not in ("test", "lint")
    )
    declared |= {re.match(r"[\w-]+", item)[0] for items in extras for item in items}
    assert {providers[module][0].lower().replace("_", "-") for module in imported} <= declared


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Build as pip does from a source archive, starting from a checkout that has been worked in."""
    checkout = tmp_path_factory.mktemp("checkout")
    for name in "course_lib", "notebooks", "docs", "tools":
        shutil.copytree(ROOT / name, checkout / name)
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, checkout)
    for litter in (
        "notebooks/.ipynb_checkpoints/00_start_here-checkpoint.ipynb",
        "notebooks/00_start_here-Copy1.ipynb",
        "notebooks/Untitled.ipynb",
        "my-lessons/00_start_here.ipynb",
    ):
        (checkout / litter).parent.mkdir(exist_ok=True)
        (checkout / litter).touch()
    build = [sys.executable, "-m", "hatchling", "build", "--target"]
    subprocess.run([*build, "sdist"], cwd=checkout, check=True)
    [archive] = checkout.glob("dist/*.tar.gz")
    subprocess.run([sys.executable, "-m", "tarfile", "--extract", archive], cwd=archive.parent, check=True)
    source = archive.with_name(archive.name.removesuffix(".tar.gz"))
    subprocess.run([*build, "wheel"], cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as built:
        yield built


def test_the_wheel_holds_the_code_the_data_and_the_lessons_and_nothing_else(wheel):
    package = (ROOT / "course_lib").rglob("*")
    kinds = ".py", ".pyi", ".typed", ".csv", ".md", ".json", ".js", ".css", ".gz", ".txt", ".html"
    expected = {path.relative_to(ROOT).as_posix() for path in package if path.suffix in kinds}
    data = f"linear_regression_course-{PROJECT['version']}.data/data"
    expected.add(f"{data}/etc/jupyter/jupyter_server_config.d/course_lib.json")
    extension = f"{data}/share/jupyter/labextensions/linear-regression-course"
    ours = ROOT / "course_lib" / "lessons" / "labextension"
    expected |= {f"{extension}/{path.relative_to(ours).as_posix()}" for path in ours.rglob("*.*")}
    expected |= {f"course_lib/lessons/notebooks/{path.name}" for path in LESSONS}
    expected.add("course_lib/lessons/notebooks/glossary.md")
    expected |= {f"course_lib/lessons/website/reading/docs/{path.name}" for path in ROOT.glob("docs/*.md")}
    about = {name for name in wheel.namelist() if ".dist-info/" in name}
    assert set(wheel.namelist()) - about == expected
    assert {"LICENSE", "entry_points.txt"} <= {Path(name).name for name in about}


@pytest.mark.slow
def test_the_command_takes_its_lessons_from_inside_the_wheel(wheel, tmp_path):
    wheel.extractall(tmp_path / "site")
    inside = tmp_path / "site/course_lib/lessons/notebooks"
    shutil.copy(inside / LESSONS[0].name, inside / "99_only_here.ipynb")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "PYTHONIOENCODING": "ascii"}
    subprocess.run(
        [sys.executable, "-m", "course_lib", "copy", "é 1"], cwd=tmp_path, env=environment, check=True
    )
    copied = sorted(path.name for path in (tmp_path / "é 1").iterdir() if path.is_file())
    assert copied == [*(path.name for path in LESSONS), "99_only_here.ipynb", "glossary.md"]


def test_an_editable_install_needs_no_pth_file_and_follows_the_clone(tmp_path):
    clone = tmp_path / "José's course"
    for name in "course_lib", "notebooks", "docs", "tools":
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__", "*.ipynb"))
    for name in "pyproject.toml", "README.md", "LICENSE", "CHANGELOG.md":
        shutil.copy(ROOT / name, clone)
    build = "from hatchling.build import build_editable; build_editable('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=clone, check=True)
    with zipfile.ZipFile(next(clone.glob("dist/*.whl"))) as built:
        assert not [name for name in built.namelist() if name.endswith(".pth")]
        built.extractall(tmp_path / "installed")
    (clone / "course_lib" / "__main__.py").write_text("print('pulled')", encoding="utf-8")
    started = subprocess.run(
        [sys.executable, "-m", "course_lib"], cwd=tmp_path / "installed", capture_output=True, check=True
    )
    assert started.stdout.strip() == b"pulled"
