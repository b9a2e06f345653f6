"""Keep compiled modules from one kernel to the next. Compiling them is most of the time that a start takes.

Python's own cache goes by each file's date, and Pyodide unpacks every file anew. This one goes by content.
"""

import marshal
import zipimport
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from pathlib import Path
from types import CodeType
from typing import Any


def keep_in(folder: str, on_change: Callable[[], None]) -> None:
    """From now on, look in the folder before compiling an imported module, and add to it afterwards."""

    def compiled(path: str, source: bytes) -> CodeType:
        kept = Path(folder, source_hash(path.encode() + source).hex())  # it differs between Pythons
        with suppress(OSError, EOFError, ValueError):
            return marshal.loads(kept.read_bytes())
        code = compile(source, path, "exec", dont_inherit=True)
        kept.write_bytes(marshal.dumps(code))
        on_change()
        return code

    def from_a_file(loader: Any, source: bytes, path: str) -> CodeType:
        return compiled(str(path), source)

    SourceFileLoader.source_to_code = from_a_file  # type: ignore[assignment, method-assign]
    zipimport._compile_source = compiled  # type: ignore[attr-defined]  # the standard library is a zip
