"""Prepare Pyodide to be a lesson's kernel."""

import logging
import os
import sys
from collections.abc import Callable
from importlib import invalidate_caches
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from tempfile import gettempdir

# IPython runs this as it starts. It then completes names by itself, and jedi need not be fetched.
STARTUP = "get_ipython().Completer.use_jedi = False\n"


class FetchOnImport(MetaPathFinder):
    """The last place where Python looks for a module. `fetch` installs it, and says whether it could."""

    def __init__(self, fetch: Callable[[str], bool]) -> None:
        self.fetch = fetch

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None or not self.fetch(name):
            return None
        invalidate_caches()
        return PathFinder.find_spec(name)


def prepare(fetch: Callable[[str], bool]) -> None:
    """Run once, before JupyterLite starts IPython."""
    # Pyodide's matplotlib lists its fonts anew in every kernel, and would announce that with a warning.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    # Pyodide's own last finder raises an error for any package that it knows, so this must come before it.
    sys.meta_path.insert(sys.meta_path.index(PathFinder) + 1, FetchOnImport(fetch))
    # Each look into the student's folder is a round trip to the page, so look there last.
    sys.path[:] = [*filter(None, sys.path), ""]
    startup = Path(gettempdir(), "startup.py")
    startup.write_text(STARTUP, encoding="utf-8")
    os.environ["PYTHONSTARTUP"] = str(startup)
