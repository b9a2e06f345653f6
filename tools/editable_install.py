"""A build hook that makes an editable install, such as `uv run` makes, work without a .pth file.

Python skips a .pth file that macOS has marked as hidden, and Python 3.11 on Windows misreads one whose path
has an accent in it. So the install holds a small package instead, which loads the real one from the clone.
"""

import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LOADER = '''"""Load course_lib from the clone that it was installed from."""

import importlib.machinery
import importlib.util
import sys

CLONE = {clone!a}

spec = importlib.machinery.PathFinder.find_spec(__name__, [CLONE])
if spec is None:
    raise ImportError(f"The course was installed from {{CLONE}}, and is no longer there. Install it again.")
sys.modules[__name__] = package = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)
'''


class EditableInstall(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            self._scratch = tempfile.TemporaryDirectory()
            loader = Path(self._scratch.name, "__init__.py")
            loader.write_text(LOADER.format(clone=self.root), encoding="ascii")
            build_data["force_include_editable"] = {str(loader): "course_lib/__init__.py"}
            # With no Python file to point to, hatchling writes no .pth file.
            self.build_config.only_include = {str(Path(self.root, "LICENSE")): "LICENSE"}
