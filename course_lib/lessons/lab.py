"""Open JupyterLab on a folder of lessons."""

import os
from pathlib import Path
from typing import NoReturn

from jupyterlab.labapp import LabApp
from traitlets.config.loader import KVArgParseConfigLoader

from . import originals
from .originals import CourseError


class _Parser(KVArgParseConfigLoader.parser_class):  # type: ignore[valid-type, misc]
    def error(self, message: str) -> NoReturn:
        raise CourseError(f"{message}. See jupyter lab --help.")


def arguments(folder: Path, options: list[str]) -> list[str]:
    """Return JupyterLab's arguments: the user's options, and ours wherever they have not chosen."""
    parser = KVArgParseConfigLoader(options, aliases=LabApp.aliases, flags=LabApp.flags)
    parser.parser_class = _Parser
    chosen = parser.load_config()
    if parser.extra_args:
        raise CourseError(f"Put the folder before JupyterLab's options: course {parser.extra_args[0]} --…")
    ours = {
        ("ServerApp", "root_dir"): folder.resolve(),
        ("ServerApp", "ip"): "127.0.0.1",
        ("ServerApp", "allow_root"): True,
        ("LabApp", "default_url"): f"/lab/tree/{originals.paths()[0].name}",
    }
    return [
        f"--{app}.{key}={value}" for (app, key), value in ours.items() if key not in chosen[app]
    ] + options


def launch(argv: list[str]) -> None:
    """Run JupyterLab until it is stopped."""
    # Otherwise a "python3" kernel that the user once registered can win, and it has no course_lib.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    LabApp.launch_instance(argv)
